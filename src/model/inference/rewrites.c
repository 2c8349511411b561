/* Where the rewrites of "systemds/fusions.h" apply in a plan. */
#include "model/inference/simulation.h"
#include "systemds/fusions.h"

/* Two extents that meet in a cell-wise operation are equal, unless one is 1. */
static bool may_equal(struct range a, struct range b) {
    return a.likely == b.likely || (a.low > 1 && b.low > 1);
}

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
                   may_equal(other->rows, result->rows) && may_equal(other->cols, result->cols);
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

static struct sole_reader describe_reader(const struct inference *run, uint32_t index,
                                          const struct operation *op, const struct value *result) {
    struct sole_reader reader = {op_info(op),
                                 .is_first = op_operand(run->plan, op, ROLE_INPUT)->source == index,
                                 .has_equal_partner = has_equal_partner(run, op, index, result)};
    EACH_OPERAND (operand, run->plan, op)
        reader.matrices += operand->role == ROLE_INPUT && operand->data_type == DATA_MATRIX;
    return reader;
}

static bool is_spared(const struct inference *run, const struct operation *reader,
                      const struct value *result) {
    struct fusion_site site = {run->opcode, describe_reader(run, run->index, reader, result),
                               .is_wide = result->cols.likely > 1};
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

bool is_rewritten_away(const struct inference *run, const struct value *result) {
    const struct plan *plan = run->plan;
    bool was_unknown = lacks_shape(plan, run->op);
    if (result->kind != VALUE_MATRIX || !is_bounded(result->bytes))
        return false;
    bool is_replanned = run->block->may_be_replanned;
    /* With all on the driver, a product needs no transposed copy for Spark's sake. */
    if (op_has(run->op, OPCODE_TRANSPOSES))
        return (was_unknown || (isinf(run->budget) && op_is_distributed(run->op)) ||
                (is_replanned && lacks_shape(plan, only_reader(plan, run->op)))) &&
               !run->is_forced && only_products_read(plan, run->op);
    const struct operation *reader =
        was_unknown && is_replanned ? only_reader(plan, run->op) : NULL;
    return reader && is_spared(run, reader, result);
}

bool becomes_scaled_sum(const struct inference *run) {
    VEC_EACH (input, run->inputs) {
        const struct object *object = object_at(&run->store, input->object);
        if (object->form == FORM_FUSED &&
            fuses_to_scaled_sum(op_info(op_at(run, object->origin)), run->opcode))
            return true;
    }
    return false;
}

/* Whether a block is rewritten. A function or a loop that is recompiled as a whole gets no rewrites
 * then, unless it is a function and all its sizes are known. Later, only those blocks get them that
 * would else use Spark. Where branches disagree on a size, SystemDS goes by the larger. */

void note_branch_result(struct inference *run, symbol variable, uint32_t object) {
    const struct value *value = value_at(&run->store, object);
    uint32_t around = op_block(run->plan, run->op)->parent;
    enum block_kind kind = around == NO_INDEX ? BLOCK_GENERIC : block_at(run, around)->kind;
    if (value->kind != VALUE_MATRIX || (kind != BLOCK_IF && kind != BLOCK_ELSE))
        return;
    uint64_t key = map_pair(run->store.frame, variable);
    uint32_t before = store_lookup(&run->store, variable);
    before = before != NO_INDEX ? before : map_get(&run->branch_results, key);
    map_put(&run->branch_results, key, object);
    if (before != NO_INDEX && object >= current_context(run)->first_object)
        object_at(&run->store, object)->is_branched |=
            value_at(&run->store, before)->rows.likely != value->rows.likely ||
            value_at(&run->store, before)->cols.likely != value->cols.likely;
}

bool has_branched_input(const struct inference *run) {
    VEC_EACH (input, run->inputs)
        if (input->object >= current_context(run)->first_object &&
            object_at(&run->store, input->object)->is_branched)
            return true;
    return false;
}

/* Whether SystemDS will rewrite the product in hand, which takes so much as it stands. */
static bool rewrites_product(struct inference *run, double bytes) {
    const struct plan *plan = run->plan;
    if (!run->frame->is_recompiled || bytes >= plan_budget(plan) || run->workers)
        return true;
    if (has_branched_input(run) ||
        plan->functions.items[function_of_op(plan, run->index)].recompile != STATED_TRUE)
        return false;
    /* Some other block of the function may lack its sizes. */
    struct demand demand = demand_now(run);
    demand.live.high += bytes;
    note_demand(run, run->index, demand, run->store.events.count, NO_INDEX);
    return true;
}

/* Masked products. */

/* The part of one operation in them. */
struct masking {
    const struct opcode *runs_as; /* NULL if it has no part */
    bool applies_mask, is_spared;
    uint32_t factor; /* the product's first, as an object */
};

static void find_masking(struct inference *run, const struct value *result) {
    uint32_t ops[LONGEST_MASKING + 1] = {run->index};
    struct product_site site = {result->rows.likely, argument_at(run, 0)->cols.likely,
                                result->cols.likely};
    for (const struct operation *reader;
         site.count < LONGEST_MASKING &&
         (reader = only_reader(run->plan, op_at(run, ops[site.count])));) {
        site.readers[site.count] = describe_reader(run, ops[site.count], reader, result);
        ops[++site.count] = VEC_INDEX(run->plan->ops, reader);
    }
    struct masked_product masked = masked_product_at(&site);
    bool was_unknown = false;
    for (uint32_t at = 0; at <= masked.readers; at++)
        was_unknown |= lacks_shape(run->plan, op_at(run, ops[at])) &&
                       !op_yields_scalar(run->plan, op_at(run, ops[at]));
    /* As it stands, a cell-wise operation reads the product and makes another as large. */
    if (!masked.readers || !was_unknown || !rewrites_product(run, 2 * result->bytes.likely))
        return;
    struct block_run *block = run->block;
    if (!block->maskings)
        block->maskings = NEW_ARRAY(block_arena(run), struct masking, block->end - block->first);
    for (uint32_t at = 0; at <= masked.readers; at++) {
        bool keeps_cells = !masked.mask || (at > masked.mask && at == masked.readers);
        bool applies_mask = !keeps_cells && at == masked.mask;
        const struct opcode *runs_as = applies_mask ? sampled_product() : opcode_of_class(OP_COPY);
        block->maskings[ops[at] - block->first] =
            (struct masking){keeps_cells ? op_info(op_at(run, ops[at])) : runs_as, applies_mask,
                             at < masked.readers, run->inputs.items->object};
    }
}

bool mask_product(struct inference *run, struct value *result) {
    if (op_has(run->op, OPCODE_PLAIN_PRODUCT) && run->inputs.count && is_bounded(result->bytes) &&
        run->block->may_be_replanned)
        find_masking(run, result);
    const struct masking *own =
        run->block->maskings ? &run->block->maskings[run->index - run->block->first] : NULL;
    if (!own || !own->runs_as)
        return false;
    run->runs_as = own->runs_as;
    if (own->applies_mask && run->arguments.count > 1) {
        /* The mask is the first operand. All the work is counted here, by its non-zeros. */
        run->arguments.items[1].value = value_at(&run->store, own->factor);
        const struct value *mask = argument_at(run, 0);
        result->rows = mask->rows;
        result->cols = mask->cols;
        result->nonzeros = mask->nonzeros;
        value_finish(result);
    }
    return own->is_spared;
}

/* Chains of products, which SystemDS puts into their cheapest order once it knows their sizes.
 * The inner products wait until the last one has all the factors. Then each computes another part
 * of the chain. */

/* A longer chain is ordered piece by piece. */
enum { LONGEST_WAIT = 8, MOST_FACTORS = 2 * LONGEST_WAIT };

struct chain {
    uint32_t factors[MOST_FACTORS], factor_count; /* objects */
    uint32_t ops[MOST_FACTORS], op_count;         /* the products that wait */
    uint8_t splits[MOST_FACTORS][MOST_FACTORS];   /* by first and last: where the left part ends */
};

static void add_factors(const struct inference *run, struct chain *chain, uint32_t index) {
    const struct object *object = object_at(&run->store, index);
    if (object->form != FORM_FACTORS) {
        chain->factors[chain->factor_count++] = index;
        return;
    }
    add_factors(run, chain, object->links[0]);
    add_factors(run, chain, object->links[1]);
    chain->ops[chain->op_count++] = object->origin;
}

/* Of the product in hand; empty unless it is one of two matrices. */
static struct chain chain_in_hand(const struct inference *run) {
    struct chain chain = {0};
    if (argument_at(run, 0)->kind == VALUE_MATRIX && argument_at(run, 1)->kind == VALUE_MATRIX) {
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

uint32_t defer_product(struct inference *run) {
    const struct plan *plan = run->plan;
    if (!op_has(run->op, OPCODE_PLAIN_PRODUCT) || !run->block->may_be_replanned)
        return NO_INDEX;
    const struct operation *reader = only_reader(plan, run->op);
    struct chain chain = chain_in_hand(run);
    uint32_t factors = chain.factor_count;
    if (!reader || !op_has(reader, OPCODE_PLAIN_PRODUCT) ||
        count_reads(plan, reader, run->index) != 1 ||
        !(lacks_shape(plan, run->op) || lacks_shape(plan, reader)) || !factors ||
        factors > LONGEST_WAIT)
        return NO_INDEX;
    double bytes = matrix_bytes(value_at(&run->store, chain.factors[0])->rows.likely,
                                value_at(&run->store, chain.factors[factors - 1])->cols.likely, -1);
    VEC_EACH (argument, run->arguments)
        bytes += argument->value->bytes.likely;
    if (!chain.op_count && !rewrites_product(run, bytes))
        return NO_INDEX;
    return store_link(&run->store, &any_matrix, run->index, FORM_FACTORS,
                      run->inputs.items[0].object, run->inputs.items[1].object);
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

static void take_factors(struct inference *run, uint32_t op, const uint32_t factors[2]) {
    take_operation(run, op);
    for (size_t side = 0; side < 2; side++)
        add_operand(run, &(struct operand){.role = ROLE_INPUT}, 0, factors[side]);
    run->runs_as = opcode_with(OPCODE_PLAIN_PRODUCT);
}

/* The product of those factors, which is held. */
static uint32_t multiply(struct inference *run, struct chain *chain, uint32_t first,
                         uint32_t last) {
    uint32_t product = chain->factors[first], split = chain->splits[first][last];
    if (first == last)
        return store_hold(&run->store, product);
    uint32_t sides[2];
    sides[0] = multiply(run, chain, first, split);
    sides[1] = multiply(run, chain, split + 1, last);
    uint32_t op = chain->ops[chain->op_count++];
    take_factors(run, op, sides);
    run->results[0] = infer_result(run, 0, NULL, DATA_MATRIX);
    execute(run, run->results, &product, 1);
    note_value(run, op, 0, product);
    store_release(&run->store, sides[0]);
    store_release(&run->store, sides[1]);
    return product;
}

void order_products(struct inference *run, uint32_t held[2]) {
    uint32_t index = run->index;
    held[0] = held[1] = NO_INDEX;
    if (!op_has(run->op, OPCODE_PLAIN_PRODUCT))
        return;
    struct chain chain = chain_in_hand(run);
    if (!chain.op_count)
        return;
    find_order(run, &chain);
    uint32_t last = chain.factor_count - 1, split = chain.splits[0][last];
    chain.op_count = 0;
    held[0] = multiply(run, &chain, 0, split);
    held[1] = multiply(run, &chain, split + 1, last);
    take_factors(run, index, held);
}
