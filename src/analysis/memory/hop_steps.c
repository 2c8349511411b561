#include "analysis/memory/hop_steps.h"

#include "analysis/memory/need.h"
#include "analysis/memory/transposes.h"

symbol hop_variable(const struct plan *plan, const struct operation *op) {
    EACH_OPERAND (operand, plan, op) {
        if (operand->role == ROLE_OUTPUT || operand->role == ROLE_LABEL ||
            (operand->role == ROLE_INPUT && !operand_is_hop(operand)))
            return operand->name;
    }
    return 0;
}

bool hop_has_result(const struct plan *plan, const struct operation *op) {
    switch (op_class_of(op)) {
    case OP_STORE:
    case OP_WRITE:
    case OP_PRINT:
        return false;
    case OP_CALL:
        return op_has(op, OPCODE_CALLS_BY_NAME);
    default:
        return !hop_yields_scalar(plan, op);
    }
}

static bool is_fused(const struct plan *plan, const struct operation *op, enum op_class op_class) {
    if (op->exec != EXEC_NONE)
        return op_class == OP_REORGANIZE && hop_is_absorbed(plan, op);
    return op_class != OP_LOAD && op_class != OP_CAST && op_class != OP_READ && op_class != OP_CALL;
}

static void add_inputs(struct hop_steps *steps, const struct operation *op, uint32_t first_op) {
    enum op_class op_class = op_class_of(op);
    EACH_OPERAND (operand, steps->plan, op) {
        uint32_t offset = operand->source - first_op;
        if (!operand_is_hop(operand) || offset >= steps->step_of.count ||
            steps->step_of.items[offset] == NO_INDEX)
            continue;
        struct hop_step *input = &steps->steps.items[steps->step_of.items[offset]];
        VEC_PUSH(steps->arena, steps->inputs, steps->step_of.items[offset]);
        input->readers++;
        /* What a variable, a file or a callee gets has to exist. */
        if (op_class == OP_STORE || op_class == OP_WRITE || op_class == OP_CALL)
            input->fused = false;
    }
}

static void load_block(struct hop_steps *steps, const struct block *block) {
    const struct plan *plan = steps->plan;
    uint32_t first = steps->steps.count;
    steps->step_of.count = 0;
    for (uint32_t index = block->first_op; index < block->end_op; index++) {
        const struct operation *op = &plan->ops.items[index];
        enum op_class op_class = op_class_of(op);
        uint32_t first_input = steps->inputs.count;
        if (op_class != OP_LOAD)
            add_inputs(steps, op, block->first_op);
        bool has_result = hop_has_result(plan, op);
        VEC_PUSH(steps->arena, steps->step_of, has_result ? steps->steps.count : NO_INDEX);
        if (!has_result && first_input == steps->inputs.count && op_class != OP_CALL)
            continue;
        bool is_named = op_class == OP_LOAD || op_class == OP_STORE;
        VEC_PUSH(steps->arena, steps->steps,
                 (struct hop_step){.bytes = !has_result ? 0
                                            : op_class == OP_LIST || op_class == OP_CALL
                                                ? UNKNOWN
                                                : op_output_bytes(plan, op),
                                   .op = index,
                                   .first_input = first_input,
                                   .end_input = steps->inputs.count,
                                   .variable = is_named ? hop_variable(plan, op) : 0,
                                   .op_class = (uint8_t)op_class,
                                   .has_result = has_result,
                                   .fused = has_result && is_fused(plan, op, op_class)});
    }
    VEC_PUSH(steps->arena, steps->blocks, (struct step_range){first, steps->steps.count});
}

void hop_steps_load(struct hop_steps *steps, uint32_t function) {
    steps->function = &steps->plan->functions.items[function];
    steps->steps.count = steps->inputs.count = steps->blocks.count = 0;
    for (uint32_t block = steps->function->first_block; block < steps->function->end_block; block++)
        load_block(steps, &steps->plan->blocks.items[block]);
}
