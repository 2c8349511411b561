/* What the grammar of .dc files calls. */
#pragma once

#include "input/lines.h"
#include "ir/call_sites.h"
#include "parse/scanning.h"

struct dc_method {
    struct span owner, name, descriptor;
};

struct dc_builder {
    struct arena *arena, *line_arena;
    struct call_sites *graph;
    struct lines *lines;
    const char *text; /* of the current line */
    uint32_t line_number, open_braces;
    bool is_inside_line;
    const char *problem; /* with that line */
    struct scanned_text scanned;
    struct symbols signatures; /* symbol n is method n - 1 */
    struct map site_of_call;
};

/* Moves to the next line that is not blank. False at the end of the input. */
bool dc_next_line(struct dc_builder *builder);

void dc_add_edge(struct dc_builder *builder, const struct dc_method *caller,
                 struct span bytecode_index, const struct dc_method *callee, struct span weight);
void dc_note_problem(struct dc_builder *builder, const char *problem);
void dc_skip_line(struct dc_builder *builder);
