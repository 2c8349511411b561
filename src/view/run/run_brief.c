#include "view/run/run_brief.h"

#include "analysis/run/hitters.h"
#include "base/text.h"
#include "base/units.h"
#include "view/run/error_view.h"

const char *describe_run_duration(struct arena *arena, const struct run *run) {
    double elapsed = run_figure(run, FIGURE_ELAPSED);
    double compilation = run_figure(run, FIGURE_COMPILATION);
    double execution = run_figure(run, FIGURE_EXECUTION);
    /* A federated worker, and a script run through an API, print zeros. */
    if (elapsed > 0 && compilation >= 0 && execution >= 0)
        return arena_format(arena, "%s: %s to compile, %s to execute", format_seconds(elapsed).text,
                            format_seconds(compilation).text, format_seconds(execution).text);
    if (elapsed > 0)
        return arena_format(arena, "%s", format_seconds(elapsed).text);
    return statistics_were_timed(run_statistics(run))
               ? arena_format(arena, "%s to execute", format_seconds(execution).text)
               : "";
}

static void describe_slowest(struct document *document, struct arena *arena,
                             const struct run *run) {
    const struct hitters *hitters = find_hitters(arena, run);
    VEC_EACH (hitter, hitters->all) {
        if (hitter->is_inclusive || hitter->seconds <= 0)
            continue;
        document_text(
            document, TONE_PLAIN,
            "Slowest instruction: %s, %s%s in %s call%s, %s of the listed time @%u", hitter->name,
            format_seconds(hitter->seconds).text, hitters->are_thread_times ? " (all threads)" : "",
            format_count(hitter->count).text, plural((uint64_t)hitter->count),
            format_percent(hitter->seconds / hitters->instruction_seconds).text, hitter->row->line);
        return;
    }
}

void describe_run_brief(struct document *document, const struct run *run) {
    struct arena *scratch = arena_child(document->arena);
    if (run->error) {
        const char *location = describe_error_location(scratch, run_error(run));
        document_text(document, TONE_BAD, "Failed%s%s: %s @%u", *location ? " in " : "", location,
                      error_cause_text(scratch, run_error(run)), run->error->line);
    }
    const char *duration = describe_run_duration(scratch, run);
    if (*duration)
        document_text(document, TONE_PLAIN, "Ran for %s", duration);
    describe_slowest(document, scratch, run);
    arena_destroy(scratch);
}
