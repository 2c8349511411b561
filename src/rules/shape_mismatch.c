#include "rules/rule.h"

static const char *const demands[] = {
    [MISFIT_PRODUCT] = "A product needs as many columns on its left as rows on its right.",
    [MISFIT_CELLS] = "Cell by cell, the shapes must be equal, or one a row or column of the other.",
    [MISFIT_VECTOR_FIRST] = "A vector is stretched only on the right of a matrix: swap the sides.",
    [MISFIT_ROWS] = "They need the same number of rows.",
    [MISFIT_COLS] = "They need the same number of columns.",
    [MISFIT_RANGE] = "An index runs upwards, from 1 to the number of rows or columns.",
    [MISFIT_PART] = "What is assigned needs the shape of the range that it replaces.",
    [MISFIT_SQUARE] = "It needs a square matrix.",
    [MISFIT_ONE_CELL] = "It needs a single cell.",
    [MISFIT_RESHAPE] = "A new shape needs as many cells as the old one.",
};

static const char *number(struct arena *arena, double value) {
    return isnan(value) ? "?" : arena_copy_text(arena, format_decimal(value, 0).text);
}

static const char *extent(struct arena *arena, struct range range) {
    return is_exact(range) ? arena_copy_text(arena, format_count((int64_t)range.low).text) : "?";
}

/* The call that returned the operand, which says more than a line of the callee; or NO_INDEX. */
static uint32_t returning_call(struct arena *arena, const struct plan *plan, uint32_t op,
                               const struct operand *operand) {
    if (!operand)
        return NO_INDEX;
    origin_vec origins =
        dataflow_origins(dataflow_of(arena, plan, function_of_op(plan, op)), operand);
    uint32_t origin = origins.count == 1 ? origins.items->op : NO_INDEX;
    bool is_call = origin != NO_INDEX && op_callee(plan, op_in(plan, origin)) != NO_INDEX;
    return is_call ? origin : NO_INDEX;
}

/* " is 101 x 1 (from lmDS, line 4)" */
static void write_shape(struct writer *out, const struct finding *finding,
                        struct misfit_operand operand, const struct operand *term) {
    struct model *model = finding->model;
    const struct plan *plan = model->plan;
    write_format(out, " is %s x %s", extent(out->arena, operand.value->rows),
                 extent(out->arena, operand.value->cols));
    uint32_t call =
        finding->inside ? NO_INDEX : returning_call(out->arena, plan, finding->op, term);
    struct location source = source_of(model, call == NO_INDEX ? operand.origin : call);
    const char *maker = builtin_around(model, operand.origin);
    if (call != NO_INDEX)
        maker = name_of_key(key_of_function(plan, op_callee(plan, op_in(plan, call))));
    if (!source.first)
        return;
    write_format(out, " (from %s%s", maker ? maker : "", maker ? ", " : "");
    if (source.file == finding->source.file)
        write_format(out, "line %u)", source.first);
    else
        write_format(out, "%s:%u)", model->plan->script->files.items[source.file].path,
                     source.first);
}

static const char *shapes_of(struct arena *arena, struct finding *finding,
                             const struct mismatch *mismatch) {
    const struct plan *plan = finding->model->plan;
    const struct misfit *misfit = &mismatch->misfit;
    struct writer *out = writer_to_memory(arena);
    for (uint32_t side = 0; side < misfit->count; side++) {
        EACH_OPERAND (operand, plan, op_in(plan, mismatch->op))
            if (operand->role == ROLE_INPUT && operand->name == mismatch->operands[side].name)
                finding->terms[side] = operand;
        write_text(out, side ? ", and " : "");
        write_text(out, !finding->terms[side] ? "an entry" : side ? SECOND_TERM : FIRST_TERM);
        write_shape(out, finding, mismatch->operands[side], finding->terms[side]);
    }
    const double *asked = misfit->asked;
    if (misfit->kind == MISFIT_RESHAPE)
        write_format(out, ", and is to become %s x %s", number(arena, asked[0]),
                     number(arena, asked[1]));
    else if (misfit->kind == MISFIT_RANGE || misfit->kind == MISFIT_PART)
        write_format(out, ", and the index is [%s:%s, %s:%s]", number(arena, asked[0]),
                     number(arena, asked[1]), number(arena, asked[2]), number(arena, asked[3]));
    return writer_text(out);
}

static void find(struct finding_context *context) {
    struct model *model = context->model;
    const struct run_record *record = run_record(context->run);
    const struct mismatch *mismatch = model ? plan_mismatch(model) : NULL;
    if (!mismatch || (record && record->state == RUN_FINISHED))
        return;
    uint32_t call = NO_INDEX;
    for (; mismatch->inside; mismatch = mismatch->inside)
        if (!is_in_builtin(model->plan->script, written_at(model->plan, mismatch->op)) ||
            call == NO_INDEX)
            call = mismatch->op;
    struct finding finding = {
        .model = model, .op = mismatch->op, .advice = demands[mismatch->misfit.kind]};
    locate_finding(model, call, mismatch->op, &finding);
    const char *shapes = shapes_of(context->arena, &finding, mismatch);
    if (finding.inside)
        finding.advice = arena_format(context->arena, "%s Check the shapes that %s is given.",
                                      finding.advice, finding.inside);
    report_finding(context, mismatch->op, finding, "cannot work: %s", shapes);
}

const struct finding_rule shape_mismatch_rule = {
    "shape-mismatch", "the run will fail, for shapes that cannot fit", "Make the shapes agree.",
    find, RULE_FAILS_CHECK | RULE_COMES_FIRST};
