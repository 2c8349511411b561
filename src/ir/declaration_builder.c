/* createvar: a variable's name, its file and its size. */
#include "ir/plan_builder.h"

enum { NAME_AND_PATH = 2 };

void build_temporary(struct plan_builder *builder, struct temporary temporary) {
    build_simple_operand(builder, (struct simple_operand){temporary.path, temporary.length});
    if (temporary.like == NO_INDEX)
        return;
    struct plan *plan = builder->plan;
    const struct operation *like = &plan->ops.items[temporary.like];
    uint32_t count = like->operand_count - NAME_AND_PATH;
    VEC_RESERVE(builder->arena, plan->operands, (size_t)plan->operands.count + count);
    memcpy(plan->operands.items + plan->operands.count,
           plan->operands.items + like->first_operand + NAME_AND_PATH,
           count * sizeof(struct operand));
    plan->operands.count += count;
    builder->op.shape = like->shape;
}

static void declare_shape(struct plan_builder *builder, uint32_t at) {
    const struct operand *operands = builder_operands(builder);
    uint32_t end = builder_operand_count(builder), count = 0;
    int64_t numbers[5];
    while (at < end && !builder_read_integer(builder, &operands[at], numbers))
        at++;
    while (count < COUNT_OF(numbers) && at + count < end &&
           builder_read_integer(builder, &operands[at + count], &numbers[count]))
        count++;
    if (count < 4)
        return;
    builder->op.shape =
        symbols_intern(&builder->shape_keys, (const char *)numbers, count * sizeof *numbers);
    if (builder->op.shape == builder->plan->shapes.count)
        VEC_PUSH(builder->arena, builder->plan->shapes,
                 (struct shape){.rows = numbers[0],
                                .cols = numbers[1],
                                .block_sizes = {numbers[2], numbers[count - 2]},
                                .block_size_count = (uint8_t)(count - 3),
                                .nonzeros = numbers[count - 1]});
}

/* name path temporary [TYPE] format rows cols block-size... non-zeros ... */
const char *builder_declare(struct plan_builder *builder) {
    struct operand *operands = builder_operands(builder);
    if (!builder->op.shape) { /* else it came with the words of an earlier one */
        uint32_t temporary = NAME_AND_PATH;
        while (temporary < builder_operand_count(builder) &&
               !builder_is_boolean(builder, &operands[temporary]))
            temporary++;
        if (temporary >= builder_operand_count(builder))
            return "the createvar lacks its path or its type";
        builder_collapse(builder, 1, temporary);
        declare_shape(builder, NAME_AND_PATH + 1);
    }
    operands[0].role = ROLE_OUTPUT;
    operands[1].role = ROLE_PATH;
    return NULL;
}
