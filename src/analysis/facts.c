#include "analysis/facts.h"

#include <math.h>

struct facts {
    struct arena *arena;
    const struct call_graph *calls;
    const struct driver_memory *memory;
    const struct inference *inference;
    struct placements *placements;
    const struct heap_steps *heap_steps;
    const struct heaps *heaps;
    const struct parallelism *parallelism;
    const struct program_work *work;
    const struct sources *sources;
    const struct script_lines *lines;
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

const struct inference *plan_inference(const struct plan *plan) {
    struct facts *facts = facts_of(plan);
    if (!facts->inference)
        facts->inference = infer_plan(facts->arena, plan, false);
    return facts->inference;
}

const struct driver_memory *plan_memory(const struct plan *plan) {
    struct facts *facts = facts_of(plan);
    if (!facts->memory)
        facts->memory = driver_memory_of(facts->arena, plan_inference(plan));
    return facts->memory;
}

static struct placements *plan_placements(const struct plan *plan) {
    struct facts *facts = facts_of(plan);
    if (!facts->placements)
        facts->placements = placements_create(facts->arena, plan, plan_inference(plan));
    return facts->placements;
}

const struct heap_steps *plan_heap_steps(const struct plan *plan) {
    struct facts *facts = facts_of(plan);
    if (!facts->heap_steps)
        facts->heap_steps = heap_steps_of(facts->arena, plan_placements(plan));
    return facts->heap_steps;
}

const struct heaps *plan_heaps(const struct plan *plan) {
    struct facts *facts = facts_of(plan);
    if (!facts->heaps) {
        struct heaps *heaps = NEW(facts->arena, struct heaps);
        bool is_whole = !inference_gave_up(plan_inference(plan));
        *heaps = heaps_of(facts->arena, plan_inference(plan), plan_memory(plan),
                          is_whole ? plan_heap_steps(plan) : NULL);
        facts->heaps = heaps;
    }
    return facts->heaps;
}

const struct program_work *plan_work(const struct plan *plan) {
    struct facts *facts = facts_of(plan);
    if (!facts->work)
        facts->work = program_work_of(facts->arena, plan);
    return facts->work;
}

const struct parallelism *plan_parallelism(const struct plan *plan) {
    struct facts *facts = facts_of(plan);
    if (!facts->parallelism)
        facts->parallelism = parallelism_of(facts->arena, plan, plan_inference(plan));
    return facts->parallelism;
}

const struct sources *plan_sources(const struct plan *plan) {
    if (!plan->script)
        return NULL;
    struct facts *facts = facts_of(plan);
    if (!facts->sources)
        facts->sources = sources_of(facts->arena, plan);
    return facts->sources;
}

const struct script_lines *plan_lines(const struct plan *plan) {
    struct facts *facts = facts_of(plan);
    if (!facts->lines)
        facts->lines = script_lines_in(facts->arena, plan, plan_sources(plan), plan_calls(plan));
    return facts->lines;
}

struct place source_of_block(const struct plan *plan, uint32_t block) {
    return plan_is_compiled(plan) ? folded_block(plan, plan_sources(plan), block)
                                  : block_written_at(plan, block);
}

struct place source_of(const struct plan *plan, uint32_t op) {
    return plan_is_compiled(plan) ? folded_op(plan, plan_sources(plan), op) : written_at(plan, op);
}

struct distributed_work plan_distributed_work(const struct plan *plan) {
    struct distributed_work work = {0};
    VEC_EACH (function, plan->functions) {
        if (function->unoptimized || !function->counts.printed_distributed)
            continue;
        for (uint32_t op = function->first_op; op < function->end_op; op++) {
            if (is_distributed_work(plan, op)) {
                work.count++;
                work.by_reason[reason_of(plan, op).kind]++;
            } else if (op_is_distributed(&plan->ops.items[op]) && !plan->is_hops) {
                work.by_reason[REASON_LOADS]++;
            }
        }
    }
    return work;
}

struct what_if plan_what_if(struct arena *arena, const struct plan *plan, double budget) {
    struct what_if what_if = {0};
    for (uint32_t op = 0; op < plan->ops.count; op++) {
        enum exec_type place = place_at(plan, op, budget);
        if (place == EXEC_NONE || !is_work(plan, op))
            continue;
        what_if.distributed += place == EXEC_SPARK || place == EXEC_MR;
        enum exec_type now = place_at(plan, op, plan_budget(plan));
        what_if.recompiled += now != plan->ops.items[op].exec;
        if (place != now)
            VEC_PUSH(arena, what_if.moves, op);
    }
    return what_if;
}

const struct value *value_of(const struct plan *plan, uint32_t op) {
    return inferred_value(plan_inference(plan), op);
}

double bytes_of(const struct plan *plan, uint32_t op) {
    const struct operation *operation = &plan->ops.items[op];
    const struct value *value = value_of(plan, op);
    if (value && value->kind != VALUE_LIST)
        return is_bounded(value->bytes) ? value->bytes.likely : UNKNOWN;
    double bytes = op_output_bytes(plan, operation);
    /* SystemDS estimates 0 MB where it takes a value of unknown type for a scalar. */
    return bytes == 0 && op_result_bytes(plan, operation) < 0 ? UNKNOWN : bytes;
}

enum certainty certainty_of_size(const struct plan *plan, uint32_t op) {
    const struct value *value = value_of(plan, op);
    if (value && value->kind != VALUE_LIST)
        return value_certainty(value);
    return bytes_of(plan, op) < 0                            ? CERTAINTY_UNKNOWN
           : op_result_bytes(plan, &plan->ops.items[op]) < 0 ? CERTAINTY_WORST_CASE
                                                             : CERTAINTY_KNOWN;
}

struct need need_of(const struct plan *plan, uint32_t op) {
    return inferred_need(plan, plan_inference(plan), op);
}

struct reason reason_of(const struct plan *plan, uint32_t op) {
    return why_distributed(plan_placements(plan), op);
}

double local_from_of(const struct plan *plan, uint32_t op) {
    return local_from(plan_placements(plan), op);
}

enum exec_type place_at(const struct plan *plan, uint32_t op, double budget) {
    return exec_at(plan, op, local_from_of(plan, op), budget);
}

enum exec_type compiled_place_at(const struct plan *plan, uint32_t op, double budget) {
    return exec_at(plan, op, compiled_local_from(plan_placements(plan), op), budget);
}

double local_heap_mb_of(const struct plan *plan, uint32_t op) {
    double budget = local_from_of(plan, op);
    return budget > 0 && isfinite(budget) ? heap_mb_for(budget) : UNKNOWN;
}

uint32_t loops_around(const struct plan *plan, uint32_t op) {
    return op_loop_depth(plan, plan_calls(plan), &plan->ops.items[op]);
}

bool is_work(const struct plan *plan, uint32_t op) {
    return op_is_work(plan, &plan->ops.items[op]);
}

bool is_distributed_work(const struct plan *plan, uint32_t op) {
    return op_is_distributed(&plan->ops.items[op]) && is_work(plan, op);
}

bool is_distributed_when_run(const struct plan *plan, uint32_t op) {
    return is_distributed_work(plan, op) &&
           (plan_budget(plan) < 0 || local_from_of(plan, op) > plan_budget(plan));
}

struct spark_use plan_spark_use(const struct plan *plan) {
    struct spark_use use = {0};
    for (uint32_t op = 0; op < plan->ops.count; op++) {
        if (is_distributed_when_run(plan, op)) {
            use.count++;
            use.undecided += reason_of(plan, op).kind == REASON_UNKNOWN_SIZE;
        }
    }
    return use;
}
