#include "view/explorer/margin.h"

#include <math.h>

#include "analysis/facts.h"
#include "base/text.h"
#include "view/plan/work_words.h"

#define SHARE_SHOWN 0.001

/* With --source only the lines of blocks are known: a block's first stands for all it holds. */
static const struct script_lines *lines_of_blocks(struct arena *arena, const struct plan *plan) {
    const struct script_info *script = plan->script;
    struct script_lines *lines = NEW(arena, struct script_lines);
    lines->of_file = NEW_ARRAY(arena, struct line_facts *, script->files.count);
    for (uint32_t file = 0; file < script->files.count; file++)
        lines->of_file[file] =
            NEW_ARRAY(arena, struct line_facts, script->files.items[file].lines.count);
    for (uint32_t op = 0; op < plan->ops.count; op++) {
        struct line_facts *line = line_at(script, lines, source_of(plan, op));
        if (line && !op_is_bookkeeping(&plan->ops.items[op]) &&
            !plan->functions.items[function_of_op(plan, op)].unoptimized)
            VEC_PUSH(arena, line->ops, op);
    }
    return lines;
}

struct margins margins_of(struct arena *arena, const struct plan *plan) {
    bool has_lines = plan_is_compiled(plan) && !plan->is_hops;
    struct margins margins = {.plan = plan,
                              .describer = describer_create(arena, plan),
                              .lines = has_lines ? plan_lines(plan) : lines_of_blocks(arena, plan)};
    if (plan_record(plan)) {
        margins.times = line_times_of(arena, plan_record(plan), false);
        margins.builtin_times = line_times_of(arena, plan_record(plan), true);
        margins.whole_cost = margins.times->seconds;
        margins.cost_meaning = "measured time";
    } else if (plan_work(plan)->in_sequence > 0) {
        margins.whole_cost = plan_work(plan)->in_sequence;
        margins.cost_meaning = "estimated work";
    }
    return margins;
}

/* Distributed work before local, then the costliest, then the last. */
static uint32_t lead_of(const struct plan *plan, const struct line_facts *line) {
    uint32_t lead = NO_INDEX;
    VEC_EACH (op, line->ops) {
        int order = lead == NO_INDEX
                        ? 1
                        : ORDER(is_distributed_work(plan, *op), is_distributed_work(plan, lead));
        if (order > 0 ||
            (order == 0 && plan_work(plan)->of_op[*op] >= plan_work(plan)->of_op[lead]))
            lead = *op;
    }
    return lead;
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
static void add_measured(struct arena *arena, const struct line_times *times, struct place place,
                         struct margin *margin) {
    const struct line_time *line = line_time_at(times, place.file, place.first);
    if (!line)
        return;
    if (line->result.largest) {
        margin->words.shape = describe_extent(arena, line->result.largest);
        margin->words.size =
            arena_copy_text(arena, format_bytes(extent_bytes(line->result.largest)).text);
    }
    for (enum exec_type exec = EXEC_TYPE_COUNT - 1; exec > EXEC_CP; exec--)
        if (line->ran_on >> exec & 1)
            margin->words.place = exec_name(exec);
    margin->words.notes = line_notes(arena, times, line, false);
    margin->cost =
        line->seconds > 0 ? arena_copy_text(arena, format_seconds(line->seconds).text) : "";
    margin->share = times->seconds > 0 ? line->seconds / times->seconds : 0;
    margin->runs = describe_runs(arena, line);
}

static void add_planned(struct arena *arena, const struct margins *margins,
                        const struct line_facts *line, struct margin *margin) {
    const struct plan *plan = margins->plan;
    const struct program_work *work = plan_work(plan);
    double cost = 0;
    VEC_EACH (op, line->ops)
        cost += work->of_op[*op];
    /* A built-in that several lines call is charged to one, as in the summary. */
    VEC_EACH (op, line->folded)
        if (line_at(plan->script, margins->lines, source_of(plan, *op)) == line)
            cost += work->of_op[*op];
    margin->words = describe_line(arena, margins->describer, plan, line);
    if (cost > SHARE_SHOWN * work->in_sequence) {
        margin->cost = arena_copy_text(arena, describe_cost(cost).text);
        margin->share = fmin(1, cost / work->in_sequence);
    }
}

struct margin margin_at(struct arena *arena, const struct margins *margins, struct place place) {
    const struct plan *plan = margins->plan;
    const struct line_facts *line = line_at(plan->script, margins->lines, place);
    struct margin margin = {{"", "", ""}, .cost = "", .runs = "", .lead = lead_of(plan, line)};
    if (margins->times)
        add_measured(
            arena, is_builtin_place(plan->script, place) ? margins->builtin_times : margins->times,
            place, &margin);
    else
        add_planned(arena, margins, line, &margin);
    return margin;
}

uint32_t stopped_operation(const struct margins *margins) {
    const struct run_record *record = plan_record(margins->plan);
    const struct line_facts *line =
        record && record->state == RUN_FAILED
            ? line_at(margins->plan->script, margins->lines, record->stop.place)
            : NULL;
    if (!line)
        return NO_INDEX;
    VEC_EACH (op, line->ops)
        if (text_equal(plan_text(margins->plan, margins->plan->ops.items[*op].opcode),
                       record->stop.opcode))
            return *op;
    return lead_of(margins->plan, line);
}
