/* Documents as text for a terminal or a file. */
#include "render/render.h"

enum {
    GAP = 2,
    BAR_WIDTH = 20,
    WIDEST_ALIGNED = 64, /* a wider cell pushes its neighbours aside, not the whole column */
    DEEPEST_DRAWN = 40,
    CHART_WIDTH = 60,
    CHART_HEIGHT = 6,
};

enum element { NOTHING, HEADING, PARAGRAPH, BLOCK };

struct text_renderer {
    struct writer *out;
    bool colour;
    enum element previous;
};

static void write_toned(const struct text_renderer *renderer, enum tone tone, const char *text) {
    static const char *const codes[TONE_COUNT] = {
        [TONE_QUIET] = "\033[2m", [TONE_STRONG] = "\033[1m", [TONE_GOOD] = "\033[32m",
        [TONE_NOTE] = "\033[36m", [TONE_BAD] = "\033[1;31m", [TONE_DISTRIBUTED] = "\033[1;33m"};
    bool coloured = renderer->colour && codes[tone] && *text;
    if (coloured)
        write_text(renderer->out, codes[tone]);
    write_printable(renderer->out, text);
    if (coloured)
        write_text(renderer->out, "\033[0m");
}

static void begin(struct text_renderer *renderer, enum element element) {
    bool joined = renderer->previous == NOTHING ||
                  (renderer->previous == HEADING && element != HEADING) ||
                  (renderer->previous == PARAGRAPH && element == PARAGRAPH);
    if (!joined)
        write_char(renderer->out, '\n');
    renderer->previous = element;
}

static void heading(void *state, unsigned level, const char *text) {
    struct text_renderer *renderer = state;
    (void)level;
    begin(renderer, HEADING);
    write_toned(renderer, TONE_STRONG, text);
    write_char(renderer->out, '\n');
}

static void paragraph(void *state, enum tone tone, const char *text) {
    struct text_renderer *renderer = state;
    begin(renderer, PARAGRAPH);
    write_toned(renderer, tone, text);
    write_char(renderer->out, '\n');
}

static void code(void *state, const char *text) {
    struct text_renderer *renderer = state;
    struct arena *scratch = arena_child(renderer->out->arena);
    begin(renderer, BLOCK);
    string_vec lines = text_split_lines(scratch, text);
    VEC_EACH (line, lines) {
        write_text(renderer->out, **line ? "    " : "");
        write_printable(renderer->out, *line);
        write_char(renderer->out, '\n');
    }
    arena_destroy(scratch);
}

struct layout {
    const struct table *table;
    size_t *widths;
    bool *has_next;     /* per row: a later branch shares its parent */
    uint64_t continues; /* a bit per depth, for the row being written */
};

static uint32_t drawn_depth(const struct row *row) {
    return smaller(row->depth, DEEPEST_DRAWN);
}

static size_t indent_of(const struct layout *layout, const struct row *row) {
    return (size_t)drawn_depth(row) * (layout->table->is_tree ? 3 : 2);
}

static size_t cell_width(const struct layout *layout, uint32_t column, const char *text) {
    if (layout->table->columns[column].style == COLUMN_BAR && !*text)
        return BAR_WIDTH;
    return text_width(text_printable(layout->table->arena, text));
}

static void find_branches(struct layout *layout) {
    const struct table *table = layout->table;
    uint64_t later = 0; /* a bit per depth at which a branch follows */
    layout->has_next = NEW_ARRAY(table->arena, bool, table->rows.count);
    for (uint32_t at = table->rows.count; at-- > 0;) {
        const struct row *row = &table->rows.items[at];
        uint64_t bit = (uint64_t)1 << drawn_depth(row);
        layout->has_next[at] = later & bit;
        later &= 2 * bit - 1;
        later |= row->is_branch ? bit : 0;
    }
}

static void measure(struct layout *layout) {
    const struct table *table = layout->table;
    layout->widths = NEW_ARRAY(table->arena, size_t, table->column_count);
    for (uint32_t column = 0; column < table->column_count; column++)
        if (table->columns[column].title)
            layout->widths[column] = text_width(table->columns[column].title);
    VEC_EACH (row, table->rows) {
        for (uint32_t column = 0; column < row->cell_count; column++) {
            bool runs_on =
                column + 1 == row->cell_count && table->columns[column].style != COLUMN_NUMBER;
            if (runs_on)
                break;
            size_t width =
                cell_width(layout, column, table->cells.items[row->first_cell + column].text);
            size_t end = width + (column ? 0 : indent_of(layout, row));
            if (width <= WIDEST_ALIGNED && end > layout->widths[column])
                layout->widths[column] = end;
        }
    }
}

static void write_guides(struct writer *out, struct layout *layout, uint32_t index) {
    const struct row *row = &layout->table->rows.items[index];
    uint32_t depth = drawn_depth(row);
    if (!layout->table->is_tree) {
        write_repeated(out, ' ', indent_of(layout, row));
        return;
    }
    layout->continues &= ((uint64_t)1 << depth) - 1;
    layout->continues |= (uint64_t)layout->has_next[index] << depth;
    for (uint32_t level = 1; level <= depth; level++) {
        bool continues = layout->continues >> level & 1;
        if (level == depth && row->is_branch)
            write_bytes(out, continues ? "├─ " : "└─ ", sizeof "├─ " - 1);
        else
            write_text(out, continues ? "│  " : "   ");
    }
}

static const char *bar_text(struct arena *arena, float fraction) {
    static const char *const eighths[] = {"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"};
    struct writer *bar = writer_to_memory(arena);
    unsigned length = (unsigned)ceilf(fraction * BAR_WIDTH * 8);
    for (unsigned full = 0; full < length / 8; full++)
        write_text(bar, "█");
    write_text(bar, eighths[length % 8]);
    return writer_text(bar);
}

/* `position` is where the line stands after its guides. */
static void write_cells(const struct text_renderer *renderer, const struct layout *layout,
                        const struct cell *cells, uint32_t count, size_t position) {
    const struct table *table = layout->table;
    size_t start = 0;
    for (uint32_t column = 0; column < count; column++) {
        const struct cell *cell = &cells[column];
        enum column_style style = table->columns[column].style;
        const char *text =
            style == COLUMN_BAR && !*cell->text ? bar_text(table->arena, cell->bar) : cell->text;
        if (*text) {
            size_t width = cell_width(layout, column, text), from = start;
            if (style == COLUMN_NUMBER && width < layout->widths[column])
                from += layout->widths[column] - width;
            size_t least = position + (column && position ? GAP : 0);
            from = from > least ? from : least;
            write_repeated(renderer->out, ' ', from - position);
            write_toned(renderer, cell->tone, text);
            position = from + width;
        }
        start += layout->widths[column] + (layout->widths[column] ? GAP : 0);
    }
    write_char(renderer->out, '\n');
}

static void write_titles(const struct text_renderer *renderer, const struct layout *layout) {
    const struct table *table = layout->table;
    struct cell *titles = NEW_ARRAY(table->arena, struct cell, table->column_count);
    for (uint32_t column = 0; column < table->column_count; column++) {
        const char *title = table->columns[column].title;
        titles[column] = (struct cell){.text = title ? title : "", .tone = TONE_QUIET};
    }
    if (table->has_titles)
        write_cells(renderer, layout, titles, table->column_count, 0);
}

static void table(void *state, const struct table *table) {
    struct text_renderer *renderer = state;
    struct layout layout = {.table = table};
    find_branches(&layout);
    measure(&layout);
    begin(renderer, BLOCK);
    write_titles(renderer, &layout);
    for (uint32_t at = 0; at < table->rows.count; at++) {
        const struct row *row = &table->rows.items[at];
        write_guides(renderer->out, &layout, at);
        write_cells(renderer, &layout,
                    row->cell_count ? &table->cells.items[row->first_cell] : NULL, row->cell_count,
                    indent_of(&layout, row));
    }
}

static void chart(void *state, const struct chart *chart) {
    static const char *const levels[] = {" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
    struct text_renderer *renderer = state;
    struct writer *out = renderer->out;
    double top = chart_peak(chart, 0, 1)->value;
    /* A limit far above the data would flatten it. */
    bool has_limit = chart->limit > 0 && chart->limit <= 3 * top;
    top = has_limit ? fmax(top, chart->limit) : top > 0 ? top : 1;
    int limit_row = has_limit ? (int)ceil(chart->limit / top * CHART_HEIGHT) - 1 : -1;
    begin(renderer, BLOCK);
    if (chart->title) {
        write_toned(renderer, TONE_QUIET, chart->title);
        write_char(out, '\n');
    }
    for (int row = CHART_HEIGHT - 1; row >= 0; row--) {
        write_format(out, "%8s │", row == CHART_HEIGHT - 1 ? chart_value(chart, top).text : "");
        size_t blanks = 0;
        for (uint32_t column = 0; column < CHART_WIDTH; column++) {
            double value = chart_peak(chart, column, CHART_WIDTH)->value;
            double filled = ceil(value / top * CHART_HEIGHT * 8) - row * 8;
            if (filled <= 0 && row != limit_row) {
                blanks++;
                continue;
            }
            write_repeated(out, ' ', blanks);
            blanks = 0;
            write_text(out, filled > 0 ? levels[(int)fmin(filled, 8)] : "┄");
        }
        if (row == limit_row && chart->limit_label) {
            write_char(out, ' ');
            write_toned(renderer, TONE_NOTE, chart->limit_label);
        }
        write_char(out, '\n');
    }
    write_format(out, "%8s └", "0");
    for (size_t column = 0; column < CHART_WIDTH; column++)
        write_text(out, "─");
    write_char(out, '\n');
    if (chart->first_label && chart->last_label) {
        size_t used = text_width(chart->first_label) + text_width(chart->last_label);
        write_repeated(out, ' ', 10);
        write_toned(renderer, TONE_QUIET, chart->first_label);
        write_repeated(out, ' ', used + GAP < CHART_WIDTH ? CHART_WIDTH - used : GAP);
        write_toned(renderer, TONE_QUIET, chart->last_label);
        write_char(out, '\n');
    }
}

struct document *text_document(struct arena *arena, struct writer *out, bool colour) {
    static const struct document_format format = {heading, paragraph, code, table, chart};
    return NEW_WITH(arena, struct document, arena, &format,
                    NEW_WITH(arena, struct text_renderer, out, colour));
}
