/* What a run says of the plan's operations: which one failed, and which took the time. */
#include "analysis/run/run.h"
#include "view/explorer/explorer.h"

#define HEATED_SHARE 0.02

static void highlight(struct explorer *explorer, struct plan_overlay *overlay, uint32_t op,
                      enum graph_mark mark, const char *note) {
    VEC_PUSH(explorer->arena, overlay->highlights,
             (struct plan_highlight){PART_OPERATION, op, .mark = mark, .note = note});
    if (mark == MARK_FAILED)
        explorer->failed_op = op;
}

static void highlight_error(struct explorer *explorer, struct plan_overlay *overlay,
                            const struct run *run) {
    const struct failure_site *site = find_failure_site(explorer->arena, run, false);
    if (!site || site->model->plan != explorer->model->plan)
        return;
    explorer->failure_line = run->error->line;
    highlight(explorer, overlay, site->op, MARK_FAILED,
              site->is_exact ? NULL : "the best match, a guess");
    VEC_EACH (step, site->inputs)
        if (step->op != NO_INDEX && (step->depth == 0 || step->loses_size))
            highlight(explorer, overlay, step->op, MARK_FOCUS,
                      step->depth ? "size unknown from here" : "an input of what failed");
}

/* Time is known by line, so it goes to the operation that stands for the line. */
static void highlight_record(struct explorer *explorer, struct plan_overlay *overlay) {
    const struct margins *margins = &explorer->margins;
    uint32_t stopped = stopped_operation(margins);
    if (stopped != NO_INDEX)
        highlight(explorer, overlay, stopped, MARK_FAILED, margins->times->record->stop.message);
    overlay->title = record_title(explorer->arena, margins->times);
    overlay->heat_meaning = "measured time of its line";
    VEC_EACH (line, margins->builtin_times->lines) {
        if (!line_at(explorer->model, line->location))
            continue;
        double share = line->seconds / margins->builtin_times->seconds;
        uint32_t lead = share >= HEATED_SHARE
                            ? margin_at(explorer->arena, margins, line->location).lead
                            : NO_INDEX;
        if (lead == NO_INDEX)
            continue;
        highlight(explorer, overlay, lead, MARK_NONE,
                  arena_format(explorer->arena, "its line took %s, %s",
                               format_seconds(line->seconds).text, format_percent(share).text));
        VEC_LAST(overlay->highlights).heat = (float)share;
    }
}

const struct plan_overlay *explorer_highlight(struct explorer *explorer) {
    if (explorer->subject.overlay)
        return explorer->subject.overlay;
    struct plan_overlay *overlay = NEW(explorer->arena, struct plan_overlay);
    run_vec runs = find_runs(explorer->arena, explorer->subject.dump);
    VEC_EACH (run, runs)
        if (run_plan(run) == explorer->model->plan && run->error)
            highlight_error(explorer, overlay, run);
    if (explorer->margins.times)
        highlight_record(explorer, overlay);
    return overlay->highlights.count || overlay->title ? overlay : NULL;
}
