/* A code-generation plan as a formula, a tree and a picture. */
#include "ir/cplan.h"
#include "view/graph.h"
#include "view/section_view.h"

enum { LONGEST_FORMULA = 200 };

/* The plan's abbreviations, spelled out. */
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

static const char *headline(struct arena *arena, const struct section *section) {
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

/* How the generated code runs and what it gives; NULL for an unknown template. */
static const char *purpose_of(struct arena *arena, const struct cplan *cplan) {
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

/* "dot", "+", "b[0]" */
static const char *name_of(struct arena *arena, const struct cplan_node *node) {
    size_t length = strlen(node->opcode);
    if (node->data)
        return node->data;
    if (length > 3 && node->opcode[1] == '(' && node->opcode[length - 1] == ')')
        return arena_copy(arena, node->opcode + 2, length - 3);
    return node->opcode;
}

static bool is_constant(const struct cplan_node *node) {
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

/* "dot product", "main input, hop 115"; "" where the operator speaks for itself. */
static const char *meaning_of(struct arena *arena, const struct cplan_node *node) {
    if (node->data) {
        const char *role = text_equal(node->data, "a")                ? "main input"
                           : text_starts_with(node->data, "b[")       ? "side input"
                           : text_starts_with(node->data, "scalars[") ? "scalar input"
                                                                      : "input";
        return is_constant(node) ? "" : arena_format(arena, "%s, hop %" PRId64, role, node->hop);
    }
    const char *name = name_of(arena, node), *words = LOOK_UP(operators, name);
    struct vector_operator vector = vector_operator(arena, name);
    if (words || !vector.sign)
        return words ? words : "";
    return arena_format(arena, "vector %s %s%s", vector.sign,
                        vector.two_vectors ? "vector" : "scalar",
                        vector.adds ? ", added to the output" : "");
}

/* The sign between a node's two inputs, or NULL if it is written as a call. */
static const char *infix_of(struct arena *arena, const struct cplan_node *node) {
    const char *name = name_of(arena, node), *sign = vector_operator(arena, name).sign;
    sign = sign ? sign : name;
    return node->input_count == 2 && !sign[strspn(sign, "+-*/^%<>=!&|")] ? sign : NULL;
}

/* Picking the current cell of an input goes without saying in a formula. */
static bool is_lookup(const struct cplan_node *node) {
    return node->input_count == 1 && text_starts_with(node->opcode, "u(ix");
}

/* From those of its inputs; NULL where it is too long to read. */
static const char *formula_of(struct arena *arena, struct writer *out, const struct cplan *cplan,
                              const struct cplan_node *node, const char **formulas) {
    const char *infix = infix_of(arena, node);
    bool call = !infix && !is_lookup(node);
    out->length = 0;
    write_text(out, call ? name_of(arena, node) : "");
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

struct branch {
    struct cplan_input input;
    uint32_t depth;
};

/* Returns whether its inputs are to follow. */
static bool add_branch(struct table *table, const struct cplan_node *node, uint32_t depth,
                       bool was_opened, bool may_open) {
    bool again = node->input_count && was_opened, cut = node->input_count && !may_open;
    (depth ? table_branch : table_row)(table, depth, node->line);
    table_cell(table, TONE_PLAIN, "%s%s", name_of(table->arena, node), again || cut ? " …" : "");
    table_cell(table, TONE_QUIET, "@%u", node->line);
    table_text(table, TONE_QUIET, again ? "as above" : meaning_of(table->arena, node));
    return !again && !cut;
}

static void add_trees(struct table *table, const struct cplan *cplan, uint32_t deepest) {
    bool *opened = NEW_ARRAY(table->arena, bool, cplan->nodes.count);
    VEC(struct branch) pending = {0};
    for (uint32_t at = cplan->nodes.count; at-- > 0;)
        if (!cplan->nodes.items[at].uses)
            VEC_PUSH(table->arena, pending, (struct branch){.input.node = at});
    while (pending.count) {
        struct branch branch = pending.items[--pending.count];
        if (branch.input.node == NO_INDEX) {
            table_branch(table, branch.depth, 0);
            table_cell(table, TONE_BAD, "(%" PRId64 "), which is not in the plan", branch.input.id);
            continue;
        }
        const struct cplan_node *node = &cplan->nodes.items[branch.input.node];
        if (!add_branch(table, node, branch.depth, opened[branch.input.node],
                        branch.depth < deepest))
            continue;
        opened[branch.input.node] = true;
        for (uint32_t at = node->input_count; at-- > 0;)
            VEC_PUSH(
                table->arena, pending,
                (struct branch){cplan->inputs.items[node->first_input + at], branch.depth + 1});
    }
}

static void describe(struct document *document, const struct section *section,
                     const struct view_options *options) {
    const struct cplan *cplan = section->cplan;
    struct table *table =
        TABLE_BEGIN(document, {NULL, COLUMN_CODE}, {NULL, COLUMN_NUMBER}, {NULL, COLUMN_TEXT});
    const char *purpose = purpose_of(table->arena, cplan);
    if (purpose || cplan->pattern)
        document_text(document, TONE_PLAIN, "%s", purpose ? purpose : cplan->pattern);
    const char **formulas = NEW_ARRAY(table->arena, const char *, cplan->nodes.count);
    struct writer *out = writer_to_memory(table->arena);
    for (uint32_t at = 0; at < cplan->nodes.count; at++) {
        formulas[at] = formula_of(table->arena, out, cplan, &cplan->nodes.items[at], formulas);
        if (!cplan->nodes.items[at].uses && formulas[at])
            document_text(document, TONE_STRONG, "output = %s", formulas[at]);
    }
    add_trees(table, cplan, options->has_depth ? options->depth : NO_INDEX);
    VEC_EACH (unread, cplan->unread) {
        table_row(table, 0, unread->line);
        table_text(table, TONE_BAD, unread->text);
        table_cell(table, TONE_QUIET, "@%u", unread->line);
        table_text(table, TONE_BAD, "not understood");
    }
    table_finish(table);
}

static void summary_json(struct json *json, struct arena *arena, const struct section *section) {
    const struct cplan *cplan = section->cplan;
    (void)arena;
    json_put_string(json, "class", cplan->class_name);
    json_put_string(json, "template", cplan->pattern);
    json_put_count(json, "hop", cplan->has_origin ? cplan->hop : -1);
    json_put_count(json, "script_line", cplan->script_line > 0 ? cplan->script_line : -1);
}

static void full_json(struct json *json, struct arena *arena, const struct section *section) {
    const struct cplan *cplan = section->cplan;
    summary_json(json, arena, section);
    JSON_ROWS (json, "properties", property, cplan->properties) {
        json_put_string(json, "name", property->name);
        json_put_string(json, "value", property->value);
    }
    json_put_strings(json, "inputs", cplan->parameters);
    JSON_ROWS (json, "nodes", node, cplan->nodes) {
        json_put_integer(json, "id", node->id);
        json_put_integer(json, "line", node->line);
        json_put_string(json, "opcode", node->opcode);
        json_put_string(json, "data", node->data);
        json_put_count(json, "hop", node->data ? node->hop : -1);
        json_open_array(json, "inputs");
        VEC_RANGE (input, cplan->inputs, node->first_input, node->first_input + node->input_count)
            json_put_integer(json, NULL, input->id);
        json_close(json);
    }
    JSON_ROWS (json, "unread", unread, cplan->unread) {
        json_put_integer(json, "line", unread->line);
        json_put_string(json, "text", unread->text);
    }
}

static void raw(struct writer *out, const struct dump *dump, const struct section *section) {
    (void)dump;
    cplan_write_raw(out, section->cplan);
    write_char(out, '\n');
}

static void draw_node(struct graph *graph, struct writer *text, const struct cplan *cplan,
                      const struct cplan_node *node) {
    const char *meaning = meaning_of(graph->arena, node);
    const char *name = name_of(graph->arena, node);
    cplan_write_node(text, cplan, node);
    uint32_t to = graph_add_node(
        graph, (struct graph_node){
                   .title = node->uses ? name : arena_format(graph->arena, "output: %s", name),
                   .detail = *meaning ? meaning : NULL,
                   .tooltip = writer_take(text, graph->arena),
                   .link.line = node->line,
                   .kind = is_constant(node) ? NODE_VALUE
                           : node->data      ? NODE_DATA
                                             : NODE_STEP,
                   .importance = node->uses ? graph->nodes.count : cplan->nodes.count});
    /* Only where swapping the inputs would matter. */
    bool ordered = node->input_count > 1 && !text_is_among(name, "+ * dot");
    for (uint32_t at = 0; at < node->input_count; at++) {
        uint32_t from = cplan->inputs.items[node->first_input + at].node;
        const char *label = ordered ? arena_format(graph->arena, "input %u", at + 1) : NULL;
        if (from != NO_INDEX)
            graph_add_edge(graph, (struct graph_edge){.from = from, .to = to, .label = label});
    }
}

static index_vec find_focus(const struct graph *graph, const struct cplan *cplan,
                            const char *wanted) {
    index_vec seeds = {0};
    string_vec names = {0};
    for (uint32_t at = 0; at < cplan->nodes.count; at++) {
        const struct cplan_node *node = &cplan->nodes.items[at];
        const char *name = name_of(graph->arena, node);
        VEC_PUSH(graph->arena, names, name);
        if (text_equal(wanted, name) || text_equal(wanted, node->opcode) ||
            text_equal(wanted, arena_format(graph->arena, "%" PRId64, node->id)))
            VEC_PUSH(graph->arena, seeds, at);
    }
    if (!seeds.count)
        arena_fail(graph->arena, FAILURE_USAGE,
                   "nothing in the code-generation plan is called '%s'%s", wanted,
                   suggest_names(graph->arena, wanted, names.items, names.count));
    return seeds;
}

static struct graph *draw(struct arena *arena, const struct section *section,
                          const struct view_options *options) {
    const struct cplan *cplan = section->cplan;
    struct graph *graph = graph_create(arena, headline(arena, section));
    struct writer *text = writer_to_memory(arena);
    const char *purpose = purpose_of(arena, cplan);
    if (purpose)
        graph_note(graph, "%s", purpose);
    VEC_EACH (node, cplan->nodes)
        draw_node(graph, text, cplan, node);
    if (options->focus) {
        index_vec seeds = find_focus(graph, cplan, options->focus);
        graph = graph_focus(graph, seeds.items, seeds.count,
                            options->has_depth ? options->depth : NO_INDEX);
    }
    return graph_fold(graph, (struct fold_rule){node_budget(options), .noun = "node"});
}

const struct section_view cplan_view = {headline, describe, summary_json, full_json, raw, draw};
