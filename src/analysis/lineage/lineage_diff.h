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
    bool *shared;            /* the other trace has its value */
    index_vec own; /* the operations that are not shared, each value once and after its inputs */
};

/* The first item with the value of that input. */
static inline uint32_t side_input(const struct lineage_side *side, uint32_t item,
                                  uint32_t position) {
    const struct lineage_values *values = side->values;
    return values->first[lineage_input(values->dag, value_item(values, item), position)];
}

static inline uint32_t side_input_count(const struct lineage_side *side, uint32_t item) {
    return lineage_input_count(value_item(side->values, item));
}

static inline uint32_t side_result(const struct lineage_side *side) {
    return side->values->first[side->values->dag->result];
}

/* Whether it is an operation that was added or removed. */
static inline bool is_unpaired(const struct lineage_side *side, uint32_t item) {
    return !lineage_is_leaf(value_item(side->values, item)) && side->partner[item] == NO_INDEX;
}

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
