/* A campaign's runs, grouped by the labels that count. */
#pragma once

#include <math.h>

#include "judge/campaign/campaign.h"
#include "judge/campaign/sample.h"

/* A label that counts, with the values it takes. */
struct axis {
    const char *key;
    /* Numbers ascend. Of words, one such as "old" comes first, and the rest as they appeared.
     * "" stands for runs that lack the label. */
    string_vec values;
    double *numbers;    /* NULL unless all values are numbers */
    bool is_parallel;   /* it counts threads or workers */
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
