#include "cli/read_runs.h"

#include <malloc.h>
#include <sys/stat.h>

#include "cli/file_guard.h"
#include "cli/file_pairs.h"
#include "cli/options.h"
#include "ir/redact/redact.h"
#include "view/campaign/campaign_view.h"

#define RUN_SECTIONS (PLAN_SECTIONS | SECTION_BIT(SECTION_STATISTICS) | SECTION_BIT(SECTION_ERROR))

const struct option_spec label_options[] = {
    {"label", "PATTERN", "runs: take labels from file names, as in 'n{rows}_{mode}_r{}.log'",
     .inputs = INPUT_RUNS},
    {"by", "LABELS", "runs: group by these labels only; the last is the one compared",
     .inputs = INPUT_RUNS},
    {0},
};

struct run_reader run_reader_of(struct invocation *invocation) {
    const char *pattern = option_text(invocation, "label");
#ifdef M_TOP_PAD
    /* Or the heap would shrink and grow again for every log. */
    mallopt(M_TOP_PAD, 4 << 20);
#endif
    return (struct run_reader){invocation, campaign_create(invocation->arena),
                               pattern ? label_pattern_of(invocation->arena, pattern) : NULL,
                               .needs_every_plan = option_given(invocation, "section") ||
                                                   option_given(invocation, "redact") ||
                                                   option_given(invocation, "source"),
                               .trial_of_plan.arena = invocation->arena};
}

/* Of two sections, as in --section 1,3, the first is the old side's. */
static run_vec runs_in(const struct invocation *invocation, const struct dump *dump, bool is_old) {
    run_vec runs = find_runs(dump->arena, dump);
    if (!runs.count)
        refuse_at(&dump->diagnostics, 0,
                  "no statistics, plan or error report of a run; run SystemDS with -stats");
    string_vec numbers = option_list(invocation, "section");
    if (!numbers.count)
        return runs;
    uint32_t line =
        cli_numbered_section(invocation, dump, is_old ? *numbers.items : VEC_LAST(numbers),
                             RUN_SECTIONS, "part of a run")
            ->line;
    return (run_vec){&runs.items[run_at_line(runs, line)], 1, 1};
}

struct log {
    struct run_reader *reader;
    struct arena *arena;
    const char *path;
    struct path_labels labels;
    const struct dump *dump;
    run_vec runs;
    uint64_t plan_key; /* where it was skimmed, and has a plan */
};

/* False if the log has to be read in full, for which it must be a plain file. */
static bool skim(struct log *log) {
    const struct run_reader *reader = log->reader;
    struct stat status;
    if (reader->needs_every_plan || !reader->campaign->files || is_script_path(log->path) ||
        text_equal(log->path, "-") || stat(log->path, &status) != 0 || !S_ISREG(status.st_mode))
        return false;
    struct arena *reading = arena_child(log->arena);
    struct input input = session_open(reader->invocation->session, reading, log->path);
    struct skimmed_log skimmed;
    bool is_plain = skim_log(log->arena, log->path, &input, &skimmed);
    arena_destroy(reading);
    if (!is_plain)
        return false;
    log->dump = skimmed.dump;
    log->runs = find_runs(log->arena, log->dump);
    if (!skimmed.plan_line)
        return true;
    log->runs.items[0].line = skimmed.plan_line;
    /* Some findings also ask whether Spark ran. */
    log->plan_key = skimmed.plan_digest + (run_figure(log->runs.items, FIGURE_SPARK_EXECUTED) > 0);
    return map_get(&reader->trial_of_plan, log->plan_key) != NO_INDEX;
}

static void read_log(void *argument) {
    struct log *log = argument;
    if (skim(log))
        return;
    log->dump = cli_read_dump(log->reader->invocation, log->arena, log->path);
    log->runs = runs_in(log->reader->invocation, log->dump, false);
}

static void add_log(struct run_reader *reader, const struct log *log) {
    struct campaign *campaign = reader->campaign;
    campaign_add_log(campaign, log->dump, log->runs, &log->labels);
    uint32_t earlier = map_get(&reader->trial_of_plan, log->plan_key);
    if (earlier != NO_INDEX)
        VEC_LAST(campaign->trials).rules = campaign->trials.items[earlier].plan_rules;
    else if (log->plan_key)
        map_put(&reader->trial_of_plan, log->plan_key, campaign->trials.count - 1);
    if (!reader->visit || !reader->visit(reader->context, log->dump, log->runs))
        arena_destroy(log->arena);
}

static void leave_out(struct run_reader *reader, const char *path, const char *reason) {
    struct arena *arena = reader->invocation->arena;
    path = option_given(reader->invocation, "redact") ? "a file" : arena_copy_text(arena, path);
    VEC_PUSH(arena, reader->left_out, (struct left_out){path, reason});
}

/* A run that is killed early leaves a log with nothing to read. Other files are no logs at all. */
static void add_unreadable(struct run_reader *reader, const struct log *log,
                           const struct outcome *outcome) {
    const struct invocation *invocation = reader->invocation;
    bool is_log = reader->pattern || log->labels.labels.count ||
                  contains_any(path_name(log->path), WORD_LIST(".log", ".out", ".record"));
    if (outcome->failure != FAILURE_INPUT || option_given(invocation, "strict"))
        arena_fail(invocation->arena, outcome->failure, "%s", outcome->message);
    cli_note(invocation, "warning: %s: %s", is_log ? "counted as a failed run" : "left out",
             outcome->message);
    if (is_log)
        campaign_add_blank(reader->campaign,
                           option_given(invocation, "redact") ? "unreadable" : log->path,
                           &log->labels);
    else
        leave_out(reader, log->path, "it holds no run");
    arena_destroy(log->arena);
}

/* With `is_side`, the folder's own name labels nothing. */
static void read_folder(struct run_reader *reader, const char *folder, bool is_side,
                        string_vec other_folders) {
    struct invocation *invocation = reader->invocation;
    string_vec names = list_dumps(invocation->arena, folder, other_folders);
    uint32_t before = reader->campaign->trials.count, unmatched = 0;
    const char *first_unmatched = NULL;
    VEC_EACH (name, names) {
        struct log log = {reader, arena_child(invocation->arena)};
        log.path = path_join(log.arena, folder, *name);
        struct outcome outcome;
        if (!read_path_labels(log.arena, is_side ? *name : log.path, reader->pattern,
                              &log.labels)) {
            first_unmatched = unmatched++ ? first_unmatched : *name;
            guard_input(invocation, log.path);
            leave_out(reader, log.path, "--label does not match it");
            arena_destroy(log.arena);
        } else if (arena_run(invocation->arena, read_log, &log, &outcome)) {
            add_log(reader, &log);
        } else {
            add_unreadable(reader, &log, &outcome);
        }
    }
    bool is_empty = reader->campaign->trials.count == before;
    if (unmatched && (is_empty || option_given(invocation, "strict")))
        usage_error(invocation, "--label '%s' does not match %s in %s", reader->pattern->text,
                    first_unmatched, folder);
    if (unmatched)
        cli_note(invocation, "%s: warning: --label does not match %s%s, left out", folder,
                 first_unmatched,
                 unmatched > 1 ? arena_format(invocation->arena, " and %u more", unmatched - 1)
                               : "");
    if (is_empty)
        arena_fail(invocation->arena, FAILURE_INPUT,
                   "%s: the folder holds no log of a run, and is not an HPCToolkit database",
                   folder);
}

static void read_operand(struct run_reader *reader, const char *path, bool is_side,
                         string_vec other_folders) {
    struct invocation *invocation = reader->invocation;
    if (is_directory(path)) {
        read_folder(reader, path, is_side, other_folders);
        return;
    }
    struct log log = {reader, arena_child(invocation->arena), path};
    bool needs_folders = !is_side || (reader->pattern && strchr(reader->pattern->text, '/'));
    if (!read_path_labels(log.arena, needs_folders ? path : path_name(path), reader->pattern,
                          &log.labels))
        usage_error(invocation, "--label '%s' does not match %s", reader->pattern->text, path);
    if (is_side)
        log.labels.folder = "";
    read_log(&log);
    add_log(reader, &log);
}

static string_vec chosen_keys(const struct run_reader *reader) {
    const struct invocation *invocation = reader->invocation;
    shorten_path_labels(reader->campaign);
    if (!option_given(invocation, "by"))
        return default_keys(reader->campaign);
    string_vec keys = option_list(invocation, "by"), known = label_keys(reader->campaign);
    for (uint32_t at = 0; at < keys.count; at++) {
        const char *key = keys.items[at];
        if (index_of_text(known, key) == NO_INDEX)
            usage_error(invocation, "--by: no run has the label '%s'; there are: %s", key,
                        join_texts(invocation->arena, known, ", "));
        if (index_of_text(keys, key) < at)
            usage_error(invocation, "--by names '%s' twice", key);
    }
    return keys;
}

static const char *redact_key(struct campaign *campaign, struct numbering *keys, const char *key) {
    static const char plain[] =
        FILE_LABEL " " FOLDER_LABEL " " HEADING_LABEL " cols cores mode rows threads workers";
    return text_is_among(key, plain) ? key : campaign_keep(campaign, numbered(keys, key));
}

/* Numbers stay, as sizes do in a plan. */
static void redact_labels(const struct run_reader *reader, string_vec chosen) {
    struct campaign *campaign = reader->campaign;
    if (!option_given(reader->invocation, "redact"))
        return;
    struct numbering keys = begin_numbering(campaign->arena, "label");
    struct numbering values = begin_numbering(campaign->arena, "value");
    VEC_EACH (key, chosen)
        *key = redact_key(campaign, &keys, *key);
    VEC_EACH (trial, campaign->trials) {
        VEC_EACH (label, trial->labels) {
            double number;
            const char *rest = parse_decimal(label->value, &number);
            label->key = redact_key(campaign, &keys, label->key);
            if (*label->value && (!rest || *rest))
                label->value = campaign_keep(campaign, numbered(&values, label->value));
        }
    }
}

struct grouping *read_runs(struct run_reader *reader, string_vec operands) {
    VEC_EACH (path, operands)
        read_operand(reader, *path, false, (string_vec){0});
    string_vec asked = option_list(reader->invocation, "by");
    if (!reader->pattern && index_of_text(asked, FILE_LABEL) == NO_INDEX &&
        index_of_text(asked, FOLDER_LABEL) == NO_INDEX)
        label_numbers_in_names(reader->campaign);
    string_vec keys = chosen_keys(reader);
    redact_labels(reader, keys);
    return group_trials(reader->campaign, keys);
}

static void write_plot(struct writer *out, void *plot) {
    write_plot_svg(out, plot);
}

void write_campaign(struct invocation *invocation, const struct grouping *grouping) {
    const char *view = option_text(invocation, "view");
    struct plot *plot = view && text_equal(view, "bars") ? NULL : plot_curves(grouping);
    if (!plot && view && text_equal(view, "curve"))
        usage_error(invocation,
                    "a curve needs times at two values of a numeric label; see --label");
    plot = plot ? plot : plot_bars(grouping, option_given(invocation, "all"));
    if (!plot)
        arena_fail(invocation->arena, FAILURE_INPUT, "%s: nothing to plot: no run has a time",
                   grouping->campaign->trials.items[0].log);
    cli_answer(invocation, &(struct answer){plot, .write[FORMAT_SVG] = write_plot});
}

static struct old_and_new pair_sides(const struct run_reader *reader, uint32_t first_new) {
    string_vec keys = chosen_keys(reader);
    if (!option_given(reader->invocation, "by"))
        keys = keys_for_pairing(reader->campaign, first_new, keys);
    redact_labels(reader, keys);
    struct old_and_new runs = pair_old_and_new(reader->campaign, first_new, keys);
    runs.left_out = reader->left_out;
    return runs;
}

struct old_and_new read_old_and_new(struct invocation *invocation, const char *old,
                                    string_vec news) {
    struct run_reader reader = run_reader_of(invocation);
    read_operand(&reader, old, true, news);
    uint32_t first_new = reader.campaign->trials.count;
    reader.left_out.count = 0;
    VEC_EACH (path, news)
        read_operand(&reader, *path, true, (string_vec){&old, 1, 1});
    return pair_sides(&reader, first_new);
}

struct old_and_new old_and_new_of(struct invocation *invocation, const struct dump *old,
                                  const struct dump *new) {
    static const struct path_labels none = {.folder = "", .file = ""};
    struct run_reader reader = run_reader_of(invocation);
    campaign_add_log(reader.campaign, old, runs_in(invocation, old, true), &none);
    uint32_t first_new = reader.campaign->trials.count;
    campaign_add_log(reader.campaign, new, runs_in(invocation, new, false), &none);
    return pair_sides(&reader, first_new);
}
