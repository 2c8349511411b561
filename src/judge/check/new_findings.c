/* Which findings of a plan its baseline did not have. */
#include "analysis/diff/pairing.h"
#include "base/hash.h"
#include "judge/check/check.h"

/* From the narrowest: a rule that fires once per block may pick another operation of it. */
enum scope { SCOPE_OPERATION, SCOPE_BLOCK, SCOPE_COUNT };

/* Where a finding lies, by the old plan's indices. In an unchanged plan only counts matter. */
static uint64_t key_of(const struct plan_diff *diff, const struct finding *finding,
                       enum scope scope) {
    uint64_t rule = rule_index(finding->rule);
    if (!finding->model || !diff->changes.count)
        return HASH(rule);
    const struct compared_plan *side =
        finding->model->plan == diff->new.plan ? &diff->new : &diff->old;
    uint32_t op = finding->op, block = side->plan->ops.items[op].block;
    if (side->is_new) {
        op = side->op_partners[op];
        block = op == NO_INDEX ? side->block_partners[block] : diff->old.plan->ops.items[op].block;
    }
    return HASH(rule, scope == SCOPE_OPERATION ? op : block);
}

/* The plan is judged without its run, whose statistics could silence a rule. */
static finding_vec known_findings(struct arena *arena, const struct dump *baseline,
                                  const struct section *section) {
    struct dump *alone = dump_create(arena, baseline->name);
    dump_add(alone, *section);
    if (section->plan->kept) {
        alone->sections.items[0].plan = section->plan->kept->runtime_plan;
        alone->sections.items[0].model = model_as_compiled(section->model);
    }
    finding_vec known = find_findings(arena, alone, 0);
    if (dump_first(baseline, SECTION_BIT(SECTION_STATISTICS))) {
        finding_vec with_run = find_findings(arena, baseline, 0);
        VEC_EACH (finding, with_run)
            if (!finding->model)
                VEC_PUSH(arena, known, *finding);
    }
    return known;
}

/* A warning that only moved, as into another function, is not new. */
static void drop_moved(struct arena *arena, finding_vec findings, finding_vec known, bool *is_new) {
    int64_t *added = NEW_ARRAY(arena, int64_t, finding_rule_count);
    VEC_EACH (finding, findings)
        added[rule_index(finding->rule)]++;
    VEC_EACH (finding, known)
        added[rule_index(finding->rule)]--;
    for (uint32_t at = 0; at < findings.count; at++)
        is_new[at] &= added[rule_index(findings.items[at].rule)] > 0;
}

bool *find_new_findings(struct arena *arena, struct plan_pair pair, const struct plan_diff *diff) {
    finding_vec findings = pair.new.findings;
    bool *is_new = NEW_ARRAY(arena, bool, findings.count), any = false;
    bool has_run = dump_first(pair.old.dump, SECTION_BIT(SECTION_STATISTICS));
    for (uint32_t at = 0; at < findings.count; at++) {
        const struct plan *plan = model_plan(findings.items[at].model);
        is_new[at] = plan ? plan == diff->new.plan : has_run;
        any |= is_new[at];
    }
    if (!any)
        return is_new;
    finding_vec known = known_findings(arena, pair.old.dump, pair.old.section);
    bool *taken = NEW_ARRAY(arena, bool, known.count);
    for (unsigned scope = 0; scope < SCOPE_COUNT; scope++) {
        struct key_stacks waiting = key_stacks_create(arena, known.count, false);
        for (uint32_t at = 0; at < known.count; at++)
            if (!taken[at])
                key_stacks_push(&waiting, key_of(diff, &known.items[at], scope), at);
        for (uint32_t at = 0; at < findings.count; at++) {
            uint32_t equal =
                is_new[at] ? key_stacks_pop(&waiting, key_of(diff, &findings.items[at], scope))
                           : NO_INDEX;
            if (equal == NO_INDEX)
                continue;
            taken[equal] = true;
            is_new[at] = false;
        }
    }
    drop_moved(arena, findings, known, is_new);
    return is_new;
}
