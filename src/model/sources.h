/* The lines of a script that each operation and block answers to. All of these take a plan without
 * a script too, and then give an unknown place. */
#pragma once

#include "dml/file.h"
#include "ir/script_info.h"
#include "model/handle.h"

/* Where the statement is written, be that in a built-in function. */
struct location written_at(const struct plan *plan, uint32_t op);
struct location block_written_at(const struct plan *plan, uint32_t block);

/* In the user's own files: what a built-in function does answers to the call that asks most of it.
 */
struct location source_of(struct model *model, uint32_t op);
struct location source_of_block(struct model *model, uint32_t block);

/* Where its expression starts on the first line of source_of(), from 1; 0 if it does not. */
uint32_t column_of(struct model *model, uint32_t op);

/* The built-in function, as source_of() names it, that the operation is part of; else NULL. */
const char *builtin_around(struct model *model, uint32_t op);
const char *builtin_around_block(struct model *model, uint32_t block);

/* Both for one execution, since a built-in function may be called from several lines. */
struct execution;
struct location source_of_execution(struct model *model, const struct execution *execution,
                                    const char **builtin);

/* The text of one of the script's files, read. */
const struct dml_file *dml_of(struct model *model, uint32_t file);

/* The function whose text holds the place, as a call names it; NULL outside functions. */
const char *function_written_at(struct model *model, struct location location);

/* The variable that the script gives a hop's result to, or NULL. */
const char *variable_of_hop(const struct script_info *script, const struct script_hop *hop);

static inline bool is_in_builtin(const struct script_info *script, struct location location) {
    return location.first && script->files.items[location.file].kind == FILE_BUILTIN;
}

static inline bool is_builtin_function(const struct plan *plan, uint32_t function) {
    const struct signature *signature = script_signature(plan, function);
    return signature && is_in_builtin(plan->script, signature->location);
}
