/* Several operations for which SystemDS has one, and which its own rewrites leave alone. */
#include "rules/rule.h"

/* The one operator still passes over the data. */
#define PART_SAVED 0.7

struct match {
    uint32_t last; /* the operation that makes the result; NO_INDEX if nothing matches */
    const char *mended;
    const struct operand *terms[2];
};

static const struct match no_match = {NO_INDEX};

static struct match match_inverse(const struct plan *plan, uint32_t op) {
    uint32_t product = sole_reader(plan, op);
    if (product == NO_INDEX || !op_has(&plan->ops.items[product], OPCODE_PLAIN_PRODUCT) ||
        input_of(plan, product, 0)->source != op || !input_of(plan, product, 1))
        return no_match;
    return (struct match){product,
                          "solve(" FIRST_TERM ", " SECOND_TERM ")",
                          {input_of(plan, op, 0), input_of(plan, product, 1)}};
}

static bool is_same(const struct operand *a, const struct operand *b) {
    return a && b && a->role == b->role && a->name == b->name;
}

/* ifelse(X < c, c, X), and the like. */
static struct match match_clamp(const struct plan *plan, uint32_t op) {
    uint32_t choice = sole_reader(plan, op);
    if (idiom_at(plan, choice) != IDIOM_CHOOSES || input_of(plan, choice, 0)->source != op)
        return no_match;
    const struct operand *left = input_of(plan, op, 0), *right = input_of(plan, op, 1);
    const struct operand *yes = input_of(plan, choice, 1), *no = input_of(plan, choice, 2);
    bool keeps = is_same(yes, left) && is_same(no, right);
    if (!keeps && !(is_same(yes, right) && is_same(no, left)))
        return no_match;
    return (struct match){choice,
                          keeps == (idiom_at(plan, op) == IDIOM_IS_LESS)
                              ? "min(" FIRST_TERM ", " SECOND_TERM ")"
                              : "max(" FIRST_TERM ", " SECOND_TERM ")",
                          {left, right}};
}

static bool compares_with_zero(const struct plan *plan, uint32_t op, symbol name) {
    const struct operand *left = input_of(plan, op, 0), *right = input_of(plan, op, 1);
    return op_info(&plan->ops.items[op])->precedence == BINDS_COMPARISON && right &&
           left->name == name && text_is_among(plan_text(plan, right->name), "0 0.0");
}

/* Right away, or in the condition that follows the block. */
static bool is_only_tested(const struct plan *plan, uint32_t count) {
    uint32_t reader = next_reader(plan, count, count), after = plan->ops.items[count].block + 1;
    if (reader == NO_INDEX || next_reader(plan, count, reader) != NO_INDEX)
        return false;
    const struct operation *next = &plan->ops.items[reader];
    const struct operand *result = op_operand(
        plan, op_has(next, OPCODE_ASSIGNS) ? next : &plan->ops.items[count], ROLE_OUTPUT);
    if (!result || !op_has(next, OPCODE_ASSIGNS))
        return result && compares_with_zero(plan, reader, result->name);
    const struct block *branch = &plan->blocks.items[after];
    return after < plan->blocks.count && branch->kind == BLOCK_IF &&
           branch->first_op < branch->end_op &&
           compares_with_zero(plan, branch->first_op, result->name);
}

static struct match match_any_nan(const struct plan *plan, uint32_t op) {
    uint32_t count = sole_reader(plan, op);
    if (idiom_at(plan, count) != IDIOM_TOTALS || !is_only_tested(plan, count))
        return no_match;
    return (struct match){count,
                          "contains(target=" FIRST_TERM ", pattern=NaN), and count only if it does",
                          {input_of(plan, op, 0)}};
}

static struct match match_at(const struct plan *plan, uint32_t op) {
    switch (idiom_at(plan, op)) {
    case IDIOM_INVERTS:
        return match_inverse(plan, op);
    case IDIOM_IS_LESS:
    case IDIOM_IS_GREATER:
        return match_clamp(plan, op);
    case IDIOM_FINDS_NAN:
        return match_any_nan(plan, op);
    default:
        return no_match;
    }
}

static void find(struct finding_context *context) {
    struct model *model = context->model;
    if (!model || model->plan->is_hops)
        return;
    VEC_EACH (op, *executed_operations(model)) {
        struct match match = match_at(model->plan, *op);
        if (match.last == NO_INDEX)
            continue;
        double saving =
            PART_SAVED * (share_of_run(context, *op, sure_cost(context, *op)) +
                          share_of_run(context, match.last, sure_cost(context, match.last)));
        if (!is_trifling(context, saving))
            report_finding(context, match.last,
                           (struct finding){.subject = "takes two operations",
                                            .mended = match.mended,
                                            .terms = {match.terms[0], match.terms[1]},
                                            .saving = saving});
    }
}

const struct finding_rule fused_operator_rule = {"fused-operator",
                                                 SEVERITY_WARNING,
                                                 "one operator does the same with less work",
                                                 "Use it, and no intermediate is made.",
                                                 find,
                                                 .flags = RULE_ABOUT_CODE};
