/* Open files that belong to an arena, so that no failure leaves one open. */
#pragma once

#include <dirent.h>
#include <stdio.h>

#include "base/arena.h"

/* Closes a stream that is only read when the arena goes. */
void arena_own_stream(struct arena *arena, FILE *stream);

/* Fails with a message that names the path. */
DIR *open_directory(struct arena *arena, const char *path);
