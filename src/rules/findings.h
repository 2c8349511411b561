/* What is worth fixing or knowing in a plan and the run around it. */
#pragma once

#include "ir/dump.h"
#include "model/model.h"

enum severity { SEVERITY_WARNING, SEVERITY_NOTE };

struct finding_context;

struct finding;

struct finding_rule {
    const char *id; /* "spark-in-loop" */
    enum severity severity;
    const char *title;  /* why it matters */
    const char *advice; /* true of every hit: see finding_advice() */
    void (*find)(struct finding_context *context);
    /* What was found; of an operation, the words that follow its expression. NULL: `subject`. */
    const char *(*say)(struct arena *arena, const struct finding *finding);
};

#define RULE(name) extern const struct finding_rule name##_rule;
#include "rules/list.h"
#undef RULE

/* Best first. */
extern const struct finding_rule *const finding_rules[];
extern const size_t finding_rule_count;

/* Its place among them. */
uint32_t rule_index(const struct finding_rule *rule);

struct finding {
    const struct finding_rule *rule;
    uint32_t line;
    struct model *model; /* with `op`, where it lies; NULL outside a plan */
    uint32_t op;
    double weight;                 /* ranks the hits of one rule: the greater, the worse */
    double amount;                 /* the rule's own figure: bytes, seconds or a count */
    const char *subject;           /* outside a plan: the cause or the heavy hitter */
    double whole;                  /* what `amount` is measured against */
    struct model *candidate_model; /* with `candidate`, where a heavy hitter most likely is */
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

/* "holds 994 MB at once, in a heap of 500 MB: try -Xmx3g" */
const char *describe_shortage(struct arena *arena, struct model *model, uint32_t op);

/* The rule with that id. Fails with FAILURE_USAGE, suggesting near ones, if there is none. */
const struct finding_rule *finding_rule_named(struct arena *arena, const char *id);

const char *severity_name(enum severity severity);
