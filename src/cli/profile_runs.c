/* The answers for many runs together that profile, diff and analyze share. */
#include "cli/read_runs.h"
#include "render/csv.h"
#include "view/campaign/campaign_view.h"

struct shown {
    const struct grouping *grouping;
    const struct plot *plot;
    bool all;
};

static const struct plot *plot_of(struct invocation *invocation, const struct grouping *grouping) {
    const char *view = option_text(invocation, "view");
    const struct plot *plot = view && text_equal(view, "bars") ? NULL : plot_curves(grouping);
    if (!plot && view && text_equal(view, "curve"))
        usage_error(invocation,
                    "a curve needs times at two values of a numeric label; see --label");
    plot = plot ? plot : plot_bars(grouping, option_given(invocation, "all"));
    if (!plot)
        arena_fail(invocation->arena, FAILURE_INPUT, "%s: nothing to plot: no run has a time",
                   grouping->campaign->trials.items[0].log);
    return plot;
}

static void write_plot(struct writer *out, void *shown) {
    write_plot_svg(out, ((struct shown *)shown)->plot);
}

static void write_sheet(struct writer *out, void *data) {
    const struct shown *shown = data;
    write_run_sheet(out, write_csv_row, shown->grouping, shown->all);
}

void write_campaign(struct invocation *invocation, const struct grouping *grouping) {
    struct shown shown = {grouping, wants_image(invocation) ? plot_of(invocation, grouping) : NULL,
                          option_given(invocation, "all")};
    cli_answer(
        invocation,
        &(struct answer){&shown, .write = {[FORMAT_SVG] = write_plot, [FORMAT_CSV] = write_sheet}});
}
