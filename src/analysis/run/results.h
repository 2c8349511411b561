/* Whether runs of one script gave the same results. */
#pragma once

#include "base/base.h"

/* Another order of additions, or another plan, may change a result by so much. */
#define ROUNDING 1e-6

struct printed_line {
    const char *text;
    const char *pattern; /* the text, with a newline for each number */
    VEC(double) numbers;
};

typedef VEC(struct printed_line) printed_lines;

/* By pattern and then by numbers, as a parfor prints in any order. */
printed_lines sort_printed(struct arena *arena, string_vec texts);

/* In one file, or in the printed lines of one pattern. */
struct difference {
    uint32_t base, other;       /* the runs */
    const char *file;           /* NULL for what was printed */
    const char *pattern;        /* "" for a matrix or a frame */
    const char *before, *after; /* a line that shows it; NULL where there is none */
    double amount;  /* relative. INFINITY: in more than numbers. NAN: it could not be compared. */
    bool is_chance; /* two runs with equal settings differ there too */
};

typedef VEC(struct difference) difference_vec;

/* Adds one like `like` for each pattern whose lines differ. */
void compare_printed(struct arena *arena, difference_vec *differences, struct difference like,
                     printed_lines before, printed_lines after);

struct results {
    uint32_t files, lines; /* that the first run wrote and printed */
    uint32_t settings;     /* that were compared, the first included */
    uint32_t repeat;       /* the run that repeats the first, or NO_INDEX */
    difference_vec differences;
};

/* Sets `is_chance`. */
void mark_chance(struct arena *arena, struct results *results);

static inline bool is_beyond_rounding(const struct difference *difference) {
    return difference->amount > ROUNDING;
}
