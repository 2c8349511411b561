/* A plan's keys in JSON. */
#pragma once

#include "base/json.h"
#include "ir/plan.h"

/* Counts, calls and the fingerprint. */
void plan_summary_json(struct json *json, const struct plan *plan);

/* The whole IR, as flat lists that refer to each other by position. */
void plan_full_json(struct json *json, const struct plan *plan);
