/* What one run of each kind of operator computes and moves. */
#include "tests/support/support.h"

#include "systemds/work.h"

static struct extent dense(double rows, double cols) {
    return (struct extent){rows, cols, rows * cols, 8 * rows * cols};
}

static struct extent sparse(double rows, double cols, double nonzeros) {
    return (struct extent){rows, cols, nonzeros, 12 * nonzeros};
}

static struct workload load_of(const char *name, struct extent left, struct extent right,
                               struct extent result) {
    return (struct workload){
        &opcode_table[opcode_find(name)], {left, right}, right.rows ? 2 : 1, result};
}

static struct work on_spark(struct workload load) {
    load.is_distributed = true;
    return work_of_one_run(&load);
}

TEST(a_product_follows_shapes_and_density) {
    struct workload load = load_of("ba+*", dense(100, 20), dense(20, 5), dense(100, 5));
    assert_float_equal(work_of_one_run(&load).flops, 2 * 100 * 20 * 5, 1);
    load.inputs[0] = dense(20, 100);
    assert_float_equal(work_of_one_run(&load).flops, 2 * 100 * 20 * 5, 1);
    load.inputs[0] = sparse(100, 20, 40);
    assert_float_equal(work_of_one_run(&load).flops, 2 * 40 * 5, 1);
}

TEST(a_product_with_the_own_transpose_does_half) {
    struct workload load = load_of("tsmm", dense(100, 20), (struct extent){0}, dense(20, 20));
    load.is_symmetric = true;
    assert_float_equal(work_of_one_run(&load).flops, 100 * 20 * 20, 1);
    assert_float_equal(on_spark(load).broadcast + on_spark(load).shuffled, 0, 0);
}

TEST(slices_and_updates_in_place_touch_only_their_part) {
    struct workload slice = load_of("rightIndex", dense(1e6, 10), (struct extent){0}, dense(1, 10));
    assert_float_equal(work_of_one_run(&slice).read, 80, 0);
    struct workload update = load_of("leftIndex", dense(1000, 10), dense(1, 10), dense(1000, 10));
    assert_float_equal(work_of_one_run(&update).written, 80000, 0);
    update.is_in_place = true;
    assert_float_equal(work_of_one_run(&update).written, 80, 0);
}

TEST(spark_broadcasts_or_shuffles) {
    struct extent left = dense(4000, 100), right = dense(100, 3000), result = dense(4000, 3000);
    struct work map = on_spark(load_of("mapmm", left, right, result));
    assert_true(map.broadcast == right.bytes && map.shuffled == 0);
    assert_true(on_spark(load_of("cpmm", left, right, result)).shuffled > result.bytes);
    assert_true(on_spark(load_of("rmm", left, right, result)).shuffled ==
                3 * left.bytes + 4 * right.bytes);
    struct workload sum = load_of("+", left, dense(4000, 1), left);
    assert_true(on_spark(sum).shuffled > left.bytes);
    sum.is_mapped = true;
    assert_true(on_spark(sum).shuffled == 0 && on_spark(sum).broadcast == 32000);
    assert_true(work_of_one_run(&sum).broadcast == 0);
}

TEST(every_operator_that_computes_has_a_cost) {
    for (const struct opcode *row = opcode_table; row < opcode_table + opcode_count; row++) {
        struct workload load = {row, {dense(50, 50), dense(50, 50)}, 2, dense(50, 50)};
        struct work work = work_of_one_run(&load);
        if (opcode_has(row, OPCODE_BOOKKEEPING))
            assert_true(work_cost(&work) == 0);
        else if (opcode_has(row, OPCODE_ARITHMETIC | OPCODE_HEAVY))
            assert_true(work.read > 0 && work.local_steps == 1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_product_follows_shapes_and_density),
        cmocka_unit_test(a_product_with_the_own_transpose_does_half),
        cmocka_unit_test(slices_and_updates_in_place_touch_only_their_part),
        cmocka_unit_test(spark_broadcasts_or_shuffles),
        cmocka_unit_test(every_operator_that_computes_has_a_cost),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
