/* What an input says, as a document, as JSON or as SystemDS's own text.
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

struct summary_options {
    const struct section *only; /* or NULL for every section */
    uint32_t ignored_findings;  /* a bit per rule */
    bool all;
};

/* A whole input on one screen. */
void describe_summary(struct document *document, const struct dump *dump,
                      const struct summary_options *options);

/* One element of "files". */
void summary_json(struct json *json, struct arena *arena, const struct dump *dump,
                  const struct summary_options *options);

/* The keys "name", "sections" and "warnings" of `show --json`. */
void dump_json(struct json *json, struct arena *arena, const struct dump *dump,
               const struct section *only);
