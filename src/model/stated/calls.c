#include "model/stated/stated.h"

struct collector {
    struct arena *arena;
    const struct plan *plan;
    VEC(struct call_edge) *edges; /* by caller */
    struct map edge_of_pair;
};

static struct call_edge *edge_between(struct collector *collector, uint32_t caller,
                                      uint32_t callee) {
    uint64_t pair = map_pair(caller, callee);
    if (map_get(&collector->edge_of_pair, pair) == NO_INDEX) {
        map_put(&collector->edge_of_pair, pair, collector->edges[caller].count);
        VEC_PUSH(collector->arena, collector->edges[caller],
                 (struct call_edge){caller, callee, .first_site = NO_INDEX});
    }
    return &collector->edges[caller].items[map_get(&collector->edge_of_pair, pair)];
}

static void add_site(struct collector *collector, uint32_t op, uint32_t callee) {
    const struct block *block = op_block(collector->plan, &collector->plan->ops.items[op]);
    if (collector->plan->functions.items[block->function].unoptimized)
        return;
    struct call_edge *edge = edge_between(collector, block->function, callee);
    if (edge->sites++ == 0)
        edge->first_site = op;
    if (block->loop_depth > edge->loop_depth)
        edge->loop_depth = block->loop_depth;
}

static void add_sites(struct collector *collector, const struct function *function) {
    for (uint32_t at = function->first_op, left = function->counts.calls; left; at++) {
        const struct operation *op = &collector->plan->ops.items[at];
        if (op_class_of(op) != OP_CALL)
            continue;
        left--;
        EACH_OPERAND (operand, collector->plan, op)
            if (operand->role == ROLE_CALLEE)
                add_site(collector, at, operand->source);
    }
}

static void add_printed_tree(struct collector *collector) {
    index_vec path = {0};
    VEC_PUSH(collector->arena, path, collector->plan->main);
    VEC_EACH (entry, collector->plan->call_tree) {
        path.count = entry->depth + 1;
        edge_between(collector, VEC_LAST(path), entry->function);
        VEC_PUSH(collector->arena, path, entry->function);
    }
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
    struct collector collector = {scratch, plan, .edge_of_pair.arena = scratch};
    collector.edges = arena_alloc(scratch, plan->functions.count, sizeof *collector.edges);
    graph->nodes = NEW_ARRAY(arena, struct call_node, plan->functions.count);
    graph->callees_first = NEW_ARRAY(arena, uint32_t, plan->functions.count);
    VEC_EACH (function, plan->functions)
        add_sites(&collector, function);
    for (uint32_t at = 0; at < named_count; at++)
        add_site(&collector, named[at].op, named[at].callee);
    add_printed_tree(&collector);
    for (uint32_t at = 0; at < plan->functions.count; at++) {
        graph->nodes[at].first_edge = graph->edges.count;
        VEC_EACH (edge, collector.edges[at])
            VEC_PUSH(arena, graph->edges, *edge);
        graph->nodes[at].end_edge = graph->edges.count;
    }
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
