/* For 0, 1, 2, ... edits, how far each diagonal of the edit table gets (Ukkonen's method). When
 * that takes too long, the better half of the best path is kept and the search starts there. */
#include "analysis/lineage/lineage_align.h"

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
    struct arena *arena;
    struct alignment_input input;
    uint32_t *partner;
    int64_t old_start, new_start, old_length, new_length;
    VEC(int64_t) reach; /* old places passed, for each number of edits and each diagonal */
    int64_t spare_work;
};

static enum likeness likeness_at(const struct search *search, int64_t old, int64_t diagonal) {
    if (old >= search->old_length || old - diagonal >= search->new_length)
        return UNLIKE;
    return search->input.compare(search->input.context, (uint32_t)(search->old_start + old),
                                 (uint32_t)(search->new_start + old - diagonal));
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
    VEC_PUSH(search->arena, search->reach, old);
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

uint32_t *align_steps(struct arena *arena, struct alignment_input input) {
    uint32_t *partner = arena_indices(arena, input.old_count);
    while (input.old_count && input.new_count &&
           input.compare(input.context, input.old_count - 1, input.new_count - 1) == ALIKE)
        partner[--input.old_count] = --input.new_count;
    struct search search = {.arena = arena_child(arena),
                            .input = input,
                            .partner = partner,
                            .old_length = input.old_count,
                            .new_length = input.new_count,
                            .spare_work = SPARE_WORK};
    while (search.old_length && search.new_length) {
        struct path_end end = {0};
        bool whole = find_path(&search, &end);
        keep_path(&search, end, whole ? end.edits : end.edits / 2);
    }
    arena_destroy(search.arena);
    return partner;
}
