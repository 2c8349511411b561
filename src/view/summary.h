/* A whole input on one screen. */
#pragma once

#include "view/section_view.h"

struct summary_options {
    const struct section *only; /* or NULL for every section */
    uint32_t ignored_findings;  /* a bit per rule */
    bool all;
};

void describe_summary(struct document *document, const struct dump *dump,
                      const struct summary_options *options);

/* One element of "files". */
void summary_json(struct json *json, struct arena *arena, const struct dump *dump,
                  const struct summary_options *options);

/* The keys "name", "sections" and "warnings" of `show --json`. */
void dump_json(struct json *json, struct arena *arena, const struct dump *dump,
               const struct section *only);
