#include "tests/fuzz/profile_input.h"

#include <jansson.h>
#include <math.h>
#include <unistd.h>

#include "base/text.h"
#include "hpctoolkit/database.h"
#include "ir/redact/redact.h"
#include "parse/read_dump.h"
#include "render/render.h"
#include "view/trace/timeline.h"
#include "view/trace/trace_view.h"

#define SEPARATOR "<FILE>"

enum { CALL_GRAPH = 3, MAX_FILES = 5, MAX_BYTES = 1 << 20 };
enum { ALL = 1, REDACT = 2, FOCUS = 4, DEPTH = 8, WINDOW = 16, BUDGET = 32, DENSITY = 64 };

struct job {
    struct arena *arena;
    const char *directory;
    unsigned kind, options;
    const char *bytes;
    size_t length;
    const char *broken_promise;
};

static void remove_file(void *path) {
    unlink(path);
}

static void write_files(const struct job *job) {
    static const char *const names[CALL_GRAPH][MAX_FILES + 1] = {
        {"experiment.xml", "experiment.mt"},
        {"experiment.xml", "a-000000-000-7f000001-1-0.hpctrace",
         "a-000000-001-7f000001-1-0.hpctrace", "a-000001-000-7f000001-2.hpctrace",
         "a-000001-001-7f000001-2.hpctrace"},
        {"meta.db", "profile.db", "trace.db"}};
    const char *start = job->bytes, *end = job->bytes + job->length;
    for (const char *const *name = names[job->kind]; *name && start; name++) {
        const char *stop = memmem(start, (size_t)(end - start), SEPARATOR, strlen(SEPARATOR));
        char *path = arena_format(job->arena, "%s/%s", job->directory, *name);
        arena_on_destroy(job->arena, remove_file, path);
        FILE *file = fopen(path, "wb");
        if (!file)
            arena_fail(job->arena, FAILURE_OUTPUT, "cannot write %s", path);
        fwrite(start, 1, (size_t)((stop ? stop : end) - start), file);
        fclose(file);
        start = stop ? stop + strlen(SEPARATOR) : NULL;
    }
}

static struct json open_json(const struct job *job) {
    struct json json = {.out = writer_to_memory(job->arena)};
    json_open_document(&json);
    return json;
}

static void check_json(struct job *job, struct json *json) {
    json_close(json);
    json_t *parsed =
        json_loadb(json->out->buffer, json->out->length, JSON_DECODE_INT_AS_REAL, NULL);
    if (!parsed)
        job->broken_promise = "the JSON is malformed";
    json_decref(parsed);
}

static void check_text(struct job *job, struct writer *out) {
    if (strpbrk(writer_text(out), "\a\b\r\x1b"))
        job->broken_promise = "the text can steer a terminal";
}

static struct view_options profile_options(const struct job *job) {
    return (struct view_options){
        .all = job->options & ALL, .has_max_nodes = job->options & BUDGET, .max_nodes = 4};
}

static void check_graph(struct job *job, const struct graph *graph) {
    if (graph->nodes.count > profile_options(job).max_nodes)
        job->broken_promise = "the graph is over its budget";
    VEC_EACH (edge, graph->edges)
        if (edge->from >= graph->nodes.count || edge->to >= graph->nodes.count)
            job->broken_promise = "an edge leads to no node";
}

static struct trace_selection select_part(const struct job *job, const struct trace *trace) {
    struct trace_selection selection = select_trace(job->arena, trace);
    if (job->options & FOCUS)
        VEC_PUSH(job->arena, selection.focus, trace->procedures.count / 2);
    if (job->options & DEPTH)
        selection.depth = 1;
    int64_t third = (trace->last_ns - trace->first_ns) / 3;
    if (job->options & WINDOW && third > 0) {
        selection.from_ns = trace->first_ns + third;
        selection.to_ns = trace->last_ns - third;
    }
    return selection;
}

static void show_trace(struct job *job) {
    struct arena *arena = job->arena;
    write_files(job);
    struct trace *trace = read_database(arena, job->directory);
    if (job->options & REDACT)
        redact_trace(trace);
    struct trace_selection selection = select_part(job, trace);
    struct view_options options = profile_options(job);
    const struct trace_times *times = measure_trace(arena, trace, &selection, 7, 2);
    if (times->share[ACTIVITY_BUSY] + times->share[ACTIVITY_WAITING] > 1.001)
        job->broken_promise = "ranks are active for longer than the trace lasts";
    struct writer *out = writer_to_memory(arena);
    struct document *document = text_document(arena, out, false);
    describe_trace(document, times, &options);
    describe_timeline(document, times);
    write_folded_stacks(arena, out, trace_stacks(arena, times));
    write_timeline_svg(out, trace_timeline(arena, times));
    check_text(job, out);
    struct json json = open_json(job);
    trace_json(&json, times);
    check_json(job, &json);
    check_graph(job, trace_graph(arena, times, &options));
}

static void show_call_sites(struct job *job) {
    struct arena *arena = job->arena;
    struct input input = {.bytes = job->bytes, .length = job->length, .max_bytes = MAX_BYTES};
    struct call_sites *graph = read_call_sites(arena, job->directory, &input);
    if (job->options & REDACT)
        redact_call_sites(arena, graph);
    struct call_sites_view view = {.graph = graph,
                                   .density = !(job->options & DENSITY) ? NO_DENSITY
                                              : job->options & WINDOW   ? NAN
                                                                        : 0.5,
                                   .options = profile_options(job)};
    if (job->options & FOCUS)
        VEC_PUSH(arena, view.focus, graph->methods.count / 2);
    view.edges = edges_near(arena, graph, &view.focus, job->options & DEPTH ? 1 : NO_INDEX);
    struct writer *out = writer_to_memory(arena);
    describe_call_sites(text_document(arena, out, false), &view);
    check_text(job, out);
    struct json json = open_json(job);
    call_sites_json(&json, &view);
    check_json(job, &json);
    check_graph(job, call_sites_graph(arena, &view));
}

static void run(void *argument) {
    struct job *job = argument;
    (job->kind == CALL_GRAPH ? show_call_sites : show_trace)(job);
}

const char *exercise_profile(const char *directory, const void *bytes, size_t length,
                             struct outcome *outcome) {
    const unsigned char *header = bytes;
    if (length < 2)
        return NULL;
    struct job job = {.arena = arena_create(),
                      .directory = directory,
                      .kind = header[0] & 3,
                      .options = header[1],
                      .bytes = (const char *)header + 2,
                      .length = length - 2};
    bool succeeded = job.arena && arena_run(job.arena, run, &job, outcome);
    arena_destroy(job.arena);
    if (succeeded ||
        (outcome->failure == FAILURE_INPUT && text_starts_with(outcome->message, directory)))
        return job.broken_promise;
    return outcome->message;
}
