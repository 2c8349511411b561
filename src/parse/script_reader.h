/* What the grammar of the probe's records calls. */
#pragma once

#include "input/lines.h"
#include "ir/script_info.h"

struct script_reader {
    struct script_info *script;
    const struct diagnostics *diagnostics;
    struct lines *lines;
    uint32_t line_number;
    const struct probe_form *form;
    bool is_inside_line;
    struct arena *scratch;
    struct symbols texts;
    struct writer *decoded;
    void *scanner, *buffer;
};

/* Moves to the next line that is not blank, and refuses the end of the input. */
const struct line *script_next_line(struct script_reader *reader);

void script_take_keyword(struct script_reader *reader, struct span keyword);
void script_take_field(struct script_reader *reader, enum field_type type, struct span text);
_Noreturn void script_refuse(const struct script_reader *reader, const char *problem);

/* In the scanner. */
void script_open_scanner(struct script_reader *reader);
