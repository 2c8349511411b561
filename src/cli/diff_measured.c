#include "cli/diff_measured.h"

#include "base/text.h"
#include "cli/file_pairs.h"
#include "cli/input.h"
#include "cli/profile_measured.h"
#include "cli/profile_runs.h"
#include "hpctoolkit/database.h"
#include "ir/redact/numbering.h"
#include "parse/read_dump.h"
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
    refuse_options(invocation, (const char *[]){"section", "view", "function", "label", "by", NULL},
                   "a trace or a .dc file");
    if (is_trace) {
        const struct trace_calls *before = read_calls(arena, old);
        return diff_traces(arena, before, read_calls(arena, new));
    }
    const struct call_sites *before = cli_read_call_sites(invocation, old);
    return diff_call_sites(arena, before, cli_read_call_sites(invocation, new));
}

enum status diff_profiles(struct invocation *invocation) {
    struct profile_options options = option_profile(invocation);
    struct profile_diff *diff = compare_profiles(invocation);
    bool is_same = profile_diff_is_same(diff);
    if (option_given(invocation, "redact"))
        redact_diff(diff);
    if (wants_picture(invocation)) {
        cli_graph(invocation, profile_diff_graph(diff, &options));
    } else if (invocation->format == FORMAT_JSON) {
        struct json *json = cli_json(invocation);
        profile_diff_json(json, diff);
        json_close(json);
    } else {
        const char *title = arena_format(invocation->arena, "%s → %s", diff->names[OLD_SIDE],
                                         diff->names[NEW_SIDE]);
        struct document *document = cli_document(invocation, title);
        if (invocation->format != FORMAT_TEXT)
            document_heading(document, 1, "%s", title);
        describe_profile_diff(document, diff, options.all);
        if (!is_same && document_shows_graphs(document)) {
            document_heading(document, 2, "Picture");
            document_graph(document, profile_diff_graph(diff, &options));
        }
        document_finish(document);
    }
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
    struct input input = cli_open_input(glance->invocation, glance->arena, glance->path);
    const struct dump *dump = read_dump(glance->arena, glance->path, &input);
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

enum status diff_runs(struct invocation *invocation, struct old_and_new runs, const char *title) {
    refuse_options(invocation, (const char *[]){"view", "function", "max-nodes", NULL},
                   "runs that are compared by their statistics");
    run_changes changes = find_run_changes(&runs);
    bool all = option_given(invocation, "all");
    if (wants_picture(invocation)) {
        write_campaign_plot(invocation, runs.grouping);
    } else if (invocation->format == FORMAT_JSON) {
        struct json *json = cli_json(invocation);
        json_put_string(json, "kind", "runs");
        run_changes_json(json, changes);
        campaign_json(json, runs.grouping);
        json_close(json);
    } else {
        struct document *document = cli_document(invocation, title);
        if (invocation->format != FORMAT_TEXT)
            document_heading(document, 1, "%s", title);
        describe_run_changes(document, changes, all);
        describe_campaign(document, runs.grouping, all);
        document_finish(document);
    }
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
