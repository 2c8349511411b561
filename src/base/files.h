/* Open files that belong to an arena, so that no failure leaves one open. */
#pragma once

#include <dirent.h>
#include <stdio.h>

#include "base/arena.h"

/* Closes a stream that is only read when the arena goes. */
void arena_own_stream(struct arena *arena, FILE *stream);

/* fopen() of a stream that is closed so. NULL, with errno, where that fails. */
FILE *open_stream(struct arena *arena, const char *path, const char *mode);

/* These fail with a message that names the path. */
FILE *open_to_read(struct arena *arena, const char *path);
DIR *open_directory(struct arena *arena, const char *path);

/* Without its folders. */
const char *path_name(const char *path);
