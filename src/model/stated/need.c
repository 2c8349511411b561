#include "model/stated/stated.h"

/* The budget and the estimate are both rounded to whole MB. */
#define PLACEHOLDER_SLACK_MB (0.5 / BUDGET_SHARE + 0.5)

/* Only so many inputs are compared with each other to find one that is read twice. */
enum { MAX_COMPARED_INPUTS = 16 };

bool op_yields_scalar(const struct plan *plan, const struct operation *op) {
    if (op_hop(plan, op))
        return hop_yields_scalar(plan, op);
    const struct operand *output = op_operand(plan, op, ROLE_OUTPUT);
    return !output || (output->data_type == DATA_SCALAR && op->shape == 0);
}

double op_result_bytes(const struct plan *plan, const struct operation *op) {
    return op_yields_scalar(plan, op) ? 0 : shape_bytes(op_shape(plan, op));
}

double plan_budget(const struct plan *plan) {
    const struct resources *budget = &plan->header.budget_mb;
    return budget->line && budget->local >= 0 ? (double)budget->local * MEGABYTE : UNKNOWN;
}

struct need need_within(struct range bytes, bool stated) {
    if (is_bounded(bytes))
        return (struct need){bytes.likely, false, certainty_of(bytes, stated)};
    return (struct need){bytes.low < UNSIZED_BYTES ? 0 : bytes.low, true, CERTAINTY_UNKNOWN};
}

static bool is_whole_heap(int64_t estimate_mb, int64_t budget_mb) {
    return budget_mb > 0 &&
           fabs((double)estimate_mb - (double)budget_mb / BUDGET_SHARE) <= PLACEHOLDER_SLACK_MB;
}

/* Whether a hop's result is estimated as the whole heap: SystemDS's way to say "no known bound". */
static bool hop_is_unbounded(const struct plan *plan, const struct operation *op) {
    int64_t output = op_estimate(plan, op)->output;
    const struct shape *shape = op_shape(plan, op);
    /* A value of unknown type has the placeholder too, and may print 0 x 0. */
    if (output <= 0 || (shape->rows > 0 && shape->cols > 0))
        return false;
    /* Without a budget, a bound cannot be told from the placeholder. */
    const struct resources *budget = &plan->header.budget_mb;
    if (output == ESTIMATE_MAX || plan_budget(plan) < 0 || is_whole_heap(output, budget->local))
        return true;
    /* Under MapReduce it is the largest heap of driver, mapper and reducer. */
    return budget->remote_count == 2 &&
           (is_whole_heap(output, budget->remote[0]) || is_whole_heap(output, budget->remote[1]));
}

/* A hop's estimate of its result, unless that is a placeholder; else UNKNOWN. */
static double printed_bytes(const struct plan *plan, const struct operation *op) {
    int64_t printed = op_estimate(plan, op)->output;
    return printed < 0 || printed == ESTIMATE_MAX || hop_is_unbounded(plan, op)
               ? UNKNOWN
               : (double)printed * MEGABYTE;
}

double op_result_bound(const struct plan *plan, const struct operation *op) {
    if (op_hop(plan, op))
        return printed_bytes(plan, op) > 0 ? printed_bytes(plan, op) + MEGABYTE / 2 : UNKNOWN;
    bool had_choice = op->exec == EXEC_CP && !op_is_bookkeeping(op) &&
                      opcode_placement(op_info(op)) != PLACED_LOCALLY &&
                      plan->header.budget_mb.remote_count == MAX_REMOTE_FIGURES;
    return had_choice ? plan_budget(plan) : UNKNOWN;
}

bool hop_states_need(const struct plan *plan, const struct operation *op) {
    EACH_OPERAND (operand, plan, op)
        if (hop_input(plan, operand) && op_result_bytes(plan, hop_input(plan, operand)) < 0)
            return false;
    return op_result_bytes(plan, op) >= 0 && !op_need(plan, op).at_least;
}

int64_t compiled_need(const struct plan *plan, uint32_t op) {
    const struct script_link *link =
        plan_is_compiled(plan) ? script_link_at(plan, plan->ops.items[op].line) : NULL;
    const struct script_hop *hop = link ? script_hop_of(plan, op) : NULL;
    if (!hop || hop->op == NO_INDEX || hop->instruction != op || link->estimate)
        return link ? link->estimate : 0;
    const struct plan *hops = plan->script->hop_plan;
    return hop->total_bytes > 0 && hop_states_need(hops, &hops->ops.items[hop->op])
               ? hop->total_bytes
               : 0;
}

double op_output_bytes(const struct plan *plan, const struct operation *op) {
    double by_shape = op_result_bytes(plan, op);
    if (!op_hop(plan, op))
        return op_result_bound(plan, op) > 0 && by_shape > op_result_bound(plan, op) ? UNKNOWN
                                                                                     : by_shape;
    double printed = printed_bytes(plan, op);
    if (printed < 0 || op_class_of(op) == OP_STORE || op_class_of(op) == OP_WRITE)
        return by_shape;
    return by_shape >= 0 && by_shape <= printed + MEGABYTE ? by_shape : printed;
}

bool op_needs_memory(const struct plan *plan, const struct operation *op) {
    if (op->exec == EXEC_NONE || op_is_bookkeeping(op))
        return false;
    switch (op_class_of(op)) {
    case OP_READ:
    case OP_REBLOCK:
    case OP_CACHE:
    case OP_METADATA:
    case OP_LIST:
    case OP_CALL:
        return false;
    case OP_REORGANIZE:
        return !hop_is_absorbed(plan, op);
    default:
        return true;
    }
}

static bool repeats_an_input(const struct plan *plan, const struct operation *op,
                             const struct operand *input) {
    const struct operand *first = plan->operands.items + op->first_operand;
    for (const struct operand *other = first; other < input && other < first + MAX_COMPARED_INPUTS;
         other++)
        if (other->role == ROLE_INPUT && other->source == input->source)
            return true;
    return false;
}

static struct need need_plus(struct need need, double bytes) {
    return (struct need){need.bytes + fmax(0, bytes), need.at_least || bytes < 0};
}

/* With `size_of` giving the size of each result. */
static struct need sum_of_parts(const struct plan *plan, const struct operation *op,
                                double (*size_of)(const struct plan *, const struct operation *)) {
    enum op_class op_class = op_class_of(op);
    bool has_result = op_class != OP_STORE && op_class != OP_WRITE && op_class != OP_CALL;
    struct need need = {0};
    EACH_OPERAND (operand, plan, op) {
        if (operand->role != ROLE_INPUT || operand->data_type == DATA_SCALAR)
            continue;
        if (operand->source == NO_INDEX)
            need.at_least |= operand->data_type != DATA_UNTYPED;
        else if (!repeats_an_input(plan, op, operand))
            need = need_plus(need, size_of(plan, input_producer(plan, operand)));
    }
    return has_result ? need_plus(need, size_of(plan, op)) : need;
}

/* A worst-case bound is no part of a lower bound. */
static double certain_bytes(const struct plan *plan, const struct operation *op) {
    return op_result_bytes(plan, op) < 0 ? UNKNOWN : op_output_bytes(plan, op);
}

/* Some operators leave a placeholder out of their total: nrow() never loads its input. */
static bool total_has_placeholder(const struct plan *plan, const struct operation *op) {
    int64_t total = op_estimate(plan, op)->total;
    EACH_OPERAND (operand, plan, op) {
        const struct operation *input = hop_input(plan, operand);
        if (input && hop_is_unbounded(plan, input) && total >= op_estimate(plan, input)->output)
            return true;
    }
    return hop_is_unbounded(plan, op) && total >= op_estimate(plan, op)->output;
}

struct need op_need(const struct plan *plan, const struct operation *op) {
    if (!op_hop(plan, op))
        return sum_of_parts(plan, op, op_output_bytes);
    int64_t total = op_estimate(plan, op)->total;
    if (total < 0 || total == ESTIMATE_MAX || total_has_placeholder(plan, op))
        return (struct need){.bytes = sum_of_parts(plan, op, certain_bytes).bytes,
                             .at_least = true};
    struct need parts = sum_of_parts(plan, op, op_output_bytes);
    /* The parts are finer than whole MB, where they agree with the total. */
    double bytes = (double)total * MEGABYTE;
    return (struct need){.bytes = fabs(parts.bytes - bytes) <= MEGABYTE / 2 ? parts.bytes : bytes};
}
