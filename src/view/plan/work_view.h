/* Where a plan's estimated work is. */
#pragma once

#include "base/json.h"
#include "ir/script_info.h"
#include "view/document.h"

/* The total in a line, and what the estimate assumes. */
void describe_work_total(struct document *document, const struct plan *plan);

/* The same, and the lines that do most of it. */
void describe_work_by_line(struct document *document, const struct plan *plan, bool all);

/* Of a compiled script's lines, from 0 to 1. Built-in functions count at their call. */
struct line_shares {
    struct map index;
    double *shares;
};

struct line_shares line_shares_of(struct arena *arena, const struct plan *plan);
double share_at(const struct line_shares *lines, struct place line);

/* The key "work". */
void json_put_plan_work(struct json *json, struct arena *arena, const struct plan *plan);
