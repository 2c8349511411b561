/* What the public functions share: the handle, and the one way out of a failed call. */
#pragma once

#include "explain/plan.h"
#include "ir/dump.h"

struct explain_dump {
    struct arena *arena;
    struct dump *dump;
};

/* The start of every job's argument. */
struct call {
    struct arena *arena; /* its own, so that threads share nothing that changes */
    const explain_dump *handle;
    size_t section;
};

/* Runs job(call) in a new arena. The caller destroys call->arena, which may be NULL. */
explain_status call_run(struct call *call, void (*job)(void *), explain_error *error);

/* The same, for a job that leaves nothing behind. */
explain_status call_once(struct call *call, void (*job)(void *), explain_error *error);

/* Fails unless the call's section exists and is of one of these kinds. Threads share the handle, so
 * this is a copy whose model belongs to the call. */
const struct section *call_section(const struct call *call, unsigned kinds, const char *wanted);

/* The whole dump, with such a copy of every section. */
const struct dump *call_dump(const struct call *call);

/* Inside a job: fails unless the pointer argument of that name was `given`. */
void call_require(const struct call *call, bool given, const char *argument);
