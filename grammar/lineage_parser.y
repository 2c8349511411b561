/* A lineage trace: items, then the patches that its dedup items apply. */
%require "3.6"
%define api.pure full
%define api.prefix {lineage_yy}
%define api.token.prefix {LINEAGE_T_}
%define api.token.raw
%expect 0

%code requires {
#include "ir/lineage_builder.h"
#include "parse/scanning.h"
}

%code provides {
int lineage_yylex(LINEAGE_YYSTYPE *value, void *scanner);

/* May be called again with further records of the same trace. */
void lineage_parse_entries(struct entries *entries, struct lineage_builder *builder);
}

%code {
#define INTERN(span) lineage_intern(builder, span)

/* The error rule keeps the line, and the builder warns about it. */
static void yyerror(void *scanner, struct entries *entries, struct lineage_builder *builder,
                    const char *message) {
    (void)scanner, (void)entries, (void)builder, (void)message;
}

}

%param {void *scanner}
%parse-param {struct entries *entries} {struct lineage_builder *builder}

%union {
    int64_t number;
    struct span span;
    struct lineage_operand operand;
}

%token END "end of line" OTHER DEGREE "°"
%token LITERAL "(L)" CREATION "(C)" INSTRUCTION "(I)" DEDUP "(D) dedup_"
%token <number> ID "(id)" BITS "[bits]"
%token <span> DASHES PATCH "patch_NAME" NAME TEXT TYPE "·TYPE" BOOLEAN "·true or ·false"
%type <number> bits kind
%type <span> value
%type <operand> typed

%%

trace
  : %empty
  | trace line { entries_next(entries); }
  ;

line
  : head "(L)" operand END { lineage_end_item(builder, LINEAGE_LITERAL, 0, LINEAGE_NO_BITS); }
  | head "(C)" operands END { lineage_end_item(builder, LINEAGE_CREATION, 0, LINEAGE_NO_BITS); }
  | head kind NAME inputs bits END
      { lineage_end_item(builder, $kind, INTERN($NAME), (int32_t)$bits); }
  | PATCH END { lineage_begin_patch(builder, entries_line(entries), $PATCH); }
  | error END { lineage_add_unread(builder, entries_line(entries), entries_span(entries)); yyerrok; }
  ;

head
  : ID { lineage_begin_item(builder, $ID, entries_line(entries), 0); }
  | DASHES ID { lineage_begin_item(builder, $ID, entries_line(entries), $DASHES.length); }
  ;

kind
  : "(I)" { $$ = LINEAGE_INSTRUCTION; }
  | "(D) dedup_" { $$ = LINEAGE_DEDUP; }
  ;

inputs
  : ID { lineage_add_input(builder, $ID); }
  | inputs ID { lineage_add_input(builder, $ID); }
  ;

bits
  : %empty { $$ = LINEAGE_NO_BITS; }
  | BITS
  ;

operands
  : operand
  | operands "°" operand
  ;

operand
  : value { lineage_add_operand(builder, (struct lineage_operand){.value = INTERN($value)}); }
  | typed { lineage_add_operand(builder, $typed); }
  | typed BOOLEAN { $typed.is_literal = INTERN($BOOLEAN); lineage_add_operand(builder, $typed); }
  ;

typed
  : value TYPE[data] TYPE[cells]
      {
          $$ = (struct lineage_operand){.value = INTERN($value)};
          $$.data_type = INTERN($data);
          $$.value_type = INTERN($cells);
      }
  ;

value
  : %empty { $$ = (struct span){"", 0}; }
  | value[before] TEXT { $$ = span_join($before, $TEXT); }
  ;
