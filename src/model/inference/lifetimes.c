/* Where the matrix variables of a hop plan end. Instructions say so themselves, with rmvar; hops
 * need a backward liveness analysis. */
#include "model/inference/simulation.h"

struct liveness {
    uint32_t function; /* 1 + the last one that met it */
    bool live, is_written;
    uint8_t marks; /* within one step; 0 between steps */
};

struct access {
    symbol variable;
    bool writes;
};

struct analysis {
    struct inference *run;
    struct arena *scratch;
    struct liveness *variables; /* per symbol */
    bool is_main;
    VEC(struct access) accesses; /* of the block in hand */
    VEC(symbol) flips;           /* the variables whose liveness changed, in order */
    index_vec pending;           /* a stack of blocks, to walk siblings backwards */
};

symbol hop_variable(const struct plan *plan, const struct operation *op) {
    if (op_class_of(op) != OP_LOAD && op_class_of(op) != OP_STORE && op_class_of(op) != OP_READ)
        return 0;
    const struct operand *first = plan->operands.items + op->first_operand;
    return op->operand_count && !(first->flags & OPERAND_IN_INPUTS) ? first->name : 0;
}

static void list_accesses(struct analysis *analysis, uint32_t block) {
    const struct plan *plan = analysis->run->plan;
    analysis->accesses.count = 0;
    VEC_RANGE (op, plan->ops, plan->blocks.items[block].first_op, plan->blocks.items[block].end_op)
        if ((op_class_of(op) == OP_STORE || op_class_of(op) == OP_LOAD) &&
            !hop_yields_scalar(plan, op))
            VEC_PUSH(analysis->scratch, analysis->accesses,
                     (struct access){hop_variable(plan, op), op_class_of(op) == OP_STORE});
}

static void end_after(struct analysis *analysis, uint32_t block, symbol variable) {
    const struct lifetime_end **first = &analysis->run->blocks[block].ends;
    *first = NEW_WITH(analysis->run->arena, struct lifetime_end, variable,
                      analysis->variables[variable].is_written, *first);
}

/* With `keeps` false, a walk only finds what is live before it. */

/* Takes back the flips from `first` on, and leaves those variables listed that they had changed. */
static void take_back(struct analysis *analysis, uint32_t first) {
    VEC_RANGE (flip, analysis->flips, first, analysis->flips.count) {
        analysis->variables[*flip].live ^= true;
        analysis->variables[*flip].marks ^= 1;
    }
    uint32_t kept = first;
    VEC_RANGE (flip, analysis->flips, first, analysis->flips.count) {
        if (analysis->variables[*flip].marks)
            analysis->flips.items[kept++] = *flip;
        analysis->variables[*flip].marks = 0;
    }
    analysis->flips.count = kept;
}

/* Joins the changes that two paths through a control block made, listed from `first` on: a
 * variable is live if either needs it, and dead if both overwrite it. */
static void join_paths(struct analysis *analysis, uint32_t block, uint32_t first, bool keeps) {
    VEC_RANGE (flip, analysis->flips, first, analysis->flips.count)
        analysis->variables[*flip].marks++;
    uint32_t kept = first;
    VEC_RANGE (flip, analysis->flips, first, analysis->flips.count) {
        struct liveness *variable = &analysis->variables[*flip];
        unsigned paths = variable->marks;
        variable->marks = 0;
        if (paths < (variable->live ? 2U : 1U))
            continue;
        variable->live = !variable->live;
        if (variable->live && keeps)
            end_after(analysis, block, *flip);
        analysis->flips.items[kept++] = *flip;
    }
    analysis->flips.count = kept;
}

/* SystemDS writes only live variables. One that a function writes and never reads is a result;
 * in the main program it serves a predicate, which is not printed. */
static void record_ends(struct analysis *analysis, uint32_t block) {
    struct liveness *variables = analysis->variables;
    VEC_EACH (access, analysis->accesses)
        variables[access->variable].marks |= access->writes && !analysis->is_main;
    VEC_EACH (access, analysis->accesses)
        if (!variables[access->variable].live && !variables[access->variable].marks)
            end_after(analysis, block, access->variable);
    VEC_EACH (access, analysis->accesses)
        variables[access->variable].marks = 0;
}

/* Before its block, a variable that is read is live, and one that is written is not. */
static void pass_accesses(struct analysis *analysis, bool writes) {
    VEC_EACH (access, analysis->accesses) {
        if (access->writes == writes && analysis->variables[access->variable].live == writes) {
            analysis->variables[access->variable].live = !writes;
            VEC_PUSH(analysis->scratch, analysis->flips, access->variable);
        }
    }
}

static void walk_own_hops(struct analysis *analysis, uint32_t block, bool keeps) {
    list_accesses(analysis, block);
    if (keeps)
        record_ends(analysis, block);
    pass_accesses(analysis, true);
    pass_accesses(analysis, false);
}

static void walk_blocks(struct analysis *analysis, uint32_t first, uint32_t end, bool keeps);

static void walk_arm(struct analysis *analysis, uint32_t block, bool keeps) {
    uint32_t first_flip = analysis->flips.count;
    if (block != NO_INDEX)
        walk_blocks(analysis, block + 1, analysis->run->plan->blocks.items[block].end, keeps);
    take_back(analysis, first_flip);
}

static void walk_block(struct analysis *analysis, uint32_t index, bool keeps) {
    const struct block *block = &analysis->run->plan->blocks.items[index];
    if (block->kind != BLOCK_IF && !block_is_loop(block)) {
        walk_blocks(analysis, index + 1, block->end, keeps);
        walk_own_hops(analysis, index, keeps);
        return;
    }
    /* A predicate's variables live as long as its block. */
    uint32_t first_flip = analysis->flips.count;
    walk_own_hops(analysis, index, false);
    take_back(analysis, first_flip);
    join_paths(analysis, index, first_flip, keeps);
    first_flip = analysis->flips.count;
    walk_arm(analysis, index, keeps && block->kind == BLOCK_IF);
    walk_arm(analysis, block_else(analysis->run->plan, index), keeps);
    join_paths(analysis, index, first_flip, keeps);
    if (block_is_loop(block) && keeps) {
        /* Now what the next iteration reads is live at the end of the body. */
        first_flip = analysis->flips.count;
        walk_arm(analysis, index, true);
        analysis->flips.count = first_flip;
    }
}

static void walk_blocks(struct analysis *analysis, uint32_t first, uint32_t end, bool keeps) {
    const struct plan *plan = analysis->run->plan;
    uint32_t bottom = analysis->pending.count;
    for (uint32_t block = first; block < end; block = plan->blocks.items[block].end) {
        VEC_PUSH(analysis->scratch, analysis->pending, block);
        block = block_else(plan, block) == NO_INDEX ? block : block_else(plan, block);
    }
    while (analysis->pending.count > bottom)
        walk_block(analysis, analysis->pending.items[--analysis->pending.count], keeps);
}

uint32_t find_lifetimes(struct inference *run, uint32_t index) {
    const struct function *function = &run->plan->functions.items[index];
    if (!run->liveness)
        run->liveness = NEW_ARRAY(run->arena, struct liveness, run->plan->symbols.entries.count);
    struct analysis analysis = {run, arena_child(run->arena), run->liveness,
                                .is_main = index == run->plan->main};
    uint32_t unwritten = 0;
    for (uint32_t block = function->first_block; block < function->end_block; block++) {
        list_accesses(&analysis, block);
        /* A block's reads all see the values from before its writes, in whatever order they print.
         */
        for (int writes = 0; writes < 2; writes++) {
            VEC_EACH (access, analysis.accesses) {
                struct liveness *variable = &run->liveness[access->variable];
                if (access->writes != writes)
                    continue;
                if (variable->function != index + 1) {
                    *variable = (struct liveness){index + 1};
                    unwritten += !writes;
                }
                variable->is_written |= writes;
            }
        }
    }
    if (analysis.accesses.items)
        walk_blocks(&analysis, function->first_block, function->end_block, true);
    arena_destroy(analysis.scratch);
    return unwritten;
}
