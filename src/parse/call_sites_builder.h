/* What the grammar of .dc files calls. */
#pragma once

#include "input/lines.h"
#include "ir/call_sites.h"

struct dc_type {
    struct span whole;
    struct span element; /* "I" or "Ljava/lang/String;" */
};

struct dc_method {
    struct dc_type owner;
    struct span name, descriptor;
    const char *parameters; /* readable */
};

struct dc_builder {
    struct arena *arena, *line_arena;
    struct call_sites *graph;
    struct lines *lines;
    const struct line *line; /* NULL between lines */
    uint32_t line_number;
    uint32_t fed, scanned; /* bytes of the line that the scanner has been given, and has matched */
    uint32_t open_braces;
    const char *problem; /* with the current line */
    void *scanner;
    struct arena *scanner_arena;
    struct writer *parameters, *text;
    struct symbols signatures; /* symbol n is method n - 1 */
    struct map site_of_call;
    VEC(double) site_weights;
};

/* Moves to the next line that is not blank. False at the end of the input. */
bool dc_next_line(struct dc_builder *builder);

/* Copies more of the line for the scanner; 0 at its end. */
int dc_feed(struct dc_builder *builder, char *buffer, size_t room);
struct span dc_matched(struct dc_builder *builder, size_t length);

void dc_add_parameter(struct dc_builder *builder, struct dc_type type);
const char *dc_take_parameters(struct dc_builder *builder);
void dc_add_edge(struct dc_builder *builder, const struct dc_method *caller,
                 struct span bytecode_index, const struct dc_method *callee, struct span weight);
void dc_note_problem(struct dc_builder *builder, const char *problem);
void dc_skip_line(struct dc_builder *builder);

/* In the scanner. */
void dc_open_scanner(struct dc_builder *builder);
