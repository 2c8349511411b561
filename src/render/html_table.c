/* A document's table as HTML. */
#include "render/html.h"
#include "render/xml.h"

enum { WIDEST_UNWRAPPED = 44, WIDEST_CELL = 4000, DEEPEST_DRAWN = 24 };

void write_html_phrases(struct writer *out, phrase_vec phrases) {
    VEC_EACH (phrase, phrases) {
        if (phrase->link)
            write_format(out, "<a href=\"%s\">", phrase->link);
        write_text(out, phrase->is_code ? "<code>" : "");
        write_xml_text(out, phrase->text);
        write_text(out, phrase->is_code ? "</code>" : "");
        write_text(out, phrase->link ? "</a>" : "");
    }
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
    bool is_bar = column->style == COLUMN_BAR && !*text;
    bool runs_on = index + 1 == row->cell_count && row->cell_count < table->column_count &&
                   column->style != COLUMN_NUMBER;
    write_format(out, "<td class=\"%s %s%s\"", column_class(column), tone_name(cell->tone),
                 text_width(text) > WIDEST_UNWRAPPED ? " long" : "");
    if (runs_on)
        write_format(out, " colspan=\"%u\"", table->column_count - index);
    write_char(out, '>');
    if (is_bar && cell->bar > 0)
        write_format(out, "<span class=\"bar %s\" style=\"--share:%s\"></span>",
                     tone_name(cell->tone), format_decimal(cell->bar, 3).text);
    if (cell->phrases)
        write_html_phrases(out, *cell->phrases);
    else
        write_xml_text(out, text_shorten(table->arena, text, WIDEST_CELL));
    write_text(out, "</td>");
}

void write_html_table(struct writer *out, const struct table *table, uint32_t row_count) {
    write_format(out, "<div class=\"table%s\"><table>\n",
                 table->is_tree      ? " tree"
                 : table->is_map     ? " map"
                 : table->is_listing ? " listing"
                                     : "");
    if (table->has_titles)
        write_titles(out, table);
    for (uint32_t at = 0; at < row_count; at++) {
        const struct row *row = &table->rows.items[at];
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
}
