/* Every file that a command reads or writes is named here, so that no output replaces an input or
 * another output, however their paths are spelt. Either may be named first; a clash is a usage
 * error. Name all inputs before an output is committed. */
#pragma once

#include <sys/stat.h>

#include "cli/command.h"

/* A file, or "-", that this program or SystemDS reads. The session calls it. */
void guard_input(const struct invocation *invocation, const char *path);

enum output_kind {
    OUTPUT_REPORT, /* never replaces a plan or log, not even one that is no input: `-o *.log` */
    OUTPUT_DUMP,   /* SystemDS's own text, which may replace an earlier dump */
};

/* `writer` is the option that asks for it, as in "--junit"; it may name the same path again. */
void guard_output(const struct invocation *invocation, const char *path, const char *writer,
                  enum output_kind kind);

/* guard_output() for a report, which is then opened. */
struct output_file *guard_open_report(const struct invocation *invocation, const char *path,
                                      const char *writer);

/* Every path that was named so far. */
string_vec guarded_paths(const struct invocation *invocation);

/* Starts the guard with the operands and -o. */
void guard_command_line(struct invocation *invocation);

/* An output of a command that also runs a script, which has files of its own. */
struct run_output {
    const char *option, *path;
    struct output_file *file; /* NULL if it was not asked for */
    struct stat before;       /* zeroed if nothing was there */
};

/* Before the run: refuses an output that the script's text names as a file of its own. */
struct run_output run_output_before(const struct invocation *invocation,
                                    const struct compilation *script, const char *option,
                                    const char *path, struct output_file *file);

/* After it: if the path has turned out to be the script's, opens a free one beside it as `file`,
 * says so and returns true. The script's result and the measurement are then both kept. */
bool run_output_gives_way(const struct invocation *invocation, struct run_output *output,
                          const struct script_info *script);

/* output_file.c: a file that appears whole or not at all. */

/* Unless it is committed, it vanishes with the arena and leaves `path` as it was. Streams
 * such as /dev/stdout are written as they are. `path` must have passed guard_output(). */
struct output_file *output_file_open(struct arena *arena, const char *path);
struct writer *output_file_writer(struct output_file *file);
void output_file_commit(struct output_file *file);
