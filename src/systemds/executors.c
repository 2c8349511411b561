#include "systemds/executors.h"

#include "systemds/opcodes.h"
#include "systemds/value.h"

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
