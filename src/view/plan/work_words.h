/* Estimated work in words. */
#pragma once

#include "model/model.h"

/* Two digits, which is more than an estimate deserves: "0.41 core-s", "12 core-min". */
struct quantity describe_cost(double cost);

/* "80 GFLOP" */
struct quantity describe_flops(double flops);

/* A number of runs or trips: "3,900", "2.5", "1.0e15". */
struct quantity describe_times(double count);

/* From one amount to another: "+34%", "-8%", "x 50". "" where there was none. */
struct quantity describe_factor(double before, double after);

/* "80 GFLOP, 1.2 GB touched, 11 GB shuffled": the parts that are not 0. */
const char *describe_work(struct arena *arena, const struct work *work);

/* To four digits, so that it is the same on every platform. */
void json_put_cost(struct json *json, const char *key, double cost);

/* Its parts, as keys of the open object. */
void json_put_work(struct json *json, const struct work *work);

/* "finished in 2.31 s", "failed after 0.40 s", ... */
const char *describe_run_end(struct arena *arena, const struct line_times *times);
