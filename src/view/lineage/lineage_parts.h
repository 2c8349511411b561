/* What of a lineage trace the reader asked to see. */
#pragma once

#include "view/lineage/lineage_listing.h"

/* The trace, or a patch that is shown as a function because it was not put in place. */
struct lineage_part {
    const struct lineage_patch *patch; /* NULL for the trace */
    const struct lineage_listing *listing;
};

typedef VEC(struct lineage_part) lineage_part_vec;

/* The trace is first. A focus that matches nothing is a usage error. */
lineage_part_vec lineage_parts(struct arena *arena, const struct section *section,
                               const struct view_options *options, enum listing_style style);

const char *lineage_headline(struct arena *arena, const struct section *section);

/* A sentence on the values that are computed more than once. */
const char *lineage_reuse_verdict(struct arena *arena, const struct lineage_listing *listing);

struct graph *lineage_graph(struct arena *arena, const struct section *section,
                            const struct view_options *options);
