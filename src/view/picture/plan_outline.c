/* Which parts of a plan a picture opens. */
#include "view/picture/picture.h"

/* Nested loops take no nodes, so clusters have a budget too: this many more than the nodes. */
enum { EXTRA_FRAMES = 8 };

#define CALL_GRAPH_PRIORITY 10000.0F

struct outliner {
    struct picture *picture;
    ranked_vec heap; /* of pieces */
    uint32_t nodes, hidden_roots;
    bool complete;
};

static void propose(struct outliner *outliner, uint32_t piece, double priority) {
    struct ranked candidate = {priority, piece};
    VEC_PUSH(outliner->picture->scratch, outliner->heap, candidate);
    struct ranked *heap = outliner->heap.items;
    size_t at = outliner->heap.count - 1;
    for (; at && heaviest_first(&candidate, &heap[(at - 1) / 2]) < 0; at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = candidate;
}

static uint32_t take_best(struct outliner *outliner) {
    struct ranked *heap = outliner->heap.items;
    uint32_t best = heap[0].index;
    size_t count = --outliner->heap.count, at = 0;
    for (size_t child; (child = 2 * at + 1) < count; at = child) {
        child += child + 1 < count && heaviest_first(&heap[child + 1], &heap[child]) < 0;
        if (heaviest_first(&heap[child], &heap[count]) >= 0)
            break;
        heap[at] = heap[child];
    }
    heap[at] = heap[count];
    return best;
}

/* An IF ends with its ELSE. */
static uint32_t end_of_statement(const struct plan *plan, uint32_t block) {
    uint32_t otherwise = block_else(plan, block);
    return plan->blocks.items[otherwise == NO_INDEX ? block : otherwise].end;
}

struct leaf leaf_of(const struct plan *plan, const struct piece *pieces, uint32_t count) {
    struct leaf leaf = {.ops = pieces->ops,
                        .is_operation = pieces->kind == PIECE_OPERATION && count == 1};
    for (const struct piece *piece = pieces; piece < pieces + count; piece++) {
        load_add(&leaf.load, &piece->load);
        if (piece->kind != PIECE_REMOVED)
            leaf.ops.end = piece->ops.end;
        /* Blocks may share their node with the exit instructions after them. */
        if (piece->kind == PIECE_BLOCK && pieces->kind == PIECE_BLOCK)
            leaf.holds = (struct plan_stretch){pieces->index, end_of_statement(plan, piece->index)};
    }
    if (pieces->kind == PIECE_PREDICATE ||
        (pieces->kind == PIECE_OPERATION && leaf.ops.end > pieces->ops.end))
        leaf.holds = (struct plan_stretch){leaf.ops.first, leaf.ops.end, true};
    return leaf;
}

static struct piece *add_piece(struct picture *picture, uint32_t parent, enum piece_kind kind,
                               uint32_t index, struct load load) {
    const struct block *blocks = picture->plan->blocks.items;
    struct piece piece = {kind, index, .load = load, .parent = parent};
    if (kind == PIECE_OPERATION)
        piece.ops = (struct op_range){index, index + 1};
    else if (kind == PIECE_PREDICATE)
        piece.ops = (struct op_range){blocks[index].first_op, blocks[index].end_op};
    else if (kind != PIECE_FUNCTION && kind != PIECE_REMOVED)
        piece.ops = (struct op_range){blocks[index].first_op,
                                      blocks[end_of_statement(picture->plan, index) - 1].end_op};
    VEC_PUSH(picture->scratch, picture->pieces, piece);
    return &VEC_LAST(picture->pieces);
}

static void add_operations(struct picture *picture, uint32_t parent, struct op_range ops) {
    const struct plan_stretch *stretch = &picture->request.stretch;
    if (stretch->of_operations)
        ops = (struct op_range){stretch->first, stretch->end};
    for (uint32_t op = ops.first; op < ops.end; op++)
        if (operation_is_drawn(picture->weights, op, picture->all))
            add_piece(picture, parent, PIECE_OPERATION, op,
                      load_of_operation(picture->weights, op));
}

static void add_blocks(struct picture *picture, uint32_t parent, uint32_t first, uint32_t end) {
    for (uint32_t at = first; at < end; at = end_of_statement(picture->plan, at)) {
        const struct load *load = &picture->weights->blocks[at];
        if (load->present &&
            (load->operations || load->notable || picture->all || picture->request.with_every_if))
            add_piece(picture, parent, PIECE_BLOCK, at, *load);
    }
}

static void add_removed(struct picture *picture, uint32_t parent, enum plan_part part) {
    struct piece whole = picture->pieces.items[parent];
    struct load load = {.priority = whole.load.priority - 1,
                        .mark = MARK_REMOVED,
                        .present = true,
                        .notable = true};
    highlight_vec highlights = highlights_on(picture->weights, part, whole.index);
    VEC_EACH (highlight, highlights)
        if (highlight->mark == MARK_REMOVED)
            add_piece(picture, parent, PIECE_REMOVED, 0, load)->note = highlight->note;
}

/* A cluster's title already tells a predicate that only compares scalars. */
static bool predicate_does_work(const struct picture *picture, const struct block *block) {
    const struct plan_weights *weights = picture->weights;
    for (uint32_t op = block->first_op; op < block->end_op; op++)
        if (operation_is_drawn(weights, op, picture->all) &&
            (picture->all || operation_bytes(weights, op) != 0 ||
             load_of_operation(weights, op).notable ||
             op_class_of(&picture->plan->ops.items[op]) == OP_CALL))
            return true;
    return false;
}

static void add_parts_of_block(struct picture *picture, uint32_t parent, uint32_t index) {
    const struct plan_weights *weights = picture->weights;
    const struct outline_request *request = &picture->request;
    const struct block *block = &picture->plan->blocks.items[index];
    uint32_t otherwise = block_else(picture->plan, index);
    bool has_else = otherwise != NO_INDEX && weights->blocks[otherwise].present;
    if (block_is_plain(block)) {
        add_operations(picture, parent, (struct op_range){block->first_op, block->end_op});
    } else if (predicate_does_work(picture, block) || (has_else && request->with_control) ||
               (block->kind == BLOCK_IF && request->with_every_if)) {
        struct piece *predicate =
            add_piece(picture, parent, PIECE_PREDICATE, index,
                      load_of_operations(weights, block->first_op, block->end_op));
        predicate->exposed = true;
        predicate->sealed = request->with_control;
    }
    add_blocks(picture, parent, index + 1, block->end);
    if (!request->stretch.of_operations)
        add_removed(picture, parent, PART_BLOCK);
    if (picture->all && request->operation_nodes)
        add_operations(picture, parent, (struct op_range){block->first_exit, block->end_exit});
    if (has_else)
        add_piece(picture, parent, PIECE_ELSE, otherwise, weights->blocks[otherwise])->exposed =
            true;
}

/* Gives the piece its children, and returns the nodes that they take while they stay closed. */
static uint32_t add_children(struct picture *picture, uint32_t index) {
    struct piece piece = picture->pieces.items[index];
    uint32_t first = picture->pieces.count, nodes = 0;
    if (piece.kind == PIECE_FUNCTION) {
        const struct function *function = &picture->plan->functions.items[piece.index];
        add_blocks(picture, index, function->first_block, function->end_block);
        add_removed(picture, index, PART_FUNCTION);
    } else if (piece.kind == PIECE_BLOCKS) {
        add_blocks(picture, index, piece.index, picture->request.stretch.end);
    } else if (piece.kind == PIECE_PREDICATE) {
        add_operations(picture, index, piece.ops);
    } else {
        add_parts_of_block(picture, index, piece.index);
    }
    uint32_t end = picture->pieces.items[index].end_child = picture->pieces.count;
    picture->pieces.items[index].first_child = first;
    for (uint32_t at = first; at < end; at++) {
        const struct piece *child = &picture->pieces.items[at];
        nodes += child->kind == PIECE_ELSE ? add_children(picture, at)
                                           : at == first || child->exposed || child[-1].exposed;
    }
    return nodes;
}

static bool spend(struct outliner *outliner, const struct piece *piece, uint32_t nodes) {
    const struct outline_request *request = &outliner->picture->request;
    uint64_t total = (uint64_t)outliner->nodes + nodes;
    bool is_needed = piece->load.notable || (piece->kind == PIECE_FUNCTION && !piece->exposed);
    bool fits = (!request->max_nodes || total <= request->max_nodes) &&
                (is_needed || total <= request->plain_nodes) &&
                (piece->kind != PIECE_OPERATION || total <= request->operation_nodes);
    /* What costs no node still costs a frame. */
    fits |= !nodes && (is_needed || !request->few_functions);
    if (fits)
        outliner->nodes += nodes;
    outliner->complete &= fits;
    return fits;
}

static void open_piece(struct outliner *outliner, uint32_t index) {
    struct picture *picture = outliner->picture;
    const struct piece *piece = &picture->pieces.items[index];
    if (piece->sealed || piece->kind >= PIECE_OPERATION ||
        (opens_into_operations(picture->plan, piece) && !picture->request.operation_nodes))
        return;
    uint64_t max_nodes = picture->request.max_nodes;
    if (max_nodes && picture->frames >= max_nodes + EXTRA_FRAMES) {
        outliner->complete = false;
        return;
    }
    uint32_t first = picture->pieces.count, nodes = add_children(picture, index);
    if (!nodes || !spend(outliner, &picture->pieces.items[index], nodes - 1)) {
        picture->pieces.count = first;
        return;
    }
    picture->frames++;
    VEC_RANGE (child, picture->pieces, first, picture->pieces.count) {
        picture->pieces.items[child->parent].shows_inside |= child->exposed;
        if (child->kind != PIECE_ELSE)
            propose(outliner, VEC_INDEX(picture->pieces, child), child->load.priority);
    }
}

/* Exposing a piece splits the node that it shared with its neighbours. */
static void expose(struct outliner *outliner, uint32_t index) {
    struct piece *pieces = outliner->picture->pieces.items, *piece = &pieces[index];
    struct piece *parent = piece->parent == NO_INDEX ? NULL : &pieces[piece->parent];
    uint32_t nodes = parent ? (index > parent->first_child && !piece[-1].exposed) +
                                  (index + 1 < parent->end_child && !piece[1].exposed)
                            : outliner->hidden_roots > 1;
    if (!spend(outliner, piece, nodes))
        return;
    piece->exposed = true;
    if (parent)
        parent->shows_inside = true;
    else
        outliner->hidden_roots--;
    propose(outliner, index, piece->load.priority);
}

/* The functions that lead to the most come first; the others only for what they hold themselves. */
static void add_functions(struct outliner *outliner) {
    struct picture *picture = outliner->picture;
    const struct outline_request *request = &picture->request;
    const struct plan_weights *weights = picture->weights;
    ranked_vec ranking = {0};
    VEC_EACH (function, request->functions) {
        bool is_top = *function == picture->plan->main || request->functions.count == 1;
        VEC_PUSH(
            picture->scratch, ranking,
            (struct ranked){is_top ? INFINITY : weights->reach[*function], picture->pieces.count});
        add_piece(picture, NO_INDEX, PIECE_FUNCTION, *function, weights->functions[*function]);
    }
    VEC_EACH (function, request->callees) {
        VEC_PUSH(picture->scratch, ranking,
                 (struct ranked){weights->reach[*function], picture->pieces.count});
        add_piece(picture, NO_INDEX, PIECE_FUNCTION, *function, weights->functions[*function])
            ->sealed = true;
    }
    VEC_SORT(ranking, heaviest_first);
    VEC_EACH (root, ranking) {
        const struct load *load = &picture->pieces.items[root->index].load;
        if (VEC_INDEX(ranking, root) < request->call_graph_nodes)
            propose(outliner, root->index, CALL_GRAPH_PRIORITY + root->weight);
        else if (!request->few_functions || load->mark || load->heat > 0)
            propose(outliner, root->index, load->priority);
        else
            outliner->complete = false;
    }
}

static void add_stretch(struct outliner *outliner, struct plan_stretch stretch) {
    const struct plan *plan = outliner->picture->plan;
    uint32_t block = stretch.of_operations ? plan->ops.items[stretch.first].block : stretch.first;
    enum piece_kind kind = PIECE_BLOCK;
    if (stretch.of_operations && *block_keyword(plan->blocks.items[block].kind))
        kind = PIECE_PREDICATE;
    else if (!stretch.of_operations && end_of_statement(plan, block) < stretch.end)
        kind = PIECE_BLOCKS;
    add_piece(outliner->picture, NO_INDEX, kind, block, outliner->picture->weights->blocks[block]);
    propose(outliner, 0, 0);
}

bool plan_outline(struct picture *picture) {
    struct outliner outliner = {picture, .nodes = 1, .complete = true};
    picture->pieces.count = picture->frames = 0;
    if (picture->request.stretch.first < picture->request.stretch.end)
        add_stretch(&outliner, picture->request.stretch);
    else
        add_functions(&outliner);
    outliner.hidden_roots = picture->roots = picture->pieces.count;
    while (outliner.heap.count) {
        uint32_t piece = take_best(&outliner);
        (picture->pieces.items[piece].exposed ? open_piece : expose)(&outliner, piece);
    }
    return outliner.complete;
}
