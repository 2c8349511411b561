/* What many runs can be shown as. */
#pragma once

#include "analysis/run/results.h"
#include "judge/campaign/groups.h"
#include "view/diff/check_report.h"
#include "view/document.h"
#include "view/plot.h"

/* Counts a trial's findings among those that the runs share, and words the first of each rule. */
void share_findings(struct campaign *campaign, uint32_t index, struct arena *scratch,
                    finding_vec findings);

/* The groups, how they compare and scale, what failed and what was found. */
void describe_campaign(struct document *document, const struct grouping *grouping, bool all);

/* The key "groups", with "comparisons" and "curves". */
void campaign_json(struct json *json, const struct grouping *grouping);

/* The key "runs": the labels, time and group of each. */
void trials_json(struct json *json, const struct grouping *grouping);

/* Time over the first numeric label; NULL if there is no curve. */
struct plot *plot_curves(const struct grouping *grouping);

/* A bar for each group, split by instruction; NULL if no group has a time. */
struct plot *plot_bars(const struct grouping *grouping, bool all);

/* The titles, then a row for each run. With `all`, every heavy hitter has columns. */
void write_run_sheet(struct writer *out, void (*write_row)(struct writer *out, string_vec cells),
                     const struct grouping *grouping, bool all);

/* For the runs of analyze. Where several options vary, the fastest combination against the first.
 */
void describe_fastest(struct document *document, const struct grouping *grouping);
void describe_results(struct document *document, const struct grouping *grouping,
                      const struct results *results, bool all);

/* The key "results". */
void results_json(struct json *json, const struct grouping *grouping,
                  const struct results *results);

/* The parts of describe_campaign(). */

/* A column for each of up to MOST_SIDE_BY_SIDE groups. */
void describe_side_by_side(struct document *document, const struct grouping *grouping, bool all);
void describe_contrasts(struct document *document, const struct grouping *grouping, bool all);
void describe_curves(struct document *document, const struct grouping *grouping, bool all);

/* "rows 1000, spark": the labels that vary, but for the axis `except` (NO_INDEX for none). */
const char *group_name(const struct grouping *grouping, const struct group *group, uint32_t except);

/* "spark", or with a number "threads 4". */
const char *setting_name(const struct grouping *grouping, const struct group *group, uint32_t axis);

/* "-" if unknown. Long times have a decimal more than elsewhere, so that differences add up. */
struct quantity amount_text(double amount, enum unit unit);

static inline struct quantity time_text(double seconds) {
    return amount_text(seconds, UNIT_SECONDS);
}

/* "7.90 s to 8.94 s"; "" for a single time. */
const char *spread_text(struct arena *arena, const struct group *group);

/* "2.13× faster" */
const char *speedup_text(struct arena *arena, const struct contrast *contrast);

/* "beyond the spread (p = 0.029, 4 and 4 runs)" */
const char *verdict_text(struct arena *arena, const struct contrast *contrast);

/* "tsmm: 1.20 s → 6.44 s, 1 → 17 calls" */
const char *cause_text(struct arena *arena, const struct cause *cause);

/* Old runs against new ones, for diff and check. */
struct run_change {
    const char *kind; /* "slower", "faster", "failures", "calls", "added" or "removed" */
    const char *message;
    enum tone tone;
};

typedef VEC(struct run_change) run_changes;

/* The worst first. */
run_changes find_run_changes(const struct old_and_new *runs);
void describe_run_changes(struct document *document, run_changes changes, bool all);

/* The keys "same" and "changes". */
void run_changes_json(struct json *json, run_changes changes);

/* Adds an entry for each pair, and for each file that was left out. */
void report_slowdowns(check_report *report, const struct old_and_new *runs, double limit,
                      bool allows_failed_runs);
