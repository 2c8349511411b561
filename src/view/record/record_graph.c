/* The lines of a measured run as a graph, heated by their time. */
#include "view/record/record_view.h"

enum { TITLE_WIDTH = 60 };
#define DRAWN_SHARE 0.001

struct drawing {
    struct arena *arena;
    const struct line_times *times;
    struct graph *graph;
    double hottest;
    uint32_t *node_of_line, *cluster_of_line;
};

static const char *detail_of(const struct drawing *drawing, const struct line_time *line) {
    struct writer *out = writer_to_memory(drawing->arena);
    write_format(out, "%s, %s", format_seconds(line->seconds).text,
                 format_percent(share_of_time(drawing->times, line->seconds)).text);
    if (line->runs > 1)
        write_format(out, ", %s runs", format_runs(line->runs).text);
    struct line_words words = measured_words(drawing->arena, drawing->times, line, false);
    if (*words.shape)
        write_format(out, "\n%s, %s", words.shape, words.size);
    VEC_EACH (note, words.notes)
        if (note->tone != TONE_QUIET)
            write_format(out, "\n%s", note->text);
    return writer_text(out);
}

static uint32_t add_node(struct drawing *drawing, const struct line_time *line, uint32_t cluster) {
    struct arena *arena = drawing->arena;
    const struct run_record *record = drawing->times->record;
    const char *title =
        arena_format(arena, "%s  %s", describe_measured_location(arena, record, line->location),
                     text_on_one_line(arena, measured_text(record, line), TITLE_WIDTH));
    return graph_add_node(
        drawing->graph,
        (struct graph_node){.title = title,
                            .detail = detail_of(drawing, line),
                            .cluster = cluster,
                            .kind = line->control == TIMED_FUNCTION ? NODE_FUNCTION : NODE_STEP,
                            .heat = (float)fmax(line->seconds / drawing->hottest, 0.001),
                            .importance = line->seconds,
                            .amount = line->seconds});
}

static uint32_t cluster_of(struct drawing *drawing, uint32_t at, uint32_t outer) {
    const struct timed_node *node = &drawing->times->record->nodes.items[at];
    uint32_t index = drawing->times->node_line[at];
    if (drawing->cluster_of_line[index])
        return drawing->cluster_of_line[index];
    struct quantity total = format_seconds(drawing->times->lines.items[index].total_seconds);
    struct graph_cluster cluster = {
        arena_format(drawing->arena, "%s loop", timed_kind_name(node->kind)),
        arena_format(drawing->arena, "%s in all", total.text), .parent = outer,
        .kind = CLUSTER_LOOP};
    if (node->kind == TIMED_FUNCTION)
        cluster = (struct graph_cluster){name_of_key(node->name), cluster.subtitle,
                                         .kind = CLUSTER_FUNCTION};
    return drawing->cluster_of_line[index] = graph_add_cluster(drawing->graph, cluster);
}

/* A line that takes no time to speak of would only make the chain longer. */
static bool is_drawn(const struct drawing *drawing, const struct line_time *line) {
    struct location stop = drawing->times->record->stop.location;
    return line->location.first &&
           (line->total_seconds >= DRAWN_SHARE * drawing->times->seconds ||
            (line->ran_on >> EXEC_SPARK & 1) || line_key(stop) == line_key(line->location));
}

static void link_lines(struct drawing *drawing, uint32_t from, uint32_t to, enum edge_kind kind) {
    if (from != NO_INDEX && to != NO_INDEX && from != to)
        graph_add_edge(drawing->graph, (struct graph_edge){.from = from, .to = to, .kind = kind});
}

/* Gives each line its cluster, by the first context in which it ran. */
static uint32_t *place_lines(struct drawing *drawing) {
    const struct line_times *times = drawing->times;
    const struct run_record *record = times->record;
    uint32_t *clusters = NEW_ARRAY(drawing->arena, uint32_t, record->nodes.count);
    uint32_t *homes = arena_indices(drawing->arena, times->lines.count);
    for (uint32_t at = 1; at < record->nodes.count; at++) {
        const struct timed_node *node = &record->nodes.items[at];
        bool opens = (node->kind == TIMED_FUNCTION || timed_is_loop(node->kind)) &&
                     node->location.first && !times->is_folded[at];
        clusters[at] =
            opens ? cluster_of(drawing, at, clusters[node->parent]) : clusters[node->parent];
        if (opens || homes[times->node_line[at]] == NO_INDEX)
            homes[times->node_line[at]] = clusters[at];
    }
    return homes;
}

/* In the script's order within each function. */
static void add_lines(struct drawing *drawing, const uint32_t *homes) {
    const struct line_times *times = drawing->times;
    const struct graph_cluster *clusters = drawing->graph->clusters.items;
    uint32_t *latest = arena_indices(drawing->arena, drawing->graph->clusters.count);
    for (uint32_t at = 0; at < times->lines.count; at++) {
        if (!is_drawn(drawing, &times->lines.items[at]))
            continue;
        uint32_t node = add_node(drawing, &times->lines.items[at], homes[at]), function = homes[at];
        drawing->node_of_line[at] = node;
        while (function && clusters[function].kind != CLUSTER_FUNCTION)
            function = clusters[function].parent;
        link_lines(drawing, latest[function], node, EDGE_CONTROL);
        latest[function] = node;
    }
}

static void add_calls_and_causes(struct drawing *drawing) {
    const struct line_times *times = drawing->times;
    for (uint32_t at = 1; at < times->record->nodes.count; at++) {
        const struct timed_node *node = &times->record->nodes.items[at];
        uint32_t here = drawing->node_of_line[times->node_line[at]];
        if (node->kind == TIMED_FUNCTION)
            link_lines(drawing, drawing->node_of_line[times->node_line[node->parent]], here,
                       EDGE_CALL);
        VEC_EACH (cause, node->causes) {
            const struct line_time *line = line_time_at(times, *cause);
            if (line)
                link_lines(drawing, drawing->node_of_line[line - times->lines.items], here,
                           EDGE_TRANSFER);
        }
    }
}

struct graph *record_graph(struct arena *arena, const struct line_times *times,
                           uint32_t max_nodes) {
    struct drawing drawing = {arena,
                              times,
                              graph_create(arena, record_title(arena, times)),
                              .hottest = 1e-9,
                              .node_of_line = arena_indices(arena, times->lines.count),
                              .cluster_of_line = NEW_ARRAY(arena, uint32_t, times->lines.count)};
    drawing.graph->heat_meaning = "the line's own time";
    VEC_EACH (line, times->lines)
        drawing.hottest = fmax(drawing.hottest, line->seconds);
    add_lines(&drawing, place_lines(&drawing));
    add_calls_and_causes(&drawing);
    if (drawing.graph->nodes.count + 1 < times->lines.count)
        graph_note(drawing.graph, "Lines under %s of the time are left out.",
                   format_percent(DRAWN_SHARE).text);
    graph_merge_edges(drawing.graph);
    return graph_fold(drawing.graph, (struct fold_rule){max_nodes, "line", format_seconds});
}
