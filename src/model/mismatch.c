#include "model/cache.h"

/* Only the first in a function counts, since the run ends there. */
static bool would_be_first(const struct inference *run) {
    return !current_context(run)->mismatch && !run->frame->runs.assumed &&
           run->frame->runs.count > 0 && !(run->is_cautious && run->frame->runs.basis) &&
           !run->gave_up;
}

/* Recompilation asks the operands for the size of a result that is needed for nothing else, and
 * puts the vectors last in a chain of cell-wise products. */
static bool may_be_rewritten(const struct plan *plan, uint32_t index, enum misfit_kind kind) {
    const struct operation *op = op_in(plan, index);
    bool is_read = false, is_computed = false, is_chained = false;
    VEC_RANGE (reader, plan->ops, index + 1, op_block(plan, op)->end_op) {
        EACH_OPERAND (operand, plan, reader) {
            if (input_producer(plan, operand) != op || op_class_of(reader) == OP_FREE)
                continue;
            is_read = true;
            is_computed |= op_class_of(reader) != OP_METADATA;
            is_chained |= op_class_of(reader) == OP_CELLWISE;
        }
    }
    EACH_OPERAND (operand, plan, op)
        is_chained |=
            input_producer(plan, operand) && input_producer(plan, operand)->info == op->info;
    return (is_read && !is_computed) ||
           (kind == MISFIT_VECTOR_FIRST && is_chained && op_has(op, OPCODE_SYMMETRIC));
}

/* The rows of a huge file are extrapolated from a part of it, and the compiler works on with that
 * figure. So no count of that order is exact. */
static double least_estimate(const struct script_info *script) {
    const double order = 100;
    double least = INFINITY;
    VEC_EACH (read, script->reads)
        if (read->share_counted > 0 && read->share_counted < 1)
            least = fmin(least, (double)read->rows / order);
    return least;
}

static struct misfit misfit_in_hand(struct inference *run, uint32_t op) {
    struct application use = {op_info(op_at(run, op)), run->arguments.items, run->arguments.count};
    if (find_misfit(&use).kind == MISFIT_NONE)
        return (struct misfit){MISFIT_NONE};
    double least = least_estimate(run->plan->script);
    struct argument *sure = NEW_ARRAY(run->arena, struct argument, use.count);
    for (uint32_t at = 0; at < use.count; at++) {
        struct value *value = arena_duplicate(run->arena, use.arguments[at].value, sizeof *value);
        value->rows.high = value->rows.high >= least ? INFINITY : value->rows.high;
        value->cols.high = value->cols.high >= least ? INFINITY : value->cols.high;
        sure[at] = use.arguments[at];
        sure[at].value = value;
    }
    use.arguments = sure;
    return find_misfit(&use);
}

void note_misfit(struct inference *run, uint32_t op) {
    if (!plan_is_compiled(run->plan) || run->plan->is_hops || !would_be_first(run))
        return;
    struct mismatch mismatch = {op, .misfit = misfit_in_hand(run, op)};
    if (mismatch.misfit.kind == MISFIT_NONE ||
        may_be_rewritten(run->plan, op, mismatch.misfit.kind))
        return;
    for (uint32_t side = 0; side < mismatch.misfit.count; side++) {
        uint32_t at = mismatch.misfit.arguments[side];
        struct named_object input = run->inputs.items[at];
        mismatch.operands[side] =
            (struct misfit_operand){run->arguments.items[at].value, input.name,
                                    object_at(&run->store, input.object)->origin};
    }
    current_context(run)->mismatch = arena_duplicate(run->arena, &mismatch, sizeof mismatch);
}

void note_misfit_in_call(struct inference *run, uint32_t op, uint32_t callee) {
    struct mismatch call = {op, .inside = run->contexts.items[callee]->mismatch};
    if (call.inside && would_be_first(run))
        current_context(run)->mismatch = arena_duplicate(run->arena, &call, sizeof call);
}

/* The usual inference only raises the suspicion, which spares most plans a second one. */
const struct mismatch *plan_mismatch(struct model *model) {
    struct cache *cache = cache_of(model);
    if (!plan_is_compiled(model->plan) || !inference_of(model)->contexts.items[0]->mismatch)
        return NULL;
    if (!cache->cautious)
        cache->cautious = infer_cautiously(cache->arena, model->plan);
    return cache->cautious->contexts.items[0]->mismatch;
}
