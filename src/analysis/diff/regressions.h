/* The ways in which a plan can get worse. docs/regressions.md gives the conditions. */
#pragma once

enum regression {
    REGRESSION_NONE,
    REGRESSION_MOVED,   /* from local to distributed */
    REGRESSION_IN_LOOP, /* distributed work that a loop did not hold before */
    REGRESSION_MORE,    /* other distributed work that was added */
    REGRESSION_LOCAL_IN_LOOP,
    REGRESSION_TRIPS,
    REGRESSION_SPARSITY,
    REGRESSION_SHUFFLE,
    REGRESSION_PARFOR,
    REGRESSION_WORK,
    REGRESSION_MEMORY,
    REGRESSION_COUNT
};

struct regression_rule {
    const char *id;   /* "peak-memory"; for REGRESSION_NONE "plan-changed", which --exact minds */
    double tolerance; /* by default */
    const char *title;
};

extern const struct regression_rule regression_rules[REGRESSION_COUNT];

/* REGRESSION_NONE if none has that id. */
enum regression regression_named(const char *id);

/* The fraction by which the work, or the peak of memory, may grow in each way. */
struct tolerances {
    double of[REGRESSION_COUNT];
};

struct tolerances default_tolerances(void);
