/* What the pictures of measured call graphs, from traces and from .dc files, have in common. */
#include "view/trace/trace_view.h"

#define MINOR_SHARE 0.01

enum { ALWAYS_ROOM_FOR = 24, MOST_MAJOR = 48, NAMED_IN_TOOLTIP = 30 };

static struct quantity describe_share(double share) {
    struct quantity total;
    snprintf(total.text, sizeof total.text, "%.32s in all", format_percent(share).text);
    return total;
}

/* Drops the edges of `fold`, but for those into a node that nothing else calls. */
static void redirect_edges(struct graph *graph, const uint32_t *image, uint32_t fold) {
    bool *has_caller = NEW_ARRAY(graph->arena, bool, graph->nodes.count);
    VEC_EACH (edge, graph->edges) {
        edge->from = image[edge->from];
        edge->to = image[edge->to];
        has_caller[edge->to] |= edge->from != fold && edge->from != edge->to;
    }
    uint32_t kept = 0;
    VEC_EACH (edge, graph->edges)
        if (edge->to != fold && (edge->from != fold || !has_caller[edge->to]))
            graph->edges.items[kept++] = *edge;
    graph->edges.count = kept;
    graph_merge_edges(graph);
}

/* A profile has a long tail. A fold beside every node would bury the few paths that matter, and
 * suggest paths through the folds that no call takes, so all of the tail becomes one node. */
static void gather_minor_nodes(struct graph *graph, const char *noun) {
    struct arena *arena = graph->arena;
    const struct graph_node *nodes = graph->nodes.items;
    uint32_t count = graph->nodes.count, major = ALWAYS_ROOM_FOR;
    struct ranked *ranked = NEW_ARRAY(arena, struct ranked, count);
    for (uint32_t at = 0; at < count; at++)
        ranked[at] = (struct ranked){nodes[at].importance, at};
    sort_items(ranked, count, sizeof *ranked, heaviest_first);
    while (major < count && ranked[major].weight >= (major < MOST_MAJOR ? MINOR_SHARE : MUST_STAY))
        major++;
    if (major + 1 >= count)
        return;
    uint32_t *image = NEW_ARRAY(arena, uint32_t, count);
    struct writer *names = writer_to_memory(arena);
    double share = 0;
    graph->nodes = (__typeof__(graph->nodes)){0};
    for (uint32_t at = 0; at < count; at++) {
        const struct graph_node *node = &nodes[ranked[at].index];
        image[node - nodes] = at < major ? graph_add_node(graph, *node) : major;
        share += at < major ? 0 : node->amount;
        if (at >= major && at < major + NAMED_IN_TOOLTIP)
            write_format(names, "%s%s", names->length ? "\n" : "", node->title);
    }
    const char *title = arena_format(arena, "%s minor %ss", format_count(count - major).text, noun);
    graph_add_node(graph,
                   (struct graph_node){.title = title,
                                       .detail = arena_copy_text(arena, describe_share(share).text),
                                       .tooltip = writer_text(names),
                                       .kind = NODE_FOLD,
                                       .importance = MUST_STAY,
                                       .amount = share});
    redirect_edges(graph, image, major);
    graph_limit_edges(graph, major + major / 3);
}

struct graph *fold_profile_graph(struct graph *graph, const struct view_options *options,
                                 const char *noun) {
    double most = 0;
    VEC_EACH (node, graph->nodes)
        most = fmax(most, node->amount);
    VEC_EACH (node, graph->nodes) {
        node->kind = NODE_FUNCTION;
        /* Against the heaviest node, so that a flat profile has contrast too. */
        if (graph->heat_meaning && most > 0) {
            node->scale = (float)(node->amount / most);
            node->heat = sqrtf(node->scale);
        }
    }
    VEC_EACH (edge, graph->edges)
        edge->kind = edge->from == edge->to ? EDGE_RECURSIVE : EDGE_CALL;
    graph_merge_edges(graph);
    if (!options->has_max_nodes && !options->all)
        gather_minor_nodes(graph, noun);
    return graph_fold(graph, (struct fold_rule){options->max_nodes, noun, describe_share});
}

const char *fit_name(struct arena *arena, const char *name, size_t width) {
    name = text_printable(arena, name);
    if (text_width(name) <= width)
        return name;
    const char *close = strrchr(name, ')'), *open = close;
    for (size_t unmatched = 1; close && unmatched && open > name;) {
        open--;
        unmatched += (*open == ')') - (*open == '(');
    }
    if (open && open > name && close - open > 2)
        name = arena_format(arena, "%.*s(…%s", (int)(open - name), name, close);
    if (text_width(name) <= width)
        return name;
    if (text_ends_with(name, "(…)"))
        return text_shorten(arena, name, width);
    /* Both ends tell names apart: a scope comes first, a clone's number or a module last. */
    const char *tail = name + strlen(name);
    for (size_t kept = 0; tail > name && kept < width / 4;)
        kept += (*--tail & 0xc0) != 0x80;
    return arena_format(arena, "%s%s", text_shorten(arena, name, width - text_width(tail)), tail);
}
