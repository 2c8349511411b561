/* The changes of a diff in words, for every view of them. */
#pragma once

#include "analysis/diff/diff.h"
#include "model/model.h"

struct change_text {
    const struct change *change;
    const char *title;     /* "%22 = max(X, %21)", "while i < 20", "function fit" */
    const char *old_title; /* of a CHANGE_CHANGED, else NULL */
    const char *location;  /* "main, lines 12-20 (was 12-19), in while 11-21", or NULL */
    string_vec details;    /* what it was before, why it is distributed, what follows from that */
    struct reason reason;
    struct location source;  /* in the script of side_of() the change */
    uint32_t line, old_line; /* of the dumps, or 0 */
    /* In side_of() the change, as far as they apply; else NULL and NO_INDEX. */
    const struct operation *op;
    uint32_t function, block;
};

/* One text for each of the changes with these indices. */
struct change_text *describe_changes(struct arena *arena, const struct plan_diff *diff,
                                     const uint32_t *indices, uint32_t count);

struct change_text *describe_all_changes(struct arena *arena, const struct plan_diff *diff);

/* "+", "-" or "~". */
const char *change_sign(const struct change *change);

/* "the memory budget went from 717 MB to 1.4 GB, which ...", or NULL if it is the same. */
const char *describe_budgets(struct arena *arena, const struct plan_diff *diff);

/* "a heap of about 2,180 MB would keep these operations local: ...", or NULL if unknown. */
const char *describe_heap_advice(struct arena *arena, const struct plan_diff *diff);
