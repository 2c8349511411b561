/* An operation of a lineage trace as a script would spell it. */
#include "view/lineage/lineage_listing.h"

#include "systemds/opcodes.h"

static const struct opcode *opcode_of(const struct lineage *lineage,
                                      const struct lineage_item *item) {
    bool known = item->kind != LINEAGE_DEDUP;
    return &opcode_table[known ? opcode_find(lineage_text(lineage, item->name)) : UNKNOWN_OPCODE];
}

const char *lineage_operator(const struct lineage *lineage, const struct lineage_item *item) {
    const char *display = opcode_of(lineage, item)->display;
    return display ? display : lineage_text(lineage, item->name);
}

bool lineage_is_heavy(const struct lineage *lineage, const struct lineage_item *item) {
    return opcode_has(opcode_of(lineage, item), OPCODE_HEAVY);
}

/* With "@" for a sign. NULL if it is written as a call. */
static const char *formula_of(const struct opcode *opcode, const char *printed,
                              const struct lineage_item *item) {
    if (item->kind != LINEAGE_INSTRUCTION || !opcode->precedence ||
        !text_equal(opcode->name, printed))
        return NULL;
    if (opcode_is_infix(opcode) && item->count == 2)
        return "#0 @ #1";
    return item->count == opcode_formula_inputs(opcode) ? opcode->formula : NULL;
}

void lineage_write_operation(struct writer *out, const struct lineage *lineage,
                             const struct lineage_item *item, unsigned binding,
                             lineage_input_writer *write_input, void *context) {
    const struct opcode *opcode = opcode_of(lineage, item);
    const char *printed = lineage_text(lineage, item->name);
    const char *name = opcode->display ? opcode->display : printed;
    const char *formula = formula_of(opcode, printed, item);
    if (!formula) {
        write_text(out, item->kind == LINEAGE_DEDUP ? "dedup_" : "");
        /* A sign in front of a list says less than the opcode: mapmm(a, b), not %*%(a, b). */
        write_text(out, is_ascii_letter(*name) ? name : printed);
        for (uint32_t at = 0; at < item->count; at++) {
            write_text(out, at ? ", " : "(");
            write_input(context, at, 0);
        }
        write_char(out, ')');
        return;
    }
    write_text(out, opcode->precedence < binding ? "(" : "");
    for (const char *at = formula; *at; at++) {
        if (*at == '#') {
            uint32_t position = (uint32_t)(*++at - '0');
            write_input(context, position, opcode_input_binding(opcode, position));
        } else if (*at == '@') {
            write_text(out, name);
        } else {
            write_char(out, *at);
        }
    }
    write_text(out, opcode->precedence < binding ? ")" : "");
}

struct statement_writer {
    struct writer *out;
    const struct lineage_values *values;
    const struct lineage_item *item;
};

static void write_plain_input(void *context, uint32_t position, unsigned binding) {
    const struct statement_writer *writer = context;
    uint32_t index = lineage_input(writer->values->dag, writer->item, position);
    const struct lineage_item *input = value_item(writer->values, index);
    (void)binding;
    if (input->kind == LINEAGE_LITERAL)
        write_text(writer->out, text_shorten(writer->out->arena,
                                             lineage_label(writer->values, index), LONGEST_LABEL));
    else
        write_format(writer->out, "%%%" PRId64, input->id);
}

const char *lineage_statement(struct arena *arena, const struct lineage_values *values,
                              uint32_t item) {
    const struct lineage_item *found = value_item(values, item);
    if (found->kind == LINEAGE_CREATION)
        return arena_format(arena, "%%%" PRId64 " = %s", found->id, lineage_label(values, item));
    if (lineage_is_leaf(found))
        return lineage_label(values, item);
    struct writer *out = writer_to_memory(arena);
    write_format(out, "%%%" PRId64 " = ", found->id);
    lineage_write_operation(out, values->lineage, found, 0, write_plain_input,
                            &(struct statement_writer){out, values, found});
    return writer_text(out);
}
