/* The one rule of check: all that it is asked ends in a ruling, and starts as not judged. */
#pragma once

/* Worst first. */
enum ruling { RULING_NOT_JUDGED, RULING_FAILED, RULING_PASSED, RULING_COUNT };

/* What can be asked of a plan. */
enum criterion {
    CRITERION_BASELINE,
    CRITERION_DISTRIBUTED,
    CRITERION_MEMORY,
    CRITERION_FORBID,
    CRITERION_FINDINGS,
    CRITERION_COUNT
};

static inline enum ruling worse_ruling(enum ruling a, enum ruling b) {
    return a < b ? a : b;
}
