/* Stacks for flame-graph tools: "main;solve;multiply 1500" is 1,500 microseconds of self time. */
#pragma once

#include "base/writer.h"
#include "view/stacks.h"

void write_folded_stacks(struct arena *arena, struct writer *out, stack_frames frames);
