/* What a path leads to. */
#pragma once

#include "base/base.h"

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

/* A folder that mirrors another. Both are absolute and end in a slash, or both are NULL. */
struct project_copy {
    const char *folder, *original;
};

/* The folders of two files, less the names in which both end: old/ and ./ for old/lib/a.dml and
 * lib/a.dml. None for files of one folder. */
struct project_copy copy_holding(struct arena *arena, const char *path, const char *original);

/* A folder that only this user can enter, for what a run keeps on disk while it lasts.
 * It is removed with the arena. Should this process die first, another removes it once the programs
 * that were started meanwhile have ended too. A link in it that is named "also-..." has its target
 * removed as well, and then `emptied` goes, unless that is NULL or holds something. */
const char *private_folder(struct arena *arena, const char *emptied);
