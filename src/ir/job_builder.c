/* SystemML's MR-Job: one instruction over many lines of "label = value". */
#include "ir/plan_builder.h"

void build_job(struct plan_builder *builder, struct span opcode) {
    build_operation(builder, (struct opcode_word){opcode.text, (uint32_t)opcode.length, EXEC_MR});
    builder->job_indent = builder->indent;
}

void build_job_field(struct plan_builder *builder, struct span label) {
    label.length = trimmed_length(label.text, label.length);
    build_glued(builder, label, ROLE_FIELD, 0);
}

void build_job_end(struct plan_builder *builder) {
    enum operand_role labels = ROLE_OPTION;
    VEC_RANGE (operand, builder->plan->operands, builder->op.first_operand,
               builder->plan->operands.count) {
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
