/* The spellings of SystemDS's separators, ° between operands and · inside them. A JVM that cannot
 * encode them prints "?", and every wrong code page has its own garbling. So they are known by
 * where they stand: ° after the execution type, and · between an operand's two types. */
%option reentrant 8bit never-interactive nodefault warn
%option noyywrap noinput nounput noyyalloc noyyrealloc noyyfree
%option prefix="separator_" outfile="lex.yy.c" extra-type="struct respelling *"

%top{
#include "base/scanner_memory.h"
#include "parse/scanning.h"

struct respelling {
    struct writer *out;
    char degree[16]; /* as this text spells it, once that is known */
};
}

%{
#define YY_FATAL_ERROR(message)                                                                    \
    ((void)yy_fatal_error,                                                                         \
     arena_fail(yyget_extra(yyscanner)->out->arena, FAILURE_MEMORY, "%s", message))

static void write_garbled(const struct respelling *respelling, const char *text, size_t length);
static void write_types(const struct respelling *respelling, const char *text);
%}

GARBLED   [\x80-\xff?]{1,15}
EXEC      CP|SPARK|GPU|FED|OOC|MR
DATA_TYPE SCALAR|MATRIX|FRAME|LIST|TENSOR|OBJECT|UNKNOWN

%%

("(C) "|"(I) "|"instruction: "){EXEC}{GARBLED} {
    const char *degree = yytext + yyleng;
    while (degree[-1] < 'A' || degree[-1] > 'Z')
        degree--;
    memcpy(yyextra->degree, degree, strlen(degree) + 1);
    write_garbled(yyextra, yytext, (size_t)yyleng);
}
{GARBLED}{DATA_TYPE}{GARBLED}[A-Z][A-Z0-9]*({GARBLED}(true|false))? write_types(yyextra, yytext);
{GARBLED}  write_garbled(yyextra, yytext, (size_t)yyleng);
.|\n       write_char(yyextra->out, yytext[0]);

%%

SCANNER_ALLOCATES_FROM(yyget_extra(scanner)->out->arena)

static void write_garbled(const struct respelling *respelling, const char *text, size_t length) {
    size_t size = strlen(respelling->degree);
    for (size_t at = 0; at < length;) {
        bool is_degree = size && at + size <= length && !memcmp(text + at, respelling->degree, size);
        write_bytes(respelling->out, is_degree ? "°" : text + at, is_degree ? strlen("°") : 1);
        at += is_degree ? size : 1;
    }
}

/* The first dot may follow a value's own last characters, but is as long as the second. */
static void write_types(const struct respelling *respelling, const char *text) {
    static const char capitals[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
    size_t before = strcspn(text, capitals);
    const char *data = text + before, *dot = data + strspn(data, capitals);
    size_t size = strcspn(dot, capitals), value = strspn(dot + size, capitals);
    const char *flag = strpbrk(dot + size + value, "tf");
    size_t kept = before > size && !memcmp(data - size, dot, size) ? before - size : 0;
    write_garbled(respelling, text, kept);
    write_format(respelling->out, "·%.*s·%.*s%s%s", (int)(dot - data), data, (int)value, dot + size,
                 flag ? "·" : "", flag ? flag : "");
}

const char *respell_separators(struct arena *arena, const char *text) {
    if (has_separators(text))
        return text;
    struct respelling respelling = {writer_to_memory(arena), ""};
    yyscan_t scanner;
    yylex_init_extra(&respelling, &scanner);
    yy_scan_string(text, scanner);
    yylex(scanner);
    yylex_destroy(scanner);
    return writer_text(respelling.out);
}
