#include "cli/judged.h"

#include "base/text.h"
#include "ir/error_report.h"

static void refuse_failed_run(const struct dump *dump, const struct section *from) {
    for (const struct section *at = from; at < dump->sections.items + dump->sections.count; at++) {
        if (at != from && section_is(at, PROGRAM_SECTIONS))
            return;
        if (at->kind == SECTION_ERROR)
            refuse_at(&dump->diagnostics, at->line, "the run failed, so it cannot be judged: %s",
                      error_cause_text(dump->arena, at->error));
    }
}

struct checked_plan pick_judged(const struct invocation *invocation, const struct dump *dump,
                                unsigned kinds, bool is_baseline) {
    const struct diagnostics *diagnostics = &dump->diagnostics;
    const struct section *section = dump_first(dump, kinds);
    if (!section)
        refuse_failed_run(dump, dump->sections.items);
    if (!section || !is_baseline || dump->sections.count > 1) {
        bool takes_lineage = kinds & SECTION_BIT(SECTION_LINEAGE);
        section = cli_pick_section(invocation, dump, kinds,
                                   takes_lineage ? "a plan or a lineage trace" : "a plan");
    }
    refuse_failed_run(dump, section);
    if (section->truncated)
        refuse_at(diagnostics, section->last_line, "the %s is truncated, so it cannot be judged",
                  section->kind == SECTION_LINEAGE ? "trace" : "plan");
    if (section_is(section, PLAN_SECTIONS) && !section->plan->ops.count)
        refuse_at(diagnostics, section->line, "the plan is empty, so it cannot be judged");
    return (struct checked_plan){dump, section};
}

void refuse_partial(struct checked_plan checked) {
    const struct plan *plan = checked.section->plan;
    if (plan->is_fragment)
        refuse_at(&checked.dump->diagnostics, checked.section->line,
                  "this is only a part of a plan, so it cannot be judged");
    VEC_EACH (unread, plan->unread)
        if (text_starts_with(plan_text(plan, unread->text), "--"))
            refuse_at(&checked.dump->diagnostics, unread->line,
                      "this line of the plan cannot be read, so the plan cannot be judged");
}

static const char *kind_of(const struct section *section) {
    if (section->kind == SECTION_LINEAGE)
        return "a lineage trace";
    return section->plan->is_hops ? "a hop plan" : "a runtime plan";
}

void refuse_unlike(struct checked_plan old, struct checked_plan new) {
    if (!text_equal(kind_of(old.section), kind_of(new.section)))
        refuse_at(&new.dump->diagnostics, new.section->line,
                  "this is %s and %s is %s; only two of a kind can be compared",
                  kind_of(new.section), old.dump->name, kind_of(old.section));
}

static _Noreturn void refuse_cut(struct checked_plan cut, struct checked_plan other) {
    refuse_at(&cut.dump->diagnostics, cut.section->last_line,
              "the plan is truncated: it lacks its closing empty line and stops where %s goes on",
              other.dump->name);
}

const struct plan_diff *compare_judged(struct arena *arena, struct checked_plan old,
                                       struct checked_plan new, double tolerance) {
    refuse_unlike(old, new);
    const struct plan_diff *diff =
        diff_plans(arena, old.section->plan, new.section->plan, tolerance);
    if (plan_looks_cut(diff, &diff->new))
        refuse_cut(new, old);
    if (plan_looks_cut(diff, &diff->old))
        refuse_cut(old, new);
    return diff;
}
