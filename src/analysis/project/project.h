/* Scripts that belong together: who calls whom across files. */
#pragma once

#include "dml/file.h"
#include "ir/plan.h"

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

/* The files that scripts read and write, also through the functions that they call. */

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

/* What a dump tells of the script behind it. */

/* Each operation is a statement, nested in the first of its outermost block. Built-in
 * functions are only called. Variables may have names that the compiler made up. */
struct dml_file *outline_of_dump(struct arena *arena, const struct plan *plan);

bool has_builtin_namespace(const struct plan *plan, uint32_t function);

/* As a script calls it: "lm" for m_lm, "scaling.dml::center". */
const char *called_name(const struct plan *plan, uint32_t function);

/* Comments as paragraphs. */
struct paragraph {
    const char *text;
    enum {
        PARAGRAPH_PROSE,
        PARAGRAPH_ITEM,     /* of a list, without its marker */
        PARAGRAPH_LAID_OUT, /* a table, a formula or code, whose lines and spaces must stay */
    } kind;
    uint32_t depth;     /* of an item */
    const char *number; /* of an item, as written: "2."; NULL for a bullet */
};

typedef VEC(struct paragraph) paragraph_vec;

paragraph_vec paragraphs_of(struct arena *arena, string_vec comment);

/* The first sentence that says what it is about, or "". */
const char *summary_of(struct arena *arena, paragraph_vec paragraphs);

static inline size_t indent_of(const char *line) {
    return strspn(line, " ");
}

/* The first run of spaces that parts two columns, or NULL. */
const char *column_gap(const char *line);

/* On one line. */
const char *joined_lines(struct arena *arena, string_vec lines);

/* What a script's opening comment says of the script and of its arguments. */
struct header {
    paragraph_vec paragraphs; /* without the rows that describe arguments */
    const char **meanings;    /* for each argument; "" where nothing says */
};

struct header header_of(struct arena *arena, const struct dml_file *file);
