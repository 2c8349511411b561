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
    const struct sole_reader *reader = &site->reader;
    /* The sum of several inputs, which has a `display`, has no scaled form. */
    unsigned holds = (site->matrices == 1 ? ONE_MATRIX : 0) |
                     (site->matrices > 1 ? TWO_MATRICES : 0) |
                     (site->full == site->matrices ? ALL_FULL : WITH_VECTOR) |
                     (reader->is_first ? FIRST : SECOND) | (site->is_wide ? WIDE : 0) |
                     (reader->has_equal_partner && !reader->opcode->display ? EQUAL_PARTNER : 0);
    for (const struct fusion *row = fusions; row < fusions + COUNT_OF(fusions); row++)
        if (!(row->conditions & ~holds) && plays(site->own, row->own) &&
            plays(reader->opcode, row->reader))
            return true;
    return false;
}

bool fuses_to_scaled_sum(const struct opcode *own, const struct opcode *reader) {
    return plays(own, TIMES) && (plays(reader, PLUS) || plays(reader, MINUS));
}

/* Masked products. Below, P is the product and W a matrix of its shape. */

enum step {
    END,
    MASKED,   /* W * P */
    DIVIDING, /* W / P */
    WEIGHTED, /* either */
    SHIFTED,  /* P + e */
    NEGATED,  /* 0 - P */
    COMPARED, /* P - W, or W - P */
    SQUARED,
    FUNCTION, /* of one cell, such as log(P) or P ^ 2 */
    SUMMED,
    MULTIPLIED /* by a factor */
};

enum shape_condition { OUTER = 1, OVER_A_BLOCK = 2, WITH_SIGMOID = 4 };

/* The longer come first. */
static const struct masking_rule {
    enum step steps[LONGEST_MASKING];
    unsigned conditions;
} masking_rules[] = {
    {{COMPARED, SQUARED, MASKED, SUMMED}},
    {{MASKED, COMPARED, SQUARED, SUMMED}},
    {{SHIFTED, FUNCTION, MASKED, SUMMED}},
    {{NEGATED, FUNCTION, FUNCTION, MASKED}, WITH_SIGMOID},
    {{COMPARED, SQUARED, SUMMED}},
    {{FUNCTION, MASKED, SUMMED}},
    {{SHIFTED, DIVIDING, MULTIPLIED}, OUTER},
    {{COMPARED, MASKED, MULTIPLIED}, OUTER},
    {{NEGATED, FUNCTION, MASKED}, WITH_SIGMOID},
    {{FUNCTION, FUNCTION, MASKED}, WITH_SIGMOID},
    {{WEIGHTED, MULTIPLIED}, OUTER},
    {{FUNCTION, MASKED}, WITH_SIGMOID},
    {{FUNCTION, WEIGHTED}, OVER_A_BLOCK},
    {{MASKED}, OUTER | OVER_A_BLOCK},
};

static bool takes_step(const struct sole_reader *reader, enum step step) {
    bool has_partner = reader->matrices == 2 && reader->has_equal_partner;
    const struct opcode *opcode = reader->opcode;
    switch (step) {
    case MASKED:
    case DIVIDING:
    case WEIGHTED:
        return has_partner && !reader->is_first &&
               ((step != DIVIDING && plays(opcode, TIMES)) ||
                (step != MASKED && opcode->compute == cell_divide));
    case SHIFTED:
    case NEGATED:
        return reader->matrices == 1 && plays(opcode, step == SHIFTED ? PLUS : MINUS);
    case COMPARED:
        return has_partner && plays(opcode, MINUS);
    case SQUARED:
        return plays(opcode, SQUARE);
    case FUNCTION:
        return opcode->op_class == OP_UNARY ? opcode->compute != NULL : plays(opcode, SQUARE);
    default:
        return plays(opcode, step == SUMMED ? WHOLE_SUM : PRODUCT);
    }
}

struct masked_product masked_product_at(const struct product_site *site) {
    if (site->inner > BLOCK_SIZE || site->cols <= 1)
        return (struct masked_product){0};
    unsigned holds = (site->inner < fmin(site->rows, site->cols) ? OUTER : 0) |
                     (site->cols > BLOCK_SIZE ? OVER_A_BLOCK : 0);
    for (uint32_t at = 0; at < site->count && at < 2; at++)
        holds |= text_equal(site->readers[at].opcode->name, "sigmoid") ? WITH_SIGMOID : 0;
    for (size_t rule = 0; rule < COUNT_OF(masking_rules); rule++) {
        const enum step *steps = masking_rules[rule].steps;
        uint32_t at = 0, mask = 0;
        for (; at < site->count && steps[at] != END && takes_step(&site->readers[at], steps[at]);
             at++)
            mask = steps[at] <= WEIGHTED ? at + 1 : mask;
        if (!(masking_rules[rule].conditions & ~holds) &&
            (at == LONGEST_MASKING || steps[at] == END))
            return (struct masked_product){at, mask};
    }
    return (struct masked_product){0};
}

const struct opcode *sampled_product(void) {
    return &opcode_table[opcode_find("wdivmm")];
}
