/* Reading any bytes as a measured profile and showing what it held, for the fuzzer and for the
 * tests that replay it.
 *
 * The first byte picks the kind of profile: merged, unmerged, version 4 or .dc. The second picks
 * options. The rest is the profile's files, separated by "<FILE>". */
#pragma once

#include "base/arena.h"

/* Writes the files into `directory`, and removes them again. Returns NULL if all went well, which
 * includes refusing the input; else what went wrong, in `outcome`. */
const char *exercise_profile(const char *directory, const void *bytes, size_t length,
                             struct outcome *outcome);
