/* How SystemDS divides the JVM's heap, how much of it a run needs, and the words that every output
 * uses for both. docs/memory-model.md has the measurements behind the figures. Heaps are in MB, all
 * else in bytes. */
#pragma once

#include "systemds/value.h"

/* Operations may fill this part of the heap. */
#define BUDGET_SHARE 0.7

/* No advice goes beyond 1 TB. */
#define LARGEST_HEAP_MB (1024.0 * 1024)

/* Spark refuses to start in less. */
#define SMALLEST_SPARK_HEAP_MB 512.0

/* The smallest heap whose budget is at least that. */
double heap_mb_for(double budget);

/* For operations that hold `pinned` at once, with `largest` in one matrix. Computed matrices that
 * no operation uses stay in `buffer_percent` of the heap (0 for the default), or go to disk. */
double heap_mb_to_run(double pinned, double largest, double buffer_percent);

/* No smaller heap can hold them. */
double least_heap_mb(double pinned);

/* What the write buffer holds in the heap that has this budget. */
double buffer_bytes(double budget, double buffer_percent);

/* For that much live data, of which `buffered` was computed rather than read or generated. */
double heap_mb_to_keep(double live, double buffered, double buffer_percent);

/* A round setting with that much: a collector may report less heap than it was given. */
double heap_setting_mb(double heap_mb);

/* "1.5 GB" if known, "~1.5 GB" if inferred, "up to 1.5 GB" for a worst case; and where a part is
 * unknown "at least 1.5 GB", "perhaps 1.5 GB" or "unknown". */
struct quantity describe_bytes(double bytes, enum certainty certainty, bool at_least);

/* "3g" or "384m": a round setting with that many MB and some to spare. */
struct quantity describe_heap_setting(double heap_mb);

/* ": try -Xmx3g", to end a sentence about that heap, or that no machine has so much. */
const char *suggest_heap(struct arena *arena, double heap_mb);

/* The same for a program on the Python API. */
const char *suggest_python_heap(struct arena *arena, double heap_mb);

/* Spark's executors. Their heaps are in bytes too. */

/* One task takes so much of a matrix. */
#define PARTITION_BYTES (128 * MEGABYTE)

/* The most that an executor with that heap caches, by Spark's default settings. */
double cache_of_executor(double heap);
double executor_for_cache(double cache);

/* A sparse matrix is cached in a more compact form than it has on the driver. */
double cached_bytes(double rows, double cols, double nonzeros);
