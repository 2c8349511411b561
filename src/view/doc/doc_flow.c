/* The picture of a script's way from its inputs to its outputs. */
#include "analysis/project/flow.h"
#include "base/text.h"
#include "model/model.h"
#include "systemds/names.h"
#include "view/doc/doc_page.h"
#include "view/graph.h"

enum { TITLE_WIDTH = 44, NAMES_SHOWN = 3, MOST_NODES = 30 };

static const char *listed(struct arena *arena, string_vec names, const char *suffix) {
    const char *text = "";
    uint32_t shown = 0;
    VEC_EACH (name, names)
        if (!name_is_generated(*name) && !variable_of_file(*name) && shown++ <= NAMES_SHOWN)
            text =
                arena_format(arena, "%s%s%s%s", text, *text ? ", " : "",
                             shown > NAMES_SHOWN ? "…" : *name, shown > NAMES_SHOWN ? "" : suffix);
    return text;
}

static bool is_on_spark(const struct doc_page *page, uint32_t first, uint32_t last) {
    struct model *model = page->model;
    if (!model || !plan_is_compiled(model->plan))
        return false;
    for (uint32_t at = first; at <= last; at++) {
        const struct line_facts *line = line_at(model, (struct location){0, at, at});
        if (line && line_spark_at(model, line, plan_budget(model->plan)).use.count)
            return true;
    }
    return false;
}

/* What it passes on. */
static string_vec results_of(struct arena *arena, const struct flow *flow, uint32_t node) {
    string_vec names = {0};
    VEC_EACH (edge, flow->edges) {
        for (uint32_t at = 0; edge->from == node && at < edge->variables.count; at++) {
            bool is_new = true;
            VEC_EACH (name, names)
                is_new &= !text_equal(*name, edge->variables.items[at]);
            if (is_new)
                VEC_PUSH(arena, names, edge->variables.items[at]);
        }
    }
    return names;
}

/* To the first of the project's functions that it calls; else NULL. */
static const char *link_of_step(struct arena *arena, const struct doc_page *page,
                                const struct flow_node *step) {
    const struct project_file *file = page->file;
    VEC_EACH (call, links_of((struct routine){file, NO_INDEX})->calls) {
        uint32_t statement = file->dml->calls.items[*call].statement;
        if (file->callees[*call].file && statement >= step->first && statement <= step->last)
            return link_from_page(arena, page, file->callees[*call]);
    }
    return NULL;
}

static struct graph_node step_node(struct arena *arena, const struct doc_page *page,
                                   const struct flow *flow, uint32_t index) {
    const struct flow_node *step = &flow->nodes.items[index];
    const struct dml_statement *first = &page->file->dml->statements.items[step->first];
    uint32_t last_line = page->file->dml->statements.items[step->last].last_line;
    const char *calls = listed(arena, step->calls, "()");
    const char *lines = !first->line && !last_line ? ""
                        : !first->line             ? arena_format(arena, "up to line %u", last_line)
                        : first->line >= last_line
                            ? arena_format(arena, "line %u", first->line)
                            : arena_format(arena, "lines %u-%u", first->line, last_line);
    const char *title = step->parts == 1 ? first->text : first->remark ? first->remark : calls;
    const char *remark = step->parts == 1 && first->is_control ? first->remark : NULL;
    if (!*title)
        title = *calls ? calls : listed(arena, results_of(arena, flow, index), "");
    bool names_calls = title == calls || (step->parts == 1 && !first->is_control && *first->text &&
                                          text_width(title) <= TITLE_WIDTH);
    const char *detail = arena_format(
        arena, "%s%s%s%s%s", text_on_one_line(arena, remark, TITLE_WIDTH), remark ? "\n" : "",
        names_calls ? "" : calls, !names_calls && *calls && *lines ? "\n" : "", lines);
    return (struct graph_node){
        .title = text_on_one_line(arena, *title ? title : "compute", TITLE_WIDTH),
        .detail = detail,
        .tooltip = step->parts == 1 ? first->text : NULL,
        .link.url = link_of_step(arena, page, step),
        .kind = step->calls.count && !first->is_control ? NODE_FUNCTION : NODE_STEP,
        .exec = is_on_spark(page, first->line, last_line) ? EXEC_SPARK : EXEC_CP,
        .importance = 1};
}

static struct flow flow_of(struct arena *arena, const struct doc_page *page) {
    struct symbols builtins = builtin_names(arena, page);
    return find_flow(arena, page->file, accesses_of(arena, page->file), &builtins);
}

bool has_data_flow(struct arena *arena, const struct doc_page *page) {
    return flow_of(arena, page).edges.count > 0;
}

void describe_data_flow(struct document *document, const struct doc_page *page) {
    struct arena *arena = document->arena;
    struct flow flow = flow_of(arena, page);
    if (!flow.edges.count)
        return;
    struct graph *graph = graph_create(arena, "Data flow");
    for (uint32_t at = 0; at < flow.nodes.count; at++) {
        const struct file_access *found = flow.nodes.items[at].access;
        graph_add_node(graph,
                       !found ? step_node(arena, page, &flow, at)
                              : (struct graph_node){.title = spell_text(arena, found->path),
                                                    .detail = shape_of_access(arena, page, found),
                                                    .kind = NODE_DATA});
    }
    VEC_EACH (edge, flow.edges) {
        const char *label = listed(arena, edge->variables, "");
        graph_add_edge(
            graph,
            (struct graph_edge){
                edge->from, edge->to,
                *label && !text_equal(label, graph->nodes.items[edge->from].title) ? label : NULL});
    }
    if (flow.ends_in_prints)
        graph_note(graph, "The script writes no file; this leads to what it prints.");
    if (flow.omits_edges)
        graph_note(graph, "An arrow is left out where a longer way leads to the same step.");
    document_heading(document, 2, "Data flow");
    document_graph(document, graph_fold(graph, (struct fold_rule){MOST_NODES, "file"}));
}
