/* Programs, functions, blocks, hops and instructions, of every release.
 * A paste may start anywhere, so whatever can stand in a scope can also stand outside one. */

%require "3.6"
%expect 0
%define api.pure full
%define api.prefix {plan_}
%define api.token.prefix {PLAN_}
%define api.token.raw
%define api.value.type {union plan_value}
%define api.header.include {"grammar/plan_parser.h"}
%param {void *scanner} {struct plan_reader *reader}
%parse-param {struct plan_builder *builder}

%code requires {
#include "parse/plan_reader.h"

/* A span points into the scanner's buffer, and is valid until the next line is read. */
union plan_value {
    struct span span;
    unsigned number;
    struct opcode_word opcode;
    struct simple_operand simple;
    struct temporary temporary;
};
}

%code provides {
int plan_lex(PLAN_STYPE *value, void *scanner, struct plan_reader *reader);
}

%code {
#define YYMAXDEPTH (8 * MAX_NESTING)
#define YYMALLOC(size) arena_resize(builder->scratch, NULL, size)
#define YYFREE(memory) arena_resize(builder->scratch, memory, 0)
#define HEADER (builder->plan->header)

/* The line is reported once it has been skipped, where its whole text is at hand. */
static void plan_error(void *scanner, struct plan_reader *reader, struct plan_builder *builder,
                       const char *message) {
    (void)scanner, (void)reader, (void)builder, (void)message;
}
}

%token EOL END JUNK CONTINUED
%token EXPLAIN RECOMPILE HASH MEMORY BUDGET DEGREE OF PARALLELISM VCORES LOCAL_REMOTE EQUALS
%token PROGRAM SIZE OPEN CLOSE COMMA
%token FUNCTIONS FUNCTION EXTERNAL MAIN UNOPTIMIZED RECURSIVE
%token GENERIC REPRINTED PRED ELSE LINES
%token <span> MODE FIGURES SIZE_LABEL CALL GRAPH RANGE REPRINTED_RANGE IN_PLACE
%token <span> WORD VARIABLE LITERAL TYPED TYPED_VARIABLE TYPED_LITERAL
%token <span> KEYED_WORD KEYED_TYPED KEYED_VARIABLE KEYED_LITERAL
%token <span> JOB JOB_FIELD JOB_STEP GLUED OPERATOR INPUT NEXT_INPUT SHAPE ESTIMATE
%token <number> CONTROL RECOMPILES EXEC FLAGS FEDERATED SIZED_ALIKE
%token <opcode> OPCODE
%token <simple> SIMPLE_OPERAND LAST_OPERAND
%token <temporary> TEMPORARY DECLARED_ALIKE
%type <number> external unoptimized recompiles

%%

plan
  : %empty
  | plan header_line
  | plan functions
  | plan main_program
  | plan reprinted_block
  | plan definition
  ;

header_line
  : EXPLAIN MODE EOL      { build_title(builder, $MODE); }
  | EXPLAIN RECOMPILE EOL { build_title(builder, (struct span){0});
                            builder->plan->is_recompiled = true; }
  | HASH MEMORY BUDGET LOCAL_REMOTE EQUALS FIGURES EOL
      { build_resources(builder, &HEADER.budget_mb, $FIGURES); }
  | HASH DEGREE OF PARALLELISM VCORES LOCAL_REMOTE EQUALS FIGURES EOL
      { build_resources(builder, &HEADER.cores, $FIGURES); }
  | PROGRAM EOL { HEADER.program_line = builder->line; }
  | PROGRAM OPEN SIZE SIZE_LABEL EQUALS FIGURES CLOSE EOL
      { HEADER.program_line = builder->line;
        build_program_size(builder, $SIZE_LABEL, $FIGURES); }
  ;

functions
  : functions_title definitions END { build_function_end(builder); }
  ;

functions_title
  : FUNCTIONS EOL { HEADER.functions_line = builder->line; reader_open(reader, SCOPE_FUNCTIONS); }
  ;

definitions
  : %empty
  | definitions definition
  ;

definition
  : call_tree_title calls END
  | function_title statements END { build_function_end(builder); }
  | statement
  ;

call_tree_title
  : FUNCTION CALL GRAPH EOL
      { HEADER.call_tree_line = builder->line; reader_open(reader, SCOPE_CALL_TREE); }
  ;

calls
  : %empty
  | calls MAIN PROGRAM EOL
  | calls key EOL           { reader_call_tree_entry(reader, false); }
  | calls key RECURSIVE EOL { reader_call_tree_entry(reader, true); }
  | calls unreadable
  ;

/* A namespace may be a path with spaces. */
key
  : WORD      { build_word(builder, $WORD); }
  | key WORD  { build_word(builder, $WORD); }
  | key CALL  { build_word(builder, $CALL); }
  | key GRAPH { build_word(builder, $GRAPH); }
  ;

function_title
  : external key unoptimized recompiles EOL
      { build_function(builder, (struct function){.key = builder_take_words(builder),
                                                  .external = $external,
                                                  .unoptimized = $unoptimized,
                                                  .recompile = (uint8_t)$recompiles});
        reader_open(reader, SCOPE_FUNCTION); }
  ;

external:    FUNCTION { $$ = false; }    | EXTERNAL FUNCTION { $$ = true; } ;
unoptimized: %empty   { $$ = false; }    | UNOPTIMIZED       { $$ = true; } ;
recompiles:  %empty   { $$ = UNSTATED; } | RECOMPILES        { $$ = $1; } ;

main_program
  : main_title statements END { build_function_end(builder); }
  ;

main_title
  : MAIN PROGRAM EOL
      { build_main(builder); reader->lines.in_main = true; reader_open(reader, SCOPE_FUNCTION); }
  ;

/* In a control block: the predicate's operations, the child blocks, the exit instruction. */
statements
  : %empty
  | statements statement
  ;

statement
  : generic_title operations END { build_block_end(builder); }
  | control_title statements END { build_block_end(builder); }
  | operation
  ;

generic_title
  : GENERIC lines recompiles EOL
      { reader->block.recompile = (uint8_t)$recompiles; reader_open_block(reader, BLOCK_GENERIC); }
  ;

control_title
  : CONTROL lines in_place recompiles EOL
      { reader->block.recompile = (uint8_t)$recompiles; reader_open_block(reader, $CONTROL); }
  | ELSE EOL { reader_open_block(reader, BLOCK_ELSE); }
  ;

lines
  : LINES RANGE { if (!reader_block_lines(reader, $RANGE)) YYERROR; }
  ;

in_place
  : %empty
  | IN_PLACE { reader->block.has_in_place = true;
               reader->block.in_place = builder_intern(builder, $IN_PLACE); }
  ;

reprinted_block
  : reprinted_title operations END { build_block_end(builder); }
  ;

reprinted_title
  : REPRINTED reprinted_lines EOL { reader_open_block(reader, BLOCK_GENERIC); }
  | PRED reprinted_lines EOL      { reader_open_block(reader, BLOCK_PREDICATE); }
  ;

reprinted_lines
  : LINES REPRINTED_RANGE { if (!reader_block_lines(reader, $REPRINTED_RANGE)) YYERROR; }
  ;

operations
  : %empty
  | operations operation
  ;

/* LAST_OPERAND ends its line. So do the tokens that stand for the rest of an earlier one. */
operation
  : instruction EOL { reader_instruction_line_end(reader); }
  | instruction LAST_OPERAND
      { build_simple_operand(builder, $2); reader_instruction_line_end(reader); }
  | instruction DECLARED_ALIKE
      { build_temporary(builder, $2); reader_instruction_line_end(reader); }
  | operator SIZED_ALIKE        { reader_settle(reader, build_hop_like(builder, $2)); }
  | operator inputs SIZED_ALIKE { reader_settle(reader, build_hop_like(builder, $3)); }
  | hop EOL                     { reader_settle(reader, build_hop_end(builder, EXEC_NONE)); }
  | hop EXEC EOL                { reader_settle(reader, build_hop_end(builder, $EXEC)); }
  | hop remarks EOL             { reader_settle(reader, build_hop_end(builder, EXEC_NONE)); }
  | hop EXEC remarks EOL        { reader_settle(reader, build_hop_end(builder, $EXEC)); }
  | job_title job_lines END     { build_job_end(builder); }
  | unreadable
  ;

instruction
  : OPCODE                      { build_operation(builder, $OPCODE); }
  | CONTINUED                   /* the line before ended inside a literal */
  | instruction SIMPLE_OPERAND  { build_simple_operand(builder, $2); }
  | instruction TEMPORARY       { build_temporary(builder, $2); }
  | instruction WORD            { build_operand(builder, $2, 0, 0); }
  | instruction VARIABLE        { build_operand(builder, $2, 0, OPERAND_SAYS_FALSE); }
  | instruction LITERAL         { build_operand(builder, $2, 0, OPERAND_SAYS_TRUE); }
  | instruction TYPED           { build_operand(builder, $2, FORM_TYPED, 0); }
  | instruction TYPED_VARIABLE  { build_operand(builder, $2, FORM_TYPED, OPERAND_SAYS_FALSE); }
  | instruction TYPED_LITERAL   { build_operand(builder, $2, FORM_TYPED, OPERAND_SAYS_TRUE); }
  | instruction KEYED_WORD      { build_operand(builder, $2, FORM_KEYED, 0); }
  | instruction KEYED_TYPED     { build_operand(builder, $2, FORM_KEYED | FORM_TYPED, 0); }
  | instruction KEYED_VARIABLE
      { build_operand(builder, $2, FORM_KEYED | FORM_TYPED, OPERAND_SAYS_FALSE); }
  | instruction KEYED_LITERAL
      { build_operand(builder, $2, FORM_KEYED | FORM_TYPED, OPERAND_SAYS_TRUE); }
  ;

job_title
  : JOB EOL { build_job(builder, $JOB); reader_open(reader, SCOPE_JOB); }
  ;

job_lines
  : %empty
  | job_lines job_field EOL
  | job_lines unreadable
  ;

job_field
  : JOB_FIELD          { build_job_field(builder, $JOB_FIELD); }
  | job_field JOB_STEP { build_glued(builder, $JOB_STEP, ROLE_STEP, 0); }
  | job_field WORD     { build_operand(builder, $WORD, 0, 0); }
  | job_field TYPED    { build_operand(builder, $TYPED, FORM_TYPED, 0); }
  | job_field GLUED    { build_glued(builder, $GLUED, ROLE_OPTION, 0); }
  ;

remarks
  : federated
  | note           { builder->hop.note = builder_take_words(builder); }
  | federated note { builder->hop.note = builder_take_words(builder); }
  ;

federated
  : FEDERATED { builder->op.flags |= $FEDERATED; }
  ;

hop
  : operator SHAPE ESTIMATE              { build_hop_sizes(builder, $SHAPE, $ESTIMATE); }
  | operator inputs SHAPE ESTIMATE       { build_hop_sizes(builder, $SHAPE, $ESTIMATE); }
  | hop FLAGS                            { builder->op.flags |= $FLAGS; }
  ;

operator
  : OPERATOR      { build_hop(builder, $OPERATOR); }
  | operator WORD { build_operand(builder, $WORD, 0, 0); }
  ;

inputs
  : INPUT                { build_hop_input(builder, $INPUT); }
  | OPEN LITERAL         { build_glued(builder, $LITERAL, ROLE_LITERAL, OPERAND_IN_INPUTS); }
  | inputs NEXT_INPUT    { build_hop_input(builder, $NEXT_INPUT); }
  | inputs COMMA LITERAL { build_glued(builder, $LITERAL, ROLE_LITERAL, OPERAND_IN_INPUTS); }
  ;

note
  : WORD      { build_word(builder, $WORD); }
  | note WORD { build_word(builder, $WORD); }
  ;

unreadable
  : error line_end { reader_reject(reader, "it is no block, hop or instruction"); yyerrok; }
  ;

line_end: EOL | LAST_OPERAND | DECLARED_ALIKE | SIZED_ALIKE ;
