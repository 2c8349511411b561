/* --redact: rewrites a dump so that it can be shown in public. Only what is known to be
 * SystemDS's own stays; whatever else came from the input gives way to a numbered name. */
#pragma once

#include "ir/dump.h"

/* Remembers the names it gave, so that several dumps agree. It must outlive them. */
struct redactor *redactor_create(struct arena *arena);

void redact_dump(struct redactor *redactor, struct dump *dump);

/* "input1": the name that redact_dump() gives to this file. */
const char *redact_input_name(struct redactor *redactor, const char *name);

/* Its message, without what that quotes from the input. */
const char *redact_warning(struct redactor *redactor, const struct warning *warning);

struct trace;
struct call_sites;

/* The profiler's own names, such as <gpu kernel>, and the numbers in ranks' names stay. */
void redact_trace(struct trace *trace);
void redact_call_sites(struct arena *arena, struct call_sites *graph);

/* Numbers names in the order in which they come: "v1", "v2", ... */
struct numbering {
    const char *prefix;
    struct symbols originals;
    string_vec aliases; /* by symbol of `originals` */
};

struct numbering begin_numbering(struct arena *arena, const char *prefix);

/* The same for the same text. NULL and the empty text stay. */
const char *numbered(struct numbering *numbering, const char *text);
