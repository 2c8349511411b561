#include "ir/plan_raw.h"
#include "ir/rewrite.h"
#include "tests/support/support.h"

static const char *raw_text(struct arena *arena, const struct plan *plan) {
    struct writer *out = writer_to_memory(arena);
    write_raw_plan(out, plan);
    return writer_text(out);
}

TEST(a_copy_prints_as_its_original) {
    static const char *const samples[] = {"control.large.3.4.runtime.txt",
                                          "control.large.3.4.hops.txt",
                                          "ridge.huge.mr.1.2.runtime.txt"};
    for (size_t at = 0; at < COUNT_OF(samples); at++) {
        const char *text = sample_text(arena, samples[at]);
        const struct plan *copy = copy_plan(arena, plan_from_text(arena, text), NULL);
        assert_string_equal(raw_text(arena, copy), text);
    }
}

TEST(a_change_to_a_copy_leaves_the_original_alone) {
    const char *text = sample_text(arena, "ridge.large.3.4.runtime.txt");
    const struct plan *plan = plan_from_text(arena, text);
    struct plan *copy = copy_plan(arena, plan, NULL);
    VEC_EACH (operand, copy->operands)
        if (operand->role == ROLE_PATH)
            operand->name = symbols_add(&copy->symbols, "hidden");
    assert_contains(raw_text(arena, copy), "createvar pREADX hidden false");
    assert_string_equal(raw_text(arena, plan), text);
}

TEST(indices_follow_reordered_functions) {
    const struct plan *plan =
        plan_from_text(arena, sample_text(arena, "control.large.3.4.runtime.txt"));
    index_vec order = {0};
    for (uint32_t at = plan->functions.count; at-- > 0;)
        if (!plan->functions.items[at].unoptimized)
            VEC_PUSH(arena, order, at);
    const struct plan *copy = copy_plan(arena, plan, &order);
    assert_int_equal(copy->functions.count, 5);
    assert_int_equal(copy->main, 0);
    VEC_EACH (op, copy->ops) {
        EACH_OPERAND (operand, copy, op) {
            if (operand->role == ROLE_CALLEE)
                assert_int_equal(copy->functions.items[operand->source].name, operand->name);
            else if (operand->source != NO_INDEX)
                assert_int_equal(copy->ops.items[operand->source].block, op->block);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_copy_prints_as_its_original),
        cmocka_unit_test(a_change_to_a_copy_leaves_the_original_alone),
        cmocka_unit_test(indices_follow_reordered_functions),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
