/* `explain profile` for a Jikes RVM call graph. */
#include "base/text.h"
#include "base/units.h"
#include "cli/input.h"
#include "cli/profile_measured.h"
#include "ir/redact/profile_redact.h"
#include "parse/call_sites.h"
#include "view/trace/call_sites_view.h"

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
    struct input input = cli_open_input(invocation, invocation->arena, path);
    struct call_sites *graph =
        read_call_sites(invocation->arena, text_equal(path, "-") ? "<stdin>" : path, &input);
    cli_warnings(invocation, &graph->diagnostics);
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
    refuse_options(invocation, (const char *[]){"ranks", "from", "to", "section", NULL},
                   "a .dc file");
    if (invocation->format == FORMAT_FOLDED)
        usage_error(invocation, "a .dc file has single calls but no stacks to fold; try --svg");
    if (view && text_equal(view, "timeline"))
        usage_error(invocation, "a .dc file has no times for --view timeline");
    if (option_given(invocation, "depth") && !option_given(invocation, "focus"))
        usage_error(invocation, "in a .dc file --depth counts calls from --focus, so it needs one");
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
    if (wants_picture(invocation)) {
        cli_graph(invocation, call_sites_graph(invocation->arena, &view));
    } else if (invocation->format == FORMAT_JSON) {
        struct json *json = cli_json(invocation);
        call_sites_json(json, &view);
        json_close(json);
    } else {
        struct document *document = cli_document(invocation, graph->name);
        describe_call_sites(document, &view);
        document_finish(document);
    }
}
