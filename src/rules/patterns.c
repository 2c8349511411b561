/* How the instructions of a block hang together, and where they are written. */
#include "rules/rule.h"

const struct operand *input_of(const struct plan *plan, uint32_t op, uint32_t which) {
    EACH_OPERAND (operand, plan, op_in(plan, op))
        if ((operand->role == ROLE_INPUT || operand->role == ROLE_LITERAL) && which-- == 0)
            return operand;
    return NULL;
}

uint32_t sole_reader(const struct plan *plan, uint32_t op) {
    uint32_t reader = next_reader(plan, op, op);
    bool computes = reader != NO_INDEX && !op_is_bookkeeping(op_in(plan, reader));
    return computes && next_reader(plan, op, reader) == NO_INDEX ? reader : NO_INDEX;
}

enum idiom idiom_at(const struct plan *plan, uint32_t op) {
    return op == NO_INDEX ? IDIOM_NONE : op_info(op_in(plan, op))->idiom;
}

uint32_t loop_of(const struct plan *plan, uint32_t op) {
    uint32_t block = plan->ops.items[op].block;
    while (block != NO_INDEX && !block_is_loop(&plan->blocks.items[block]))
        block = plan->blocks.items[block].parent;
    return block;
}

uint32_t next_own_block(const struct plan *plan, uint32_t outer, uint32_t block) {
    const struct block *blocks = plan->blocks.items;
    for (block++; block < blocks[outer].end; block = blocks[block].end)
        if (!block_is_loop(&blocks[block]))
            return block;
    return NO_INDEX;
}

const char *counter_of(const struct plan *plan, uint32_t loop) {
    const struct script_link *link = script_link_at(plan, plan->blocks.items[loop].line);
    return link ? link->variable : NULL;
}

const struct dml_file *users_text(struct model *model, uint32_t op) {
    struct location written = written_at(model->plan, op);
    bool is_known = plan_is_compiled(model->plan) && written.first;
    return is_known && !is_in_builtin(model->plan->script, written) ? dml_of(model, written.file)
                                                                    : NULL;
}

const char *whole_form_of(struct finding_context *context, uint32_t op) {
    const struct plan *plan = context->plan;
    const struct dml_file *text = users_text(context->model, op);
    uint32_t loop = loop_of(plan, op);
    if (!text || loop == NO_INDEX || !counter_of(plan, loop))
        return NULL;
    string_vec scalars = {0};
    const struct block *block = op_block(plan, op_in(plan, op));
    for (uint32_t at = block->first_op; at < block->end_op; at++)
        EACH_OPERAND (operand, plan, op_in(plan, at))
            if (operand->role == ROLE_INPUT && operand->data_type == DATA_SCALAR)
                VEC_PUSH(context->arena, scalars,
                         name_before_inlining(plan_text(plan, operand->name)));
    return dml_whole_form(context->arena, text, block_written_at(plan, loop).first,
                          name_before_inlining(counter_of(plan, loop)), scalars);
}
