/* Sizes and counts, in the words that every output uses for them. */
#pragma once

#include "base/units.h"
#include "ir/plan.h"

/* Of an operation's result: "1.5 GB", "up to 763 MB"; "" for a scalar and an unknown size. */
struct quantity describe_size(const struct plan *plan, uint32_t op);

/* "hops" or "instruction": what `struct counts` counts. "Operations" are those that do work. */
const char *name_operations(const struct plan *plan, uint32_t count);
