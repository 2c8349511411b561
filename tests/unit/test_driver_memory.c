/* Small plans, with each peak worked out in the comment beside it. Matrices are sized in units of
 * 1,000 bytes: a dense one of (125 n - 19) x 1 has 152 + 8 (125 n - 19) = 1,000 n bytes. */
#include "tests/support/support.h"

#include <math.h>

#include "base/writer.h"
#include "model/model.h"

#define K1 "106"
#define K2 "231"
#define K4 "481"
#define K8 "981"
#define K16 "1981"
#define UNSIZED "-1"

#define BUDGET "# Memory Budget local/remote = 1MB/?MB/?MB/?MB\n"
#define RUNTIME "# EXPLAIN (RUNTIME):\n" BUDGET "PROGRAM\n"
#define HOPS "# EXPLAIN (HOPS):\n" BUDGET "PROGRAM\n"
#define FUNCTIONS "--FUNCTIONS\n"
#define FUNCTION(name) "----FUNCTION .defaultNS::" name " [recompile=false]\n"
#define MAIN "--MAIN PROGRAM\n"

/* Depths: the blocks of main are at D2, those of a function at D3. */
#define D2 "----"
#define D3 "------"
#define D4 "--------"
#define D5 "----------"
#define BLOCK(depth, kind) depth kind " (lines 1-2)\n"

#define M(name) name ".MATRIX.FP64 "
#define MAKE(depth, name, rows, instruction)                                                       \
    depth "CP createvar " name " t true MATRIX binary " rows                                       \
          " 1 1000 -1 copy\n" depth instruction name ".MATRIX.FP64\n"
#define NEW_MATRIX(depth, name, rows) MAKE(depth, name, rows, "CP seq ")
#define DO(depth, instruction) depth "CP " instruction "\n"
#define SUM(depth, name) depth "CP uak+ " M(name) "_Var1.SCALAR.FP64 2\n"
#define CALL(depth, name, rest) depth "CP fcall .defaultNS " name " true " rest "\n"

#define HOP(depth, text, rows, exec) depth text " [" rows ",1,1000,-1] [0,0,0 -> 0MB]" exec "\n"
#define LOCAL(depth, text, rows) HOP(depth, text, rows, ", CP")
#define SCALAR(depth, text) depth text " [0,0,-1,-1] [0,0,0 -> 0MB], CP\n"
#define CALL_HOP(depth, text) depth text " [-1,-1,1000,-1] [0,0,- -> 0MB], CP\n"

struct row {
    const char *name, *text;
    double kilobytes;
    bool at_least;
};

/* clang-format off */
static const struct row rows[] = {
    /* A and B together; A is gone before C comes: 8 + 4, then 4 + 2. */
    {"rmvar frees", RUNTIME MAIN BLOCK(D2, "GENERIC")
        NEW_MATRIX(D3, "A", K8) MAKE(D3, "B", K4, "CP exp " M("A")) DO(D3, "rmvar A")
        MAKE(D3, "C", K2, "CP exp " M("B")), 12, false},
    /* B keeps A's value alive, once: 8 + 1. */
    {"aliases count once", RUNTIME MAIN BLOCK(D2, "GENERIC")
        NEW_MATRIX(D3, "A", K8) DO(D3, "cpvar A B") DO(D3, "cpvar A C") DO(D3, "rmvar A")
        NEW_MATRIX(D3, "D", K1), 9, false},
    /* The old X goes with the mvvar: 8 + 2, then 2 + 4. */
    {"mvvar replaces", RUNTIME MAIN BLOCK(D2, "GENERIC")
        NEW_MATRIX(D3, "X", K8) NEW_MATRIX(D3, "_mVar1", K2) DO(D3, "mvvar _mVar1 X")
        NEW_MATRIX(D3, "Y", K4), 10, false},
    /* A stays on Spark; only its aggregate is collected: 2 + 1. */
    {"data on Spark does not count", RUNTIME MAIN BLOCK(D2, "GENERIC")
        MAKE(D3, "A", K16, "SPARK seq ") MAKE(D3, "B", K2, "SPARK uack+ " M("A"))
        DO(D3, "nrow " M("A") "n.SCALAR.INT64") MAKE(D3, "C", K1, "CP exp " M("B")), 3, false},
    /* The file is not read until the sum, when B is gone: 4, then 8. */
    {"a file counts from its first local read", RUNTIME MAIN BLOCK(D2, "GENERIC")
        DO(D3, "createvar pREADX f false MATRIX text " K8 " 1 -1 -1 copy")
        MAKE(D3, "X", K8, "SPARK rblk " M("pREADX")) NEW_MATRIX(D3, "B", K4) DO(D3, "rmvar B")
        SUM(D3, "X"), 8, false},
    /* Never both arms. The larger R goes on: 1 + 8, then with Z 1 + 8 + 2. */
    {"branches exclude each other", RUNTIME MAIN BLOCK(D2, "GENERIC") NEW_MATRIX(D3, "A", K1)
        BLOCK(D2, "IF") BLOCK(D3, "GENERIC") NEW_MATRIX(D4, "R", K4)
        D2 "ELSE\n" BLOCK(D3, "GENERIC") NEW_MATRIX(D4, "R", K8)
        BLOCK(D2, "GENERIC") NEW_MATRIX(D3, "Z", K2), 11, false},
    /* Without an else, X may survive: 8 + 4. */
    {"a branch may be skipped", RUNTIME MAIN BLOCK(D2, "GENERIC") NEW_MATRIX(D3, "X", K8)
        BLOCK(D2, "IF") BLOCK(D3, "GENERIC") DO(D4, "rmvar X")
        BLOCK(D2, "GENERIC") NEW_MATRIX(D3, "Z", K4), 12, false},
    /* The first iteration has T alone, the second also the first one's S: 8 + 2. */
    {"a loop carries values", RUNTIME MAIN BLOCK(D2, "WHILE") BLOCK(D3, "GENERIC")
        NEW_MATRIX(D4, "T", K8) DO(D4, "rmvar T") NEW_MATRIX(D4, "_mVar1", K2)
        DO(D4, "mvvar _mVar1 S"), 10, false},
    /* The exit instruction frees A before Z comes: 4 + 1, then 8. */
    {"exit instructions free", RUNTIME MAIN BLOCK(D2, "GENERIC") NEW_MATRIX(D3, "A", K4)
        BLOCK(D2, "WHILE") BLOCK(D3, "GENERIC") NEW_MATRIX(D4, "T", K1) DO(D4, "rmvar T")
        DO(D3, "rmvar A") BLOCK(D2, "GENERIC") NEW_MATRIX(D3, "Z", K8), 8, false},
    /* The argument counts once, and the caller keeps it although f frees P: 8 + 4 + 2. */
    {"a call adds its callee", RUNTIME FUNCTIONS FUNCTION("f") BLOCK(D3, "GENERIC")
        MAKE(D4, "T", K4, "CP exp " M("P")) DO(D4, "rmvar P") MAKE(D4, "R", K2, "CP exp " M("T"))
        DO(D4, "rmvar T")
        MAIN BLOCK(D2, "GENERIC") NEW_MATRIX(D3, "X", K8) CALL(D3, "f", "1 1 P=" M("X") "Y"),
        14, false},
    /* The matrix result goes to Y, not to the scalar s, and lives until Y is freed:
     * 2, then 2 + 4, then 4 + 1. */
    {"results reach the caller", RUNTIME FUNCTIONS FUNCTION("f") BLOCK(D3, "GENERIC")
        NEW_MATRIX(D4, "R", K2)
        MAIN BLOCK(D2, "GENERIC") CALL(D3, "f", "0 2 s Y") DO(D3, "print s.SCALAR.FP64.false _Var2.SCALAR.STRING")
        DO(D3, "rmvar s") MAKE(D3, "Z", K4, "CP exp " M("Y")) DO(D3, "rmvar Y") NEW_MATRIX(D3, "W", K1),
        6, false},
    /* Y and Z are one value, and V is X: 8 + 2 + 4. */
    {"results may be aliases", RUNTIME FUNCTIONS FUNCTION("f") BLOCK(D3, "GENERIC")
        NEW_MATRIX(D4, "Y", K2) DO(D4, "cpvar Y Z") DO(D4, "cpvar P V") DO(D4, "rmvar P")
        MAIN BLOCK(D2, "GENERIC") NEW_MATRIX(D3, "X", K8) CALL(D3, "f", "1 3 P=" M("X") "Y Z V")
        DO(D3, "rmvar X") NEW_MATRIX(D3, "W", K4), 14, false},
    /* Two calls deep, g pulls X off the cluster: 16. */
    {"a callee collects its argument", RUNTIME FUNCTIONS
        FUNCTION("f") BLOCK(D3, "GENERIC") CALL(D4, "g", "1 1 Q=" M("P") "s")
        FUNCTION("g") BLOCK(D3, "GENERIC") SUM(D4, "Q")
        MAIN BLOCK(D2, "GENERIC") MAKE(D3, "X", K16, "SPARK seq ") CALL(D3, "f", "1 1 P=" M("X") "s"),
        16, false},
    /* One level is certain: 1 + 4. */
    {"recursion gives a lower bound", RUNTIME FUNCTIONS FUNCTION("f") BLOCK(D3, "GENERIC")
        NEW_MATRIX(D4, "T", K4) CALL(D4, "f", "0 0")
        MAIN BLOCK(D2, "GENERIC") NEW_MATRIX(D3, "X", K1) CALL(D3, "f", "0 0"), 5, true},
    {"unknown sizes give a lower bound", RUNTIME MAIN BLOCK(D2, "GENERIC")
        NEW_MATRIX(D3, "A", K4) MAKE(D3, "B", UNSIZED, "CP warp " M("A")), 4.16, true},
    {"a function that nothing calls does not count", RUNTIME FUNCTIONS FUNCTION("f")
        BLOCK(D3, "GENERIC") NEW_MATRIX(D4, "T", K16) NEW_MATRIX(D4, "U", UNSIZED)
        MAIN BLOCK(D2, "GENERIC") NEW_MATRIX(D3, "X", K1), 1, false},

    /* (1) ends with (2): 8 + 4, then 4 + 2. */
    {"a hop lives until its last reader", HOPS MAIN BLOCK(D2, "GENERIC")
        LOCAL(D3, "(1) dg(seq)", K8) LOCAL(D3, "(2) u(exp) (1)", K4) LOCAL(D3, "(3) u(exp) (2)", K2)
        SCALAR(D3, "(4) ua(+RC) (3)"), 12, false},
    /* A dies after the second block and B after the third: 8, then 8 + 2, then 2 + 4. */
    {"a variable lives until its last read", HOPS MAIN
        BLOCK(D2, "GENERIC") LOCAL(D3, "(1) dg(seq)", K8) LOCAL(D3, "(2) TWrite A (1)", K8)
        BLOCK(D2, "GENERIC") LOCAL(D3, "(3) TRead A", K8) LOCAL(D3, "(4) u(exp) (3)", K2)
        LOCAL(D3, "(5) TWrite B (4)", K2) LOCAL(D3, "(6) TWrite C (4)", K2)
        BLOCK(D2, "GENERIC") LOCAL(D3, "(7) TRead B", K2) LOCAL(D3, "(8) TRead C", K2)
        LOCAL(D3, "(9) b(+) (7,8)", K4), 10, false},
    /* The next iteration reads A, so it outlives the body's first block: 8 + 4. After the loop
     * it is dead, or the last block would make it 8 + 8. */
    {"a loop keeps what it reads", HOPS MAIN
        BLOCK(D2, "GENERIC") LOCAL(D3, "(1) dg(seq)", K8) LOCAL(D3, "(2) TWrite A (1)", K8)
        BLOCK(D2, "WHILE") BLOCK(D3, "GENERIC") LOCAL(D4, "(3) TRead A", K8) SCALAR(D4, "(4) ua(+RC) (3)")
        BLOCK(D3, "GENERIC") LOCAL(D4, "(5) dg(seq)", K4)
        BLOCK(D2, "GENERIC") LOCAL(D3, "(6) dg(seq)", K8), 12, false},
    /* Both arms overwrite A, so its first value dies with its read: 8, then 4 + 2. */
    {"both arms kill a value", HOPS MAIN
        BLOCK(D2, "GENERIC") LOCAL(D3, "(1) dg(seq)", K8) LOCAL(D3, "(2) TWrite A (1)", K8)
        BLOCK(D2, "GENERIC") LOCAL(D3, "(3) TRead A", K8) SCALAR(D3, "(4) ua(+RC) (3)")
        BLOCK(D2, "IF") BLOCK(D3, "GENERIC") LOCAL(D4, "(5) dg(seq)", K4) LOCAL(D4, "(6) TWrite A (5)", K4)
        D2 "ELSE\n" BLOCK(D3, "GENERIC") LOCAL(D4, "(7) dg(seq)", K4) LOCAL(D4, "(8) TWrite A (7)", K4)
        BLOCK(D2, "GENERIC") LOCAL(D3, "(9) TRead A", K4) LOCAL(D3, "(10) u(exp) (9)", K2), 8, false},
    /* With one arm only, the first value is still there when the second is made: 8 + 8. */
    {"one arm does not", HOPS MAIN
        BLOCK(D2, "GENERIC") LOCAL(D3, "(1) dg(seq)", K8) LOCAL(D3, "(2) TWrite A (1)", K8)
        BLOCK(D2, "IF") BLOCK(D3, "GENERIC") LOCAL(D4, "(5) dg(seq)", K8) LOCAL(D4, "(6) TWrite A (5)", K8)
        BLOCK(D2, "GENERIC") LOCAL(D3, "(9) TRead A", K8) SCALAR(D3, "(10) ua(+RC) (9)"), 16, false},
    /* (2) is never made, but keeps (1) until the product: 8 + 2 + 1. */
    {"a fused hop takes no memory", HOPS MAIN BLOCK(D2, "GENERIC")
        LOCAL(D3, "(1) dg(seq)", K8) HOP(D3, "(2) r(r') (1)", K8, "") LOCAL(D3, "(3) dg(seq)", K2)
        LOCAL(D3, "(4) ba(+*) (2,3)", K1), 11, false},
    {"a hop on Spark does not count", HOPS MAIN BLOCK(D2, "GENERIC")
        HOP(D3, "(1) dg(seq)", K16, ", SPARK") HOP(D3, "(2) ua(+C) (1)", K2, ", SPARK")
        LOCAL(D3, "(3) u(exp) (2)", K1), 3, false},
    /* P is the argument: 8 + 4 in f. Its result Y lives from the call on: 4 + 16. */
    {"a call hop passes and returns", HOPS FUNCTIONS FUNCTION("f") BLOCK(D3, "GENERIC")
        LOCAL(D4, "(1) TRead P", K8) LOCAL(D4, "(2) u(exp) (1)", K4) LOCAL(D4, "(3) TWrite R (2)", K4)
        MAIN BLOCK(D2, "GENERIC") LOCAL(D3, "(4) dg(seq)", K8) CALL_HOP(D3, "(5) fcall .defaultNS f (4)")
        BLOCK(D2, "GENERIC") LOCAL(D3, "(6) dg(seq)", K16)
        BLOCK(D2, "GENERIC") LOCAL(D3, "(7) TRead Y", K4) SCALAR(D3, "(8) ua(+RC) (7)"), 20, false},
    /* 8 + 4, not 8 + 8 + 4. */
    {"a call hop's argument counts once", HOPS FUNCTIONS FUNCTION("f") BLOCK(D3, "GENERIC")
        LOCAL(D4, "(1) TRead P", K8) LOCAL(D4, "(2) u(exp) (1)", K4) LOCAL(D4, "(3) TWrite R (2)", K4)
        MAIN BLOCK(D2, "GENERIC") LOCAL(D3, "(4) dg(seq)", K8) CALL_HOP(D3, "(5) fcall .defaultNS f (4)"),
        12, false},
    {"a call hop without a name gives a lower bound", HOPS MAIN BLOCK(D2, "GENERIC")
        LOCAL(D3, "(4) dg(seq)", K8) CALL_HOP(D3, "(5) fcall (4)"), 8, true},
};

static const char transfers[] = RUNTIME MAIN BLOCK(D2, "GENERIC")
    NEW_MATRIX(D3, "C", K1) NEW_MATRIX(D3, "p", K2) MAKE(D3, "X", K16, "SPARK seq ")
    BLOCK(D2, "WHILE") BLOCK(D3, "GENERIC")
    MAKE(D4, "T", K4, "SPARK +* " M("X") M("C") M("p"))
    MAKE(D4, "U", K2, "CP exp " M("T")) DO(D4, "rmvar T") DO(D4, "mvvar U p")
    BLOCK(D2, "GENERIC") SUM(D3, "X");

/* X (16) is shared, and so is the caller's Y (1). An iteration has T (4) and U (2). */
static const char parfor[] = RUNTIME FUNCTIONS FUNCTION("f")
    BLOCK(D3, "GENERIC") MAKE(D4, "X", K16, "SPARK seq ")
    BLOCK(D3, "PARFOR") BLOCK(D4, "GENERIC") MAKE(D5, "T", K4, "CP exp " M("X"))
    MAKE(D5, "U", K2, "CP exp " M("T")) DO(D5, "rmvar T U")
    MAIN BLOCK(D2, "GENERIC") NEW_MATRIX(D3, "Y", K1) CALL(D3, "f", "0 0");

/* f is called with 2 and with 8, and makes 1. */
static const char two_calls[] = RUNTIME FUNCTIONS FUNCTION("f")
    BLOCK(D3, "GENERIC") MAKE(D4, "R", K1, "CP * " M("P") M("P"))
    MAIN BLOCK(D2, "GENERIC") NEW_MATRIX(D3, "A", K2) NEW_MATRIX(D3, "B", K8)
    CALL(D3, "f", "1 1 P=" M("A") "R") CALL(D3, "f", "1 1 P=" M("B") "R");

/* A feeds B and C side by side, and they feed D. A writes 1,000 cells' worth and D reads 2,250;
 * B and C take 100 operations for each of 981 and 1,981 cells. A, C and D form the critical path. */
static const char diamond[] = RUNTIME MAIN BLOCK(D2, "GENERIC") NEW_MATRIX(D3, "A", K8)
    MAKE(D3, "B", K2, "CP exp " M("A")) MAKE(D3, "C", K16, "CP exp " M("A"))
    MAKE(D3, "D", K1, "CP + " M("B") M("C"));

static const char absurd[] = RUNTIME MAIN BLOCK(D2, "GENERIC") NEW_MATRIX(D3, "A", K1)
    NEW_MATRIX(D3, "B", "9223372036854775807") DO(D3, "rmvar B") NEW_MATRIX(D3, "C", K2);
/* clang-format on */

static struct model *modelled(struct arena *arena, const char *text) {
    return model_create(arena, plan_from_text(arena, arena_format(arena, "%s\n", text)));
}

static const struct driver_memory *analyse(struct arena *arena, const char *text) {
    return plan_memory(modelled(arena, text));
}

static void assert_consistent(const struct driver_memory *memory) {
    double listed = 0, highest = 0;
    VEC_EACH (value, memory->live)
        listed += value->bytes.likely;
    VEC_EACH (point, memory->over_time)
        highest = fmax(highest, point->bytes);
    assert_int_equal(listed, memory->peak.bytes);
    assert_int_equal(highest, memory->peak.bytes);
}

TEST(peaks_worked_out_on_paper) {
    for (const struct row *row = rows; row < rows + COUNT_OF(rows); row++) {
        struct memory_peak peak = analyse(arena, row->text)->peak;
        if (peak.bytes != row->kilobytes * 1000 || peak.at_least != row->at_least)
            fail_msg("%s: %s%f", row->name, peak.at_least ? "at least " : "", peak.bytes);
        assert_consistent(analyse(arena, row->text));
    }
}

/* X, max(X, ...), A, the y that was read, and five vectors: w, p, r, t(p) and the product. */
TEST(peak_of_a_real_plan) {
    const struct driver_memory *memory =
        analyse(arena, sample_text(arena, "ridge-regressed.large.3.4.runtime.txt"));
    assert_int_equal(memory->peak.bytes, 2 * 800000152.0 + 2000152 + 1600152 + 5 * 4152);
    assert_int_equal(memory->plan->ops.items[memory->peak.op].line, 75);
    assert_int_equal(memory->plan->ops.items[memory->largest].line, 72);
    assert_consistent(memory);
}

TEST(only_what_a_loop_makes_anew_moves_repeatedly) {
    const struct driver_memory *memory = analyse(arena, transfers);
    struct writer *text = writer_to_memory(arena);
    VEC_EACH (transfer, memory->transfers)
        write_format(text, "%s %s %s %d; ", plan_text(memory->plan, transfer->name),
                     transfer->direction == TRANSFER_TO_DRIVER ? "in" : "out",
                     transfer->repeats ? "repeats" : "once", (int)transfer->bytes.likely);
    assert_string_equal(
        writer_text(text),
        "C out once 1000; p out repeats 2000; T in repeats 4000; X in once 16000; ");
}

TEST(parfor_workers_share_what_was_there_before) {
    const struct driver_memory *memory = analyse(arena, parfor);
    assert_int_equal(memory->parfors.count, 1);
    const struct parfor_memory *loop = memory->parfors.items;
    assert_int_equal(loop->shared, 17000);
    assert_int_equal(loop->per_worker.likely, 6000);
    assert_int_equal(parfor_workers(loop, 40999), 3);
    assert_int_equal(parfor_workers(loop, 41000), 4);
    assert_int_equal(parfor_workers(loop, 1000), 0);
    assert_true(parfor_workers(loop, UNKNOWN) == UNKNOWN);
}

TEST(a_parameter_has_the_size_of_its_largest_argument) {
    struct model *model = modelled(arena, two_calls);
    const struct driver_memory *memory = plan_memory(model);
    assert_string_equal(plan_text(memory->plan, memory->plan->ops.items[memory->largest].opcode),
                        "*");
    assert_int_equal(need_of(model, memory->largest).bytes, 9000);
    assert_false(need_of(model, memory->largest).at_least);
}

TEST(work_critical_path_and_width) {
    const struct parallelism *parallelism = plan_parallelism(modelled(arena, diamond));
    assert_int_equal(parallelism->blocks.count, 1);
    assert_int_equal(parallelism->blocks.items[0].work, 1000 + 98100 + 198100 + 2250);
    assert_int_equal(parallelism->blocks.items[0].critical_path, 1000 + 198100 + 2250);
    assert_int_equal(parallelism->blocks.items[0].width, 2);
}

TEST(an_absurd_size_leaves_no_trace_once_freed) {
    const struct driver_memory *memory = analyse(arena, absurd);
    assert_true(memory->peak.bytes == ldexp(1, 66));
    assert_int_equal(VEC_LAST(memory->over_time).bytes, 3000);
}

/* Each function holds 1 and calls the next twice: one path per function would never end. */
static const struct driver_memory *analyse_chain(struct arena *arena, int depth) {
    struct writer *text = writer_to_memory(arena);
    write_text(text, RUNTIME FUNCTIONS);
    for (int i = 0; i < depth; i++) {
        write_format(text, FUNCTION("f%d") BLOCK(D3, "GENERIC") NEW_MATRIX(D4, "T", K1), i);
        for (int call = 0; call < 2 && i + 1 < depth; call++)
            write_format(text, CALL(D4, "f%d", "0 0"), i + 1);
    }
    write_text(text, MAIN BLOCK(D2, "GENERIC") CALL(D3, "f0", "0 0"));
    return analyse(arena, writer_text(text));
}

TEST(long_chains_of_shared_callees) {
    const struct driver_memory *memory = analyse_chain(arena, 80);
    assert_int_equal(memory->peak.bytes, 80 * 1000);
    assert_int_equal(memory->peak_calls.count, 80);
    assert_consistent(memory);
    memory = analyse_chain(arena, 20000);
    assert_true(memory->peak.at_least);
    assert_in_range(memory->peak.bytes, 80 * 1000, 20000 * 1000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(peaks_worked_out_on_paper),
        cmocka_unit_test(peak_of_a_real_plan),
        cmocka_unit_test(only_what_a_loop_makes_anew_moves_repeatedly),
        cmocka_unit_test(parfor_workers_share_what_was_there_before),
        cmocka_unit_test(a_parameter_has_the_size_of_its_largest_argument),
        cmocka_unit_test(work_critical_path_and_width),
        cmocka_unit_test(an_absurd_size_leaves_no_trace_once_freed),
        cmocka_unit_test(long_chains_of_shared_callees),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
