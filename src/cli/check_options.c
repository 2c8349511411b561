/* From the options of check to what it asks of plans, or of times. */
#include <strings.h>

#include "cli/check.h"
#include "cli/read_runs.h"
#include "view/campaign/campaign_view.h"

static double percentage_in(const struct invocation *invocation, const char *name,
                            const char *text) {
    double percent = 0;
    const char *rest = parse_decimal(text, &percent);
    if (!rest || percent < 0 || (*rest && !text_equal(rest, "%")))
        usage_error(invocation, "--%s takes a percentage such as 10%%, not '%s'", name, text);
    if (!*rest && percent > 0 && percent < 1)
        usage_error(invocation, "--%s %s could be a fraction; write %s%% or %s%%", name, text, text,
                    format_decimal(percent * 100, 0).text);
    return percent / 100;
}

/* Without an id, it is that of the peak. */
static struct tolerances read_tolerances(const struct invocation *invocation) {
    struct tolerances tolerances = default_tolerances();
    const char *ids[REGRESSION_COUNT];
    for (enum regression at = 0; at < REGRESSION_COUNT; at++)
        ids[at] = regression_rules[at].id;
    string_vec given = option_list(invocation, "tolerance");
    VEC_EACH (text, given) {
        const char *equals = strchr(*text, '=');
        const char *id = equals ? arena_copy(invocation->arena, *text, (size_t)(equals - *text))
                                : ids[REGRESSION_MEMORY];
        if (regression_named(id) == REGRESSION_NONE)
            usage_error(invocation, "--tolerance: no regression is called '%s'%s", id,
                        suggest_names(invocation->arena, id, ids + 1, REGRESSION_COUNT - 1));
        tolerances.of[regression_named(id)] =
            percentage_in(invocation, "tolerance", equals ? equals + 1 : *text);
    }
    return tolerances;
}

static uint32_t finding_bits(const struct invocation *invocation, const char *name) {
    if (!text_equal(name, "warning"))
        return rule_bit(invocation->arena, name, NULL);
    uint32_t bits = 0;
    for (size_t at = 0; at < finding_rule_count; at++)
        bits |= rule_warns(finding_rules[at]) ? 1U << at : 0;
    return bits;
}

/* A misspelt name would forbid nothing. Another is only warned of: a later release may have it. */
static void doubt_operator(const struct invocation *invocation, const char *given) {
    const char *name = given + (text_starts_with(given, "sp_") ? strlen("sp_") : 0);
    if (opcode_find(name) != UNKNOWN_OPCODE || opcode_find_hop(name) != UNKNOWN_OPCODE)
        return;
    const char **names = NEW_ARRAY(invocation->arena, const char *, opcode_count);
    for (size_t at = 0; at < opcode_count; at++) {
        const char *display = opcode_table[at].display;
        names[at] = opcode_table[at].name;
        if (!strcasecmp(name, names[at]) || (display && text_equal(name, display)))
            return;
    }
    const char *near = suggest_names(invocation->arena, name, names, opcode_count);
    if (*near)
        usage_error(invocation, "--forbid %s names no operator%s", given, near);
    cli_note(invocation, "warning: --forbid %s names no operator that explain knows", given);
}

static void refuse_pointless(const struct invocation *invocation,
                             const struct check_policy *policy) {
    if (option_given(invocation, "baseline")) {
        if (option_given(invocation, "update") && option_given(invocation, "redact"))
            usage_error(invocation, "--update and --redact cannot be combined");
        return;
    }
    if (policy->exact || option_given(invocation, "tolerance"))
        usage_error(invocation, "--%s needs --baseline", policy->exact ? "exact" : "tolerance");
    if (policy->max_distributed < 0 && policy->max_memory < 0 && !policy->forbidden.count &&
        !policy->fatal_findings)
        usage_error(invocation, "nothing to check: give --baseline, --max-distributed, "
                                "--max-memory, --forbid or --fail-on");
}

struct check_policy read_check_policy(const struct invocation *invocation) {
    struct check_policy policy = {
        .tolerances = read_tolerances(invocation),
        .compares = option_given(invocation, "baseline") && !option_given(invocation, "update"),
        .exact = option_given(invocation, "exact"),
        .max_distributed = option_given(invocation, "max-distributed")
                               ? (int64_t)option_count(invocation, "max-distributed", 0)
                               : UNKNOWN,
        .max_memory = option_size(invocation, "max-memory", UNKNOWN),
        .forbidden = option_list(invocation, "forbid"),
    };
    string_vec fatal = option_list(invocation, "fail-on"),
               ignored = option_list(invocation, "ignore");
    VEC_EACH (name, fatal)
        policy.fatal_findings |= finding_bits(invocation, *name);
    VEC_EACH (name, ignored) {
        /* Only by name: "warning" must not let a broken run pass. */
        policy.allows_failed_run |= text_equal(*name, "run-failed");
        policy.allows_unfinished_run |= text_equal(*name, "run-unfinished");
        if (text_equal(*name, "unknown"))
            policy.allows_unknown = true;
        else if (regression_named(*name) != REGRESSION_NONE)
            policy.ignored_regressions |= 1U << regression_named(*name);
        else
            policy.ignored_findings |= finding_bits(invocation, *name);
    }
    policy.fatal_findings &= ~policy.ignored_findings;
    refuse_pointless(invocation, &policy);
    VEC_EACH (name, policy.forbidden)
        doubt_operator(invocation, *name);
    return policy;
}

static bool goes_with_times(const struct option_spec *spec) {
    if (text_is_among(spec->name, "all baseline editor github ignore junit max-slowdown sarif"))
        return true;
    for (const struct option_spec *own = check_command.options[0]; own->name; own++)
        if (own == spec)
            return false;
    return true;
}

void check_times(struct invocation *invocation, check_report *report) {
    const char *baseline = option_text(invocation, "baseline");
    double limit =
        percentage_in(invocation, "max-slowdown", option_text(invocation, "max-slowdown"));
    if (!baseline || !*baseline)
        usage_error(invocation,
                    "--max-slowdown needs --baseline: an earlier log, or a folder of them");
    if (text_equal(baseline, "-") && index_of_text(invocation->files, "-") != NO_INDEX)
        usage_error(invocation, "standard input can be read only once");
    VEC_EACH (given, invocation->options)
        if (!goes_with_times(given->spec))
            usage_error(invocation, "--max-slowdown judges times and --%s plans; use two commands",
                        given->spec->name);
    string_vec ignored = option_list(invocation, "ignore");
    VEC_EACH (id, ignored)
        if (!text_equal(*id, "run-failed"))
            usage_error(invocation, "with --max-slowdown, --ignore takes only run-failed");
    struct old_and_new runs = read_old_and_new(invocation, baseline, invocation->files);
    /* Who names single logs asks about those only. */
    bool has_files = false;
    VEC_EACH (path, invocation->files)
        has_files |= !is_directory(*path);
    uint32_t kept = 0;
    VEC_EACH (pair, runs.pairs)
        if (pair->other || !has_files)
            runs.pairs.items[kept++] = *pair;
    runs.pairs.count = kept;
    report_slowdowns(report, &runs, limit, ignored.count > 0);
}
