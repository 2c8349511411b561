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

/* What the probe says of a script beyond its plans: files, lines, hops, signatures and data.
 * Both plans point to it. For a dump with --source it holds only a file and the blocks' lines. */
#define SCRIPT_TITLE "# SCRIPT (version "
enum { SCRIPT_VERSION = 1, MILLIONTHS = 1000000 };

/* Lines of a file in `files`. Unknown where `first` is 0. */
struct location {
    uint32_t file, first, last;
};

enum file_kind { FILE_SCRIPT, FILE_SOURCED, FILE_BUILTIN };

/* The script itself is the first. */
struct script_file {
    const char *path; /* from the folder in which it was compiled */
    enum file_kind kind;
    string_vec lines;
};

/* In bytes. `executors` is 0 where no cluster was stated. */
struct machine {
    const char *mode; /* HYBRID, SINGLE_NODE or SPARK */
    int64_t heap, cores;
    int64_t executors, executor_memory, executor_cores;
    const char *config;     /* SystemDS's configuration file, or NULL */
    int64_t buffer_percent; /* of the heap, for its buffer pool; 0 without that file */
};

enum size_origin { SIZE_BY_OPTION, SIZE_BY_METADATA, SIZE_BY_SCRIPT, SIZE_MISSING, SIZE_BY_FILE };

/* How a file is read, as the read(), its metadata and --input say together. */
struct file_layout {
    const char *file;   /* where it is or would be: in the current folder, or beside the script */
    const char *format; /* "csv", "libsvm", "mm", "binary", ...; "" if nobody says */
    const char *separator, *index_separator; /* "" where only the run can tell the layout */
    const char *missing_words;               /* naStrings, one on each line */
    const char *schema;                      /* "FP64,STRING", or "" */
    bool has_header, is_frame;
    bool fills_in; /* an empty cell is not 0 */
};

/* A read() that the compiler saw, if only in a branch that it then removed. */
struct described_read {
    const char *path;
    enum size_origin origin;
    const char *sized_by; /* the metadata's file, or the path as --input spelt it */
    struct location location;
    struct file_layout layout;
    int64_t rows, cols, nonzeros; /* before --scale; or UNKNOWN */
    /* From its data file. */
    double share_counted;     /* 0 if none of it, and below 1 where the rest is extrapolated */
    const char *column_types; /* of a frame: n for numbers, t for text; or NULL */
};

struct parameter {
    const char *name;
    enum data_type data_type;
    const char *value_type;    /* FP64, STRING, ... */
    const char *default_value; /* as the script spells it; "" for none */
};

typedef VEC(struct parameter) parameter_vec;

struct signature {
    const char *key; /* as in struct function */
    struct location location;
    parameter_vec parameters, results;
};

/* In the operator's order. Hop plans leave out the literals. */
struct hop_input {
    const char *key;     /* "rows", "pattern", ...; "" where inputs go by position */
    uint32_t hop;        /* in `hops`; NO_INDEX for a literal */
    const char *literal; /* NULL for a hop */
    const char *value_type;
};

/* A statement of a script, or the head of a loop or a branch. Inlining makes a copy of it for each
 * call. */
struct statement {
    struct location location;
    uint32_t caller;    /* the earlier statement whose call it was inlined at, or NO_INDEX */
    int64_t rows, cols; /* of the matrix that it assigns, as the compiler last saw it; or UNKNOWN */
};

/* A hop's result is what this statement gives a variable. */
struct assignment {
    uint32_t statement;
    const char *variable;
};

/* Also those of predicates, which the hop plan lacks. Inputs come before their readers. */
struct script_hop {
    const char *name; /* of the variable that gets it, or one that the compiler made up */
    enum data_type data_type;
    struct location location;
    uint32_t statement;                          /* or NO_INDEX */
    uint32_t first_assignment, assignment_count; /* from the innermost statement */
    uint32_t column; /* where its expression starts, from 1; 0 is unknown */
    struct shape shape;
    int64_t result_bytes, total_bytes; /* SystemDS's estimates, which dumps round to MB */
    uint32_t first_input, input_count;
    uint32_t block;            /* of the runtime plan */
    uint32_t op;               /* in the hop plan, or NO_INDEX */
    uint32_t instruction;      /* the last that computes it, in the runtime plan, or NO_INDEX */
    const char *path, *format; /* of a read or write, else NULL; "" for a computed path */
    bool writes;
};

/* What belongs to an operation, block or function of either plan. */
struct script_link {
    struct location location;
    uint32_t item;        /* an operation's hop, a function's signature, or NO_INDEX */
    uint32_t statement;   /* of an operation, or NO_INDEX */
    int64_t estimate;     /* of an instruction, where no hop tells it: see compiled_need() */
    const char *variable; /* of a for loop; NULL if the probe did not tell */
};

struct mistake {
    struct location location;
    const char *message;
};

/* The text as it was read, from which all of the above is derived and --raw prints. */
enum field_type { FIELD_INTEGER = 'i', FIELD_STRING = 's', FIELD_WORD = 'w' };

struct script_field {
    enum field_type type;
    int64_t integer;
    const char *text;
};

struct script_entry {
    const char *keyword;
    uint32_t line;
    uint32_t first_field, field_count;
};

struct script_info {
    struct arena *arena;
    VEC(struct script_entry) entries;
    VEC(struct script_field) fields;
    struct plan *hop_plan,
        *runtime_plan; /* NULL after a mistake and with --source; a baseline has no hops */
    struct run_record *measured;   /* NULL unless the probe also watched it run */
    struct python_program *python; /* NULL unless a Python program generated it */

    const char *systemds; /* its version */
    struct machine machine;
    VEC(struct script_file) files;
    VEC(struct described_read) reads;
    VEC(struct signature) signatures;
    VEC(struct statement) statements;
    VEC(struct assignment) assignments;
    VEC(struct script_hop) hops;
    VEC(struct hop_input) inputs;
    VEC(struct mistake) mistakes;
    VEC(struct stated_fact) facts;
    struct map fact_of_site;
    VEC(struct script_link) links;
    struct map link_of_line; /* by the dump's line, which a rewritten plan keeps */
};

/* `line` is 0 for an entry that was not read. The fields that are added next are its own. */
void script_add_entry(struct script_info *script, const char *keyword, uint32_t line);
void script_add_field(struct script_info *script, struct script_field field);

/* Derives everything from the entries and the plans, anew. Refuses what does not fit together. */
void script_derive(struct script_info *script, const struct diagnostics *diagnostics);

/* Both plans and the entries, as the probe printed them. */
struct writer;
void write_raw_script(struct writer *out, const struct script_info *script);
void write_script_entries(struct writer *out, const struct script_info *script);
void write_script_string(struct writer *out, const char *text);

struct script_link *script_add_link(struct script_info *script, uint32_t dump_line,
                                    struct location location);

/* Whether the plan came from the probe, and so has a twin of hops. */
static inline bool plan_is_compiled(const struct plan *plan) {
    return plan->script && plan->script->runtime_plan;
}

/* The following take any plan, and give NULL or an unknown place where nothing is known. */

/* The Python API runs it on a single node, and evicts nothing. */
static inline bool plan_is_python(const struct plan *plan) {
    return plan->script && plan->script->python;
}

static inline double plan_buffer_percent(const struct plan *plan) {
    return plan->script ? (double)plan->script->machine.buffer_percent : 0;
}

/* For the `line` of an operation, block or function. */
const struct script_link *script_link_at(const struct plan *plan, uint32_t dump_line);

/* The hop behind an instruction, or more about a hop. */
const struct script_hop *script_hop_of(const struct plan *plan, uint32_t op);

/* The statement of an operation of the runtime plan, or NO_INDEX. */
uint32_t statement_of(const struct plan *plan, uint32_t op);

const struct signature *script_signature(const struct plan *plan, uint32_t function);

bool script_writes(const struct script_info *script, const char *path);

/* The first line of the block or operation that an assumption of that kind is about. */
struct location site_written_at(const struct plan *plan, enum assumption_kind kind, uint32_t site);

/* "" where the file has no such line. */
const char *script_text(const struct script_info *script, uint32_t file, uint32_t line);

/* Its lines, each with a newline. */
const char *script_file_text(struct arena *arena, const struct script_file *file);

/* What a baseline keeps of its script beside the runtime plan: the machine, the functions'
 * signatures, the loops' variables and SystemDS's estimates. Nothing in it tells a line. */
#define KEPT_TITLE "# BASELINE (version "
enum { KEPT_VERSION = 1 };

/* Derives `kept` from its records, anew, and makes it plan->kept. Its runtime plan is then `plan`
 * as it was compiled: with the cores and with `kept` as its script. */
void keep_script(struct plan *plan, struct script_info *kept,
                 const struct diagnostics *diagnostics);

/* Whether an "estimates" record has a field for it. */
static inline bool has_kept_estimate(const struct operation *op) {
    return !op_is_bookkeeping(op);
}

/* Nothing for a plan that keeps none. */
void write_kept_script(struct writer *out, const struct plan *plan);

/* The plan with all that is known of its script, or NULL if nothing is. */
static inline const struct plan *plan_as_compiled(const struct plan *plan) {
    return plan->kept ? plan->kept->runtime_plan : plan_is_compiled(plan) ? plan : NULL;
}
