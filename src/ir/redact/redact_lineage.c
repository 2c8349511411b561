/* Redacts lineage traces and code-generation plans. */
#include "ir/cplan.h"
#include "ir/lineage.h"
#include "ir/redact/aliases.h"

static void replace(struct lineage *lineage, symbol *name, const char *text) {
    *name = symbols_add(&lineage->symbols, text);
}

static void redact_operand(struct redactor *redactor, struct lineage *lineage,
                           struct lineage_operand *operand) {
    const char *text = lineage_text(lineage, operand->value);
    if (text_starts_with(text, "IN#") && is_plain_number(text + strlen("IN#")))
        return; /* a patch's parameter */
    bool is_string = text_equal(lineage_text(lineage, operand->value_type), "STRING");
    replace(lineage, &operand->value, (is_string ? redact_string : redact_word)(redactor, text));
    symbol *types[] = {&operand->data_type, &operand->value_type, &operand->is_literal};
    for (size_t at = 0; at < COUNT_OF(types); at++)
        replace(lineage, types[at], redact_word(redactor, lineage_text(lineage, *types[at])));
}

static void redact_items(struct redactor *redactor, struct lineage *lineage,
                         struct lineage_dag *dag) {
    VEC_EACH (item, dag->items) {
        const char *name = lineage_text(lineage, item->name);
        if (item->kind == LINEAGE_DEDUP)
            replace(lineage, &item->name, alias_of(redactor, ALIAS_PATCH, name));
        else if (lineage_parameter(lineage, item) == NO_INDEX)
            replace(lineage, &item->name, redact_operator(redactor, name, opcode_is_listed(name)));
    }
}

void redact_lineage(struct redactor *redactor, struct arena *arena, struct lineage *lineage) {
    VEC_EACH (operand, lineage->operands)
        redact_operand(redactor, lineage, operand);
    redact_items(redactor, lineage, &lineage->trace);
    VEC_EACH (patch, lineage->patches) {
        replace(lineage, &patch->name,
                alias_of(redactor, ALIAS_PATCH, lineage_text(lineage, patch->name)));
        redact_items(redactor, lineage, &patch->dag);
    }
    lineage->patch_of = arena_indices(arena, lineage->symbols.entries.count);
    for (uint32_t at = lineage->patches.count; at-- > 0;)
        lineage->patch_of[lineage->patches.items[at].name] = at;
    lineage->unread.count = 0;
}

/* Generated code calls its inputs a, b[0] and scalars[0]. */
static const char *redact_leaf(struct redactor *redactor, const char *text) {
    const char *index = past_any(text, WORD_LIST("b[", "scalars["));
    bool is_generated = index && text_equal(index + strspn(index, DECIMAL_DIGITS), "]");
    return is_generated || text_equal(text, "a") ? text : redact_word(redactor, text);
}

static void keep_if_known(struct redactor *redactor, const char **text) {
    if (*text && (*text)[known_words_length(redactor, WORDS_OF_GENERATED_CODE, *text)])
        *text = alias_of(redactor, ALIAS_OPERATOR, *text);
}

void redact_cplan(struct redactor *redactor, struct cplan *cplan) {
    keep_if_known(redactor, &cplan->class_name);
    keep_if_known(redactor, &cplan->pattern);
    VEC_EACH (property, cplan->properties) {
        keep_if_known(redactor, &property->name);
        keep_if_known(redactor, &property->value);
    }
    VEC_EACH (parameter, cplan->parameters)
        *parameter = redact_leaf(redactor, *parameter);
    VEC_EACH (node, cplan->nodes) {
        keep_if_known(redactor, &node->opcode);
        if (node->data)
            node->data = redact_leaf(redactor, node->data);
    }
    cplan->unread.count = 0;
}
