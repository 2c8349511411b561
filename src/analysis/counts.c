#include "analysis/counts.h"

#include "base/text.h"

static inline void count_one(struct counts *counts, const struct operation *op) {
    counts->printed++;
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
        counts->checkpoints += text_equal(op_info(op)->name, "chkpoint");
    }
}

struct counts count_operations(const struct plan *plan, uint32_t first, uint32_t end) {
    struct counts counts = {0};
    for (uint32_t at = first; at < end; at++)
        count_one(&counts, &plan->ops.items[at]);
    return counts;
}

struct counts count_plan(const struct plan *plan) {
    struct counts counts = {0}, copies = {0};
    VEC_EACH (function, plan->functions)
        for (uint32_t at = function->first_op; at < function->end_op; at++)
            count_one(function->unoptimized ? &copies : &counts, &plan->ops.items[at]);
    counts.printed += copies.printed;
    counts.printed_distributed += copies.printed_distributed;
    return counts;
}

bool op_is_distributed_compute(const struct operation *op) {
    enum op_class op_class = op_class_of(op);
    return op_is_distributed(op) && !op_is_bookkeeping(op) && op_class != OP_READ &&
           op_class != OP_WRITE && op_class != OP_REBLOCK &&
           !text_equal(op_info(op)->name, "chkpoint");
}
