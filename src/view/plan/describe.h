/* The words that every output uses for places, operations, sizes and work. They may hold any text
 * from the dump: renderers make it harmless. All take a plan without a script too. */
#pragma once

#include "model/model.h"

/* "train.dml:12", or "train.dml:12-14" where it may be any of them; "" if unknown. */
const char *describe_source(struct arena *arena, const struct plan *plan, struct location location);

/* The first line's code without its indentation, at most `width` wide; "" if unknown. */
const char *describe_source_text(struct arena *arena, const struct plan *plan,
                                 struct location location, size_t width);

/* How to find an operation: "train.dml:12" in a compiled script, else "@72" in the dump. */
const char *describe_reference(struct arena *arena, struct model *model, uint32_t op);

/* " @72" to follow a place; "" in a compiled script, whose places are exact. */
const char *dump_line_mark(struct arena *arena, const struct plan *plan, uint32_t dump_line);

/* The key "source": file, line, last_line and text, or null. `plan` may be NULL. */
void json_put_source(struct json *json, const struct plan *plan, struct location location);
void json_put_lines(struct json *json, const char *file, uint32_t first, uint32_t last,
                    const char *text);

/* Names the values of one plan, a block at a time: ask in block order where speed matters. */
struct describer;

struct describer *describer_create(struct arena *arena, const struct plan *plan);

/* That one speaks of a compiled script in its own terms, "t(X) %*% X". This one is for listings of
 * instructions, and says "%5 = tsmm(X)" of any plan. */
struct describer *literal_describer_create(struct arena *arena, const struct plan *plan);

/* Each result is valid until the next call on the describer. */

/* The script's name for an operation's result, else "%22" after _mVar22 or hop 22; "" if none. */
const char *describe_result(struct describer *describer, uint32_t op);

/* "max(X, %21)", "0.01 * i" */
const char *describe_expression(struct describer *describer, uint32_t op);

/* "%22 = max(X, %21)" */
const char *describe_statement(struct describer *describer, uint32_t op);

/* "max(X, 0.01 * i)": the same for a place where it stands alone. A value that has no name and one
 * reader is written out instead of numbered, as deep as fits in `columns`. */
const char *describe_in_full(struct describer *describer, uint32_t op, size_t columns);

/* "while i < 20 && norm > 1.0E-9", "for 1:4", "else"; "" for a generic block. */
const char *describe_control(struct describer *describer, uint32_t block);

/* "22" of _mVar22, _fVar22 or _Var22; NULL for any other name. */
const char *temporary_number(const char *name);

/* Whether a reader needs to see it: it computes, or it assigns what no other line shows. */
bool op_is_shown(struct describer *describer, uint32_t op);

/* "lines 12-20", "line 4", "lines ?-6" or "lines unknown". */
struct quantity describe_lines(const struct block *block);

/* "200,000 x 500", "? x 1"; "" for a scalar. */
const char *describe_shape(struct arena *arena, struct model *model, const struct operation *op);

/* "main", "fit", or "scaling.dml::center" outside the default namespaces. */
const char *describe_function(const struct plan *plan, uint32_t function);

/* ", recursive, called 2 loops deep", to follow its name. */
const char *describe_traits(struct arena *arena, struct model *model, uint32_t index);

/* Where the script is known, each of the following starts with "train.dml:12-20" instead. */

/* "main, lines 12-20" */
const char *describe_block(struct arena *arena, struct model *model, uint32_t index);

/* "main:12-20": the same for narrow columns, beside a dump line that tells the namespace. */
const char *describe_block_briefly(struct arena *arena, struct model *model, uint32_t index);

/* "main, lines 12-20, in while 11-21": the function, the block and its innermost loop. */
const char *describe_location(struct arena *arena, struct model *model, uint32_t index);

const char *describe_op_location(struct arena *arena, struct model *model, uint32_t op);

/* "main, lines 12-20 @72", and "main:12-20 @72"; in a compiled script just "train.dml:12". */
const char *describe_op_site(struct arena *arena, struct model *model, uint32_t op);
const char *describe_op_site_briefly(struct arena *arena, struct model *model, uint32_t op);

/* Whether a listing gives the operation a shape and a size. */
bool shows_result(const struct plan *plan, uint32_t index);

/* "50,000 x 200", "≤50,000 x 200", "? x 200". */
const char *describe_dimensions(struct arena *arena, const struct value *value);

/* Of a value: "1.5 GB", "up to 763 MB"; "" for an unknown size. */
struct quantity describe_value_size(const struct value *value);

/* Of an operation's result: "1.5 GB", "up to 763 MB"; "" for a scalar and an unknown size. */
struct quantity describe_size(struct model *model, uint32_t op);

/* What "12 operations" counts: no bookkeeping, and no step of a condition that its title tells. */
static inline bool is_operation(struct describer *describer, const struct plan *plan, uint32_t op) {
    return !op_is_bookkeeping(&plan->ops.items[op]) && op_is_shown(describer, op);
}

/* "100 local, 2 GPU": all that are not distributed. */
void write_undistributed(struct writer *out, struct counts counts);

/* "hops" or "instruction": what `struct counts` counts. */
const char *name_operations(const struct plan *plan, uint32_t count);

/* Estimated work. */

/* Two digits, which is more than an estimate deserves: "0.41 core-s", "12 core-min". */
struct quantity describe_cost(double cost);

/* "80 GFLOP" */
struct quantity describe_flops(double flops);

/* A number of runs or trips: "3,900", "2.5", "1.0e15". */
struct quantity describe_times(double count);

/* From one amount to another: "+34%", "-8%", "x 50". "" where there was none. */
struct quantity describe_factor(double before, double after);

/* "80 GFLOP, 1.2 GB touched, 11 GB shuffled": the parts that are not 0. */
const char *describe_work(struct arena *arena, const struct work *work);

/* To four digits, so that it is the same on every platform. */
void json_put_cost(struct json *json, const char *key, double cost);

/* Its parts, as keys of the open object. */
void json_put_work(struct json *json, const struct work *work);

/* "finished in 2.31 s", "failed after 0.40 s", ... */
const char *describe_run_end(struct arena *arena, const struct line_times *times);
