/* Labels from paths and lines, and the test between two samples. */
#include <math.h>

#include "base/text.h"
#include "judge/campaign/groups.h"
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

/* Two samples of equal spread, whose logarithms give that value of t. */
static double p_of_t(struct arena *arena, uint32_t count, uint32_t other, double t) {
    sample a = {0}, b = {0};
    double shift = t * sqrt(4.0 / (count + other - 2) * (1.0 / count + 1.0 / other));
    for (uint32_t at = 0; at < count; at++)
        VEC_PUSH(arena, a, exp(at < 2 ? 2.0 * at - 1 : 0));
    for (uint32_t at = 0; at < other; at++)
        VEC_PUSH(arena, b, exp(shift + (at < 2 ? 2.0 * at - 1 : 0)));
    return log_t_test(a, b);
}

TEST(the_t_test_agrees_with_the_tables) {
    assert_true(fabs(p_of_t(arena, 2, 2, 4.303) - 0.05) < 1e-4);
    assert_true(fabs(p_of_t(arena, 2, 3, 3.182) - 0.05) < 1e-4);
    assert_true(fabs(p_of_t(arena, 4, 4, 5.959) - 0.001) < 1e-5);
    assert_true(fabs(p_of_t(arena, 4, 5, 3.499) - 0.01) < 1e-4);
}

static double next_uniform(uint64_t *state) {
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return ((double)(*state >> 11) + 0.5) / 0x1p53;
}

struct study {
    uint32_t groups, repeats;
    double spread;   /* of the logarithm of a time */
    double outliers; /* the share of runs that take three times as long */
    double factor;   /* by which the first group's new runs are slower */
};

static struct group *draw_group(struct arena *arena, uint64_t *state, struct study study,
                                double factor) {
    struct group *group = NEW(arena, struct group);
    for (uint32_t at = 0; at < study.repeats; at++) {
        double radius = sqrt(-2 * log(next_uniform(state)));
        double time = factor * exp(study.spread * radius * cos(2 * M_PI * next_uniform(state)));
        VEC_PUSH(arena, group->times, next_uniform(state) < study.outliers ? 3 * time : time);
    }
    group->median = sort_for_median(&group->times);
    return group;
}

/* The share of seeded studies in which diff reports a change in time. */
static double alarm_rate(struct arena *arena, struct study study) {
    enum { STUDIES = 1000 };
    uint64_t state = 1;
    uint32_t alarms = 0;
    for (uint32_t round = 0; round < STUDIES; round++, arena_reset(arena)) {
        struct contrast *contrasts = NEW_ARRAY(arena, struct contrast, study.groups);
        for (uint32_t at = 0; at < study.groups; at++) {
            const struct group *old = draw_group(arena, &state, study, 1);
            contrasts[at] =
                contrast_groups(&(struct grouping){arena}, old,
                                draw_group(arena, &state, study, at ? 1 : study.factor));
        }
        correct_for_many(arena, (contrast_vec){contrasts, study.groups});
        bool alarm = false;
        for (uint32_t at = 0; at < study.groups; at++)
            alarm |= is_change_in_time(&contrasts[at]);
        alarms += alarm;
    }
    print_message("# %u groups of %u, spread %g, outliers %g, factor %g: %u of %u\n", study.groups,
                  study.repeats, study.spread, study.outliers, study.factor, alarms, STUDIES);
    return (double)alarms / STUDIES;
}

TEST(many_groups_raise_few_false_alarms) {
    static const struct study studies[] = {
        {20, 2, 0.1, 0, 1},    {20, 3, 0.1, 0, 1}, {20, 4, 0.02, 0, 1}, {20, 4, 0.3, 0, 1},
        {20, 4, 0.05, 0.1, 1}, {20, 8, 0.1, 0, 1}, {100, 5, 0.1, 0, 1}, {1, 4, 0.1, 0, 1}};
    /* 5%, and the sampling error of a thousand studies. */
    for (size_t at = 0; at < COUNT_OF(studies); at++)
        assert_true(alarm_rate(arena, studies[at]) < 0.07);
    assert_true(alarm_rate(arena, (struct study){20, 4, 0.05, 0, 1.3}) > 0.9);
    assert_true(alarm_rate(arena, (struct study){20, 3, 0.05, 0, 2}) > 0.95);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(labels_of_paths),
        cmocka_unit_test(labels_of_lines),
        cmocka_unit_test(the_rank_test_agrees_with_trying_every_split),
        cmocka_unit_test(few_and_many_repeats),
        cmocka_unit_test(the_t_test_agrees_with_the_tables),
        cmocka_unit_test(many_groups_raise_few_false_alarms),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
