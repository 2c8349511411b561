#include "tests/support/support.h"

#include "base/writer.h"
#include "model/model.h"

#define HEAD "# EXPLAIN (RUNTIME):\nPROGRAM\n--MAIN PROGRAM\n"

/* The origins of the first input on a line: "5 9' in" for line 5, line 9 carried and a parameter.
 */
static const char *origins_at(struct arena *arena, const struct plan *plan, uint32_t line) {
    struct dataflow *flow = dataflow_of(arena, plan, plan->main);
    struct writer *out = writer_to_memory(arena);
    VEC_EACH (op, plan->ops) {
        if (op->line != line)
            continue;
        origin_vec origins = dataflow_origins(flow, op_operand(plan, op, ROLE_INPUT));
        VEC_EACH (origin, origins) {
            write_text(out, out->length ? " " : "");
            if (origin->op == NO_INDEX)
                write_text(out, "in");
            else
                write_format(out, "%u%s", plan->ops.items[origin->op].line,
                             origin->carried ? "'" : "");
        }
    }
    return writer_text(out);
}

TEST(values_pass_through_copies_and_blocks) {
    struct plan *plan = plan_from_text(arena, HEAD "----GENERIC (lines 1-1)\n"
                                                   "------CP exp P.MATRIX.FP64 _mVar1.MATRIX.FP64\n"
                                                   "------CP mvvar _mVar1 A\n"
                                                   "----GENERIC (lines 2-2)\n"
                                                   "------CP cpvar A B\n"
                                                   "----GENERIC (lines 3-3)\n"
                                                   "------CP log B.MATRIX.FP64 _mVar2.MATRIX.FP64\n"
                                                   "------CP mvvar _mVar2 B\n\n");
    assert_string_equal(origins_at(arena, plan, 5), "in");
    assert_string_equal(origins_at(arena, plan, 10), "5");
}

#define SETS_A(indent)                                                                             \
    indent "CP exp A.MATRIX.FP64 _mVar1.MATRIX.FP64\n" indent "CP mvvar _mVar1 A\n"
#define START HEAD "----GENERIC (lines 1-1)\n" SETS_A("------")
#define BODY "------GENERIC (lines 3-3)\n" SETS_A("--------")
#define END "----GENERIC (lines 9-9)\n" SETS_A("------") "\n"

TEST(a_branch_without_else_may_be_skipped) {
    struct plan *plan = plan_from_text(arena, START "----IF (lines 2-4)\n" BODY END);
    assert_string_equal(origins_at(arena, plan, 9), "5");
    assert_string_equal(origins_at(arena, plan, 12), "9 5");
}

TEST(the_arms_of_a_branch_do_not_see_each_other) {
    struct plan *plan =
        plan_from_text(arena, START "----IF (lines 2-4)\n" BODY "----ELSE\n" BODY END);
    assert_string_equal(origins_at(arena, plan, 13), "5");
    assert_string_equal(origins_at(arena, plan, 16), "9 13");
}

TEST(a_loop_carries_values_round) {
    struct plan *plan = plan_from_text(arena, START "----WHILE (lines 2-4)\n" BODY END);
    assert_string_equal(origins_at(arena, plan, 9), "5 9'");
    assert_string_equal(origins_at(arena, plan, 12), "5 9");
}

TEST(hops_read_what_the_block_started_with) {
    struct plan *plan = plan_from_text(
        arena, "# EXPLAIN (HOPS):\nPROGRAM\n--MAIN PROGRAM\n----GENERIC (lines 1-1)\n"
               "------(1) dg(rand) [5,5,1000,-1] [0,0,0 -> 0MB], CP\n"
               "------(2) TWrite A (1) [5,5,1000,-1] [0,0,0 -> 0MB], CP\n"
               "----GENERIC (lines 2-2)\n"
               "------(3) TRead A [5,5,1000,-1] [0,0,0 -> 0MB], CP\n"
               "------(4) u(exp) (3) [5,5,1000,-1] [0,0,0 -> 0MB], CP\n"
               "------(5) TWrite A (4) [5,5,1000,-1] [0,0,0 -> 0MB], CP\n\n");
    assert_string_equal(origins_at(arena, plan, 9), "5");
}

TEST(many_branches_give_a_bounded_answer) {
    struct writer *text = writer_to_memory(arena);
    write_text(text, START);
    for (int branch = 0; branch < 500; branch++)
        write_text(text, "----IF (lines 2-4)\n" BODY);
    write_text(text, END);
    struct plan *plan = plan_from_text(arena, writer_text(text));
    const struct operation *reader = &plan->ops.items[plan->ops.count - 2];
    origin_vec origins = dataflow_origins(dataflow_of(arena, plan, plan->main),
                                          op_operand(plan, reader, ROLE_INPUT));
    assert_int_equal(origins.count, MAX_ORIGINS);
    assert_int_equal(origins.items[0].op, plan->ops.count - 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_pass_through_copies_and_blocks),
        cmocka_unit_test(a_branch_without_else_may_be_skipped),
        cmocka_unit_test(the_arms_of_a_branch_do_not_see_each_other),
        cmocka_unit_test(a_loop_carries_values_round),
        cmocka_unit_test(hops_read_what_the_block_started_with),
        cmocka_unit_test(many_branches_give_a_bounded_answer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
