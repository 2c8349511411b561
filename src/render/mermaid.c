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
    index_vec *nodes_in, *clusters_in; /* for each cluster */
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
    VEC_EACH (node, chart->nodes_in[cluster])
        write_node(chart, *node);
    VEC_EACH (inner, chart->clusters_in[cluster]) {
        const struct graph_cluster *group = &chart->graph->clusters.items[*inner];
        write_format(chart->out, "  subgraph c%u[\"", *inner);
        write_tag(chart, mark_tag(group->mark));
        write_label_text(chart, group->title);
        if (group->subtitle) {
            write_text(chart->out, " · ");
            write_label_text(chart, group->subtitle);
        }
        write_format(chart->out, "\"]\n  direction %s\n",
                     chart->graph->left_to_right ? "LR" : "TB");
        write_cluster(chart, *inner);
        write_format(chart->out, "  end\n  style c%u fill:%s,stroke:%s,color:%s\n", *inner,
                     cluster_paint(group).fill, cluster_paint(group).stroke, COLOUR_INK);
    }
}

/* Mermaid would draw an edge from a subgraph to its own member as a loop. */
static void write_end(const struct flowchart *chart, uint32_t node, uint32_t cluster,
                      uint32_t other) {
    if (graph_separates(chart->graph, cluster, node, other))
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
    struct flowchart chart = {arena,
                              writer_to_memory(arena),
                              graph,
                              with_detail,
                              .nodes_in = NEW_ARRAY(arena, index_vec, graph->clusters.count),
                              .clusters_in = NEW_ARRAY(arena, index_vec, graph->clusters.count)};
    const bool *used = graph_used_clusters(arena, graph);
    for (uint32_t node = 0; node < graph->nodes.count; node++)
        VEC_PUSH(arena, chart.nodes_in[graph->nodes.items[node].cluster], node);
    for (uint32_t cluster = 1; cluster < graph->clusters.count; cluster++)
        if (used[cluster])
            VEC_PUSH(arena, chart.clusters_in[graph->clusters.items[cluster].parent], cluster);
    write_format(chart.out, "flowchart %s\n", graph->left_to_right ? "LR" : "TB");
    write_text(chart.out, "  %%{init: {\"flowchart\": {\"wrappingWidth\": 400}}}%%\n");
    write_cluster(&chart, NO_CLUSTER);
    write_edges(&chart);
    write_styles(&chart);
    return chart.out;
}

static struct graph *within_limits(struct arena *arena, const struct graph *graph,
                                   uint32_t max_nodes) {
    struct graph *copy = graph_fold(graph_copy(arena, graph), (struct fold_rule){max_nodes});
    graph_limit_edges(copy, MAX_EDGES);
    return copy;
}

uint32_t write_mermaid(struct arena *arena, struct writer *out, const struct graph *graph) {
    struct graph *fitted = within_limits(arena, graph, MAX_NODES);
    struct writer *text = flowchart_text(arena, fitted, true);
    for (uint32_t max_nodes = MAX_NODES; text->length > MAX_TEXT && max_nodes; max_nodes /= 2) {
        fitted = within_limits(arena, graph, max_nodes);
        text = flowchart_text(arena, fitted, false);
    }
    write_text(out, writer_text(text));
    return fitted->omitted_edges;
}
