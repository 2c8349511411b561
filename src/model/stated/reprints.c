#include "model/stated/stated.h"

/* A reprint names only its script lines, which blocks share when they were split, come from
 * different files, or have lines 0-0. The most similar of them is taken to be the one. */
enum { MOST_CANDIDATES = 64 };
#define LEAST_SIMILARITY 0.3

enum { MOST_REPRINTS = 2000, MOST_PAIRS = 100000 };

static uint64_t lines_key(const struct block *block) {
    return map_pair(block->first_line, block->kind == BLOCK_GENERIC ? block->last_line : NO_INDEX);
}

uint32_t add_candidate(struct reprint_matcher *matcher, const struct plan *plan, uint32_t block) {
    uint64_t key = lines_key(&plan->blocks.items[block]);
    VEC_PUSH(matcher->scratch, matcher->candidates,
             (struct reprinted_block){
                 .plan = plan, .block = block, .next = map_get(&matcher->by_lines, key)});
    map_put(&matcher->by_lines, key, matcher->candidates.count - 1);
    return matcher->candidates.count - 1;
}

static int by_name(const void *left, const void *right) {
    const struct block_item *a = left, *b = right;
    return FIRST_ORDER(ORDER(a->name, b->name), ORDER(a->op, b->op));
}

static void add_variables(struct reprint_matcher *matcher, const struct plan *plan,
                          const struct operation *op, block_item_vec *items) {
    EACH_OPERAND (operand, plan, op) {
        const char *name = plan_text(plan, operand->name);
        /* With its NUL, so that it cannot be taken for an opcode. */
        if (operand->role == ROLE_OUTPUT && *name && !name_is_generated(name))
            VEC_PUSH(matcher->scratch, *items,
                     (struct block_item){symbols_intern(&matcher->names, name, strlen(name) + 1),
                                         NO_INDEX});
    }
}

static void list_items(struct reprint_matcher *matcher, const struct plan *plan, uint32_t index,
                       block_item_vec *items) {
    const struct block *block = &plan->blocks.items[index];
    items->count = 0;
    for (uint32_t at = block->first_op; at < block->end_op; at++) {
        const struct operation *op = &plan->ops.items[at];
        add_variables(matcher, plan, op, items);
        if (!op_is_bookkeeping(op) && op->exec != EXEC_NONE)
            VEC_PUSH(
                matcher->scratch, *items,
                (struct block_item){symbols_add(&matcher->names, op_local_opcode(plan, op)), at});
    }
    VEC_SORT(*items, by_name);
}

static double similarity(const block_item_vec *a, const block_item_vec *b) {
    uint32_t common = 0;
    for (uint32_t left = 0, right = 0; left < a->count && right < b->count;) {
        int order = ORDER(a->items[left].name, b->items[right].name);
        common += order == 0;
        left += order <= 0;
        right += order >= 0;
    }
    return (2.0 * common + 1) / ((double)a->count + b->count + 1);
}

uint32_t match_reprint(struct reprint_matcher *matcher, const struct plan *reprint,
                       block_item_vec *items) {
    list_items(matcher, reprint, 0, items);
    uint32_t best = NO_INDEX, tried = 0;
    double best_similarity = 0;
    for (uint32_t at = map_get(&matcher->by_lines, lines_key(reprint->blocks.items));
         at != NO_INDEX && tried++ < MOST_CANDIDATES; at = matcher->candidates.items[at].next) {
        struct reprinted_block *candidate = &matcher->candidates.items[at];
        if (!candidate->has_items)
            list_items(matcher, candidate->plan, candidate->block, &candidate->items);
        candidate->has_items = true;
        double value = similarity(&candidate->items, items);
        if (value >= LEAST_SIMILARITY && value > best_similarity) {
            best = at;
            best_similarity = value;
        }
    }
    return best;
}

static bool is_scalar_step(const struct plan *plan, const struct operation *op) {
    return op_yields_scalar(plan, op) && op_class_of(op) != OP_WRITE &&
           op_class_of(op) != OP_AGGREGATE;
}

struct op_family take_family(const struct plan *plan, const block_item_vec *items, uint32_t *next,
                             symbol name) {
    struct op_family family = {.plan = plan};
    for (; *next < items->count && items->items[*next].name == name; ++*next) {
        const struct block_item *item = &items->items[*next];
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

struct reprint_matcher reprint_matcher_of(struct arena *scratch, const struct plan *plan) {
    struct reprint_matcher matcher = {scratch, symbols_create(scratch), .by_lines.arena = scratch};
    for (uint32_t at = plan ? plan->blocks.count : 0; at-- > 0;) {
        const struct block *block = &plan->blocks.items[at];
        if (block->kind != BLOCK_ELSE && !plan->functions.items[block->function].unoptimized)
            add_candidate(&matcher, plan, at);
    }
    return matcher;
}

static void keep_larger(const struct shape **known, const struct shape *shape) {
    double cells = (double)shape->rows * (double)shape->cols;
    if (shape->rows > 0 && shape->cols > 0 &&
        (!*known || cells > (double)(*known)->rows * (double)(*known)->cols))
        *known = shape;
}

/* The variable of a TRead, or NULL. */
static const char *loaded_name(const struct plan *plan, const struct operation *op) {
    const struct operand *name =
        op_class_of(op) == OP_LOAD ? op_operand(plan, op, ROLE_INPUT) : NULL;
    return name ? plan_text(plan, name->name) : NULL;
}

/* A hop plan's reprint also gives the sizes of the variables that it reads. */
static void match_variables(const struct reprinted_block *first, const struct plan *reprint,
                            const struct shape **shapes) {
    const struct block *block = &first->plan->blocks.items[first->block];
    if (!reprint->is_hops ||
        (uint64_t)reprint->ops.count * (block->end_op - block->first_op) > MOST_PAIRS)
        return;
    for (uint32_t at = block->first_op; at < block->end_op; at++) {
        const char *name = loaded_name(first->plan, &first->plan->ops.items[at]);
        VEC_EACH (twin, reprint->ops)
            if (name && loaded_name(reprint, twin) && text_equal(loaded_name(reprint, twin), name))
                keep_larger(&shapes[at], op_shape(reprint, twin));
    }
}

static void match_results(const struct reprinted_block *first, const struct plan *reprint,
                          const block_item_vec *items, const struct shape **shapes) {
    for (uint32_t left = 0, right = 0; left < first->items.count && right < items->count;) {
        symbol name = smaller(first->items.items[left].name, items->items[right].name);
        struct op_family old = take_family(first->plan, &first->items, &left, name);
        struct op_family now = take_family(reprint, items, &right, name);
        for (uint32_t at = 0; old.count == now.count && at < old.count; at++) {
            const struct shape *shape = op_shape(reprint, &reprint->ops.items[now.items[at].op]);
            const struct shape *was = op_shape(old.plan, &old.plan->ops.items[old.items[at].op]);
            if ((was->rows < 0 || was->rows == shape->rows) &&
                (was->cols < 0 || was->cols == shape->cols))
                keep_larger(&shapes[old.items[at].op], shape);
        }
    }
}

const struct shape **reprinted_shapes(struct arena *arena, const struct plan *plan) {
    if (!plan->reprints.count)
        return NULL;
    const struct shape **shapes = NEW_ARRAY(arena, const struct shape *, plan->ops.count);
    struct reprint_matcher matcher = reprint_matcher_of(arena_child(arena), plan);
    block_item_vec items = {0};
    /* Of very many, the first and the last: sizes mostly stay or grow. */
    for (uint32_t at = 0; at < plan->reprints.count; at++) {
        const struct plan *reprint = plan->reprints.items[at];
        if (!reprint->blocks.count ||
            (at >= MOST_REPRINTS && plan->reprints.count - at > MOST_REPRINTS))
            continue;
        uint32_t found = match_reprint(&matcher, reprint, &items);
        if (found == NO_INDEX)
            continue;
        match_results(&matcher.candidates.items[found], reprint, &items, shapes);
        match_variables(&matcher.candidates.items[found], reprint, shapes);
    }
    arena_destroy(matcher.scratch);
    return shapes;
}
