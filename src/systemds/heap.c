#include "systemds/heap.h"

#include "systemds/opcodes.h"

/* SystemDS ignores a smaller setting. Beyond the larger, no operation would have room. */
#define LEAST_BUFFER_SHARE 0.15
#define MOST_BUFFER_SHARE 0.95

/* What the JVM and SystemDS hold with no data, and with the room that a collector needs. */
#define IDLE_MB 27
#define WORKING_MB 48

double heap_mb_for(double budget) {
    return ceil(budget / MEGABYTE / BUDGET_SHARE);
}

static double buffer_share(double percent) {
    return fmin(fmax(percent / 100, LEAST_BUFFER_SHARE), MOST_BUFFER_SHARE);
}

/* A matrix is one array, which needs a gap of its own between those that no collector moves. */
double heap_mb_to_run(double pinned, double largest, double buffer_percent) {
    return ceil(((pinned + largest / 2) / MEGABYTE + WORKING_MB) /
                (1 - buffer_share(buffer_percent)));
}

double least_heap_mb(double pinned) {
    return ceil(pinned / MEGABYTE + IDLE_MB);
}

double buffer_bytes(double budget, double buffer_percent) {
    return budget / BUDGET_SHARE * buffer_share(buffer_percent);
}

double heap_mb_to_keep(double live, double buffered, double buffer_percent) {
    return ceil(fmax(1.02 * buffered / buffer_share(buffer_percent) / MEGABYTE,
                     heap_mb_for(live) + WORKING_MB));
}

double heap_setting_mb(double heap_mb) {
    double roomy = heap_mb * 1.05, unit = roomy <= 1024 ? 128 : roomy <= 2048 ? 256 : 1024;
    return ceil(roomy / unit) * unit;
}

struct quantity describe_bytes(double bytes, enum certainty certainty, bool at_least) {
    static const char *const marks[] = {[CERTAINTY_KNOWN] = "",
                                        [CERTAINTY_INFERRED] = "~",
                                        [CERTAINTY_WORST_CASE] = "up to ",
                                        [CERTAINTY_ASSUMED] = "perhaps ",
                                        [CERTAINTY_UNKNOWN] = "perhaps "};
    struct quantity size = {"unknown"};
    if (bytes > 0 || (bytes == 0 && certainty != CERTAINTY_UNKNOWN))
        snprintf(size.text, sizeof size.text, "%s%.32s", at_least ? "at least " : marks[certainty],
                 format_bytes(bytes).text);
    return size;
}

struct quantity describe_heap_setting(double heap_mb) {
    struct quantity text;
    double setting = heap_setting_mb(heap_mb);
    bool is_whole = fmod(setting, 1024) == 0;
    snprintf(text.text, sizeof text.text, "%d%c", (int)(is_whole ? setting / 1024 : setting),
             is_whole ? 'g' : 'm');
    return text;
}

const char *suggest_heap(struct arena *arena, double heap_mb) {
    if (heap_mb > LARGEST_HEAP_MB)
        return ": no machine has that, so the work belongs on the cluster";
    return arena_format(arena, ": try -Xmx%s", describe_heap_setting(heap_mb).text);
}

const char *suggest_python_heap(struct arena *arena, double heap_mb) {
    if (heap_mb > LARGEST_HEAP_MB)
        return ": no machine has that, and the Python API runs on one";
    return arena_format(arena, ": try JAVA_TOOL_OPTIONS=-Xmx%s",
                        describe_heap_setting(heap_mb).text);
}

/* Executors. */

#define RESERVED_BY_SPARK (300 * MEGABYTE)
#define CACHE_SHARE 0.6 /* spark.memory.fraction */

enum { BYTES_PER_NONZERO = 12, BYTES_PER_ROW_OF_BLOCK = 4 };

double cache_of_executor(double heap) {
    return fmax(heap - RESERVED_BY_SPARK, 0) * CACHE_SHARE;
}

double executor_for_cache(double cache) {
    return cache / CACHE_SHARE + RESERVED_BY_SPARK;
}

double cached_bytes(double rows, double cols, double nonzeros) {
    double on_driver = matrix_bytes(rows, cols, nonzeros);
    if (nonzeros >= SPARSE_DENSITY * rows * cols)
        return on_driver;
    /* With fewer non-zeros than rows, a block lists its cells and has no index of rows. */
    double indexed_rows = fmin(rows * ceil(cols / BLOCK_SIZE), nonzeros);
    return fmin(on_driver, BYTES_PER_NONZERO * nonzeros + BYTES_PER_ROW_OF_BLOCK * indexed_rows);
}
