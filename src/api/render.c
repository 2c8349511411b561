/* A section in one of the output formats. */
#include "render/render.h"
#include "api/call.h"
#include "view/explorer/explorer.h"
#include "view/show.h"
#include "view/summary.h"

struct rendering {
    struct call call;
    explain_format format;
    FILE *stream;
};

static void write_document(const struct rendering *rendering, struct writer *out,
                           const struct dump *dump, const struct section *section,
                           const struct view_options *options) {
    struct arena *arena = rendering->call.arena;
    struct document *document = rendering->format == EXPLAIN_TEXT ? text_document(arena, out, false)
                                : rendering->format == EXPLAIN_MARKDOWN
                                    ? markdown_document(arena, out)
                                    : make_explorable(html_document(arena, out, dump->name));
    (rendering->format == EXPLAIN_TEXT ? describe_dump : document_dump)(document, dump, section,
                                                                        options);
    document_finish(document);
}

static void render_job(void *argument) {
    const struct rendering *rendering = argument;
    call_require(&rendering->call, rendering->stream != NULL, "stream");
    struct arena *arena = rendering->call.arena;
    const struct dump *dump = call_dump(&rendering->call);
    const struct view_options options = {.max_nodes = DEFAULT_MAX_NODES};
    bool drawn = rendering->format == EXPLAIN_DOT || rendering->format == EXPLAIN_SVG;
    call_section(&rendering->call, drawn ? DRAWN_SECTIONS : ~0U, "a plan or a lineage trace");
    const struct section *section = &dump->sections.items[rendering->call.section];
    struct writer *out = writer_to_stream(arena, rendering->stream, "the stream");
    struct json json = {.out = out};
    switch (rendering->format) {
    case EXPLAIN_TEXT:
    case EXPLAIN_MARKDOWN:
    case EXPLAIN_HTML:
        write_document(rendering, out, dump, section, &options);
        break;
    case EXPLAIN_JSON:
        json_open_document(&json);
        dump_json(&json, arena, dump, section);
        json_close(&json);
        break;
    case EXPLAIN_RAW:
        write_raw_dump(out, dump, section);
        break;
    case EXPLAIN_DOT:
    case EXPLAIN_SVG:
        render_graph(arena, out, view_of(section)->graph(arena, section, &options),
                     rendering->format == EXPLAIN_DOT ? FORMAT_DOT : FORMAT_SVG);
        break;
    default:
        arena_fail(arena, FAILURE_USAGE, "there is no format %d", (int)rendering->format);
    }
    writer_flush(out);
}

explain_status explain_render(const explain_dump *dump, size_t section, explain_format format,
                              FILE *stream, explain_error *error) {
    struct rendering rendering = {{.handle = dump, .section = section}, format, stream};
    return call_once(&rendering.call, render_job, error);
}
