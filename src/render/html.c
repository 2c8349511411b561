/* Documents as one self-contained page. The answer is plain HTML; the script under web/ draws the
 * figures and, for a document with a subject, the explorer. */
#include "render/html.h"

/* A browser has to stay responsive, whatever the document. */
enum {
    MAX_TABLE_ROWS = 3000,
    MAX_ANSWER_BYTES = 4 << 20,
    MAX_TEXT_COLUMNS = 100000,
    MAX_FIGURE_NODES = 1000,
    MAX_ANSWER_NODES = 4000,
};

enum { WIDEST_UNWRAPPED = 44, WIDEST_CELL = 4000, DEEPEST_DRAWN = 24 };

#define DATA "<script type=\"application/json\""
#define END_FIGURE "</script>\n</figure>\n"

struct html_renderer {
    struct arena *arena;
    struct writer *out;
    struct writer *body; /* held back, so that a failure leaves no half of a page */
    const char *title;
    struct layout_engine *engine;
    uint32_t drawn_nodes;
    bool in_section;
    bool cut_short;
};

static void close_section(struct html_renderer *renderer) {
    if (renderer->in_section)
        write_text(renderer->body, "</section>\n");
    renderer->in_section = false;
}

static bool has_room(struct html_renderer *renderer) {
    renderer->cut_short |= renderer->body->length > MAX_ANSWER_BYTES;
    return !renderer->cut_short;
}

/* Whether an element may follow. All but titles stand in a section. */
static bool begin_element(struct html_renderer *renderer) {
    if (!has_room(renderer))
        return false;
    if (!renderer->in_section)
        write_text(renderer->body, "<section>\n");
    renderer->in_section = true;
    return true;
}

static void write_element(struct html_renderer *renderer, const char *tag, const char *classes,
                          const char *text) {
    write_format(renderer->body, *classes ? "<%s class=\"%s\">" : "<%s>%s", tag, classes);
    write_xml_text(renderer->body, text_shorten(renderer->arena, text, MAX_TEXT_COLUMNS));
    write_format(renderer->body, "</%s>\n", tag);
}

static void heading(void *state, unsigned level, const char *text) {
    struct html_renderer *renderer = state;
    if (level <= 2)
        close_section(renderer);
    if (level <= 1 ? has_room(renderer) : begin_element(renderer))
        write_element(renderer, level <= 1 ? "h1" : level == 2 ? "h2" : "h3", "", text);
}

static void paragraph(void *state, enum tone tone, const char *text) {
    if (begin_element(state))
        write_element(state, "p", tone_name(tone), text);
}

static void write_phrases(struct writer *out, phrase_vec phrases) {
    VEC_EACH (phrase, phrases) {
        if (phrase->link)
            write_format(out, "<a href=\"%s\">", phrase->link);
        write_text(out, phrase->is_code ? "<code>" : "");
        write_xml_text(out, phrase->text);
        write_text(out, phrase->is_code ? "</code>" : "");
        write_text(out, phrase->link ? "</a>" : "");
    }
}

static void prose(void *state, phrase_vec phrases) {
    struct html_renderer *renderer = state;
    if (!begin_element(renderer))
        return;
    write_text(renderer->body, "<p class=\"prose\">");
    write_phrases(renderer->body, phrases);
    write_text(renderer->body, "</p>\n");
}

static void list(void *state, const struct list_item *items, size_t count) {
    struct html_renderer *renderer = state;
    string_vec open = {0};
    if (!begin_element(renderer))
        return;
    for (size_t at = 0; at <= count; at++) {
        while (open.count > (at < count ? items[at].depth + 1 : 0))
            write_format(renderer->body, "</%s>\n", open.items[--open.count]);
        if (at == count)
            break;
        if (open.count <= items[at].depth) {
            VEC_PUSH(renderer->arena, open, items[at].is_numbered ? "ol" : "ul");
            write_format(renderer->body, "<%s class=\"prose\">", VEC_LAST(open));
        }
        write_text(renderer->body, "<li>");
        write_phrases(renderer->body, items[at].phrases);
    }
}

static void anchor(void *state, const char *name) {
    struct html_renderer *renderer = state;
    if (begin_element(renderer))
        write_format(renderer->body, "<div id=\"%s\"></div>\n", name);
}

static void code(void *state, const char *text) {
    if (begin_element(state))
        write_element(state, "pre", "", text);
}

static const char *column_class(const struct column *column) {
    return column->style == COLUMN_NUMBER ? "number" : column->style == COLUMN_CODE ? "code" : "";
}

static void write_titles(struct writer *out, const struct table *table) {
    write_text(out, "<thead><tr>");
    for (uint32_t at = 0; at < table->column_count; at++) {
        const struct column *column = &table->columns[at];
        write_text(out, column->style == COLUMN_NUMBER ? "<th class=\"number\">" : "<th>");
        write_xml_text(out, column->title ? column->title : "");
        write_text(out, "</th>");
    }
    write_text(out, "</tr></thead>\n");
}

static void write_cell(struct writer *out, const struct table *table, const struct row *row,
                       uint32_t index) {
    const struct column *column = &table->columns[index];
    const struct cell *cell = &table->cells.items[row->first_cell + index];
    const char *text = text_printable(table->arena, cell->text);
    bool runs_on = index + 1 == row->cell_count && row->cell_count < table->column_count &&
                   column->style != COLUMN_NUMBER;
    write_format(out, "<td class=\"%s %s%s\"", column_class(column), tone_name(cell->tone),
                 text_width(text) > WIDEST_UNWRAPPED ? " long" : "");
    if (runs_on)
        write_format(out, " colspan=\"%u\"", table->column_count - index);
    write_char(out, '>');
    if (cell->bar > 0)
        write_format(out, "<span class=\"bar %s\" style=\"--share:%s\"></span>",
                     tone_name(cell->tone), format_decimal(cell->bar, 3).text);
    if (cell->phrases)
        write_phrases(out, *cell->phrases);
    else
        write_xml_text(out, text_shorten(table->arena, text, WIDEST_CELL));
    write_text(out, "</td>");
}

static void table(void *state, const struct table *table) {
    struct html_renderer *renderer = state;
    struct writer *out = renderer->body;
    uint32_t shown = smaller(table->rows.count, MAX_TABLE_ROWS);
    if (!begin_element(renderer))
        return;
    write_format(out, "<div class=\"table%s\"><table>\n",
                 table->is_tree      ? " tree"
                 : table->is_map     ? " map"
                 : table->is_listing ? " listing"
                                     : "");
    if (table->has_titles)
        write_titles(out, table);
    VEC_RANGE (row, table->rows, 0, shown) {
        write_text(out, "<tr");
        if (row->line && row->cell_count)
            write_format(out, " data-line=\"%u\"", row->line);
        if (row->depth)
            write_format(out, " style=\"--depth:%u\"", smaller(row->depth, DEEPEST_DRAWN));
        write_text(out, row->cell_count ? ">" : "><td> </td>");
        for (uint32_t column = 0; column < row->cell_count; column++)
            write_cell(out, table, row, column);
        write_text(out, "</tr>\n");
    }
    write_text(out, "</table></div>\n");
    if (shown < table->rows.count)
        paragraph(state, TONE_NOTE,
                  arena_format(table->arena, "The first %s of %s rows. Text output has them all.",
                               format_count(shown).text, format_count(table->rows.count).text));
}

/* Up to its JSON, which the script reads. */
static void begin_figure(struct html_renderer *renderer, const char *kind, const char *title) {
    write_format(renderer->body, "<figure class=\"%s\">", kind);
    write_element(renderer, "figcaption", "", title ? title : "");
    write_text(renderer->body, DATA ">");
}

static void chart(void *state, const struct chart *chart) {
    struct html_renderer *renderer = state;
    if (!begin_element(renderer))
        return;
    begin_figure(renderer, "chart", chart->title);
    html_chart_json(&(struct json){renderer->body}, NULL, chart);
    write_text(renderer->body, END_FIGURE);
}

static void flame(void *state, const char *title, stack_frames frames) {
    struct html_renderer *renderer = state;
    if (!begin_element(renderer))
        return;
    begin_figure(renderer, "flame", title);
    html_flame_json(&(struct json){renderer->body}, renderer->arena, frames);
    write_text(renderer->body, END_FIGURE);
}

static void plot(void *state, const struct plot *plot) {
    struct html_renderer *renderer = state;
    if (!begin_element(renderer))
        return;
    write_text(renderer->body, "<div class=\"plot\">");
    write_plot_svg(renderer->body, plot);
    write_text(renderer->body, "</div>\n");
}

static void graph(void *state, const struct graph *graph) {
    struct html_renderer *renderer = state;
    if (!graph->nodes.count || !begin_element(renderer))
        return;
    if (renderer->drawn_nodes > MAX_ANSWER_NODES) {
        paragraph(state, TONE_NOTE, "The page has no room for this graph. --svg draws it.");
        return;
    }
    const struct graph *bounded =
        graph_fold(graph_copy(renderer->arena, graph), (struct fold_rule){MAX_FIGURE_NODES});
    renderer->drawn_nodes += bounded->nodes.count;
    begin_figure(renderer, "graph", graph->title);
    html_graph_json(&(struct json){renderer->body}, renderer->arena, renderer->engine, bounded);
    write_text(renderer->body, END_FIGURE);
}

static void write_exploration(struct html_renderer *renderer,
                              const struct exploration *exploration) {
    struct json json = {renderer->body};
    write_format(json.out, DATA " id=\"plan-data\">%s</script>\n" DATA " id=\"figure-data\">",
                 exploration->plan_json);
    json_open_row(&json, NULL);
    if (exploration->memory)
        html_chart_json(&json, "memory", exploration->memory);
    json_open_list(&json, "graphs");
    VEC_EACH (graph, exploration->graphs)
        html_graph_json(&json, renderer->arena, renderer->engine, *graph);
    json_close(&json);
    json_close(&json);
    write_text(json.out, "</script>\n");
}

static void write_head(struct writer *out, const char *title) {
    write_format(out,
                 "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
                 "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
                 "script-src 'sha256-%s'; style-src 'unsafe-inline'; img-src data:; "
                 "base-uri 'none'; form-action 'none'\">\n",
                 html_script_digest);
    /* Without an icon of its own, a browser asks the server for one. */
    write_text(out, "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                    "<link rel=\"icon\" href=\"data:,\">\n<title>");
    write_xml_text(out, title);
    write_format(out, "</title>\n<style>\n%s\n</style>\n</head>\n", html_style);
}

static void finish(void *state, const struct exploration *exploration) {
    struct html_renderer *renderer = state;
    close_section(renderer);
    if (renderer->cut_short)
        write_element(
            renderer, "p", "note",
            "The answer is too long for a page and ends here. Text output has all of it.");
    write_text(renderer->body, "</div>\n<aside id=\"margin\"></aside>\n</main>\n");
    if (exploration)
        write_exploration(renderer, exploration);

    struct writer *out = renderer->out;
    write_head(out, renderer->title);
    write_format(out, "<body>\n%s\n<main id=\"answer\" tabindex=\"0\">\n<div id=\"document\">\n",
                 html_shell);
    write_text(out, "<noscript><p class=\"note\">Graphs, charts and the explorer need JavaScript."
                    "</p></noscript>\n");
    write_bytes(out, renderer->body->buffer, renderer->body->length);
    write_format(out, "<script type=\"module\">%s</script>\n</body>\n</html>\n", html_script);
}

struct document *html_document(struct arena *arena, struct writer *out, const char *title) {
    static const struct document_format format = {heading, paragraph, code,  table,  chart, prose,
                                                  list,    anchor,    graph, finish, plot,  flame};
    return NEW_WITH(arena, struct document, arena, &format,
                    NEW_WITH(arena, struct html_renderer, arena, out, writer_to_memory(arena),
                             arena_copy_text(arena, title), layout_engine_create(arena)));
}
