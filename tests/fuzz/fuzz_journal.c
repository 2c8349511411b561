/* The libFuzzer target for a Python program's journal, and for the redaction of Python. */
#include <stdlib.h>

#include "base/files.h"
#include "ir/redact/aliases.h"
#include "session/python_parts.h"

struct job {
    struct arena *arena;
    const uint8_t *bytes;
    size_t length;
};

static size_t count_lines(const char *text) {
    size_t count = 0;
    for (; *text; text++)
        count += *text == '\n';
    return count;
}

static void exercise(void *argument) {
    const struct job *job = argument;
    char *text = arena_copy(job->arena, (const char *)job->bytes, job->length);
    if (count_lines(redact_python(redactor_create(job->arena), text)) != count_lines(text))
        abort();
    FILE *stream = fmemopen(text, job->length, "r");
    if (!stream)
        return;
    arena_own_stream(job->arena, stream);
    struct journal *journal = read_journal(job->arena, "journal", stream);
    VEC_EACH (compute, journal->computes) {
        compute->record = NULL;
        compute->is_measured = true;
    }
    sum_computes(journal, 0);
    struct broken_compute broken = {journal->computes.items};
    broken.line = broken.compute ? broken.compute->lines.count : 0;
    struct joined_script script = join_computes(journal, broken);
    if (count_lines(script.text) != script.frames.count)
        abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    struct job job = {arena_create(), bytes, length};
    struct outcome outcome;
    if (job.arena && length)
        arena_run(job.arena, exercise, &job, &outcome);
    arena_destroy(job.arena);
    return 0;
}
