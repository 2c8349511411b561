#include "ir/lineage_raw.h"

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
        write_id(out, dag->items.items[lineage_input(dag, item, at)].id);
    }
    if (item->bits != LINEAGE_NO_BITS)
        write_format(out, " [%d]", item->bits);
}

struct printer {
    struct writer *out;
    const struct lineage *lineage;
    uint32_t next_unread;
};

static void write_unread_before(struct printer *printer, uint32_t line) {
    const struct lineage *lineage = printer->lineage;
    for (; printer->next_unread < lineage->unread.count; printer->next_unread++) {
        const struct lineage_unread *unread = &lineage->unread.items[printer->next_unread];
        if (unread->line >= line)
            return;
        write_text(printer->out, lineage_text(lineage, unread->text));
        write_char(printer->out, '\n');
    }
}

static void write_dag(struct printer *printer, const struct lineage_dag *dag) {
    struct arena *scratch = arena_child(printer->out->arena);
    index_vec order = lineage_printed_order(scratch, dag);
    VEC_EACH (index, order) {
        const struct lineage_item *item = &dag->items.items[*index];
        write_unread_before(printer, item->line);
        write_repeated(printer->out, '-', item->dashes);
        lineage_write_item(printer->out, printer->lineage, dag, item);
        write_char(printer->out, '\n');
    }
    arena_destroy(scratch);
}

void lineage_write_raw(struct writer *out, const struct lineage *lineage) {
    struct printer printer = {.out = out, .lineage = lineage};
    write_dag(&printer, &lineage->trace);
    VEC_EACH (patch, lineage->patches) {
        write_unread_before(&printer, patch->line);
        write_format(out, "\npatch_%s\n", lineage_text(lineage, patch->name));
        write_dag(&printer, &patch->dag);
    }
    write_unread_before(&printer, UINT32_MAX);
}
