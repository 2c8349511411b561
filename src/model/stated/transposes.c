#include "model/stated/stated.h"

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

uint32_t next_reader(const struct plan *plan, uint32_t op, uint32_t after) {
    VEC_RANGE (reader, plan->ops, after + 1, op_block(plan, &plan->ops.items[op])->end_op)
        EACH_OPERAND (operand, plan, reader)
            if (operand->role == ROLE_INPUT && operand->source == op)
                return op_class_of(reader) == OP_FREE ? NO_INDEX : VEC_INDEX(plan->ops, reader);
    return NO_INDEX;
}

static uint32_t first_reader(const struct plan *plan, uint32_t op) {
    uint32_t end = op_block(plan, &plan->ops.items[op])->end_op;
    return op < end && end - op <= MAX_READERS_SEARCHED ? next_reader(plan, op, op) : NO_INDEX;
}

const struct operation *only_reader(const struct plan *plan, const struct operation *op) {
    uint32_t index = VEC_INDEX(plan->ops, op), reader = first_reader(plan, index);
    bool is_alone = reader != NO_INDEX && next_reader(plan, index, reader) == NO_INDEX;
    return is_alone ? &plan->ops.items[reader] : NULL;
}

bool hop_is_absorbed(const struct plan *plan, const struct operation *op) {
    uint32_t index = VEC_INDEX(plan->ops, op);
    uint32_t first = hop_transposed(plan, op) ? first_reader(plan, index) : NO_INDEX;
    for (uint32_t at = first; at != NO_INDEX; at = next_reader(plan, index, at))
        if (!absorbs(plan, &plan->ops.items[at], op))
            return false;
    return first != NO_INDEX;
}

bool only_products_read(const struct plan *plan, const struct operation *op) {
    uint32_t index = VEC_INDEX(plan->ops, op), first = first_reader(plan, index);
    for (uint32_t at = first; at != NO_INDEX; at = next_reader(plan, index, at))
        if (!op_has(&plan->ops.items[at], OPCODE_PLAIN_PRODUCT))
            return false;
    return first != NO_INDEX;
}
