/* A lineage trace as the program that it is a run of: steps in nested loops, each standing for
 * many items, and where each step gets its inputs. */
#pragma once

#include "analysis/lineage/lineage_values.h"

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
