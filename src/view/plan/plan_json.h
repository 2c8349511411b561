/* A plan's keys in JSON. */
#pragma once

#include "base/json.h"
#include "ir/plan.h"
#include "model/model.h"

/* Counts, calls and the fingerprint. */
void plan_summary_json(struct json *json, struct model *model);

/* The whole IR, as flat lists that refer to each other by position. */
void plan_full_json(struct json *json, struct model *model);
