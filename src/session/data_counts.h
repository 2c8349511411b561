/* What a CSV, libsvm or Matrix Market file holds, if it is read as SystemDS would read it. */
#pragma once

#include "ir/script_info.h"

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
