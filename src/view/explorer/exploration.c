/* Hands the explorer to a renderer as finished JSON, a chart and graphs. */
#include "view/explorer/explorer.h"
#include "view/memory/memory_view.h"

static const struct exploration *explore(struct document *document) {
    struct arena *arena = document->arena;
    struct exploration *exploration = NEW(arena, struct exploration);
    struct chart *memory = NEW(arena, struct chart);
    if (memory_chart(arena, document->subject.section->model, memory))
        exploration->memory = memory;

    struct explorer *explorer = explorer_create(arena, document->subject, document->lines);
    explorer_draw(explorer);
    VEC_EACH (graph, explorer->graphs)
        VEC_PUSH(arena, exploration->graphs, *graph);

    struct json json = {.out = writer_to_memory(arena)};
    json_open_row(&json, NULL);
    explorer_json(&json, explorer);
    json_close(&json);
    exploration->plan_json = writer_text(json.out);
    return exploration;
}

struct document *make_explorable(struct document *document) {
    document->explore = explore;
    return document;
}
