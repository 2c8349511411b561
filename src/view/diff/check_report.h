/* The outcome of checks in words, free of any format. */
#pragma once

#include "judge/check/check.h"
#include "view/document.h"

/* Copies its texts into `arena`. */
void add_check_message(struct arena *arena, struct checked_file *file,
                       struct check_message message);

/* Adds the messages of a plan to `file`. They live in `arena`, and hold nothing of the plans. */
void describe_plan_check(struct arena *arena, struct checked_file *file,
                         const struct check_policy *policy, const struct plan_check *check);

/* With the worst messages first. */
void add_checked_file(struct arena *arena, check_report *report, const struct checked_file *file);

/* "passed", "failed", "not judged"; and as JSON spells them. */
const char *ruling_text(enum ruling ruling);
const char *ruling_name(enum ruling ruling);

const char *criterion_id(enum criterion criterion);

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

/* Those of their messages, each once. */
string_vec blamed_ids(struct arena *arena, const struct blame *blames, uint32_t count);

/* A message's text, with what `path` and `line` do not tell of its place. */
const char *blame_text(struct arena *arena, const struct blame *blame,
                       const struct check_message *message);

/* What a kind of failure means, for a reader who sees it away from the command. None is empty. */
struct check_help {
    const char *occasion, *title, *advice;
};

struct check_help check_help_for(struct arena *arena, const char *id);

/* For a pull request: the verdict, the figures of each plan that changed, and the lines to blame.
 */
void check_report_brief(struct document *document, const check_report *report, bool all);

/* The first few messages of each id, or `all`. */
void check_report_describe(struct document *document, const check_report *report, bool all);

/* The keys "passed", "outcome" and "files". */
void check_report_json(struct json *json, const check_report *report);
