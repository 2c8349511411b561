#include "cli/profile_runs.h"

#include "base/text.h"
#include "render/csv.h"
#include "render/plot_svg.h"
#include "view/campaign/campaign_view.h"

void write_campaign_plot(struct invocation *invocation, const struct grouping *grouping) {
    const char *view = option_text(invocation, "view");
    if (invocation->format != FORMAT_SVG)
        usage_error(invocation, "a plot of runs is written as SVG; rsvg-convert makes PNG or PDF "
                                "of it");
    const struct plot *plot = view && text_equal(view, "bars") ? NULL : plot_curves(grouping);
    if (!plot && view && text_equal(view, "curve"))
        usage_error(invocation,
                    "a curve needs times at two values of a numeric label; see --label");
    plot = plot ? plot : plot_bars(grouping, option_given(invocation, "all"));
    if (!plot)
        arena_fail(invocation->arena, FAILURE_INPUT, "%s: nothing to plot: no run has a time",
                   grouping->campaign->trials.items[0].log);
    write_plot_svg(cli_output(invocation), plot);
}

/* Every label, but the folder and the file only where they count: the log's name has them. */
static string_vec sheet_keys(const struct grouping *grouping) {
    string_vec all = label_keys(grouping->campaign), keys = {0};
    VEC_EACH (key, all) {
        bool is_wanted = !text_equal(*key, FOLDER_LABEL) && !text_equal(*key, FILE_LABEL);
        VEC_EACH (axis, grouping->axes)
            is_wanted |= text_equal(axis->key, *key);
        if (is_wanted)
            VEC_PUSH(grouping->arena, keys, *key);
    }
    return keys;
}

void write_campaign(struct invocation *invocation, const struct grouping *grouping) {
    bool all = option_given(invocation, "all");
    if (invocation->format == FORMAT_CSV)
        fill_run_sheet(csv_sheet(cli_output(invocation)), grouping->campaign, sheet_keys(grouping),
                       all);
    else
        write_campaign_plot(invocation, grouping);
}
