#include "model/stated/transposes.h"

#include "model/stated/need.h"
#include "systemds/placement.h"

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

/* What a transposition hop reads; NULL for any other hop, and for NULL. */
static const struct operation *hop_transposed(const struct plan *plan, const struct operation *op) {
    if (!op || !op_has(op, OPCODE_TRANSPOSES))
        return NULL;
    const struct operand *input = op_operand(plan, op, ROLE_INPUT);
    return input ? hop_input(plan, input) : NULL;
}

bool hop_is_self_product(const struct plan *plan, const struct operation *op) {
    struct factors factors = factors_of(plan, op);
    return factors.left && (hop_transposed(plan, factors.left) == factors.right ||
                            hop_transposed(plan, factors.right) == factors.left);
}

static bool absorbs(const struct plan *plan, const struct operation *product,
                    const struct operation *transposition) {
    struct factors factors = factors_of(plan, product);
    if (!factors.left || factors.left == factors.right)
        return false;
    if (factors.right == transposition)
        return hop_transposed(plan, transposition) == factors.left;
    const struct shape *left = op_shape(plan, factors.left);
    return hop_transposed(plan, transposition) == factors.right ||
           swaps_factors_from((double)left->rows, (double)left->cols,
                              (double)op_shape(plan, factors.right)->cols) < plan_budget(plan);
}

/* The next operation after `after` that reads its result, or NULL. */
static const struct operation *next_reader(const struct plan *plan, const struct operation *op,
                                           const struct operation *after) {
    uint32_t index = (uint32_t)(op - plan->ops.items), end = plan->blocks.items[op->block].end_op;
    if (end <= index || end - index > MAX_READERS_SEARCHED)
        return NULL;
    for (const struct operation *reader = after + 1; reader < plan->ops.items + end; reader++)
        EACH_OPERAND (operand, plan, reader)
            if (operand->role == ROLE_INPUT && operand->source == index &&
                op_class_of(reader) != OP_FREE)
                return reader;
    return NULL;
}

const struct operation *only_reader(const struct plan *plan, const struct operation *op) {
    const struct operation *reader = next_reader(plan, op, op);
    return reader && !next_reader(plan, op, reader) ? reader : NULL;
}

bool hop_is_absorbed(const struct plan *plan, const struct operation *op) {
    const struct operation *first = hop_transposed(plan, op) ? next_reader(plan, op, op) : NULL;
    for (const struct operation *reader = first; reader; reader = next_reader(plan, op, reader))
        if (!absorbs(plan, reader, op))
            return false;
    return first != NULL;
}

bool only_products_read(const struct plan *plan, const struct operation *op) {
    const struct operation *first = next_reader(plan, op, op);
    for (const struct operation *reader = first; reader; reader = next_reader(plan, op, reader))
        if (!op_has(reader, OPCODE_PLAIN_PRODUCT))
            return false;
    return first != NULL;
}
