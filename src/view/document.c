#include "view/document.h"

void document_heading(struct document *document, unsigned level, const char *format, ...) {
    document->format->heading(document->state, level, FORMATTED(document->arena, format));
}

void document_text(struct document *document, enum tone tone, const char *format, ...) {
    document->format->paragraph(document->state, tone, FORMATTED(document->arena, format));
}

static phrase_vec *copy_phrases(struct arena *arena, const struct phrase *phrases, size_t count) {
    phrase_vec *copy = NEW(arena, phrase_vec);
    for (size_t at = 0; at < count; at++)
        VEC_PUSH(arena, *copy, phrases[at]);
    return copy;
}

static const char *plain_text(struct arena *arena, phrase_vec phrases) {
    struct writer *text = writer_to_memory(arena);
    VEC_EACH (phrase, phrases)
        write_text(text, phrase->text);
    return writer_text(text);
}

void document_prose(struct document *document, const struct phrase *phrases, size_t count) {
    phrase_vec *copy = copy_phrases(document->arena, phrases, count);
    if (count && document->format->prose)
        document->format->prose(document->state, *copy);
    else if (count)
        document_text(document, TONE_PLAIN, "%s", plain_text(document->arena, *copy));
}

void document_list(struct document *document, const struct list_item *items, size_t count) {
    if (document->format->list)
        document->format->list(document->state, items, count);
    for (size_t at = 0; !document->format->list && at < count; at++)
        document_text(document, TONE_PLAIN, "%*s- %s", 2 * (int)items[at].depth, "",
                      plain_text(document->arena, items[at].phrases));
}

void document_anchor(struct document *document, const char *name) {
    if (document->format->anchor)
        document->format->anchor(document->state, name);
}

void document_code(struct document *document, const char *text) {
    document->format->code(document->state, text);
}

struct quantity chart_value(const struct chart *chart, double value) {
    return chart->in_bytes ? format_bytes(value) : format_decimal(value, value != floor(value));
}

const struct chart_point *chart_peak(const struct chart *chart, size_t part, size_t parts) {
    const struct chart_point *highest = &chart->points[part * chart->count / parts];
    for (size_t at = part * chart->count / parts; at < (part + 1) * chart->count / parts; at++)
        highest = chart->points[at].value > highest->value ? &chart->points[at] : highest;
    return highest;
}

void document_chart(struct document *document, const struct chart *chart) {
    if (chart->count)
        document->format->chart(document->state, chart);
}

bool document_shows_plots(const struct document *document) {
    return document->format->plot != NULL;
}

void document_plot(struct document *document, const struct plot *plot) {
    if (document->format->plot)
        document->format->plot(document->state, plot);
}

bool document_shows_graphs(const struct document *document) {
    return document->format->graph != NULL;
}

void document_graph(struct document *document, const struct graph *graph) {
    if (document->format->graph)
        document->format->graph(document->state, graph);
}

void document_flame(struct document *document, const char *title, stack_frames frames) {
    if (document->format->flame && frames.count)
        document->format->flame(document->state, title, frames);
}

void document_subject(struct document *document, struct subject subject) {
    if (!document->subject.section)
        document->subject = subject;
}

void document_finish(struct document *document) {
    bool explores = document->explore && document->subject.section;
    if (document->format->finish)
        document->format->finish(document->state, explores ? document->explore(document) : NULL);
}

struct table *table_begin(struct document *document, const struct column *columns, size_t count) {
    struct arena *arena = arena_child(document->arena);
    bool has_titles = false;
    for (size_t at = 0; at < count; at++)
        has_titles |= columns[at].title != NULL;
    return NEW_WITH(arena, struct table, arena, document, columns, (uint32_t)count, has_titles);
}

void table_row(struct table *table, uint32_t depth, uint32_t line) {
    VEC_PUSH(table->arena, table->rows,
             (struct row){.first_cell = table->cells.count, .depth = depth, .line = line});
}

void table_branch(struct table *table, uint32_t depth, uint32_t line) {
    table_row(table, depth, line);
    VEC_LAST(table->rows).is_branch = table->is_tree = true;
}

static void add_cell(struct table *table, struct cell cell) {
    if (VEC_LAST(table->rows).cell_count == table->column_count)
        arena_fail(table->arena, FAILURE_OUTPUT, "a table row has more cells than columns");
    VEC_PUSH(table->arena, table->cells, cell);
    VEC_LAST(table->rows).cell_count++;
}

void table_text(struct table *table, enum tone tone, const char *text) {
    const char *copy = *text ? arena_copy_text(table->arena, text) : "";
    add_cell(table, (struct cell){.text = copy, .tone = tone});
}

void table_texts(struct table *table, enum tone tone, const char *const *texts, size_t count) {
    for (size_t at = 0; at < count; at++)
        table_text(table, tone, texts[at]);
}

void table_line(struct table *table, uint32_t depth, enum tone tone, const char *format, ...) {
    const char *text = FORMATTED(table->arena, format);
    table_row(table, depth, 0);
    add_cell(table, (struct cell){.text = text, .tone = tone});
}

void document_more(struct document *document, uint32_t count, const char *noun) {
    if (count)
        document_text(document, TONE_QUIET, "%s", describe_more(document->arena, count, noun));
}

void table_more(struct table *table, uint32_t depth, uint32_t count, const char *noun) {
    if (count)
        table_line(table, depth, TONE_QUIET, "%s", describe_more(table->arena, count, noun));
}

void table_cell(struct table *table, enum tone tone, const char *format, ...) {
    add_cell(table, (struct cell){.text = FORMATTED(table->arena, format), .tone = tone});
}

void table_phrases(struct table *table, const struct phrase *phrases, size_t count) {
    phrase_vec *copy = copy_phrases(table->arena, phrases, count);
    add_cell(table, (struct cell){.text = plain_text(table->arena, *copy), .phrases = copy});
}

void table_bar(struct table *table, enum tone tone, double fraction) {
    float bar = fraction > 1 ? 1 : fraction > 0 ? (float)fraction : 0;
    add_cell(table, (struct cell){.text = "", .bar = bar, .tone = tone});
}

void table_finish(struct table *table) {
    struct document *document = table->document;
    for (uint32_t row = 0; document->explore && row < table->rows.count; row++)
        if (table->rows.items[row].line)
            VEC_PUSH(document->arena, document->lines, table->rows.items[row].line);
    if (table->rows.count)
        document->format->table(document->state, table);
    arena_destroy(table->arena);
}

const char *describe_more(struct arena *arena, uint32_t count, const char *noun) {
    return arena_format(arena, "%s more%s%s%s (--all)", format_count(count).text, noun ? " " : "",
                        noun ? noun : "", noun ? plural(count) : "");
}
