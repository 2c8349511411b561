/* A function and a row for each finding. docs/findings.md gives the conditions in words. */
#include "analysis/finding_rules.h"

#include <math.h>

#include "analysis/run/out_of_memory.h"
#include "analysis/run/sites.h"
#include "base/map.h"
#include "base/text.h"
#include "base/units.h"

#define LARGE_TRANSFER (100 * MEGABYTE)
#define NEAR_BUDGET 1.25
#define SMALL_SHARE_OF_BUDGET 0.1
#define ABOVE_WALL 1.05
enum { MANY_SPARK_INSTRUCTIONS = 10 };

static const struct operation *op_at(const struct finding_context *context, uint32_t op) {
    return &context->plan->ops.items[op];
}

static bool has_unknown_size(const struct plan *plan, const struct operation *op) {
    return op->shape && (op_shape(plan, op)->rows < 0 || op_shape(plan, op)->cols < 0);
}

/* 0 if unknown. */
static double known_bytes(const struct plan *plan, uint32_t op) {
    return fmax(0, bytes_of(plan, op));
}

/* Each loop is taken to repeat ten times. */
static double repeated(const struct finding_context *context, uint32_t op, double bytes) {
    return (bytes + 1) * pow(10, fmin(loops_around(context->plan, op), 20));
}

static bool ran_without_spark(const struct finding_context *context) {
    return run_figure(context->run, FIGURE_SPARK_EXECUTED) == 0;
}

static uint32_t spark_count_line(const struct finding_context *context) {
    const struct run *run = context->run;
    return run->statistics ? statistics_figure_line(run_statistics(run), FIGURE_SPARK_EXECUTED)
                           : run_record(run)->line;
}

static bool ran_to_its_end(const struct run *run) {
    return run_record(run) ? run_record(run)->state != RUN_FAILED : run->statistics && !run->error;
}

static void over_heap(struct finding_context *context) {
    const struct plan *plan = context->plan;
    uint32_t op = find_out_of_memory(context->run);
    if (op == NO_INDEX && plan && exceeds_heap(plan_memory(plan)) && !ran_to_its_end(context->run))
        op = plan_memory(plan)->sure_op;
    if (op != NO_INDEX)
        report_finding(
            context, op,
            (struct finding){.amount = held_at_once(plan, plan_inference(plan), op).bytes});
}

static void collect_in_loop(struct finding_context *context) {
    if (!context->compute.count || ran_without_spark(context))
        return;
    VEC_EACH (transfer, plan_memory(context->plan)->transfers) {
        double bytes = transfer->bytes.likely;
        if (transfer->direction == TRANSFER_TO_DRIVER && transfer->repeats &&
            bytes >= LARGE_TRANSFER)
            report_finding(context, transfer->op,
                           (struct finding){.weight = repeated(context, transfer->op, bytes),
                                            .amount = bytes});
    }
}

static bool reads_only_invariants(const struct plan *plan, const struct operation *op,
                                  const struct map *assigned) {
    EACH_OPERAND (operand, plan, op)
        if (operand->role == ROLE_INPUT && map_get(assigned, operand->name) != NO_INDEX)
            return false;
    return op_operand(plan, op, ROLE_INPUT) != NULL;
}

/* Temporaries count as assigned, like everything else that the loop writes. */
static void find_assigned(const struct plan *plan, const struct block *loop, struct map *assigned) {
    for (uint32_t at = loop->first_op; at < loop->first_exit; at++)
        EACH_OPERAND (operand, plan, &plan->ops.items[at])
            if (operand->role == ROLE_OUTPUT)
                map_put(assigned, operand->name, at);
}

static void invariants_of_loop(struct finding_context *context, const struct block *loop,
                               struct map *assigned) {
    const struct plan *plan = context->plan;
    map_clear(assigned);
    for (const struct block *block = loop; block < plan->blocks.items + loop->end;) {
        if (block != loop && block_is_loop(block)) {
            block = plan->blocks.items + block->end;
            continue;
        }
        for (uint32_t at = block->first_op; at < block->end_op; at++) {
            if (!op_has(op_at(context, at), OPCODE_WORTH_HOISTING))
                continue;
            if (!assigned->count)
                find_assigned(plan, loop, assigned);
            double bytes = known_bytes(plan, at);
            if (reads_only_invariants(plan, op_at(context, at), assigned))
                report_finding(context, at,
                               (struct finding){.weight = repeated(context, at, bytes)});
        }
        block++;
    }
}

static void loop_invariant_product(struct finding_context *context) {
    struct map assigned = {.arena = context->arena};
    if (!context->plan || context->plan->is_hops)
        return;
    VEC_EACH (block, context->plan->blocks)
        if (block_is_loop(block) && !context->plan->functions.items[block->function].unoptimized)
            invariants_of_loop(context, block, &assigned);
}

static bool declares_unknown_size(const struct plan *plan, uint32_t first, uint32_t end) {
    for (const struct operation *op = plan->ops.items + first; first < end; first++, op++)
        if (op_class_of(op) == OP_DECLARE && has_unknown_size(plan, op))
            return true;
    return false;
}

/* `leader` is the finding that speaks for this one's group, or NO_INDEX to start a group. */
static void report_in_group(struct finding_context *context, uint32_t op, uint32_t *leader,
                            struct finding finding) {
    finding.is_spoken_for = *leader != NO_INDEX;
    if (finding.is_spoken_for) {
        context->findings->items[*leader].others++;
        context->findings->items[*leader].weight += finding.weight;
    } else {
        *leader = context->findings->count;
    }
    report_finding(context, op, finding);
}

static void spark_in_loop(struct finding_context *context) {
    const struct plan *plan = context->plan;
    const struct block *block = NULL;
    uint32_t leader = NO_INDEX;
    bool applies = false;
    VEC_EACH (at, context->compute) {
        const struct operation *op = op_at(context, *at);
        if (block != &plan->blocks.items[op->block]) {
            block = &plan->blocks.items[op->block];
            leader = NO_INDEX;
            applies = block->kind == BLOCK_GENERIC && loops_around(context->plan, *at) &&
                      !ran_without_spark(context) &&
                      !declares_unknown_size(plan, block->first_op, block->end_op);
        }
        const struct operand *output = op_operand(plan, op, ROLE_OUTPUT);
        if (applies && output && text_starts_with(plan_text(plan, output->name), "_mVar"))
            report_in_group(
                context, *at, &leader,
                (struct finding){.weight = repeated(context, *at, known_bytes(plan, *at)),
                                 .amount = loops_around(context->plan, *at)});
    }
}

static void near_budget_miss(struct finding_context *context) {
    const struct plan *plan = context->plan;
    if (!plan || !plan->is_hops || plan_budget(plan) <= 0)
        return;
    double budget = plan_budget(plan);
    for (uint32_t at = 0; at < plan->ops.count; at++) {
        if (!is_spark_compute(op_at(context, at)) || !is_work(plan, at))
            continue;
        struct reason reason = reason_of(plan, at);
        double need = fmax(reason.need.bytes, budget);
        if (reason.kind == REASON_OVER_BUDGET && need <= NEAR_BUDGET * budget &&
            local_heap_mb_of(plan, at) > 0)
            report_finding(context, at,
                           (struct finding){.weight = repeated(context, at, need),
                                            .amount = need,
                                            .whole = budget});
    }
}

static void run_failed(struct finding_context *context) {
    const struct run_record *record = run_record(context->run);
    if (record && record->state == RUN_FAILED)
        report_finding(context, NO_INDEX,
                       (struct finding){.line = record->line, .subject = record->stop.message});
    else if (context->run->error)
        report_finding(
            context, NO_INDEX,
            (struct finding){.line = context->run->error->line,
                             .subject = error_cause_text(context->arena, run_error(context->run))});
}

static void run_unfinished(struct finding_context *context) {
    const struct run *run = context->run;
    const struct run_record *record = run_record(run);
    if (record && (record->state == RUN_INTERRUPTED || record->state == RUN_RUNNING))
        report_finding(
            context, NO_INDEX,
            (struct finding){.line = record->line, .subject = "its record ends in mid-run"});
    if (run->statistics || run->error || record)
        return;
    const struct section *last = run->recompiled.count ? VEC_LAST(run->recompiled) : run->plan;
    if (last->awaits_statistics ||
        (run->plan ? run->plan : *run->recompiled.items)->awaits_statistics)
        report_finding(
            context, NO_INDEX,
            (struct finding){.line = last->last_line,
                             .subject = "neither statistics nor an error follow the plan"});
}

static void small_data_on_spark(struct finding_context *context) {
    const struct plan *plan = context->plan;
    double executed = run_figure(context->run, FIGURE_SPARK_EXECUTED), largest = 0;
    if (executed < MANY_SPARK_INSTRUCTIONS || !plan || plan->is_hops ||
        context->run->plan->truncated)
        return;
    VEC_EACH (function, plan->functions) {
        if (function->unoptimized)
            continue;
        if (declares_unknown_size(plan, function->first_op, function->end_op))
            return;
        for (uint32_t at = function->first_op; at < function->end_op; at++)
            largest = fmax(largest, known_bytes(plan, at));
    }
    if (largest < SMALL_SHARE_OF_BUDGET * plan_budget(plan))
        report_finding(context, NO_INDEX,
                       (struct finding){.line = spark_count_line(context),
                                        .weight = executed,
                                        .amount = executed,
                                        .whole = largest});
}

static void unknown_size_spark(struct finding_context *context) {
    const struct plan *plan = context->plan;
    uint32_t function = NO_INDEX, leader = NO_INDEX;
    VEC_EACH (at, context->compute) {
        const struct operation *op = op_at(context, *at);
        if (context->run->statistics || run_record(context->run) || !has_unknown_size(plan, op))
            continue;
        if (function != plan->blocks.items[op->block].function)
            leader = NO_INDEX;
        function = plan->blocks.items[op->block].function;
        report_in_group(context, *at, &leader,
                        (struct finding){.weight = repeated(context, *at, 0)});
    }
}

static void dominant_instruction(struct finding_context *context) {
    const struct hitter *top = NULL;
    VEC_EACH (hitter, context->hitters->all)
        if (!top && !hitter->is_inclusive)
            top = hitter;
    double listed = context->hitters->instruction_seconds;
    if (!top || run_record(context->run) || run_figure(context->run, FIGURE_EXECUTION) < 1 ||
        top->seconds < 1 || top->seconds < listed / 2)
        return;
    site_vec sites = find_sites(site_finder_create(context->arena, context->run), top);
    report_finding(context, NO_INDEX,
                   (struct finding){.line = top->row->line,
                                    .weight = top->seconds,
                                    .amount = top->seconds,
                                    .whole = listed,
                                    .subject = top->name,
                                    .candidate_plan = sites.count ? sites.items[0].plan : NULL,
                                    .candidate = sites.count ? sites.items[0].op : NO_INDEX,
                                    .candidate_count = sites.count});
}

static void time_above_wall(struct finding_context *context) {
    const struct hitter_table *table =
        statistics_table(run_statistics(context->run), TABLE_INSTRUCTIONS);
    double wall = run_figure(context->run, FIGURE_EXECUTION);
    if (!table || wall < 0)
        return;
    VEC_EACH (row, table->rows)
        if (row->amount > ABOVE_WALL * wall)
            report_finding(context, NO_INDEX,
                           (struct finding){.line = row->line,
                                            .weight = row->amount,
                                            .amount = row->amount,
                                            .whole = wall,
                                            .subject = row->name});
}

static void spark_not_executed(struct finding_context *context) {
    /* A record says so on each line. */
    if (context->compute.count && ran_without_spark(context) && !run_record(context->run))
        report_finding(
            context, NO_INDEX,
            (struct finding){.line = spark_count_line(context), .amount = context->compute.count});
}

const struct finding_rule finding_rules[] = {
    [RULE_OVER_HEAP] = {"over-heap", SEVERITY_WARNING, "the heap is too small to run in",
                        "Raise the heap, or shrink this operation; see explain memory.", over_heap},
    [RULE_COLLECT_IN_LOOP] = {"collect-in-loop", SEVERITY_WARNING,
                              "a large result returns to the driver in every iteration",
                              "Raise the heap or shrink this intermediate.", collect_in_loop},
    [RULE_LOOP_INVARIANT_PRODUCT] = {"loop-invariant-product", SEVERITY_WARNING,
                                     "a loop computes the same product again",
                                     "Hoist it out of the loop, or enable lineage reuse.",
                                     loop_invariant_product},
    [RULE_SPARK_IN_LOOP] = {"spark-in-loop", SEVERITY_WARNING,
                            "the cluster works in every iteration",
                            "Hoist it or fit it in memory; this is expected for huge inputs.",
                            spark_in_loop},
    [RULE_NEAR_BUDGET_MISS] = {"near-budget-miss", SEVERITY_WARNING,
                               "an operation just misses the memory budget",
                               "A slightly larger heap keeps it local; see explain memory.",
                               near_budget_miss},
    [RULE_RUN_FAILED] = {"run-failed", SEVERITY_WARNING, "the run failed",
                         "Do not compare its timings: they cover only a part of the script.",
                         run_failed},
    [RULE_RUN_UNFINISHED] =
        {"run-unfinished", SEVERITY_WARNING, "the run did not finish",
         "It was killed or still runs, or its log is cut; look for a time or memory limit.",
         run_unfinished},
    [RULE_SMALL_DATA_ON_SPARK] = {"small-data-on-spark", SEVERITY_WARNING,
                                  "Spark ran on data that fits in memory many times",
                                  "Use hybrid or singlenode execution.", small_data_on_spark},
    [RULE_UNKNOWN_SIZE_SPARK] =
        {"unknown-size-spark", SEVERITY_NOTE, "Spark was chosen only because sizes are unknown",
         "More heap will not change this plan; check -explain recompile_runtime.",
         unknown_size_spark},
    [RULE_DOMINANT_INSTRUCTION] = {"dominant-instruction", SEVERITY_NOTE,
                                   "one instruction takes most of the time",
                                   "Start here: little else is worth tuning.",
                                   dominant_instruction},
    [RULE_TIME_ABOVE_WALL] = {"time-above-wall", SEVERITY_NOTE,
                              "a row took longer than the whole run",
                              "Read it as the sum over threads, not as wall time.",
                              time_above_wall},
    [RULE_SPARK_NOT_EXECUTED] = {"spark-not-executed", SEVERITY_NOTE, "the plan is not what ran",
                                 "These were recompiled to local ones, or never reached.",
                                 spark_not_executed},
};

const size_t finding_rule_count = COUNT_OF(finding_rules);
