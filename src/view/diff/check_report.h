/* The outcome of checks on several files, free of any format. */
#pragma once

#include "base/json.h"
#include "view/document.h"

struct remark {
    bool fails;        /* else it is a note */
    const char *rule;  /* "peak-memory" */
    uint32_t line;     /* of the file, or 0 */
    const char *place; /* in the script, or NULL */
    const char *message;
};

struct checked_file {
    const char *name;
    const char *baseline; /* or NULL */
    bool updated;         /* the baseline was written */
    VEC(struct remark) remarks;
};

typedef VEC(struct checked_file) check_report;

uint32_t count_failures(const struct checked_file *file);
uint32_t count_failed_files(const check_report *report);

/* "2 of 7 plans failed", "1 plan passed". */
const char *check_report_headline(struct arena *arena, const check_report *report);

/* "plan.txt:72: peak-memory: ... (main, lines 12-20)" */
const char *remark_text(struct arena *arena, const struct checked_file *file,
                        const struct remark *remark);

/* The first few remarks of each rule, or `all`. */
void check_report_describe(struct document *document, const check_report *report, bool all);

/* The keys "passed" and "files". */
void check_report_json(struct json *json, const check_report *report);
