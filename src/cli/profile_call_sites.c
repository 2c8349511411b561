/* `explain profile` for a Jikes RVM call graph. */
#include "cli/profile_measured.h"
#include "ir/redact/redact.h"
#include "parse/call_sites.h"
#include "view/trace/trace_view.h"

static struct call_density option_density(const struct invocation *invocation) {
    const char *samples = option_text(invocation, "samples");
    if (samples && option_given(invocation, "density"))
        usage_error(invocation, "--density and --samples cannot be combined");
    if (!samples) {
        double value = option_number(invocation, "density", 0);
        if (value < 0 || value > 1)
            usage_error(invocation, "--density is a share, from 0 to 1, not '%s'",
                        option_text(invocation, "density"));
        return (struct call_density){option_given(invocation, "density"), value};
    }
    const char *comma = strchr(samples, ',');
    int64_t total, backedge;
    if (!comma || !parse_integer(samples, (size_t)(comma - samples), &total) ||
        !parse_integer(comma + 1, strlen(comma + 1), &backedge) || backedge < 0 || backedge > total)
        usage_error(invocation,
                    "--samples needs all samples and those at backedges, as in 1000,400, not '%s'",
                    samples);
    return density_of_samples((uint64_t)total, (uint64_t)backedge);
}

struct call_sites *cli_read_call_sites(struct invocation *invocation, const char *path) {
    struct input input = session_open(invocation->session, invocation->arena, path);
    struct call_sites *graph =
        read_call_sites(invocation->arena, text_equal(path, "-") ? "<stdin>" : path, &input);
    session_warn(invocation->session, &graph->diagnostics);
    return graph;
}

static string_vec method_names(struct arena *arena, const struct call_sites *graph, bool in_full) {
    string_vec names = {0};
    VEC_EACH (method, graph->methods)
        VEC_PUSH(arena, names, in_full ? method->name : method->short_name);
    return names;
}

static index_vec match_methods(const struct invocation *invocation,
                               const struct call_sites *graph) {
    string_vec names = method_names(invocation->arena, graph, false);
    index_vec focus = match_focus(invocation, &names);
    names = method_names(invocation->arena, graph, true);
    return focus.count ? focus : match_focus(invocation, &names);
}

/* --focus takes a real name, or with --redact also one from an earlier redacted answer. */
static index_vec focus_and_redact(const struct invocation *invocation, struct call_sites *graph) {
    index_vec focus = match_methods(invocation, graph);
    if (option_given(invocation, "redact")) {
        redact_call_sites(invocation->arena, graph);
        focus = focus.count ? focus : match_methods(invocation, graph);
    }
    if (option_given(invocation, "focus") && !focus.count) {
        string_vec names = method_names(invocation->arena, graph, false);
        refuse_focus(invocation, &names, "method");
    }
    return focus;
}

static void check_options(const struct invocation *invocation) {
    const char *view = option_text(invocation, "view");
    expect_input(invocation, INPUT_CALL_GRAPH);
    if (view && text_equal(view, "timeline"))
        usage_error(invocation, "a .dc file has no times for --view timeline");
    if (option_given(invocation, "depth") && !option_given(invocation, "focus"))
        usage_error(invocation, "in a .dc file --depth counts calls from --focus, so it needs one");
}

static void describe(struct document *document, void *view) {
    describe_call_sites(document, view);
}

static void put(struct json *json, void *view) {
    call_sites_json(json, view);
}

static const struct graph *draw(struct arena *arena, void *view) {
    return call_sites_graph(arena, view);
}

void profile_call_sites(struct invocation *invocation) {
    check_options(invocation);
    struct call_sites_view view = {.density = option_density(invocation),
                                   .options = option_profile(invocation)};
    uint32_t depth = option_count(invocation, "depth", NO_INDEX);
    struct call_sites *graph = cli_read_call_sites(invocation, invocation->files.items[0]);
    view.graph = graph;
    view.focus = focus_and_redact(invocation, graph);
    view.edges = edges_near(invocation->arena, graph, &view.focus, depth);
    cli_answer(invocation, &(struct answer){&view, graph->name, .document = describe, .json = put,
                                            .graph = draw});
}
