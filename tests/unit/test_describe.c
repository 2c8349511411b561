/* Operations in the script's terms, and documents as text. */
#include "tests/support/support.h"

#include "render/render.h"
#include "view/plan/describe.h"

#define BLOCK "--MAIN PROGRAM\n----GENERIC (lines 1-2) [recompile=false]\n"

static const char *statements_of(struct arena *arena, const char *text) {
    const struct plan *plan = plan_from_text(arena, text);
    struct describer *describer = describer_create(arena, plan);
    struct writer *out = writer_to_memory(arena);
    for (uint32_t op = 0; op < plan->ops.count; op++)
        if (op_is_shown(describer, op))
            write_format(out, "%s; ", describe_statement(describer, op));
    return writer_text(out);
}

TEST(a_result_takes_the_name_it_is_assigned_to) {
    assert_string_equal(statements_of(arena,
                                      BLOCK "------CP exp X.MATRIX.FP64 _mVar1.MATRIX.FP64\n"
                                            "------CP r' _mVar1.MATRIX.FP64 _mVar2.MATRIX.FP64\n"
                                            "------CP cpvar _mVar1 X\n------CP cpvar _mVar1 Y\n"),
                        "X = exp(X); %2 = t(X); Y = X; ");
}

TEST(a_value_with_one_reader_is_written_out_as_far_as_fits) {
    const struct plan *plan = plan_from_text(
        arena, BLOCK "------CP exp X.MATRIX.FP64 _mVar1.MATRIX.FP64\n"
                     "------CP + _mVar1.MATRIX.FP64 Y.MATRIX.FP64 _mVar2.MATRIX.FP64\n"
                     "------CP r' _mVar2.MATRIX.FP64 _mVar3.MATRIX.FP64\n"
                     "------CP / _mVar3.MATRIX.FP64 _mVar1.MATRIX.FP64 _mVar4.MATRIX.FP64\n"
                     "------CP rmvar _mVar2 _mVar3\n------CP mvvar _mVar4 Z\n");
    struct describer *describer = describer_create(arena, plan);
    assert_string_equal(describe_in_full(describer, 0, 40), "%1 = exp(X)");
    assert_string_equal(describe_in_full(describer, 1, 40), "%1 + Y");
    assert_string_equal(describe_in_full(describer, 3, 40), "Z = t(%1 + Y) / %1");
    assert_string_equal(describe_in_full(describer, 3, 14), "Z = t(…) / %1");
}

TEST(the_assignment_that_names_a_result_keeps_it) {
    const struct plan *plan = plan_from_text(
        arena, BLOCK "------CP exp X.MATRIX.FP64 _mVar1.MATRIX.FP64\n------CP cpvar _mVar1 Y\n");
    assert_string_equal(describe_statement(describer_create(arena, plan), 1), "keep Y");
}

TEST(a_name_never_means_two_values_at_once) {
    assert_string_equal(statements_of(arena, BLOCK "------CP exp X.MATRIX.FP64 _mVar1.MATRIX.FP64\n"
                                                   "------CP r' X.MATRIX.FP64 _mVar2.MATRIX.FP64\n"
                                                   "------CP cpvar _mVar1 X\n"),
                        "%1 = exp(X); %2 = t(X); X = %1; ");
    assert_string_equal(statements_of(arena,
                                      BLOCK "------(1) TRead X [2,2,9,4] [0,0,0 -> 0MB], CP\n"
                                            "------(2) u(exp) (1) [2,2,9,4] [0,0,0 -> 0MB], CP\n"
                                            "------(3) TWrite X (2) [2,2,9,4] [0,0,0 -> 0MB], CP\n"
                                            "------(4) b(-) (1) [2,2,9,4] [0,0,0 -> 0MB], CP\n"),
                        "%2 = exp(X); X = %2; %4 = -(X, …); ");
}

#define M ".MATRIX.FP64"
#define SIZE "2.SCALAR.INT64.true 3.SCALAR.INT64.true"

TEST(instructions_read_as_the_script_would) {
    const char *const pairs[][2] = {
        {"GPU ba+* X" M " Y" M " Z" M " 8 true false", "Z = t(X) %*% Y"},
        {"CP ba+* X" M " Y" M " Z" M " 8 false true", "Z = X %*% t(Y)"},
        {"CP rand " SIZE " 1000 0.0 1.0 1.0 -1 uniform 1.0 8 Z" M, "Z = rand(2, 3)"},
        {"CP rand " SIZE " 1000 ¶a¶ ¶a¶ 1.0 -1 uniform 1.0 8 Z" M, "Z = matrix(a, 2, 3)"},
        {"SPARK rand " SIZE " 1000 1000 -1 ¶b¶ 0.1 7 null poisson 2.5 Z" M,
         "Z = rand(2, 3, min=-1, max=b, sparsity=0.1, seed=7, pdf=poisson, lambda=2.5)"},
        {"CP rand " SIZE " 1000 0 1 Z" M, "Z = rand(2, 3)"},
        {"CP sample 10 2.SCALAR.INT64.true true -1 1000 Z" M, "Z = sample(10, 2, replace=true)"},
        {"CP sinit 2 2 1000 \n 1 2\n 3 4 Z" M, "Z = matrix(\"1 2 3 4\", 2, 2)"},
        {"CP sinit 5 1 1000 1000001 1000002 1000003 1000004 1000005 Z" M,
         "Z = matrix(\"1000001 1000002 1000003 …\", 5, 1)"},
        {"FED append X" M " Y" M " ¶n¶.SCALAR.INT64.false Z" M " false FOUT", "Z = rbind(X, Y)"},
        {"CP append l.LIST.UNKNOWN.false X" M " -1.SCALAR.INT64.true m.LIST.UNKNOWN true",
         "m = append(l, X)"},
        {"SPARK binuaggchain / uark+ X" M " Z" M, "Z = binuaggchain(/, uark+, X)"},
        {"CP qpick X" M " m.SCALAR.FP64 MEDIAN true", "m = qpick(X, MEDIAN)"},
        {"CP read pREADn.SCALAR.FP64.false in/n.SCALAR.STRING.true\n"
         "------CP assignvar pREADn.SCALAR.FP64.false n.SCALAR.FP64",
         "n = read(\"in/n\")"},
    };
    for (size_t at = 0; at < COUNT_OF(pairs); at++)
        assert_string_equal(
            statements_of(arena, arena_format(arena, BLOCK "------%s\n", pairs[at][0])),
            arena_format(arena, "%s; ", pairs[at][1]));
}

TEST(a_predicate_gets_the_parentheses_it_needs) {
    const struct plan *plan = plan_from_text(
        arena, "--MAIN PROGRAM\n----IF (lines 1-2)\n"
               "------CP - b.SCALAR.FP64.false c.SCALAR.FP64.false _Var1.SCALAR.FP64\n"
               "------CP - a.SCALAR.FP64.false _Var1.SCALAR.FP64.false _Var2.SCALAR.FP64\n"
               "------CP * _Var2.SCALAR.FP64.false 2.SCALAR.INT64.true _Var3.SCALAR.FP64\n"
               "------CP > _Var3.SCALAR.FP64.false 0.SCALAR.INT64.true _Var4.SCALAR.BOOLEAN\n"
               "------CP mvvar _Var4 __pred\n");
    assert_string_equal(describe_control(describer_create(arena, plan), 0),
                        "if (a - (b - c)) * 2 > 0");
}

TEST(a_predicate_that_doubles_at_each_step_stays_short) {
    struct writer *text = writer_to_memory(arena);
    write_text(text, "--MAIN PROGRAM\n----IF (lines 1-2)\n");
    for (unsigned at = 0; at < 50; at++)
        write_format(
            text,
            "------CP + _Var%u.SCALAR.FP64.false _Var%u.SCALAR.FP64.false _Var%u.SCALAR.FP64\n", at,
            at, at + 1);
    write_text(text, "------CP mvvar _Var50 __pred\n");
    const struct plan *plan = plan_from_text(arena, writer_text(text));
    assert_in_range(strlen(describe_control(describer_create(arena, plan), 0)), 500, 1500);
}

TEST(a_tree_is_joined_and_aligned) {
    static const struct column columns[] = {{"name", COLUMN_CODE}, {"size", COLUMN_NUMBER}};
    const struct {
        uint32_t depth;
        const char *name, *size;
    } nodes[] = {{0, "root", "1"}, {1, "数据", "22"}, {2, "a\033b", ""}, {1, "last", "33333"}};
    struct writer *out = writer_to_memory(arena);
    struct table *table = table_begin(text_document(arena, out, false), columns, 2);
    for (size_t at = 0; at < COUNT_OF(nodes); at++) {
        table_branch(table, nodes[at].depth, 0);
        table_text(table, TONE_BAD, nodes[at].name);
        table_text(table, TONE_PLAIN, nodes[at].size);
    }
    table_finish(table);
    assert_string_equal(writer_text(out), "name           size\n"
                                          "root              1\n"
                                          "├─ 数据          22\n"
                                          "│  └─ a\\x1bb\n"
                                          "└─ last       33333\n");
}

TEST(a_chart_keeps_a_narrow_peak) {
    struct chart_point *points = NEW_ARRAY(arena, struct chart_point, 1000);
    points[501].value = 2048;
    struct writer *out = writer_to_memory(arena);
    document_chart(text_document(arena, out, false),
                   &(struct chart){.points = points, .count = 1000, .in_bytes = true, .limit = -1});
    assert_contains(writer_text(out), "2.0 KB │                              █\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_result_takes_the_name_it_is_assigned_to),
        cmocka_unit_test(a_value_with_one_reader_is_written_out_as_far_as_fits),
        cmocka_unit_test(the_assignment_that_names_a_result_keeps_it),
        cmocka_unit_test(a_name_never_means_two_values_at_once),
        cmocka_unit_test(instructions_read_as_the_script_would),
        cmocka_unit_test(a_predicate_gets_the_parentheses_it_needs),
        cmocka_unit_test(a_predicate_that_doubles_at_each_step_stays_short),
        cmocka_unit_test(a_tree_is_joined_and_aligned),
        cmocka_unit_test(a_chart_keeps_a_narrow_peak),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
