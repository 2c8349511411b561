/* Graphs as Mermaid flowcharts. */
#include "render/palette.h"
#include "render/render.h"

/* Mermaid refuses more than 50,000 characters or 500 edges. */
enum { MAX_TEXT = 45000, MAX_EDGES = 450, MAX_NODES = 225, LABEL_COLUMNS = 54, LABEL_LINES = 8 };

struct flowchart {
    struct arena *arena;
    struct writer *out;
    const struct graph *graph;
    bool with_detail;
    /* The members of each cluster, as linked lists. */
    uint32_t *first_node, *next_node, *first_cluster, *next_cluster;
};

/* Labels are read as Markdown, HTML and TeX, so all but harmless punctuation becomes an entity. */
static bool stays_text(const char *text, const char *at) {
    if (*at == ' ') /* the lexer takes any line with "direction TB" in it for a statement */
        return at > text && !(at - text >= 9 && memcmp(at - 9, "direction", 9) == 0);
    if (*at == '.')
        return is_digit(at[1]) || (is_ascii_letter(at[1]) && !strcasestr(text, "www."));
    if (*at == '%') /* two start a comment or a directive */
        return at[1] != '%';
    if (*at == '-' || *at == '+' || *at == ')')
        return at > text && !(is_digit(*text) && at[1] == ' ');
    return (unsigned char)*at >= 0x80 || is_ascii_letter(*at) || is_digit(*at) ||
           strchr(",(=/?'", *at);
}

static void write_label_text(const struct flowchart *chart, const char *raw) {
    const char *text = text_on_one_line(chart->arena, raw, LABEL_COLUMNS);
    if (!*text)
        write_text(chart->out, "#32;");
    for (const char *at = text; *at; at++)
        if (stays_text(text, at))
            write_char(chart->out, *at);
        else
            write_format(chart->out, "#%d;", *at);
}

static void write_tag(const struct flowchart *chart, const char *tag) {
    if (!tag)
        return;
    write_text(chart->out, "<b>");
    write_label_text(chart, tag);
    write_text(chart->out, "</b> · ");
}

static void write_node(const struct flowchart *chart, uint32_t index) {
    static const char *const brackets[NODE_KIND_COUNT][2] = {
        [NODE_STEP] = {"(", ")"},       [NODE_DATA] = {"[(", ")]"},     [NODE_VALUE] = {"([", "])"},
        [NODE_FUNCTION] = {"[[", "]]"}, [NODE_DECISION] = {"{{", "}}"}, [NODE_FOLD] = {"[", "]"}};
    const struct graph_node *node = &chart->graph->nodes.items[index];
    write_format(chart->out, "  n%u%s\"", index, brackets[node->kind][0]);
    write_tag(chart, mark_tag(node->mark));
    write_tag(chart, exec_tag(node->exec));
    write_label_text(chart, node->title);
    string_vec details = text_split_lines(chart->arena, chart->with_detail ? node->detail : NULL);
    VEC_RANGE (line, details, 0, smaller(details.count, LABEL_LINES)) {
        write_text(chart->out, "<br>");
        write_label_text(chart, *line);
    }
    if (node->badge) {
        write_text(chart->out, "<br><b>");
        write_label_text(chart, node->badge);
        write_text(chart->out, "</b>");
    }
    write_format(chart->out, "\"%s\n", brackets[node->kind][1]);
}

static void write_cluster(const struct flowchart *chart, uint32_t cluster) {
    for (uint32_t node = chart->first_node[cluster]; node != NO_INDEX;
         node = chart->next_node[node])
        write_node(chart, node);
    for (uint32_t inner = chart->first_cluster[cluster]; inner != NO_INDEX;
         inner = chart->next_cluster[inner]) {
        const struct graph_cluster *group = &chart->graph->clusters.items[inner];
        write_format(chart->out, "  subgraph c%u[\"", inner);
        write_tag(chart, mark_tag(group->mark));
        write_label_text(chart, group->title);
        if (group->subtitle) {
            write_text(chart->out, " · ");
            write_label_text(chart, group->subtitle);
        }
        write_format(chart->out, "\"]\n  direction %s\n",
                     chart->graph->left_to_right ? "LR" : "TB");
        write_cluster(chart, inner);
        write_format(chart->out, "  end\n  style c%u fill:%s,stroke:%s,color:%s\n", inner,
                     cluster_paint(group).fill, cluster_paint(group).stroke, COLOUR_INK);
    }
}

static void list_members(struct flowchart *chart) {
    const struct graph *graph = chart->graph;
    const bool *used = graph_used_clusters(chart->arena, graph);
    chart->first_node = arena_indices(chart->arena, graph->clusters.count);
    chart->first_cluster = arena_indices(chart->arena, graph->clusters.count);
    chart->next_cluster = arena_indices(chart->arena, graph->clusters.count);
    chart->next_node = arena_indices(chart->arena, graph->nodes.count);
    for (uint32_t node = graph->nodes.count; node-- > 0;) {
        uint32_t *first = &chart->first_node[graph->nodes.items[node].cluster];
        chart->next_node[node] = *first;
        *first = node;
    }
    for (uint32_t cluster = graph->clusters.count - 1; cluster != NO_CLUSTER; cluster--) {
        uint32_t *first = &chart->first_cluster[graph->clusters.items[cluster].parent];
        if (used[cluster]) {
            chart->next_cluster[cluster] = *first;
            *first = cluster;
        }
    }
}

/* Mermaid would draw an edge from a subgraph to its own member as a loop. */
static void write_end(const struct flowchart *chart, uint32_t node, uint32_t cluster,
                      uint32_t other) {
    if (cluster != NO_CLUSTER && graph_encloses(chart->graph, cluster, node) &&
        !graph_encloses(chart->graph, cluster, other))
        write_format(chart->out, "c%u", cluster);
    else
        write_format(chart->out, "n%u", node);
}

static void write_edges(const struct flowchart *chart) {
    static const char *const words[EDGE_KIND_COUNT] = {[EDGE_CALL] = "calls",
                                                       [EDGE_LOOP_CALL] = "calls in a loop",
                                                       [EDGE_RECURSIVE] = "recursion",
                                                       [EDGE_TRANSFER] = "transfer"};
    const struct graph *graph = chart->graph;
    double heaviest = graph_heaviest_weight(graph);
    VEC_EACH (edge, graph->edges) {
        struct edge_style style = edge_style_of(graph, edge, heaviest);
        const char *label = edge->label ? edge->label : words[edge->kind];
        write_text(chart->out, "  ");
        write_end(chart, edge->from, edge->from_cluster, edge->to);
        write_text(chart->out, style.dashed ? " -.->" : style.width >= 2 ? " ==>" : " -->");
        if (label && (chart->with_detail || edge->kind == EDGE_TRANSFER)) {
            write_text(chart->out, "|\"");
            write_label_text(chart, label);
            write_text(chart->out, "\"|");
        }
        write_char(chart->out, ' ');
        write_end(chart, edge->to, edge->to_cluster, edge->from);
        write_char(chart->out, '\n');
        if (edge->kind == EDGE_TRANSFER || edge->hot || edge->mark)
            write_format(chart->out, "  linkStyle %td stroke:%s,stroke-width:%spx\n",
                         edge - graph->edges.items, style.colour,
                         format_decimal(style.width, 0).text);
    }
}

/* Colours are spelled out, so that a dark theme cannot put light text on a light fill. */
static void write_styles(const struct flowchart *chart) {
    struct paint plain = exec_paint(EXEC_CP);
    write_format(chart->out, "  classDef default fill:%s,stroke:%s,color:%s\n", plain.fill,
                 plain.stroke, COLOUR_INK);
    VEC_EACH (node, chart->graph->nodes) {
        struct node_style style = node_style_of(node);
        if (!text_equal(style.fill.text, plain.fill))
            write_format(chart->out, "  style n%td fill:%s,stroke:%s,stroke-width:%spx\n",
                         node - chart->graph->nodes.items, style.fill.text, style.paint.stroke,
                         format_decimal(style.border, 0).text);
    }
}

static struct writer *flowchart_text(struct arena *arena, const struct graph *graph,
                                     bool with_detail) {
    struct flowchart chart = {
        .arena = arena, .out = writer_to_memory(arena), .graph = graph, .with_detail = with_detail};
    list_members(&chart);
    write_format(chart.out, "flowchart %s\n", graph->left_to_right ? "LR" : "TB");
    write_text(chart.out, "  %%{init: {\"flowchart\": {\"wrappingWidth\": 400}}}%%\n");
    write_cluster(&chart, NO_CLUSTER);
    write_edges(&chart);
    write_styles(&chart);
    return chart.out;
}

/* Shares the nodes and clusters, which folding only reads. */
static struct graph *within_limits(struct arena *arena, const struct graph *graph,
                                   uint32_t max_nodes) {
    struct graph *copy = NEW_WITH(
        arena, struct graph, .arena = arena, .weight_meaning = graph->weight_meaning,
        .weights_are_bytes = graph->weights_are_bytes, .left_to_right = graph->left_to_right,
        .nodes = graph->nodes, .clusters = graph->clusters);
    VEC_EACH (edge, graph->edges)
        graph_add_edge(copy, *edge);
    copy = graph_fold(copy, (struct fold_rule){.max_nodes = max_nodes});
    graph_limit_edges(copy, MAX_EDGES);
    return copy;
}

uint32_t write_mermaid(struct arena *arena, struct writer *out, const struct graph *graph) {
    struct arena *scratch = arena_child(arena);
    struct graph *fitted = within_limits(scratch, graph, MAX_NODES);
    struct writer *text = flowchart_text(scratch, fitted, true);
    for (uint32_t max_nodes = MAX_NODES; text->length > MAX_TEXT && max_nodes; max_nodes /= 2) {
        fitted = within_limits(scratch, graph, max_nodes);
        text = flowchart_text(scratch, fitted, false);
    }
    write_text(out, writer_text(text));
    uint32_t omitted_edges = graph->omitted_edges + fitted->omitted_edges;
    arena_destroy(scratch);
    return omitted_edges;
}
