#include "view/trace/call_sites_view.h"

#include <math.h>

#include "base/text.h"
#include "base/units.h"

enum { SITES_SHOWN = 12, TARGETS_SHOWN = 4, NAME_WIDTH = 56, SITE_WIDTH = 80 };

const char *break_even_text(struct arena *arena, const struct call_sites *graph,
                            const struct weighted_call *edge) {
    double density = break_even_density(graph, edge);
    return density < 1 ? arena_format(arena, "%s", format_decimal(density, 3).text) : "never";
}

const char *weight_text(struct arena *arena, double weight) {
    bool is_count = weight < 1e15 && (weight >= 100 || weight == floor(weight));
    return arena_format(arena, "%s",
                        is_count ? format_count(llround(weight)).text
                                 : format_decimal(weight, 2).text);
}

const char *density_verdict(struct arena *arena, const struct call_sites_view *view) {
    uint32_t hot = count_hot_edges(view->graph, view->density);
    if (isnan(view->density.value))
        return "Without samples the call density is undefined, and no edge is hot";
    return arena_format(arena, "At call density %s, %s %s hot",
                        format_decimal(view->density.value, 3).text, format_count(hot).text,
                        hot == 1 ? "edge is" : "edges are");
}

static const char *method_text(struct arena *arena, const struct call_sites_view *view,
                               uint32_t index, size_t width) {
    const struct method *method = &view->graph->methods.items[index];
    return view->options.all
               ? method->name
               : fit_name(arena,
                          arena_format(arena, "%s%s", method->short_name, method->parameters),
                          width);
}

static double share_of_all(const struct call_sites *graph, double weight) {
    return graph->total_weight > 0 ? weight / graph->total_weight : -1;
}

static void introduce(struct document *document, const struct call_sites_view *view) {
    const struct call_sites *graph = view->graph;
    struct arena *arena = document->arena;
    document_heading(document, 1, "Jikes RVM call graph: %s", graph->name);
    document_text(document, TONE_PLAIN,
                  "%s edge%s from %s call site%s among %s method%s; total sampled weight %s",
                  format_count(graph->edges.count).text, plural(graph->edges.count),
                  format_count(graph->sites.count).text, plural(graph->sites.count),
                  format_count(graph->methods.count).text, plural(graph->methods.count),
                  weight_text(arena, graph->total_weight));
    if (graph->unread_lines)
        document_text(document, TONE_BAD,
                      "%s line%s could not be read, so the total may be too low",
                      format_count(graph->unread_lines).text, plural(graph->unread_lines));
    uint32_t others = view->focus.count - 1;
    if (view->focus.count)
        document_text(document, TONE_NOTE, "Only the %s edge%s to and from %s%s",
                      format_count(view->edges.count).text, plural(view->edges.count),
                      method_text(arena, view, view->focus.items[0], NAME_WIDTH),
                      others ? arena_format(arena, " and %u other%s", others, plural(others)) : "");
}

static void describe_density(struct document *document, const struct call_sites_view *view) {
    static const double densities[] = {0.1, 0.25, 0.5, 0.75, 1};
    document_heading(document, 2, "Inlining");
    if (view->density.given) {
        document_text(document, TONE_STRONG, "%s.", density_verdict(document->arena, view));
        document_text(document, TONE_QUIET,
                      "A hot edge gets the inliner's largest size budget; its callee may still be "
                      "too large.");
        return;
    }
    struct writer *counts = writer_to_memory(document->arena);
    for (size_t at = 0; at < COUNT_OF(densities); at++)
        write_format(counts, "%s%u at %s", at ? ", " : "",
                     count_hot_edges(view->graph, (struct call_density){true, densities[at]}),
                     format_decimal(densities[at], 2).text);
    document_text(document, TONE_PLAIN,
                  "The file does not store the call density: give --density D or --samples "
                  "TOTAL,BACKEDGE.");
    document_text(document, TONE_PLAIN, "Hot edges by density: %s.", writer_text(counts));
}

static void put_weight(struct table *table, const struct call_sites *graph, double weight) {
    table_text(table, TONE_PLAIN, weight_text(table->arena, weight));
    table_text(table, TONE_PLAIN, format_percent(share_of_all(graph, weight)).text);
}

static void put_target(struct table *table, const struct call_sites_view *view,
                       const struct weighted_call *edge) {
    const struct call_sites *graph = view->graph;
    bool hot = is_hot(graph, edge, view->density);
    double share = share_of_site(graph, edge);
    table_branch(table, 1, edge->line);
    table_text(table, hot ? TONE_STRONG : TONE_PLAIN,
               method_text(table->arena, view, edge->callee, NAME_WIDTH));
    put_weight(table, graph, edge->weight);
    table_text(table, TONE_PLAIN, format_percent(share).text);
    table_text(table, TONE_PLAIN, break_even_text(table->arena, graph, edge));
    if (hot)
        table_text(table, TONE_BAD, share < LEAST_GUARDED_SHARE ? "hot*" : "hot");
}

static void put_site(struct table *table, const struct call_sites_view *view, const uint32_t *edges,
                     uint32_t count) {
    const struct call_sites *graph = view->graph;
    const struct call_site *site = &graph->sites.items[graph->edges.items[edges[0]].site];
    table_row(table, 0, 0);
    table_cell(table, TONE_PLAIN, "%s at bytecode %d",
               method_text(table->arena, view, site->caller, SITE_WIDTH), site->bytecode_index);
    uint32_t left_out = 0;
    double left_out_weight = 0;
    for (uint32_t at = 0; at < count; at++) {
        const struct weighted_call *edge = &graph->edges.items[edges[at]];
        if (view->options.all || at < TARGETS_SHOWN || count == TARGETS_SHOWN + 1 ||
            is_hot(graph, edge, view->density)) {
            put_target(table, view, edge);
        } else {
            left_out++;
            left_out_weight += edge->weight;
        }
    }
    if (!left_out)
        return;
    table_branch(table, 1, 0);
    table_cell(table, TONE_QUIET, "%s more target%s", format_count(left_out).text,
               plural(left_out));
    put_weight(table, graph, left_out_weight);
    table_text(table, TONE_PLAIN,
               format_percent(site->weight > 0 ? left_out_weight / site->weight : -1).text);
}

static bool has_hot_minority(const struct call_sites_view *view) {
    VEC_EACH (index, view->edges) {
        const struct weighted_call *edge = &view->graph->edges.items[*index];
        if (is_hot(view->graph, edge, view->density) &&
            share_of_site(view->graph, edge) < LEAST_GUARDED_SHARE)
            return true;
    }
    return false;
}

static void describe_sites(struct document *document, const struct call_sites_view *view) {
    static const struct column columns[] = {{"call site and its targets", COLUMN_CODE},
                                            {"weight", COLUMN_NUMBER},
                                            {"of all", COLUMN_NUMBER},
                                            {"of site", COLUMN_NUMBER},
                                            {"hot above", COLUMN_NUMBER},
                                            {"", COLUMN_TEXT}};
    const struct weighted_call *edges = view->graph->edges.items;
    const uint32_t *shown = view->edges.items;
    document_heading(document, 2, "Heaviest call sites");
    struct table *table = table_begin(document, columns, COUNT_OF(columns));
    uint32_t sites = 0, left_out = 0;
    for (uint32_t first = 0, end = 0; first < view->edges.count; first = end) {
        while (end < view->edges.count && edges[shown[end]].site == edges[shown[first]].site)
            end++;
        if (view->options.all || sites++ < SITES_SHOWN ||
            is_hot(view->graph, &edges[shown[first]], view->density))
            put_site(table, view, shown + first, end - first);
        else
            left_out++;
    }
    table_more(table, 0, left_out, "call site");
    table_finish(table);
    if (has_hot_minority(view))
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
    json_put_integer(json, "call_sites", graph->sites.count);
    json_put_number(json, "total_weight", graph->total_weight);
    json_put_integer(json, "unread_lines", graph->unread_lines);
    if (view->density.given) {
        json_put_number(json, "call_density", view->density.value);
        json_put_integer(json, "hot_edges", count_hot_edges(graph, view->density));
    }
    json_open_array(json, "calls");
    VEC_EACH (index, view->edges) {
        const struct weighted_call *edge = &graph->edges.items[*index];
        const struct call_site *site = &graph->sites.items[edge->site];
        const struct method *caller = &graph->methods.items[site->caller];
        const struct method *callee = &graph->methods.items[edge->callee];
        json_open_row(json, NULL);
        json_put_integer(json, "line", edge->line);
        json_put_string(json, "caller", caller->name);
        json_put_integer(json, "bytecode_index", site->bytecode_index);
        json_put_string(json, "callee", callee->name);
        json_put_number(json, "weight", edge->weight);
        json_put_amount(json, "site_share", share_of_site(graph, edge));
        json_put_number(json, "break_even_density", break_even_density(graph, edge));
        if (view->density.given)
            json_put_bool(json, "hot", is_hot(graph, edge, view->density));
        json_put_string(json, "caller_signature", caller->signature);
        json_put_string(json, "callee_signature", callee->signature);
        json_close(json);
    }
    json_close(json);
}
