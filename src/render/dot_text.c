/* The labels and the legend that Graphviz is given. */
#include "render/dot.h"
#include "render/palette.h"

enum {
    LABEL_COLUMNS = 46,
    NOTE_COLUMNS = 130,
    LABEL_LINES = 8,
    LEGEND_COLUMNS = 8,
    /* dot's lexer gives up on an unbroken run of 16 KB, and escapes make text six times longer. */
    TOOLTIP_LINE_BYTES = 1000,
    TOOLTIP_BYTES = 8000,
    LINE_BYTES = 600,
    NAME_BYTES = 1000,
};

/* A browser would drop a plain space at the edge of a text. */
#define PAD "\u00a0"
#define LEFT " ALIGN=\"LEFT\""
#define TABLE "<TABLE BORDER=\"0\" CELLSPACING=\"0\" CELLPADDING=\"0\">"

/* The length of the start of `text` that ends before a newline and within `limit` bytes. */
static size_t line_length(const char *text, size_t limit) {
    size_t length = 0;
    while (text[length] && text[length] != '\n' && length < limit) {
        uint32_t character;
        length += utf8_decode(text + length, 4, &character);
    }
    return length;
}

/* `text` is printable. Plain strings get entities too: Graphviz 2.42 confuses a plain string with
 * an equal HTML-like one. */
static void write_escaped(struct writer *out, const char *text, size_t backslashes) {
    static const char *const entities[128] = {
        ['&'] = "&amp;", ['<'] = "&lt;", ['>'] = "&gt;", ['"'] = "&quot;", [']'] = "&#93;"};
    for (; *text; text++) {
        unsigned char byte = (unsigned char)*text;
        if (byte == '\\')
            write_repeated(out, '\\', backslashes);
        else if (byte < COUNT_OF(entities) && entities[byte])
            write_text(out, entities[byte]);
        else
            write_char(out, *text);
    }
}

const char *dot_plain_label(struct arena *arena, const char *text, size_t columns) {
    struct writer *out = writer_to_memory(arena);
    text = text_printable(arena, text);
    /* Zero-width characters fill no column, so bytes are bounded too. */
    text = arena_copy(arena, text, line_length(text, LINE_BYTES));
    write_escaped(out, text_shorten(arena, text, columns), 2);
    return writer_text(out);
}

const char *dot_tooltip(struct arena *arena, const char *text) {
    struct writer *out = writer_to_memory(arena);
    const char *start = text;
    while (*text && text - start < TOOLTIP_BYTES) {
        size_t length = line_length(text, TOOLTIP_LINE_BYTES);
        write_escaped(out, text_printable(arena, arena_copy(arena, text, length)), 4);
        text += length + (text[length] == '\n');
        if (*text)
            write_text(out, "\\n");
    }
    if (*text)
        write_text(out, "…");
    return writer_text(out);
}

const char *dot_name(struct arena *arena, const char *name) {
    /* cgraph keeps names that start with % for itself, and SVG output passes entities through. */
    bool is_safe = *name && *name != '%' && *name != '<' && strlen(name) <= NAME_BYTES &&
                   !strpbrk(name, "\\&") && text_printable(arena, name) == name;
    return is_safe ? name : NULL;
}

struct font {
    double size;
    const char *colour;
    bool bold;
};

static const char *cell(struct arena *arena, const char *attributes, const char *text,
                        size_t columns, struct font font) {
    return arena_format(arena, "<TD%s><FONT POINT-SIZE=\"%s\" COLOR=\"%s\">%s%s%s</FONT></TD>",
                        attributes, format_decimal(font.size, 0).text, font.colour,
                        font.bold ? "<B>" : "", dot_plain_label(arena, *text ? text : " ", columns),
                        font.bold ? "</B>" : "");
}

static void write_row(struct writer *out, const char *attributes, const char *text, size_t columns,
                      struct font font) {
    write_format(out, "<TR>%s</TR>", cell(out->arena, attributes, text, columns, font));
}

/* "" without a text. */
static const char *chip(struct arena *arena, const char *text, const char *colour, double size) {
    if (!text)
        return "";
    return cell(arena, arena_format(arena, " BGCOLOR=\"%s\"", colour),
                arena_format(arena, PAD "%s" PAD, text), LABEL_COLUMNS,
                (struct font){size, COLOUR_PAPER, true});
}

/* Graphviz widens all columns of an inner table alike: empty ones take the slack. */
#define SLACK(columns) "<TD COLSPAN=\"" #columns "\"></TD>"
#define CHIPS "<TR><TD><TABLE BORDER=\"0\" CELLSPACING=\"0\" CELLPADDING=\"1\"><TR>"
#define END_CHIPS "</TR></TABLE></TD></TR>"

static void write_title(struct writer *out, const struct graph_node *node, struct font font,
                        double chip_size) {
    struct arena *arena = out->arena;
    const char *title = node->title ? node->title : "";
    if (node->mark || node->badge)
        write_format(out, CHIPS "%s%s" END_CHIPS,
                     chip(arena, mark_tag(node->mark), mark_paint(node->mark).stroke, chip_size),
                     chip(arena, node->badge, COLOUR_INK, chip_size + 1));
    if (exec_tag(node->exec))
        write_format(out, CHIPS SLACK(4) "%s%s" SLACK(4) END_CHIPS,
                     chip(arena, exec_tag(node->exec), exec_paint(node->exec).stroke, chip_size),
                     cell(arena, "", arena_format(arena, PAD "%s", title), LABEL_COLUMNS, font));
    else
        write_row(out, "", title, LABEL_COLUMNS, font);
}

const char *dot_node_label(struct arena *arena, const struct graph_node *node,
                           const char *location) {
    struct writer *out = writer_to_memory(arena);
    struct node_style style = node_style_of(node);
    bool is_minor = node->quiet || node->kind == NODE_VALUE;
    bool stands_out =
        node->scale > 0 || node->large || exec_tag(node->exec) || node->mark || node->heat > 0;
    double zoom = 1 + fmin(2, fmax(0, node->scale));
    struct font title = {is_minor ? 12 : 14 * zoom, style.ink,
                         !is_minor && (stands_out || node->kind == NODE_FUNCTION)};
    struct font detail = {11 * (1 + zoom) / 2, stands_out ? style.ink : COLOUR_MUTED, false};
    write_title(out, node, title, 9 * sqrt(zoom));
    string_vec details = text_split_lines(arena, node->detail);
    VEC_RANGE (line, details, 0, smaller(details.count, LABEL_LINES))
        if (**line)
            write_row(out, "", *line, LABEL_COLUMNS + 8, detail);
    if (location)
        write_row(out, "", location, LABEL_COLUMNS, detail);
    return arena_format(arena, TABLE "%s</TABLE>", writer_text(out));
}

const char *dot_cluster_label(struct arena *arena, const struct graph_cluster *cluster) {
    static const struct font fonts[CLUSTER_KIND_COUNT] = {
        [CLUSTER_GROUP] = {11, COLOUR_MUTED, false},
        [CLUSTER_FUNCTION] = {18, COLOUR_INK, true},
        [CLUSTER_LOOP] = {14, COLOUR_BLUE, true},
        [CLUSTER_BRANCH] = {12, "#6b6655", false},
    };
    struct writer *out = writer_to_memory(arena);
    const char *title =
        arena_format(arena, "%s%s", cluster->mark ? PAD : "", cluster->title ? cluster->title : "");
    write_format(out, TABLE "<TR>%s%s</TR>",
                 chip(arena, mark_tag(cluster->mark), mark_paint(cluster->mark).stroke, 10),
                 cell(arena, LEFT, title, LABEL_COLUMNS + 14, fonts[cluster->kind]));
    if (cluster->subtitle)
        write_row(out, cluster->mark ? LEFT " COLSPAN=\"2\"" : LEFT, cluster->subtitle,
                  LABEL_COLUMNS, fonts[CLUSTER_GROUP]);
    /* Room for the heads of the arrows into its first nodes. */
    write_text(out, "<TR><TD HEIGHT=\"12\"></TD></TR></TABLE>");
    return writer_text(out);
}

struct legend {
    struct writer *out;
    unsigned entries;
    double size;
};

/* Each row is a table, so that its entries need not line up with those of the next. */
#define LEGEND_ROW CHIPS "<TD><TABLE BORDER=\"0\" CELLSPACING=\"3\" CELLPADDING=\"1\"><TR>"
#define END_LEGEND_ROW "</TR></TABLE></TD>" SLACK(100) END_CHIPS

/* `sample` is one or more cells. */
static void explain(struct legend *legend, const char *sample, const char *meaning) {
    struct arena *arena = legend->out->arena;
    if (legend->entries % LEGEND_COLUMNS == 0)
        write_text(legend->out, legend->entries ? END_LEGEND_ROW LEGEND_ROW : LEGEND_ROW);
    legend->entries++;
    write_format(legend->out, "%s%s", sample,
                 cell(arena, LEFT, arena_format(arena, "%s" PAD PAD PAD, meaning), NOTE_COLUMNS,
                      (struct font){legend->size, COLOUR_MUTED}));
}

static const char *swatch(const struct legend *legend, struct paint paint, const char *word) {
    struct arena *arena = legend->out->arena;
    const char *attributes =
        arena_format(arena, " BORDER=\"1\" COLOR=\"%s\" BGCOLOR=\"%s\"", paint.stroke, paint.fill);
    return cell(arena, attributes, arena_format(arena, PAD "%s" PAD, word), LABEL_COLUMNS,
                (struct font){legend->size - 2, COLOUR_INK, true});
}

static void explain_line(struct legend *legend, const char *sample, const char *colour,
                         const char *meaning) {
    struct font font = {legend->size, colour, true};
    explain(legend, cell(legend->out->arena, "", sample, LABEL_COLUMNS, font), meaning);
}

static void explain_nodes(struct legend *legend, const struct graph *graph) {
    static const char *const places[EXEC_TYPE_COUNT] = {[EXEC_SPARK] = "on the cluster",
                                                        [EXEC_MR] = "MapReduce job",
                                                        [EXEC_GPU] = "on the GPU",
                                                        [EXEC_FED] = "at federated sites",
                                                        [EXEC_OOC] = "out of core"};
    bool has_exec[EXEC_TYPE_COUNT] = {0}, has_heat = false, has_large = false, has_loop = false;
    VEC_EACH (cluster, graph->clusters)
        has_loop |= cluster->kind == CLUSTER_LOOP;
    VEC_EACH (node, graph->nodes) {
        has_exec[node->exec] = true;
        has_heat |= node->heat > 0;
        has_large |= node->exec == EXEC_CP && node->large && !node->mark && !(node->heat > 0);
    }
    if (has_exec[EXEC_CP] && !has_heat)
        explain(legend, swatch(legend, exec_paint(EXEC_CP), "  "), "local");
    if (has_large)
        explain(legend, swatch(legend, LARGE_DATA_PAINT, "  "), "local, large data");
    for (enum exec_type exec = 0; exec < EXEC_TYPE_COUNT; exec++)
        if (has_exec[exec] && exec_tag(exec))
            explain(legend, swatch(legend, exec_paint(exec), exec_tag(exec)), places[exec]);
    if (has_heat)
        explain(
            legend,
            arena_format(legend->out->arena, "%s%s%s",
                         swatch(legend, (struct paint){heat_colour(0).text, COLOUR_LINE}, "low"),
                         swatch(legend, (struct paint){heat_colour(0.5).text, COLOUR_LINE}, "  "),
                         swatch(legend, (struct paint){heat_colour(1).text, COLOUR_LINE}, "high")),
            graph->heat_meaning ? graph->heat_meaning : "cost");
    if (has_loop)
        explain(legend,
                swatch(legend, cluster_paint(&(struct graph_cluster){.kind = CLUSTER_LOOP}), "  "),
                "loop");
}

static void explain_edges(struct legend *legend, const struct graph *graph) {
    bool has_kind[EDGE_KIND_COUNT] = {0}, has_hot = false, has_width = false;
    size_t kinds_used = 0;
    VEC_EACH (edge, graph->edges) {
        kinds_used += !has_kind[edge->kind];
        has_kind[edge->kind] = true;
        has_hot |= edge->hot;
        has_width |= edge->weight > 0;
    }
    has_kind[EDGE_DATA] &= kinds_used > 1; /* alone, plain arrows explain themselves */
    for (enum edge_kind kind = 0; kind < EDGE_KIND_COUNT; kind++)
        if (has_kind[kind])
            explain_line(legend, edge_looks[kind].sample,
                         edge_style_of(graph, &(struct graph_edge){.kind = kind}, 0).colour,
                         edge_looks[kind].meaning);
    if (has_hot)
        explain_line(legend, "▬▬", COLOUR_VERMILION, "hot edge");
    if (has_width && graph->weight_meaning)
        explain_line(legend, "▬▬", COLOUR_LINE,
                     arena_format(legend->out->arena, "width: %s", graph->weight_meaning));
    if (graph->omitted_edges)
        explain_line(legend, format_count(graph->omitted_edges).text, COLOUR_MUTED,
                     arena_format(legend->out->arena, "minor edge%s not drawn",
                                  plural(graph->omitted_edges)));
}

const char *dot_graph_label(struct arena *arena, const struct graph *graph) {
    /* A large picture is shrunk to fit the screen, and its heading must survive that. */
    double zoom = fmin(2, fmax(1, sqrt(graph->nodes.count / 18.0)));
    struct writer *out = writer_to_memory(arena);
    if (graph->title)
        write_row(out, LEFT, graph->title, NOTE_COLUMNS,
                  (struct font){18 * zoom, COLOUR_INK, true});
    VEC_EACH (note, graph->notes)
        write_row(out, LEFT, *note, NOTE_COLUMNS, (struct font){13 * zoom, COLOUR_INK, false});
    struct legend legend = {out, 0, 11 * zoom};
    explain_nodes(&legend, graph);
    explain_edges(&legend, graph);
    if (legend.entries)
        write_text(out, END_LEGEND_ROW);
    if (!out->length)
        return NULL;
    return arena_format(arena,
                        "<TABLE BORDER=\"0\" CELLSPACING=\"2\" CELLPADDING=\"0\">%s"
                        "<TR><TD HEIGHT=\"8\"></TD></TR></TABLE>",
                        writer_text(out));
}
