/* The user's SystemDS, kept in one JVM for all the scripts of a command. */
#pragma once

#include "ir/stated_facts.h"
#include "session/installation.h"

enum exec_mode { MODE_HYBRID, MODE_SINGLE_NODE, MODE_SPARK };

struct script_argument {
    const char *name; /* without the $ */
    const char *value;
    bool is_typed; /* on the command line */
};

/* One for all columns, or those of the first ones, with 0 where none is known. */
typedef VEC(int64_t) class_counts;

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
    double rows;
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

struct compiler;

struct compiler *compiler_start(struct arena *arena, const struct installation *installation);

/* False before the first compilation, and after one that timed out or killed the JVM. */
bool compiler_is_running(const struct compiler *compiler);

struct patience {
    double seconds;
    void (*tick)(void *context); /* several times a second; may be NULL */
    void *context;
};

/* The probe's text, which holds the plans or the script's mistakes. Fails if the JVM does, or if it
 * takes too long; a later call then starts another. */
const char *compiler_run(struct compiler *compiler, struct arena *arena,
                         const struct compilation *compilation, struct patience patience);
