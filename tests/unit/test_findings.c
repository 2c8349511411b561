/* Each rule on a dump where it fires, and on one where it must not. */
#include "tests/support/support.h"

#include "base/writer.h"
#include "rules/findings.h"

static const struct row {
    const char *name, *sample, *lines;
} rows[] = {
    {"collect-in-loop", "ridge-regressed.large.3.4.runtime.txt", "75 "},
    {"collect-in-loop", "ridge.small.spark.2.0.runtime.log", ""},
    {"loop-invariant-product", "pipeline.large.3.4.runtime.txt", "111 127 "},
    {"loop-invariant-product", "ridge.large.3.4.runtime.txt", ""},
    {"spark-in-loop", "ridge-regressed.large.3.4.runtime.txt", "72 "},
    {"spark-in-loop", "crash.small.3.4.runtime.log", ""},
    {"near-budget-miss", "ridge-regressed.large.3.4.hops.txt", "42 "},
    {"near-budget-miss", "ridge.large.3.4.hops.txt", ""},
    {"run-failed", "crash.small.3.4.runtime.log", "85 "},
    {"run-failed", "pipeline.small.3.4.runtime.log", ""},
    {"small-data-on-spark", "ridge.small.spark.2.0.runtime.log", "115 "},
    {"small-data-on-spark", "pipeline.small.3.4.runtime.log", ""},
    {"unknown-size-spark", "frames.small.3.4.runtime.txt", "14 18 20 28 31 39 44 47 50 69 "},
    {"unknown-size-spark", "ridge-regressed.large.3.4.runtime.txt", ""},
    {"dominant-instruction", "reuse.plain.3.4.stats.log", "27 "},
    {"dominant-instruction", "ridge.small.spark.2.0.runtime.log", ""},
    {"time-above-wall", "pipeline.small.3.4.runtime.log", "205 "},
    {"time-above-wall", "reuse.plain.3.4.stats.log", ""},
    {"spark-not-executed", "crash.small.3.4.runtime.log", "57 "},
    {"spark-not-executed", "pipeline.small.3.4.runtime.log", ""},
};

static void check_row(void **state) {
    const struct row *row = *state;
    struct arena *arena = arena_create();
    uint32_t others = ~rule_bit(arena, row->name, NULL);
    finding_vec findings =
        find_findings(arena, dump_from_text(arena, sample_text(arena, row->sample)), others);
    struct writer *lines = writer_to_memory(arena);
    VEC_EACH (finding, findings)
        write_format(lines, "%u ", finding->line);
    assert_string_equal(writer_text(lines), row->lines);
    arena_destroy(arena);
}

TEST(a_result_of_a_call_changes_a_product) {
    const char *loop = "--MAIN PROGRAM\n----WHILE (lines 1-3)\n------GENERIC (lines 2-2) \n"
                       "--------CP tsmm X.MATRIX.FP64 _mVar1.MATRIX.FP64 LEFT\n"
                       "--------CP fcall a f true 0 1 ";
    assert_int_equal(
        find_findings(arena, dump_from_text(arena, arena_format(arena, "%sY", loop)), 0).count, 1);
    assert_int_equal(
        find_findings(arena, dump_from_text(arena, arena_format(arena, "%sX", loop)), 0).count, 0);
}

/* The advice of each hit of a rule, a line each. */
static const char *advice_for(struct arena *arena, const struct finding_rule *rule,
                              const char *log) {
    finding_vec findings =
        find_findings(arena, dump_from_text(arena, log), ~(1U << rule_index(rule)));
    struct writer *out = writer_to_memory(arena);
    VEC_EACH (finding, findings)
        write_format(out, "%u %s\n", finding->line, finding_advice(finding));
    return writer_text(out);
}

#define MAIN "--MAIN PROGRAM\n"
#define LOOP(trips)                                                                                \
    "----FOR (lines 1-3)\n------CP assignvar 1.SCALAR.INT64.true __pred.SCALAR.INT64\n"            \
    "------CP assignvar " #trips ".SCALAR.INT64.true __pred.SCALAR.INT64\n"                        \
    "------GENERIC (lines 2-2) [recompile=false]\n"
#define DO(instruction) "--------" instruction "\n"
#define MATRIX(name) " " #name ".MATRIX.FP64"
#define INDEX(name) " " #name ".SCALAR.INT64.false"
#define STATISTICS(rest) "\nSystemDS Statistics:\nTotal execution time:\t4.0 sec.\n" rest
#define REUSE(hits)                                                                                \
    "LinCache hits (Mem/FS/Del): \t" #hits "/0/0.\nLinCache writes (Mem/FS/Del): \t90/0/0.\n"
#define HITTERS "Heavy hitter instructions:\n  #  Instruction  Time(s)  Count\n"
#define TSMM DO("CP tsmm" MATRIX(X) MATRIX(_mVar1) " LEFT")
#define HOIST "Hoist it out of the loop"

TEST(reuse_is_advised_only_where_it_is_off_and_would_help) {
    const struct finding_rule *rule = &loop_invariant_product_rule;
    assert_string_equal(advice_for(arena, rule, MAIN LOOP(9) TSMM),
                        "6 " HOIST ", or enable lineage reuse.\n");
    assert_string_equal(advice_for(arena, rule, MAIN LOOP(9) TSMM STATISTICS(REUSE(8))), "");
    assert_string_equal(advice_for(arena, rule, MAIN LOOP(9) TSMM STATISTICS(REUSE(0))),
                        "6 " HOIST ".\n");
    assert_string_equal(
        advice_for(arena, rule, MAIN LOOP(9) DO("CP inverse" MATRIX(X) MATRIX(_mVar1))),
        "6 " HOIST ".\n");
}

TEST(a_log_shows_eviction_by_its_writes_and_releases) {
#define CACHE(disk, release)                                                                       \
    "Cache writes (Li/WB/FS/HDFS):\t0/4/" #disk "/0.\n"                                            \
    "Cache times (ACQr/m, RLS, EXP):\t0.1/0.0/" #release "/0.0 sec.\n"
    const struct finding_rule *rule = &evicting_rule;
    assert_string_equal(advice_for(arena, rule, STATISTICS(CACHE(3, 2.0))),
                        "5 Raise the heap, or sysds.caching.bufferpoollimit.\n");
    assert_string_equal(advice_for(arena, rule, STATISTICS(CACHE(3, 0.2))), "");
    assert_string_equal(advice_for(arena, rule, STATISTICS(CACHE(0, 2.0))), "");
}

TEST(an_invariant_may_be_an_intermediate_or_lie_in_a_callee) {
#define PRODUCT DO("CP ba+*" MATRIX(_mVar1) MATRIX(y) MATRIX(_mVar2) " 2")
#define FUNCTION                                                                                   \
    "--FUNCTIONS\n----FUNCTION .defaultNS::f [recompile=false]\n------GENERIC (lines 5-5)\n" TSMM
#define CALL(result) DO("CP fcall .defaultNS f true 1 1 X=A.MATRIX.FP64 " #result)
    const struct finding_rule *rule = &loop_invariant_product_rule;
    assert_string_equal(
        advice_for(arena, rule, MAIN LOOP(9) DO("CP r'" MATRIX(X) MATRIX(_mVar1)) PRODUCT),
        "7 " HOIST ", or enable lineage reuse.\n");
    assert_string_equal(
        advice_for(arena, rule, MAIN LOOP(9) DO("CP *" MATRIX(X) INDEX(i) MATRIX(_mVar1)) PRODUCT),
        "");
    assert_string_equal(
        advice_for(arena, rule, FUNCTION MAIN LOOP(9) CALL(B)),
        "4 Compute it once before the loop and pass it in, or enable lineage reuse.\n");
    assert_string_equal(advice_for(arena, rule, FUNCTION MAIN LOOP(9) CALL(A)), "");
}

TEST(an_append_counts_if_its_result_comes_back_often) {
#define APPEND(result)                                                                             \
    DO("CP createvar _mVar1 t true MATRIX binary -1 5 1000 -1 copy")                               \
    DO("CP append" MATRIX(K) MATRIX(r) INDEX(n) MATRIX(_mVar1) " false")                           \
    DO("CP mvvar _mVar1 " #result)
    assert_non_null(
        strstr(advice_for(arena, &append_in_loop_rule, MAIN LOOP(500) APPEND(K)), "7 "));
    assert_string_equal(advice_for(arena, &append_in_loop_rule, MAIN LOOP(500) APPEND(L)), "");
    assert_string_equal(advice_for(arena, &append_in_loop_rule, MAIN LOOP(5) APPEND(K)), "");
}

TEST(a_cell_loop_takes_one_cell_thousands_of_times) {
#define TAKE(last)                                                                                 \
    DO("CP rightIndex" MATRIX(X) INDEX(i) INDEX(i) INDEX(j) INDEX(last) MATRIX(_mVar1))
    assert_non_null(strstr(advice_for(arena, &cell_loop_rule, MAIN LOOP(5000) TAKE(j)), "6 "));
    assert_string_equal(advice_for(arena, &cell_loop_rule, MAIN LOOP(5000) TAKE(k)), "");
    assert_string_equal(advice_for(arena, &cell_loop_rule, MAIN LOOP(50) TAKE(j)), "");
}

TEST(a_spark_action_with_a_scalar_result_is_in_its_loop) {
#define HUGE_X                                                                                     \
    "----GENERIC (lines 1-1)\n"                                                                    \
    "------CP createvar pREADX x false MATRIX binary 9000000 900 1000 -1 copy\n"                   \
    "------CP cpvar pREADX X\n"
#define SUM DO("SPARK uak+" MATRIX(X) " _Var1.SCALAR.FP64 SINGLE_BLOCK")
    assert_non_null(
        strstr(advice_for(arena, &spark_in_loop_rule, MAIN HUGE_X LOOP(1000) SUM), "9 "));
    assert_string_equal(advice_for(arena, &spark_in_loop_rule, MAIN LOOP(1000) SUM), "");
}

TEST(time_is_judged_against_the_whole_run) {
    static const struct {
        const struct finding_rule *rule;
        const char *log, *advice;
    } logs[] = {
        {&dominant_instruction_rule, STATISTICS(HITTERS "  1  tsmm  3.0  1\n"), "Start here."},
        {&dominant_instruction_rule, STATISTICS(HITTERS "  1  tsmm  1.5  1\n"), NULL},
        {&dominant_instruction_rule,
         STATISTICS("Spark ctx create time (lazy):\t2.5 sec.\n" HITTERS "  1  tsmm  3.0  1\n"),
         NULL},
        {&dominant_instruction_rule, STATISTICS(HITTERS "  1  sp_tsmm  3.0  1\n"), "lazy"},
        {&time_above_wall_rule, STATISTICS(HITTERS "  1  fib  9.0  8\n"), "recursion"},
        {&time_above_wall_rule, STATISTICS(HITTERS "  1  tsmm  9.0  8\n"), "threads"},
        {&reuse_without_hits_rule, STATISTICS(REUSE(0)), "without -lineage"},
        {&reuse_without_hits_rule, STATISTICS(REUSE(1)), NULL},
        {&dominant_recompilation_rule, STATISTICS("HOP DAGs recompile time:\t2.0 sec.\n"),
         "shapes"},
        {&dominant_recompilation_rule, STATISTICS("HOP DAGs recompile time:\t1.1 sec.\n"), NULL},
    };
    for (size_t at = 0; at < COUNT_OF(logs); at++) {
        const char *advice = advice_for(arena, logs[at].rule, logs[at].log);
        if (logs[at].advice ? !strstr(advice, logs[at].advice) : *advice)
            fail_msg("row %zu: %s", at, advice);
    }
}

TEST(a_run_is_unfinished_only_if_more_was_due) {
#define COMMAND "+ systemds fit.dml -explain -stats 20\n"
#define PLAN "# EXPLAIN (RUNTIME):\nPROGRAM\n--MAIN PROGRAM\n----GENERIC (lines 1-1)\n\n"
#define END "SystemDS Statistics:\nTotal execution time:\t0.4 sec.\n\n"
    static const struct {
        const char *log;
        uint32_t line;
    } logs[] = {
        {COMMAND PLAN, 5},
        {PLAN "Killed\n", 4},
        {PLAN "bin/systemds: line 497: 4711 Killed    java -f fit.dml -stats\n" PLAN, 4},
        {COMMAND PLAN COMMAND PLAN END, 5},
        {COMMAND PLAN END PLAN, 0},
        {COMMAND PLAN "An Error Occurred : \n DMLScriptException -- stop\n", 0},
        {"git diff -stats\n" PLAN "Killed 3 outliers\n", 0},
    };
    for (size_t at = 0; at < COUNT_OF(logs); at++) {
        finding_vec findings = find_findings(arena, dump_from_text(arena, logs[at].log),
                                             ~(1U << rule_index(&run_unfinished_rule)));
        assert_int_equal(findings.count, logs[at].line > 0);
        assert_int_equal(findings.count ? findings.items[0].line : 0, logs[at].line);
    }
}

int main(void) {
    const struct CMUnitTest named[] = {
        cmocka_unit_test(reuse_is_advised_only_where_it_is_off_and_would_help),
        cmocka_unit_test(a_log_shows_eviction_by_its_writes_and_releases),
        cmocka_unit_test(an_invariant_may_be_an_intermediate_or_lie_in_a_callee),
        cmocka_unit_test(an_append_counts_if_its_result_comes_back_often),
        cmocka_unit_test(a_cell_loop_takes_one_cell_thousands_of_times),
        cmocka_unit_test(a_spark_action_with_a_scalar_result_is_in_its_loop),
        cmocka_unit_test(time_is_judged_against_the_whole_run),
        cmocka_unit_test(a_run_is_unfinished_only_if_more_was_due),
        cmocka_unit_test(a_result_of_a_call_changes_a_product),
    };
    struct CMUnitTest tests[COUNT_OF(named) + COUNT_OF(rows)];
    memcpy(tests, named, sizeof named);
    for (size_t at = 0; at < COUNT_OF(rows); at++)
        tests[COUNT_OF(named) + at] = (struct CMUnitTest){
            .name = rows[at].name, .test_func = check_row, .initial_state = (void *)&rows[at]};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
