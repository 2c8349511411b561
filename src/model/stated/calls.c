#include "model/stated/calls.h"

struct collector {
    struct arena *arena;
    struct call_graph *graph;
    struct map edge_of_pair;
};

static struct call_edge *edge_between(struct collector *collector, uint32_t caller,
                                      uint32_t callee) {
    struct call_graph *graph = collector->graph;
    uint32_t at = map_get(&collector->edge_of_pair, map_pair(caller, callee));
    if (at == NO_INDEX) {
        at = graph->edges.count;
        map_put(&collector->edge_of_pair, map_pair(caller, callee), at);
        VEC_PUSH(collector->arena, graph->edges,
                 (struct call_edge){.caller = caller, .callee = callee, .first_site = NO_INDEX});
    }
    return &graph->edges.items[at];
}

static void add_site(struct collector *collector, const struct plan *plan, uint32_t op,
                     uint32_t callee) {
    const struct block *block = op_block(plan, &plan->ops.items[op]);
    struct call_edge *edge = edge_between(collector, block->function, callee);
    if (edge->sites++ == 0)
        edge->first_site = op;
    if (block->loop_depth > edge->loop_depth)
        edge->loop_depth = block->loop_depth;
}

static void add_sites(struct collector *collector, const struct plan *plan, uint32_t caller) {
    const struct function *function = &plan->functions.items[caller];
    for (uint32_t at = function->first_op, left = function->counts.calls; left; at++) {
        const struct operation *op = &plan->ops.items[at];
        if (op_class_of(op) != OP_CALL)
            continue;
        left--;
        EACH_OPERAND (operand, plan, op)
            if (operand->role == ROLE_CALLEE)
                add_site(collector, plan, at, operand->source);
    }
}

static void add_printed_tree(struct collector *collector, struct arena *scratch,
                             const struct plan *plan) {
    index_vec path = {0};
    VEC_PUSH(scratch, path, plan->main);
    VEC_EACH (entry, plan->call_tree) {
        path.count = entry->depth + 1;
        edge_between(collector, VEC_LAST(path), entry->function);
        VEC_PUSH(scratch, path, entry->function);
    }
}

/* A counting sort by caller, which keeps each caller's edges in their order. */
static void group_edges(struct arena *scratch, struct call_graph *graph, uint32_t functions) {
    struct call_edge *found = NEW_ARRAY(scratch, struct call_edge, graph->edges.count);
    for (uint32_t at = 0; at < graph->edges.count; at++) {
        found[at] = graph->edges.items[at];
        graph->nodes[found[at].caller].end_edge++;
    }
    for (uint32_t at = 0, first = 0; at < functions; at++) {
        uint32_t count = graph->nodes[at].end_edge;
        graph->nodes[at].first_edge = graph->nodes[at].end_edge = first;
        first += count;
    }
    for (uint32_t at = 0; at < graph->edges.count; at++)
        graph->edges.items[graph->nodes[found[at].caller].end_edge++] = found[at];
}

/* Tarjan's strongly connected components, with an explicit stack. */
struct components {
    struct arena *arena;
    struct call_graph *graph;
    uint32_t *visited_at, *lowest, *next_edge, *component;
    index_vec path, open;
    uint32_t visited, finished;
};

static void enter(struct components *search, uint32_t function) {
    search->visited_at[function] = search->lowest[function] = search->visited++;
    search->next_edge[function] = search->graph->nodes[function].first_edge;
    VEC_PUSH(search->arena, search->path, function);
    VEC_PUSH(search->arena, search->open, function);
}

static void search_from(struct components *search, uint32_t root) {
    struct call_graph *graph = search->graph;
    uint32_t *lowest = search->lowest;
    for (enter(search, root); search->path.count;) {
        uint32_t function = VEC_LAST(search->path);
        if (search->next_edge[function] < graph->nodes[function].end_edge) {
            uint32_t callee = graph->edges.items[search->next_edge[function]++].callee;
            if (search->visited_at[callee] == NO_INDEX)
                enter(search, callee);
            else if (search->component[callee] == NO_INDEX)
                lowest[function] = smaller(lowest[function], search->visited_at[callee]);
            continue;
        }
        if (--search->path.count)
            lowest[VEC_LAST(search->path)] =
                smaller(lowest[VEC_LAST(search->path)], lowest[function]);
        while (lowest[function] == search->visited_at[function] &&
               search->component[function] == NO_INDEX) {
            uint32_t member = search->open.items[--search->open.count];
            search->component[member] = function;
            graph->callees_first[search->finished++] = member;
        }
    }
}

static void find_cycles(struct arena *scratch, const struct plan *plan, struct call_graph *graph) {
    uint32_t count = plan->functions.count;
    struct components search = {.arena = scratch,
                                .graph = graph,
                                .visited_at = arena_indices(scratch, count),
                                .lowest = arena_indices(scratch, count),
                                .next_edge = arena_indices(scratch, count),
                                .component = arena_indices(scratch, count)};
    search_from(&search, plan->main);
    for (uint32_t at = 0; at < search.finished; at++)
        graph->nodes[graph->callees_first[at]].reachable = true;
    for (uint32_t at = 0; at < count; at++)
        if (search.visited_at[at] == NO_INDEX)
            search_from(&search, at);
    VEC_EACH (edge, graph->edges) {
        edge->on_cycle = search.component[edge->caller] == search.component[edge->callee];
        graph->nodes[edge->caller].recursive |= edge->on_cycle;
    }
}

static void carry_loop_depth(const struct plan *plan, struct call_graph *graph) {
    for (uint32_t at = plan->functions.count; at-- > 0;) {
        const struct call_node caller = graph->nodes[graph->callees_first[at]];
        VEC_RANGE (edge, graph->edges, caller.first_edge, caller.end_edge) {
            struct call_node *callee = &graph->nodes[edge->callee];
            uint32_t depth = caller.loop_depth + edge->loop_depth;
            /* What is never called cannot put a function that is into a loop. */
            if (depth > callee->loop_depth && caller.reachable == callee->reachable)
                callee->loop_depth = depth;
        }
    }
}

struct call_graph *call_graph_of(struct arena *arena, const struct plan *plan,
                                 const struct named_call *named, uint32_t named_count) {
    struct arena *scratch = arena_child(arena);
    struct call_graph *graph = NEW(arena, struct call_graph);
    struct collector collector = {arena, graph, {.arena = scratch}};
    graph->nodes = NEW_ARRAY(arena, struct call_node, plan->functions.count);
    graph->callees_first = NEW_ARRAY(arena, uint32_t, plan->functions.count);
    for (uint32_t at = 0; at < plan->functions.count; at++)
        if (!plan->functions.items[at].unoptimized)
            add_sites(&collector, plan, at);
    for (uint32_t at = 0; at < named_count; at++)
        if (!plan->functions.items[function_of_op(plan, named[at].op)].unoptimized)
            add_site(&collector, plan, named[at].op, named[at].callee);
    add_printed_tree(&collector, scratch, plan);
    group_edges(scratch, graph, plan->functions.count);
    find_cycles(scratch, plan, graph);
    carry_loop_depth(plan, graph);
    arena_destroy(scratch);
    return graph;
}

/* 0 for no match; the greater, the more exact. */
static int match_quality(const char *key, const char *name, const char *wanted) {
    if (text_equal(key, wanted))
        return 3;
    if (text_equal(name, wanted) || (strstr(wanted, "::") && text_ends_with(key, wanted)))
        return 2;
    return text_equal(builtin_name(name), wanted);
}

uint32_t find_function(struct arena *arena, const struct plan *plan, const char *name) {
    string_vec names = {0};
    uint32_t found = NO_INDEX, rival = NO_INDEX;
    int best = 0;
    for (uint32_t at = 0; at < plan->functions.count; at++) {
        const struct function *function = &plan->functions.items[at];
        if (function->unoptimized)
            continue;
        VEC_PUSH(arena, names, plan_text(plan, function->name));
        int quality = match_quality(plan_text(plan, function->key), VEC_LAST(names), name);
        if (quality == best)
            rival = at;
        if (quality > best) {
            best = quality;
            found = at;
            rival = NO_INDEX;
        }
    }
    if (found == NO_INDEX)
        arena_fail(arena, FAILURE_USAGE, "the plan has no function '%s'%s", name,
                   suggest_names(arena, name, names.items, names.count));
    if (rival != NO_INDEX)
        arena_fail(arena, FAILURE_USAGE, "'%s' names several functions, such as %s and %s", name,
                   plan_text(plan, plan->functions.items[found].key),
                   plan_text(plan, plan->functions.items[rival].key));
    return found;
}
