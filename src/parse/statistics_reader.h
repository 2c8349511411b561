/* What the reader of statistics shares with its grammar and its builder. The grammar keeps lines
 * out of the IR, so one can be tried before it is known to belong to the section. */
#pragma once

#include "input/lines.h"
#include "ir/statistics.h"
#include "parse/scanning.h"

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
    struct span text;
    struct span outer; /* "alloc" for the "fail" of alloc(success/fail) */
    struct span group; /* the word before its parentheses */
};

struct printed_value {
    struct span digits, unit;
};

struct statistics_parts {
    /* A counter. */
    struct span label;
    struct span last_word, outer_name;
    struct span group; /* the last pair of parentheses in the label */
    uint32_t group_count;
    /* A line of a table. */
    enum table_line_kind kind;
    struct span rank, name, amount, unit, deviation, count;
    /* A placed name, with `name`. */
    struct span script, first_line, last_line;
};

struct row_piece {
    uint32_t row;
    size_t name_width; /* in characters; 0 for a part of the misc timers */
    const char *text;
};

struct statistics_reader {
    struct lines *lines;
    struct arena *arena, *scratch;
    struct diagnostics *diagnostics;
    struct statistics *statistics;
    struct symbols seen; /* labels and table titles */
    bool after_gap;      /* an empty line or a log line came last */
    bool after_elision;
    bool lists_transfers; /* the lines under "Transferred bytes" follow */

    /* Of the text that was parsed last, into which they point. */
    struct scanned_text scanned;
    enum statistics_goal goal;
    struct statistics_parts parts;
    VEC(struct value_name) names;
    VEC(struct printed_value) values;
    VEC(struct span) pieces; /* a heading's words; what follows a row's count */

    struct hitter_table *table; /* being read, or NULL */
    VEC(struct row_piece) row_pieces;
    size_t name_column, amount_column; /* of the last row, in characters */
    size_t name_width, widest_name;    /* of the last piece of a name, and of any */
    bool row_has_timers;
};

/* Whether all of `text` is that. */
bool statistics_line_parse(struct statistics_reader *reader, enum statistics_goal goal,
                           const char *text);

/* Gives the last values, which lack one, this unit. */
void statistics_share_unit(struct statistics_reader *reader, struct span unit);

void build_timer(struct statistics_reader *reader, struct span name, struct span seconds,
                 struct span count);

/* In any locale's digits; negative if it is missing, negative or too large. SystemDS groups
 * thousands only in numbers that have a fraction, so the last point or comma is the decimal one. */
double printed_number(struct span digits);

/* Each takes the line that was parsed last. */
void build_counter(struct statistics_reader *reader, const struct line *line);
void build_hitter_row(struct statistics_reader *reader, const struct line *line);

/* Takes `text` as the rest of the last row, or returns false if it is not laid out as that. */
bool build_wrapped_line(struct statistics_reader *reader, const char *text);

/* Closes the table before it. */
void build_hitter_table(struct statistics_reader *reader, struct hitter_table table);

/* Rejoins what was wrapped. Does nothing outside a table. */
void finish_hitter_table(struct statistics_reader *reader);
