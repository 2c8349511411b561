#include "analysis/run/run.h"

/* Larger counts would overflow, and tell nothing. */
#define MOST_TIMES 1e15

static const struct repeats unknown = {UNKNOWN, false};

static struct repeats multiplied(struct repeats repeats, double factor) {
    repeats.times *= factor;
    return factor < 0 || repeats.times < 0 || repeats.times > MOST_TIMES ? unknown : repeats;
}

/* From the predicate, where from, to and perhaps the step are each one constant. */
static double iterations_of(const struct plan *plan, const struct block *loop) {
    double bounds[3];
    uint32_t count = loop->end_op - loop->first_op;
    if (loop->kind == BLOCK_WHILE || count < 2 || count > COUNT_OF(bounds))
        return UNKNOWN;
    for (uint32_t at = 0; at < count; at++) {
        const struct operation *op = &plan->ops.items[loop->first_op + at];
        const struct operand *value = op_operand(plan, op, ROLE_LITERAL);
        if (op_class_of(op) != OP_COPY || !value ||
            !parse_decimal(plan_text(plan, value->name), &bounds[at]))
            return UNKNOWN;
    }
    if (count == 2)
        return floor(fabs(bounds[1] - bounds[0])) + 1;
    double steps = bounds[2] == 0 ? UNKNOWN : (bounds[1] - bounds[0]) / bounds[2];
    return steps >= 0 ? floor(steps) + 1 : UNKNOWN;
}

static struct repeats inside(const struct plan *plan, const struct block *block,
                             struct repeats outside) {
    if (block_is_loop(block))
        return multiplied(outside, iterations_of(plan, block));
    outside.is_bound = true;
    return outside;
}

static void count_calls(const struct plan *plan, const struct block *block, struct repeats repeats,
                        struct repeats *entries) {
    for (uint32_t at = block->first_op; at < block->end_op; at++) {
        const struct operation *op = &plan->ops.items[at];
        if (op_class_of(op) != OP_CALL)
            continue;
        bool calls_once = !op_has(op, OPCODE_CALLS_INDIRECTLY);
        EACH_OPERAND (operand, plan, op) {
            if (operand->role != ROLE_CALLEE || operand->source == NO_INDEX)
                continue;
            struct repeats *entry = &entries[operand->source];
            bool is_known = calls_once && entry->times >= 0 && repeats.times >= 0;
            entry->times = is_known ? entry->times + repeats.times : UNKNOWN;
            entry->is_bound |= repeats.is_bound;
        }
    }
}

struct repeats *find_repeats(struct arena *arena, const struct plan *plan,
                             const struct call_graph *calls) {
    struct repeats *repeats = NEW_ARRAY(arena, struct repeats, plan->blocks.count);
    struct repeats *entries = NEW_ARRAY(arena, struct repeats, plan->functions.count);
    entries[plan->main].times = plan->is_fragment || plan->is_recompiled ? UNKNOWN : 1;
    for (uint32_t rank = plan->functions.count; rank-- > 0;) {
        uint32_t index = calls->callees_first[rank];
        const struct function *function = &plan->functions.items[index];
        const struct call_node *node = &calls->nodes[index];
        struct repeats entry =
            node->recursive || entries[index].times <= 0 ? unknown : multiplied(entries[index], 1);
        for (uint32_t at = function->first_block; at < function->end_block; at++) {
            const struct block *block = &plan->blocks.items[at];
            repeats[at] = entry;
            if (block->parent != NO_INDEX)
                repeats[at] =
                    inside(plan, &plan->blocks.items[block->parent], repeats[block->parent]);
            if (block->kind == BLOCK_WHILE)
                repeats[at] = unknown;
            if (node->reachable || index == plan->main)
                count_calls(plan, block, repeats[at], entries);
        }
    }
    return repeats;
}
