/* Every rule has the form "distributed while the budget is below x", so "or" between conditions is
 * the maximum of their x, and "and" the minimum. */
#include "systemds/placement.h"

/* A product never follows an input that is no larger. */
enum { SMALL_DIMENSION = 2000 };

double working_bytes(const struct opcode *opcode, const struct value *result) {
    double rows = result->rows.likely, cols = result->cols.likely;
    if (result->kind != VALUE_MATRIX)
        return 0;
    /* These may first be built sparse, up to the density at which they turn dense. */
    if (opcode->op_class == OP_CUMULATIVE || (opcode->op_class == OP_PRODUCT && cols > 1))
        return 104 + 96 * rows + 12 * rows * fmax(4, 0.4 * cols);
    /* Beside each sum stands its correction; a mean also has a count. */
    if (opcode_has(opcode, OPCODE_SUMS))
        return 2 * result->bytes.likely;
    return opcode->op_class == OP_AGGREGATE && fmin(rows, cols) == 1 ? 3 * result->bytes.likely : 0;
}

/* Solvers come from a library that knows only dense matrices. */
struct range copied_bytes(const struct opcode *opcode, const struct value *input) {
    struct range dense = range_times(value_cells(input), exactly(sizeof(double)));
    return range_times(opcode->op_class == OP_SOLVE ? range_max(dense, input->bytes) : input->bytes,
                       exactly(opcode->copies));
}

double own_local_from(const struct sized_operation *op) {
    if (op->rule == PLACED_LOCALLY || (op->rule == PLACED_AS_DATA && op->bytes == 0))
        return 0;
    return op->need < 0 || op->has_huge_dimension || op->is_never_sized ? INFINITY : op->need;
}

static bool fits_dimensions(const struct sized_operation *op, double limit) {
    return op->rows >= 0 && op->cols >= 0 && op->rows <= limit && op->cols <= limit;
}

/* While the input is distributed, if it is computed and feeds nothing else. */
static double follow_private(const struct sized_operation *input) {
    return input && input->rule != PLACED_AS_DATA && input->readers == 1 ? input->local_from : 0;
}

/* Whether each row or column that it aggregates lies in one block. */
static bool needs_no_merging(enum placement_rule rule, double rows, double cols,
                             double block_size) {
    double extent = rule == PLACED_AS_ROW_AGGREGATE ? cols : rows;
    return rule != PLACED_AS_AGGREGATE && extent > 1 && extent <= block_size;
}

/* Also if all the input's other readers are distributed, or its blocks need no merging. */
static double follow_as_aggregate(const struct sized_operation *op) {
    const struct sized_operation *input = op->inputs[0];
    if (!input || input->rule == PLACED_AS_DATA)
        return 0;
    if (needs_no_merging(op->rule, input->rows, input->cols, input->block_size))
        return input->local_from;
    return fmin(input->local_from, input->lowest_reader == own_local_from(op)
                                       ? input->second_lowest_reader
                                       : input->lowest_reader);
}

static bool is_scalar_or_short_vector(const struct sized_operation *op) {
    return !op || op->bytes == 0 ||
           ((op->rows == 1 || op->cols == 1) &&
            fits_dimensions(op, (op->block_size > 0 ? op->block_size : BLOCK_SIZE) - 1));
}

static double follow_as_cellwise(const struct sized_operation *op, int side) {
    const struct sized_operation *large = op->inputs[side];
    if (op->has_other_operand || is_scalar_or_short_vector(large) ||
        !is_scalar_or_short_vector(op->inputs[!side]) || fits_dimensions(large, large->block_size))
        return 0;
    return follow_private(large);
}

double swaps_factors_from(double rows, double inner, double cols) {
    if (rows <= 0 || inner <= 0 || cols <= 0 || rows * inner <= (inner + rows) * cols)
        return INFINITY;
    return 2 * fmax(matrix_bytes(inner, cols, -1), matrix_bytes(rows, cols, -1));
}

/* A local product swaps its factors once the swapped product fits as well. */
static double swaps_locally_from(const struct sized_operation *op) {
    const struct sized_operation *left = op->inputs[0], *right = op->inputs[1];
    if (left->transposed->bytes < 0)
        return INFINITY;
    return fmax(swaps_factors_from(left->rows, left->cols, right->cols),
                left->transposed->bytes + matrix_bytes(right->rows, right->cols, -1) +
                    matrix_bytes(op->rows, op->cols, -1));
}

static double follow_as_product(const struct sized_operation *op, int side) {
    const struct sized_operation *factor = op->inputs[side], *other = op->inputs[!side];
    if (!factor || (factor->is_checkpointed && factor->rule == PLACED_AS_DATA) ||
        factor->readers != 1 || fits_dimensions(factor, SMALL_DIMENSION) ||
        (factor->bytes >= 0 && factor->bytes <= op->bytes))
        return 0;
    if (!factor->transposed)
        return factor->local_from;
    return side == 1 || !other || factor->transposed == other
               ? 0
               : fmin(factor->local_from, swaps_locally_from(op));
}

static double follows_until(const struct sized_operation *op, int side) {
    switch (op->rule) {
    case PLACED_AS_UNARY:
        return side == 0 && op->bytes != 0 ? follow_private(op->inputs[0]) : 0;
    case PLACED_AS_AGGREGATE:
    case PLACED_AS_ROW_AGGREGATE:
    case PLACED_AS_COLUMN_AGGREGATE:
        return side == 0 ? follow_as_aggregate(op) : 0;
    case PLACED_AS_CELLWISE:
        return follow_as_cellwise(op, side);
    case PLACED_AS_PRODUCT:
        return follow_as_product(op, side);
    case PLACED_WITH_ANY_INPUT:
        return op->inputs[side] ? op->inputs[side]->local_from : 0;
    default:
        return 0;
    }
}

struct placement location_alone(const struct sized_operation *op) {
    return (struct placement){own_local_from(op), own_local_from(op),
                              op->has_huge_dimension ? REASON_DIMENSIONS
                              : op->is_never_sized   ? REASON_NEVER_SIZED
                              : op->need < 0         ? REASON_UNKNOWN_SIZE
                                                     : REASON_OVER_BUDGET};
}

struct placement place_operation(const struct sized_operation *op, bool on_spark) {
    struct placement placement = location_alone(op);
    for (int side = 0; on_spark && side < 2; side++) {
        double until = follows_until(op, side);
        if (until > placement.local_from) {
            placement.local_from = until;
            placement.followed = op->inputs[side];
        }
    }
    return placement;
}

double checkpointed_until(const struct value *matrix) {
    return (matrix->cols.likely > 1 ? 2 : 3) * matrix->bytes.likely;
}

bool follows_cached_input(const struct opcode *opcode, const struct value *input,
                          const struct value *result, uint32_t readers, uint32_t local_readers) {
    enum placement_rule rule = opcode_placement(opcode);
    if (rule == PLACED_AS_PRODUCT)
        return !readers && fmax(input->rows.likely, input->cols.likely) > SMALL_DIMENSION &&
               input->bytes.likely > result->bytes.likely;
    bool aggregates = rule == PLACED_AS_AGGREGATE || rule == PLACED_AS_ROW_AGGREGATE ||
                      rule == PLACED_AS_COLUMN_AGGREGATE;
    return aggregates && (!local_readers || needs_no_merging(rule, input->rows.likely,
                                                             input->cols.likely, BLOCK_SIZE));
}

enum reason_kind reason_with(const struct placement *placement, double budget) {
    return placement->local_from <= budget ? REASON_NONE
           : placement->own_from > budget  ? placement->own_reason
           : placement->followed           ? REASON_FOLLOWS_INPUT
                                           : REASON_UNEXPLAINED;
}

const char *reason_name(enum reason_kind kind) {
    static const char *const names[] = {[REASON_NONE] = NULL,
                                        [REASON_OVER_BUDGET] = "over-budget",
                                        [REASON_UNKNOWN_SIZE] = "unknown-size",
                                        [REASON_NEVER_SIZED] = "never-sized",
                                        [REASON_FOLLOWS_INPUT] = "follows-input",
                                        [REASON_DIMENSIONS] = "dimensions",
                                        [REASON_LOADS] = "loads",
                                        [REASON_UNEXPLAINED] = "unexplained"};
    return names[kind];
}
