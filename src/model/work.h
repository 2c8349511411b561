/* The work of a program, and the time that it takes. A cost is in seconds of a nominal core: see
 * work_cost(). docs/work.md states the model. */
#pragma once

#include "model/operations.h"
#include "systemds/work.h"

/* An operation with one set of sizes, as the work rules see it, and how often it runs so. */
struct task {
    struct model *model;
    uint32_t op;
    bool is_fetched;                   /* as fetched_results() tells, for those who care */
    const struct execution *execution; /* NULL where only the dump's own sizes are known */
    struct runs runs;
    struct workload load;
    bool has_vague_size; /* a dimension is a bound, or assumed */
    bool has_assumed_size;
    bool has_unknown_callers; /* `runs` counts only the loops around it */
};

/* By operation, whether it is distributed and a local one of its block needs its result. */
const bool *fetched_results(struct arena *arena, const struct plan *plan);

/* for (struct task task = {model, op}; next_task(&task);) visits each of an operation. It has none
 * if it does no work, or is never reached. */
bool next_task(struct task *task);

/* Whether its result is the content of a file. */
bool op_opens_file(const struct plan *plan, const struct operation *op);

/* An operation's cost in one calling context. */
struct work_part {
    uint32_t op, context; /* NO_INDEX where no call by name leads to it */
    double cost;
};

struct program_work {
    struct work total;
    double cost;        /* of `total` */
    double in_sequence; /* the same, with parfor loops divided by their workers */
    /* The parts of `in_sequence` that rest on assumed trips, and on bounds or assumed sizes. */
    double on_assumed_trips, on_vague_sizes;
    /* Per operation, its part of `in_sequence`. A file is charged to the first that reads it. */
    float *of_op;
    VEC(struct work_part) parts; /* the same by context, for a plan that has a script */
};

const struct program_work *plan_work(struct model *model);

/* The matrices that Spark reads again in each trip of one loop. */
struct looped_data {
    double bytes;
    double sure_bytes; /* the part that rests on no assumption or worst case */
    uint32_t op;       /* reads the largest of them */
    double largest;
    double read;     /* bytes, in the whole run */
    double uncached; /* the share that stays on the executors' disks */
    double seconds;  /* that reading it from there adds */
};

/* The cluster that a plan runs on, and whether it can keep what each loop reads. */
struct cluster {
    double executors, cores; /* of all executors together */
    double cache;            /* bytes, likewise; INFINITY where nothing tells */
    bool is_in_process;      /* Spark ran in the driver, as it does in a record */
    VEC(struct looped_data) loops;
    struct map loop_of_op; /* into `loops`, for the operations that read such matrices */
    double *stored_bytes;  /* by execution: what one run reads of them */
    struct map fetched;    /* the operations whose results go to the driver: 1 if in every trip */
};

const struct cluster *plan_cluster(struct model *model);

/* How long a plan will run: at nominal rates, or as a measured run suggests. */

/* What time goes to. Each but the last two has a rate. */
enum time_part {
    TIME_FLOPS,
    TIME_READ,
    TIME_WRITTEN,
    TIME_STEPS,
    TIME_FILES,
    TIME_RECOMPILING,
    TIME_EVICTING,
    TIME_SPARK,
    TIME_SPARK_START,
    TIME_WARMING, /* the JVM loads and compiles SystemDS's code */
    TIME_PART_COUNT
};

struct forecast {
    double seconds, low_seconds, high_seconds; /* of the execution, without compiling */
    double parts[TIME_PART_COUNT];
    double peak_bytes; /* or UNKNOWN */
    struct rates rates;
    bool is_nominal; /* no measured run stands behind it */
    /* By the index of a line of a compiled script, with all that it calls; else NULL.
     * Starting and warming up belong to no line. */
    const double *line_seconds;
};

const struct forecast *plan_forecast(struct model *model);

/* As JSON spells it. */
const char *time_part_name(enum time_part part);

/* The lines that a script shares with an earlier form of itself. */
struct line_match {
    struct map earlier; /* from a file and a line to its place in `lines` */
    VEC(struct location) lines;
    uint32_t code, earlier_code, matched_code; /* lines with code in the script's own file */
};

struct line_match match_lines(struct arena *arena, struct model *model, struct model *earlier);

/* Unknown for a line that is new or was changed. */
struct location earlier_line(const struct line_match *match, struct location location);

/* What a measured run of a script teaches a plan of it for other data. */
struct like {
    struct model *measured; /* with its own lessons learnt */
    struct line_match lines;
    assumption_vec lessons; /* its assumptions, each with the value that the run had */
    const struct pace *pace;
};

/* For a compiled plan, and one with the record of a finished run. False if that is of another
 * script. The model forgets what it knew. */
bool model_learn(struct model *model, const struct plan *recorded);
