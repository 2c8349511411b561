#include "tests/fuzz/exercise.h"

#include <jansson.h>

#include "base/text.h"
#include "ir/redact/redact.h"
#include "model/model.h"
#include "render/render.h"
#include "session/session.h"
#include "view/record/record_view.h"
#include "view/run/run_profile.h"
#include "view/script/script_view.h"

/* Keeps a run short when the fuzzer finds its way to a decompression bomb. */
enum { MAX_BYTES = 1 << 20 };

struct job {
    struct arena *arena;
    struct input input;
    const char *broken_promise;
};

static void check_json(struct job *job, struct arena *arena, const struct section *section) {
    const struct section_view *view = view_of(section);
    struct json json = {.out = writer_to_memory(arena)};
    json_open_document(&json);
    json_open_object(&json, "summary");
    view->summary_json(&json, arena, section);
    json_close(&json);
    json_open_object(&json, "full");
    view->full_json(&json, arena, section);
    json_close(&json);
    json_close(&json);
    json_t *parsed = json_loadb(json.out->buffer, json.out->length, 0, NULL);
    if (!parsed)
        job->broken_promise = "the JSON is malformed";
    json_decref(parsed);
}

static void check_text(struct job *job, struct arena *arena, const struct section *section,
                       const struct view_options *options) {
    struct writer *out = writer_to_memory(arena);
    struct document *document = text_document(arena, out, false);
    document_heading(document, 1, "%s", view_of(section)->headline(arena, section));
    view_of(section)->describe(document, section, options);
    document_finish(document);
    if (strpbrk(writer_text(out), "\a\b\r\x1b"))
        job->broken_promise = "the text can steer a terminal";
}

static void show(struct job *job, const struct dump *dump, const struct section *section) {
    const struct section_view *view = view_of(section);
    struct arena *arena = arena_child(job->arena);
    if (!section->line || section->last_line < section->line)
        job->broken_promise = "a section's lines are out of order";
    check_json(job, arena, section);
    check_text(job, arena, section, &(struct view_options){.all = job->input.length & 1});
    view->raw(writer_to_memory(arena), dump, section);
    /* The input's length picks the variant, which a fuzzer changes all the time. */
    size_t variant = job->input.length >> 1;
    struct view_options options = {.all = job->input.length & 1,
                                   .view = section_is(section, PLAN_SECTIONS) ? variant & 3 : 0,
                                   .has_max_nodes = variant & 4,
                                   .max_nodes = 5};
    if (view->graph)
        view->graph(arena, section, &options);
    arena_destroy(arena);
}

static void show_record(struct job *job, struct document *document, const struct dump *dump) {
    struct arena *arena = job->arena;
    struct run_profile profile =
        run_profile_of(arena, find_runs(arena, dump).items, job->input.length & 1);
    if (!profile.times)
        return;
    profile.findings = find_findings(arena, dump, 0);
    describe_run(document, &profile);
    describe_record_diff(document, record_diff_of(arena, profile.times, profile.times), true);
    record_graph(arena, profile.times, 5);
    write_flame_svg(arena, writer_to_memory(arena), "", record_stacks(arena, profile.times));
    struct json json = {.out = writer_to_memory(arena)};
    json_open_document(&json);
    run_json(&json, &profile);
    json_close(&json);
    json_t *parsed = json_loadb(json.out->buffer, json.out->length, 0, NULL);
    if (!parsed)
        job->broken_promise = "the record's JSON is malformed";
    json_decref(parsed);
}

static void show_script(struct job *job, struct dump *dump, const struct section *section) {
    struct writer *out = writer_to_memory(job->arena);
    struct document *document = text_document(job->arena, out, false);
    describe_script(document, dump, section, &(struct view_options){.all = job->input.length & 1});
    show_record(job, document, dump);
    document_finish(document);
    if (strpbrk(writer_text(out), "\a\b\r\x1b"))
        job->broken_promise = "the script can steer a terminal";
    model_forget(section->model);
    redact_dump(redactor_create(job->arena), dump);
    write_raw_script(out, section->plan->script);
}

static void run(void *argument) {
    struct job *job = argument;
    struct dump *dump = open_dump(job->arena, "input", &job->input);
    VEC_EACH (section, dump->sections)
        show(job, dump, section);
    const struct section *first = dump_first(dump, SECTION_BIT(SECTION_RUNTIME));
    if (first && plan_is_compiled(first->plan))
        show_script(job, dump, first);
}

const char *exercise(const void *bytes, size_t length, struct outcome *outcome) {
    struct job job = {.arena = arena_create(),
                      .input = {.bytes = bytes, .length = length, .max_bytes = MAX_BYTES}};
    bool succeeded = job.arena && arena_run(job.arena, run, &job, outcome);
    arena_destroy(job.arena);
    if (succeeded ||
        (outcome->failure == FAILURE_INPUT && text_starts_with(outcome->message, "input:")))
        return job.broken_promise;
    return outcome->message;
}
