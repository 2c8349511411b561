#include "judge/campaign/campaign.h"

#include "analysis/run/hitters.h"
#include "base/text.h"
#include "judge/campaign/contrast.h"

#define NO_STATISTICS "no statistics: it was killed, or its log is cut short"
#define UNFINISHED_RECORD "its record ends in mid-run"

/* A log may name ever new keys, and each run would carry them all. */
enum { MOST_LABELS = 64 };

struct campaign *campaign_create(struct arena *arena) {
    struct campaign *campaign = NEW(arena, struct campaign);
    campaign->arena = campaign->counter_of.arena = arena;
    campaign->texts = symbols_create(arena);
    return campaign;
}

static const char *kept(struct campaign *campaign, const char *text) {
    return campaign_text(campaign, symbols_add(&campaign->texts, text));
}

static void set_label(struct campaign *campaign, label_vec *labels, struct label label) {
    label.key = kept(campaign, label.key);
    label.value = kept(campaign, label.value);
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
    struct trial trial = {kept(campaign, log), .file = campaign->files, .seconds = UNKNOWN_AMOUNT};
    set_label(campaign, &trial.labels, (struct label){FOLDER_LABEL, path->folder});
    set_label(campaign, &trial.labels, (struct label){FILE_LABEL, path->file});
    VEC_EACH (label, path->labels)
        set_label(campaign, &trial.labels, *label);
    VEC_EACH (label, from_lines)
        if (!label_value(path->labels, label->key))
            set_label(campaign, &trial.labels, *label);
    VEC_PUSH(campaign->arena, campaign->trials, trial);
    return &VEC_LAST(campaign->trials);
}

static uint32_t counter_index(struct campaign *campaign, symbol title, symbol part, enum unit unit,
                              enum figure figure) {
    if (map_get(&campaign->counter_of, map_pair(title, part)) == NO_INDEX) {
        map_put(&campaign->counter_of, map_pair(title, part), campaign->counters.count);
        VEC_PUSH(campaign->arena, campaign->counters,
                 (struct counter){campaign_text(campaign, title), campaign_text(campaign, part),
                                  unit, figure});
    }
    return map_get(&campaign->counter_of, map_pair(title, part));
}

/* A record has no counters, but tells some of their figures. */
static void add_measured_figures(struct campaign *campaign, struct trial *trial,
                                 const struct run *run) {
    for (size_t at = 0; at < compared_figure_count; at++) {
        const struct compared_figure *figure = &compared_figures[at];
        double amount = run_figure(run, figure->figure);
        if (amount < 0)
            continue;
        uint32_t index =
            counter_index(campaign, symbols_add(&campaign->texts, figure->name),
                          symbols_add(&campaign->texts, ""), figure->unit, figure->figure);
        VEC_PUSH(campaign->arena, trial->counters, (struct counter_amount){index, amount});
    }
}

static void add_counters(struct campaign *campaign, struct trial *trial,
                         const struct statistics *statistics) {
    VEC_RESERVE(campaign->arena, trial->counters, statistics->values.count);
    VEC_EACH (printed, statistics->counters) {
        symbol title = symbols_add(&campaign->texts, printed->title);
        for (uint32_t at = 0; at < printed->value_count; at++) {
            const struct counter_value *value =
                &statistics->values.items[printed->first_value + at];
            const char *name = value->name ? value->name : "";
            if (!*name && at)
                name = arena_format(campaign->arena, "%u", at + 1);
            uint32_t index = counter_index(campaign, title, symbols_add(&campaign->texts, name),
                                           value->unit, figure_of_value(statistics, value));
            if (value->amount >= 0)
                VEC_PUSH(campaign->arena, trial->counters,
                         (struct counter_amount){index, value->amount});
        }
    }
}

static int slowest_first(const void *left, const void *right) {
    const struct timed_name *a = left, *b = right;
    return a->seconds != b->seconds ? ORDER(b->seconds, a->seconds) : ORDER(a->name, b->name);
}

static void add_hitters(struct campaign *campaign, struct trial *trial, const struct run *run) {
    const struct hitters *hitters = find_hitters(run->dump->arena, run);
    struct map by_name = {.arena = run->dump->arena};
    VEC_EACH (hitter, hitters->all) {
        symbol name = symbols_add(&campaign->texts, hitter->name);
        uint32_t index = map_get(&by_name, name);
        if (index >= trial->hitters.count) {
            index = trial->hitters.count;
            map_put(&by_name, name, index);
            VEC_PUSH(campaign->arena, trial->hitters,
                     (struct timed_name){name, hitter->is_inclusive});
        }
        struct timed_name *row = &trial->hitters.items[index];
        row->seconds += hitter->seconds;
        row->calls = row->calls < 0 || hitter->count < 0 ? UNKNOWN_AMOUNT
                                                         : row->calls + (double)hitter->count;
    }
    if (trial->hitters.count < hitters->all.count)
        VEC_SORT(trial->hitters, slowest_first);
}

static void add_figures(struct campaign *campaign, struct trial *trial, const struct run *run) {
    const struct run_record *record = run_record(run);
    trial->line = run->line;
    if (run->error)
        trial->failure = kept(campaign, error_cause_text(run->dump->arena, run_error(run)));
    else if (record && record->state != RUN_FINISHED)
        trial->failure = kept(campaign, record->state == RUN_FAILED ? record_failure(record)
                                                                    : UNFINISHED_RECORD);
    else if (!run->statistics && !record)
        trial->failure = NO_STATISTICS;
    if (trial->failure)
        return;
    bool is_timed = record || run_figure(run, FIGURE_EXECUTION) > 0 ||
                    statistics_were_timed(run_statistics(run));
    trial->seconds = is_timed ? run_figure(run, FIGURE_EXECUTION) : UNKNOWN_AMOUNT;
    if (run->statistics)
        add_counters(campaign, trial, run_statistics(run));
    else
        add_measured_figures(campaign, trial, run);
    add_hitters(campaign, trial, run);
}

/* A heading that stands before every run, such as "Results:", is the script's own. */
static uint32_t *count_headings(const struct dump *dump, struct symbols *headings) {
    uint32_t *counts = NEW_ARRAY(dump->arena, uint32_t, dump->labels.count + 1);
    *headings = symbols_create(dump->arena);
    VEC_EACH (label, dump->labels)
        if (!label->key)
            counts[symbols_add(headings, label->value)]++;
    return counts;
}

void campaign_add_log(struct campaign *campaign, const struct dump *dump, run_vec runs,
                      const struct path_labels *path) {
    struct symbols headings;
    const uint32_t *counts = dump->labels.count ? count_headings(dump, &headings) : NULL;
    label_vec labels = {0}; /* they hold until a later line says otherwise */
    uint32_t next = 0;
    VEC_EACH (run, runs) {
        for (; counts && next < dump->labels.count; next++) {
            struct label label = dump->labels.items[next];
            if (label.line > run->line)
                break;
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
    add_trial(campaign, log, (label_vec){0}, path)->failure = NO_STATISTICS;
    campaign->files++;
}

void campaign_repeat_findings(struct campaign *campaign, uint32_t earlier) {
    VEC_EACH (shared, campaign->findings) {
        if (campaign->trials.items[earlier].plan_rules >> (rule_index(shared->rule)) & 1) {
            shared->runs++;
            shared->last_trial = campaign->trials.count - 1;
        }
    }
}

struct shared_finding *campaign_add_finding(struct campaign *campaign, uint32_t trial,
                                            const struct finding *finding) {
    const struct finding_rule *rule = finding->rule;
    if (finding->model || rule == &small_data_on_spark_rule || rule == &spark_not_executed_rule)
        campaign->trials.items[trial].plan_rules |= (uint64_t)1 << rule_index(rule);
    VEC_EACH (shared, campaign->findings) {
        if (shared->rule == finding->rule) {
            shared->runs += shared->last_trial != trial;
            shared->last_trial = trial;
            return NULL;
        }
    }
    VEC_PUSH(campaign->arena, campaign->findings,
             (struct shared_finding){finding->rule, 1, trial, trial, finding->line});
    return &VEC_LAST(campaign->findings);
}

const char *trial_name(const struct campaign *campaign, const struct trial *trial) {
    if (campaign->files == 1)
        return arena_format(campaign->arena, "@%u", trial->line);
    return campaign->files < campaign->trials.count && trial->line
               ? arena_format(campaign->arena, "%s @%u", trial->log, trial->line)
               : arena_copy_text(campaign->arena, trial->log);
}

double trial_figure(const struct campaign *campaign, const struct trial *trial,
                    enum figure figure) {
    VEC_EACH (value, trial->counters)
        if (campaign->counters.items[value->counter].figure == figure)
            return value->amount;
    return UNKNOWN_AMOUNT;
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
