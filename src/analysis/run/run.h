/* The sections of a log that belong to one execution of a script. */
#pragma once

#include "ir/error_report.h"
#include "ir/statistics.h"
#include "model/model.h"

/* Any part may be missing, but not all. */
struct run {
    const struct dump *dump;
    uint32_t line;
    const struct section *plan; /* runtime or hops */
    VEC(const struct section *) recompiled;
    const struct section *statistics;
    const struct section *site_statistics; /* ORIGIN_SITES */
    const struct section *error;
};

typedef VEC(struct run) run_vec;

/* In the dump's order. Every program plan is in a run of its own; lineage and code generation
 * plans are in none. */
run_vec find_runs(struct arena *arena, const struct dump *dump);

/* The index of the last run that starts at or before `line`, or else 0. */
uint32_t run_at_line(run_vec runs, uint32_t line);

/* Each is NULL where the run lacks it. */
static inline struct model *run_model(const struct run *run) {
    return run->plan ? run->plan->model : NULL;
}

static inline const struct plan *run_plan(const struct run *run) {
    return run->plan ? run->plan->plan : NULL;
}

static inline const struct statistics *run_statistics(const struct run *run) {
    return run->statistics ? run->statistics->statistics : NULL;
}

static inline const struct error_report *run_error(const struct run *run) {
    return run->error ? run->error->error : NULL;
}

static inline const struct run_record *run_record(const struct run *run) {
    return plan_record(run_plan(run));
}

/* Such as FIGURE_EXECUTION or FIGURE_SPARK_EXECUTED, as printed or measured; negative where
 * unknown. */
double run_figure(const struct run *run, enum figure figure);

/* What the rows of a run's heavy hitter table stand for. */
enum hitter_kind {
    HITTER_INSTRUCTION,
    HITTER_FUNCTION, /* one the plan defines, or a name that is no opcode */
    HITTER_RUNTIME,  /* the runtime's own work, which no plan prints: rlit, ParFor-ESP */
};

/* One row, or the rows of all parfor threads' copies of a function. */
struct hitter {
    const struct heavy_hitter *row; /* the first; for its line and its script lines */
    const char *name;               /* without "_t3" and the script place: "sp_mapmm", "loss" */
    const char *opcode;             /* the name without the prefix of its execution type */
    enum hitter_kind kind;
    enum exec_type exec;
    /* Its time holds that of other rows: a function, eval or paramserv. */
    bool is_inclusive;
    double seconds;
    int64_t count;
    uint32_t threads;  /* copies that were merged; 0 if it has none */
    uint32_t function; /* of the run's plan; NO_INDEX if none or several have its name */
};

struct hitters {
    VEC(struct hitter) all;     /* slowest first */
    double instruction_seconds; /* the sum over those that are not inclusive */
    bool are_thread_times;      /* several threads' times were added up */
};

/* Empty if the run has no such table. */
struct hitters *find_hitters(struct arena *arena, const struct run *run);

/* The time of each block of a run. A record has measured it. From a plain log it is an estimate:
 * each heavy hitter's time is shared among its sites, by their work times their solved runs. */

/* One block's operations of a hitter's opcode, or its calls of that function. */
struct site {
    struct model *model; /* the run's, or a recompiled block where that has no candidate */
    uint32_t block, op;  /* the first of them in the block */
    uint32_t op_count;
    uint32_t loop_depth; /* the loops around calls included */
    double most_runs;    /* of all `op_count` operations together; UNKNOWN where it takes a guess */
    bool may_run_less;   /* than that: a branch lies on the way, or the run failed */
    bool is_replanned;   /* it matches only if recompilation moved it, as mapmm to ba+* */
    bool is_fused;       /* or only if recompilation made the opcode from others of its class */
    /* The function around it, where that took under a tenth of the row's time; else NULL. */
    const struct hitter *cheap_in;
    double runs, seconds; /* estimated by block_times_of(); else UNKNOWN */
};

typedef VEC(struct site) site_vec;

static inline const struct operation *site_op(const struct site *site) {
    return &site->model->plan->ops.items[site->op];
}

/* A hitter, and the blocks that may have counted into it. */
struct counted_row {
    const struct hitter *hitter;
    site_vec sites;
};

typedef VEC(struct counted_row) counted_row_vec;

/* Deepest in loops first, then most often run, but cheap ones last; before all that, by time. */
int likeliest_site_first(const void *left, const void *right);

/* Each hitter's sites, in that order. */
counted_row_vec find_sites(struct arena *arena, const struct run *run,
                           const struct hitters *hitters);

/* For each block of the plan, the runs of its own operations: its trips and branches, fitted to the
 * rows' counts. With `ended_early`, even trips that the plan fixes may have been fewer. */
double *solve_runs(struct arena *arena, struct model *model, counted_row_vec rows,
                   bool ended_early);

struct block_time {
    const char *function;           /* its key */
    uint32_t first_line, last_line; /* 0 where unknown */
    uint32_t block;                 /* of the run's plan; NO_INDEX from a record */
    double seconds;                 /* exclusive; summed over threads, if the hitters are */
    double runs;
    const struct hitter *heaviest; /* the row that gave it most; NULL from a record */
};

struct block_times {
    VEC(struct block_time) blocks; /* those with any time, slowest first */
    double seconds;                /* their sum */
    double unplaced_seconds;       /* of rows that have no site in the plan */
    counted_row_vec rows;          /* in the order of the hitters; their sites have `seconds` */
    const double *runs; /* per block of the plan; NULL from a record, or without a plan */
};

/* Empty without heavy hitters. */
struct block_times *block_times_of(struct arena *arena, const struct run *run,
                                   const struct hitters *hitters);

/* The most likely first. `hitter` is one of those that the times were made from. */
static inline site_vec timed_sites(const struct block_times *times, const struct hitter *hitter) {
    return times->rows.items[hitter - times->rows.items->hitter].sites;
}

/* Where in the plan a run failed, and where the inputs of that operation came from. */

/* A value that the failed operation depends on. Steps are a tree, in preorder. */
struct input_step {
    uint32_t depth;      /* 0: an input of the failed operation */
    uint32_t op;         /* that computed it; NO_INDEX for a parameter or a loop's variable */
    symbol variable;     /* the script's name for it, or 0 */
    uint32_t input;      /* which of its reader's variable inputs it is, from 0 */
    bool is_alternative; /* another place that may have set the same input as the step before */
    bool is_repeated;    /* an earlier step is the same operation, and has its inputs */
    bool is_cut;         /* its inputs were not followed */
    bool loses_size;     /* its size is unknown, and that of its inputs is not */
};

struct failure_site {
    struct model *model; /* the run's, or a recompiled block that holds the very instruction */
    uint32_t op;
    bool is_exact;     /* the opcode and all names agree; else this is the best guess */
    bool lacks_memory; /* the error is an OutOfMemoryError */
    uint32_t rivals;   /* other operations that match as well */
    VEC(struct input_step) inputs;
};

/* NULL if the run did not fail, or nothing in its plans matches. Without `whole`, only the
 * nearest inputs are traced. */
struct failure_site *find_failure_site(struct arena *arena, const struct run *run, bool whole);

/* In the run's plan: of the operations of the class that Java's trace names, the first to run that
 * the heap cannot safely hold, or else the largest. NO_INDEX without such an error or operation. */
uint32_t find_out_of_memory(const struct run *run);

/* For a plan with a record: where the run stopped, as near as the plan allows; else NO_INDEX. */
uint32_t stopped_operation(struct model *model);

/* What recompilation made of the plan's blocks. */
enum replan_kind { REPLAN_TO_DISTRIBUTED, REPLAN_TO_LOCAL, REPLAN_REMOVED, REPLAN_ADDED };

/* Scalar steps that were folded into constants are no change. */
struct replan {
    enum replan_kind kind;
    const char *opcode; /* as the first plan prints it; for REPLAN_ADDED, as the reprint does */
    uint32_t count;
};

/* Reprints of one block that differ from its first plan in the same way. */
struct block_version {
    const struct section *first; /* the earliest of them */
    uint32_t prints;
    VEC(struct replan) changes; /* those that they all share */
    uint32_t sized;             /* results whose dimensions became known */
    uint32_t largest;           /* of those, in first->plan; else NO_INDEX */
};

struct recompiled_block {
    /* What the reprints are compared with: a block of the run's plan, or else the first reprint. */
    struct model *model;
    uint32_t block;
    uint32_t prints;
    bool changes_operations;
    VEC(struct block_version) versions; /* only those that differ, in the log's order */
};

struct recompilation {
    uint32_t predicate_prints;           /* the run's other reprints are of blocks */
    VEC(struct recompiled_block) blocks; /* those that changed operations first */
};

struct recompilation *find_recompilation(struct arena *arena, const struct run *run);
