/* Shapes, non-zeros and trips that the plans here do not print. */
#include "tests/support/support.h"

#include "base/writer.h"
#include "model/cache.h"

#define HEAD "# EXPLAIN (RUNTIME):\n# Memory Budget local/remote = 700MB/?MB/?MB/?MB\nPROGRAM\n"
#define MAIN "--MAIN PROGRAM\n"
#define BLOCK(depth, kind) depth kind " (lines 1-2) [recompile=true]\n"
#define D2 "----"
#define D3 "------"
#define D4 "--------"

#define M(name) name ".MATRIX.FP64 "
#define N(number) number ".SCALAR.INT64.true "
#define S(name) name ".SCALAR.INT64.false "
#define DO(depth, instruction) depth "CP " instruction "\n"
#define SET(depth, name, instruction) DO(depth, instruction name ".SCALAR.INT64")
#define MAKE(depth, name, instruction, options)                                                    \
    DO(depth, "createvar " name " t true MATRIX binary -1 -1 1000 -1 copy")                        \
    depth instruction name ".MATRIX.FP64" options "\n"
#define RAND(depth, name, rows, cols, density)                                                     \
    MAKE(depth, name, "CP rand " N(rows) N(cols) "1000 0 1 " density " 7 uniform 1.0 2 ", "")
#define FOR(from, to)                                                                              \
    D2 "FOR (lines 0-0)\n" SET(D3, "__pred", "assignvar " from) SET(D3, "__pred", "assignvar " to) \
        SET(D3, "__pred", "assignvar " N("1"))

/* X is dense, P has a hundredth of its cells set, and the file F does not tell. */
#define START                                                                                      \
    BLOCK(D2, "GENERIC")                                                                           \
    RAND(D3, "X", "1000", "100", "1.0")                                                            \
    RAND(D3, "P", "1000", "100", "0.01")                                                           \
    DO(D3, "createvar pREADF f false MATRIX binary 1000 100 1000 -1 copy")                         \
    DO(D3, "cpvar pREADF F")
#define RESULT(instruction, options) MAKE(D3, "R", "CP " instruction, options)

/* clang-format off */
static const struct row {
    const char *name, *text;
    double rows, cols, nonzeros; /* likely, of the last result */
    enum certainty certainty;
} rows[] = {
    {"a sparse matrix times a scalar", RESULT("* " M("P") N("3"), ""), 1000, 100, 1000, CERTAINTY_INFERRED},
    {"plus a scalar", RESULT("+ " M("P") N("3"), ""), 1000, 100, 100000, CERTAINTY_INFERRED},
    {"times a dense one", RESULT("* " M("P") M("X"), ""), 1000, 100, 1000, CERTAINTY_INFERRED},
    {"zero over zero is NaN", RESULT("/ " M("P") M("P"), ""), 1000, 100, 100000, CERTAINTY_INFERRED},
    {"log(P + 1) has its zeros back", MAKE(D3, "T", "CP + " M("P") N("1"), "") RESULT("log " M("T"), ""), 1000, 100, 1000, CERTAINTY_WORST_CASE},
    {"but not log(P + 2)", MAKE(D3, "T", "CP + " M("P") N("2"), "") RESULT("log " M("T"), ""), 1000, 100, 100000, CERTAINTY_INFERRED},
    {"missing values are rare", RESULT("isnan " M("X"), ""), 1000, 100, 100, CERTAINTY_INFERRED},
    {"exp fills the zeros", RESULT("exp " M("P"), ""), 1000, 100, 100000, CERTAINTY_INFERRED},
    {"a threshold on uniform data", RESULT("> " M("X") "0.9.SCALAR.FP64.true ", ""), 1000, 100, 10000, CERTAINTY_INFERRED},
    {"a threshold on a file", RESULT("> " M("F") N("1"), ""), 1000, 100, 100000, CERTAINTY_WORST_CASE},
    {"a product with itself", RESULT("tsmm " M("X"), " RIGHT 2"), 1000, 1000, 1000000, CERTAINTY_INFERRED},
    {"rows bound", RESULT("append " M("X") M("P") N("1000"), " false"), 2000, 100, 101000, CERTAINTY_INFERRED},
    {"a range", RESULT("rightIndex " M("X") N("11") N("20") N("1") N("5"), ""), 10, 5, 50, CERTAINTY_INFERRED},
    {"a range from an unknown start",
     SET(D3, "a", "uak+ " M("F")) SET(D3, "b", "+ " S("a") N("31"))
     RESULT("rightIndex " M("X") S("a") S("b") N("1") N("100"), ""), 32, 100, 3200, CERTAINTY_INFERRED},
    {"rows that the data selects", RESULT("rmempty margin=rows target=F ", ""), 1000, 100, 100000, CERTAINTY_WORST_CASE},
    {"SystemDS's false 0 rows, and what it derives from them",
     DO(D3, "createvar T t true MATRIX binary 0 100 1000 -1 copy") DO(D3, "nmin " M("X") N("1") M("X") "T.MATRIX.FP64")
     DO(D3, "createvar R t true MATRIX binary 1000 100 1000 -1 copy") DO(D3, "append " M("T") M("X") N("0") "R.MATRIX.FP64 false"),
     2000, 100, 200000, CERTAINTY_INFERRED},
    {"a table of unknown labels",
     RESULT("ctable " M("F") M("F") N("1") "-1.true -1.true ", " false"), 1, 1, 1, CERTAINTY_UNKNOWN},
    {"a dimension from nrow",
     SET(D3, "n", "nrow " M("X")) SET(D3, "m", "* " S("n") N("2"))
     RESULT("seq -1 1 1000 " N("1") S("m") N("1"), ""), 2000, 1, 2000, CERTAINTY_INFERRED},
    {"a million columns bound in a loop",
     RAND(D3, "A", "10", "1", "1.0") DO(D3, "cpvar A B") FOR(N("1"), N("1000000")) BLOCK(D3, "GENERIC")
     MAKE(D4, "T", "CP append " M("A") M("B") N("1"), " true") DO(D4, "mvvar T A")
     BLOCK(D2, "GENERIC") RESULT("abs " M("A"), ""), 10, 1000001, 10000010, CERTAINTY_INFERRED},
    {"growth in a loop that the data ends",
     BLOCK(D2, "WHILE") SET(D3, "__pred", "uak+ " M("F")) BLOCK(D3, "GENERIC")
     MAKE(D4, "T", "CP append " M("X") M("X") N("1"), " true") DO(D4, "mvvar T X")
     BLOCK(D2, "GENERIC") RESULT("uark+ " M("X"), "") RESULT("abs " M("X"), ""), 1000, -1, -1, CERTAINTY_UNKNOWN},
};

static const char counted_loop[] = HEAD MAIN START SET(D3, "i", "assignvar " N("0"))
    BLOCK(D2, "WHILE") SET(D3, "a", "< " S("i") N("5000")) SET(D3, "b", "uak+ " M("F"))
    SET(D3, "__pred", "&& " S("a") S("b"))
    BLOCK(D3, "GENERIC") SET(D4, "j", "+ " S("i") N("2")) DO(D4, "mvvar j i")
    MAKE(D4, "R", "CP exp " M("X"), "");

static const char two_sizes[] = HEAD "--FUNCTIONS\n----FUNCTION .defaultNS::f [recompile=true]\n"
    BLOCK(D3, "GENERIC") MAKE(D4, "R", "SPARK exp " M("A"), "")
    MAIN START RAND(D3, "Y", "1000000", "100", "1.0") FOR(N("1"), N("7")) BLOCK(D3, "GENERIC")
    DO(D4, "fcall .defaultNS f true 1 1 A=" M("X") "U")
    BLOCK(D2, "GENERIC") DO(D3, "fcall .defaultNS f true 1 1 A=" M("Y") "V");

static const char guards_against_nan[] = HEAD "--FUNCTIONS\n----FUNCTION .defaultNS::f [recompile=true]\n"
    BLOCK(D3, "IF") SET(D4, "__pred", "contains pattern=NaN target=A ") BLOCK(D4, "GENERIC")
    MAKE(D4 "--", "T", "CP replace pattern=NaN replacement=0 target=A ", "") DO(D4 "--", "mvvar T A")
    BLOCK(D3, "GENERIC") SET(D4, "s", "uak+ " M("A"))
    MAIN START DO(D3, "fcall .defaultNS f true 1 1 A=" M("X") "s");

/* The compiler takes the quotient for dense: 8 GB. */
#define QUOTIENT                                                                                   \
    DO(D3, "createvar Q t true MATRIX binary 100000 10000 1000 -1 copy") D3 "SPARK / " M("G") N("2") "Q.MATRIX.FP64\n"
#define SPARSE_FILE DO(D3, "createvar g g false MATRIX binary 100000 10000 1000 500000 copy") DO(D3, "cpvar g G")
static const char settled[] = HEAD MAIN BLOCK(D2, "GENERIC") SPARSE_FILE QUOTIENT;
static const char replanned[] = HEAD MAIN BLOCK(D2, "GENERIC") SPARSE_FILE BLOCK(D2, "GENERIC") QUOTIENT;

#define UNSIZED BLOCK(D2, "GENERIC") RESULT("ctable " M("F") M("F") N("1") "-1.true -1.true ", " false") \
    D2 "GENERIC (lines 3-3) [recompile=true]\n" MAKE(D3, "E", "CP exp " M("R"), "")
static const char reprinted[] = HEAD MAIN START UNSIZED
    "\nEXPLAIN RECOMPILE \nGENERIC (lines 3-3):\n"
    "--CP createvar E t true MATRIX binary 3000 2000 1000 -1 copy\n--CP exp " M("R") "E.MATRIX.FP64\n";
/* clang-format on */

static struct model *plan_of(struct arena *arena, const char *text) {
    return model_create(arena, plan_from_text(arena, arena_format(arena, "%s\n", text)));
}

TEST(each_rule) {
    for (const struct row *row = rows; row < rows + COUNT_OF(rows); row++) {
        struct model *model = plan_of(arena, arena_format(arena, HEAD MAIN START "%s", row->text));
        const struct value *value = value_of(model, model->plan->ops.count - 1);
        if (value->rows.likely != row->rows || value_certainty(value) != row->certainty ||
            (row->cols >= 0 &&
             (value->cols.likely != row->cols || value->nonzeros.likely != row->nonzeros)))
            fail_msg("%s: %.0f x %.0f, %.0f, %s", row->name, value->rows.likely, value->cols.likely,
                     value->nonzeros.likely, certainty_name(value_certainty(value)));
    }
}

TEST(a_scaled_sum_stays_dense) {
    struct model *model = plan_of(arena, HEAD MAIN START RESULT("+* " M("P") N("2") M("P"), ""));
    assert_int_equal(value_of(model, model->plan->ops.count - 1)->nonzeros.likely, 1000);
    assert_int_equal(bytes_of(model, model->plan->ops.count - 1), 800152);
}

TEST(replacing_may_copy_nothing) {
    struct memory_peak before = plan_memory(plan_of(arena, HEAD MAIN START))->peak;
    struct memory_peak after =
        plan_memory(plan_of(arena, HEAD MAIN START RESULT(
                                       "replace pattern=NaN replacement=0 target=X ", "")))
            ->peak;
    assert_int_equal(after.bytes - before.bytes, 800152);
    assert_int_equal(after.range.low, before.range.low);
    struct memory_peak guarded = plan_memory(plan_of(arena, guards_against_nan))->peak;
    assert_int_equal(guarded.bytes, before.bytes);
    assert_true(guarded.range.high >= after.bytes);
}

TEST(only_news_make_a_recompiled_block_local) {
    struct model *model = plan_of(arena, settled);
    assert_true(expected_on_spark(model, model->plan->ops.count - 1));
    model = plan_of(arena, replanned);
    assert_false(expected_on_spark(model, model->plan->ops.count - 1));
}

TEST(a_counter_bounds_a_loop) {
    struct model *model = plan_of(arena, counted_loop);
    const struct loop_trips *loop = trips_of(model, 1);
    assert_int_equal(loop->trips, 2500);
    assert_int_equal(loop->certainty, CERTAINTY_WORST_CASE);
    assert_int_equal(executions_of(model, model->plan->ops.count - 1)->runs.count, 2500);
}

TEST(a_function_is_placed_for_each_size) {
    struct model *model = plan_of(arena, two_sizes);
    const struct execution *large = executions_of(model, 1), *small = large->next;
    assert_null(small->next);
    assert_true(large->is_distributed && large->runs.count == 1 && large->result->rows.low == 1e6);
    assert_true(!small->is_distributed && small->runs.count == 7 && small->result->rows.low == 1e3);
    assert_int_equal(exec_at(model, 1, 1.5e9), EXEC_SPARK);
    assert_int_equal(exec_at(model, 1, 1.7e9), EXEC_CP);
}

TEST(a_recompiled_block_sizes_its_result_and_its_input) {
    assert_int_equal(plan_memory(plan_of(arena, HEAD MAIN START UNSIZED))->peak.certainty,
                     CERTAINTY_UNKNOWN);
    struct model *model = plan_of(arena, reprinted);
    const struct execution *execution = largest_execution(model, model->plan->ops.count - 1);
    assert_int_equal(execution->result->bytes.likely, 152 + 8 * 3000 * 2000);
    assert_int_equal(execution->arguments[0].value->cols.high, 2000);
}

/* Thirty loops of a thousand trips, one inside the other, around a matrix that doubles. */
TEST(a_solver_copies_a_sparse_matrix_densely) {
    struct model *model =
        plan_of(arena, HEAD MAIN BLOCK(D2, "GENERIC") RAND(D3, "A", "2000", "2000", "0.001")
                           RAND(D3, "b", "2000", "1", "1.0") RESULT("solve " M("A") M("b"), ""));
    assert_true(plan_memory(model)->demand->pinned.likely > 3 * 8 * 2000 * 2000);
}

TEST(the_effort_is_bounded) {
    struct writer *text = writer_to_memory(arena);
    write_text(text, HEAD MAIN START);
    char dashes[80] = "----";
    for (int depth = 0; depth < 30; depth++) {
        write_format(text, "%sFOR (lines 0-0)\n", dashes);
        memset(dashes + strlen(dashes), '-', 2);
        write_format(text,
                     SET("%s", "__pred", "assignvar " N("1"))
                         SET("%s", "__pred", "assignvar " N("1000")),
                     dashes, dashes);
    }
    write_format(text,
                 BLOCK("%s", "GENERIC") MAKE("%s--", "T", "CP append " M("X") M("X") N("1"),
                                             " true") DO("%s--", "mvvar T X"),
                 dashes, dashes, dashes, dashes);
    struct model *model = plan_of(arena, writer_text(text));
    assert_int_equal(plan_memory(model)->peak.certainty, CERTAINTY_UNKNOWN);
    assert_true(block_runs(model, 31).count > 1e80);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_rule),
        cmocka_unit_test(a_scaled_sum_stays_dense),
        cmocka_unit_test(replacing_may_copy_nothing),
        cmocka_unit_test(only_news_make_a_recompiled_block_local),
        cmocka_unit_test(a_counter_bounds_a_loop),
        cmocka_unit_test(a_function_is_placed_for_each_size),
        cmocka_unit_test(a_recompiled_block_sizes_its_result_and_its_input),
        cmocka_unit_test(a_solver_copies_a_sparse_matrix_densely),
        cmocka_unit_test(the_effort_is_bounded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
