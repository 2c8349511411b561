/* What the items of a lineage trace stand for, and which of them are the same value. */
#pragma once

#include "ir/dump.h"
#include "ir/lineage.h"

/* Writes `0.001`, `"rows"`, `zeros(10 x 1)`: all that decides the value, and none of the noise
 * (thread counts, block sizes, generated names). Returns false if leaves with this same label may
 * yet differ, as two random matrices without a seed do. */
bool lineage_write_leaf(struct writer *out, const struct lineage *lineage,
                        const struct lineage_item *leaf);

/* A number, a string or a boolean; not a variable. */
bool lineage_is_constant(const struct lineage *lineage, const struct lineage_item *item);

/* The trace with each dedup item replaced by its patch, whose items keep their ids and take the
 * dedup item's line. It is the trace itself if there is nothing to replace, or if it would grow
 * out of proportion. Inputs that a patch ignores stay behind, unused. */
const struct lineage_dag *lineage_expand(struct arena *arena, const struct lineage *lineage);

/* The operations that are `kept`, or all if that is NULL, in the graph's order. */
lineage_items lineage_operations(struct arena *arena, const struct lineage_dag *dag,
                                 const bool *kept);

/* Puts them in the order in which they ran, which is that of their ids, unless the ids contradict
 * the data flow. Returns whether any moved. */
bool lineage_sort_as_run(const struct lineage_dag *dag, lineage_items order);

/* Equal text is not always an equal value: both results of eigen print alike. */
enum lineage_equality {
    EQUAL_TEXT,  /* the same operations on leaves with the same labels: for comparing traces */
    EQUAL_VALUE, /* and nothing that may differ all the same */
};

struct lineage_values {
    const struct lineage *lineage;
    const struct lineage_dag *dag;
    struct symbols labels;
    /* Per item. */
    symbol *label;   /* of a leaf */
    uint32_t *kind;  /* a hash of an operation's opcode or patch, the same in every trace */
    uint64_t *hash;  /* of all that it is computed from, likewise */
    uint32_t *first; /* the first item that is equal to it */
    bool ambiguous;  /* the two equalities may differ here */
    /* Of `hash`. A map would take four times the memory, which counts in a trace of millions. */
    uint32_t *slots;
    size_t mask;
};

struct lineage_values *lineage_values(struct arena *arena, const struct lineage *lineage,
                                      const struct lineage_dag *dag,
                                      enum lineage_equality equality);

/* Holds the first item with this hash, or NO_INDEX. */
uint32_t *lineage_value_slot(const struct lineage_values *values, uint64_t hash);

static inline const struct lineage_item *value_item(const struct lineage_values *values,
                                                    uint32_t index) {
    return &values->dag->items.items[index];
}

static inline const char *lineage_label(const struct lineage_values *values, uint32_t leaf) {
    return symbol_text(&values->labels, values->label[leaf]);
}

/* Which items lie within `depth` steps (NO_INDEX for any) before or after one of the `seeds`. */
bool *lineage_near(struct arena *arena, const struct lineage_dag *dag, const bool *seeds,
                   uint32_t depth);

/* A lineage trace as the program that it is a run of: steps in nested loops, each standing for
 * many items, and where each step gets its inputs. */

/* How many runs ago a step made the value that is read. */
enum { AGE_LATEST = 1, AGE_PREVIOUS = 2, AGE_EARLIER = 4 };

enum { MOST_SOURCES = 4 };

struct lineage_source {
    uint32_t step;               /* NO_INDEX for a leaf, or an operation that is left out */
    uint32_t item;               /* the first that was read; of equal leaves, the first */
    struct lineage_source *next; /* of the same slot */
    /* Over all reads: a bit for each loop around the reader that was in its first trip. */
    uint32_t always_first;
    /* The most loops in their first trip at a read, outwards from the one that holds both. */
    uint8_t most_first;
    uint8_t ages;
};

/* One input of a step, over all its runs. */
struct lineage_slot {
    uint64_t history; /* a hash of the items read: equal for two uses of one loop variable */
    struct lineage_source *source; /* in order of first use */
    uint32_t last_item;
    bool has_more;   /* than MOST_SOURCES */
    bool reads_step; /* at any time */
    /* Its first source is the initial value of the second, which a loop carries. */
    bool carried;
};

/* In program order: a loop stands before its body. */
struct lineage_step {
    uint32_t item;        /* of the first run; NO_INDEX for a loop */
    uint32_t parent, end; /* the loop around it or NO_INDEX; the step after it and its body */
    uint32_t depth;       /* the number of loops around it */
    uint32_t runs;
    /* Of an operation. */
    uint32_t recomputed; /* runs whose value an earlier item has */
    VEC(struct lineage_slot) slots;
    const struct lineage_source *initial; /* its value before its first run in `initial_loop` */
    uint32_t initial_loop;
    /* Of a loop. */
    uint32_t shape, fewest_trips, most_trips;
};

struct lineage_program {
    const struct lineage_values *values;
    VEC(struct lineage_step) steps;
    uint32_t *step_of; /* per item; NO_INDEX as for a source */
    uint32_t operations, recomputed;
    uint32_t repeated; /* operations past the first run of their step */
};

/* Of the operations that are `kept`, or of all if that is NULL. */
struct lineage_program *lineage_program(struct arena *arena, const struct lineage_values *values,
                                        const bool *kept, bool folds_loops);

static inline bool step_is_loop(const struct lineage_step *step) {
    return step->item == NO_INDEX;
}

/* What differs between two lineage traces. Ids, the order of printing and deduplication are no
 * difference. */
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
