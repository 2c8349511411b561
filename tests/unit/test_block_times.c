/* Trips and branches are solved from counts, and time is shared out by work. */
#include "tests/support/support.h"

#include <math.h>

#include "analysis/run/run.h"

/* The loop and the branch depend on data. Only the counts tell that there were 40 trips, and that
 * 10 took the branch. Line 3 subtracts large matrices, line 5 scalars. */
static const char run_log[] =
    "--MAIN PROGRAM\n"
    "----GENERIC (lines 1-1) [recompile=false]\n"
    "------CP createvar _mVar0 t true MATRIX binary 4000 1000 1000 -1 copy\n"
    "------CP rand 4000.SCALAR.INT64.true 1000.SCALAR.INT64.true 1000 0.0 1.0 1.0 1 uniform 1.0 2 "
    "_mVar0.MATRIX.FP64\n"
    "------CP mvvar _mVar0 X\n"
    "----WHILE (lines 2-7)\n"
    "------CP uamax X.MATRIX.FP64 _Var1.SCALAR.FP64 2\n"
    "------CP > _Var1.SCALAR.FP64.false 0.SCALAR.INT64.true _Var2.SCALAR.BOOLEAN\n"
    "------CP mvvar _Var2 __pred\n"
    "------GENERIC (lines 3-3) [recompile=false]\n"
    "--------CP createvar _mVar3 t true MATRIX binary 4000 1000 1000 -1 copy\n"
    "--------CP - X.MATRIX.FP64 0.1.SCALAR.FP64.true _mVar3.MATRIX.FP64 2\n"
    "--------CP uak+ _mVar3.MATRIX.FP64 _Var4.SCALAR.FP64 2\n"
    "--------CP mvvar _mVar3 X\n"
    "--------CP mvvar _Var4 s\n"
    "------IF (lines 4-6)\n"
    "--------CP < s.SCALAR.FP64.false 0.SCALAR.INT64.true _Var5.SCALAR.BOOLEAN\n"
    "--------CP mvvar _Var5 __pred\n"
    "--------GENERIC (lines 5-5) [recompile=false]\n"
    "----------CP - s.SCALAR.FP64.false 1.SCALAR.INT64.true _Var6.SCALAR.FP64\n"
    "----------CP print _Var6.SCALAR.FP64.false _Var7.SCALAR.FP64\n"
    "\nSystemDS Statistics:\nTotal execution time:\t9.0 sec.\n"
    "Heavy hitter instructions:\n  #  Instruction  Time(s)  Count\n"
    "  1  -      5.0  50\n  2  uak+   1.0  40\n  3  uamax  1.0  41\n  4  print  0.1  10\n"
    "  5  eigen  0.5   1\n";

TEST(counts_give_trips_and_work_gives_shares) {
    const struct run *run = find_runs(arena, dump_from_text(arena, run_log)).items;
    const struct block_times *times = block_times_of(arena, run, find_hitters(arena, run));
    static const struct {
        uint32_t line;
        double runs, seconds;
    } wanted[] = {{3, 40, 6}, {2, 41, 1}, {5, 10, 0.1}};
    assert_int_equal(times->blocks.count, COUNT_OF(wanted));
    for (size_t at = 0; at < COUNT_OF(wanted); at++) {
        assert_int_equal(times->blocks.items[at].first_line, wanted[at].line);
        assert_int_equal(lround(times->blocks.items[at].runs), wanted[at].runs);
        assert_float_equal(times->blocks.items[at].seconds, wanted[at].seconds, 0.01);
    }
    assert_float_equal(times->unplaced_seconds, 0.5, 1e-9);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(counts_give_trips_and_work_gives_shares)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
