#include "judge/campaign/groups.h"

enum { MOST_EXACT = 50 };

static int ascending(const void *left, const void *right) {
    return ORDER(*(const double *)left, *(const double *)right);
}

double sort_for_median(sample *values) {
    VEC_SORT(*values, ascending);
    uint32_t count = values->count;
    return count ? (values->items[(count - 1) / 2] + values->items[count / 2]) / 2 : -1;
}

/* Ranks are doubled, so that the mean rank of a tie is whole. */
struct ranking {
    index_vec ranks;
    double sum_of_a, tie_term;
};

static struct ranking rank_together(struct arena *arena, sample a, sample b) {
    struct ranking ranking = {0};
    for (uint32_t i = 0, j = 0; i < a.count || j < b.count;) {
        double value =
            fmin(i < a.count ? a.items[i] : INFINITY, j < b.count ? b.items[j] : INFINITY);
        uint32_t before = i + j, first = i;
        while (i < a.count && a.items[i] <= value)
            i++;
        while (j < b.count && b.items[j] <= value)
            j++;
        uint32_t tied = i + j - before, rank = 2 * before + tied + 1;
        for (uint32_t at = 0; at < tied; at++)
            VEC_PUSH(arena, ranking.ranks, rank);
        ranking.sum_of_a += (double)rank * (i - first);
        ranking.tie_term += pow(tied, 3) - tied;
    }
    return ranking;
}

/* The share of all ways to pick `picked` ranks whose sum lies as far from the mean. */
static double exact_share(struct arena *arena, index_vec ranks, uint32_t picked, double distance) {
    size_t width = (size_t)ranks.count * (ranks.count + 1) + 1;
    double *ways = NEW_ARRAY(arena, double, (picked + 1) * width); /* by count, then by sum */
    ways[0] = 1;
    VEC_EACH (rank, ranks)
        for (size_t count = picked; count > 0; count--)
            for (size_t sum = *rank; sum <= count * *rank; sum++)
                if (sum < width)
                    ways[count * width + sum] += ways[(count - 1) * width + sum - *rank];
    double all = 0, extreme = 0, mean = (double)picked * (ranks.count + 1);
    for (size_t sum = 0; sum < width; sum++) {
        all += ways[picked * width + sum];
        extreme += fabs((double)sum - mean) >= distance ? ways[picked * width + sum] : 0;
    }
    return extreme / all;
}

bool ranks_can_reach(uint32_t a, uint32_t b, double level) {
    double total = (double)a + b, orders = 1;
    uint32_t fewer = smaller(a, b);
    for (uint32_t at = 1; at <= fewer && 2 / orders > level; at++)
        orders = orders * (total - at + 1) / at;
    return fewer >= 2 && 2 / orders <= level;
}

double rank_test(struct arena *arena, sample a, sample b) {
    double total = (double)a.count + b.count;
    uint32_t fewer = smaller(a.count, b.count);
    if (!ranks_can_reach(a.count, b.count, SIGNIFICANCE))
        return -1;
    struct arena *scratch = arena_child(arena);
    struct ranking ranking = rank_together(scratch, a, b);
    double distance = fabs(ranking.sum_of_a - a.count * (total + 1)), p;
    if (total <= MOST_EXACT) {
        p = exact_share(scratch, ranking.ranks, fewer, distance);
    } else {
        double variance =
            (double)a.count * b.count / 12 * (total + 1 - ranking.tie_term / (total * (total - 1)));
        p = variance > 0 ? erfc(fmax(distance / 2 - 0.5, 0) / sqrt(2 * variance)) : 1;
    }
    arena_destroy(scratch);
    return p;
}

/* Adds the squared distances from it to `squares`. */
static double mean_of_logs(sample times, double *squares) {
    double mean = 0;
    VEC_EACH (time, times)
        mean += log(fmax(*time, SHORTEST_TIME)) / times.count;
    VEC_EACH (time, times)
        *squares += pow(log(fmax(*time, SHORTEST_TIME)) - mean, 2);
    return mean;
}

/* For whole degrees of freedom, the distribution is a finite series in the cosine of `angle`. */
static double t_tails(double angle, uint32_t freedom) {
    bool is_odd = freedom % 2;
    double cosine = cos(angle), term = is_odd ? cosine : 1, sum = 0;
    for (uint32_t power = is_odd; power + 2 <= freedom; power += 2) {
        sum += term;
        term *= cosine * cosine * (power + 1) / (power + 2);
    }
    return fmax(0, 1 - (is_odd ? (angle + sin(angle) * sum) * 2 / M_PI : sin(angle) * sum));
}

double log_t_test(sample a, sample b) {
    double squares = 0, first = mean_of_logs(a, &squares);
    double distance = fabs(first - mean_of_logs(b, &squares));
    if (distance < 1e-12)
        return 1;
    return t_tails(atan2(distance, sqrt(squares * (1.0 / a.count + 1.0 / b.count))),
                   a.count + b.count - 2);
}
