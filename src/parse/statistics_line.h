/* One line of statistics taken apart by the grammar. Nothing here touches the IR, so a line can
 * be tried before it is known to belong to a section. */
#pragma once

#include "ir/statistics.h"
#include "parse/excerpt.h"

/* What to read a text as. */
enum statistics_goal {
    GOAL_COUNTER,
    GOAL_TABLE_LINE,
    GOAL_PIECES,      /* the rest of a row that was wrapped */
    GOAL_TIMERS,      /* a row's misc timers, rejoined */
    GOAL_PLACED_NAME, /* a row's name, rejoined, if it ends in a script place */
};

enum table_line_kind { TABLE_LINE_HEADING, TABLE_LINE_EMPTY, TABLE_LINE_ROW, TABLE_LINE_LIST_ROW };

struct value_name {
    struct excerpt text;
    struct excerpt outer; /* "alloc" for the "fail" of alloc(success/fail) */
    struct excerpt group; /* the word before its parentheses */
};

struct printed_value {
    struct excerpt digits, unit;
};

struct printed_timer {
    struct excerpt name, seconds, count;
};

struct statistics_parts {
    /* A counter. */
    struct excerpt label;
    struct excerpt last_word, outer_name;
    struct excerpt group; /* the last pair of parentheses in the label */
    uint32_t group_count;
    /* A line of a table. */
    enum table_line_kind kind;
    struct excerpt rank, name, amount, unit, deviation, count;
    /* A placed name, with `name`. */
    struct excerpt script, first_line, last_line;
};

/* Everything points into the parsed text. */
struct statistics_line {
    struct arena *arena;
    struct scanned_text scanned;
    enum statistics_goal goal;
    struct statistics_parts parts;
    VEC(struct value_name) names;
    VEC(struct printed_value) values;
    VEC(struct excerpt) pieces; /* a heading's words; what follows a row's count */
    VEC(struct printed_timer) timers;
};

struct statistics_line *statistics_line_create(struct arena *arena);

/* Whether all of `text` is that. Replaces what `line` held. */
bool statistics_line_parse(struct statistics_line *line, enum statistics_goal goal,
                           const char *text);

/* For the grammar. */
void statistics_line_clear(struct statistics_line *line);
void statistics_line_name(struct statistics_line *line, struct excerpt name);
void statistics_line_group(struct statistics_line *line, struct excerpt group);
void statistics_line_value(struct statistics_line *line, struct excerpt digits,
                           struct excerpt unit);
void statistics_line_shared_unit(struct statistics_line *line, struct excerpt unit);
void statistics_line_piece(struct statistics_line *line, struct excerpt piece);
void statistics_line_timer(struct statistics_line *line, struct printed_timer timer);
void statistics_line_row(struct statistics_line *line, enum table_line_kind kind,
                         struct excerpt rank, struct excerpt name, struct excerpt amount);

/* A number in any locale's digits. SystemDS groups thousands only in numbers that have a
 * fraction, so the last point or comma is the decimal one. */
double printed_number(struct excerpt digits);

/* Negative if it is missing, negative or too large. */
int64_t printed_integer(struct excerpt digits);
