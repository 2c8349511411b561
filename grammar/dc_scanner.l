/* The tokens of a .dc file. A method's parts share their characters, so each has its own state. */

%top{
#include "grammar/dc_parser.h"
#include "base/scanner_memory.h"

#define YY_DECL static int scan_line(DC_STYPE *value, void *yyscanner)
#define YY_USER_ACTION value->span = scanned_text_take(&yyextra->scanned, (size_t)yyleng);
#define YY_FATAL_ERROR(message) fail(yyscanner, message)

static _Noreturn void fail(void *scanner, const char *message);
}

%option reentrant 8bit never-interactive nodefault warn
%option noyywrap noinput nounput noyyalloc noyyrealloc noyyfree
%option prefix="dc_scanner_" outfile="lex.yy.c"
%option extra-type="struct dc_builder *"

%x IN_LOADER IN_DETAILS IN_OWNER IN_NAME IN_DESCRIPTOR

INTEGER -?[0-9]+

%%

<INITIAL>{
"CallSite"                                  return DC_CALL_SITE;
"weight:"                                   return DC_WEIGHT;
{INTEGER}                                   return DC_INTEGER;
{INTEGER}("."[0-9]+)?([Ee][-+]?[0-9]+)?     return DC_DECIMAL;
"<"                                         BEGIN(IN_LOADER); return '<';
}

<IN_LOADER>{
[^ \t,{][^,{]*                              return DC_LOADER;
"{"                                         yyextra->open_braces++; BEGIN(IN_DETAILS); return '{';
","                                         BEGIN(IN_OWNER); return ',';
}

<IN_DETAILS>{
[^{}]+                                      return DC_DETAIL;
"{"                                         yyextra->open_braces++; return '{';
"}"                                         if (!--yyextra->open_braces) BEGIN(IN_LOADER); return '}';
}

<IN_OWNER,IN_DESCRIPTOR>{
"["+                                        return DC_DIMENSIONS;
[BCDFIJSZ]                                  return DC_PRIMITIVE;
"L"[^; ]+";"                                return DC_CLASS;
"L"[^; ]*                                   return DC_STRAY;
}

<IN_OWNER>","                               BEGIN(IN_NAME); return ',';

<IN_NAME>{
[^ \t,][^,]*                                return DC_NAME;
","                                         BEGIN(IN_DESCRIPTOR); return ',';
}

<IN_DESCRIPTOR>{
"("                                         return DC_OPEN;
")"                                         return ')';
"V"                                         return DC_VOID;
">"                                         BEGIN(INITIAL); return '>';
}

<*>[ \t]+
<*>.|\n                                     return DC_STRAY;
<*><<EOF>>                                  BEGIN(INITIAL); return DC_EOL;

%%

int dc_lex(DC_STYPE *value, struct dc_builder *builder) {
    struct scanned_text *scanned = &builder->scanned;
    if (!scanned->scanner)
        yylex_init_extra(builder, &scanned->scanner);
    if (!builder->is_inside_line) {
        yypop_buffer_state(scanned->scanner);
        if (!dc_next_line(builder))
            return DC_YYEOF;
        yy_scan_buffer(scanned->copy->buffer, scanned->copy->length, scanned->scanner);
    }
    int token = scan_line(value, scanned->scanner);
    builder->is_inside_line = token != DC_EOL;
    return token;
}

static void fail(void *scanner, const char *message) {
    (void)yy_fatal_error;
    const struct dc_builder *builder = yyget_extra(scanner);
    refuse_at(&builder->graph->diagnostics, builder->line_number, "%s", message);
}

SCANNER_ALLOCATES_FROM(yyget_extra(scanner)->scanned.copy->arena)
