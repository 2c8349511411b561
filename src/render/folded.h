/* Stacks for flame-graph tools: "main;solve;multiply 1500" is 1,500 microseconds of self time. */
#pragma once

#include "analysis/trace/trace_calls.h"
#include "base/writer.h"

void write_folded_stacks(struct arena *arena, struct writer *out, const struct trace_calls *calls);
