/* One line of statistics. Only the lines around it tell whether a line belongs to the section,
 * so src/parse/statistics.c asks for each in turn, and a bad line costs only itself. */
%require "3.6"
%define api.pure full
%define api.prefix {statistics_}
%define api.token.prefix {ST_}
%define api.value.type {struct excerpt}
%param {void *scanner}
%parse-param {struct statistics_line *line}
%expect 0

%code requires {
#include "parse/statistics_line.h"
}

%code provides {
int statistics_lex(STATISTICS_STYPE *value, void *scanner);
}

%code {
/* A line that nests deeper is not statistics, and the stack then never needs the heap. */
#define YYMAXDEPTH YYINITDEPTH
#define NONE ((struct excerpt){0})

static void statistics_error(void *scanner, struct statistics_line *line, const char *message) {
    (void)scanner, (void)line, (void)message;
}
}

%token AS_COUNTER AS_TABLE_LINE AS_PIECES AS_TIMERS AS_PLACED_NAME
%token WORD NUMBER INTEGER UNIT DEVIATION DASHES SCRIPT INVALID

%%

text
  : AS_COUNTER counter
  | AS_TABLE_LINE table_line
  | AS_PIECES pieces
  | AS_TIMERS timers
  | AS_TIMERS timers ','
  | AS_PLACED_NAME placed_name
  ;

/* Cache times (ACQr/m, RLS, EXP): 0.296/0.006/0.028/0.191 sec. */
counter
  : label ':' reading { line->parts.label = $label; }
  ;

label
  : label_word
  | label[head] label_part[last] { $$ = excerpt_join($head, $last); }
  ;

label_part
  : label_word
  | separator
  | '('[open] names ')'[close] { statistics_line_group(line, $$ = excerpt_join($open, $close)); }
  ;

label_word
  : WORD { line->parts.last_word = $WORD; }
  ;

names
  : name
  | names separator name
  ;

name
  : plain_name
  | outer_name names ')' { line->parts.outer_name = NONE; }
  ;

outer_name
  : plain_name '(' { line->parts.outer_name = $plain_name; }
  ;

plain_name
  : words { statistics_line_name(line, $words); }
  ;

words
  : WORD
  | words[head] WORD { $$ = excerpt_join($head, $WORD); }
  ;

separator: '/' | ',' ;

reading
  : %empty { $$ = NONE; }
  | values
  | values '.'
  ;

values
  : value
  | values separator value
  ;

/* 0.5(0.4/0.1) sec, 1.541 MB (3 total objects) */
value
  : amount
  | amount '(' details ')'
  | amount '(' details ')' UNIT { statistics_line_shared_unit(line, $UNIT); }
  ;

amount
  : number
  | number UNIT { statistics_line_shared_unit(line, $UNIT); }
  ;

number
  : NUMBER { statistics_line_value(line, $NUMBER, NONE); }
  ;

details
  : detail
  | details detail
  ;

detail
  : number
  | NUMBER UNIT { statistics_line_value(line, $NUMBER, $UNIT); }
  | WORD
  | separator
  ;

table_line
  : '#' pieces { line->parts.kind = TABLE_LINE_HEADING; }
  | '-'        { line->parts.kind = TABLE_LINE_EMPTY; }
  | INTEGER[rank] words[name] NUMBER[amount] last_columns
      { statistics_line_row(line, TABLE_LINE_ROW, $rank, $name, $amount); }
  | DASHES INTEGER[rank] ')' words[name] NUMBER[amount] UNIT count pieces
      { statistics_line_row(line, TABLE_LINE_LIST_ROW, $rank, $name, $amount); }
  ;

/* Of out-of-core instructions, objects, instructions and n-grams. */
last_columns
  : %empty { $$ = NONE; }
  | UNIT { line->parts.unit = $UNIT; }
  | count pieces
  | DEVIATION count { line->parts.deviation = $DEVIATION; }
  ;

count
  : INTEGER { line->parts.count = $INTEGER; }
  ;

/* Wrapping cuts anywhere, so these mean something only once they are rejoined. */
pieces
  : %empty { $$ = NONE; }
  | pieces WORD { statistics_line_piece(line, $WORD); }
  ;

timers
  : timer
  | timers ',' timer
  ;

/* aqrd[0.001s,2] */
timer
  : WORD[name] '[' NUMBER[seconds] WORD ',' INTEGER[count] ']'
      { statistics_line_timer(line, (struct printed_timer){$name, $seconds, $count}); }
  ;

/* solve [fit.dml 148:0-148:9] */
placed_name
  : words[name] '[' script INTEGER[first] ':' INTEGER dash_line[last] ':' INTEGER ']'
      { line->parts.name = $name; line->parts.first_line = $first; line->parts.last_line = $last; }
  ;

script
  : %empty { $$ = NONE; }
  | SCRIPT { line->parts.script = (struct excerpt){$SCRIPT.text, $SCRIPT.length - 1}; }
  ;

/* The scanner takes the dash of "0-148" for a sign; "--1" is a dash and an unknown line. */
dash_line
  : INTEGER { $$ = (struct excerpt){$INTEGER.text + 1, $INTEGER.length - 1}; }
  | '-' INTEGER { $$ = $INTEGER; }
  ;
