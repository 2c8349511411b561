/* What an input says, as a document or as SystemDS's own text.
 * `only` is one of the dump's sections, or NULL for all. */
#pragma once

#include "view/section_view.h"

/* Each section under its headline. */
void describe_dump(struct document *document, const struct dump *dump, const struct section *only,
                   const struct view_options *options);

/* For pages: the summary first, and pictures. A plan that the page lets the reader explore is
 * not listed again. */
void document_dump(struct document *document, const struct dump *dump, const struct section *only,
                   const struct view_options *options);

/* In the input's own encoding. */
void write_raw_dump(struct writer *out, const struct dump *dump, const struct section *only);

/* The kinds of section that have a picture. */
#define DRAWN_SECTIONS (PLAN_SECTIONS | SECTION_BIT(SECTION_CPLAN) | SECTION_BIT(SECTION_LINEAGE))
