/* append-in-loop and cell-loop: loops that do piece by piece what SystemDS does best at once. */
#include <math.h>

#include "analysis/dataflow.h"
#include "analysis/finding_rules.h"
#include "base/text.h"

enum { MANY_APPENDS = 100, MANY_CELLS = 2000, INDEX_BOUNDS = 4 };
/* Where the run has times, a loop must take this share to be worth a finding. */
#define NOTICEABLE 0.02
#define SECONDS_PER_CELL 5e-6 /* with the scalar work around it */

static bool appends_take_time(const struct finding_context *context) {
    double seconds = 0;
    VEC_EACH (hitter, context->hitters->all)
        if (hitter->kind == HITTER_INSTRUCTION &&
            opcode_table[opcode_find(hitter->opcode)].op_class == OP_APPEND)
            seconds += hitter->seconds;
    return !context->hitters->all.count ||
           seconds >= NOTICEABLE * context->hitters->instruction_seconds;
}

static bool is_looped(const struct plan *plan, uint32_t op, enum op_class op_class) {
    return op_class_of(&plan->ops.items[op]) == op_class &&
           !plan->functions.items[function_of_op(plan, op)].unoptimized && loops_around(plan, op);
}

/* The variable that comes back to it from its own earlier run, or 0. */
static symbol grown_variable(struct dataflow *flow, const struct plan *plan, uint32_t op) {
    EACH_OPERAND (operand, plan, &plan->ops.items[op]) {
        if (operand->role != ROLE_INPUT ||
            (operand->data_type != DATA_MATRIX && operand->data_type != DATA_FRAME))
            continue;
        origin_vec origins = dataflow_origins(flow, operand);
        VEC_EACH (origin, origins)
            if (origin->op == op)
                return operand->name;
    }
    return 0;
}

/* Runs that nothing confirms are worth a word only in code that the user can change. */
static bool is_users(const struct plan *plan, uint32_t op) {
    symbol key = plan->functions.items[function_of_op(plan, op)].key;
    return !text_starts_with(plan_text(plan, key), ".builtinNS::");
}

static bool appends_often(const struct plan *plan, uint32_t op, struct repetition runs) {
    return runs.is_sure ? runs.count >= MANY_APPENDS
                        : is_users(plan, op) && (runs.is_guessed || runs.count >= MANY_APPENDS);
}

void find_appends_in_loops(struct finding_context *context) {
    const struct plan *plan = context->plan;
    if (!plan || plan->is_hops || !appends_take_time(context))
        return;
    struct arena *scratch = arena_child(context->arena);
    struct dataflow *flow = NULL;
    uint32_t function = NO_INDEX;
    for (uint32_t op = 0; op < plan->ops.count; op++) {
        const struct operation *append = &plan->ops.items[op];
        if (op_class_of(append) != OP_APPEND || !op_block(plan, append)->loop_depth ||
            !append->shape || !is_looped(plan, op, OP_APPEND))
            continue;
        struct repetition runs = repetition_of(context, op);
        if (!appends_often(plan, op, runs))
            continue;
        if (function != function_of_op(plan, op)) {
            arena_reset(scratch);
            function = function_of_op(plan, op);
            flow = dataflow_of(scratch, plan, function);
        }
        symbol grown = grown_variable(flow, plan, op);
        if (grown)
            report_finding(context, op,
                           (struct finding){.weight = runs.count,
                                            .amount = runs.is_sure ? round(runs.count) : UNKNOWN,
                                            .subject = plan_text(plan, grown)});
    }
    arena_destroy(scratch);
}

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

void find_cell_loops(struct finding_context *context) {
    const struct plan *plan = context->plan;
    if (!plan || plan->is_hops)
        return;
    uint32_t block = NO_INDEX, leader = NO_INDEX;
    double least = fmax(MANY_CELLS,
                        NOTICEABLE * run_figure(context->run, FIGURE_EXECUTION) / SECONDS_PER_CELL);
    for (uint32_t op = 0; op < plan->ops.count; op++) {
        if (!is_looped(plan, op, OP_INDEX) || !touches_one_cell(plan, &plan->ops.items[op]))
            continue;
        struct repetition runs = repetition_of(context, op);
        if (runs.count < least || (!runs.is_sure && !is_users(plan, op)))
            continue;
        leader = block == plan->ops.items[op].block ? leader : NO_INDEX;
        block = plan->ops.items[op].block;
        report_in_group(context, op, &leader,
                        (struct finding){.weight = runs.count,
                                         .amount = runs.is_sure ? round(runs.count) : UNKNOWN});
    }
}
