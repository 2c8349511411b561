#include "ir/counts.h"

static inline void count_one(struct counts *counts, const struct operation *op) {
    counts->printed++;
    counts->calls += op_class_of(op) == OP_CALL;
    counts->printed_distributed += op_is_distributed(op);
    if (op->flags & OPERATION_EXIT)
        return;
    counts->reblocks += (op->flags & OPERATION_REBLOCK) != 0;
    counts->checkpoints += (op->flags & OPERATION_CHECKPOINT) != 0;
    if (op->exec == EXEC_CP || op->exec == EXEC_CP_FILE) {
        counts->cp++;
        return;
    }
    counts->distributed += op_is_distributed(op);
    counts->gpu += op->exec == EXEC_GPU;
    counts->federated += op->exec == EXEC_FED;
    counts->out_of_core += op->exec == EXEC_OOC;
    if (op->exec == EXEC_SPARK) {
        counts->reblocks += op_class_of(op) == OP_REBLOCK;
        counts->checkpoints += op_has(op, OPCODE_CHECKPOINTS);
    }
}

struct counts count_operations(const struct plan *plan, uint32_t first, uint32_t end) {
    struct counts counts = {0};
    for (uint32_t at = first; at < end; at++)
        count_one(&counts, &plan->ops.items[at]);
    return counts;
}

struct counts count_plan(const struct plan *plan) {
    struct counts sum = {0};
    VEC_EACH (function, plan->functions) {
        const struct counts *part = &function->counts;
        sum.printed += part->printed;
        sum.printed_distributed += part->printed_distributed;
        if (function->unoptimized)
            continue;
        sum.cp += part->cp;
        sum.distributed += part->distributed;
        sum.reblocks += part->reblocks;
        sum.checkpoints += part->checkpoints;
        sum.gpu += part->gpu;
        sum.federated += part->federated;
        sum.out_of_core += part->out_of_core;
        sum.calls += part->calls;
    }
    return sum;
}
