/* A deduplicated lineage trace as it would be without deduplication. */
#include "analysis/lineage/lineage_values.h"

/* An expanded trace may have this many items and inputs for each printed one, and so many more. */
enum { GROWTH = 4, ALLOWANCE = 1 << 22 };

lineage_items lineage_operations(struct arena *arena, const struct lineage_dag *dag,
                                 const bool *kept) {
    lineage_items order = {0};
    VEC_EACH (item, dag->items)
        if (!lineage_is_leaf(item) && (!kept || kept[VEC_INDEX(dag->items, item)]))
            VEC_PUSH(arena, order, item);
    return order;
}

static int by_id(const void *left, const void *right) {
    const struct lineage_item *const *a = left, *const *b = right;
    return FIRST_ORDER(ORDER((*a)->id, (*b)->id), ORDER(*a, *b));
}

static bool ids_follow_flow(const struct lineage_dag *dag) {
    VEC_EACH (item, dag->items)
        for (uint32_t at = 0; at < lineage_input_count(item); at++) {
            const struct lineage_item *input = lineage_input_item(dag, item, at);
            if (!lineage_is_leaf(input) && input->id >= item->id)
                return false;
        }
    return true;
}

bool lineage_sort_as_run(const struct lineage_dag *dag, lineage_items order) {
    bool ascending = true;
    for (uint32_t at = 1; at < order.count; at++)
        ascending &= order.items[at - 1]->id < order.items[at]->id;
    if (ascending || !ids_follow_flow(dag))
        return false;
    VEC_SORT(order, by_id);
    return true;
}

struct expander {
    struct arena *arena;
    const struct lineage *lineage;
    struct lineage_dag *out;
    uint32_t *copy_of;        /* per item of the trace */
    uint32_t **patch_copy_of; /* per patch and item: its latest copy */
    /* The patches of one iteration, one for each variable, print what they share again. */
    const struct lineage_item *iteration;
    struct map copy_by_id;
};

static const struct lineage_patch *usable_patch(const struct lineage *lineage,
                                                const struct lineage_item *item) {
    const struct lineage_patch *patch = lineage_patch_of(lineage, item);
    bool usable = patch && patch->dag.result != NO_INDEX && patch->parameters <= item->count;
    return usable ? patch : NULL;
}

static bool is_worth_expanding(const struct lineage *lineage) {
    uint64_t added = 0;
    VEC_EACH (item, lineage->trace.items) {
        const struct lineage_patch *patch = usable_patch(lineage, item);
        added += patch ? (uint64_t)patch->dag.items.count + patch->dag.inputs.count : 0;
    }
    uint64_t printed = (uint64_t)lineage->trace.items.count + lineage->trace.inputs.count;
    return added && added <= GROWTH * printed + ALLOWANCE;
}

static bool same_inputs(const struct lineage_dag *dag, const struct lineage_item *a,
                        const struct lineage_item *b) {
    return a->count == b->count &&
           !memcmp(&dag->inputs.items[a->first], &dag->inputs.items[b->first],
                   a->count * sizeof(uint32_t));
}

static uint32_t copy_item(struct expander *expander, const struct lineage_dag *from,
                          const struct lineage_item *item, const uint32_t *copy_of) {
    struct lineage_dag *out = expander->out;
    struct lineage_item copy = *item;
    if (!lineage_is_leaf(item))
        copy.first = out->inputs.count;
    for (uint32_t at = 0; at < lineage_input_count(item); at++)
        VEC_PUSH(expander->arena, out->inputs, copy_of[lineage_input(from, item, at)]);
    VEC_PUSH(expander->arena, out->items, copy);
    return out->items.count - 1;
}

static uint32_t copy_operation(struct expander *expander, const struct lineage_dag *body,
                               const struct lineage_item *item, const uint32_t *copy_of) {
    struct lineage_dag *out = expander->out;
    uint32_t earlier = map_get(&expander->copy_by_id, (uint64_t)item->id);
    uint32_t copy = copy_item(expander, body, item, copy_of);
    if (earlier != NO_INDEX && out->items.items[earlier].name == item->name &&
        same_inputs(out, &out->items.items[earlier], &VEC_LAST(out->items))) {
        out->inputs.count -= item->count;
        out->items.count--;
        return earlier;
    }
    VEC_LAST(out->items).line = expander->iteration->line;
    map_put(&expander->copy_by_id, (uint64_t)item->id, copy);
    return copy;
}

static uint32_t apply_patch(struct expander *expander, const struct lineage_patch *patch,
                            const struct lineage_item *call) {
    const struct lineage *lineage = expander->lineage;
    uint32_t *copy_of = expander->patch_copy_of[patch - lineage->patches.items];
    uint32_t first_new = expander->out->items.count;
    if (!expander->iteration || !same_inputs(&lineage->trace, expander->iteration, call))
        map_clear(&expander->copy_by_id);
    expander->iteration = call;
    for (uint32_t at = 0; at < patch->dag.items.count; at++) {
        const struct lineage_item *item = &patch->dag.items.items[at];
        uint32_t parameter = lineage_parameter(lineage, item);
        if (parameter != NO_INDEX)
            copy_of[at] = expander->copy_of[lineage_input(&lineage->trace, call, parameter)];
        else if (!lineage_is_leaf(item))
            copy_of[at] = copy_operation(expander, &patch->dag, item, copy_of);
        else if (copy_of[at] == NO_INDEX)
            copy_of[at] = copy_item(expander, &patch->dag, item, copy_of);
    }
    uint32_t result = copy_of[patch->dag.result];
    if (result >= first_new)
        expander->out->items.items[result].id = call->id;
    return result;
}

const struct lineage_dag *lineage_expand(struct arena *arena, const struct lineage *lineage) {
    const struct lineage_dag *trace = &lineage->trace;
    if (!lineage->patches.count || !is_worth_expanding(lineage))
        return trace;
    struct arena *scratch = arena_child(arena);
    struct expander expander = {arena,
                                lineage,
                                .out = NEW(arena, struct lineage_dag),
                                .copy_of = arena_indices(scratch, trace->items.count),
                                .patch_copy_of =
                                    NEW_ARRAY(scratch, uint32_t *, lineage->patches.count),
                                .copy_by_id.arena = scratch};
    for (uint32_t at = 0; at < lineage->patches.count; at++)
        expander.patch_copy_of[at] =
            arena_indices(scratch, lineage->patches.items[at].dag.items.count);
    for (uint32_t at = 0; at < trace->items.count; at++)
        if (lineage_is_leaf(&trace->items.items[at]))
            expander.copy_of[at] = copy_item(&expander, trace, &trace->items.items[at], NULL);
    lineage_items order = lineage_operations(scratch, trace, NULL);
    lineage_sort_as_run(trace, order);
    VEC_EACH (item, order) {
        const struct lineage_patch *patch = usable_patch(lineage, *item);
        expander.copy_of[VEC_INDEX(trace->items, *item)] =
            patch ? apply_patch(&expander, patch, *item)
                  : copy_item(&expander, trace, *item, expander.copy_of);
    }
    expander.out->result = expander.copy_of[trace->result];
    arena_destroy(scratch);
    return expander.out;
}
