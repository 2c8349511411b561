/* Data files, read as SystemDS would read them. */
#pragma once

#include "session/parts.h"

/* data_text.c: the lines of a file or a folder of parts: all, or stretches from all over it. */

/* The file, or a folder's files as SystemDS reads them. Only regular ones that hold something. */
string_vec data_parts(struct arena *arena, const char *path);

struct data_line {
    struct arena *arena;
    char *text; /* without its ending; the reader may change it */
    const char *file;
    uint64_t number; /* 0 where earlier lines were passed over */
    uint64_t offset; /* in its file */
    bool is_first;   /* of them all */
};

/* Reads about `most_bytes` at most. */
struct data_text *data_text_open(struct arena *arena, const char *path, uint64_t most_bytes);

/* Valid until the next call; NULL at the end. Refuses what is not text. */
const struct data_line *data_text_next(struct data_text *text);

/* The part of all bytes that lay in the lines so far: 1 once a file was read whole. */
double data_text_share(const struct data_text *text);

/* "FILE:LINE", or the like for a line of no known number. */
const char *data_line_place(struct arena *arena, const struct data_line *line);

_Noreturn void refuse_line(const struct data_line *line, const char *format, ...) PRINTF_LIKE(2, 3);

/* data_counts.c: what a CSV, libsvm or Matrix Market file holds. */

struct column_counts {
    double low, high; /* of its numbers */
    bool has_fraction, has_text;
    double filled;           /* cells that are not empty */
    double characters;       /* in them all */
    double distinct, single; /* of a frame: its values, and those that it holds only once */
};

struct data_counts {
    double rows, cols, nonzeros; /* as read() names them: a libsvm file's label is not in `cols` */
    bool is_market;
    double share;     /* of the file that was read, if anything is extrapolated from it; else 1 */
    bool has_rows;    /* they are not extrapolated */
    double rows_read; /* which the columns describe */
    /* Of CSV all; of libsvm only the label; of Matrix Market only a single one. */
    VEC(struct column_counts) columns;
    const char *warning; /* what is passed over here, but stops SystemDS; or NULL */
};

/* Reads about `most_bytes` at most. NULL where there is no such file, or it is in another format.
 * Fails with the file, the line and the cause where SystemDS would fail or misread it. */
const struct data_counts *count_data(struct arena *arena, const struct file_layout *layout,
                                     uint64_t most_bytes);

/* Of a frame the distinct values among so many rows. Of a matrix N, if the column holds whole
 * numbers up to N. 0 where the file does not tell. */
int64_t classes_in(const struct data_counts *counts, const struct file_layout *layout,
                   uint32_t column, double rows);

/* The length of the strings that would take as much memory as a frame's cells; at least 1. */
double characters_per_cell(const struct data_counts *counts, const struct file_layout *layout);

/* A letter for each column of a frame: n for numbers, t for text. */
const char *column_types(struct arena *arena, const struct data_counts *counts);

/* sample_rows.c and sample_binary.c copy the rows of one file. Which ones depends only on their
 * numbers, so files that belong together keep the same rows. */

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
