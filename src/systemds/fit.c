#include "systemds/fit.h"

static const struct misfit fits = {MISFIT_NONE};

/* A matrix or a frame among the arguments. A side that is not exact is NAN, which is neither
 * less nor greater than any other. */
struct sides {
    uint32_t argument; /* NO_INDEX if there is none */
    double rows, cols;
};

/* SystemDS makes exceptions for a matrix without rows or columns. */
static double sure_count(struct range count) {
    return is_exact(count) && count.low > 0 ? count.low : NAN;
}

static bool differ(double a, double b) {
    return islessgreater(a, b);
}

static struct sides sides_from(const struct application *use, uint32_t first) {
    for (uint32_t at = first; at < use->count; at++) {
        const struct value *value = use->arguments[at].value;
        if (value->kind == VALUE_MATRIX || value->kind == VALUE_FRAME)
            return (struct sides){at, sure_count(value->rows), sure_count(value->cols)};
    }
    return (struct sides){NO_INDEX, NAN, NAN};
}

static struct sides sides_after(const struct application *use, struct sides before) {
    return before.argument == NO_INDEX ? before : sides_from(use, before.argument + 1);
}

static struct misfit misfit_of(enum misfit_kind kind, struct sides one, struct sides other) {
    return (struct misfit){
        kind, one.argument == other.argument ? 1 : 2, {one.argument, other.argument}};
}

static double number_at(const struct application *use, uint32_t input) {
    const struct value *value = nth_input(use, input);
    return is_known_number(value) ? trunc(value->number.low) : NAN;
}

/* Recompilation computes nothing with a matrix of zeros, and takes a single cell for a scalar. */
static bool may_be_rewritten(const struct application *use, struct sides sides) {
    return use->arguments[sides.argument].value->nonzeros.high == 0 ||
           value_cells(use->arguments[sides.argument].value).low <= 1;
}

static struct misfit fit_product(const struct application *use) {
    struct sides left = sides_from(use, 0), right = sides_after(use, left);
    if (!differ(turns_factor(use, 0) ? left.rows : left.cols,
                turns_factor(use, 1) ? right.cols : right.rows) ||
        may_be_rewritten(use, left) || may_be_rewritten(use, right))
        return fits;
    return misfit_of(MISFIT_PRODUCT, left, right);
}

static bool clash(double a, double b) {
    return a > 1 && b > 1 && a != b;
}

/* A vector is stretched along a matrix on its left, and a column along a row. */
static struct misfit fit_cells(const struct application *use) {
    struct sides first = sides_from(use, 0);
    for (struct sides other = sides_after(use, first); other.argument != NO_INDEX;
         other = sides_after(use, other)) {
        if (may_be_rewritten(use, first) || may_be_rewritten(use, other))
            continue;
        if (clash(first.rows, other.rows) || clash(first.cols, other.cols))
            return misfit_of(MISFIT_CELLS, first, other);
        bool is_short = first.rows == 1 && other.rows > 1;
        bool is_narrow = first.cols == 1 && other.cols > 1 && other.rows > 1;
        if ((is_short || is_narrow) && input_count(use) == 2 &&
            use->opcode->op_class == OP_CELLWISE)
            return misfit_of(MISFIT_VECTOR_FIRST, first, other);
    }
    return fits;
}

static struct misfit fit_edges(const struct application *use, bool in_rows) {
    struct sides first = sides_from(use, 0);
    for (struct sides other = sides_after(use, first); other.argument != NO_INDEX;
         other = sides_after(use, other))
        if (in_rows ? differ(first.rows, other.rows) : differ(first.cols, other.cols))
            return misfit_of(in_rows ? MISFIT_ROWS : MISFIT_COLS, first, other);
    return fits;
}

static struct misfit fit_append(const struct application *use) {
    for (uint32_t at = 0; at < use->count; at++) {
        const struct argument *part = &use->arguments[at];
        if (part->may_be_absent || part->value->kind == VALUE_LIST ||
            (part->value->kind != VALUE_SCALAR && value_cells(part->value).low == 0))
            return fits;
    }
    return fit_edges(use, binds_columns(use));
}

static bool lies_outside(double from, double to, double extent) {
    return from < 1 || to < 1 || from > extent || to > extent || from > to;
}

/* matrix [part] first-row last-row first-column last-column */
static struct misfit fit_range(const struct application *use) {
    struct sides whole = sides_from(use, 0), part = sides_after(use, whole);
    bool replaces = opcode_has(use->opcode, OPCODE_REPLACES_RANGE);
    bool moves_zeros = use->arguments->value->nonzeros.high == 0 &&
                       (!replaces || (part.argument != NO_INDEX && may_be_rewritten(use, part)));
    if (whole.argument != 0 || value_cells(use->arguments->value).low == 0 || moves_zeros)
        return fits;
    struct misfit misfit = misfit_of(MISFIT_RANGE, whole, whole);
    double *asked = misfit.asked;
    for (uint32_t at = 0; at < MOST_ASKED; at++)
        asked[at] = number_at(use, at + 1 + replaces);
    if (lies_outside(asked[0], asked[1], whole.rows) ||
        lies_outside(asked[2], asked[3], whole.cols))
        return misfit;
    misfit.kind = MISFIT_PART;
    misfit.arguments[0] = part.argument;
    return differ(asked[1] - asked[0] + 1, part.rows) || differ(asked[3] - asked[2] + 1, part.cols)
               ? misfit
               : fits;
}

static struct misfit fit_reshape(const struct application *use, struct sides whole) {
    struct misfit misfit = misfit_of(MISFIT_RESHAPE, whole, whole);
    misfit.asked[0] = number_at(use, 1);
    misfit.asked[1] = number_at(use, 2);
    return misfit.asked[0] > 0 && misfit.asked[1] > 0 &&
                   differ(misfit.asked[0] * misfit.asked[1], whole.rows * whole.cols)
               ? misfit
               : fits;
}

struct misfit find_misfit(const struct application *use) {
    struct sides first = sides_from(use, 0);
    if (first.argument == NO_INDEX)
        return fits;
    if (opcode_has(use->opcode, OPCODE_PLAIN_PRODUCT | OPCODE_PRODUCT_CHAIN))
        return fit_product(use);
    switch (use->opcode->fit ? use->opcode->fit : op_classes[use->opcode->op_class].fit) {
    case FIT_EDGES:
        return fit_append(use);
    case FIT_RANGE:
        return fit_range(use);
    case FIT_CELLS:
        return fit_cells(use);
    case FIT_SAME_ROWS:
        return fit_edges(use, true);
    case FIT_SQUARE:
        return differ(first.rows, first.cols) ? misfit_of(MISFIT_SQUARE, first, first) : fits;
    case FIT_ONE_CELL:
        return first.rows > 1 || first.cols > 1 ? misfit_of(MISFIT_ONE_CELL, first, first) : fits;
    case FIT_AS_MANY_CELLS:
        return fit_reshape(use, first);
    default:
        return fits;
    }
}
