/* Chains of products, which SystemDS puts into their cheapest order once it knows their sizes.
 * The inner products wait until the last one has all the factors. Then each computes another part
 * of the chain. */
#include "model/inference/simulation.h"
#include "model/stated/transposes.h"

/* A longer chain is ordered piece by piece. */
enum { LONGEST_WAIT = 8, MOST_FACTORS = 2 * LONGEST_WAIT };

struct chain {
    uint32_t factors[MOST_FACTORS], factor_count; /* objects */
    uint32_t ops[MOST_FACTORS], op_count;         /* the products that wait */
    uint8_t splits[MOST_FACTORS][MOST_FACTORS];   /* by first and last: where the left part ends */
};

static bool waits(const struct inference *run, uint32_t object) {
    return object_at(&run->store, object)->form == FORM_FACTORS;
}

static void add_factors(const struct inference *run, struct chain *chain, uint32_t index) {
    const struct object *object = object_at(&run->store, index);
    if (!waits(run, index)) {
        chain->factors[chain->factor_count++] = index;
        return;
    }
    add_factors(run, chain, object->links[0]);
    add_factors(run, chain, object->links[1]);
    chain->ops[chain->op_count++] = object->origin;
}

/* Of the instruction in hand; empty unless that is a product of two matrices. */
static struct chain chain_in_hand(const struct inference *run, const struct operation *op) {
    struct chain chain = {0};
    if (run->inputs.count >= 2 && run->arguments.items[0].value->kind == VALUE_MATRIX &&
        run->arguments.items[1].value->kind == VALUE_MATRIX && op_has(op, OPCODE_PLAIN_PRODUCT)) {
        add_factors(run, &chain, run->inputs.items[0].object);
        add_factors(run, &chain, run->inputs.items[1].object);
    }
    return chain;
}

static uint32_t count_reads(const struct plan *plan, const struct operation *reader, uint32_t op) {
    uint32_t count = 0;
    EACH_OPERAND (operand, plan, reader)
        count += operand->role == ROLE_INPUT && operand->source == op;
    return count;
}

uint32_t defer_product(struct inference *run, uint32_t index) {
    const struct plan *plan = run->plan;
    const struct operation *op = op_at(run, index);
    if (!op_has(op, OPCODE_PLAIN_PRODUCT) || !block_may_be_replanned(plan, op_block(plan, op)))
        return NO_INDEX;
    const struct operation *reader = only_reader(plan, op);
    struct chain chain = chain_in_hand(run, op);
    uint32_t factors = chain.factor_count;
    if (!reader || !op_has(reader, OPCODE_PLAIN_PRODUCT) || count_reads(plan, reader, index) != 1 ||
        !(lacks_shape(plan, op) || lacks_shape(plan, reader)) || !factors || factors > LONGEST_WAIT)
        return NO_INDEX;
    double bytes = matrix_bytes(value_at(&run->store, chain.factors[0])->rows.likely,
                                value_at(&run->store, chain.factors[factors - 1])->cols.likely, -1);
    VEC_EACH (argument, run->arguments)
        bytes += argument->value->bytes.likely;
    if (!chain.op_count && !rewrites_product(run, index, bytes))
        return NO_INDEX;
    const struct value unknown = unknown_matrix();
    return store_link(&run->store, &unknown, index, FORM_FACTORS, run->inputs.items[0].object,
                      run->inputs.items[1].object);
}

/* By the multiplications of dense matrices, as SystemDS counts. */
static void find_order(const struct inference *run, struct chain *chain) {
    double costs[MOST_FACTORS][MOST_FACTORS] = {{0}};
    for (uint32_t last = 1; last < chain->factor_count; last++) {
        for (uint32_t first = last; first-- > 0;) {
            double cells = value_at(&run->store, chain->factors[first])->rows.likely *
                           value_at(&run->store, chain->factors[last])->cols.likely;
            for (uint32_t split = first; split < last; split++) {
                double cost = costs[first][split] + costs[split + 1][last] +
                              cells * value_at(&run->store, chain->factors[split])->cols.likely;
                if (split == first || cost < costs[first][last]) {
                    costs[first][last] = cost;
                    chain->splits[first][last] = (uint8_t)split;
                }
            }
        }
    }
}

static void take_factors(struct inference *run, const uint32_t factors[2]) {
    begin_operands(run);
    for (size_t side = 0; side < 2; side++)
        add_object(run, factors[side]);
    run->runs_as = opcode_with(OPCODE_PLAIN_PRODUCT);
}

/* The product of those factors, which is held. */
static uint32_t multiply(struct inference *run, struct block_run *block, struct chain *chain,
                         uint32_t first, uint32_t last) {
    uint32_t product = chain->factors[first], split = chain->splits[first][last];
    if (first == last) {
        store_hold(&run->store, product);
        return product;
    }
    uint32_t sides[2];
    sides[0] = multiply(run, block, chain, first, split);
    sides[1] = multiply(run, block, chain, split + 1, last);
    uint32_t op = chain->ops[chain->op_count++];
    take_factors(run, sides);
    run->results[0] = infer_result(run, op, 0, NULL, DATA_MATRIX);
    execute(run, block, op, run->results, &product, 1);
    note_value(run, op, 0, product);
    store_release(&run->store, sides[0]);
    store_release(&run->store, sides[1]);
    return product;
}

void order_products(struct inference *run, struct block_run *block, uint32_t index,
                    uint32_t held[2]) {
    held[0] = held[1] = NO_INDEX;
    if (!op_has(op_at(run, index), OPCODE_PLAIN_PRODUCT))
        return;
    struct chain chain = chain_in_hand(run, op_at(run, index));
    if (!chain.op_count)
        return;
    find_order(run, &chain);
    uint32_t last = chain.factor_count - 1, split = chain.splits[0][last];
    chain.op_count = 0;
    held[0] = multiply(run, block, &chain, 0, split);
    held[1] = multiply(run, block, &chain, split + 1, last);
    take_factors(run, held);
}
