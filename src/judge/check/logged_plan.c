#include "judge/check/check.h"

static struct logged_plan cut_out(struct arena *arena, const struct dump *dump,
                                  const struct section *first, const struct section *section) {
    uint32_t start = VEC_INDEX(dump->sections, first), end = VEC_INDEX(dump->sections, section) + 1;
    while (end < dump->sections.count && !section_is(&dump->sections.items[end], PROGRAM_SECTIONS))
        end++;
    struct dump *part = arena_duplicate(arena, dump, sizeof *dump);
    part->sections.items += start;
    part->sections.count = part->sections.capacity = end - start;
    return (struct logged_plan){part, section, section->line};
}

struct logged_plan logged_plan_at(struct arena *arena, const struct dump *dump,
                                  const struct section *section) {
    return cut_out(arena, dump, section, section);
}

logged_plans find_logged_plans(struct arena *arena, const struct dump *dump) {
    logged_plans plans = {0};
    VEC_EACH (section, dump->sections)
        if (section_is(section, PROGRAM_SECTIONS))
            VEC_PUSH(arena, plans,
                     cut_out(arena, dump, plans.count ? section : dump->sections.items, section));
    return plans;
}

void assign_findings(struct arena *arena, logged_plans plans, finding_vec findings) {
    VEC_EACH (finding, findings) {
        uint32_t next = VEC_FIRST_FROM(plans, line, finding->line + 1);
        VEC_PUSH(arena, plans.items[next ? next - 1 : 0].findings, *finding);
    }
}

plan_pairs pair_plans(struct arena *arena, logged_plans old, logged_plans new) {
    plan_pairs pairs = {0};
    uint32_t next[SECTION_KIND_COUNT] = {0}; /* in `old` */
    VEC_EACH (plan, new) {
        uint32_t *at = &next[plan->section->kind];
        while (*at < old.count && old.items[*at].section->kind != plan->section->kind)
            ++*at;
        VEC_PUSH(arena, pairs, (struct plan_pair){.new = *plan});
        if (*at < old.count)
            VEC_LAST(pairs).old = old.items[(*at)++];
    }
    for (uint32_t at = 0; at < old.count; at++)
        if (at >= next[old.items[at].section->kind])
            VEC_PUSH(arena, pairs, (struct plan_pair){.old = old.items[at]});
    return pairs;
}
