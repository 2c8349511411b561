#include "view/lineage/lineage_notation.h"

#include <inttypes.h>

#include "base/text.h"
#include "ir/lineage_raw.h"
#include "ir/opcodes.h"

/* In a pattern, "$" is followed by an input's position and the binding that it needs there. */
static const struct notation {
    const char *name;
    uint32_t inputs;
    unsigned binding;
    const char *pattern;
} notations[] = {
    {"||", 2, 1, "$01 | $12"},
    {"&&", 2, 2, "$02 & $13"},
    {"==", 2, 3, "$04 == $14"},
    {"!=", 2, 3, "$04 != $14"},
    {"<", 2, 3, "$04 < $14"},
    {"<=", 2, 3, "$04 <= $14"},
    {">", 2, 3, "$04 > $14"},
    {">=", 2, 3, "$04 >= $14"},
    {"+", 2, 4, "$04 + $15"},
    {"-", 2, 4, "$04 - $15"},
    {"+*", 3, 4, "$04 + $15 * $26"},
    {"-*", 3, 4, "$04 - $15 * $26"},
    {"1-*", 2, 4, "1 - $05 * $16"},
    {"*", 2, 5, "$05 * $16"},
    {"*2", 2, 5, "$05 * $16"},
    {"/", 2, 5, "$05 / $16"},
    {"%%", 2, 5, "$08 %% $18"},
    {"%/%", 2, 5, "$08 %/% $18"},
    {"ba+*", 2, 7, "$07 %*% $18"},
    {"^", 2, 8, "$09 ^ $19"},
    {"^2", 2, 8, "$09 ^ $19"},
    {"sinit", 3, 9, "matrix($20, $00 x $10)"},
    {"rightIndex", 5, 9, "$09[$19:$29, $39:$49]"},
};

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
    enum op_class op_class = opcode_of(lineage, item)->op_class;
    return op_class == OP_PRODUCT || op_class == OP_SOLVE || op_class == OP_NEURAL ||
           op_class == OP_FUSED || op_class == OP_TRANSFORM;
}

static const struct notation *notation_of(const struct lineage *lineage,
                                          const struct lineage_item *item) {
    const char *name = lineage_text(lineage, item->name);
    for (size_t at = 0; item->kind == LINEAGE_INSTRUCTION && at < COUNT_OF(notations); at++)
        if (notations[at].inputs == item->count && notations[at].name[0] == name[0] &&
            text_equal(notations[at].name, name))
            return &notations[at];
    return NULL;
}

void lineage_write_operation(struct writer *out, const struct lineage *lineage,
                             const struct lineage_item *item, unsigned binding,
                             lineage_input_writer *write_input, void *context) {
    const struct notation *notation = notation_of(lineage, item);
    if (!notation) {
        const char *name = lineage_operator(lineage, item);
        write_text(out, item->kind == LINEAGE_DEDUP ? "dedup_" : "");
        /* A sign in front of a list says less than the opcode: mapmm(a, b), not %*%(a, b). */
        write_text(out, (name[0] | ' ') >= 'a' && (name[0] | ' ') <= 'z'
                            ? name
                            : lineage_text(lineage, item->name));
        for (uint32_t at = 0; at < item->count; at++) {
            write_text(out, at ? ", " : "(");
            write_input(context, at, 0);
        }
        write_char(out, ')');
        return;
    }
    write_text(out, notation->binding < binding ? "(" : "");
    for (const char *at = notation->pattern; *at; at++) {
        if (*at == '$') {
            write_input(context, (uint32_t)(at[1] - '0'), (unsigned)(at[2] - '0'));
            at += 2;
        } else {
            write_char(out, *at);
        }
    }
    write_text(out, notation->binding < binding ? ")" : "");
}

struct statement_writer {
    struct writer *out;
    const struct lineage_values *values;
    const struct lineage_item *item;
};

static void write_plain_input(void *context, uint32_t position, unsigned binding) {
    const struct statement_writer *writer = context;
    uint32_t index = lineage_input(writer->values->dag, writer->item, position);
    const struct lineage_item *input = &writer->values->dag->items.items[index];
    (void)binding;
    if (input->kind == LINEAGE_LITERAL)
        write_text(writer->out, text_shorten(writer->out->arena,
                                             lineage_label(writer->values, index), LONGEST_LABEL));
    else
        write_format(writer->out, "%%%" PRId64, input->id);
}

const char *lineage_statement(struct arena *arena, const struct lineage_values *values,
                              uint32_t item) {
    const struct lineage_item *found = &values->dag->items.items[item];
    if (found->kind == LINEAGE_CREATION)
        return arena_format(arena, "%%%" PRId64 " = %s", found->id, lineage_label(values, item));
    if (lineage_is_leaf(found))
        return lineage_label(values, item);
    struct arena *scratch = arena_child(arena);
    struct writer *out = writer_to_memory(scratch);
    write_format(out, "%%%" PRId64 " = ", found->id);
    lineage_write_operation(out, values->lineage, found, 0, write_plain_input,
                            &(struct statement_writer){out, values, found});
    const char *text = writer_take(out, arena);
    arena_destroy(scratch);
    return text;
}

const char *lineage_item_text(struct arena *arena, const struct lineage *lineage,
                              const struct lineage_dag *dag, uint32_t item) {
    struct arena *scratch = arena_child(arena);
    struct writer *out = writer_to_memory(scratch);
    lineage_write_item(out, lineage, dag, &dag->items.items[item]);
    const char *text = writer_take(out, arena);
    arena_destroy(scratch);
    return text;
}
