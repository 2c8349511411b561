#include "cli/record_output.h"

#include "base/text.h"
#include "render/flame_svg.h"
#include "render/folded.h"
#include "view/record/record_view.h"

static bool draws_flame(const struct invocation *invocation) {
    const char *view = option_text(invocation, "view");
    return view && text_equal(view, "flame");
}

void check_record_format(const struct invocation *invocation) {
    if (draws_flame(invocation) && invocation->format != FORMAT_SVG)
        usage_error(invocation, "--view flame is drawn as SVG: add --svg or -o FILE.svg");
    if (option_given(invocation, "view") && !wants_picture(invocation))
        usage_error(invocation, "--view picks a picture: add --svg");
    if (option_given(invocation, "max-nodes") &&
        (draws_flame(invocation) || invocation->format == FORMAT_JSON ||
         invocation->format == FORMAT_TEXT || invocation->format == FORMAT_FOLDED))
        usage_error(invocation, "--max-nodes limits a graph: add --svg, --dot or --html");
}

static void write_document(struct invocation *invocation, const struct run_profile *profile,
                           const struct view_options *options, uint32_t ignored) {
    const struct run *run = profile->run;
    struct document *document = cli_document(invocation, run->dump->name);
    document_subject(
        document,
        (struct subject){.dump = run->dump, .section = run->plan, .ignored_findings = ignored});
    document_heading(document, 1, "%s", run->dump->name);
    describe_run(document, profile);
    if (document_shows_graphs(document)) {
        document_heading(document, 2, "Time by line");
        document_graph(document, record_graph(profile->arena, profile->times, options->max_nodes));
    }
    document_finish(document);
}

void write_record(struct invocation *invocation, const struct run_profile *profile,
                  const struct view_options *options, uint32_t ignored) {
    struct arena *arena = profile->arena;
    const struct line_times *times = profile->times;
    if (invocation->format == FORMAT_JSON) {
        struct json *json = cli_json(invocation);
        run_json(json, profile);
        json_open_list(json, "more_runs");
        json_close(json);
        json_close(json);
    } else if (invocation->format == FORMAT_FOLDED) {
        write_folded_stacks(arena, cli_output(invocation), record_stacks(arena, times));
    } else if (draws_flame(invocation)) {
        write_flame_svg(arena, cli_output(invocation), record_title(arena, times),
                        record_stacks(arena, times));
    } else if (wants_picture(invocation)) {
        cli_graph(invocation, record_graph(arena, times, options->max_nodes));
    } else {
        write_document(invocation, profile, options, ignored);
    }
}
