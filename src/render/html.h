/* The parts of a page. */
#pragma once

#include "render/dot.h"
#include "render/render.h"

/* The files under web/, which web/embed.sh turns into C at build time. */
extern const char html_shell[], html_style[], html_script[];

/* The script's SHA-256 in base64: the content security policy lets no other run. */
extern const char html_script_digest[];

/* What the page draws, as objects that web/data.js describes. */
void html_chart_json(struct json *json, const char *key, const struct chart *chart);
void html_graph_json(struct json *json, struct arena *parent, struct layout_engine *engine,
                     const struct graph *graph);
void html_flame_json(struct json *json, struct arena *arena, stack_frames frames);
