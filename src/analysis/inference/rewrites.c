/* Once SystemDS knows a block's sizes, its rewrites make some results needless. These are the ones
 * that spare a matrix as large as an input. */
#include "analysis/inference/simulation.h"
#include "analysis/memory/sized_operations.h"
#include "analysis/memory/transposes.h"
#include "analysis/size.h"

/* The reader's other operand is a matrix of the same shape, as far as can be told before it. */
static bool has_equal_partner(const struct inference *run, const struct operation *reader,
                              uint32_t index, const struct value *result) {
    EACH_OPERAND (operand, run->plan, reader) {
        if (operand->role != ROLE_INPUT || operand->source == index)
            continue;
        const struct operation *maker = input_producer(run->plan, operand);
        symbol name =
            operand_is_hop(operand) ? (maker ? hop_variable(run->plan, maker) : 0) : operand->name;
        uint32_t object = name ? store_lookup(&run->store, name) : NO_INDEX;
        if (object != NO_INDEX && (!maker || operand->source < index || op_hop(run->plan, maker))) {
            const struct value *other = value_at(&run->store, object);
            return other->kind == VALUE_MATRIX &&
                   object_at(&run->store, object)->form != FORM_FUSED &&
                   other->rows.likely == result->rows.likely &&
                   other->cols.likely == result->cols.likely;
        }
        /* Of two scaled operands only one is spared. */
        return maker && !op_yields_scalar(run->plan, maker) &&
               op_shape(run->plan, maker)->rows != 1 &&
               (op_shape(run->plan, maker)->cols != 1 || result->cols.likely == 1) &&
               !(operand->source < index && run->ops[operand->source].largest &&
                 run->ops[operand->source].largest->is_fused);
    }
    return false;
}

static bool is_first_input(const struct plan *plan, const struct operation *reader,
                           uint32_t index) {
    return op_operand(plan, reader, ROLE_INPUT)->source == index;
}

static bool is_spared(const struct inference *run, uint32_t index, const struct operation *reader,
                      const struct value *result) {
    const struct opcode *own = op_info(op_at(run, index)), *next = op_info(reader);
    uint32_t matrices = 0, full = 0;
    VEC_EACH (argument, run->arguments) {
        matrices += argument->value->kind == VALUE_MATRIX;
        full += argument->value->kind == VALUE_MATRIX &&
                value_cells(argument->value).likely == value_cells(result).likely;
    }
    bool sums = opcode_has(next, OPCODE_SUMS), sums_all = sums && next->size == size_scalar;
    /* X + s * Y and X - s * Y */
    if (own->compute == cell_multiply && matrices == 1)
        return !next->display &&
               (next->compute == cell_add ||
                (next->compute == cell_subtract && !is_first_input(run->plan, reader, index))) &&
               has_equal_partner(run, reader, index, result);
    /* sum(X * Y), colSums(X * Y) and rowSums(X * v) */
    if (own->compute == cell_multiply)
        return sums &&
               (next->size == size_per_row ? full < matrices : full == matrices || !sums_all);
    /* sum(X + Y) */
    if (own->compute == cell_add || own->compute == cell_subtract)
        return sums_all && matrices == 2 && full == 2;
    /* sum(X ^ 2), sum(X %*% Y), diag(X %*% Y) and diag(v) %*% Y */
    return (opcode_has(own, OPCODE_SQUARES) && sums) ||
           (own->size == size_product && (sums_all || next->size == size_diagonal)) ||
           (own->size == size_diagonal && next->size == size_product && result->cols.likely > 1 &&
            is_first_input(run->plan, reader, index));
}

static bool lacks_shape(const struct plan *plan, const struct operation *op) {
    return op && (op_shape(plan, op)->rows < 0 || op_shape(plan, op)->cols < 0);
}

bool is_rewritten_away(const struct inference *run, uint32_t index, const struct value *result) {
    const struct plan *plan = run->plan;
    const struct operation *op = op_at(run, index);
    bool was_unknown = lacks_shape(plan, op);
    if (result->kind != VALUE_MATRIX || !is_bounded(result->bytes))
        return false;
    bool is_replanned = block_may_be_replanned(plan, op_block(plan, op));
    /* With all on the driver, a product needs no transposed copy for Spark's sake. */
    if (op_has(op, OPCODE_TRANSPOSES))
        return (was_unknown || (isinf(run->budget) && op_is_distributed(op)) ||
                (is_replanned && lacks_shape(plan, only_reader(plan, op)))) &&
               !run->is_forced && only_products_read(plan, op);
    const struct operation *reader = was_unknown && is_replanned ? only_reader(plan, op) : NULL;
    return reader && is_spared(run, index, reader, result);
}

bool becomes_scaled_sum(const struct inference *run, uint32_t index) {
    cell_function *compute = op_info(op_at(run, index))->compute;
    if (compute != cell_add && compute != cell_subtract)
        return false;
    VEC_EACH (input, run->inputs) {
        const struct object *object = object_at(&run->store, input->object);
        if (object->form == FORM_FUSED &&
            op_info(op_at(run, object->origin))->compute == cell_multiply)
            return true;
    }
    return false;
}
