/* Edits that the random plans do not make: to structure, calls and memory. */
#include "analysis/diff/diff.h"
#include "base/writer.h"
#include "tests/support/support.h"

#define M ".MATRIX.FP64"
#define BLOCK "GENERIC (lines 1-2) [recompile=false]\n"
#define MAIN "--MAIN PROGRAM\n"
#define LOOP                                                                                       \
    "----WHILE (lines 3-9)\n------CP assignvar go.SCALAR.BOOLEAN.false __pred.SCALAR.BOOLEAN\n"
#define PRINT "CP print hello.SCALAR.STRING.true _Var9.SCALAR.STRING\n"
#define FUNCTION(name, exec)                                                                       \
    "--FUNCTIONS\n----FUNCTION .defaultNS::" name " [recompile=false]\n------" BLOCK               \
    "--------" exec " tsmm X" M " _mVar1" M " LEFT\n--------CP mvvar _mVar1 Y\n"
#define CALL(name) "CP FCall .defaultNS " name " true 1 1 X=X" M " Y\n"

static const struct plan *plan_of(struct arena *arena, const char *body) {
    return plan_from_text(arena, arena_format(arena, "# EXPLAIN (RUNTIME):\nPROGRAM\n%s\n", body));
}

/* Each change as a sign, a subject and a verdict: "+op! ~memory?" with ! for worse, ? for better.
 */
static const char *changes_between(struct arena *arena, const char *old, const char *new) {
    static const char *const subjects[] = {"op",     "block", "function", "call",
                                           "memory", "names", "inputs"};
    static const char *const verdicts[] = {"!", "", "?"};
    const struct plan_diff *diff =
        diff_plans(arena, model_create(arena, plan_of(arena, old)),
                   model_create(arena, plan_of(arena, new)), default_tolerances());
    struct writer *out = writer_to_memory(arena);
    VEC_EACH (change, diff->changes)
        write_format(out, "%s%c%s%s", out->length ? " " : "", "+-~"[change->kind],
                     subjects[change->subject], verdicts[change->verdict]);
    return writer_text(out);
}

TEST(a_branch_that_cuts_a_block_in_two_is_one_change) {
    const char *whole = MAIN "----" BLOCK "------CP r' X" M " _mVar1" M "\n------CP abs _mVar1" M
                             " _mVar2" M "\n------CP cpvar _mVar1 T\n------CP cpvar _mVar2 Y\n";
    const char *cut = MAIN "----" BLOCK "------CP r' X" M " _mVar1" M "\n------CP mvvar _mVar1 T\n"
                           "----IF (lines 3-4)\n------" BLOCK "--------" PRINT
                           "----ELSE\n------" BLOCK "--------" PRINT "----" BLOCK "------CP abs T" M
                           " _mVar2" M "\n------CP mvvar _mVar2 Y\n";
    assert_string_equal(changes_between(arena, whole, cut), "+block");
    assert_string_equal(changes_between(arena, cut, whole), "-block");
}

TEST(spark_work_that_enters_a_loop_is_worse) {
    const char *hoisted =
        MAIN "----" BLOCK "------SPARK tsmm X" M " _mVar1" M " LEFT\n------CP mvvar _mVar1 Y\n" LOOP
             "------" BLOCK "--------" PRINT;
    const char *inside = MAIN LOOP "------" BLOCK "--------SPARK tsmm X" M " _mVar1" M
                                   " LEFT\n--------CP mvvar _mVar1 Y\n--------" PRINT;
    assert_string_equal(changes_between(arena, hoisted, inside), "~op!");
    assert_string_equal(changes_between(arena, inside, hoisted), "~op?");
}

TEST(so_is_a_new_call_of_such_work) {
#define ONCE MAIN "----" BLOCK "------" CALL("f") LOOP "------" BLOCK "--------" PRINT
    assert_string_equal(changes_between(arena, FUNCTION("f", "SPARK") ONCE,
                                        FUNCTION("f", "SPARK") ONCE "--------" CALL("f")),
                        "+op!");
    assert_string_equal(changes_between(arena, FUNCTION("f", "CP") ONCE,
                                        FUNCTION("f", "CP") ONCE "--------" CALL("f")),
                        "+op!");
    assert_string_equal(
        changes_between(arena, FUNCTION("f", "CP") ONCE, FUNCTION("f", "SPARK") ONCE), "~op!");
}

TEST(moving_spark_work_into_a_function_is_not) {
    const char *inline_work =
        MAIN "----" BLOCK "------SPARK tsmm X" M " _mVar1" M " LEFT\n------CP mvvar _mVar1 Y\n";
    const char *changes = changes_between(
        arena, inline_work, FUNCTION("f", "SPARK") MAIN "----" BLOCK "------" CALL("f"));
    assert_contains(changes, "+function");
    assert_null(strchr(changes, '!'));
}

TEST(a_renamed_function_keeps_its_partner) {
    assert_string_equal(
        changes_between(arena, FUNCTION("f", "SPARK") MAIN "----" BLOCK "------" CALL("f"),
                        FUNCTION("g", "SPARK") MAIN "----" BLOCK "------" CALL("g")),
        "~function");
}

TEST(blocks_in_another_order_are_a_change) {
#define SETS(name) "----" BLOCK "------CP r' X" M " _mVar1" M "\n------CP mvvar _mVar1 " name "\n"
    assert_string_equal(changes_between(arena, MAIN SETS("A") SETS("X"), MAIN SETS("X") SETS("A")),
                        "~op ~op");
    assert_string_equal(changes_between(arena, MAIN SETS("A") "----" BLOCK "------" PRINT,
                                        MAIN "----" BLOCK "------" PRINT SETS("A")),
                        "~block");
}

/* No assignment anchors these, and the two ends look alike. */
TEST(a_rewired_operation_does_not_part_its_readers) {
#define CHAIN(left, right)                                                                         \
    MAIN "----" BLOCK "------CP / " left M " " right M " _mVar1" M "\n------CP abs _mVar1" M       \
         " _mVar2" M "\n------CP abs _mVar2" M " _mVar3" M "\n"
    assert_string_equal(changes_between(arena, CHAIN("A", "B"), CHAIN("B", "A")), "~op");
    assert_string_equal(changes_between(arena, CHAIN("A", "B"), CHAIN("A", "C")), "~names");
    assert_string_equal(changes_between(arena, CHAIN("A", "B"), CHAIN("A", "A")), "~op");
    assert_string_equal(changes_between(arena, CHAIN("A", "B"), CHAIN("C", "D")), "~names");
}

static const char *generating(struct arena *arena, const char *exec, unsigned rows) {
    return arena_format(arena,
                        MAIN "----" BLOCK
                             "------CP createvar _mVar1 t true MATRIX binary %u 1000 1000 -1 copy\n"
                             "------%s r' X" M " _mVar1" M "\n",
                        rows, exec);
}

TEST(memory_may_grow_within_the_tolerance) {
    const char *old = generating(arena, "CP", 1000);
    assert_string_equal(changes_between(arena, old, generating(arena, "CP", 1090)), "~memory ~op");
    assert_string_equal(changes_between(arena, old, generating(arena, "CP", 1110)), "~memory! ~op");
    assert_string_equal(changes_between(arena, old, generating(arena, "CP", 500)), "~op ~memory?");
}

TEST(work_that_becomes_local_may_raise_the_peak) {
    assert_string_equal(
        changes_between(arena, generating(arena, "SPARK", 1000), generating(arena, "CP", 1000)),
        "~memory ~op?");
}

/* Far more siblings than are aligned at once, with edits at both ends. */
static void check_long_list(struct arena *arena, unsigned distinct) {
    struct writer *old = writer_to_memory(arena), *new = writer_to_memory(arena);
    write_text(old, MAIN);
    write_text(new, MAIN);
    for (unsigned at = 0; at < 1000; at++) {
        write_format(old, SETS("v%u"), at % distinct);
        if (at == 10 || at == 500 || at == 990)
            write_text(new, "----" BLOCK "------" PRINT);
        write_format(new, SETS("v%u"), at % distinct);
    }
    assert_string_equal(changes_between(arena, writer_text(old), writer_text(new)), "+op +op +op");
}

TEST(long_lists_of_blocks_align) {
    check_long_list(arena, 1000);
    check_long_list(arena, 7);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_branch_that_cuts_a_block_in_two_is_one_change),
        cmocka_unit_test(spark_work_that_enters_a_loop_is_worse),
        cmocka_unit_test(so_is_a_new_call_of_such_work),
        cmocka_unit_test(moving_spark_work_into_a_function_is_not),
        cmocka_unit_test(a_renamed_function_keeps_its_partner),
        cmocka_unit_test(blocks_in_another_order_are_a_change),
        cmocka_unit_test(a_rewired_operation_does_not_part_its_readers),
        cmocka_unit_test(memory_may_grow_within_the_tolerance),
        cmocka_unit_test(work_that_becomes_local_may_raise_the_peak),
        cmocka_unit_test(long_lists_of_blocks_align),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
