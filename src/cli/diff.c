/* explain diff: two plans, lineage traces, runs or profiles, or two directories. */
#include "cli/file_guard.h"
#include "cli/file_pairs.h"
#include "cli/profile_measured.h"
#include "cli/read_runs.h"
#include "cli/record_output.h"
#include "hpctoolkit/database.h"
#include "ir/redact/redact.h"
#include "judge/check/check.h"
#include "view/campaign/campaign_view.h"
#include "view/diff/diff_view.h"
#include "view/lineage/lineage_listing.h"
#include "view/trace/trace_view.h"

static const char *title_of(const struct invocation *invocation) {
    if (option_given(invocation, "redact"))
        return "old → new";
    return arena_format(invocation->arena, "%s → %s", invocation->files.items[0],
                        VEC_LAST(invocation->files));
}

static const struct trace_calls *read_calls(struct arena *arena, const char *path) {
    const struct trace *trace = read_database(arena, database_directory(arena, path));
    struct trace_selection *selection = NEW(arena, struct trace_selection);
    *selection = select_trace(arena, trace);
    return sum_calls(arena, measure_trace(arena, trace, selection, 1, 0), true);
}

/* After matching, since each profile alone would number its names differently. */
static void redact_diff(struct profile_diff *diff) {
    struct numbering names = begin_numbering(diff->arena, diff->is_trace ? "function" : "method");
    VEC_EACH (procedure, diff->procedures)
        if (!procedure->is_placeholder)
            procedure->name = procedure->short_name = numbered(&names, procedure->name);
    diff->names[OLD_SIDE] = "old";
    diff->names[NEW_SIDE] = "new";
}

static struct profile_diff *compare_profiles(struct invocation *invocation) {
    struct arena *arena = invocation->arena;
    const char *old = invocation->files.items[0], *new = VEC_LAST(invocation->files);
    bool is_trace = is_database(old);
    if (!is_measured_profile(old) || !is_measured_profile(new) || is_trace != is_database(new))
        usage_error(invocation,
                    "%s and %s are not of a kind: give two HPCToolkit databases or two "
                    ".dc files",
                    old, new);
    expect_input(invocation, INPUT_PROFILES);
    if (is_trace) {
        const struct trace_calls *before = read_calls(arena, old);
        return diff_traces(arena, before, read_calls(arena, new));
    }
    const struct call_sites *before = cli_read_call_sites(invocation, old);
    return diff_call_sites(arena, before, cli_read_call_sites(invocation, new));
}

struct compared_profiles {
    struct profile_diff *diff;
    struct view_options options;
};

static const struct graph *draw_profiles(struct arena *arena, void *data) {
    const struct compared_profiles *compared = data;
    (void)arena;
    return profile_diff_graph(compared->diff, &compared->options);
}

static void describe_profiles(struct document *document, void *data) {
    const struct compared_profiles *compared = data;
    describe_profile_diff(document, compared->diff, compared->options.all);
    if (!profile_diff_is_same(compared->diff) && document_shows_graphs(document)) {
        document_heading(document, 2, "Picture");
        document_graph(document, draw_profiles(document->arena, data));
    }
}

static void put_profiles(struct json *json, void *compared) {
    profile_diff_json(json, ((struct compared_profiles *)compared)->diff);
}

static enum status diff_profiles(struct invocation *invocation) {
    struct compared_profiles compared = {.options = option_views(invocation)};
    struct profile_diff *diff = compared.diff = compare_profiles(invocation);
    bool is_same = profile_diff_is_same(diff);
    if (option_given(invocation, "redact"))
        redact_diff(diff);
    const char *title =
        arena_format(invocation->arena, "%s → %s", diff->names[OLD_SIDE], diff->names[NEW_SIDE]);
    cli_answer(invocation, &(struct answer){&compared, title, true, .document = describe_profiles,
                                            .json = put_profiles, .graph = draw_profiles});
    return is_same ? STATUS_OK : STATUS_DIFFERENT;
}

static bool both_have(const struct dump *old, const struct dump *new, unsigned kinds) {
    return dump_first(old, kinds) && dump_first(new, kinds);
}

/* By their statistics, where they have nothing else to compare. */
static bool are_compared_as_runs(const struct invocation *invocation, const struct dump *old,
                                 const struct dump *new) {
    return both_have(old, new, SECTION_BIT(SECTION_STATISTICS)) &&
           !both_have(old, new, PROGRAM_SECTIONS) &&
           !(option_given(invocation, "section") && both_have(old, new, PLAN_SECTIONS)) &&
           !both_have(old, new, SECTION_BIT(SECTION_LINEAGE));
}

/* Whether it is a folder whose first log is a record, or is compared by its statistics. */
static bool holds_only_runs(const struct invocation *invocation, const char *folder) {
    if (!is_directory(folder))
        return false;
    struct arena *scratch = arena_child(invocation->arena);
    string_vec names = list_dumps(scratch, folder, (string_vec){0});
    const struct dump *dump = NULL;
    for (uint32_t at = 0; at < names.count && !dump; at++)
        dump = glance_at(invocation, scratch, path_join(scratch, folder, names.items[at]));
    const struct section *first = dump ? dump_first(dump, PROGRAM_SECTIONS) : NULL;
    bool is_run = (first && plan_record(first->plan)) ||
                  (dump && are_compared_as_runs(invocation, dump, dump));
    arena_destroy(scratch);
    return is_run;
}

struct compared_runs {
    const struct grouping *grouping;
    run_changes changes;
    bool all;
};

static void describe_runs(struct document *document, void *data) {
    const struct compared_runs *runs = data;
    describe_run_changes(document, runs->changes, runs->all);
    describe_campaign(document, runs->grouping, runs->all);
}

static void put_runs(struct json *json, void *data) {
    const struct compared_runs *runs = data;
    json_put_string(json, "kind", "runs");
    run_changes_json(json, runs->changes);
    campaign_json(json, runs->grouping);
}

static enum status diff_runs(struct invocation *invocation, struct old_and_new runs) {
    expect_input(invocation, INPUT_RUNS);
    run_changes changes = find_run_changes(&runs);
    struct compared_runs compared = {runs.grouping, changes, option_given(invocation, "all")};
    if (wants_picture(invocation))
        write_campaign(invocation, runs.grouping);
    else
        cli_answer(invocation, &(struct answer){&compared, title_of(invocation), true,
                                                .document = describe_runs, .json = put_runs});
    return changes.count ? STATUS_DIFFERENT : STATUS_OK;
}

/* Without a partner, it has neither diff. */
struct comparison {
    struct invocation *invocation;
    const struct file_pair *files;
    const struct dump *old_dump, *new_dump;
    struct logged_plan new;
    const struct graph *graph; /* for a page, or NULL */
    const struct plan_diff *plans;
    const struct lineage_diff *traces;
    bool is_library; /* in a directory, whose scripts show what changed in it */
};

static bool only_defines_functions(const struct dump *dump) {
    const struct section *section = dump ? dump_first(dump, PROGRAM_SECTIONS) : NULL;
    return section && plan_is_compiled(section->plan) && !section->plan->ops.count;
}

/* Plans where both have one: a log may hold traces as well. */
static unsigned kinds_for(const struct invocation *invocation, const struct dump *old,
                          const struct dump *new) {
    const unsigned lineage = SECTION_BIT(SECTION_LINEAGE);
    if (option_given(invocation, "section"))
        return PLAN_SECTIONS | lineage;
    if (both_have(old, new, PROGRAM_SECTIONS))
        return PROGRAM_SECTIONS;
    if (both_have(old, new, lineage))
        return lineage;
    return dump_first(old, PROGRAM_SECTIONS) || dump_first(new, PROGRAM_SECTIONS)
               ? PROGRAM_SECTIONS | lineage
               : PLAN_SECTIONS | lineage;
}

/* From "--section 1,3", or from two --section options. */
static string_vec section_numbers(const struct invocation *invocation) {
    string_vec numbers = option_list(invocation, "section");
    if (numbers.count > 2)
        usage_error(invocation, "--section takes one section, or the old and the new, as in 1,3");
    return numbers;
}

/* A single --section does not apply to an old file that has only one. */
static struct logged_plan plan_to_compare(const struct invocation *invocation,
                                          const struct dump *dump, unsigned kinds, bool is_old) {
    const struct section *section = dump_first(dump, kinds);
    string_vec numbers = section_numbers(invocation);
    const char *wanted =
        kinds & SECTION_BIT(SECTION_LINEAGE) ? "a plan or a lineage trace" : "a plan";
    if (!section)
        refuse_failed_run(dump, false);
    if (!numbers.count)
        section = cli_pick_section(invocation, dump, kinds, wanted);
    else if (!section || !is_old || numbers.count > 1 || dump->sections.count > 1)
        section = cli_numbered_section(
            invocation, dump, is_old ? numbers.items[0] : VEC_LAST(numbers), kinds, wanted);
    struct logged_plan picked = logged_plan_at(invocation->arena, dump, section);
    refuse_failed_run(picked.dump, false);
    refuse_incomplete(dump, section);
    return picked;
}

/* A baseline was made without the data, and so is what it is compared with. */
static void read_new(void *argument) {
    struct comparison *comparison = argument;
    struct invocation *invocation = comparison->invocation;
    const struct dump *old = comparison->old_dump;
    const struct section *first = old ? dump_first(old, PROGRAM_SECTIONS) : NULL;
    invocation->session->spares_data = first && first->plan->kept;
    comparison->new_dump = read_new_file(invocation, invocation->arena, comparison->files);
}

static void read_old(void *argument) {
    struct comparison *comparison = argument;
    struct invocation *invocation = comparison->invocation;
    invocation->session->spares_data = false;
    comparison->old_dump = read_old_file(invocation, invocation->arena, comparison->files);
}

typedef VEC(struct comparison) comparison_vec;

static comparison_vec read_pairs(struct invocation *invocation, file_pairs pairs) {
    comparison_vec comparisons = {0};
    struct outcome failure = {0};
    VEC_EACH (files, pairs) {
        VEC_PUSH(invocation->arena, comparisons, (struct comparison){invocation, files});
        struct comparison *comparison = &VEC_LAST(comparisons);
        guard_input(invocation, files->old);
        guard_input(invocation, files->new);
        if (files->lacks_old || files->lacks_new)
            continue;
        cli_attempt(invocation, &failure, read_old, comparison);
        if (text_equal(files->old, files->new))
            comparison->new_dump = comparison->old_dump;
        else
            cli_attempt(invocation, &failure, read_new, comparison);
    }
    cli_end_attempts(invocation, &failure);
    return comparisons;
}

static void compare(struct comparison *comparison) {
    struct invocation *invocation = comparison->invocation;
    unsigned kinds = kinds_for(invocation, comparison->old_dump, comparison->new_dump);
    struct logged_plan old = plan_to_compare(invocation, comparison->old_dump, kinds, true);
    struct logged_plan new = plan_to_compare(invocation, comparison->new_dump, kinds, false);
    comparison->new = new;
    refuse_unlike(old, new);
    if (old.section->kind == SECTION_LINEAGE)
        comparison->traces = lineage_diff(invocation->arena, old.section, new.section);
    else
        comparison->plans = compare_logged_plans(invocation->arena, old, new, default_tolerances());
    if (comparison->traces && !lineage_diff_is_same(comparison->traces)) {
        refuse_damaged_trace(new);
        refuse_damaged_trace(old);
    }
}

static bool is_same(const struct comparison *comparison) {
    if (comparison->traces)
        return lineage_diff_is_same(comparison->traces);
    return comparison->plans ? !comparison->plans->changes.count : comparison->is_library;
}

static const struct graph *draw_comparison(struct arena *arena, void *data) {
    const struct comparison *comparison = data;
    struct view_options options = option_views(comparison->invocation);
    if (comparison->traces)
        return lineage_diff_graph(arena, comparison->traces, &options);
    options.all = false; /* it asks for every change here, and not for bookkeeping */
    return plan_diff_graph(arena, comparison->plans, comparison->new.section, &options);
}

static void put_comparison(struct json *json, const struct comparison *comparison) {
    if (comparison->traces) {
        lineage_diff_json(json, comparison->invocation->arena, comparison->traces);
    } else if (comparison->plans) {
        plan_diff_json(json, comparison->invocation->arena, comparison->plans);
    } else {
        json_put_bool(json, "same", false);
        json_put_string(json, "only_in", comparison->files->lacks_old ? "new" : "old");
        json_open_list(json, "changes");
        json_close(json);
    }
}

static void describe_comparison(struct document *document, const struct comparison *comparison) {
    struct view_options options = option_views(comparison->invocation);
    if (comparison->traces)
        lineage_diff_describe(document, comparison->traces, &options);
    else if (comparison->plans)
        plan_diff_describe(document, comparison->plans, &options);
    else
        document_text(document, TONE_NOTE, "Only in the %s directory",
                      comparison->files->lacks_old ? "new" : "old");
}

/* They follow the difference of two plans, and change no exit status. NULL unless both have any. */
static const struct grouping *times_of(const struct comparison *comparison) {
    const struct dump *old = comparison->old_dump, *new = comparison->new_dump;
    if (old == new || option_given(comparison->invocation, "section") ||
        !both_have(old, new, SECTION_BIT(SECTION_STATISTICS)))
        return NULL;
    return old_and_new_of(comparison->invocation, old, new).grouping;
}

static void describe_files(struct document *document, void *data) {
    const struct comparison *comparison = data;
    describe_comparison(document, comparison);
    const struct grouping *times = times_of(comparison);
    if (times)
        describe_contrasts(document, times, option_given(comparison->invocation, "all"));
    if (comparison->graph) {
        document_heading(document, 2, "Picture");
        document_graph(document, comparison->graph);
    }
}

static void put_files(struct json *json, void *comparison) {
    put_comparison(json, comparison);
    const struct grouping *times = times_of(comparison);
    if (!times)
        return;
    json_open_object(json, "times");
    campaign_json(json, times);
    json_close(json);
}

static enum status diff_files(struct invocation *invocation, struct file_pair files) {
    struct comparison *comparison = read_pairs(invocation, (file_pairs){&files, 1, 1}).items;
    const struct dump *old = comparison->old_dump, *new = comparison->new_dump;
    if (are_compared_as_records(invocation, old, new))
        return diff_records(invocation, old, new, title_of(invocation));
    if (are_compared_as_runs(invocation, old, new))
        return diff_runs(invocation, old_and_new_of(invocation, old, new));
    compare(comparison);
    /* Before any output, since options that name nothing in the plan make it fail. */
    if (invocation->format == FORMAT_HTML && !is_same(comparison))
        comparison->graph = draw_comparison(invocation->arena, comparison);
    struct subject subject = {0};
    if (comparison->plans)
        subject = (struct subject){comparison->new.dump, comparison->new.section,
                                   .old_model = comparison->plans->old.model};
    if (comparison->plans && comparison->graph)
        subject.overlay = plan_diff_overlay(invocation->arena, comparison->plans);
    cli_answer(invocation, &(struct answer){comparison, title_of(invocation), true, subject,
                                            describe_files, put_files, draw_comparison});
    return is_same(comparison) ? STATUS_OK : STATUS_DIFFERENT;
}

static uint32_t count_different(const comparison_vec *comparisons) {
    uint32_t count = 0;
    VEC_EACH (comparison, *comparisons)
        count += !is_same(comparison);
    return count;
}

static void describe_directories(struct document *document, void *data) {
    const comparison_vec *comparisons = data;
    uint32_t different = count_different(comparisons);
    document_text(document, TONE_STRONG, "%u of %u file%s differ%s", different, comparisons->count,
                  plural(comparisons->count), different == 1 ? "s" : "");
    VEC_EACH (comparison, *comparisons) {
        if (is_same(comparison))
            continue;
        document_heading(document, 1, "%s", comparison->files->name);
        describe_comparison(document, comparison);
    }
}

static void put_directories(struct json *json, void *data) {
    const comparison_vec *comparisons = data;
    json_put_bool(json, "same", !count_different(comparisons));
    json_open_array(json, "files");
    VEC_EACH (comparison, *comparisons) {
        if (comparison->is_library)
            continue;
        json_open_object(json, NULL);
        json_put_string(json, "name", comparison->files->name);
        put_comparison(json, comparison);
        json_close(json);
    }
    json_close(json);
}

static enum status diff_directories(struct invocation *invocation, file_pairs pairs) {
    if (wants_picture(invocation))
        usage_error(invocation, "a picture shows two files, not two directories");
    comparison_vec comparisons = read_pairs(invocation, pairs);
    VEC_EACH (each, comparisons) {
        each->is_library =
            only_defines_functions(each->old_dump) && only_defines_functions(each->new_dump);
        if (each->old_dump && !each->is_library)
            compare(each);
    }
    for (uint32_t at = 0; at < pairs.count && option_given(invocation, "redact"); at++)
        pairs.items[at].name = arena_format(invocation->arena, "file%u", at + 1);
    cli_answer(invocation,
               &(struct answer){&comparisons, title_of(invocation),
                                .document = describe_directories, .json = put_directories});
    return count_different(&comparisons) ? STATUS_DIFFERENT : STATUS_OK;
}

static enum status run(struct invocation *invocation) {
    const char *old = invocation->files.items[0], *new = VEC_LAST(invocation->files);
    if (invocation->files.count == 1 && section_numbers(invocation).count != 2)
        usage_error(invocation, "diff takes OLD NEW, or one log and two of its sections, as in "
                                "--section 1,3");
    if (is_measured_profile(old) || is_measured_profile(new))
        return diff_profiles(invocation);
    if (option_given(invocation, "label") || option_given(invocation, "by") ||
        holds_only_runs(invocation, old) || holds_only_runs(invocation, new))
        return diff_runs(invocation, read_old_and_new(invocation, old, (string_vec){&new, 1, 1}));
    if (is_directory(old) != is_directory(new))
        usage_error(invocation,
                    "%s is a directory and %s is not; give two files or two directories",
                    is_directory(old) ? old : new, is_directory(old) ? new : old);
    if (!is_directory(old))
        return diff_files(invocation, (struct file_pair){.old = old, .new = new});
    return diff_directories(invocation,
                            pair_files(invocation, old, true, (string_vec){&new, 1, 1}));
}

static const struct option_spec options[] = {
    {"all", NULL, "list every change, not only the worst"},
    {"view", "calls|blocks|ops", "what a picture's nodes are; by default, what fits",
     .inputs = INPUT_PLANS},
    {"function", "NAME", "draw only this function", .inputs = INPUT_PLANS},
    {"max-nodes", "N", "fold a picture to this many nodes (150; 0 for no limit)",
     .inputs = INPUT_PLANS | INPUT_PROFILES},
    {0},
};

const struct command diff_command = {
    .name = "diff",
    .operands = "OLD NEW",
    .summary = "What changed, worst first?",
    .examples = "explain diff before.txt after.txt\n"
                "explain diff before.txt after.txt -o changes.svg\n"
                "explain diff run.log --section 1,3\n"
                "explain diff baselines/ plans/ --markdown\n"
                "explain diff old-database/ new-database/ -o changes.svg\n",
    .min_files = 1,
    .max_files = 2,
    .formats = DOCUMENT_FORMATS | PICTURE_FORMATS | FORMAT_BIT(FORMAT_JSON),
    .options = {options, label_options},
    .run = run,
};
