#include "view/trace/trace_view.h"

enum { SITES_SHOWN = 12, TARGETS_SHOWN = 4, NAME_WIDTH = 56, SITE_WIDTH = 80, TITLE_WIDTH = 64 };

static int by_site_then_weight(const void *left, const void *right) {
    const struct weighted_call *a = left, *b = right;
    return FIRST_ORDER(ORDER(b->site_weight, a->site_weight), ORDER(a->site, b->site),
                       ORDER(b->weight, a->weight), ORDER(a->line, b->line),
                       ORDER(a->callee, b->callee));
}

weighted_calls edges_near(struct arena *arena, const struct call_sites *graph,
                          const index_vec *focus, uint32_t depth) {
    /* Each call is a node between its methods, so that it is reached only along its direction. */
    struct graph *paths = graph_create(arena, NULL);
    uint32_t methods = graph->methods.count, count = graph->edges.count;
    for (uint32_t at = 0; focus->count && at < count; at++) {
        graph_add_edge(paths, (struct graph_edge){graph->edges.items[at].caller, methods + at});
        graph_add_edge(paths, (struct graph_edge){methods + at, graph->edges.items[at].callee});
    }
    const bool *near = graph_reach(arena, paths, methods + count, focus->items, focus->count,
                                   2 * smaller(depth, count));
    weighted_calls edges = {0};
    for (uint32_t at = 0; at < count; at++)
        if (!focus->count || near[methods + at])
            VEC_PUSH(arena, edges, graph->edges.items[at]);
    VEC_SORT(edges, by_site_then_weight);
    return edges;
}

static struct quantity format_break_even(const struct call_sites *graph,
                                         const struct weighted_call *edge) {
    double density = break_even_density(graph, edge);
    return density < 1 ? format_decimal(density, 3) : (struct quantity){"never"};
}

static struct quantity format_weight(double weight) {
    bool is_count = weight < 1e15 && (weight >= 100 || weight == floor(weight));
    return is_count ? format_count(llround(weight)) : format_decimal(weight, 2);
}

static const char *density_verdict(struct arena *arena, const struct call_sites_view *view) {
    uint32_t hot = count_hot_edges(view->graph, view->density);
    if (isnan(view->density))
        return "Without samples the call density is undefined, and no edge is hot";
    return arena_format(arena, "At call density %s, %s %s hot",
                        format_decimal(view->density, 3).text, format_count(hot).text,
                        hot == 1 ? "edge is" : "edges are");
}

static const char *method_text(struct arena *arena, const struct call_sites_view *view,
                               uint32_t index, size_t width) {
    const struct method *method = &view->graph->methods.items[index];
    const char *brief = arena_format(arena, "%s%s", method->short_name, method->parameters);
    return view->options.all ? method->name : fit_name(arena, brief, width);
}

static void introduce(struct document *document, const struct call_sites_view *view) {
    const struct call_sites *graph = view->graph;
    struct arena *arena = document->arena;
    document_heading(document, 1, "Jikes RVM call graph: %s", graph->name);
    document_text(document, TONE_PLAIN, "%s from %s among %s; total sampled weight %s",
                  format_counted(graph->edges.count, "edge").text,
                  format_counted(graph->site_count, "call site").text,
                  format_counted(graph->methods.count, "method").text,
                  format_weight(graph->total_weight).text);
    if (graph->unread_lines)
        document_text(document, TONE_BAD, "%s could not be read, so the total may be too low",
                      format_counted(graph->unread_lines, "line").text);
    uint32_t others = view->focus.count - 1;
    if (view->focus.count)
        document_text(document, TONE_NOTE, "Only the %s to and from %s%s",
                      format_counted(view->edges.count, "edge").text,
                      method_text(arena, view, view->focus.items[0], NAME_WIDTH),
                      others ? arena_format(arena, " and %u other%s", others, plural(others)) : "");
}

static void describe_density(struct document *document, const struct call_sites_view *view) {
    static const double densities[] = {0.1, 0.25, 0.5, 0.75, 1};
    document_heading(document, 2, "Inlining");
    if (view->density != NO_DENSITY) {
        document_text(document, TONE_STRONG, "%s.", density_verdict(document->arena, view));
        document_text(document, TONE_QUIET,
                      "A hot edge gets the inliner's largest size budget; its callee may still be "
                      "too large.");
        return;
    }
    struct writer *counts = writer_to_memory(document->arena);
    for (size_t at = 0; at < COUNT_OF(densities); at++)
        write_format(counts, "%s%u at %s", at ? ", " : "",
                     count_hot_edges(view->graph, densities[at]),
                     format_decimal(densities[at], 2).text);
    document_text(document, TONE_PLAIN,
                  "The file does not store the call density: give --density D or --samples "
                  "TOTAL,BACKEDGE.");
    document_text(document, TONE_PLAIN, "Hot edges by density: %s.", writer_text(counts));
}

static void put_weight(struct table *table, const struct call_sites *graph,
                       const struct weighted_call *edge) {
    double share = graph->total_weight > 0 ? edge->weight / graph->total_weight : -1;
    TABLE_TEXTS(table, TONE_PLAIN, format_weight(edge->weight).text, format_percent(share).text,
                format_percent(share_of_site(edge)).text);
}

static void put_target(struct table *table, const struct call_sites_view *view,
                       const struct weighted_call *edge) {
    bool hot = is_hot(view->graph, edge, view->density);
    table_branch(table, 1, edge->line);
    table_text(table, hot ? TONE_STRONG : TONE_PLAIN,
               method_text(table->arena, view, edge->callee, NAME_WIDTH));
    put_weight(table, view->graph, edge);
    table_text(table, TONE_PLAIN, format_break_even(view->graph, edge).text);
    if (hot)
        table_text(table, TONE_BAD, share_of_site(edge) < LEAST_GUARDED_SHARE ? "hot*" : "hot");
}

static void put_site(struct table *table, const struct call_sites_view *view,
                     const struct weighted_call *edges, uint32_t count) {
    table_line(table, 0, TONE_PLAIN, "%s at bytecode %d",
               method_text(table->arena, view, edges->caller, SITE_WIDTH), edges->bytecode_index);
    uint32_t left_out = 0;
    struct weighted_call rest = {.site_weight = edges->site_weight};
    for (uint32_t at = 0; at < count; at++) {
        if (view->options.all || at < TARGETS_SHOWN || count == TARGETS_SHOWN + 1 ||
            is_hot(view->graph, &edges[at], view->density)) {
            put_target(table, view, &edges[at]);
        } else {
            left_out++;
            rest.weight += edges[at].weight;
        }
    }
    if (!left_out)
        return;
    table_branch(table, 1, 0);
    table_text(table, TONE_QUIET, format_counted(left_out, "more target").text);
    put_weight(table, view->graph, &rest);
}

static void describe_sites(struct document *document, const struct call_sites_view *view) {
    const struct weighted_call *edges = view->edges.items;
    document_heading(document, 2, "Heaviest call sites");
    struct table *table =
        TABLE_BEGIN(document, {"call site and its targets", COLUMN_CODE}, {"weight", COLUMN_NUMBER},
                    {"of all", COLUMN_NUMBER}, {"of site", COLUMN_NUMBER},
                    {"hot above", COLUMN_NUMBER}, {"", COLUMN_TEXT});
    uint32_t sites = 0, left_out = 0;
    bool has_hot_minority = false;
    for (uint32_t first = 0, end = 0; first < view->edges.count; first = end) {
        for (; end < view->edges.count && edges[end].site == edges[first].site; end++)
            has_hot_minority |= is_hot(view->graph, &edges[end], view->density) &&
                                share_of_site(&edges[end]) < LEAST_GUARDED_SHARE;
        if (view->options.all || sites++ < SITES_SHOWN ||
            is_hot(view->graph, &edges[first], view->density))
            put_site(table, view, edges + first, end - first);
        else
            left_out++;
    }
    table_more(table, 0, left_out, "call site");
    table_finish(table);
    if (has_hot_minority)
        document_text(document, TONE_QUIET,
                      "* Under 40%% of its call site: not inlined if the call needs a guard.");
}

void describe_call_sites(struct document *document, const struct call_sites_view *view) {
    introduce(document, view);
    describe_density(document, view);
    describe_sites(document, view);
    if (document_shows_graphs(document)) {
        document_heading(document, 2, "Call graph");
        document_graph(document, call_sites_graph(document->arena, view));
    }
}

void call_sites_json(struct json *json, const struct call_sites_view *view) {
    const struct call_sites *graph = view->graph;
    json_put_string(json, "kind", "jikes");
    json_put_integer(json, "edges", graph->edges.count);
    json_put_integer(json, "methods", graph->methods.count);
    json_put_integer(json, "call_sites", graph->site_count);
    json_put_number(json, "total_weight", graph->total_weight);
    json_put_integer(json, "unread_lines", graph->unread_lines);
    if (view->density != NO_DENSITY) {
        json_put_number(json, "call_density", view->density);
        json_put_integer(json, "hot_edges", count_hot_edges(graph, view->density));
    }
    JSON_ROWS (json, "calls", edge, view->edges) {
        const struct method *caller = &graph->methods.items[edge->caller];
        const struct method *callee = &graph->methods.items[edge->callee];
        json_put_integer(json, "line", edge->line);
        json_put_string(json, "caller", caller->name);
        json_put_integer(json, "bytecode_index", edge->bytecode_index);
        json_put_string(json, "callee", callee->name);
        json_put_number(json, "weight", edge->weight);
        json_put_amount(json, "site_share", share_of_site(edge));
        json_put_number(json, "break_even_density", break_even_density(graph, edge));
        if (view->density != NO_DENSITY)
            json_put_bool(json, "hot", is_hot(graph, edge, view->density));
        json_put_string(json, "caller_signature", caller->signature);
        json_put_string(json, "callee_signature", callee->signature);
    }
}

static void add_methods(struct graph *graph, const struct call_sites_view *view) {
    const struct call_sites *profile = view->graph;
    struct method_weight {
        double called, calling;
        bool hot;
    } *weights = NEW_ARRAY(graph->arena, struct method_weight, profile->methods.count);
    double shown_weight = 0;
    VEC_EACH (edge, view->edges) {
        weights[edge->caller].calling += edge->weight;
        weights[edge->callee].called += edge->weight;
        shown_weight += edge->weight;
        if (is_hot(profile, edge, view->density))
            weights[edge->caller].hot = weights[edge->callee].hot = true;
    }
    VEC_EACH (method, profile->methods) {
        struct method_weight weight = weights[graph->nodes.count];
        double most = fmax(weight.called, weight.calling);
        struct graph_node node = {.title = fit_name(graph->arena, method->short_name, TITLE_WIDTH),
                                  .tooltip = method->name,
                                  .importance = (most > 0 ? most / shown_weight : 0) +
                                                weight.hot * MUST_STAY};
        if (weight.called > 0) {
            node.amount = weight.called / profile->total_weight;
            node.detail = arena_format(graph->arena, "%s (%s)", format_weight(weight.called).text,
                                       format_percent(node.amount).text);
        }
        graph_add_node(graph, node);
    }
}

static void add_call(struct graph *graph, const struct call_sites_view *view,
                     const struct weighted_call *edge) {
    const struct call_sites *profile = view->graph;
    const struct quantity share = format_percent(share_of_site(edge));
    struct graph_edge call = {edge->caller, edge->callee, .weight = edge->weight,
                              .hot = is_hot(profile, edge, view->density)};
    if (edge->weight < edge->site_weight && edge->weight >= 0.005 * profile->total_weight)
        call.label = arena_format(graph->arena, "%s of site", share.text);
    call.tooltip = arena_format(
        graph->arena, "at bytecode %d: weight %s, %s of site; hot above: %s", edge->bytecode_index,
        format_weight(edge->weight).text, share.text, format_break_even(profile, edge).text);
    graph_add_edge(graph, call);
}

struct graph *call_sites_graph(struct arena *arena, const struct call_sites_view *view) {
    const struct call_sites *profile = view->graph;
    struct graph *graph =
        graph_create(arena, arena_format(arena, "Call graph of %s", profile->name));
    graph->heat_meaning = "sampled calls to the method";
    graph->weight_meaning = "sampled calls";
    graph->left_to_right = true;
    graph_note(graph, "%s, total weight %s", format_counted(profile->methods.count, "method").text,
               format_weight(profile->total_weight).text);
    if (view->density != NO_DENSITY)
        graph_note(graph, "%s", density_verdict(arena, view));
    add_methods(graph, view);
    VEC_EACH (edge, view->edges)
        add_call(graph, view, edge);
    if (view->focus.count)
        graph = graph_focus(graph, view->focus.items, view->focus.count, NO_INDEX);
    return fold_profile_graph(graph, &view->options, "method");
}
