/* The tokens of a lineage trace. Each record ends in \xff: see parse/scanning.h. */
%option reentrant bison-bridge prefix="lineage_yy" outfile="lex.yy.c" extra-type="struct arena *"
%option 8bit full never-interactive nodefault warn
%option noyywrap noinput nounput noyyalloc noyyrealloc noyyfree

%top{
#include "grammar/lineage_parser.h"
#include "base/scanner_memory.h"
}

%{
#define YYSTYPE LINEAGE_YYSTYPE
#define YY_FATAL_ERROR(message) \
    ((void)yy_fatal_error, arena_fail(yyget_extra(yyscanner), FAILURE_MEMORY, "%s", message))

/* The token's text, without its first `skip` bytes. */
#define KEEP(skip) (yylval->span = (struct span){yytext + (skip), (size_t)yyleng - (skip)})

/* The id whose digits start there. One of over 18 digits might not fit. */
#define ID_AT(start) \
    (yyleng - (start) > 19 ? LINEAGE_T_OTHER \
                           : (yylval->number = number_at(yytext + (start)), LINEAGE_T_ID))

static inline int64_t number_at(const char *digits) {
    int64_t number = 0;
    for (; *digits >= '0' && *digits <= '9'; digits++)
        number = number * 10 + (*digits - '0');
    return number;
}
%}

%x KIND OPERATION INPUTS LITERAL FIELDS TYPES

END     \xff
DEGREE  \xc2\xb0
DOT     \xc2\xb7
ID      "("[0-9]+")"
WORD    [^ \t\xff]+
TYPE    [A-Z][A-Z0-9_]*
TYPES   {DOT}{TYPE}{DOT}{TYPE}({DOT}(true|false))?

%%

-+                          { KEEP(0); return yyleng <= UINT16_MAX ? LINEAGE_T_DASHES : LINEAGE_T_OTHER; }
{ID}                        { BEGIN(KIND); return ID_AT(1); }
"patch_"{WORD}              { BEGIN(INPUTS); KEEP(6); return LINEAGE_T_PATCH; }

<KIND>" (L)"" "?            { BEGIN(LITERAL); return LINEAGE_T_LITERAL; }
<KIND>" (C)"" "?            { BEGIN(FIELDS); return LINEAGE_T_CREATION; }
<KIND>" (I) "               { BEGIN(OPERATION); return LINEAGE_T_INSTRUCTION; }
<KIND>" (D) dedup_"         { BEGIN(OPERATION); return LINEAGE_T_DEDUP; }

<OPERATION>{WORD}           { BEGIN(INPUTS); KEEP(0); return LINEAGE_T_NAME; }
<INPUTS>" "{ID}             { return ID_AT(2); }
<INPUTS>" ["[0-9]{1,9}"]"   { yylval->number = number_at(yytext + 2); return LINEAGE_T_BITS; }
<INPUTS>" "                 { }

    /* A value may hold anything, so only what ends an operand is taken for its types. */
<LITERAL,FIELDS>{TYPES}{END} |
<FIELDS>{TYPES}{DEGREE}     { BEGIN(TYPES); yyless(0); }
<FIELDS,TYPES>{DEGREE}      { BEGIN(FIELDS); return LINEAGE_T_DEGREE; }
<LITERAL,FIELDS>[^\xc2\xff]+ |
<LITERAL,FIELDS>\xc2        { KEEP(0); return LINEAGE_T_TEXT; }
<TYPES>{DOT}{TYPE}          { KEEP(2); return LINEAGE_T_TYPE; }
<TYPES>{DOT}(true|false)    { KEEP(2); return LINEAGE_T_BOOLEAN; }

<*>{END}                    { BEGIN(INITIAL); return LINEAGE_T_END; }
<*>[^\xff]                  { return LINEAGE_T_OTHER; }

%%

SCANNER_ALLOCATES_FROM(yyget_extra(scanner))

void lineage_parse_entries(struct entries *entries, struct lineage_builder *builder) {
    struct arena *scratch = arena_child(entries->arena);
    yyscan_t scanner;
    size_t size = entries_seal(entries);
    yylex_init_extra(scratch, &scanner);
    yy_scan_buffer(entries->text->buffer, size, scanner);
    lineage_yyparse(scanner, entries, builder);
    arena_destroy(scratch);
}
