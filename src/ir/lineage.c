#include "ir/lineage.h"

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

static int by_line(const void *left, const void *right) {
    const struct lineage_item *const *a = left, *const *b = right;
    return FIRST_ORDER(ORDER((*a)->line, (*b)->line), ORDER(*a, *b));
}

lineage_items lineage_printed_order(struct arena *arena, const struct lineage_dag *dag) {
    lineage_items order = {0};
    VEC_EACH (item, dag->items)
        if (item->kind != LINEAGE_MISSING)
            VEC_PUSH(arena, order, item);
    if (dag->reordered)
        VEC_SORT(order, by_line);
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

uint32_t lineage_sort(struct arena *scratch, struct lineage_dag *dag) {
    uint32_t *place = arena_indices(scratch, dag->items.count);
    uint32_t on_cycle = place_items(scratch, dag, place);
    if (on_cycle != NO_INDEX)
        return on_cycle;
    const struct lineage_item *old =
        arena_duplicate(scratch, dag->items.items, dag->items.count * sizeof *old);
    VEC_EACH (input, dag->inputs)
        *input = place[*input];
    if (dag->result != NO_INDEX)
        dag->result = place[dag->result];
    for (uint32_t at = 0; at < dag->items.count; at++)
        dag->items.items[place[at]] = old[at];
    dag->reordered = true;
    return NO_INDEX;
}

static void write_id(struct writer *out, int64_t id) {
    write_char(out, '(');
    write_integer(out, id);
    write_char(out, ')');
}

static void write_operand(struct writer *out, const struct lineage *lineage,
                          const struct lineage_operand *operand) {
    const symbol parts[] = {operand->data_type, operand->value_type, operand->is_literal};
    write_text(out, lineage_text(lineage, operand->value));
    for (size_t at = 0; at < COUNT_OF(parts) && parts[at]; at++) {
        write_text(out, "·");
        write_text(out, lineage_text(lineage, parts[at]));
    }
}

void lineage_write_item(struct writer *out, const struct lineage *lineage,
                        const struct lineage_dag *dag, const struct lineage_item *item) {
    static const char *const marks[] = {[LINEAGE_LITERAL] = " (L) ",
                                        [LINEAGE_CREATION] = " (C) ",
                                        [LINEAGE_MISSING] = "",
                                        [LINEAGE_INSTRUCTION] = " (I) ",
                                        [LINEAGE_DEDUP] = " (D) dedup_"};
    write_id(out, item->id);
    write_text(out, marks[item->kind]);
    if (lineage_is_leaf(item)) {
        for (uint32_t at = 0; at < item->count; at++) {
            write_text(out, at ? "°" : "");
            write_operand(out, lineage, &lineage->operands.items[item->first + at]);
        }
        return;
    }
    write_text(out, lineage_text(lineage, item->name));
    for (uint32_t at = 0; at < item->count; at++) {
        write_char(out, ' ');
        write_id(out, lineage_input_item(dag, item, at)->id);
    }
    if (item->bits != LINEAGE_NO_BITS)
        write_format(out, " [%d]", item->bits);
}

static void write_dag(struct writer *out, const struct lineage *lineage,
                      const struct lineage_dag *dag, unread_lines *unread) {
    struct arena *scratch = arena_child(out->arena);
    lineage_items order = lineage_printed_order(scratch, dag);
    VEC_EACH (item, order) {
        write_unread_before(out, unread, (*item)->line);
        write_repeated(out, '-', (*item)->dashes);
        lineage_write_item(out, lineage, dag, *item);
        write_char(out, '\n');
    }
    arena_destroy(scratch);
}

void lineage_write_raw(struct writer *out, const struct lineage *lineage) {
    unread_lines unread = lineage->unread;
    write_dag(out, lineage, &lineage->trace, &unread);
    VEC_EACH (patch, lineage->patches) {
        write_unread_before(out, &unread, patch->line);
        write_format(out, "\npatch_%s\n", lineage_text(lineage, patch->name));
        write_dag(out, lineage, &patch->dag, &unread);
    }
    write_unread_before(out, &unread, UINT32_MAX);
}
