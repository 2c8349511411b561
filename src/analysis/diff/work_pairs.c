#include "analysis/diff/work_pairs.h"

#include "base/hash.h"
#include "base/map.h"
#include "model/model.h"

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
    bool is_new;
    const struct nesting *nesting;
    const bool *is_fetched;
    VEC(struct entry) entries;
    VEC(struct pile) piles;
    bool *is_paired;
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

/* The same for the local and the distributed forms of an operator. */
static uint64_t family_key(const struct workload *load) {
    const struct opcode *opcode = load->opcode;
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
static struct pile pile_of(struct model *model, struct task task) {
    bool is_unplaced = has_unknown_place(model, &task);
    task.load.is_distributed &= !is_unplaced;
    task.load.is_collected = false;
    struct pile pile = {task,
                        work_of_one_run(&task.load),
                        .runs = task.runs.count,
                        .most = task.runs.most,
                        .guessed_extents = guessed_extents(task.execution),
                        .has_unknown_place = is_unplaced};
    pile.cost_once = work_cost(&pile.once);
    pile.modest = pile.most * stretch_of(&task) * modest_share(model, &task.runs);
    if (!task.has_assumed_size && !task.has_unknown_callers && !task.runs.assumed)
        pile.sure = task.runs.count;
    return pile;
}

static uint64_t by_task(const struct sorter *sorter, const struct pile *pile) {
    (void)sorter;
    const struct workload *load = &pile->task.load;
    return HASH(family_key(load), load->is_distributed, cells_key(load->result),
                cells_key(largest_input(load)), rough(pile->cost_once * 1e9));
}

static uint64_t pile_key(const struct sorter *sorter, const struct pile *pile) {
    return HASH(by_task(sorter, pile), nest_of_op(sorter->nesting, pile->task.op).parfors);
}

/* Edited operations come last, so that of equal ones they are left over. */
static int by_key(const void *left, const void *right) {
    const struct entry *a = left, *b = right;
    if (a->key != b->key)
        return ORDER(a->key, b->key);
    return a->is_edited != b->is_edited ? ORDER(a->is_edited, b->is_edited) : ORDER(a->op, b->op);
}

static void list_entries(struct arena *arena, struct sorter *sorter, const uint32_t *change_of_op) {
    const struct plan *plan = sorter->side->model->plan;
    for (uint32_t op = 0; op < plan->ops.count; op++) {
        uint32_t nth = 0;
        for (struct task task = {sorter->side->model, op, sorter->is_fetched[op]};
             next_task(&task);) {
            struct pile pile = pile_of(sorter->side->model, task);
            uint64_t runs = HASH(rough(pile.most), rough(pile.runs));
            VEC_PUSH(arena, sorter->entries,
                     (struct entry){HASH(pile_key(sorter, &pile), runs),
                                    HASH(family_key(&task.load), plan->ops.items[op].exec, runs,
                                         nest_of_op(sorter->nesting, op).parfors),
                                    op, nth++, (float)fmin(pile.cost_once * pile.most, 1e30),
                                    (float)stretch_of(&task),
                                    (float)fmin(pile.cost_once * pile.sure, 1e30),
                                    change_of_op[op] != NO_INDEX, task.has_assumed_size});
        }
    }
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
            pairs->shared_cost += was->cost;
            pairs->shared_cost_if_long += (double)was->cost * was->stretch;
            pairs->sure_shared_cost += fminf(was->sure_cost, is->sure_cost);
        }
        left += was->key <= is->key;
        right += is->key <= was->key;
    }
    drop_shared(old);
    drop_shared(new);
}

/* Which sizes can be inferred may depend on the order of operations. So one that was not edited,
 * and whose sizes one side only assumes, is the same as before. */
static void cancel_assumed(struct sorter sorters[SIDE_COUNT], enum side assuming,
                           struct work_pairs *pairs) {
    for (enum side side = 0; side < SIDE_COUNT; side++)
        VEC_EACH (entry, sorters[side].entries)
            entry->key = !entry->is_edited && (side != assuming || entry->has_assumed_size)
                             ? entry->key_without_sizes
                             : 0;
    cancel_shared(&sorters[SIDE_OLD], &sorters[SIDE_NEW], pairs);
}

static int costliest_first(const void *left, const void *right) {
    const struct pile *a = left, *b = right;
    double first = a->cost_once * a->most, second = b->cost_once * b->most;
    return first != second ? ORDER(second, first) : ORDER(a->task.op, b->task.op);
}

static void pile_up(struct arena *arena, struct sorter *sorter) {
    struct map pile_by_key = {.arena = arena};
    VEC_EACH (entry, sorter->entries) {
        struct task task = {sorter->side->model, entry->op, sorter->is_fetched[entry->op]};
        for (uint32_t nth = 0; nth <= entry->task; nth++)
            next_task(&task);
        struct pile pile = pile_of(sorter->side->model, task);
        uint32_t at = map_get(&pile_by_key, pile_key(sorter, &pile));
        if (at == NO_INDEX) {
            map_put(&pile_by_key, pile_key(sorter, &pile), sorter->piles.count);
            VEC_PUSH(arena, sorter->piles, pile);
            continue;
        }
        struct pile *known = &sorter->piles.items[at];
        known->runs += pile.runs;
        known->most += pile.most;
        known->sure += pile.sure;
        known->modest += pile.modest;
        if (pile.most > known->task.runs.most)
            known->task = pile.task;
    }
    VEC_SORT(sorter->piles, costliest_first);
    sorter->is_paired = NEW_ARRAY(arena, bool, sorter->piles.count);
}

/* Keys for pairing, from the surest evidence to the weakest. 0 is none. */
typedef uint64_t pairing_key(const struct sorter *sorter, const struct pile *pile);

static uint64_t by_partner(const struct sorter *sorter, const struct pile *pile) {
    uint32_t partner = sorter->side->op_partners[pile->task.op];
    if (partner == NO_INDEX)
        return 0;
    return HASH(sorter->is_new ? partner : pile->task.op);
}

static uint64_t by_input(const struct sorter *sorter, const struct pile *pile) {
    (void)sorter;
    return HASH(family_key(&pile->task.load), cells_key(largest_input(&pile->task.load)));
}

static uint64_t by_shapes(const struct sorter *sorter, const struct pile *pile) {
    return HASH(by_input(sorter, pile), cells_key(pile->task.load.result));
}

static uint64_t by_runs(const struct sorter *sorter, const struct pile *pile) {
    (void)sorter;
    return HASH(family_key(&pile->task.load), rough(pile->most));
}

static uint64_t by_result_and_runs(const struct sorter *sorter, const struct pile *pile) {
    return HASH(by_runs(sorter, pile), cells_key(pile->task.load.result));
}

static void pair_by(struct arena *arena, struct sorter *old, struct sorter *new,
                    pairing_key *key_of, struct work_pairs *pairs) {
    struct map first = {.arena = arena};
    uint32_t *next = arena_indices(arena, old->piles.count);
    for (uint32_t at = old->piles.count; at-- > 0;) {
        uint64_t key = old->is_paired[at] ? 0 : key_of(old, &old->piles.items[at]);
        if (key) {
            next[at] = map_get(&first, key);
            map_put(&first, key, at);
        }
    }
    for (uint32_t at = 0; at < new->piles.count; at++) {
        uint64_t key = new->is_paired[at] ? 0 : key_of(new, &new->piles.items[at]);
        uint32_t partner = key ? map_get(&first, key) : NO_INDEX;
        if (partner == NO_INDEX || old->is_paired[partner])
            continue;
        old->is_paired[partner] = new->is_paired[at] = true;
        VEC_PUSH(arena, pairs->pairs,
                 (struct work_pair){{&old->piles.items[partner], &new->piles.items[at]}});
        if (next[partner] != NO_INDEX)
            map_put(&first, key, next[partner]);
    }
}

static uint32_t *index_changes(struct arena *arena, const struct plan_diff *diff, enum side side) {
    uint32_t *change_of_op = arena_indices(arena, diff_side(diff, side)->model->plan->ops.count);
    for (uint32_t at = 0; at < diff->changes.count; at++) {
        const struct change *change = &diff->changes.items[at];
        uint32_t op = side == SIDE_OLD ? change->old : change->new;
        if (change->subject == SUBJECT_OPERATION && op != NO_INDEX)
            change_of_op[op] = at;
    }
    return change_of_op;
}

struct work_pairs pair_work(struct arena *arena, const struct plan_diff *diff) {
    static pairing_key *const keys[] = {
        pile_key, by_task, by_partner, by_shapes, by_input, by_result_and_runs, by_runs};
    struct work_pairs pairs = {0};
    struct sorter sorters[SIDE_COUNT];
    for (enum side side = 0; side < SIDE_COUNT; side++) {
        struct model *model = diff_side(diff, side)->model;
        pairs.nestings[side] = nesting_of(arena, model);
        pairs.change_of_op[side] = index_changes(arena, diff, side);
        sorters[side] = (struct sorter){diff_side(diff, side), side == SIDE_NEW,
                                        &pairs.nestings[side], fetched_results(arena, model->plan)};
        list_entries(arena, &sorters[side], pairs.change_of_op[side]);
    }
    cancel_shared(&sorters[SIDE_OLD], &sorters[SIDE_NEW], &pairs);
    cancel_assumed(sorters, SIDE_NEW, &pairs);
    cancel_assumed(sorters, SIDE_OLD, &pairs);
    for (enum side side = 0; side < SIDE_COUNT; side++)
        pile_up(arena, &sorters[side]);
    for (size_t at = 0; at < COUNT_OF(keys); at++)
        pair_by(arena, &sorters[SIDE_OLD], &sorters[SIDE_NEW], keys[at], &pairs);
    for (enum side side = 0; side < SIDE_COUNT; side++) {
        for (uint32_t at = 0; at < sorters[side].piles.count; at++) {
            struct work_pair single = {0};
            single.sides[side] = &sorters[side].piles.items[at];
            if (!sorters[side].is_paired[at])
                VEC_PUSH(arena, pairs.pairs, single);
        }
    }
    return pairs;
}
