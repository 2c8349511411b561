/* Output held in JSON strings: a notebook, lines pasted out of one, or a log of JSON records.
 * It is read a line at a time, which keeps line numbers and needs no complete document. */
#pragma once

#include "base/writer.h"
#include "input/piece.h"

struct quoted {
    bool active;
    bool strings_end_lines; /* records hold one line each, without its newline */
    char output_key[64];    /* under which the output stands */
    struct writer *text;    /* decoded and not yet handed out, from `start` */
    size_t start, searched;
    uint32_t number, first_number;
};

void quoted_init(struct quoted *quoted, struct arena *arena);

/* Decodes the line if it is JSON that holds output, or that follows such a line. */
bool quoted_take(struct quoted *quoted, const struct piece *piece);

/* Ends the JSON, so that an unfinished last line is handed out too. */
void quoted_finish(struct quoted *quoted);

/* The next decoded line, valid until the next call on `quoted`. */
bool quoted_next(struct quoted *quoted, struct piece *piece);
