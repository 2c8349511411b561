/* Paths, and open files that belong to an arena, so that no failure leaves one open. */
#pragma once

#include <stdio.h>

#include "base/vec.h"

/* Closes a stream that is only read when the arena goes. */
void arena_own_stream(struct arena *arena, FILE *stream);

/* fopen() of a stream that is closed so. NULL, with errno, where that fails. */
FILE *open_stream(struct arena *arena, const char *path, const char *mode);

/* These fail with a message that names the path. */
FILE *open_to_read(struct arena *arena, const char *path);
string_vec list_directory(struct arena *arena, const char *path); /* sorted; without . and .. */

/* Without its folders. */
const char *path_name(const char *path);

bool is_directory(const char *path); /* "-" is none */

bool is_same_file(const char *a, const char *b); /* false unless both exist */

const char *path_join(struct arena *arena, const char *directory, const char *name);

/* Up to the last slash. NULL where there is none, and for NULL. */
const char *path_folder(struct arena *arena, const char *path);

/* One of `extensions`, such as ".md .html", in any case. */
bool has_extension(const char *path, const char *extensions);

/* Whether a regular file starts with `title`, however its line ends. */
bool file_starts_with(const char *path, const char *title);

/* The absolute path without links, "." and "..", also of a file that does not exist yet. */
const char *path_resolve(struct arena *arena, const char *path);

/* The descriptor behind /dev/stdout, /dev/fd/3 or a link to one of them; else -1. */
int path_descriptor(struct arena *arena, const char *path);

/* Creates the directories that lead to the file `path`. */
void make_directories_for(struct arena *arena, const char *path);
