/* The words of a plan. Dashes become nesting: END is returned for each scope that a line leaves.
 * Every prefix of a token matches some rule, so the scanner never backs up (flex -b). */

%option reentrant bison-bridge 8bit full ecs never-interactive nodefault warn
%option noyywrap nounput noinput noyyalloc noyyrealloc noyyfree
%option prefix="plan_" outfile="lex.yy.c" extra-type="struct plan_reader *"

%top{
#define YY_BUF_SIZE 16
}

%{
#include "grammar/plan_parser.h"
#include "base/scanner_memory.h"

#define YYSTYPE PLAN_STYPE
#define YY_DECL static int scan_by_rules(PLAN_STYPE *yylval_param, yyscan_t yyscanner)
#define YY_FATAL_ERROR(message)                                                                    \
    ((void)yy_fatal_error,                                                                         \
     arena_fail(plan_get_extra(yyscanner)->builder.scratch, FAILURE_MEMORY, "%s", message))

/* The reader lends the scanner one line at a time, from where the shortcuts stop. No match runs past
 * a line's end, so flex's own buffer is never filled. Two newlines and two NULs end the line. */
#define YY_INPUT(buffer, result, room) (result) = 0
#define SCAN_FROM(text, state)                                                                     \
    do {                                                                                           \
        char *start = (text);                                                                      \
        yy_delete_buffer(YY_CURRENT_BUFFER, yyscanner);                                            \
        yy_scan_buffer(start, (size_t)(yyextra->line_end - start) + 4, yyscanner);                 \
        BEGIN(state);                                                                              \
    } while (0)

/* The match without `front` bytes at its start and `back` at its end. */
#define TEXT(token, front, back)                                                                   \
    (yylval->span = (struct span){yytext + (front), (uint32_t)(yyleng - (front) - (back))},        \
     PLAN_##token)
#define VALUE(token, value) (yylval->number = (value), PLAN_##token)

/* A token that takes the rest of its line with it, and so spares the grammar an EOL. */
#define ENDS_LINE(token) return yyextra->expected = EXPECT_LINE, (token)

/* Scans the match again, by the rules of another state. */
#define RETRY_IN(state)                                                                            \
    {                                                                                              \
        yyless(0);                                                                                 \
        BEGIN(state);                                                                              \
        YY_BREAK                                                                                   \
    }

/* The first token of a line waits until the scopes that the line leaves are closed. */
#define STARTS(kind, state)                                                                        \
    if (reader_leaves_scope(yyextra, kind)) {                                                      \
        yyless(0);                                                                                 \
        return PLAN_END;                                                                           \
    }                                                                                              \
    BEGIN(state)

#define OPCODE_OF(type)                                                                            \
    (yylval->opcode = (struct opcode_word){yytext + sizeof #type,                                  \
                                           (uint32_t)(yyleng - (int)sizeof #type), EXEC_##type},   \
     PLAN_OPCODE)
%}

%x TOP FIRST TITLE NAME CALLEE SKIP JOB_LINE JOB_VALUE
%x OPERANDS
%x HOP INPUTS SIZES ESTIMATE TAIL NOTE

WORD     [^ \n]*
OPCODE   [^ \n]+
EXEC     CP|SPARK|GPU|FED|OOC|CP_FILE
GAP      [ \xff]
DIGITS   [0-9]+
HOP_ID   \({DIGITS}\)
NUMBER   -?[0-9]+
KEY      [A-Za-z_][A-Za-z0-9_.]*=
TYPE     \.(SCALAR|MATRIX|FRAME|LIST|TENSOR|OBJECT|UNKNOWN)\.[A-Z][A-Z0-9]*
FIGURE   ({DIGITS}|\?)(MB)?
MB       ({DIGITS}|-|MAX)
JOB_WORD [^ ,\[\]\n]*

%%

%{
    struct plan_reader *reader = yyextra;
    if (reader->handover == HANDOVER_OPERANDS)
        SCAN_FROM(reader->position, OPERANDS);
    else if (reader->handover == HANDOVER_UNREADABLE)
        SCAN_FROM(reader->position, SKIP);
    else if (reader->handover == HANDOVER_LINE)
        SCAN_FROM(reader->position, !reader->lines.dashes                   ? TOP
                                    : reader_is_in(reader, SCOPE_CALL_TREE) ? CALLEE
                                    : reader_is_in(reader, SCOPE_JOB)       ? JOB_LINE
                                                                            : FIRST);
    reader->handover = HANDOVER_NONE;
%}

<TOP>{
EXPLAIN    BEGIN(TITLE); return PLAN_EXPLAIN;
"#"        BEGIN(TITLE); return PLAN_HASH;
PROGRAM    BEGIN(TITLE); return PLAN_PROGRAM;
PRED       STARTS(SCOPE_GENERIC, TITLE); return PLAN_PRED;
GENERIC    STARTS(SCOPE_GENERIC, TITLE); return PLAN_REPRINTED;
[^ \n]+    BEGIN(SKIP); return PLAN_JUNK;
}

<FIRST>{
"CP "{OPCODE}         STARTS(SCOPE_OPERATION, OPERANDS); return OPCODE_OF(CP);
"SPARK "{OPCODE}      STARTS(SCOPE_OPERATION, OPERANDS); return OPCODE_OF(SPARK);
"GPU "{OPCODE}        STARTS(SCOPE_OPERATION, OPERANDS); return OPCODE_OF(GPU);
"FED "{OPCODE}        STARTS(SCOPE_OPERATION, OPERANDS); return OPCODE_OF(FED);
"OOC "{OPCODE}        STARTS(SCOPE_OPERATION, OPERANDS); return OPCODE_OF(OOC);
"CP_FILE "{OPCODE}    STARTS(SCOPE_OPERATION, OPERANDS); return OPCODE_OF(CP_FILE);
{HOP_ID}" "{OPCODE}   STARTS(SCOPE_OPERATION, HOP); return TEXT(OPERATOR, 1, 0);
({EXEC}|{HOP_ID})" "? STARTS(SCOPE_OPERATION, SKIP); return PLAN_JUNK;
"MR-Job["             STARTS(SCOPE_JOB, TITLE); return TEXT(JOB, 0, 1);
GENERIC               STARTS(SCOPE_GENERIC, TITLE); return PLAN_GENERIC;
IF                    STARTS(SCOPE_CONTROL, TITLE); return VALUE(CONTROL, BLOCK_IF);
WHILE                 STARTS(SCOPE_CONTROL, TITLE); return VALUE(CONTROL, BLOCK_WHILE);
FOR                   STARTS(SCOPE_CONTROL, TITLE); return VALUE(CONTROL, BLOCK_FOR);
PARFOR                STARTS(SCOPE_CONTROL, TITLE); return VALUE(CONTROL, BLOCK_PARFOR);
ELSE                  STARTS(SCOPE_CONTROL, TITLE); return PLAN_ELSE;
FUNCTIONS             STARTS(SCOPE_FUNCTIONS, TITLE); return PLAN_FUNCTIONS;
FUNCTION              STARTS(SCOPE_FUNCTION, NAME); return PLAN_FUNCTION;
EXTERNAL              STARTS(SCOPE_FUNCTION, NAME); return PLAN_EXTERNAL;
MAIN                  STARTS(SCOPE_FUNCTION, TITLE); return PLAN_MAIN;
[^ \n]+               BEGIN(SKIP); return PLAN_JUNK;
}

<TITLE>{
" ("[A-Z_]+"):"               return TEXT(MODE, 2, 2);
" RECOMPILE"                  return PLAN_RECOMPILE;
" Memory"                     return PLAN_MEMORY;
" Budget"                     return PLAN_BUDGET;
" Degree"                     return PLAN_DEGREE;
" of"                         return PLAN_OF;
" Parallelism"                return PLAN_PARALLELISM;
" (vcores)"                   return PLAN_VCORES;
" local/remote"               return PLAN_LOCAL_REMOTE;
" ="                          return PLAN_EQUALS;
" "{FIGURE}\/({FIGURE}\/?)*   return TEXT(FIGURES, 1, 0);
" PROGRAM"                    return PLAN_PROGRAM;
" ("                          return PLAN_OPEN;
" )"                          return PLAN_CLOSE;
" size"                       return PLAN_SIZE;
" CP/"[A-Z]+                  return TEXT(SIZE_LABEL, 4, 0);
" (line"s?                    return PLAN_LINES;
" "{NUMBER}(-{NUMBER})?"):"   return TEXT(REPRINTED_RANGE, 1, 2);
" "{NUMBER}-{NUMBER}")"       return TEXT(RANGE, 1, 1);
" "\[?"recompile=true]"       return VALUE(RECOMPILES, STATED_TRUE);
" "\[?"recompile=false]"      return VALUE(RECOMPILES, STATED_FALSE);
" [in-place=["[^\]\n]*\][\],] return TEXT(IN_PLACE, 12, 2);
" [in-place=["[^\]\n]*\]?     BEGIN(SKIP); return PLAN_JUNK;
" "+                          yyextra->trailing_space = true;
" "+("<-"|"#"|"//")[^\n]*      ; /* a person's note */
" "+[</]                      |
" "{WORD}                     BEGIN(SKIP); return PLAN_JUNK;
}

<CALLEE>{
MAIN     BEGIN(TITLE); return PLAN_MAIN;
[^ \n]+  BEGIN(NAME); return TEXT(WORD, 0, 0);
}

<NAME>{
" CALL"              return TEXT(CALL, 0, 0);
" GRAPH"             return TEXT(GRAPH, 0, 0);
" FUNCTION"          return PLAN_FUNCTION;
" (unoptimized)"     return PLAN_UNOPTIMIZED;
" (recursive)"       return PLAN_RECURSIVE;
" [recompile=true]"  return VALUE(RECOMPILES, STATED_TRUE);
" [recompile=false]" return VALUE(RECOMPILES, STATED_FALSE);
" "+\n               ENDS_LINE(PLAN_EOL);
" "+{WORD}           return TEXT(WORD, 0, 0);
}

<OPERANDS>{
{GAP}{KEY}{WORD}{TYPE}        return TEXT(KEYED_TYPED, 0, 0);
{GAP}{KEY}{WORD}{TYPE}\.false return TEXT(KEYED_VARIABLE, 0, 0);
{GAP}{KEY}{WORD}{TYPE}\.true  return TEXT(KEYED_LITERAL, 0, 0);
{GAP}{KEY}{WORD}              return TEXT(KEYED_WORD, 0, 0);
{GAP}{WORD}{TYPE}             return TEXT(TYPED, 0, 0);
{GAP}{WORD}{TYPE}\.false      return TEXT(TYPED_VARIABLE, 0, 0);
{GAP}{WORD}{TYPE}\.true       return TEXT(TYPED_LITERAL, 0, 0);
{GAP}{WORD}\.false            return TEXT(VARIABLE, 0, 0);
{GAP}{WORD}\.true             return TEXT(LITERAL, 0, 0);
{GAP}{WORD}                   return TEXT(WORD, 0, 0);
}

<JOB_LINE>{
"  "[A-Za-z][A-Za-z ]*= BEGIN(JOB_VALUE); return TEXT(JOB_FIELD, 2, 1);
" "[A-Za-z ]*           BEGIN(SKIP); return PLAN_JUNK;
[^ \n]                  RETRY_IN(FIRST)
}

<JOB_VALUE>{
" MR "[^ \n]*       return TEXT(JOB_STEP, 4, 0);
" "{JOB_WORD}{TYPE} return TEXT(TYPED, 0, 0);
" "{JOB_WORD}       return TEXT(WORD, 0, 0);
[,\[\]]|[^ ,\[\]\n]+  return TEXT(GLUED, 0, 0);
}

<HOP>{
" (["                      yyless(2); BEGIN(INPUTS); return PLAN_OPEN;
" ("{DIGITS}               BEGIN(INPUTS); return TEXT(INPUT, 2, 0);
" ("{DIGITS}")"            return TEXT(INPUT, 2, 1);
" ("{DIGITS}") "           yyless(yyleng - 1); return TEXT(INPUT, 2, 1);
    /* Only a shape follows the inputs, so this is a namespace in "scripts (2)/lib.dml". */
" ("{DIGITS}") "[^\[\n]    yyless(yyleng - 2); return TEXT(WORD, 0, 0);
" ("{DIGITS}")"[^ \n]+     |
" "([^ (\[\n]{WORD})?      |
" ("([^ 0-9\[\n]{WORD})?   |
\xff{WORD}                 return TEXT(WORD, 0, 0);
    /* Few sizes occur, so most hops end like an earlier one. */
" [" {
    uint32_t earlier = builder_find_ending(&yyextra->builder, reader_rest(yyextra, yytext));
    if (earlier == NO_INDEX)
        RETRY_IN(SIZES)
    ENDS_LINE(VALUE(SIZED_ALIKE, earlier));
}
\n {
    if (!plan_lines_continue(&yyextra->lines, CONTINUED_HOP))
        ENDS_LINE(PLAN_EOL);
    SCAN_FROM(reader_next_line(yyextra) - 1, HOP);
}
}

<INPUTS>{
\[[^\]\n]*\]    return TEXT(LITERAL, 1, 1);
\[[^\]\n]*      BEGIN(SKIP); return PLAN_JUNK;
","{DIGITS}     return TEXT(NEXT_INPUT, 1, 0);
","{DIGITS}")"  BEGIN(HOP); return TEXT(NEXT_INPUT, 1, 1);
","             return PLAN_COMMA;
")"             BEGIN(HOP);
}

<SIZES>{
" ["{NUMBER}(,{NUMBER}){3,4}(,[a-z_]+)?\][A-Z]* BEGIN(ESTIMATE); return TEXT(SHAPE, 1, 0);
" "{WORD}                                       BEGIN(HOP); return TEXT(WORD, 0, 0);
}

<ESTIMATE>{
" "[\[{]{MB},{MB},{MB}" -> "{MB}(MB)?[\]}] BEGIN(TAIL); return TEXT(ESTIMATE, 1, 0);
" "[^ \n]*(" "(-(>(" "[^ \]}\n]*)?)?)?)?   BEGIN(SKIP); return PLAN_JUNK;
}

<TAIL>{
" [rblk]"          return VALUE(FLAGS, OPERATION_REBLOCK);
" [chkpt]"         return VALUE(FLAGS, OPERATION_CHECKPOINT);
" [rblk,chkpt]"    return VALUE(FLAGS, OPERATION_REBLOCK | OPERATION_CHECKPOINT);
", CP"             return VALUE(EXEC, EXEC_CP);
", SPARK"          return VALUE(EXEC, EXEC_SPARK);
", MR"             return VALUE(EXEC, EXEC_MR);
", GPU"            return VALUE(EXEC, EXEC_GPU);
", FED"            return VALUE(EXEC, EXEC_FED);
", OOC"            return VALUE(EXEC, EXEC_OOC);
", CP_FILE"        return VALUE(EXEC, EXEC_CP_FILE);
" FOUT"            return VALUE(FEDERATED, OPERATION_FOUT);
" LOUT"            return VALUE(FEDERATED, OPERATION_LOUT);
" "                ;
" "[^ \[\n]{WORD}  BEGIN(NOTE); return TEXT(WORD, 0, 0);
" ["[^\]\n]*\]?    |
","(" "{WORD})?    BEGIN(SKIP); return PLAN_JUNK;
}

<NOTE>[^\n]+  return TEXT(WORD, 0, 0);

<SKIP>[^\n]+  ;

<*>\n  ENDS_LINE(PLAN_EOL);
<*>.   BEGIN(SKIP); return PLAN_JUNK;

%%

SCANNER_ALLOCATES_FROM(yyget_extra(scanner)->builder.scratch)

int plan_lex(PLAN_STYPE *value, void *scanner, struct plan_reader *reader) {
    int token = reader->expected == EXPECT_RULES ? NO_SHORTCUT : scan_by_shortcut(reader, value);
    return token == NO_SHORTCUT ? scan_by_rules(value, scanner) : token;
}

void reader_parse(struct plan_reader *reader) {
    yyscan_t scanner;
    plan_lex_init_extra(reader, &scanner);
    plan_parse(scanner, reader, &reader->builder);
}
