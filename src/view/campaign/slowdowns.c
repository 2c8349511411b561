/* The check of new runs against old ones, in words. */
#include <math.h>

#include "base/text.h"
#include "base/units.h"
#include "view/campaign/campaign_view.h"
#include "view/campaign/old_and_new_view.h"

#define LIMIT_ID "max-slowdown"
#define NO_TIME "its statistics are cut short, or lack the total execution time"

struct time_check {
    struct arena *arena;
    const struct old_and_new *runs;
    double limit;
    bool allows_failed_runs;
    const struct group_pair *pair;
    struct checked_file file;
};

static const struct trial *trial_at(const struct time_check *check, uint32_t index) {
    return &check->runs->grouping->campaign->trials.items[index];
}

/* An error names its own file. */
static void tell(struct time_check *check, enum check_level level, const char *id, const char *log,
                 const char *text) {
    text = arena_format(check->arena, "%s%s", pair_prefix(check->runs, check->pair), text);
    if (level == CHECK_ERROR)
        text = arena_format(check->arena, "%s: %s", log, text);
    add_check_message(
        check->arena, &check->file,
        (struct check_message){level, level == CHECK_ERROR ? "not-judged" : id, .text = text});
}

static void rule(struct time_check *check, const char *id, const char *subject,
                 enum ruling ruling) {
    VEC_PUSH(check->arena, check->file.judgements, (struct judgement){id, subject, ruling});
}

static void judge_new_runs(struct time_check *check, const struct group *group) {
    const struct trial *failed = NULL;
    VEC_EACH (index, group->trials) {
        const struct trial *trial = trial_at(check, *index);
        enum ruling ruling = trial->seconds >= 0         ? RULING_PASSED
                             : !trial->failure           ? RULING_NOT_JUDGED
                             : check->allows_failed_runs ? RULING_PASSED
                                                         : RULING_FAILED;
        rule(check, "run", trial_name(check->runs->grouping->campaign, trial), ruling);
        if (ruling == RULING_NOT_JUDGED)
            tell(check, CHECK_ERROR, NULL, trial->log, "no time to compare: " NO_TIME);
        failed = failed || !trial->failure ? failed : trial;
    }
    if (failed)
        tell(check, check->allows_failed_runs ? CHECK_NOTE : CHECK_FAILURE, "run-failed", NULL,
             arena_format(check->arena, "%u of %u failed, first %s: %s", group->failed,
                          group->trials.count, failed->log, failed->failure));
}

static void judge_times(struct time_check *check) {
    static const enum check_level levels[RULING_COUNT] = {CHECK_ERROR, CHECK_FAILURE, CHECK_NOTE};
    struct arena *arena = check->arena;
    const struct contrast *contrast = &check->pair->contrast;
    enum ruling ruling = rule_on_time(contrast, check->limit);
    double growth = 1 / contrast->speedup - 1;
    const char *text =
        arena_format(arena, "%s, %s%% %s (%s allowed); %s", times_text(arena, contrast),
                     format_decimal(fabs(growth) * 100, fabs(growth - check->limit) < 0.01).text,
                     growth < 0 ? "less" : "slower", format_percent(check->limit).text,
                     verdict_text(arena, contrast));
    for (uint32_t at = 0; ruling == RULING_FAILED && at < contrast->causes.count; at++)
        text = arena_format(arena, "%s; %s", text, cause_text(arena, &contrast->causes.items[at]));
    if (ruling == RULING_NOT_JUDGED)
        text = arena_format(arena, "%s, so it cannot be judged; more runs will tell", text);
    tell(check, levels[ruling], ruling == RULING_FAILED ? "slowdown" : "time", check->file.name,
         text);
    const struct group *old = check->pair->old, *new = check->pair->new;
    bool is_partial = new->times.count + new->failed < new->trials.count;
    rule(check, LIMIT_ID, NULL, is_partial && ruling == RULING_PASSED ? RULING_NOT_JUDGED : ruling);
    if (old->times.count < old->trials.count)
        tell(check, CHECK_NOTE, "baseline-runs", NULL,
             arena_format(arena, "only %u of the baseline's %u runs have a time", old->times.count,
                          old->trials.count));
}

static void judge_pair(struct time_check *check) {
    const struct group *old = check->pair->old, *new = check->pair->new;
    if (new)
        judge_new_runs(check, new);
    if (!old || !new) {
        tell(check, CHECK_FAILURE, old ? "no-run" : "no-baseline", NULL,
             old ? "no new run has these labels" : "no baseline run has these labels");
        rule(check, LIMIT_ID, NULL, RULING_FAILED);
    } else if (check->pair->contrast.verdict != CONTRAST_NO_TIMES) {
        judge_times(check);
    } else if (!new->times.count && file_ruling(&check->file) != RULING_PASSED) {
        /* The runs have said why. */
        rule(check, LIMIT_ID, NULL, file_ruling(&check->file));
    } else {
        const struct trial *first = trial_at(check, *(old->times.count ? new : old)->trials.items);
        tell(check, CHECK_ERROR, NULL, first->log,
             arena_format(check->arena, "no time to compare: %s",
                          first->failure ? first->failure : NO_TIME));
        rule(check, LIMIT_ID, NULL, RULING_NOT_JUDGED);
    }
}

void report_slowdowns(check_report *report, const struct old_and_new *runs, double limit,
                      bool allows_failed_runs) {
    struct arena *arena = runs->grouping->arena;
    VEC_EACH (pair, runs->pairs) {
        struct time_check check = {arena, runs, limit, allows_failed_runs, pair};
        const struct group *own = pair->new ? pair->new : pair->old;
        check.file = (struct checked_file){
            trial_at(&check, *own->trials.items)->log,
            pair->old && pair->new ? trial_at(&check, *pair->old->trials.items)->log : NULL,
            .runs = own->trials.count};
        judge_pair(&check);
        add_checked_file(arena, report, &check.file);
    }
    VEC_EACH (left, runs->left_out) {
        struct checked_file file = {left->path, .runs = 1};
        VEC_PUSH(arena, file.judgements, (struct judgement){LIMIT_ID, NULL, RULING_NOT_JUDGED});
        add_check_message(
            arena, &file,
            (struct check_message){CHECK_ERROR, "not-judged",
                                   .text = arena_format(arena, "%s: %s, so it cannot be judged",
                                                        left->path, left->reason)});
        add_checked_file(arena, report, &file);
    }
}
