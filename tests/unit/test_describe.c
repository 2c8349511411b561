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
        cmocka_unit_test(a_name_never_means_two_values_at_once),
        cmocka_unit_test(a_predicate_gets_the_parentheses_it_needs),
        cmocka_unit_test(a_predicate_that_doubles_at_each_step_stays_short),
        cmocka_unit_test(a_tree_is_joined_and_aligned),
        cmocka_unit_test(a_chart_keeps_a_narrow_peak),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
