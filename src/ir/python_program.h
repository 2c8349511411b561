/* The Python program behind a script. Its compute() calls were compiled as one DML script, and
 * entries after the probe's tie that script's lines to the program's:
 *
 *   module PATH, text LINE, def NAME FIRST LAST   a Python file; the first is the program
 *   frame MODULE FIRST LAST CALLER                a Python statement, under an earlier frame or -1
 *   site FILE FIRST LAST CALLER                   the same in a DML file, numbered with the frames
 *   made FRAME                                    one for each generated line
 *   given PATH METADATA sent|file                 the size of an input
 */
#pragma once

#include "ir/script_info.h"

/* The first line of such a record, by which it is known without being read. */
#define PYTHON_TITLE "# A Python program, as explain analyze ran it\n"

/* The size that a read() had in the run. */
struct python_input {
    const char *path;
    const char *metadata; /* in the words of a .mtd file */
    bool is_sent;         /* from Python, which the JVM holds on to; else it is a file */
};

typedef VEC(struct python_input) python_input_vec;

struct python_function {
    const char *name;
    struct location location;
};

struct python_program {
    struct script_file generated;
    uint32_t first_entry;
    uint32_t first_module; /* in the script's files, whose first is the program itself */
    uint32_t first_frame;  /* in its statements: from here on, those that only the entries name */
    python_input_vec inputs;
    VEC(struct python_function) functions;
};

/* The last step of script_derive(): moves all that lies in the generated script to Python's lines.
 * It leaves a script without such entries as it is. */
void python_derive(struct script_info *script, const struct diagnostics *diagnostics);

static inline bool is_python_file(const struct script_info *script, uint32_t file) {
    return script->python && (!file || file >= script->python->first_module);
}

/* Whether the line is in a statement that built an operation, or in a function with one. */
bool python_line_matters(const struct script_info *script, uint32_t file, uint32_t line);

/* Whether a read() of that path stands for data that Python sent. */
bool python_sends(const struct script_info *script, const char *path);
