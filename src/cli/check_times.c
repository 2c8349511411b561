#include "cli/check_times.h"

#include "base/text.h"
#include "cli/check_options.h"
#include "cli/read_runs.h"
#include "session/paths.h"
#include "view/campaign/old_and_new_view.h"

static bool goes_with_times(const struct option_spec *spec) {
    static const char *const names[] = {"all",    "baseline", "by",    "editor", "github",
                                        "ignore", "junit",    "label", "sarif",  "max-slowdown"};
    for (size_t at = 0; at < COUNT_OF(names); at++)
        if (text_equal(spec->name, names[at]))
            return true;
    for (const struct option_spec *own = check_command.options[0]; own->name; own++)
        if (own == spec)
            return false;
    return true;
}

bool check_times(struct invocation *invocation, check_report *report) {
    const char *baseline = option_text(invocation, "baseline");
    if (!option_given(invocation, "max-slowdown")) {
        for (const struct option_spec *spec = label_options; spec->name; spec++)
            if (option_given(invocation, spec->name))
                usage_error(invocation, "--%s needs --max-slowdown", spec->name);
        return false;
    }
    double limit = option_percentage(invocation, "max-slowdown", 0);
    if (!baseline || !*baseline)
        usage_error(invocation,
                    "--max-slowdown needs --baseline: an earlier log, or a folder of them");
    VEC_EACH (path, invocation->files)
        if (text_equal(*path, "-") && text_equal(baseline, "-"))
            usage_error(invocation, "standard input can be read only once");
    VEC_EACH (given, invocation->options)
        if (!goes_with_times(given->spec))
            usage_error(invocation, "--max-slowdown judges times and --%s plans; use two commands",
                        given->spec->name);
    string_vec ignored = option_list(invocation, "ignore");
    VEC_EACH (id, ignored)
        if (!text_equal(*id, "run-failed"))
            usage_error(invocation, "with --max-slowdown, --ignore takes only run-failed");
    struct old_and_new runs = read_old_and_new(invocation, baseline, invocation->files);
    /* Who names single logs asks about those only. */
    bool has_files = false;
    VEC_EACH (path, invocation->files)
        has_files |= !is_directory(*path);
    uint32_t kept = 0;
    VEC_EACH (pair, runs.pairs)
        if (pair->new || !has_files)
            runs.pairs.items[kept++] = *pair;
    runs.pairs.count = kept;
    report_slowdowns(report, &runs, limit, ignored.count > 0);
    return true;
}
