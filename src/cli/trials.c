#include "cli/trials.h"

#include "cli/read_runs.h"
#include "view/campaign/campaign_view.h"

enum { MOST_COMBINATIONS = 100, MOST_REPEATS = 100 };

const struct option_spec trial_options[] = {
    {"lineage", "none|reuse_full|reuse_multilevel|reuse_hybrid", "let SystemDS reuse results"},
    {"codegen", "off|on", "let it fuse operators into generated code"},
    {"compression", "off|on|cost|workload",
     "let it compress matrices: all, or where it sees a gain"},
    {"repeat", "N", "run N times and compare; lists in these, --heap, --cores and --exec too"},
    {0},
};

bool wants_trials(const struct invocation *invocation) {
    return option_given(invocation, "repeat") || find_option_lists(invocation).count;
}

static uint32_t repeats_of(const struct invocation *invocation) {
    uint32_t repeats = option_count(invocation, "repeat", 1);
    if (repeats < 1 || repeats > MOST_REPEATS)
        usage_error(invocation, "--repeat needs a number from 1 to %d", MOST_REPEATS);
    return repeats;
}

void check_trials(const struct invocation *invocation, struct compilation *script) {
    option_lists lists = find_option_lists(invocation);
    if (is_python_path(*invocation->files.items))
        usage_error(invocation,
                    "--repeat and lists need a script (FILE.dml): what a Python program "
                    "writes cannot be kept from its real outputs");
    repeats_of(invocation);
    for (uint32_t at = count_combinations(invocation, lists, MOST_COMBINATIONS); at-- > 0;)
        choose_combination(invocation->arena, lists, at, script);
    VEC_EACH (list, lists)
        VEC_EACH (value, list->values)
            if (index_of_text(list->values, *value) < VEC_INDEX(list->values, value))
                usage_error(invocation, "--%s names %s twice; --repeat runs each again", list->name,
                            *value);
    if (invocation->format == FORMAT_DOT || invocation->format == FORMAT_FOLDED ||
        option_given(invocation, "view") || option_given(invocation, "max-nodes"))
        usage_error(invocation, "graphs and stacks show one run: leave out --repeat and the lists");
}

static const char *as_configured(const char *value) {
    return !value                     ? NULL
           : text_equal(value, "on")  ? "true"
           : text_equal(value, "off") ? "false"
                                      : value;
}

void choose_run_settings(const struct invocation *invocation, uint32_t combination,
                         struct script_run *run) {
    option_lists lists = find_option_lists(invocation);
    const char *lineage = option_in(invocation, lists, "lineage", combination);
    run->lineage = lineage && text_equal(lineage, "none") ? NULL : lineage;
    run->codegen = as_configured(option_in(invocation, lists, "codegen", combination));
    run->compression = as_configured(option_in(invocation, lists, "compression", combination));
}

struct trial_runner {
    struct invocation *invocation;
    struct trials *trials;
    const struct installation *installation;
    option_lists lists;
    const char *kept;            /* the folder of the results */
    uint32_t *finished;          /* for each combination, how many of its runs have */
    index_vec compared;          /* the runs whose results were kept */
    uint32_t base;               /* the combination of the first of them */
    struct compilation roomiest; /* the one with the largest heap */
    /* The run at hand. */
    struct script_run run;
    struct dump *dump;
};

static void run_once(void *argument) {
    struct trial_runner *runner = argument;
    runner->dump = session_run(runner->invocation->session, runner->installation, &runner->run);
}

/* Also writes them as " heap=1g cores=2". */
static struct path_labels labels_of(option_lists lists, uint32_t combination, struct writer *out) {
    struct path_labels path = {.folder = "", .file = ""};
    VEC_EACH (list, lists) {
        struct label label = {list->name, listed_value(lists, list, combination)};
        VEC_PUSH(out->arena, path.labels, label);
        write_format(out, " %s=%s", label.key, label.value);
    }
    return path;
}

static void add_run(struct trial_runner *runner, const struct path_labels *path,
                    const char *labels) {
    struct trials *trials = runner->trials;
    struct campaign *campaign = trials->campaign;
    struct arena *arena = campaign->arena;
    struct dump *dump = runner->dump;
    uint32_t number = campaign->trials.count;
    const struct script_info *script = dump->sections.items->plan->script;
    trials->first = number ? trials->first : script;
    /* Every run has the same warnings. */
    dump->diagnostics.warnings.count *= !number;
    session_settle(trials->invocation->session, dump, (string_vec){0});
    write_format(trials->records, "run=%u%s\n", number + 1, labels);
    write_raw_script(trials->records, script);
    campaign_add_log(campaign, dump, find_runs(arena, dump), path);
    VEC_LAST(campaign->trials).log = arena_format(arena, "run %u", number + 1);
    VEC_LAST(campaign->trials).line = 0;
    finding_vec findings = find_findings(arena, dump, option_ignored_findings(runner->invocation));
    VEC_EACH (finding, findings)
        finding->line = 0;
    share_findings(campaign, number, arena, findings);
}

/* The first good run of each setting, and a second of one setting to tell what varies anyway. */
static bool is_worth_keeping(const struct trial_runner *runner, uint32_t combination) {
    return !runner->finished[combination] ||
           (runner->finished[combination] == 1 && combination == runner->base);
}

static void note_finished(struct trial_runner *runner, uint32_t combination, uint32_t number) {
    struct results *results = &runner->trials->results;
    if (is_worth_keeping(runner, combination)) {
        runner->base = runner->compared.count ? runner->base : combination;
        results->settings += !runner->finished[combination];
        results->repeat = runner->finished[combination] ? number : results->repeat;
        VEC_PUSH(runner->invocation->arena, runner->compared, number);
    }
    runner->finished[combination]++;
    if (runner->run.script->heap > runner->roomiest.heap)
        runner->roomiest = *runner->run.script;
}

/* False if no further run should start. */
static bool try_combination(struct trial_runner *runner, uint32_t combination) {
    struct invocation *invocation = runner->invocation;
    struct arena *arena = invocation->arena, *running = arena_child(arena);
    uint32_t number = runner->trials->campaign->trials.count;
    struct writer *labels = writer_to_memory(arena);
    struct path_labels path = labels_of(runner->lists, combination, labels);
    struct compilation script = *runner->trials->run->script;
    choose_combination(arena, runner->lists, combination, &script);
    runner->run = *runner->trials->run;
    runner->run.script = &script;
    runner->run.hides_outputs = true;
    runner->run.output = CHILD_NOTHING;
    choose_run_settings(invocation, combination, &runner->run);
    if (is_worth_keeping(runner, combination))
        keep_results_of(runner->kept, running, number, &runner->run);
    cli_note(invocation, "run %u of %u%s%s", number + 1, runner->trials->wanted,
             labels->length ? ":" : "", writer_text(labels));
    double started = now_seconds();
    struct outcome outcome;
    bool has_record = arena_run(arena, run_once, runner, &outcome);
    arena_destroy(running);
    if (!has_record && !number)
        arena_fail(arena, outcome.failure, "%s", outcome.message);
    if (!has_record) {
        cli_note(invocation, "%s", outcome.message);
        return false;
    }
    add_run(runner, &path, writer_text(labels));
    enum run_state state = plan_record(runner->dump->sections.items->plan)->state;
    if (state == RUN_FINISHED)
        note_finished(runner, combination, number);
    /* A timeout ends one run, and Ctrl-C all. */
    return state != RUN_INTERRUPTED ||
           (runner->run.timeout > 0 && now_seconds() - started >= runner->run.timeout);
}

/* What a script prints and the names of its files are free text. */
static void redact_results(struct results *results) {
    VEC_EACH (difference, results->differences) {
        difference->file = difference->file ? "a file" : NULL;
        difference->before = difference->after = NULL;
    }
}

struct trials *run_trials(struct invocation *invocation, const struct installation *installation,
                          const struct script_run *run) {
    struct arena *arena = invocation->arena;
    struct trials *trials =
        NEW_WITH(arena, struct trials, invocation, run, .records = writer_to_memory(arena),
                 .campaign = campaign_create(arena), .results.repeat = NO_INDEX);
    trials->campaign->is_planned = true;
    option_lists lists = find_option_lists(invocation);
    uint32_t count = count_combinations(invocation, lists, MOST_COMBINATIONS);
    struct trial_runner runner = {invocation, trials, installation, lists,
                                  .kept = private_folder(invocation->arena, NULL)};
    runner.finished = NEW_ARRAY(arena, uint32_t, count);
    /* In turns, so that a machine that slows down meanwhile slows all settings alike. */
    trials->wanted = count * repeats_of(invocation);
    for (uint32_t at = 0; at < trials->wanted; at++)
        if (!try_combination(&runner, at % count))
            break;
    if (runner.compared.count > 1)
        compare_results(invocation->session, runner.kept, installation, &runner.roomiest,
                        runner.compared, &trials->results);
    if (invocation->redactor)
        redact_results(&trials->results);
    /* These runs lack a folder and a file. */
    string_vec keys = label_keys(trials->campaign);
    trials->grouping = group_trials(
        trials->campaign, (string_vec){keys.items + PATH_POSITIONS, keys.count - PATH_POSITIONS});
    return trials;
}

static void describe(struct document *document, void *data) {
    const struct trials *trials = data;
    bool all = option_given(trials->invocation, "all");
    describe_campaign(document, trials->grouping, all);
    describe_fastest(document, trials->grouping);
    describe_results(document, trials->grouping, &trials->results, all);
    document_heading(document, 2, "About these runs");
    if (trials->campaign->trials.count < trials->wanted)
        document_text(document, TONE_BAD, "They were stopped after %u of %u.",
                      trials->campaign->trials.count, trials->wanted);
    if (trials->run->sample)
        document_text(document, TONE_NOTE,
                      "They read a sample of %s of the rows; on all rows another setting may win.",
                      format_percent(trials->run->sample->share).text);
    document_text(document, TONE_QUIET, "What they wrote went to a private folder, and is gone.");
}

static void put(struct json *json, void *data) {
    const struct trials *trials = data;
    campaign_json(json, trials->grouping);
    trials_json(json, trials->grouping);
    results_json(json, trials->grouping, &trials->results);
    json_put_amount(json, "sample_share",
                    trials->run->sample ? trials->run->sample->share : UNKNOWN);
}

enum status write_trials(struct trials *trials) {
    if (wants_image(trials->invocation))
        write_campaign(trials->invocation, trials->grouping);
    else
        cli_answer(trials->invocation, &(struct answer){trials, trials->first->files.items->path,
                                                        .document = describe, .json = put});
    uint32_t good = 0;
    VEC_EACH (trial, trials->campaign->trials)
        good += !trial->failure;
    return good == trials->wanted ? STATUS_OK : STATUS_DIFFERENT;
}
