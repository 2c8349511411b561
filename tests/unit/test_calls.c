/* Counts and the call graph. */
#include "tests/support/support.h"

#include "base/writer.h"
#include "model/model.h"

static const struct plan *sample(struct arena *arena, const char *name) {
    return plan_from_text(arena, sample_text(arena, name));
}

TEST(counts_equal_those_of_systemds) {
    struct counts counts = count_plan(sample(arena, "control.large.3.4.runtime.txt"));
    assert_int_equal(counts.cp, 83);
    assert_int_equal(counts.distributed, 4);
    assert_int_equal(counts.reblocks, 1);
    assert_int_equal(counts.checkpoints, 2);
    assert_int_equal(counts.printed_distributed, 5);
}

TEST(other_back_ends_are_counted_apart) {
    struct counts counts = count_plan(plan_from_text(
        arena,
        "--MAIN PROGRAM\n----GENERIC (lines 1-1) [recompile=false]\n"
        "------GPU exp A.MATRIX.FP64 B.MATRIX.FP64\n------FED exp B.MATRIX.FP64 C.MATRIX.FP64\n"
        "------OOC rblk C.MATRIX.FP64 D.MATRIX.FP64 1000 true\n"));
    assert_true(counts.gpu == 1 && counts.federated == 1 && counts.out_of_core == 1);
    assert_true(counts.cp == 0 && counts.distributed == 0 && counts.reblocks == 0);
}

TEST(every_function_on_a_cycle_is_recursive) {
    const struct plan *plan = sample(arena, "control.large.3.4.runtime.txt");
    const struct call_node *nodes = call_graph_of(arena, plan, NULL, 0)->nodes;
    assert_true(nodes[find_function(arena, plan, "even")].recursive);
    assert_true(nodes[find_function(arena, plan, "odd")].recursive);
    assert_false(nodes[find_function(arena, plan, "twice")].recursive);
    assert_int_equal(nodes[find_function(arena, plan, "odd")].loop_depth, 1);
    assert_int_equal(nodes[find_function(arena, plan, "factorial")].loop_depth, 0);
}

TEST(old_hop_plans_have_only_the_printed_tree) {
    const struct plan *plan = sample(arena, "control.large.2.0.hops.txt");
    const struct call_graph *calls = call_graph_of(arena, plan, NULL, 0);
    assert_true(calls->nodes[find_function(arena, plan, "odd")].reachable);
    assert_int_equal(calls->edges.items[0].sites, 0);
}

TEST(a_long_chain_of_calls_carries_its_loops) {
    enum { LENGTH = 50000 };
    struct writer *text = writer_to_memory(arena);
    write_text(text, "PROGRAM\n--FUNCTIONS\n");
    for (unsigned at = 1; at < LENGTH; at++)
        write_format(text,
                     "----FUNCTION a::f%u [recompile=false]\n------FOR (lines 1-1)\n"
                     "--------CP fcall a f%u true 0 0\n",
                     at, at + 1);
    write_text(text, "--MAIN PROGRAM\n----GENERIC (lines 1-1) \n------CP fcall a f1 true 0 0\n");
    const struct plan *plan = plan_from_text(arena, writer_text(text));
    uint32_t last = find_function(arena, plan, "f50000");
    assert_true(plan->functions.items[last].undefined);
    assert_int_equal(call_graph_of(arena, plan, NULL, 0)->nodes[last].loop_depth, LENGTH - 1);
}

static void find_misspelt(struct arena *arena) {
    find_function(arena, sample(arena, "control.large.3.4.runtime.txt"), "factorail");
}

TEST(a_misspelt_function_gets_a_suggestion) {
    assert_contains(failure_of(arena, find_misspelt), "did you mean factorial?");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(counts_equal_those_of_systemds),
        cmocka_unit_test(other_back_ends_are_counted_apart),
        cmocka_unit_test(every_function_on_a_cycle_is_recursive),
        cmocka_unit_test(old_hop_plans_have_only_the_printed_tree),
        cmocka_unit_test(a_long_chain_of_calls_carries_its_loops),
        cmocka_unit_test(a_misspelt_function_gets_a_suggestion),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
