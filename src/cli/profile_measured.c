#include "cli/profile_measured.h"

#include <sys/stat.h>

#include "cli/file_guard.h"
#include "hpctoolkit/database.h"
#include "ir/redact/redact.h"
#include "parse/read_dump.h"
#include "view/trace/timeline.h"
#include "view/trace/trace_view.h"

enum { TIMELINE_TEXT_ROWS = 100, TIMELINE_PICTURE_ROWS = 256 };

const struct option_spec measured_options[] = {
    {"ranks", "LIST", "trace: only these ranks, as positions (0-3,8) or a name pattern",
     .inputs = INPUT_TRACE},
    {"from", "TIME", "trace: start this long after the first record (1.5s, 200ms)",
     .inputs = INPUT_TRACE},
    {"to", "TIME", "trace: stop this long after the first record", .inputs = INPUT_TRACE},
    {"focus", "NAME", "trace or .dc: only what calls, or is called by, this procedure",
     .inputs = INPUT_PROFILES},
    {"depth", "N", "trace or .dc: follow calls only this deep", .inputs = INPUT_PROFILES},
    {"density", "D", ".dc: the call density, from 0 to 1, that decides what is hot",
     .inputs = INPUT_CALL_GRAPH},
    {"samples", "TOTAL,BACKEDGE", ".dc: work the density out from the VM's sample counts",
     .inputs = INPUT_CALL_GRAPH},
    {0},
};

/* Puts back what it read. That is one character for most other inputs, and never more than the
 * eight that glibc, musl and the BSDs all take back. */
static bool starts_with_call_site(FILE *stream) {
    static const char keyword[] = CALL_SITE_KEYWORD;
    size_t matched = 0;
    for (int next; keyword[matched] && (next = getc(stream)) != EOF; matched++) {
        if (next != keyword[matched]) {
            ungetc(next, stream);
            break;
        }
    }
    for (size_t at = matched; at-- > 0;)
        ungetc(keyword[at], stream);
    return !keyword[matched];
}

static bool is_call_graph(const char *path) {
    if (ends_with_any(path, WORD_LIST(".dc", ".dc.gz", ".dc.zst")))
        return true;
    if (text_equal(path, "-"))
        return starts_with_call_site(stdin);
    /* A named pipe would lose what is read here. */
    struct stat status;
    FILE *stream = stat(path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path, "rb") : NULL;
    bool matches = stream && starts_with_call_site(stream);
    if (stream)
        fclose(stream);
    return matches;
}

bool is_measured_profile(const char *path) {
    return is_database(path) || is_call_graph(path);
}

/* The names that equal `wanted`; failing that, those that contain it. */
static index_vec match_names(struct arena *arena, string_vec names, const char *wanted) {
    index_vec equal = {0}, containing = {0};
    VEC_EACH (name, names) {
        if (text_equal(*name, wanted))
            VEC_PUSH(arena, equal, VEC_INDEX(names, name));
        else if (strstr(*name, wanted))
            VEC_PUSH(arena, containing, VEC_INDEX(names, name));
    }
    return equal.count ? equal : containing;
}

/* What --focus matches in the first of the `spellings` that it matches at all. The last is that of
 * the answer, so with --redact a name from an earlier answer does as well as a real one. */
static index_vec find_focus(const struct invocation *invocation, const string_vec *spellings,
                            size_t count, const char *noun) {
    struct arena *arena = invocation->arena;
    const char *wanted = option_text(invocation, "focus");
    index_vec focus = {0};
    for (size_t at = 0; wanted && *wanted && !focus.count && at < count; at++)
        focus = match_names(arena, spellings[at], wanted);
    if (focus.count || !wanted)
        return focus;
    string_vec stems = {0}; /* a misspelt name is far from one with its parameters */
    VEC_EACH (name, spellings[count - 1])
        VEC_PUSH(arena, stems, arena_copy(arena, *name, strcspn(*name, "([")));
    usage_error(invocation, "--focus '%s' matches no %s%s", wanted, noun,
                suggest_names(arena, wanted, stems.items, stems.count));
}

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

struct shown_trace {
    const struct trace_times *times;
    struct view_options options;
};

static void describe_calls(struct document *document, void *data) {
    const struct shown_trace *shown = data;
    describe_trace(document, shown->times, &shown->options);
}

static const struct graph *draw_calls(struct arena *arena, void *data) {
    const struct shown_trace *shown = data;
    return trace_graph(arena, shown->times, &shown->options);
}

static void put_calls(struct json *json, void *shown) {
    trace_json(json, ((struct shown_trace *)shown)->times);
}

static void write_stacks(struct writer *out, void *data) {
    const struct shown_trace *shown = data;
    write_folded_stacks(out->arena, out, trace_stacks(out->arena, shown->times));
}

static void describe_lanes(struct document *document, void *times) {
    describe_timeline(document, times);
}

static void draw_lanes(struct writer *out, void *times) {
    write_timeline_svg(out, trace_timeline(out->arena, times));
}

static void answer_timeline(struct invocation *invocation, const struct trace *trace,
                            const struct trace_selection *selection) {
    bool is_drawn = wants_image(invocation);
    uint32_t rows = is_drawn ? TIMELINE_PICTURE_ROWS : TIMELINE_TEXT_ROWS;
    struct trace_times *times = measure_trace(
        invocation->arena, trace, selection, is_drawn ? TIMELINE_PICTURE_STEPS : DOCUMENT_STEPS,
        option_given(invocation, "all") ? trace->ranks.count : rows);
    cli_answer(invocation, &(struct answer){times, trace->name, .document = describe_lanes,
                                            .write[FORMAT_SVG] = draw_lanes});
}

static void profile_trace(struct invocation *invocation, bool is_timeline) {
    struct arena *arena = invocation->arena;
    expect_input(invocation, INPUT_TRACE);
    const char *directory = database_directory(arena, invocation->files.items[0]);
    string_vec files = list_directory(arena, directory);
    VEC_EACH (name, files)
        if (is_database_file(*name))
            guard_input(invocation, path_join(arena, directory, *name));
    struct trace *trace = read_database(arena, directory);
    string_vec names[2] = {procedure_names(arena, trace)};
    if (option_given(invocation, "redact"))
        redact_trace(trace);
    names[1] = procedure_names(arena, trace);
    struct trace_selection selection = select_trace(arena, trace);
    selection.focus = find_focus(invocation, names, COUNT_OF(names), "procedure");
    selection.depth = option_count(invocation, "depth", NO_INDEX);
    if (option_given(invocation, "ranks"))
        selection.ranks = filter_ranks(arena, trace, option_text(invocation, "ranks"));
    select_window(invocation, trace, &selection);
    if (is_timeline) {
        answer_timeline(invocation, trace, &selection);
        return;
    }
    struct shown_trace shown = {.options = option_views(invocation)};
    shown.times = measure_trace(arena, trace, &selection, DOCUMENT_STEPS, 0);
    cli_answer(invocation,
               &(struct answer){&shown, trace->name, .document = describe_calls, .json = put_calls,
                                .graph = draw_calls, .write[FORMAT_FOLDED] = write_stacks});
}

static double option_density(const struct invocation *invocation) {
    const char *samples = option_text(invocation, "samples"),
               *given = option_text(invocation, "density");
    if (samples && given)
        usage_error(invocation, "--density and --samples cannot be combined");
    double density = option_number(invocation, "density", NO_DENSITY);
    if (given && (density < 0 || density > 1))
        usage_error(invocation, "--density is a share, from 0 to 1, not '%s'", given);
    if (!samples)
        return density;
    const char *comma = strchr(samples, ',');
    int64_t total, backedge;
    if (!comma || !parse_integer(samples, (size_t)(comma - samples), &total) ||
        !parse_integer(comma + 1, strlen(comma + 1), &backedge) || backedge < 0 || backedge > total)
        usage_error(invocation,
                    "--samples needs all samples and those at backedges, as in 1000,400, not '%s'",
                    samples);
    return density_of_samples((uint64_t)total, (uint64_t)backedge);
}

struct call_sites *cli_read_call_sites(struct invocation *invocation, const char *path) {
    struct input input = session_open(invocation->session, invocation->arena, path);
    struct call_sites *graph =
        read_call_sites(invocation->arena, text_equal(path, "-") ? "<stdin>" : path, &input);
    session_warn(invocation->session, &graph->diagnostics);
    return graph;
}

static string_vec method_names(struct arena *arena, const struct call_sites *graph, bool in_full) {
    string_vec names = {0};
    VEC_EACH (method, graph->methods)
        VEC_PUSH(arena, names, in_full ? method->name : method->short_name);
    return names;
}

static void describe_sites(struct document *document, void *view) {
    describe_call_sites(document, view);
}

static void put_sites(struct json *json, void *view) {
    call_sites_json(json, view);
}

static const struct graph *draw_sites(struct arena *arena, void *view) {
    return call_sites_graph(arena, view);
}

static void profile_call_sites(struct invocation *invocation, bool is_timeline) {
    struct arena *arena = invocation->arena;
    expect_input(invocation, INPUT_CALL_GRAPH);
    if (is_timeline)
        usage_error(invocation, "a .dc file has no times for --view timeline");
    if (option_given(invocation, "depth") && !option_given(invocation, "focus"))
        usage_error(invocation, "in a .dc file --depth counts calls from --focus, so it needs one");
    struct call_sites_view view = {.density = option_density(invocation),
                                   .options = option_views(invocation)};
    struct call_sites *graph = cli_read_call_sites(invocation, invocation->files.items[0]);
    string_vec names[3] = {method_names(arena, graph, false), method_names(arena, graph, true)};
    if (option_given(invocation, "redact"))
        redact_call_sites(arena, graph);
    names[2] = method_names(arena, graph, false);
    view.graph = graph;
    view.focus = find_focus(invocation, names, COUNT_OF(names), "method");
    view.edges = edges_near(arena, graph, &view.focus, option_count(invocation, "depth", NO_INDEX));
    cli_answer(invocation, &(struct answer){&view, graph->name, .document = describe_sites,
                                            .json = put_sites, .graph = draw_sites});
}

/* A shell pattern may have named several of its files. */
static bool is_one_database(struct arena *arena, string_vec paths) {
    VEC_EACH (path, paths)
        if (!is_database(*path) ||
            !text_equal(database_directory(arena, *path), database_directory(arena, *paths.items)))
            return false;
    return true;
}

void profile_measured(struct invocation *invocation) {
    const char *view = option_text(invocation, "view");
    bool is_timeline = view && text_equal(view, "timeline");
    if (view && !is_timeline && !text_equal(view, "calls"))
        usage_error(invocation, "this --view is for logs of runs, not for a trace or a .dc file");
    if (is_one_database(invocation->arena, invocation->files))
        profile_trace(invocation, is_timeline);
    else if (invocation->files.count == 1)
        profile_call_sites(invocation, is_timeline);
    else
        usage_error(invocation, "a trace or a .dc file is profiled alone, without other inputs");
}
