/* The instructions, the result and the work of each line. */
#include "model/cache.h"

static struct line_facts *find_line(struct model *model, struct location location) {
    const struct script_info *script = model->plan->script;
    if (!location.first || location.file >= script->files.count ||
        location.first > script->files.items[location.file].lines.count)
        return NULL;
    struct line_facts *lines = script_lines(model)->items;
    return &lines[cache_of(model)->first_line_of_file[location.file] + location.first - 1];
}

/* The lines that an operation counts on, from its own through the calls that it was inlined at. */
struct chain {
    struct line_facts *line; /* NULL at its end */
    uint32_t statement;
};

static struct chain chain_of(struct model *model, uint32_t op) {
    return (struct chain){find_line(model, written_at(model->plan, op)),
                          statement_of(model->plan, op)};
}

static struct chain chain_next(struct model *model, struct chain chain) {
    const struct statement *statements = model->plan->script->statements.items;
    for (uint32_t at = chain.statement;
         at != NO_INDEX && (at = statements[at].caller) != NO_INDEX;) {
        struct line_facts *line = find_line(model, statements[at].location);
        if (line && line != chain.line)
            return (struct chain){line, at};
    }
    return (struct chain){0};
}

static bool lies_in(struct model *model, uint32_t op, struct location lines) {
    for (struct chain at = chain_of(model, op); at.line; at = chain_next(model, at))
        if (at.line->location.file == lines.file && at.line->location.first >= lines.first &&
            at.line->location.first <= lines.last)
            return true;
    return false;
}

static void offer_result(struct line_facts *line, const struct value *value) {
    if (line && value && value->kind != VALUE_LIST &&
        (!line->result || is_larger_value(value, line->result)))
        line->result = value;
}

static struct assigned_value *find_assigned(const struct line_facts *line, const char *variable) {
    VEC_EACH (assigned, line->assigned)
        if (text_equal(assigned->variable, variable))
            return assigned;
    return NULL;
}

const struct value *value_assigned(const struct line_facts *line, const char *variable) {
    const struct assigned_value *assigned = find_assigned(line, variable);
    return assigned ? assigned->value : NULL;
}

/* Of a call's several results, the one that this assignment takes. */
static const struct value *result_taken(struct model *model, const struct script_hop *hop,
                                        uint32_t taken) {
    const struct assignment *all = &model->plan->script->assignments.items[hop->first_assignment];
    uint32_t which = 0, count = 0;
    for (uint32_t at = 0; at < hop->assignment_count; at++) {
        count += all[at].statement == all[taken].statement;
        which += all[at].statement == all[taken].statement && at < taken;
    }
    if (count == 1 || hop->instruction == NO_INDEX ||
        class_in(model->plan, hop->instruction) != OP_CALL)
        return value_of_hop(model, hop);
    const struct op_notes *notes = &inference_of(model)->ops[hop->instruction];
    return !which                         ? notes->value
           : which < notes->results.count ? notes->results.items[which]
                                          : NULL;
}

static void note_assignment(struct model *model, const struct script_hop *hop, uint32_t at) {
    const struct script_info *script = model->plan->script;
    const struct assignment *own = &script->assignments.items[hop->first_assignment + at];
    struct line_facts *line = find_line(model, script->statements.items[own->statement].location);
    const char *variable = variable_in_script(own->variable);
    const struct value *value = line && variable ? result_taken(model, hop, at) : NULL;
    if (!value || value->kind == VALUE_LIST)
        return;
    offer_result(line, value);
    struct assigned_value *earlier = find_assigned(line, variable);
    if (!earlier)
        VEC_PUSH(cache_of(model)->arena, line->assigned, (struct assigned_value){variable, value});
    else if (is_larger_value(value, earlier->value))
        earlier->value = value;
}

static void find_results(struct model *model) {
    const struct plan *plan = model->plan;
    const struct script_info *script = plan->script;
    VEC_EACH (hop, script->hops) {
        if (plan->functions.items[plan->blocks.items[hop->block].function].unoptimized)
            continue;
        if (hop->writes && hop->statement != NO_INDEX)
            offer_result(find_line(model, script->statements.items[hop->statement].location),
                         value_of_hop(model, hop));
        for (uint32_t at = 0; at < hop->assignment_count; at++)
            note_assignment(model, hop, at);
    }
    /* A rewrite may go straight to what the result was for, as in sum(X %*% Y). */
    VEC_EACH (statement, script->statements) {
        struct line_facts *line = find_line(model, statement->location);
        struct shape shape = {statement->rows, statement->cols, UNKNOWN};
        if (line && !line->result)
            offer_result(line, printed_value(model, DATA_MATRIX, shape));
    }
}

/* Work. */

enum sum_kind {
    BY_LINE,
    BY_USERS_LINE, /* each operation counts on one line only */
    BY_OPERATION,
};

struct summing {
    struct model *model;
    enum sum_kind kind;
    struct location through; /* if they are known, only what is done for these lines counts */
    const uint32_t *call;    /* unless NULL, only what is done during this operation */
    double *sums;
};

/* The part of an operation's runs that counts, given that of its context's. */
static double weight_of(const struct summing *summing, uint32_t op, double of_context) {
    if (summing->call)
        return op == *summing->call ? 1 : of_context;
    return !summing->through.first || lies_in(summing->model, op, summing->through) ? 1
                                                                                    : of_context;
}

static void add_work(const struct summing *summing, uint32_t op, double cost) {
    struct model *model = summing->model;
    if (summing->kind == BY_OPERATION) {
        summing->sums[op] += cost;
        return;
    }
    for (struct chain at = chain_of(model, op); at.line; at = chain_next(model, at)) {
        if (summing->kind == BY_USERS_LINE && is_in_builtin(model->plan->script, at.line->location))
            continue;
        summing->sums[at.line->index] += cost;
        if (summing->kind == BY_USERS_LINE)
            return;
    }
}

static double part_of_callee(struct model *model, const struct call_site *call) {
    double all = context_of(model, call->callee)->runs.in_sequence;
    return all > 0 ? call->runs.in_sequence / all : 0;
}

/* By context, its work and that of its callees. */
static double *whole_costs(struct arena *arena, struct model *model,
                           const struct program_work *work, bool only_builtins) {
    double *whole = NEW_ARRAY(arena, double, inference_of(model)->contexts.count);
    VEC_EACH (part, work->parts)
        if (part->context != NO_INDEX)
            whole[part->context] += part->cost;
    VEC_EACH (context, inference_of(model)->finished_contexts) {
        VEC_EACH (call, context_of(model, *context)->calls)
            whole[*context] += part_of_callee(model, call) * whole[call->callee];
        if (only_builtins &&
            !is_builtin_function(model->plan, context_of(model, *context)->function))
            whole[*context] = 0;
    }
    return whole;
}

static const double *sum_work(struct arena *arena, const struct program_work *work,
                              struct summing summing) {
    struct model *model = summing.model;
    const struct inference *run = inference_of(model);
    const struct call_node *nodes = plan_calls(model)->nodes;
    const double *whole = whole_costs(arena, model, work, summing.kind == BY_USERS_LINE);
    double *weights = NEW_ARRAY(arena, double, run->contexts.count);
    summing.sums = NEW_ARRAY(arena, double,
                             summing.kind == BY_OPERATION ? model->plan->ops.count
                                                          : script_lines(model)->count);
    for (uint32_t at = run->finished_contexts.count; at-- > 0;) {
        uint32_t caller = run->finished_contexts.items[at];
        VEC_EACH (call, context_of(model, caller)->calls) {
            double part =
                weight_of(&summing, call->op, weights[caller]) * part_of_callee(model, call);
            weights[call->callee] += part;
            /* On a line, each level of a recursion would count those below it again. */
            if (summing.kind == BY_OPERATION ||
                !nodes[context_of(model, caller)->function].recursive ||
                !nodes[context_of(model, call->callee)->function].recursive)
                add_work(&summing, call->op, part * whole[call->callee]);
        }
    }
    VEC_EACH (part, work->parts) {
        double of_context = part->context == NO_INDEX ? 0 : weights[part->context];
        add_work(&summing, part->op, part->cost * weight_of(&summing, part->op, of_context));
    }
    return summing.sums;
}

const double *work_by_line(struct arena *arena, struct model *model,
                           const struct program_work *work) {
    return sum_work(arena, work, (struct summing){model, BY_LINE});
}

const double *work_done_for(struct arena *arena, struct model *model, struct location lines) {
    return sum_work(arena, plan_work(model), (struct summing){model, BY_LINE, lines});
}

const double *work_with_calls(struct arena *arena, struct model *model, uint32_t call) {
    struct program_work known = {0};
    VEC_EACH (part, plan_work(model)->parts)
        if (part->context != NO_INDEX && (plan_record(model->plan) || !size_basis(model, part->op)))
            VEC_PUSH(arena, known.parts, *part);
    return sum_work(arena, &known,
                    (struct summing){model, BY_OPERATION, .call = call == NO_INDEX ? NULL : &call});
}

double share_of_line(struct model *model, const struct line_facts *line) {
    const struct line_times *times =
        plan_times(model, is_in_builtin(model->plan->script, line->location));
    if (!times)
        return share_of_work(model, line->work);
    const struct line_time *time = line_time_at(times, line->location);
    if (!time || !(times->seconds > 0))
        return 0;
    return (time->control == TIMED_OP ? time->total_seconds : time->seconds) / times->seconds;
}

double share_of_work(struct model *model, double work) {
    return work > 0 ? fmin(1, work / plan_work(model)->in_sequence) : 0;
}

const line_facts_vec *script_lines(struct model *model) {
    const struct plan *plan = model->plan;
    struct cache *cache = cache_of(model);
    line_facts_vec *lines = &cache->lines;
    if (cache->first_line_of_file)
        return lines;
    cache->first_line_of_file = NEW_ARRAY(cache->arena, uint32_t, plan->script->files.count);
    for (uint32_t file = 0; file < plan->script->files.count; file++) {
        cache->first_line_of_file[file] = lines->count;
        for (uint32_t line = 1; line <= plan->script->files.items[file].lines.count; line++)
            VEC_PUSH(cache->arena, *lines, (struct line_facts){{file, line, line}, lines->count});
    }
    for (uint32_t op = 0; op < plan->ops.count; op++)
        if (!op_is_bookkeeping(op_in(plan, op)) && !is_in_unoptimized(plan, op))
            for (struct chain at = chain_of(model, op); at.line; at = chain_next(model, at))
                VEC_PUSH(cache->arena, at.line->ops, op);
    if (plan_is_compiled(plan) && !plan->is_hops)
        find_results(model);
    struct arena *scratch = arena_child(cache->arena);
    const double *work = work_by_line(scratch, model, plan_work(model));
    const double *own = sum_work(scratch, plan_work(model), (struct summing){model, BY_USERS_LINE});
    VEC_EACH (line, *lines) {
        line->work = work[line->index];
        line->own_work = own[line->index];
    }
    arena_destroy(scratch);
    return lines;
}

const struct line_facts *line_at(struct model *model, struct location location) {
    return find_line(model, location);
}

static struct location inlined_at(struct model *model, uint32_t op, const struct line_facts *line) {
    struct location inner = {0};
    for (struct chain at = chain_of(model, op); at.line && at.line != line;
         at = chain_next(model, at))
        inner = at.line->location;
    return inner;
}

const char *inlined_into(struct model *model, uint32_t op, const struct line_facts *line) {
    return function_written_at(model, inlined_at(model, op, line));
}

struct location callee_of_line(struct model *model, const struct line_facts *line) {
    struct location costliest = {0};
    double most = -1;
    VEC_EACH (op, line->ops) {
        struct location callee = inlined_at(model, *op, line);
        double cost = plan_work(model)->of_op[*op];
        uint32_t function = op_callee(model->plan, op_in(model->plan, *op));
        if (!callee.first && function != NO_INDEX && script_signature(model->plan, function)) {
            callee = script_signature(model->plan, function)->location;
            cost = INFINITY;
        }
        if (callee.first && cost > most) {
            costliest = callee;
            most = cost;
        }
    }
    return costliest;
}

uint32_t lead_of_line(struct model *model, const struct line_facts *line) {
    const float *costs = plan_work(model)->of_op;
    uint32_t lead = NO_INDEX;
    VEC_EACH (op, line->ops)
        if (lead == NO_INDEX ||
            FIRST_ORDER(ORDER(shown_on_spark(model, *op), shown_on_spark(model, lead)),
                        ORDER(class_in(model->plan, *op) == OP_CALL,
                              class_in(model->plan, lead) == OP_CALL),
                        ORDER(costs[*op], costs[lead])) >= 0)
            lead = *op;
    return lead;
}

/* The lines on which a call spends its work, or its measured time. */

static bool calls_anything(struct model *model, const struct line_facts *line) {
    VEC_EACH (op, line->ops)
        if (callee_of(model, *op) != NO_INDEX ||
            line_key(written_at(model->plan, *op)) != line_key(line->location))
            return true;
    return false;
}

/* By the index of a line, the share of the run that it took below `line`. */
static const double *time_spent_for(struct arena *arena, struct model *model,
                                    struct location line) {
    const struct line_times *folded = plan_times(model, false), *open = plan_times(model, true);
    double *shares = NEW_ARRAY(arena, double, script_lines(model)->count);
    bool *is_below = NEW_ARRAY(arena, bool, open->record->nodes.count);
    for (uint32_t at = 1; at < open->record->nodes.count && open->seconds > 0; at++) {
        const struct line_facts *own = line_at(model, line_of_node(open, at)->location);
        const struct timed_node *node = &open->record->nodes.items[at];
        bool is_on_line = line_key(line_of_node(folded, at)->location) == line_key(line) ||
                          line_key(line_of_node(open, at)->location) == line_key(line);
        /* A block starts on a line, and holds those after it too. */
        is_below[at] = is_below[node->parent] || (node->kind != TIMED_BLOCK && is_on_line);
        if (is_below[at] && own)
            shares[own->index] += open->node_seconds[at] / open->seconds;
    }
    return shares;
}

static int costliest_first(const void *left, const void *right) {
    const struct called_line *a = left, *b = right;
    return a->share != b->share ? ORDER(b->share, a->share) : ORDER(a->line->index, b->line->index);
}

called_line_vec lines_called_by(struct arena *arena, struct model *model,
                                const struct line_facts *line) {
    called_line_vec called = {0};
    if (!calls_anything(model, line))
        return called;
    bool is_measured = plan_record(model->plan) != NULL;
    const double *costs = is_measured ? time_spent_for(arena, model, line->location)
                                      : work_done_for(arena, model, line->location);
    VEC_EACH (other, *script_lines(model)) {
        double cost = costs[other->index];
        if (other != line && cost > 0)
            VEC_PUSH(arena, called,
                     (struct called_line){other, is_measured ? cost : share_of_work(model, cost),
                                          !is_measured && calls_anything(model, other)});
    }
    VEC_SORT(called, costliest_first);
    return called;
}
