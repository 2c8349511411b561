/* The libFuzzer target for data files: the first byte picks the layout, and whether to count or to
 * sample. The rest is the file. */
#include <math.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "session/data.h"

struct job {
    struct arena *arena;
    int file;
    uint8_t choice;
};

static void count(void *argument) {
    static const char *const formats[] = {"csv", "libsvm", "mm", ""};
    static const char *const separators[] = {",", " ", ";", "::"};
    const struct job *job = argument;
    struct file_layout layout = {arena_format(job->arena, "/proc/self/fd/%d", job->file),
                                 formats[job->choice & 3],
                                 separators[job->choice >> 2 & 3],
                                 ":",
                                 "NA\n?",
                                 "FP64,STRING",
                                 .has_header = job->choice & 16,
                                 .is_frame = job->choice & 32};
    const struct data_counts *counts =
        count_data(job->arena, &layout, job->choice & 64 ? 256 : 1 << 20);
    if (!counts)
        return;
    if (!isfinite(counts->rows + counts->cols + counts->nonzeros) || counts->share > 1)
        abort();
    for (uint32_t at = 0; at < counts->columns.count; at++)
        if (classes_in(counts, &layout, at, counts->rows) < 0)
            abort();
    characters_per_cell(counts, &layout);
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
    struct row_copy copy = {job->arena,          &read, into, job->choice & 8 ? 1 : 0.4, 4,
                            &(struct session){0}};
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
        arena_run(job.arena, job.choice & 128 ? sample : count, &job, &outcome);
    arena_destroy(job.arena);
    close(job.file);
    return 0;
}
