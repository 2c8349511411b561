/* What a reader can explore of one plan: its functions, blocks and operations as one list of
 * items, with their graphs. However large the plan, the amount is bounded. */
#pragma once

#include "analysis/facts.h"
#include "analysis/findings.h"
#include "base/json.h"
#include "view/document.h"
#include "view/graph.h"
#include "view/plan/describe.h"

enum { MAX_EXPLORER_ITEMS = 20000 };

struct explorer_item {
    enum { ITEM_FUNCTION, ITEM_BLOCK, ITEM_OPERATION } kind;
    uint32_t index;     /* in plan->functions, blocks or ops */
    uint32_t parent;    /* an item, or NO_INDEX */
    uint32_t last_line; /* of the dump, for a function or a block */
    bool partial;       /* some of what it holds is left out */
};

struct explorer {
    struct arena *arena;
    struct subject subject;
    const struct plan *plan;
    struct describer *describer;
    const struct call_graph *calls;
    const struct driver_memory *memory;
    finding_vec findings; /* those in this plan */

    /* In the order of a tree, the main program first; without bookkeeping or unoptimized copies. */
    VEC(struct explorer_item) items;
    uint32_t *item_of_function, *item_of_op; /* NO_INDEX where there is none */
    bool partial;
};

/* Of a plan too large to keep whole, the dump `lines` are kept first. */
struct explorer *explorer_create(struct arena *arena, struct subject subject, index_vec lines);

/* The keys of PlanData in web/data.js, into the open object. */
void explorer_json(struct json *json, const struct explorer *explorer);

/* False if nothing of known size lives in memory. */
bool explorer_memory_chart(const struct explorer *explorer, struct chart *chart);

struct explorer_graph {
    const struct graph *graph;
    uint32_t item; /* the function or block that it draws; NO_INDEX for the call graph */
};

/* Gives one graph after another, the most needed first, until they would take too long to lay
 * out. Each is allocated in `arena`. */
struct explorer_graphs *explorer_graphs_of(const struct explorer *explorer);
bool explorer_next_graph(struct explorer_graphs *graphs, struct arena *arena,
                         struct explorer_graph *next);
