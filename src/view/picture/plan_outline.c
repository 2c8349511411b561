#include "view/picture/plan_outline.h"

#include <math.h>

/* Nested loops take no nodes, so clusters have a budget too: this many more than there are nodes.
 */
enum { EXTRA_FRAMES = 8 };

#define CALL_GRAPH_PRIORITY 10000.0F

struct candidate {
    float priority;
    uint32_t piece;
};

struct outliner {
    struct arena *arena;
    const struct plan_weights *weights;
    const struct outline_request *request;
    struct outline outline;
    VEC(struct candidate) heap;
    uint32_t hidden_functions;
};

static bool goes_first(struct candidate a, struct candidate b) {
    return a.priority != b.priority ? a.priority > b.priority : a.piece < b.piece;
}

static void propose(struct outliner *outliner, uint32_t piece, float priority) {
    struct candidate candidate = {priority, piece};
    VEC_PUSH(outliner->arena, outliner->heap, candidate);
    struct candidate *heap = outliner->heap.items;
    size_t at = outliner->heap.count - 1;
    for (; at && goes_first(candidate, heap[(at - 1) / 2]); at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = candidate;
}

static uint32_t take_best(struct outliner *outliner) {
    struct candidate *heap = outliner->heap.items;
    uint32_t best = heap[0].piece;
    size_t count = --outliner->heap.count, at = 0;
    for (size_t child; (child = 2 * at + 1) < count; at = child) {
        child += child + 1 < count && goes_first(heap[child + 1], heap[child]);
        if (!goes_first(heap[child], heap[count]))
            break;
        heap[at] = heap[child];
    }
    heap[at] = heap[count];
    return best;
}

bool operation_is_drawn(const struct plan_weights *weights, uint32_t op, bool all) {
    enum visibility visibility = weights->selection ? weights->selection[op] : OP_IS_SHOWN;
    return visibility != OP_IS_HIDDEN &&
           (all || visibility == OP_IN_FOCUS ||
            !op_is_bookkeeping(&weights->model->plan->ops.items[op]) ||
            highlight_first(weights, PART_OPERATION, op));
}

bool piece_shows_inside(const struct piece *pieces, const struct piece *piece) {
    for (uint32_t child = piece->first_child; piece->open && child < piece->end_child; child++)
        if (pieces[child].exposed)
            return true;
    return false;
}

/* An IF ends with its ELSE. */
static uint32_t last_of_statement(const struct plan *plan, uint32_t block) {
    uint32_t otherwise =
        plan->blocks.items[block].kind == BLOCK_IF ? block_else(plan, block) : NO_INDEX;
    return otherwise == NO_INDEX ? block : otherwise;
}

struct op_range piece_operations(const struct plan *plan, const struct piece *piece) {
    if (piece->kind == PIECE_FUNCTION)
        return (struct op_range){plan->functions.items[piece->index].first_op,
                                 plan->functions.items[piece->index].end_op};
    if (piece->kind == PIECE_OPERATION)
        return (struct op_range){piece->index, piece->index + 1};
    if (piece->kind == PIECE_PLAN || piece->kind == PIECE_REMOVED)
        return (struct op_range){0, 0};
    const struct block *block = &plan->blocks.items[piece->index];
    if (piece->kind == PIECE_PREDICATE)
        return (struct op_range){block->first_op, block->end_op};
    const struct block *last = &plan->blocks.items[last_of_statement(plan, piece->index)];
    return (struct op_range){block->first_op, plan->blocks.items[last->end - 1].end_op};
}

static uint32_t end_of_statement(const struct plan *plan, uint32_t block) {
    return plan->blocks.items[last_of_statement(plan, block)].end;
}

struct plan_stretch stretch_of_pieces(const struct plan *plan, const struct piece *pieces,
                                      uint32_t count) {
    const struct piece *last = pieces + count - 1;
    /* Blocks may share their node with the exit instructions after them. */
    while (last > pieces && (last->kind == PIECE_REMOVED ||
                             (pieces->kind == PIECE_BLOCK && last->kind != PIECE_BLOCK)))
        last--;
    if (pieces->kind == PIECE_BLOCK)
        return (struct plan_stretch){pieces->index, end_of_statement(plan, last->index), false};
    if (pieces->kind == PIECE_PREDICATE || (pieces->kind == PIECE_OPERATION && last > pieces))
        return (struct plan_stretch){piece_operations(plan, pieces).first,
                                     piece_operations(plan, last).end, true};
    return (struct plan_stretch){0};
}

static struct piece *piece_at(const struct outliner *outliner, uint32_t index) {
    return &outliner->outline.pieces.items[index];
}

static struct piece *add_piece(struct outliner *outliner, uint32_t parent, enum piece_kind kind,
                               uint32_t index, struct load load) {
    VEC_PUSH(outliner->arena, outliner->outline.pieces,
             (struct piece){.load = load, .kind = kind, .index = index, .parent = parent});
    return &VEC_LAST(outliner->outline.pieces);
}

static void add_operations(struct outliner *outliner, uint32_t parent, uint32_t first,
                           uint32_t end) {
    const struct plan_stretch *stretch = &outliner->request->stretch;
    if (stretch->of_operations) {
        first = stretch->first;
        end = stretch->end;
    }
    for (uint32_t op = first; op < end; op++)
        if (operation_is_drawn(outliner->weights, op, outliner->request->all))
            add_piece(outliner, parent, PIECE_OPERATION, op,
                      load_of_operation(outliner->weights, op));
}

static void add_blocks(struct outliner *outliner, uint32_t parent, uint32_t first, uint32_t end) {
    const struct plan *plan = outliner->weights->model->plan;
    for (uint32_t at = first; at < end; at = end_of_statement(plan, at)) {
        const struct load *load = &outliner->weights->blocks[at];
        bool is_idle = !load->operations && !load->notable && !outliner->request->all &&
                       !outliner->request->with_every_if;
        if (load->present && !is_idle)
            add_piece(outliner, parent, PIECE_BLOCK, at, *load);
    }
}

static void add_removed(struct outliner *outliner, uint32_t parent, enum plan_part part,
                        uint32_t index) {
    const struct plan_weights *weights = outliner->weights;
    struct load load = {.priority = piece_at(outliner, parent)->load.priority - 1,
                        .mark = MARK_REMOVED,
                        .present = true,
                        .notable = true};
    for (const struct plan_highlight *highlight = highlight_first(weights, part, index); highlight;
         highlight = highlight_next(weights, highlight))
        if (highlight->mark == MARK_REMOVED)
            add_piece(outliner, parent, PIECE_REMOVED,
                      (uint32_t)(highlight - weights->overlay->highlights.items), load);
}

/* A cluster's title already tells a predicate that only compares scalars. */
static bool predicate_does_work(const struct outliner *outliner, const struct block *block) {
    const struct plan_weights *weights = outliner->weights;
    for (uint32_t op = block->first_op; op < block->end_op; op++)
        if (operation_is_drawn(weights, op, outliner->request->all) &&
            (outliner->request->all || operation_bytes(weights, op) != 0 ||
             load_of_operation(weights, op).notable ||
             op_class_of(&weights->model->plan->ops.items[op]) == OP_CALL))
            return true;
    return false;
}

static void add_parts_of_block(struct outliner *outliner, uint32_t parent, uint32_t index) {
    const struct plan_weights *weights = outliner->weights;
    const struct outline_request *request = outliner->request;
    const struct block *block = &weights->model->plan->blocks.items[index];
    uint32_t last = last_of_statement(weights->model->plan, index);
    bool has_else = last != index && weights->blocks[last].present;
    if (block->kind == BLOCK_GENERIC || block->kind == BLOCK_PREDICATE) {
        add_operations(outliner, parent, block->first_op, block->end_op);
    } else {
        bool does_work = predicate_does_work(outliner, block);
        if (does_work || (has_else && request->with_branches) ||
            (block->kind == BLOCK_IF && request->with_every_if)) {
            struct piece *predicate =
                add_piece(outliner, parent, PIECE_PREDICATE, index,
                          load_of_operations(weights, block->first_op, block->end_op));
            predicate->exposed = true;
            predicate->sealed = !does_work || request->with_branches;
        }
    }
    add_blocks(outliner, parent, index + 1, block->end);
    if (!request->stretch.of_operations)
        add_removed(outliner, parent, PART_BLOCK, index);
    if (request->all && request->operation_nodes)
        add_operations(outliner, parent, block->first_exit, block->end_exit);
    if (has_else)
        add_piece(outliner, parent, PIECE_ELSE, last, weights->blocks[last])->exposed = true;
}

/* Gives the piece its children, and returns the nodes that they take while they stay closed. */
static uint32_t add_children(struct outliner *outliner, uint32_t index) {
    const struct plan *plan = outliner->weights->model->plan;
    struct piece piece = *piece_at(outliner, index);
    uint32_t first = outliner->outline.pieces.count, nodes = 0;
    if (piece.kind == PIECE_FUNCTION) {
        const struct function *function = &plan->functions.items[piece.index];
        add_blocks(outliner, index, function->first_block, function->end_block);
        add_removed(outliner, index, PART_FUNCTION, piece.index);
    } else if (piece.kind == PIECE_BLOCKS) {
        add_blocks(outliner, index, piece.index, outliner->request->stretch.end);
    } else if (piece.kind == PIECE_PREDICATE) {
        struct op_range range = piece_operations(plan, &piece);
        add_operations(outliner, index, range.first, range.end);
    } else {
        add_parts_of_block(outliner, index, piece.index);
    }
    uint32_t end = outliner->outline.pieces.count;
    piece_at(outliner, index)->first_child = first;
    piece_at(outliner, index)->end_child = end;
    for (uint32_t child = first; child < end; child++) {
        if (piece_at(outliner, child)->kind == PIECE_ELSE) {
            piece_at(outliner, child)->open = true;
            nodes += add_children(outliner, child);
        } else {
            nodes += child == first || piece_at(outliner, child)->exposed ||
                     piece_at(outliner, child - 1)->exposed;
        }
    }
    return nodes;
}

static bool opens_into_operations(const struct outliner *outliner, const struct piece *piece) {
    if (piece->kind != PIECE_BLOCK)
        return piece->kind == PIECE_PREDICATE;
    enum block_kind kind = outliner->weights->model->plan->blocks.items[piece->index].kind;
    return kind == BLOCK_GENERIC || kind == BLOCK_PREDICATE;
}

static bool spend(struct outliner *outliner, const struct piece *piece, uint32_t nodes) {
    const struct outline_request *request = outliner->request;
    uint64_t total = (uint64_t)outliner->outline.nodes + nodes;
    bool is_call_graph = piece->kind == PIECE_FUNCTION && !piece->exposed;
    bool fits = (!request->max_nodes || total <= request->max_nodes) &&
                (piece->load.notable || is_call_graph || total <= request->plain_nodes) &&
                (piece->kind != PIECE_OPERATION || total <= request->operation_nodes);
    /* What costs no node still costs a frame. */
    fits |= !nodes && (piece->load.notable || is_call_graph || !request->few_functions);
    if (fits)
        outliner->outline.nodes += nodes;
    outliner->outline.complete &= fits;
    return fits;
}

static void open_piece(struct outliner *outliner, uint32_t index) {
    const struct piece *piece = piece_at(outliner, index);
    if (piece->sealed || piece->kind >= PIECE_OPERATION ||
        (opens_into_operations(outliner, piece) && !outliner->request->operation_nodes))
        return;
    uint32_t max_nodes = outliner->request->max_nodes;
    if (max_nodes && outliner->outline.frames >= (uint64_t)max_nodes + EXTRA_FRAMES) {
        outliner->outline.complete = false;
        return;
    }
    uint32_t first = outliner->outline.pieces.count, nodes = add_children(outliner, index);
    if (!nodes || !spend(outliner, piece_at(outliner, index), nodes - 1)) {
        outliner->outline.pieces.count = first;
        return;
    }
    piece_at(outliner, index)->open = true;
    outliner->outline.frames++;
    for (uint32_t child = first; child < outliner->outline.pieces.count; child++)
        if (piece_at(outliner, child)->kind != PIECE_ELSE)
            propose(outliner, child, piece_at(outliner, child)->load.priority);
}

/* Exposing a piece splits the node that it shared with its neighbours. */
static void expose(struct outliner *outliner, uint32_t index) {
    struct piece *piece = piece_at(outliner, index);
    const struct piece *parent = piece_at(outliner, piece->parent);
    uint32_t nodes = piece->kind == PIECE_FUNCTION
                         ? outliner->hidden_functions > 1
                         : (uint32_t)(index > parent->first_child && !piece[-1].exposed) +
                               (index + 1 < parent->end_child && !piece[1].exposed);
    if (!spend(outliner, piece, nodes))
        return;
    piece->exposed = true;
    outliner->hidden_functions -= piece->kind == PIECE_FUNCTION;
    propose(outliner, index, piece->load.priority);
}

static int best_first(const void *left, const void *right) {
    const struct candidate *a = left, *b = right;
    return goes_first(*b, *a) - goes_first(*a, *b);
}

/* The functions that lead to the most come first; the others only for what they hold themselves. */
static void propose_functions(struct outliner *outliner) {
    const struct outline_request *request = outliner->request;
    const struct plan_weights *weights = outliner->weights;
    uint32_t count = outliner->outline.pieces.count - 1;
    struct candidate *ranked = NEW_ARRAY(outliner->arena, struct candidate, count);
    for (uint32_t at = 0; at < count; at++) {
        uint32_t function = piece_at(outliner, at + 1)->index;
        bool is_root = function == weights->model->plan->main || request->functions.count == 1;
        ranked[at] = (struct candidate){
            is_root && !piece_at(outliner, at + 1)->sealed ? INFINITY : weights->reach[function],
            at + 1};
    }
    sort_items(ranked, count, sizeof *ranked, best_first);
    for (uint32_t rank = 0; rank < count; rank++) {
        const struct piece *piece = piece_at(outliner, ranked[rank].piece);
        if (rank < request->call_graph_nodes)
            propose(outliner, ranked[rank].piece, CALL_GRAPH_PRIORITY + ranked[rank].priority);
        else if (!request->few_functions || piece->load.mark || piece->load.heat > 0)
            propose(outliner, ranked[rank].piece, piece->load.priority);
        else
            outliner->outline.complete = false;
    }
}

static void add_stretch(struct outliner *outliner, struct plan_stretch stretch) {
    const struct plan *plan = outliner->weights->model->plan;
    uint32_t block = stretch.of_operations ? plan->ops.items[stretch.first].block : stretch.first;
    enum piece_kind kind = PIECE_BLOCK;
    if (stretch.of_operations && *block_keyword(plan->blocks.items[block].kind))
        kind = PIECE_PREDICATE;
    else if (!stretch.of_operations && end_of_statement(plan, block) < stretch.end)
        kind = PIECE_BLOCKS;
    add_piece(outliner, 0, kind, block, outliner->weights->blocks[block]);
    propose(outliner, 1, 0);
}

static void add_roots(struct outliner *outliner) {
    const struct outline_request *request = outliner->request;
    const struct plan_weights *weights = outliner->weights;
    add_piece(outliner, 0, PIECE_PLAN, 0, (struct load){0});
    if (request->stretch.first < request->stretch.end) {
        add_stretch(outliner, request->stretch);
    } else {
        VEC_EACH (function, request->functions)
            add_piece(outliner, 0, PIECE_FUNCTION, *function, weights->functions[*function]);
        VEC_EACH (function, request->callees)
            add_piece(outliner, 0, PIECE_FUNCTION, *function, weights->functions[*function])
                ->sealed = true;
        outliner->hidden_functions = outliner->outline.pieces.count - 1;
        propose_functions(outliner);
    }
    piece_at(outliner, 0)->first_child = 1;
    piece_at(outliner, 0)->end_child = outliner->outline.pieces.count;
}

struct outline plan_outline(struct arena *arena, const struct plan_weights *weights,
                            const struct outline_request *request) {
    struct outliner outliner = {.arena = arena,
                                .weights = weights,
                                .request = request,
                                .outline = {.nodes = 1, .complete = true}};
    add_roots(&outliner);
    while (outliner.heap.count) {
        uint32_t piece = take_best(&outliner);
        (piece_at(&outliner, piece)->exposed ? open_piece : expose)(&outliner, piece);
    }
    return outliner.outline;
}
