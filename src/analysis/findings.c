#include "analysis/findings.h"

#include <math.h>

#include "analysis/finding_rules.h"
#include "analysis/record/line_times.h"
#include "base/suggest.h"
#include "base/text.h"

void report_finding(struct finding_context *context, uint32_t op, struct finding finding) {
    finding.rule = context->rule;
    finding.op = op;
    finding.is_measured = run_record(context->run) != NULL;
    if (op != NO_INDEX) {
        finding.plan = context->plan;
        finding.line = context->plan->ops.items[op].line;
    }
    VEC_PUSH(context->arena, *context->findings, finding);
}

void report_in_group(struct finding_context *context, uint32_t op, uint32_t *leader,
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

double weight_in_loops(const struct finding_context *context, uint32_t op, double bytes) {
    return (fmax(bytes, 0) + 1) * pow(10, fmin(loops_around(context->plan, op), 20));
}

const struct block_times *block_times_in(struct finding_context *context) {
    if (!context->blocks)
        context->blocks = block_times_of(context->arena, context->run, context->hitters);
    return context->blocks;
}

struct repetition repetition_of(struct finding_context *context, uint32_t op) {
    const struct plan *plan = context->plan;
    uint32_t block = plan->ops.items[op].block;
    if (run_record(context->run)) {
        if (!context->lines)
            context->lines = line_times_of(context->arena, run_record(context->run), true);
        struct place place = written_at(plan, op);
        const struct line_time *line = line_time_at(context->lines, place.file, place.first);
        if (place.first)
            return (struct repetition){line ? fmax(line->runs, line->trips) : 0, true, false};
    }
    struct runs planned = inferred_block_runs(plan_inference(plan), block);
    if ((planned.assumed || context->run->error) && block_times_in(context)->runs)
        return (struct repetition){context->blocks->runs[block], true, false};
    /* The inference follows no call by eval(), nor a huge plan to its end. */
    bool is_guessed = planned.guessed_loops || planned.count <= 0;
    return (struct repetition){planned.count, !planned.assumed && !is_guessed, is_guessed};
}

uint32_t figure_line(const struct run *run, enum figure figure) {
    return run->statistics ? statistics_figure_line(run_statistics(run), figure)
                           : run_record(run)->line;
}

static void list_compute(struct finding_context *context) {
    const struct plan *plan = context->plan;
    VEC_EACH (function, plan->functions) {
        if (function->unoptimized || !function->counts.distributed)
            continue;
        for (uint32_t at = function->first_op; at < function->end_op; at++)
            if (is_spark_compute(&plan->ops.items[at]))
                VEC_PUSH(context->arena, context->compute, at);
    }
}

static int by_rank(const void *left, const void *right) {
    const struct finding *a = left, *b = right;
    if (a->rule != b->rule)
        return ORDER(a->rule, b->rule);
    if (a->is_spoken_for != b->is_spoken_for)
        return ORDER(a->is_spoken_for, b->is_spoken_for);
    return a->weight != b->weight ? ORDER(b->weight, a->weight) : ORDER(a->line, b->line);
}

finding_vec find_findings(struct arena *arena, const struct dump *dump, uint32_t ignored) {
    finding_vec findings = {0};
    run_vec runs = find_runs(arena, dump);
    VEC_EACH (run, runs) {
        struct finding_context context = {.arena = arena,
                                          .run = run,
                                          .plan = run_plan(run),
                                          .hitters = find_hitters(arena, run),
                                          .findings = &findings};
        if (context.plan && !context.plan->is_hops)
            list_compute(&context);
        for (size_t at = 0; at < finding_rule_count; at++) {
            context.rule = &finding_rules[at];
            if (!(ignored >> at & 1))
                context.rule->find(&context);
        }
    }
    VEC_SORT(findings, by_rank);
    return findings;
}

const struct finding_rule *finding_rule_named(struct arena *arena, const char *id) {
    const char **ids = NEW_ARRAY(arena, const char *, finding_rule_count);
    for (size_t at = 0; at < finding_rule_count; at++) {
        if (text_equal(finding_rules[at].id, id))
            return &finding_rules[at];
        ids[at] = finding_rules[at].id;
    }
    arena_fail(arena, FAILURE_USAGE, "there is no finding '%s'%s", id,
               suggest_names(arena, id, ids, finding_rule_count));
}

const char *severity_name(enum severity severity) {
    return severity == SEVERITY_WARNING ? "warning" : "note";
}
