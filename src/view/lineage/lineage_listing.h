/* A lineage trace as the lines of a short program. Its text and its picture both show these. */
#pragma once

#include "analysis/lineage/lineage_values.h"
#include "view/graph.h"
#include "view/section_view.h"

/* Columns of a leaf's label inside an expression. */
enum { LONGEST_LABEL = 60 };

/* Writes the input at `position`, in parentheses if it binds less tightly than `binding`. */
typedef void lineage_input_writer(void *context, uint32_t position, unsigned binding);

/* "a - 0.001 * b", "t(X)"; in parentheses if it binds less tightly than `binding`. */
void lineage_write_operation(struct writer *out, const struct lineage *lineage,
                             const struct lineage_item *item, unsigned binding,
                             lineage_input_writer *write_input, void *context);

/* One item by itself, with its other inputs named by id: "%13 = %11 * 0.001", or a leaf's label. */
const char *lineage_statement(struct arena *arena, const struct lineage_values *values,
                              uint32_t item);

/* The script's name for the operator: "%*%", "colSums". */
const char *lineage_operator(const struct lineage *lineage, const struct lineage_item *item);

/* Products, solvers and the like: where the time usually goes. A trace holds no sizes or times. */
bool lineage_is_heavy(const struct lineage *lineage, const struct lineage_item *item);

enum listing_kind {
    LISTING_INPUT,     /* a = rand(...) */
    LISTING_INITIAL,   /* s = a, before the loop that carries s */
    LISTING_LOOP,      /* repeat 5000 */
    LISTING_VARYING,   /* i = {1, 2, 3} */
    LISTING_STATEMENT, /* s = s - 0.001 * a */
    LISTING_RESULT,    /* result = s, where the result is no statement of its own */
};

struct listing_line {
    enum listing_kind kind;
    uint32_t depth;
    uint32_t item;           /* the first that it stands for */
    uint32_t step;           /* NO_INDEX for an input or the result */
    const char *name, *text; /* either may be NULL */
    const char *remark;      /* to note beside it, or NULL */
    uint32_t first_read, end_read;
    enum graph_mark mark;
};

struct lineage_listing {
    const struct lineage_values *values;
    const struct lineage_program *program;
    const char *title; /* "patch_loop_7"; NULL for the trace */
    uint32_t line;     /* of the title, or 0 */
    VEC(struct listing_line) lines;
    index_vec reads; /* the lines whose values a line uses */
};

typedef VEC(struct lineage_listing) lineage_listings;

struct listing_request {
    bool for_picture;  /* short lines, and one for each heavy operation and each variable */
    bool unfolded;     /* a line for every operation */
    const bool *focus; /* per item: these get lines of their own; or NULL */
    const bool *kept;  /* per item, or NULL for all */
};

struct lineage_listing lineage_listing(struct arena *arena, const struct lineage_values *values,
                                       struct listing_request request);

/* What the reader asked to see: the trace, then the patches that were not put in place. A focus
 * that matches nothing is a usage error. */
lineage_listings lineage_parts(struct arena *arena, const struct section *section,
                               const struct view_options *options, bool for_picture);

/* Adds a node for each line, with loops and the title as clusters. */
void lineage_draw(struct graph *graph, const struct lineage_listing *listing);

/* The differences between two lineage traces, for people and for programs. */

/* The verdict and the changes, without a title. `options->all` lists every change. */
void lineage_diff_describe(struct document *document, const struct lineage_diff *diff,
                           const struct view_options *options);

/* The keys "same" and "changes". */
void lineage_diff_json(struct json *json, struct arena *arena, const struct lineage_diff *diff);

/* The changes and their surroundings, within the node budget. */
struct graph *lineage_diff_graph(struct arena *arena, const struct lineage_diff *diff,
                                 const struct view_options *options);
