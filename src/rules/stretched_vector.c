/* A matrix that only repeats a number, for operators that would stretch the number themselves. */
#include "rules/rule.h"

static bool is_matrix(const struct value *value) {
    return value->kind == VALUE_MATRIX && value->rows.low > 1 && value->cols.low > 1;
}

static bool is_read_cell_by_cell(const struct plan *plan, uint32_t op) {
    uint32_t reader = next_reader(plan, op, op);
    bool is_read = reader != NO_INDEX;
    for (; reader != NO_INDEX; reader = next_reader(plan, op, reader))
        if (class_in(plan, reader) != OP_CELLWISE || idiom_at(plan, reader) == IDIOM_CHOOSES)
            return false;
    return is_read;
}

/* A reader that has no other matrix of that size only stretches a vector in its turn. */
static double saving_of(struct finding_context *context, uint32_t op) {
    const struct plan *plan = context->plan;
    double saving = sure_share(context, op);
    for (uint32_t at = next_reader(plan, op, op); at != NO_INDEX; at = next_reader(plan, op, at)) {
        const struct execution *run = largest_execution(context->model, at);
        uint32_t matrices = 0;
        for (uint32_t argument = 0; run && argument < run->argument_count; argument++)
            matrices += is_matrix(run->arguments[argument].value);
        if (matrices == 1 && !is_read_cell_by_cell(plan, at))
            return 0;
        saving += matrices == 1 ? sure_share(context, at) : 0;
    }
    return saving;
}

static void find(struct finding_context *context) {
    struct model *model = context->model;
    VEC_EACH (op, *executed_operations(model)) {
        const struct execution *run = largest_execution(model, *op);
        const struct value *value = value_of(model, *op);
        /* Where only recompilation learns the size, it may yet put the number there itself. */
        if (class_in(model->plan, *op) != OP_GENERATE || !value || !is_filled_alike(value) ||
            !is_matrix(run->result) || has_unknown_size(model->plan, op_in(model->plan, *op)) ||
            !is_read_cell_by_cell(model->plan, *op))
            continue;
        struct finding finding = {.saving = saving_of(context, *op)};
        finding.mended = arena_format(context->arena, "the number %g in its place", value->least);
        if (!is_trifling(context, finding.saving))
            report_finding(context, *op, finding, "fills %s with copies",
                           format_bytes(run->result->bytes.likely).text);
    }
}

const struct finding_rule stretched_vector_rule = {
    "stretched-vector", "a number or a vector is blown up to a matrix",
    "Leave it small: a cell-wise operator stretches a number, or a vector on its right, itself.",
    find, RULE_ABOUT_CODE};
