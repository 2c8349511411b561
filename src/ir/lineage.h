/* A lineage trace: how one value was computed, as a graph of items. Their text is in `symbols`. */
#pragma once

#include "ir/unread.h"

enum lineage_kind {
    LINEAGE_LITERAL,     /* (L): a constant or a variable; one operand */
    LINEAGE_CREATION,    /* (C): an instruction that reads or generates; an operand per field */
    LINEAGE_MISSING,     /* named as an input, but never printed */
    LINEAGE_INSTRUCTION, /* (I) */
    LINEAGE_DEDUP,       /* (D): a patch, applied to the inputs */
};

enum { LINEAGE_NO_BITS = -1 };

/* value[·DATATYPE·VALUETYPE[·isLiteral]] */
struct lineage_operand {
    symbol value, data_type, value_type, is_literal;
};

struct lineage_item {
    int64_t id;
    uint32_t line; /* 0 if it is missing */
    /* The opcode, the name of a dedup item's patch, or 0 for a literal. A patch's parameters have
     * "IN#0", "IN#1", ... */
    symbol name;
    uint32_t first, count; /* a leaf's operands, or an operation's inputs */
    int32_t bits;          /* the lineage debugger's, or LINEAGE_NO_BITS */
    uint16_t dashes;       /* of indentation */
    uint8_t kind;          /* enum lineage_kind */
};

/* Every item stands after its inputs. That is the order of printing too, unless `reordered`. */
struct lineage_dag {
    VEC(struct lineage_item) items;
    index_vec inputs;
    uint32_t result; /* the item printed last; NO_INDEX if there is none */
    bool reordered;
};

/* One iteration of a loop, printed once. Its parameters stand for a dedup item's inputs. */
struct lineage_patch {
    symbol name;
    uint32_t line;
    uint32_t parameters; /* the highest that it uses, plus one */
    struct lineage_dag dag;
};

struct lineage {
    struct symbols symbols;
    struct lineage_dag trace;
    VEC(struct lineage_patch) patches;
    uint32_t *patch_of; /* by symbol, NO_INDEX for most; may be NULL without patches */
    VEC(struct lineage_operand) operands;
    unread_lines unread;
    uint32_t printed; /* items, those of patches included */
};

static inline bool lineage_is_leaf(const struct lineage_item *item) {
    return item->kind < LINEAGE_INSTRUCTION;
}

static inline uint32_t lineage_input_count(const struct lineage_item *item) {
    return lineage_is_leaf(item) ? 0 : item->count;
}

static inline uint32_t lineage_input(const struct lineage_dag *dag, const struct lineage_item *item,
                                     uint32_t position) {
    return dag->inputs.items[item->first + position];
}

static inline const struct lineage_item *lineage_input_item(const struct lineage_dag *dag,
                                                            const struct lineage_item *item,
                                                            uint32_t position) {
    return &dag->items.items[lineage_input(dag, item, position)];
}

static inline const char *lineage_text(const struct lineage *lineage, symbol text) {
    return symbol_text(&lineage->symbols, text);
}

/* The patch that a dedup item applies; NULL for other items, or if it was not printed. */
const struct lineage_patch *lineage_patch_of(const struct lineage *lineage,
                                             const struct lineage_item *item);

/* n for "IN#n", else NO_INDEX. */
uint32_t lineage_parameter(const struct lineage *lineage, const struct lineage_item *item);

typedef VEC(const struct lineage_item *) lineage_items;

/* The items that were printed, in that order. */
lineage_items lineage_printed_order(struct arena *arena, const struct lineage_dag *dag);

/* Moves each item behind its inputs. Returns NO_INDEX, or leaves the graph as it is and returns
 * an item on a cycle. */
uint32_t lineage_sort(struct arena *scratch, struct lineage_dag *dag);

/* As SystemDS prints them; an item without indentation or a newline. */
void lineage_write_item(struct writer *out, const struct lineage *lineage,
                        const struct lineage_dag *dag, const struct lineage_item *item);
void lineage_write_raw(struct writer *out, const struct lineage *lineage);
