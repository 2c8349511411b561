/* The libFuzzer target for sampling: the first byte picks the format, and the rest is the file. */
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "session/sample_rows.h"

struct job {
    struct arena *arena;
    int file;
    uint8_t choice;
};

static void pass(void *context) {
    (void)context;
}

static void sample(void *argument) {
    static const char *const formats[] = {"binary", "csv", "text", "mm"};
    const struct job *job = argument;
    struct described_read read = {
        .layout = {arena_format(job->arena, "/proc/self/fd/%d", job->file),
                   formats[job->choice & 3], .has_header = job->choice & 4},
        .rows = 7,
        .cols = 5};
    const char *into = arena_format(job->arena, "/tmp/fuzzed-sample-%d", getpid());
    remove(arena_format(job->arena, "%s/part-00000", into));
    remove(into);
    struct row_copy copy = {job->arena, &read, into, job->choice & 8 ? 1 : 0.4, 4, pass};
    if ((job->choice & 3 ? copy_text_rows : copy_binary_rows)(&copy) < 0)
        abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    if (!length)
        return 0;
    struct job job = {arena_create(), memfd_create("data", 0), bytes[0]};
    struct outcome outcome;
    if (job.arena && write(job.file, bytes + 1, length - 1) >= 0)
        arena_run(job.arena, sample, &job, &outcome);
    arena_destroy(job.arena);
    close(job.file);
    return 0;
}
