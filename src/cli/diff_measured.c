#include "cli/diff_measured.h"

#include "base/text.h"
#include "cli/file_pairs.h"
#include "cli/profile_measured.h"
#include "cli/profile_runs.h"
#include "hpctoolkit/database.h"
#include "ir/redact/redact.h"
#include "session/session.h"
#include "view/campaign/campaign_view.h"
#include "view/campaign/old_and_new_view.h"
#include "view/trace/profile_diff_view.h"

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
    struct profile_options options;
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

enum status diff_profiles(struct invocation *invocation) {
    struct compared_profiles compared = {.options = option_profile(invocation)};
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

static bool has_statistics(const struct dump *dump) {
    return dump_first(dump, SECTION_BIT(SECTION_STATISTICS)) != NULL;
}

static bool both_have(const struct dump *old, const struct dump *new, unsigned kinds) {
    return dump_first(old, kinds) && dump_first(new, kinds);
}

bool are_compared_as_runs(const struct invocation *invocation, const struct dump *old,
                          const struct dump *new) {
    return has_statistics(old) && has_statistics(new) && !both_have(old, new, PROGRAM_SECTIONS) &&
           !(option_given(invocation, "section") && both_have(old, new, PLAN_SECTIONS)) &&
           !both_have(old, new, SECTION_BIT(SECTION_LINEAGE));
}

struct glance {
    const struct invocation *invocation;
    struct arena *arena;
    const char *path;
    bool is_run;
};

static void glance_at(void *argument) {
    struct glance *glance = argument;
    struct input input = session_open(glance->invocation->session, glance->arena, glance->path);
    const struct dump *dump = open_dump(glance->arena, glance->path, &input);
    const struct section *first = dump_first(dump, PROGRAM_SECTIONS);
    glance->is_run =
        are_compared_as_runs(glance->invocation, dump, dump) || (first && plan_record(first->plan));
}

bool holds_only_runs(const struct invocation *invocation, const char *folder) {
    if (!is_directory(folder))
        return false;
    struct glance glance = {invocation, arena_child(invocation->arena)};
    string_vec names = list_dumps(glance.arena, folder, (string_vec){0});
    struct outcome unreadable;
    VEC_EACH (name, names) {
        glance.path = path_join(glance.arena, folder, *name);
        if (arena_run(glance.arena, glance_at, &glance, &unreadable))
            break;
    }
    arena_destroy(glance.arena);
    return glance.is_run;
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

enum status diff_runs(struct invocation *invocation, struct old_and_new runs, const char *title) {
    expect_input(invocation, INPUT_RUNS);
    run_changes changes = find_run_changes(&runs);
    struct compared_runs compared = {runs.grouping, changes, option_given(invocation, "all")};
    if (wants_picture(invocation))
        write_campaign(invocation, runs.grouping);
    else
        cli_answer(invocation, &(struct answer){&compared, title, true, .document = describe_runs,
                                                .json = put_runs});
    return changes.count ? STATUS_DIFFERENT : STATUS_OK;
}

static const struct grouping *times_of(struct invocation *invocation, const struct dump *old,
                                       const struct dump *new) {
    if (old == new || option_given(invocation, "section") || !has_statistics(old) ||
        !has_statistics(new))
        return NULL;
    return old_and_new_of(invocation, old, new).grouping;
}

void describe_times_of(struct invocation *invocation, struct document *document,
                       const struct dump *old, const struct dump *new) {
    const struct grouping *grouping = times_of(invocation, old, new);
    if (grouping)
        describe_contrasts(document, grouping, option_given(invocation, "all"));
}

void times_json_of(struct invocation *invocation, struct json *json, const struct dump *old,
                   const struct dump *new) {
    const struct grouping *grouping = times_of(invocation, old, new);
    if (!grouping)
        return;
    json_open_object(json, "times");
    campaign_json(json, grouping);
    json_close(json);
}
