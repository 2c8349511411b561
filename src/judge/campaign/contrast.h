/* One group against another: how much faster, how surely, and why. */
#pragma once

#include "judge/campaign/groups.h"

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
