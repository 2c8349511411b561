/* Every file that a command reads or writes is named here, so that no output replaces an input or
 * another output, however their paths are spelt. Either may be named first; a clash is a usage
 * error. Name all inputs before an output is committed. */
#pragma once

#include "cli/command.h"
#include "cli/output_file.h"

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
