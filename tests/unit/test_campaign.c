/* Labels from paths and lines, and the test between two samples. */
#include <math.h>

#include "analysis/campaign/groups.h"
#include "base/text.h"
#include "tests/support/support.h"

static const char *spelt(struct arena *arena, label_vec labels) {
    const char *text = "";
    VEC_EACH (label, labels)
        text = arena_format(arena, "%s<%s=%s>", text, label->key ? label->key : "", label->value);
    return text;
}

TEST(labels_of_paths) {
    static const struct {
        const char *path, *pattern, *wanted; /* labels, then folder|file */
    } rows[] = {
        {"logs/threads=4/run3.log", NULL, "<threads=4>logs|"},
        {"n=100_mode=spark_r1.log.gz", NULL, "<n=100><mode=spark>|"},
        {"mode=single_node,lr=0.5.out", NULL, "<mode=single_node><lr=0.5>|"},
        {"kmeans_batch_size=32_lr=1e-3.log", NULL, "<batch_size=32><lr=1e-3>|kmeans"},
        {"workers: 2/lm_rep-2.txt", NULL, "<workers=2>|lm"},
        {"2026-01-02T03:04:05/a.log", NULL, "2026-01-02T03:04:05|a"},
        {"old/trial2/7.log", NULL, "old|"},
        {"threads_1.log", NULL, "|threads_1"},
        {"slurm-4711.out", NULL, "|"},
        {"a=/=b/c==.log", NULL, "<c==>=b|"},
        {"x/n10_single_node_r2.log", "n{rows}_{mode}_r{}.log", "<rows=10><mode=single_node>x|"},
        {"n10_spark_r2.log.gz", "n{rows}_{mode}_r{}", "<rows=10><mode=spark>|"},
        {"v0.5.log", "v{version}", "<version=0.5>|"},
        {"all/old/8.log", "{build}/{threads}.log", "<build=old><threads=8>all|"},
        {"8.log", "{build}/{threads}.log", NULL},
        {"n_spark.log", "n{rows}_{mode}.log", NULL},
        {"a.log", "a.{x}.log", NULL},
    };
    for (size_t at = 0; at < COUNT_OF(rows); at++) {
        struct path_labels found;
        const char *pattern = rows[at].pattern;
        bool matches = read_path_labels(arena, rows[at].path,
                                        pattern ? label_pattern_of(arena, pattern) : NULL, &found);
        assert_string_equal(matches ? arena_format(arena, "%s%s|%s", spelt(arena, found.labels),
                                                   found.folder, found.file)
                                    : "no match",
                            rows[at].wanted ? rows[at].wanted : "no match");
    }
}

TEST(labels_of_lines) {
    static const char *const rows[][2] = {
        {"Sparsity: 0.001, Shape: tall", "<Sparsity=0.001><Shape=tall>"},
        {"+ systemds fit.dml -nvargs rows=10,000 mode='spark'", "<rows=10,000><mode=spark>"},
        {"rows: 100 cols: 10", "<rows=100><cols=10>"},
        {"batch_size : 128", "<batch_size=128>"},
        {"=== threads = 4 ===", "<threads=4>"},
        {"i=1\ni=2", "<i=2>"},
        {"OLD:", "<=OLD>"},
        {"## After the patch", "<=After the patch>"},
        {"accuracy: 0.96409", ""},
        {"Elapsed time: 12", ""},
        {"WARNING: Using incubator modules: jdk.incubator.vector", ""},
        {"26/01/02 03:04:05 INFO api.DMLScript: Process id: 4711", ""},
        {"R = t(M)", ""},
        {"- a bullet", ""},
        {"see https://example.org/x", ""},
        {"Reading X:...", ""},
    };
    for (size_t at = 0; at < COUNT_OF(rows); at++) {
        const char *text = arena_format(
            arena, "%s\nSystemDS Statistics:\nTotal execution time: 1.000 sec.\n", rows[at][0]);
        assert_string_equal(spelt(arena, dump_from_text(arena, text)->labels), rows[at][1]);
    }
}

static double draw(uint32_t *seed, uint32_t below) {
    *seed = *seed * 1664525 + 1013904223;
    return (*seed >> 16) % below;
}

/* Twice the number of pairs in which the chosen value is the larger, less its mean. */
static double wins(const double *values, uint32_t count, uint32_t chosen) {
    double sum = 0;
    for (uint32_t i = 0; i < count; i++)
        for (uint32_t j = 0; j < count; j++)
            if ((chosen >> i & 1) && !(chosen >> j & 1))
                sum += ORDER(values[i], values[j]);
    return fabs(sum);
}

TEST(the_rank_test_agrees_with_trying_every_split) {
    uint32_t seed = 1;
    for (int round = 0; round < 40; round++) {
        uint32_t first = 4 + (uint32_t)draw(&seed, 2), count = first + 4 + (uint32_t)draw(&seed, 2);
        double values[10], all = 0, extreme = 0;
        sample a = {0}, b = {0};
        for (uint32_t at = 0; at < count; at++) {
            values[at] = draw(&seed, 6) + (at < first ? round % 5 : 0);
            sample *side = at < first ? &a : &b;
            VEC_PUSH(arena, *side, values[at]);
        }
        for (uint32_t chosen = 0; chosen < 1U << count; chosen++) {
            if ((uint32_t)__builtin_popcount(chosen) != first)
                continue;
            all++;
            extreme += wins(values, count, chosen) >= wins(values, count, (1U << first) - 1);
        }
        sort_for_median(&a);
        sort_for_median(&b);
        assert_true(fabs(rank_test(arena, a, b) - extreme / all) < 1e-12);
    }
}

static double p_of_shift(struct arena *arena, uint32_t first, uint32_t second, double shift) {
    sample a = {0}, b = {0};
    for (uint32_t at = 0; at < first; at++)
        VEC_PUSH(arena, a, at);
    for (uint32_t at = 0; at < second; at++)
        VEC_PUSH(arena, b, at + shift);
    return rank_test(arena, a, b);
}

TEST(few_and_many_repeats) {
    assert_true(p_of_shift(arena, 3, 3, 100) < 0);
    assert_true(p_of_shift(arena, 3, 4, 100) < 0);
    assert_true(p_of_shift(arena, 1, 100, 100) < 0);
    assert_true(fabs(p_of_shift(arena, 3, 5, 100) - 2.0 / 56) < 1e-12);
    assert_true(fabs(p_of_shift(arena, ENOUGH_REPEATS, ENOUGH_REPEATS, 100) - 2.0 / 70) < 1e-12);
    /* The approximation takes over where the exact count ends. */
    assert_true(fabs(p_of_shift(arena, 25, 25, 4.5) - 0.047) < 0.001);
    assert_true(fabs(p_of_shift(arena, 26, 26, 4.5) - 0.0513) < 0.0005);
    assert_true(p_of_shift(arena, 500, 500, 0) > 0.99);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(labels_of_paths),
        cmocka_unit_test(labels_of_lines),
        cmocka_unit_test(the_rank_test_agrees_with_trying_every_split),
        cmocka_unit_test(few_and_many_repeats),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
