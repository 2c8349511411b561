/* Repeated measurements of one thing, and whether two such sets differ. */
#pragma once

#include "base/base.h"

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
