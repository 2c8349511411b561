/* What the rows of a run's heavy hitter table stand for. block_times.h places them. */
#pragma once

#include "analysis/run/run.h"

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
