/* Which statements of a main program or a function a picture shows, and which of them share a node.
 */
#pragma once

#include "dml/flow.h"
#include "model/model.h"
#include "view/section_view.h"

/* Statements that follow each other, with any whole loops and branches among them. */
struct script_part {
    uint32_t first, last; /* steps */
    uint32_t lead;        /* the step that matters most */
    uint32_t arm;
    uint32_t statements; /* that are shown */
    double share;        /* of the measured time, or else of the estimated work */
    double importance, lead_importance;
    bool is_on_spark;
};

struct script_routine {
    struct model *model;
    uint32_t file;
    const struct dml_function *function; /* NULL for the main program */
    struct dml_flow flow;
    uint32_t *part_of; /* by step; NO_INDEX where it is left out */
    VEC(struct script_part) parts;
};

/* `within` is any line of the function, or unknown for the main program. Each statement that
 * handles data has a part of its own. */
struct script_routine routine_at(struct arena *arena, struct model *model, struct location within,
                                 const struct view_options *options);

/* Merges the neighbours that matter least, until that many parts are left, or if it `is_sparing`
 * fewer. */
void merge_parts(struct script_routine *routine, uint32_t most, bool is_sparing);

static inline const struct dml_statement *statement_at(const struct script_routine *routine,
                                                       uint32_t step) {
    return routine->flow.steps.items[step].statement;
}

static inline const struct line_facts *line_of_step(const struct script_routine *routine,
                                                    uint32_t step) {
    return line_at(routine->model,
                   (struct location){routine->file, statement_at(routine, step)->line});
}

static inline bool is_access(const struct dml_statement *statement) {
    return statement->only_reads || statement->only_writes;
}
