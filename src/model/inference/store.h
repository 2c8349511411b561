/* The values that a running program holds: which variables name them, where they lie, and how much
 * of the driver they fill. Changes can be taken back, to try both arms of a branch. */
#pragma once

#include "ir/plan.h"
#include "systemds/value.h"

/* Sets of assumptions. Equal sets have one number, so that equal values stay equal. */
struct bases {
    struct arena *arena;
    VEC(index_vec) sets; /* each in rising order; the first is empty */
    struct map set_index;
};

basis basis_of(struct bases *bases, uint32_t assumption, bool is_guess);
basis unite_different(struct bases *bases, basis a, basis b);

static inline basis unite(struct bases *bases, basis a, basis b) {
    return !a || !b || a / 2 == b / 2 ? a | b : unite_different(bases, a, b);
}

static inline const index_vec *members_of(const struct bases *bases, basis set) {
    return &bases->sets.items[set / 2];
}

/* For which ends of a range something is on the driver. */
enum residence { IN_LOW = 1, IN_LIKELY = 2, IN_HIGH = 4, IN_ALL = 7 };

enum object_form {
    FORM_PLAIN,
    FORM_ALIAS,   /* links[0], of which less is known */
    FORM_FUSED,   /* computed on the fly from its links */
    FORM_FACTORS, /* the product of its links, which waits for the rest of its chain */
    FORM_LIST,    /* the list links[0] with the entry links[1] at its end */
    FORM_ENDED, /* a variable that a hop plan reads no more, but that may be a function's result */
};

/* It takes memory, and keeps its links, from its first reference to its last. */
struct object {
    const struct value *value;
    struct range footprint;
    const char *key;     /* FORM_LIST: of the last entry, or NULL */
    double times;        /* FORM_LIST: how many entries links[1] stands for */
    uint32_t origin;     /* an operation */
    symbol name;         /* to go by if no variable names it */
    uint32_t checkpoint; /* 1 + the operation that put it on Spark, or 0 */
    uint32_t references;
    uint32_t links[2]; /* or NO_INDEX */
    uint8_t form;      /* enum object_form */
    uint8_t resident;  /* enum residence; with none and not on the cluster, it is in its file */
    bool on_cluster;
    bool is_branched; /* a branch chose its shape, or that of something that it is made from */
    bool is_buffered; /* it is computed, so SystemDS keeps it in the write buffer */
};

/* A sum that is exact again once an absurdly large term has left it. */
struct byte_sum {
    int64_t ordinary;
    double huge;
    uint32_t huge_terms, unbounded_terms;
};

struct binding {
    uint32_t object; /* or NO_INDEX */
    uint32_t frame;  /* it holds only in that call */
};

struct shadowed {
    symbol variable;
    struct binding binding;
};

struct change {
    symbol variable;
    uint32_t before, after;
};

/* What happened, to list later what was live at some point. */
struct event {
    uint32_t object;
    symbol variable; /* it was bound to this; if 0, it came to the driver or left */
    uint32_t frame;  /* of that variable */
    bool arrives;
};

struct store {
    struct arena *arena;
    struct bases bases;
    VEC(struct object) objects;
    struct map value_index;
    VEC(const struct value *) values;
    index_vec scalar_objects; /* parallel to `values` */
    struct binding *bindings; /* per symbol, and as many again */
    uint32_t *change_of;      /* per symbol, while changes are merged: 1 + an index */
    uint32_t frame, frames;
    VEC(struct shadowed) shadowed; /* each variable of the open calls, with what it hides */
    VEC(struct change) changes;
    VEC(struct event) events;
    index_vec certain_loads; /* the objects that came to be IN_LOW after they were made */
    index_vec stack;
    struct map joined;
    struct byte_sum low, likely, high, buffered;
};

void store_init(struct store *store, struct arena *arena, const struct plan *plan);

static inline struct object *object_at(const struct store *store, uint32_t object) {
    return &store->objects.items[object];
}

static inline const struct value *value_at(const struct store *store, uint32_t object) {
    return store->objects.items[object].value;
}

/* The object behind any aliases. */
uint32_t store_resolve(const struct store *store, uint32_t object);

static inline struct object *object_behind(const struct store *store, uint32_t object) {
    return object_at(store, store_resolve(store, object));
}

/* Equal values get one address. It must be finished. */
const struct value *store_value(struct store *store, const struct value *value);

/* With the value's bytes as its footprint, and no links. Equal scalars share an object. */
uint32_t store_add(struct store *store, const struct value *value, uint32_t origin,
                   enum residence resident);

static inline uint32_t store_scalar(struct store *store, struct value scalar) {
    return store_add(store, &scalar, 0, 0);
}

/* One that takes no memory itself. */
uint32_t store_link(struct store *store, const struct value *value, uint32_t origin,
                    enum object_form form, uint32_t first, uint32_t second);

/* A new object where that one lies. */
uint32_t store_add_like(struct store *store, uint32_t original, const struct value *value);

/* Each accepts NO_INDEX. The first returns its object. */
uint32_t store_hold(struct store *store, uint32_t object);
void store_release(struct store *store, uint32_t object);

void store_set_residence(struct store *store, uint32_t object, enum residence resident);
void store_set_value(struct store *store, uint32_t object, const struct value *value);

struct range store_live_bytes(const struct store *store);
double store_buffered_bytes(const struct store *store);

static inline uint32_t store_lookup(const struct store *store, symbol variable) {
    const struct binding *binding = &store->bindings[variable];
    return binding->frame == store->frame ? binding->object : NO_INDEX;
}

/* NO_INDEX frees the variable. */
void store_bind(struct store *store, symbol variable, uint32_t object);

/* For a variable that has had its value all along: no branch takes this back. */
void store_discover(struct store *store, symbol variable, uint32_t object);

/* Leaves one change, from `first` on, for each variable that now names something else. */
void store_merge_changes(struct store *store, uint32_t first);

/* A call has variables of its own. */
struct scope {
    uint32_t outer_frame, first_shadowed, first_change;
};

struct scope store_open_scope(struct store *store);
void store_close_scope(struct store *store, struct scope scope);

/* Run one arm after fork_open(), and the other after fork_switch(). After fork_close(), each
 * variable has what either arm may have left. */
struct fork {
    uint32_t first_change, first_other_change;
    uint32_t first_object, first_load;
    /* Where one arm leaves a taller matrix and the other a wider one, their bounds are those of a
     * square that neither makes. With a `guess` to rest on, the larger stands for both. */
    basis guess;
    bool has_crossed_shapes;
};

struct fork fork_open(struct store *store);
void fork_switch(struct store *store, struct fork *fork);
void fork_close(struct store *store, struct fork *fork);
