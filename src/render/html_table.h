/* A document's table as HTML. */
#pragma once

#include "base/writer.h"
#include "view/document.h"

/* Its first `row_count` rows. One that tells of a dump line carries it as data-line. */
void write_html_table(struct writer *out, const struct table *table, uint32_t row_count);

void write_html_phrases(struct writer *out, phrase_vec phrases);
