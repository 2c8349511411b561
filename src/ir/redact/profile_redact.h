/* --redact for measured profiles: every name from the input gives way to a numbered one. */
#pragma once

#include "ir/call_sites.h"
#include "ir/trace.h"

/* The profiler's own names, such as <gpu kernel>, and the numbers in ranks' names stay. */
void redact_trace(struct trace *trace);
void redact_call_sites(struct arena *arena, struct call_sites *graph);
