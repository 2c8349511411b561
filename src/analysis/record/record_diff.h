/* Two measured runs, line by line. Lines are paired by their text, so an edit may move them. */
#pragma once

#include "model/model.h"

enum line_change {
    LINE_SLOWER = 1 << 0,
    LINE_FASTER = 1 << 1,
    LINE_ADDED = 1 << 2, /* only the new run has it, or ran it */
    LINE_REMOVED = 1 << 3,
    LINE_EDITED = 1 << 4,
    LINE_RUNS = 1 << 5,
    LINE_SHAPE = 1 << 6,
    LINE_PLACE = 1 << 7, /* between the driver and the cluster */
};

enum { LINE_CHANGE_COUNT = 8 };

struct timed_pair {
    const struct line_time *old, *new; /* one may be NULL */
    unsigned changes;                  /* enum line_change */
    double gain;                       /* in seconds; negative for a loss */
};

struct record_diff {
    const struct line_times *old, *new;
    VEC(struct timed_pair) pairs; /* the changed ones first, and each part from the worst loss */
    uint32_t changed;
};

/* A line is slower or faster if its time moved by this factor, and by this share of the longer
 * run: two runs of one script differ too. */
#define TIME_FACTOR 1.5
#define TIME_SHARE 0.05

struct record_diff *record_diff_of(struct arena *arena, const struct line_times *old,
                                   const struct line_times *new);

static inline bool record_diff_is_same(const struct record_diff *diff) {
    return !diff->changed && diff->old->record->state == diff->new->record->state;
}
