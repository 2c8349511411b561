/* A grid of outcomes in SVG. */
#include "render/svg.h"
#include "view/plot.h"

enum { MARGIN = 24, TOP = 72, CELL_WIDTH = 212, CELL_HEIGHT = 86, GAP = 4 };
enum { LINE_HEIGHT = 18, CELL_COLUMNS = 31, CHARACTER_WIDTH = 7 };

static void write_lines(struct writer *out, const struct map_cell *cell, int x, int y,
                        const char *anchor) {
    int count = 0;
    while (count < MAP_CELL_LINES && cell->lines[count])
        count++;
    y += (CELL_HEIGHT - GAP - count * LINE_HEIGHT) / 2 + LINE_HEIGHT - 5;
    for (int at = 0; at < count; at++)
        svg_text(out, x, y + at * LINE_HEIGHT,
                 arena_format(out->arena, "%s pointer-events=\"none\" " INK "%s", anchor,
                              at ? "" : " font-weight=\"bold\""),
                 text_on_one_line(out->arena, cell->lines[at], CELL_COLUMNS));
}

static void write_cell(struct writer *out, const struct map_cell *cell, int x, int y) {
    struct paint paint = cell->tone == TONE_BAD           ? mark_paint(MARK_REMOVED)
                         : cell->tone == TONE_DISTRIBUTED ? exec_paint(EXEC_SPARK)
                                                          : mark_paint(MARK_ADDED);
    svg_box(out, (struct box){x, y, CELL_WIDTH - GAP, CELL_HEIGHT - GAP}, paint.fill,
            arena_format(out->arena, "rx=\"4\" stroke=\"%s\"", paint.stroke),
            cell->tooltip ? cell->tooltip : cell->lines[0]);
    write_lines(out, cell, x + (CELL_WIDTH - GAP) / 2, y, MIDDLE);
}

/* Where the cells begin, after the labels of the rows. */
static int left_of(const struct outcome_map *map) {
    size_t widest = 0;
    for (uint32_t row = 0; row < map->row_count; row++)
        for (const char *const *line = map->row_labels[row].lines; *line; line++)
            widest = text_width(*line) > widest ? text_width(*line) : widest;
    return 2 * MARGIN + (int)smaller((uint32_t)widest, CELL_COLUMNS) * (CHARACTER_WIDTH + 1);
}

void write_map_svg(struct writer *out, const struct outcome_map *map) {
    int left = left_of(map), bottom = TOP + (int)map->row_count * CELL_HEIGHT;
    double right = fmax(left + (int)map->column_count * CELL_WIDTH,
                        MARGIN + (double)text_width(map->title) * (CHARACTER_WIDTH + 2));
    VEC_EACH (note, map->notes)
        right = fmax(right, MARGIN + (double)text_width(*note) * CHARACTER_WIDTH);
    svg_begin(out, (int)right + MARGIN, bottom + (int)map->notes.count * LINE_HEIGHT + MARGIN,
              MARGIN, map->title, (string_vec){0});
    for (uint32_t column = 0; column < map->column_count; column++)
        svg_text(out, left + (column + 0.5) * CELL_WIDTH, TOP - 10,
                 MIDDLE " font-weight=\"bold\" " INK, map->column_labels[column]);
    for (uint32_t row = 0; row < map->row_count; row++) {
        int y = TOP + (int)row * CELL_HEIGHT;
        write_lines(out, &map->row_labels[row], left - 12, y, END);
        for (uint32_t column = 0; column < map->column_count; column++)
            write_cell(out, &map->cells[row * map->column_count + column],
                       left + (int)column * CELL_WIDTH, y);
    }
    for (uint32_t at = 0; at < map->notes.count; at++)
        svg_text(out, MARGIN, bottom + (at + 1.0) * LINE_HEIGHT, "", map->notes.items[at]);
    write_text(out, "</svg>\n");
}
