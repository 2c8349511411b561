/* A lineage trace as SystemDS prints it. */
#pragma once

#include "base/writer.h"
#include "ir/lineage.h"

/* Without indentation or a newline. */
void lineage_write_item(struct writer *out, const struct lineage *lineage,
                        const struct lineage_dag *dag, const struct lineage_item *item);

void lineage_write_raw(struct writer *out, const struct lineage *lineage);
