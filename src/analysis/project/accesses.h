/* The files that scripts read and write, also through the functions that they call. */
#pragma once

#include "analysis/project/project.h"

/* As a reader would write it: data/X, $X or $dir + "/X". */
const char *spell_text(struct arena *arena, dml_text text);

/* With the values and defaults of arguments put in; NULL if a part is not known. */
const char *value_of_text(struct arena *arena, const struct project_file *file, dml_text text);

/* Whether a function's caller decides a part of it. */
bool has_parameter(dml_text text);

/* A read or write that a script makes, perhaps in a function of another file. */
struct file_access {
    const struct project_file *file;
    const struct dml_access *access;
    dml_text path, format; /* with what the calls pass in place of parameters */
    uint32_t call;         /* of the main program, that leads to it; or NO_INDEX */
    bool is_repeat;        /* an earlier call leads to the same access and path */
    bool has_other_paths;  /* other calls give the same access another path */
};

typedef VEC(struct file_access) access_vec;

/* Those of the main program, then those behind each of its calls, then those of the file's other
 * functions. */
access_vec accesses_of(struct arena *arena, const struct project_file *file);

/* A path that one script writes and another reads. */
struct shared_path {
    const char *path;
    file_vec writers, readers;
};

typedef VEC(struct shared_path) shared_path_vec;

shared_path_vec find_shared_paths(const struct project *project);
