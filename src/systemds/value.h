/* What can be known of a value before it exists, and how much memory SystemDS gives it. */
#pragma once

#include "base/base.h"

/* The truth lies in [low, high], if what was assumed holds. Where it depends on the data, `likely`
 * is the worst case; where nothing bounds it, `high` is INFINITY and `likely` what is known of it.
 */
struct range {
    double low, likely, high;
};

enum certainty {
    CERTAINTY_KNOWN,      /* the dump says so */
    CERTAINTY_INFERRED,   /* it follows from what the dump says */
    CERTAINTY_WORST_CASE, /* the data may make it far less */
    CERTAINTY_ASSUMED,    /* it rests on a guess at the data, and may be more or less */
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
    VALUE_MISPRINTED = 4096,      /* the plan's shapes for it, and for all made of it, are false */
    VALUE_LABELS = 1 << 20,       /* whole numbers between its bounds, each about equally often */
    VALUE_SPANS = 1 << 21,        /* each column reaches both its bounds */
    VALUE_FILTERS_ROWS = 1 << 22, /* only as a rule's result: the data decides which are kept */
    VALUE_FILTERS_COLS = 1 << 23,
    VALUE_ROW_EXTREMES = 1 << 25, /* the least or the greatest cell of each row of a matrix */
    VALUE_COUNTS = 1 << 24,       /* its cells add up to `most` or less */
};

/* A set of assumptions, which the model can list; 0 for none. */
typedef uint32_t basis;

/* Whether one of them is a guess, and not a bound taken as reached. */
static inline bool is_guess(basis set) {
    return set & 1;
}

enum facet { OF_ROWS, OF_NUMBER = OF_ROWS, OF_COLS, OF_CELLS, OF_DENSITY, FACET_COUNT };

#define EVERY_COLUMN UINT32_MAX

/* Of a scalar that stands for many iterations. Each is 0 where it is not known. */
struct rhythm {
    double stride; /* from one iteration to the next */
    double each;   /* of a remainder: the share of iterations in which it has any one value */
    double odds;   /* of a condition: the share in which it holds */
};

/* Without padding, so that equal values have equal bytes. */
struct value {
    union {
        struct range rows;   /* of a list: its entries */
        struct range number; /* of a scalar; `likely` is NAN if it is unknown */
    };
    struct range cols;
    union {
        struct range nonzeros;
        struct rhythm rhythm;
    };
    struct range bytes; /* set by value_finish() */
    double least, most;
    union {
        const char *text; /* of a string that is known */
        uint64_t text_bits;
    };
    union {
        const double *classes; /* by column, 0 where unknown: see classes_of_column() */
        uint64_t classes_bits;
    };
    basis rests_on[FACET_COUNT];
    uint32_t class_count; /* or EVERY_COLUMN, if the first holds for all */
    uint32_t pattern;    /* unless 0, values with the same have their non-zeros in the same cells */
    uint32_t flags;      /* enum value_flag */
    uint16_t kind;       /* enum value_kind */
    uint16_t cell_bytes; /* of a frame's strings; 0 if they may have any length */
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

/* Of list entries. Where nothing bounds them, none is counted on. */
static inline struct range so_many(double times) {
    return isinf(times) ? (struct range){0, 0, times} : exactly(times);
}

#define SPARSE_DENSITY 0.4
#define ANY_EXTENT ((struct range){1, 1, INFINITY})
#define ANY_DENSITY ((struct range){0, 1, 1})

/* By SystemDS's dense and sparse formulas. Negative non-zeros count as dense, and negative
 * dimensions give -1. */
double matrix_bytes(double rows, double cols, double nonzeros);

/* Of which nothing is known. They are not finished. */
extern const struct value any_scalar, any_matrix, any_list;

struct value scalar_value(double number);

/* Whether it is a scalar whose number is known. */
static inline bool is_known_number(const struct value *value) {
    return value->kind == VALUE_SCALAR && is_exact(value->number);
}

/* Known, and the same in every iteration. */
static inline bool is_constant(const struct value *scalar) {
    return is_exact(scalar->number) && !(scalar->flags & VALUE_VARIES);
}

/* An unknown number is followed as least * u + most, where `pattern` tells which unknown u is. So
 * two indices that are not known may still lie a known distance apart. */
struct value tracked_scalar(struct value scalar, uint32_t unknown);

struct value matrix_value(struct range rows, struct range cols, struct range density);

static inline bool has_exact_shape(const struct value *value) {
    return is_exact(value->rows) && is_exact(value->cols);
}

static inline struct range value_cells(const struct value *value) {
    return range_times(value->rows, value->cols);
}

/* The share of its cells that are not zero. */
struct range value_density(const struct value *value);

/* What a cell may be; for a scalar, its number. */
struct range value_of_cells(const struct value *value);
void bound_cells(struct value *value, struct range cells);

/* A matrix column's greatest label, or a frame column's distinct values, from column 0; else 0. */
double classes_of_column(const struct value *value, double column);
bool has_all_classes(const struct value *value);
/* Bounds a matrix's cells, if all its columns hold labels. */
void bound_by_classes(struct value *value);

/* As SystemDS counts one in a frame. */
uint16_t string_bytes(double characters);

static inline bool has_assumed_shape(const struct value *value) {
    return value->kind != VALUE_SCALAR &&
           is_guess(value->rests_on[OF_ROWS] | value->rests_on[OF_COLS]);
}

static inline bool has_assumed_bytes(const struct value *value) {
    return has_assumed_shape(value) || is_guess(value->rests_on[OF_DENSITY]);
}

/* Makes its parts agree, and sets `bytes`. */
void value_finish(struct value *value);

/* What it likely takes once the buffer pool has it, which compacts rows that are short. */
double pooled_bytes(const struct value *value);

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

/* As JSON spells it: "known", "inferred", "worst-case", "assumed", "unknown". */
const char *certainty_name(enum certainty certainty);
