/* The output formats. A renderer knows documents and graphs, and no command. */
#pragma once

#include "view/document.h"

struct outcome_map;
struct timeline;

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

/* Safe between tags and inside a quoted attribute. Newlines stay; other control characters are
 * spelled out and invalid UTF-8 is replaced, as by write_printable(). */
void write_xml_text(struct writer *out, const char *text);

/* RFC 4180, with line feeds. What a spreadsheet would take for a formula gets an apostrophe. */
void write_csv_row(struct writer *out, string_vec cells);

/* In one of the PICTURE_FORMATS. Writes nothing if it fails. */
void render_graph(struct arena *arena, struct writer *out, const struct graph *graph,
                  enum format format);

/* Folds and abridges the graph where it would pass Mermaid's limits on text and edges. No line
 * that it writes holds a backtick. Returns how many edges are not drawn. */
uint32_t write_mermaid(struct arena *arena, struct writer *out, const struct graph *graph);

/* Each writes one <svg> element, which stands as a file or inside a page. */
void write_chart_svg(struct writer *out, const struct chart *chart);
void write_plot_svg(struct writer *out, const struct plot *plot);
void write_map_svg(struct writer *out, const struct outcome_map *map);
void write_timeline_svg(struct writer *out, const struct timeline *timeline);
void write_flame_svg(struct arena *arena, struct writer *out, const char *title,
                     stack_frames frames);
enum { TIMELINE_PICTURE_STEPS = 1000 };

/* `format` is FORMAT_PNG or FORMAT_PDF. Writes nothing if it fails. */
void convert_svg(struct arena *arena, struct writer *out, const char *svg, enum format format);

/* "main;solve;multiply 1500" is 1,500 microseconds of self time. */
void write_folded_stacks(struct arena *arena, struct writer *out, stack_frames frames);

/* The time of each frame with all below it, and that of all roots. */
double *stack_totals(struct arena *arena, stack_frames frames, double *whole);
