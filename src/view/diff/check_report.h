/* The outcome of checks on several files, free of any format. */
#pragma once

#include "base/json.h"
#include "judge/check/ruling.h"
#include "view/diff/growth_text.h"
#include "view/document.h"

/* Worst first. An error is what could not be judged. */
enum check_level { CHECK_ERROR, CHECK_FAILURE, CHECK_NOTE };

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

struct checked_file {
    const char *name;
    const char *baseline; /* or NULL */
    uint32_t plans;       /* that were judged */
    bool updated;         /* the baseline was written */
    bool is_withheld;     /* it was to be, and may be out of date */
    uint32_t runs;        /* where times were judged: those with the labels of this first one */
    /* Of the first plan that differs from its baseline; else the words are NULL. */
    struct figure_words figures;
    struct figures numbers[SIDE_COUNT];
    enum verdict verdict;
    VEC(struct judgement) judgements;
    VEC(struct check_message) messages; /* the reasons */
};

typedef VEC(struct checked_file) check_report;

/* Copies its texts into `arena`. */
void add_check_message(struct arena *arena, struct checked_file *file,
                       struct check_message message);

/* With the worst messages first. */
void add_checked_file(struct arena *arena, check_report *report, const struct checked_file *file);

/* The worst of its judgements and messages. Without a judgement it never passes. */
enum ruling file_ruling(const struct checked_file *file);

uint32_t count_files_ruled(const check_report *report, enum ruling ruling);

/* The worst of its files; not judged without any. */
enum ruling report_ruling(const check_report *report);

/* "passed", "failed", "not judged"; and as JSON spells them. */
const char *ruling_text(enum ruling ruling);
const char *ruling_name(enum ruling ruling);

const char *criterion_id(enum criterion criterion);

/* "max-slowdown: passed; run: 1 failed, 3 passed" */
const char *judgements_text(struct arena *arena, const struct checked_file *file);

/* "max-memory", "run r1.log" */
const char *judgement_name(struct arena *arena, const struct judgement *judgement);

/* The keys "outcome" and "checks". */
void json_put_judgements(struct json *json, const struct checked_file *file);

/* "2 of 7 plans failed", "1 plan passed". */
const char *check_report_headline(struct arena *arena, const check_report *report);

/* "plan.txt:72: peak-memory: ... (main, lines 12-20)" */
const char *check_message_line(struct arena *arena, const struct checked_file *file,
                               const struct check_message *message);

/* The errors and failures at one line. */
struct blame {
    const struct checked_file *file;
    const char *path; /* the script's, where it is known */
    uint32_t line;    /* or 0 */
    uint32_t rank;    /* within `file` */
    VEC(const struct check_message *) messages;
};

typedef VEC(struct blame) blame_vec;

/* The worst of every file, then the second worst, and so on. */
blame_vec blames_of(struct arena *arena, const check_report *report);

/* "more-work, peak-memory" */
const char *blame_ids(struct arena *arena, const struct blame *blame);

/* A message's text, with what `path` and `line` do not tell of its place. */
const char *blame_text(struct arena *arena, const struct blame *blame,
                       const struct check_message *message);

/* The first few messages of each id, or `all`. */
void check_report_describe(struct document *document, const check_report *report, bool all);

/* The keys "passed", "outcome" and "files". */
void check_report_json(struct json *json, const check_report *report);
