#include "view/plan/spelling.h"

struct value_names value_names_of(struct arena *arena, const struct plan *plan) {
    return (struct value_names){arena, plan, NO_INDEX, {arena}, .counted_block = NO_INDEX};
}

const char *temporary_number(const char *name) {
    if (name[0] != '_')
        return NULL;
    name += 1 + (name[1] == 'm' || name[1] == 'f');
    return name[0] == 'V' && name[1] == 'a' && name[2] == 'r' && is_digit(name[3]) ? name + 3
                                                                                   : NULL;
}

static void note_reads(struct value_names *names, uint32_t index) {
    const struct plan *plan = names->plan;
    const struct operation *op = &plan->ops.items[index];
    if (op_class_of(op) == OP_FREE || op_class_of(op) == OP_LOAD)
        return;
    EACH_OPERAND (operand, plan, op) {
        const struct operand *variable = operand->role == ROLE_INPUT ? operand : NULL;
        const struct operation *producer = input_producer(plan, operand);
        if (operand_is_hop(operand))
            variable = producer && op_class_of(producer) == OP_LOAD
                           ? op_operand(plan, producer, ROLE_INPUT)
                           : NULL;
        if (variable && !temporary_number(plan_text(plan, variable->name)))
            map_put(&names->last_reads, variable->name, index);
    }
}

static bool has_one_temporary_result(const struct plan *plan, const struct operation *op) {
    if (op_hop(plan, op) || op_info(op)->layout == LAYOUT_SOURCE)
        return true;
    uint32_t outputs = 0, temporaries = 0;
    EACH_OPERAND (operand, plan, op) {
        outputs += operand->role == ROLE_OUTPUT;
        temporaries +=
            operand->role == ROLE_OUTPUT && temporary_number(plan_text(plan, operand->name));
    }
    return outputs == 1 && temporaries == 1;
}

static void try_naming(struct value_names *names, uint32_t index, uint32_t first) {
    const struct plan *plan = names->plan;
    const struct operation *op = &plan->ops.items[index];
    if (op_class_of(op) != OP_COPY && op_class_of(op) != OP_MOVE && op_class_of(op) != OP_STORE)
        return;
    const struct operand *input = op_operand(plan, op, ROLE_INPUT);
    const struct operand *output = op_operand(plan, op, ROLE_OUTPUT);
    if (!input || !output || input->source == NO_INDEX || input->source < first)
        return;
    const struct operation *producer = &plan->ops.items[input->source];
    const char *name = plan_text(plan, output->name);
    if (op_is_bookkeeping(producer) || names->named_by.items[input->source - first] != NO_INDEX ||
        temporary_number(name) || text_equal(name, PREDICATE_VARIABLE) ||
        !has_one_temporary_result(plan, producer))
        return;
    /* While the variable's old value is still to be read, the name would mean two things. */
    uint32_t last_read = map_get(&names->last_reads, output->name);
    if (last_read == NO_INDEX || last_read <= input->source)
        names->named_by.items[input->source - first] = names->named_by.items[index - first] = index;
}

static void name_block(struct value_names *names, uint32_t index) {
    const struct block *block = &names->plan->blocks.items[index];
    names->block = index;
    names->named_by.count = 0;
    map_clear(&names->last_reads);
    /* A hop's variables change when the block ends, an instruction's at once. */
    for (uint32_t at = block->first_op; names->plan->is_hops && at < block->end_op; at++)
        note_reads(names, at);
    for (uint32_t at = block->first_op; at < block->end_op; at++) {
        VEC_PUSH(names->arena, names->named_by, NO_INDEX);
        if (!names->plan->is_hops)
            note_reads(names, at);
        try_naming(names, at, block->first_op);
    }
}

uint32_t naming_assignment(struct value_names *names, uint32_t op) {
    const struct operation *operation = &names->plan->ops.items[op];
    if (operation->flags & OPERATION_EXIT)
        return NO_INDEX;
    if (names->block != operation->block)
        name_block(names, operation->block);
    return names->named_by.items[op - names->plan->blocks.items[operation->block].first_op];
}

static void count_reads(struct value_names *names, uint32_t index) {
    const struct plan *plan = names->plan;
    const struct block *block = &plan->blocks.items[index];
    names->counted_block = index;
    names->reads.count = 0;
    for (uint32_t at = block->first_op; at < block->end_op; at++) {
        VEC_PUSH(names->arena, names->reads, 0);
        const struct operation *op = &plan->ops.items[at];
        /* An assignment shows the value's number, so the value has to keep it. */
        uint32_t weight = op_class_of(op) == OP_FREE ? 0 : op_is_bookkeeping(op) ? 2 : 1;
        EACH_OPERAND (operand, plan, op)
            if (operand->role == ROLE_INPUT && operand->source >= block->first_op &&
                operand->source < at)
                names->reads.items[operand->source - block->first_op] += weight;
    }
}

bool is_subexpression(struct value_names *names, uint32_t op) {
    const struct plan *plan = names->plan;
    const struct operation *operation = &plan->ops.items[op];
    if (op_is_bookkeeping(operation) || op_class_of(operation) == OP_CALL ||
        op_class_of(operation) == OP_READ || (operation->flags & OPERATION_EXIT) ||
        !has_one_temporary_result(plan, operation))
        return false;
    if (names->counted_block != operation->block)
        count_reads(names, operation->block);
    return names->reads.items[op - op_block(plan, operation)->first_op] == 1;
}
