/* `explain profile` for an HPCToolkit database. */
#include <math.h>

#include "base/files.h"
#include "base/text.h"
#include "base/units.h"
#include "cli/file_guard.h"
#include "cli/paths.h"
#include "cli/profile_measured.h"
#include "hpctoolkit/database.h"
#include "ir/redact/profile_redact.h"
#include "render/folded.h"
#include "render/timeline_svg.h"
#include "view/trace/trace_view.h"

enum { TIMELINE_TEXT_ROWS = 100, TIMELINE_PICTURE_ROWS = 256 };

/* Nanoseconds, or `fallback`. */
static double option_time(const struct invocation *invocation, const char *name, double fallback) {
    static const struct {
        const char *name;
        double ns;
    } units[] = {{"", 1e9},   {"s", 1e9}, {"ms", 1e6},  {"us", 1e3},
                 {"µs", 1e3}, {"ns", 1},  {"min", 6e10}};
    const char *text = option_text(invocation, name);
    if (!text)
        return fallback;
    double value;
    const char *unit = parse_decimal(text, &value);
    for (size_t at = 0; unit && value >= 0 && at < COUNT_OF(units); at++)
        if (text_equal(unit + (*unit == ' '), units[at].name))
            return round(value * units[at].ns);
    usage_error(invocation,
                "--%s needs a time since the first record, such as 1.5s or 200ms, not '%s'", name,
                text);
}

static void select_window(const struct invocation *invocation, const struct trace *trace,
                          struct trace_selection *selection) {
    double from = option_time(invocation, "from", 0), to = option_time(invocation, "to", INFINITY);
    double length = (double)(trace->last_ns - trace->first_ns);
    if (from >= to)
        usage_error(invocation, "--to must be later than %s", from > 0 ? "--from" : "0");
    if (from > 0 && from >= length)
        usage_error(invocation, "--from %s is not before the end of the trace, at %s",
                    option_text(invocation, "from"), format_seconds(to_seconds(length)).text);
    if (from > 0)
        selection->from_ns = trace->first_ns + (int64_t)from;
    if (to < length)
        selection->to_ns = trace->first_ns + (int64_t)to;
}

static string_vec procedure_names(struct arena *arena, const struct trace *trace) {
    string_vec names = {0};
    VEC_EACH (procedure, trace->procedures)
        VEC_PUSH(arena, names, procedure->name);
    return names;
}

/* --focus takes a real name, or with --redact also one from an earlier redacted answer. */
static index_vec focus_and_redact(const struct invocation *invocation, struct trace *trace) {
    string_vec names = procedure_names(invocation->arena, trace);
    index_vec focus = match_focus(invocation, &names);
    if (option_given(invocation, "redact")) {
        redact_trace(trace);
        names = procedure_names(invocation->arena, trace);
        focus = focus.count ? focus : match_focus(invocation, &names);
    }
    if (option_given(invocation, "focus") && !focus.count)
        refuse_focus(invocation, &names, "procedure");
    return focus;
}

static void show_timeline(struct invocation *invocation, const struct trace *trace,
                          const struct trace_selection *selection, bool all) {
    struct arena *arena = invocation->arena;
    bool drawn = invocation->format == FORMAT_SVG;
    uint32_t rows = all ? trace->ranks.count : drawn ? TIMELINE_PICTURE_ROWS : TIMELINE_TEXT_ROWS;
    const struct trace_times *times = measure_trace(
        arena, trace, selection, drawn ? TIMELINE_PICTURE_STEPS : DOCUMENT_STEPS, rows);
    if (drawn) {
        const struct timeline *timeline = trace_timeline(arena, times);
        write_timeline_svg(cli_output(invocation), timeline);
        return;
    }
    struct document *document = cli_document(invocation, trace->name);
    introduce_trace(document, times);
    describe_timeline(document, times);
    document_finish(document);
}

static void show_calls(struct invocation *invocation, const struct trace *trace,
                       const struct trace_selection *selection,
                       const struct profile_options *options) {
    struct arena *arena = invocation->arena;
    const struct trace_times *times = measure_trace(arena, trace, selection, DOCUMENT_STEPS, 0);
    if (wants_picture(invocation)) {
        cli_graph(invocation, trace_graph(arena, times, options));
    } else if (invocation->format == FORMAT_FOLDED) {
        write_folded_stacks(arena, cli_output(invocation), trace_stacks(arena, times));
    } else if (invocation->format == FORMAT_JSON) {
        struct json *json = cli_json(invocation);
        trace_json(json, arena, times);
        json_close(json);
    } else {
        struct document *document = cli_document(invocation, trace->name);
        introduce_trace(document, times);
        describe_trace(document, times, options);
        document_finish(document);
    }
}

void profile_trace(struct invocation *invocation) {
    struct arena *arena = invocation->arena;
    refuse_options(invocation, (const char *[]){"density", "samples", "section", NULL},
                   "an HPCToolkit trace");
    struct profile_options options = option_profile(invocation);
    const char *view = option_text(invocation, "view"), *ranks = option_text(invocation, "ranks");
    bool is_timeline = view && text_equal(view, "timeline");
    if (is_timeline &&
        !(FORMAT_BIT(invocation->format) & (DOCUMENT_FORMATS | FORMAT_BIT(FORMAT_SVG))))
        usage_error(invocation, "--view timeline is written as SVG, text, Markdown or HTML");

    const char *directory = database_directory(arena, invocation->files.items[0]);
    DIR *listing = open_directory(arena, directory);
    for (const struct dirent *entry; (entry = readdir(listing));)
        if (is_database_file(entry->d_name))
            guard_input(invocation, path_join(arena, directory, entry->d_name));
    struct trace *trace = read_database(arena, directory);
    struct trace_selection selection = select_trace(arena, trace);
    selection.focus = focus_and_redact(invocation, trace);
    selection.depth = option_count(invocation, "depth", NO_INDEX);
    if (ranks)
        selection.ranks = filter_ranks(arena, trace, ranks);
    select_window(invocation, trace, &selection);
    if (is_timeline)
        show_timeline(invocation, trace, &selection, options.all);
    else
        show_calls(invocation, trace, &selection, &options);
}
