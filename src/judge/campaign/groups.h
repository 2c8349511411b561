/* A campaign's runs, grouped by the labels that count. */
#pragma once

#include "judge/campaign/campaign.h"
#include "judge/check/outcome.h"

/* Repeated measurements of one thing, and whether two such sets differ. */
#define SIGNIFICANCE 0.05

/* A printed 0.000 is at most this, which understates a ratio. */
#define SHORTEST_TIME 0.0005

/* With so many on each side, a difference can reach SIGNIFICANCE. */
enum { ENOUGH_REPEATS = 4 };

typedef VEC(double) sample;

/* Sorts the sample. Negative for an empty one. */
double sort_for_median(sample *values);

/* The two-sided p-value of the Mann-Whitney U test, for sorted samples: exact up to 50 values in
 * all, ties included. Negative if they are too few for any outcome to reach SIGNIFICANCE. */
double rank_test(struct arena *arena, sample a, sample b);

/* Whether samples of these sizes can have so low a p-value in that test. */
bool ranks_can_reach(uint32_t a, uint32_t b, double level);

/* The two-sided p-value of Student's t-test on the logarithms of times, two or more of each. */
double log_t_test(sample a, sample b);

/* A label that counts, with the values it takes. */
struct axis {
    const char *key;
    /* Numbers ascend. Of words, one such as "old" comes first, and the rest as they appeared.
     * "" stands for runs that lack the label. */
    string_vec values;
    double *numbers;    /* NULL unless all values are numbers */
    bool is_parallel;   /* it counts threads or workers */
    bool is_printed;    /* it comes from the lines of a log */
    uint32_t *of_trial; /* the index of each run's value */
};

/* Runs with equal labels. Its figures are medians over those that did not fail. */
struct group {
    uint32_t *values; /* an index for each axis */
    index_vec trials;
    uint32_t failed;
    sample times;  /* ascending */
    double median; /* negative without times */
    double figures[FIGURE_COUNT];
    timed_names hitters; /* those that at least half of the runs list, slowest first */
    bool is_mixed;       /* one run's table lacks the slowest instruction of another */
};

typedef VEC(const struct group *) group_vec;

struct grouping {
    struct arena *arena;
    const struct campaign *campaign;
    VEC(struct axis) axes;    /* those whose value varies come first */
    uint32_t varying;         /* how many they are; groups are compared along the last */
    VEC(struct group) groups; /* as they first appeared */
    group_vec sorted;         /* by their values */
    uint32_t *group_of;       /* for each trial */
};

/* Turns a number that all folders or all files have, as in n1000_spark, rows_1000 or 4threads, into
 * a label of its own, where it varies. */
void label_numbers_in_names(struct campaign *campaign);

/* Cuts what all values of the folder and file labels share: "reuse.full" becomes "full". */
void shorten_path_labels(struct campaign *campaign);

/* Every key that some run has, as they first appeared. */
string_vec label_keys(const struct campaign *campaign);

/* The keys that count unless the user says otherwise, numbers before words. */
string_vec default_keys(const struct campaign *campaign);

struct grouping *group_trials(const struct campaign *campaign, string_vec keys);

/* Each run as a group of its own. */
struct grouping *group_singly(const struct campaign *campaign);

/* The groups that differ in no label but `axis`: one list for each setting of the others. */
typedef VEC(group_vec) series_vec;
series_vec series_along(const struct grouping *grouping, uint32_t axis);

enum { MOST_SIDE_BY_SIDE = 5 };

/* A heavy hitter across groups. Its figures are negative where a group does not list it. */
struct aligned_hitter {
    struct timed_name longest;
    double seconds[MOST_SIDE_BY_SIDE], calls[MOST_SIDE_BY_SIDE];
};

/* As they first appear. */
typedef VEC(struct aligned_hitter) aligned_hitters;
aligned_hitters align_hitters(struct arena *arena, const struct group **groups, uint32_t count);

static inline const char *group_value(const struct grouping *grouping, const struct group *group,
                                      uint32_t axis) {
    return grouping->axes.items[axis].values.items[group->values[axis]];
}

/* One group against another: how much faster, how surely, and why. */
enum contrast_verdict {
    CONTRAST_NO_TIMES, /* one of the two has none */
    CONTRAST_TOO_FEW,  /* repeats, to tell */
    CONTRAST_NOISE,    /* within the spread of the repeats */
    CONTRAST_CLEAR,
};

/* The figures by which groups are compared, with their names for people. */
struct compared_figure {
    const char *name;
    enum figure figure;
    enum unit unit;
    bool is_total; /* it says how long a run took, and not why */
};

/* Ends with one that has no name. */
extern const struct compared_figure compared_figures[];

/* An instruction or a counter that moved. An amount is negative where a table does not list it. */
struct cause {
    const char *name;
    bool is_instruction;
    enum unit unit;
    double before, after;
    double calls_before, calls_after;
};

struct contrast {
    const struct group *base, *other; /* of old and new runs, one may be NULL */
    enum contrast_verdict verdict;
    double speedup;     /* the base's median over the other's; negative without times */
    double p;           /* negative if there was no test */
    double corrected_p; /* the same, among all `tests` that were made together */
    uint32_t tests;
    VEC(struct cause) causes; /* instructions, the weightiest first, and then counters */
};

typedef VEC(struct contrast) contrast_vec;

struct contrast contrast_groups(const struct grouping *grouping, const struct group *base,
                                const struct group *other);

/* How many times faster or slower. */
static inline double contrast_factor(const struct contrast *contrast) {
    return fmax(contrast->speedup, 1 / contrast->speedup);
}

/* Of many tests, some succeed by chance. Turns those into CONTRAST_NOISE, by Holm's method. */
void correct_for_many(struct arena *arena, contrast_vec family);

/* Along the last label that varies: in each series, every group against the first with times.
 * They are corrected as one family. */
contrast_vec find_contrasts(const struct grouping *grouping);

/* Time against a numeric label, for one setting of the other labels. */
struct curve {
    uint32_t axis;
    group_vec points; /* two or more, all with times, at distinct positive values */
    /* Time grows as the label to this power: by least squares, and between the last two points. */
    double exponent, last_exponent;
};

typedef VEC(struct curve) curve_vec;

/* Empty unless the axis is numeric. */
curve_vec find_curves(const struct grouping *grouping, uint32_t axis);

/* The speed-up over the curve's first point, as a share of the growth in threads or workers. */
double curve_efficiency(const struct grouping *grouping, const struct curve *curve,
                        const struct group *point);

/* Two sets of runs, old and new, paired by their labels. */

/* A file in a folder of logs that is in no group. */
struct left_out {
    const char *path, *reason;
};

typedef VEC(struct left_out) left_out_vec;

struct old_and_new {
    const struct grouping *grouping; /* its last label that varies is the side */
    contrast_vec pairs; /* the old group is the base; one is NULL where a side lacks those labels */
    left_out_vec left_out; /* of the new side */
};

/* In both, the trials from `first_new` on are the new ones, and each side has some. */

/* Without the `keys` that only tell the sides apart, such as a commit or the names of two files. */
string_vec keys_for_pairing(const struct campaign *campaign, uint32_t first_new, string_vec keys);

struct old_and_new pair_old_and_new(struct campaign *campaign, uint32_t first_new, string_vec keys);

/* It passes if the new median lies at most `limit` (0.2) above the old. Above that it fails, or is
 * not judged where the repeats spread so widely that chance may be why. */
enum ruling rule_on_time(const struct contrast *contrast, double limit);

/* Whether diff reports it: it is clear, or too large for chance where no test can tell. */
bool is_change_in_time(const struct contrast *contrast);
