/* What the text of a DML file says without a compiler: its comments, arguments, functions, calls,
 * reads and writes. Any text gives one, so a script with mistakes is described as far as it goes.
 */
#pragma once

#include "dml/tokens.h"

/* Text that is put together from pieces: $dir + "/X". */
enum dml_piece_kind { PIECE_LITERAL, PIECE_ARGUMENT, PIECE_CODE, PIECE_PARAMETER };

struct dml_piece {
    enum dml_piece_kind kind;
    const char *text;
};

typedef VEC(struct dml_piece) dml_text;

/* A value for a parameter. */
struct dml_binding {
    const char *name; /* NULL where a call gives it by position */
    dml_text text;    /* empty for a parameter without a default */
    bool takes_data;  /* a parameter that is a matrix, a frame or a list */
};

typedef VEC(struct dml_binding) dml_bindings;

/* A comment is a string_vec of its lines, without their marks and their common indentation. */

struct dml_function {
    const char *name;
    uint32_t line, last_line;
    string_vec parameters, results; /* as written: "Double reg = 1e-7" */
    string_vec result_names, comment;
    dml_bindings defaults; /* one for each parameter */
};

/* source("lib/scaling.dml") as scaling */
struct dml_import {
    const char *path, *alias; /* the path is below the folder of setwd() */
};

struct dml_argument {
    const char *name;     /* without the $ */
    const char *fallback; /* of ifdef(), as written: "1", "1 or 2"; NULL if there is none */
    uint32_t line;
    string_vec comment; /* beside or above its first use */
};

/* The head of a loop or a branch is a statement too. */
struct dml_statement {
    uint32_t line, last_line;
    uint32_t function;  /* NO_INDEX in the main program */
    const char *text;   /* on one line, perhaps shortened */
    const char *remark; /* the first line of a comment above it, or NULL */
    string_vec targets;
    string_vec uses; /* variables, unless only for their size */
    bool is_nested;  /* in the loop or branch that an earlier statement opens */
    bool always_runs, is_control, is_loop, follows_gap;
    bool only_reads, only_writes; /* a file */
    uint32_t first_token, end_token;
    uint32_t then_end, body_end; /* the token after what it opens: without its else, and with it */
};

struct dml_call {
    const char *name; /* as written: "sum", "scaling::center" */
    uint32_t statement;
    dml_bindings passed;
};

/* A read() or a write(). */
struct dml_access {
    bool writes;
    bool is_whole_statement; /* nothing is computed beside it */
    uint32_t statement, line;
    const char *variable; /* that gets or holds the data; may be NULL */
    dml_text path, format;
    uint32_t op; /* where the file stands for a plan, else NO_INDEX */
};

struct dml_file {
    struct dml_tokens tokens;
    string_vec header; /* the opening comment, without a licence */
    VEC(struct dml_import) imports;
    VEC(struct dml_argument) arguments;
    VEC(struct dml_function) functions;
    VEC(struct dml_statement) statements;
    VEC(struct dml_call) calls; /* in the order of their statements */
    VEC(struct dml_access) accesses;
};

/* `text` is UTF-8, and less than 4 GB. The result does not point into it. */
struct dml_file *read_dml_file(struct arena *arena, const char *text);

static inline bool dml_is_word(const struct dml_file *file, uint32_t token, const char *word) {
    return dml_token_is(&file->tokens, &file->tokens.all.items[token], word);
}

/* By line, from 1. A line that the file lacks holds nothing. */

/* NULL outside functions. */
const struct dml_function *dml_function_at(const struct dml_file *file, uint32_t line);
/* Whether it holds more than blanks and comments. */
bool dml_line_has_code(const struct dml_file *file, uint32_t line);
/* Whether that name or sign is one of its tokens. */
bool dml_line_has(const struct dml_file *file, uint32_t line, const char *word);
/* Under any namespace. */
bool dml_line_calls(const struct dml_file *file, uint32_t line, const char *name);
