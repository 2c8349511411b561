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
