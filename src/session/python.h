/* Programs on SystemDS's Python API: running one, and compiling its record again. */
#pragma once

#include "session/session.h"

bool is_python_path(const char *path);

/* By their first line; a pipe is neither. A notebook hands over a journal. */
bool is_python_record(const char *path);
bool is_python_journal(const char *path);

struct python_run {
    const char *path;
    string_vec arguments;
    const char *python; /* NULL to search PATH */
    double heap;        /* in bytes; 0 leaves it to Java, as for the cores */
    uint32_t cores;
    double timeout;     /* in seconds; 0 for none */
    int output, errors; /* descriptors for what it prints */
};

/* Each gives a dump that session_settle() has yet to see, with one section. */
struct dump *session_run_python(struct session *session, const struct python_run *run);
struct dump *session_read_journal(struct session *session, struct arena *arena, const char *path);

/* What the record at `path` was compiled from, for the machine that it ran on. */
struct compilation recorded_compilation(struct session *session, struct arena *arena,
                                        const char *path);

/* For session_compile(): applies the scale to the inputs itself, since weights and the like, whose
 * rows are the columns of the data, must not grow. */
void scale_recorded_inputs(struct session *session, struct arena *arena,
                           struct compilation *compilation);

/* For session_compile(): the dump of such a compilation, on the program's own lines. */
struct dump *tie_like_record(struct arena *arena, const struct dump *compiled,
                             const struct script_info *record);
