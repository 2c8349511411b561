/* A sample of the rows of a script's inputs, in a private folder. */
#pragma once

#include "session/session.h"

/* "2%" or "0.02". Fails with FAILURE_USAGE where `text` is neither. */
double share_in(struct arena *arena, const char *text);

/* For a script as it was compiled on its real data. The files last as long as the arena, for any
 * number of runs. Refuses inputs that cannot be sampled by rows. */
const struct sample *draw_sample(struct session *session, struct arena *arena, struct model *model,
                                 double share);

/* Its parts copy the rows of one file. Which ones depends only on their numbers, so files that
 * belong together keep the same rows. */

struct row_copy {
    struct arena *arena;
    const struct described_read *read;
    const char *into;
    double share;
    int64_t block_size;      /* of a binary file */
    struct session *session; /* which shows the progress */
    double started;
};

void show_copy_progress(const struct row_copy *copy);

/* From 0, the number that a row has in the sample; UNKNOWN if it is left out. One row of every
 * stretch is taken, so that sorted data keeps its mix, and at random, so that a period does too. */
int64_t place_in_sample(double share, int64_t row);

/* How many of so many rows are taken. */
int64_t rows_in_sample(double share, int64_t rows);

/* Both give the rows that the file has. */
int64_t copy_text_rows(const struct row_copy *copy);
int64_t copy_binary_rows(const struct row_copy *copy);

/* A new file of the sample, which is closed with the arena. The caller flushes it. */
struct writer *create_sample_file(struct arena *arena, const char *path);
