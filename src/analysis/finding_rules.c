/* A row for each finding, and the rules on memory, Spark and a run's end.
 * docs/findings.md gives the conditions in words. */
#include "analysis/finding_rules.h"

#include <math.h>

#include "analysis/run/out_of_memory.h"
#include "base/text.h"
#include "base/units.h"

#define LARGE_TRANSFER (100 * MEGABYTE)
#define NEAR_BUDGET 1.25
#define SMALL_SHARE_OF_BUDGET 0.1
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

static bool ran_without_spark(const struct finding_context *context) {
    return run_figure(context->run, FIGURE_SPARK_EXECUTED) == 0;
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
    uint32_t reported = NO_INDEX;
    VEC_EACH (transfer, plan_memory(context->plan)->transfers) {
        const struct execution *execution =
            largest_execution(plan_inference(context->plan), transfer->op);
        bool is_broadcast = execution && execution->broadcast >= LARGE_TRANSFER;
        double bytes = transfer->bytes.likely;
        if (!transfer->repeats || bytes < LARGE_TRANSFER || transfer->op == reported ||
            (transfer->direction != TRANSFER_TO_DRIVER && !is_broadcast))
            continue;
        reported = transfer->op;
        report_finding(context, transfer->op,
                       (struct finding){.weight = weight_in_loops(context, transfer->op, bytes),
                                        .amount = bytes,
                                        .subject = is_broadcast ? "broadcasts" : "collects"});
    }
}

static bool declares_unknown_size(const struct plan *plan, uint32_t first, uint32_t end) {
    for (const struct operation *op = plan->ops.items + first; first < end; first++, op++)
        if (op_class_of(op) == OP_DECLARE && has_unknown_size(plan, op))
            return true;
    return false;
}

/* Told for a block's own operations: those of a while loop repeat, those of a for loop do not. */
static bool repeats(const struct plan *plan, uint32_t op) {
    enum block_kind kind = op_block(plan, &plan->ops.items[op])->kind;
    return loops_around(plan, op) > (kind == BLOCK_FOR || kind == BLOCK_PARFOR);
}

/* An action waits for a job; all else is lazy. */
static bool is_action(const struct plan *plan, uint32_t op) {
    const struct execution *execution = largest_execution(plan_inference(plan), op);
    const struct operand *output = op_operand(plan, &plan->ops.items[op], ROLE_OUTPUT);
    return output->data_type == DATA_SCALAR || (execution && execution->collects);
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
            applies = repeats(plan, *at) && !ran_without_spark(context) &&
                      !declares_unknown_size(plan, block->first_op, block->end_op);
        }
        const struct operand *output = op_operand(plan, op, ROLE_OUTPUT);
        if (!applies || !output || !name_is_generated(plan_text(plan, output->name)) ||
            reason_of(plan, *at).becomes_local ||
            (output->data_type == DATA_SCALAR && reason_of(plan, *at).kind == REASON_UNKNOWN_SIZE))
            continue;
        report_in_group(
            context, *at, &leader,
            (struct finding){.weight = weight_in_loops(context, *at, known_bytes(plan, *at)),
                             .amount = loops_around(plan, *at),
                             .subject = is_action(plan, *at) ? "is a Spark job" : "on Spark"});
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
                           (struct finding){.weight = weight_in_loops(context, at, need),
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
                       (struct finding){.line = figure_line(context->run, FIGURE_SPARK_EXECUTED),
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
                        (struct finding){.weight = weight_in_loops(context, *at, 0)});
    }
}

static void spark_not_executed(struct finding_context *context) {
    /* A record says so on each line. */
    if (context->compute.count && ran_without_spark(context) && !run_record(context->run))
        report_finding(context, NO_INDEX,
                       (struct finding){.line = figure_line(context->run, FIGURE_SPARK_EXECUTED),
                                        .amount = context->compute.count});
}

const struct finding_rule finding_rules[] = {
    [RULE_OVER_HEAP] = {"over-heap", SEVERITY_WARNING, "the heap is too small to run in",
                        "Raise the heap, or shrink this operation; see explain memory.", over_heap},
    [RULE_COLLECT_IN_LOOP] = {"collect-in-loop", SEVERITY_WARNING,
                              "large data moves through the driver in every iteration",
                              "Raise the heap or shrink this intermediate.", collect_in_loop},
    [RULE_LOOP_INVARIANT_PRODUCT] = {"loop-invariant-product", SEVERITY_WARNING,
                                     "a loop computes the same product again",
                                     "Hoist it out of the loop.", find_invariant_products},
    [RULE_APPEND_IN_LOOP] = {"append-in-loop", SEVERITY_WARNING,
                             "a loop copies a growing matrix in every iteration",
                             "Make the matrix at its full size first, and fill it by index.",
                             find_appends_in_loops},
    [RULE_CELL_LOOP] = {"cell-loop", SEVERITY_WARNING, "a loop works cell by cell",
                        "Compute on whole rows, columns or matrices.", find_cell_loops},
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
    [RULE_REUSE_WITHOUT_HITS] = {"reuse-without-hits", SEVERITY_WARNING,
                                 "lineage reuse costs time and saves none",
                                 "Run this script without -lineage.", find_reuse_without_hits},
    [RULE_UNKNOWN_SIZE_SPARK] =
        {"unknown-size-spark", SEVERITY_NOTE, "Spark was chosen only because sizes are unknown",
         "More heap will not change this plan; check -explain recompile_runtime.",
         unknown_size_spark},
    [RULE_DOMINANT_INSTRUCTION] = {"dominant-instruction", SEVERITY_NOTE,
                                   "one instruction takes most of the time", "Start here.",
                                   find_dominant_instruction},
    [RULE_DOMINANT_RECOMPILATION] =
        {"dominant-recompilation", SEVERITY_NOTE, "recompiling takes much of the time",
         "Keep the shapes in a hot loop fixed: mask rows, for one, and do not remove them.",
         find_dominant_recompilation},
    [RULE_TIME_ABOVE_WALL] = {"time-above-wall", SEVERITY_NOTE,
                              "a row took longer than the whole run",
                              "Read it as the sum over threads, not as wall time.",
                              find_times_above_wall},
    [RULE_SPARK_NOT_EXECUTED] = {"spark-not-executed", SEVERITY_NOTE, "the plan is not what ran",
                                 "These were recompiled to local ones, or never reached.",
                                 spark_not_executed},
};

const size_t finding_rule_count = COUNT_OF(finding_rules);
