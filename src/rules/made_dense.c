#include "rules/rule.h"

#define LARGE_MATRIX (32 * MEGABYTE)
#define MUCH_LARGER 4

static bool has_shape_of(const struct value *value, const struct value *other) {
    return value->kind == VALUE_MATRIX && value->rows.likely == other->rows.likely &&
           value->cols.likely == other->cols.likely;
}

/* The input, by its place among them, that is surely far smaller than the result; or NO_INDEX. */
static uint32_t sparse_input(const struct execution *run) {
    uint32_t found = NO_INDEX, place = 0;
    for (uint32_t at = 0; at < run->argument_count; at++) {
        place += !run->arguments[at].is_option;
        if (!has_shape_of(value_in(run, at), run->result))
            continue;
        if (value_in(run, at)->bytes.high * MUCH_LARGER > run->result->bytes.likely)
            return NO_INDEX;
        found = place - 1;
    }
    return found;
}

static bool shifts(const struct operation *op) {
    return op_info(op)->precedence == BINDS_SUM;
}

/* Nobody adds a vector or a number to all cells in the hope that it is zero. */
static bool fills_cells(const struct operation *op, const struct execution *run) {
    struct range density = value_density(run->result);
    return run->runs.most > 0 && !run->is_fused && run->result->kind == VALUE_MATRIX &&
           run->result->bytes.likely >= LARGE_MATRIX &&
           (shifts(op) ? density.likely : density.low) >= SPARSE_DENSITY;
}

static bool reads_like(const struct execution *run, const struct value *dense) {
    for (uint32_t at = 0; run && at < run->argument_count; at++) {
        const struct value *value = run->arguments[at].value;
        if (value->kind == VALUE_MATRIX && value->bytes.likely == dense->bytes.likely &&
            value_cells(value).likely == value_cells(dense).likely)
            return true;
    }
    return false;
}

/* Its own work, and that of the operations after it that read a dense matrix of its size. Each of
 * those is counted for one cause only. */
static double saving_of(struct finding_context *context, const uint32_t *from, bool *is_counted,
                        const struct value *dense) {
    const index_vec *order = executed_operations(context->model);
    double saving = 0;
    for (const uint32_t *op = from; op < order->items + order->count; op++) {
        if (is_counted[*op] ||
            (op != from && !reads_like(largest_execution(context->model, *op), dense)))
            continue;
        is_counted[*op] = true;
        saving += share_of_op(context, *op);
    }
    return saving;
}

static const char *mended_form(const struct plan *plan, uint32_t index, uint32_t sparse,
                               const struct execution *run, struct finding *finding) {
    const struct operation *op = op_in(plan, index);
    EACH_OPERAND (operand, plan, op)
        if (operand->key && text_equal(plan_text(plan, operand->key), "replacement"))
            finding->terms[1] = operand;
    if (finding->terms[1] &&
        text_is_among(plan_text(plan, finding->terms[1]->name), "Infinity -Infinity NaN"))
        return "masking with " FIRST_TERM " != 0 wherever the filled cells would count";
    if (finding->terms[1])
        return FIRST_TERM " - " SECOND_TERM " * (" FIRST_TERM
                          " != 0), which stays sparse; add " SECOND_TERM
                          " to what you compute of it";
    if (!shifts(op) || sparse != 0 || input_of(plan, index, 2))
        return NULL;
    finding->terms[1] = input_of(plan, index, 1);
    const struct value *shift = run->arguments[1].value;
    bool adds = idiom_at(plan, index) == IDIOM_ADDS;
    if (shift->kind == VALUE_SCALAR)
        return adds ? FIRST_TERM " %*% w + " SECOND_TERM " * sum(w) for each product with it"
                    : FIRST_TERM " %*% w - " SECOND_TERM " * sum(w) for each product with it";
    if (shift->rows.high > 1)
        return NULL;
    return adds ? FIRST_TERM " %*% w + " SECOND_TERM " %*% w for each product with it"
                : FIRST_TERM " %*% w - " SECOND_TERM " %*% w for each product with it";
}

static void report(struct finding_context *context, const uint32_t *index,
                   const struct execution *run, bool *is_counted) {
    struct model *model = context->model;
    uint32_t sparse = sparse_input(run);
    struct application use = {.arguments = run->arguments, .count = run->argument_count};
    double before = nth_input(&use, sparse)->bytes.likely, after = run->result->bytes.likely;
    struct finding finding = {.terms = {input_of(model->plan, *index, sparse)}};
    finding.saving = saving_of(context, index, is_counted, run->result) * (1 - before / after);
    finding.mended = mended_form(model->plan, *index, sparse, run, &finding);
    finding.source = source_of_execution(model, run, &finding.inside);
    if (!is_trifling(context, finding.saving))
        report_finding(context, *index, finding, "turns %s into %s", format_bytes(before).text,
                       format_bytes(after).text);
}

static void find(struct finding_context *context) {
    struct model *model = context->model;
    bool *is_counted = NEW_ARRAY(context->arena, bool, model->plan->ops.count);
    VEC_EACH (index, *executed_operations(model)) {
        const struct operation *op = op_in(model->plan, *index);
        if (op_class_of(op) != OP_CELLWISE && op_class_of(op) != OP_UNARY)
            continue;
        const struct execution *run = executions_of(model, *index);
        while (run && (!fills_cells(op, run) || sparse_input(run) == NO_INDEX))
            run = run->next;
        if (run && has_sure_shapes(model, *index))
            report(context, index, run, is_counted);
    }
}

const struct finding_rule made_dense_rule = {
    "made-dense", "a large sparse matrix becomes dense",
    "Keep the zeros: compute on the non-zeros, and correct the smaller result afterwards.", find,
    RULE_ABOUT_CODE};
