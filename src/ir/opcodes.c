#include "ir/opcodes.h"

#include <stdlib.h>
#include <strings.h>

#include "base/text.h"

enum { LONGEST_OPCODE = 48 };

static int by_name(const void *name, const void *row) {
    return strcmp(name, ((const struct opcode *)row)->name);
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

struct alias {
    const char *hop, *instruction;
};

static const char *translate(const struct alias *aliases, const char *name) {
    for (; aliases->hop; aliases++)
        if (text_equal(aliases->hop, name))
            return aliases->instruction;
    return name;
}

/* "+RC" is "uak+", "maxindexR" is "uarimax". */
static uint16_t find_aggregate(char *inner) {
    static const struct alias functions[] = {
        {"+", "k+"}, {"sq+", "sqk+"}, {"maxindex", "imax"}, {"minindex", "imin"}, {0}};
    static const struct alias undirected[] = {
        {"count_distinct", "uacd"}, {"count_distinct_approx", "uacdap"}, {0}};
    bool all = text_ends_with(inner, "RC"), rows = text_ends_with(inner, "R");
    if (!all && !rows && !text_ends_with(inner, "C"))
        return UNKNOWN_OPCODE;
    inner[strlen(inner) - (all ? 2 : 1)] = '\0';
    char name[LONGEST_OPCODE + 8];
    snprintf(name, sizeof name, "ua%s%s", all ? "" : rows ? "r" : "c", translate(functions, inner));
    uint16_t row = find_exactly(name);
    return row != UNKNOWN_OPCODE ? row : find_exactly(translate(undirected, inner));
}

uint16_t opcode_find_hop(const char *name) {
    static const struct alias aliases[] = {
        {"AVG_POOL", "avgpooling"},
        {"AVG_POOL_BACKWARD", "avgpooling_backward"},
        {"AVG_POOLING", "avgpooling"},
        {"AVG_POOLING_BACKWARD", "avgpooling_backward"},
        {"BIASADD", "bias_add"},
        {"BIASMULT", "bias_multiply"},
        {"BIAS_ADD", "bias_add"},
        {"DIRECT_CONV2D", "conv2d"},
        {"DIRECT_CONV2D_BACKWARD_DATA", "conv2d_backward_data"},
        {"DIRECT_CONV2D_BACKWARD_FILTER", "conv2d_backward_filter"},
        {"LIST", "nvlist"},
        {"LOWER_TRI", "lowertri"},
        {"MAX_POOL", "maxpooling"},
        {"MAX_POOL_BACKWARD", "maxpooling_backward"},
        {"MAX_POOLING", "maxpooling"},
        {"MAX_POOLING_BACKWARD", "maxpooling_backward"},
        {"RELU_MAX_POOL", "relu_maxpooling"},
        {"RELU_MAX_POOL_BACKWARD", "relu_maxpooling_backward"},
        {"UPPER_TRI", "uppertri"},
        {"b(&)", "&&"},
        {"b(concat)", "+"},
        {"b(|)", "||"},
        {"ba(+*)", "ba+*"},
        {"dg(frameinit)", "frame"},
        {"lix", "leftIndex"},
        {"m(max)", "nmax"},
        {"m(min)", "nmin"},
        {"m(mult)", "n*"},
        {"m(plus)", "n+"},
        {"r(diag)", "rdiag"},
        {"r(sort)", "rsort"},
        {"r(t)", "r'"},
        {"rix", "rightIndex"},
        {"u(cast_as_boolean)", "castvtb"},
        {"u(cast_as_double)", "castvtd"},
        {"u(cast_as_frame)", "castdtf"},
        {"u(cast_as_int)", "castvti"},
        {"u(cast_as_matrix)", "castdtm"},
        {"u(cast_as_scalar)", "castdts"},
        {"u(cummax)", "ucummax"},
        {"u(cummin)", "ucummin"},
        {"u(cumprod)", "ucum*"},
        {"u(cumsum)", "ucumk+"},
        {"u(cumsumprod)", "ucumk+*"},
        {"u(inv)", "inverse"},
        {"u(selp)", "sel+"},
        {0},
    };
    name = translate(aliases, name);
    uint16_t row = opcode_find(name);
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

const char *op_class_name(enum op_class op_class) {
    static const char *const names[OP_CLASS_COUNT] = {
        [OP_UNKNOWN] = "unknown",
        [OP_DECLARE] = "declare",
        [OP_COPY] = "copy",
        [OP_MOVE] = "move",
        [OP_FREE] = "free",
        [OP_LOAD] = "load",
        [OP_STORE] = "store",
        [OP_READ] = "read",
        [OP_WRITE] = "write",
        [OP_REBLOCK] = "reblock",
        [OP_CACHE] = "cache",
        [OP_CALL] = "call",
        [OP_JOB] = "job",
        [OP_PRODUCT] = "product",
        [OP_SOLVE] = "solve",
        [OP_CELLWISE] = "cellwise",
        [OP_UNARY] = "unary",
        [OP_AGGREGATE] = "aggregate",
        [OP_CUMULATIVE] = "cumulative",
        [OP_REORGANIZE] = "reorganize",
        [OP_INDEX] = "index",
        [OP_APPEND] = "append",
        [OP_GENERATE] = "generate",
        [OP_CAST] = "cast",
        [OP_METADATA] = "metadata",
        [OP_TRANSFORM] = "transform",
        [OP_NEURAL] = "neural",
        [OP_FUSED] = "fused",
        [OP_LIST] = "list",
        [OP_PRINT] = "print",
    };
    return names[op_class];
}
