#include "rules/rule.h"

enum { MANY_CELLS = 2000, INDEX_BOUNDS = 4 };
#define SECONDS_PER_CELL 5e-6 /* with the scalar work around it */

/* Its last operands before the result are the first and last row, and the first and last column. */
static bool touches_one_cell(const struct plan *plan, const struct operation *op) {
    symbol bounds[INDEX_BOUNDS] = {0};
    const struct operand *source = op_operand(plan, op, ROLE_INPUT);
    EACH_OPERAND (operand, plan, op) {
        if (operand->role != ROLE_INPUT && operand->role != ROLE_LITERAL)
            continue;
        memmove(bounds, bounds + 1, sizeof bounds - sizeof *bounds);
        bounds[INDEX_BOUNDS - 1] = operand->name;
    }
    return source && source->data_type != DATA_LIST && bounds[0] && bounds[0] == bounds[1] &&
           bounds[2] == bounds[3];
}

static void find(struct finding_context *context) {
    struct model *model = context->model;
    if (!model || model->plan->is_hops)
        return;
    uint32_t block = NO_INDEX, leader = NO_INDEX;
    double least = fmax(MANY_CELLS,
                        NOTICEABLE * run_figure(context->run, FIGURE_EXECUTION) / SECONDS_PER_CELL);
    for (uint32_t op = 0; op < model->plan->ops.count; op++) {
        if (!is_looped(model, op, OP_INDEX) ||
            !touches_one_cell(model->plan, &model->plan->ops.items[op]))
            continue;
        struct repetition runs = repetition_of(context, op);
        if (runs.count < least || (!runs.is_sure && !is_users(model, op)))
            continue;
        leader = block == model->plan->ops.items[op].block ? leader : NO_INDEX;
        block = model->plan->ops.items[op].block;
        report_in_group(context, op, &leader,
                        (struct finding){.weight = runs.count,
                                         .amount = runs.is_sure ? round(runs.count) : UNKNOWN});
    }
}

static const char *say(struct arena *arena, const struct finding *finding) {
    return arena_format(arena, "touches one cell, %s", how_often(arena, finding->amount));
}

const struct finding_rule cell_loop_rule = {"cell-loop",
                                            SEVERITY_WARNING,
                                            "a loop works cell by cell",
                                            "Compute on whole rows, columns or matrices.",
                                            find,
                                            say};
