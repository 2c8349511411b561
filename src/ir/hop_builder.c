/* A hop's sizes, estimates and inputs, and the names that follow its operator. */
#include "base/text.h"
#include "base/units.h"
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
    if (!builder->estimate_keys.slots)
        builder->estimate_keys = symbols_create(builder->scratch);
    struct span id = {text.text, 1};
    while (text.text[id.length] != ')')
        id.length++;
    uint32_t skipped = id.length + (uint32_t)strlen(") ");
    build_operation(builder,
                    (struct opcode_word){text.text + skipped, text.length - skipped, EXEC_NONE});
    builder->hop = (struct hop){.id = read_id(builder, id)};
}

void build_hop_input(struct plan_builder *builder, struct span id) {
    VEC_PUSH(builder->arena, builder->plan->operands,
             (struct operand){.hop_id = read_id(builder, id),
                              .source = NO_INDEX,
                              .role = ROLE_INPUT,
                              .flags = OPERAND_IN_INPUTS});
}

void build_hop_literal(struct plan_builder *builder, struct span text) {
    build_operand(builder, text, 0, OPERAND_GLUED | OPERAND_IN_INPUTS);
    VEC_LAST(builder->plan->operands).role = ROLE_LITERAL;
}

/* Reads the figure at `*text` and moves past it. A lone "-" is UNKNOWN. */
static int64_t next_figure(struct plan_builder *builder, const char **text) {
    const char *start = *text;
    if (text_starts_with(start, "MAX")) {
        *text += strlen("MAX");
        return ESTIMATE_MAX;
    }
    for (*text += *start == '-'; is_digit(**text);)
        ++*text;
    int64_t value = UNKNOWN;
    if (is_digit((*text)[-1]) && !parse_integer(start, (size_t)(*text - start), &value))
        builder->problem = "a number is too large";
    return value;
}

/* "rows,cols,block size[,block size],non-zeros" */
static struct shape parse_shape(struct plan_builder *builder, const char *text) {
    int64_t numbers[5] = {0};
    unsigned count = 0;
    do
        numbers[count++] = next_figure(builder, &text);
    while (count < COUNT_OF(numbers) && *text++ == ',');
    return (struct shape){.rows = numbers[0],
                          .cols = numbers[1],
                          .block_sizes = {numbers[2], numbers[count == 5 ? 3 : 2]},
                          .block_size_count = count == 5 ? 2 : 1,
                          .nonzeros = numbers[count - 1]};
}

/* "[inputs,intermediate,output -> totalMB]" */
static struct estimate parse_estimate(struct plan_builder *builder, const char *text) {
    struct estimate estimate = {.braces = *text++ == '{'};
    estimate.inputs = next_figure(builder, &text);
    text++;
    estimate.intermediate = next_figure(builder, &text);
    text++;
    estimate.output = next_figure(builder, &text);
    text += strlen(" -> ");
    estimate.total = next_figure(builder, &text);
    return estimate;
}

/* Takes "]" and the letters on both sides of it off a shape. */
static void take_markers(struct plan *plan, struct span *shape, struct hop *hop) {
    uint32_t end = shape->length;
    while (shape->text[--shape->length] != ']')
        continue;
    hop->suffix =
        symbols_intern(&plan->symbols, shape->text + shape->length + 1, end - shape->length - 1);
    if (is_digit(shape->text[shape->length - 1]))
        return;
    for (end = shape->length; shape->text[--shape->length] != ',';)
        continue;
    hop->update =
        symbols_intern(&plan->symbols, shape->text + shape->length + 1, end - shape->length - 1);
}

void build_hop_sizes(struct plan_builder *builder, struct span shape, struct span estimate) {
    struct plan *plan = builder->plan;
    struct hop *hop = &builder->hop;
    take_markers(plan, &shape, hop);
    /* Few sizes occur, so each is parsed once; one that overflows must fail every time. */
    enum { SAFE_LENGTH = 24 };
    builder->op.shape = symbols_intern(&builder->shape_keys, shape.text, shape.length);
    hop->estimate = symbols_intern(&builder->estimate_keys, estimate.text, estimate.length);
    const char *shape_text = symbol_text(&builder->shape_keys, builder->op.shape);
    if (builder->op.shape == plan->shapes.count)
        VEC_PUSH(builder->arena, plan->shapes, parse_shape(builder, shape_text));
    else if (shape.length > SAFE_LENGTH)
        parse_shape(builder, shape_text);
    if (hop->estimate == plan->estimates.count)
        VEC_PUSH(builder->arena, plan->estimates, parse_estimate(builder, estimate.text));
    else if (estimate.length > SAFE_LENGTH)
        parse_estimate(builder, estimate.text);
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
    struct hop hop = builder->hop;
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
    struct operand *operands = builder_operands(builder);
    for (uint32_t at = 0; at < builder_operand_count(builder); at++)
        if (operand_is_hop(&operands[at]))
            operands[at].source = map_get(&builder->hops_by_id, operands[at].hop_id);
    map_put(&builder->hops_by_id, hop.id, plan->ops.count);
    builder->op.exec = (uint8_t)exec;
    builder->op.flags |= OPERATION_IS_HOP;
    builder->op.hop = plan->hops.count;
    VEC_PUSH(builder->arena, plan->hops, hop);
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
