/* Which items of a lineage trace are the same value. */
#pragma once

#include "ir/lineage.h"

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
    /* Of `hash`, for lineage_find_value(). */
    uint32_t *slots;
    size_t mask;
};

struct lineage_values *lineage_values(struct arena *arena, const struct lineage *lineage,
                                      const struct lineage_dag *dag,
                                      enum lineage_equality equality);

/* The first item with this hash, or NO_INDEX. */
uint32_t lineage_find_value(const struct lineage_values *values, uint64_t hash);

static inline const char *lineage_label(const struct lineage_values *values, uint32_t leaf) {
    return symbol_text(&values->labels, values->label[leaf]);
}

static inline uint64_t lineage_mix(uint64_t hash, uint64_t part) {
    hash = (hash ^ hash >> 29) * 0xbf58476d1ce4e5b9U + part;
    hash = (hash ^ hash >> 32) * 0x9e3779b97f4a7c15U;
    return hash ^ hash >> 31;
}

/* Which items lie within `depth` steps (NO_INDEX for any) before or after one of the `seeds`. */
bool *lineage_near(struct arena *arena, const struct lineage_dag *dag, const bool *seeds,
                   uint32_t depth);
