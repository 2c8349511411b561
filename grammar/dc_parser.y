/* Jikes RVM's dynamic call graph (.dc): one edge on each line.
 *
 *   CallSite < SystemAppCL, Lspec/Codec;, run, ()V > 2124 290 < ..., read, ([BI)I > 457 weight: 46.0
 */

%code requires {
#include "parse/call_sites_reader.h"
}

%code provides {
int dc_lex(DC_STYPE *value, struct dc_builder *builder);
}

%code {
#define dc_error(builder, message) dc_note_problem(builder, message)

/* Only a class loader's braces nest. On a fixed stack the parser allocates nothing, so a failure
 * can jump out of it. */
#define YYINITDEPTH 200
#define YYMAXDEPTH YYINITDEPTH
}

%define api.pure full
%define api.prefix {dc_}
%define api.token.prefix {DC_}
%define parse.error detailed
%param {struct dc_builder *builder}
%expect 0

%union {
    struct span span;
    struct dc_method method;
}

%token CALL_SITE "CallSite" WEIGHT "weight:" EOL "end of line" STRAY "text"
%token LOADER "class loader" DETAIL "loader's detail"
%token <span> INTEGER "integer" DECIMAL "number" NAME "method name"
%token <span> PRIMITIVE "primitive type" CLASS "class" VOID "V" DIMENSIONS "["
%token <span> OPEN "("

%nterm <method> method
%nterm <span> type element result number

%%

file
  : %empty
  | file line
  ;

line
  : "CallSite" method[caller] code_size INTEGER[bytecode_index]
    method[callee] code_size "weight:" number EOL
      { dc_add_edge(builder, &$caller, $bytecode_index, &$callee, $number); }
  | error EOL
      { dc_skip_line(builder); yyerrok; }
  ;

code_size
  : INTEGER
  ;

number
  : INTEGER
  | DECIMAL
  ;

method
  : '<' loader ',' type[owner] ',' NAME ',' "("[open] parameters ')' result '>'
      { $$ = (struct dc_method){$owner, $NAME, span_join($open, $result)}; }
  ;

/* A custom loader describes itself: Loader{urls=[file:a.jar, file:b.jar], parent=SystemAppCL} */
loader
  : LOADER
  | LOADER '{' details '}'
  ;

details
  : %empty
  | details DETAIL
  | details '{' details '}'
  ;

parameters
  : %empty
  | parameters type
  ;

result
  : VOID
  | type
  ;

type
  : element
  | DIMENSIONS element  { $$ = span_join($DIMENSIONS, $element); }
  ;

element
  : PRIMITIVE
  | CLASS
  ;
