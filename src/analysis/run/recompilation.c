#include "analysis/run/recompilation.h"

#include "analysis/diff/hash.h"
#include "analysis/size.h"
#include "base/map.h"
#include "base/text.h"

/* A reprint names only its script lines, which blocks share when they were split, come from
 * different files, or have lines 0-0. The most similar of them is taken to be the one. */
enum { MOST_CANDIDATES = 64 };
#define LEAST_SIMILARITY 0.3

enum { MOST_REPRINTS = 2000, MOST_PAIRS = 100000 };

/* More than there are opcodes. */
enum { MOST_CHANGES = 1024 };

/* An operation by its local opcode, or a variable of the script. */
struct item {
    symbol name;
    uint32_t op; /* NO_INDEX for a variable */
};

typedef VEC(struct item) item_vec;

struct candidate {
    const struct plan *plan;
    uint32_t block;
    uint32_t next;   /* with the same lines */
    uint32_t result; /* in recompilation->blocks, or NO_INDEX */
    bool has_items;
    item_vec items;
};

struct comparer {
    struct arena *arena, *scratch;
    struct recompilation *recompilation;
    struct symbols names;
    struct map by_lines; /* to the first candidate */
    struct map versions; /* from a hash of block and changes */
    VEC(struct candidate) candidates;
};

static uint64_t lines_key(const struct block *block) {
    return map_pair(block->first_line, block->kind == BLOCK_GENERIC ? block->last_line : NO_INDEX);
}

static uint32_t add_candidate(struct comparer *comparer, const struct plan *plan, uint32_t block) {
    uint64_t key = lines_key(&plan->blocks.items[block]);
    VEC_PUSH(comparer->scratch, comparer->candidates,
             (struct candidate){.plan = plan,
                                .block = block,
                                .next = map_get(&comparer->by_lines, key),
                                .result = NO_INDEX});
    map_put(&comparer->by_lines, key, comparer->candidates.count - 1);
    return comparer->candidates.count - 1;
}

static int by_name(const void *left, const void *right) {
    const struct item *a = left, *b = right;
    return a->name != b->name ? ORDER(a->name, b->name) : ORDER(a->op, b->op);
}

static void add_variables(struct comparer *comparer, const struct plan *plan,
                          const struct operation *op, item_vec *items) {
    EACH_OPERAND (operand, plan, op) {
        const char *name = plan_text(plan, operand->name);
        /* With its NUL, so that it cannot be taken for an opcode. */
        if (operand->role == ROLE_OUTPUT && *name && !name_is_generated(name))
            VEC_PUSH(
                comparer->scratch, *items,
                (struct item){symbols_intern(&comparer->names, name, strlen(name) + 1), NO_INDEX});
    }
}

static void list_items(struct comparer *comparer, const struct plan *plan, uint32_t index,
                       item_vec *items) {
    const struct block *block = &plan->blocks.items[index];
    items->count = 0;
    for (uint32_t at = block->first_op; at < block->end_op; at++) {
        const struct operation *op = &plan->ops.items[at];
        add_variables(comparer, plan, op, items);
        if (!op_is_bookkeeping(op) && op->exec != EXEC_NONE)
            VEC_PUSH(comparer->scratch, *items,
                     (struct item){symbols_add(&comparer->names, op_local_opcode(plan, op)), at});
    }
    VEC_SORT(*items, by_name);
}

static double similarity(const item_vec *a, const item_vec *b) {
    uint32_t common = 0;
    for (uint32_t left = 0, right = 0; left < a->count && right < b->count;) {
        int order = ORDER(a->items[left].name, b->items[right].name);
        common += order == 0;
        left += order <= 0;
        right += order >= 0;
    }
    return (2.0 * common + 1) / ((double)a->count + b->count + 1);
}

static uint32_t find_candidate(struct comparer *comparer, const struct block *reprinted,
                               const item_vec *items) {
    uint32_t best = NO_INDEX, tried = 0;
    double best_similarity = 0;
    for (uint32_t at = map_get(&comparer->by_lines, lines_key(reprinted));
         at != NO_INDEX && tried++ < MOST_CANDIDATES; at = comparer->candidates.items[at].next) {
        struct candidate *candidate = &comparer->candidates.items[at];
        if (!candidate->has_items)
            list_items(comparer, candidate->plan, candidate->block, &candidate->items);
        candidate->has_items = true;
        double value = similarity(&candidate->items, items);
        if (value >= LEAST_SIMILARITY && value > best_similarity) {
            best = at;
            best_similarity = value;
        }
    }
    return best;
}

/* The operations with one local opcode, on one side. */
struct family {
    const struct plan *plan;
    const struct item *items;
    uint32_t count;
    uint32_t local, distributed; /* those that are not scalar steps */
    const char *local_opcode, *distributed_opcode;
};

static bool is_scalar_step(const struct plan *plan, const struct operation *op) {
    enum op_class op_class = op_class_of(op);
    if (op_is_distributed(op) || !op_yields_scalar(plan, op))
        return false;
    return op_class != OP_WRITE && op_class != OP_AGGREGATE;
}

static struct family take_family(const struct plan *plan, const item_vec *items, uint32_t *next,
                                 symbol name) {
    struct family family = {.plan = plan};
    for (; *next < items->count && items->items[*next].name == name; ++*next) {
        const struct item *item = &items->items[*next];
        if (item->op == NO_INDEX)
            continue;
        const struct operation *op = &plan->ops.items[item->op];
        family.items = family.count++ ? family.items : item;
        if (op_is_distributed(op)) {
            family.distributed++;
            family.distributed_opcode = plan_text(plan, op->opcode);
        } else if (!is_scalar_step(plan, op)) {
            family.local++;
            family.local_opcode = plan_text(plan, op->opcode);
        }
    }
    return family;
}

static uint32_t excess(uint32_t a, uint32_t b) {
    return a > b ? a - b : 0;
}

static void add_change(struct arena *arena, struct block_version *version, enum replan_kind kind,
                       const char *opcode, uint32_t count) {
    if (count)
        VEC_PUSH(arena, version->changes, (struct replan){kind, opcode, count});
}

static void compare_placement(struct arena *arena, const struct family *old,
                              const struct family *new, struct block_version *version) {
    uint32_t fewer_distributed = excess(old->distributed, new->distributed);
    uint32_t more_distributed = excess(new->distributed, old->distributed);
    uint32_t fewer_local = excess(old->local, new->local);
    uint32_t more_local = excess(new->local, old->local);
    uint32_t to_local = smaller(fewer_distributed, more_local);
    uint32_t to_distributed = smaller(more_distributed, fewer_local);
    add_change(arena, version, REPLAN_TO_LOCAL, old->distributed_opcode, to_local);
    add_change(arena, version, REPLAN_TO_DISTRIBUTED, old->local_opcode, to_distributed);
    add_change(arena, version, REPLAN_REMOVED, old->distributed_opcode,
               fewer_distributed - to_local);
    add_change(arena, version, REPLAN_REMOVED, old->local_opcode, fewer_local - to_distributed);
    add_change(arena, version, REPLAN_ADDED, new->distributed_opcode,
               more_distributed - to_distributed);
    add_change(arena, version, REPLAN_ADDED, new->local_opcode, more_local - to_local);
}

/* Pairs the nth with the nth, which holds only while their number does. */
static void compare_sizes(const struct family *old, const struct family *new,
                          struct block_version *version) {
    const struct plan *plan = new->plan;
    for (uint32_t at = 0; old->count == new->count &&at < old->count; at++) {
        double before = op_result_bytes(old->plan, &old->plan->ops.items[old->items[at].op]);
        double after = op_result_bytes(plan, &plan->ops.items[new->items[at].op]);
        if (before >= 0 || after <= 0)
            continue;
        if (!version->sized++ || after > op_result_bytes(plan, &plan->ops.items[version->largest]))
            version->largest = new->items[at].op;
    }
}

static struct block_version compare(struct arena *arena, const struct candidate *first,
                                    const struct section *reprint, const item_vec *items) {
    struct block_version version = {.first = reprint, .prints = 1, .largest = NO_INDEX};
    uint32_t left = 0, right = 0;
    while (left < first->items.count || right < items->count) {
        symbol name = smaller(left < first->items.count ? first->items.items[left].name : NO_INDEX,
                              right < items->count ? items->items[right].name : NO_INDEX);
        struct family old = take_family(first->plan, &first->items, &left, name);
        struct family new = take_family(reprint->plan, items, &right, name);
        compare_placement(arena, &old, &new, &version);
        compare_sizes(&old, &new, &version);
    }
    return version;
}

static bool is_move(const struct replan *change) {
    return change->kind == REPLAN_TO_LOCAL || change->kind == REPLAN_TO_DISTRIBUTED;
}

/* Constants differ from one iteration to the next, and with them small rewrites. Where
 * operations moved, that alone tells versions apart. */
static uint64_t version_key(uint32_t block, const struct block_version *version) {
    uint64_t moves = 0, rewrites = 0;
    VEC_EACH (change, version->changes)
        *(is_move(change) ? &moves : &rewrites) +=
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

static void add_reprint(struct comparer *comparer, const struct section *reprint, item_vec *items) {
    struct recompilation *recompilation = comparer->recompilation;
    const struct plan *plan = reprint->plan;
    bool is_predicate = plan->blocks.items[0].kind == BLOCK_PREDICATE;
    recompilation->predicate_prints += is_predicate;
    recompilation->block_prints += !is_predicate;
    list_items(comparer, plan, 0, items);
    uint32_t found = find_candidate(comparer, &plan->blocks.items[0], items);
    uint32_t index = found != NO_INDEX ? found : add_candidate(comparer, plan, 0);
    struct candidate *first = &comparer->candidates.items[index];
    if (first->result == NO_INDEX) {
        first->result = recompilation->blocks.count;
        VEC_PUSH(comparer->arena, recompilation->blocks,
                 (struct recompiled_block){.plan = first->plan, .block = first->block});
    }
    recompilation->blocks.items[first->result].prints++;
    if (found == NO_INDEX)
        return;
    struct block_version version = compare(comparer->arena, first, reprint, items);
    if (version.changes.count || version.sized)
        add_version(comparer, first->result, version);
}

static int most_changed_first(const void *left, const void *right) {
    const struct recompiled_block *a = left, *b = right;
    if (a->changes_operations != b->changes_operations)
        return ORDER(b->changes_operations, a->changes_operations);
    if (!a->versions.count != !b->versions.count)
        return ORDER(b->versions.count, a->versions.count);
    if (a->prints != b->prints)
        return ORDER(b->prints, a->prints);
    return ORDER(a->plan->blocks.items[a->block].line, b->plan->blocks.items[b->block].line);
}

static void start_comparing(struct comparer *comparer, const struct plan *plan) {
    comparer->by_lines.arena = comparer->versions.arena = comparer->scratch;
    symbols_init(&comparer->names, comparer->scratch);
    for (uint32_t at = plan ? plan->blocks.count : 0; at-- > 0;) {
        const struct block *block = &plan->blocks.items[at];
        if (block->kind != BLOCK_ELSE && !plan->functions.items[block->function].unoptimized)
            add_candidate(comparer, plan, at);
    }
}

static bool has_dimensions(const struct shape *shape) {
    return shape->rows > 0 && shape->cols > 0;
}

/* A hop plan's reprint also gives the sizes of the variables that it reads. */
static void visit_variables(const struct candidate *first, const struct plan *reprint,
                            shape_visitor *visit, void *context) {
    const struct block *block = &first->plan->blocks.items[first->block];
    if (!reprint->is_hops ||
        (uint64_t)reprint->ops.count * (block->end_op - block->first_op) > MOST_PAIRS)
        return;
    for (uint32_t at = block->first_op; at < block->end_op; at++) {
        const struct operation *op = &first->plan->ops.items[at];
        const struct operand *name =
            op_class_of(op) == OP_LOAD ? op_operand(first->plan, op, ROLE_INPUT) : NULL;
        for (const struct operation *twin = reprint->ops.items;
             name && twin < reprint->ops.items + reprint->ops.count; twin++) {
            const struct operand *other =
                op_class_of(twin) == OP_LOAD ? op_operand(reprint, twin, ROLE_INPUT) : NULL;
            if (other && has_dimensions(op_shape(reprint, twin)) &&
                text_equal(plan_text(reprint, other->name), plan_text(first->plan, name->name)))
                visit(context, at, op_shape(reprint, twin));
        }
    }
}

static void visit_results(const struct candidate *first, const struct plan *reprint,
                          const item_vec *items, shape_visitor *visit, void *context) {
    for (uint32_t left = 0, right = 0; left < first->items.count && right < items->count;) {
        symbol name = smaller(first->items.items[left].name, items->items[right].name);
        struct family old = take_family(first->plan, &first->items, &left, name);
        struct family new = take_family(reprint, items, &right, name);
        for (uint32_t at = 0; old.count == new.count &&at < old.count; at++) {
            const struct shape *shape = op_shape(reprint, &reprint->ops.items[new.items[at].op]);
            const struct shape *was = op_shape(old.plan, &old.plan->ops.items[old.items[at].op]);
            if (has_dimensions(shape) && (was->rows < 0 || was->rows == shape->rows) &&
                (was->cols < 0 || was->cols == shape->cols))
                visit(context, old.items[at].op, shape);
        }
    }
}

void each_reprinted_shape(struct arena *arena, const struct plan *plan, shape_visitor *visit,
                          void *context) {
    if (!plan->reprints.count)
        return;
    struct comparer comparer = {.scratch = arena_child(arena)};
    start_comparing(&comparer, plan);
    item_vec items = {0};
    /* Of very many, the first and the last: sizes mostly stay or grow. */
    for (uint32_t at = 0; at < plan->reprints.count; at++) {
        const struct plan *reprint = plan->reprints.items[at];
        if (!reprint->blocks.count ||
            (at >= MOST_REPRINTS && plan->reprints.count - at > MOST_REPRINTS))
            continue;
        list_items(&comparer, reprint, 0, &items);
        uint32_t found = find_candidate(&comparer, &reprint->blocks.items[0], &items);
        if (found == NO_INDEX)
            continue;
        visit_results(&comparer.candidates.items[found], reprint, &items, visit, context);
        visit_variables(&comparer.candidates.items[found], reprint, visit, context);
    }
    arena_destroy(comparer.scratch);
}

struct recompilation *find_recompilation(struct arena *arena, const struct run *run) {
    struct recompilation *recompilation = NEW(arena, struct recompilation);
    if (!run->recompiled.count)
        return recompilation;
    struct arena *scratch = arena_child(arena);
    struct comparer comparer = {.arena = arena, .scratch = scratch, .recompilation = recompilation};
    start_comparing(&comparer, run_plan(run));
    item_vec items = {0};
    VEC_EACH (reprint, run->recompiled)
        if ((*reprint)->plan->blocks.count)
            add_reprint(&comparer, *reprint, &items);
    arena_destroy(scratch);
    VEC_SORT(recompilation->blocks, most_changed_first);
    return recompilation;
}
