/* A compiled script, line by line: what each line gives, and the instructions that it costs. */
#pragma once

#include "analysis/calls.h"
#include "analysis/script/sources.h"

struct line_facts {
    struct place place; /* one line */
    /* Instructions of the runtime plan, without bookkeeping, in the plan's order. */
    index_vec ops;    /* written on this line */
    index_vec folded; /* of the built-in functions that it calls; other callers may share them */
    /* The user's own functions that it calls, inlined or not, have distributed instructions. */
    bool calls_distributed;
    /* Its result: what it assigns or writes. Where the compiler kept no
     * instruction for that, the plan is that of hops; where not even a hop, it is NULL. */
    const struct plan *result_plan;
    uint32_t result;
};

struct script_lines {
    struct line_facts **of_file; /* line 1 at [0] */
};

/* For the runtime plan of a compiled script. */
struct script_lines *script_lines_in(struct arena *arena, const struct plan *plan,
                                     const struct sources *sources, const struct call_graph *calls);

/* NULL where the script has no such line. */
struct line_facts *line_at(const struct script_info *script, const struct script_lines *lines,
                           struct place place);
