#include "analysis/facts.h"

struct facts {
    struct arena *arena;
    const struct call_graph *calls;
    const struct driver_memory *memory, *memory_in_full;
    const struct ladder *heap_steps;
};

/* Filling the cache changes nothing that a reader of the plan can see, hence the cast. */
static struct facts **slot_of(const struct plan *plan) {
    return &((struct plan *)plan)->facts;
}

static struct facts *facts_of(const struct plan *plan) {
    if (!plan->facts) {
        struct arena *arena = arena_child(plan->arena);
        *slot_of(plan) = NEW(arena, struct facts);
        plan->facts->arena = arena;
    }
    return plan->facts;
}

void forget_facts(const struct plan *plan) {
    if (plan->facts)
        arena_destroy(plan->facts->arena);
    *slot_of(plan) = NULL;
}

const struct call_graph *plan_calls(const struct plan *plan) {
    struct facts *facts = facts_of(plan);
    if (!facts->calls)
        facts->calls = call_graph_of(facts->arena, plan);
    return facts->calls;
}

const struct driver_memory *plan_memory(const struct plan *plan) {
    struct facts *facts = facts_of(plan);
    if (!facts->memory)
        facts->memory = driver_memory_of(facts->arena, plan, plan_calls(plan), MEMORY_BRIEF);
    return facts->memory;
}

const struct driver_memory *plan_memory_in_full(const struct plan *plan) {
    struct facts *facts = facts_of(plan);
    if (!facts->memory_in_full)
        facts->memory = facts->memory_in_full =
            driver_memory_of(facts->arena, plan, plan_calls(plan), MEMORY_FULL);
    return facts->memory_in_full;
}

const struct ladder *plan_heap_steps(const struct plan *plan) {
    struct facts *facts = facts_of(plan);
    if (!facts->heap_steps)
        facts->heap_steps = ladder_of(facts->arena, plan);
    return facts->heap_steps;
}

double bytes_of(const struct plan *plan, uint32_t op) {
    return op_output_bytes(plan, &plan->ops.items[op]);
}

struct need need_of(const struct plan *plan, uint32_t op) {
    return driver_need(plan_memory(plan), op);
}

struct reason reason_of(const struct plan *plan, uint32_t op) {
    return why_distributed(plan, &plan->ops.items[op], need_of(plan, op));
}

enum exec_type place_of(const struct plan *plan, uint32_t op, double budget) {
    const struct ladder *steps = plan_heap_steps(plan);
    return steps ? ladder_predict(steps, op, budget) : EXEC_NONE;
}

uint32_t loops_around(const struct plan *plan, uint32_t op) {
    return op_loop_depth(plan, plan_calls(plan), &plan->ops.items[op]);
}

bool is_work(const struct plan *plan, uint32_t op) {
    return op_needs_memory(plan, &plan->ops.items[op]) &&
           !plan->functions.items[function_of_op(plan, op)].unoptimized;
}

bool is_distributed_work(const struct plan *plan, uint32_t op) {
    return op_is_distributed(&plan->ops.items[op]) && is_work(plan, op);
}
