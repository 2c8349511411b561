/* The work of two plans side by side. Operations are paired by what they compute on which sizes,
 * so that it does not matter which function holds them. */
#include "analysis/diff/steps.h"
#include "base/hash.h"

enum { LONG_LOOP = 10 * ASSUMED_TRIPS };

/* Enough to find its task again. */
struct entry {
    uint64_t key, key_without_sizes;
    uint32_t op, task; /* which of the operation's */
    float cost, stretch, sure_cost;
    bool is_edited, has_assumed_size, is_shared;
};

struct sorter {
    const struct compared_plan *side;
    VEC(struct entry) entries;
    VEC(struct pile) piles;
};

struct extent largest_input(const struct workload *load) {
    struct extent largest = {0};
    for (uint32_t at = 0; at < load->input_count; at++)
        if (load->inputs[at].rows * load->inputs[at].cols > largest.rows * largest.cols)
            largest = load->inputs[at];
    return largest;
}

/* Equal for figures that differ only by rounding. */
static uint64_t rough(double figure) {
    return (uint64_t)llround(log(fmin(figure, 1e300) + 1) * 1e5);
}

static uint64_t cells_key(struct extent extent) {
    return rough(extent.rows * extent.cols);
}

uint64_t family_key(const struct opcode *opcode) {
    if (opcode->op_class == OP_PRODUCT || opcode->op_class == OP_APPEND)
        return HASH(opcode->op_class);
    return hash_text(opcode->local ? opcode->local : opcode->name);
}

/* The plan has the last word in a block that is never recompiled, and inputs of known size may be
 * too large by themselves. */
static bool has_unknown_place(struct model *model, const struct task *task) {
    const struct operation *op = &model->plan->ops.items[task->op];
    bool is_final = op_block(model->plan, op)->recompile == STATED_FALSE;
    if (!task->has_vague_size || task->load.opcode->op_class == OP_READ ||
        (task->load.is_distributed ? is_final : !op_is_distributed(op)))
        return false;
    double known = 0;
    for (uint32_t at = 0; task->execution && at < task->execution->argument_count; at++) {
        const struct value *input = task->execution->arguments[at].value;
        if (input->kind != VALUE_SCALAR && !has_assumed_bytes(input))
            known += input->bytes.low;
    }
    return !task->load.is_distributed || known <= plan_budget(model->plan);
}

static unsigned guessed_extents(const struct execution *execution) {
    unsigned bits = 0;
    for (uint32_t at = 0; execution && at <= execution->argument_count; at++) {
        const struct value *value =
            at < execution->argument_count ? execution->arguments[at].value : execution->result;
        if (value->kind != VALUE_SCALAR)
            bits = bits << 2 | (unsigned)is_guess(value->rests_on[OF_ROWS]) << 1 |
                   is_guess(value->rests_on[OF_COLS]);
    }
    return bits;
}

/* How much more often it would run if loops of unknown length were ten times as long. */
static double stretch_of(const struct task *task) {
    return pow(10, fmin(task->runs.guessed_loops, 6));
}

/* The share of its runs that is left if each loop that may stop early is merely long. */
static double modest_share(struct model *model, const struct runs *runs) {
    double share = 1;
    if (runs->basis)
        VEC_EACH (assumption, *plan_assumptions(model))
            if (assumption->kind == ASSUMED_TRIPS_OF_LOOP && assumption->value > LONG_LOOP &&
                basis_has(model, runs->basis, assumption))
                share *= LONG_LOOP / assumption->value;
    return share;
}

/* What the driver fetches is left out, since it is seen only within a block. */
static struct pile pile_of(const struct compared_plan *side, struct task task) {
    struct pile pile = {.nest = nest_of_op(&side->nesting, task.op),
                        .runs = {task.runs.most, task.runs.count},
                        .guessed_extents = guessed_extents(task.execution),
                        .has_unknown_place = has_unknown_place(side->judged, &task)};
    task.load.is_distributed &= !pile.has_unknown_place;
    task.load.is_collected = false;
    pile.task = task;
    pile.once = work_of_one_run(&task.load);
    pile.once.recompiled = 0; /* it follows from what is known of sizes, not from the edit */
    pile.cost_once = work_cost(&pile.once);
    pile.runs.modest = pile.runs.most * stretch_of(&task) * modest_share(side->judged, &task.runs);
    if (!task.has_assumed_size && !task.has_unknown_callers && !task.runs.assumed)
        pile.runs.sure = task.runs.count;
    return pile;
}

static uint64_t task_key(const struct pile *pile) {
    const struct workload *load = &pile->task.load;
    return HASH(family_key(load->opcode), load->is_distributed, cells_key(load->result),
                cells_key(largest_input(load)), rough(pile->cost_once * 1e9));
}

static uint64_t pile_key(const struct pile *pile) {
    return HASH(task_key(pile), pile->nest.parfors);
}

/* Edited operations come last, so that of equal ones they are left over. */
static int by_key(const void *left, const void *right) {
    const struct entry *a = left, *b = right;
    return FIRST_ORDER(ORDER(a->key, b->key), ORDER(a->is_edited, b->is_edited),
                       ORDER(a->op, b->op));
}

static struct entry entry_of(const struct compared_plan *side, struct task task) {
    struct pile pile = pile_of(side, task);
    uint64_t runs = HASH(rough(pile.runs.most), rough(pile.runs.expected));
    enum exec_type exec = side->plan->ops.items[task.op].exec;
    return (struct entry){HASH(pile_key(&pile), runs),
                          HASH(family_key(task.load.opcode), exec, runs, pile.nest.parfors),
                          task.op,
                          .cost = (float)fmin(pile.cost_once * pile.runs.most, 1e30),
                          .stretch = (float)stretch_of(&task),
                          .sure_cost = (float)fmin(pile.cost_once * pile.runs.sure, 1e30),
                          .has_assumed_size = task.has_assumed_size};
}

static struct sorter sorter_of(const struct plan_diff *diff, const struct compared_plan *side) {
    struct sorter sorter = {side};
    for (uint32_t op = 0; op < side->plan->ops.count; op++) {
        uint32_t nth = 0;
        for (struct task task = {side->judged, op}; next_task(&task);) {
            VEC_PUSH(diff->arena, sorter.entries, entry_of(side, task));
            VEC_LAST(sorter.entries).task = nth++;
            VEC_LAST(sorter.entries).is_edited = change_at(diff, side, SUBJECT_OPERATION, op);
        }
    }
    return sorter;
}

static void drop_shared(struct sorter *sorter) {
    uint32_t kept = 0;
    VEC_EACH (entry, sorter->entries)
        if (!entry->is_shared)
            sorter->entries.items[kept++] = *entry;
    sorter->entries.count = kept;
}

/* Takes out the entries that both have with one key, other than 0. */
static void cancel_shared(struct sorter *old, struct sorter *new, struct work_pairs *pairs) {
    VEC_SORT(old->entries, by_key);
    VEC_SORT(new->entries, by_key);
    for (uint32_t left = 0, right = 0; left < old->entries.count && right < new->entries.count;) {
        struct entry *was = &old->entries.items[left], *is = &new->entries.items[right];
        if (was->key == is->key && was->key) {
            was->is_shared = is->is_shared = true;
            pairs->shared.most += was->cost;
            pairs->shared.if_long += (double)was->cost * was->stretch;
            pairs->shared.sure += fminf(was->sure_cost, is->sure_cost);
        }
        left += was->key <= is->key;
        right += is->key <= was->key;
    }
    drop_shared(old);
    drop_shared(new);
}

/* Which sizes can be inferred may depend on the order of operations. So one that was not edited,
 * and whose sizes one side only assumes, is the same as before. */
static void cancel_assumed(struct sorter *old, struct sorter *new, bool new_assumes,
                           struct work_pairs *pairs) {
    VEC_EACH (entry, (new_assumes ? old : new)->entries)
        entry->key = entry->is_edited ? 0 : entry->key_without_sizes;
    VEC_EACH (entry, (new_assumes ? new : old)->entries)
        entry->key = entry->is_edited || !entry->has_assumed_size ? 0 : entry->key_without_sizes;
    cancel_shared(old, new, pairs);
}

static int costliest_first(const void *left, const void *right) {
    const struct pile *a = left, *b = right;
    return FIRST_ORDER(ORDER(b->cost_once * b->runs.most, a->cost_once * a->runs.most),
                       ORDER(a->task.op, b->task.op));
}

static void pile_up(struct arena *arena, struct sorter *sorter) {
    struct map pile_by_key = {.arena = arena};
    VEC_EACH (entry, sorter->entries) {
        struct task task = {sorter->side->judged, entry->op};
        for (uint32_t nth = 0; nth <= entry->task; nth++)
            next_task(&task);
        struct pile pile = pile_of(sorter->side, task);
        uint32_t at = map_get(&pile_by_key, pile_key(&pile));
        if (at == NO_INDEX) {
            map_put(&pile_by_key, pile_key(&pile), sorter->piles.count);
            VEC_PUSH(arena, sorter->piles, pile);
            continue;
        }
        struct pile *known = &sorter->piles.items[at];
        known->runs.expected += pile.runs.expected;
        known->runs.most += pile.runs.most;
        known->runs.sure += pile.runs.sure;
        known->runs.modest += pile.runs.modest;
        if (pile.runs.most > known->task.runs.most) {
            known->task = pile.task;
            known->nest = pile.nest;
        }
    }
    VEC_EACH (pile, sorter->piles)
        pile->runs.if_long = pile->runs.most * stretch_of(&pile->task);
    VEC_SORT(sorter->piles, costliest_first);
}

enum { ROUNDS = 7 };

/* From the surest evidence to the weakest. 0 is none. */
static uint64_t pairing_key(const struct compared_plan *side, const struct pile *pile,
                            unsigned round) {
    if (pile->is_paired)
        return 0;
    const struct workload *load = &pile->task.load;
    uint32_t partner = side->op_partners[pile->task.op];
    uint64_t family = family_key(load->opcode), runs = rough(pile->runs.most);
    uint64_t input = cells_key(largest_input(load)), result = cells_key(load->result);
    const uint64_t keys[ROUNDS] = {
        pile_key(pile),
        task_key(pile),
        partner == NO_INDEX ? 0 : HASH(side->is_new ? partner : pile->task.op),
        HASH(family, input, result),
        HASH(family, input),
        HASH(family, runs, result),
        HASH(family, runs)};
    return keys[round];
}

static void pair_piles(struct arena *arena, struct sorter *old, struct sorter *new, unsigned round,
                       struct work_pairs *pairs) {
    struct key_stacks waiting = key_stacks_create(arena, old->piles.count, false);
    for (uint32_t at = old->piles.count; at-- > 0;) {
        uint64_t key = pairing_key(old->side, &old->piles.items[at], round);
        if (key)
            key_stacks_push(&waiting, key, at);
    }
    VEC_EACH (pile, new->piles) {
        uint32_t at = key_stacks_pop(&waiting, pairing_key(new->side, pile, round));
        if (at == NO_INDEX)
            continue;
        old->piles.items[at].is_paired = pile->is_paired = true;
        VEC_PUSH(arena, pairs->pairs, (struct work_pair){&old->piles.items[at], pile});
    }
}

struct work_pairs pair_work(const struct plan_diff *diff) {
    struct work_pairs pairs = {0};
    struct sorter old = sorter_of(diff, &diff->old), new = sorter_of(diff, &diff->new);
    cancel_shared(&old, &new, &pairs);
    cancel_assumed(&old, &new, true, &pairs);
    cancel_assumed(&old, &new, false, &pairs);
    pile_up(diff->arena, &old);
    pile_up(diff->arena, &new);
    for (unsigned round = 0; round < ROUNDS; round++)
        pair_piles(diff->arena, &old, &new, round, &pairs);
    VEC_EACH (pile, old.piles)
        if (!pile->is_paired)
            VEC_PUSH(diff->arena, pairs.pairs, (struct work_pair){.old = pile});
    VEC_EACH (pile, new.piles)
        if (!pile->is_paired)
            VEC_PUSH(diff->arena, pairs.pairs, (struct work_pair){.new = pile});
    return pairs;
}
