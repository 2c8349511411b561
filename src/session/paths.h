/* What a path leads to. */
#pragma once

#include "base/arena.h"

bool is_directory(const char *path); /* "-" is none */

bool is_same_file(const char *a, const char *b); /* false unless both exist */

const char *path_join(struct arena *arena, const char *directory, const char *name);

/* The absolute path without links, "." and "..", also of a file that does not exist yet. */
const char *path_resolve(struct arena *arena, const char *path);

/* The descriptor behind /dev/stdout, /dev/fd/3 or a link to one of them; else -1. */
int path_descriptor(struct arena *arena, const char *path);

/* Creates the directories that lead to the file `path`. */
void make_directories_for(struct arena *arena, const char *path);

/* A folder that mirrors another. Both are absolute and end in a slash, or both are NULL. */
struct project_copy {
    const char *folder, *original;
};

/* The folders of two files, less the names in which both end: old/ and ./ for old/lib/a.dml and
 * lib/a.dml. None for files of one folder. */
struct project_copy copy_holding(struct arena *arena, const char *path, const char *original);
