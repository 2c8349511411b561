#include "base/base.h"

enum { MAX_COMPARED = 64, MAX_SUGGESTED = 3 };

struct candidate {
    const char *name;
    size_t distance;
};

/* Edits between the beginnings of two names, ignoring case; a swap of neighbours is one. */
static size_t edit_distance(const char *a, const char *b) {
    size_t rows = strnlen(a, MAX_COMPARED), cols = strnlen(b, MAX_COMPARED);
    uint8_t cost[MAX_COMPARED + 1][MAX_COMPARED + 1];
    for (size_t row = 0; row <= rows; row++) {
        for (size_t col = 0; col <= cols; col++) {
            uint32_t best = (uint32_t)(row + col);
            if (row && col) {
                best = smaller(cost[row - 1][col], cost[row][col - 1]) + 1;
                best = smaller(best, cost[row - 1][col - 1] +
                                         ((a[row - 1] | 0x20) != (b[col - 1] | 0x20)));
            }
            if (row > 1 && col > 1 && a[row - 1] == b[col - 2] && a[row - 2] == b[col - 1])
                best = smaller(best, cost[row - 2][col - 2] + 1);
            cost[row][col] = (uint8_t)best;
        }
    }
    return cost[rows][cols];
}

static int by_distance(const void *left, const void *right) {
    const struct candidate *a = left, *b = right;
    return a->distance != b->distance ? ORDER(a->distance, b->distance) : strcmp(a->name, b->name);
}

const char *suggest_names(struct arena *arena, const char *wanted, const char *const *names,
                          size_t count) {
    VEC(struct candidate) near = {0};
    size_t length = strlen(wanted);
    for (size_t at = 0; at < count; at++) {
        size_t distance = edit_distance(wanted, names[at]);
        if (distance <= (length + 2) / 3 || (length > 2 && strcasestr(names[at], wanted)))
            VEC_PUSH(arena, near, (struct candidate){names[at], distance});
    }
    VEC_SORT(near, by_distance);
    string_vec chosen = {0};
    VEC_EACH (candidate, near)
        if (chosen.count < MAX_SUGGESTED && index_of_text(chosen, candidate->name) == NO_INDEX)
            VEC_PUSH(arena, chosen, candidate->name);
    return chosen.count ? arena_format(arena, "; did you mean %s?", join_choices(arena, chosen))
                        : "";
}
