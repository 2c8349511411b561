/* Size against heap: where all is local, which line goes to Spark first, and the peak. */
#pragma once

#include "analysis/script/sweep.h"
#include "base/json.h"
#include "view/map.h"

/* `settings` tells what else the script was planned for. */
void describe_sweep(struct document *document, const struct sweep *sweep, const char *settings);
struct outcome_map sweep_map(struct arena *arena, const struct sweep *sweep, const char *settings);

/* The key "sweep". */
void json_put_sweep(struct json *json, const struct sweep *sweep);
