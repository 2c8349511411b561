/* What a script is compiled for: its data and its machine, as its own "# explain:" comments and the
 * user state them. */
#pragma once

#include "ir/script_info.h"

enum exec_mode { MODE_HYBRID, MODE_SINGLE_NODE, MODE_SPARK };
#define EXEC_MODES "hybrid|singlenode|spark"

struct script_argument {
    const char *name; /* without the $ */
    const char *value;
    bool is_typed; /* on the command line */
};

/* One for all columns, or those of the first ones, with 0 where none is known. */
typedef VEC(double) class_counts;

struct script_input {
    const char *name;     /* as the user gave it: an argument or a path */
    const char *path;     /* that the script will read */
    const char *metadata; /* in the words of a .mtd file: "rows=10 cols=5 format=csv" */
    uint32_t line;        /* of the comment that states it; 0 for the command line */
    bool is_redirected;   /* the comment states it, but the command line names the file */
    class_counts classes; /* a matrix's greatest label, or a frame's distinct values */
    double characters;    /* in a frame's cell, on average; 0 if unknown */
    bool is_recorded;     /* nobody stated it: a Python program's run showed it */
};

/* A read() whose data file was looked at. */
struct counted_read {
    const char *path;
    uint32_t line;
    struct data_file *file;
    bool is_settled, is_used; /* the second: the file is the one that the plan is for */
    bool gives_size;
    const char *metadata; /* what the compiler learns from it, or NULL */
};

/* What --assume states of a line. */
struct script_assumption {
    const char *text; /* as it was typed */
    const char *file; /* the end of a path; NULL for the script itself */
    uint32_t line;
    enum assumption_kind kind;
    double value;
    uint32_t comment; /* the line that states it; 0 for the command line */
};

/* A script, and the data and the machine to plan it for. Sizes are in bytes. */
struct compilation {
    const char *path, *text;
    VEC(struct script_argument) arguments;
    VEC(struct script_input) inputs;
    VEC(struct script_assumption) assumptions;
    VEC(struct counted_read) counted; /* session_compile() fills it */
    bool spares_data;                 /* no data file is opened */
    double scale;                     /* of every input's rows */
    const char *config;
    /* Absolute folders, or NULL: the script lies in `copy`, whose files replace the original's. */
    const char *copy, *original;
    enum exec_mode mode;
    bool escapes; /* the newlines in its strings, which SystemDS prints as they are */
    double heap, executor_memory;
    uint32_t cores, executors, executor_cores;
    bool states_cores;    /* else a run takes the machine's, and `cores` is only for planning */
    struct model *record; /* of the Python program that generated the text, or NULL */
};

struct session;

/* By its extension, as SystemDS's own are named. */
bool is_script_path(const char *path);

/* For the machine that is assumed where nothing is stated. */
struct compilation default_compilation(const char *path, const char *text);

/* The script at `path` or "-", with what its comments state. A Python program's record gives the
 * script that it generated, and the program itself no text. */
struct compilation read_compilation(struct session *session, struct arena *arena, const char *path);

/* What the user typed: "heap" and "8g". Names that describe no script are passed over. */
void change_setting(struct arena *arena, struct compilation *compilation, const char *name,
                    const char *value);

/* Gives the inputs their paths, once all inputs and arguments are stated. */
void settle_inputs(struct arena *arena, struct compilation *compilation);

/* The session's, else the one that SystemDS reads unasked, else NULL. The folder of an older `copy`
 * of the project (or NULL) may have its own. */
const char *configuration_file(struct session *session, const char *copy);

/* Both fail with FAILURE_USAGE: the first for an unclear amount, such as 4.096m or 1.000. */
void refuse_ambiguous_amount(struct arena *arena, const char *option, const char *text);
double size_in_option(struct arena *arena, const char *option, const char *text);

/* A folder that mirrors another. Both are absolute and end in a slash, or both are NULL. */
struct project_copy {
    const char *folder, *original;
};

/* The folders of two files, less the names in which both end: old/ and ./ for old/lib/a.dml and
 * lib/a.dml. None for files of one folder. */
struct project_copy copy_holding(struct arena *arena, const char *path, const char *original);
