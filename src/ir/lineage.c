#include "ir/lineage.h"

#include "base/text.h"
#include "base/units.h"

const struct lineage_patch *lineage_patch_of(const struct lineage *lineage,
                                             const struct lineage_item *item) {
    if (item->kind != LINEAGE_DEDUP || !lineage->patch_of)
        return NULL;
    uint32_t patch = lineage->patch_of[item->name];
    return patch == NO_INDEX ? NULL : &lineage->patches.items[patch];
}

uint32_t lineage_parameter(const struct lineage *lineage, const struct lineage_item *item) {
    const char *name = lineage_text(lineage, item->name);
    int64_t number;
    if (!text_starts_with(name, "IN#") || !parse_integer(name + 3, strlen(name + 3), &number))
        return NO_INDEX;
    return number >= 0 && number < INT32_MAX ? (uint32_t)number : NO_INDEX;
}

static int compare_keys(const void *a, const void *b) {
    return ORDER(*(const uint64_t *)a, *(const uint64_t *)b);
}

index_vec lineage_printed_order(struct arena *arena, const struct lineage_dag *dag) {
    index_vec order = {0};
    for (uint32_t at = 0; at < dag->items.count; at++)
        if (dag->items.items[at].kind != LINEAGE_MISSING)
            VEC_PUSH(arena, order, at);
    if (!dag->reordered)
        return order;
    uint64_t *keys = NEW_ARRAY(arena, uint64_t, order.count);
    for (uint32_t at = 0; at < order.count; at++)
        keys[at] = (uint64_t)dag->items.items[order.items[at]].line << 32 | order.items[at];
    sort_items(keys, order.count, sizeof *keys, compare_keys);
    for (uint32_t at = 0; at < order.count; at++)
        order.items[at] = (uint32_t)keys[at];
    return order;
}

struct visit {
    uint32_t item, next_input;
};

/* Fills `place` with each item's new index, or returns an item on a cycle. */
static uint32_t place_items(struct arena *arena, const struct lineage_dag *dag, uint32_t *place) {
    bool *entered = NEW_ARRAY(arena, bool, dag->items.count);
    VEC(struct visit) path = {0};
    uint32_t placed = 0;
    for (uint32_t start = 0; start < dag->items.count; start++) {
        if (!entered[start])
            VEC_PUSH(arena, path, (struct visit){start, 0});
        while (path.count) {
            struct visit *visit = &VEC_LAST(path);
            const struct lineage_item *item = &dag->items.items[visit->item];
            entered[visit->item] = true;
            if (visit->next_input == lineage_input_count(item)) {
                place[visit->item] = placed++;
                path.count--;
                continue;
            }
            uint32_t input = lineage_input(dag, item, visit->next_input++);
            if (!entered[input])
                VEC_PUSH(arena, path, (struct visit){input, 0});
            else if (place[input] == NO_INDEX)
                return input;
        }
    }
    return NO_INDEX;
}

static void move_items(struct lineage_dag *dag, uint32_t *place) {
    VEC_EACH (input, dag->inputs)
        *input = place[*input];
    if (dag->result != NO_INDEX)
        dag->result = place[dag->result];
    for (uint32_t at = 0; at < dag->items.count; at++)
        while (place[at] != at) {
            uint32_t to = place[at];
            struct lineage_item displaced = dag->items.items[to];
            dag->items.items[to] = dag->items.items[at];
            dag->items.items[at] = displaced;
            place[at] = place[to];
            place[to] = to;
        }
    dag->reordered = true;
}

uint32_t lineage_sort(struct arena *arena, struct lineage_dag *dag) {
    struct arena *scratch = arena_child(arena);
    uint32_t *place = arena_indices(scratch, dag->items.count);
    uint32_t on_cycle = place_items(scratch, dag, place);
    if (on_cycle == NO_INDEX)
        move_items(dag, place);
    arena_destroy(scratch);
    return on_cycle;
}
