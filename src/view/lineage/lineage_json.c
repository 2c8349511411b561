#include "view/lineage/lineage_json.h"

#include "base/text.h"
#include "ir/lineage.h"

static void put_operands(struct json *json, const struct lineage *lineage,
                         const struct lineage_item *item) {
    json_open_array(json, "operands");
    for (uint32_t at = 0; at < item->count; at++) {
        const struct lineage_operand *operand = &lineage->operands.items[item->first + at];
        json_open_object(json, NULL);
        json_put_string(json, "value", lineage_text(lineage, operand->value));
        if (operand->data_type) {
            json_put_string(json, "data_type", lineage_text(lineage, operand->data_type));
            json_put_string(json, "value_type", lineage_text(lineage, operand->value_type));
        }
        if (operand->is_literal)
            json_put_bool(json, "literal",
                          text_equal(lineage_text(lineage, operand->is_literal), "true"));
        json_close(json);
    }
    json_close(json);
}

static void put_item(struct json *json, const struct lineage *lineage,
                     const struct lineage_dag *dag, const struct lineage_item *item) {
    static const char *const kinds[] = {[LINEAGE_LITERAL] = "literal",
                                        [LINEAGE_CREATION] = "creation",
                                        [LINEAGE_INSTRUCTION] = "instruction",
                                        [LINEAGE_DEDUP] = "dedup"};
    json_open_row(json, NULL);
    json_put_integer(json, "id", item->id);
    json_put_integer(json, "line", item->line);
    json_put_string(json, "kind", kinds[item->kind]);
    json_put_nonempty(json, "name", lineage_text(lineage, item->name));
    if (lineage_is_leaf(item)) {
        put_operands(json, lineage, item);
    } else {
        json_open_array(json, "inputs");
        for (uint32_t at = 0; at < item->count; at++)
            json_put_integer(json, NULL, dag->items.items[lineage_input(dag, item, at)].id);
        json_close(json);
    }
    if (item->bits != LINEAGE_NO_BITS)
        json_put_integer(json, "bits", item->bits);
    json_close(json);
}

static void put_dag(struct json *json, struct arena *arena, const struct lineage *lineage,
                    const struct lineage_dag *dag) {
    struct arena *scratch = arena_child(arena);
    index_vec order = lineage_printed_order(scratch, dag);
    json_open_array(json, "trace");
    VEC_EACH (index, order)
        put_item(json, lineage, dag, &dag->items.items[*index]);
    json_close(json);
    arena_destroy(scratch);
}

void lineage_summary_json(struct json *json, struct arena *arena, const struct section *section) {
    (void)arena;
    json_put_integer(json, "items", section->lineage->printed);
}

void lineage_full_json(struct json *json, struct arena *arena, const struct section *section) {
    const struct lineage *lineage = section->lineage;
    lineage_summary_json(json, arena, section);
    put_dag(json, arena, lineage, &lineage->trace);
    JSON_OBJECTS (json, "patches", patch, lineage->patches) {
        json_put_string(json, "name", lineage_text(lineage, patch->name));
        json_put_integer(json, "line", patch->line);
        put_dag(json, arena, lineage, &patch->dag);
    }
    JSON_ROWS (json, "unread", unread, lineage->unread) {
        json_put_integer(json, "line", unread->line);
        json_put_string(json, "text", lineage_text(lineage, unread->text));
    }
}
