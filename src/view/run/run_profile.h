/* A run with its analyses, and the parts of its profile. */
#pragma once

#include "analysis/run/run.h"
#include "rules/findings.h"
#include "view/section_view.h"

struct run_profile {
    struct arena *arena;
    const struct run *run;
    bool all; /* nothing is left out for brevity */
    const struct hitters *hitters;
    const struct block_times *blocks;
    const struct line_times *times; /* NULL without a record */
    finding_vec findings;
};

struct run_profile run_profile_of(struct arena *arena, const struct run *run, bool all);

/* All parts, each under its heading; a part of which the log says nothing is left out. */
void describe_run(struct document *document, const struct run_profile *profile);

void describe_run_failure(struct document *document, const struct run *run, bool all);
void describe_run_time(struct document *document, const struct run_profile *profile);
void describe_run_hitters(struct document *document, const struct run_profile *profile);
void describe_run_caches(struct document *document, const struct run *run);
void describe_run_recompilation(struct document *document, const struct run *run, bool all);

/* For documents that are about something else: the failure, the time and the slowest instruction,
 * as far as the run has them. No heading. */
void describe_run_brief(struct document *document, const struct run *run);

/* The keys of one run, into the open object. */
void run_json(struct json *json, const struct run_profile *profile);

/* The call graph of a run that has a plan, heated by the time of its functions. */
struct graph *run_graph(const struct run_profile *profile, const struct view_options *options);

/* As format_seconds(), but a zero that SystemDS printed is a time below its resolution. */
struct quantity describe_time(double seconds);

/* "6.44 s", "1.5 MB", "1,024" */
struct quantity describe_amount(double amount, enum unit unit);

/* "7.18 s: 2.00 s to compile, 5.18 s to execute"; "" without statistics. */
const char *describe_run_duration(struct arena *arena, const struct run *run);

/* "lines 4-6, in for", innermost first; "" if the report names no block. */
const char *describe_error_location(struct arena *arena, const struct error_report *error);

/* The counters whose topic has its bit in `topics`, for the caller to finish. */
struct table *counter_table(struct document *document, const struct statistics *statistics,
                            unsigned topics, bool all);

/* The key "counters". `statistics` may be NULL. */
void counters_json(struct json *json, const struct statistics *statistics);
