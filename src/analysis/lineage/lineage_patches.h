/* A deduplicated lineage trace as it would be without deduplication. */
#pragma once

#include "ir/lineage.h"

/* The trace with each dedup item replaced by its patch, whose items keep their ids and take the
 * dedup item's line. It is the trace itself if there is nothing to replace, or if it would grow
 * out of proportion. Inputs that a patch ignores stay behind, unused. */
const struct lineage_dag *lineage_expand(struct arena *arena, const struct lineage *lineage);

/* The operations in the order in which they ran, which is that of their ids. Where the ids
 * contradict the data flow, in the graph's own order. `*sorted` says whether the two differ. */
index_vec lineage_execution_order(struct arena *arena, const struct lineage_dag *dag, bool *sorted);
