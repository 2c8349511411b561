/* Scripts that belong together: who calls whom across files, and which paths they share. */
#pragma once

#include "base/symbols.h"
#include "dml/file.h"

struct project_file;

/* `function` is NO_INDEX for a main program. */
struct routine {
    const struct project_file *file;
    uint32_t function;
};

typedef VEC(struct routine) routine_vec;

/* Each list holds an entry once, in the order of the calls. */
struct routine_links {
    routine_vec callees, callers;
    string_vec other_calls; /* built-in, or in a file that was not found */
};

/* A value that the user gave for $name. */
struct given_argument {
    const char *name, *value;
};

struct project_file {
    const char *name; /* its path below the project's top */
    const char *page; /* without an extension; NULL if it has none */
    const struct dml_file *dml;
    bool is_from_plan;                        /* a dump stands in for the script */
    VEC(const struct project_file *) imports; /* for each of dml's; NULL if it was not found */
    VEC(struct given_argument) given;
    /* By link_project(). */
    uint32_t index;
    struct symbols function_names;
    index_vec function_of_name;
    struct routine_links *links; /* for each function, and last for the main program */
    struct routine *callees;     /* for each of dml's calls; without a file if it is none of ours */
};

struct project {
    struct arena *arena;
    VEC(struct project_file *) files;
};

void link_project(struct project *project);

struct routine_links *links_of(struct routine routine);

/* The routine and all that it reaches by calls, nearest first. */
routine_vec reachable_from(struct arena *arena, routine_vec starts);

/* Whether it has statements outside functions. */
bool has_main_program(const struct dml_file *dml);

/* As a reader would write it: data/X, $X or $dir + "/X". */
const char *spell_text(struct arena *arena, dml_text text);

/* With the values and defaults of arguments put in; NULL if a part is not known. */
const char *value_of_text(struct arena *arena, const struct project_file *file, dml_text text);

/* A read or write that a script makes, perhaps in a function of another file. */
struct file_access {
    const struct project_file *file;
    const struct dml_access *access;
};

typedef VEC(struct file_access) access_vec;

/* Those in its own text, then those of the sourced functions that it reaches. */
access_vec accesses_of(struct arena *arena, const struct project_file *file);

/* A path that one script writes and another reads. */
struct shared_path {
    const char *path;
    index_vec writers, readers; /* files */
};

typedef VEC(struct shared_path) shared_path_vec;

shared_path_vec find_shared_paths(const struct project *project);
