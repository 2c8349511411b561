#include "view/plan/spelling.h"

static void add(struct generator_call *call, const char *name, const struct operand *value) {
    call->arguments[call->count++] = (struct generator_argument){name, value};
}

/* "1" also stands for "1.0". */
static bool says(const struct plan *plan, const struct operand *operand, const char *word) {
    const char *text = plan_text(plan, operand->name);
    return operand->role != ROLE_INPUT && text_starts_with(text, word) &&
           (!text[strlen(word)] || text_equal(text + strlen(word), ".0"));
}

/* dimensions... block-size... min max sparsity seed [directory] pdf lambda [threads] output */
static bool spell_rand(const struct plan *plan, const struct operation *op,
                       struct generator_call *call) {
    static const struct {
        const char *name, *usual;
    } settings[] = {{"min", "0"}, {"max", "1"}, {"sparsity", "1"}, {"seed", "-1"}};
    const struct operand *operands = plan->operands.items + op->first_operand;
    uint32_t dimensions = operands[1].data_type ? 2 : 1, directory = op->exec == EXEC_SPARK;
    uint32_t pdf = dimensions + 1 + COUNT_OF(settings) + directory;
    while (pdf + 1 < op->operand_count && !says(plan, &operands[pdf], "uniform") &&
           !says(plan, &operands[pdf], "normal") && !says(plan, &operands[pdf], "poisson"))
        pdf++;
    if (pdf + 1 >= op->operand_count)
        return false;
    const struct operand *values = &operands[pdf - directory - COUNT_OF(settings)];
    bool uniform = says(plan, &operands[pdf], "uniform");
    bool fills = uniform && values[0].name == values[1].name && says(plan, &values[2], "1");
    call->function = fills ? "matrix" : op_info(op)->name;
    if (fills)
        add(call, NULL, values);
    for (uint32_t at = 0; at < dimensions; at++)
        add(call, NULL, &operands[at]);
    for (size_t at = 0; !fills && at < COUNT_OF(settings); at++)
        if (!says(plan, &values[at], settings[at].usual))
            add(call, settings[at].name, &values[at]);
    if (!uniform)
        add(call, "pdf", &operands[pdf]);
    if (says(plan, &operands[pdf], "poisson"))
        add(call, "lambda", &operands[pdf + 1]);
    return true;
}

/* range size replace seed block-size... output */
static void spell_sample(const struct plan *plan, const struct operand *operands,
                         struct generator_call *call) {
    if (!says(plan, &operands[2], "false"))
        add(call, "replace", &operands[2]);
    if (!says(plan, &operands[3], "-1"))
        add(call, "seed", &operands[3]);
}

bool generator_call_of(const struct plan *plan, const struct operation *op,
                       struct generator_call *call) {
    enum { FEWEST_OPERANDS = 5 };
    if (op_class_of(op) != OP_GENERATE || op_hop(plan, op) || op->operand_count < FEWEST_OPERANDS)
        return false;
    enum op_layout layout = op_info(op)->layout;
    const struct operand *operands = plan->operands.items + op->first_operand;
    *call = (struct generator_call){layout == LAYOUT_CELLS ? "matrix" : op_info(op)->name};
    if (layout != LAYOUT_SAMPLE && layout != LAYOUT_CELLS)
        return layout == LAYOUT_RAND && spell_rand(plan, op, call);
    add(call, NULL, &operands[0]);
    add(call, NULL, &operands[1]);
    if (layout == LAYOUT_SAMPLE) {
        spell_sample(plan, operands, call);
    } else { /* rows cols block-size... cells... output */
        call->cells = operands + (op_shape(plan, op)->block_size_count == 2 ? 4 : 3);
        call->end_cells = operands + op->operand_count - 1;
    }
    return true;
}
