#include "view/diff/check_help.h"

#include "analysis/diff/regressions.h"
#include "base/text.h"
#include "rules/findings.h"

static const struct {
    const char *id, *title, *advice;
} others[] = {
    {"max-distributed", "the plan has more distributed operations than its limit",
     "explain memory names the heap that keeps them local."},
    {"max-memory", "the peak of memory is above its limit",
     "explain memory shows what is held at the peak."},
    {"max-slowdown", "the runs are slower than those of the baseline",
     "explain diff on the old and the new runs shows where the time went."},
    {"forbid", "the plan has a forbidden operation", "Rewrite the line, or drop it from --forbid."},
    {"no-baseline", "a plan has no baseline", "explain check --update writes one."},
    {"no-plan", "a baseline has no plan", "Restore the script, or delete its baseline."},
    {"not-judged", "a file could not be judged", "Mend the cause that the message names."},
};

static struct check_help help_of(struct arena *arena, const char *title, const char *occasion,
                                 const char *advice) {
    return (struct check_help){title, arena_format(arena, "%s: %s.", occasion, title), advice};
}

struct check_help check_help_for(struct arena *arena, const char *id) {
    for (size_t at = 0; at < finding_rule_count; at++)
        if (text_equal(id, finding_rules[at]->id))
            return help_of(arena, finding_rules[at]->title, "A finding that fails explain check",
                           finding_rules[at]->advice);
    for (size_t at = 0; at < COUNT_OF(others); at++)
        if (text_equal(id, others[at].id))
            return help_of(arena, others[at].title, "explain check does not pass",
                           others[at].advice);
    return help_of(
        arena, regression_rules[regression_named(id)].title,
        "Compared with the baseline of this SystemDS plan",
        arena_format(arena,
                     "explain diff on the baseline and the script shows the change. Undo "
                     "it, accept it with explain check --update, or add --ignore %s.",
                     id));
}
