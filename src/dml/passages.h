/* The statements of a DML file, for advice that quotes them. */
#pragma once

#include "dml/file.h"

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
