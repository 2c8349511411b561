/* A script, line by line: where each operation and block is written, and what each line does. */
#pragma once

#include "dml/file.h"
#include "model/placements.h"

/* These take a plan without a script too, and then give an unknown place. */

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
struct location source_of_execution(struct model *model, const struct execution *execution,
                                    const char **builtin);

/* The text of one of the script's files, read. */
const struct dml_file *dml_of(struct model *model, uint32_t file);

/* The function whose text holds the place, as a call names it; NULL outside functions. */
const char *function_written_at(struct model *model, struct location location);

/* The variable that the script gives the result of a hop, or of an operation, to; or NULL. */
const char *variable_of_hop(const struct script_info *script, const struct script_hop *hop);
const char *script_variable(const struct plan *plan, uint32_t op);

static inline bool is_in_builtin(const struct script_info *script, struct location location) {
    return location.first && script->files.items[location.file].kind == FILE_BUILTIN;
}

static inline bool is_builtin_function(const struct plan *plan, uint32_t function) {
    const struct signature *signature = script_signature(plan, function);
    return signature && is_in_builtin(plan->script, signature->location);
}

/* A statement counts on its first line, and on that of every call that leads to it. With --source
 * only blocks have lines, and a block's first stands for all of it. */

struct assigned_value {
    const char *variable;
    const struct value *value; /* at its largest */
};

struct line_facts {
    struct location location; /* one line */
    uint32_t index;           /* among the lines of all files */
    /* Its own instructions and those of the calls inlined at it, without bookkeeping. */
    index_vec ops;
    const struct value *result;          /* the largest that it assigns or writes, or NULL */
    VEC(struct assigned_value) assigned; /* matrices and frames */
    /* Parts of the program's work in sequence: with all that it calls, and with only the built-in
     * functions among that. The second adds up to the whole over the user's own lines. */
    double work, own_work;
};

typedef VEC(struct line_facts) line_facts_vec;

/* By file and line. For a plan that has a script. */
const line_facts_vec *script_lines(struct model *model);

/* NULL where the script has no such line. */
const struct line_facts *line_at(struct model *model, struct location location);

/* What the line gives that variable; NULL for a scalar, and where the compiler dropped it. */
const struct value *value_assigned(const struct line_facts *line, const char *variable);

/* A line of the function, written in DML, that this line calls; of several, the costliest. Unknown
 * if it calls none. */
struct location callee_of_line(struct model *model, const struct line_facts *line);

/* `work` as a part of the program's, from 0 to 1. */
double share_of_work(struct model *model, double work);

/* Of the measured time, or else of the work; with what it calls, but without a loop's body. */
double share_of_line(struct model *model, const struct line_facts *line);

/* By the index of a line, its `work` as far as it is done for these lines: what opens their calls.
 */
const double *work_done_for(struct arena *arena, struct model *model, struct location lines);

struct called_line {
    const struct line_facts *line;
    double share; /* of the program's work, or of its measured time, as far as the call causes it */
    bool passes_on; /* its share includes that of others in the list */
};

typedef VEC(struct called_line) called_line_vec;

/* The lines of all functions that a line calls, at any depth, the costliest first. */
called_line_vec lines_called_by(struct arena *arena, struct model *model,
                                const struct line_facts *line);

/* By operation, its work and that of all that it calls. With a `call` other than NO_INDEX, only
 * what is done during that call counts. Unless a run has measured it, work of assumed size does
 * not. */
const double *work_with_calls(struct arena *arena, struct model *model, uint32_t call);

/* The operation that stands for the line: on Spark before local, then the costliest; or NO_INDEX.
 */
uint32_t lead_of_line(struct model *model, const struct line_facts *line);

struct line_spark {
    struct spark_use use;
    const char *inside; /* the function in which the cause lies, if not on the line itself */
};

/* What is expected on Spark with that budget, in the line and in all that it calls. */
struct line_spark line_spark_at(struct model *model, const struct line_facts *line, double budget);

/* The budgets, rising, from which the line's cause is another, or none is left. */
typedef VEC(double) budget_vec;
budget_vec line_spark_steps(struct arena *arena, struct model *model,
                            const struct line_facts *line);

/* What the plan prints as distributed work in the line and in the built-in functions that it calls.
 */
uint32_t line_planned_on_spark(struct model *model, const struct line_facts *line);

/* An operation of the line that runs neither on the driver nor on Spark, or NO_INDEX. */
uint32_t line_elsewhere(const struct plan *plan, const struct line_facts *line);
