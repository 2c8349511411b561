#include "systemds/opcodes.h"

#include <strings.h>

#include "systemds/size_rules.h"

enum { LONGEST_OPCODE = 48 };

static int by_name(const void *name, const void *row) {
    const char *listed = ((const struct opcode *)row)->name;
    int order = *(const unsigned char *)name - (unsigned char)*listed;
    return order ? order : strcmp(name, listed);
}

static uint16_t find_exactly(const char *name) {
    const struct opcode *row = bsearch(name, opcode_table, opcode_count, sizeof *row, by_name);
    return row ? (uint16_t)(row - opcode_table) : UNKNOWN_OPCODE;
}

static uint16_t find_listed(const char *name) {
    /* A checkpoint that starts eagerly is a checkpoint all the same. */
    uint16_t row = find_exactly(text_equal(name, "chkpoint_e") ? "chkpoint" : name);
    /* Spark's "map+" is "+" with one side broadcast. */
    if (row == UNKNOWN_OPCODE && text_starts_with(name, "map"))
        return find_exactly(name + strlen("map"));
    for (uint16_t at = 1; row == UNKNOWN_OPCODE && at < opcode_count; at++)
        if (opcode_table[at].formerly && text_equal(opcode_table[at].formerly, name))
            row = at;
    return row;
}

bool opcode_is_listed(const char *name) {
    return find_listed(name) != UNKNOWN_OPCODE;
}

uint16_t opcode_find(const char *name) {
    uint16_t row = find_listed(name);
    if (row == UNKNOWN_OPCODE && text_starts_with(name, "spoof"))
        return find_exactly("spoof");
    return row;
}

/* "+RC" is "uak+", "maxindexR" is "uarimax". */
static uint16_t find_aggregate(char *inner) {
    static const struct {
        const char *hop, *instruction;
        bool has_direction;
    } aliases[] = {{"+", "k+", true},          {"sq+", "sqk+", true},
                   {"maxindex", "imax", true}, {"minindex", "imin", true},
                   {"count_distinct", "cd"},   {"count_distinct_approx", "cdap"}};
    bool all = text_ends_with(inner, "RC"), rows = text_ends_with(inner, "R");
    if (!all && !rows && !text_ends_with(inner, "C"))
        return UNKNOWN_OPCODE;
    inner[strlen(inner) - (all ? 2 : 1)] = '\0';
    const char *function = inner, *direction = all ? "" : rows ? "r" : "c";
    for (size_t at = 0; at < COUNT_OF(aliases); at++) {
        if (text_equal(aliases[at].hop, inner)) {
            function = aliases[at].instruction;
            direction = aliases[at].has_direction ? direction : "";
        }
    }
    char name[LONGEST_OPCODE + 8];
    snprintf(name, sizeof name, "ua%s%s", direction, function);
    return find_exactly(find_exactly(name) != UNKNOWN_OPCODE ? name : inner);
}

uint16_t opcode_find_hop(const char *name) {
    uint16_t row = opcode_find(name);
    for (uint16_t at = 1; row == UNKNOWN_OPCODE && at < opcode_count; at++)
        if (opcode_table[at].hops && text_is_among(name, opcode_table[at].hops))
            row = at;
    if (row != UNKNOWN_OPCODE || strlen(name) >= LONGEST_OPCODE)
        return row;
    char inner[LONGEST_OPCODE];
    const char *open = text_ends_with(name, ")") ? strchr(name, '(') : NULL;
    snprintf(inner, sizeof inner, "%.*s", (int)strlen(open ? open + 2 : name),
             open ? open + 1 : name);
    if (text_starts_with(name, "ua("))
        return find_aggregate(inner);
    row = find_exactly(inner);
    for (uint16_t at = 1; row == UNKNOWN_OPCODE && at < opcode_count; at++)
        if (!strcasecmp(inner, opcode_table[at].name))
            row = at;
    return row;
}

const struct opcode *opcode_of_class(enum op_class op_class) {
    const struct opcode *row = opcode_table;
    while (row->op_class != op_class)
        row++;
    return row;
}

const struct opcode *opcode_with(enum opcode_flag flag) {
    const struct opcode *row = opcode_table;
    while (!opcode_has(row, flag))
        row++;
    return row;
}

const char *local_opcode(const char *name) {
    const struct opcode *row = &opcode_table[opcode_find(name)];
    if (row->local)
        return row->local;
    return row != opcode_table && text_starts_with(name, "map") ? row->name : name;
}

bool opcode_is_mapped(const char *name) {
    return text_starts_with(name, "map");
}

const char *current_opcode(struct arena *arena, const char *name) {
    for (const struct opcode *row = opcode_table; row < opcode_table + opcode_count; row++) {
        if (!row->formerly || strcasecmp(row->formerly, name) != 0)
            continue;
        char *current = name[1] == '(' ? arena_format(arena, "%c(%s)", *name, row->name)
                                       : arena_copy_text(arena, row->name);
        for (char *at = current; *at; at++)
            *at = (char)(*at >= 'A' && *at <= 'Z' ? *at - 'A' + 'a' : *at);
        return current;
    }
    return name;
}

const char *append_name(bool columns) {
    return columns ? "cbind" : "rbind";
}

bool opcode_is_infix(const struct opcode *opcode) {
    return opcode->precedence && (!opcode->formula || opcode->display) &&
           opcode->precedence != BINDS_TIGHTEST;
}

enum precedence opcode_input_binding(const struct opcode *opcode, uint32_t position) {
    if (opcode_is_infix(opcode)) {
        bool chains = opcode->precedence != BINDS_POWER && opcode->precedence != BINDS_COMPARISON;
        return opcode->precedence + (position > 0 || !chains);
    }
    if (opcode->precedence != BINDS_SUM)
        return opcode->layout == LAYOUT_CELLS ? BINDS_LOOSEST : BINDS_TIGHTEST;
    /* A sum's formula ends in a product of two. */
    uint32_t after = opcode_formula_inputs(opcode) - 1 - position;
    return after == 0 ? BINDS_REMAINDER : after == 1 ? BINDS_PRODUCT : BINDS_SUM;
}

uint32_t opcode_formula_inputs(const struct opcode *opcode) {
    uint32_t count = 0;
    for (const char *at = opcode->formula; at && *at; at++)
        count += *at == '#';
    return count;
}

/* Which operators a class of SystemDS's instructions runs, to read its stack traces. By how their
 * names start; with a flag or a rule, only the operators that have it. */
static const struct java_class {
    const char *start;
    enum op_class op_class;
    uint32_t flag;
    size_rule *size;
} java_classes[] = {
    {"MMTSJ", OP_PRODUCT, OPCODE_SELF_PRODUCT},
    {"Tsmm", OP_PRODUCT, OPCODE_SELF_PRODUCT},
    {"MMChain", OP_PRODUCT, OPCODE_PRODUCT_CHAIN},
    {"AggregateBinary", OP_PRODUCT, 0, size_product},
    {"Quaternary", OP_PRODUCT},
    {"Aggregate", OP_AGGREGATE},
    {"Ctable", OP_AGGREGATE, 0, size_table},
    {"BinaryMatrixMatrix", OP_SOLVE, 0, size_solution},
    {"Binary", OP_CELLWISE},
    {"Ternary", OP_CELLWISE},
    {"MatrixBuiltinNary", OP_CELLWISE},
    {"MatrixBuiltinNary", OP_APPEND},
    {"MatrixAppend", OP_APPEND},
    {"FrameAppend", OP_APPEND},
    {"Unary", OP_UNARY},
    {"Unary", OP_CUMULATIVE},
    {"Unary", OP_SOLVE, 0, size_same_dense},
    {"Unary", OP_SOLVE, 0, size_triangle},
    {"MultiReturnParameterized", OP_TRANSFORM},
    {"MultiReturnBuiltin", OP_SOLVE},
    {"Reorg", OP_REORGANIZE},
    {"Reshape", OP_REORGANIZE, 0, size_reshaped},
    {"QuantileSort", OP_REORGANIZE, 0, size_sorted_values},
    {"MatrixIndexing", OP_INDEX},
    {"FrameIndexing", OP_INDEX},
    {"DataGen", OP_GENERATE},
    {"Dnn", OP_NEURAL},
    {"Spoof", OP_FUSED},
    {"Variable", OP_CAST},
    {"Variable", OP_WRITE},
};

bool opcode_runs_in(const struct opcode *opcode, const char *java_class) {
    if (text_starts_with(java_class, "ParameterizedBuiltin"))
        return opcode->layout == LAYOUT_KEYWORDS;
    for (const struct java_class *row = java_classes; row < java_classes + COUNT_OF(java_classes);
         row++)
        if (text_starts_with(java_class, row->start) && opcode->op_class == row->op_class &&
            (!row->flag || opcode_has(opcode, row->flag)) &&
            (!row->size || opcode->size == row->size))
            return true;
    return false;
}
