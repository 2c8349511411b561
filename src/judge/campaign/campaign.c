#include "judge/campaign/campaign.h"

#include "base/hash.h"
#include "judge/campaign/groups.h"

#define NO_STATISTICS "no statistics: it was killed, or its log is cut short"

/* A log may name ever new keys, and each run would carry them all. */
enum { MOST_LABELS = 64 };

struct campaign *campaign_create(struct arena *arena) {
    return NEW_WITH(arena, struct campaign, arena, .texts = symbols_create(arena),
                    .counter_of.arena = arena);
}

const char *campaign_keep(struct campaign *campaign, const char *text) {
    return campaign_text(campaign, symbols_add(&campaign->texts, text));
}

static void set_label(struct campaign *campaign, label_vec *labels, struct label label) {
    label.key = campaign_keep(campaign, label.key);
    label.value = campaign_keep(campaign, label.value);
    VEC_EACH (earlier, *labels) {
        if (earlier->key == label.key) {
            *earlier = label;
            return;
        }
    }
    if (labels->count < MOST_LABELS)
        VEC_PUSH(campaign->arena, *labels, label);
}

static struct trial *add_trial(struct campaign *campaign, const char *log, label_vec from_lines,
                               const struct path_labels *path) {
    struct trial trial = {campaign_keep(campaign, log), .seconds = UNKNOWN_AMOUNT};
    set_label(campaign, &trial.labels, (struct label){FOLDER_LABEL, path->folder});
    set_label(campaign, &trial.labels, (struct label){FILE_LABEL, path->file});
    VEC_EACH (label, path->labels)
        set_label(campaign, &trial.labels, *label);
    VEC_EACH (label, from_lines)
        if (!find_label(path->labels, label->key))
            set_label(campaign, &trial.labels, *label);
    VEC_PUSH(campaign->arena, campaign->trials, trial);
    return &VEC_LAST(campaign->trials);
}

static void add_amount(struct campaign *campaign, struct trial *trial, struct counter counter,
                       double amount) {
    counter.title = campaign_keep(campaign, counter.title);
    counter.part = campaign_keep(campaign, counter.part);
    uint32_t index =
        map_number(&campaign->counter_of, HASH((uintptr_t)counter.title, (uintptr_t)counter.part));
    if (index == campaign->counters.count)
        VEC_PUSH(campaign->arena, campaign->counters, counter);
    if (amount >= 0)
        VEC_PUSH(campaign->arena, trial->counters, (struct counter_amount){index, amount});
}

static void add_counters(struct campaign *campaign, struct trial *trial,
                         const struct statistics *statistics) {
    VEC_RESERVE(campaign->arena, trial->counters, statistics->values.count);
    VEC_EACH (printed, statistics->counters) {
        for (uint32_t at = 0; at < printed->value_count; at++) {
            const struct counter_value *value =
                &statistics->values.items[printed->first_value + at];
            struct counter counter = {printed->title, value->name ? value->name : "", value->unit,
                                      figure_of_value(statistics, value)};
            if (!*counter.part && at)
                counter.part = arena_format(campaign->arena, "%u", at + 1);
            add_amount(campaign, trial, counter, value->amount);
        }
    }
}

int slowest_name_first(const void *left, const void *right) {
    const struct timed_name *a = left, *b = right;
    return FIRST_ORDER(ORDER(b->seconds, a->seconds), ORDER(a->name, b->name));
}

static void add_hitters(struct campaign *campaign, struct trial *trial, const struct run *run) {
    const struct hitters *hitters = find_hitters(run->dump->arena, run);
    struct map by_name = {run->dump->arena};
    VEC_EACH (hitter, hitters->all) {
        symbol name = symbols_add(&campaign->texts, hitter->name);
        uint32_t index = map_number(&by_name, name);
        if (index == trial->hitters.count)
            VEC_PUSH(campaign->arena, trial->hitters,
                     (struct timed_name){name, hitter->is_inclusive});
        struct timed_name *row = &trial->hitters.items[index];
        row->seconds += hitter->seconds;
        row->calls = row->calls < 0 || hitter->count < 0 ? UNKNOWN_AMOUNT
                                                         : row->calls + (double)hitter->count;
    }
    if (trial->hitters.count < hitters->all.count)
        VEC_SORT(trial->hitters, slowest_name_first);
}

/* A record has no counters, but tells some of their figures. */
static void add_measured(struct campaign *campaign, struct trial *trial, const struct run *run) {
    for (const struct compared_figure *known = compared_figures; known->name; known++) {
        struct counter counter = {known->name, "", known->unit, known->figure};
        if (run_figure(run, known->figure) >= 0)
            add_amount(campaign, trial, counter, run_figure(run, known->figure));
    }
}

static const char *failure_of(const struct run *run) {
    const struct run_record *record = run_record(run);
    if (run->error)
        return error_cause_text(run->dump->arena, run_error(run));
    if (record && record->state != RUN_FINISHED)
        return record->state == RUN_FAILED ? record_failure(record) : "its record ends in mid-run";
    return run->statistics || record ? NULL : NO_STATISTICS;
}

static void add_figures(struct campaign *campaign, struct trial *trial, const struct run *run) {
    const char *failure = failure_of(run);
    trial->line = run->line;
    trial->failure = failure ? campaign_keep(campaign, failure) : NULL;
    if (failure)
        return;
    double seconds = run_figure(run, FIGURE_EXECUTION);
    if (run_record(run) || seconds > 0 || statistics_were_timed(run_statistics(run)))
        trial->seconds = seconds;
    if (run->statistics)
        add_counters(campaign, trial, run_statistics(run));
    else
        add_measured(campaign, trial, run);
    add_hitters(campaign, trial, run);
}

void campaign_add_log(struct campaign *campaign, const struct dump *dump, run_vec runs,
                      const struct path_labels *path) {
    struct symbols headings = symbols_create(dump->arena);
    uint32_t *counts = NEW_ARRAY(dump->arena, uint32_t, dump->labels.count + 1), next = 0;
    VEC_EACH (label, dump->labels)
        if (!label->key)
            counts[symbols_add(&headings, label->value)]++;
    label_vec labels = {0}; /* they hold until a later line says otherwise */
    VEC_EACH (run, runs) {
        for (; next < dump->labels.count && dump->labels.items[next].line <= run->line; next++) {
            struct label label = dump->labels.items[next];
            /* A heading that stands before every run, such as "Results:", is the script's own. */
            if (!label.key && runs.count > 1 &&
                counts[symbols_add(&headings, label.value)] >= runs.count)
                continue;
            label.key = label.key ? label.key : HEADING_LABEL;
            set_label(campaign, &labels, label);
        }
        add_figures(campaign, add_trial(campaign, dump->name, labels, path), run);
        /* What the script printed between its plan and its statistics labels nothing. */
        while (run->statistics && next < dump->labels.count &&
               dump->labels.items[next].line < run->statistics->line)
            next++;
    }
    campaign->files++;
}

void campaign_add_blank(struct campaign *campaign, const char *log,
                        const struct path_labels *path) {
    add_trial(campaign, log, (label_vec){0}, path)->failure =
        campaign_keep(campaign, NO_STATISTICS);
    campaign->files++;
}

uint32_t runs_with(const struct campaign *campaign, const struct finding_rule *rule) {
    uint32_t runs = 0, bit = rule_index(rule);
    VEC_EACH (trial, campaign->trials)
        runs += trial->rules >> bit & 1;
    return runs;
}

const char *trial_name(const struct campaign *campaign, const struct trial *trial) {
    if (campaign->files == 1)
        return arena_format(campaign->arena, "@%u", trial->line);
    return campaign->files < campaign->trials.count && trial->line
               ? arena_format(campaign->arena, "%s @%u", trial->log, trial->line)
               : arena_copy_text(campaign->arena, trial->log);
}

const struct timed_name *slowest_instruction(timed_names hitters) {
    VEC_EACH (hitter, hitters)
        if (!hitter->is_inclusive)
            return hitter;
    return NULL;
}

const struct timed_name *find_timed_name(timed_names hitters, symbol name) {
    VEC_EACH (hitter, hitters)
        if (hitter->name == name)
            return hitter;
    return NULL;
}
