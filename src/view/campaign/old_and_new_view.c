#include "view/campaign/campaign_view.h"

enum { CHANGES_SHOWN = 12 };

/* "rows 1000, spark: ", or "" where there is only one pair. */
static const char *pair_prefix(const struct grouping *grouping, const struct contrast *pair) {
    const char *name =
        group_name(grouping, pair->other ? pair->other : pair->base, grouping->varying - 1);
    return *name ? arena_format(grouping->arena, "%s: ", name) : "";
}

/* "10.0 s → 12.0 s" */
static const char *times_text(struct arena *arena, const struct contrast *pair) {
    return arena_format(arena, "%s → %s", time_text(pair->base->median).text,
                        time_text(pair->other->median).text);
}

static void add_change(struct arena *arena, run_changes *changes, const char *kind, enum tone tone,
                       const char *message) {
    VEC_PUSH(arena, *changes, (struct run_change){kind, message, tone});
}

enum { FAILURES, SLOWER, UNPAIRED, FASTER, CALLS, RANKS };

static void add_changes(const struct grouping *grouping, const struct contrast *pair,
                        run_changes *ranked) {
    struct arena *arena = grouping->arena;
    const char *prefix = pair_prefix(grouping, pair);
    const struct group *old = pair->base, *new = pair->other;
    if (!old || !new) {
        add_change(arena, &ranked[UNPAIRED], old ? "removed" : "added", TONE_NOTE,
                   arena_format(arena, "%sonly among the %s runs", prefix, old ? "old" : "new"));
        return;
    }
    double more_failures =
        (double)new->failed / new->trials.count - (double)old->failed / old->trials.count;
    if (more_failures != 0)
        add_change(arena, &ranked[FAILURES], "failures", more_failures > 0 ? TONE_BAD : TONE_GOOD,
                   arena_format(arena, "%s%u of %u → %u of %u", prefix, old->failed,
                                old->trials.count, new->failed, new->trials.count));
    bool is_slower = pair->speedup < 1;
    if (is_change_in_time(pair))
        add_change(arena, &ranked[is_slower ? SLOWER : FASTER], is_slower ? "slower" : "faster",
                   is_slower ? TONE_BAD : TONE_GOOD,
                   arena_format(arena, "%s%s, %s", prefix, times_text(arena, pair),
                                speedup_text(arena, pair)));
    aligned_hitters hitters = align_hitters(arena, (const struct group *[]){new, old}, 2);
    VEC_EACH (hitter, hitters) {
        double after = hitter->calls[0], before = hitter->calls[1];
        if (fmin(before, after) >= 0 && before != after)
            add_change(arena, &ranked[CALLS], "calls", TONE_PLAIN,
                       arena_format(arena, "%s%s, %s → %s", prefix,
                                    campaign_text(grouping->campaign, hitter->longest.name),
                                    amount_text(before, UNIT_NUMBER).text,
                                    amount_text(after, UNIT_NUMBER).text));
    }
}

run_changes find_run_changes(const struct old_and_new *runs) {
    run_changes ranked[RANKS] = {0}, changes = {0};
    VEC_EACH (pair, runs->pairs)
        add_changes(runs->grouping, pair, ranked);
    for (unsigned rank = 0; rank < RANKS; rank++)
        VEC_EACH (change, ranked[rank])
            VEC_PUSH(runs->grouping->arena, changes, *change);
    return changes;
}

void describe_run_changes(struct document *document, run_changes changes, bool all) {
    if (!changes.count) {
        document_text(document, TONE_GOOD, "No difference in time or calls stands out.");
        return;
    }
    document_text(document, TONE_STRONG, "%u change%s", changes.count, plural(changes.count));
    struct table *table = TABLE_BEGIN(document, {NULL, COLUMN_TEXT}, {NULL, COLUMN_TEXT});
    uint32_t shown = all ? changes.count : smaller(changes.count, CHANGES_SHOWN);
    VEC_RANGE (change, changes, 0, shown) {
        table_line(table, 0, change->tone, "%s", change->kind);
        table_text(table, TONE_PLAIN, change->message);
    }
    table_more(table, 0, changes.count - shown, NULL);
    table_finish(table);
}

void run_changes_json(struct json *json, run_changes changes) {
    json_put_bool(json, "same", !changes.count);
    JSON_ROWS (json, "changes", change, changes) {
        json_put_string(json, "kind", change->kind);
        json_put_string(json, "message", change->message);
    }
}

#define NO_TIME "its statistics are cut short, or lack the total execution time"

struct time_check {
    struct arena *arena;
    const struct campaign *campaign;
    const char *prefix; /* of each message */
    struct checked_file file;
};

static const struct trial *first_trial(const struct campaign *campaign, const struct group *group) {
    return &campaign->trials.items[*group->trials.items];
}

static void tell(struct time_check *check, enum check_level level, const char *id,
                 const char *text) {
    text = arena_format(check->arena, "%s%s", check->prefix, text);
    add_check_message(check->arena, &check->file, (struct check_message){level, id, .text = text});
}

/* An error names its own file. */
static void tell_not_judged(struct time_check *check, const char *log, const char *lead,
                            const char *text) {
    text = arena_format(check->arena, "%s: %s%s%s", log, check->prefix, lead, text);
    add_check_message(check->arena, &check->file,
                      (struct check_message){CHECK_ERROR, "not-judged", .text = text});
}

static void judge_new_runs(struct time_check *check, const struct group *group,
                           bool allows_failed_runs) {
    const struct trial *failed = NULL;
    VEC_EACH (index, group->trials) {
        const struct trial *trial = &check->campaign->trials.items[*index];
        struct judgement judgement = {"run", trial_name(check->campaign, trial), RULING_PASSED};
        if (trial->failure && !allows_failed_runs) {
            judgement.ruling = RULING_FAILED;
        } else if (!trial->failure && trial->seconds < 0) {
            judgement.ruling = RULING_NOT_JUDGED;
            tell_not_judged(check, trial->log, "no time to compare: ", NO_TIME);
        }
        VEC_PUSH(check->arena, check->file.judgements, judgement);
        failed = failed || !trial->failure ? failed : trial;
    }
    if (failed)
        tell(check, allows_failed_runs ? CHECK_NOTE : CHECK_FAILURE, "run-failed",
             arena_format(check->arena, "%u of %u failed, first %s: %s", group->failed,
                          group->trials.count, failed->log, failed->failure));
}

static enum ruling judge_times(struct time_check *check, const struct contrast *pair,
                               double limit) {
    struct arena *arena = check->arena;
    const struct group *old = pair->base, *new = pair->other;
    enum ruling ruling = rule_on_time(pair, limit);
    double growth = 1 / pair->speedup - 1;
    const char *text = arena_format(
        arena, "%s, %s%% %s (%s allowed); %s", times_text(arena, pair),
        format_decimal(fabs(growth) * 100, fabs(growth - limit) < 0.01).text,
        growth < 0 ? "less" : "slower", format_percent(limit).text, verdict_text(arena, pair));
    for (uint32_t at = 0; ruling == RULING_FAILED && at < pair->causes.count; at++)
        text = arena_format(arena, "%s; %s", text, cause_text(arena, &pair->causes.items[at]));
    if (ruling == RULING_NOT_JUDGED)
        tell_not_judged(check, check->file.name, text,
                        ", so it cannot be judged; more runs will tell");
    else if (ruling == RULING_FAILED)
        tell(check, CHECK_FAILURE, "slowdown", text);
    else
        tell(check, CHECK_NOTE, "time", text);
    if (old->times.count < old->trials.count)
        tell(check, CHECK_NOTE, "baseline-runs",
             arena_format(arena, "only %u of the baseline's %u runs have a time", old->times.count,
                          old->trials.count));
    bool is_partial = new->times.count + new->failed < new->trials.count;
    return is_partial && ruling == RULING_PASSED ? RULING_NOT_JUDGED : ruling;
}

static enum ruling judge_pair(struct time_check *check, const struct contrast *pair, double limit) {
    const struct group *old = pair->base, *new = pair->other;
    if (!old || !new) {
        tell(check, CHECK_FAILURE, old ? "no-run" : "no-baseline",
             old ? "no new run has these labels" : "no baseline run has these labels");
        return RULING_FAILED;
    }
    if (pair->verdict != CONTRAST_NO_TIMES)
        return judge_times(check, pair, limit);
    if (!new->times.count && file_ruling(&check->file) != RULING_PASSED)
        return file_ruling(&check->file); /* The runs have said why. */
    const struct trial *first = first_trial(check->campaign, old->times.count ? new : old);
    tell_not_judged(check, first->log,
                    "no time to compare: ", first->failure ? first->failure : NO_TIME);
    return RULING_NOT_JUDGED;
}

static void add_ruled(check_report *report, struct time_check *check, enum ruling ruling) {
    VEC_PUSH(check->arena, check->file.judgements,
             (struct judgement){"max-slowdown", NULL, ruling});
    add_checked_file(check->arena, report, &check->file);
}

void report_slowdowns(check_report *report, const struct old_and_new *runs, double limit,
                      bool allows_failed_runs) {
    const struct campaign *campaign = runs->grouping->campaign;
    VEC_EACH (pair, runs->pairs) {
        const struct group *old = pair->base, *new = pair->other, *own = new ? new : old;
        struct time_check check = {campaign->arena, campaign, pair_prefix(runs->grouping, pair)};
        check.file = (struct checked_file){first_trial(campaign, own)->log,
                                           old && new ? first_trial(campaign, old)->log : NULL,
                                           .runs = own->trials.count};
        if (new)
            judge_new_runs(&check, new, allows_failed_runs);
        add_ruled(report, &check, judge_pair(&check, pair, limit));
    }
    VEC_EACH (left, runs->left_out) {
        struct time_check check = {campaign->arena, campaign, "", {left->path, .runs = 1}};
        tell_not_judged(&check, left->path, left->reason, ", so it cannot be judged");
        add_ruled(report, &check, RULING_NOT_JUDGED);
    }
}
