/* How the checks on several files ended. The one rule of check: all that it is asked ends in a
 * ruling, and starts as not judged. */
#pragma once

#include "base/base.h"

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

/* Each stands for the ruling that it gives its file. */
enum check_level {
    CHECK_ERROR = RULING_NOT_JUDGED,
    CHECK_FAILURE = RULING_FAILED,
    CHECK_NOTE = RULING_PASSED
};

/* Unknown where `path` is NULL. */
struct source_line {
    const char *path, *text;
    uint32_t line, last_line;
    uint32_t characters; /* of the whole first line */
};

struct check_message {
    enum check_level level;
    const char *id;       /* "peak-memory" */
    uint32_t line;        /* of the file, or 0 */
    const char *location; /* in the script, or NULL */
    const char *text;     /* that of an error names its own file and line */
    struct source_line source;
    double weight; /* the share of the program's work that it adds */
};

/* One thing that was asked of one plan, run or group of runs. */
struct judgement {
    const char *id;      /* the option that asked, as in "max-memory", or "run" */
    const char *subject; /* "@72" or a log, where the file stands for several; else NULL */
    enum ruling ruling;
};

/* What a reader compares first. */
struct figures {
    double work, peak_bytes, heap_mb; /* the last may be UNKNOWN */
};

/* Before and after: "64 → 530 core-s (x 8.3)", or one figure if they read the same. */
struct figure_words {
    const char *work, *peak, *heap;
};

typedef VEC(struct check_message) check_messages;

struct checked_file {
    const char *name;
    const char *baseline; /* or NULL */
    uint32_t plans;       /* that were judged */
    bool updated;         /* the baseline was written */
    bool is_withheld;     /* it was to be, and may be out of date */
    uint32_t runs;        /* where times were judged: those with the labels of this first one */
    /* Of the first plan that differs from its baseline; else the words are NULL. */
    struct figure_words figures;
    struct figures before, after;
    bool is_better;
    VEC(struct judgement) judgements;
    check_messages messages; /* the reasons */
};

typedef VEC(struct checked_file) check_report;

/* The worst of its judgements and messages. Without a judgement it never passes. */
static inline enum ruling file_ruling(const struct checked_file *file) {
    enum ruling worst = file->judgements.count ? RULING_PASSED : RULING_NOT_JUDGED;
    VEC_EACH (judgement, file->judgements)
        worst = smaller(worst, judgement->ruling);
    VEC_EACH (message, file->messages)
        worst = smaller(worst, message->level);
    return worst;
}

static inline uint32_t count_files_ruled(const check_report *report, enum ruling ruling) {
    uint32_t count = 0;
    VEC_EACH (file, *report)
        count += file_ruling(file) == ruling;
    return count;
}

/* The worst of its files; not judged without any. */
static inline enum ruling report_ruling(const check_report *report) {
    if (!report->count || count_files_ruled(report, RULING_NOT_JUDGED))
        return RULING_NOT_JUDGED;
    return count_files_ruled(report, RULING_FAILED) ? RULING_FAILED : RULING_PASSED;
}
