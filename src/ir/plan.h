/* One tree for hops and instructions: functions hold blocks, blocks hold operations.
 * Everything lives in flat arrays in the dump's order and refers to the rest by index. */
#pragma once

#include "ir/unread.h"
#include "systemds/names.h"
#include "systemds/opcodes.h"

/* Deeper plans are refused, so a walk may recurse on blocks (never on calls or data flow). The
 * library promises to fit a stack of 512 KB, which leaves a level about 400 bytes. */
enum { MAX_NESTING = 1000 };

#define UNKNOWN (-1)

enum exec_type {
    EXEC_NONE, /* a hop that was fused away, or a scalar step */
    EXEC_CP,
    EXEC_SPARK,
    EXEC_MR,
    EXEC_GPU,
    EXEC_FED,
    EXEC_OOC,
    EXEC_CP_FILE,
    EXEC_TYPE_COUNT
};

enum data_type {
    DATA_UNTYPED, /* printed without a type */
    DATA_SCALAR,
    DATA_MATRIX,
    DATA_FRAME,
    DATA_LIST,
    DATA_TENSOR,
    DATA_OBJECT,
    DATA_UNKNOWN,
    DATA_TYPE_COUNT
};

/* Their places in every plan's `value_types`. */
enum { STRING_VALUE_TYPE = 1, FP64_VALUE_TYPE, INT64_VALUE_TYPE, BOOLEAN_VALUE_TYPE };

enum operand_role {
    ROLE_OPTION,    /* a word that tunes the operation: LEFT, 1000, margin=rows */
    ROLE_INPUT,     /* a variable or a hop that is read; the variables that rmvar frees */
    ROLE_LITERAL,   /* a constant input */
    ROLE_OUTPUT,    /* a variable that is written, or that createvar declares */
    ROLE_THREADS,   /* the thread count, wherever the opcode keeps it */
    ROLE_PATH,      /* the file of a createvar or a write */
    ROLE_LABEL,     /* the name after PRead, PWrite and Fed */
    ROLE_NAMESPACE, /* of the callee that follows */
    ROLE_CALLEE,    /* a function's name; for paramserv's upd= and agg=, its whole key */
    ROLE_FIELD,     /* MR-Job: the label of the line that the following operands stand on */
    ROLE_STEP,      /* MR-Job: the opcode of an MR instruction, whose operands follow */
};

/* How an operand was spelled. */
enum operand_flag {
    OPERAND_SAYS_TRUE = 1,  /* ends in ".true" */
    OPERAND_SAYS_FALSE = 2, /* ends in ".false" */
    OPERAND_MARKED = 4,     /* stands between pilcrows */
    OPERAND_NEW_LINE = 8,   /* follows a newline instead of a space */
    OPERAND_GLUED = 16,     /* follows the one before without a space */
    OPERAND_IN_INPUTS = 32, /* hops: stands in the list of inputs */
};

struct operand {
    symbol name; /* the variable, literal or word, without key and type; 0 for a hop input */
    union {
        symbol key;      /* of key=value, else 0 */
        uint32_t hop_id; /* where operand_is_hop() */
    };
    /* ROLE_INPUT: the operation of the same block that last wrote it (perhaps a cpvar, or the
     * createvar of a file), else NO_INDEX. ROLE_CALLEE: the function. */
    uint32_t source;
    uint8_t role;       /* enum operand_role */
    uint8_t data_type;  /* enum data_type */
    uint8_t value_type; /* in plan->value_types */
    uint8_t flags;      /* enum operand_flag */
};

/* Each may be UNKNOWN. A hop prints 0 x 0 for a scalar. */
struct shape {
    int64_t rows, cols, nonzeros;
    int64_t block_sizes[2];
    uint8_t block_size_count; /* 1.x prints two */
};

#define ESTIMATE_MAX INT64_MAX

/* A hop's memory in whole MB: UNKNOWN where it prints "-", ESTIMATE_MAX for "MAX". */
struct estimate {
    int64_t inputs, intermediate, output, total;
    bool braces; /* old releases print {} */
};

enum operation_flag {
    OPERATION_EXIT = 1,       /* the rmvar after a control block's children */
    OPERATION_REBLOCK = 2,    /* hops: [rblk] */
    OPERATION_CHECKPOINT = 4, /* hops: [chkpt] */
    OPERATION_FOUT = 8,       /* hops: the result stays at the federated sites */
    OPERATION_LOUT = 16,      /* hops: the result comes back */
    OPERATION_IS_HOP = 32,
};

/* A hop's operands are the words after its operator, then its inputs. "TRead X" has the input X,
 * "TWrite X" the output X; any other hop's result is unnamed and reached through `source`. */
struct operation {
    uint32_t line;
    uint32_t block;
    uint32_t first_operand, operand_count;
    symbol opcode; /* as printed: "ba+*", "ba(+*)", "TRead", "MR-Job" */
    /* Of the result, in plan->shapes; 0 is all unknown. An instruction takes it from the createvar
     * of its first output, and a cpvar or mvvar from its source. */
    uint32_t shape;
    union {
        uint32_t hop;           /* in plan->hops, for hops */
        uint32_t before_output; /* instructions: so many operands hold no output */
    };
    uint16_t info; /* in opcode_table */
    uint8_t exec;  /* enum exec_type */
    uint8_t flags; /* enum operation_flag */
};

struct hop {
    uint32_t id;
    uint32_t estimate; /* in plan->estimates; 0 is all unknown */
    symbol update;     /* the in-place marker that follows the non-zeros, else 0 */
    symbol suffix;     /* the type letters that some builds print after the shape, else 0 */
    symbol note;       /* what someone wrote after the hop, else 0 */
};

enum block_kind {
    BLOCK_GENERIC,
    BLOCK_IF,
    BLOCK_ELSE, /* the next sibling of its IF, as it is printed */
    BLOCK_WHILE,
    BLOCK_FOR,
    BLOCK_PARFOR,
    BLOCK_PREDICATE, /* a recompiled predicate */
};

enum tristate { UNSTATED, STATED_FALSE, STATED_TRUE };

/* Blocks are in preorder: the children of b are b + 1, then each child's `end`, up to b's `end`. */
struct block {
    uint32_t line;
    uint32_t function;
    uint32_t parent; /* NO_INDEX at the top of a function */
    uint32_t end;
    uint32_t first_op, end_op; /* its own operations: the predicate of a control block */
    uint32_t first_exit,
        end_exit; /* exit instructions; those of an IF with an ELSE are the ELSE's */
    uint32_t first_line, last_line; /* of the script; 0 is unknown. An ELSE has its IF's. */
    symbol in_place;                /* "A, B" of in-place=[A, B] */
    uint16_t depth;                 /* 0 at the top of a function */
    uint16_t loop_depth;            /* loops around its own operations, itself included */
    uint16_t indent;                /* pairs of dashes as printed */
    uint8_t kind;                   /* enum block_kind */
    uint8_t recompile;              /* enum tristate */
    uint8_t unset_lines;            /* bit 0: first_line was printed as -1; bit 1: last_line */
    bool has_in_place;
    bool trailing_space;
    bool implicit; /* not printed: holds the operations of a fragment that starts inside a block */
};

/* By SystemDS's own rule: exit instructions are left out. Hops count by execution type, and as
 * reblocks and checkpoints by their flags. */
struct counts {
    uint32_t cp;
    uint32_t distributed; /* Spark and MapReduce, reblocks and checkpoints among them */
    uint32_t reblocks, checkpoints;
    uint32_t gpu, federated, out_of_core;
    uint32_t printed, printed_distributed; /* all in the text */
    uint32_t calls;
};

struct function {
    symbol key;  /* "namespace::name", or "MAIN" */
    symbol name; /* without the namespace; "main" */
    uint32_t line;
    uint32_t first_block, end_block;
    uint32_t first_op, end_op;
    struct counts counts;
    uint8_t recompile; /* enum tristate */
    bool unoptimized;  /* the second copy, which only eval() runs. Calls never resolve to it. */
    bool loaded; /* a built-in that is compiled only for eval(), and printed like such a copy */
    bool external;
    bool implicit;  /* not printed: the main program of a fragment or of a recompiled block */
    bool undefined; /* called, but not in the dump; it has no blocks */
};

/* An entry of the printed FUNCTION CALL GRAPH. */
struct call_tree_entry {
    uint32_t line;
    uint32_t function;
    uint32_t depth; /* 0: called by the main program */
    bool recursive;
};

enum { MAX_REMOTE_FIGURES = 3 };

/* A "local/remote" line of the header. Figures are UNKNOWN where it prints "?" or nothing. */
struct resources {
    uint32_t line; /* 0 if the dump has none */
    int64_t local;
    int64_t remote[MAX_REMOTE_FIGURES];
    uint8_t remote_count; /* 0 for "2/" */
};

/* Each line is 0 where the dump lacks it. */
struct plan_header {
    uint32_t title_line, program_line, functions_line, call_tree_line;
    symbol mode; /* RUNTIME, HOPS, RECOMPILE_HOPS, ... */
    struct resources budget_mb, cores;
    symbol distributed_label;          /* "SP" or "MR"; 0 if PROGRAM has no size */
    int64_t cp_size, distributed_size; /* as PROGRAM states them, else UNKNOWN */
};

struct plan {
    struct arena *arena;        /* its owner */
    struct script_info *script; /* its script's files and lines, or NULL */
    struct script_info *kept;   /* of a script's baseline: see keep_script(); else NULL */

    struct symbols symbols;
    struct plan_header header;
    bool is_hops;
    bool is_recompiled; /* one reprinted block, in an implicit main program */
    bool is_fragment;   /* it lacks the PROGRAM line, or lines were elided */
    bool is_truncated;  /* as its section says */
    bool closed;        /* the empty line that ends a plan was there */
    uint32_t main;      /* in `functions`; always present */
    VEC(struct function) functions;
    VEC(struct block) blocks;
    VEC(struct operation) ops;
    VEC(struct operand) operands;
    VEC(struct shape) shapes;
    VEC(struct hop) hops;
    VEC(struct estimate) estimates;
    VEC(struct call_tree_entry) call_tree;
    unread_lines unread;
    VEC(const struct plan *) reprints; /* its blocks, as the log shows them recompiled */
    VEC(symbol) value_types;           /* "FP64", "STRING", ...; the first is "" */
};

static inline const char *plan_text(const struct plan *plan, symbol name) {
    return symbol_text(&plan->symbols, name);
}

#define EACH_OPERAND(operand, plan, op)                                                            \
    for (const struct operand *(operand) = (plan)->operands.items + (op)->first_operand,           \
                              *operand##_end = (operand) + (op)->operand_count;                    \
         (operand) < operand##_end; (operand)++)

static inline const struct opcode *op_info(const struct operation *op) {
    return &opcode_table[op->info];
}

/* Whether its operator has any of these opcode flags. */
static inline bool op_has(const struct operation *op, uint32_t flags) {
    return opcode_has(op_info(op), flags);
}

static inline enum op_class op_class_of(const struct operation *op) {
    return (enum op_class)opcode_table[op->info].op_class;
}

/* createvar, cpvar, assignvar, mvvar, rmvar, TRead and TWrite: they compute nothing. */
static inline bool op_is_bookkeeping(const struct operation *op) {
    return op_has(op, OPCODE_BOOKKEEPING);
}

static inline bool exec_is_distributed(enum exec_type exec) {
    return exec == EXEC_SPARK || exec == EXEC_MR;
}

/* As it is printed, whether it computes or not. */
static inline bool op_is_distributed(const struct operation *op) {
    return exec_is_distributed(op->exec);
}

static inline const struct shape *op_shape(const struct plan *plan, const struct operation *op) {
    return &plan->shapes.items[op->shape];
}

static inline const struct block *op_block(const struct plan *plan, const struct operation *op) {
    return &plan->blocks.items[op->block];
}

/* The function that holds the operation with this index. */
static inline uint32_t function_of_op(const struct plan *plan, uint32_t op) {
    return op_block(plan, &plan->ops.items[op])->function;
}

/* NULL for an instruction. */
static inline const struct hop *op_hop(const struct plan *plan, const struct operation *op) {
    return op->flags & OPERATION_IS_HOP ? &plan->hops.items[op->hop] : NULL;
}

/* All unknown for an instruction. */
static inline const struct estimate *op_estimate(const struct plan *plan,
                                                 const struct operation *op) {
    return &plan->estimates.items[op->flags & OPERATION_IS_HOP ? op_hop(plan, op)->estimate : 0];
}

static inline bool operand_is_string(const struct operand *operand) {
    return operand->data_type == DATA_SCALAR && operand->value_type == STRING_VALUE_TYPE;
}

/* Whether it refers to a hop by id, and so has no name and no key. */
static inline bool operand_is_hop(const struct operand *operand) {
    return operand->role == ROLE_INPUT && (operand->flags & OPERAND_IN_INPUTS);
}

/* The operation of the same block that computed an input; NULL for any other operand. */
static inline const struct operation *input_producer(const struct plan *plan,
                                                     const struct operand *operand) {
    return operand->role == ROLE_INPUT && operand->source != NO_INDEX
               ? &plan->ops.items[operand->source]
               : NULL;
}

static inline bool block_is_loop(const struct block *block) {
    return block->kind == BLOCK_WHILE || block->kind == BLOCK_FOR || block->kind == BLOCK_PARFOR;
}

static inline bool block_counts(const struct block *block) {
    return block->kind == BLOCK_FOR || block->kind == BLOCK_PARFOR;
}

/* The first operand in that role, or NULL. */
const struct operand *op_operand(const struct plan *plan, const struct operation *op,
                                 enum operand_role role);

/* The function that a call names, or NO_INDEX: not a call, a built-in, or a hop before 3.x. */
uint32_t op_callee(const struct plan *plan, const struct operation *op);

/* local_opcode() for an instruction or a hop. */
const char *op_local_opcode(const struct plan *plan, const struct operation *op);

/* The thread count, or UNKNOWN where the instruction has none. */
int64_t op_threads(const struct plan *plan, const struct operation *op);

/* An input's source, followed through cpvar, assignvar and mvvar while they stay in the block. */
uint32_t operand_origin(const struct plan *plan, const struct operand *operand);

/* The operator as a script spells it: "%*%", "rbind". */
const char *op_script_name(const struct plan *plan, const struct operation *op);

/* Over plan->ops[first, end). */
struct counts count_operations(const struct plan *plan, uint32_t first, uint32_t end);

/* Unoptimized copies count only as printed. */
struct counts count_plan(const struct plan *plan);

/* Whether its script lines overlap these. An unknown first line counts as line 1. */
bool block_touches_lines(const struct block *block, uint32_t first, uint32_t last);

/* The ELSE of an IF, or NO_INDEX. */
uint32_t block_else(const struct plan *plan, uint32_t block);

/* Whether its header shows that it was compiled with -exec singlenode. SystemML's does not tell. */
bool plan_is_single_node(const struct plan *plan);

const char *exec_name(enum exec_type exec);        /* "CP", "SPARK", ...; "" for EXEC_NONE */
const char *data_type_name(enum data_type type);   /* "MATRIX", ...; "" for DATA_UNTYPED */
const char *block_kind_name(enum block_kind kind); /* "GENERIC", "IF", ... */
const char *block_keyword(enum block_kind kind);   /* "if", "while", ...; "" for a generic block */
