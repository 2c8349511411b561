#include "analysis/diff/regressions.h"

#include "base/text.h"

const struct regression_rule regression_rules[REGRESSION_COUNT] = {
    [REGRESSION_NONE] = {"plan-changed", 0, "the plan differs from its baseline"},
    [REGRESSION_MOVED] = {"moved-to-distributed", 0, "an operation moved to the cluster"},
    [REGRESSION_IN_LOOP] = {"distributed-in-loop", 0, "a loop holds more distributed work"},
    [REGRESSION_MORE] = {"more-distributed", 0, "distributed work was added"},
    [REGRESSION_LOCAL_IN_LOOP] = {"local-in-loop", 0.25, "a loop repeats a large local operation"},
    [REGRESSION_TRIPS] = {"more-trips", 0.25, "a loop runs many more times"},
    [REGRESSION_SPARSITY] = {"sparsity-lost", 0.25, "a sparse matrix became dense"},
    [REGRESSION_SHUFFLE] = {"new-shuffle", 0.25, "a distributed operation now shuffles its data"},
    [REGRESSION_PARFOR] = {"parfor-lost", 0, "a parallel loop now runs in sequence"},
    [REGRESSION_WORK] = {"more-work", 0.25, "an operation does much more work"},
    [REGRESSION_MEMORY] = {"peak-memory", 0.1, "the peak of memory on the driver grew"},
};

enum regression regression_named(const char *id) {
    for (enum regression at = 0; at < REGRESSION_COUNT; at++)
        if (text_equal(id, regression_rules[at].id))
            return at;
    return REGRESSION_NONE;
}

struct tolerances default_tolerances(void) {
    struct tolerances tolerances;
    for (enum regression at = 0; at < REGRESSION_COUNT; at++)
        tolerances.of[at] = regression_rules[at].tolerance;
    return tolerances;
}
