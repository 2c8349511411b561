#include "analysis/memory/ladder.h"

#include <math.h>

#include "analysis/memory/reason.h"
#include "analysis/memory/transposes.h"
#include "base/text.h"
#include "base/units.h"

enum {
    DEFAULT_BLOCK_SIZE = 1000,
    SMALL_DIMENSION = 2000, /* a product never follows an input that is no larger */
};

/* SystemDS's kinds of hop, as far as they have rules of their own. */
enum rule {
    RULE_UNSEEN,
    RULE_BY_SIZE,
    RULE_LOCAL, /* has no distributed form */
    RULE_DATA,  /* reads or writes a variable or a file */
    RULE_UNARY,
    RULE_AGGREGATE,
    RULE_ROW_AGGREGATE,
    RULE_COLUMN_AGGREGATE,
    RULE_BINARY,
    RULE_PRODUCT,
    RULE_CONTAINS,
};

static bool is_one_of(const char *name, const char *const *names) {
    while (*names && !text_equal(name, *names))
        names++;
    return *names != NULL;
}

static enum rule find_rule(const struct plan *plan, const struct operation *op) {
    static const char *const local[] = {"dg(sinit)", "dg(time)",        "m(einsum)",     "CDF",
                                        "INVCDF",    "TRANSFORMCOLMAP", "TRANSFORMMETA", NULL};
    static const char *const by_size[] = {"u(median)", "u(iqm)", NULL};
    static const char *const cellwise[] = {
        "b(+)",          "b(-)",          "b(*)",   "b(/)",      "b(%%)",      "b(%/%)",
        "b(<)",          "b(<=)",         "b(>)",   "b(>=)",     "b(==)",      "b(!=)",
        "b(min)",        "b(max)",        "b(log)", "b(^)",      "b(&&)",      "b(||)",
        "b(&)",          "b(|)",          "b(xor)", "b(bitwOr)", "b(bitwAnd)", "b(bitwXor)",
        "b(bitwShiftL)", "b(bitwShiftR)", NULL};
    const char *name = plan_text(plan, op->opcode);
    switch (op_class_of(op)) {
    case OP_LOAD:
    case OP_STORE:
    case OP_READ:
    case OP_WRITE:
        return RULE_DATA;
    case OP_CALL:
    case OP_SOLVE:
    case OP_METADATA:
    case OP_NEURAL:
    case OP_LIST:
    case OP_PRINT:
        return RULE_LOCAL;
    case OP_CAST:
    case OP_CUMULATIVE:
        return RULE_BY_SIZE;
    default:
        break;
    }
    if (is_one_of(name, local) || text_starts_with(name, "ua(unique"))
        return RULE_LOCAL;
    if (text_starts_with(name, "ua("))
        return text_ends_with(name, "RC)")  ? RULE_AGGREGATE
               : text_ends_with(name, "R)") ? RULE_ROW_AGGREGATE
                                            : RULE_COLUMN_AGGREGATE;
    if (text_starts_with(name, "u(") && !is_one_of(name, by_size))
        return RULE_UNARY;
    if (text_starts_with(name, "ba("))
        return RULE_PRODUCT;
    if (text_equal(name, "CONTAINS"))
        return RULE_CONTAINS;
    return is_one_of(name, cellwise) ? RULE_BINARY : RULE_BY_SIZE;
}

/* The one built-in with several results that has a distributed form. */
static bool encodes_frame(const struct plan *plan, const struct operation *op) {
    EACH_OPERAND (operand, plan, op)
        if (text_equal(plan_text(plan, operand->name), "TRANSFORMENCODE"))
            return true;
    return false;
}

/* Every rule has the form "distributed while the budget is below x", so "or" between
 * conditions is the maximum of their x, and "and" the minimum. */

struct hop_facts {
    double own;       /* by its size alone */
    double threshold; /* with the inputs that it follows */
    /* The two lowest `own` among its readers. */
    double lowest_reader, second_lowest_reader;
    uint32_t readers;
};

struct solver {
    const struct plan *plan;
    double budget;
    bool follows;   /* hops follow their inputs onto Spark, but not into MapReduce */
    uint8_t *rules; /* per symbol */
    uint32_t first_op;
    VEC(struct hop_facts) facts; /* of the current block */
};

static enum rule rule_of(const struct solver *solver, const struct operation *op) {
    if (op_class_of(op) == OP_CALL && op_is_builtin_call(solver->plan, op) &&
        encodes_frame(solver->plan, op))
        return RULE_BY_SIZE;
    if (solver->rules[op->opcode] == RULE_UNSEEN)
        solver->rules[op->opcode] = (uint8_t)find_rule(solver->plan, op);
    return solver->rules[op->opcode];
}

static struct hop_facts *facts_of(const struct solver *solver, const struct operation *op) {
    return &solver->facts.items[(uint32_t)(op - solver->plan->ops.items) - solver->first_op];
}

static const struct operation *input_in_block(const struct solver *solver,
                                              const struct operation *op,
                                              const struct operand *operand) {
    const struct operation *input = input_producer(solver->plan, operand);
    return input && operand_is_hop(operand) && operand->source >= solver->first_op && input < op
               ? input
               : NULL;
}

/* Literals are not printed, so a missing input is a scalar. */
static const struct operation *nth_input(const struct solver *solver, const struct operation *op,
                                         unsigned position) {
    EACH_OPERAND (operand, solver->plan, op)
        if (operand_is_hop(operand) && position-- == 0)
            return input_in_block(solver, op, operand);
    return NULL;
}

static bool is_over_budget(const struct solver *solver, const struct operation *op) {
    return (double)op_estimate(solver->plan, op)->total * MEGABYTE > solver->budget;
}

static double own_threshold(const struct solver *solver, const struct operation *op) {
    const struct plan *plan = solver->plan;
    enum rule rule = rule_of(solver, op);
    bool is_local = op->exec != EXEC_NONE && !op_is_distributed(op);
    /* What is local above the budget has a rule that the text does not show, as lists have. */
    if ((rule == RULE_LOCAL && !op_is_distributed(op)) || (is_local && is_over_budget(solver, op)))
        return 0;
    if (rule == RULE_DATA && op_yields_scalar(plan, op))
        return 0;
    if (op_need(plan, op).at_least || has_huge_dimension(plan, op))
        return is_local ? 0 : INFINITY;
    double threshold = (double)op_estimate(plan, op)->total * MEGABYTE + HALF_MB;
    return is_local ? fmin(threshold, solver->budget - HALF_MB) : threshold;
}

static int64_t block_size_of(const struct shape *shape) {
    return shape->block_sizes[0] > 0 ? shape->block_sizes[0] : DEFAULT_BLOCK_SIZE;
}

static bool fits_dimensions(const struct shape *shape, int64_t limit) {
    return shape->rows >= 0 && shape->cols >= 0 && shape->rows <= limit && shape->cols <= limit;
}

/* While the input is distributed, if it is computed and feeds nothing else. */
static double follow_private(const struct solver *solver, const struct operation *input) {
    return input && rule_of(solver, input) != RULE_DATA && facts_of(solver, input)->readers == 1
               ? facts_of(solver, input)->threshold
               : 0;
}

/* Also if all the input's other readers are distributed, or its blocks need no merging. */
static double follow_as_aggregate(const struct solver *solver, const struct operation *op,
                                  enum rule rule) {
    const struct operation *input = nth_input(solver, op, 0);
    if (!input || rule_of(solver, input) == RULE_DATA)
        return 0;
    const struct hop_facts *facts = facts_of(solver, input);
    const struct shape *shape = op_shape(solver->plan, input);
    int64_t extent = rule == RULE_ROW_AGGREGATE      ? shape->cols
                     : rule == RULE_COLUMN_AGGREGATE ? shape->rows
                                                     : UNKNOWN;
    if (extent > 1 && extent <= shape->block_sizes[0])
        return facts->threshold;
    return fmin(facts->threshold, facts->lowest_reader == facts_of(solver, op)->own
                                      ? facts->second_lowest_reader
                                      : facts->lowest_reader);
}

static bool is_scalar_or_short_vector(const struct plan *plan, const struct operation *op) {
    if (!op || op_yields_scalar(plan, op))
        return true;
    const struct shape *shape = op_shape(plan, op);
    return (shape->rows == 1 || shape->cols == 1) &&
           fits_dimensions(shape, block_size_of(shape) - 1);
}

static double follow_as_binary(const struct solver *solver, const struct operation *op) {
    const struct operation *left = nth_input(solver, op, 0), *right = nth_input(solver, op, 1);
    bool left_is_small = is_scalar_or_short_vector(solver->plan, left);
    if (left_is_small == is_scalar_or_short_vector(solver->plan, right))
        return 0;
    const struct operation *large = left_is_small ? right : left;
    const struct shape *shape = op_shape(solver->plan, large);
    return fits_dimensions(shape, shape->block_sizes[0]) ? 0 : follow_private(solver, large);
}

/* A local product swaps its factors once the swapped product fits as well. */
static double swaps_locally_from(const struct plan *plan, const struct operation *op,
                                 const struct operation *left, const struct operation *right) {
    double matrix = op_output_bytes(plan, hop_transposed(plan, left));
    const struct shape *operand = op_shape(plan, right), *result = op_shape(plan, op);
    return matrix < 0 ? INFINITY
                      : fmax(swaps_factors_from(plan, left, right),
                             matrix + matrix_bytes(operand->rows, operand->cols, UNKNOWN) +
                                 matrix_bytes(result->rows, result->cols, UNKNOWN));
}

static double follow_factor(const struct solver *solver, const struct operation *op,
                            const struct operation *factor) {
    const struct plan *plan = solver->plan;
    double bytes = op_output_bytes(plan, factor);
    if ((factor->flags & OPERATION_CHECKPOINT && rule_of(solver, factor) == RULE_DATA) ||
        facts_of(solver, factor)->readers != 1 ||
        fits_dimensions(op_shape(plan, factor), SMALL_DIMENSION) ||
        (bytes >= 0 && bytes <= op_output_bytes(plan, op)))
        return 0;
    return facts_of(solver, factor)->threshold;
}

static double follow_as_product(const struct solver *solver, const struct operation *op) {
    const struct operation *left = nth_input(solver, op, 0), *right = nth_input(solver, op, 1);
    if (!left || !right)
        return 0;
    double by_left =
        hop_transposed(solver->plan, left) == right ? 0 : follow_factor(solver, op, left);
    if (hop_transposed(solver->plan, left))
        by_left = fmin(by_left, swaps_locally_from(solver->plan, op, left, right));
    return fmax(by_left,
                hop_transposed(solver->plan, right) ? 0 : follow_factor(solver, op, right));
}

static double highest_input(const struct solver *solver, const struct operation *op) {
    double highest = 0;
    EACH_OPERAND (operand, solver->plan, op) {
        const struct operation *input = input_in_block(solver, op, operand);
        if (input)
            highest = fmax(highest, facts_of(solver, input)->threshold);
    }
    return highest;
}

static double follows_until(const struct solver *solver, const struct operation *op) {
    enum rule rule = solver->follows ? rule_of(solver, op) : RULE_BY_SIZE;
    switch (rule) {
    case RULE_UNARY:
        return op_yields_scalar(solver->plan, op)
                   ? 0
                   : follow_private(solver, nth_input(solver, op, 0));
    case RULE_AGGREGATE:
    case RULE_ROW_AGGREGATE:
    case RULE_COLUMN_AGGREGATE:
        return follow_as_aggregate(solver, op, rule);
    case RULE_BINARY:
        return follow_as_binary(solver, op);
    case RULE_PRODUCT:
        return follow_as_product(solver, op);
    case RULE_CONTAINS:
        return highest_input(solver, op);
    default:
        return 0;
    }
}

/* Releases differ in details. Where the rules contradict the dump, the dump is right. */
static double threshold_of(const struct solver *solver, const struct operation *op) {
    double own = facts_of(solver, op)->own, threshold = fmax(own, follows_until(solver, op));
    if (op->exec == EXEC_NONE || op_is_distributed(op) == (threshold > solver->budget))
        return threshold;
    if (!op_is_distributed(op))
        return own;
    double input = highest_input(solver, op);
    return input > solver->budget ? input : INFINITY;
}

static void solve_block(struct arena *arena, struct solver *solver, const struct block *block,
                        double *local_from) {
    const struct operation *ops = solver->plan->ops.items;
    solver->first_op = block->first_op;
    VEC_RESERVE(arena, solver->facts, block->end_op - block->first_op);
    for (uint32_t i = block->first_op; i < block->end_op; i++) {
        double own = own_threshold(solver, &ops[i]);
        *facts_of(solver, &ops[i]) = (struct hop_facts){
            .own = own, .lowest_reader = INFINITY, .second_lowest_reader = INFINITY};
        EACH_OPERAND (operand, solver->plan, &ops[i]) {
            const struct operation *input = input_in_block(solver, &ops[i], operand);
            if (!input)
                continue;
            struct hop_facts *facts = facts_of(solver, input);
            facts->readers++;
            facts->second_lowest_reader =
                fmin(facts->second_lowest_reader, fmax(own, facts->lowest_reader));
            facts->lowest_reader = fmin(facts->lowest_reader, own);
        }
    }
    for (uint32_t i = block->first_op; i < block->end_op; i++) {
        double threshold = facts_of(solver, &ops[i])->threshold = threshold_of(solver, &ops[i]);
        if (ops[i].exec == EXEC_CP || ops[i].exec == EXEC_GPU || op_is_distributed(&ops[i]))
            local_from[i] = threshold;
    }
}

/* With a cluster, arithmetic that exceeds the budget is never local. */
static bool is_single_node(const struct solver *solver) {
    bool overflows = false;
    VEC_EACH (op, solver->plan->ops) {
        if (op_is_distributed(op))
            return false;
        overflows |=
            op->exec == EXEC_CP && is_over_budget(solver, op) && rule_of(solver, op) >= RULE_UNARY;
    }
    return overflows;
}

bool ladder_lists(const struct plan *plan, const struct operation *op) {
    return !op_is_bookkeeping(op) && op_class_of(op) != OP_READ && !hop_is_absorbed(plan, op) &&
           !plan->functions.items[plan->blocks.items[op->block].function].unoptimized;
}

struct step {
    double budget;
    uint32_t op;
};

static int by_budget(const void *left, const void *right) {
    const struct step *a = left, *b = right;
    return a->budget != b->budget ? ORDER(a->budget, b->budget) : ORDER(a->op, b->op);
}

static void build_rungs(struct arena *arena, struct arena *scratch, struct ladder *ladder) {
    const struct plan *plan = ladder->plan;
    VEC(struct step) steps = {0};
    double highest = HALF_MB;
    for (uint32_t i = 0; i < plan->ops.count; i++) {
        double from = ladder->local_from[i];
        if (from <= 0 || !ladder_lists(plan, &plan->ops.items[i]))
            continue;
        highest = fmax(highest, from);
        if (isinf(from))
            VEC_PUSH(arena, ladder->stuck, i);
        else if (op_is_distributed(&plan->ops.items[i]))
            VEC_PUSH(scratch, steps, (struct step){from, i});
    }
    ladder->local_heap_mb = isinf(highest) || ladder->single_node ? UNKNOWN : heap_mb_for(highest);
    VEC_SORT(steps, by_budget);
    VEC_EACH (step, steps) {
        if (!ladder->rungs.count || VEC_LAST(ladder->rungs).budget != step->budget)
            VEC_PUSH(arena, ladder->rungs, (struct rung){.budget = step->budget});
        VEC_PUSH(arena, VEC_LAST(ladder->rungs).ops, step->op);
    }
}

struct ladder *ladder_of(struct arena *arena, const struct plan *plan) {
    if (!plan->is_hops || plan_budget(plan) < 0)
        return NULL;
    struct arena *scratch = arena_child(arena);
    struct solver solver = {.plan = plan,
                            .budget = plan_budget(plan),
                            .rules = NEW_ARRAY(scratch, uint8_t, plan->symbols.entries.count)};
    struct ladder *ladder = NEW(arena, struct ladder);
    ladder->plan = plan;
    ladder->single_node = plan_is_single_node(plan) || is_single_node(&solver);
    ladder->local_from = NEW_ARRAY(arena, double, plan->ops.count);
    ladder->remote = plan->header.budget_mb.remote_count == 2 ? EXEC_MR : EXEC_SPARK;
    solver.follows = ladder->remote == EXEC_SPARK;
    for (uint32_t i = 0; i < plan->ops.count; i++)
        ladder->local_from[i] = plan->ops.items[i].exec == EXEC_CP ? 0 : UNKNOWN;
    if (!ladder->single_node) {
        VEC_EACH (block, plan->blocks)
            solve_block(scratch, &solver, block, ladder->local_from);
    }
    build_rungs(arena, scratch, ladder);
    arena_destroy(scratch);
    return ladder;
}

enum exec_type ladder_predict(const struct ladder *ladder, uint32_t op, double budget) {
    double from = ladder->local_from[op];
    if (from < 0)
        return EXEC_NONE;
    const struct operation *hop = &ladder->plan->ops.items[op];
    if (op_is_distributed(hop))
        return budget >= from ? EXEC_CP : hop->exec;
    return budget >= from ? hop->exec : ladder->remote;
}
