/* The answer for a compiled script: what it was planned for, its lines, findings and memory. */
#pragma once

#include "rules/findings.h"
#include "view/graph.h"
#include "view/script/line_words.h"
#include "view/section_view.h"

/* The script, the functions of sourced files that it uses, and with `all` the built-in ones.
 * --function and --lines narrow it. Each finding's id stands under its line. */
void list_script(struct document *document, struct model *model, const struct view_options *options,
                 finding_vec findings);

/* The same with what was measured in place of what was planned. */
void list_measured(struct document *document, const struct line_times *times, bool all);

/* Fails if the options ask for lines that there are not. Call it before writing anything. */
void check_listing(struct arena *arena, struct model *model, const struct view_options *options);

/* Unknown for the main program, and for a function that the plan does not use. */
struct location function_named(struct model *model, const char *name);

/* What it was planned for, defaults included: of several machines, the span of each figure. */
const char *describe_machines(struct arena *arena, const struct script_info *script,
                              const struct machine *least, const struct machine *most);
void describe_settings(struct document *document, const struct plan *plan);

const char *script_headline(struct arena *arena, struct model *model);

void describe_script(struct document *document, const struct dump *dump,
                     const struct section *section, const struct view_options *options);

bool can_draw_script(struct model *model);

/* A call's node has in `link.function` the name that opens it as `options->function`. */
struct graph *script_graph(struct arena *arena, struct model *model,
                           const struct view_options *options);

/* The key "script": settings and files, and with `in_full` their lines. */
void json_put_script(struct json *json, struct model *model, bool in_full);
