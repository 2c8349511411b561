/* Where a plan's estimated work is. */
#pragma once

#include "base/json.h"
#include "ir/script_info.h"
#include "model/model.h"
#include "view/document.h"

/* The total in a line, and what the estimate assumes. */
void describe_work_total(struct document *document, struct model *model);

/* The same, and the lines that do most of it. */
void describe_work_by_line(struct document *document, struct model *model, bool all);

/* The key "work". */
void json_put_plan_work(struct json *json, struct arena *arena, struct model *model);
