/* What is worth fixing or knowing in a plan and the run around it. */
#pragma once

#include "model/model.h"

enum rule_flag {
    RULE_FAILS_CHECK = 1, /* whatever the check was asked */
    RULE_COMES_FIRST = 2, /* the run will not end, so no saving matters */
    RULE_TOLD_ONCE = 4,   /* of a script, only the hit that speaks for a group is listed */
    /* It needs a runtime plan. Its advice is an edit, which nobody can make in a built-in. */
    RULE_ABOUT_CODE = 8,
    RULE_ABOUT_SPARK =
        16,            /* it needs a runtime plan that computes there, and no run that did not */
    RULE_IS_NOTE = 32, /* all others warn */
};

/* In a finding's words, these stand for its `terms` and for its own expression. The view spells
 * them as the script does. */
#define FIRST_TERM "\1"
#define SECOND_TERM "\2"
#define OWN_TERM "\3"
enum { MOST_TERMS = 2 };

struct finding_context;
struct finding;

struct finding_rule {
    const char *id;     /* "spark-in-loop" */
    const char *title;  /* why it matters */
    const char *advice; /* true of every hit: see finding_advice() */
    void (*find)(struct finding_context *context);
    unsigned flags; /* enum rule_flag */
    /* What follows a hit's words once it has taken on the figures of its kin; or NULL. */
    const char *(*say_more)(struct arena *arena, const struct finding *finding);
};

#define RULE(name) extern const struct finding_rule name##_rule;
#include "rules/list.h"
#undef RULE

/* Best first. */
extern const struct finding_rule *const finding_rules[];
extern const size_t finding_rule_count;

static inline bool rule_warns(const struct finding_rule *rule) {
    return !(rule->flags & RULE_IS_NOTE);
}

static inline const char *severity_name(const struct finding_rule *rule) {
    return rule_warns(rule) ? "warning" : "note";
}

/* Its place among them. */
uint32_t rule_index(const struct finding_rule *rule);

struct finding {
    const struct finding_rule *rule;
    uint32_t line;
    struct model *model; /* with `op`, where it lies; NULL outside a plan */
    uint32_t op;
    const char *words;             /* what was found; of an operation, they follow its expression */
    double weight;                 /* ranks the hits of one rule: the greater, the worse */
    struct model *candidate_model; /* with `candidate`, where a heavy hitter most likely is */
    uint32_t candidate, candidate_count;
    const char *advice; /* where this hit has better advice than its rule, else NULL */
    const char *mended; /* the script as it should be, or NULL: see finding_mended() */
    const struct operand *terms[MOST_TERMS];
    /* The share of the run that the advice saves; 0 where nothing tells. */
    double saving;
    double at_stake;        /* the share that it is about, if that is more; else 0 */
    double gone_from;       /* the budget from which it no longer holds, or 0 */
    bool reuse_helps;       /* so does -lineage */
    const char *inside;     /* the built-in function that holds its operation, or NULL */
    struct location source; /* in the user's own files */
    /* Hits with the same `group`, unless 0, are told as one: the worst speaks for the others. */
    uint32_t group, others;
    double rule_rank; /* the greatest saving among its rule's hits */
    bool is_spoken_for;
    bool is_measured; /* its line is one of a record, which nobody reads */
};

typedef VEC(struct finding) finding_vec;

/* Every hit in every run of the dump, by rule. The greatest saving comes first, else the worst.
 * `ignored` has a bit per row of finding_rules. */
finding_vec find_findings(struct arena *arena, const struct dump *dump, uint32_t ignored);

/* The hits of spark-in-loop at any heap, each of which holds below its `gone_from`. */
finding_vec findings_with_less_heap(struct arena *arena, const struct dump *dump, uint32_t ignored);

static inline const char *finding_advice(const struct finding *finding) {
    return finding->advice ? finding->advice : finding->rule->advice;
}

/* "holds 994 MB at once, in a heap of 500 MB: try -Xmx3g" */
const char *describe_shortage(struct arena *arena, struct model *model, uint32_t op);

/* The bit of the rule with that id. If there is none it fails, suggesting near ones: as input at
 * `place`, which is "FILE:LINE: ", or as usage if that is NULL. */
uint32_t rule_bit(struct arena *arena, const char *id, const char *place);
