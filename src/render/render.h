/* The output formats. A renderer knows documents and graphs, and no command. */
#pragma once

#include "base/writer.h"
#include "view/document.h"

enum format {
    FORMAT_TEXT,
    FORMAT_JSON,
    FORMAT_MARKDOWN,
    FORMAT_HTML,
    FORMAT_DOT,
    FORMAT_SVG,
    FORMAT_PNG,
    FORMAT_PDF,
    FORMAT_RAW,
    FORMAT_FOLDED,
    FORMAT_CSV,
    FORMAT_COUNT
};

#define FORMAT_BIT(format) (1U << (format))
#define DOCUMENT_FORMATS                                                                           \
    (FORMAT_BIT(FORMAT_TEXT) | FORMAT_BIT(FORMAT_MARKDOWN) | FORMAT_BIT(FORMAT_HTML))
/* Those that can hold a graph. */
#define GRAPH_FORMATS (PICTURE_FORMATS | FORMAT_BIT(FORMAT_MARKDOWN) | FORMAT_BIT(FORMAT_HTML))
#define PICTURE_FORMATS (FORMAT_BIT(FORMAT_DOT) | IMAGE_FORMATS)
/* Those that can hold a plot too. */
#define IMAGE_FORMATS (FORMAT_BIT(FORMAT_SVG) | FORMAT_BIT(FORMAT_PNG) | FORMAT_BIT(FORMAT_PDF))

struct document *text_document(struct arena *arena, struct writer *out, bool colour);
struct document *markdown_document(struct arena *arena, struct writer *out);
/* What MkDocs reads as GitHub does, at the price of some entities. */
struct document *portable_markdown_document(struct arena *arena, struct writer *out);
struct document *html_document(struct arena *arena, struct writer *out, const char *title);

/* In one of the PICTURE_FORMATS. Writes nothing if it fails. */
void render_graph(struct arena *arena, struct writer *out, const struct graph *graph,
                  enum format format);
