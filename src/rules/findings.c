#include "rules/findings.h"

#include "base/suggest.h"
#include "rules/rule.h"

const struct finding_rule *const finding_rules[] = {
#define RULE(name) &name##_rule,
#include "rules/list.h"
#undef RULE
};

const size_t finding_rule_count = COUNT_OF(finding_rules);

uint32_t rule_index(const struct finding_rule *rule) {
    uint32_t at = 0;
    while (finding_rules[at] != rule)
        at++;
    return at;
}

static void list_compute(struct finding_context *context) {
    struct model *model = context->model;
    VEC_EACH (function, model->plan->functions) {
        if (function->unoptimized || !function->counts.distributed)
            continue;
        for (uint32_t at = function->first_op; at < function->end_op; at++)
            if (computes_on_spark(model, at))
                VEC_PUSH(context->arena, context->compute, at);
    }
}

/* Code that does not run costs nothing. A record tells that better than the plan. */
static bool is_idle(const struct finding *finding) {
    if (!finding->model || finding->rule == &over_heap_rule)
        return false;
    double runs = measured_runs(finding->model, finding->op);
    return runs >= 0 && plan_record(finding->model->plan)->state == RUN_FINISHED
               ? runs == 0
               : never_runs(finding->model, finding->op);
}

static int by_rank(const void *left, const void *right) {
    const struct finding *a = left, *b = right;
    if (a->rule != b->rule)
        return ORDER(rule_index(a->rule), rule_index(b->rule));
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
                                          .model = run_model(run),
                                          .hitters = find_hitters(arena, run),
                                          .findings = &findings};
        if (context.model && !context.model->plan->is_hops)
            list_compute(&context);
        for (size_t at = 0; at < finding_rule_count; at++) {
            context.rule = finding_rules[at];
            if (!(ignored >> at & 1))
                context.rule->find(&context);
        }
    }
    uint32_t kept = 0;
    VEC_EACH (finding, findings)
        if (!is_idle(finding))
            findings.items[kept++] = *finding;
    findings.count = kept;
    VEC_SORT(findings, by_rank);
    return findings;
}

const struct finding_rule *finding_rule_named(struct arena *arena, const char *id) {
    const char **ids = NEW_ARRAY(arena, const char *, finding_rule_count);
    for (size_t at = 0; at < finding_rule_count; at++) {
        if (text_equal(finding_rules[at]->id, id))
            return finding_rules[at];
        ids[at] = finding_rules[at]->id;
    }
    arena_fail(arena, FAILURE_USAGE, "there is no finding '%s'%s", id,
               suggest_names(arena, id, ids, finding_rule_count));
}

const char *severity_name(enum severity severity) {
    return severity == SEVERITY_WARNING ? "warning" : "note";
}
