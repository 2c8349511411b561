/* From any encoding to UTF-8. ICU tells which it is, and converts it. */
#pragma once

#include "base/writer.h"
#include "input/source.h"

struct decoder;

/* Refuses an input that is not text, and says what it is instead. */
struct decoder *decoder_open(struct arena *arena, struct source *source,
                             struct diagnostics *diagnostics);

/* Appends the next chunk to `out`, with UTF-16 and UTF-32 converted. False at the end. */
bool decoder_read(struct decoder *decoder, struct writer *out);

/* Writes a line that is not UTF-8; a log joins the output of several programs, so others may be.
 * The first such line settles the encoding, by the `at_hand` bytes from its start. */
void decoder_convert_line(struct decoder *decoder, const char *text, size_t length, size_t at_hand,
                          struct writer *out);
