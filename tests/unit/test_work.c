/* The work of whole programs, and the verdicts that rest on it. */
#include "tests/support/support.h"

#include "analysis/diff/diff.h"
#include "base/text.h"
#include "model/model.h"

#define M ".MATRIX.FP64"
#define NUMBER(n) #n ".SCALAR.INT64.true"

/* Plans are written with braces for the nesting, and a semicolon after each line. */
#define BLOCK(lines) "GENERIC (lines 1-1) [recompile=false]{" lines "}"
#define BOUND(n) "CP assignvar " NUMBER(n) " __pred.SCALAR.INT64;"
#define LOOP(kind, trips, body) kind " (lines 1-1){" BOUND(1) BOUND(trips) BOUND(1) body "}"
#define FOR(trips, body) LOOP("FOR", trips, body)
#define DEPENDS "CP castdts v" M " _Var1.SCALAR.BOOLEAN;CP mvvar _Var1 __pred;"
#define WHILE(body) "WHILE (lines 1-1){" DEPENDS body "}"
#define IF(body) "IF (lines 1-1){" DEPENDS body "}"
#define ELSE(body) "ELSE{" body "}"
#define MAKES(name, shape, instruction)                                                            \
    "CP createvar _mVar1 t true MATRIX binary " shape " 1000 -1 copy;" instruction                 \
    ";CP mvvar _mVar1 " name ";"
#define READS(name, shape, nonzeros)                                                               \
    "CP createvar pREAD" name " f false MATRIX binary " shape " 1000 " nonzeros " copy;"           \
    "CP cpvar pREAD" name " " name ";"
#define INPUTS(nonzeros) BLOCK(READS("X", "100000 1000", nonzeros) READS("v", "1000 1", "1000"))
#define MAIN(body) "MAIN PROGRAM{" INPUTS("100000000") body "}"
#define SPARSE_MAIN(body) "MAIN PROGRAM{" INPUTS("100000") body "}"
#define PRODUCT_BY(exec_and_opcode)                                                                \
    BLOCK(MAKES("y", "100000 1", exec_and_opcode " X" M " v" M " _mVar1" M))
#define PRODUCT PRODUCT_BY("CP ba+*")
#define MAPMM PRODUCT_BY("SPARK mapmm")
#define MAXIMUM BLOCK("CP uamax X" M " _Var2.SCALAR.FP64;CP mvvar _Var2 top;")
#define FUNCTION(body) "FUNCTIONS{FUNCTION .defaultNS::f [recompile=false]{" body "}}"
#define CALL BLOCK("CP FCall .defaultNS f true 2 1 X=X" M " v=v" M " y;")

static struct model *plan_of(struct arena *arena, const char *text) {
    struct writer *out = writer_to_memory(arena);
    write_text(out, "# EXPLAIN (RUNTIME):\n"
                    "# Memory Budget local/remote = 4000MB/?MB/?MB/?MB\n"
                    "# Degree of Parallelism (vcores) local/remote = 4/?\nPROGRAM\n");
    for (size_t depth = 1; *text; text++) {
        size_t length = strcspn(text, "{;}");
        if (length) {
            write_repeated(out, '-', 2 * depth);
            write_format(out, "%.*s\n", (int)length, text);
        }
        text += length;
        depth = depth + (*text == '{') - (*text == '}');
    }
    write_char(out, '\n');
    return model_create(arena, plan_from_text(arena, writer_text(out)));
}

static double products_in(struct arena *arena, const char *text) {
    return round(plan_work(plan_of(arena, text))->total.flops / 2e8);
}

TEST(trips_and_calls_multiply) {
    assert_float_equal(products_in(arena, MAIN(PRODUCT)), 1, 0);
    assert_float_equal(products_in(arena, MAIN(FOR(7, FOR(3, PRODUCT)))), 21, 0);
    assert_float_equal(products_in(arena, MAIN(WHILE(PRODUCT))), ASSUMED_TRIPS, 0);
    assert_float_equal(products_in(arena, FUNCTION(FOR(3, PRODUCT)) MAIN(CALL FOR(5, CALL))), 18,
                       0);
}

TEST(workers_share_a_parfor) {
    const struct program_work *serial = plan_work(plan_of(arena, MAIN(FOR(4000, PRODUCT))));
    const struct program_work *shared =
        plan_work(plan_of(arena, MAIN(LOOP("PARFOR", 4000, PRODUCT))));
    assert_float_equal(shared->cost, serial->cost, 0.01);
    assert_float_equal(serial->in_sequence / shared->in_sequence, 4, 0.1);
}

TEST(the_first_reader_pays_for_a_file) {
    struct model *model = plan_of(arena, MAIN(MAXIMUM MAXIMUM));
    double costs[2] = {0}, sum = 0;
    for (uint32_t op = 0, nth = 0; op < model->plan->ops.count; op++) {
        sum += plan_work(model)->of_op[op];
        if (op_class_of(&model->plan->ops.items[op]) == OP_AGGREGATE)
            costs[nth++] = plan_work(model)->of_op[op];
    }
    assert_true(costs[1] > 0 && costs[0] > 10 * costs[1]);
    assert_float_equal(sum, plan_work(model)->in_sequence, 0.001);
}

#define DECLARES(name) "CP createvar " name " t true MATRIX binary -1 -1 1000 -1 copy;"
#define GROUPS(rest)                                                                               \
    "GENERIC (lines 1-1) [recompile=true]{" DECLARES(                                              \
        "_mVar1") "SPARK groupedagg target=v groups=v fn=count ngroups=5 _mVar1" M ";" rest "}"
#define REBLOCK DECLARES("_mVar2") "SPARK rblk _mVar1" M " _mVar2" M " 1000 true;"

TEST(a_reblock_goes_when_its_input_turns_local) {
    double without = plan_work(plan_of(arena, MAIN(FOR(100, GROUPS("")))))->cost;
    assert_float_equal(plan_work(plan_of(arena, MAIN(FOR(100, GROUPS(REBLOCK)))))->cost, without,
                       0.001);
}

#define L ".LIST.UNKNOWN"
#define ENTRY(at) NUMBER(at) " " NUMBER(at) " " NUMBER(1) " " NUMBER(1)
#define APPENDS "CP append l" L " v" M " -1.SCALAR.INT64.true m" L " true;"
#define REPLACES "CP leftIndex m" L " X" M " " ENTRY(2) " n" L ";"
#define PICKS                                                                                      \
    "CP rightIndex n" L " " ENTRY(2) " e" L ";" MAKES("Y", "-1 -1", "CP castdtm e" L " _mVar1" M)
#define USES_LIST BLOCK("CP list X" M " v" M " l" L ";" APPENDS REPLACES PICKS)

TEST(a_list_passes_its_entries_on_for_nothing) {
    assert_true(plan_work(plan_of(arena, MAIN(FOR(100, USES_LIST))))->cost ==
                plan_work(plan_of(arena, MAIN("")))->cost);
}

#define COUNTS(flag)                                                                               \
    MAIN(FOR(50000, "GENERIC (lines 1-1) [recompile=" flag                                         \
                    "]{CP + s.SCALAR.FP64.false " NUMBER(1) " _Var1.SCALAR.FP64;}"))

TEST(recompiling_is_work) {
    assert_float_equal(plan_work(plan_of(arena, COUNTS("true")))->cost -
                           plan_work(plan_of(arena, COUNTS("false")))->cost,
                       1, 0.001);
}

/* The id of the worst change; "better" or "" where there is none. */
static const char *verdict_with(struct arena *arena, const char *old, const char *new,
                                struct tolerances tolerances) {
    const struct plan_diff *diff =
        diff_plans(arena, plan_of(arena, old), plan_of(arena, new), tolerances);
    assert_true(diff->changes.count > 0);
    if (diff->verdict == VERDICT_WORSE)
        return regression_rules[diff->changes.items[0].regression].id;
    return diff->verdict == VERDICT_BETTER ? "better" : "";
}

#define DENSIFY BLOCK(MAKES("X", "100000 1000", "CP + X" M " " NUMBER(1) " _mVar1" M))
#define SCALE BLOCK(MAKES("X", "100000 1000", "CP * X" M " " NUMBER(3) " _mVar1" M))

static const struct edit {
    const char *id, *old, *new;
} edits[] = {
    {"local-in-loop", MAIN(MAXIMUM FOR(50, PRODUCT)), MAIN(FOR(50, MAXIMUM PRODUCT))},
    {"local-in-loop", MAIN(FOR(5, MAXIMUM FOR(9, PRODUCT))), MAIN(FOR(5, FOR(9, MAXIMUM PRODUCT)))},
    {"more-trips", MAIN(FOR(50, PRODUCT)), MAIN(FOR(500, PRODUCT))},
    {"more-trips", FUNCTION(MAPMM) MAIN(FOR(50, CALL)), FUNCTION(MAPMM) MAIN(FOR(500, CALL))},
    {"sparsity-lost", SPARSE_MAIN(SCALE FOR(50, PRODUCT)), SPARSE_MAIN(DENSIFY FOR(50, PRODUCT))},
    {"new-shuffle", MAIN(MAPMM), MAIN(PRODUCT_BY("SPARK cpmm"))},
    {"parfor-lost", MAIN(LOOP("PARFOR", 50, PRODUCT)), MAIN(FOR(50, PRODUCT))},
    {"more-work", MAIN(PRODUCT),
     MAIN(PRODUCT BLOCK(MAKES("G", "1000 1000", "CP tsmm X" M " _mVar1" M " LEFT")))},
    {"moved-to-distributed", FUNCTION(PRODUCT) MAIN(CALL), MAIN(MAPMM)},
    {"distributed-in-loop", FUNCTION(MAPMM) MAIN(CALL), FUNCTION(MAPMM) MAIN(FOR(5, CALL))},
    {"more-distributed", MAIN(FOR(50, MAPMM)), MAIN(FOR(50, MAPMM) MAPMM)},
    /* The work is the same, or only seems to differ. */
    {"", MAIN(FOR(50, MAPMM)), FUNCTION(MAPMM) MAIN(FOR(50, CALL))},
    {"", MAIN(FOR(50, MAPMM)), FUNCTION(FOR(50, MAPMM)) MAIN(CALL)},
    {"", MAIN(MAPMM FOR(50, MAPMM)), FUNCTION(MAPMM) MAIN(CALL FOR(50, CALL))},
    {"", MAIN(FOR(50, MAPMM)), MAIN(FOR(55, MAPMM))},
    {"", MAIN(WHILE(MAPMM)), MAIN(FOR(500, MAPMM))},
    {"", MAIN(FOR(50, MAPMM)), MAIN(FOR(50, IF(MAPMM)))},
    {"", MAIN(FOR(50, MAPMM)), MAIN(FOR(50, IF(MAPMM) ELSE(MAPMM)))},
};

TEST(each_edit_gets_its_verdict_both_ways) {
    for (const struct edit *edit = edits; edit < edits + COUNT_OF(edits); edit++) {
        const char *made = verdict_with(arena, edit->old, edit->new, default_tolerances());
        const char *undone = verdict_with(arena, edit->new, edit->old, default_tolerances());
        if (!text_equal(made, edit->id) || !text_equal(undone, *edit->id ? "better" : ""))
            fail_msg("edit %td is '%s', and undone '%s'", edit - edits, made, undone);
    }
}

TEST(each_regression_has_its_own_tolerance) {
    for (const struct edit *edit = edits; *edit->id; edit++) {
        struct tolerances own = default_tolerances(), others = own;
        for (enum regression at = 0; at < REGRESSION_COUNT; at++)
            (at == regression_named(edit->id) ? &own : &others)->of[at] = 1e6;
        assert_string_not_equal(verdict_with(arena, edit->old, edit->new, own), edit->id);
        assert_string_equal(verdict_with(arena, edit->old, edit->new, others), edit->id);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(trips_and_calls_multiply),
        cmocka_unit_test(workers_share_a_parfor),
        cmocka_unit_test(the_first_reader_pays_for_a_file),
        cmocka_unit_test(a_reblock_goes_when_its_input_turns_local),
        cmocka_unit_test(a_list_passes_its_entries_on_for_nothing),
        cmocka_unit_test(recompiling_is_work),
        cmocka_unit_test(each_edit_gets_its_verdict_both_ways),
        cmocka_unit_test(each_regression_has_its_own_tolerance),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
