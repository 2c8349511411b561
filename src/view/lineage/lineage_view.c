/* A lineage trace as the short program that it is a run of, in text and as a picture; and in JSON,
 * item for item. */
#include "view/lineage/lineage_listing.h"

enum { ROWS_PER_TABLE = 10000, LEAST_WORTH_DEDUP = 1000 };

static const struct column columns[] = {
    {NULL, COLUMN_CODE}, {NULL, COLUMN_NUMBER}, {NULL, COLUMN_TEXT}};

static const char *headline(struct arena *arena, const struct section *section) {
    uint32_t patches = section->lineage->patches.count;
    const char *text =
        arena_format(arena, "Lineage trace%s: %s", truncated_mark(section->truncated),
                     format_counted(section->lineage->printed, "item").text);
    if (!patches)
        return text;
    return arena_format(arena, "%s, with %s patch%s", text, format_count(patches).text,
                        patches == 1 ? "" : "es");
}

static const char *reuse_verdict(struct arena *arena, const struct lineage_program *program) {
    if (!program->recomputed)
        return "No value is computed twice here. If reuse was on, each reused one shows only once.";
    return arena_format(
        arena, "%s of %s operations recompute%s a value; -lineage reuse_full can skip such work.",
        format_count(program->recomputed).text, format_count(program->operations).text,
        program->recomputed == 1 ? "s" : "");
}

static const char *line_text(struct arena *arena, const struct listing_line *line) {
    return line->text ? arena_format(arena, "%s = %s", line->name, line->text) : line->name;
}

static void add_row(struct table *table, const struct lineage_listing *listing,
                    const struct listing_line *line) {
    uint32_t at = value_item(listing->values, line->item)->line;
    table_row(table, line->depth, at);
    if (line->kind == LISTING_LOOP) {
        table_cell(table, TONE_STRONG, "%s:", line->text);
        return;
    }
    table_text(table, line->mark ? TONE_NOTE : TONE_PLAIN, line_text(table->arena, line));
    table_text(table, TONE_QUIET, at ? arena_format(table->arena, "@%u", at) : "");
    if (line->remark)
        table_text(table, TONE_NOTE, line->remark);
}

static void describe_listing(struct document *document, const struct lineage_listing *listing) {
    if (listing->title)
        document_heading(document, 2, "%s", listing->title);
    struct table *table = table_begin(document, columns, COUNT_OF(columns));
    VEC_EACH (line, listing->lines) {
        if (table->rows.count == ROWS_PER_TABLE) {
            table_finish(table);
            table = table_begin(document, columns, COUNT_OF(columns));
        }
        add_row(table, listing, line);
    }
    table_finish(table);
}

static void describe_unread(struct document *document, const struct lineage *lineage) {
    struct table *table = table_begin(document, columns, COUNT_OF(columns));
    VEC_EACH (unread, lineage->unread) {
        table_row(table, 0, unread->line);
        table_text(table, TONE_BAD, unread->text);
        table_cell(table, TONE_QUIET, "@%u", unread->line);
        table_text(table, TONE_BAD, "not understood");
    }
    table_finish(table);
}

static void describe_savings(struct document *document, const struct lineage_program *program) {
    const struct lineage *lineage = program->values->lineage;
    bool deduplicated = false;
    VEC_EACH (item, lineage->trace.items)
        deduplicated |= item->kind == LINEAGE_DEDUP;
    bool sees_all = !deduplicated || program->values->dag != &lineage->trace;
    if (program->recomputed || (sees_all && program->operations > 1))
        document_text(document, program->recomputed ? TONE_NOTE : TONE_QUIET, "%s",
                      reuse_verdict(document->arena, program));
    if (!deduplicated && program->repeated >= LEAST_WORTH_DEDUP)
        document_text(document, TONE_NOTE,
                      "%s of %s operations repeat a loop's body; -lineage dedup would record it "
                      "once.",
                      format_count(program->repeated).text, format_count(program->operations).text);
}

static void describe(struct document *document, const struct section *section,
                     const struct view_options *options) {
    struct arena *arena = arena_child(document->arena);
    lineage_listings parts = lineage_parts(arena, section, options, false);
    VEC_EACH (part, parts)
        describe_listing(document, part);
    describe_unread(document, section->lineage);
    if (!options->focus && !options->has_depth && !section->truncated)
        describe_savings(document, parts.items[0].program);
    arena_destroy(arena);
}

/* An empty line ends each patch, and keeps a trace apart from what follows it. */
static void raw(struct writer *out, const struct dump *dump, const struct section *section) {
    lineage_write_raw(out, section->lineage);
    if (section->lineage->patches.count || section != &VEC_LAST(dump->sections))
        write_char(out, '\n');
}

static void put_operands(struct json *json, const struct lineage *lineage,
                         const struct lineage_item *item) {
    json_open_array(json, "operands");
    VEC_RANGE (operand, lineage->operands, item->first, item->first + item->count) {
        json_open_object(json, NULL);
        json_put_string(json, "value", lineage_text(lineage, operand->value));
        if (operand->data_type) {
            json_put_string(json, "data_type", lineage_text(lineage, operand->data_type));
            json_put_string(json, "value_type", lineage_text(lineage, operand->value_type));
        }
        if (operand->is_literal)
            json_put_bool(json, "literal",
                          text_equal(lineage_text(lineage, operand->is_literal), "true"));
        json_close(json);
    }
    json_close(json);
}

static void put_item(struct json *json, const struct lineage *lineage,
                     const struct lineage_dag *dag, const struct lineage_item *item) {
    static const char *const kinds[] = {[LINEAGE_LITERAL] = "literal",
                                        [LINEAGE_CREATION] = "creation",
                                        [LINEAGE_INSTRUCTION] = "instruction",
                                        [LINEAGE_DEDUP] = "dedup"};
    json_put_integer(json, "id", item->id);
    json_put_integer(json, "line", item->line);
    json_put_string(json, "kind", kinds[item->kind]);
    json_put_nonempty(json, "name", lineage_text(lineage, item->name));
    if (lineage_is_leaf(item)) {
        put_operands(json, lineage, item);
    } else {
        json_open_array(json, "inputs");
        for (uint32_t at = 0; at < item->count; at++)
            json_put_integer(json, NULL, lineage_input_item(dag, item, at)->id);
        json_close(json);
    }
    if (item->bits != LINEAGE_NO_BITS)
        json_put_integer(json, "bits", item->bits);
}

static void put_dag(struct json *json, struct arena *arena, const struct lineage *lineage,
                    const struct lineage_dag *dag) {
    struct arena *scratch = arena_child(arena);
    lineage_items order = lineage_printed_order(scratch, dag);
    JSON_ROWS (json, "trace", item, order)
        put_item(json, lineage, dag, *item);
    arena_destroy(scratch);
}

static void summary_json(struct json *json, struct arena *arena, const struct section *section) {
    (void)arena;
    json_put_integer(json, "items", section->lineage->printed);
}

static void full_json(struct json *json, struct arena *arena, const struct section *section) {
    const struct lineage *lineage = section->lineage;
    summary_json(json, arena, section);
    put_dag(json, arena, lineage, &lineage->trace);
    JSON_OBJECTS (json, "patches", patch, lineage->patches) {
        json_put_string(json, "name", lineage_text(lineage, patch->name));
        json_put_integer(json, "line", patch->line);
        put_dag(json, arena, lineage, &patch->dag);
    }
    JSON_ROWS (json, "unread", unread, lineage->unread) {
        json_put_integer(json, "line", unread->line);
        json_put_string(json, "text", unread->text);
    }
}

/* The picture has a node for each line of the listing, and loops as clusters. */

enum {
    DEEPEST_LOOP = 32,
    FOLDED_NODES = 50, /* a trace is mostly a chain, and a longer one cannot be read on one page */
};

static struct graph_node line_node(struct writer *text, const struct lineage_listing *listing,
                                   const struct listing_line *line) {
    enum { ENDS = 100, FOCUS = 1000 }; /* more important than any operation */
    struct arena *arena = text->arena;
    const struct lineage_item *item = value_item(listing->values, line->item);
    bool is_small = line->kind == LISTING_VARYING ||
                    (line->kind == LISTING_INITIAL && item->kind != LINEAGE_CREATION);
    lineage_write_item(text, listing->values->lineage, listing->values->dag, item);
    struct graph_node node = {.title = line_text(arena, line),
                              .detail = line->remark,
                              .tooltip = writer_take(text, arena),
                              .mark = line->mark,
                              .link.line = item->line,
                              .kind = is_small ? NODE_VALUE : NODE_DATA,
                              .importance = line->kind == LISTING_INPUT ? 4 : 1};
    if (line->kind == LISTING_STATEMENT) {
        uint32_t runs = listing->program->steps.items[line->step].runs;
        bool is_heavy = lineage_is_heavy(listing->values->lineage, item);
        node.kind = item->kind == LINEAGE_DEDUP ? NODE_FUNCTION : NODE_STEP;
        node.importance = log2(runs + 1.0) * (is_heavy ? 4 : 1);
        node.amount = is_heavy ? runs : 0;
    }
    if (line->item == listing->values->dag->result)
        node.importance = ENDS;
    if (line->mark)
        node.importance = FOCUS;
    return node;
}

static void draw_reads(struct graph *graph, const struct lineage_listing *listing,
                       const uint32_t *node_of) {
    bool *is_read = NEW_ARRAY(graph->arena, bool, listing->lines.count);
    const struct listing_line *lines = listing->lines.items;
    for (uint32_t at = 0; at < listing->lines.count; at++)
        VEC_RANGE (read, listing->reads, lines[at].first_read, lines[at].end_read) {
            /* Names tell the rest: s reads itself, and an initial value goes to all its readers. */
            if (*read == at || (lines[*read].kind == LISTING_INITIAL && is_read[*read]))
                continue;
            is_read[*read] = true;
            graph_add_edge(graph,
                           (struct graph_edge){node_of[*read], node_of[at],
                                               .kind = *read > at ? EDGE_REPEAT : EDGE_DATA});
        }
}

void lineage_draw(struct graph *graph, const struct lineage_listing *listing) {
    struct writer *text = writer_to_memory(graph->arena);
    uint32_t *node_of = arena_indices(graph->arena, listing->lines.count);
    uint32_t clusters[DEEPEST_LOOP + 1] = {NO_CLUSTER};
    if (listing->title)
        clusters[0] = graph_add_cluster(
            graph, (struct graph_cluster){listing->title, .link.line = listing->line});
    VEC_EACH (line, listing->lines) {
        if (line->kind == LISTING_LOOP) {
            struct graph_cluster loop = {line->text,
                                         .link.line = value_item(listing->values, line->item)->line,
                                         .parent = clusters[line->depth], .kind = CLUSTER_LOOP};
            clusters[line->depth + 1] = graph_add_cluster(graph, loop);
        } else {
            node_of[VEC_INDEX(listing->lines, line)] =
                graph_add_node(graph, line_node(text, listing, line));
            VEC_LAST(graph->nodes).cluster = clusters[line->depth];
        }
    }
    draw_reads(graph, listing, node_of);
}

/* A trace has no times or sizes, so the heavy operations that run most often stand out. */
static void heat_heavy_nodes(struct graph *graph) {
    double most = 0;
    VEC_EACH (node, graph->nodes)
        most = fmax(most, node->amount);
    VEC_EACH (node, graph->nodes)
        if (node->amount > 0) {
            node->heat = (float)(0.6 * node->amount / most);
            node->scale = (float)(0.4 * node->amount / most);
            graph->heat_meaning = "runs of heavy operations";
            if (node->amount > 1 && !node->detail)
                node->detail = arena_format(graph->arena, "%s times",
                                            format_count((int64_t)node->amount).text);
        }
}

static struct graph *draw(struct arena *arena, const struct section *section,
                          const struct view_options *options) {
    lineage_listings parts = lineage_parts(arena, section, options, true);
    struct graph *graph = graph_create(arena, headline(arena, section));
    VEC_EACH (part, parts)
        lineage_draw(graph, part);
    if (options->focus || options->has_depth)
        graph_note(graph, "Only the operations around %s",
                   options->focus ? options->focus : "the result");
    else if (parts.items[0].program->recomputed)
        graph_note(graph, "%s", reuse_verdict(arena, parts.items[0].program));
    heat_heavy_nodes(graph);
    graph_merge_edges(graph);
    uint32_t budget = graph->nodes.count > DEFAULT_MAX_NODES ? FOLDED_NODES : DEFAULT_MAX_NODES;
    if (options->has_max_nodes)
        budget = options->max_nodes;
    return graph_fold(graph, (struct fold_rule){.max_nodes = budget, .noun = "statement"});
}

const struct section_view lineage_view = {headline, describe, summary_json, full_json, raw, draw};
