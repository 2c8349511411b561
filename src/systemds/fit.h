/* Whether SystemDS will refuse an operation for the shapes of its operands. */
#pragma once

#include "systemds/size_rules.h"

enum misfit_kind {
    MISFIT_NONE,
    MISFIT_PRODUCT,
    MISFIT_CELLS,
    MISFIT_VECTOR_FIRST,
    MISFIT_ROWS,
    MISFIT_COLS,
    MISFIT_RANGE,
    MISFIT_PART,
    MISFIT_SQUARE,
    MISFIT_ONE_CELL,
    MISFIT_RESHAPE,
};

enum { MOST_ASKED = 4 };

struct misfit {
    enum misfit_kind kind;
    uint32_t count;
    uint32_t arguments[2]; /* `count` of them are at fault */
    /* Of an index, its rows and its columns from and to; of a reshape, rows and columns. NAN where
     * they are unknown. */
    double asked[MOST_ASKED];
};

/* Of an instruction. Only exact figures can fail to fit. */
struct misfit find_misfit(const struct application *use);
