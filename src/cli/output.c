/* Where a command's answer and its messages go. */
#include <unistd.h>

#include "cli/file_guard.h"
#include "cli/options.h"
#include "view/explorer/explorer.h"
#include "view/graph.h"

void usage_error(const struct invocation *invocation, const char *format, ...) {
    arena_fail(invocation->arena, FAILURE_USAGE, "%s", FORMATTED(invocation->arena, format));
}

void cli_note(const struct invocation *invocation, const char *format, ...) {
    const char *message = FORMATTED(invocation->arena, format);
    fprintf(stderr, "explain: %s\n",
            text_printable(invocation->arena, cli_redact_message(invocation, message)));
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

static bool wants_colour(const struct invocation *invocation) {
    const char *when = option_text(invocation, "color");
    if (option_given(invocation, "color") && !(when && text_equal(when, "auto")))
        return !when || text_equal(when, "always");
    const char *no_colour = getenv("NO_COLOR"), *terminal = getenv("TERM");
    return !invocation->output_file && isatty(STDOUT_FILENO) && !(no_colour && *no_colour) &&
           !(terminal && text_equal(terminal, "dumb"));
}

static void write_document(struct invocation *invocation, const struct answer *answer) {
    struct arena *arena = invocation->arena;
    struct writer *out = cli_output(invocation);
    struct document *document = invocation->format == FORMAT_MARKDOWN
                                    ? markdown_document(arena, out)
                                : invocation->format == FORMAT_HTML
                                    ? make_explorable(html_document(arena, out, answer->title))
                                    : text_document(arena, out, wants_colour(invocation));
    if (answer->shows_title && invocation->format != FORMAT_TEXT)
        document_heading(document, 1, "%s", answer->title);
    if (answer->subject.section)
        document_subject(document, answer->subject);
    answer->document(document, answer->data);
    document_finish(document);
}

static void write_graph(struct invocation *invocation, const struct graph *graph) {
    if (invocation->format != FORMAT_DOT)
        graph = graph_for_layout(invocation->arena, graph);
    if (invocation->format != FORMAT_DOT && graph_size(graph) > HUGE_GRAPH)
        cli_note(invocation,
                 "laying out %s nodes and %s edges may take minutes; --max-nodes draws fewer",
                 format_count(graph->nodes.count).text, format_count(graph->edges.count).text);
    render_graph(invocation->arena, cli_output(invocation), graph, invocation->format);
}

void cli_answer(struct invocation *invocation, const struct answer *answer) {
    enum format format = invocation->format;
    if (answer->write[format]) {
        answer->write[format](cli_output(invocation), answer->data);
    } else if (wants_image(invocation) && answer->write[FORMAT_SVG]) {
        struct writer *svg = writer_to_memory(invocation->arena);
        answer->write[FORMAT_SVG](svg, answer->data);
        convert_svg(invocation->arena, cli_output(invocation), writer_text(svg), format);
    } else if (format == FORMAT_JSON && answer->json) {
        struct json json = {.out = cli_output(invocation)};
        json_open_document(&json);
        answer->json(&json, answer->data);
        json_close(&json);
    } else if (wants_picture(invocation) && answer->graph) {
        write_graph(invocation, answer->graph(invocation->arena, answer->data));
    } else if ((FORMAT_BIT(format) & DOCUMENT_FORMATS) && answer->document) {
        write_document(invocation, answer);
    } else {
        unsigned has = (answer->document ? DOCUMENT_FORMATS : 0) |
                       (answer->graph ? PICTURE_FORMATS : 0) |
                       (answer->write[FORMAT_SVG] ? IMAGE_FORMATS : 0) |
                       (answer->json ? FORMAT_BIT(FORMAT_JSON) : 0);
        for (unsigned own = 0; own < FORMAT_COUNT; own++)
            has |= answer->write[own] ? FORMAT_BIT(own) : 0;
        usage_error(invocation, "this answer cannot be written as %s, only as %s",
                    formats[format].noun,
                    name_formats(invocation->arena, has & invocation->command->formats));
    }
}
