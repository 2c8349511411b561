#include "analysis/run/run.h"

#include "base/hash.h"

/* More than there are opcodes. */
enum { MOST_CHANGES = 1024 };

struct comparer {
    struct arena *arena;
    struct recompilation *recompilation;
    struct model *model; /* of the run's plan, or NULL */
    struct reprint_matcher matcher;
    struct map versions; /* from a hash of block and changes */
    struct map results;  /* from a candidate to its place in recompilation->blocks */
};

static uint32_t excess(uint32_t a, uint32_t b) {
    return a > b ? a - b : 0;
}

/* Of what one side lost, as much moved as the other side gained. */
static void compare_placement(struct arena *arena, const struct op_family *old,
                              const struct op_family *new, struct block_version *version) {
    uint32_t fewer_distributed = excess(old->distributed, new->distributed);
    uint32_t more_distributed = excess(new->distributed, old->distributed);
    uint32_t fewer_local = excess(old->local, new->local);
    uint32_t more_local = excess(new->local, old->local);
    uint32_t to_local = smaller(fewer_distributed, more_local);
    uint32_t to_distributed = smaller(more_distributed, fewer_local);
    const struct replan changes[] = {
        {REPLAN_TO_LOCAL, old->distributed_opcode, to_local},
        {REPLAN_TO_DISTRIBUTED, old->local_opcode, to_distributed},
        {REPLAN_REMOVED, old->distributed_opcode, fewer_distributed - to_local},
        {REPLAN_REMOVED, old->local_opcode, fewer_local - to_distributed},
        {REPLAN_ADDED, new->distributed_opcode, more_distributed - to_distributed},
        {REPLAN_ADDED, new->local_opcode, more_local - to_local}};
    for (size_t at = 0; at < COUNT_OF(changes); at++)
        if (changes[at].count)
            VEC_PUSH(arena, version->changes, changes[at]);
}

/* Pairs the nth with the nth, which holds only while their number does. */
static void compare_sizes(const struct op_family *old, const struct op_family *new,
                          struct block_version *version) {
    const struct plan *plan = new->plan;
    if (old->count != new->count)
        return;
    for (uint32_t at = 0; at < old->count; at++) {
        double before = op_result_bytes(old->plan, &old->plan->ops.items[old->items[at].op]);
        double after = op_result_bytes(plan, &plan->ops.items[new->items[at].op]);
        if (before >= 0 || after <= 0)
            continue;
        if (!version->sized++ || after > op_result_bytes(plan, &plan->ops.items[version->largest]))
            version->largest = new->items[at].op;
    }
}

static struct block_version compare(struct arena *arena, const struct reprinted_block *first,
                                    const struct section *reprint, const block_item_vec *items) {
    struct block_version version = {.first = reprint, .prints = 1, .largest = NO_INDEX};
    uint32_t left = 0, right = 0;
    while (left < first->items.count || right < items->count) {
        symbol name = smaller(left < first->items.count ? first->items.items[left].name : NO_INDEX,
                              right < items->count ? items->items[right].name : NO_INDEX);
        struct op_family old = take_family(first->plan, &first->items, &left, name);
        struct op_family new = take_family(reprint->plan, items, &right, name);
        compare_placement(arena, &old, &new, &version);
        compare_sizes(&old, &new, &version);
    }
    return version;
}

/* Constants differ from one iteration to the next, and with them small rewrites. Where
 * operations moved, that alone tells versions apart. */
static uint64_t version_key(uint32_t block, const struct block_version *version) {
    uint64_t moves = 0, rewrites = 0;
    VEC_EACH (change, version->changes)
        *(change->kind < REPLAN_REMOVED ? &moves : &rewrites) +=
            HASH(change->kind, hash_text(change->opcode), change->count);
    return HASH(block, moves ? moves : rewrites);
}

static void keep_common_changes(struct block_version *kept, const struct block_version *other) {
    uint32_t count = 0;
    VEC_EACH (change, kept->changes) {
        uint32_t shared = 0;
        for (uint32_t at = 0; at < other->changes.count && at < MOST_CHANGES && !shared; at++) {
            const struct replan *twin = &other->changes.items[at];
            if (twin->kind == change->kind && text_equal(twin->opcode, change->opcode))
                shared = smaller(twin->count, change->count);
        }
        if (shared)
            kept->changes.items[count++] = (struct replan){change->kind, change->opcode, shared};
    }
    kept->changes.count = count;
}

static void add_version(struct comparer *comparer, uint32_t result, struct block_version version) {
    struct recompiled_block *block = &comparer->recompilation->blocks.items[result];
    uint64_t key = version_key(result, &version);
    uint32_t earlier = map_get(&comparer->versions, key);
    block->changes_operations |= version.changes.count > 0;
    if (earlier < block->versions.count) {
        block->versions.items[earlier].prints++;
        keep_common_changes(&block->versions.items[earlier], &version);
        arena_resize(comparer->arena, version.changes.items, 0);
        return;
    }
    map_put(&comparer->versions, key, block->versions.count);
    VEC_PUSH(comparer->arena, block->versions, version);
}

static void add_reprint(struct comparer *comparer, const struct section *reprint,
                        block_item_vec *items) {
    struct recompilation *recompilation = comparer->recompilation;
    const struct plan *plan = reprint->plan;
    recompilation->predicate_prints += plan->blocks.items[0].kind == BLOCK_PREDICATE;
    uint32_t found = match_reprint(&comparer->matcher, plan, items);
    uint32_t index = found != NO_INDEX ? found : add_candidate(&comparer->matcher, plan, 0);
    const struct reprinted_block *first = &comparer->matcher.candidates.items[index];
    uint32_t result = map_number(&comparer->results, index);
    struct model *model = found == NO_INDEX ? reprint->model : comparer->model;
    if (result == recompilation->blocks.count)
        VEC_PUSH(comparer->arena, recompilation->blocks,
                 (struct recompiled_block){model, first->block});
    recompilation->blocks.items[result].prints++;
    if (found == NO_INDEX)
        return;
    struct block_version version = compare(comparer->arena, first, reprint, items);
    if (version.changes.count || version.sized)
        add_version(comparer, result, version);
}

static int most_changed_first(const void *left, const void *right) {
    const struct recompiled_block *a = left, *b = right;
    return FIRST_ORDER(ORDER(b->changes_operations, a->changes_operations),
                       ORDER(!a->versions.count, !b->versions.count), ORDER(b->prints, a->prints),
                       ORDER(a->model->plan->blocks.items[a->block].line,
                             b->model->plan->blocks.items[b->block].line));
}

struct recompilation *find_recompilation(struct arena *arena, const struct run *run) {
    struct recompilation *recompilation = NEW(arena, struct recompilation);
    if (!run->recompiled.count)
        return recompilation;
    struct arena *scratch = arena_child(arena);
    struct comparer comparer = {arena,
                                recompilation,
                                run_model(run),
                                reprint_matcher_of(scratch, run_plan(run)),
                                .versions.arena = scratch,
                                .results.arena = scratch};
    block_item_vec items = {0};
    VEC_EACH (reprint, run->recompiled)
        if ((*reprint)->plan->blocks.count)
            add_reprint(&comparer, *reprint, &items);
    arena_destroy(scratch);
    VEC_SORT(recompilation->blocks, most_changed_first);
    return recompilation;
}
