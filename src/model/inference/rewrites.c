/* Where the rewrites of "systemds/fusions.h" apply in a plan. */
#include "model/inference/placer.h"
#include "model/inference/simulation.h"
#include "model/stated/size.h"
#include "model/stated/transposes.h"
#include "systemds/fusions.h"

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

static bool is_spared(const struct inference *run, uint32_t index, const struct operation *reader,
                      const struct value *result) {
    struct fusion_site site = {op_info(op_at(run, index)), op_info(reader),
                               .is_first =
                                   op_operand(run->plan, reader, ROLE_INPUT)->source == index,
                               .is_wide = result->cols.likely > 1,
                               .has_equal_partner = has_equal_partner(run, reader, index, result)};
    VEC_EACH (argument, run->arguments) {
        site.matrices += argument->value->kind == VALUE_MATRIX;
        site.full += argument->value->kind == VALUE_MATRIX &&
                     value_cells(argument->value).likely == value_cells(result).likely;
    }
    return is_fused_into_reader(&site);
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
    VEC_EACH (input, run->inputs) {
        const struct object *object = object_at(&run->store, input->object);
        if (object->form == FORM_FUSED &&
            fuses_to_scaled_sum(op_info(op_at(run, object->origin)), op_info(op_at(run, index))))
            return true;
    }
    return false;
}
