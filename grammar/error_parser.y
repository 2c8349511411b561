/* One line of an error report, or one message. Messages are free text that may span lines, so
 * src/parse/error_report.c decides what a line that is none of these belongs to. */
%require "3.6"
%define api.pure full
%define api.prefix {error_report_}
%define api.token.prefix {ER_}
%define api.value.type {struct excerpt}
%param {void *scanner}
%parse-param {struct error_line *line}
%expect 0

%code requires {
#include "parse/error_line.h"
}

%code provides {
int error_report_lex(ERROR_REPORT_STYPE *value, void *scanner);
}

%code {
#define NONE ((struct excerpt){0})

static void error_report_error(void *scanner, struct error_line *line, const char *message) {
    (void)scanner, (void)line, (void)message;
}

static void add_block(struct error_line *line, struct printed_block block) {
    VEC_PUSH(line->arena, line->blocks, block);
}

static void add_field(struct error_line *line, struct printed_operand field) {
    VEC_PUSH(line->arena, line->fields, field);
}
}

%token AS_REPORT_LINE AS_MESSAGE
%token IN_THREAD CAUSED_BY FRAME QUOTED CLASS DASHES TEXT INVALID
%token RUNTIME_ERROR IN_FUNCTION INSTRUCTION GENERATED BETWEEN WORD NUMBER KEY
%token NEXT TYPE LITERAL_TYPE

%%

text
  : AS_REPORT_LINE report_line
  | AS_MESSAGE message
  | AS_MESSAGE message INSTRUCTION instruction
  ;

report_line
  : exception DASHES prose     { line->parts.kind = ERROR_LINE_CAUSE; }
  | IN_THREAD QUOTED throwable { line->parts.kind = ERROR_LINE_THREAD; }
  | throwable                  { line->parts.kind = ERROR_LINE_THROWN; }
  | CAUSED_BY throwable        { line->parts.kind = ERROR_LINE_CAUSED_BY; }
  | FRAME prose                { line->parts.kind = ERROR_LINE_FRAME; }
  ;

throwable
  : exception
  | exception ':' prose
  ;

exception
  : CLASS { line->parts.exception = $CLASS; }
  ;

prose
  : %empty { $$ = NONE; }
  | TEXT { line->parts.message = $TEXT; }
  ;

message
  : %empty { $$ = NONE; }
  | message TEXT
  | message block
  | message IN_FUNCTION KEY { line->parts.function = $KEY; }
  ;

/* Runtime error in for program block generated from for statement block between lines 3 and 7 -- */
block
  : RUNTIME_ERROR block_kind[kind] GENERATED BETWEEN NUMBER[first] WORD NUMBER[last] DASHES
      { add_block(line, (struct printed_block){$kind, $first, $last}); }
  ;

block_kind
  : %empty { $$ = NONE; }
  | WORD
  ;

/* CP°ba+*°_mVar21·MATRIX·FP64°y·MATRIX·FP64°_mVar22·MATRIX·FP64°2 */
instruction
  : WORD[exec] NEXT field { line->parts.exec = $exec; }
  | instruction NEXT field
  ;

field
  : characters              { add_field(line, (struct printed_operand){.text = $1}); }
  | characters TYPE         { add_field(line, (struct printed_operand){$1, $2, false}); }
  | characters LITERAL_TYPE { add_field(line, (struct printed_operand){$1, $2, true}); }
  ;

characters
  : %empty { $$ = NONE; }
  | characters[head] TEXT { $$ = $head.length ? excerpt_join($head, $TEXT) : $TEXT; }
  ;
