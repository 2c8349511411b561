/* A run's record, summed by the lines of its script. All times are wall time: under a parfor, the
 * time that the loop took is shared out by what its threads did. */
#pragma once

#include "ir/run_record.h"
#include "model/operations.h"

static inline uint64_t line_key(struct location location) {
    return map_pair(location.file, location.first);
}

/* One kind of wait, on one line or in the whole run. */
struct waited {
    double seconds, count, jobs, bytes;
    VEC(struct location) causes; /* the lines that read the file, or whose lazy work ran */
};

/* A result beside what the first plan said of it. */
struct compared_size {
    const struct measured_size *largest;  /* NULL for a scalar */
    const struct measured_size *smallest; /* NULL unless it varied */
    const struct measured_size *planned;  /* or NULL */
    const char *opcode;
};

struct line_time {
    struct location location; /* one line; unknown for time that belongs to none */
    double seconds;           /* exclusive; its waits are part of it */
    double total_seconds;     /* with the bodies and the calls that start on it */
    double thread_seconds;    /* as `seconds`, but summed over threads */
    double runs;              /* of the statement; calls, for a function's first line */
    double trips;             /* of a loop, over all its runs */
    double reused;            /* results that came from the lineage cache */
    enum timed_kind control;  /* the loop, branch or function that starts here, else TIMED_OP */
    int64_t workers, busy_workers;
    bool is_remote;
    unsigned ran_on, planned_on; /* a bit per enum exec_type, for operations on data */
    struct compared_size result; /* the largest that it assigns */
    struct compared_size widest; /* the largest value that it makes */
    struct compared_size miss;   /* the worst of the estimates that are far off; may be none */
    struct waited waits[TIMED_KIND_COUNT - TIMED_READ];
};

struct line_times {
    struct model *model;
    const struct run_record *record;
    VEC(struct line_time) lines; /* by file and line; that of unknown place is first */
    double seconds;
    struct waited waits[TIMED_KIND_COUNT - TIMED_READ];
    /* For each node of the record: */
    double *node_seconds, *node_totals;
    uint32_t *node_line; /* in `lines` */
    bool *is_folded;     /* it lies in a built-in function, and counts on the line of the call */
};

/* NULL unless the plan came with a record. */
const struct line_times *plan_times(struct model *model, bool opens_builtins);

/* How often an operation's statement really ran; UNKNOWN without a record. */
double measured_runs(struct model *model, uint32_t op);

static inline const struct waited *waited_for(const struct waited *waits, enum timed_kind kind) {
    return &waits[kind - TIMED_READ];
}

static inline struct line_time *line_of_node(const struct line_times *times, uint32_t node) {
    return &times->lines.items[times->node_line[node]];
}

static inline double share_of_time(const struct line_times *times, double seconds) {
    return times->seconds > 0 ? seconds / times->seconds : 0;
}

/* Whether its total holds more than its own time. */
static inline bool line_starts_more(const struct line_time *line) {
    return line->total_seconds > line->seconds * 1.001;
}

/* NULL for a line that did not run. */
struct line_time *line_time_at(const struct line_times *times, struct location location);

/* Indices into `lines`, slowest first. */
ranked_vec slowest_lines(struct arena *arena, const struct line_times *times);

/* What it takes in memory: as measured or estimated, else by its shape, else UNKNOWN. */
double extent_bytes(const struct measured_size *extent);

/* The share of its cells that are not 0, or UNKNOWN. Both take NULL. */
double measured_density(const struct measured_size *extent);

/* The estimate divided by the truth; 0 where either is unknown. */
double estimate_ratio(const struct compared_size *size);

/* Where the operation really ran: a reblock or checkpoint of small data stays on the driver. */
enum exec_type real_exec(const struct timed_node *node);
