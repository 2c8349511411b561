/* What is worth fixing or knowing in a plan and the run around it. */
#pragma once

#include "ir/dump.h"

enum severity { SEVERITY_WARNING, SEVERITY_NOTE };

struct finding_context;

/* The rows of finding_rules. */
enum rule_id {
    RULE_OVER_HEAP,
    RULE_COLLECT_IN_LOOP,
    RULE_LOOP_INVARIANT_PRODUCT,
    RULE_APPEND_IN_LOOP,
    RULE_CELL_LOOP,
    RULE_SPARK_IN_LOOP,
    RULE_NEAR_BUDGET_MISS,
    RULE_RUN_FAILED,
    RULE_RUN_UNFINISHED,
    RULE_SMALL_DATA_ON_SPARK,
    RULE_REUSE_WITHOUT_HITS,
    RULE_UNKNOWN_SIZE_SPARK,
    RULE_DOMINANT_INSTRUCTION,
    RULE_DOMINANT_RECOMPILATION,
    RULE_TIME_ABOVE_WALL,
    RULE_SPARK_NOT_EXECUTED,
};

struct finding_rule {
    const char *id; /* "spark-in-loop" */
    enum severity severity;
    const char *title;  /* why it matters */
    const char *advice; /* true of every hit: see finding_advice() */
    void (*find)(struct finding_context *context);
};

/* Best first. */
extern const struct finding_rule finding_rules[];
extern const size_t finding_rule_count;

struct finding {
    const struct finding_rule *rule;
    uint32_t line;
    const struct plan *plan; /* with `op`, where it lies; NULL outside a plan */
    uint32_t op;
    double weight;                     /* ranks the hits of one rule: the greater, the worse */
    double amount;                     /* the rule's own figure: bytes, seconds or a count */
    const char *subject;               /* outside a plan: the cause or the heavy hitter */
    double whole;                      /* what `amount` is measured against */
    const struct plan *candidate_plan; /* with `candidate`, where a heavy hitter most likely is */
    uint32_t candidate, candidate_count;
    const char *advice; /* where this hit has better advice than its rule, else NULL */
    /* Some rules are told once per block or function: its first hit speaks for the others. */
    uint32_t others;
    bool is_spoken_for;
    bool is_measured; /* its line is one of a record, which nobody reads */
};

typedef VEC(struct finding) finding_vec;

/* Every hit in every run of the dump, by rule and then worst first.
 * `ignored` has a bit per row of finding_rules. */
finding_vec find_findings(struct arena *arena, const struct dump *dump, uint32_t ignored);

static inline const char *finding_advice(const struct finding *finding) {
    return finding->advice ? finding->advice : finding->rule->advice;
}

/* The rule with that id. Fails with FAILURE_USAGE, suggesting near ones, if there is none. */
const struct finding_rule *finding_rule_named(struct arena *arena, const char *id);

const char *severity_name(enum severity severity);
