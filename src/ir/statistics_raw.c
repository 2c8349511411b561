/* Statistics in SystemDS's own words and layout, printed again from the IR. */
#include "ir/statistics.h"

enum { WIDEST_PADDED = 200 };

enum table_column { RANK, NAME, AMOUNT, DEVIATION, COUNT, TIMERS, COLUMN_COUNT };

/* A NULL cell is a column that the table lacks. */
struct table_line {
    const char *cells[COLUMN_COUNT];
};

struct raw_table {
    struct writer *out;
    struct arena *arena;
    const struct statistics *statistics;
    const struct hitter_table *table;
    size_t widths[COLUMN_COUNT];
};

static size_t characters_in(const char *text) {
    return characters_between(text, strchr(text, '\0'));
}

/* Takes the first `width` characters off `*text`. */
static const char *take_piece(struct arena *arena, const char **text, size_t width) {
    const char *start = *text;
    for (; **text && (width || (**text & 0xc0) == 0x80); ++*text)
        width -= (**text & 0xc0) != 0x80;
    return arena_copy(arena, start, (size_t)(*text - start));
}

static const char *timers_of(const struct raw_table *raw, const struct heavy_hitter *row) {
    struct writer *out = writer_to_memory(raw->arena);
    VEC_RANGE (timer, raw->statistics->timers, row->first_timer,
               row->first_timer + row->timer_count)
        write_format(out, "%s%s[%ss,%" PRId64 "]", out->length ? ", " : "", timer->name,
                     timer->digits, timer->count);
    return writer_text(out);
}

static struct table_line heading_of(const struct hitter_table *table) {
    bool is_ngram = table->kind == TABLE_NGRAMS;
    if (table->kind == TABLE_OBJECTS)
        return (struct table_line){{"#", "Object", "Memory"}};
    if (table->kind == TABLE_REUSABLE)
        return (struct table_line){{"#", "Instrunction", "Time(s)", NULL, "Count"}};
    return (struct table_line){{"#", is_ngram ? "N-Gram" : "Instruction", "Time(s)",
                                is_ngram ? "StdDev(t)/Mean(t)" : NULL,
                                table->kind == TABLE_OUT_OF_CORE ? NULL : "Count",
                                table->has_timers ? "Misc Timers" : NULL}};
}

static struct table_line cells_of(const struct raw_table *raw, const struct heavy_hitter *row) {
    return (struct table_line){
        {arena_format(raw->arena, "%" PRId64, row->rank), row->name, row->digits, row->deviation,
         row->count < 0 ? NULL : arena_format(raw->arena, "%" PRId64, row->count),
         row->timer_count || raw->table->has_timers ? timers_of(raw, row) : NULL}};
}

static void widen(struct raw_table *raw, struct table_line line) {
    for (size_t column = 0; column < COLUMN_COUNT; column++) {
        size_t width = line.cells[column] ? characters_in(line.cells[column]) : 0;
        if (width > raw->widths[column] && width <= WIDEST_PADDED)
            raw->widths[column] = width;
    }
}

static void write_table_line(const struct raw_table *raw, struct table_line line, bool is_heading) {
    bool is_objects = raw->table->kind == TABLE_OBJECTS;
    for (size_t column = 0; column < COLUMN_COUNT; column++) {
        if (!line.cells[column])
            continue;
        size_t width = characters_in(line.cells[column]);
        size_t padding = raw->widths[column] > width ? raw->widths[column] - width : 0;
        bool is_left = column == NAME || is_objects;
        bool is_close = (column == RANK && !is_objects) ||
                        (!is_heading && (column == DEVIATION || column == TIMERS));
        if (is_objects && column == AMOUNT)
            padding = 0;
        /* Only releases that wrap the timers align them. */
        if (column == TIMERS && (is_heading || !raw->table->wrap_width))
            padding = is_close;
        write_repeated(raw->out, ' ', (is_close ? 1 : 2) + (is_left ? 0 : padding));
        write_repeated(raw->out, ' ', is_objects && column == AMOUNT && !is_heading);
        write_text(raw->out, line.cells[column]);
        write_repeated(raw->out, ' ', is_left ? padding : 0);
    }
    write_char(raw->out, '\n');
}

static void write_row(const struct raw_table *raw, const struct heavy_hitter *row) {
    struct table_line line = cells_of(raw, row);
    const char *name = row->name, *timers = line.cells[TIMERS] ? line.cells[TIMERS] : "";
    if (raw->table->is_list) {
        write_format(raw->out, "-- %s) \t%s \t%s sec \t%s%s%s\n", line.cells[RANK], name,
                     row->digits, line.cells[COUNT] ? line.cells[COUNT] : "", *timers ? "\t" : "",
                     timers);
        return;
    }
    size_t wrap_width = raw->table->wrap_width ? raw->table->wrap_width : SIZE_MAX;
    do {
        line.cells[NAME] = take_piece(raw->arena, &name, wrap_width);
        if (line.cells[TIMERS])
            line.cells[TIMERS] = take_piece(raw->arena, &timers, wrap_width);
        write_table_line(raw, line, false);
        for (size_t column = 0; column < COLUMN_COUNT; column++)
            line.cells[column] = line.cells[column] ? "" : NULL;
    } while (*name || *timers);
}

static void write_table(struct writer *out, const struct statistics *statistics,
                        const struct hitter_table *table, unread_lines *unread) {
    struct raw_table raw = {out, arena_child(out->arena), statistics, table, {0}};
    widen(&raw, heading_of(table));
    VEC_EACH (row, table->rows)
        widen(&raw, cells_of(&raw, row));
    if (table->wrap_width) {
        raw.widths[NAME] = table->wrap_width < WIDEST_PADDED ? table->wrap_width : WIDEST_PADDED;
        raw.widths[TIMERS] = raw.widths[NAME];
    }
    write_unread_before(out, unread, table->line);
    if (table->title)
        write_format(out, "%s%s:\n", table->kind == TABLE_OUT_OF_CORE ? "\n" : "", table->title);
    if (table->has_heading)
        write_table_line(&raw, heading_of(table), true);
    if (table->says_empty)
        write_text(out, "-\n");
    VEC_EACH (row, table->rows) {
        write_unread_before(out, unread, row->line);
        write_row(&raw, row);
    }
    arena_destroy(raw.arena);
}

static void write_counter(struct writer *out, const struct statistics *statistics,
                          const struct statistic *counter) {
    write_format(out, "%s%s", counter->indent, counter->label);
    VEC_RANGE (value, statistics->values, counter->first_value,
               counter->first_value + counter->value_count)
        write_format(out, "%s%s", value->before, value->digits);
    write_format(out, "%s\n", counter->after);
}

void write_raw_statistics(struct writer *out, const struct statistics *statistics) {
    uint32_t table = 0;
    unread_lines unread = statistics->unread;
    if (statistics->title)
        write_format(out, "%s:\n", statistics->title);
    VEC_EACH (counter, statistics->counters) {
        while (table < statistics->tables.count &&
               statistics->tables.items[table].line < counter->line)
            write_table(out, statistics, &statistics->tables.items[table++], &unread);
        write_unread_before(out, &unread, counter->line);
        write_counter(out, statistics, counter);
    }
    while (table < statistics->tables.count)
        write_table(out, statistics, &statistics->tables.items[table++], &unread);
    write_unread_before(out, &unread, UINT32_MAX);
    write_char(out, '\n');
}
