/* The instructions, the result and the work of each line. */
#include "base/text.h"
#include "model/cache.h"
#include "systemds/names.h"

static struct script_lines *lines_of(struct model *model);

static struct line_facts *find_line(struct model *model, struct location location) {
    const struct script_info *script = model->plan->script;
    struct script_lines *lines = lines_of(model);
    return location.first && location.file < script->files.count &&
                   location.first <= script->files.items[location.file].lines.count
               ? &lines->all.items[lines->first_of_file[location.file] + location.first - 1]
               : NULL;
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
        op_class_of(&model->plan->ops.items[hop->instruction]) != OP_CALL)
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
        if (line && !line->result)
            offer_result(line,
                         printed_value(model, DATA_MATRIX,
                                       (struct shape){statement->rows, statement->cols, UNKNOWN}));
    }
}

/* Work. */

struct summing {
    struct model *model;
    struct location
        through;     /* only what is done for these lines counts; all, if they are unknown */
    bool is_folded;  /* to the user's own lines, so that nothing counts twice */
    double *weights; /* by context: the part of its runs that counts */
    double *sums;    /* by line */
};

static double weight_of(const struct summing *summing, uint32_t op, double of_context) {
    return !summing->through.first || lies_in(summing->model, op, summing->through) ? 1
                                                                                    : of_context;
}

static void add_work(const struct summing *summing, uint32_t op, double cost) {
    struct model *model = summing->model;
    for (struct chain at = chain_of(model, op); at.line; at = chain_next(model, at)) {
        if (summing->is_folded && is_in_builtin(model->plan->script, at.line->location))
            continue;
        summing->sums[at.line->index] += cost;
        if (summing->is_folded)
            return;
    }
}

static double part_of_callee(const struct inference *run, const struct call_site *call) {
    double all = run->contexts.items[call->callee]->runs.in_sequence;
    return all > 0 ? call->runs.in_sequence / all : 0;
}

/* By context, its work and that of its callees. */
static double *whole_costs(struct arena *arena, struct model *model,
                           const struct program_work *work, bool only_builtins) {
    const struct inference *run = inference_of(model);
    double *whole = NEW_ARRAY(arena, double, run->contexts.count);
    VEC_EACH (part, work->parts)
        if (part->context != NO_INDEX)
            whole[part->context] += part->cost;
    VEC_EACH (context, run->finished_contexts) {
        VEC_EACH (call, run->contexts.items[*context]->calls)
            whole[*context] += part_of_callee(run, call) * whole[call->callee];
        if (only_builtins &&
            !is_builtin_function(model->plan, run->contexts.items[*context]->function))
            whole[*context] = 0;
    }
    return whole;
}

double *sum_by_line(struct arena *arena, struct model *model, const struct program_work *work,
                    struct location through, bool is_folded) {
    const struct inference *run = inference_of(model);
    const struct call_node *nodes = plan_calls(model)->nodes;
    struct summing summing = {model, through, is_folded,
                              NEW_ARRAY(arena, double, run->contexts.count),
                              NEW_ARRAY(arena, double, lines_of(model)->all.count)};
    const double *whole = whole_costs(arena, model, work, is_folded);
    for (uint32_t at = run->finished_contexts.count; at-- > 0;) {
        uint32_t index = run->finished_contexts.items[at];
        const struct calling_context *caller = run->contexts.items[index];
        VEC_EACH (call, caller->calls) {
            double part =
                weight_of(&summing, call->op, summing.weights[index]) * part_of_callee(run, call);
            summing.weights[call->callee] += part;
            /* Each level of a recursion would count those below it again. */
            if (!nodes[caller->function].recursive ||
                !nodes[run->contexts.items[call->callee]->function].recursive)
                add_work(&summing, call->op, part * whole[call->callee]);
        }
    }
    VEC_EACH (part, work->parts)
        add_work(&summing, part->op,
                 part->cost *
                     weight_of(&summing, part->op,
                               part->context == NO_INDEX ? 0 : summing.weights[part->context]));
    return summing.sums;
}

const double *work_done_for(struct arena *arena, struct model *model, struct location lines) {
    return sum_by_line(arena, model, plan_work(model), lines, false);
}

const double *work_with_calls(struct arena *arena, struct model *model, uint32_t call) {
    const struct inference *run = inference_of(model);
    struct program_work known = {0};
    VEC_EACH (part, plan_work(model)->parts)
        if (plan_record(model->plan) || !size_basis(model, part->op))
            VEC_PUSH(arena, known.parts, *part);
    const double *whole = whole_costs(arena, model, &known, false);
    double *weights = NEW_ARRAY(arena, double, run->contexts.count);
    double *sums = NEW_ARRAY(arena, double, model->plan->ops.count);
    for (uint32_t at = run->finished_contexts.count; at-- > 0;) {
        uint32_t caller = run->finished_contexts.items[at];
        VEC_EACH (site, run->contexts.items[caller]->calls) {
            double part = (call == NO_INDEX || site->op == call ? 1 : weights[caller]) *
                          part_of_callee(run, site);
            weights[site->callee] += part;
            sums[site->op] += part * whole[site->callee];
        }
    }
    VEC_EACH (part, known.parts)
        if (part->context != NO_INDEX)
            sums[part->op] += part->cost * (call == NO_INDEX ? 1 : weights[part->context]);
    return sums;
}

double share_of_work(struct model *model, double work) {
    return work > 0 ? fmin(1, work / plan_work(model)->in_sequence) : 0;
}

static struct script_lines *lines_of(struct model *model) {
    const struct plan *plan = model->plan;
    struct cache *cache = cache_of(model);
    if (cache->lines)
        return cache->lines;
    const struct script_info *script = plan->script;
    struct script_lines *lines = cache->lines = NEW(cache->arena, struct script_lines);
    lines->first_of_file = NEW_ARRAY(cache->arena, uint32_t, script->files.count);
    for (uint32_t file = 0; file < script->files.count; file++) {
        lines->first_of_file[file] = lines->all.count;
        for (uint32_t line = 1; line <= script->files.items[file].lines.count; line++)
            VEC_PUSH(cache->arena, lines->all,
                     (struct line_facts){{file, line, line}, lines->all.count});
    }
    for (uint32_t op = 0; op < plan->ops.count; op++)
        if (!op_is_bookkeeping(&plan->ops.items[op]) &&
            !plan->functions.items[function_of_op(plan, op)].unoptimized)
            for (struct chain at = chain_of(model, op); at.line; at = chain_next(model, at))
                VEC_PUSH(cache->arena, at.line->ops, op);
    if (plan_is_compiled(plan) && !plan->is_hops)
        find_results(model);
    struct arena *scratch = arena_child(cache->arena);
    const double *work = sum_by_line(scratch, model, plan_work(model), (struct location){0}, false);
    const double *own_work =
        sum_by_line(scratch, model, plan_work(model), (struct location){0}, true);
    VEC_EACH (line, lines->all) {
        line->work = work[line->index];
        line->own_work = own_work[line->index];
    }
    arena_destroy(scratch);
    return lines;
}

const line_facts_vec *script_lines(struct model *model) {
    return &lines_of(model)->all;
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
        uint32_t function = op_callee(model->plan, &model->plan->ops.items[*op]);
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
    uint32_t lead = NO_INDEX;
    VEC_EACH (op, line->ops) {
        int order =
            lead == NO_INDEX ? 1 : ORDER(shown_on_spark(model, *op), shown_on_spark(model, lead));
        if (order == 0)
            order = ORDER(op_class_of(&model->plan->ops.items[*op]) == OP_CALL,
                          op_class_of(&model->plan->ops.items[lead]) == OP_CALL);
        if (order > 0 ||
            (order == 0 && plan_work(model)->of_op[*op] >= plan_work(model)->of_op[lead]))
            lead = *op;
    }
    return lead;
}
