/* What can be known of a value before it exists, and how much memory SystemDS gives it. */
#pragma once

#include <math.h>

#include "base/arena.h"

/* The truth lies in [low, high]. Where it depends on the data, `likely` is the worst case; where
 * nothing bounds it, `high` is INFINITY and `likely` only what is known of it. */
struct range {
    double low, likely, high;
};

enum certainty {
    CERTAINTY_KNOWN,      /* the dump says so */
    CERTAINTY_INFERRED,   /* it follows from what the dump says */
    CERTAINTY_WORST_CASE, /* the data may make it far less */
    CERTAINTY_UNKNOWN,
};

enum value_kind { VALUE_SCALAR, VALUE_MATRIX, VALUE_FRAME, VALUE_LIST };

enum value_flag {
    VALUE_STATED = 1,      /* the dump prints all that its size depends on */
    VALUE_DISCRETE = 2,    /* its cells take few values, so arithmetic may cancel them */
    VALUE_RANDOM = 4,      /* its non-zeros are spread by chance */
    VALUE_UNIFORM = 8,     /* and lie evenly between `least` and `most` */
    VALUE_FILLING = 16,    /* it began empty, and is written up to row `least` and column `most` */
    VALUE_VARIES = 32,     /* a scalar that stands for many iterations of a loop */
    VALUE_TEXT = 64,       /* a frame that may hold strings */
    VALUE_BOUNDED = 128,   /* all its cells, zeros too, lie between `least` and `most` */
    VALUE_COMPACT = 256,   /* if it is sparse, its rows share one array */
    VALUE_CAPPED = 512,    /* a tracked scalar that may also be less */
    VALUE_UNPACKED = 1024, /* SystemDS 3.4 leaves it dense, however many zeros it has */
    VALUE_SHIFTED = 2048,  /* all but a share `most` of its cells are `least`, or NAN if unknown */
    VALUE_MISPRINTED = 4096, /* the plan's shapes for it, and for all made of it, are false */
};

/* Without padding, so that equal values have equal bytes. */
struct value {
    union {
        struct range rows;   /* of a list: its entries */
        struct range number; /* of a scalar; `likely` is NAN if it is unknown */
    };
    struct range cols, nonzeros;
    struct range bytes; /* set by value_finish() */
    double least, most;
    union {
        const char *text; /* of a string that is known */
        uint64_t text_bits;
    };
    uint32_t pattern; /* unless 0, values with the same have their non-zeros in the same cells */
    uint16_t kind;    /* enum value_kind */
    uint16_t flags;   /* enum value_flag */
};

static inline struct range exactly(double number) {
    return (struct range){number, number, number};
}

static inline bool is_exact(struct range range) {
    return range.low == range.high;
}

static inline bool is_bounded(struct range range) {
    return isfinite(range.high);
}

static inline struct range range_add(struct range a, struct range b) {
    return (struct range){a.low + b.low, a.likely + b.likely, a.high + b.high};
}

static inline struct range range_max(struct range a, struct range b) {
    return (struct range){fmax(a.low, b.low), fmax(a.likely, b.likely), fmax(a.high, b.high)};
}

static inline struct range range_min(struct range a, struct range b) {
    return (struct range){fmin(a.low, b.low), fmin(a.likely, b.likely), fmin(a.high, b.high)};
}

/* One or the other. */
static inline struct range range_either(struct range a, struct range b) {
    return (struct range){fmin(a.low, b.low), fmax(a.likely, b.likely), fmax(a.high, b.high)};
}

/* Of amounts, which are not negative. Nothing times an unbounded amount is nothing. */
struct range range_times(struct range a, struct range b);

#define SPARSE_DENSITY 0.4
#define ANY_EXTENT ((struct range){1, 1, INFINITY})
#define ANY_DENSITY ((struct range){0, 1, 1})

/* By SystemDS's dense and sparse formulas. Negative non-zeros count as dense, and negative
 * dimensions give -1. */
double matrix_bytes(double rows, double cols, double nonzeros);

struct value scalar_value(double number);
struct value unknown_scalar(void);

/* An unknown number is followed as least * u + most, where `pattern` tells which unknown u is. So
 * two indices that are not known may still lie a known distance apart. */
struct value tracked_scalar(struct value scalar, uint32_t unknown);

struct value matrix_value(struct range rows, struct range cols, struct range density);
struct value unknown_matrix(void);

static inline struct range value_cells(const struct value *value) {
    return range_times(value->rows, value->cols);
}

/* The share of its cells that are not zero. */
struct range value_density(const struct value *value);

/* What a cell may be; for a scalar, its number. */
struct range value_of_cells(const struct value *value);
void bound_cells(struct value *value, struct range cells);

/* Makes its parts agree, and sets `bytes`. */
void value_finish(struct value *value);

/* One without a bound is larger than any with one. */
static inline bool is_larger_value(const struct value *value, const struct value *other) {
    return is_bounded(value->bytes) == is_bounded(other->bytes)
               ? value->bytes.likely > other->bytes.likely
               : is_bounded(other->bytes);
}

/* A value that may be either. */
struct value value_either(const struct value *a, const struct value *b);

/* Of a number of bytes. */
enum certainty certainty_of(struct range bytes, bool stated);

enum certainty value_certainty(const struct value *value);

/* As JSON spells it: "known", "inferred", "worst-case", "unknown". */
const char *certainty_name(enum certainty certainty);
