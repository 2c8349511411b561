/* Places in the script's own files, in words. All of these take a plan without a script too. */
#pragma once

#include "base/json.h"
#include "ir/script_info.h"
#include "model/model.h"

/* "train.dml:12", or "train.dml:12-14" where it may be any of them; "" if unknown. */
const char *describe_source(struct arena *arena, const struct plan *plan, struct location location);

/* The first line's code without its indentation, at most `width` wide; "" if unknown. */
const char *describe_source_text(struct arena *arena, const struct plan *plan,
                                 struct location location, size_t width);

/* How to find an operation: "train.dml:12" in a compiled script, else "@72" in the dump. */
const char *describe_reference(struct arena *arena, struct model *model, uint32_t op);

/* " @72" to follow a place; "" in a compiled script, whose places are exact. */
const char *dump_line_mark(struct arena *arena, const struct plan *plan, uint32_t dump_line);

/* The key "source": file, line, last_line and text, or null. `plan` may be NULL. */
void json_put_source(struct json *json, const struct plan *plan, struct location location);
void json_put_lines(struct json *json, const char *file, uint32_t first, uint32_t last,
                    const char *text);
