/* Values that both traces hold pair up by hash. What is left is the changes and all that follows
 * from them: it is listed from the result backwards, and aligned. */
#include "analysis/lineage/lineage_diff.h"

#include "analysis/lineage/lineage_align.h"
#include "analysis/lineage/lineage_leaves.h"
#include "analysis/lineage/lineage_patches.h"
#include "base/map.h"

struct trace {
    struct lineage_side *side;
    const struct lineage_values *values;
    const struct lineage_dag *dag;
    bool *shared;  /* per item: the other trace has its value */
    index_vec own; /* the other operations, each value once and after its inputs */
};

struct differ {
    struct arena *arena, *scratch;
    struct lineage_diff *diff;
    struct trace old, new;
    struct map change_of; /* by a hash of what is the same in all its cases */
};

static const struct lineage_item *item_of(const struct trace *trace, uint32_t index) {
    return &trace->dag->items.items[index];
}

static uint32_t input_of(const struct trace *trace, uint32_t index, uint32_t position) {
    return trace->values->first[lineage_input(trace->dag, item_of(trace, index), position)];
}

static uint32_t result_of(const struct trace *trace) {
    return trace->values->first[trace->dag->result];
}

static bool is_leaf(const struct trace *trace, uint32_t index) {
    return lineage_is_leaf(item_of(trace, index));
}

static bool is_unpaired(const struct trace *trace, uint32_t index) {
    return !is_leaf(trace, index) && trace->side->partner[index] == NO_INDEX;
}

static void open_trace(struct differ *differ, struct trace *trace, enum lineage_side_name name,
                       const struct section *section) {
    const struct lineage_dag *dag = lineage_expand(differ->arena, section->lineage);
    struct lineage_side *side = &differ->diff->sides[name];
    *side = (struct lineage_side){
        .section = section,
        .values = lineage_values(differ->arena, section->lineage, dag, EQUAL_TEXT),
        .partner = arena_indices(differ->arena, dag->items.count),
        .next_in_group = NEW_ARRAY(differ->arena, uint32_t, dag->items.count)};
    *trace = (struct trace){.side = side,
                            .values = side->values,
                            .dag = dag,
                            .shared = NEW_ARRAY(differ->scratch, bool, dag->items.count)};
}

static void pair(struct differ *differ, uint32_t old, uint32_t new) {
    differ->old.side->partner[old] = new;
    differ->new.side->partner[new] = old;
}

static void pair_equal_values(struct differ *differ) {
    const struct trace *trace = &differ->old;
    for (uint32_t old = 0; old < trace->dag->items.count; old++) {
        bool possible = trace->values->first[old] == old;
        for (uint32_t at = 0; possible && at < lineage_input_count(item_of(trace, old)); at++)
            possible = trace->shared[input_of(trace, old, at)];
        uint32_t new =
            possible ? lineage_find_value(differ->new.values, trace->values->hash[old]) : NO_INDEX;
        if (new == NO_INDEX)
            continue;
        differ->old.shared[old] = differ->new.shared[new] = true;
        pair(differ, old, new);
    }
}

struct visit {
    uint32_t item, next_input;
};

static void list_own(struct differ *differ, struct trace *trace) {
    struct arena *scratch = arena_child(differ->scratch);
    bool *seen = NEW_ARRAY(scratch, bool, trace->dag->items.count);
    VEC(struct visit) path = {0};
    if (is_unpaired(trace, result_of(trace)))
        VEC_PUSH(scratch, path, (struct visit){result_of(trace), 0});
    while (path.count) {
        struct visit *visit = &VEC_LAST(path);
        if (visit->next_input == item_of(trace, visit->item)->count) {
            VEC_PUSH(differ->scratch, trace->own, visit->item);
            path.count--;
            continue;
        }
        uint32_t input = input_of(trace, visit->item, visit->next_input++);
        if (!seen[input] && is_unpaired(trace, input))
            VEC_PUSH(scratch, path, (struct visit){input, 0});
        seen[input] = true;
    }
    arena_destroy(scratch);
}

/* Whether `operation` might be a step that was put between `leaf` of the other trace and its user.
 */
static bool passes_on(const struct trace *trace, uint32_t operation, const struct trace *other,
                      uint32_t leaf) {
    enum { MOST_LOOKED_AT = 8 };
    for (uint32_t at = 0; at < item_of(trace, operation)->count && at < MOST_LOOKED_AT; at++)
        if (input_of(trace, operation, at) == other->side->partner[leaf])
            return true;
    return false;
}

/* Whether nothing speaks against it yet: two values of their own may well turn out partners. */
static bool inputs_may_agree(const struct differ *differ, uint32_t old, uint32_t new) {
    bool old_leaf = is_leaf(&differ->old, old), new_leaf = is_leaf(&differ->new, new);
    bool old_shared = differ->old.shared[old], new_shared = differ->new.shared[new];
    if (old_leaf != new_leaf)
        return old_leaf ? !new_shared && passes_on(&differ->new, new, &differ->old, old)
                        : !old_shared && passes_on(&differ->old, old, &differ->new, new);
    if (old_shared && new_shared)
        return differ->old.side->partner[old] == new;
    return !old_leaf || old_shared == new_shared;
}

static bool same_operator(const struct differ *differ, uint32_t old, uint32_t new) {
    return differ->old.values->kind[old] == differ->new.values->kind[new] &&
           item_of(&differ->old, old)->count == item_of(&differ->new, new)->count;
}

static enum likeness compare_locations(const void *context, uint32_t old_place,
                                       uint32_t new_place) {
    const struct differ *differ = context;
    uint32_t old = differ->old.own.items[old_place], new = differ->new.own.items[new_place];
    if (!same_operator(differ, old, new))
        return UNLIKE;
    for (uint32_t at = 0; at < item_of(&differ->old, old)->count; at++)
        if (!inputs_may_agree(differ, input_of(&differ->old, old, at),
                              input_of(&differ->new, new, at)))
            return SIMILAR;
    return ALIKE;
}

static bool share_an_input(const struct differ *differ, uint32_t old, uint32_t new) {
    uint32_t old_count = item_of(&differ->old, old)->count;
    for (uint32_t at = 0; at < old_count && at < item_of(&differ->new, new)->count; at++)
        if (differ->old.side->partner[input_of(&differ->old, old, at)] ==
            input_of(&differ->new, new, at))
            return true;
    return false;
}

/* One operation where the other trace has one other, on the same input, took its place. */
static void pair_own(struct differ *differ) {
    index_vec old = differ->old.own, new = differ->new.own;
    uint32_t *places = align_steps(
        differ->scratch, (struct alignment_input){old.count, new.count, compare_locations, differ});
    uint32_t old_gap = 0, new_gap = 0;
    for (uint32_t at = 0; at <= old.count; at++) {
        uint32_t place = at < old.count ? places[at] : new.count;
        if (place == NO_INDEX)
            continue;
        if (at == old_gap + 1 && place == new_gap + 1 &&
            share_an_input(differ, old.items[old_gap], new.items[new_gap]))
            pair(differ, old.items[old_gap], new.items[new_gap]);
        if (at < old.count)
            pair(differ, old.items[at], new.items[place]);
        old_gap = at + 1;
        new_gap = place + 1;
    }
}

static void add_change(struct differ *differ, uint64_t signature, struct lineage_change change) {
    uint64_t key = lineage_mix(signature, change.kind);
    uint32_t known = map_get(&differ->change_of, key);
    if (known != NO_INDEX) {
        differ->diff->changes.items[known].times++;
        return;
    }
    change.times = 1;
    map_put(&differ->change_of, key, differ->diff->changes.count);
    VEC_PUSH(differ->arena, differ->diff->changes, change);
}

/* The opcode and the constants: what another trip of a loop would have too. */
static uint64_t sign_operation(uint64_t signature, const struct trace *trace, uint32_t index) {
    signature = lineage_mix(signature, trace->values->kind[index]);
    for (uint32_t at = 0; at < item_of(trace, index)->count; at++) {
        uint32_t input = input_of(trace, index, at);
        bool fixed = lineage_is_constant(trace->values->lineage, item_of(trace, input));
        signature = lineage_mix(signature, fixed ? trace->values->hash[input] : 0);
    }
    return signature;
}

static uint32_t group_of(uint32_t *leader, uint32_t item) {
    for (; leader[item] != item; item = leader[item])
        leader[item] = leader[leader[item]];
    return item;
}

/* Chains the unpaired operations that feed each other. Returns the first of each chain. */
static index_vec group_unpaired(struct arena *scratch, const struct trace *trace) {
    uint32_t *leader = NEW_ARRAY(scratch, uint32_t, trace->dag->items.count);
    uint32_t *last = NEW_ARRAY(scratch, uint32_t, trace->dag->items.count); /* plus one */
    index_vec firsts = {0};
    VEC_EACH (item, trace->own) {
        if (!is_unpaired(trace, *item))
            continue;
        leader[*item] = *item;
        for (uint32_t at = 0; at < item_of(trace, *item)->count; at++)
            if (is_unpaired(trace, input_of(trace, *item, at)))
                leader[group_of(leader, input_of(trace, *item, at))] = *item;
    }
    VEC_EACH (item, trace->own) {
        if (!is_unpaired(trace, *item))
            continue;
        uint32_t *tail = &last[group_of(leader, *item)];
        if (*tail)
            trace->side->next_in_group[*tail - 1] = *item;
        else
            VEC_PUSH(scratch, firsts, *item);
        trace->side->next_in_group[*item] = NO_INDEX;
        *tail = *item + 1;
    }
    return firsts;
}

static void report_unpaired(struct differ *differ, const struct trace *trace,
                            enum lineage_side_name side) {
    index_vec firsts = group_unpaired(differ->scratch, trace);
    VEC_EACH (first, firsts) {
        struct lineage_change change = {.kind = side == NEW_TRACE ? LINEAGE_ADDED : LINEAGE_REMOVED,
                                        .items = {NO_INDEX, NO_INDEX},
                                        .user = NO_INDEX};
        uint64_t signature = 0;
        change.items[side] = *first;
        for (uint32_t item = *first; item != NO_INDEX; item = trace->side->next_in_group[item]) {
            signature = sign_operation(signature, trace, item);
            change.operations++;
        }
        add_change(differ, signature, change);
    }
}

static uint64_t sign_input(uint64_t signature, const struct trace *trace, uint32_t index) {
    return lineage_mix(signature, is_leaf(trace, index) ? trace->values->hash[index]
                                                        : trace->values->kind[index]);
}

/* An input that was added or removed is a change already. */
static void report_input(struct differ *differ, uint32_t old, uint32_t new, uint32_t user) {
    if (differ->old.side->partner[old] == new || is_unpaired(&differ->old, old) ||
        is_unpaired(&differ->new, new))
        return;
    add_change(differ, sign_input(sign_input(0, &differ->old, old), &differ->new, new),
               (struct lineage_change){LINEAGE_NEW_INPUT, {old, new}, user, .operations = 1});
}

/* The same two inputs the other way round are one change, not two. */
static bool inputs_swapped(const struct differ *differ, uint32_t old, uint32_t new) {
    const uint32_t *partner = differ->old.side->partner;
    return item_of(&differ->old, old)->count == 2 &&
           input_of(&differ->new, new, 0) != input_of(&differ->new, new, 1) &&
           partner[input_of(&differ->old, old, 0)] == input_of(&differ->new, new, 1) &&
           partner[input_of(&differ->old, old, 1)] == input_of(&differ->new, new, 0);
}

static void report_pair(struct differ *differ, uint32_t old, uint32_t new) {
    if (same_operator(differ, old, new) && !inputs_swapped(differ, old, new)) {
        for (uint32_t at = 0; at < item_of(&differ->old, old)->count; at++)
            report_input(differ, input_of(&differ->old, old, at), input_of(&differ->new, new, at),
                         new);
        return;
    }
    add_change(differ, sign_operation(sign_operation(0, &differ->old, old), &differ->new, new),
               (struct lineage_change){LINEAGE_REPLACED, {old, new}, NO_INDEX, .operations = 1});
}

static int compare_changes(const void *a, const void *b) {
    const struct lineage_change *left = a, *right = b;
    int order =
        ORDER((uint64_t)right->operations * right->times, (uint64_t)left->operations * left->times);
    order = order ? order : ORDER(left->items[NEW_TRACE], right->items[NEW_TRACE]);
    return order ? order : ORDER(left->items[OLD_TRACE], right->items[OLD_TRACE]);
}

const struct lineage_diff *lineage_diff(struct arena *arena, const struct section *before,
                                        const struct section *after) {
    struct arena *scratch = arena_child(arena);
    struct differ differ = {.arena = arena,
                            .scratch = scratch,
                            .diff = NEW(arena, struct lineage_diff),
                            .change_of.arena = scratch};
    open_trace(&differ, &differ.old, OLD_TRACE, before);
    open_trace(&differ, &differ.new, NEW_TRACE, after);
    pair_equal_values(&differ);
    list_own(&differ, &differ.old);
    list_own(&differ, &differ.new);
    pair_own(&differ);
    report_unpaired(&differ, &differ.old, OLD_TRACE);
    report_unpaired(&differ, &differ.new, NEW_TRACE);
    VEC_EACH (new, differ.new.own)
        if (!is_unpaired(&differ.new, *new))
            report_pair(&differ, differ.new.side->partner[*new], *new);
    report_input(&differ, result_of(&differ.old), result_of(&differ.new), NO_INDEX);
    VEC_SORT(differ.diff->changes, compare_changes);
    arena_destroy(scratch);
    return differ.diff;
}
