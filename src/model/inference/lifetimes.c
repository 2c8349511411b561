#include "model/inference/lifetimes.h"

#include "model/stated/size.h"

struct access {
    symbol variable;
    bool writes;
};

struct variable {
    uint32_t analysis; /* the last one that met it */
    bool live, is_written;
    uint8_t marks; /* within one step; 0 between steps */
};

struct block_facts {
    uint32_t first_access, end_access;
};

struct lifetimes {
    struct arena *arena;
    const struct plan *plan;
    const struct function *function;
    bool is_main;
    uint32_t analysis;
    struct variable *variables; /* per symbol */
    VEC(struct block_facts) blocks;
    VEC(struct access) accesses;
    VEC(struct lifetime_end) ends;
    uint32_t *first_end; /* per block: 1 + an index, or 0 */
    uint32_t *unwritten; /* per function: 1 + what lifetimes_analyse() returns, or 0 */
    VEC(symbol) flips;   /* the variables whose liveness changed, in order */
    index_vec pending;   /* a stack of blocks, to walk siblings backwards */
};

struct lifetimes *lifetimes_create(struct arena *arena, const struct plan *plan) {
    struct lifetimes *lifetimes = NEW(arena, struct lifetimes);
    lifetimes->arena = arena;
    lifetimes->plan = plan;
    lifetimes->first_end = NEW_ARRAY(arena, uint32_t, plan->blocks.count);
    lifetimes->unwritten = NEW_ARRAY(arena, uint32_t, plan->functions.count);
    lifetimes->variables = NEW_ARRAY(arena, struct variable, plan->symbols.entries.count);
    return lifetimes;
}

static struct block_facts *facts_of(const struct lifetimes *lifetimes, uint32_t block) {
    return &lifetimes->blocks.items[block - lifetimes->function->first_block];
}

static void end_after(struct lifetimes *lifetimes, uint32_t block, symbol variable) {
    VEC_PUSH(lifetimes->arena, lifetimes->ends,
             (struct lifetime_end){variable, lifetimes->variables[variable].is_written,
                                   lifetimes->first_end[block]});
    lifetimes->first_end[block] = lifetimes->ends.count;
}

symbol hop_variable(const struct plan *plan, const struct operation *op) {
    if (op_class_of(op) != OP_LOAD && op_class_of(op) != OP_STORE && op_class_of(op) != OP_READ)
        return 0;
    const struct operand *first = plan->operands.items + op->first_operand;
    return op->operand_count && !(first->flags & OPERAND_IN_INPUTS) ? first->name : 0;
}

/* Forwards: the accesses. */

static bool meet(struct lifetimes *lifetimes, symbol name) {
    struct variable *variable = &lifetimes->variables[name];
    if (variable->analysis == lifetimes->analysis)
        return false;
    *variable = (struct variable){.analysis = lifetimes->analysis};
    return true;
}

/* Returns how many variables it is the first to read. */
static uint32_t list_accesses(struct lifetimes *lifetimes, const struct block *block) {
    const struct plan *plan = lifetimes->plan;
    uint32_t first = lifetimes->accesses.count, unwritten = 0;
    for (const struct operation *op = plan->ops.items + block->first_op;
         op < plan->ops.items + block->end_op; op++) {
        bool writes = op_class_of(op) == OP_STORE;
        if ((!writes && op_class_of(op) != OP_LOAD) || hop_yields_scalar(plan, op))
            continue;
        VEC_PUSH(lifetimes->arena, lifetimes->accesses,
                 (struct access){hop_variable(plan, op), writes});
        unwritten += !writes && meet(lifetimes, hop_variable(plan, op));
    }
    /* A block's reads all see the values from before its writes, in whatever order they print. */
    for (uint32_t i = first; i < lifetimes->accesses.count; i++) {
        const struct access *access = &lifetimes->accesses.items[i];
        meet(lifetimes, access->variable);
        lifetimes->variables[access->variable].is_written |= access->writes;
    }
    VEC_PUSH(lifetimes->arena, lifetimes->blocks,
             (struct block_facts){first, lifetimes->accesses.count});
    return unwritten;
}

/* Backwards: liveness. With `keeps` false, a walk only finds what is live before it. */

static void set_live(struct lifetimes *lifetimes, symbol name, bool live) {
    if (lifetimes->variables[name].live == live)
        return;
    lifetimes->variables[name].live = live;
    VEC_PUSH(lifetimes->arena, lifetimes->flips, name);
}

/* Takes back the flips from `first` on, and leaves those variables listed that they had changed. */
static void take_back(struct lifetimes *lifetimes, uint32_t first) {
    symbol *flips = lifetimes->flips.items;
    for (uint32_t i = first; i < lifetimes->flips.count; i++) {
        struct variable *variable = &lifetimes->variables[flips[i]];
        variable->live = !variable->live;
        variable->marks ^= 1;
    }
    uint32_t kept = first;
    for (uint32_t i = first; i < lifetimes->flips.count; i++) {
        if (lifetimes->variables[flips[i]].marks) {
            lifetimes->variables[flips[i]].marks = 0;
            flips[kept++] = flips[i];
        }
    }
    lifetimes->flips.count = kept;
}

/* Joins the changes that two paths through a control block made, listed from `first` on: a
 * variable is live if either needs it, and dead if both overwrite it. */
static void join_paths(struct lifetimes *lifetimes, uint32_t block, uint32_t first, bool keeps) {
    symbol *flips = lifetimes->flips.items;
    for (uint32_t i = first; i < lifetimes->flips.count; i++)
        lifetimes->variables[flips[i]].marks++;
    uint32_t kept = first;
    for (uint32_t i = first; i < lifetimes->flips.count; i++) {
        struct variable *variable = &lifetimes->variables[flips[i]];
        unsigned paths = variable->marks;
        variable->marks = 0;
        if (paths < (variable->live ? 2U : 1U))
            continue;
        variable->live = !variable->live;
        if (variable->live && keeps)
            end_after(lifetimes, block, flips[i]);
        flips[kept++] = flips[i];
    }
    lifetimes->flips.count = kept;
}

/* SystemDS writes only live variables. One that a function writes and never reads is a result;
 * in the main program it serves a predicate, which is not printed. */
static void record_ends(struct lifetimes *lifetimes, uint32_t block, const struct access *first,
                        const struct access *end) {
    for (const struct access *access = first; access < end; access++)
        if (access->writes && !lifetimes->is_main)
            lifetimes->variables[access->variable].marks = 1;
    for (const struct access *access = first; access < end; access++) {
        const struct variable *variable = &lifetimes->variables[access->variable];
        if (!variable->live && !variable->marks)
            end_after(lifetimes, block, access->variable);
    }
    for (const struct access *access = first; access < end; access++)
        lifetimes->variables[access->variable].marks = 0;
}

static void walk_own_hops(struct lifetimes *lifetimes, uint32_t block, bool keeps) {
    const struct block_facts *facts = facts_of(lifetimes, block);
    if (facts->first_access == facts->end_access)
        return;
    const struct access *first = lifetimes->accesses.items + facts->first_access,
                        *end = lifetimes->accesses.items + facts->end_access;
    if (keeps)
        record_ends(lifetimes, block, first, end);
    for (const struct access *access = first; access < end; access++)
        if (access->writes)
            set_live(lifetimes, access->variable, false);
    for (const struct access *access = first; access < end; access++)
        if (!access->writes)
            set_live(lifetimes, access->variable, true);
}

static void walk_blocks(struct lifetimes *lifetimes, uint32_t first, uint32_t end, bool keeps);

static void walk_arm(struct lifetimes *lifetimes, uint32_t block, bool keeps) {
    uint32_t first_flip = lifetimes->flips.count;
    if (block != NO_INDEX)
        walk_blocks(lifetimes, block + 1, lifetimes->plan->blocks.items[block].end, keeps);
    take_back(lifetimes, first_flip);
}

/* A predicate's variables live as long as its block. */
static void walk_predicate(struct lifetimes *lifetimes, uint32_t block, bool keeps) {
    if (facts_of(lifetimes, block)->first_access == facts_of(lifetimes, block)->end_access)
        return;
    uint32_t first_flip = lifetimes->flips.count;
    walk_own_hops(lifetimes, block, false);
    take_back(lifetimes, first_flip);
    join_paths(lifetimes, block, first_flip, keeps);
}

static void walk_block(struct lifetimes *lifetimes, uint32_t index, bool keeps) {
    const struct block *block = &lifetimes->plan->blocks.items[index];
    if (block->kind != BLOCK_IF && !block_is_loop(block)) {
        if (block->end > index + 1)
            walk_blocks(lifetimes, index + 1, block->end, keeps);
        walk_own_hops(lifetimes, index, keeps);
        return;
    }
    walk_predicate(lifetimes, index, keeps);
    uint32_t first_flip = lifetimes->flips.count;
    walk_arm(lifetimes, index, keeps && block->kind == BLOCK_IF);
    if (block->kind == BLOCK_IF)
        walk_arm(lifetimes, block_else(lifetimes->plan, index), keeps);
    join_paths(lifetimes, index, first_flip, keeps);
    if (block_is_loop(block) && keeps) {
        /* Now what the next iteration reads is live at the end of the body. */
        first_flip = lifetimes->flips.count;
        walk_arm(lifetimes, index, true);
        lifetimes->flips.count = first_flip;
    }
}

static void walk_blocks(struct lifetimes *lifetimes, uint32_t first, uint32_t end, bool keeps) {
    const struct block *blocks = lifetimes->plan->blocks.items;
    uint32_t bottom = lifetimes->pending.count;
    for (uint32_t block = first; block < end; block = blocks[block].end) {
        VEC_PUSH(lifetimes->arena, lifetimes->pending, block);
        if (blocks[block].kind == BLOCK_IF && block_else(lifetimes->plan, block) != NO_INDEX)
            block = blocks[block].end;
    }
    while (lifetimes->pending.count > bottom)
        walk_block(lifetimes, lifetimes->pending.items[--lifetimes->pending.count], keeps);
}

uint32_t lifetimes_analyse(struct lifetimes *lifetimes, uint32_t index) {
    if (lifetimes->unwritten[index])
        return lifetimes->unwritten[index] - 1;
    const struct plan *plan = lifetimes->plan;
    const struct function *function = lifetimes->function = &plan->functions.items[index];
    lifetimes->is_main = index == plan->main;
    lifetimes->analysis++;
    lifetimes->blocks.count = lifetimes->accesses.count = lifetimes->flips.count = 0;
    lifetimes->unwritten[index] = 1;
    for (uint32_t block = function->first_block; block < function->end_block; block++)
        lifetimes->unwritten[index] += list_accesses(lifetimes, &plan->blocks.items[block]);
    if (lifetimes->accesses.count)
        walk_blocks(lifetimes, function->first_block, function->end_block, true);
    return lifetimes->unwritten[index] - 1;
}

const struct lifetime_end *lifetimes_next(const struct lifetimes *lifetimes, uint32_t block,
                                          const struct lifetime_end *end) {
    uint32_t next = end ? end->next : lifetimes->first_end[block];
    return next ? &lifetimes->ends.items[next - 1] : NULL;
}
