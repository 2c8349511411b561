/* Where a command's answer and its messages go. */
#include <stdlib.h>
#include <unistd.h>

#include "base/text.h"
#include "base/units.h"
#include "cli/command.h"
#include "cli/output_file.h"
#include "cli/unread_options.h"
#include "ir/redact/redact.h"
#include "view/explorer/explorer.h"
#include "view/graph.h"

void usage_error(const struct invocation *invocation, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_vformat(invocation->arena, format, arguments);
    va_end(arguments);
    arena_fail(invocation->arena, FAILURE_USAGE, "%s", message);
}

void cli_note(const struct invocation *invocation, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_vformat(invocation->arena, format, arguments);
    va_end(arguments);
    fprintf(stderr, "explain: %s\n",
            text_printable(invocation->arena, cli_redact_message(invocation, message)));
}

void cli_redact(struct invocation *invocation, struct dump *dump) {
    if (invocation->redactor)
        redact_dump(invocation->redactor, dump);
}

struct writer *cli_output(struct invocation *invocation) {
    if (invocation->output)
        return invocation->output;
    refuse_unread_options(invocation);
    const char *path = option_text(invocation, "output");
    if (path && !text_equal(path, "-")) {
        invocation->output_file = output_file_open(invocation->arena, path);
        invocation->output = output_file_writer(invocation->output_file);
    } else {
        invocation->output = writer_to_stream(invocation->arena, stdout, "standard output");
    }
    return invocation->output;
}

struct json *cli_json(struct invocation *invocation) {
    struct json *json = NEW(invocation->arena, struct json);
    json->out = cli_output(invocation);
    json_open_document(json);
    return json;
}

static bool wants_colour(const struct invocation *invocation) {
    const char *when = option_text(invocation, "color");
    if (option_given(invocation, "color") && !(when && text_equal(when, "auto")))
        return !when || text_equal(when, "always");
    const char *no_colour = getenv("NO_COLOR"), *terminal = getenv("TERM");
    return !invocation->output_file && isatty(STDOUT_FILENO) && !(no_colour && *no_colour) &&
           !(terminal && text_equal(terminal, "dumb"));
}

struct document *cli_document(struct invocation *invocation, const char *title) {
    struct writer *out = cli_output(invocation);
    if (invocation->format == FORMAT_MARKDOWN)
        return markdown_document(invocation->arena, out);
    if (invocation->format == FORMAT_HTML)
        return make_explorable(html_document(invocation->arena, out, title));
    return text_document(invocation->arena, out, wants_colour(invocation));
}

void cli_graph(struct invocation *invocation, const struct graph *graph) {
    if (invocation->format != FORMAT_DOT)
        graph = graph_for_layout(invocation->arena, graph);
    if (invocation->format != FORMAT_DOT && graph_size(graph) > HUGE_GRAPH)
        cli_note(invocation,
                 "laying out %s nodes and %s edges may take minutes; --max-nodes draws fewer",
                 format_count(graph->nodes.count).text, format_count(graph->edges.count).text);
    render_graph(invocation->arena, cli_output(invocation), graph, invocation->format);
}
