/* A code-generation plan, with the two log lines that introduce it. */
%require "3.6"
%define api.pure full
%define api.prefix {cplan_yy}
%define api.token.prefix {CPLAN_T_}
%expect 0

%code requires {
#include "ir/cplan.h"
#include "parse/scanning.h"
}

%code provides {
int cplan_yylex(CPLAN_YYSTYPE *value, void *scanner);
void cplan_parse_entries(struct entries *entries, struct cplan_builder *builder);
}

%code {
#define PLAN (builder->cplan)
#define COPY(span) arena_copy(builder->arena, (span).text, (span).length)
#define NODE(...) (struct cplan_node){.line = entries_line(entries), __VA_ARGS__}

/* The error rule keeps the line, and the builder warns about it. */
static void yyerror(void *scanner, struct entries *entries, struct cplan_builder *builder,
                    const char *message) {
    (void)scanner, (void)entries, (void)builder, (void)message;
}
}

%param {void *scanner}
%parse-param {struct entries *entries} {struct cplan_builder *builder}

%union {
    int64_t number;
    struct span span;
}

%token END "end of line" OTHER RULE
%token ORIGIN "Codegen EXPLAIN (generated cplan for HopID:" LINE ", line" HASH ", hash="
%token TITLE "CPLAN: SPOOF" INPUTS "--inputs:" NODE_START "--(" DATA "data(" HOP ", hopid="
%token <number> NUMBER
%token <span> CLASS WORD '[' ']'
%type <number> id
%type <span> value parameter text

%%

plan
  : %empty
  | plan line { entries_next(entries); }
  ;

line
  : ORIGIN NUMBER[hop] ", line" NUMBER[script] ", hash=" NUMBER[hash] ')' ':' END
      {
          PLAN->has_origin = true;
          PLAN->hop = $hop, PLAN->script_line = $script, PLAN->hash = $hash;
      }
  | CLASS END { PLAN->class_name = COPY($CLASS); }
  | RULE END { PLAN->rules++; }
  | TITLE WORD settings END { PLAN->pattern = COPY($WORD); }
  | INPUTS '[' parameter_list ']' END { PLAN->has_parameters = true; }
  | id "data(" text ", hopid=" NUMBER ')' END
      { cplan_add_node(builder, NODE(.id = $id, .opcode = "data", .data = COPY($text), .hop = $NUMBER)); }
  | id WORD '(' inputs ')' END { cplan_add_node(builder, NODE(.id = $id, .opcode = COPY($WORD))); }
  | error END
      {
          struct span record = entries_span(entries);
          cplan_add_unread(builder, entries_line(entries), COPY(record));
          yyerrok;
      }
  ;

settings
  : %empty
  | '[' properties ']'
  ;

properties
  : property
  | properties ',' property
  ;

property
  : WORD '=' value
      { VEC_PUSH(builder->arena, PLAN->properties, (struct cplan_property){COPY($WORD), COPY($value)}); }
  ;

value
  : WORD
  | '['[open] ']'[close] { $$ = span_join($open, $close); }
  | '['[open] words ']'[close] { $$ = span_join($open, $close); }
  ;

words
  : WORD
  | words ',' WORD
  ;

parameter_list
  : %empty
  | parameters
  ;

parameters
  : parameter { VEC_PUSH(builder->arena, PLAN->parameters, COPY($parameter)); }
  | parameters ',' parameter { VEC_PUSH(builder->arena, PLAN->parameters, COPY($parameter)); }
  ;

parameter
  : WORD
  | WORD[name] '[' WORD ']'[close] { $$ = span_join($name, $close); }
  ;

id
  : "--(" NUMBER ')' { $$ = $NUMBER; }
  ;

text
  : %empty { $$ = (struct span){"", 0}; }
  | text[before] WORD { $$ = span_join($before, $WORD); }
  ;

inputs
  : NUMBER { cplan_add_input(builder, $NUMBER); }
  | inputs ',' NUMBER { cplan_add_input(builder, $NUMBER); }
  ;
