#include "systemds/fusions.h"

#include "systemds/size_rules.h"

enum part {
    TIMES,
    PLUS,
    MINUS,
    SQUARE,
    PRODUCT,
    DIAGONAL,
    ANY_SUM,
    WHOLE_SUM,
    ROW_SUM,
    COLUMN_SUM
};

enum condition {
    ONE_MATRIX = 1,
    TWO_MATRICES = 2,
    ALL_FULL = 4,
    WITH_VECTOR = 8,
    FIRST = 16,
    SECOND = 32,
    WIDE = 64,
    EQUAL_PARTNER = 128,
};

static const struct fusion {
    enum part own, reader;
    unsigned conditions;
} fusions[] = {
    {TIMES, PLUS, ONE_MATRIX | EQUAL_PARTNER},           /* X + s * Y */
    {TIMES, MINUS, ONE_MATRIX | EQUAL_PARTNER | SECOND}, /* X - s * Y */
    {TIMES, WHOLE_SUM, TWO_MATRICES | ALL_FULL},         /* sum(X * Y) */
    {TIMES, COLUMN_SUM, TWO_MATRICES},                   /* colSums(X * Y) */
    {TIMES, ROW_SUM, TWO_MATRICES | WITH_VECTOR},        /* rowSums(X * v) */
    {PLUS, WHOLE_SUM, TWO_MATRICES | ALL_FULL},          /* sum(X + Y) */
    {MINUS, WHOLE_SUM, TWO_MATRICES | ALL_FULL},         /* sum(X - Y) */
    {SQUARE, ANY_SUM, 0},                                /* sum(X ^ 2) */
    {PRODUCT, WHOLE_SUM, 0},                             /* sum(X %*% Y) */
    {PRODUCT, DIAGONAL, 0},                              /* diag(X %*% Y) */
    {DIAGONAL, PRODUCT, FIRST | WIDE},                   /* diag(v) %*% Y */
};

static bool plays(const struct opcode *opcode, enum part part) {
    bool sums = opcode_has(opcode, OPCODE_SUMS);
    if (opcode->op_class == OP_AGGREGATE && part < ANY_SUM)
        return false;
    switch (part) {
    case TIMES:
        return opcode->compute == cell_multiply;
    case PLUS:
        return opcode->compute == cell_add;
    case MINUS:
        return opcode->compute == cell_subtract;
    case SQUARE:
        return opcode_has(opcode, OPCODE_SQUARES);
    case PRODUCT:
        return opcode_has(opcode, OPCODE_PLAIN_PRODUCT);
    case DIAGONAL:
        return opcode->size == size_diagonal;
    case ANY_SUM:
        return sums;
    case WHOLE_SUM:
        return sums && opcode_placement(opcode) == PLACED_AS_AGGREGATE;
    default:
        return sums && opcode->size == (part == ROW_SUM ? size_per_row : size_per_column);
    }
}

bool is_fused_into_reader(const struct fusion_site *site) {
    /* The sum of several inputs, which has a `display`, has no scaled form. */
    unsigned holds = (site->matrices == 1 ? ONE_MATRIX
                      : site->matrices    ? TWO_MATRICES
                                          : 0) |
                     (site->full == site->matrices ? ALL_FULL : WITH_VECTOR) |
                     (site->is_first ? FIRST : SECOND) | (site->is_wide ? WIDE : 0) |
                     (site->has_equal_partner && !site->reader->display ? EQUAL_PARTNER : 0);
    for (const struct fusion *row = fusions; row < fusions + COUNT_OF(fusions); row++)
        if (!(row->conditions & ~holds) && plays(site->own, row->own) &&
            plays(site->reader, row->reader))
            return true;
    return false;
}

bool fuses_to_scaled_sum(const struct opcode *own, const struct opcode *reader) {
    return plays(own, TIMES) && (plays(reader, PLUS) || plays(reader, MINUS));
}
