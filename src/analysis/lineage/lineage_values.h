/* What the items of a lineage trace stand for, and which of them are the same value. */
#pragma once

#include "base/map.h"
#include "base/writer.h"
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
