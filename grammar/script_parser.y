/* What the probe prints after the plans: a record on each line, up to "end".
 *
 *   hop 75 "b(max)" "Z" MATRIX 0 12 12 200000 500 -1 800000152 1600000312
 *
 * ir/script_builder.c knows each keyword's fields. */

%code requires {
#include "parse/script_reader.h"
}

%code provides {
int script_lex(SCRIPT_STYPE *value, struct script_reader *reader);
}

%code {
#define script_error(reader, message) script_refuse(reader, message)

/* Nothing nests. On a fixed stack the parser allocates nothing, so a failure can jump out of it. */
#define YYINITDEPTH 20
#define YYMAXDEPTH YYINITDEPTH
}

%define api.pure full
%define api.prefix {script_}
%define api.token.prefix {SCRIPT_}
%define api.value.type {struct span}
%define parse.error detailed
%param {struct script_reader *reader}
%expect 0

%token END "end" EOL "end of line" STRAY "text"
%token WORD "word" INTEGER "integer" STRING "string"

%%

section
  : records "end" EOL  { YYACCEPT; }
  ;

records
  : %empty
  | records keyword fields EOL
  ;

keyword
  : WORD  { script_take_keyword(reader, $WORD); }
  ;

fields
  : %empty
  | fields WORD     { script_take_field(reader, FIELD_WORD, $WORD); }
  | fields INTEGER  { script_take_field(reader, FIELD_INTEGER, $INTEGER); }
  | fields STRING   { script_take_field(reader, FIELD_STRING, $STRING); }
  ;
