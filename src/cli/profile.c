/* explain profile: where a run's time went, what was recompiled and what failed. */
#include "cli/profile_measured.h"
#include "cli/read_runs.h"
#include "cli/record_output.h"
#include "render/render.h"
#include "view/campaign/campaign_view.h"

typedef VEC(struct run_profile) profile_vec;

static const struct option_spec shared_options[] = {
    {"all", NULL, "list every row, candidate and finding, and each of many runs in full"},
    {"view", "calls|lines|flame|timeline|curve|bars",
     "draw calls, a record's lines or flames, a trace's timeline, or many runs"},
    {"max-nodes", "N", "fold a picture to this many nodes (0 for no limit)"},
    {"ignore", "ID", "log: leave out this finding (repeatable)",
     .inputs = INPUT_PLANS | INPUT_RUNS},
    {0},
};

struct profiler {
    struct invocation *invocation;
    struct run_reader reader;
    uint32_t ignored;
    struct view_options options;
    bool asks_for_groups; /* by a folder, an option or the format */
    uint32_t timed;       /* runs with statistics or a record */
    profile_vec profiles; /* of the logs that were kept */
    /* Each run's JSON waits in a temporary file until all logs are read. */
    struct json spool;
    uint32_t spooled;
    /* Once they are: */
    const struct grouping *grouping;
    bool shows_groups;
    const struct run_profile *explored; /* or NULL */
};

static bool is_campaign(const struct profiler *profiler) {
    return profiler->asks_for_groups || profiler->timed > 1;
}

/* The first run's keys are the document's own. */
static void spool_run(struct profiler *profiler, const struct run_profile *profile) {
    if (profiler->spooled)
        json_open_object(&profiler->spool, NULL);
    run_json(&profiler->spool, profile);
    if (profiler->spooled++)
        json_close(&profiler->spool);
    else
        json_open_array(&profiler->spool, "more_runs");
}

static bool visit_log(void *context, const struct dump *dump, run_vec runs) {
    struct profiler *profiler = context;
    enum format format = profiler->invocation->format;
    VEC_EACH (run, runs)
        profiler->timed += run->statistics || run_record(run);
    struct campaign *campaign = profiler->reader.campaign;
    bool is_first = campaign->files == 1;
    bool keeps = is_first || (format != FORMAT_JSON && format != FORMAT_CSV &&
                              (profiler->options.all || !is_campaign(profiler)));
    if (!is_first && (format == FORMAT_CSV || wants_image(profiler->invocation)))
        return false;
    struct run_profile *profiles = NEW_ARRAY(dump->arena, struct run_profile, runs.count);
    for (uint32_t at = 0; at < runs.count; at++)
        profiles[at] = keeps || profiler->spool.out
                           ? run_profile_of(dump->arena, &runs.items[at], profiler->options.all)
                           : (struct run_profile){dump->arena};
    /* With --section, `runs` are only some of the log's. */
    run_vec all_runs = find_runs(dump->arena, dump);
    uint32_t skipped = run_at_line(all_runs, runs.items[0].line);
    finding_vec findings = find_findings(dump->arena, dump, profiler->ignored);
    VEC_EACH (finding, findings) {
        uint32_t at = run_at_line(all_runs, finding->line);
        if (at >= skipped && at - skipped < runs.count)
            VEC_PUSH(dump->arena, profiles[at - skipped].findings, *finding);
    }
    for (uint32_t at = 0; at < runs.count; at++) {
        share_findings(campaign, campaign->trials.count - runs.count + at, dump->arena,
                       profiles[at].findings);
        if (profiler->spool.out)
            spool_run(profiler, &profiles[at]);
        if (keeps)
            VEC_PUSH(profiler->invocation->arena, profiler->profiles, profiles[at]);
    }
    return keeps;
}

static void open_spool(struct profiler *profiler) {
    struct arena *arena = profiler->invocation->arena;
    if (profiler->invocation->files.count == 1 && !profiler->asks_for_groups) {
        profiler->spool.out = writer_to_memory(arena);
    } else {
        FILE *stream = tmpfile();
        if (!stream)
            arena_fail(arena, FAILURE_OUTPUT, "cannot make a temporary file: %s", strerror(errno));
        arena_own_stream(arena, stream);
        profiler->spool.out = writer_to_stream(arena, stream, "a temporary file");
    }
    json_open_document(&profiler->spool);
}

static void put_groups(struct json *json, void *data) {
    const struct profiler *profiler = data;
    if (profiler->asks_for_groups || profiler->grouping->campaign->trials.count > 1) {
        campaign_json(json, profiler->grouping);
        trials_json(json, profiler->grouping);
    }
}

static void write_spooled(struct writer *out, void *data) {
    struct profiler *profiler = data;
    struct json *json = &profiler->spool;
    struct writer *spool = json->out;
    if (profiler->spooled)
        json_close(json);
    if (spool->stream)
        writer_flush(spool);
    write_bytes(out, spool->buffer, spool->length);
    char bytes[BUFSIZ];
    if (spool->stream && fseek(spool->stream, 0, SEEK_SET) == 0)
        for (size_t length; (length = fread(bytes, 1, sizeof bytes, spool->stream));)
            write_bytes(out, bytes, length);
    json->out = out;
    put_groups(json, profiler);
    json_close(json);
}

static const struct run_profile *first_with_plan(profile_vec profiles) {
    VEC_EACH (profile, profiles)
        if (profile->run->plan)
            return profile;
    return NULL;
}

/* The run that a picture or --folded shows, or NULL for a plot of them all. */
static const struct run_profile *run_to_draw(const struct profiler *profiler) {
    const struct invocation *invocation = profiler->invocation;
    const char *view = option_text(invocation, "view");
    bool is_one_log = profiler->grouping->campaign->files == 1 && profiler->profiles.count;
    bool is_alone = is_one_log && !profiler->asks_for_groups;
    bool is_record = is_alone && profiler->profiles.items->times;
    if (invocation->format == FORMAT_FOLDED || (view && text_is_among(view, "lines flame"))) {
        if (!is_record)
            usage_error(invocation, "%s takes one record of explain analyze%s",
                        view ? "this --view" : "--folded", view ? "" : ", or a trace");
        return profiler->profiles.items;
    }
    const struct run_profile *planned = first_with_plan(profiler->profiles);
    bool insists = view ? text_equal(view, "calls")
                        : invocation->format == FORMAT_DOT || option_given(invocation, "max-nodes");
    bool is_enough =
        is_record || !is_campaign(profiler) || (planned && !profiler->grouping->varying);
    if (!insists && (view || !is_alone || !is_enough))
        return NULL;
    if (!is_one_log)
        usage_error(invocation, "a call graph shows one run: give one file");
    if (!planned)
        refuse_at(&profiler->profiles.items->run->dump->diagnostics, 0,
                  "a call graph needs the plan; run SystemDS with -explain runtime -stats");
    return planned;
}

static void write_picture(const struct profiler *profiler) {
    struct invocation *invocation = profiler->invocation;
    const struct run_profile *profile = run_to_draw(profiler);
    if (!profile) {
        write_campaign(invocation, profiler->grouping);
        return;
    }
    check_record_format(invocation);
    if (profiler->profiles.count > 1)
        cli_note(invocation, "%s:%u: note: drawing one of %u runs; --section N picks another",
                 profile->run->dump->name, profile->run->line, profiler->profiles.count);
    write_record(invocation, profile, &profiler->options, profiler->ignored);
}

static void describe_one(struct document *document, profile_vec profiles, uint32_t at) {
    const struct run *run = profiles.items[at].run;
    if ((at && profiles.items[at - 1].run->dump == run->dump) ||
        (at + 1 < profiles.count && profiles.items[at + 1].run->dump == run->dump))
        document_heading(document, 1, "%s, the run from line %u", run->dump->name, run->line);
    else
        document_heading(document, 1, "%s", run->dump->name);
    describe_run(document, &profiles.items[at]);
}

static void describe(struct document *document, void *data) {
    const struct profiler *profiler = data;
    if (profiler->shows_groups)
        describe_campaign(document, profiler->grouping, profiler->options.all);
    VEC_EACH (profile, profiler->profiles) {
        describe_one(document, profiler->profiles, VEC_INDEX(profiler->profiles, profile));
        if (profile == profiler->explored)
            describe_run_graph(document, profile, &profiler->options);
    }
    if (!profiler->profiles.count && profiler->grouping->campaign->files == 1)
        document_text(document, TONE_QUIET, "--all adds each run in full; --section N shows one.");
}

static void write_logs(struct profiler *profiler) {
    const struct campaign *campaign = profiler->grouping->campaign;
    profiler->shows_groups =
        is_campaign(profiler) && (campaign->trials.count > 1 || !profiler->timed);
    if (profiler->shows_groups && !profiler->options.all)
        profiler->profiles.count = 0;
    /* Lines of several files would all link into one of them. */
    profiler->explored = campaign->files == 1 ? first_with_plan(profiler->profiles) : NULL;
    const char *title = campaign->files == 1 ? campaign->trials.items[0].log : "explain profile";
    struct answer answer = {profiler, title, .document = describe, .json = put_groups,
                            .write[FORMAT_JSON] = profiler->spool.out ? write_spooled : NULL};
    const struct run *run = profiler->explored ? profiler->explored->run : NULL;
    if (run)
        answer.subject = (struct subject){run->dump, run->plan, profiler->ignored};
    cli_answer(profiler->invocation, &answer);
}

static void check_log_options(const struct invocation *invocation) {
    const char *view = option_text(invocation, "view");
    expect_input(invocation, INPUT_PLANS | INPUT_RUNS);
    if (view && text_equal(view, "timeline"))
        usage_error(invocation, "--view timeline is for a trace, and %s is read as a log",
                    invocation->files.items[0]);
    if (view && !wants_picture(invocation))
        usage_error(invocation, "--view picks a picture: add --svg");
    if (option_given(invocation, "max-nodes") && !(FORMAT_BIT(invocation->format) & GRAPH_FORMATS))
        usage_error(invocation, "--max-nodes limits a graph: add --svg, --dot or --html");
}

static void profile_logs(struct invocation *invocation) {
    check_log_options(invocation);
    struct profiler profiler = {invocation, .options = option_views(invocation)};
    profiler.options.has_max_nodes = true;
    bool has_folder = false;
    VEC_EACH (path, invocation->files)
        has_folder |= is_directory(*path);
    profiler.asks_for_groups =
        has_folder || option_given(invocation, "label") || option_given(invocation, "by");
    profiler.reader = run_reader_of(invocation);
    profiler.reader.visit = visit_log;
    profiler.reader.context = &profiler;
    profiler.ignored = option_ignored_findings(invocation);
    if (invocation->format == FORMAT_JSON && (!has_folder || profiler.options.all))
        open_spool(&profiler);
    profiler.reader.needs_every_plan |=
        profiler.spool.out || (profiler.options.all && invocation->format != FORMAT_CSV);
    profiler.grouping = read_runs(&profiler.reader, invocation->files);
    if (invocation->format == FORMAT_CSV)
        write_run_sheet(cli_output(invocation), write_csv_row, profiler.grouping,
                        profiler.options.all);
    else if (wants_picture(invocation) || invocation->format == FORMAT_FOLDED)
        write_picture(&profiler);
    else
        write_logs(&profiler);
}

static enum status run_profile(struct invocation *invocation) {
    uint32_t measured = 0;
    VEC_EACH (path, invocation->files)
        measured += is_measured_profile(*path);
    if (measured && measured < invocation->files.count)
        usage_error(invocation, "logs cannot be profiled together with a trace or a .dc file");
    (measured ? profile_measured : profile_logs)(invocation);
    return STATUS_OK;
}

const struct command profile_command = {
    .name = "profile",
    .operands = "FILE...",
    .summary = "Where did the time go? What was recompiled? What failed?",
    .examples = "explain profile run.log\n"
                "explain profile before.log after.log\n"
                "explain profile logs/ --label 'n{rows}_{mode}_r{}.log' -o scaling.svg\n"
                "explain profile hpctoolkit-database/\n",
    .min_files = 1,
    .formats = DOCUMENT_FORMATS | PICTURE_FORMATS | FORMAT_BIT(FORMAT_JSON) |
               FORMAT_BIT(FORMAT_FOLDED) | FORMAT_BIT(FORMAT_CSV),
    .options = {shared_options, label_options, measured_options},
    .run = run_profile};
