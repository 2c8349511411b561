#include "analysis/diff/renames.h"

#include "analysis/diff/canonical.h"
#include "analysis/diff/noise.h"
#include "base/hash.h"

/* A variable of one function. */
struct usage {
    symbol name;
    uint64_t hashes[2]; /* of all its uses, and of the first: that survives an edit nearby */
    bool is_paired;
};

struct usages {
    VEC(struct usage) list; /* by first use */
    struct map by_text;
};

static uint64_t operation_hash(const struct plan *plan, const struct operation *op) {
    const struct shape *shape = op_shape(plan, op);
    return HASH(op_has(op, OPCODE_ASSIGNS) ? 0 : op->info, (uint64_t)shape->rows,
                (uint64_t)shape->cols);
}

static void add_uses(struct arena *arena, const struct plan *plan, const struct operation *op,
                     struct usages *usages) {
    uint64_t position = 0;
    EACH_OPERAND (operand, plan, op) {
        const char *text = plan_text(plan, operand->name);
        position += operand->role == ROLE_INPUT && !operand->key;
        if (operand_is_hop(operand) || name_counter(text).length ||
            (operand->role != ROLE_INPUT && operand->role != ROLE_OUTPUT &&
             operand->role != ROLE_LABEL))
            continue;
        uint64_t use = HASH(operation_hash(plan, op), operand->role, operand->key ? 0 : position);
        uint32_t at = map_get(&usages->by_text, hash_text(text));
        if (at == NO_INDEX) {
            map_put(&usages->by_text, hash_text(text), usages->list.count);
            VEC_PUSH(arena, usages->list, (struct usage){operand->name, {use, use}});
        } else {
            usages->list.items[at].hashes[0] += use;
        }
    }
}

static struct usages usages_of(struct arena *arena, const struct plan *plan, uint32_t index) {
    const struct function *function = &plan->functions.items[index];
    struct usages usages = {.by_text.arena = arena};
    for (uint32_t at = function->first_op; at < function->end_op; at++)
        if (op_class_of(&plan->ops.items[at]) != OP_FREE)
            add_uses(arena, plan, &plan->ops.items[at], &usages);
    return usages;
}

static void skip_kept_names(const struct plan *plan, struct usages *own,
                            const struct usages *other) {
    VEC_EACH (usage, own->list)
        usage->is_paired =
            map_get(&other->by_text, hash_text(plan_text(plan, usage->name))) != NO_INDEX;
}

static void rename_variables(struct arena *scratch, struct renames *renames, const struct plan *old,
                             uint32_t function, uint32_t partner) {
    struct usages was = usages_of(scratch, old, function);
    struct usages is = usages_of(scratch, renames->new, partner);
    skip_kept_names(old, &was, &is);
    skip_kept_names(renames->new, &is, &was);
    uint32_t *next = arena_indices(scratch, is.list.count);
    for (unsigned round = 0; round < 2; round++) {
        struct map first = {.arena = scratch};
        for (uint32_t at = is.list.count; at-- > 0;) {
            if (is.list.items[at].is_paired)
                continue;
            next[at] = map_get(&first, is.list.items[at].hashes[round]);
            map_put(&first, is.list.items[at].hashes[round], at);
        }
        VEC_EACH (usage, was.list) {
            uint32_t at = usage->is_paired ? NO_INDEX : map_get(&first, usage->hashes[round]);
            if (at == NO_INDEX || is.list.items[at].is_paired || (round && next[at] != NO_INDEX))
                continue;
            usage->is_paired = is.list.items[at].is_paired = true;
            if (next[at] != NO_INDEX)
                map_put(&first, usage->hashes[round], next[at]);
            map_put(&renames->index, map_pair(function, usage->name), renames->variables.count);
            VEC_PUSH(renames->index.arena, renames->variables,
                     (struct rename){function, usage->name, is.list.items[at].name});
        }
    }
}

static uint64_t body_hash(const struct plan *plan, uint32_t index) {
    const struct function *function = &plan->functions.items[index];
    uint64_t hash = 0;
    for (uint32_t at = function->first_op; at < function->end_op; at++)
        if (!op_is_bookkeeping(&plan->ops.items[at]))
            hash += operation_hash(plan, &plan->ops.items[at]);
    return hash;
}

static struct map functions_by_key(struct arena *arena, const struct plan *plan,
                                   const char **keys) {
    struct map functions = {.arena = arena};
    for (uint32_t at = 0; at < plan->functions.count; at++)
        if (function_is_compared(&plan->functions.items[at]))
            map_put(&functions, function_key_hash(keys[at]), at);
    return functions;
}

struct renames *find_renames(struct arena *arena, const struct plan *old, const struct plan *new) {
    struct renames *renames = NEW_WITH(arena, struct renames, new, .index.arena = arena,
                                       .functions = arena_indices(arena, old->functions.count));
    struct arena *scratch = arena_child(arena), *per_function = arena_child(scratch);
    const char **old_keys = canonical_function_keys(scratch, old);
    const char **new_keys = canonical_function_keys(scratch, new);
    struct map olds = functions_by_key(scratch, old, old_keys);
    struct map news = functions_by_key(scratch, new, new_keys), added = {.arena = scratch};
    bool *is_taken = NEW_ARRAY(scratch, bool, new->functions.count);
    for (uint32_t at = 0; at < new->functions.count; at++)
        if (function_is_compared(&new->functions.items[at]) &&
            map_get(&olds, function_key_hash(new_keys[at])) == NO_INDEX)
            map_put(&added, body_hash(new, at), at);
    for (uint32_t at = 0; at < old->functions.count; at++) {
        if (!function_is_compared(&old->functions.items[at]))
            continue;
        uint32_t same = map_get(&news, function_key_hash(old_keys[at]));
        uint32_t partner = same != NO_INDEX ? same : map_get(&added, body_hash(old, at));
        if (partner == NO_INDEX || is_taken[partner])
            continue;
        is_taken[partner] = true;
        renames->functions[at] = same == NO_INDEX ? partner : NO_INDEX;
        rename_variables(per_function, renames, old, at, partner);
        arena_reset(per_function);
    }
    arena_destroy(scratch);
    return renames;
}

const char *renamed_variable(const struct renames *renames, uint32_t function, symbol name) {
    uint32_t at = map_get(&renames->index, map_pair(function, name));
    return at == NO_INDEX ? NULL : plan_text(renames->new, renames->variables.items[at].new);
}
