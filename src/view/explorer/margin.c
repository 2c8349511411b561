#include "view/explorer/margin.h"

#include "analysis/facts.h"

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
    return (struct margins){.plan = plan,
                            .describer = describer_create(arena, plan),
                            .lines = has_lines ? plan_lines(plan) : lines_of_blocks(arena, plan)};
}

/* Distributed work before local, then what needs most, then the last. */
static uint32_t lead_of(const struct plan *plan, const struct line_facts *line) {
    uint32_t lead = NO_INDEX;
    VEC_EACH (op, line->ops) {
        int order = lead == NO_INDEX
                        ? 1
                        : ORDER(is_distributed_work(plan, *op), is_distributed_work(plan, lead));
        if (order > 0 || (order == 0 && need_of(plan, *op).bytes >= need_of(plan, lead).bytes))
            lead = *op;
    }
    return lead;
}

struct margin margin_at(struct arena *arena, const struct margins *margins, struct place place) {
    const struct plan *plan = margins->plan;
    const struct line_facts *line = line_at(plan->script, margins->lines, place);
    return (struct margin){.words = describe_line(arena, margins->describer, plan, line),
                           .cost = "",
                           .lead = lead_of(plan, line)};
}
