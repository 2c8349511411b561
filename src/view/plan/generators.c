/* The arguments of rand, sample and sinit, which an instruction prints as bare words. */
#include "view/plan/spelling.h"

enum { WIDEST_CELLS = 24, FEWEST_OPERANDS = 5 };

/* "1" also stands for "1.0". */
static bool says(const struct plan *plan, const struct operand *operand, const char *word) {
    const char *text = plan_text(plan, operand->name);
    return operand->role != ROLE_INPUT && text_starts_with(text, word) &&
           (!text[strlen(word)] || text_equal(text + strlen(word), ".0"));
}

static void write_unusual(struct describer *describer, const char *before,
                          const struct operand *operand, const char *usual) {
    if (!says(describer->plan, operand, usual))
        write_argument(describer, before, operand);
}

/* dimensions... block-size... min max sparsity seed [directory] pdf lambda [threads] output */
static bool write_rand(struct describer *describer, const struct operation *op,
                       const struct operand *operands) {
    enum { MIN, MAX, SPARSITY, SEED, SETTINGS };
    const struct plan *plan = describer->plan;
    uint32_t dimensions = operands[1].data_type ? 2 : 1, directory = op->exec == EXEC_SPARK;
    uint32_t pdf = dimensions + 1 + SETTINGS + directory;
    while (pdf + 1 < op->operand_count && !says(plan, &operands[pdf], "uniform") &&
           !says(plan, &operands[pdf], "normal") && !says(plan, &operands[pdf], "poisson"))
        pdf++;
    if (pdf + 1 >= op->operand_count)
        return false;
    const struct operand *settings = &operands[pdf - directory - SETTINGS];
    bool fills = says(plan, &operands[pdf], "uniform") &&
                 settings[MIN].name == settings[MAX].name && says(plan, &settings[SPARSITY], "1");
    write_text(describer->out, fills ? "matrix" : op_info(op)->name);
    if (fills)
        write_argument(describer, "(", &settings[MIN]);
    for (uint32_t at = 0; at < dimensions; at++)
        write_argument(describer, at || fills ? ", " : "(", &operands[at]);
    if (fills)
        return true;
    write_unusual(describer, ", min=", &settings[MIN], "0");
    write_unusual(describer, ", max=", &settings[MAX], "1");
    write_unusual(describer, ", sparsity=", &settings[SPARSITY], "1");
    write_unusual(describer, ", seed=", &settings[SEED], "-1");
    write_unusual(describer, ", pdf=", &operands[pdf], "uniform");
    if (says(plan, &operands[pdf], "poisson"))
        write_argument(describer, ", lambda=", &operands[pdf + 1]);
    return true;
}

/* rows cols block-size... cells... output */
static void write_cells(struct describer *describer, const struct operation *op,
                        const struct operand *operands) {
    struct writer *out = describer->out;
    write_text(out, "matrix(");
    size_t start = out->length;
    for (uint32_t at = op_shape(describer->plan, op)->block_size_count == 2 ? 4 : 3;
         at + 1 < op->operand_count; at++) {
        if (!operands[at].name)
            continue;
        write_char(out, out->length > start ? ' ' : '"');
        bool is_full = out->length - start > WIDEST_CELLS;
        const char *cell = is_full ? UNPRINTED : plan_text(describer->plan, operands[at].name);
        write_text(out, text_shorten(out->arena, cell, WIDEST_CELLS));
        if (is_full)
            break;
    }
    write_argument(describer, out->length > start ? "\", " : "", &operands[0]);
    write_argument(describer, ", ", &operands[1]);
}

bool write_generator(struct describer *describer, const struct operation *op) {
    if (op_class_of(op) != OP_GENERATE || op_hop(describer->plan, op) ||
        op->operand_count < FEWEST_OPERANDS)
        return false;
    const struct operand *operands = describer->plan->operands.items + op->first_operand;
    if (op_info(op)->layout == LAYOUT_CELLS) {
        write_cells(describer, op, operands);
    } else if (op_info(op)->layout == LAYOUT_SAMPLE) { /* range size replace seed block-size... */
        write_text(describer->out, op_info(op)->name);
        write_argument(describer, "(", &operands[0]);
        write_argument(describer, ", ", &operands[1]);
        write_unusual(describer, ", replace=", &operands[2], "false");
        write_unusual(describer, ", seed=", &operands[3], "-1");
    } else if (op_info(op)->layout != LAYOUT_RAND || !write_rand(describer, op, operands)) {
        return false;
    }
    write_char(describer->out, ')');
    return true;
}
