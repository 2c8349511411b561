/* Charts, flames and laid-out graphs as the JSON that the page draws. */
#include "render/html.h"
#include "render/palette.h"

enum {
    MAX_CHART_POINTS = 1000,
    LABEL_COLUMNS = 48,
    TOOLTIP_COLUMNS = 600,
    MAX_DETAIL_LINES = 8,
    MAX_FLAME_DEPTH = 60,
    FINEST_FLAME_SHARE = 2000, /* a frame with less than one such part of the time is left out */
};

/* In pixels, as web/picture.js draws a node: monospace, so that text needs no measuring. */
#define TITLE_COLUMN 7.25
#define DETAIL_COLUMN 6.35
#define TAG_COLUMN 5.8
#define PADDING 10.0
#define TITLE_HEIGHT 28.0
#define DETAIL_HEIGHT 14.0
#define TAG_HEIGHT 15.0

void html_chart_json(struct json *json, const char *key, const struct chart *chart) {
    json_open_row(json, key);
    json_put_string(json, "title", chart->title);
    json_put_string(json, "first", chart->first_label);
    json_put_string(json, "last", chart->last_label);
    json_put_bool(json, "inBytes", chart->in_bytes);
    json_put_amount(json, "limit", chart->limit);
    json_put_string(json, "limitLabel", chart->limit_label);
    json_open_list(json, "points");
    for (uint32_t step = 0, steps = smaller(chart->count, MAX_CHART_POINTS); step < steps; step++) {
        const struct chart_point *highest = chart_peak(chart, step, steps);
        json_open_list(json, NULL);
        json_put_number(json, NULL, highest->value);
        json_put_integer(json, NULL, highest->line);
        json_put_string(json, NULL, highest->label);
        json_close(json);
    }
    json_close(json);
    json_close(json);
}

void html_flame_json(struct json *json, struct arena *arena, stack_frames frames) {
    double whole, *totals = stack_totals(arena, frames, &whole);
    json_open_row(json, NULL);
    json_open_list(json, "frames");
    for (uint32_t at = 0; at < frames.count; at++) {
        const struct stack_frame *frame = &frames.items[at];
        double share = totals[at] / whole;
        if (!(share * FINEST_FLAME_SHARE >= 1) || frame->depth >= MAX_FLAME_DEPTH)
            continue;
        json_open_row(json, NULL);
        json_put_string(json, "name", text_on_one_line(arena, frame->name, TOOLTIP_COLUMNS));
        json_put_integer(json, "depth", frame->depth);
        json_put_number(json, "share", share);
        json_put_string(json, "time",
                        arena_format(arena, "%s, %s", format_seconds(totals[at] / 1e9).text,
                                     format_percent(share).text));
        json_put_integer(json, "line", frame->line);
        if (frame->script_line)
            json_put_string(json, "at",
                            arena_format(arena, "%u:%u", frame->file, frame->script_line));
        json_close(json);
    }
    json_close(json);
    json_close(json);
}

struct label {
    const char *tag; /* above the title, or "" */
    const char *title;
    string_vec details;
};

static struct label label_of(struct arena *arena, const struct graph_node *node) {
    const char *words[] = {exec_tag(node->exec), mark_tag(node->mark), node->badge}, *tag = "";
    for (size_t at = 0; at < COUNT_OF(words); at++)
        if (words[at])
            tag = arena_format(arena, "%s%s%s", tag, *tag ? " · " : "", words[at]);
    string_vec details = text_split_lines(arena, node->detail);
    details.count = smaller(details.count, MAX_DETAIL_LINES + 1);
    VEC_EACH (line, details)
        *line = VEC_INDEX(details, line) == MAX_DETAIL_LINES
                    ? "…"
                    : text_on_one_line(arena, *line, LABEL_COLUMNS + 8);
    return (struct label){text_on_one_line(arena, tag, LABEL_COLUMNS),
                          text_on_one_line(arena, node->title, LABEL_COLUMNS), details};
}

static struct layout_point size_of(const struct label *label) {
    double width = fmax(TITLE_COLUMN * (double)text_width(label->title),
                        TAG_COLUMN * (double)text_width(label->tag));
    VEC_EACH (line, label->details)
        width = fmax(width, DETAIL_COLUMN * (double)text_width(*line));
    double height = TITLE_HEIGHT + DETAIL_HEIGHT * label->details.count;
    return (struct layout_point){ceil(width) + 2 * PADDING,
                                 height + (*label->tag ? TAG_HEIGHT : 0)};
}

static void put_point(struct json *json, struct layout_point point) {
    json_put_number(json, NULL, round(point.x));
    json_put_number(json, NULL, round(point.y));
}

/* What nodes and clusters share. */
static void put_part(struct json *json, struct arena *arena, struct layout_box box,
                     struct graph_link link, const char *tooltip) {
    JSON_NUMBERS(json, "box", round(box.x), round(box.y), round(box.width), round(box.height));
    json_add_number(json, "line", link.line);
    if (link.last_line > link.line)
        json_put_integer(json, "last", link.last_line);
    if (tooltip)
        json_add_text(json, "tooltip", text_shorten(arena, tooltip, TOOLTIP_COLUMNS));
}

static const char *node_classes(struct arena *arena, const struct graph_node *node) {
    static const char *const kinds[NODE_KIND_COUNT] = {"step",     "data",     "value",
                                                       "function", "decision", "fold"};
    const char *location = exec_is_distributed(node->exec) ? " remote"
                           : exec_tag(node->exec)          ? " elsewhere"
                                                           : "";
    return arena_format(arena, "%s%s %s%s%s%s", kinds[node->kind], location, mark_name(node->mark),
                        node->quiet ? " faint" : "", node->scale > 0 ? " large" : "",
                        node->badge ? " first" : "");
}

static void put_node(struct json *json, struct arena *arena, const struct graph_node *node,
                     const struct label *label, struct layout_box box) {
    const char *tooltip = node->tooltip;
    if (!tooltip && node->title && !text_equal(node->title, label->title))
        tooltip = node->title;
    json_open_row(json, NULL);
    put_part(json, arena, box, node->link, tooltip);
    json_put_string(json, "classes", node_classes(arena, node));
    json_put_string(json, "title", label->title);
    json_add_text(json, "tag", label->tag);
    if (label->details.count)
        json_put_strings(json, "details", label->details);
    if (node->kind != NODE_FOLD)
        json_add_text(json, "url", node->link.url);
    json_add_index(json, "opens", node->opens - 1);
    if (node->link.line && node->amount > 0)
        json_put_number(json, "amount", node->amount);
    if (node->heat > 0)
        json_put_string(json, "heat", heat_colour(node->heat).text);
    json_close(json);
}

static void put_cluster(struct json *json, struct arena *arena, const struct graph_cluster *cluster,
                        struct layout_box box) {
    static const char *const kinds[CLUSTER_KIND_COUNT] = {"group", "function", "loop", "branch"};
    json_open_row(json, NULL);
    put_part(json, arena, box, cluster->link, cluster->tooltip);
    json_put_string(json, "classes",
                    arena_format(arena, "%s %s", kinds[cluster->kind], mark_name(cluster->mark)));
    json_put_string(json, "title", text_on_one_line(arena, cluster->title, LAYOUT_LABEL_COLUMNS));
    json_close(json);
}

static void put_edge(struct json *json, struct arena *arena, const struct graph_edge *edge,
                     const struct layout_edge *route, double width) {
    json_open_row(json, NULL);
    json_put_integer(json, "from", edge->from);
    json_put_integer(json, "to", edge->to);
    json_put_string(json, "classes",
                    arena_format(arena, "%s %s%s", edge_looks[edge->kind].name,
                                 mark_name(edge->mark), edge->hot ? " hot" : ""));
    json_put_number(json, "width", round(10 * width) / 10);
    json_open_list(json, "path");
    for (uint32_t at = 0; at < route->count; at++)
        put_point(json, route->points[at]);
    put_point(json, route->tip);
    json_close(json);
    if (edge->label) {
        json_open_list(json, "label");
        put_point(json, route->label);
        json_put_string(json, NULL, text_on_one_line(arena, edge->label, LAYOUT_LABEL_COLUMNS));
        json_close(json);
    }
    if (edge->tooltip)
        json_add_text(json, "tooltip", text_shorten(arena, edge->tooltip, TOOLTIP_COLUMNS));
    json_close(json);
}

void html_graph_json(struct json *json, struct arena *parent, struct layout_engine *engine,
                     const struct graph *graph) {
    struct arena *arena = arena_child(parent);
    graph = graph_for_layout(arena, graph);
    struct label *labels = NEW_ARRAY(arena, struct label, graph->nodes.count);
    struct layout_point *sizes = NEW_ARRAY(arena, struct layout_point, graph->nodes.count);
    for (uint32_t node = 0; node < graph->nodes.count; node++) {
        labels[node] = label_of(arena, &graph->nodes.items[node]);
        sizes[node] = size_of(&labels[node]);
    }
    struct graph_layout layout = layout_graph(engine, arena, graph, sizes);
    json_open_row(json, NULL);
    json_put_number(json, "width", ceil(layout.width));
    json_put_number(json, "height", ceil(layout.height));
    json_add_text(json, "heatMeaning", graph->heat_meaning);
    json_add_text(json, "weightMeaning", graph->weight_meaning);
    json_open_list(json, "notes");
    VEC_EACH (note, graph->notes)
        json_put_string(json, NULL, text_on_one_line(arena, *note, TOOLTIP_COLUMNS));
    json_close(json);

    json_open_list(json, "nodes");
    for (uint32_t node = 0; node < graph->nodes.count; node++)
        put_node(json, arena, &graph->nodes.items[node], &labels[node], layout.nodes[node]);
    json_close(json);
    json_open_list(json, "clusters");
    for (uint32_t cluster = 1; cluster < graph->clusters.count; cluster++)
        if (layout.clusters[cluster].width > 0)
            put_cluster(json, arena, &graph->clusters.items[cluster], layout.clusters[cluster]);
    json_close(json);
    json_open_list(json, "edges");
    double heaviest = graph_heaviest_weight(graph);
    for (uint32_t at = 0; at < graph->edges.count; at++) {
        const struct graph_edge *edge = &graph->edges.items[at];
        if (layout.edges[at].count)
            put_edge(json, arena, edge, &layout.edges[at],
                     edge_style_of(graph, edge, heaviest).width);
    }
    json_close(json);
    json_close(json);
    arena_destroy(arena);
}
