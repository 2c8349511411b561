/* How SystemDS divides the JVM's heap, and how much of it a run needs. docs/memory-model.md has the
 * measurements behind the figures. Heaps are in MB, all else in bytes. */
#pragma once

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
