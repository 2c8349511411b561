/* The tokens of a code-generation plan. Each record ends in \xff: see parse/scanning.h. */
%option reentrant bison-bridge prefix="cplan_yy" outfile="lex.yy.c" extra-type="struct arena *"
%option 8bit never-interactive nodefault warn
%option noyywrap noinput nounput noyyalloc noyyrealloc noyyfree

%top{
#include "base/units.h"
#include "grammar/cplan_parser.h"
#include "base/scanner_memory.h"
}

%{
#define YYSTYPE CPLAN_YYSTYPE
#define YY_FATAL_ERROR(message) \
    ((void)yy_fatal_error, arena_fail(yyget_extra(yyscanner), FAILURE_MEMORY, "%s", message))
#define YY_USER_ACTION yylval->span = (struct span){yytext, (size_t)yyleng};
%}

%x NUMBERS LIST OPERATOR DATA

END     \xff
NUMBER  -?[0-9]{1,18}

%%

"Codegen EXPLAIN (generated cplan for HopID: " { BEGIN(NUMBERS); return CPLAN_T_ORIGIN; }
"TMP"[0-9]+             { BEGIN(NUMBERS); return CPLAN_T_CLASS; }
-{8,}                   { BEGIN(NUMBERS); return CPLAN_T_RULE; }
"CPLAN: SPOOF "         { BEGIN(LIST); return CPLAN_T_TITLE; }
"--inputs: "            { BEGIN(LIST); return CPLAN_T_INPUTS; }
"--("                   { BEGIN(NUMBERS); return CPLAN_T_NODE_START; }

<NUMBERS>{NUMBER}       {
                            parse_integer(yytext, (size_t)yyleng, &yylval->number);
                            return CPLAN_T_NUMBER;
                        }
<NUMBERS>", line "      { return CPLAN_T_LINE; }
<NUMBERS>", hash="      { return CPLAN_T_HASH; }
<NUMBERS>") "/[^ \xff]  { BEGIN(OPERATOR); return ')'; }
<NUMBERS>[(),:]         { return yytext[0]; }
<NUMBERS,LIST>" "       { }

<LIST>[\[\],=]          { return yytext[0]; }
<LIST>[^\[\],= \xff]+   { return CPLAN_T_WORD; }

<OPERATOR>"data("[^ \xff]* { BEGIN(DATA); yyless(5); return CPLAN_T_DATA; }
<OPERATOR>[^ \xff]+     { BEGIN(NUMBERS); return CPLAN_T_WORD; }
<DATA>", hopid="        { BEGIN(NUMBERS); return CPLAN_T_HOP; }
<DATA>[^,\xff]+|","     { return CPLAN_T_WORD; }

<*>{END}                { BEGIN(INITIAL); return CPLAN_T_END; }
<*>[^\xff]              { return CPLAN_T_OTHER; }

%%

SCANNER_ALLOCATES_FROM(yyget_extra(scanner))

void cplan_parse_entries(struct entries *entries, struct cplan_builder *builder) {
    yyscan_t scanner;
    size_t size = entries_seal(entries);
    yylex_init_extra(entries->arena, &scanner);
    yy_scan_buffer(entries->text->buffer, size, scanner);
    cplan_yyparse(scanner, entries, builder);
}
