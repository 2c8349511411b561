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
    string_vec comment;   /* beside or above its first use */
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

/* Which lines of a comment describe something. Licences, banners, code that was switched off and
 * options of explain ("# explain: --heap 4g") do not. */

/* The options in one line of a comment, with or without its marks; NULL if it is prose. Letter case
 * and blanks do not matter where an option follows. `continues`: the line above held options. */
const char *options_in_comment(const char *line, bool continues);

/* Whether that word of such options is "--ignore" or starts with "--ignore=". */
bool is_ignore_option(const char *word);

/* Past the marks, bullets and blanks that open a line of a comment. Dashes stay. */
const char *comment_words(const char *line);

/* Past one or two dashes, also as a word processor sets them, that a letter follows; else NULL. */
const char *after_dashes(const char *text);

/* Empty, or a rule. */
bool is_divider(const char *line);

/* The number of lines that a licence takes at the start of the comment. */
uint32_t licence_length(const struct dml_comment *comment);

string_vec telling_lines(struct arena *arena, const struct dml_comment *comment);

/* Whether they are a few words and no sentence, as "Imports" or "read the data". */
bool is_label(string_vec lines);

bool is_one_word(string_vec lines);

/* Whether they could head a section, as "Model initialization." could and "Fits a model." not. */
bool may_be_heading(string_vec lines);

/* The statements of a DML file, for advice that quotes them. */

/* The first on that line that gives the variable a value, or NULL. */
const struct dml_statement *dml_assignment_at(const struct dml_file *file, uint32_t line,
                                              const char *variable);

/* Of the tokens from `first` up to `end`, those that are this word. */
uint32_t dml_count_word(const struct dml_file *file, uint32_t first, uint32_t end,
                        const char *word);

/* Those tokens on one line, without comments. */
const char *dml_passage(struct arena *arena, const struct dml_file *file, uint32_t first,
                        uint32_t end);

/* The head of the innermost loop that holds the statement, or NULL. */
const struct dml_statement *dml_loop_around(const struct dml_file *file,
                                            const struct dml_statement *statement);

/* The heads of the branches that hold a line, from the innermost. */
typedef VEC(const struct dml_statement *) dml_statement_vec;
dml_statement_vec dml_branches_around(struct arena *arena, const struct dml_file *file,
                                      uint32_t line);

/* "d[, 1] = sqrt(rowSums(X^2))" for the loop over `counter` at that line, and for one around it
 * that holds nothing else. `scalars` are the loop's variables that are no matrices. NULL unless the
 * body is assignments that do the same in any order of trips. */
const char *dml_whole_form(struct arena *arena, const struct dml_file *file, uint32_t line,
                           const char *counter, string_vec scalars);
