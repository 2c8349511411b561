/* What is known about each operator of hops and instructions. */
#pragma once

#include "base/base.h"

enum op_class {
    OP_UNKNOWN,
    OP_DECLARE, /* createvar */
    OP_COPY,    /* cpvar, assignvar: another name for a value */
    OP_MOVE,    /* mvvar */
    OP_FREE,    /* rmvar */
    OP_LOAD,    /* TRead */
    OP_STORE,   /* TWrite */
    OP_READ,    /* from a file or a federated site */
    OP_WRITE,
    OP_REBLOCK,
    OP_CACHE, /* chkpoint, compress, prefetch, broadcast */
    OP_CALL,
    OP_JOB,      /* MR-Job */
    OP_PRODUCT,  /* matrix multiplication in all its forms */
    OP_SOLVE,    /* solvers and decompositions */
    OP_CELLWISE, /* two or more inputs, cell by cell */
    OP_UNARY,
    OP_AGGREGATE,
    OP_CUMULATIVE,
    OP_REORGANIZE,
    OP_INDEX,
    OP_APPEND,
    OP_GENERATE,
    OP_CAST,
    OP_METADATA, /* nrow, ncol, length, ... */
    OP_TRANSFORM,
    OP_NEURAL,
    OP_FUSED, /* generated code */
    OP_LIST,
    OP_PRINT,
    OP_CLASS_COUNT
};

/* Where an instruction keeps its outputs. */
enum op_layout {
    LAYOUT_PLAIN,     /* the last typed operand */
    LAYOUT_KEYWORDS,  /* the same, after key=value inputs */
    LAYOUT_SINK,      /* nowhere */
    LAYOUT_RESULTS,   /* several untyped names after the typed inputs */
    LAYOUT_VARIABLES, /* untyped names throughout; the class says what they mean */
    LAYOUT_CALL,
    LAYOUT_SOURCE,      /* the first operand */
    LAYOUT_GROUPING,    /* the third */
    LAYOUT_COMPRESSION, /* after the inputs, typed or not */
    /* Like LAYOUT_PLAIN, with bare words in a fixed order before the output: */
    LAYOUT_RAND,     /* dimensions block-size... min max sparsity seed [directory] pdf lambda */
    LAYOUT_SAMPLE,   /* range size replace seed block-size... */
    LAYOUT_SEQUENCE, /* rows cols block-size... from to step */
    LAYOUT_CELLS,    /* rows cols block-size... cells... */
};

enum opcode_flag {
    OPCODE_BOOKKEEPING = 1 << 0, /* names or frees a value, and computes nothing */
    OPCODE_ASSIGNS = 1 << 1,
    OPCODE_MOVES_DATA = 1 << 2, /* reads, writes, reblocks or caches */
    OPCODE_ARITHMETIC = 1 << 3, /* bare words before its inputs say what it computes */
    OPCODE_HEAVY = 1 << 4,      /* where time usually goes, if sizes are not known */
    OPCODE_NO_RESULT = 1 << 5,
    OPCODE_BARE_WORDS = 1 << 6, /* a whole instruction may lack typed operands */
    OPCODE_TYPED_COPY = 1 << 7, /* a copy whose operands are typed */
    OPCODE_NAMES_FILE_TOO = 1 << 8,
    OPCODE_KIND_AFTER_RESULT = 1 << 9, /* the word after its output says what it computes */
    OPCODE_COUNTS_RESULTS = 1 << 10,   /* some releases print "1" for its one result */
    OPCODE_FLAGS_TRANSPOSES = 1 << 11, /* left right output threads is-left is-right */
    OPCODE_SYMMETRIC = 1 << 12,
    OPCODE_CHECKPOINTS = 1 << 13,
    OPCODE_CALLS_INDIRECTLY = 1 << 14, /* runs functions any number of times */
    OPCODE_CALLS_BY_NAME = 1 << 15,    /* only the run knows which function */
    OPCODE_STOPS = 1 << 16,
    OPCODE_TRANSPOSES = 1 << 17,
    OPCODE_SELF_PRODUCT = 1 << 18,
    OPCODE_PRODUCT_CHAIN = 1 << 19,
    OPCODE_WORTH_HOISTING = 1 << 20,
    OPCODE_TRANSPOSES_LEFT = 1 << 21,
    OPCODE_ONE_PER_ROW = 1 << 22, /* a table with a row for each pair */
    OPCODE_KEEPS_SIDES = 1 << 23, /* distinct rows or columns, not cells */
    OPCODE_SUMS = 1 << 24,
    OPCODE_SQUARES = 1 << 25,
    OPCODE_REUSABLE = 1 << 26,      /* worth hoisting, and the lineage cache keeps its result */
    OPCODE_MAY_PASS_ON = 1 << 27,   /* where it changes no cell, its result is its input */
    OPCODE_PLAIN_PRODUCT = 1 << 28, /* X %*% Y, in any of its physical forms */
    OPCODE_REPLACES_RANGE = 1 << 29,
    OPCODE_BINDS_ROWS = 1 << 30,
};

/* How tightly a sign binds in a script. */
enum precedence {
    BINDS_LOOSEST,
    BINDS_OR,
    BINDS_AND,
    BINDS_NOT, /* in DML, !X * Y is !(X * Y) */
    BINDS_COMPARISON,
    BINDS_SUM,
    BINDS_PRODUCT,
    BINDS_REMAINDER,
    BINDS_MATRIX_PRODUCT,
    BINDS_POWER,
    BINDS_TIGHTEST
};

/* How SystemDS chooses between the driver and the cluster: see "systemds/placement.h". */
enum placement_rule {
    PLACED_AS_ITS_CLASS,
    PLACED_BY_SIZE,
    PLACED_LOCALLY, /* it has no distributed form */
    PLACED_AS_DATA, /* it reads or writes a variable or a file */
    PLACED_AS_UNARY,
    PLACED_AS_AGGREGATE,
    PLACED_AS_ROW_AGGREGATE,
    PLACED_AS_COLUMN_AGGREGATE,
    PLACED_AS_CELLWISE,
    PLACED_AS_PRODUCT,
    PLACED_WITH_ANY_INPUT,
};

/* What one run computes and touches: see "systemds/work.h". */
enum work_rule {
    WORK_AS_ITS_CLASS,
    WORK_NONE,
    WORK_OF_COPY,
    WORK_OF_FILE,
    WORK_OF_SLICE,  /* it reads only what it returns */
    WORK_OF_UPDATE, /* a copy, unless it is in place */
    WORK_PER_CELL,
    WORK_OF_FUNCTION, /* exp, log, ... of each cell */
    WORK_OF_LOOKUPS,
    WORK_OF_GENERATING,
    WORK_OF_SORTING,
    WORK_OF_PRODUCT,
    WORK_OF_CHAIN,
    WORK_OF_SAMPLED_PRODUCT, /* only the cells where its first input is not zero */
    WORK_OF_ELIMINATION,
    WORK_OF_SPECTRUM,
    WORK_OF_CONVOLUTION,
    WORK_OF_FILTER_GRADIENT,
    WORK_OF_DATA_GRADIENT,
};

/* What it sends over the network when it is distributed. */
enum traffic_rule {
    TRAFFIC_AS_ITS_CLASS,
    TRAFFIC_NONE,
    TRAFFIC_BROADCASTS, /* all inputs but the largest */
    TRAFFIC_JOINS,      /* shuffles two or more inputs; its "map" form broadcasts */
    TRAFFIC_SHUFFLES_INPUTS,
    TRAFFIC_SHUFFLES_RESULT,
    TRAFFIC_SHUFFLES_ALL,
    TRAFFIC_REPLICATES, /* each factor, once per block of the other */
};

/* What it demands of its operands' shapes: see "systemds/fit.h". */
enum fit_rule {
    FIT_AS_ITS_CLASS,
    FIT_CELLS,
    FIT_SAME_ROWS,
    FIT_SQUARE,
    FIT_ONE_CELL,
    FIT_AS_MANY_CELLS,
    FIT_EDGES, /* those along which it appends */
    FIT_RANGE,
};

/* The operators that advice looks for. */
enum idiom {
    IDIOM_NONE,
    IDIOM_ADDS,
    IDIOM_CHOOSES,
    IDIOM_FINDS_NAN,
    IDIOM_INVERTS,
    IDIOM_IS_GREATER,
    IDIOM_IS_LESS,
    IDIOM_SORTS,
    IDIOM_TOTALS,
};

/* The side of the square blocks that a distributed matrix is cut into. */
enum { BLOCK_SIZE = 1000 };

/* See "systemds/size_rules.h". */
struct application;
typedef struct value size_rule(const struct application *use);
typedef double cell_function(double a, double b);

struct op_class_info {
    const char *name;
    enum placement_rule placement;
    uint32_t flags;
    enum work_rule work;
    enum traffic_rule traffic;
    enum fit_rule fit;
};

struct opcode {
    const char *name;       /* of the instruction */
    uint8_t op_class;       /* enum op_class */
    const char *summary;    /* in words */
    size_rule *size;        /* NULL if only the dump can tell */
    cell_function *compute; /* of two cells; an aggregate applies it to all in turn */
    uint32_t flags;         /* enum opcode_flag, beside those of its class */
    uint8_t layout;         /* enum op_layout */
    uint8_t placement;      /* enum placement_rule */
    uint8_t precedence;     /* enum precedence, of its sign or its formula */
    uint8_t work;           /* enum work_rule */
    uint8_t traffic;        /* enum traffic_rule */
    uint8_t results;        /* with LAYOUT_RESULTS */
    uint8_t fit;            /* enum fit_rule */
    uint8_t idiom;          /* enum idiom */
    uint8_t copies;         /* of its first input, that it makes to work on: see copied_bytes() */
    const char *display;    /* the script's name or sign for it, or NULL to use the dump's */
    const char *formula;    /* "#0 + #1 * #2", where that reads better than a call */
    const char *hops;       /* its names as a hop, between spaces, unless they follow from `name` */
    /* What older releases print. Stored fingerprints depend on this column: never add to it. */
    const char *formerly;
    const char *local; /* the instruction that does the same on the driver, if another does */
};

extern const struct op_class_info op_classes[OP_CLASS_COUNT];
extern const struct opcode opcode_table[];
extern const size_t opcode_count;

/* The row of the description that unknown operators get. */
enum { UNKNOWN_OPCODE = 0 };

/* The row for an instruction's opcode, such as "ba+*" or "map-". */
uint16_t opcode_find(const char *name);

/* Whether a row has exactly this name, or this name after Spark's "map". */
bool opcode_is_listed(const char *name);

/* The row for a hop's operator: that of the local instruction it becomes, so that "ba(+*)"
 * finds "ba+*", "ua(+RC)" finds "uak+" and "r(t)" finds "r'". */
uint16_t opcode_find_hop(const char *name);

/* The first row of that class, or with that flag. */
const struct opcode *opcode_of_class(enum op_class op_class);
const struct opcode *opcode_with(enum opcode_flag flag);

/* Whether it has any of these flags. */
static inline bool opcode_has(const struct opcode *opcode, uint32_t flags) {
    return ((opcode->flags | op_classes[opcode->op_class].flags) & flags) != 0;
}

static inline enum placement_rule opcode_placement(const struct opcode *opcode) {
    return opcode->placement ? opcode->placement : op_classes[opcode->op_class].placement;
}

static inline enum work_rule opcode_work(const struct opcode *opcode) {
    return opcode->work ? opcode->work : op_classes[opcode->op_class].work;
}

static inline enum traffic_rule opcode_traffic(const struct opcode *opcode) {
    return opcode->traffic ? opcode->traffic : op_classes[opcode->op_class].traffic;
}

static inline const char *op_class_name(enum op_class op_class) {
    return op_classes[op_class].name;
}

/* What an instruction is called on the driver, to know it again after recompilation: "ba+*" for
 * "mapmm", "+" for "map+"; else `name` itself. */
const char *local_opcode(const char *name);

/* Whether it is Spark's form with one side broadcast, such as "map+". */
bool opcode_is_mapped(const char *name);

/* Whether it runs in a Java class whose name starts the text: "MMTSJCPInstruction". */
bool opcode_runs_in(const struct opcode *opcode, const char *java_class);

/* Today's spelling, in lower case, of an instruction or a hop that is given in lower case. */
const char *current_opcode(struct arena *arena, const char *name);

/* What a script calls an append of columns, or of rows. */
const char *append_name(bool columns);

/* Whether the script writes it as a sign between its inputs. */
bool opcode_is_infix(const struct opcode *opcode);

/* A minus sign binds less than a power: (-2) ^ X. */
static inline bool literal_needs_brackets(const char *literal, enum precedence context) {
    return *literal == '-' && context > BINDS_POWER;
}

/* How tightly the input at `position` of a sign or a formula must bind to need no parentheses. */
enum precedence opcode_input_binding(const struct opcode *opcode, uint32_t position);

/* 0 without a formula. */
uint32_t opcode_formula_inputs(const struct opcode *opcode);
