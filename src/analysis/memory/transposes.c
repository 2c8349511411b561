#include "analysis/memory/transposes.h"

#include <math.h>

#include "analysis/memory/need.h"

/* Further from the end of its block, a transposition is taken to run: this keeps time linear. */
enum { MAX_READERS_SEARCHED = 256 };

struct factors {
    const struct operation *left, *right; /* both NULL unless it is a product of two hops */
};

static struct factors factors_of(const struct plan *plan, const struct operation *op) {
    const struct operation *inputs[2] = {NULL, NULL};
    unsigned count = 0;
    if (op_class_of(op) != OP_PRODUCT)
        return (struct factors){0};
    EACH_OPERAND (operand, plan, op) {
        if (!operand_is_hop(operand))
            continue;
        if (count == 2 || operand->source == NO_INDEX)
            return (struct factors){0};
        inputs[count++] = &plan->ops.items[operand->source];
    }
    return count == 2 ? (struct factors){inputs[0], inputs[1]} : (struct factors){0};
}

const struct operation *hop_transposed(const struct plan *plan, const struct operation *op) {
    if (!op || !op_has(op, OPCODE_TRANSPOSES))
        return NULL;
    const struct operand *input = op_operand(plan, op, ROLE_INPUT);
    return input && operand_is_hop(input) && input->source != NO_INDEX
               ? &plan->ops.items[input->source]
               : NULL;
}

bool hop_is_self_product(const struct plan *plan, const struct operation *op) {
    struct factors factors = factors_of(plan, op);
    return factors.left && (hop_transposed(plan, factors.left) == factors.right ||
                            hop_transposed(plan, factors.right) == factors.left);
}

double swaps_factors_from(const struct plan *plan, const struct operation *left,
                          const struct operation *right) {
    int64_t rows = op_shape(plan, left)->rows, inner = op_shape(plan, left)->cols,
            cols = op_shape(plan, right)->cols;
    if (rows <= 0 || inner <= 0 || cols <= 0 ||
        (double)rows * (double)inner <= ((double)inner + (double)rows) * (double)cols)
        return INFINITY;
    return 2 * fmax(matrix_bytes(inner, cols, UNKNOWN), matrix_bytes(rows, cols, UNKNOWN));
}

static bool absorbs(const struct plan *plan, const struct operation *product,
                    const struct operation *transposition) {
    struct factors factors = factors_of(plan, product);
    if (!factors.left || factors.left == factors.right)
        return false;
    if (factors.right == transposition)
        return hop_transposed(plan, transposition) == factors.left;
    return hop_transposed(plan, transposition) == factors.right ||
           swaps_factors_from(plan, factors.left, factors.right) < plan_budget(plan);
}

bool hop_is_absorbed(const struct plan *plan, const struct operation *op) {
    if (!hop_transposed(plan, op))
        return false;
    uint32_t index = (uint32_t)(op - plan->ops.items), end = plan->blocks.items[op->block].end_op;
    if (end <= index || end - index > MAX_READERS_SEARCHED)
        return false;
    bool is_read = false;
    for (const struct operation *reader = op + 1; reader < plan->ops.items + end; reader++) {
        EACH_OPERAND (operand, plan, reader) {
            if (!operand_is_hop(operand) || operand->source != index)
                continue;
            if (!absorbs(plan, reader, op))
                return false;
            is_read = true;
        }
    }
    return is_read;
}
