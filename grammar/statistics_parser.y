/* One line of statistics. Only the lines around it tell whether a line belongs to the section,
 * so src/parse/statistics.c asks for each in turn, and a bad line costs only itself. */
%require "3.6"
%define api.pure full
%define api.prefix {statistics_}
%define api.token.prefix {ST_}
%define api.value.type {struct span}
%param {void *scanner}
%parse-param {struct statistics_reader *reader}
%expect 0

%code requires {
#include "parse/statistics_reader.h"
}

%code provides {
int statistics_lex(STATISTICS_STYPE *value, void *scanner);
}

%code {
/* A line that nests deeper is not statistics, and the stack then never needs the heap. */
#define YYMAXDEPTH YYINITDEPTH
#define NONE ((struct span){0})
#define ADD(list, ...) VEC_PUSH(reader->scratch, reader->list, __VA_ARGS__)

static void statistics_error(void *scanner, struct statistics_reader *reader, const char *message) {
    (void)scanner, (void)reader, (void)message;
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
  : label ':' reading { reader->parts.label = $label; }
  ;

label
  : label_word
  | label[head] label_part[last] { $$ = span_join($head, $last); }
  ;

label_part
  : label_word
  | separator
  | '('[open] names ')'[close] { reader->parts.group = $$ = span_join($open, $close);
                                 reader->parts.group_count++; }
  ;

label_word
  : WORD { reader->parts.last_word = $WORD; }
  ;

names
  : name
  | names separator name
  ;

name
  : plain_name
  | outer_name names ')' { reader->parts.outer_name = NONE; }
  ;

outer_name
  : plain_name '(' { reader->parts.outer_name = $plain_name; }
  ;

plain_name
  : words
      { ADD(names, (struct value_name){$words, reader->parts.outer_name, reader->parts.last_word}); }
  ;

words
  : WORD
  | words[head] WORD { $$ = span_join($head, $WORD); }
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
  | amount '(' details ')' UNIT { statistics_share_unit(reader, $UNIT); }
  ;

amount
  : number
  | number UNIT { statistics_share_unit(reader, $UNIT); }
  ;

number
  : NUMBER { ADD(values, (struct printed_value){$NUMBER, NONE}); }
  ;

details
  : detail
  | details detail
  ;

detail
  : number
  | NUMBER UNIT { ADD(values, (struct printed_value){$NUMBER, $UNIT}); }
  | WORD
  | separator
  ;

table_line
  : '#' pieces { reader->parts.kind = TABLE_LINE_HEADING; }
  | '-'        { reader->parts.kind = TABLE_LINE_EMPTY; }
  | rank name_and_amount last_columns                 { reader->parts.kind = TABLE_LINE_ROW; }
  | DASHES rank ')' name_and_amount UNIT count pieces { reader->parts.kind = TABLE_LINE_LIST_ROW; }
  ;

rank
  : INTEGER { reader->parts.rank = $INTEGER; }
  ;

name_and_amount
  : words NUMBER { reader->parts.name = $words; reader->parts.amount = $NUMBER; }
  ;

/* Of out-of-core instructions, objects, instructions and n-grams. */
last_columns
  : %empty { $$ = NONE; }
  | UNIT { reader->parts.unit = $UNIT; }
  | count pieces
  | DEVIATION count { reader->parts.deviation = $DEVIATION; }
  ;

count
  : INTEGER { reader->parts.count = $INTEGER; }
  ;

/* Wrapping cuts anywhere, so these mean something only once they are rejoined. */
pieces
  : %empty { $$ = NONE; }
  | pieces WORD { ADD(pieces, $WORD); }
  ;

timers
  : timer
  | timers ',' timer
  ;

/* aqrd[0.001s,2] */
timer
  : WORD[name] '[' NUMBER[seconds] WORD ',' INTEGER[count] ']'
      { build_timer(reader, $name, $seconds, $count); }
  ;

/* solve [fit.dml 148:0-148:9] */
placed_name
  : words[name] '[' script INTEGER[first] ':' INTEGER dash_line[last] ':' INTEGER ']'
      { reader->parts.name = $name;
        reader->parts.first_line = $first;
        reader->parts.last_line = $last; }
  ;

script
  : %empty { $$ = NONE; }
  | SCRIPT { reader->parts.script = (struct span){$SCRIPT.text, $SCRIPT.length - 1}; }
  ;

/* The scanner takes the dash of "0-148" for a sign; "--1" is a dash and an unknown line. */
dash_line
  : INTEGER { $$ = (struct span){$INTEGER.text + 1, $INTEGER.length - 1}; }
  | '-' INTEGER { $$ = $INTEGER; }
  ;
