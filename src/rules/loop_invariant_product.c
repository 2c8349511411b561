/* Products whose inputs a loop never changes, in it or in its callees. */
#include "base/map.h"
#include "rules/rule.h"

/* A function is followed for so many calls, and so deep: the effort stays linear. */
enum { MOST_VISITS = 4, DEEPEST_CALL = 8 };

struct search {
    struct finding_context *context;
    struct model *model;
    bool *is_fixed, *is_reported; /* per operation */
    uint8_t *visits;              /* per function */
};

/* A loop, or the body of a function that a loop calls. */
struct scope {
    uint32_t first_block, end_block;
    uint32_t home;       /* the parent of the blocks that run whenever the scope does */
    struct map setters;  /* by variable: the one operation that assigns it, or SEVERAL */
    struct map *fixed;   /* of a function: the parameters that stay the same; NULL for a loop */
    bool hides_variable; /* a for loop's variable is assigned by nothing that the plan shows */
    uint32_t depth;
};

#define SEVERAL (NO_INDEX - 1)

static void list_setters(const struct plan *plan, struct scope *scope) {
    for (uint32_t block = scope->first_block; block < scope->end_block; block++)
        for (uint32_t at = plan->blocks.items[block].first_op;
             at < plan->blocks.items[block].end_op; at++)
            EACH_OPERAND (operand, plan, &plan->ops.items[at])
                if (operand->role == ROLE_OUTPUT)
                    map_put(&scope->setters, operand->name,
                            map_get(&scope->setters, operand->name) == NO_INDEX ? at : SEVERAL);
}

static bool is_fixed_input(const struct search *search, const struct scope *scope, uint32_t reader,
                           const struct operand *input) {
    if (input->source != NO_INDEX)
        return search->is_fixed[input->source];
    uint32_t setter = map_get(&scope->setters, input->name);
    if (setter != NO_INDEX)
        return setter < reader && search->is_fixed[setter] &&
               op_block(search->model->plan, &search->model->plan->ops.items[setter])->parent ==
                   scope->home;
    if (scope->fixed)
        return map_get(scope->fixed, input->name) != NO_INDEX;
    return !scope->hides_variable || input->data_type == DATA_MATRIX ||
           input->data_type == DATA_FRAME;
}

static bool is_repeatable(const struct operation *op) {
    enum op_class op_class = op_class_of(op);
    return op_class != OP_UNKNOWN && op_class != OP_GENERATE && op_class != OP_CALL &&
           op_class != OP_DECLARE && op_class != OP_READ && op_class != OP_NEURAL;
}

static bool computes_the_same(const struct search *search, const struct scope *scope, uint32_t at) {
    const struct operation *op = &search->model->plan->ops.items[at];
    EACH_OPERAND (operand, search->model->plan, op)
        if (operand->role == ROLE_INPUT && !is_fixed_input(search, scope, at, operand))
            return false;
    return is_repeatable(op);
}

static void report(struct search *search, const struct scope *scope, uint32_t at) {
    struct finding_context *context = search->context;
    const struct operation *op = &search->model->plan->ops.items[at];
    double hits = run_figure(context->run, FIGURE_REUSE_HITS_MEMORY);
    bool is_reusable = op_has(op, OPCODE_REUSABLE);
    /* Only a record, not an estimate, may say that the loop did not repeat after all. */
    bool ran_once = run_record(context->run) && repetition_of(context, at).count < 2;
    if (search->is_reported[at] || (is_reusable && hits > 0) || ran_once)
        return;
    search->is_reported[at] = true;
    static const char *const advice[2][2] = {
        {NULL, "Hoist it out of the loop, or enable lineage reuse."},
        {"Compute it once before the loop, and pass it in.",
         "Compute it once before the loop and pass it in, or enable lineage reuse."}};
    report_finding(
        context, at,
        (struct finding){.weight = weight_of_runs(context, at, bytes_of(search->model, at)),
                         .amount = scope->depth,
                         .advice = advice[scope->depth > 0][is_reusable && hits < 0]});
}

static void search_scope(struct search *search, struct scope *scope);

static void search_callee(struct search *search, const struct scope *outer, uint32_t call) {
    struct model *model = search->model;
    uint32_t callee = op_callee(model->plan, &model->plan->ops.items[call]);
    if (callee == NO_INDEX || outer->depth == DEEPEST_CALL ||
        search->visits[callee] == MOST_VISITS || plan_calls(model)->nodes[callee].recursive)
        return;
    struct arena *scratch = arena_child(outer->setters.arena);
    struct map fixed = {.arena = scratch};
    bool has_data = false;
    EACH_OPERAND (operand, model->plan, &model->plan->ops.items[call]) {
        bool is_input = operand->role == ROLE_INPUT;
        if (!operand->key || !(is_input ? is_fixed_input(search, outer, call, operand)
                                        : operand->role == ROLE_LITERAL))
            continue;
        map_put(&fixed, operand->key, 0);
        has_data |= is_input;
    }
    if (has_data) {
        search->visits[callee]++;
        const struct function *function = &model->plan->functions.items[callee];
        search_scope(search, &(struct scope){function->first_block, function->end_block, NO_INDEX,
                                             .setters.arena = scratch, .fixed = &fixed,
                                             .depth = outer->depth + 1});
    }
    arena_destroy(scratch);
}

/* A loop leaves the loops inside it to their own search. */
static void search_scope(struct search *search, struct scope *scope) {
    const struct plan *plan = search->model->plan;
    list_setters(plan, scope);
    for (uint32_t index = scope->first_block; index < scope->end_block;) {
        const struct block *block = &plan->blocks.items[index];
        if (!scope->fixed && index != scope->first_block && block_is_loop(block)) {
            index = block->end;
            continue;
        }
        /* The bounds of a for loop are computed once. */
        bool repeats = scope->fixed || index != scope->first_block || block->kind == BLOCK_WHILE;
        for (uint32_t at = block->first_op; repeats && at < block->end_op; at++) {
            const struct operation *op = &plan->ops.items[at];
            search->is_fixed[at] = computes_the_same(search, scope, at);
            if (search->is_fixed[at] && op_has(op, OPCODE_WORTH_HOISTING) &&
                op_operand(plan, op, ROLE_INPUT))
                report(search, scope, at);
            if (op_class_of(op) == OP_CALL)
                search_callee(search, scope, at);
        }
        index++;
    }
}

static bool has_candidates(const struct plan *plan, const struct block *loop) {
    const struct block *end = plan->blocks.items + loop->end;
    for (const struct block *block = loop; block < end;) {
        if (block != loop && block_is_loop(block)) {
            block = plan->blocks.items + block->end;
            continue;
        }
        for (const struct operation *op = plan->ops.items + block->first_op;
             op < plan->ops.items + block->end_op; op++)
            if (op_has(op, OPCODE_WORTH_HOISTING) || op_class_of(op) == OP_CALL)
                return true;
        block++;
    }
    return false;
}

static void find(struct finding_context *context) {
    struct model *model = context->model;
    if (!model || model->plan->is_hops)
        return;
    struct arena *scratch = arena_child(context->arena);
    struct search search = {context, model, NEW_ARRAY(scratch, bool, model->plan->ops.count),
                            NEW_ARRAY(scratch, bool, model->plan->ops.count),
                            NEW_ARRAY(scratch, uint8_t, model->plan->functions.count)};
    struct map setters = {.arena = scratch};
    for (uint32_t at = 0; at < model->plan->blocks.count; at++) {
        const struct block *loop = &model->plan->blocks.items[at];
        if (!block_is_loop(loop) || model->plan->functions.items[loop->function].unoptimized ||
            !has_candidates(model->plan, loop))
            continue;
        struct scope scope = {at, loop->end, at, setters,
                              .hides_variable = loop->kind != BLOCK_WHILE};
        search_scope(&search, &scope);
        setters = scope.setters;
        map_clear(&setters);
    }
    arena_destroy(scratch);
}

static const char *say(struct arena *arena, const struct finding *finding) {
    (void)arena;
    return finding->amount ? "never changes in the loop that calls it"
                           : "never changes in its loop";
}

const struct finding_rule loop_invariant_product_rule = {"loop-invariant-product",
                                                         SEVERITY_WARNING,
                                                         "a loop computes the same product again",
                                                         "Hoist it out of the loop.",
                                                         find,
                                                         say};
