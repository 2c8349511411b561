/* One line of an error report, or one message. Messages are free text that may span lines, so
 * src/parse/error_report.c decides what a line that is none of these belongs to. */
%require "3.6"
%define api.pure full
%define api.prefix {error_report_}
%define api.token.prefix {ER_}
%define api.value.type {struct span}
%param {void *scanner}
%parse-param {struct error_reader *reader}
%expect 0

%code requires {
#include "parse/error_reader.h"
}

%code provides {
int error_report_lex(ERROR_REPORT_STYPE *value, void *scanner);
}

%code {
#define NONE ((struct span){0})

static void error_report_error(void *scanner, struct error_reader *reader, const char *message) {
    (void)scanner, (void)reader, (void)message;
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
  : exception DASHES prose     { reader->parts.kind = ERROR_LINE_CAUSE; }
  | IN_THREAD QUOTED throwable
  | throwable
  | CAUSED_BY throwable        { reader->parts.kind = ERROR_LINE_CAUSED_BY; }
  | FRAME prose                { reader->parts.kind = ERROR_LINE_FRAME; }
  ;

throwable
  : exception
  | exception ':' prose
  ;

exception
  : CLASS { reader->parts.exception = $CLASS; }
  ;

prose
  : %empty { $$ = NONE; }
  | TEXT { reader->parts.message = $TEXT; }
  ;

message
  : %empty { $$ = NONE; }
  | message TEXT
  | message block
  | message IN_FUNCTION KEY { reader->report->function = span_copy(reader->arena, $KEY); }
  ;

/* Runtime error in for program block generated from for statement block between lines 3 and 7 -- */
block
  : RUNTIME_ERROR block_kind[kind] GENERATED BETWEEN NUMBER[first] WORD NUMBER[last] DASHES
      { error_add_block(reader, $kind, $first, $last); }
  ;

block_kind
  : %empty { $$ = NONE; }
  | WORD
  ;

/* CP°ba+*°_mVar21·MATRIX·FP64°y·MATRIX·FP64°_mVar22·MATRIX·FP64°2 */
instruction
  : WORD[exec] NEXT field { reader->parts.instruction.exec = span_copy(reader->arena, $exec); }
  | instruction NEXT field
  ;

field
  : characters              { error_add_field(reader, $1, NONE, false); }
  | characters TYPE         { error_add_field(reader, $1, $2, false); }
  | characters LITERAL_TYPE { error_add_field(reader, $1, $2, true); }
  ;

characters
  : %empty { $$ = NONE; }
  | characters[head] TEXT { $$ = span_join($head, $TEXT); }
  ;
