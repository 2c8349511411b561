/* Charts and laid-out graphs as the JSON that the page draws. web/data.js describes the keys. */
#pragma once

#include "base/json.h"
#include "render/dot.h"
#include "view/document.h"

/* Both write their keys into the open object. */
void html_chart_json(struct json *json, const struct chart *chart);
void html_graph_json(struct json *json, struct arena *arena, struct layout_engine *engine,
                     const struct graph *graph);
void html_flame_json(struct json *json, struct arena *arena, stack_frames frames);
