/* A plan's keys in JSON. */
#pragma once

#include "base/json.h"
#include "ir/dump.h"

/* Counts, calls and the fingerprint. */
void plan_summary_json(struct json *json, struct arena *arena, const struct section *section);

/* The whole IR, as flat lists that refer to each other by position. */
void plan_full_json(struct json *json, struct arena *arena, const struct section *section);
