/* What a reader can explore of one plan: its functions, blocks and operations as one list of
 * items, with their graphs. However large the plan, the amount is bounded. */
#pragma once

#include "rules/findings.h"
#include "view/picture/plan_graph.h"

/* Has the document, whose format must be interactive, end in an exploration of its subject. */
struct document *make_explorable(struct document *document);

enum { MAX_EXPLORER_ITEMS = 20000, SMALLEST_HEAP_MB = 128 };

/* From this heap on, up to the next step. */
struct heap_step {
    double heap_mb;
    uint32_t distributed, moved;
};

/* The operations in a part of the plan. The page shows these counts, and makes none. */
struct tally {
    uint32_t operations;
    uint32_t distributed, distributed_when_run; /* work */
    uint32_t in_loops, of_unknown_size;
    uint32_t may_leave;          /* local work that a smaller heap distributes */
    struct tally *outer;         /* NULL for that of the plan */
    VEC(struct heap_step) steps; /* from a heap of 0; none if no heap moves any work */
};

struct explorer_item {
    enum item_kind { ITEM_FUNCTION, ITEM_BLOCK, ITEM_OPERATION, ITEM_ASSIGNMENT } kind;
    uint32_t index;     /* in plan->functions, blocks or ops */
    uint32_t parent;    /* an item, or NO_INDEX */
    uint32_t last_line; /* of the dump, for a function or a block */
    bool partial;       /* some of what it holds is left out */
    struct tally tally; /* of a function or a block */
};

/* Whose parts a graph draws. */
struct graph_scope {
    uint32_t item;     /* the function or block that is or holds them; NO_INDEX for the calls */
    uint32_t parent;   /* the graph in which they are folded, or NO_INDEX */
    const char *title; /* of that fold */
    bool is_of_script; /* it draws statements, and has no item */
};

struct explorer {
    struct arena *arena;
    struct subject subject;
    struct model *model;
    struct describer *describer;
    finding_vec findings;  /* of the whole dump */
    uint32_t failed_op;    /* or NO_INDEX */
    uint32_t failure_line; /* where its error starts in the dump */
    /* With the subject's overlay, or the failure and the times. */
    const struct plan_weights *weights;

    /* In the order of a tree, the main program first; without bookkeeping or unoptimized copies. */
    VEC(struct explorer_item) items;
    uint32_t *item_of_function, *item_of_block, *item_of_op; /* NO_INDEX where there is none */
    struct tally tally;
    bool partial;
    uint64_t drawing_cost; /* so far, in nodes */

    graph_vec graphs;
    VEC(struct graph_scope) scopes; /* one for each graph */
};

static inline uint32_t item_of(const struct explorer *explorer, uint32_t op) {
    return op == NO_INDEX ? NO_INDEX : explorer->item_of_op[op];
}

/* Of a plan too large to keep whole, the dump `lines` are kept first. */
struct explorer *explorer_create(struct arena *arena, struct subject subject, index_vec lines);

/* Fills in the tallies. */
void explorer_count(struct explorer *explorer);

/* Draws the script, the calls, each function, and then what each fold holds, the most needed first,
 * until they would take too long to lay out. */
void explorer_draw(struct explorer *explorer);

/* PlanData of web/data.js. */
const char *explorer_json(const struct explorer *explorer);

/* Its key "script", for a plan that has one. */
void explorer_script_json(struct json *json, const struct explorer *explorer);

/* The heap from which it is local, if one that is worth trying moves it; else UNKNOWN. */
double explorer_local_heap(struct model *model, uint32_t op);
