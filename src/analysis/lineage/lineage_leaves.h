/* What the leaves of a lineage trace stand for. */
#pragma once

#include "base/writer.h"
#include "ir/lineage.h"

/* Writes `0.001`, `"rows"`, `zeros(10 x 1)`: all that decides the value, and none of the noise
 * (thread counts, block sizes, generated names). Returns false if leaves with this same label may
 * yet differ, as two random matrices without a seed do. */
bool lineage_write_leaf(struct writer *out, const struct lineage *lineage,
                        const struct lineage_item *leaf);

/* A number, a string or a boolean; not a variable. */
bool lineage_is_constant(const struct lineage *lineage, const struct lineage_item *item);
