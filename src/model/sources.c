#include "ir/python_program.h"
#include "model/cache.h"

/* A line of the user's, and the built-in function that it calls. */
struct entry {
    struct location location;
    const char *builtin; /* NULL if the code is the user's own */
};

/* Python's comments and strings are like DML's, but only Python knows where its functions lie. */
static const struct dml_file *read_file(struct arena *arena, const struct script_info *script,
                                        uint32_t file) {
    struct dml_file *dml =
        read_dml_file(arena, script_file_text(arena, &script->files.items[file]));
    if (!is_python_file(script, file))
        return dml;
    dml = arena_duplicate(arena, &(struct dml_file){dml->tokens}, sizeof *dml);
    VEC_EACH (own, script->python->functions)
        if (own->location.file == file && own->location.first)
            VEC_PUSH(arena, dml->functions,
                     (struct dml_function){own->name, own->location.first, own->location.last});
    return dml;
}

const struct dml_file *dml_of(struct model *model, uint32_t file) {
    struct cache *cache = cache_of(model);
    if (!cache->files)
        cache->files =
            NEW_ARRAY(cache->arena, const struct dml_file *, model->plan->script->files.count);
    if (!cache->files[file])
        cache->files[file] = read_file(cache->arena, model->plan->script, file);
    return cache->files[file];
}

static const struct dml_function *definition_at(struct model *model, uint32_t file, uint32_t line) {
    return line ? dml_function_at(dml_of(model, file), line) : NULL;
}

const char *function_written_at(struct model *model, struct location location) {
    const struct dml_function *function = definition_at(model, location.file, location.first);
    return !function                                      ? NULL
           : is_in_builtin(model->plan->script, location) ? builtin_name(function->name)
                                                          : function->name;
}

const char *variable_of_hop(const struct script_info *script, const struct script_hop *hop) {
    const char *variable = NULL;
    /* The user's name for what an inlined function returns comes last. */
    for (uint32_t at = 0; at < hop->assignment_count; at++) {
        const struct assignment *own = &script->assignments.items[hop->first_assignment + at];
        const char *name = variable_in_script(own->variable);
        if (name && (!variable || script->statements.items[own[-1].statement].caller != NO_INDEX))
            variable = name;
    }
    return variable;
}

const char *script_variable(const struct plan *plan, uint32_t op) {
    const struct script_hop *hop = script_hop_of(plan, op);
    return hop ? variable_of_hop(plan->script, hop) : NULL;
}

struct location outermost_location(const struct script_info *script, uint32_t statement) {
    struct location location = {0};
    for (uint32_t at = statement; at != NO_INDEX; at = script->statements.items[at].caller)
        location = script->statements.items[at].location;
    return location;
}

struct location block_written_at(const struct plan *plan, uint32_t block) {
    if (!plan->script)
        return (struct location){0};
    /* An ELSE has the lines of its IF, which is the sibling before it. */
    for (uint32_t end = block; plan->blocks.items[end].kind == BLOCK_ELSE && block > 0;)
        if (plan->blocks.items[--block].end == end && plan->blocks.items[block].kind == BLOCK_IF &&
            plan->blocks.items[block].depth == plan->blocks.items[end].depth)
            break;
    const struct script_link *link = script_link_at(plan, plan->blocks.items[block].line);
    return link ? link->location : (struct location){0};
}

struct location written_at(const struct plan *plan, uint32_t op) {
    if (!plan->script)
        return (struct location){0};
    if (statement_of(plan, op) != NO_INDEX)
        return plan->script->statements.items[statement_of(plan, op)].location;
    const struct operation *operation = op_in(plan, op);
    const struct script_link *link = script_link_at(plan, operation->line);
    if (link && link->location.first)
        return link->location;
    struct location location = block_written_at(plan, operation->block);
    /* What the compiler adds before a loop has the loop's lines. */
    const struct block *block = op_block(plan, operation);
    bool is_added = plan_is_compiled(plan) && op_class_of(operation) == OP_CACHE;
    if (is_added && !location.first &&
        block->end < plan->functions.items[block->function].end_block)
        location = block_written_at(plan, block->end);
    return is_added || block->kind != BLOCK_GENERIC ? first_line_of(location) : location;
}

/* Outward through the calls that it was inlined at; to a built-in if its function is one. */
static struct entry entry_in_function(struct model *model, uint32_t op) {
    const struct plan *plan = model->plan;
    const struct statement *statements = plan->script->statements.items;
    struct entry entry = {written_at(plan, op)};
    for (uint32_t at = statement_of(plan, op);
         at != NO_INDEX && statements[at].caller != NO_INDEX &&
         is_in_builtin(plan->script, entry.location);
         at = statements[at].caller)
        entry = (struct entry){statements[statements[at].caller].location,
                               function_written_at(model, entry.location)};
    return entry;
}

static struct entry entry_of_call(struct model *model, uint32_t op, uint32_t callee,
                                  struct entry outer) {
    const struct plan *plan = model->plan;
    struct entry entry = entry_in_function(model, op);
    if (!entry.location.first || is_in_builtin(plan->script, entry.location))
        return outer;
    if (!entry.builtin)
        entry.builtin = name_of_key(key_of_function(plan, callee));
    return entry;
}

/* A context is entered by the call that runs it most often; what is not reached, by its first. */
static const struct cache *with_entries(struct model *model) {
    struct cache *cache = cache_of(model);
    if (cache->function_entries)
        return cache;
    const struct inference *run = inference_of(model);
    const struct call_graph *calls = plan_calls(model);
    struct entry *functions = NEW_ARRAY(cache->arena, struct entry, model->plan->functions.count);
    struct entry *contexts = NEW_ARRAY(cache->arena, struct entry, run->contexts.count);
    double *most = NEW_ARRAY(cache->arena, double, run->contexts.count);
    for (uint32_t at = model->plan->functions.count; at-- > 0;) {
        const struct call_node *node = &calls->nodes[calls->callees_first[at]];
        VEC_RANGE (edge, calls->edges, node->first_edge, node->end_edge)
            if (edge->first_site != NO_INDEX && !functions[edge->callee].location.first)
                functions[edge->callee] =
                    entry_of_call(model, edge->first_site, edge->callee, functions[edge->caller]);
    }
    for (uint32_t at = run->finished_contexts.count; at-- > 0;) {
        uint32_t caller = run->finished_contexts.items[at];
        VEC_EACH (call, context_of(model, caller)->calls) {
            if (call->runs.most <= most[call->callee])
                continue;
            most[call->callee] = call->runs.most;
            contexts[call->callee] = entry_of_call(
                model, call->op, context_of(model, call->callee)->function, contexts[caller]);
        }
    }
    cache->function_entries = functions;
    cache->context_entries = contexts;
    return cache;
}

/* By the execution that asks most, unless `own` is one whose context has an entry. */
static struct entry entry_of(struct model *model, uint32_t op, const struct execution *own) {
    if (!plan_is_compiled(model->plan))
        return (struct entry){written_at(model->plan, op)};
    struct entry entry = entry_in_function(model, op);
    if (!is_in_builtin(model->plan->script, entry.location))
        return entry;
    const struct entry *contexts = with_entries(model)->context_entries;
    struct entry outer = with_entries(model)->function_entries[function_of_op(model->plan, op)];
    double most = 0;
    for (const struct execution *each = executions_of(model, op); each; each = each->next) {
        double weight = each == own ? INFINITY : each->runs.most * (1 + each->need.likely);
        if (weight > most && contexts[each->calling_context].location.first) {
            most = weight;
            outer = contexts[each->calling_context];
        }
    }
    return outer.location.first ? outer : entry;
}

struct location source_of(struct model *model, uint32_t op) {
    return entry_of(model, op, NULL).location;
}

struct location source_of_execution(struct model *model, const struct execution *execution,
                                    const char **builtin) {
    struct entry entry = entry_of(model, execution->op, execution);
    *builtin = entry.builtin;
    return entry.location;
}

uint32_t column_of(struct model *model, uint32_t op) {
    const struct script_hop *hop =
        plan_is_compiled(model->plan) ? script_hop_of(model->plan, op) : NULL;
    return hop && line_key(hop->location) == line_key(source_of(model, op)) ? hop->column : 0;
}

const char *builtin_around(struct model *model, uint32_t op) {
    return entry_of(model, op, NULL).builtin;
}

/* A block that starts or ends with inlined code is printed with the lines of two functions. */
static struct location span_of_block(struct model *model, uint32_t index) {
    const struct plan *plan = model->plan;
    const struct block *block = &plan->blocks.items[index];
    struct location printed = block_written_at(plan, index), span = {0};
    for (uint32_t op = block->first_op; block->kind == BLOCK_GENERIC && op < block->end_op; op++) {
        uint32_t at = statement_of(plan, op);
        struct location own = at == NO_INDEX ? span : outermost_location(plan->script, at);
        span = (struct location){own.file, span.first ? smaller(span.first, own.first) : own.first,
                                 own.last > span.last ? own.last : span.last};
    }
    const struct dml_function *function = definition_at(model, span.file, span.first);
    bool holds = printed.file == span.file && printed.first && printed.first <= span.first &&
                 span.last <= printed.last &&
                 definition_at(model, span.file, printed.first) == function &&
                 definition_at(model, span.file, printed.last) == function;
    return holds || !span.first ? printed : span;
}

static struct entry entry_of_block(struct model *model, uint32_t index) {
    const struct plan *plan = model->plan;
    if (!plan_is_compiled(plan))
        return (struct entry){block_written_at(plan, index)};
    struct entry entry = {span_of_block(model, index)};
    if (!is_in_builtin(plan->script, entry.location))
        return entry;
    struct entry outer = with_entries(model)->function_entries[plan->blocks.items[index].function];
    return outer.location.first ? outer : entry;
}

struct location source_of_block(struct model *model, uint32_t block) {
    return entry_of_block(model, block).location;
}

const char *builtin_around_block(struct model *model, uint32_t block) {
    return entry_of_block(model, block).builtin;
}
