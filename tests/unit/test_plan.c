/* The plan grammar, its builders and the raw printer. */
#include "tests/support/support.h"

#include "base/text.h"
#include "ir/plan_raw.h"

#define MAIN "PROGRAM\n--MAIN PROGRAM\n----GENERIC (lines 1-2) [recompile=false]\n"

static const char *raw_of(struct arena *arena, const struct plan *plan) {
    struct writer *out = writer_to_memory(arena);
    write_raw_plan(out, plan);
    return writer_text(out);
}

/* Each operand as a letter for its role and its text; the line must print back as it was. */
static const char *roles_of(struct arena *arena, const char *line) {
    const char *text = arena_format(arena, MAIN "------%s\n\n", line);
    const struct plan *plan = plan_from_text(arena, text);
    assert_int_equal(plan->ops.count, 1);
    assert_string_equal(raw_of(arena, plan), text);
    struct writer *out = writer_to_memory(arena);
    EACH_OPERAND (operand, plan, plan->ops.items)
        if (operand->role != ROLE_OPTION)
            write_format(out, "%c(%s)", "-ILOTPBNCFS"[operand->role],
                         plan_text(plan, operand->name));
    return writer_text(out);
}

static const struct row {
    const char *name, *line, *roles;
} rows[] = {
    {"threads after an option", "CP tsmm X.MATRIX.FP64 _mVar2.MATRIX.FP64 LEFT 12",
     "I(X)O(_mVar2)T(12)"},
    {"threads before the output",
     "CP rand 5.SCALAR.INT64.true 1.SCALAR.INT64.true 1000 0 0 1.0 -1 uniform 1.0 8 R.MATRIX.FP64",
     "L(5)L(1)T(8)O(R)"},
    {"a block size is no thread count", "SPARK rblk A.MATRIX.FP64 B.MATRIX.FP64 1000 true",
     "I(A)O(B)"},
    {"a number with dots", "CP > n.SCALAR.FP64.false 1.0E-9.SCALAR.FP64.true b.SCALAR.BOOLEAN",
     "I(n)L(1.0E-9)O(b)"},
    {"a string with spaces", "CP + a=b  c. .SCALAR.STRING.true x.SCALAR.FP64.false s.SCALAR.STRING",
     "L(a=b  c. )I(x)O(s)"},
    {"a string with empty lines",
     "CP + x.SCALAR.FP64.false one\n\n----- two.SCALAR.STRING.true s.SCALAR.STRING",
     "I(x)L(one\n\n----- two)O(s)"},
    {"a string that imitates an instruction",
     "CP print a\n------SPARK mapmm X.MATRIX.FP64\nb.SCALAR.STRING.true s.SCALAR.STRING",
     "L(a\n------SPARK mapmm X.MATRIX.FP64\nb)O(s)"},
    {"a string with a heading",
     "CP + x.SCALAR.FP64.false \n----Results\n--(1) a.SCALAR.STRING.true s.SCALAR.STRING",
     "I(x)L(\n----Results\n--(1) a)O(s)"},
    {"a newline as a value", "CP toString linesep=\n sep=  target=M s.SCALAR.STRING", "I(M)O(s)"},
    {"keywords", "CP rexpand max=¶n¶ dir=cols target=y k=2 Y.MATRIX.FP64", "I(n)I(y)T(2)O(Y)"},
    {"a call with spaces",
     "CP FCall my lib/a b.dml f true 2 2 A=X.MATRIX.FP64 t=x y=z.SCALAR.STRING.true B s",
     "N(my lib/a b.dml)C(f)I(X)L(x y=z)O(B)O(s)"},
    {"a call of 1.x", "CP extfunct .defaultNS f 1 1 X=X.MATRIX.DOUBLE Y",
     "N(.defaultNS)C(f)I(X)O(Y)"},
    {"a parameter server", "CP paramserv upd=.defaultNS::g model=m r.LIST.UNKNOWN",
     "C(.defaultNS::g)I(m)O(r)"},
    {"several results", "CP eigen A.MATRIX.FP64 values vectors 2", "I(A)O(values)O(vectors)T(2)"},
    {"a write",
     "CP write w.MATRIX.FP64 my out.SCALAR.STRING.true csv.SCALAR.STRING.true false   false "
     ".SCALAR.STRING.true -1",
     "I(w)P(my out)L(csv)L()"},
    {"a path with spaces",
     "CP createvar pREADX my data false MATRIX csv 9 2 -1 -1 copy false , true 0.0 ",
     "O(pREADX)P(my data)"},
    {"untyped variables", "CP ctable A.MATRIX.FP64 n.false -1.true T.MATRIX.FP64 false",
     "I(A)I(n)L(-1)O(T)"},
    {"an unknown opcode", "GPU warp X.TENSOR.BF16 Y.TENSOR.BF16 fast", "I(X)O(Y)"},
    {"generated code on Spark has threads",
     "SPARK spoof JAVA codegen.TMP3 X.MATRIX.FP64 Y.MATRIX.FP64 8", "I(X)O(Y)T(8)"},
    {"rand out of core",
     "OOC rand 5.SCALAR.INT64.true 1.SCALAR.INT64.true 1000 0 1 1.0 -1 uniform 1.0 8 R.MATRIX.FP64",
     "L(5)L(1)T(8)O(R)"},
    {"a workload's id is no thread count", "CP compress X.MATRIX.FP64 C.MATRIX.FP64 1790 8",
     "I(X)O(C)T(8)"},
    {"compression after an encoding", "SPARK compress X X 1790", "I(X)O(X)"},
    {"compression with bins", "CP compress X.MATRIX.FP64 b.MATRIX.FP64 C meta 8",
     "I(X)I(b)O(C)O(meta)T(8)"},
    {"workers are no thread count", "CP paramserv val= model=m k=4 r.LIST.UNKNOWN", "I(m)O(r)"},
    {"k= inside a value", "CP replace pattern=a k=3 target=F G.FRAME.STRING", "I(F)O(G)"},
    {"a literal after the output",
     "SPARK mapgroupedagg X.MATRIX.FP64 g.MATRIX.FP64 Y.MATRIX.FP64 5.SCALAR.INT64.true RIGHT",
     "I(X)I(g)O(Y)L(5)"},
    {"a scalar from a file", "CP read pREADn.SCALAR.FP64.false my n.SCALAR.STRING.true",
     "O(pREADn)P(my n)"},
    {"a number that looks like a name", "CP cdf target=NaN dist=normal p.SCALAR.FP64", "O(p)"},
    {"a list of parameters", "CP nvlist X=X mode=fast l.LIST.UNKNOWN", "I(X)L(fast)O(l)"},
    {"pilcrows in a string", "CP print ¶x¶.SCALAR.STRING.true s.SCALAR.STRING", "L(x)O(s)"},
    {"a MapReduce job",
     "MR-Job[\n----------  input labels   = [X, w] \n"
     "----------  mapper inst    = MR r' 0.MATRIX.DOUBLE 2.MATRIX.DOUBLE, MR uak+ 2.MATRIX.DOUBLE "
     "\n"
     "----------  output labels  = [_mVar8] \n----------  replication    = 1 ]",
     "F(input labels)I(X)I(w)F(mapper inst)S(r')S(uak+)F(output labels)O(_mVar8)F(replication)"},
    {"a hop's call", "(4) fcall my lib.dml f (1,2) [-1,-1,1000,-1] [0,0,- -> 0MB], CP",
     "N(my lib.dml)C(f)I()I()"},
    {"a namespace that imitates inputs",
     "(4) fcall a (1) b (2)/c.dml f (3) [1,1,1000,-1] [0,0,0 -> 0MB], CP",
     "N(a (1) b (2)/c.dml)C(f)I()"},
    {"a federated hop", "(4) Fed X [9,2,1000,-1,inplace] [0,0,MAX -> MAX] [rblk,chkpt], FED FOUT ",
     "B(X)"},
    {"an old hop", "(4) b(*) (3,[,]) [1,1,1000,1000,-1]MI {0,0,0 -> -MB}, MR my note", "I()L(,)"},
};

static void check_row(void **state) {
    const struct row *row = *state;
    struct arena *arena = arena_create();
    assert_string_equal(roles_of(arena, row->line), row->roles);
    arena_destroy(arena);
}

TEST(samples_print_back_byte_for_byte) {
    const char *const samples[] = {
        "control.large.3.4.runtime.txt",    "control.large.2.0.hops.txt",
        "pipeline.huge.mr.1.2.runtime.txt", "strings.small.3.4.runtime.txt",
        "frames.small.3.4.runtime.txt",     "network.large.gpu.3.4.runtime.txt",
        "lookalike.small.3.4.runtime.txt",  "stream.medium.ooc.3.4.runtime.txt"};
    for (size_t at = 0; at < COUNT_OF(samples); at++) {
        const char *text = strstr(sample_text(arena, samples[at]), "# EXPLAIN");
        assert_string_equal(raw_of(arena, plan_from_text(arena, text)), text);
    }
}

TEST(inputs_know_their_writer_and_results_their_size) {
    const struct plan *plan = plan_from_text(
        arena, MAIN "------CP createvar _mVar1 tmp true MATRIX binaryblock 7 3 1000 1000 20 copy\n"
                    "------CP r' X.MATRIX.DOUBLE _mVar1.MATRIX.DOUBLE\n"
                    "------CP cpvar _mVar1 Y\n"
                    "------CP uak+ Y.MATRIX.DOUBLE s.SCALAR.DOUBLE\n");
    const struct operation *ops = plan->ops.items;
    assert_int_equal(op_operand(plan, &ops[1], ROLE_INPUT)->source, NO_INDEX);
    assert_int_equal(op_operand(plan, &ops[3], ROLE_INPUT)->source, 2);
    assert_int_equal(operand_origin(plan, op_operand(plan, &ops[3], ROLE_INPUT)), 1);
    assert_int_equal(op_shape(plan, &ops[2])->rows, 7);
    assert_int_equal(op_shape(plan, &ops[1])->nonzeros, 20);
    assert_int_equal(ops[3].line, 7);
}

static const struct plan *plan_with_operand(struct arena *arena, char gap, const char *word) {
    return plan_from_text(
        arena, arena_format(arena, MAIN "------CP new n.false%c%s Y.MATRIX.FP64\n", gap, word));
}

/* After a space the scanner takes a shortcut for the commonest of these; after a newline never. */
TEST(the_shortcuts_read_an_operand_as_the_rules_do) {
    const char *const names[] = {"X", "", "_mVar12", "-1", "0.5", "k=v", "¶n¶", "é", "a°"};
    const char *const types[] = {"",
                                 ".MATRIX.FP64",
                                 ".MATRIX.FP640",
                                 ".MATRIX.FP64.x",
                                 ".SCALAR.FP64",
                                 ".SCALAR.INT64",
                                 ".SCALAR.BOOLEAN",
                                 ".SCALAR.STRING",
                                 ".SCALAR.",
                                 ".SCALAR"};
    const char *const endings[] = {"", ".true", ".false", ".truer"};
    for (size_t at = 0; at < COUNT_OF(names) * COUNT_OF(types) * COUNT_OF(endings); at++) {
        size_t rest = at / COUNT_OF(names);
        const char *word =
            arena_format(arena, "%s%s%s", names[at % COUNT_OF(names)],
                         types[rest % COUNT_OF(types)], endings[rest / COUNT_OF(types)]);
        const struct plan *quick = plan_with_operand(arena, ' ', word);
        const struct plan *slow = plan_with_operand(arena, '\n', word);
        assert_int_equal(slow->operands.count, quick->operands.count);
        for (uint32_t index = 0; index < slow->operands.count; index++) {
            struct operand a = quick->operands.items[index], b = slow->operands.items[index];
            assert_string_equal(plan_text(quick, a.key), plan_text(slow, b.key));
            assert_int_equal(a.data_type, b.data_type);
            assert_int_equal(a.value_type, b.value_type);
            assert_int_equal(a.flags, b.flags & ~OPERAND_NEW_LINE);
            assert_int_equal(symbol_length(&quick->symbols, a.name),
                             symbol_length(&slow->symbols, b.name));
        }
    }
}

TEST(a_line_that_ends_like_an_earlier_one_is_read_alike) {
    const char *text = MAIN "------CP createvar _mVar1 t1 true MATRIX binary 7 3 1000 20 copy\n"
                            "------CP createvar _mVar2 t2 true MATRIX binary 8 3 1000 20 copy\n"
                            "------CP createvar _mVar3 t3 true MATRIX binary 7 3 1000 20 copy\n";
    const struct plan *plan = plan_from_text(arena, text);
    assert_int_equal(plan->ops.items[2].operand_count, 10);
    assert_int_equal(op_shape(plan, &plan->ops.items[2])->rows, 7);
    assert_string_equal(raw_of(arena, plan), text);

    text = MAIN "------(1) TRead X [7,3,1000,-1,inplace] [0,0,5 -> 5MB] [chkpt], SPARK why\n"
                "------(2) TRead Y [7,3,1000,-1,inplace] [0,0,5 -> 5MB] [chkpt], SPARK\n"
                "------(3) r(r') (1) [7,3,1000,-1,inplace] [0,0,5 -> 5MB] [chkpt], SPARK why\n";
    assert_string_equal(raw_of(arena, plan_from_text(arena, text)), text);
}

TEST(a_bad_hop_that_ends_like_an_earlier_one_takes_no_other_line_along) {
    const char *text = MAIN "------(1) TRead X [7,3,1000,-1] [0,0,5 -> 5MB], CP\n"
                            "------(2) b(+) (1,1) stray [7,3,1000,-1] [0,0,5 -> 5MB], CP\n"
                            "------(3) u(log) (1) [8,3,1000,-1] [0,0,5 -> 5MB], CP\n";
    const struct dump *dump = dump_from_text(arena, text);
    assert_int_equal(dump->diagnostics.warnings.count, 1);
    assert_int_equal(dump->diagnostics.warnings.items[0].line, 5);
    assert_int_equal(dump->sections.items[0].plan->ops.count, 2);
}

TEST(a_damaged_line_is_no_part_of_the_createvar_before_it) {
    const struct dump *dump = dump_from_text(
        arena, MAIN "------CP createvar _mVar1 t1 true MATRIX binary 7 3 1000 20 copy\n"
                    "------SPARKmapmm X.MATRIX.FP64 v.MATRIX.FP64 _mVar1.MATRIX.FP64\n"
                    "------CP rmvar X\n");
    assert_int_equal(dump->diagnostics.warnings.count, 1);
    assert_int_equal(dump->diagnostics.warnings.items[0].line, 5);
}

TEST(an_exit_instruction_is_told_from_the_predicate) {
    const struct plan *plan = plan_from_text(
        arena, "PROGRAM\n--MAIN PROGRAM\n"
               "----WHILE (lines 1-1) [in-place=[A, B]]\n"
               "------CP ! b.SCALAR.BOOLEAN.false _Var1.SCALAR.BOOLEAN\n"
               "------CP assignvar _Var1.SCALAR.BOOLEAN.false __pred.SCALAR.BOOLEAN\n"
               "------CP rmvar _Var1\n"
               "------CP rmvar b\n"
               "----IF (lines -1--1)\n"
               "----ELSE\n"
               "------GENERIC (lines 3-3) \n"
               "------CP rmvar c\n");
    assert_false(plan->ops.items[2].flags & OPERATION_EXIT);
    assert_true(plan->ops.items[3].flags & OPERATION_EXIT);
    assert_int_equal(block_else(plan, 1), 2);
    assert_int_equal(plan->blocks.items[2].first_exit, 4);
    assert_contains(raw_of(arena, plan), "[in-place=[A, B]]\n");
    assert_contains(raw_of(arena, plan), "(lines -1--1)\n----ELSE\n------GENERIC (lines 3-3) \n");
}

TEST(each_unreadable_line_is_kept_and_the_rest_is_read) {
    const char *text = MAIN "------CP\n---odd\n------CP tsmm X\nplain words\n"
                            "----GENERIC (lines 99999999999-1)\n------CP rmvar X\n\n";
    const struct dump *dump = dump_from_text(arena, text);
    assert_int_equal(dump->diagnostics.warnings.count, 6);
    assert_true(dump->sections.items[0].truncated);
    for (uint32_t at = 0; at < 5; at++)
        assert_int_equal(dump->diagnostics.warnings.items[at].line, 4 + at);
    assert_int_equal(dump->sections.items[0].plan->ops.count, 1);
    assert_string_equal(raw_of(arena, dump->sections.items[0].plan), text);
}

TEST(log_lines_inside_a_plan_are_skipped) {
    const struct plan *plan = plan_from_text(
        arena, MAIN "------CP rmvar X\n26/03/04 10:11:12 INFO BlockManager: started\n\n"
                    "------CP rmvar Y\n\nthe script's output\n");
    assert_int_equal(plan->ops.count, 2);
    assert_true(plan->closed);
}

TEST(too_few_instructions_mean_truncation) {
    const struct dump *dump =
        dump_from_text(arena, "PROGRAM ( size CP/SP = 2/0 )\n--MAIN PROGRAM\n"
                              "----GENERIC (lines 1-1) [recompile=false]\n------CP rmvar X\n");
    assert_true(dump->sections.items[0].truncated);
    assert_contains(dump->diagnostics.warnings.items[0].message, "counts 2 local");
}

TEST(the_header_counts_instructions_on_files_as_local) {
    const struct dump *dump = dump_from_text(
        arena,
        "PROGRAM ( size CP/MR = 1/0 )\n--MAIN PROGRAM\n----GENERIC (lines 1-1) [recompile=false]\n"
        "------CP_FILE rmempty margin=rows target=X Y.MATRIX.DOUBLE\n");
    assert_int_equal(dump->diagnostics.warnings.count, 0);
}

TEST(a_fragment_may_start_anywhere) {
    const char *text =
        "----------CP rmvar X\n------ELSE\n--------GENERIC (lines 2-2) [recompile=true]\n"
        "...\n--------------CP rmvar Y\n--MAIN PROGRAM\n";
    const struct dump *dump = dump_from_text(arena, text);
    const struct plan *plan = dump->sections.items[0].plan;
    assert_true(dump->sections.items[0].truncated && plan->is_fragment);
    assert_int_equal(plan->ops.count, 2);
    assert_int_equal(plan->main, 1);
    assert_string_equal(raw_of(arena, plan), text);
}

TEST(reprints_are_sections_and_optimiser_trees_are_not) {
    const struct dump *dump = dump_from_text(
        arena,
        "EXPLAIN RECOMPILE \nPRED (line 4):\n"
        "--CP assignvar true.SCALAR.BOOLEAN.true __pred.SCALAR.BOOLEAN\n\n"
        " EXPLAIN OPT TREE (type=HOPS, size=18)\n----GENERIC (lines 9-9), exec=CP, k=1\n"
        "EXPLAIN RECOMPILE \nGENERIC (lines 2-3):\n--(1) TRead X [1,1,1,1] [0,0,0 -> 0MB], CP\n");
    assert_int_equal(dump->sections.count, 2);
    assert_int_equal(dump->sections.items[0].plan->blocks.items[0].kind, BLOCK_PREDICATE);
    assert_int_equal(dump->sections.items[1].kind, SECTION_RECOMPILE);
    assert_true(dump->sections.items[1].plan->is_hops);
    assert_int_equal(dump->diagnostics.warnings.count, 0);
}

static const char *nested(struct arena *arena, unsigned levels) {
    struct writer *text = writer_to_memory(arena);
    write_text(text, "PROGRAM\n--MAIN PROGRAM\n");
    for (unsigned level = 0; level < levels; level++) {
        write_repeated(text, '-', 4 + 2 * level);
        write_text(text, "WHILE (lines 1-2)\n");
    }
    return writer_text(text);
}

TEST(nesting_has_a_limit) {
    assert_int_equal(VEC_LAST(plan_from_text(arena, nested(arena, MAX_NESTING))->blocks).loop_depth,
                     MAX_NESTING);
    assert_contains(refusal_of(arena, nested(arena, MAX_NESTING + 2)), "limit of 1000");
}

TEST(the_opcode_table_is_sorted) {
    for (size_t at = 1; at < opcode_count; at++)
        assert_true(strcmp(opcode_table[at - 1].name, opcode_table[at].name) < 0);
}

TEST(hops_find_the_instruction_they_become) {
    const char *const pairs[][2] = {
        {"ba(+*)", "ba+*"}, {"ua(+RC)", "uak+"}, {"ua(maxindexR)", "uarimax"},
        {"r(t)", "r'"},     {"b(max)", "max"},   {"RMEMPTY", "rmempty"},
        {"m(plus)", "n+"},  {"u(new)", ""}};
    for (size_t at = 0; at < COUNT_OF(pairs); at++)
        assert_string_equal(opcode_table[opcode_find_hop(pairs[at][0])].name, pairs[at][1]);
    assert_int_equal(opcode_find("map-"), opcode_find("-"));
    assert_int_equal(opcode_find("chkpoint_e"), opcode_find("chkpoint"));
    assert_int_equal(opcode_find_hop("ua(count_distinctR)"), opcode_find("uacd"));
}

int main(void) {
    const struct CMUnitTest named[] = {
        cmocka_unit_test(samples_print_back_byte_for_byte),
        cmocka_unit_test(inputs_know_their_writer_and_results_their_size),
        cmocka_unit_test(the_shortcuts_read_an_operand_as_the_rules_do),
        cmocka_unit_test(a_line_that_ends_like_an_earlier_one_is_read_alike),
        cmocka_unit_test(a_bad_hop_that_ends_like_an_earlier_one_takes_no_other_line_along),
        cmocka_unit_test(a_damaged_line_is_no_part_of_the_createvar_before_it),
        cmocka_unit_test(an_exit_instruction_is_told_from_the_predicate),
        cmocka_unit_test(each_unreadable_line_is_kept_and_the_rest_is_read),
        cmocka_unit_test(log_lines_inside_a_plan_are_skipped),
        cmocka_unit_test(too_few_instructions_mean_truncation),
        cmocka_unit_test(the_header_counts_instructions_on_files_as_local),
        cmocka_unit_test(a_fragment_may_start_anywhere),
        cmocka_unit_test(reprints_are_sections_and_optimiser_trees_are_not),
        cmocka_unit_test(nesting_has_a_limit),
        cmocka_unit_test(the_opcode_table_is_sorted),
        cmocka_unit_test(hops_find_the_instruction_they_become),
    };
    struct CMUnitTest tests[COUNT_OF(named) + COUNT_OF(rows)];
    memcpy(tests, named, sizeof named);
    for (size_t at = 0; at < COUNT_OF(rows); at++)
        tests[COUNT_OF(named) + at] = (struct CMUnitTest){
            .name = rows[at].name, .test_func = check_row, .initial_state = (void *)&rows[at]};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
