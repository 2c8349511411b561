#include "view/lineage/cplan_words.h"

#include <inttypes.h>

#include "base/text.h"

enum { LONGEST_FORMULA = 200 };

struct wording {
    const char *term, *words;
};

static const struct wording patterns[] = {
    {"CELLWISE", "cell by cell"},
    {"ROWAGGREGATE", "row by row"},
    {"MULTIAGG", "several aggregates in one pass"},
    {"OUTERPRODUCT", "an outer product, where the main input is not zero"},
};

static const struct wording results[] = {
    {"NO_AGG", "not aggregated"},
    {"NO_AGG_B1", "not aggregated, as wide as the first side input"},
    {"NO_AGG_CONST", "not aggregated, with another number of columns"},
    {"FULL_AGG", "aggregated to one number"},
    {"ROW_AGG", "aggregated for each row"},
    {"COL_AGG", "aggregated for each column"},
    {"COL_AGG_T", "aggregated for each column, and transposed"},
    {"COL_AGG_B1", "aggregated for each column, as a product with the first side input"},
    {"COL_AGG_B1_T",
     "aggregated for each column, as a transposed product with the first side input"},
    {"COL_AGG_B1R", "aggregated for each column, as a product with the first side input"},
    {"COL_AGG_CONST", "aggregated for each column, with another number of columns"},
    {"LEFT_OUTER_PRODUCT", "multiplied from the left"},
    {"RIGHT_OUTER_PRODUCT", "multiplied from the right"},
    {"CELLWISE_OUTER_PRODUCT", "not aggregated"},
    {"AGG_OUTER_PRODUCT", "aggregated to one number"},
};

static const struct wording operators[] = {
    {"dot", "dot product"},
    {"vmm", "vector times matrix"},
    {"voma", "outer product, added to the output"},
    {"seqr", "sequence over the row number"},
    {"R+", "sum of the row"},
    {"Rsq+", "sum of the row's squares"},
    {"Rmin", "minimum of the row"},
    {"Rmax", "maximum of the row"},
    {"Rmean", "mean of the row"},
    {"Rvar", "variance of the row"},
    {"Rnnz", "non-zeros of the row"},
    {"ixr", "its value in this row"},
    {"ixc", "its value in this column"},
    {"ixrc", "its value in this cell"},
    {"ix0", "its only value"},
    {"ixrc1", "its value in a given column of this row"},
    {"ixrv1", "a range of this row"},
    {"rplc", "replace"},
};

/* Between "v" or "v2" and an optional "a". */
static const struct wording vector_operators[] = {
    {"m", "*"},    {"d", "/"},     {"mi", "-"},    {"p", "+"},     {"pow", "^"},
    {"eq", "=="},  {"neq", "!="},  {"lt", "<"},    {"lte", "<="},  {"gt", ">"},
    {"gte", ">="}, {"min", "min"}, {"max", "max"}, {"xor", "xor"},
};

#define LOOK_UP(table, term) look_up(table, COUNT_OF(table), term)

static const char *look_up(const struct wording *table, size_t count, const char *term) {
    for (size_t at = 0; term && at < count; at++)
        if (text_equal(table[at].term, term))
            return table[at].words;
    return NULL;
}

const char *cplan_headline(struct arena *arena, const struct section *section) {
    const struct cplan *cplan = section->cplan;
    const char *name = cplan->class_name ? cplan->class_name : "";
    const char *text = arena_format(arena, "Code-generation plan%s%s%s: %u node%s",
                                    *name ? " " : "", name, truncated_mark(section->truncated),
                                    cplan->nodes.count, plural(cplan->nodes.count));
    if (cplan->has_origin)
        text = arena_format(arena, "%s, for hop %" PRId64, text, cplan->hop);
    if (cplan->has_origin && cplan->script_line > 0)
        text = arena_format(arena, "%s on line %" PRId64, text, cplan->script_line);
    return text;
}

const char *cplan_purpose(struct arena *arena, const struct cplan *cplan) {
    const char *pattern = LOOK_UP(patterns, cplan->pattern);
    const char *result = LOOK_UP(results, cplan_property(cplan, "type"));
    const char *aggregate = cplan_property(cplan, "aggOp"), *all = cplan_property(cplan, "aggOps");
    const char *sparse = cplan_property(cplan, "sparseSafe");
    if (!pattern)
        return NULL;
    aggregate = all ? all : aggregate && !text_equal(aggregate, "null") ? aggregate : NULL;
    return arena_format(arena, "Computes %s%s%s%s%s%s.", pattern, result ? "; " : "",
                        result ? result : "", aggregate ? " with " : "", aggregate ? aggregate : "",
                        sparse && text_equal(sparse, "true") ? "; skips zeros" : "");
}

const char *cplan_node_name(struct arena *arena, const struct cplan_node *node) {
    size_t length = strlen(node->opcode);
    if (node->data)
        return node->data;
    if (length > 3 && node->opcode[1] == '(' && node->opcode[length - 1] == ')')
        return arena_copy(arena, node->opcode + 2, length - 3);
    return node->opcode;
}

bool cplan_is_constant(const struct cplan_node *node) {
    return node->data && (is_digit(node->data[0]) || node->data[0] == '-');
}

struct vector_operator {
    const char *sign; /* NULL if it is none */
    bool two_vectors, adds;
};

static struct vector_operator vector_operator(struct arena *arena, const char *name) {
    struct vector_operator found = {.two_vectors = text_starts_with(name, "v2")};
    if (name[0] != 'v')
        return found;
    name += found.two_vectors ? 2 : 1;
    found.sign = LOOK_UP(vector_operators, name);
    if (!found.sign && text_ends_with(name, "a")) {
        found.sign = LOOK_UP(vector_operators, arena_copy(arena, name, strlen(name) - 1));
        found.adds = true;
    }
    return found;
}

const char *cplan_node_meaning(struct arena *arena, const struct cplan_node *node) {
    if (node->data) {
        const char *role = text_equal(node->data, "a")                ? "main input"
                           : text_starts_with(node->data, "b[")       ? "side input"
                           : text_starts_with(node->data, "scalars[") ? "scalar input"
                                                                      : "input";
        return cplan_is_constant(node) ? ""
                                       : arena_format(arena, "%s, hop %" PRId64, role, node->hop);
    }
    const char *name = cplan_node_name(arena, node), *words = LOOK_UP(operators, name);
    struct vector_operator vector = vector_operator(arena, name);
    if (words || !vector.sign)
        return words ? words : "";
    return arena_format(arena, "vector %s %s%s", vector.sign,
                        vector.two_vectors ? "vector" : "scalar",
                        vector.adds ? ", added to the output" : "");
}

/* The sign between a node's two inputs, or NULL if it is written as a call. */
static const char *infix_of(struct arena *arena, const struct cplan_node *node) {
    const char *name = cplan_node_name(arena, node), *sign = vector_operator(arena, name).sign;
    sign = sign ? sign : name;
    return node->input_count == 2 && !sign[strspn(sign, "+-*/^%<>=!&|")] ? sign : NULL;
}

/* Picking the current cell of an input goes without saying in a formula. */
static bool is_lookup(const struct cplan_node *node) {
    return node->input_count == 1 && text_starts_with(node->opcode, "u(ix");
}

static const char *formula_of(struct arena *arena, struct writer *out, const struct cplan *cplan,
                              const struct cplan_node *node, const char **formulas) {
    const char *infix = infix_of(arena, node);
    bool call = !infix && !is_lookup(node);
    out->length = 0;
    write_text(out, call ? cplan_node_name(arena, node) : "");
    for (uint32_t at = 0; at < node->input_count; at++) {
        uint32_t input = cplan->inputs.items[node->first_input + at].node;
        if (input == NO_INDEX || !formulas[input] || out->length > LONGEST_FORMULA)
            return NULL;
        bool grouped = infix && infix_of(arena, &cplan->nodes.items[input]);
        if (infix && at)
            write_format(out, " %s ", infix);
        write_text(out, !call ? "" : at ? ", " : "(");
        write_format(out, "%s%s%s", grouped ? "(" : "", formulas[input], grouped ? ")" : "");
    }
    write_text(out, call && node->input_count ? ")" : "");
    return out->length > LONGEST_FORMULA ? NULL : writer_take(out, arena);
}

const char **cplan_formulas(struct arena *arena, const struct cplan *cplan) {
    const char **formulas = NEW_ARRAY(arena, const char *, cplan->nodes.count);
    struct writer *out = writer_to_memory(arena);
    for (uint32_t at = 0; at < cplan->nodes.count; at++)
        formulas[at] = formula_of(arena, out, cplan, &cplan->nodes.items[at], formulas);
    return formulas;
}
