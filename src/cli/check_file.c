/* Checking every plan of one file. */
#include <unistd.h>

#include "cli/check.h"
#include "cli/options.h"
#include "ir/plan_raw.h"

struct file_check {
    struct invocation *invocation;
    const struct check_policy *policy;
    const struct file_pair *files;
    struct checked_file *file;
    struct arena *arena; /* of the plans */
    const struct dump *dump;
    logged_plans plans, old_plans;
    uint32_t picked;       /* the plan that --section names, or NO_INDEX */
    struct plan_pair pair; /* the one at hand */
    enum ruling rulings[CRITERION_COUNT];
    const char *baseline_text;
};

static void add_message(struct file_check *check, enum check_level level, const char *id,
                        const char *text) {
    add_check_message(check->invocation->arena, check->file,
                      (struct check_message){level, id, .text = text});
}

/* A mistake in a script starts with "train.dml:3: ". */
static struct source_line source_named(struct arena *arena, const char *message) {
    const char *end = strstr(message, ": "), *digits = end;
    while (digits && digits > message && is_digit(digits[-1]))
        digits--;
    int64_t line = 0;
    if (digits == end || digits == message || digits[-1] != ':' ||
        !parse_integer(digits, (size_t)(end - digits), &line))
        return (struct source_line){0};
    const char *path = arena_copy(arena, message, (size_t)(digits - 1 - message));
    return is_script_path(path) ? (struct source_line){path, NULL, (uint32_t)line, (uint32_t)line}
                                : (struct source_line){0};
}

/* Bad input becomes an error of this file, so that the other plans and files are still judged. */
static bool attempt(struct file_check *check, void (*step)(void *)) {
    struct outcome outcome;
    if (arena_run(check->arena, step, check, &outcome))
        return true;
    if (outcome.failure != FAILURE_INPUT)
        arena_fail(check->arena, outcome.failure, "%s", outcome.message);
    const char *text = cli_redact_message(check->invocation, outcome.message);
    add_check_message(check->invocation->arena, check->file,
                      (struct check_message){CHECK_ERROR, "not-judged", .text = text,
                                             .source = source_named(check->arena, text)});
    return false;
}

static logged_plans plans_of(struct file_check *check, const struct dump *dump) {
    logged_plans plans = find_logged_plans(check->arena, dump);
    if (!plans.count) {
        refuse_failed_run(dump, false);
        refuse_at(&dump->diagnostics, 0,
                  "this needs a plan, and there is none; see explain summary");
    }
    return plans;
}

static void read_plans(void *argument) {
    struct file_check *check = argument;
    check->dump = read_new_file(check->invocation, check->arena, check->files);
    check->plans = plans_of(check, check->dump);
    assign_findings(check->arena, check->plans,
                    findings_to_check(check->arena, check->policy, check->dump));
    if (!option_given(check->invocation, "section"))
        return;
    const struct section *section =
        cli_pick_section(check->invocation, check->dump, PROGRAM_SECTIONS, "a plan");
    check->picked = VEC_FIRST_FROM(check->plans, line, section->line);
    check->plans.items[check->picked].dump =
        logged_plan_at(check->arena, check->dump, section).dump;
}

/* What an older copy lacks is taken from the present project, and then shows no edit. */
static void account_for_shared_files(struct file_check *check, const struct plan *old) {
    const struct file_pair *files = check->files;
    if (!is_script_path(files->old) || !is_script_path(files->new) || !plan_is_compiled(old))
        return;
    struct project_copy copy = copy_holding(check->arena, files->old, files->new);
    bool is_whole = copy.folder && is_directory(option_text(check->invocation, "baseline")) &&
                    !option_given(check->invocation, "redact");
    VEC_EACH (sourced, old->script->files) {
        const char *path = path_resolve(check->arena, sourced->path);
        if (sourced->kind != FILE_SOURCED || (copy.folder && text_starts_with(path, copy.folder)))
            continue;
        if (is_whole && !check->policy->allows_unknown && text_starts_with(path, copy.original) &&
            access(path, F_OK) == 0)
            arena_fail(check->arena, FAILURE_INPUT,
                       "%s: this copy lacks %s, so an edit to that cannot be judged; add it, or "
                       "let it pass with --ignore unknown",
                       files->old, sourced->path);
        add_message(check, CHECK_NOTE, "shared-file",
                    arena_format(check->arena, "both scripts got the same %s", sourced->path));
    }
}

static void read_baseline(void *argument) {
    struct file_check *check = argument;
    logged_plans old =
        plans_of(check, read_old_file(check->invocation, check->arena, check->files));
    account_for_shared_files(check, old.items[0].section->plan);
    if (!dump_first(check->dump, SECTION_BIT(old.items[0].section->kind)))
        refuse_unlike(old.items[0], check->plans.items[0]);
    check->old_plans = old;
}

static void judge_pair(void *argument) {
    struct file_check *check = argument;
    struct plan_check result = check_plan(check->arena, check->policy, check->pair);
    describe_plan_check(check->invocation->arena, check->file, check->policy, &result);
    check->file->plans++;
    for (enum criterion at = 0; at < CRITERION_COUNT; at++)
        if (at != CRITERION_BASELINE || check->pair.old.section)
            check->rulings[at] = result.rulings[at];
}

static void add_judgement(struct file_check *check, const char *id, const char *subject,
                          enum ruling ruling) {
    VEC_PUSH(check->invocation->arena, check->file->judgements,
             (struct judgement){id, subject, ruling});
}

/* All that was asked gets its ruling, which stays "not judged" unless something gave another. */
static void settle(struct file_check *check, const char *subject) {
    for (enum criterion at = 0; at < CRITERION_COUNT; at++) {
        if (policy_asks(check->policy, at) || check->rulings[at] == RULING_FAILED)
            add_judgement(check, criterion_id(at), subject, check->rulings[at]);
        check->rulings[at] = RULING_NOT_JUDGED;
    }
}

static void fail_unpaired(struct file_check *check, const char *id, const char *text) {
    add_message(check, CHECK_FAILURE, id, text);
    add_judgement(check, criterion_id(CRITERION_BASELINE), NULL, RULING_FAILED);
}

static void check_pair(struct file_check *check, struct plan_pair pair) {
    check->pair = pair;
    if (!pair.new.section) {
        fail_unpaired(check, "no-plan",
                      arena_format(check->arena,
                                   "the baseline's plan at its line %u has no partner in this log",
                                   pair.old.line));
        return;
    }
    uint32_t first = check->file->messages.count;
    if (!pair.old.section &&
        (check->old_plans.count || (check->files->lacks_old && check->policy->compares))) {
        add_message(check, CHECK_FAILURE, "no-baseline",
                    "this plan has no baseline; --update writes one");
        check->rulings[CRITERION_BASELINE] = RULING_FAILED;
    }
    attempt(check, judge_pair);
    bool is_alone = check->plans.count == 1;
    settle(check, is_alone ? NULL : arena_format(check->invocation->arena, "@%u", pair.new.line));
    VEC_RANGE (message, check->file->messages, first, check->file->messages.count)
        if (!is_alone && !message->line && message->level != CHECK_ERROR)
            message->line = pair.new.line;
}

static void check_plans(struct file_check *check) {
    plan_pairs pairs = pair_plans(check->arena, check->old_plans, check->plans);
    if (check->picked != NO_INDEX && check->old_plans.count == 1)
        pairs.items[check->picked].old = check->old_plans.items[0];
    for (uint32_t at = 0; at < pairs.count; at++)
        if (check->picked == NO_INDEX || check->picked == at)
            check_pair(check, pairs.items[at]);
}

static const char *text_of_baseline(struct arena *arena, logged_plans plans) {
    struct writer *out = writer_to_memory(arena);
    VEC_EACH (logged, plans) {
        struct arena *scratch = arena_child(arena);
        struct plan *baseline = baseline_of(scratch, logged->section->plan);
        write_raw_plan(out, baseline);
        write_kept_script(out, baseline);
        arena_destroy(scratch);
    }
    return writer_text(out);
}

/* Whether `text` is free of noise, and has the plans' fingerprints, budgets and scripts. */
static bool stands_for(struct arena *parent, const char *text, logged_plans plans) {
    struct arena *arena = arena_child(parent);
    struct input input = {.bytes = text, .length = strlen(text)};
    struct outcome outcome;
    const struct dump *dump = try_open_dump(arena, "", &input, &outcome);
    if (!dump && outcome.failure != FAILURE_INPUT)
        arena_fail(arena, outcome.failure, "%s", outcome.message);
    logged_plans stored = dump ? find_logged_plans(arena, dump) : (logged_plans){0};
    bool is_same = stored.count == plans.count;
    for (uint32_t at = 0; at < plans.count && is_same; at++)
        is_same = baseline_stands_for(arena, stored.items[at].section->plan,
                                      plans.items[at].section->plan);
    is_same = is_same && text_equal(text_of_baseline(arena, stored), text);
    arena_destroy(arena);
    return is_same;
}

/* None is needed where the stored one stands for these plans, even if independent operations came
 * in another order this time. */
static void make_baseline(void *argument) {
    struct file_check *check = argument;
    logged_plans plans = check->plans;
    if (check->picked != NO_INDEX)
        plans = (logged_plans){&plans.items[check->picked], 1, 1};
    const char *stored = stored_text(check->arena, check->files->old, SIZE_MAX);
    if (*stored && stands_for(check->arena, stored, plans))
        return;
    const char *text = text_of_baseline(check->invocation->arena, plans);
    if (!stands_for(check->arena, text, plans))
        refuse_at(&plans.items[0].dump->diagnostics, plans.items[0].line,
                  "this plan reads differently without its noise; copy the dump itself to %s",
                  check->files->old);
    check->baseline_text = text;
}

/* A file that has a baseline had a program once, and must not lose it unnoticed. */
static bool skips_library(struct file_check *check) {
    const struct plan *plan = check->plans.items[0].section->plan;
    if (!plan_is_compiled(plan) || plan->ops.count ||
        (check->policy->compares && !check->files->lacks_old))
        return false;
    add_message(check, CHECK_NOTE, "no-program",
                "it only defines functions, which are checked where they are called");
    add_judgement(check, "compiles", NULL, RULING_PASSED);
    return true;
}

static void update(struct file_check *check) {
    add_judgement(check, "update", NULL, RULING_PASSED);
    enum ruling ruling = file_ruling(check->file);
    if (ruling == RULING_PASSED && !attempt(check, make_baseline))
        ruling = RULING_NOT_JUDGED;
    VEC_LAST(check->file->judgements).ruling = ruling;
    check->file->is_withheld = ruling != RULING_PASSED;
}

const char *check_file(struct invocation *invocation, const struct check_policy *policy,
                       const struct file_pair *files, struct checked_file *file) {
    bool updates = option_given(invocation, "update");
    struct file_check check = {
        invocation, policy, files, file, arena_child(invocation->arena), .picked = NO_INDEX};
    if (files->lacks_new) {
        fail_unpaired(&check, "no-plan",
                      "the baseline has no plan; delete it if its script is gone, or check the "
                      "script where it is now");
    } else if (!attempt(&check, read_plans)) {
        settle(&check, NULL);
        file->is_withheld = updates;
    } else if (!skips_library(&check)) {
        if (policy->compares && !files->lacks_old)
            attempt(&check, read_baseline);
        check_plans(&check);
        if (updates)
            update(&check);
    }
    arena_destroy(check.arena);
    return check.baseline_text;
}
