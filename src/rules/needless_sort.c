#include "rules/rule.h"

/* Finding the least is one pass, and a sort is many. */
#define PART_SAVED 0.9

static bool is_literal(const struct plan *plan, const struct operand *operand, const char *words) {
    return operand && operand->role == ROLE_LITERAL &&
           text_is_among(plan_text(plan, operand->name), words);
}

/* target by decreasing index.return */
static const char *mended_form(const struct plan *plan, uint32_t sort, const struct value *target) {
    static const char *const forms[2][2] = {
        {"min(" FIRST_TERM ")", "rowIndexMin(t(" FIRST_TERM "))"},
        {"max(" FIRST_TERM ")", "rowIndexMax(t(" FIRST_TERM "))"}};
    const struct operand *falls = input_of(plan, sort, 2), *places = input_of(plan, sort, 3);
    if (target->cols.high > 1 || !is_literal(plan, falls, "true false") ||
        !is_literal(plan, places, "true false"))
        return NULL;
    return forms[is_literal(plan, falls, "true")][is_literal(plan, places, "true")];
}

static void find(struct finding_context *context) {
    struct model *model = context->model;
    const struct plan *plan = model->plan;
    VEC_EACH (sort, *executed_operations(model)) {
        uint32_t index = idiom_at(plan, *sort) == IDIOM_SORTS ? sole_reader(plan, *sort) : NO_INDEX;
        if (index == NO_INDEX || class_in(plan, index) != OP_INDEX ||
            op_has(op_in(plan, index), OPCODE_REPLACES_RANGE) ||
            !is_literal(plan, input_of(plan, index, 2), "1 2"))
            continue;
        bool is_first = is_literal(plan, input_of(plan, index, 2), "1");
        const struct value *target = largest_execution(model, *sort)->arguments->value;
        struct finding finding = {.terms = {input_of(plan, *sort, 0)}};
        finding.saving = share_of_run(context, *sort, PART_SAVED * plan_work(model)->of_op[*sort]);
        finding.advice = is_first ? NULL : "Find the least, mask it, and find the least again.";
        finding.mended = is_first ? mended_form(plan, *sort, target) : NULL;
        if (has_sure_cost(context, *sort) && !is_trifling(context, finding.saving))
            report_finding(context, *sort, finding, "is sorted for %s",
                           is_first ? "its first row" : "two rows");
    }
}

const struct finding_rule needless_sort_rule = {"needless-sort", "all rows are sorted to find one",
                                                "Use min, max, rowIndexMin or rowIndexMax.", find,
                                                RULE_ABOUT_CODE};
