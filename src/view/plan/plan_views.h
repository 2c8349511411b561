/* The parts that tell of a plan in documents and in JSON. */
#pragma once

#include "model/model.h"
#include "view/document.h"
#include "view/section_view.h"

/* "Runtime plan: 100 local and 5 distributed instructions; budget 1.4 GB, 2 cores" */
const char *plan_headline(struct arena *arena, const struct section *section);

/* A tree of statements for each function, the main program first. */
void describe_plan(struct document *document, const struct section *section,
                   const struct view_options *options);

/* The keys for its counts and calls. */
void plan_summary_json(struct json *json, struct model *model);

/* The whole IR, as flat lists that refer to each other by position. */
void plan_full_json(struct json *json, struct model *model);

/* The call tree, with the distributed work of each function and loop. Unless `all`, a large tree
 * keeps only the branches that lead to such work. */
void describe_calls(struct document *document, struct model *model, bool all);

/* The estimated work in a line, and what the estimate assumes. */
void describe_work_total(struct document *document, struct model *model);

/* The same, and the lines that do most of it. */
void describe_work_by_line(struct document *document, struct model *model, bool all);

/* The key "work". */
void json_put_plan_work(struct json *json, struct arena *arena, struct model *model);

/* Two digits: "0.4 s", "25 s", "9 min", "1.5 h". */
struct quantity describe_duration(double seconds);

/* "about 9 min (3 to 25)" */
const char *describe_forecast(struct arena *arena, struct model *model);

/* The same in a line, with what it rests on. */
void describe_forecast_basis(struct document *document, struct model *model);

/* Writes the key "forecast". */
void json_put_forecast(struct json *json, struct model *model);

/* The few that move the answer most, or `all`; nothing if there are none. */
void describe_assumptions(struct document *document, struct model *model, bool all);

void json_put_assumptions(struct json *json, struct arena *arena, struct model *model);
