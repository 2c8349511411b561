/* What a rule of finding_rules.c is given, and how it reports. */
#pragma once

#include "analysis/facts.h"
#include "analysis/findings.h"
#include "analysis/run/hitters.h"
#include "ir/counts.h"

/* One run. Unoptimized copies of functions are no part of its plan. */
struct finding_context {
    struct arena *arena;
    const struct run *run;
    const struct plan *plan; /* or NULL */
    index_vec compute;       /* a runtime plan's Spark instructions that compute */
    const struct hitters *hitters;
    const struct finding_rule *rule;
    finding_vec *findings;
};

/* Fills in the rule, and the plan and line where `op` is not NO_INDEX. */
void report_finding(struct finding_context *context, uint32_t op, struct finding finding);

static inline bool is_spark_compute(const struct operation *op) {
    return op->exec == EXEC_SPARK && op_is_distributed_compute(op);
}
