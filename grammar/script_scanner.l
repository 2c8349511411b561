/* The tokens of the probe's records. It is lent one line at a time. */

%top{
#include "grammar/script_parser.h"
#include "base/scanner_memory.h"

#define YY_DECL static int scan_line(SCRIPT_STYPE *value, void *yyscanner)
#define YY_USER_ACTION *value = (struct span){yytext, (size_t)yyleng};
#define YY_FATAL_ERROR(message) script_refuse(yyget_extra(yyscanner), message)

struct script_reader *script_scanner_get_extra(void *scanner);
}

%option reentrant 8bit never-interactive nodefault warn
%option noyywrap noinput nounput noyyalloc noyyrealloc noyyfree
%option prefix="script_scanner_" outfile="lex.yy.c"
%option extra-type="struct script_reader *"

%%

^"end"                                      return SCRIPT_END;
[A-Za-z][A-Za-z0-9_]*                       return SCRIPT_WORD;
-?[0-9]+                                    return SCRIPT_INTEGER;
\"([^"%]|%[0-9a-f]{2})*\"                   return SCRIPT_STRING;
[ \t]+
.|\n                                        return SCRIPT_STRAY;
<<EOF>>                                     return SCRIPT_EOL;

%%

int script_lex(SCRIPT_STYPE *value, struct script_reader *reader) {
    if (!reader->is_inside_line) {
        const struct line *line = script_next_line(reader);
        if (reader->buffer)
            yy_delete_buffer(reader->buffer, reader->scanner);
        reader->buffer = yy_scan_bytes(line->text, (int)line->length, reader->scanner);
    }
    int token = scan_line(value, reader->scanner);
    reader->is_inside_line = token != SCRIPT_EOL;
    return token;
}

void script_open_scanner(struct script_reader *reader) {
    (void)yy_fatal_error;
    if (yylex_init_extra(reader, &reader->scanner) != 0)
        arena_fail(reader->scratch, FAILURE_MEMORY, "cannot start a scanner");
}

SCANNER_ALLOCATES_FROM(yyget_extra(scanner)->scratch)
