/* What the user has stated of the things that the data decides. A fact is a "stated" entry of a
 * script: its kind, its site and its values. Sites are counted, so no line or path is needed. */
#pragma once

#include "ir/plan.h"

enum assumption_kind {
    ASSUMED_CLASSES,    /* of an input: its greatest label, or a frame's distinct values */
    ASSUMED_CHARACTERS, /* in a cell of a frame that is read */
    ASSUMED_ROWS,
    ASSUMED_COLS,
    ASSUMED_DENSITY,
    ASSUMED_TRIPS_OF_LOOP,
    ASSUMED_TAKEN, /* the share of times that a condition holds */
    ASSUMPTION_KIND_COUNT
};

/* As options and entries spell it. */
const char *assumption_kind_name(enum assumption_kind kind);

static inline bool is_about_block(enum assumption_kind kind) {
    return kind == ASSUMED_TRIPS_OF_LOOP || kind == ASSUMED_TAKEN;
}

static inline bool is_about_input(enum assumption_kind kind) {
    return kind == ASSUMED_CLASSES || kind == ASSUMED_CHARACTERS;
}

static inline bool is_share(enum assumption_kind kind) {
    return kind == ASSUMED_DENSITY || kind == ASSUMED_TAKEN;
}

/* Only classes have several values: those of the first columns, with 0 where none is known. */
struct stated_fact {
    const double *values;
    uint32_t count;
};

/* Whether a fact of that kind can be about the block or operation with that index. */
bool is_site(const struct plan *plan, enum assumption_kind kind, uint32_t index);

/* The path of the file that the operation declares, or NULL. */
const char *declared_path(const struct plan *plan, uint32_t op);

/* NULL unless one is stated. */
const struct stated_fact *fact_about(const struct plan *plan, enum assumption_kind kind,
                                     uint32_t index);

/* `number` counts the sites of that kind before it. */
void add_stated_entry(struct script_info *script, enum assumption_kind kind, uint32_t number,
                      struct stated_fact fact);

/* For script_derive(). False if the entry does not fit the runtime plan. */
struct script_entry;
bool derive_stated_fact(struct script_info *script, const struct script_entry *entry);
