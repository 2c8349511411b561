/* A code-generation plan as a formula, a tree and a picture. */
#include <inttypes.h>

#include "base/suggest.h"
#include "base/text.h"
#include "view/graph.h"
#include "view/lineage/cplan_words.h"
#include "view/section_view.h"

struct branch {
    struct cplan_input input;
    uint32_t depth;
};

struct tree {
    struct table *table;
    const struct cplan *cplan;
    uint32_t deepest;
    bool *opened;
    VEC(struct branch) pending;
};

static void add_branch(struct tree *tree, struct branch branch) {
    struct table *table = tree->table;
    if (branch.input.node == NO_INDEX) {
        table_branch(table, branch.depth, 0);
        table_cell(table, TONE_BAD, "(%" PRId64 "), which is not in the plan", branch.input.id);
        return;
    }
    const struct cplan_node *node = &tree->cplan->nodes.items[branch.input.node];
    bool again = node->input_count && tree->opened[branch.input.node];
    bool cut = node->input_count && !again && branch.depth >= tree->deepest;
    (branch.depth ? table_branch : table_row)(table, branch.depth, node->line);
    table_cell(table, TONE_PLAIN, "%s%s", cplan_node_name(table->arena, node),
               again || cut ? " …" : "");
    table_cell(table, TONE_QUIET, "@%u", node->line);
    table_text(table, TONE_QUIET, again ? "as above" : cplan_node_meaning(table->arena, node));
    if (again || cut)
        return;
    tree->opened[branch.input.node] = true;
    for (uint32_t at = node->input_count; at-- > 0;)
        VEC_PUSH(
            table->arena, tree->pending,
            (struct branch){tree->cplan->inputs.items[node->first_input + at], branch.depth + 1});
}

static void describe_trees(struct document *document, const struct cplan *cplan, uint32_t deepest) {
    static const struct column columns[] = {
        {NULL, COLUMN_CODE}, {NULL, COLUMN_NUMBER}, {NULL, COLUMN_TEXT}};
    struct table *table = table_begin(document, columns, COUNT_OF(columns));
    struct tree tree = {table, cplan, deepest,
                        .opened = NEW_ARRAY(table->arena, bool, cplan->nodes.count)};
    for (uint32_t at = cplan->nodes.count; at-- > 0;)
        if (!cplan->nodes.items[at].uses)
            VEC_PUSH(table->arena, tree.pending, (struct branch){.input.node = at});
    while (tree.pending.count)
        add_branch(&tree, tree.pending.items[--tree.pending.count]);
    VEC_EACH (unread, cplan->unread) {
        table_row(table, 0, unread->line);
        table_text(table, TONE_BAD, unread->text);
        table_cell(table, TONE_QUIET, "@%u", unread->line);
        table_text(table, TONE_BAD, "not understood");
    }
    table_finish(table);
}

static void describe(struct document *document, const struct section *section,
                     const struct view_options *options) {
    const struct cplan *cplan = section->cplan;
    struct arena *arena = arena_child(document->arena);
    const char *purpose = cplan_purpose(arena, cplan), **formulas = cplan_formulas(arena, cplan);
    if (purpose || cplan->pattern)
        document_text(document, TONE_PLAIN, "%s", purpose ? purpose : cplan->pattern);
    for (uint32_t at = 0; at < cplan->nodes.count; at++)
        if (!cplan->nodes.items[at].uses && formulas[at])
            document_text(document, TONE_STRONG, "output = %s", formulas[at]);
    describe_trees(document, cplan, options->has_depth ? options->depth : NO_INDEX);
    arena_destroy(arena);
}

static void summary_json(struct json *json, struct arena *arena, const struct section *section) {
    const struct cplan *cplan = section->cplan;
    (void)arena;
    json_put_string(json, "class", cplan->class_name);
    json_put_string(json, "template", cplan->pattern);
    json_put_count(json, "hop", cplan->has_origin ? cplan->hop : -1);
    json_put_count(json, "script_line", cplan->script_line > 0 ? cplan->script_line : -1);
}

static void put_node(struct json *json, const struct cplan *cplan, const struct cplan_node *node) {
    json_open_row(json, NULL);
    json_put_integer(json, "id", node->id);
    json_put_integer(json, "line", node->line);
    json_put_string(json, "opcode", node->opcode);
    json_put_string(json, "data", node->data);
    json_put_count(json, "hop", node->data ? node->hop : -1);
    json_open_array(json, "inputs");
    for (uint32_t at = 0; at < node->input_count; at++)
        json_put_integer(json, NULL, cplan->inputs.items[node->first_input + at].id);
    json_close(json);
    json_close(json);
}

static void full_json(struct json *json, struct arena *arena, const struct section *section) {
    const struct cplan *cplan = section->cplan;
    summary_json(json, arena, section);
    JSON_ROWS (json, "properties", property, cplan->properties) {
        json_put_string(json, "name", property->name);
        json_put_string(json, "value", property->value);
    }
    json_open_list(json, "inputs");
    VEC_EACH (parameter, cplan->parameters)
        json_put_string(json, NULL, *parameter);
    json_close(json);
    json_open_array(json, "nodes");
    VEC_EACH (node, cplan->nodes)
        put_node(json, cplan, node);
    json_close(json);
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
    const char *meaning = cplan_node_meaning(graph->arena, node);
    const char *name = cplan_node_name(graph->arena, node);
    cplan_write_node(text, cplan, node);
    uint32_t to = graph_add_node(
        graph, (struct graph_node){
                   .title = node->uses ? name : arena_format(graph->arena, "output: %s", name),
                   .detail = *meaning ? meaning : NULL,
                   .tooltip = writer_take(text, graph->arena),
                   .link.line = node->line,
                   .kind = cplan_is_constant(node) ? NODE_VALUE
                           : node->data            ? NODE_DATA
                                                   : NODE_STEP,
                   .importance = node->uses ? graph->nodes.count : cplan->nodes.count});
    /* Only where swapping the inputs would matter. */

    bool ordered = node->input_count > 1 && !text_equal(name, "+") && !text_equal(name, "*") &&
                   !text_equal(name, "dot");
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
        const char *name = cplan_node_name(graph->arena, node);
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
    struct graph *graph = graph_create(arena, cplan_headline(arena, section));
    struct writer *text = writer_to_memory(arena);
    const char *purpose = cplan_purpose(arena, cplan);
    if (purpose)
        graph_note(graph, "%s", purpose);
    VEC_EACH (node, cplan->nodes)
        draw_node(graph, text, cplan, node);
    if (options->focus) {
        index_vec seeds = find_focus(graph, cplan, options->focus);
        graph = graph_focus(graph, seeds.items, seeds.count,
                            options->has_depth ? options->depth : NO_INDEX);
    }
    uint32_t budget = node_budget(options);
    return graph_fold(graph, (struct fold_rule){.max_nodes = budget, .noun = "node"});
}

const struct section_view cplan_view = {.headline = cplan_headline,
                                        .describe = describe,
                                        .summary_json = summary_json,
                                        .full_json = full_json,
                                        .raw = raw,
                                        .graph = draw};
