/* The tokens of one line of statistics. */
%top{
#include "grammar/statistics_parser.h"
#include "base/scanner_memory.h"

#define YYSTYPE STATISTICS_STYPE
#define YY_FATAL_ERROR(message) scanner_failed(yyscanner, message)
#define YY_USER_ACTION *yylval = scanned_text_take(&yyextra->scanned, (size_t)yyleng);

_Noreturn static void scanner_failed(void *scanner, const char *message);
}

%option reentrant bison-bridge 8bit full ecs never-interactive nodefault warn
%option noyywrap noinput nounput noyyalloc noyyrealloc noyyfree
%option prefix="statistics_" outfile="lex.yy.c" extra-type="struct statistics_reader *"

%x LABEL VALUES ROW_START LIST_RANK ROW_NAME ROW_COUNT PIECES TIMERS NAME PLACE

 /* Java prints numbers in the digits of its locale: Arabic, Indic, Thai and their kin. */
INDIC    \xe0[\xa5\xa7\xa9\xab\xad\xaf\xb1\xb3\xb5][\xa6-\xaf]
EASTERN  \xe0[\xb9\xbb][\x90-\x99]|\xe0\xbc[\xa0-\xa9]|\xe1\x81[\x80-\x89]|\xe1\xb1[\x90-\x99]
DIGIT    [0-9]|\xd9[\xa0-\xa9]|\xdb[\xb0-\xb9]|{INDIC}|{EASTERN}
POINT    [.,]|\xd9\xab
GROUPING [.,']|\xc2\xa0|\xe2\x80[\x99\xaf]|\xd9\xac
DECIMAL  {DIGIT}+({GROUPING}{DIGIT}+)*{POINT}{DIGIT}+(E-?[0-9]{1,3})?
 /* A no-break space between thousands that became a plain one on its way. */
SPACED   [0-9]{1,3}(" "[0-9]{3}){1,3},[0-9]{3}
UNIT     secs?|ms|[Bb]ytes|[KMGTPE]B|%(" instructions")?
 /* What a person wrote after the line. */
NOTE     ("<-"|"<="|"#"|"//"|"←"|"-- ").*
LINE     -?[0-9]{1,10}

%%

%{
    static const struct { int state, token; } goals[] = {
        [GOAL_COUNTER] = {LABEL, ST_AS_COUNTER},
        [GOAL_TABLE_LINE] = {ROW_START, ST_AS_TABLE_LINE},
        [GOAL_PIECES] = {PIECES, ST_AS_PIECES},
        [GOAL_TIMERS] = {TIMERS, ST_AS_TIMERS},
        [GOAL_PLACED_NAME] = {NAME, ST_AS_PLACED_NAME}};
    if (yyextra->scanned.is_new) {
        yyextra->scanned.is_new = false;
        BEGIN(goals[yyextra->goal].state);
        *yylval = scanned_text_take(&yyextra->scanned, 0);
        return goals[yyextra->goal].token;
    }
%}

<LABEL>{
  [(),/]             return yytext[0];
  :                  BEGIN(VALUES); return ':';
  [^ \t\n(),/:]+     return ST_WORD;
}

<VALUES>{
  -?{DIGIT}+         |
  -?{DECIMAL}        return ST_NUMBER;
  {UNIT}             return ST_UNIT;
  "/sec"|[A-Za-z]+   return ST_WORD;
  [(),/.]            |
  "."[ \t].*         return yytext[0];
  [ \t]{NOTE}
}

<ROW_START>{
  #                  BEGIN(PIECES); return '#';
  -                  return '-';
  --                 BEGIN(LIST_RANK); return ST_DASHES;
  {DIGIT}+           BEGIN(ROW_NAME); return ST_INTEGER;
  {DIGIT}+[!-/:-~]    return ST_INVALID;
}

<LIST_RANK>{
  {DIGIT}+           return ST_INTEGER;
  ")"                BEGIN(ROW_NAME); return ')';
}

<ROW_NAME>{
  {DECIMAL}|{SPACED} BEGIN(ROW_COUNT); return ST_NUMBER;
  [^ \t\n]+          return ST_WORD;
}

<ROW_COUNT>{
  {UNIT}             return ST_UNIT;
  "("[^()\n]*")"     return ST_DEVIATION;
  {DIGIT}+           BEGIN(PIECES); return ST_INTEGER;
  {DIGIT}+[.,]       return ST_INVALID;
}

<PIECES>[^ \t\n]+    return ST_WORD;
<PIECES>[ \t]{NOTE}

<TIMERS>{
  {DIGIT}+           return ST_INTEGER;
  {DECIMAL}          return ST_NUMBER;
  [A-Za-z_][A-Za-z0-9_]* return ST_WORD;
  [\[\],]            return yytext[0];
}

<NAME>{
  " ["               BEGIN(PLACE); return '[';
  [^ \t\n]+          return ST_WORD;
}

<PLACE>{
  {LINE}             return ST_INTEGER;
  [-:\]]             return yytext[0];
  [^\]\n]*" "        return ST_SCRIPT;
}

<*>[ \t]
<*>.|\n              return ST_INVALID;

%%

static void scanner_failed(void *scanner, const char *message) {
    (void)yy_fatal_error;
    arena_fail(yyget_extra(scanner)->scratch, FAILURE_MEMORY, "%s", message);
}

SCANNER_ALLOCATES_FROM(yyget_extra(scanner)->scratch)

bool statistics_line_parse(struct statistics_reader *reader, enum statistics_goal goal,
                           const char *text) {
    if (!reader->scanned.scanner)
        yylex_init_extra(reader, &reader->scanned.scanner);
    yyscan_t scanner = reader->scanned.scanner;
    reader->parts = (struct statistics_parts){0};
    reader->names.count = reader->values.count = reader->pieces.count = 0;
    scanned_text_set(&reader->scanned, text);
    reader->goal = goal;
    YY_BUFFER_STATE buffer =
        yy_scan_buffer(reader->scanned.copy->buffer, reader->scanned.copy->length, scanner);
    bool parsed = statistics_parse(scanner, reader) == 0;
    yy_delete_buffer(buffer, scanner);
    return parsed;
}
