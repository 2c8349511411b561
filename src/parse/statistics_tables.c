/* Builds heavy hitter tables, whose names and timers wrap over several lines. */
#include "base/text.h"
#include "parse/statistics_builder.h"

enum { DEFAULT_WRAP_WIDTH = 30, NARROWEST_WRAP = 5 };

static struct hitter_table *current_table(const struct statistics_builder *builder) {
    return &VEC_LAST(builder->statistics->tables);
}

/* Java pads by characters, whatever their width. */
static size_t characters_between(const char *start, const char *end) {
    size_t count = 0;
    for (; start < end; start++)
        count += (*start & 0xc0) != 0x80;
    return count;
}

static void add_piece(struct statistics_builder *builder, bool is_name, struct excerpt text) {
    struct arena *scratch = builder->parsed->arena;
    VEC_PUSH(scratch, builder->pieces,
             (struct row_piece){current_table(builder)->rows.count - 1, is_name,
                                excerpt_copy(scratch, text)});
    if (!is_name) {
        builder->row_has_timers = true;
        return;
    }
    builder->name_width = characters_between(text.text, excerpt_end(text));
    if (builder->name_width > builder->widest_name)
        builder->widest_name = builder->name_width;
}

void build_hitter_table(struct statistics_builder *builder, uint32_t line,
                        enum hitter_table_kind kind, struct excerpt title) {
    finish_hitter_table(builder);
    struct hitter_table table = {.line = line, .kind = kind};
    table.title = title.length ? excerpt_copy(builder->arena, title) : NULL;
    VEC_PUSH(builder->arena, builder->statistics->tables, table);
    builder->in_table = true;
    builder->pieces.count = 0;
    builder->widest_name = 0;
}

void build_hitter_row(struct statistics_builder *builder, uint32_t line, const char *text) {
    const struct statistics_parts *parts = &builder->parsed->parts;
    struct hitter_table *table = current_table(builder);
    struct excerpt amount =
        parts->unit.length ? excerpt_join(parts->amount, parts->unit) : parts->amount;
    struct heavy_hitter row = {.line = line,
                               .rank = printed_integer(parts->rank),
                               .digits = excerpt_copy(builder->arena, amount),
                               .amount = printed_number(parts->amount),
                               .count = printed_integer(parts->count)};
    if (parts->unit.length)
        apply_unit(parts->unit, &row.amount);
    if (parts->deviation.length)
        row.deviation = excerpt_copy(builder->arena, parts->deviation);
    table->is_list = parts->kind == TABLE_LINE_LIST_ROW;
    VEC_PUSH(builder->arena, table->rows, row);
    builder->name_column = characters_between(text, parts->name.text);
    builder->amount_column = characters_between(text, parts->amount.text);
    builder->row_has_timers = false;
    add_piece(builder, true, parts->name);
    VEC_EACH (piece, builder->parsed->pieces)
        add_piece(builder, false, *piece);
}

/* Only a name that fills its column goes on, perhaps with a space at the cut. */
static bool continues_name(const struct statistics_builder *builder, size_t column) {
    return (column == builder->name_column || column == builder->name_column + 1) &&
           builder->name_width >= NARROWEST_WRAP && builder->name_width + 1 >= builder->widest_name;
}

bool build_wrapped_line(struct statistics_builder *builder, const char *text) {
    struct statistics_line *parsed = builder->parsed;
    if (!builder->in_table || !current_table(builder)->rows.count ||
        !statistics_line_parse(parsed, GOAL_PIECES, text) || !parsed->pieces.count)
        return false;
    const struct excerpt *piece = parsed->pieces.items, *end = piece + parsed->pieces.count;
    size_t column = characters_between(text, piece->text);
    if (continues_name(builder, column)) {
        struct excerpt name = *piece++;
        while (piece < end && piece->text == excerpt_end(name) + 1)
            name = excerpt_join(name, *piece++);
        if (column + characters_between(name.text, excerpt_end(name)) >= builder->amount_column)
            return false;
        add_piece(builder, true, excerpt_between(text + builder->name_column, excerpt_end(name)));
    } else if (!builder->row_has_timers ||
               /* A mail program may have wrapped the timers again, at the margin. */
               (column < builder->amount_column &&
                (is_digit(*piece->text) || !strstr(text, "s,")))) {
        return false;
    }
    for (; piece < end; piece++)
        add_piece(builder, false, *piece);
    return true;
}

static uint32_t script_line(struct excerpt digits) {
    int64_t line = printed_integer(digits);
    return line > 0 && line < UINT32_MAX ? (uint32_t)line : 0;
}

static void set_name(struct statistics_builder *builder, struct heavy_hitter *row,
                     const char *name) {
    const struct statistics_parts *parts = &builder->parsed->parts;
    row->name = name;
    row->bare_length = (uint32_t)strlen(name);
    if (!text_ends_with(name, "]") ||
        !statistics_line_parse(builder->parsed, GOAL_PLACED_NAME, name))
        return;
    row->bare_length = (uint32_t)(excerpt_end(parts->name) - name);
    row->script = parts->script.length ? excerpt_copy(builder->arena, parts->script) : NULL;
    row->first_line = script_line(parts->first_line);
    row->last_line = script_line(parts->last_line);
}

static void set_timers(struct statistics_builder *builder, struct heavy_hitter *row,
                       const char *text) {
    struct arena *arena = builder->arena;
    if (!statistics_line_parse(builder->parsed, GOAL_TIMERS, text))
        warn_at(builder->diagnostics, row->line, "cannot read what follows this row's count: %s",
                text_shorten(builder->parsed->arena, text, 60));
    row->first_timer = builder->statistics->timers.count;
    row->timer_count = builder->parsed->timers.count;
    VEC_EACH (timer, builder->parsed->timers)
        VEC_PUSH(arena, builder->statistics->timers,
                 (struct misc_timer){
                     excerpt_copy(arena, timer->name), excerpt_copy(arena, timer->seconds),
                     printed_number(timer->seconds), printed_integer(timer->count)});
}

void finish_hitter_table(struct statistics_builder *builder) {
    if (!builder->in_table)
        return;
    builder->in_table = false;
    struct hitter_table *table = current_table(builder);
    struct writer *name = writer_to_memory(builder->parsed->arena);
    struct writer *timers = writer_to_memory(builder->parsed->arena);
    /* The widest piece may itself have lost a space at its end. */
    size_t wrap_width = builder->widest_name + (builder->widest_name + 1 == DEFAULT_WRAP_WIDTH);
    size_t last_width = 0;
    for (uint32_t at = 0; at < builder->pieces.count; at++) {
        const struct row_piece *piece = &builder->pieces.items[at];
        if (piece->is_name && name->length) {
            table->wrap_width = (uint32_t)wrap_width;
            write_repeated(name, ' ', last_width < wrap_width);
        }
        if (piece->is_name)
            last_width = characters_between(piece->text, strchr(piece->text, '\0'));
        write_text(piece->is_name ? name : timers, piece->text);
        if (at + 1 < builder->pieces.count && piece[1].row == piece->row)
            continue;
        struct heavy_hitter *row = &table->rows.items[piece->row];
        set_name(builder, row, writer_take(name, builder->arena));
        if (timers->length)
            set_timers(builder, row, writer_take(timers, builder->parsed->arena));
    }
}
