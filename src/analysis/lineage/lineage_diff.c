/* Values that both traces hold pair up by hash. What is left is the changes and all that follows
 * from them: it is listed from the result backwards, and aligned. */
#include "analysis/lineage/lineage_values.h"

#include "base/hash.h"

struct differ {
    struct arena *arena, *scratch;
    struct lineage_diff *diff;
    struct lineage_side *old, *new;
    struct map change_of; /* by a hash of what is the same in all its cases */
};

static bool is_leaf(const struct lineage_side *side, uint32_t index) {
    return lineage_is_leaf(value_item(side->values, index));
}

static struct lineage_side open_side(struct arena *arena, const struct section *section) {
    const struct lineage_dag *dag = lineage_expand(arena, section->lineage);
    return (struct lineage_side){section, lineage_values(arena, section->lineage, dag, EQUAL_TEXT),
                                 .partner = arena_indices(arena, dag->items.count),
                                 .next_in_group = arena_indices(arena, dag->items.count),
                                 .shared = NEW_ARRAY(arena, bool, dag->items.count)};
}

static void pair(struct differ *differ, uint32_t old, uint32_t new) {
    differ->old->partner[old] = new;
    differ->new->partner[new] = old;
}

static void pair_equal_values(struct differ *differ) {
    const struct lineage_values *values = differ->old->values;
    for (uint32_t old = 0; old < values->dag->items.count; old++) {
        uint32_t new = *lineage_value_slot(differ->new->values, values->hash[old]);
        if (new == NO_INDEX || values->first[old] != old)
            continue;
        differ->old->shared[old] = differ->new->shared[new] = true;
        pair(differ, old, new);
    }
}

struct visit {
    uint32_t item, next_input;
};

static void list_own(struct arena *arena, struct lineage_side *side) {
    struct arena *scratch = arena_child(arena);
    bool *seen = NEW_ARRAY(scratch, bool, side->values->dag->items.count);
    VEC(struct visit) path = {0};
    if (is_unpaired(side, side_result(side)))
        VEC_PUSH(scratch, path, (struct visit){side_result(side), 0});
    while (path.count) {
        struct visit *visit = &VEC_LAST(path);
        if (visit->next_input == side_input_count(side, visit->item)) {
            VEC_PUSH(arena, side->own, visit->item);
            path.count--;
            continue;
        }
        uint32_t input = side_input(side, visit->item, visit->next_input++);
        if (!seen[input] && is_unpaired(side, input))
            VEC_PUSH(scratch, path, (struct visit){input, 0});
        seen[input] = true;
    }
    arena_destroy(scratch);
}

/* Whether `operation` might have been put between `leaf` of the other trace and its user. */
static bool passes_on(const struct lineage_side *side, uint32_t operation,
                      const struct lineage_side *other, uint32_t leaf) {
    enum { MOST_LOOKED_AT = 8 };
    for (uint32_t at = 0; at < side_input_count(side, operation) && at < MOST_LOOKED_AT; at++)
        if (side_input(side, operation, at) == other->partner[leaf])
            return true;
    return false;
}

/* Whether nothing speaks against it yet: two values of their own may well turn out partners. */
static bool inputs_may_agree(const struct differ *differ, uint32_t old, uint32_t new) {
    bool old_leaf = is_leaf(differ->old, old), new_leaf = is_leaf(differ->new, new);
    bool old_shared = differ->old->shared[old], new_shared = differ->new->shared[new];
    if (old_leaf != new_leaf)
        return old_leaf ? !new_shared && passes_on(differ->new, new, differ->old, old)
                        : !old_shared && passes_on(differ->old, old, differ->new, new);
    if (old_shared && new_shared)
        return differ->old->partner[old] == new;
    return !old_leaf || old_shared == new_shared;
}

static bool same_operator(const struct differ *differ, uint32_t old, uint32_t new) {
    return differ->old->values->kind[old] == differ->new->values->kind[new] &&
           side_input_count(differ->old, old) == side_input_count(differ->new, new);
}

enum likeness { UNLIKE, SIMILAR /* may be paired, as one edit */, ALIKE };

static enum likeness compare_places(const struct differ *differ, int64_t old_place,
                                    int64_t new_place) {
    uint32_t old = differ->old->own.items[old_place], new = differ->new->own.items[new_place];
    if (!same_operator(differ, old, new))
        return UNLIKE;
    for (uint32_t at = 0; at < side_input_count(differ->old, old); at++)
        if (!inputs_may_agree(differ, side_input(differ->old, old, at),
                              side_input(differ->new, new, at)))
            return SIMILAR;
    return ALIKE;
}

/* The alignment: for 0, 1, 2, ... edits, how far each diagonal of the edit table gets (Ukkonen's
 * method). When that takes too long, the better half of the best path is kept and the search starts
 * there. */

enum {
    FEWEST_EDITS = 16, /* that one search looks ahead */
    MOST_EDITS = 2048,
    SPARE_WORK = 1 << 25, /* comparisons for looking further than FEWEST_EDITS */
};

#define UNREACHED (-1)

/* A diagonal is old place minus new place, from where the search starts. */
struct path_end {
    int64_t edits, diagonal;
};

struct search {
    const struct differ *differ;
    uint32_t *partner;
    int64_t old_start, new_start, old_length, new_length;
    VEC(int64_t) reach; /* old places passed, for each number of edits and each diagonal */
    int64_t spare_work;
};

static enum likeness likeness_at(const struct search *search, int64_t old, int64_t diagonal) {
    if (old >= search->old_length || old - diagonal >= search->new_length)
        return UNLIKE;
    return compare_places(search->differ, search->old_start + old,
                          search->new_start + old - diagonal);
}

static int64_t reach_of(const struct search *search, int64_t edits, int64_t diagonal) {
    if (diagonal < -edits || diagonal > edits)
        return UNREACHED;
    return search->reach.items[edits * edits + edits + diagonal];
}

/* Where the best path stands right after its last edit, and the diagonal that it came from. */
static int64_t after_edit(const struct search *search, struct path_end end, int64_t *from) {
    if (!end.edits)
        return 0;
    int64_t best = UNREACHED, diagonal = end.diagonal;
    int64_t along = reach_of(search, end.edits - 1, diagonal);
    int64_t removing = reach_of(search, end.edits - 1, diagonal - 1);
    int64_t adding = reach_of(search, end.edits - 1, diagonal + 1);
    if (along != UNREACHED && likeness_at(search, along, diagonal) == SIMILAR) {
        best = along + 1;
        *from = diagonal;
    }
    if (removing != UNREACHED && removing < search->old_length && removing + 1 > best) {
        best = removing + 1;
        *from = diagonal - 1;
    }
    if (adding > best && adding - diagonal <= search->new_length) {
        best = adding;
        *from = diagonal + 1;
    }
    return best;
}

static int64_t extend(struct search *search, struct path_end end) {
    int64_t from, start = after_edit(search, end, &from), old = start;
    while (old != UNREACHED && likeness_at(search, old, end.diagonal) == ALIKE)
        old++;
    search->spare_work -= old - start + 1;
    VEC_PUSH(search->differ->scratch, search->reach, old);
    return old;
}

/* Returns whether the path reaches the end of both sequences. */
static bool find_path(struct search *search, struct path_end *best) {
    search->reach.count = 0;
    for (int64_t edits = 0;; edits++) {
        int64_t furthest = UNREACHED;
        for (int64_t diagonal = -edits; diagonal <= edits; diagonal++) {
            int64_t old = extend(search, (struct path_end){edits, diagonal});
            if (old != UNREACHED && 2 * old - diagonal > furthest) {
                furthest = 2 * old - diagonal;
                *best = (struct path_end){edits, diagonal};
            }
        }
        if (furthest == search->old_length + search->new_length)
            return true;
        if (edits >= (search->spare_work > 0 ? MOST_EDITS : FEWEST_EDITS))
            return false;
    }
}

/* Keeps the path as far as `edits`, and moves the start there. */
static void keep_path(struct search *search, struct path_end end, int64_t edits) {
    int64_t from = 0;
    for (; end.edits > edits; end = (struct path_end){end.edits - 1, from})
        after_edit(search, end, &from);
    int64_t old_passed = reach_of(search, end.edits, end.diagonal);
    int64_t new_passed = old_passed - end.diagonal;
    for (; end.edits >= 0; end = (struct path_end){end.edits - 1, from}) {
        int64_t old = after_edit(search, end, &from);
        if (end.edits && from == end.diagonal)
            old--;
        for (; old < reach_of(search, end.edits, end.diagonal); old++)
            search->partner[search->old_start + old] =
                (uint32_t)(search->new_start + old - end.diagonal);
    }
    search->old_start += old_passed;
    search->old_length -= old_passed;
    search->new_start += new_passed;
    search->new_length -= new_passed;
}

/* For each place in the old side's `own` its new one, ascending, or NO_INDEX. */
static uint32_t *align_places(const struct differ *differ) {
    uint32_t old_count = differ->old->own.count, new_count = differ->new->own.count;
    uint32_t *partner = arena_indices(differ->scratch, old_count);
    while (old_count && new_count && compare_places(differ, old_count - 1, new_count - 1) == ALIKE)
        partner[--old_count] = --new_count;
    struct search search = {differ, partner, .old_length = old_count, .new_length = new_count,
                            .spare_work = SPARE_WORK};
    while (search.old_length && search.new_length) {
        struct path_end end = {0};
        bool whole = find_path(&search, &end);
        keep_path(&search, end, whole ? end.edits : end.edits / 2);
    }
    return partner;
}

static bool share_an_input(const struct differ *differ, uint32_t old, uint32_t new) {
    uint32_t count =
        smaller(side_input_count(differ->old, old), side_input_count(differ->new, new));
    for (uint32_t at = 0; at < count; at++)
        if (differ->old->partner[side_input(differ->old, old, at)] ==
            side_input(differ->new, new, at))
            return true;
    return false;
}

/* One operation where the other trace has one other, on the same input, took its place. */
static void pair_own(struct differ *differ) {
    index_vec old = differ->old->own, new = differ->new->own;
    uint32_t *places = align_places(differ);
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
    uint32_t index = map_number(&differ->change_of, HASH(signature, change.kind));
    if (index == differ->diff->changes.count)
        VEC_PUSH(differ->arena, differ->diff->changes, change);
    differ->diff->changes.items[index].times++;
}

/* The opcode and the constants: what another trip of a loop would have too. */
static uint64_t sign_operation(uint64_t signature, const struct lineage_side *side,
                               uint32_t index) {
    signature = HASH(signature, side->values->kind[index]);
    for (uint32_t at = 0; at < side_input_count(side, index); at++) {
        uint32_t input = side_input(side, index, at);
        bool fixed = lineage_is_constant(side->values->lineage, value_item(side->values, input));
        signature = HASH(signature, fixed ? side->values->hash[input] : 0);
    }
    return signature;
}

static uint32_t group_of(uint32_t *leader, uint32_t item) {
    for (; leader[item] != item; item = leader[item])
        leader[item] = leader[leader[item]];
    return item;
}

/* Unpaired operations that feed each other are one change, and are chained in their order. */
static void report_unpaired(struct differ *differ, enum lineage_side_name name) {
    const struct lineage_side *side = &differ->diff->sides[name];
    uint32_t *leader = NEW_ARRAY(differ->scratch, uint32_t, side->values->dag->items.count);
    uint32_t *first = arena_indices(differ->scratch, side->values->dag->items.count); /* by group */
    VEC_EACH (item, side->own) {
        leader[*item] = *item;
        for (uint32_t at = 0; is_unpaired(side, *item) && at < side_input_count(side, *item); at++)
            if (is_unpaired(side, side_input(side, *item, at)))
                leader[group_of(leader, side_input(side, *item, at))] = *item;
    }
    for (uint32_t at = side->own.count; at-- > 0;) {
        uint32_t item = side->own.items[at], group = group_of(leader, item);
        side->next_in_group[item] = first[group];
        first[group] = item;
    }
    enum lineage_change_kind kind = name == NEW_TRACE ? LINEAGE_ADDED : LINEAGE_REMOVED;
    VEC_EACH (start, side->own) {
        if (!is_unpaired(side, *start) || first[group_of(leader, *start)] != *start)
            continue;
        struct lineage_change change = {kind, {NO_INDEX, NO_INDEX}, .user = NO_INDEX};
        uint64_t signature = 0;
        change.items[name] = *start;
        for (uint32_t item = *start; item != NO_INDEX; item = side->next_in_group[item]) {
            signature = sign_operation(signature, side, item);
            change.operations++;
        }
        add_change(differ, signature, change);
    }
}

static uint64_t sign_input(uint64_t signature, const struct lineage_side *side, uint32_t index) {
    return HASH(signature,
                is_leaf(side, index) ? side->values->hash[index] : side->values->kind[index]);
}

/* An input that was added or removed is a change already. */
static void report_input(struct differ *differ, uint32_t old, uint32_t new, uint32_t user) {
    if (differ->old->partner[old] == new || is_unpaired(differ->old, old) ||
        is_unpaired(differ->new, new))
        return;
    add_change(differ, sign_input(sign_input(0, differ->old, old), differ->new, new),
               (struct lineage_change){LINEAGE_NEW_INPUT, {old, new}, user, .operations = 1});
}

/* The same two inputs the other way round are one change, not two. */
static bool inputs_swapped(const struct differ *differ, uint32_t old, uint32_t new) {
    const uint32_t *partner = differ->old->partner;
    return side_input_count(differ->old, old) == 2 &&
           side_input(differ->new, new, 0) != side_input(differ->new, new, 1) &&
           partner[side_input(differ->old, old, 0)] == side_input(differ->new, new, 1) &&
           partner[side_input(differ->old, old, 1)] == side_input(differ->new, new, 0);
}

static void report_pair(struct differ *differ, uint32_t old, uint32_t new) {
    if (same_operator(differ, old, new) && !inputs_swapped(differ, old, new)) {
        for (uint32_t at = 0; at < side_input_count(differ->old, old); at++)
            report_input(differ, side_input(differ->old, old, at), side_input(differ->new, new, at),
                         new);
        return;
    }
    add_change(differ, sign_operation(sign_operation(0, differ->old, old), differ->new, new),
               (struct lineage_change){LINEAGE_REPLACED, {old, new}, NO_INDEX, .operations = 1});
}

static int compare_changes(const void *left, const void *right) {
    const struct lineage_change *a = left, *b = right;
    return FIRST_ORDER(
        ORDER((uint64_t)b->operations * b->times, (uint64_t)a->operations * a->times),
        ORDER(a->items[NEW_TRACE], b->items[NEW_TRACE]),
        ORDER(a->items[OLD_TRACE], b->items[OLD_TRACE]));
}

const struct lineage_diff *lineage_diff(struct arena *arena, const struct section *before,
                                        const struct section *after) {
    struct arena *scratch = arena_child(arena);
    struct lineage_diff *diff = NEW(arena, struct lineage_diff);
    struct lineage_side *old = &diff->sides[OLD_TRACE], *new = &diff->sides[NEW_TRACE];
    struct differ differ = {arena, scratch, diff, old, new, .change_of.arena = scratch};
    *old = open_side(arena, before);
    *new = open_side(arena, after);
    pair_equal_values(&differ);
    list_own(arena, old);
    list_own(arena, new);
    pair_own(&differ);
    report_unpaired(&differ, OLD_TRACE);
    report_unpaired(&differ, NEW_TRACE);
    VEC_EACH (item, new->own)
        if (!is_unpaired(new, *item))
            report_pair(&differ, new->partner[*item], *item);
    report_input(&differ, side_result(old), side_result(new), NO_INDEX);
    VEC_SORT(diff->changes, compare_changes);
    arena_destroy(scratch);
    return diff;
}
