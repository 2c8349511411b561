/* What is known about each operator of hops and instructions. */
#pragma once

#include "base/arena.h"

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
};

enum { OPCODE_NAME_SIZE = 30 };

struct opcode {
    char name[OPCODE_NAME_SIZE];
    uint8_t op_class;    /* enum op_class */
    uint8_t layout;      /* enum op_layout */
    const char *display; /* the script's name for it, or NULL to use the dump's */
    const char *summary; /* in words */
};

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

const char *op_class_name(enum op_class op_class);
