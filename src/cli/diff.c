/* explain diff: two plans, lineage traces, runs or profiles, or two directories. */
#include "base/text.h"
#include "cli/diff_measured.h"
#include "cli/file_guard.h"
#include "cli/file_pairs.h"
#include "cli/profile_measured.h"
#include "cli/record_output.h"
#include "ir/script_info.h"
#include "judge/check/refusals.h"
#include "view/diff/diff_view.h"
#include "view/lineage/lineage_diff.h"

/* Without a partner, it has neither diff. */
struct comparison {
    const struct file_pair *files;
    const struct dump *old_dump, *new_dump;
    struct logged_plan new;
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
    if (dump_first(old, PROGRAM_SECTIONS) && dump_first(new, PROGRAM_SECTIONS))
        return PROGRAM_SECTIONS;
    if (dump_first(old, lineage) && dump_first(new, lineage))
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

struct pair_reading {
    struct invocation *invocation;
    struct comparison *comparison;
};

/* A baseline was made without the data, and so is what it is compared with. */
static void read_new(void *argument) {
    const struct pair_reading *reading = argument;
    struct invocation *invocation = reading->invocation;
    const struct dump *old = reading->comparison->old_dump;
    const struct section *first = old ? dump_first(old, PROGRAM_SECTIONS) : NULL;
    invocation->session->spares_data = first && first->plan->kept;
    reading->comparison->new_dump =
        read_new_file(invocation, invocation->arena, reading->comparison->files);
}

static void read_old(void *argument) {
    const struct pair_reading *reading = argument;
    reading->invocation->session->spares_data = false;
    reading->comparison->old_dump =
        read_old_file(reading->invocation, reading->invocation->arena, reading->comparison->files);
}

static struct comparison read_pair(struct invocation *invocation, const struct file_pair *files,
                                   struct outcome *failure) {
    struct comparison comparison = {.files = files};
    guard_input(invocation, files->old);
    guard_input(invocation, files->new);
    if (files->lacks_old || files->lacks_new)
        return comparison;
    struct pair_reading reading = {invocation, &comparison};
    cli_attempt(invocation, failure, read_old, &reading);
    if (text_equal(files->old, files->new))
        comparison.new_dump = comparison.old_dump;
    else
        cli_attempt(invocation, failure, read_new, &reading);
    return comparison;
}

static struct comparison compare(struct invocation *invocation, struct comparison comparison) {
    struct arena *arena = invocation->arena;
    const struct dump *old_dump = comparison.old_dump, *new_dump = comparison.new_dump;
    if (!old_dump || comparison.is_library)
        return comparison;
    unsigned kinds = kinds_for(invocation, old_dump, new_dump);
    struct logged_plan old = plan_to_compare(invocation, old_dump, kinds, true);
    comparison.new = plan_to_compare(invocation, new_dump, kinds, false);
    refuse_unlike(old, comparison.new);
    if (old.section->kind == SECTION_LINEAGE)
        comparison.traces = lineage_diff(arena, old.section, comparison.new.section);
    else
        comparison.plans = compare_logged_plans(arena, old, comparison.new, default_tolerances());
    if (comparison.traces && !lineage_diff_is_same(comparison.traces)) {
        refuse_damaged_trace(comparison.new);
        refuse_damaged_trace(old);
    }
    return comparison;
}

static bool is_same(const struct comparison *comparison) {
    if (comparison->traces)
        return lineage_diff_is_same(comparison->traces);
    return comparison->plans ? !comparison->plans->changes.count : comparison->is_library;
}

static struct graph *graph_of(const struct invocation *invocation,
                              const struct comparison *comparison) {
    struct view_options options = option_views(invocation);
    if (comparison->traces)
        return lineage_diff_graph(invocation->arena, comparison->traces, &options);
    options.all = false; /* it asks for every change here, and not for bookkeeping */
    return plan_diff_graph(invocation->arena, comparison->plans, comparison->new.section, &options);
}

static struct subject subject_of(const struct invocation *invocation,
                                 const struct comparison *comparison, bool is_marked) {
    const struct plan_diff *diff = comparison->plans;
    return (struct subject){.dump = comparison->new.dump,
                            .section = comparison->new.section,
                            .overlay =
                                is_marked ? plan_diff_overlay(invocation->arena, diff) : NULL,
                            .old_model = diff->old.model};
}

static void put_comparison(struct json *json, struct arena *arena,
                           const struct comparison *comparison) {
    if (comparison->traces) {
        lineage_diff_json(json, arena, comparison->traces);
    } else if (comparison->plans) {
        plan_diff_json(json, arena, comparison->plans);
    } else {
        json_put_bool(json, "same", false);
        json_put_string(json, "only_in", comparison->files->lacks_old ? "new" : "old");
        json_open_list(json, "changes");
        json_close(json);
    }
}

static void describe(const struct invocation *invocation, struct document *document,
                     const struct comparison *comparison) {
    struct view_options options = option_views(invocation);
    const struct file_pair *files = comparison->files;
    if (comparison->traces)
        lineage_diff_describe(document, comparison->traces, &options);
    else if (comparison->plans)
        plan_diff_describe(document, comparison->plans, &options);
    else
        document_text(document, TONE_NOTE, "Only in the %s directory",
                      files->lacks_old ? "new" : "old");
}

static const char *title_of(const struct invocation *invocation) {
    if (option_given(invocation, "redact"))
        return "old → new";
    return arena_format(invocation->arena, "%s → %s", invocation->files.items[0],
                        VEC_LAST(invocation->files));
}

/* Of two files, or of those in two directories. */
struct compared {
    struct invocation *invocation;
    const struct comparison *first, *end;
    uint32_t different;
    const struct graph *graph; /* or NULL */
};

static void describe_files(struct document *document, void *data) {
    const struct compared *compared = data;
    describe(compared->invocation, document, compared->first);
    describe_times_of(compared->invocation, document, compared->first->old_dump,
                      compared->first->new_dump);
    if (compared->graph) {
        document_heading(document, 2, "Picture");
        document_graph(document, compared->graph);
    }
}

static void put_files(struct json *json, void *data) {
    const struct compared *compared = data;
    put_comparison(json, compared->invocation->arena, compared->first);
    times_json_of(compared->invocation, json, compared->first->old_dump, compared->first->new_dump);
}

static const struct graph *draw_files(struct arena *arena, void *data) {
    const struct compared *compared = data;
    (void)arena;
    return graph_of(compared->invocation, compared->first);
}

static enum status diff_files(struct invocation *invocation, const struct file_pair *files) {
    struct outcome failure = {0};
    struct comparison comparison = read_pair(invocation, files, &failure);
    cli_end_attempts(invocation, &failure);
    const struct dump *old = comparison.old_dump, *new = comparison.new_dump;
    if (are_compared_as_records(invocation, old, new))
        return diff_records(invocation, old, new, title_of(invocation));
    if (are_compared_as_runs(invocation, old, new))
        return diff_runs(invocation, old_and_new_of(invocation, old, new), title_of(invocation));
    comparison = compare(invocation, comparison);
    /* Before any output, since options that name nothing in the plan make it fail. */
    bool pictured = invocation->format == FORMAT_HTML && !is_same(&comparison);
    struct compared compared = {invocation, &comparison,
                                .graph = pictured ? graph_of(invocation, &comparison) : NULL};
    cli_answer(invocation,
               &(struct answer){&compared, title_of(invocation), true,
                                comparison.plans ? subject_of(invocation, &comparison, pictured)
                                                 : (struct subject){0},
                                describe_files, put_files, draw_files});
    return is_same(&comparison) ? STATUS_OK : STATUS_DIFFERENT;
}

static void describe_directories(struct document *document, void *data) {
    const struct compared *compared = data;
    uint32_t count = (uint32_t)(compared->end - compared->first);
    document_text(document, TONE_STRONG, "%u of %u file%s differ%s", compared->different, count,
                  plural(count), compared->different == 1 ? "s" : "");
    for (const struct comparison *each = compared->first; each < compared->end; each++) {
        if (is_same(each))
            continue;
        document_heading(document, 1, "%s", each->files->name);
        describe(compared->invocation, document, each);
    }
}

static void put_directories(struct json *json, void *data) {
    const struct compared *compared = data;
    json_put_bool(json, "same", !compared->different);
    json_open_array(json, "files");
    for (const struct comparison *each = compared->first; each < compared->end; each++) {
        if (each->is_library)
            continue;
        json_open_object(json, NULL);
        json_put_string(json, "name", each->files->name);
        put_comparison(json, compared->invocation->arena, each);
        json_close(json);
    }
    json_close(json);
}

static enum status diff_directories(struct invocation *invocation, file_pairs pairs) {
    if (wants_picture(invocation))
        usage_error(invocation, "a picture shows two files, not two directories");
    struct comparison *comparisons = NEW_ARRAY(invocation->arena, struct comparison, pairs.count);
    struct outcome failure = {0};
    for (uint32_t at = 0; at < pairs.count; at++)
        comparisons[at] = read_pair(invocation, &pairs.items[at], &failure);
    cli_end_attempts(invocation, &failure);
    uint32_t different = 0;
    for (uint32_t at = 0; at < pairs.count; at++) {
        struct comparison read = comparisons[at];
        read.is_library =
            only_defines_functions(read.old_dump) && only_defines_functions(read.new_dump);
        comparisons[at] = compare(invocation, read);
        different += !is_same(&comparisons[at]);
        if (option_given(invocation, "redact"))
            pairs.items[at].name = arena_format(invocation->arena, "file%u", at + 1);
    }
    cli_answer(invocation,
               &(struct answer){&(struct compared){invocation, comparisons,
                                                   comparisons + pairs.count, different},
                                title_of(invocation), .document = describe_directories,
                                .json = put_directories});
    return different ? STATUS_DIFFERENT : STATUS_OK;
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
        return diff_runs(invocation, read_old_and_new(invocation, old, (string_vec){&new, 1, 1}),
                         title_of(invocation));
    if (is_directory(old) != is_directory(new))
        usage_error(invocation,
                    "%s is a directory and %s is not; give two files or two directories",
                    is_directory(old) ? old : new, is_directory(old) ? new : old);
    if (!is_directory(old))
        return diff_files(invocation, &(struct file_pair){.old = old, .new = new});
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
