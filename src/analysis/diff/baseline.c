/* A plan without its noise, to be kept under version control. */
#include "analysis/diff/steps.h"
#include "base/hash.h"
#include "ir/rewrite.h"

/* Numbers go by first appearance. They start again in each block, or else in each function, so
 * that an edit changes the baseline only near itself. */
struct numbering {
    uint32_t scope, number;
};

struct cleaner {
    struct arena *scratch; /* for one replacement */
    const struct plan *plan;
    const char **keys;
    bool *spans_blocks;      /* per function: a block reads a temporary that it did not make */
    struct numbering *names; /* by symbol */
    struct numbering temporaries, others; /* the next of each */
};

static bool is_temporary(const char *name) {
    return past_any(name, WORD_LIST("_mVar", "_fVar", "_Var"));
}

static bool *find_spanning(struct arena *arena, const struct plan *plan) {
    bool *spans = NEW_ARRAY(arena, bool, plan->functions.count);
    uint32_t *last_block = arena_indices(arena, plan->symbols.entries.count);
    VEC_EACH (op, plan->ops) {
        uint32_t function = plan->blocks.items[op->block].function;
        EACH_OPERAND (operand, plan, op) {
            bool is_first = last_block[operand->name] != op->block;
            last_block[operand->name] = op->block;
            if (is_first && operand->role != ROLE_OUTPUT && operand->role != ROLE_LITERAL &&
                is_temporary(plan_text(plan, operand->name)))
                spans[function] = true;
        }
    }
    return spans;
}

static const char *with_number(struct cleaner *cleaner, const char *text, struct counter counter,
                               uint32_t number) {
    if (!counter.length)
        return text;
    return arena_format(cleaner->scratch, "%.*s%u%s", (int)counter.start, text, number,
                        text + counter.start + counter.length);
}

static const char *clean_name(struct cleaner *cleaner, symbol name) {
    const char *text = plan_text(cleaner->plan, name);
    struct counter counter = name_counter(text);
    if (!counter.length)
        return text;
    struct numbering *next = is_temporary(text) ? &cleaner->temporaries : &cleaner->others;
    if (cleaner->names[name].scope != next->scope)
        cleaner->names[name] = (struct numbering){next->scope, next->number++};
    return with_number(cleaner, text, counter, cleaner->names[name].number);
}

/* A file that is read goes by the name of its variable. */
static const char *clean_path(struct cleaner *cleaner, const struct operation *op) {
    const struct operand *variable = op_operand(cleaner->plan, op, ROLE_OUTPUT);
    if (op_class_of(op) != OP_DECLARE || !variable)
        return "file";
    const char *name = variable_of_file(clean_name(cleaner, variable->name));
    return name && *name && !is_digit(*name) ? name : "temp";
}

/* As many directories go from the front of `text` as went from the function's key. */
static const char *clean_namespace(const struct cleaner *cleaner, const char *text,
                                   uint32_t function) {
    const char *key = plan_text(cleaner->plan, cleaner->plan->functions.items[function].key);
    size_t dropped = (size_t)(cleaner->keys[function] - key);
    return dropped < strlen(text) && !strncmp(text, key, dropped) ? text + dropped : text;
}

static const char *clean_operand(struct cleaner *cleaner, const struct operation *op,
                                 const struct operand *operand) {
    const char *text = plan_text(cleaner->plan, operand->name);
    switch (operand->role) {
    case ROLE_LITERAL:
        return text;
    case ROLE_THREADS:
        return "1";
    case ROLE_PATH:
        return clean_path(cleaner, op);
    case ROLE_NAMESPACE:
        return clean_namespace(cleaner, text, operand[1].source);
    case ROLE_CALLEE:
        return clean_namespace(cleaner, text, operand->source);
    case ROLE_OPTION:
        if (is_scratch_path(text))
            return "null";
        if (option_is_volatile(cleaner->plan, op, operand))
            return op_class_of(op) == OP_NEURAL ? "0.0" : "0";
        text = clean_name(cleaner, operand->name);
        return with_number(cleaner, text, class_counter(text), 0);
    default:
        return clean_name(cleaner, operand->name);
    }
}

/* Generated names go: the list does not say which of them it means once they are renumbered. */
static const char *clean_list(struct cleaner *cleaner, const char *list) {
    string_vec names = {0};
    string_vec listed = split_text(cleaner->scratch, list, ", ");
    VEC_EACH (name, listed)
        if (**name && !name_counter(*name).length)
            VEC_PUSH(cleaner->scratch, names, *name);
    VEC_SORT(names, compare_texts);
    return join_texts(cleaner->scratch, names, ", ");
}

static void clean_operation(struct cleaner *cleaner, const struct operation *op, struct plan *copy,
                            struct operation *cleaned) {
    const char *opcode = plan_text(cleaner->plan, op->opcode);
    cleaned->opcode =
        symbols_add(&copy->symbols, with_number(cleaner, opcode, class_counter(opcode), 0));
    uint32_t at = cleaned->first_operand;
    EACH_OPERAND (operand, cleaner->plan, op) {
        if (operand->name)
            copy->operands.items[at].name =
                symbols_add(&copy->symbols, clean_operand(cleaner, op, operand));
        at++;
    }
    if (op_hop(copy, op))
        copy->hops.items[op->hop].note = 0;
    arena_reset(cleaner->scratch);
}

/* `cleaned` is the copy of the plan's function `index`. */
static void clean_function(struct cleaner *cleaner, uint32_t index, struct plan *copy,
                           struct function *cleaned) {
    const struct function *function = &cleaner->plan->functions.items[index];
    if (index != cleaner->plan->main)
        cleaned->key = symbols_add(&copy->symbols, cleaner->keys[index]);
    cleaner->others = (struct numbering){.scope = cleaner->others.scope + 1};
    uint32_t at = cleaned->first_op;
    VEC_RANGE (op, cleaner->plan->ops, function->first_op, function->end_op) {
        if (at == cleaned->first_op || (op->block != op[-1].block && !cleaner->spans_blocks[index]))
            cleaner->temporaries = (struct numbering){.scope = cleaner->temporaries.scope + 1};
        clean_operation(cleaner, op, copy, &copy->ops.items[at++]);
    }
    VEC_RANGE (block, copy->blocks, cleaned->first_block, cleaned->end_block)
        if (block->in_place)
            block->in_place =
                symbols_add(&copy->symbols, clean_list(cleaner, plan_text(copy, block->in_place)));
}

struct sort_entry {
    uint32_t group;
    const char *text;
    uint32_t index;
};

typedef VEC(struct sort_entry) sort_entries;

static int by_group_and_text(const void *left, const void *right) {
    const struct sort_entry *a = left, *b = right;
    return FIRST_ORDER(ORDER(a->group, b->group), strcmp(a->text, b->text),
                       ORDER(a->index, b->index));
}

/* Unoptimized copies stay for a script, whose eval() runs them. */
static index_vec order_functions(struct arena *arena, const struct plan *plan, const char **keys) {
    sort_entries entries = {0};
    index_vec order = {0};
    for (uint32_t at = 0; at < plan->functions.count; at++) {
        bool is_copy = plan->functions.items[at].unoptimized;
        if (!is_copy || plan_as_compiled(plan))
            VEC_PUSH(arena, entries,
                     (struct sort_entry){at == plan->main ? 2 : is_copy, keys[at], at});
    }
    VEC_SORT(entries, by_group_and_text);
    VEC_EACH (entry, entries)
        VEC_PUSH(arena, order, entry->index);
    return order;
}

/* Puts each entry's callees in the order of their keys. */
static void sort_call_tree(struct arena *scratch, struct plan *plan) {
    uint32_t count = plan->call_tree.count, written = 0;
    struct call_tree_entry *printed = NEW_ARRAY(scratch, struct call_tree_entry, count);
    uint32_t *last_at_depth = arena_indices(scratch, count);
    sort_entries entries = {0}; /* grouped by parent; the main program is `count` */
    for (uint32_t at = 0; at < count; at++) {
        printed[at] = plan->call_tree.items[at];
        last_at_depth[printed[at].depth] = at;
        uint32_t parent = printed[at].depth ? last_at_depth[printed[at].depth - 1] : count;
        const char *key = plan_text(plan, plan->functions.items[printed[at].function].key);
        VEC_PUSH(scratch, entries, (struct sort_entry){parent, key, at});
    }
    VEC_SORT(entries, by_group_and_text);
    struct key_stacks callees = key_stacks_create(scratch, count, false);
    for (uint32_t at = count; at-- > 0;)
        key_stacks_push(&callees, entries.items[at].group, entries.items[at].index);
    index_vec path = {0};
    for (VEC_PUSH(scratch, path, count); path.count;) {
        uint32_t callee = key_stacks_pop(&callees, VEC_LAST(path));
        if (callee == NO_INDEX) {
            path.count--;
            continue;
        }
        plan->call_tree.items[written++] = printed[callee];
        VEC_PUSH(scratch, path, callee);
    }
}

static int by_variable(const void *left, const void *right, void *plan) {
    const struct operand *a = left, *b = right;
    return strcmp(plan_text(plan, a->name), plan_text(plan, b->name));
}

/* rmvar lists its variables in the order of a hash table. */
static void sort_freed(struct plan *plan, const struct operation *op) {
    struct operand *operands = plan->operands.items + op->first_operand;
    uint32_t count = 0;
    while (count < op->operand_count && operands[count].role == ROLE_INPUT)
        count++;
    if (count)
        qsort_r(operands, count, sizeof *operands, by_variable, plan);
}

/* An input that is not printed gets the id 0. */
static void renumber_hop(struct plan *plan, uint32_t index) {
    const struct operation *op = &plan->ops.items[index];
    uint32_t first = plan->blocks.items[op->block].first_op;
    plan->hops.items[op->hop].id = index - first + 1;
    VEC_RANGE (operand, plan->operands, op->first_operand, op->first_operand + op->operand_count)
        if (operand_is_hop(operand))
            operand->hop_id = operand->source == NO_INDEX ? 0 : operand->source - first + 1;
}

static void clean_numbers(struct plan *plan) {
    VEC_EACH (op, plan->ops) {
        if (op_hop(plan, op))
            renumber_hop(plan, VEC_INDEX(plan->ops, op));
        else if (op_class_of(op) == OP_FREE)
            sort_freed(plan, op);
    }
    VEC_EACH (block, plan->blocks) {
        block->first_line = block->last_line = 0;
        block->unset_lines = 0;
        block->trailing_space = false;
    }
    plan->header.cores.local = 1;
    for (unsigned at = 0; at < MAX_REMOTE_FIGURES; at++)
        plan->header.cores.remote[at] = UNKNOWN;
    plan->unread.count = 0;
    plan->closed = true;
}

static void add_entry(struct script_info *kept, const char *keyword,
                      const struct script_field *fields, size_t count) {
    script_add_entry(kept, keyword, 0);
    for (size_t at = 0; at < count; at++)
        script_add_field(kept, fields[at]);
}

#define ADD_ENTRY(kept, keyword, ...)                                                              \
    add_entry(kept, keyword, (struct script_field[]){__VA_ARGS__},                                 \
              COUNT_OF(((struct script_field[]){__VA_ARGS__})))

static void add_machine(struct script_info *kept, const struct script_info *script) {
    VEC_EACH (entry, script->entries)
        if (text_is_among(entry->keyword, "machine cluster"))
            add_entry(kept, entry->keyword, &script->fields.items[entry->first_field],
                      entry->field_count);
    if (script->machine.config)
        ADD_ENTRY(kept, "config", {FIELD_STRING, .text = ""},
                  {FIELD_INTEGER, script->machine.buffer_percent, ""});
}

static void add_parameters(struct script_info *kept, const char *keyword, parameter_vec list) {
    VEC_EACH (parameter, list)
        ADD_ENTRY(kept, keyword, {FIELD_STRING, .text = parameter->name},
                  {FIELD_WORD, .text = data_type_name(parameter->data_type)},
                  {FIELD_WORD, .text = parameter->value_type},
                  {FIELD_STRING, .text = parameter->default_value});
}

static void add_signature(struct script_info *kept, const char *key,
                          const struct signature *signature) {
    const struct script_field nowhere = {FIELD_INTEGER, UNKNOWN, ""};
    ADD_ENTRY(kept, "function", {FIELD_STRING, .text = key}, nowhere, nowhere, nowhere);
    add_parameters(kept, "parameter", signature->parameters);
    add_parameters(kept, "result", signature->results);
}

/* An entry for each block, so that an edit changes few lines. */
static void add_estimates(struct script_info *kept, const struct plan *plan,
                          const struct function *function) {
    uint32_t block = NO_INDEX;
    for (uint32_t at = function->first_op; at < function->end_op; at++) {
        if (!has_kept_estimate(&plan->ops.items[at]))
            continue;
        if (plan->ops.items[at].block != block)
            script_add_entry(kept, "estimates", 0);
        block = plan->ops.items[at].block;
        script_add_field(kept, (struct script_field){FIELD_INTEGER, compiled_need(plan, at), ""});
    }
}

static void add_counters(struct script_info *kept, const struct plan *plan,
                         const struct function *function) {
    VEC_RANGE (block, plan->blocks, function->first_block, function->end_block) {
        const struct script_link *link = script_link_at(plan, block->line);
        if (block_counts(block) && link && link->variable)
            ADD_ENTRY(kept, "counter", {FIELD_STRING, .text = link->variable});
    }
}

/* Their sites are counted anew, in the baseline's order of functions. */
static void add_facts(struct script_info *kept, const struct plan *plan, index_vec order,
                      enum assumption_kind kind) {
    uint32_t number = 0;
    VEC_EACH (index, order) {
        const struct function *function = &plan->functions.items[*index];
        uint32_t end = is_about_block(kind) ? function->end_block : function->end_op;
        for (uint32_t site = is_about_block(kind) ? function->first_block : function->first_op;
             site < end; site++) {
            if (fact_about(plan, kind, site) && is_site(plan, kind, site))
                add_stated_entry(kept, kind, number, *fact_about(plan, kind, site));
            number += is_site(plan, kind, site);
        }
    }
}

/* What a script's baseline needs beside its runtime plan; NULL for a dump. */
static struct script_info *script_to_keep(struct arena *arena, const struct plan *plan) {
    plan = plan_as_compiled(plan);
    if (!plan)
        return NULL;
    struct script_info *kept = NEW_WITH(arena, struct script_info, .arena = arena);
    add_machine(kept, plan->script);
    ADD_ENTRY(kept, "file", {FIELD_WORD, .text = "script"}, {FIELD_STRING, .text = ""});
    const char **keys = canonical_function_keys(arena, plan);
    index_vec order = order_functions(arena, plan, keys);
    VEC_EACH (function, order) {
        const struct signature *signature = script_signature(plan, *function);
        if (signature && !plan->functions.items[*function].unoptimized)
            add_signature(kept, keys[*function], signature);
        add_counters(kept, plan, &plan->functions.items[*function]);
        add_estimates(kept, plan, &plan->functions.items[*function]);
    }
    for (unsigned kind = 0; kind < ASSUMPTION_KIND_COUNT && plan->script->facts.count; kind++)
        add_facts(kept, plan, order, kind);
    return kept;
}

/* Equal for plans that keep the same, in whatever order their instructions come. */
static uint64_t script_digest(struct arena *arena, const struct plan *plan) {
    const struct script_info *kept = script_to_keep(arena, plan);
    uint64_t digest = 0;
    if (!kept)
        return 0;
    VEC_EACH (entry, kept->entries) {
        bool is_ordered = !text_equal(entry->keyword, "estimates");
        uint64_t fields = 0;
        for (uint32_t at = 0; at < entry->field_count; at++) {
            const struct script_field *field = &kept->fields.items[entry->first_field + at];
            fields += HASH(is_ordered ? at : 0, (uint64_t)field->integer, hash_text(field->text));
        }
        digest = HASH(digest, hash_text(entry->keyword), fields);
    }
    return digest;
}

struct plan *baseline_of(struct arena *arena, const struct plan *plan) {
    struct arena *scratch = arena_child(arena);
    struct cleaner cleaner = {
        .scratch = arena_child(scratch),
        .plan = plan,
        .keys = canonical_function_keys(scratch, plan),
        .spans_blocks = find_spanning(scratch, plan),
        .names = NEW_ARRAY(scratch, struct numbering, plan->symbols.entries.count)};
    index_vec order = order_functions(scratch, plan, cleaner.keys);
    struct plan *baseline = copy_plan(arena, plan, &order);
    VEC_EACH (function, baseline->functions)
        clean_function(&cleaner, order.items[VEC_INDEX(baseline->functions, function)], baseline,
                       function);
    baseline->kept = script_to_keep(arena, plan);
    clean_numbers(baseline);
    sort_call_tree(scratch, baseline);
    arena_destroy(scratch);
    return baseline;
}

bool baseline_stands_for(struct arena *arena, const struct plan *baseline,
                         const struct plan *plan) {
    struct canonical_plan *old = canonical_plan_of(arena, baseline, has_unnamed_calls(baseline));
    struct canonical_plan *new = canonical_plan_of(arena, plan, has_unnamed_calls(plan));
    return !baseline->is_truncated && old->hash == new->hash &&
           baseline->header.budget_mb.local ==
               plan->header.budget_mb.local &&script_digest(arena, baseline) ==
               script_digest(arena, plan) &&
           !unoptimized_copies_differ(old, new);
}
