/* `explain profile` for an HPCToolkit database. */
#include "cli/file_guard.h"
#include "cli/profile_measured.h"
#include "hpctoolkit/database.h"
#include "ir/redact/redact.h"
#include "view/trace/timeline.h"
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
                    option_text(invocation, "from"), format_ns(length).text);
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

struct shown {
    const struct trace_times *times;
    struct profile_options options;
    bool is_timeline;
};

static void describe(struct document *document, void *data) {
    const struct shown *shown = data;
    introduce_trace(document, shown->times);
    if (shown->is_timeline)
        describe_timeline(document, shown->times);
    else
        describe_trace(document, shown->times, &shown->options);
}

static void put(struct json *json, void *shown) {
    trace_json(json, json->out->arena, ((struct shown *)shown)->times);
}

static const struct graph *draw(struct arena *arena, void *data) {
    const struct shown *shown = data;
    return trace_graph(arena, shown->times, &shown->options);
}

static void write_stacks(struct writer *out, void *shown) {
    write_folded_stacks(out->arena, out, trace_stacks(out->arena, ((struct shown *)shown)->times));
}

static void write_timeline(struct writer *out, void *shown) {
    write_timeline_svg(out, trace_timeline(out->arena, ((struct shown *)shown)->times));
}

static void answer(struct invocation *invocation, const struct trace *trace,
                   const struct trace_selection *selection, bool is_timeline) {
    struct shown shown = {NULL, option_profile(invocation), is_timeline};
    bool is_drawn = is_timeline && wants_image(invocation);
    uint32_t rows = !is_timeline        ? 0
                    : shown.options.all ? trace->ranks.count
                    : is_drawn          ? TIMELINE_PICTURE_ROWS
                                        : TIMELINE_TEXT_ROWS;
    shown.times = measure_trace(invocation->arena, trace, selection,
                                is_drawn ? TIMELINE_PICTURE_STEPS : DOCUMENT_STEPS, rows);
    struct answer timeline = {&shown, trace->name, .document = describe,
                              .write[FORMAT_SVG] = write_timeline};
    struct answer calls = {&shown,      trace->name,   .document = describe,
                           .json = put, .graph = draw, .write[FORMAT_FOLDED] = write_stacks};
    cli_answer(invocation, is_timeline ? &timeline : &calls);
}

void profile_trace(struct invocation *invocation) {
    struct arena *arena = invocation->arena;
    expect_input(invocation, INPUT_TRACE);
    const char *view = option_text(invocation, "view"), *ranks = option_text(invocation, "ranks");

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
    answer(invocation, trace, &selection, view && text_equal(view, "timeline"));
}
