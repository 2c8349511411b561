/* Aligns two sequences: equal ends first, then items that are unique on both sides, then what lies
 * between them by similarity. */
#include "analysis/diff/pairing.h"
#include "base/hash.h"

enum {
    WINDOW = 128, /* the most items aligned at once, which keeps the work linear */
    EQUAL_SCORE = 1200,
    SIMILAR_SCORE = 1000,
};

static aligned_items rest_from(aligned_items all, uint32_t first) {
    return (aligned_items){all.items + first, all.count - first};
}

static void pair(struct aligned_item *old, struct aligned_item *new) {
    old->partner = new;
    new->partner = old;
}

/* 0 where the two cannot be partners. */
static uint32_t similarity(const struct aligned_item *old, const struct aligned_item *new) {
    if (old->hash == new->hash)
        return EQUAL_SCORE;
    if (!old->family || old->family != new->family)
        return 0;
    uint32_t used = 0, shared = 0;
    for (unsigned at = 0; at < SKETCH_SIZE; at++) {
        used += old->sketch[at] || new->sketch[at];
        shared += old->sketch[at] && old->sketch[at] == new->sketch[at];
    }
    return (old->kind == new->kind) + (used ? SIMILAR_SCORE * shared / used : 0);
}

/* scores[i][j] is the best total for the old items from i and the new ones from j. */
static void score_window(uint32_t (*scores)[WINDOW + 1], aligned_items old, aligned_items new) {
    uint32_t rows = smaller(old.count, WINDOW), columns = smaller(new.count, WINDOW);
    memset(scores[rows], 0, sizeof scores[rows]);
    for (uint32_t i = rows; i-- > 0;) {
        uint32_t *row = scores[i], *below = scores[i + 1];
        row[columns] = 0;
        for (uint32_t j = columns; j-- > 0;) {
            uint32_t paired = below[j + 1] + similarity(old.items[i], new.items[j]);
            uint32_t unpaired = below[j] > row[j + 1] ? below[j] : row[j + 1];
            row[j] = paired > unpaired ? paired : unpaired;
        }
    }
}

static void trim_equal_ends(aligned_items *old, aligned_items *new) {
    for (; old->count && new->count && (*old->items)->hash == (*new->items)->hash;
         old->count--, new->count--)
        pair(*old->items++, *new->items++);
    while (old->count && new->count && VEC_LAST(*old)->hash == VEC_LAST(*new)->hash)
        pair(old->items[--old->count], new->items[--new->count]);
}

/* Of a window that does not reach the end, only the first half is trusted. */
static void align_similar(struct arena *arena, aligned_items old, aligned_items new) {
    trim_equal_ends(&old, &new);
    while (old.count && new.count) {
        uint32_t(*scores)[WINDOW + 1] = arena_resize(arena, NULL, (WINDOW + 1) * sizeof *scores);
        uint32_t old_end = old.count > WINDOW ? WINDOW / 2 : old.count;
        uint32_t new_end = new.count > WINDOW ? WINDOW / 2 : new.count;
        uint32_t i = 0, j = 0;
        score_window(scores, old, new);
        while (i < old_end && j < new_end) {
            uint32_t score = similarity(old.items[i], new.items[j]);
            if (score && scores[i][j] == scores[i + 1][j + 1] + score)
                pair(old.items[i++], new.items[j++]);
            else if (scores[i][j] != scores[i][j + 1])
                i++;
            else if (scores[i][j] != scores[i + 1][j])
                j++;
            else /* either will do: keep the rests of equal length */
                ++*(old.count - i > new.count - j ? &i : &j);
        }
        old = rest_from(old, i);
        new = rest_from(new, j);
        arena_resize(arena, scores, 0);
    }
}

static struct key_stacks unique_items(struct arena *arena, aligned_items list) {
    struct key_stacks unique = key_stacks_create(arena, list.count, true);
    for (uint32_t at = 0; at < list.count; at++)
        key_stacks_push(&unique, list.items[at]->hash, at);
    return unique;
}

/* The longest chain of unique equal items in the same order on both sides splits long lists. This
 * aligns all from the chain's first item on, and leaves what lies before it. */
static void align_along_chain(struct arena *arena, aligned_items *old, aligned_items *new) {
    struct key_stacks in_old = unique_items(arena, *old), in_new = unique_items(arena, *new);
    uint32_t *equal = arena_indices(arena, new->count),
             *previous = arena_indices(arena, new->count);
    uint32_t *old_ends = arena_indices(arena, new->count), *ends = arena_indices(arena, new->count);
    uint32_t longest = 0;
    for (uint32_t at = 0; at < new->count; at++) {
        equal[at] = key_stacks_pop(&in_old, new->items[at]->hash);
        if (equal[at] == NO_INDEX || key_stacks_pop(&in_new, new->items[at]->hash) == NO_INDEX)
            continue;
        uint32_t length = first_item_from(old_ends, longest, sizeof *old_ends, 0, equal[at]);
        previous[at] = length ? ends[length - 1] : NO_INDEX;
        old_ends[length] = equal[at];
        ends[length] = at;
        longest += length == longest;
    }
    for (uint32_t at = longest ? ends[longest - 1] : NO_INDEX; at != NO_INDEX; at = previous[at]) {
        align_similar(arena, rest_from(*old, equal[at]), rest_from(*new, at));
        old->count = equal[at];
        new->count = at;
    }
}

void align(struct arena *arena, aligned_items old, aligned_items new) {
    trim_equal_ends(&old, &new);
    if (old.count > WINDOW || new.count > WINDOW)
        align_along_chain(arena, &old, &new);
    align_similar(arena, old, new);
}

static aligned_items items_of_lines(struct arena *arena, string_vec lines) {
    aligned_items items = {0};
    VEC_EACH (line, lines)
        VEC_PUSH(arena, items, NEW_WITH(arena, struct aligned_item, hash_text(*line)));
    return items;
}

line_pair_vec pair_lines(struct arena *arena, string_vec old, string_vec new) {
    aligned_items was = items_of_lines(arena, old), is = items_of_lines(arena, new);
    line_pair_vec pairs = {0};
    align(arena, was, is);
    for (uint32_t left = 0, right = 0; left < old.count || right < new.count;) {
        bool is_removed = left < old.count && !was.items[left]->partner;
        bool is_added = right < new.count && !is.items[right]->partner;
        struct line_pair line = {is_removed || !is_added ? ++left : 0,
                                 is_added || !is_removed ? ++right : 0, is_removed || is_added};
        VEC_PUSH(arena, pairs, line);
    }
    return pairs;
}
