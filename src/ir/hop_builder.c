/* A hop's sizes, estimates and inputs, and the names that follow its operator. */
#include "ir/plan_builder.h"

static uint32_t read_id(struct plan_builder *builder, struct span id) {
    enum { MOST_DIGITS = 10 };
    uint64_t value = 0;
    for (uint32_t at = 0; at < id.length; at++)
        value = value * 10 + (uint64_t)(id.text[at] - '0');
    if (id.length <= MOST_DIGITS && value < NO_INDEX)
        return (uint32_t)value;
    builder->problem = "a hop id is too large";
    return 0;
}

void build_hop(struct plan_builder *builder, struct span text) {
    struct span id = {text.text, 1};
    while (text.text[id.length] != ')')
        id.length++;
    struct span name = span_between(span_end(id) + strlen(") "), span_end(text));
    build_operation(builder, (struct opcode_word){name.text, (uint32_t)name.length, EXEC_NONE});
    builder->hop = (struct hop){.id = read_id(builder, id)};
}

void build_hop_input(struct plan_builder *builder, struct span id) {
    VEC_PUSH(builder->arena, builder->plan->operands,
             (struct operand){.hop_id = read_id(builder, id),
                              .source = NO_INDEX,
                              .role = ROLE_INPUT,
                              .flags = OPERAND_IN_INPUTS});
}

/* Reads the figure after the bracket or separator at `*text`, and moves past it. A lone "-" is
 * UNKNOWN. */
static int64_t next_figure(struct plan_builder *builder, const char **text) {
    const char *start = *text + 1, *end = start + (*start == '-');
    if (*start == 'M') {
        *text = start + strlen("MAX");
        return ESTIMATE_MAX;
    }
    while (is_digit(*end))
        end++;
    *text = end;
    int64_t value = UNKNOWN;
    if (is_digit(end[-1]) && !parse_integer(start, (size_t)(end - start), &value))
        builder->problem = "a number is too large";
    return value;
}

/* "[rows,cols,block size[,block size],non-zeros[,update]]SUFFIX" and
 * "[inputs,intermediate,output -> totalMB]" */
void build_hop_sizes(struct plan_builder *builder, struct span shape, struct span estimate) {
    builder->hop.suffix = builder_intern(builder, take_suffix(&shape, ']'));
    if (!is_digit(span_end(shape)[-1]))
        builder->hop.update = builder_intern(builder, take_suffix(&shape, ','));
    int64_t numbers[5] = {0};
    uint32_t count = 0;
    for (const char *text = shape.text; text < span_end(shape) && count < COUNT_OF(numbers);)
        numbers[count++] = next_figure(builder, &text);
    builder_set_shape(builder, numbers, count);

    const char *text = estimate.text;
    struct estimate figures = {.braces = *text == '{'};
    figures.inputs = next_figure(builder, &text);
    figures.intermediate = next_figure(builder, &text);
    figures.output = next_figure(builder, &text);
    text += strlen(" ->");
    figures.total = next_figure(builder, &text);
    builder->hop.estimate = builder->plan->estimates.count;
    VEC_PUSH(builder->arena, builder->plan->estimates, figures);
}

static void name_call(struct plan_builder *builder, uint32_t words) {
    const struct operand *operands = builder_operands(builder);
    builder_collapse(builder, 0, words - 1);
    if (text_equal(plan_text(builder->plan, operands[0].name), "_internal"))
        builder->op.info = opcode_find_hop(plan_text(builder->plan, operands[1].name));
    else
        builder_mark_callee(builder, 1, true);
}

static void assign_words(struct plan_builder *builder) {
    struct operand *operands = builder_operands(builder);
    enum op_class op_class = op_class_of(&builder->op);
    uint32_t words = 0;
    while (words < builder_operand_count(builder) && !(operands[words].flags & OPERAND_IN_INPUTS))
        words++;
    if (words > 1 && op_class == OP_CALL) {
        name_call(builder, words);
    } else if (words > 0) {
        builder_collapse(builder, 0, words);
        operands[0].role = op_class == OP_LOAD    ? ROLE_INPUT
                           : op_class == OP_STORE ? ROLE_OUTPUT
                                                  : ROLE_LABEL;
    }
}

const char *build_hop_end(struct plan_builder *builder, enum exec_type exec) {
    struct plan *plan = builder->plan;
    if (builder->problem)
        return builder->problem;
    if (plan->ops.count && !plan->is_hops)
        return "a hop among instructions";
    plan->is_hops = true;
    assign_words(builder);
    builder_place(builder);
    if (builder->hops_block != builder->block)
        map_clear(&builder->hops_by_id);
    builder->hops_block = builder->block;
    VEC_RANGE (operand, plan->operands, builder->op.first_operand, plan->operands.count)
        if (operand_is_hop(operand))
            operand->source = map_get(&builder->hops_by_id, operand->hop_id);
    map_put(&builder->hops_by_id, builder->hop.id, plan->ops.count);
    builder->op.exec = (uint8_t)exec;
    builder->op.flags |= OPERATION_IS_HOP;
    builder->op.hop = plan->hops.count;
    VEC_PUSH(builder->arena, plan->hops, builder->hop);
    builder_commit(builder);
    return NULL;
}

const char *build_hop_like(struct plan_builder *builder, uint32_t earlier) {
    const struct operation *like = &builder->plan->ops.items[earlier];
    uint32_t id = builder->hop.id;
    builder->hop = *op_hop(builder->plan, like);
    builder->hop.id = id;
    builder->op.shape = like->shape;
    builder->op.flags = like->flags & ~OPERATION_EXIT;
    return build_hop_end(builder, like->exec);
}
