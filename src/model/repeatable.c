#include "model/cache.h"

/* SystemDS draws a new seed for each run where it is -1. */
static bool is_seed(const struct execution *run, uint32_t at) {
    const struct value *seed = at < run->argument_count ? run->arguments[at].value : NULL;
    return seed && is_exact(seed->number) && seed->number.low != -1;
}

/* ... seed [directory] pdf lambda */
static bool draws_the_same(const struct execution *run) {
    const struct value *result = run->result;
    uint32_t seed = run->argument_count - 3;
    if (seed < run->argument_count && run->arguments[seed].value->text)
        seed--;
    return is_seed(run, seed) || result->nonzeros.high == 0 || is_filled_alike(result);
}

static bool generates_the_same(struct model *model, uint32_t op) {
    enum { SEED_OF_SAMPLE = 3 };
    enum op_layout layout = op_info(op_in(model->plan, op))->layout;
    const struct execution *run = executions_of(model, op);
    /* What makes no matrix is the clock. */
    bool is_same = run != NULL;
    for (; run; run = run->next)
        is_same &= layout == LAYOUT_RAND     ? draws_the_same(run)
                   : layout == LAYOUT_SAMPLE ? is_seed(run, SEED_OF_SAMPLE)
                                             : run->result->kind != VALUE_SCALAR;
    return is_same;
}

static bool repeats_itself(struct model *model, const bool *functions, uint32_t index) {
    const struct operation *op = op_in(model->plan, index);
    switch (op_class_of(op)) {
    case OP_CALL:
        return op_info(op)->layout == LAYOUT_CALL && op_callee(model->plan, op) != NO_INDEX &&
               functions[op_callee(model->plan, op)];
    case OP_GENERATE:
        return generates_the_same(model, index);
    case OP_UNKNOWN:
    case OP_DECLARE:
    case OP_READ:
    case OP_WRITE:
        return false;
    default:
        return true;
    }
}

/* What a built-in function prints is a report on its result; the user's own may be the point. */
static bool has_effect(const struct plan *plan, uint32_t function, const struct operation *op) {
    return op_class_of(op) == OP_PRINT && op_has(op, OPCODE_NO_RESULT) &&
           !op_has(op, OPCODE_STOPS) && !key_is_builtin(key_of_function(plan, function));
}

static const bool *repeatable_functions(struct model *model) {
    struct cache *cache = cache_of(model);
    const struct plan *plan = model->plan;
    if (cache->repeatable)
        return cache->repeatable;
    bool *functions = NEW_ARRAY(cache->arena, bool, plan->functions.count);
    for (uint32_t at = 0; at < plan->functions.count; at++) {
        uint32_t index = plan_calls(model)->callees_first[at];
        const struct function *function = &plan->functions.items[index];
        bool is_same = !function->undefined && !function->external;
        for (uint32_t op = function->first_op; is_same && op < function->end_op; op++) {
            const struct operation *own = op_in(plan, op);
            is_same = (op_is_bookkeeping(own) && !op_opens_file(plan, own)) ||
                      never_runs(model, op) ||
                      (repeats_itself(model, functions, op) && !has_effect(plan, index, own));
        }
        functions[index] = is_same;
    }
    return cache->repeatable = functions;
}

bool is_repeatable(struct model *model, uint32_t op) {
    const struct operation *own = op_in(model->plan, op);
    if (op_class_of(own) != OP_CALL)
        return repeats_itself(model, NULL, op);
    return op_operand(model->plan, own, ROLE_OUTPUT) &&
           repeats_itself(model, repeatable_functions(model), op);
}
