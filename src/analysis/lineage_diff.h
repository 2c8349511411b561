/* What differs between two lineage traces. Ids, the order of printing and deduplication are no
 * difference. */
#pragma once

#include "ir/dump.h"

struct lineage_diff;

/* Both are lineage sections. */
const struct lineage_diff *lineage_diff(struct arena *arena, const struct section *before,
                                        const struct section *after);

bool lineage_diff_is_same(const struct lineage_diff *diff);
