/* Fills the IR of one statistics section from parsed lines. */
#pragma once

#include "base/diagnostics.h"
#include "parse/statistics_line.h"

struct row_piece {
    uint32_t row;
    bool is_name; /* else a part of the misc timers */
    const char *text;
};

struct statistics_builder {
    struct arena *arena; /* of the IR */
    struct diagnostics *diagnostics;
    struct statistics *statistics;
    struct statistics_line *parsed; /* its arena holds what is needed only while building */
    /* Of the table being read. */
    bool in_table;
    VEC(struct row_piece) pieces;
    size_t name_column, amount_column; /* of the last row, in characters */
    size_t name_width, widest_name;    /* of the last piece of a name, and of any */
    bool row_has_timers;
};

/* `text` is the line that `builder->parsed` holds. */
void build_counter(struct statistics_builder *builder, uint32_t line, const char *text);
void build_hitter_row(struct statistics_builder *builder, uint32_t line, const char *text);

/* Takes `text` as the rest of the last row, or returns false if it is not laid out as that. */
bool build_wrapped_line(struct statistics_builder *builder, const char *text);

/* Closes the table before it. `title` is copied, and may be empty. */
void build_hitter_table(struct statistics_builder *builder, uint32_t line,
                        enum hitter_table_kind kind, struct excerpt title);

/* Rejoins what was wrapped. Does nothing outside a table. */
void finish_hitter_table(struct statistics_builder *builder);

/* Multiplies `amount` up to seconds or bytes, and tells which it is. */
enum unit apply_unit(struct excerpt unit, double *amount);
