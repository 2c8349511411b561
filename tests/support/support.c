#include "tests/support/support.h"

#include <stdlib.h>

#include "base/writer.h"
#include "session/session.h"

struct job {
    struct arena *arena;
    void (*body)(struct arena *arena);
    const char *text;
};

static void run_job(void *argument) {
    const struct job *job = argument;
    if (job->body)
        job->body(job->arena);
    else
        dump_from_text(job->arena, job->text);
}

void run_in_arena(void (*body)(struct arena *arena)) {
    struct job job = {.arena = arena_create(), .body = body};
    struct outcome outcome;
    assert_non_null(job.arena);
    bool succeeded = arena_run(job.arena, run_job, &job, &outcome);
    arena_destroy(job.arena);
    if (!succeeded)
        fail_msg("%s", outcome.message);
}

static const char *message_of(struct job job) {
    struct outcome *outcome = NEW(job.arena, struct outcome);
    assert_false(arena_run(job.arena, run_job, &job, outcome));
    return outcome->message;
}

const char *failure_of(struct arena *arena, void (*body)(struct arena *arena)) {
    return message_of((struct job){.arena = arena, .body = body});
}

const char *refusal_of(struct arena *arena, const char *text) {
    return message_of((struct job){.arena = arena, .text = text});
}

struct dump *dump_from_text(struct arena *arena, const char *text) {
    return open_dump(arena, "test", &(struct input){.bytes = text, .length = strlen(text)});
}

struct plan *plan_from_text(struct arena *arena, const char *text) {
    const struct dump *dump = dump_from_text(arena, text);
    VEC_EACH (warning, dump->diagnostics.warnings)
        arena_fail(arena, FAILURE_INPUT, "line %u: %s", warning->line, warning->message);
    const struct section *section = dump_first(dump, PLAN_SECTIONS);
    if (!section)
        arena_fail(arena, FAILURE_INPUT, "no plan");
    return section->plan;
}

const char *sample_text(struct arena *arena, const char *name) {
    const char *root = getenv("SOURCE_DIR");
    const char *path = arena_format(arena, "%s/tests/dumps/%s", root ? root : ".", name);
    FILE *file = fopen(path, "rb");
    if (!file)
        arena_fail(arena, FAILURE_INPUT, "cannot open %s", path);
    struct writer *text = writer_to_memory(arena);
    char chunk[4096];
    for (size_t got; (got = fread(chunk, 1, sizeof chunk, file)) > 0;)
        write_bytes(text, chunk, got);
    fclose(file);
    return writer_text(text);
}

void assert_contains(const char *text, const char *part) {
    if (!strstr(text, part))
        fail_msg("\"%s\" is not in \"%s\"", part, text);
}
