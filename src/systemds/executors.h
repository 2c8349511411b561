/* How Spark's executors hold SystemDS's matrices. All is in bytes. */
#pragma once

#include "base/units.h"

/* One task takes so much of a matrix. */
#define PARTITION_BYTES (128 * MEGABYTE)

/* The most that an executor with that heap caches, by Spark's default settings. */
double cache_of_executor(double heap);
double executor_for_cache(double cache);

/* A sparse matrix is cached in a more compact form than it has on the driver. */
double cached_bytes(double rows, double cols, double nonzeros);
