/* Which of a block's results can go by the name of the script variable that they end up in. */
#include "view/plan/spelling.h"

const char *temporary_number(const char *name) {
    if (name[0] != '_')
        return NULL;
    name += 1 + (name[1] == 'm' || name[1] == 'f');
    return name[0] == 'V' && name[1] == 'a' && name[2] == 'r' && is_digit(name[3]) ? name + 3
                                                                                   : NULL;
}

static void note_reads(struct describer *describer, uint32_t index) {
    const struct plan *plan = describer->plan;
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
            map_put(&describer->last_reads, variable->name, index);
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

static struct naming *naming_at(const struct describer *describer, uint32_t op) {
    return &describer->namings.items[op - describer->block->first_op];
}

static void try_naming(struct describer *describer, uint32_t index) {
    const struct plan *plan = describer->plan;
    const struct operation *op = &plan->ops.items[index];
    if (op_class_of(op) != OP_COPY && op_class_of(op) != OP_MOVE && op_class_of(op) != OP_STORE)
        return;
    const struct operand *input = op_operand(plan, op, ROLE_INPUT);
    const struct operand *output = op_operand(plan, op, ROLE_OUTPUT);
    if (!input || !output || input->source == NO_INDEX ||
        input->source < describer->block->first_op)
        return;
    const struct operation *producer = &plan->ops.items[input->source];
    const char *name = plan_text(plan, output->name);
    if (op_is_bookkeeping(producer) ||
        naming_at(describer, input->source)->assignment != NO_INDEX || temporary_number(name) ||
        text_equal(name, PREDICATE_VARIABLE) || !has_one_temporary_result(plan, producer))
        return;
    /* While the variable's old value is still to be read, the name would mean two things. */
    uint32_t last_read = map_get(&describer->last_reads, output->name);
    if (last_read == NO_INDEX || last_read <= input->source)
        naming_at(describer, input->source)->assignment = naming_at(describer, index)->assignment =
            index;
}

static const struct naming *naming_of(struct describer *describer, uint32_t index) {
    const struct plan *plan = describer->plan;
    const struct block *block = op_block(plan, &plan->ops.items[index]);
    if (describer->block == block)
        return naming_at(describer, index);
    describer->block = block;
    describer->namings.count = 0;
    map_clear(&describer->last_reads);
    /* A hop's variables change when the block ends, an instruction's at once. */
    for (uint32_t at = block->first_op; plan->is_hops && at < block->end_op; at++)
        note_reads(describer, at);
    for (uint32_t at = block->first_op; at < block->end_op; at++) {
        const struct operation *op = &plan->ops.items[at];
        VEC_PUSH(describer->out->arena, describer->namings, (struct naming){NO_INDEX});
        if (!plan->is_hops)
            note_reads(describer, at);
        try_naming(describer, at);
        /* An assignment shows the value's number, so the value has to keep it. */
        EACH_OPERAND (operand, plan, op)
            if (operand->role == ROLE_INPUT && op_class_of(op) != OP_FREE &&
                operand->source >= block->first_op && operand->source < at)
                naming_at(describer, operand->source)->reads += op_is_bookkeeping(op) ? 2 : 1;
    }
    return naming_at(describer, index);
}

uint32_t naming_assignment(struct describer *describer, uint32_t op) {
    return describer->plan->ops.items[op].flags & OPERATION_EXIT
               ? NO_INDEX
               : naming_of(describer, op)->assignment;
}

bool is_subexpression(struct describer *describer, uint32_t op) {
    const struct operation *operation = &describer->plan->ops.items[op];
    return !op_is_bookkeeping(operation) && op_class_of(operation) != OP_CALL &&
           op_class_of(operation) != OP_READ && !(operation->flags & OPERATION_EXIT) &&
           has_one_temporary_result(describer->plan, operation) &&
           naming_of(describer, op)->reads == 1;
}
