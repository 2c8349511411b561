/* What differs between two lineage traces. Ids, the order of printing and deduplication are no
 * difference. */
#pragma once

#include "analysis/lineage/lineage_values.h"
#include "ir/dump.h"

enum lineage_change_kind {
    LINEAGE_ADDED,    /* operations that feed each other */
    LINEAGE_REMOVED,  /* likewise */
    LINEAGE_REPLACED, /* an operation by another */
    LINEAGE_NEW_INPUT /* of an operation that is still there; or the result, if that is a leaf */
};

enum lineage_side_name { OLD_TRACE, NEW_TRACE };

/* A change that recurs, as in each trip of a loop, is one change. The items are its first case. */
struct lineage_change {
    enum lineage_change_kind kind;
    uint32_t items[2]; /* by side, or NO_INDEX; of several operations the first */
    uint32_t user;     /* LINEAGE_NEW_INPUT: the new operation that reads it, or NO_INDEX */
    uint32_t operations, times;
};

struct lineage_side {
    const struct section *section;
    const struct lineage_values *values;
    /* Per item that is the first of its value. */
    uint32_t *partner;       /* in the other trace: an equal item, or one in the same place */
    uint32_t *next_in_group; /* of the operations that one change adds or removes */
};

struct lineage_diff {
    struct lineage_side sides[2];
    VEC(struct lineage_change) changes; /* those of the most operations first */
};

/* Both are lineage sections. */
const struct lineage_diff *lineage_diff(struct arena *arena, const struct section *before,
                                        const struct section *after);

static inline bool lineage_diff_is_same(const struct lineage_diff *diff) {
    return !diff->changes.count;
}
