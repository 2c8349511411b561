/* A trace as a call graph, weighted by time. */
#include "view/trace/trace_view.h"

#define NEGLIGIBLE_SHARE 0.0005

enum { TITLE_WIDTH = 32 };

static const char *duration_text(struct arena *arena, const struct trace_calls *calls, double ns) {
    return arena_format(arena, "%s (%s)", format_ns(ns).text,
                        format_percent(share_of_total(calls, ns)).text);
}

static struct graph_node procedure_node(struct arena *arena, const struct trace_calls *calls,
                                        const struct procedure_cost *cost) {
    const struct procedure *procedure = cost->procedure;
    const char *self = duration_text(arena, calls, cost->self.ns);
    const char *inclusive = duration_text(arena, calls, cost->inclusive.ns);
    double own_share = share_of_total(calls, cost->self.ns);
    const char *name = procedure->name;
    struct writer *detail = writer_to_memory(arena);
    /* A module or a clone's number, as in "solve [libm.so]", gets a line of its own. */
    const char *suffix = text_ends_with(name, "]") ? strstr(name, " [") : NULL;
    if (suffix) {
        name = arena_copy(arena, name, (size_t)(suffix - name));
        write_format(detail, "%s\n", fit_name(arena, suffix + 1, TITLE_WIDTH));
    }
    if (cost->self.ns >= cost->inclusive.ns)
        write_format(detail, "self %s", self);
    else if (own_share >= NEGLIGIBLE_SHARE)
        write_format(detail, "self %s\ninclusive %s", self, inclusive);
    else
        write_format(detail, "inclusive %s", inclusive);
    return (struct graph_node){
        .title = fit_name(arena, name, TITLE_WIDTH),
        .detail = writer_text(detail),
        .tooltip =
            arena_format(arena, "%s\nself %s, %s\ninclusive %s%s%s%s%s", procedure->name, self,
                         format_counted((int64_t)cost->self.samples, "sample").text, inclusive,
                         procedure->file ? "\n" : "", procedure->file ? procedure->file : "",
                         procedure->module ? "\n" : "", procedure->module ? procedure->module : ""),
        .importance = share_of_total(calls, cost->inclusive.ns),
        .amount = own_share};
}

struct graph *trace_graph(struct arena *arena, const struct trace_times *times,
                          const struct view_options *options) {
    const struct trace_calls *calls = sum_calls(arena, times, true);
    struct graph *graph =
        graph_create(arena, arena_format(arena, "Call graph of %s", times->trace->name));
    graph->heat_meaning = "self time";
    graph->weight_meaning = "time in the call";
    graph_note(graph, "%s summed over %s", format_ns(calls->total_ns).text,
               format_counted(times->traced_ranks, "rank").text);
    string_vec notes = selection_notes(arena, times);
    VEC_EACH (note, notes)
        graph_note(graph, "%s", *note);
    uint32_t *node_of = arena_indices(arena, times->trace->procedures.count);
    VEC_EACH (cost, calls->procedures)
        if (cost->inclusive.ns > 0)
            node_of[cost->index] = graph_add_node(graph, procedure_node(arena, calls, cost));
    VEC_EACH (procedure, times->selection->focus) {
        if (node_of[*procedure] != NO_INDEX) {
            graph->nodes.items[node_of[*procedure]].mark = MARK_FOCUS;
            graph->nodes.items[node_of[*procedure]].importance += MUST_STAY;
        }
    }
    VEC_EACH (call, calls->calls)
        if (call->inclusive.ns > 0)
            graph_add_edge(graph, (struct graph_edge){
                                      node_of[call->caller], node_of[call->callee],
                                      .tooltip = duration_text(arena, calls, call->inclusive.ns),
                                      .weight = call->inclusive.ns});
    return fold_profile_graph(graph, options, "procedure");
}
