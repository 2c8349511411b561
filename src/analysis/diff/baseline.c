#include "analysis/diff/baseline.h"

#include "analysis/diff/noise.h"
#include "base/text.h"
#include "ir/kept_script.h"
#include "ir/rewrite.h"
#include "systemds/names.h"

/* Numbers go by first appearance. They start again in each block, or else in each function, so
 * that an edit changes the baseline only near itself. */
struct numbering {
    uint32_t next;
    uint32_t scope;
};

struct numbered_name {
    uint32_t scope, number;
};

struct cleaner {
    struct arena *scratch; /* for one replacement */
    const struct plan *plan;
    const char **keys;
    bool *spans_blocks; /* per function: a block reads a temporary that it did not make */
    struct numbered_name *names;
    const struct function *function;
    const struct block *block;
    struct numbering temporaries, others;
};

static bool is_temporary(const char *name) {
    return text_starts_with(name, "_mVar") || text_starts_with(name, "_fVar") ||
           text_starts_with(name, "_Var");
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

static void restart(struct numbering *numbering) {
    *numbering = (struct numbering){.scope = numbering->scope + 1};
}

static void follow(struct cleaner *cleaner, const struct text_location *location) {
    bool spans = cleaner->spans_blocks[location->block->function];
    if (location->function != cleaner->function)
        restart(&cleaner->others);
    if (location->function != cleaner->function || (location->block != cleaner->block && !spans))
        restart(&cleaner->temporaries);
    cleaner->function = location->function;
    cleaner->block = location->block;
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
    struct numbering *numbering = is_temporary(text) ? &cleaner->temporaries : &cleaner->others;
    struct numbered_name *numbered = &cleaner->names[name];
    if (numbered->scope != numbering->scope)
        *numbered = (struct numbered_name){numbering->scope, numbering->next++};
    return with_number(cleaner, text, counter, numbered->number);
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

static const char *clean_operand(struct cleaner *cleaner, const struct text_location *location,
                                 const char *text) {
    const struct operand *operand = location->operand;
    switch (operand->role) {
    case ROLE_LITERAL:
        return text;
    case ROLE_THREADS:
        return "1";
    case ROLE_PATH:
        return clean_path(cleaner, location->op);
    case ROLE_NAMESPACE:
        return clean_namespace(cleaner, text, operand[1].source);
    case ROLE_CALLEE:
        return clean_namespace(cleaner, text, operand->source);
    case ROLE_OPTION:
        if (is_scratch_path(text))
            return "null";
        if (option_is_volatile(cleaner->plan, location->op, operand))
            return op_class_of(location->op) == OP_NEURAL ? "0.0" : "0";
        text = clean_name(cleaner, operand->name);
        return with_number(cleaner, text, class_counter(text), 0);
    default:
        return clean_name(cleaner, operand->name);
    }
}

/* Generated names go: the list does not say which of them it means once they are renumbered. */
static const char *clean_list(struct cleaner *cleaner, const char *list) {
    string_vec names = {0};
    while (*list) {
        size_t length = strcspn(list, ", ");
        const char *name = arena_copy(cleaner->scratch, list, length);
        if (length && !name_counter(name).length)
            VEC_PUSH(cleaner->scratch, names, name);
        list += length + strspn(list + length, ", ");
    }
    VEC_SORT(names, compare_texts);
    struct writer *sorted = writer_to_memory(cleaner->scratch);
    VEC_EACH (name, names)
        write_format(sorted, "%s%s", sorted->length ? ", " : "", *name);
    return writer_text(sorted);
}

static const char *clean_text(void *context, const struct text_location *location,
                              const char *text) {
    struct cleaner *cleaner = context;
    switch (location->site) {
    case SITE_OPCODE:
        arena_reset(cleaner->scratch);
        follow(cleaner, location);
        return with_number(cleaner, text, class_counter(text), 0);
    case SITE_OPERAND:
        return clean_operand(cleaner, location, text);
    case SITE_FUNCTION_KEY:
        return cleaner->keys[location->function - cleaner->plan->functions.items];
    case SITE_IN_PLACE:
        return clean_list(cleaner, text);
    case SITE_HOP_NOTE:
        return "";
    default:
        return text;
    }
}

struct sort_entry {
    uint32_t group;
    const char *text;
    uint32_t index;
};

typedef VEC(struct sort_entry) sort_entries;

static int by_group_and_text(const void *left, const void *right) {
    const struct sort_entry *a = left, *b = right;
    if (a->group != b->group)
        return ORDER(a->group, b->group);
    int order = strcmp(a->text, b->text);
    return order ? order : ORDER(a->index, b->index);
}

/* Unoptimized copies stay for a script, whose eval() runs them. */
index_vec baseline_functions(struct arena *arena, const struct plan *plan) {
    const char **keys = canonical_function_keys(arena, plan);
    sort_entries entries = {0};
    index_vec order = {0};
    for (uint32_t at = 0; at < plan->functions.count; at++)
        if (!plan->functions.items[at].unoptimized || plan_as_compiled(plan))
            VEC_PUSH(
                arena, entries,
                (struct sort_entry){at == plan->main ? 2 : plan->functions.items[at].unoptimized,
                                    keys[at], at});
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
        const struct call_tree_entry *entry = &plan->call_tree.items[at];
        printed[at] = *entry;
        last_at_depth[entry->depth] = at;
        VEC_PUSH(scratch, entries,
                 (struct sort_entry){entry->depth ? last_at_depth[entry->depth - 1] : count,
                                     plan_text(plan, plan->functions.items[entry->function].key),
                                     at});
    }
    VEC_SORT(entries, by_group_and_text);
    uint32_t *last_child = arena_indices(scratch, count + 1);
    for (uint32_t at = 0; at < count; at++)
        last_child[entries.items[at].group] = at;
    index_vec pending = {0};
    for (uint32_t parent = count;;) {
        for (uint32_t at = last_child[parent]; at < count && entries.items[at].group == parent;
             at--)
            VEC_PUSH(scratch, pending, entries.items[at].index);
        if (!pending.count)
            return;
        parent = pending.items[--pending.count];
        plan->call_tree.items[written++] = printed[parent];
    }
}

/* rmvar lists its variables in the order of a hash table. */
static void sort_freed(struct arena *scratch, struct plan *plan, const struct operation *op,
                       sort_entries *entries) {
    struct operand *operands = plan->operands.items + op->first_operand;
    entries->count = 0;
    for (uint32_t at = 0; at < op->operand_count && operands[at].role == ROLE_INPUT; at++)
        VEC_PUSH(scratch, *entries, (struct sort_entry){0, plan_text(plan, operands[at].name), at});
    VEC_SORT(*entries, by_group_and_text);
    struct operand *sorted = NEW_ARRAY(scratch, struct operand, entries->count);
    for (uint32_t at = 0; at < entries->count; at++)
        sorted[at] = operands[entries->items[at].index];
    for (uint32_t at = 0; at < entries->count; at++)
        operands[at] = sorted[at];
}

/* An input that is not printed gets the id 0. */
static void renumber_hop(struct plan *plan, uint32_t index) {
    const struct operation *op = &plan->ops.items[index];
    uint32_t first = plan->blocks.items[op->block].first_op;
    plan->hops.items[op->hop].id = index - first + 1;
    for (uint32_t at = 0; at < op->operand_count; at++) {
        struct operand *operand = &plan->operands.items[op->first_operand + at];
        if (operand_is_hop(operand))
            operand->hop_id = operand->source == NO_INDEX ? 0 : operand->source - first + 1;
    }
}

static void clean_numbers(struct arena *scratch, struct plan *plan) {
    sort_entries entries = {0};
    for (uint32_t at = 0; at < plan->ops.count; at++) {
        if (plan->ops.items[at].flags & OPERATION_IS_HOP)
            renumber_hop(plan, at);
        else if (op_class_of(&plan->ops.items[at]) == OP_FREE)
            sort_freed(scratch, plan, &plan->ops.items[at], &entries);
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

struct plan *baseline_of(struct arena *arena, const struct plan *plan) {
    struct arena *scratch = arena_child(arena);
    struct cleaner cleaner = {
        .scratch = arena_child(scratch),
        .plan = plan,
        .keys = canonical_function_keys(scratch, plan),
        .spans_blocks = find_spanning(scratch, plan),
        .names = NEW_ARRAY(scratch, struct numbered_name, plan->symbols.entries.count)};
    index_vec order = baseline_functions(scratch, plan);
    struct plan *baseline =
        rewrite_plan(arena, plan, &(struct rewrite){clean_text, &cleaner, &order});
    clean_numbers(scratch, baseline);
    sort_call_tree(scratch, baseline);
    arena_destroy(scratch);
    return baseline;
}
