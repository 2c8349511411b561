/* explain profile: where a run's time went, what was recompiled and what failed. */
#include "base/text.h"
#include "cli/command.h"
#include "cli/profile_measured.h"
#include "view/findings_view.h"
#include "view/run/run_profile.h"

#define RUN_SECTIONS (PLAN_SECTIONS | SECTION_BIT(SECTION_STATISTICS) | SECTION_BIT(SECTION_ERROR))

typedef VEC(struct run_profile) profile_vec;

static const struct option_spec shared_options[] = {
    {"all", NULL, "list every row, candidate and finding"},
    {"max-nodes", "N", "fold a picture to this many nodes (0 for no limit)"},
    {"ignore", "ID", "log: leave out this finding (repeatable)"},
    {0},
};

/* The last run that starts at or before `line`. */
static uint32_t run_at(run_vec runs, uint32_t line) {
    uint32_t low = 0, high = runs.count;
    while (high - low > 1) {
        uint32_t middle = low + (high - low) / 2;
        *(runs.items[middle].line <= line ? &low : &high) = middle;
    }
    return low;
}

static void add_runs(struct invocation *invocation, const char *path, uint32_t ignored,
                     profile_vec *profiles) {
    struct arena *arena = invocation->arena;
    const struct dump *dump = cli_read_dump(invocation, arena, path);
    run_vec runs = find_runs(arena, dump);
    if (!runs.count)
        refuse_at(&dump->diagnostics, 0,
                  "no statistics, plan or error report to profile; run SystemDS with -stats");
    uint32_t first = 0, end = runs.count, base = profiles->count;
    if (option_given(invocation, "section")) {
        first =
            run_at(runs, cli_pick_section(invocation, dump, RUN_SECTIONS, "part of a run")->line);
        end = first + 1;
    }
    for (uint32_t at = first; at < end; at++)
        VEC_PUSH(arena, *profiles,
                 run_profile_of(arena, &runs.items[at], option_given(invocation, "all")));
    finding_vec findings = find_findings(arena, dump, ignored);
    VEC_EACH (finding, findings) {
        uint32_t at = run_at(runs, finding->line);
        if (at >= first && base + at - first < profiles->count)
            VEC_PUSH(arena, profiles->items[base + at - first].findings, *finding);
    }
}

static bool separates_words(char character) {
    return strchr("./_- ", character) != NULL;
}

/* "plain" and "full" for logs/reuse.plain.log and logs/reuse.full.log. */
static void name_by_difference(struct arena *arena, profile_vec profiles) {
    const char *first = profiles.items[0].name;
    size_t length = strlen(first), head = length, tail = length, shortest = length;
    VEC_EACH (profile, profiles) {
        size_t own = strlen(profile->name), same = 0;
        shortest = own < shortest ? own : shortest;
        while (same < head && profile->name[same] == first[same])
            same++;
        head = same;
        for (same = 0; same < tail && same < own; same++)
            if (profile->name[own - 1 - same] != first[length - 1 - same])
                break;
        tail = same;
    }
    while (head && (head >= shortest || !separates_words(first[head - 1])))
        head--;
    while (tail && (head + tail >= shortest || !separates_words(first[length - tail])))
        tail--;
    VEC_EACH (profile, profiles)
        profile->name =
            arena_copy(arena, profile->name + head, strlen(profile->name) - head - tail);
}

static bool shares_file(profile_vec profiles, uint32_t at) {
    const struct dump *dump = profiles.items[at].run->dump;
    return (at && profiles.items[at - 1].run->dump == dump) ||
           (at + 1 < profiles.count && profiles.items[at + 1].run->dump == dump);
}

static void name_runs(const struct invocation *invocation, profile_vec profiles) {
    name_by_difference(invocation->arena, profiles);
    for (uint32_t at = 0; at < profiles.count; at++) {
        struct run_profile *profile = &profiles.items[at];
        if (shares_file(profiles, at))
            profile->name = arena_format(invocation->arena, "%s @%u",
                                         invocation->files.count > 1 ? profile->name : "run",
                                         profile->run->line);
    }
}

static void write_json(struct invocation *invocation, profile_vec profiles) {
    struct json *json = cli_json(invocation);
    run_json(json, &profiles.items[0]);
    json_open_array(json, "more_runs");
    for (uint32_t at = 1; at < profiles.count; at++) {
        json_open_object(json, NULL);
        run_json(json, &profiles.items[at]);
        json_close(json);
    }
    json_close(json);
    json_close(json);
}

static const struct run_profile *first_with_plan(profile_vec profiles) {
    VEC_EACH (profile, profiles)
        if (profile->run->plan)
            return profile;
    return NULL;
}

static void write_picture(struct invocation *invocation, profile_vec profiles,
                          const struct view_options *options) {
    const struct run_profile *profile = first_with_plan(profiles);
    if (!profile)
        refuse_at(&profiles.items[0].run->dump->diagnostics, 0,
                  "a call graph needs the plan; run SystemDS with -explain runtime -stats");
    if (profiles.count > 1)
        cli_note(invocation, "%s:%u: note: drawing one of %u runs; --section N picks another",
                 profile->run->dump->name, profile->run->line, profiles.count);
    cli_graph(invocation, run_graph(profile, options));
}

/* Unless `whole`, only what went wrong. */
static void describe_one(struct document *document, profile_vec profiles, uint32_t at, bool whole) {
    const struct run_profile *profile = &profiles.items[at];
    const struct run *run = profile->run;
    finding_vec warnings = {0};
    VEC_EACH (finding, profile->findings)
        if (!whole && finding->rule->severity == SEVERITY_WARNING)
            VEC_PUSH(profile->arena, warnings, *finding);
    if (!whole && !run->error && !warnings.count)
        return;
    if (shares_file(profiles, at))
        document_heading(document, 1, "%s, the run from line %u", run->dump->name, run->line);
    else
        document_heading(document, 1, "%s", run->dump->name);
    if (whole) {
        describe_run(document, profile);
        return;
    }
    describe_run_failure(document, run, false);
    describe_findings(document, warnings, false);
}

static void write_document(struct invocation *invocation, profile_vec profiles,
                           const struct view_options *options) {
    const struct run_profile *subject = first_with_plan(profiles);
    bool has_one_file = invocation->files.count == 1;
    struct document *document = cli_document(invocation, profiles.items[0].run->dump->name);
    uint32_t timed = 0;
    VEC_EACH (profile, profiles)
        timed += profile->run->statistics != NULL;
    /* Lines of several files would all link into one of them. */
    if (subject && has_one_file)
        document_subject(document,
                         (struct subject){.dump = subject->run->dump,
                                          .section = subject->run->plan,
                                          .ignored_findings = option_ignored_findings(invocation)});
    if (timed > 1) {
        document_heading(document, 1, "%u runs side by side", profiles.count);
        describe_run_comparison(document, profiles.items, profiles.count);
    }
    for (uint32_t at = 0; at < profiles.count; at++) {
        describe_one(document, profiles, at, has_one_file || timed < 2 || options->all);
        if (has_one_file && subject == &profiles.items[at] && document_shows_graphs(document) &&
            run_plan(subject->run)->functions.count > 1) {
            document_heading(document, 2, "Call graph");
            document_graph(document, run_graph(subject, options));
        }
    }
    document_finish(document);
}

static void check_log_options(const struct invocation *invocation) {
    for (const struct option_spec *spec = measured_options; spec->name; spec++)
        if (option_given(invocation, spec->name))
            usage_error(invocation, "--%s is for a trace or a .dc file, and %s is read as a log",
                        spec->name, invocation->files.items[0]);
    if (invocation->format == FORMAT_FOLDED)
        usage_error(invocation, "a log holds no stacks for --folded; it takes a trace");
    if (wants_picture(invocation) && invocation->files.count > 1)
        usage_error(invocation, "a picture shows one run: give one file");
    if (option_given(invocation, "max-nodes") && !wants_picture(invocation) &&
        invocation->format != FORMAT_HTML && invocation->format != FORMAT_MARKDOWN)
        usage_error(invocation, "--max-nodes limits a graph: add --svg, --dot or --html");
}

static enum status profile_logs(struct invocation *invocation) {
    check_log_options(invocation);
    uint32_t ignored = option_ignored_findings(invocation);
    struct view_options options = option_views(invocation);
    options.has_max_nodes = true;
    profile_vec profiles = {0};
    VEC_EACH (path, invocation->files)
        add_runs(invocation, *path, ignored, &profiles);
    if (!profiles.items)
        usage_error(invocation, "profile needs a file");
    name_runs(invocation, profiles);
    if (invocation->format == FORMAT_JSON)
        write_json(invocation, profiles);
    else if (wants_picture(invocation))
        write_picture(invocation, profiles, &options);
    else
        write_document(invocation, profiles, &options);
    return STATUS_OK;
}

static enum status run(struct invocation *invocation) {
    static const char *const log_options[] = {"ignore", "section", NULL};
    uint32_t measured = 0;
    VEC_EACH (path, invocation->files)
        measured += is_measured_profile(*path);
    if (!measured)
        return profile_logs(invocation);
    if (measured < invocation->files.count)
        usage_error(invocation, "logs cannot be profiled together with a trace or a .dc file");
    refuse_options(invocation, log_options, "a trace or a .dc file");
    return run_measured_profile(invocation);
}

const struct command profile_command = {
    .name = "profile",
    .operands = "FILE...",
    .summary = "Where did the time go? What was recompiled? What failed?",
    .examples = "explain profile run.log\n"
                "explain profile before.log after.log\n"
                "explain profile run.log -o time.svg\n"
                "explain profile hpctoolkit-database/\n",
    .min_files = 1,
    .formats =
        DOCUMENT_FORMATS | PICTURE_FORMATS | FORMAT_BIT(FORMAT_JSON) | FORMAT_BIT(FORMAT_FOLDED),
    .options = {shared_options, measured_options},
    .run = run};
