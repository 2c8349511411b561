#include "analysis/trace/trace_time.h"

static void add_cost(struct cost *sum, struct cost more) {
    sum->samples += more.samples;
    sum->ns += more.ns;
}

static bool is_nothing(struct cost cost) {
    return cost.samples == 0 && cost.ns == 0;
}

/* Places each frame after its parent and the subtrees of its longer-running siblings. A parent runs
 * at least as long and has the lower index, so it is ranked first. */
static void order_tree(struct arena *arena, struct arena *scratch, struct trace_calls *calls) {
    const struct trace *trace = calls->times->trace;
    struct cost *inclusive = NEW_ARRAY(scratch, struct cost, trace->frames.count);
    uint32_t *size = NEW_ARRAY(scratch, uint32_t, trace->frames.count);
    ranked_vec ranked = {0};
    for (uint32_t at = trace->frames.count; at-- > 0;) {
        uint32_t parent = trace->frames.items[at].parent;
        add_cost(&inclusive[at], calls->times->self[at]);
        if (is_nothing(inclusive[at]))
            continue;
        size[at]++;
        VEC_PUSH(scratch, ranked, (struct ranked){inclusive[at].ns, at});
        if (parent != NO_INDEX) {
            add_cost(&inclusive[parent], inclusive[at]);
            size[parent] += size[at];
        }
    }
    VEC_SORT(ranked, heaviest_first);
    calls->tree.items = NEW_ARRAY(arena, struct tree_node, ranked.count);
    calls->tree.count = calls->tree.capacity = ranked.count;
    uint32_t *node_of = NEW_ARRAY(scratch, uint32_t, trace->frames.count);
    uint32_t *next_child = NEW_ARRAY(scratch, uint32_t, trace->frames.count), next_root = 0;
    VEC_EACH (entry, ranked) {
        uint32_t frame = entry->index, parent = trace->frames.items[frame].parent;
        uint32_t *next = parent == NO_INDEX ? &next_root : &next_child[parent];
        node_of[frame] = *next;
        next_child[frame] = *next + 1;
        *next += size[frame];
        struct tree_node *node = &calls->tree.items[node_of[frame]];
        *node = (struct tree_node){frame,           NO_INDEX, 0, *next, calls->times->self[frame],
                                   inclusive[frame]};
        if (parent == NO_INDEX) {
            calls->total_ns += node->inclusive.ns;
        } else {
            node->parent = node_of[parent];
            node->depth = calls->tree.items[node->parent].depth + 1;
        }
    }
}

/* Adds a node unless it lies below one that was added before, whose cost includes it. */
static void add_outermost(struct cost *sum, uint32_t *covered_until, uint32_t index,
                          const struct tree_node *node) {
    if (index < *covered_until)
        return;
    add_cost(sum, node->inclusive);
    *covered_until = node->end;
}

static int by_self_time(const void *left, const void *right) {
    const struct procedure_cost *a = left, *b = right;
    return FIRST_ORDER(ORDER(b->self.ns, a->self.ns),
                       strcmp(a->procedure->name, b->procedure->name));
}

static void sum_procedures(struct arena *arena, struct arena *scratch, struct trace_calls *calls,
                           bool merge_nameless) {
    const struct trace *trace = calls->times->trace;
    struct procedure_cost *costs =
        NEW_ARRAY(scratch, struct procedure_cost, trace->procedures.count);
    uint32_t *procedure_covered = NEW_ARRAY(scratch, uint32_t, trace->procedures.count);
    uint32_t *call_covered = NEW_ARRAY(scratch, uint32_t, calls->tree.count);
    uint32_t *owner = NEW_ARRAY(scratch, uint32_t, calls->tree.count);
    struct map call_of_pair = {.arena = scratch};
    for (uint32_t at = 0; at < calls->tree.count; at++) {
        const struct tree_node *node = &calls->tree.items[at];
        uint32_t caller = node->parent == NO_INDEX ? NO_INDEX : owner[node->parent];
        bool merged = merge_nameless && caller != NO_INDEX &&
                      text_equal(procedure_of(trace, node->frame)->name, "<inline>");
        uint32_t callee = owner[at] = merged ? caller : trace->frames.items[node->frame].procedure;
        add_cost(&costs[callee].self, node->self);
        add_outermost(&costs[callee].inclusive, &procedure_covered[callee], at, node);
        if (merged || caller == NO_INDEX)
            continue;
        uint32_t call = map_number(&call_of_pair, map_pair(caller, callee));
        if (call == calls->calls.count)
            VEC_PUSH(arena, calls->calls, (struct call_cost){caller, callee});
        add_outermost(&calls->calls.items[call].inclusive, &call_covered[call], at, node);
    }
    for (uint32_t at = 0; at < trace->procedures.count; at++)
        if (!is_nothing(costs[at].inclusive))
            VEC_PUSH(arena, calls->procedures,
                     (struct procedure_cost){&trace->procedures.items[at], at, costs[at].self,
                                             costs[at].inclusive});
    VEC_SORT(calls->procedures, by_self_time);
}

struct trace_calls *sum_calls(struct arena *arena, const struct trace_times *times,
                              bool merge_nameless) {
    struct trace_calls *calls = NEW_WITH(arena, struct trace_calls, times);
    struct arena *scratch = arena_child(arena);
    order_tree(arena, scratch, calls);
    sum_procedures(arena, scratch, calls, merge_nameless);
    arena_destroy(scratch);
    return calls;
}
