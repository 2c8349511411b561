/* What diff and check refuse to judge. */
#include "ir/error_report.h"
#include "ir/lineage.h"
#include "judge/check/check.h"

#define JUDGE_ITS_PLAN " (check judges its plan with --ignore run-failed)"

static const struct run_record *failed_record(const struct section *section) {
    const struct run_record *record =
        section_is(section, PROGRAM_SECTIONS) ? plan_record(section->plan) : NULL;
    return record && record->state == RUN_FAILED ? record : NULL;
}

bool has_failed_run(const struct dump *dump) {
    VEC_EACH (section, dump->sections)
        if (section->kind == SECTION_ERROR || failed_record(section))
            return true;
    return false;
}

void refuse_failed_run(const struct dump *dump, bool only_compiling) {
    bool follows_plan = false;
    VEC_EACH (section, dump->sections) {
        follows_plan |= section_is(section, PROGRAM_SECTIONS);
        const struct run_record *record = failed_record(section);
        if (record && !only_compiling)
            refuse_at(&dump->diagnostics, record->line,
                      "the run failed, so it cannot be judged: %s" JUDGE_ITS_PLAN,
                      record_failure(record));
        if (section->kind != SECTION_ERROR)
            continue;
        bool has_plan = follows_plan && !error_is_from_compiler(section->error);
        if (!has_plan || !only_compiling)
            refuse_at(
                &dump->diagnostics, section->line, "the run failed, so it cannot be judged: %s%s",
                error_cause_text(dump->arena, section->error), has_plan ? JUDGE_ITS_PLAN : "");
    }
}

void refuse_incomplete(const struct dump *dump, const struct section *section) {
    if (section->truncated)
        refuse_at(&dump->diagnostics, section->last_line,
                  "the %s is truncated, so it cannot be judged",
                  section->kind == SECTION_LINEAGE ? "trace" : "plan");
    if (section_is(section, PLAN_SECTIONS) && !section->plan->ops.count)
        refuse_at(&dump->diagnostics, section->line, "the plan is empty, so it cannot be judged");
}

static void refuse_unread(const struct dump *dump, const struct plan *plan) {
    VEC_EACH (unread, plan->unread)
        if (text_starts_with(unread->text, "--"))
            refuse_at(&dump->diagnostics, unread->line,
                      "this line of the plan cannot be read, so the plan cannot be judged");
}

void refuse_partial(const struct dump *dump, const struct section *section) {
    const struct plan *plan = section->plan;
    if (plan->is_fragment)
        refuse_at(&dump->diagnostics, section->line,
                  "this is only a part of a plan, so it cannot be judged");
    refuse_unread(dump, plan);
}

static const char *kind_of(const struct section *section) {
    if (section->kind == SECTION_LINEAGE)
        return "a lineage trace";
    return section->plan->is_hops ? "a hop plan" : "a runtime plan";
}

void refuse_unlike(struct logged_plan old, struct logged_plan new) {
    if (!text_equal(kind_of(old.section), kind_of(new.section)))
        refuse_at(&new.dump->diagnostics, new.section->line,
                  "this is %s and %s is %s; only two of a kind can be compared",
                  kind_of(new.section), old.dump->name, kind_of(old.section));
}

/* Whether the main program's opcodes are the first of the other plan's, and fewer. */
static bool main_is_prefix(const struct plan *plan, const struct plan *other) {
    const struct function *main = &plan->functions.items[plan->main];
    const struct function *longer = &other->functions.items[other->main];
    uint32_t count = main->end_op - main->first_op;
    if (count >= longer->end_op - longer->first_op)
        return false;
    for (uint32_t at = 0; at < count; at++)
        if (plan->ops.items[main->first_op + at].info !=
            other->ops.items[longer->first_op + at].info)
            return false;
    return true;
}

/* Whether the last operation that computes in the main program has no partner. */
static bool ends_alone(const struct compared_plan *side) {
    const struct function *main = &side->plan->functions.items[side->plan->main];
    for (uint32_t at = main->end_op; at-- > main->first_op;)
        if (!op_is_bookkeeping(&side->plan->ops.items[at]))
            return side->op_partners[at] == NO_INDEX;
    return false;
}

/* One that has neither a count nor a closing line to show that it is whole, and stops where the
 * other plan goes on. */
static void refuse_cut(const struct compared_plan *side, struct logged_plan logged,
                       struct logged_plan other) {
    const struct plan *plan = side->plan;
    if (plan->closed || plan->header.cp_size != UNKNOWN || plan->is_recompiled)
        return;
    if (main_is_prefix(plan, side->other->plan) || (ends_alone(side->other) && !ends_alone(side)))
        refuse_at(
            &logged.dump->diagnostics, logged.section->last_line,
            "the plan is truncated: it lacks its closing empty line and stops where %s goes on",
            other.dump->name);
}

static _Noreturn void refuse_guess(const struct dump *dump, const struct guessed_break *guess) {
    refuse_at(&dump->diagnostics, guess->line,
              "this line seems wrapped, which may be all that differs; compare the output as "
              "SystemDS printed it");
}

static bool is_within(const struct section *section, const struct guessed_break *guess) {
    return guess->line >= section->line && guess->line <= section->last_line;
}

void refuse_damaged_trace(struct logged_plan trace) {
    VEC_EACH (guess, trace.dump->guesses)
        if (is_within(trace.section, guess))
            refuse_guess(trace.dump, guess);
    if (trace.section->lineage->unread.count)
        refuse_at(&trace.dump->diagnostics, trace.section->lineage->unread.items[0].line,
                  "this line of the trace cannot be read, so the trace cannot be judged");
}

/* Damage must not pass for a change. A break in a string can change only its own operation. */
static void refuse_damaged_plan(const struct plan_diff *diff, const struct compared_plan *side,
                                struct logged_plan logged) {
    guessed_breaks guesses = logged.dump->guesses;
    VEC_EACH (guess, guesses)
        if (!guess->in_string && is_within(logged.section, guess))
            refuse_guess(logged.dump, guess);
    VEC_EACH (change, diff->changes) {
        if (change->subject != SUBJECT_OPERATION || index_in(side, change) == NO_INDEX)
            continue;
        uint32_t line = changed_op(side, change)->line, at = VEC_FIRST_FROM(guesses, line, line);
        if (at < guesses.count && guesses.items[at].line == line)
            refuse_guess(logged.dump, &guesses.items[at]);
    }
    refuse_unread(logged.dump, side->plan);
}

const struct plan_diff *compare_logged_plans(struct arena *arena, struct logged_plan old,
                                             struct logged_plan new, struct tolerances tolerances) {
    refuse_unlike(old, new);
    const struct plan_diff *diff =
        diff_plans(arena, old.section->model, new.section->model, tolerances);
    if (!diff->changes.count)
        return diff;
    refuse_cut(&diff->new, new, old);
    refuse_cut(&diff->old, old, new);
    refuse_damaged_plan(diff, &diff->new, new);
    refuse_damaged_plan(diff, &diff->old, old);
    return diff;
}
