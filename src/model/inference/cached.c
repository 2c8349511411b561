/* Inputs that a checkpoint keeps on Spark. When SystemDS recompiles a block it sees that, and sends
 * an aggregate or a product to the data, although the driver has room for it. */
#include "model/inference/simulation.h"
#include "model/stated/need.h"

void note_checkpoint(struct inference *run, uint32_t op, uint32_t index) {
    struct object *object = object_at(&run->store, store_resolve(&run->store, index));
    if (object->value->kind == VALUE_MATRIX && is_bounded(object->value->bytes) &&
        !(object->resident & IN_LIKELY) && run->budget < checkpointed_until(object->value)) {
        object->checkpoint = op + 1;
        run->ops[op].caches = true;
    }
}

/* A function or a loop that is recompiled as a whole sees only what is there at its start. */
static bool recompiler_sees(const struct inference *run, const struct block *block,
                            uint32_t object) {
    const struct calling_context *context = current_context(run);
    if (!run->frame->is_recompiled)
        return block->recompile == STATED_TRUE;
    return object < (run->plan->functions.items[context->function].recompile == STATED_TRUE
                         ? context->first_object
                         : run->first_looped_object);
}

/* The other readers of a variable in a block. */
struct readers {
    uint32_t count, local;
};

static struct readers other_readers(struct inference *run, const struct block_run *block,
                                    uint32_t own, symbol name) {
    struct readers readers = {0};
    run->steps += (block->end - block->first) / 8;
    for (uint32_t at = block->first; at < block->end; at++) {
        const struct operation *op = op_at(run, at);
        if (at == own || op_class_of(op) == OP_FREE || op_class_of(op) == OP_METADATA)
            continue;
        /* Without an estimate: only a result as large as the variable can exceed the budget. */
        bool is_distributed = op_is_distributed(op) &&
                              (compiled_need(run->plan, at) > 0 || op_class_of(op) == OP_CELLWISE ||
                               op_class_of(op) == OP_UNARY);
        EACH_OPERAND (operand, run->plan, op) {
            if (operand->role == ROLE_INPUT && operand->name == name &&
                operand->source == NO_INDEX) {
                readers.count++;
                readers.local += !is_distributed;
            }
        }
    }
    return readers;
}

bool follows_checkpoint(struct inference *run, const struct block_run *block,
                        struct execution *execution) {
    const struct operation *op = op_at(run, execution->op);
    if (!plan_is_compiled(run->plan) || run->runs_as ||
        (op_class_of(op) != OP_AGGREGATE && !op_has(op, OPCODE_PLAIN_PRODUCT)))
        return false;
    EACH_OPERAND (operand, run->plan, op) {
        uint32_t index = operand->role == ROLE_INPUT && operand->source == NO_INDEX
                             ? store_lookup(&run->store, operand->name)
                             : NO_INDEX;
        if (index == NO_INDEX)
            continue;
        const struct object *object = object_at(&run->store, store_resolve(&run->store, index));
        if (!object->checkpoint || (object->resident & IN_LIKELY) ||
            !recompiler_sees(run, block->block, index))
            continue;
        struct readers others = other_readers(run, block, execution->op, operand->name);
        if (follows_cached_input(op_info(op), object->value, execution->result, others.count,
                                 others.local)) {
            execution->followed = object->checkpoint - 1;
            execution->follows_until = checkpointed_until(object->value);
            return true;
        }
    }
    return false;
}
