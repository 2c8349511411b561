/* From the encodings that dumps come in to UTF-8. */
#pragma once

#include "base/writer.h"
#include "input/source.h"

struct decoder;

/* Refuses an input that is not text, and says what it is instead. */
struct decoder *decoder_open(struct arena *arena, struct source *source,
                             struct diagnostics *diagnostics);

/* Appends the next chunk to `out`, with UTF-16 and UTF-32 converted. False at the end. */
bool decoder_read(struct decoder *decoder, struct writer *out);

/* Narrow text is judged line by line, since a log joins the output of several programs. */
enum line_encoding { LINE_ASCII, LINE_UTF8, LINE_DAMAGED_UTF8, LINE_LATIN1 };

enum line_encoding line_encoding_of(const char *text, size_t length);

/* Writes a damaged or ISO-8859-1 line as UTF-8. */
void write_recoded(struct writer *out, const char *text, size_t length,
                   enum line_encoding encoding);
