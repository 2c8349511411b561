/* From an outline to nodes, clusters and the arrows of control. */
#include "view/picture/picture.h"

/* How control enters and leaves a drawn piece. One without nodes has no exits. */
struct ports {
    struct port entry, exits[2];
    unsigned exit_count;
};

static struct ports add_node(struct picture *picture, struct graph_node node, struct leaf leaf,
                             uint32_t cluster) {
    node.cluster = cluster;
    node.holds = leaf.holds;
    leaf.source = graph_add_node(picture->graph, node);
    VEC_PUSH(picture->scratch, picture->leaves, leaf);
    struct port port = {leaf.source, NO_CLUSTER, 1};
    return (struct ports){port, {port}, 1};
}

static struct ports draw_closed(struct picture *picture, const struct piece *pieces, uint32_t count,
                                uint32_t cluster) {
    struct leaf leaf = leaf_of(picture->plan, pieces, count);
    if (pieces->kind == PIECE_REMOVED) /* no operation, but in order for node_of() */
        leaf.ops.first = leaf.ops.end =
            picture->leaves.count ? VEC_LAST(picture->leaves).ops.end : 0;
    return add_node(picture, label_pieces(picture, pieces, count, &leaf), leaf, cluster);
}

static void connect_control(struct picture *picture, const struct ports *from, struct port to,
                            enum edge_kind kind) {
    for (unsigned at = 0; at < from->exit_count && picture->request.with_control; at++)
        graph_add_edge(picture->graph,
                       (struct graph_edge){from->exits[at].node, to.node, .kind = kind,
                                           .from_cluster = from->exits[at].cluster,
                                           .to_cluster = to.cluster});
}

static struct port lowest_exit(const struct ports *ports) {
    return ports->exits[ports->exit_count > 1 && ports->exits[1].height > ports->exits[0].height];
}

/* Arrows stop at the cluster's border, and one leaves it: from the lowest node, so that what
 * follows is laid out below. */
static struct ports enclosed(struct ports inner, uint32_t cluster) {
    if (inner.exit_count) {
        inner.exits[0] = lowest_exit(&inner);
        inner.exit_count = 1;
        inner.entry.cluster = inner.exits[0].cluster = cluster;
    }
    return inner;
}

static struct ports followed_by(struct picture *picture, struct ports before, struct ports after) {
    if (!before.exit_count || !after.exit_count)
        return before.exit_count ? before : after;
    connect_control(picture, &before, after.entry, EDGE_CONTROL);
    for (unsigned at = 0; at < after.exit_count; at++)
        after.exits[at].height += lowest_exit(&before).height;
    after.entry = before.entry;
    return after;
}

static struct ports draw_piece(struct picture *picture, const struct piece *piece,
                               uint32_t cluster);

static struct ports draw_sequence(struct picture *picture, uint32_t first, uint32_t end,
                                  uint32_t cluster) {
    struct ports sequence = {0};
    for (uint32_t at = first, next; at < end; at = next) {
        const struct piece *piece = &picture->pieces.items[at];
        for (next = at + 1; !piece->exposed && next < end && !picture->pieces.items[next].exposed;)
            next++;
        struct ports drawn = piece->exposed ? draw_piece(picture, piece, cluster)
                                            : draw_closed(picture, piece, next - at, cluster);
        if (piece->kind == PIECE_BLOCK || piece->kind == PIECE_PREDICATE || !sequence.exit_count)
            sequence = followed_by(picture, sequence, drawn);
    }
    return sequence;
}

static uint32_t add_cluster(struct picture *picture, const struct piece *piece, bool has_predicate,
                            uint32_t parent) {
    struct graph_cluster cluster = label_cluster(picture, piece, has_predicate);
    cluster.parent = parent;
    return graph_add_cluster(picture->graph, cluster);
}

/* Control passes along the block's longest chain of data. */
static struct ports draw_operations(struct picture *picture, const struct piece *piece,
                                    uint32_t parent) {
    uint32_t first = picture->leaves.count, last = first;
    uint32_t cluster = add_cluster(picture, piece, false, parent);
    struct graph_cluster frame = picture->graph->clusters.items[cluster];
    if (piece->end_child - piece->first_child == 1 && !frame.mark) {
        /* A frame around one node is clutter. */
        struct ports alone = draw_sequence(picture, piece->first_child, piece->end_child, parent);
        const char **detail = &picture->graph->nodes.items[first].detail;
        const struct block *block = &picture->plan->blocks.items[piece->index];
        if (block->last_line && !script_link_at(picture->plan, block->line))
            *detail = *detail ? arena_format(picture->arena, "%s\n%s", *detail, frame.title)
                              : frame.title;
        return alone;
    }
    draw_sequence(picture, piece->first_child, piece->end_child, cluster);
    if (picture->request.with_control)
        connect_data(picture, first);
    const struct leaf *leaves = picture->leaves.items;
    for (uint32_t node = first; node < picture->leaves.count; node++)
        if (leaves[node].depth >= leaves[last].depth)
            last = node;
    return (struct ports){
        {leaves[last].source, cluster, 1}, {{last, cluster, leaves[last].depth + 1}}, 1};
}

static struct ports draw_branch(struct picture *picture, const struct piece *piece,
                                uint32_t parent) {
    uint32_t first = piece->first_child, end = piece->end_child;
    const struct piece *predicate = &picture->pieces.items[first];
    const struct piece *otherwise = &picture->pieces.items[end - 1];
    bool has_else = otherwise->kind == PIECE_ELSE;
    bool decides = predicate->kind == PIECE_PREDICATE && picture->request.with_control;
    struct ports head = decides ? draw_closed(picture, predicate, 1, parent) : (struct ports){0};
    uint32_t cluster = add_cluster(picture, piece, decides, parent);
    struct ports arms[2] = {
        enclosed(draw_sequence(picture, first + decides, end - has_else, cluster), cluster)};
    if (has_else) {
        cluster = add_cluster(picture, otherwise, decides, parent);
        arms[1] = enclosed(
            draw_sequence(picture, otherwise->first_child, otherwise->end_child, cluster), cluster);
    }
    if (!decides)
        return arms[!arms[0].exit_count];
    struct ports branch = {.entry = head.entry};
    for (unsigned arm = 0; arm < 2; arm++)
        if (arms[arm].exit_count)
            branch.exits[branch.exit_count++] = followed_by(picture, head, arms[arm]).exits[0];
    if (branch.exit_count < 2)
        branch.exits[branch.exit_count++] = head.entry;
    return branch;
}

static struct ports draw_piece(struct picture *picture, const struct piece *piece,
                               uint32_t cluster) {
    if (!piece->shows_inside)
        return draw_closed(picture, piece, 1, cluster);
    if (piece->kind == PIECE_BLOCKS)
        return draw_sequence(picture, piece->first_child, piece->end_child, cluster);
    if (opens_into_operations(picture->plan, piece))
        return draw_operations(picture, piece, cluster);
    const struct block *block =
        piece->kind == PIECE_FUNCTION ? NULL : &picture->plan->blocks.items[piece->index];
    if (block && block->kind == BLOCK_IF)
        return draw_branch(picture, piece, cluster);
    /* A frame around the whole picture would say nothing. */
    bool is_alone = !block && picture->roots == 1 && piece->index == picture->plan->main;
    uint32_t inner = is_alone ? cluster : add_cluster(picture, piece, false, cluster);
    struct ports body = draw_sequence(picture, piece->first_child, piece->end_child, inner);
    if (block && block_is_loop(block) && picture->request.with_every_if && body.exit_count &&
        body.exits[0].node != body.entry.node)
        connect_control(picture, &body, body.entry, EDGE_REPEAT);
    return enclosed(body, inner);
}

void draw_outline(struct picture *picture) {
    index_vec hidden = {0};
    struct leaf rest = {0};
    VEC_RANGE (root, picture->pieces, 0, picture->roots) {
        if (!root->exposed && root->kind == PIECE_FUNCTION) {
            VEC_PUSH(picture->scratch, hidden, root->index);
            load_add(&rest.load, &root->load);
            continue;
        }
        uint32_t first = picture->leaves.count;
        root->entry = draw_piece(picture, root, NO_CLUSTER).entry;
        if (!picture->request.with_control)
            root->entry.node = first;
        if (!picture->request.with_control && picture->leaves.count > first + 1)
            connect_data(picture, first);
    }
    picture->rest = hidden.count > 1 ? picture->leaves.count : NO_INDEX;
    VEC_RANGE (root, picture->pieces, 0, picture->roots)
        if (!root->exposed)
            root->entry.node = picture->leaves.count;
    if (hidden.count)
        add_node(picture, label_functions(picture, hidden, &rest.load), rest, NO_CLUSTER);
}
