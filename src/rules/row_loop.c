/* A loop that does the same to each row or column, where no trip needs another. */
#include "rules/rule.h"

enum { MANY_TRIPS = 50, LONGEST_BODY = 400 /* instructions */ };

struct body {
    struct model *model;
    const struct plan *plan;
    uint32_t first, end; /* operations */
    const char *counter;
    uint32_t slice; /* the first that takes a row or a column */
    bool has_vector_first;
};

static bool is_counter(const struct body *body, const struct operand *operand) {
    return operand && operand->role == ROLE_INPUT &&
           text_equal(plan_text(body->plan, operand->name), body->counter);
}

/* Its bounds on one side are the counter, and nothing else. */
static bool takes_own_part(const struct body *body, uint32_t op) {
    uint32_t first = 1 + op_has(op_in(body->plan, op), OPCODE_REPLACES_RANGE);
    for (uint32_t side = first; side <= first + 2; side += 2)
        if (is_counter(body, input_of(body->plan, op, side)) &&
            is_counter(body, input_of(body->plan, op, side + 1)))
            return true;
    return false;
}

static uint32_t count_uses(const struct body *body, symbol name, enum operand_role role) {
    uint32_t count = 0;
    VEC_RANGE (op, body->plan->ops, body->first, body->end)
        EACH_OPERAND (operand, body->plan, op)
            count += operand->role == role && operand->name == name && op_class_of(op) != OP_FREE;
    return count;
}

/* From earlier trips it may take only a sum that nothing else reads, or its own part of a matrix.
 */
static bool needs_other_trips(const struct body *body, uint32_t op) {
    const struct plan *plan = body->plan;
    EACH_OPERAND (operand, plan, op_in(plan, op)) {
        if (operand->role != ROLE_INPUT || operand->source != NO_INDEX ||
            !count_uses(body, operand->name, ROLE_OUTPUT))
            continue;
        if (class_in(plan, op) == OP_INDEX
                ? operand != input_of(plan, op, 0) || !takes_own_part(body, op)
                : idiom_at(plan, op) != IDIOM_ADDS ||
                      count_uses(body, operand->name, ROLE_INPUT) > 1)
            return true;
    }
    return false;
}

static bool is_vector(const struct value *value) {
    return value->kind == VALUE_MATRIX && (value->rows.high == 1 || value->cols.high == 1);
}

static bool has_whole_form(struct body *body, uint32_t index) {
    const struct operation *op = op_in(body->plan, index);
    const struct value *result = value_of(body->model, index);
    const struct operand *first = input_of(body->plan, index, 0);
    if (op_has(op, OPCODE_REPLACES_RANGE))
        return takes_own_part(body, index);
    if (result && !is_vector(result))
        return false;
    switch (op_class_of(op)) {
    case OP_INDEX:
        if (body->slice == NO_INDEX && result && value_cells(result).low > 1)
            body->slice = index;
        return takes_own_part(body, index);
    case OP_CELLWISE:
        body->has_vector_first |=
            result && first && first->role == ROLE_INPUT &&
            (first->source == NO_INDEX) == (first->data_type == DATA_MATRIX) &&
            !count_uses(body, first->name, ROLE_OUTPUT) != (first->data_type != DATA_MATRIX);
        return true;
    case OP_AGGREGATE:
        return opcode_work(op_info(op)) == WORK_PER_CELL;
    case OP_REORGANIZE:
        return op_has(op, OPCODE_TRANSPOSES);
    case OP_PRODUCT:
    case OP_UNARY:
    case OP_CAST:
    case OP_METADATA:
        return true;
    default:
        return false;
    }
}

/* All of a copy, and of any other operation what starting it takes. */
static double saving_of(struct finding_context *context, uint32_t op) {
    double all = plan_work(context->model)->of_op[op];
    struct work starts = {.local_steps = runs_of(context->model, op).in_sequence};
    bool is_copy = class_in(context->plan, op) == OP_INDEX && has_sure_cost(context, op);
    return share_of_run(context, op, is_copy ? all : fmin(work_cost(&starts), all));
}

static void search_loop(struct finding_context *context, uint32_t loop) {
    const struct plan *plan = context->plan;
    const struct block *block = &plan->blocks.items[loop + 1];
    struct body body = {context->model,         plan,    block->first_op, block->end_op,
                        counter_of(plan, loop), NO_INDEX};
    double saving = 0;
    if (!body.counter || body.end - body.first > LONGEST_BODY)
        return;
    for (uint32_t op = body.first; op < body.end; op++) {
        if (op_is_bookkeeping(op_in(plan, op)))
            continue;
        if (!has_whole_form(&body, op) || needs_other_trips(&body, op))
            return;
        saving += saving_of(context, op);
    }
    if (body.slice == NO_INDEX)
        return;
    struct repetition runs = repetition_of(context, body.slice);
    if (runs.count < MANY_TRIPS || repeats_by_assumed_size(body.model, body.slice, MANY_TRIPS))
        return;
    const char *mended = body.has_vector_first ? NULL : whole_form_of(context, body.slice);
    report_finding(context, body.slice, (struct finding){.mended = mended, .saving = saving},
                   "takes one %s, %s",
                   value_of(body.model, body.slice)->rows.high == 1 ? "row" : "column",
                   how_often(context->arena, runs));
}

static void find(struct finding_context *context) {
    const struct plan *plan = context->plan;
    for (uint32_t at = 0; at < plan->blocks.count; at++) {
        const struct block *loop = &plan->blocks.items[at];
        if (block_counts(loop) && loop->end == at + 2 && loop[1].kind == BLOCK_GENERIC &&
            !plan->functions.items[loop->function].unoptimized)
            search_loop(context, at);
    }
}

const struct finding_rule row_loop_rule = {
    "row-loop", "a loop does the same to each row or column",
    "Compute on the whole matrix, with rowSums, colMeans and their kin.", find, RULE_ABOUT_CODE};
