/* The cells of a short matrix that a script fills with known numbers, such as the lengths of a
 * grid's axes. Equal cells share a `pattern`, beyond those that operations give. */
#include "model/inference/simulation.h"

enum { MOST_CELLS = 16 };

struct cells {
    double numbers[MOST_CELLS]; /* by rows */
};

bool has_known_cells(const struct inference *run, const struct value *value) {
    return value->kind == VALUE_MATRIX && value->pattern > run->plan->ops.count;
}

/* All 0 unless they are known. */
static struct cells cells_of(const struct inference *run, const struct value *value) {
    struct cells cells = {{0}};
    if (has_known_cells(run, value))
        memcpy(&cells, symbol_text(&run->cells, value->pattern - run->plan->ops.count),
               sizeof cells);
    return cells;
}

/* Of a scalar or a single cell; else NAN. */
static double number_at(const struct inference *run, uint32_t argument) {
    const struct value *value = argument_at(run, argument);
    if (value->kind == VALUE_SCALAR)
        return is_constant(value) && !value->rests_on[OF_NUMBER] ? value->number.low : NAN;
    bool is_known = has_known_cells(run, value) && value_cells(value).high == 1;
    return is_known ? cells_of(run, value).numbers[0] : NAN;
}

/* The one cell that four bounds pick, from that argument on; else NO_INDEX. */
static uint32_t picked_cell(const struct inference *run, uint32_t bounds) {
    const struct value *matrix = argument_at(run, 0);
    double row = number_at(run, bounds), col = number_at(run, bounds + 2);
    return row == number_at(run, bounds + 1) && col == number_at(run, bounds + 3) && row >= 1 &&
                   col >= 1 && row <= matrix->rows.high && col <= matrix->cols.high
               ? (uint32_t)((floor(row) - 1) * matrix->cols.high + floor(col) - 1)
               : NO_INDEX;
}

/* What an operation with a single result computes, or NAN. */
static double single_result(const struct inference *run) {
    const struct value *input = argument_at(run, 0);
    if (op_class_of(run->op) == OP_CAST && input->kind == VALUE_SCALAR) {
        const struct operation *reader =
            !op_yields_scalar(run->plan, run->op) ? only_reader(run->plan, run->op) : NULL;
        return reader && op_has(reader, OPCODE_REPLACES_RANGE) ? number_at(run, 0) : NAN;
    }
    if (!has_known_cells(run, input))
        return NAN;
    struct cells cells = cells_of(run, input);
    if (op_class_of(run->op) == OP_CAST)
        return number_at(run, 0);
    if (op_class_of(run->op) == OP_INDEX && picked_cell(run, 1) != NO_INDEX)
        return cells.numbers[picked_cell(run, 1)];
    if (op_class_of(run->op) != OP_AGGREGATE || !run->opcode->compute)
        return NAN;
    double result = cells.numbers[0];
    for (uint32_t at = 1; at < value_cells(input).high; at++)
        result = run->opcode->compute(result, cells.numbers[at]);
    return result;
}

static bool replace_cell(const struct inference *run, struct cells *cells) {
    const struct value *matrix = argument_at(run, 0);
    if (matrix->kind != VALUE_MATRIX || !is_exact(value_cells(matrix)) ||
        value_cells(matrix).high > MOST_CELLS ||
        (matrix->nonzeros.high > 0 && !has_known_cells(run, matrix)) ||
        picked_cell(run, 2) == NO_INDEX)
        return false;
    *cells = cells_of(run, matrix);
    cells->numbers[picked_cell(run, 2)] = number_at(run, 1);
    return !isnan(number_at(run, 1));
}

struct value with_known_cells(struct inference *run, struct value result) {
    struct cells cells = {{0}};
    bool is_known = op_has(run->op, OPCODE_REPLACES_RANGE)
                        ? replace_cell(run, &cells)
                        : !isnan(cells.numbers[0] = single_result(run));
    if (is_known && result.kind == VALUE_SCALAR)
        return scalar_value(cells.numbers[0]);
    if (is_known && result.kind == VALUE_MATRIX)
        result.pattern =
            run->plan->ops.count + symbols_intern(&run->cells, (const char *)&cells, sizeof cells);
    else if (has_known_cells(run, &result))
        result.pattern = run->index + 1;
    return result;
}
