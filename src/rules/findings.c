#include "base/hash.h"
#include "rules/rule.h"

/* Savings are estimated one by one, and may overlap. */
#define MOST_SAVED 0.99

const struct finding_rule *const finding_rules[] = {
#define RULE(name) &name##_rule,
#include "rules/list.h"
#undef RULE
};

_Static_assert(COUNT_OF(finding_rules) <= 32, "a set of rules is 32 bits");
const size_t finding_rule_count = COUNT_OF(finding_rules);

uint32_t rule_index(const struct finding_rule *rule) {
    uint32_t at = 0;
    while (finding_rules[at] != rule)
        at++;
    return at;
}

/* No JVM is given less. */
#define SMALLEST_BUDGET (128 * MEGABYTE * BUDGET_SHARE)

static bool may_compute_on_spark(struct model *model, uint32_t op) {
    return is_work(model->plan, op) && class_in(model->plan, op) != OP_WRITE &&
           local_from_of(model, op) > SMALLEST_BUDGET;
}

static void list_compute(struct finding_context *context) {
    for (uint32_t op = 0; op < context->plan->ops.count; op++)
        if ((context->has_less_heap ? may_compute_on_spark : computes_on_spark)(context->model, op))
            VEC_PUSH(context->arena, context->compute, op);
}

/* Code that does not run costs nothing. A record tells that better than the plan. */
static bool is_idle(const struct finding *finding) {
    if (!finding->model || (finding->rule->flags & RULE_COMES_FIRST))
        return false;
    double runs = measured_runs(finding->model, finding->op);
    return runs >= 0 && plan_record(finding->model->plan)->state == RUN_FINISHED
               ? runs == 0
               : never_runs(finding->model, finding->op);
}

static bool is_of_script(const struct finding *finding) {
    return finding->model && plan_is_compiled(finding->model->plan);
}

static int worst_first(const void *left, const void *right) {
    const struct finding *a = left, *b = right;
    return FIRST_ORDER(ORDER(b->saving, a->saving), ORDER(b->weight, a->weight),
                       ORDER(a->line, b->line));
}

static uint64_t key_of_line(const struct finding *hit) {
    return is_of_script(hit) && hit->source.first
               ? HASH(rule_index(hit->rule), hit->source.file, hit->source.first)
               : 0;
}

static void take_on(struct finding *speaker, const struct finding *hit) {
    speaker->weight += hit->weight;
    speaker->saving += hit->saving;
    speaker->at_stake += hit->at_stake;
    speaker->gone_from = fmax(speaker->gone_from, hit->gone_from);
}

/* On a line of a script, the worst hit of a rule stands for all. */
static finding_vec hits_by_line(struct finding_context *context) {
    struct map silences = read_silences(context->arena, context->model), first = {context->arena};
    finding_vec hits = {0};
    VEC_SORT(context->findings, worst_first);
    VEC_EACH (hit, context->findings) {
        if (is_silenced(&silences, hit) || is_idle(hit))
            continue;
        uint64_t key = key_of_line(hit);
        if (key && map_get(&first, key) != NO_INDEX) {
            struct finding *speaker = &hits.items[map_get(&first, key)];
            bool heap_helps = speaker->gone_from > 0 && hit->gone_from > 0;
            take_on(speaker, hit);
            speaker->gone_from = heap_helps ? speaker->gone_from : 0;
        } else {
            map_put(&first, key, hits.count);
            VEC_PUSH(context->arena, hits, *hit);
        }
    }
    VEC_SORT(hits, worst_first);
    return hits;
}

/* A dump's sizes may be too vague for a saving, so its rules judge for themselves. */
static bool is_worth_telling(struct finding_context *context, struct finding *finding) {
    bool is_weighed =
        is_of_script(finding) && rule_warns(finding->rule) &&
        (finding->saving > 0 || finding->at_stake > 0 || (finding->rule->flags & RULE_ABOUT_CODE));
    if (is_weighed && is_trifling(context, fmax(finding->saving, finding->at_stake)))
        return false;
    finding->saving = finding->saving < NOTICEABLE / 2 ? 0 : fmin(finding->saving, MOST_SAVED);
    return !finding->inside || !(finding->rule->flags & RULE_ABOUT_CODE) ||
           advise_caller(context->arena, finding);
}

/* A hit without a group has one of its own. */
static uint64_t group_of(finding_vec hits, const struct finding *hit) {
    return hit->group ? map_pair(hit->group, rule_index(hit->rule)) : VEC_INDEX(hits, hit);
}

static void sift(struct finding_context *context, finding_vec *told) {
    finding_vec hits = hits_by_line(context);
    struct map groups = {context->arena};
    VEC(struct finding *) speakers = {0};
    VEC_EACH (hit, hits) {
        uint32_t group = map_number(&groups, group_of(hits, hit));
        if (group == speakers.count) {
            VEC_PUSH(context->arena, speakers, hit);
            continue;
        }
        take_on(speakers.items[group], hit);
        speakers.items[group]->others++;
        hit->is_spoken_for = true;
        hit->saving = 0;
    }
    bool *is_told = NEW_ARRAY(context->arena, bool, groups.count);
    VEC_EACH (hit, hits) {
        bool *is_group_told = &is_told[map_get(&groups, group_of(hits, hit))];
        bool is_told_once = is_of_script(hit) && (hit->rule->flags & RULE_TOLD_ONCE);
        if (!hit->is_spoken_for)
            *is_group_told = is_worth_telling(context, hit);
        if (*is_group_told && !(hit->is_spoken_for && is_told_once))
            VEC_PUSH(context->arena, *told, *hit);
    }
}

static int by_rank(const void *left, const void *right) {
    const struct finding *a = left, *b = right;
    return FIRST_ORDER(ORDER(b->rule_rank, a->rule_rank),
                       a->rule == b->rule ? 0 : ORDER(rule_index(a->rule), rule_index(b->rule)),
                       ORDER(a->is_spoken_for, b->is_spoken_for), worst_first(a, b));
}

static void rank(finding_vec findings) {
    double best[COUNT_OF(finding_rules)] = {0};
    VEC_EACH (finding, findings) {
        double *own = &best[rule_index(finding->rule)];
        *own = finding->rule->flags & RULE_COMES_FIRST ? INFINITY : fmax(*own, finding->saving);
    }
    VEC_EACH (finding, findings)
        finding->rule_rank = best[rule_index(finding->rule)];
    VEC_SORT(findings, by_rank);
}

static bool applies(const struct finding_context *context) {
    unsigned flags = context->rule->flags;
    if (flags & RULE_ABOUT_SPARK)
        return context->compute.count && (context->has_less_heap || !ran_without_spark(context));
    return !(flags & RULE_ABOUT_CODE) || (context->plan && !context->plan->is_hops);
}

static finding_vec apply_rules(struct arena *arena, const struct dump *dump, uint32_t ignored,
                               bool has_less_heap) {
    finding_vec findings = {0};
    run_vec runs = find_runs(arena, dump);
    VEC_EACH (run, runs) {
        struct finding_context context = {
            arena,        run, run_model(run), model_plan(run_model(run)), find_hitters(arena, run),
            has_less_heap};
        if (context.plan && !context.plan->is_hops)
            list_compute(&context);
        for (size_t at = 0; at < finding_rule_count; at++) {
            context.rule = finding_rules[at];
            if (!(ignored >> at & 1) && applies(&context))
                context.rule->find(&context);
        }
        sift(&context, &findings);
    }
    rank(findings);
    return findings;
}

finding_vec find_findings(struct arena *arena, const struct dump *dump, uint32_t ignored) {
    return apply_rules(arena, dump, ignored, false);
}

finding_vec findings_with_less_heap(struct arena *arena, const struct dump *dump,
                                    uint32_t ignored) {
    return apply_rules(arena, dump, ignored | ~(1U << rule_index(&spark_in_loop_rule)), true);
}

uint32_t rule_bit(struct arena *arena, const char *id, const char *place) {
    const char *ids[COUNT_OF(finding_rules)];
    for (size_t at = 0; at < finding_rule_count; at++) {
        ids[at] = finding_rules[at]->id;
        if (text_equal(ids[at], id))
            return 1U << at;
    }
    arena_fail(arena, place ? FAILURE_INPUT : FAILURE_USAGE, "%sthere is no finding '%s'%s",
               place ? place : "", id, suggest_names(arena, id, ids, finding_rule_count));
}
