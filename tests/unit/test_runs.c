#include "analysis/run/run.h"
#include "base/text.h"
#include "tests/support/support.h"

#define PLAN "PROGRAM\n--MAIN PROGRAM\n"
#define TIMES "SystemDS Statistics:\nTotal execution time:\t\t1.000 sec.\n"
#define TABLE TIMES "Heavy hitter instructions:\n"
#define FAILURE(instruction)                                                                       \
    "An Error Occurred : \n DMLRuntimeException -- ERROR: Runtime error in program block "         \
    "generated from statement block between lines 1 and 2 -- Error evaluating "                    \
    "instruction: " instruction "\n\n"
#define SPARK_BLOCK                                                                                \
    "----GENERIC (lines 1-2) [recompile=true]\n"                                                   \
    "------CP createvar _mVar1 t true MATRIX binary -1 -1 1000 -1 copy\n"                          \
    "------SPARK mapmm X.MATRIX.FP64 y.MATRIX.FP64 _mVar1.MATRIX.FP64 RIGHT false NONE\n"          \
    "------CP mvvar _mVar1 w\n\n"
#define LOCAL_REPRINT                                                                              \
    "EXPLAIN RECOMPILE \nGENERIC (lines 1-2):\n"                                                   \
    "--CP createvar _mVar9 t true MATRIX binary 30 1 1000 -1 copy\n"                               \
    "--CP ba+* X.MATRIX.FP64 y.MATRIX.FP64 _mVar9.MATRIX.FP64 2\n"                                 \
    "--CP mvvar _mVar9 w\n\n"

static const struct run *only_run(struct arena *arena, const char *text) {
    run_vec runs = find_runs(arena, dump_from_text(arena, text));
    assert_int_equal(runs.count, 1);
    return runs.items;
}

static const struct run *sample_run(struct arena *arena, const char *name) {
    return only_run(arena, sample_text(arena, name));
}

static const struct hitter *hitter_named(struct arena *arena, const struct run *run,
                                         const char *name) {
    const struct hitters *hitters = find_hitters(arena, run);
    const struct hitter *found = NULL;
    VEC_EACH (hitter, hitters->all)
        found = text_equal(hitter->name, name) ? hitter : found;
    if (!found)
        arena_fail(arena, FAILURE_INPUT, "no heavy hitter %s", name);
    return found;
}

/* "108x8 50x8": the line of each site, and how often it runs. "~" marks a replanned one. */
static const char *sites_of(struct arena *arena, const struct run *run, const char *name) {
    counted_row_vec rows = find_sites(arena, run, find_hitters(arena, run));
    site_vec sites = {0};
    VEC_EACH (row, rows)
        sites = row->hitter->row == hitter_named(arena, run, name)->row ? row->sites : sites;
    struct writer *out = writer_to_memory(arena);
    VEC_EACH (site, sites)
        write_format(out, "%s%s%ux%s%.0f", out->length ? " " : "", site->is_replanned ? "~" : "",
                     site->model->plan->ops.items[site->op].line, site->may_run_less ? "<" : "",
                     site->most_runs);
    return writer_text(out);
}

TEST(sections_are_grouped_into_runs) {
    static const char log[] = PLAN SPARK_BLOCK LOCAL_REPRINT TIMES "\n" FAILURE("CP°x") TIMES
        "\nAn Error Occurred : \n ParseException -- bad\n\n" PLAN SPARK_BLOCK;
    run_vec runs = find_runs(arena, dump_from_text(arena, log));
    assert_int_equal(runs.count, 4);
    assert_true(runs.items[0].plan && runs.items[0].statistics && runs.items[0].error);
    assert_int_equal(runs.items[0].recompiled.count, 1);
    assert_true(runs.items[1].statistics && !runs.items[1].error);
    assert_true(runs.items[2].error && !runs.items[2].statistics);
    assert_true(runs.items[3].plan && run_figure(&runs.items[3], FIGURE_EXECUTION) < 0);
}

TEST(a_java_trace_may_precede_its_statistics) {
    const struct run *run =
        only_run(arena, "Exception in thread \"main\" java.lang.OutOfMemoryError\n" TIMES);
    assert_true(run->error && run->statistics);
}

TEST(parfor_copies_are_merged) {
    const struct run *run = sample_run(arena, "pipeline.small.3.4.runtime.log");
    const struct hitter *loss = hitter_named(arena, run, "loss");
    assert_int_equal(loss->kind, HITTER_FUNCTION);
    assert_int_equal(loss->threads, 2);
    assert_int_equal(loss->count, 8);
    assert_true(loss->seconds > 0.2379 && loss->seconds < 0.2381);
    assert_true(find_hitters(arena, run)->are_thread_times);
}

TEST(without_a_plan_a_function_is_what_is_no_opcode) {
    const struct run *run = only_run(arena, TABLE " 1  fit  0.900  1\n 2  eval  0.800  1\n"
                                                  " 3  sp_novel  0.250  1\n 4  rlit  0.125  1\n"
                                                  " 5  spoofRATMP7  0.125  1\n");
    assert_int_equal(hitter_named(arena, run, "fit")->kind, HITTER_FUNCTION);
    assert_true(hitter_named(arena, run, "eval")->is_inclusive);
    assert_int_equal(hitter_named(arena, run, "sp_novel")->exec, EXEC_SPARK);
    assert_int_equal(hitter_named(arena, run, "rlit")->kind, HITTER_RUNTIME);
    assert_true(find_hitters(arena, run)->instruction_seconds == 0.5);
    assert_false(find_hitters(arena, run)->are_thread_times);
}

TEST(sites_are_counted_through_loops_and_calls) {
    const struct run *run = sample_run(arena, "pipeline.small.3.4.runtime.log");
    assert_string_equal(sites_of(arena, run, "tsmm"), "108x8 150x1 50x8");
    assert_string_equal(sites_of(arena, run, "loss"), "132x8");
    assert_string_equal(sites_of(arena, run, "sp_csvrblk"), "91x2");
    assert_contains(sites_of(arena, run, "+"), "62x<8");
    assert_string_equal(sites_of(arena, run, "<"), "");
}

TEST(a_counter_bounds_the_body_of_a_while_loop_but_not_its_test) {
    const struct run *run = only_run(
        arena, PLAN "----GENERIC (lines 1-1) [recompile=false]\n"
                    "------CP assignvar 0.SCALAR.INT64.true i.SCALAR.INT64\n"
                    "----WHILE (lines 2-4)\n"
                    "------CP < i.SCALAR.INT64.false 25.SCALAR.INT64.true _Var1.SCALAR.BOOLEAN\n"
                    "------CP mvvar _Var1 __pred\n"
                    "------GENERIC (lines 3-3) [recompile=false]\n"
                    "--------CP + i.SCALAR.INT64.false 1.SCALAR.INT64.true _Var2.SCALAR.INT64\n"
                    "--------CP mvvar _Var2 i\n\n" TABLE " 1  +  0.002  25\n 2  <  0.001  26\n");
    assert_string_equal(sites_of(arena, run, "+"), "9x25");
    assert_string_equal(sites_of(arena, run, "<"), "6x-1");
}

TEST(a_local_row_may_come_from_a_recompiled_spark_instruction) {
    const struct run *run = only_run(arena, PLAN SPARK_BLOCK TABLE " 1  ba+*  0.900  1\n");
    assert_string_equal(sites_of(arena, run, "ba+*"), "~5x1");
}

TEST(generated_operators_are_told_apart_by_class) {
    const struct run *run = sample_run(arena, "fused.3.4.runtime.log");
    assert_string_equal(sites_of(arena, run, "spoofRATMP7"), "27x3");
    assert_string_equal(sites_of(arena, run, "spoofCellTMP1"), "29x3");
}

TEST(hops_are_sites_too) {
    const struct run *run = sample_run(arena, "federated.3.4.hops.log");
    assert_string_equal(sites_of(arena, run, "fed_ba+*"), "24x-1");
    assert_contains(sites_of(arena, run, "fed_fedinit"), "16x");
}

TEST(a_renamed_instruction_is_a_guess) {
    const struct failure_site *site =
        find_failure_site(arena, sample_run(arena, "crash.small.3.4.runtime.log"), false);
    assert_non_null(site);
    assert_int_equal(site->model->plan->ops.items[site->op].line, 44);
    assert_false(site->is_exact);
    struct writer *lines = writer_to_memory(arena);
    VEC_EACH (step, site->inputs)
        write_format(lines, "%u%s ", site->model->plan->ops.items[step->op].line,
                     step->loses_size ? "!" : "");
    assert_string_equal(writer_text(lines), "41 39 34! 31 13 28 26 13 15 ");
}

TEST(a_reprint_holds_the_very_instruction) {
    const struct failure_site *site = find_failure_site(
        arena,
        only_run(arena, PLAN SPARK_BLOCK LOCAL_REPRINT FAILURE(
                            "CP°ba+*°X·MATRIX·FP64°y·MATRIX·FP64°_mVar9·MATRIX·FP64°2")),
        false);
    assert_non_null(site);
    assert_true(site->is_exact && site->model->plan->is_recompiled);
}

TEST(another_opcode_is_no_match) {
    const struct run *run = only_run(arena, PLAN SPARK_BLOCK FAILURE("CP°solve°X·MATRIX·FP64"));
    assert_null(find_failure_site(arena, run, false));
}

TEST(stop_is_found_by_its_message) {
    const struct failure_site *site =
        find_failure_site(arena, sample_run(arena, "stopped.small.3.4.runtime.log"), false);
    assert_non_null(site);
    assert_true(site->is_exact);
    assert_int_equal(site->model->plan->ops.items[site->op].line, 25);
}

TEST(equal_reprints_are_one_version) {
    const struct recompilation *found =
        find_recompilation(arena, only_run(arena, PLAN SPARK_BLOCK LOCAL_REPRINT LOCAL_REPRINT));
    assert_int_equal(found->blocks.count, 1);
    assert_int_equal(found->blocks.items[0].versions.count, 1);
    const struct block_version *version = found->blocks.items[0].versions.items;
    assert_int_equal(version->prints, 2);
    assert_int_equal(version->sized, 1);
    assert_int_equal(version->changes.count, 1);
    assert_int_equal(version->changes.items[0].kind, REPLAN_TO_LOCAL);
    assert_string_equal(version->changes.items[0].opcode, "mapmm");
}

TEST(without_a_plan_the_first_reprint_is_the_baseline) {
    const struct recompilation *found =
        find_recompilation(arena, only_run(arena, LOCAL_REPRINT LOCAL_REPRINT));
    assert_int_equal(found->blocks.count, 1);
    assert_int_equal(found->blocks.items[0].prints, 2);
    assert_int_equal(found->blocks.items[0].versions.count, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sections_are_grouped_into_runs),
        cmocka_unit_test(a_java_trace_may_precede_its_statistics),
        cmocka_unit_test(parfor_copies_are_merged),
        cmocka_unit_test(without_a_plan_a_function_is_what_is_no_opcode),
        cmocka_unit_test(sites_are_counted_through_loops_and_calls),
        cmocka_unit_test(a_counter_bounds_the_body_of_a_while_loop_but_not_its_test),
        cmocka_unit_test(a_local_row_may_come_from_a_recompiled_spark_instruction),
        cmocka_unit_test(generated_operators_are_told_apart_by_class),
        cmocka_unit_test(hops_are_sites_too),
        cmocka_unit_test(a_renamed_instruction_is_a_guess),
        cmocka_unit_test(a_reprint_holds_the_very_instruction),
        cmocka_unit_test(another_opcode_is_no_match),
        cmocka_unit_test(stop_is_found_by_its_message),
        cmocka_unit_test(equal_reprints_are_one_version),
        cmocka_unit_test(without_a_plan_the_first_reprint_is_the_baseline),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
