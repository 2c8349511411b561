/* The rules that an operator's row names for the shape and the non-zeros of its result. */
#pragma once

#include "systemds/opcodes.h"
#include "systemds/value.h"

struct argument {
    const struct value *value;
    const char *key;    /* of key=value, else "" */
    double times;       /* how many entries of a list it stands for; else 1 */
    bool may_be_absent; /* from a list whose length is not known */
    bool is_option;     /* a bare word, such as LEFT or a block size */
};

/* One use of an operator: its operands in the dump's order, without outputs and thread counts. */
struct application {
    const struct opcode *opcode;
    const struct argument *arguments;
    uint32_t count;
    uint32_t result; /* which of several is asked for */
    bool is_hop;     /* it has no options and no keys, and its literals may be missing */
};

/* Whether labels in its input are labels in its result, perhaps shifted. */
bool keeps_labels(const struct opcode *opcode);
/* Whether the shape of its result follows from the cells of its input, as a table's does. */
bool counts_by_cells(const struct opcode *opcode);
/* Whether the cells of its first two inputs are the row and column numbers of its result. */
bool counts_pairs(const struct opcode *opcode);
/* Whether it may turn any cell into 0, as a comparison does. */
bool selects_cells(const struct opcode *opcode);

/* Of two scalars. */
struct value combine_scalars(cell_function *compute, const struct value *a, const struct value *b);

/* For the rules, whose results are not yet finished. Each gives an unknown value where the operand
 * is missing. */

const struct value *nth_matrix(const struct application *use, uint32_t position);
const struct value *nth_input(const struct application *use, uint32_t position);
uint32_t input_count(const struct application *use);

/* Whether a product takes the transpose of its left factor, 0, or of its right one. */
bool turns_factor(const struct application *use, uint32_t side);
/* Whether an append binds columns, and not rows. */
bool binds_columns(const struct application *use);

/* Something between its least and its greatest cell. */
struct value any_cell_of(const struct value *matrix);
struct value matrix_from(const struct value *value);

/* `spec` is NULL if it is not known. */
struct range encoded_width(const struct value *frame, const char *spec);
/* The most codes of any column, which are the rows of the metadata. */
struct range encoded_codes(const struct value *frame, const char *spec);

/* Cell by cell, by the row's `compute`. Arithmetic turns no ordinary number into 0; a selection,
 * such as a comparison or rounding, may. */
size_rule size_arithmetic, size_selection, size_scaled_sum, size_one_minus_product, size_choice;

size_rule size_same, size_same_dense, size_same_shape, size_missing, size_replaced, size_triangle,
    size_cumulated;
size_rule size_scalar, size_rows, size_cols, size_length, size_as_matrix, size_as_frame;
size_rule size_extreme, size_least, size_greatest, size_column_maxima, size_row_extremes;
size_rule size_total, size_position, size_running_sum, size_row_running_sum;
size_rule size_per_row, size_per_column, size_block_totals;
size_rule size_transposed, size_diagonal, size_reshaped, size_sorted, size_without_empty;
size_rule size_range, size_range_replaced, size_appended;
size_rule size_product, size_self_product, size_product_chain, size_weighted_product;
size_rule size_solution, size_eigen, size_svd, size_qr, size_square_factors;
size_rule size_random, size_sequence, size_sample, size_table, size_one_hot, size_groups;
size_rule size_distinct, size_quantiles, size_sorted_values, size_encoded, size_decoded;
size_rule size_convolution, size_pooling, size_image_gradient, size_filter_gradient;

/* What scalars and cells compute. Those with one operand ignore the second. */
cell_function cell_add, cell_subtract, cell_multiply, cell_divide, cell_power, cell_remainder;
cell_function cell_quotient, cell_less, cell_at_most, cell_greater, cell_at_least, cell_equal;
cell_function cell_unequal, cell_and, cell_or, cell_xor, cell_not, cell_min, cell_max, cell_same;
cell_function cell_abs, cell_sign, cell_sqrt, cell_exp, cell_log, cell_round, cell_floor;
cell_function cell_ceil, cell_truncate, cell_positive, cell_truth;

/* Of those whose value no size depends on, it matters only what becomes of 0. */
cell_function cell_keeps_zero, cell_fills_zero;
