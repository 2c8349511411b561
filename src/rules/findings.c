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

static void list_compute(struct finding_context *context) {
    VEC_EACH (function, context->plan->functions)
        if (!function->unoptimized && function->counts.distributed)
            for (uint32_t at = function->first_op; at < function->end_op; at++)
                if (computes_on_spark(context->model, at))
                    VEC_PUSH(context->arena, context->compute, at);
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

/* Of hits that are told as one, the same; else 0. */
typedef uint64_t kinship(const struct finding *finding);

static uint64_t same_line(const struct finding *finding) {
    return is_of_script(finding) && finding->source.first
               ? HASH(rule_index(finding->rule), finding->source.file, finding->source.first)
               : 0;
}

static uint64_t same_group(const struct finding *finding) {
    return finding->group ? HASH(rule_index(finding->rule), finding->group) : 0;
}

/* The worst of each kin takes on the others' figures. Returns who speaks for each finding. */
static const uint32_t *gather(struct arena *arena, finding_vec findings, kinship *kin) {
    struct map first = {.arena = arena};
    uint32_t *speakers = NEW_ARRAY(arena, uint32_t, findings.count);
    VEC_SORT(findings, worst_first);
    for (uint32_t at = 0; at < findings.count; at++) {
        struct finding *finding = &findings.items[at];
        uint64_t key = kin(finding);
        speakers[at] = key ? map_get(&first, key) : NO_INDEX;
        if (speakers[at] == NO_INDEX) {
            map_put(&first, key, speakers[at] = at);
            continue;
        }
        struct finding *speaker = &findings.items[speakers[at]];
        speaker->weight += finding->weight;
        speaker->saving += finding->saving;
        speaker->at_stake += finding->at_stake;
        speaker->gone_from = fmax(speaker->gone_from, finding->gone_from);
        speaker->others += kin == same_group;
    }
    return speakers;
}

/* A dump's sizes may be too vague for a saving, so its rules judge for themselves. */
static bool is_worth_telling(struct finding_context *context, struct finding *finding) {
    bool is_weighed =
        is_of_script(finding) && finding->rule->severity == SEVERITY_WARNING &&
        (finding->saving > 0 || finding->at_stake > 0 || (finding->rule->flags & RULE_ABOUT_CODE));
    if (is_weighed && is_trifling(context, fmax(finding->saving, finding->at_stake)))
        return false;
    finding->saving = finding->saving < NOTICEABLE / 2 ? 0 : fmin(finding->saving, MOST_SAVED);
    return !finding->inside || !(finding->rule->flags & RULE_ABOUT_CODE) ||
           advise_caller(context->arena, finding);
}

static void sift(struct finding_context *context, finding_vec *told) {
    struct arena *arena = context->arena;
    finding_vec running = {0}, by_line = {0};
    struct map silences = read_silences(arena, context->model);
    VEC_EACH (finding, *context->findings)
        if (!is_silenced(&silences, finding) && !is_idle(finding))
            VEC_PUSH(arena, running, *finding);
    const uint32_t *speakers = gather(arena, running, same_line);
    for (uint32_t at = 0; at < running.count; at++)
        if (speakers[at] == at)
            VEC_PUSH(arena, by_line, running.items[at]);
    speakers = gather(arena, by_line, same_group);
    bool *is_told = NEW_ARRAY(arena, bool, by_line.count);
    for (uint32_t at = 0; at < by_line.count; at++) {
        struct finding *finding = &by_line.items[at];
        finding->is_spoken_for = speakers[at] != at;
        finding->saving = finding->is_spoken_for ? 0 : finding->saving;
        bool is_told_once = is_of_script(finding) && (finding->rule->flags & RULE_TOLD_ONCE);
        is_told[at] = finding->is_spoken_for ? is_told[speakers[at]] && !is_told_once
                                             : is_worth_telling(context, finding);
        if (is_told[at])
            VEC_PUSH(arena, *told, *finding);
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

finding_vec find_findings(struct arena *arena, const struct dump *dump, uint32_t ignored) {
    finding_vec findings = {0};
    run_vec runs = find_runs(arena, dump);
    VEC_EACH (run, runs) {
        struct finding_context context = {arena,
                                          run,
                                          run_model(run),
                                          model_plan(run_model(run)),
                                          .hitters = find_hitters(arena, run),
                                          .findings = &(finding_vec){0}};
        bool has_instructions = context.plan && !context.plan->is_hops;
        if (has_instructions)
            list_compute(&context);
        for (size_t at = 0; at < finding_rule_count; at++) {
            context.rule = finding_rules[at];
            if (!(ignored >> at & 1) &&
                (has_instructions || !(context.rule->flags & RULE_ABOUT_CODE)))
                context.rule->find(&context);
        }
        sift(&context, &findings);
    }
    rank(findings);
    return findings;
}

const struct finding_rule *rule_or_fail(struct arena *arena, const char *id, enum failure failure,
                                        const char *place) {
    const char *ids[COUNT_OF(finding_rules)];
    for (size_t at = 0; at < finding_rule_count; at++) {
        ids[at] = finding_rules[at]->id;
        if (text_equal(ids[at], id))
            return finding_rules[at];
    }
    arena_fail(arena, failure, "%sthere is no finding '%s'%s", place, id,
               suggest_names(arena, id, ids, finding_rule_count));
}

const struct finding_rule *finding_rule_named(struct arena *arena, const char *id) {
    return rule_or_fail(arena, id, FAILURE_USAGE, "");
}

const char *severity_name(enum severity severity) {
    return severity == SEVERITY_WARNING ? "warning" : "note";
}
