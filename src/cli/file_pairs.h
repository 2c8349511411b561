/* The files of commands that take whole directories: which there are, and which is compared with
 * which. */
#pragma once

#include "cli/command.h"

struct file_pair {
    const char *name;      /* below the directory, or the file's last component */
    const char *old, *new; /* paths; `old` is NULL if nothing is compared */
    bool lacks_old, lacks_new;
};

typedef VEC(struct file_pair) file_pairs;

/* A directory among `news` stands for the scripts and dumps below it. With an `old` directory, each
 * has the file of its name there; where all `news` are directories, or with --complete, old files
 * without a partner are listed too. Any other `old` is everyone's partner. Either directory may lie
 * inside the other. */
file_pairs pair_files(const struct invocation *invocation, const char *old, bool old_is_directory,
                      string_vec news);

/* Reads one file of a pair. A script in a copy of the project is compiled with that copy's files.
 */
struct dump *read_old_file(struct invocation *invocation, struct arena *arena,
                           const struct file_pair *files);
struct dump *read_new_file(struct invocation *invocation, struct arena *arena,
                           const struct file_pair *files);

/* The dump in a file, without a word about it; NULL if it holds none or cannot be read. */
struct dump *glance_at(const struct invocation *invocation, struct arena *arena, const char *path);

/* At most so many bytes, without the carriage returns that a checkout may have added. Empty unless
 * it is a regular file that can be read. */
const char *stored_text(struct arena *arena, const char *path, size_t most);

/* Creates its folders too. `path` must have passed guard_output(). */
void store_text(struct arena *arena, const char *path, const char *text);

/* Paths below `root`, sorted, without hidden ones and links to directories. */
string_vec list_files(struct arena *arena, const char *root);

/* The same for what may be a dump, also behind such links, but not in the folders `others`. */
string_vec list_dumps(struct arena *arena, const char *root, string_vec others);
