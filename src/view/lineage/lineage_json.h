/* A lineage trace in JSON, item for item. */
#pragma once

#include "base/json.h"
#include "ir/dump.h"

void lineage_summary_json(struct json *json, struct arena *arena, const struct section *section);
void lineage_full_json(struct json *json, struct arena *arena, const struct section *section);
