/* HPCToolkit trace databases, versions 2 and 4. See docs/other-profilers.md. */
#pragma once

#include "ir/trace.h"

/* Whether the last part of `path` is the name of one of a database's files. */
bool is_database_file(const char *path);

/* Whether `path` is such a file, or a directory that holds one. */
bool is_database(const char *path);

/* `path` if it is a directory, else the directory it lies in. */
const char *database_directory(struct arena *arena, const char *path);

/* Reads the call tree and the list of ranks. The files stay open as long as the arena. */
struct trace *read_database(struct arena *arena, const char *directory);
