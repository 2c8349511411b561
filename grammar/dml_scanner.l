/* The tokens of DML, as far as documentation needs them. Only SystemDS judges a script. */

%top{
#include <string.h>

#include "dml/tokens.h"
#include "base/scanner_memory.h"

#define YY_DECL static int scan(void *yyscanner)
#define YY_FATAL_ERROR(message) fail(yyscanner, message)
#define TOKEN(kind) dml_matched(yyextra, kind, (size_t)yyleng)

static _Noreturn void fail(void *scanner, const char *message);
}

%option reentrant 8bit never-interactive nodefault warn
%option noyywrap noinput nounput noyyalloc noyyrealloc noyyfree
%option prefix="dml_scanner_" outfile="lex.yy.c"
%option extra-type="struct dml_tokens *"

WORD [A-Za-z][A-Za-z0-9_]*

%%

"#".*                                       TOKEN(DML_COMMENT);
"/*"([^*]|"*"+[^*/])*"*"*"/"?               TOKEN(DML_COMMENT);
\"([^"\\]|\\(.|\n))*\"?                     TOKEN(DML_STRING);
'([^'\\]|\\(.|\n))*'?                       TOKEN(DML_STRING);
{WORD}(("::"|"."){WORD})*                   TOKEN(DML_NAME);
"$"({WORD}|[0-9]+)                          TOKEN(DML_ARGUMENT);
([0-9]+"."?[0-9]*|"."[0-9]+)([Ee][-+]?[0-9]+)?[Ll]? TOKEN(DML_NUMBER);
"="|"<-"                                    TOKEN(DML_ASSIGN);
"+="                                        TOKEN(DML_ADD_ASSIGN);
[][(){},;+]                                 TOKEN(*yytext);
[ \t\r\n]+                                  TOKEN(DML_END);
[=!<>]"="|[\x80-\xff]+|.                    TOKEN(DML_OPERATOR);

%%

void dml_scan(struct dml_tokens *tokens) {
    void *scanner;
    (void)yy_fatal_error;
    if (yylex_init_extra(tokens, &scanner) != 0)
        arena_fail(tokens->arena, FAILURE_MEMORY, "cannot start a scanner");
    yy_scan_string(tokens->text, scanner);
    scan(scanner);
    yylex_destroy(scanner);
}

static void fail(void *scanner, const char *message) {
    const struct dml_tokens *tokens = yyget_extra(scanner);
    arena_fail(tokens->arena, FAILURE_INPUT, "%s", message);
}

SCANNER_ALLOCATES_FROM(yyget_extra(scanner)->arena)
