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

/* Zero-width characters fill no column, so bytes are bounded too. */
static const char *bounded_line(struct arena *arena, const char *text, size_t columns) {
    const char *printable = text_printable(arena, text);
    return text_shorten(arena, arena_copy(arena, printable, line_length(printable, LINE_BYTES)),
                        columns);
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
    write_escaped(out, bounded_line(arena, text, columns), 2);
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

static void write_span(struct writer *out, const char *text, size_t columns, struct font font) {
    write_format(out, "<FONT POINT-SIZE=\"%s\" COLOR=\"%s\">%s", format_decimal(font.size, 0).text,
                 font.colour, font.bold ? "<B>" : "");
    write_escaped(out, *text ? bounded_line(out->arena, text, columns) : " ", 2);
    write_text(out, font.bold ? "</B></FONT>" : "</FONT>");
}

static void write_row(struct writer *out, const char *align, const char *text, size_t columns,
                      struct font font) {
    write_format(out, "<TR><TD%s>", align);
    write_span(out, text, columns, font);
    write_text(out, "</TD></TR>");
}

static void write_chip(struct writer *out, const char *text, const char *colour, double size) {
    if (!text)
        return;
    write_format(out, "<TD BGCOLOR=\"%s\">", colour);
    write_span(out, arena_format(out->arena, PAD "%s" PAD, text), LABEL_COLUMNS,
               (struct font){size, COLOUR_PAPER, true});
    write_text(out, "</TD>");
}

/* Graphviz stretches an inner table by widening all its columns alike: empty ones take the slack.
 */
#define SLACK(columns) "<TD COLSPAN=\"" #columns "\"></TD>"
#define CHIPS "<TR><TD><TABLE BORDER=\"0\" CELLSPACING=\"0\" CELLPADDING=\"1\"><TR>"
#define END_CHIPS "</TR></TABLE></TD></TR>"

static void write_title(struct writer *out, const struct graph_node *node, struct font font,
                        double chip_size) {
    const char *title = node->title ? node->title : "";
    if (node->mark || node->badge) {
        write_text(out, CHIPS);
        write_chip(out, mark_tag(node->mark), mark_paint(node->mark).stroke, chip_size);
        write_chip(out, node->badge, COLOUR_INK, chip_size + 1);
        write_text(out, END_CHIPS);
    }
    if (!exec_tag(node->exec)) {
        write_row(out, "", title, LABEL_COLUMNS, font);
        return;
    }
    write_text(out, CHIPS SLACK(4));
    write_chip(out, exec_tag(node->exec), exec_paint(node->exec).stroke, chip_size);
    write_text(out, "<TD>");
    write_span(out, arena_format(out->arena, PAD "%s", title), LABEL_COLUMNS, font);
    write_text(out, "</TD>" SLACK(4) END_CHIPS);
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
    write_text(out, TABLE);
    write_title(out, node, title, 9 * sqrt(zoom));
    string_vec details = text_split_lines(arena, node->detail);
    VEC_RANGE (line, details, 0, smaller(details.count, LABEL_LINES))
        if (**line)
            write_row(out, "", *line, LABEL_COLUMNS + 8, detail);
    if (location)
        write_row(out, "", location, LABEL_COLUMNS, detail);
    write_text(out, "</TABLE>");
    return writer_text(out);
}

const char *dot_cluster_label(struct arena *arena, const struct graph_cluster *cluster) {
    static const struct font fonts[CLUSTER_KIND_COUNT] = {
        [CLUSTER_GROUP] = {11, COLOUR_MUTED, false},
        [CLUSTER_FUNCTION] = {18, COLOUR_INK, true},
        [CLUSTER_LOOP] = {14, COLOUR_BLUE, true},
        [CLUSTER_BRANCH] = {12, "#6b6655", false},
    };
    struct writer *out = writer_to_memory(arena);
    write_text(out, TABLE "<TR>");
    write_chip(out, mark_tag(cluster->mark), mark_paint(cluster->mark).stroke, 10);
    write_text(out, "<TD ALIGN=\"LEFT\">");
    const char *title = cluster->title ? cluster->title : "";
    write_span(out, cluster->mark ? arena_format(arena, PAD "%s", title) : title,
               LABEL_COLUMNS + 14, fonts[cluster->kind]);
    write_text(out, "</TD></TR>");
    if (cluster->subtitle)
        write_row(out, cluster->mark ? " ALIGN=\"LEFT\" COLSPAN=\"2\"" : " ALIGN=\"LEFT\"",
                  cluster->subtitle, LABEL_COLUMNS, fonts[CLUSTER_GROUP]);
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

static void begin_entry(struct legend *legend) {
    if (legend->entries % LEGEND_COLUMNS == 0) {
        write_text(legend->out, legend->entries ? END_LEGEND_ROW : "");
        write_text(legend->out, LEGEND_ROW);
    }
    legend->entries++;
}

static void end_entry(struct legend *legend, const char *meaning) {
    write_text(legend->out, "<TD ALIGN=\"LEFT\">");
    write_span(legend->out, arena_format(legend->out->arena, "%s" PAD PAD PAD, meaning),
               NOTE_COLUMNS, (struct font){legend->size, COLOUR_MUTED, false});
    write_text(legend->out, "</TD>");
}

static void write_swatch(struct legend *legend, struct paint paint, const char *word) {
    write_format(legend->out, "<TD BORDER=\"1\" COLOR=\"%s\" BGCOLOR=\"%s\">", paint.stroke,
                 paint.fill);
    write_span(legend->out, arena_format(legend->out->arena, PAD "%s" PAD, word), LABEL_COLUMNS,
               (struct font){legend->size - 2, COLOUR_INK, true});
    write_text(legend->out, "</TD>");
}

static void explain_paint(struct legend *legend, struct paint paint, const char *word,
                          const char *meaning) {
    begin_entry(legend);
    write_swatch(legend, paint, word);
    end_entry(legend, meaning);
}

static void explain_line(struct legend *legend, const char *sample, const char *colour,
                         const char *meaning) {
    begin_entry(legend);
    write_text(legend->out, "<TD>");
    write_span(legend->out, sample, LABEL_COLUMNS, (struct font){legend->size, colour, true});
    write_text(legend->out, "</TD>");
    end_entry(legend, meaning);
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
        explain_paint(legend, exec_paint(EXEC_CP), "  ", "local");
    if (has_large)
        explain_paint(legend, node_style_of(&(struct graph_node){.large = true}).paint, "  ",
                      "local, large data");
    for (enum exec_type exec = 0; exec < EXEC_TYPE_COUNT; exec++)
        if (has_exec[exec] && exec_tag(exec))
            explain_paint(legend, exec_paint(exec), exec_tag(exec), places[exec]);
    if (has_heat) {
        static const char *const steps[] = {"low", "  ", "high"};
        begin_entry(legend);
        for (size_t step = 0; step < COUNT_OF(steps); step++)
            write_swatch(legend, (struct paint){heat_colour((double)step / 2).text, COLOUR_LINE},
                         steps[step]);
        end_entry(legend, graph->heat_meaning ? graph->heat_meaning : "cost");
    }
    if (has_loop)
        explain_paint(legend, cluster_paint(&(struct graph_cluster){.kind = CLUSTER_LOOP}), "  ",
                      "loop");
}

static void explain_edges(struct legend *legend, const struct graph *graph) {
    static const struct {
        const char *sample, *meaning;
    } kinds[EDGE_KIND_COUNT] = {
        [EDGE_DATA] = {"—›", "data"},
        [EDGE_CONTROL] = {"—»", "runs next"},
        [EDGE_CALL] = {"—▷", "call"},
        [EDGE_LOOP_CALL] = {"▬▷▷", "call from a loop"},
        [EDGE_RECURSIVE] = {"- -▷", "recursion"},
        [EDGE_REPEAT] = {"- -›", "next iteration"},
        [EDGE_TRANSFER] = {"—◆", "cluster ↔ driver"},
    };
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
            explain_line(legend, kinds[kind].sample,
                         edge_style_of(graph, &(struct graph_edge){.kind = kind}, 0).colour,
                         kinds[kind].meaning);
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
    const char *left = " ALIGN=\"LEFT\"";
    if (graph->title)
        write_row(out, left, graph->title, NOTE_COLUMNS,
                  (struct font){18 * zoom, COLOUR_INK, true});
    VEC_EACH (note, graph->notes)
        write_row(out, left, *note, NOTE_COLUMNS, (struct font){13 * zoom, COLOUR_INK, false});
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
