#include "rules/rule.h"

enum { MANY_CELLS = 2000, INDEX_BOUNDS = 4 };
#define MOSTLY_CELLS 0.25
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

static bool is_cell_access(struct model *model, uint32_t op) {
    const struct plan *plan = model->plan;
    return class_in(plan, op) == OP_INDEX && !is_in_unoptimized(plan, op) &&
           loops_around(model, op) && touches_one_cell(plan, op_in(plan, op));
}

/* An access, or the scalar work and the updates around one. */
static bool works_on_cells(struct model *model, uint32_t op) {
    const struct execution *run = largest_execution(model, op);
    for (uint32_t at = 0; run && at < run->argument_count; at++)
        if (run->arguments[at].value->kind != VALUE_SCALAR &&
            value_cells(run->arguments[at].value).high > 1)
            return is_cell_access(model, op) ||
                   op_has(op_in(model->plan, op), OPCODE_REPLACES_RANGE);
    return !op_is_bookkeeping(op_in(model->plan, op));
}

/* Of the loop without those inside it, or of a block that a loop reaches by a call. Beside other
 * work that needs the loop, little of this could be saved. */
static double saving_in(struct finding_context *context, uint32_t scope) {
    const struct plan *plan = context->plan;
    double saving = 0, all = 0;
    for (uint32_t at = scope; at != NO_INDEX; at = next_own_block(plan, scope, at)) {
        const struct block *block = &plan->blocks.items[at];
        for (uint32_t op = block->first_op; op < block->end_op; op++) {
            saving += works_on_cells(context->model, op) ? share_of_op(context, op) : 0;
            all += share_of_op(context, op);
        }
    }
    return saving >= MOSTLY_CELLS * all ? saving : 0;
}

static void find(struct finding_context *context) {
    struct model *model = context->model;
    struct map told = {context->arena}; /* by loop or block: whether row_loop has told of it */
    VEC_EACH (finding, context->findings)
        if (finding->rule == &row_loop_rule)
            map_put(&told, loop_of(model->plan, finding->op), true);
    double least = fmax(MANY_CELLS,
                        NOTICEABLE * run_figure(context->run, FIGURE_EXECUTION) / SECONDS_PER_CELL);
    for (uint32_t op = 0; op < model->plan->ops.count; op++) {
        if (!is_cell_access(model, op))
            continue;
        struct repetition runs = repetition_of(context, op);
        if (runs.count < least || (!runs.is_sure && !is_users(model, op)) ||
            repeats_by_assumed_size(model, op, MANY_CELLS))
            continue;
        uint32_t loop = loop_of(model->plan, op);
        uint32_t scope = loop == NO_INDEX ? model->plan->ops.items[op].block : loop;
        bool is_first = map_get(&told, scope) == NO_INDEX;
        if (!is_first && map_get(&told, scope))
            continue;
        map_put(&told, scope, false);
        struct finding finding = {.weight = runs.count, .group = 1 + scope};
        finding.mended = is_first ? whole_form_of(context, op) : NULL;
        finding.saving = is_first ? saving_in(context, scope) : 0;
        report_finding(context, op, finding, "touches one cell, %s",
                       how_often(context->arena, runs));
    }
}

const struct finding_rule cell_loop_rule = {"cell-loop", "a loop works cell by cell",
                                            "Compute on whole rows, columns or matrices.", find,
                                            RULE_ABOUT_CODE};
