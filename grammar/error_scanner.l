/* The tokens of one line of an error report, and of the messages in it. */
%top{
#include "grammar/error_parser.h"
#include "base/scanner_memory.h"

#define YYSTYPE ERROR_REPORT_STYPE
#define YY_FATAL_ERROR(message) scanner_failed(yyscanner, message)
#define YY_USER_ACTION *yylval = scanned_text_take(&yyextra->scanned, (size_t)yyleng);

_Noreturn static void scanner_failed(void *scanner, const char *message);
}

%option reentrant bison-bridge 8bit never-interactive nodefault warn
%option noyywrap noinput nounput noyyalloc noyyrealloc noyyfree
%option prefix="error_report_" outfile="lex.yy.c" extra-type="struct error_reader *"

%x HEAD PROSE MESSAGE BLOCK CALLEE QUOTE FIELDS

DEGREE    \xc2\xb0
DOT       \xc2\xb7
DATA_TYPE SCALAR|MATRIX|FRAME|LIST|TENSOR|OBJECT|UNKNOWN

%%

%{
    if (yyextra->scanned.is_new) {
        yyextra->scanned.is_new = false;
        BEGIN(yyextra->goal == GOAL_MESSAGE ? MESSAGE : HEAD);
        *yylval = scanned_text_take(&yyextra->scanned, 0);
        return yyextra->goal == GOAL_MESSAGE ? ER_AS_MESSAGE : ER_AS_REPORT_LINE;
    }
%}

<HEAD>{
  "Exception in thread"     return ER_IN_THREAD;
  "Caused by:"              return ER_CAUSED_BY;
  "at "[^ (\n]+"("          |
  "... "[0-9]+" "(more|common) |
  "\tCaused by:"            |
  "Suppressed:"             BEGIN(PROSE); return ER_FRAME;
  \"[^"\n]*\"               return ER_QUOTED;
  [A-Za-z_][A-Za-z0-9_.$]*("("[A-Za-z0-9_.$]+")")? return ER_CLASS;
  " --"" "?                 BEGIN(PROSE); return ER_DASHES;
  ":"" "?                   BEGIN(PROSE); return ':';
  [ \t]
}

<PROSE>.+                   return ER_TEXT;

<MESSAGE>{
  "Runtime error in"        BEGIN(BLOCK); return ER_RUNTIME_ERROR;
  "error executing function " BEGIN(CALLEE); return ER_IN_FUNCTION;
  "Error evaluating instruction: " BEGIN(QUOTE); return ER_INSTRUCTION;
  [^REe]+|.                 return ER_TEXT;
}

<BLOCK>{
  [a-z]+                    return ER_WORD;
  "program block generated from "[a-z ]{0,20}"statement block" return ER_GENERATED;
  "between lines"           return ER_BETWEEN;
  -?[0-9]+                  return ER_NUMBER;
  "--"                      BEGIN(MESSAGE); return ER_DASHES;
  " "
}

<CALLEE>[^\n:]+"::"[A-Za-z0-9_]+ BEGIN(MESSAGE); return ER_KEY;

<QUOTE>{
  [A-Z_]+                   return ER_WORD;
  {DEGREE}                  BEGIN(FIELDS); return ER_NEXT;
}

<FIELDS>{
  {DEGREE}                  return ER_NEXT;
  {DOT}{DATA_TYPE}{DOT}[A-Z0-9]{1,16}({DOT}false)? return ER_TYPE;
  {DOT}{DATA_TYPE}{DOT}[A-Z0-9]{1,16}{DOT}true     return ER_LITERAL_TYPE;
  [^\xc2]+|\xc2             return ER_TEXT;
}

<INITIAL,HEAD,PROSE,BLOCK,CALLEE,QUOTE>.|\n return ER_INVALID;

%%

static void scanner_failed(void *scanner, const char *message) {
    (void)yy_fatal_error;
    arena_fail(yyget_extra(scanner)->scratch, FAILURE_MEMORY, "%s", message);
}

SCANNER_ALLOCATES_FROM(yyget_extra(scanner)->scratch)

bool error_line_parse(struct error_reader *reader, enum error_goal goal, const char *text) {
    if (!reader->scanned.scanner)
        yylex_init_extra(reader, &reader->scanned.scanner);
    yyscan_t scanner = reader->scanned.scanner;
    reader->parts = (struct error_parts){0};
    reader->goal = goal;
    scanned_text_set(&reader->scanned, text);
    YY_BUFFER_STATE buffer =
        yy_scan_buffer(reader->scanned.copy->buffer, reader->scanned.copy->length, scanner);
    bool parsed = error_report_parse(scanner, reader) == 0;
    yy_delete_buffer(buffer, scanner);
    return parsed;
}
