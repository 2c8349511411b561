/* Each rule on a dump where it fires, and on one where it must not. */
#include "tests/support/support.h"

#include "analysis/findings.h"
#include "base/writer.h"

static const struct row {
    const char *name, *sample, *lines;
} rows[] = {
    {"collect-in-loop", "ridge-regressed.large.3.4.runtime.txt", "75 "},
    {"collect-in-loop", "ridge.small.spark.2.0.runtime.log", ""},
    {"loop-invariant-product", "pipeline.large.3.4.runtime.txt", "111 "},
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
    uint32_t others = ~(1U << (finding_rule_named(arena, row->name) - finding_rules));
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
        finding_vec findings =
            find_findings(arena, dump_from_text(arena, logs[at].log), ~(1U << RULE_RUN_UNFINISHED));
        assert_int_equal(findings.count, logs[at].line > 0);
        assert_int_equal(findings.count ? findings.items[0].line : 0, logs[at].line);
    }
}

int main(void) {
    const struct CMUnitTest named[] = {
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
