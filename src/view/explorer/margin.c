#include "view/explorer/margin.h"

#include <math.h>

#include "base/text.h"
#include "model/model.h"
#include "view/plan/work_words.h"

#define SHARE_SHOWN 0.001

struct margins margins_of(struct arena *arena, struct model *model) {
    struct margins margins = {.model = model, .describer = describer_create(arena, model->plan)};
    if (plan_record(model->plan)) {
        margins.times = plan_times(model, false);
        margins.builtin_times = plan_times(model, true);
        margins.whole_cost = margins.times->seconds;
        margins.cost_meaning = "measured time";
    } else if (plan_work(model)->in_sequence > 0) {
        margins.whole_cost = plan_work(model)->in_sequence;
        margins.cost_meaning = "estimated work";
    }
    return margins;
}

static const char *describe_runs(struct arena *arena, const struct line_time *line) {
    struct writer *out = writer_to_memory(arena);
    if (line->runs > 0)
        write_format(out, "%s run%s", format_count((int64_t)fmin(line->runs, 1e18)).text,
                     line->runs == 1 ? "" : "s");
    if (line->total_seconds > line->seconds * 1.001)
        write_format(out, "%s%s with all that it starts", out->length ? "; " : "",
                     format_seconds(line->total_seconds).text);
    return writer_text(out);
}

/* What happened takes the place of what was planned. */
static void add_measured(struct arena *arena, const struct line_times *times,
                         struct location location, struct margin *margin) {
    const struct line_time *line = line_time_at(times, location.file, location.first);
    if (!line)
        return;
    if (line->result.largest) {
        margin->words.shape = describe_extent(arena, line->result.largest);
        margin->words.size =
            arena_copy_text(arena, format_bytes(extent_bytes(line->result.largest)).text);
    }
    for (enum exec_type exec = EXEC_TYPE_COUNT - 1; exec > EXEC_CP; exec--)
        if (line->ran_on >> exec & 1)
            margin->words.location = exec_name(exec);
    margin->words.notes = line_notes(arena, times, line, false);
    margin->cost =
        line->seconds > 0 ? arena_copy_text(arena, format_seconds(line->seconds).text) : "";
    margin->share = times->seconds > 0 ? line->seconds / times->seconds : 0;
    margin->runs = describe_runs(arena, line);
}

static void add_planned(struct arena *arena, const struct margins *margins,
                        const struct line_facts *line, struct margin *margin) {
    struct model *model = margins->model;
    margin->words = describe_line(arena, margins->describer, model, line);
    if (share_of_work(model, line->work) > SHARE_SHOWN) {
        margin->cost = arena_copy_text(arena, describe_cost(line->work).text);
        margin->share = share_of_work(model, line->work);
    }
}

struct margin margin_at(struct arena *arena, const struct margins *margins,
                        struct location location) {
    struct model *model = margins->model;
    const struct line_facts *line = line_at(model, location);
    struct margin margin = {
        {"", "", ""}, .cost = "", .runs = "", .lead = lead_of_line(model, line)};
    if (margins->times)
        add_measured(arena,
                     is_in_builtin(model->plan->script, location) ? margins->builtin_times
                                                                  : margins->times,
                     location, &margin);
    else
        add_planned(arena, margins, line, &margin);
    return margin;
}

uint32_t stopped_operation(const struct margins *margins) {
    const struct run_record *record = plan_record(margins->model->plan);
    const struct line_facts *line = record && record->state == RUN_FAILED
                                        ? line_at(margins->model, record->stop.location)
                                        : NULL;
    if (!line)
        return NO_INDEX;
    VEC_EACH (op, line->ops)
        if (text_equal(plan_text(margins->model->plan, margins->model->plan->ops.items[*op].opcode),
                       record->stop.opcode))
            return *op;
    return lead_of_line(margins->model, line);
}
