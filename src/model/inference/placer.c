#include "model/inference/simulation.h"

static bool exceeds_local_dimensions(const struct shape *shape) {
    return shape->rows > INT32_MAX || shape->cols > INT32_MAX;
}

struct sized_operation sized_alone(const struct plan *plan, const struct operation *op) {
    const struct shape *shape = op_shape(plan, op);
    struct sized_operation sized = {.rule = opcode_placement(op_info(op)),
                                    .rows = (double)shape->rows,
                                    .cols = (double)shape->cols,
                                    .block_size = (double)shape->block_sizes[0],
                                    .bytes = op_output_bytes(plan, op),
                                    .has_huge_dimension = exceeds_local_dimensions(shape),
                                    .is_checkpointed = (op->flags & OPERATION_CHECKPOINT) != 0,
                                    .lowest_reader = INFINITY,
                                    .second_lowest_reader = INFINITY};
    /* Releases differ in what has a distributed form. */
    if (sized.rule == PLACED_LOCALLY && op_is_distributed(op))
        sized.rule = PLACED_BY_SIZE;
    if (!op_hop(plan, op) && op_has(op, OPCODE_BOOKKEEPING | OPCODE_MOVES_DATA))
        sized.rule = PLACED_AS_DATA;
    EACH_OPERAND (operand, plan, op)
        if (input_producer(plan, operand))
            sized.has_huge_dimension |=
                exceeds_local_dimensions(op_shape(plan, input_producer(plan, operand)));
    return sized;
}

struct placer placer_of(struct arena *arena, const struct plan *plan, uint32_t first,
                        uint32_t end) {
    struct sized_operation *sized = NEW_ARRAY(arena, struct sized_operation, end - first);
    for (uint32_t index = first; index < end; index++) {
        const struct operation *op = &plan->ops.items[index];
        struct sized_operation *own = &sized[index - first];
        size_t matrices = 0;
        *own = sized_alone(plan, op);
        if (op_class_of(op) == OP_FREE)
            continue;
        EACH_OPERAND (operand, plan, op) {
            if (operand->role != ROLE_INPUT || operand->data_type == DATA_SCALAR)
                continue;
            struct sized_operation *input = operand->source >= first && operand->source < index
                                                ? &sized[operand->source - first]
                                                : NULL;
            if (input)
                input->readers++;
            if ((!input || input->bytes != 0) && matrices < COUNT_OF(own->inputs))
                own->inputs[matrices++] = input;
        }
        own->transposed = op_has(op, OPCODE_TRANSPOSES) ? own->inputs[0] : NULL;
    }
    return (struct placer){plan, first, sized};
}

enum exec_type cluster_exec(const struct plan *plan) {
    return plan->header.budget_mb.remote_count == 2 ? EXEC_MR : EXEC_SPARK;
}

struct placement placer_place(const struct placer *placer, uint32_t op) {
    struct sized_operation *sized = &placer->sized[op - placer->first];
    struct placement placement = place_operation(sized, cluster_exec(placer->plan) == EXEC_SPARK);
    sized->local_from = placement.local_from;
    return placement;
}

static double extent_or_unknown(struct range extent) {
    return is_bounded(extent) ? extent.likely : UNKNOWN;
}

void size_by_execution(struct sized_operation *sized, const struct execution *execution) {
    const struct value *result = execution->result;
    if (result->kind != VALUE_SCALAR) {
        sized->rows = extent_or_unknown(result->rows);
        sized->cols = extent_or_unknown(result->cols);
        sized->bytes = extent_or_unknown(result->bytes);
        sized->has_huge_dimension |= sized->rows > INT32_MAX || sized->cols > INT32_MAX;
    }
    sized->need = isfinite(execution->planned_need) ? execution->planned_need : UNKNOWN;
    sized->is_never_sized = execution->is_never_sized;
    sized->least_need = execution->need.low;
    size_t position = 0;
    for (uint32_t at = 0; at < execution->argument_count && position < COUNT_OF(sized->inputs);
         at++) {
        const struct value *value = execution->arguments[at].value;
        if (value->kind == VALUE_SCALAR)
            continue;
        const struct sized_operation **input = &sized->inputs[position++];
        if (*input &&
            ((*input)->rule != PLACED_AS_DATA || ((*input)->rows >= 0 && (*input)->cols >= 0)))
            continue;
        *input = NULL;
        sized->has_other_operand |=
            fmin(value->rows.high, value->cols.high) > 1 || value_cells(value).high >= BLOCK_SIZE;
    }
}

bool block_may_be_replanned(const struct plan *plan, const struct block *block) {
    /* A predicate prints no flag; it is recompiled if it has unknown sizes. */
    bool may = block->kind != BLOCK_GENERIC ||
               plan->functions.items[block->function].recompile == STATED_TRUE;
    for (uint32_t at = VEC_INDEX(plan->blocks, block); !may && at != NO_INDEX;
         at = plan->blocks.items[at].parent)
        may = plan->blocks.items[at].recompile == STATED_TRUE;
    return may && !plan->is_recompiled;
}

bool is_broadcast(const struct plan *plan, const struct operation *op, const struct value *input) {
    enum traffic_rule rule = opcode_traffic(op_info(op));
    if (!op_hop(plan, op))
        return rule == TRAFFIC_BROADCASTS || opcode_is_mapped(plan_text(plan, op->opcode));
    /* A hop is yet to choose: it broadcasts what fits the executors' memory for that. */
    const struct resources *budget = &plan->header.budget_mb;
    double room = budget->remote_count == MAX_REMOTE_FIGURES && budget->remote[2] > 0
                      ? (double)budget->remote[2] * MEGABYTE
                      : plan_budget(plan) / 2;
    bool is_vector = fmin(input->rows.high, input->cols.high) <= 1;
    return input->bytes.high < room && 2 * input->bytes.high < plan_budget(plan) &&
           (op_class_of(op) == OP_PRODUCT || op_class_of(op) == OP_INDEX ||
            (is_vector && rule == TRAFFIC_JOINS));
}
