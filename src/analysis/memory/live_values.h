/* The matrices that one function holds at some point: which variables name them, where they lie,
 * and how much of the driver they fill. Changes can be taken back, to try both arms of a branch. */
#pragma once

#include "ir/plan.h"

/* A value in neither place is still in its file. */
enum place { PLACE_FILE = 0, PLACE_DRIVER = 1, PLACE_CLUSTER = 2 };

struct value {
    double bytes;       /* or UNKNOWN */
    uint32_t origin;    /* an operation */
    uint32_t parameter; /* NO_INDEX unless the caller owns it, and so counts it */
    uint32_t references;
    uint8_t places;   /* enum place, as bits */
    bool understated; /* on another path, its variable holds a larger value or an unknown one */
};

/* A sum that is exact again once an absurdly large term has left it. */
struct byte_sum {
    int64_t ordinary;
    double huge;
    uint32_t huge_terms;
};

/* The driver's bytes in the values from `first_value` on. */
struct young_values {
    uint32_t first_value;
    struct byte_sum driver;
};

struct value_change {
    uint32_t subject; /* a variable, or with `is_move` a value */
    uint32_t before, after;
    bool is_move;
};

struct live_values {
    struct arena *arena;
    VEC(struct value) values;
    uint32_t *value_of;    /* per symbol; NO_INDEX if it names none */
    bool *is_listed;       /* per symbol */
    VEC(symbol) variables; /* every one that was ever bound */
    struct byte_sum driver, cluster;
    VEC(struct young_values) tallies;
    VEC(struct value_change) changes; /* kept only inside a branch */
    uint32_t *last_change;            /* per symbol, while changes are merged; else NO_INDEX */
    uint32_t open_branches;
};

struct branch {
    uint32_t first_change, first_other_change;
    double driver, cluster; /* at the end of the first arm */
};

static inline double sum_bytes(const struct byte_sum *sum) {
    return (double)sum->ordinary + sum->huge;
}

void values_init(struct live_values *live, struct arena *arena, const struct plan *plan);
void values_clear(struct live_values *live);

/* A new value. It counts from its first reference to its last. */
uint32_t values_add(struct live_values *live, double bytes, uint32_t origin, enum place place);
void values_hold(struct live_values *live, uint32_t value);
void values_release(struct live_values *live, uint32_t value);

/* NO_INDEX frees the variable. */
void values_bind(struct live_values *live, symbol variable, uint32_t value);

/* Copies the value there; it also stays where it was. */
void values_copy_to(struct live_values *live, uint32_t value, enum place place);

/* Walk one arm after branch_open(), the other after branch_switch(). branch_close() goes on from
 * the arm that leaves more behind, plus the variables that only the other one defines. */
struct branch branch_open(struct live_values *live);
void branch_switch(struct live_values *live, struct branch *branch);
void branch_close(struct live_values *live, const struct branch *branch);
