#include "tests/support/support.h"

#include <math.h>
#include <stdlib.h>

#include "base/units.h"
#include "model/model.h"

#define HOPS                                                                                       \
    "# EXPLAIN (HOPS):\n# Memory Budget local/remote = 717MB/?MB/?MB/?MB\nPROGRAM\n"               \
    "--MAIN PROGRAM\n----GENERIC (lines 1-1) [recompile=false]\n"

static struct need need_of_last(struct arena *arena, const char *text) {
    const struct plan *plan = plan_from_text(arena, text);
    return op_need(plan, &VEC_LAST(plan->ops));
}

TEST(every_size_that_systemds_reports) {
    char *next = strchr(sample_text(arena, "sizes.tsv"), '\n');
    unsigned count = 0;
    for (; next[1]; count++) {
        long long rows = strtoll(next, &next, 10), cols = strtoll(next, &next, 10),
                  nonzeros = strtoll(next, &next, 10), bytes = strtoll(next, &next, 10);
        double computed = matrix_bytes((double)rows, (double)cols, (double)nonzeros);
        if (computed != (double)bytes)
            fail_msg("%lld x %lld, %lld: %f, not %lld", rows, cols, nonzeros, computed, bytes);
    }
    assert_int_equal(count, 89);
}

TEST(unknown_dimensions_stay_unknown) {
    assert_true(matrix_bytes(UNKNOWN, 5, 0) == UNKNOWN);
    assert_true(matrix_bytes(5, UNKNOWN, 0) == UNKNOWN);
    assert_true(matrix_bytes(5, 2, UNKNOWN) == 152 + 80);
}

TEST(no_dimensions_overflow) {
    assert_true(matrix_bytes(0x1p63, 0x1p63, UNKNOWN) == ldexp(1, 129));
    double sparse = matrix_bytes(0x1p63, 0x1p63, 0x1p63);
    assert_true(sparse > ldexp(1, 70) && sparse < ldexp(1, 71));
}

TEST(the_whole_heap_is_no_size) {
    struct need need = need_of_last(
        arena, HOPS "------(1) TRead A [-1,-1,1000,-1] [0,0,1024 -> 1024MB], SPARK\n"
                    "------(2) TRead B [1000,1000,1000,-1] [0,0,8 -> 8MB], CP\n"
                    "------(3) ba(+*) (1,2) [-1,1000,1000,-1] [1032,0,1024 -> 2056MB], SPARK\n\n");
    assert_true(need.at_least);
    assert_true(need.bytes == 8000152);
}

TEST(a_matrix_as_large_as_the_heap_is_a_size) {
    struct need need = need_of_last(
        arena, HOPS "------(1) dg(rand) [131072,1024,1000,-1] [0,0,1024 -> 1024MB], SPARK\n\n");
    assert_false(need.at_least);
    assert_true(need.bytes == GIGABYTE + 152);
}

TEST(a_worst_case_bound_holds) {
    struct need need = need_of_last(
        arena, HOPS "------(1) TRead A [200000,500,1000,-1] [0,0,763 -> 763MB], SPARK\n"
                    "------(2) rix (1) [-1,500,1000,-1] [763,0,763 -> 1526MB], SPARK\n\n");
    assert_false(need.at_least);
    assert_true(round(need.bytes / MEGABYTE) == 1526);
}

TEST(a_string_of_unknown_type_is_not_as_large_as_the_heap) {
    struct need need =
        need_of_last(arena, HOPS "------(1) TRead s [0,0,0,-1] [0,0,1024 -> 1024MB]\n"
                                 "------(2) b(+) (1) [0,0,-1,-1] [1024,0,0 -> 1024MB], CP\n\n");
    assert_true(need.bytes == 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_size_that_systemds_reports),
        cmocka_unit_test(unknown_dimensions_stay_unknown),
        cmocka_unit_test(no_dimensions_overflow),
        cmocka_unit_test(the_whole_heap_is_no_size),
        cmocka_unit_test(a_matrix_as_large_as_the_heap_is_a_size),
        cmocka_unit_test(a_worst_case_bound_holds),
        cmocka_unit_test(a_string_of_unknown_type_is_not_as_large_as_the_heap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
