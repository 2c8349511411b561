/* Work whose inputs a loop never changes, in it or in its callees. Products have their own rule. */
#include "rules/rule.h"

/* A function is followed for so many calls, and so deep: the effort stays linear. */
enum { MOST_VISITS = 4, DEEPEST_CALL = 8 };

/* Of a variable, from trip to trip. */
enum { VARIES, FIXED };

struct search {
    struct finding_context *context;
    struct model *model;
    const struct plan *plan;
    bool of_products;
    const double *work; /* by operation, with its callees; NULL for a dump */
    /* By operation. */
    bool *is_fixed;
    double *gathered;   /* the saving of all that it alone needs */
    uint32_t *told_for; /* 1 + the loop, or the call in one, that it was reported for */
    bool *is_steady;    /* by block: it runs in every trip, or in none */
    uint8_t *visits;    /* by function */
};

/* A loop, or the body of a function that a loop calls. */
struct scope {
    uint32_t first_block, end_block;
    struct map variables;
    uint32_t depth;
    uint32_t loop, call; /* `call` lies in the loop; NO_INDEX at depth 0 */
    const double *work;  /* by operation, what is done here; NULL for all of it */
};

/* A dump does not name the variable of a for loop, which may be any scalar that nothing sets. */
static bool is_fixed_input(const struct search *search, const struct scope *scope,
                           const struct operand *input) {
    if (input->source != NO_INDEX)
        return search->is_fixed[input->source];
    uint32_t state = map_get(&scope->variables, input->name);
    if (state != NO_INDEX || scope->depth)
        return state == FIXED;
    return search->plan->blocks.items[scope->loop].kind == BLOCK_WHILE ||
           counter_of(search->plan, scope->loop) || input->data_type == DATA_MATRIX ||
           input->data_type == DATA_FRAME;
}

static void mark_varying(const struct plan *plan, struct scope *scope, uint32_t loop) {
    for (uint32_t block = loop; block < plan->blocks.items[loop].end; block++) {
        const char *counter =
            block_counts(&plan->blocks.items[block]) ? counter_of(plan, block) : NULL;
        if (counter)
            map_put(&scope->variables, symbols_find(&plan->symbols, counter, strlen(counter)),
                    VARIES);
        VEC_RANGE (op, plan->ops, plan->blocks.items[block].first_op,
                   plan->blocks.items[block].end_op)
            EACH_OPERAND (operand, plan, op)
                if (operand->role == ROLE_OUTPUT)
                    map_put(&scope->variables, operand->name, VARIES);
    }
}

static bool computes_the_same(const struct search *search, const struct scope *scope, uint32_t at) {
    EACH_OPERAND (operand, search->plan, op_in(search->plan, at))
        if (operand->role == ROLE_INPUT && !is_fixed_input(search, scope, operand))
            return false;
    return is_repeatable(search->model, at);
}

static bool is_top(const struct scope *scope, const struct block *block) {
    return block->parent == (scope->depth ? NO_INDEX : scope->loop);
}

/* Under a condition, a variable may also keep what it had. */
static void note_outputs(const struct search *search, struct scope *scope, uint32_t at) {
    const struct operation *op = op_in(search->plan, at);
    bool is_sure = is_top(scope, op_block(search->plan, op));
    EACH_OPERAND (operand, search->plan, op)
        if (operand->role == ROLE_OUTPUT && op_class_of(op) != OP_DECLARE)
            map_put(&scope->variables, operand->name,
                    search->is_fixed[at] && search->is_steady[op->block] &&
                        (is_sure || map_get(&scope->variables, operand->name) != VARIES));
}

/* Reporting. */

/* The first run in each entry of the loop remains. */
static double saving_of(const struct search *search, const struct scope *scope, uint32_t at) {
    struct finding_context *context = search->context;
    double entries = 0, cost = scope->work ? scope->work[at] : plan_work(search->model)->of_op[at];
    for (const struct loop_trips *trips = trips_of(search->model, scope->loop); trips;
         trips = trips->next)
        entries += trips->entries.count;
    double runs = repetition_of(context, scope->depth ? scope->call : at).count;
    if (runs <= entries || !has_sure_cost(context, at))
        return 0;
    return share_of_run(context, at, cost) * (1 - entries / runs);
}

/* Whether it reads a variable that its loop or its function sets first. */
static bool needs_other_lines(const struct search *search, const struct scope *scope, uint32_t at) {
    const struct plan *plan = search->plan;
    uint32_t line = written_at(plan, at).first;
    for (uint32_t op = op_block(plan, op_in(plan, at))->first_op; op <= at; op++) {
        if (!search->is_fixed[op] || written_at(plan, op).first != line)
            continue;
        EACH_OPERAND (operand, plan, op_in(plan, op))
            if (operand->role == ROLE_INPUT &&
                (operand->source == NO_INDEX
                     ? !scope->depth && map_get(&scope->variables, operand->name) == FIXED
                     : script_variable(plan, operand->source) &&
                           users_text(search->model, operand->source) &&
                           written_at(plan, operand->source).first != line))
                return true;
    }
    return false;
}

/* The whole statement if that is what stays the same, else a new one. */
static const char *mended_form(const struct search *search, const struct scope *scope,
                               uint32_t at) {
    const struct plan *plan = search->plan;
    struct arena *arena = search->context->arena;
    const struct dml_file *text = users_text(search->model, at);
    uint32_t line = block_written_at(plan, scope->loop).first;
    if (!text || !line)
        return NULL;
    const char *place =
        arena_format(arena, "above line %u%s", line,
                     needs_other_lines(search, scope, at) ? ", with the lines that it needs" : "");
    if (scope->depth)
        return arena_format(arena, "passing in " OWN_TERM ", computed %s", place);
    const struct operand *output = op_operand(plan, op_in(plan, at), ROLE_OUTPUT);
    const char *name = class_in(plan, at) == OP_CALL && output
                           ? variable_in_script(plan_text(plan, output->name))
                           : script_variable(plan, at);
    const struct dml_statement *statement =
        name ? dml_assignment_at(text, written_at(plan, at).first, name) : NULL;
    return statement ? arena_format(arena, "%s: %s", place, statement->text)
                     : arena_format(arena, "%s: once = " OWN_TERM, place);
}

/* An inlined built-in function of which all stays the same is the caller's to move. */
static bool is_whole_call(const struct search *search, const struct scope *scope, uint32_t at) {
    if (scope->depth || !builtin_around(search->model, at) ||
        is_builtin_function(search->plan, function_of_op(search->plan, at)))
        return false;
    VEC_EACH (op, line_at(search->model, source_of(search->model, at))->ops)
        if (!search->is_fixed[*op] && builtin_around(search->model, *op))
            return false;
    return true;
}

static void report(struct search *search, const struct scope *scope, uint32_t at) {
    static const char *const advice[2][2] = {
        {NULL, "Hoist it out of the loop, or enable lineage reuse."},
        {"Compute it once before the loop, and pass it in.",
         "Compute it once before the loop and pass it in, or enable lineage reuse."}};
    struct finding_context *context = search->context;
    double hits = run_figure(context->run, FIGURE_REUSE_HITS_MEMORY);
    const struct operation *op = op_in(search->plan, at);
    uint16_t row = shown_on_spark(search->model, at)
                       ? op->info
                       : opcode_find(op_local_opcode(search->plan, op));
    bool is_reusable = opcode_has(&opcode_table[row], OPCODE_REUSABLE);
    uint32_t cause = 1 + (scope->depth && search->work ? scope->call : at);
    if (search->told_for[at] == cause || search->told_for[at] == 1 + at ||
        (is_reusable && hits > 0) ||
        (!search->of_products && !search->work && is_trifling(context, search->gathered[at])))
        return;
    search->told_for[at] = cause;
    struct finding finding = {.weight = weight_of_runs(context, at, bytes_of(search->model, at)),
                              .advice = advice[scope->depth > 0][is_reusable && hits < 0],
                              .mended = mended_form(search, scope, at),
                              .saving = search->gathered[at],
                              .reuse_helps = is_reusable && hits < 0};
    locate_finding(search->model, search->work ? scope->call : NO_INDEX, at, &finding);
    if (search->work && is_whole_call(search, scope, at)) {
        finding.mended = arena_format(context->arena, "calling %s above line %u", finding.inside,
                                      block_written_at(search->plan, scope->loop).first);
        finding.inside = NULL;
    }
    report_finding(context, at, finding, "never changes in %s",
                   scope->depth ? "the loop that calls it" : "its loop");
}

static bool is_product(const struct plan *plan, uint32_t at) {
    return op_has(op_in(plan, at), OPCODE_WORTH_HOISTING) &&
           op_operand(plan, op_in(plan, at), ROLE_INPUT);
}

/* A scalar costs nothing, a constant matrix is made to be filled, and a built-in function's calls
 * are searched instead. */
static bool is_worth_moving(const struct search *search, uint32_t at) {
    const struct operation *op = op_in(search->plan, at);
    if (op_class_of(op) == OP_CALL)
        return !builtin_around(search->model, at);
    /* Moving a product would keep recompilation from reordering or fusing it. */
    const struct execution *largest = largest_execution(search->model, at);
    if (largest && largest->runs_as)
        return false;
    return (executions_of(search->model, at) || is_product(search->plan, at)) &&
           op_class_of(op) != OP_GENERATE && op_class_of(op) != OP_PRINT &&
           !op_has(op, OPCODE_MOVES_DATA);
}

/* Each saving goes to the last operation that stays the same, or to a product on the way there. */
static void report_block(struct search *search, const struct scope *scope, uint32_t index) {
    const struct plan *plan = search->plan;
    const struct block *block = &plan->blocks.items[index];
    for (uint32_t at = block->first_op; at < block->end_op; at++) {
        bool counts = is_worth_moving(search, at) || class_in(plan, at) == OP_GENERATE;
        search->gathered[at] = search->is_fixed[at] && counts ? saving_of(search, scope, at) : 0;
        if (!search->is_fixed[at] || !is_worth_moving(search, at))
            continue;
        EACH_OPERAND (operand, plan, op_in(plan, at)) {
            uint32_t input = operand_origin(plan, operand);
            if (input == NO_INDEX || is_product(plan, input) || script_variable(plan, input))
                continue;
            search->gathered[at] += search->gathered[input];
            search->gathered[input] = 0;
        }
    }
    for (uint32_t at = block->first_op; at < block->end_op; at++)
        if (search->is_fixed[at] && is_worth_moving(search, at) &&
            is_product(plan, at) == search->of_products &&
            (search->gathered[at] > 0 || (search->of_products && !search->work)))
            report(search, scope, at);
}

/* Searching. */

static void search_scope(struct search *search, struct scope *scope);

static void search_callee(struct search *search, const struct scope *outer, uint32_t call) {
    struct model *model = search->model;
    uint32_t callee = op_callee(model->plan, op_in(model->plan, call));
    if (callee == NO_INDEX || outer->depth == DEEPEST_CALL ||
        search->visits[callee] == MOST_VISITS || plan_calls(model)->nodes[callee].recursive ||
        (search->is_fixed[call] && is_worth_moving(search, call)) ||
        (search->work &&
         is_trifling(search->context, share_of_run(search->context, call, outer->work[call]))))
        return;
    struct arena *scratch = arena_child(outer->variables.arena);
    const struct function *function = &model->plan->functions.items[callee];
    struct scope scope = {
        function->first_block, function->end_block, {scratch},
        outer->depth + 1,      .loop = outer->loop, .call = outer->depth ? outer->call : call};
    bool has_data = false;
    EACH_OPERAND (operand, model->plan, op_in(model->plan, call)) {
        bool is_input = operand->role == ROLE_INPUT;
        bool is_fixed =
            is_input ? is_fixed_input(search, outer, operand) : operand->role == ROLE_LITERAL;
        if (operand->key)
            map_put(&scope.variables, operand->key, is_fixed);
        has_data |= operand->key && is_input && is_fixed;
    }
    if (has_data) {
        search->visits[callee]++;
        scope.work =
            outer->depth || !search->work ? outer->work : work_with_calls(scratch, model, call);
        search_scope(search, &scope);
    }
    arena_destroy(scratch);
}

static void search_block(struct search *search, struct scope *scope, uint32_t index) {
    const struct plan *plan = search->plan;
    const struct block *block = &plan->blocks.items[index];
    if (block->kind != BLOCK_ELSE)
        search->is_steady[index] =
            is_top(scope, block) || (block->parent != NO_INDEX && search->is_steady[block->parent]);
    for (uint32_t at = block->first_op; at < block->end_op; at++) {
        const struct operation *op = op_in(plan, at);
        search->is_fixed[at] =
            computes_the_same(search, scope, at) && (op_class_of(op) != OP_CALL || search->work);
        if (op_class_of(op) == OP_CALL)
            search_callee(search, scope, at);
        note_outputs(search, scope, at);
        if (block->kind == BLOCK_IF && op_class_of(op) != OP_DECLARE)
            search->is_steady[index] &= search->is_fixed[at];
    }
    search->is_steady[index] &= !block_is_loop(block);
    if (block_else(plan, index) != NO_INDEX)
        search->is_steady[block_else(plan, index)] = search->is_steady[index];
    report_block(search, scope, index);
}

/* A loop leaves the loops inside it to their own search. The bounds of a for loop are computed
 * once. */
static void search_scope(struct search *search, struct scope *scope) {
    for (uint32_t index = scope->first_block; index < scope->end_block;) {
        const struct block *block = &search->plan->blocks.items[index];
        bool is_own = !scope->depth && index == scope->loop;
        bool is_skipped = block_is_loop(block) && !scope->depth && !is_own;
        if (block_is_loop(block))
            mark_varying(search->plan, scope, index);
        if (!is_skipped && (!is_own || block->kind == BLOCK_WHILE))
            search_block(search, scope, index);
        index = is_skipped ? block->end : index + 1;
    }
}

static bool has_candidates(const struct search *search, uint32_t loop) {
    const struct plan *plan = search->plan;
    for (uint32_t index = loop; index != NO_INDEX; index = next_own_block(plan, loop, index)) {
        const struct block *block = &plan->blocks.items[index];
        for (uint32_t at = block->first_op; at < block->end_op; at++)
            if (class_in(plan, at) == OP_CALL ||
                (search->of_products ? is_product(plan, at)
                                     : executions_of(search->model, at) != NULL))
                return true;
    }
    return false;
}

static void find(struct finding_context *context) {
    struct model *model = context->model;
    const struct plan *plan = model->plan;
    struct arena *scratch = arena_child(context->arena);
    struct search search = {context, model, plan, context->rule == &loop_invariant_product_rule};
    search.work = plan_is_compiled(plan) ? work_with_calls(scratch, model, NO_INDEX) : NULL;
    search.is_fixed = NEW_ARRAY(scratch, bool, plan->ops.count);
    search.gathered = NEW_ARRAY(scratch, double, plan->ops.count);
    search.told_for = NEW_ARRAY(scratch, uint32_t, plan->ops.count);
    search.is_steady = NEW_ARRAY(scratch, bool, plan->blocks.count);
    search.visits = NEW_ARRAY(scratch, uint8_t, plan->functions.count);
    struct map variables = {.arena = scratch};
    for (uint32_t at = 0; at < plan->blocks.count; at++) {
        const struct block *loop = &plan->blocks.items[at];
        if (!block_is_loop(loop) || plan->functions.items[loop->function].unoptimized ||
            !has_candidates(&search, at))
            continue;
        struct scope scope = {at, loop->end, variables, 0, at, NO_INDEX, search.work};
        search_scope(&search, &scope);
        variables = scope.variables;
        map_clear(&variables);
    }
    arena_destroy(scratch);
}

const struct finding_rule loop_invariant_rule = {
    "loop-invariant", "a loop computes the same value again", "Hoist it out of the loop.", find,
    RULE_ABOUT_CODE};

const struct finding_rule loop_invariant_product_rule = {
    "loop-invariant-product", "a loop computes the same product again", "Hoist it out of the loop.",
    find, RULE_ABOUT_CODE};
