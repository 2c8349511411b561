/* Scripts that belong together: who calls whom across files. */
#pragma once

#include "base/symbols.h"
#include "dml/file.h"

typedef VEC(const struct project_file *) file_vec;

/* `function` is NO_INDEX for a main program. */
struct routine {
    const struct project_file *file;
    uint32_t function;
};

typedef VEC(struct routine) routine_vec;

/* Each list holds an entry once, in the order of the calls. */
struct routine_links {
    routine_vec callees, callers;
    string_vec other_calls;    /* built-in, or in a file that was not found */
    index_vec calls, accesses; /* in its file */
    bool touches_files;        /* itself or by a call */
};

/* A value that the user gave for $name. */
struct given_argument {
    const char *name, *value;
};

struct project_file {
    const char *name; /* its path below the project's top */
    const char *page; /* without an extension; NULL if it has none */
    const struct dml_file *dml;
    bool is_from_plan; /* a dump stands in for the script */
    file_vec imports;  /* for each of dml's; NULL if it was not found */
    VEC(struct given_argument) given;
    const char *verdict; /* for the index, once its page is made */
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

struct routine routine_of(const struct project_file *file, uint32_t statement);

struct routine_links *links_of(struct routine routine);

/* Whether it has statements outside functions. */
bool has_main_program(const struct dml_file *dml);
