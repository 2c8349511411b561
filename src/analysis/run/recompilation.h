/* What recompilation made of the plan's blocks. */
#pragma once

#include "analysis/run/run.h"

enum replan_kind { REPLAN_TO_LOCAL, REPLAN_TO_DISTRIBUTED, REPLAN_REMOVED, REPLAN_ADDED };

/* Scalar steps that were folded into constants are no change. */
struct replan {
    enum replan_kind kind;
    const char *opcode; /* as the first plan prints it; for REPLAN_ADDED, as the reprint does */
    uint32_t count;
};

/* Reprints of one block that differ from its first plan in the same way. */
struct block_version {
    const struct section *first; /* the earliest of them */
    uint32_t prints;
    VEC(struct replan) changes; /* those that they all share */
    uint32_t sized;             /* results whose dimensions became known */
    uint32_t largest;           /* of those, in first->plan; else NO_INDEX */
};

struct recompiled_block {
    /* What the reprints are compared with: a block of the run's plan, or else the first reprint. */
    struct model *model;
    uint32_t block;
    uint32_t prints;
    bool changes_operations;
    VEC(struct block_version) versions; /* only those that differ, in the log's order */
};

struct recompilation {
    uint32_t block_prints, predicate_prints;
    VEC(struct recompiled_block) blocks; /* those that changed operations first */
};

struct recompilation *find_recompilation(struct arena *arena, const struct run *run);
