/* Several operations for which SystemDS has one, and which its own rewrites leave alone. */
#include "rules/rule.h"

/* The one operator still passes over the data. */
#define PART_SAVED 0.7

/* Of an operation and its sole reader. Without a match, nothing is `mended`. */
typedef struct finding matcher(const struct plan *plan, uint32_t op, uint32_t reader);

static struct finding match_inverse(const struct plan *plan, uint32_t op, uint32_t product) {
    if (!op_has(op_in(plan, product), OPCODE_PLAIN_PRODUCT) ||
        input_of(plan, product, 0)->source != op || !input_of(plan, product, 1))
        return (struct finding){0};
    return (struct finding){.mended = "solve(" FIRST_TERM ", " SECOND_TERM ")",
                            .terms = {input_of(plan, op, 0), input_of(plan, product, 1)}};
}

static bool is_same(const struct operand *a, const struct operand *b) {
    return a && b && a->role == b->role && a->name == b->name;
}

/* ifelse(X < c, c, X), and the like. */
static struct finding match_clamp(const struct plan *plan, uint32_t op, uint32_t choice) {
    const struct operand *left = input_of(plan, op, 0), *right = input_of(plan, op, 1);
    const struct operand *yes = input_of(plan, choice, 1), *no = input_of(plan, choice, 2);
    bool keeps = is_same(yes, left) && is_same(no, right);
    if (idiom_at(plan, choice) != IDIOM_CHOOSES || input_of(plan, choice, 0)->source != op ||
        (!keeps && !(is_same(yes, right) && is_same(no, left))))
        return (struct finding){0};
    bool is_least = keeps == (idiom_at(plan, op) == IDIOM_IS_LESS);
    return (struct finding){.mended = is_least ? "min(" FIRST_TERM ", " SECOND_TERM ")"
                                               : "max(" FIRST_TERM ", " SECOND_TERM ")",
                            .terms = {left, right}};
}

static bool compares_with_zero(const struct plan *plan, uint32_t op, symbol name) {
    const struct operand *left = input_of(plan, op, 0), *right = input_of(plan, op, 1);
    return op_info(op_in(plan, op))->precedence == BINDS_COMPARISON && right &&
           left->name == name && text_is_among(plan_text(plan, right->name), "0 0.0");
}

/* Right away, or in the condition that follows the block. */
static bool is_only_tested(const struct plan *plan, uint32_t count) {
    uint32_t reader = next_reader(plan, count, count), after = plan->ops.items[count].block + 1;
    if (reader == NO_INDEX || next_reader(plan, count, reader) != NO_INDEX)
        return false;
    const struct operation *next = op_in(plan, reader);
    const struct operand *result =
        op_operand(plan, op_has(next, OPCODE_ASSIGNS) ? next : op_in(plan, count), ROLE_OUTPUT);
    if (!result || !op_has(next, OPCODE_ASSIGNS))
        return result && compares_with_zero(plan, reader, result->name);
    const struct block *branch = &plan->blocks.items[after];
    return after < plan->blocks.count && branch->kind == BLOCK_IF &&
           branch->first_op < branch->end_op &&
           compares_with_zero(plan, branch->first_op, result->name);
}

static struct finding match_any_nan(const struct plan *plan, uint32_t op, uint32_t count) {
    if (idiom_at(plan, count) != IDIOM_TOTALS || !is_only_tested(plan, count))
        return (struct finding){0};
    return (struct finding){.mended = "contains(target=" FIRST_TERM
                                      ", pattern=NaN), and count only if it does",
                            .terms = {input_of(plan, op, 0)}};
}

static matcher *const matchers[] = {[IDIOM_INVERTS] = match_inverse,
                                    [IDIOM_IS_LESS] = match_clamp,
                                    [IDIOM_IS_GREATER] = match_clamp,
                                    [IDIOM_FINDS_NAN] = match_any_nan};

static void find(struct finding_context *context) {
    const struct plan *plan = context->plan;
    VEC_EACH (op, *executed_operations(context->model)) {
        enum idiom idiom = idiom_at(plan, *op);
        uint32_t last =
            idiom < COUNT_OF(matchers) && matchers[idiom] ? sole_reader(plan, *op) : NO_INDEX;
        if (last == NO_INDEX)
            continue;
        struct finding finding = matchers[idiom](plan, *op, last);
        if (!finding.mended)
            continue;
        finding.saving = PART_SAVED * (sure_share(context, *op) + sure_share(context, last));
        if (!is_trifling(context, finding.saving))
            report_finding(context, last, finding, "takes two operations");
    }
}

const struct finding_rule fused_operator_rule = {
    "fused-operator", "one operator does the same with less work",
    "Use it, and no intermediate is made.", find, RULE_ABOUT_CODE};
