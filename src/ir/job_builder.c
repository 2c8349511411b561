/* SystemML's MR-Job: one instruction over many lines of "label = value". */
#include "base/text.h"
#include "ir/plan_builder.h"

void build_job(struct plan_builder *builder, struct span opcode) {
    build_operation(builder, (struct opcode_word){opcode.text, opcode.length, EXEC_MR});
    builder->job_indent = builder->indent;
}

void build_job_field(struct plan_builder *builder, struct span label) {
    while (label.text[label.length - 1] == ' ')
        label.length--;
    build_operand(builder, label, 0, OPERAND_GLUED);
    VEC_LAST(builder->plan->operands).role = ROLE_FIELD;
}

void build_job_step(struct plan_builder *builder, struct span opcode) {
    build_operand(builder, opcode, 0, OPERAND_GLUED);
    VEC_LAST(builder->plan->operands).role = ROLE_STEP;
}

void build_job_end(struct plan_builder *builder) {
    struct operand *operands = builder_operands(builder);
    enum operand_role labels = ROLE_OPTION;
    for (uint32_t at = 0; at < builder_operand_count(builder); at++) {
        struct operand *operand = &operands[at];
        const char *text = plan_text(builder->plan, operand->name);
        if (operand->role == ROLE_FIELD)
            labels = text_equal(text, "input labels")    ? ROLE_INPUT
                     : text_equal(text, "output labels") ? ROLE_OUTPUT
                                                         : ROLE_OPTION;
        else if (operand->flags & OPERAND_MARKED)
            operand->role = ROLE_INPUT;
        else if (operand->role == ROLE_OPTION && *text && !strchr("[],", *text))
            operand->role = labels;
    }
    /* The job ends only at the next line, which has set its own position. */
    uint32_t line = builder->line, indent = builder->indent;
    builder->line = builder->op.line;
    builder->indent = builder->job_indent;
    if (builder->plan->is_hops)
        warn_at(builder->diagnostics, builder->line, "a MapReduce job among hops is left out");
    else
        builder_connect(builder);
    builder->line = line;
    builder->indent = indent;
}
