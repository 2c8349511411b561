#include "analysis/memory/lifetimes.h"

struct access {
    symbol variable;
    bool writes;
};

struct variable {
    uint32_t analysis; /* the last one that met it */
    uint32_t argument;
    bool live;
    uint8_t marks; /* within one step; 0 between steps */
};

struct block_facts {
    uint32_t first_access, end_access;
    uint32_t first_event;
};

struct lifetimes {
    struct arena *arena;
    const struct plan *plan;
    const struct hop_steps *steps;
    const struct function *function;
    bool is_main;
    uint32_t analysis;
    struct variable *variables; /* per symbol */
    VEC(struct block_facts) blocks;
    VEC(struct access) accesses;
    VEC(struct lifetime_event) events;
    index_vec arguments; /* hops; NO_INDEX once a variable has claimed one */
    VEC(symbol) flips;   /* the variables whose liveness changed, in order */
    index_vec pending;   /* a stack of blocks, to walk siblings backwards */
};

struct lifetimes *lifetimes_create(struct arena *arena, const struct hop_steps *steps) {
    const struct plan *plan = steps->plan;
    struct lifetimes *lifetimes = NEW(arena, struct lifetimes);
    lifetimes->arena = arena;
    lifetimes->plan = plan;
    lifetimes->steps = steps;
    lifetimes->variables = NEW_ARRAY(arena, struct variable, plan->symbols.entries.count);
    return lifetimes;
}

static struct block_facts *facts_of(const struct lifetimes *lifetimes, uint32_t block) {
    return &lifetimes->blocks.items[block - lifetimes->function->first_block];
}

static void add_event(struct lifetimes *lifetimes, uint32_t block, struct lifetime_event event) {
    event.next = facts_of(lifetimes, block)->first_event;
    facts_of(lifetimes, block)->first_event = lifetimes->events.count;
    VEC_PUSH(lifetimes->arena, lifetimes->events, event);
}

static void end_after(struct lifetimes *lifetimes, uint32_t block, symbol variable) {
    add_event(lifetimes, block,
              (struct lifetime_event){.kind = LIFETIME_ENDS, .variable = variable});
}

/* Forwards: the accesses, and where the variables come from that are read before any write. */

static void list_arguments(struct lifetimes *lifetimes, uint32_t call) {
    const struct plan *plan = lifetimes->plan;
    lifetimes->arguments.count = 0;
    if (call == NO_INDEX)
        return;
    EACH_OPERAND (operand, plan, &plan->ops.items[call]) {
        if (operand_is_hop(operand) && operand->source != NO_INDEX &&
            hop_has_result(plan, &plan->ops.items[operand->source]) &&
            lifetimes->arguments.count < MAX_MATCHED_ARGUMENTS)
            VEC_PUSH(lifetimes->arena, lifetimes->arguments, operand->source);
    }
}

/* A call hop names no parameter, so the argument with the same name and shape is the best guess.
 * After a call, a variable that resembles no argument is that call's result. */
static uint32_t claim_argument(struct lifetimes *lifetimes, const struct operation *read,
                               bool after_call) {
    const struct plan *plan = lifetimes->plan;
    const struct shape *wanted = op_shape(plan, read);
    uint32_t best = NO_INDEX;
    int best_likeness = after_call ? 0 : -1;
    for (uint32_t i = 0; i < lifetimes->arguments.count; i++) {
        if (lifetimes->arguments.items[i] == NO_INDEX)
            continue;
        const struct operation *argument = &plan->ops.items[lifetimes->arguments.items[i]];
        const struct shape *shape = op_shape(plan, argument);
        int likeness = 2 * (shape->rows == wanted->rows && shape->cols == wanted->cols) +
                       (hop_variable(plan, argument) == hop_variable(plan, read));
        if (likeness > best_likeness) {
            best = i;
            best_likeness = likeness;
        }
    }
    if (best != NO_INDEX)
        lifetimes->arguments.items[best] = NO_INDEX;
    return best;
}

static bool meet(struct lifetimes *lifetimes, symbol name) {
    struct variable *variable = &lifetimes->variables[name];
    if (variable->analysis == lifetimes->analysis)
        return false;
    *variable = (struct variable){.analysis = lifetimes->analysis, .argument = NO_INDEX};
    return true;
}

static void trace_first_read(struct lifetimes *lifetimes, uint32_t read, uint32_t last_call) {
    const struct operation *ops = lifetimes->plan->ops.items;
    const struct hop_step *step = &lifetimes->steps->steps.items[read];
    uint32_t argument = claim_argument(lifetimes, &ops[step->op], last_call != NO_INDEX);
    lifetimes->variables[step->variable].argument = argument;
    if (argument == NO_INDEX && last_call != NO_INDEX)
        add_event(lifetimes, ops[last_call].block,
                  (struct lifetime_event){.kind = LIFETIME_BEGINS,
                                          .variable = step->variable,
                                          .read = read,
                                          .call = last_call});
}

/* Returns the last call so far. */
static uint32_t list_accesses(struct lifetimes *lifetimes, uint32_t block, uint32_t earlier_call) {
    uint32_t first = lifetimes->accesses.count, last_call = earlier_call;
    struct step_range range = steps_of_block(lifetimes->steps, block);
    for (uint32_t i = range.first; i < range.end; i++) {
        const struct hop_step *step = &lifetimes->steps->steps.items[i];
        if (step->op_class == OP_CALL)
            last_call = step->op;
        if (step->op_class != OP_LOAD && step->op_class != OP_STORE)
            continue;
        VEC_PUSH(lifetimes->arena, lifetimes->accesses,
                 (struct access){step->variable, step->op_class == OP_STORE});
        if (step->op_class == OP_LOAD && meet(lifetimes, step->variable))
            trace_first_read(lifetimes, i, earlier_call);
    }
    /* A block's reads all see the values from before its writes, in whatever order they print. */
    for (uint32_t i = first; i < lifetimes->accesses.count; i++)
        meet(lifetimes, lifetimes->accesses.items[i].variable);
    facts_of(lifetimes, block)->first_access = first;
    facts_of(lifetimes, block)->end_access = lifetimes->accesses.count;
    return last_call;
}

/* Backwards: liveness. With `record` false, a walk only finds what is live before it. */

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
static void join_paths(struct lifetimes *lifetimes, uint32_t block, uint32_t first, bool record) {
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
        if (variable->live && record)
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

static void walk_own_hops(struct lifetimes *lifetimes, uint32_t block, bool record) {
    const struct block_facts *facts = facts_of(lifetimes, block);
    for (const struct lifetime_event *event = lifetimes_next(lifetimes, block, NULL); event;
         event = lifetimes_next(lifetimes, block, event))
        if (event->kind == LIFETIME_BEGINS)
            set_live(lifetimes, event->variable, false);
    if (facts->first_access == facts->end_access)
        return;
    const struct access *first = lifetimes->accesses.items + facts->first_access,
                        *end = lifetimes->accesses.items + facts->end_access;
    if (record)
        record_ends(lifetimes, block, first, end);
    for (const struct access *access = first; access < end; access++)
        if (access->writes)
            set_live(lifetimes, access->variable, false);
    for (const struct access *access = first; access < end; access++)
        if (!access->writes)
            set_live(lifetimes, access->variable, true);
}

static void walk_blocks(struct lifetimes *lifetimes, uint32_t first, uint32_t end, bool record);

static void walk_arm(struct lifetimes *lifetimes, uint32_t block, bool record) {
    uint32_t first_flip = lifetimes->flips.count;
    if (block != NO_INDEX)
        walk_blocks(lifetimes, block + 1, lifetimes->plan->blocks.items[block].end, record);
    take_back(lifetimes, first_flip);
}

/* A predicate's variables live as long as its block. */
static void walk_predicate(struct lifetimes *lifetimes, uint32_t block, bool record) {
    if (facts_of(lifetimes, block)->first_access == facts_of(lifetimes, block)->end_access)
        return;
    uint32_t first_flip = lifetimes->flips.count;
    walk_own_hops(lifetimes, block, false);
    take_back(lifetimes, first_flip);
    join_paths(lifetimes, block, first_flip, record);
}

static void walk_block(struct lifetimes *lifetimes, uint32_t index, bool record) {
    const struct block *block = &lifetimes->plan->blocks.items[index];
    if (block->kind != BLOCK_IF && !block_is_loop(block)) {
        if (block->end > index + 1)
            walk_blocks(lifetimes, index + 1, block->end, record);
        walk_own_hops(lifetimes, index, record);
        return;
    }
    walk_predicate(lifetimes, index, record);
    uint32_t first_flip = lifetimes->flips.count;
    walk_arm(lifetimes, index, record && block->kind == BLOCK_IF);
    if (block->kind == BLOCK_IF)
        walk_arm(lifetimes, block_else(lifetimes->plan, index), record);
    join_paths(lifetimes, index, first_flip, record);
    if (block_is_loop(block) && record) {
        /* Now what the next iteration reads is live at the end of the body. */
        first_flip = lifetimes->flips.count;
        walk_arm(lifetimes, index, true);
        lifetimes->flips.count = first_flip;
    }
}

static void walk_blocks(struct lifetimes *lifetimes, uint32_t first, uint32_t end, bool record) {
    const struct block *blocks = lifetimes->plan->blocks.items;
    uint32_t bottom = lifetimes->pending.count;
    for (uint32_t block = first; block < end; block = blocks[block].end) {
        VEC_PUSH(lifetimes->arena, lifetimes->pending, block);
        if (blocks[block].kind == BLOCK_IF && block_else(lifetimes->plan, block) != NO_INDEX)
            block = blocks[block].end;
    }
    while (lifetimes->pending.count > bottom)
        walk_block(lifetimes, lifetimes->pending.items[--lifetimes->pending.count], record);
}

void lifetimes_analyse(struct lifetimes *lifetimes, uint32_t call) {
    lifetimes->function = lifetimes->steps->function;
    lifetimes->is_main =
        lifetimes->function == &lifetimes->plan->functions.items[lifetimes->plan->main];
    lifetimes->analysis++;
    lifetimes->blocks.count = lifetimes->accesses.count = 0;
    lifetimes->events.count = lifetimes->flips.count = 0;
    list_arguments(lifetimes, call);
    uint32_t first = lifetimes->function->first_block, end = lifetimes->function->end_block;
    uint32_t last_call = NO_INDEX;
    for (uint32_t block = first; block < end; block++) {
        VEC_PUSH(lifetimes->arena, lifetimes->blocks,
                 (struct block_facts){.first_event = NO_INDEX});
        last_call = list_accesses(lifetimes, block, last_call);
    }
    if (lifetimes->accesses.count)
        walk_blocks(lifetimes, first, end, true);
}

const struct lifetime_event *lifetimes_next(const struct lifetimes *lifetimes, uint32_t block,
                                            const struct lifetime_event *event) {
    uint32_t index = event ? event->next : facts_of(lifetimes, block)->first_event;
    return index == NO_INDEX ? NULL : &lifetimes->events.items[index];
}

uint32_t lifetimes_argument(const struct lifetimes *lifetimes, symbol variable) {
    return lifetimes->variables[variable].argument;
}
