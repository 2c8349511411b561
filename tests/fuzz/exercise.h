/* Reading any bytes and showing what they held, for the fuzzer and for the tests that replay it. */
#pragma once

#include "base/arena.h"

/* Reads `bytes` and builds every view of every section, but lays out no picture. Returns NULL if
 * all went well, which includes refusing the input; else what went wrong, in `outcome`. */
const char *exercise(const void *bytes, size_t length, struct outcome *outcome);
