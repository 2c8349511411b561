/* Operands as they are spelled: key=, pilcrows, type suffixes, and text that held spaces. */
#include "ir/plan_builder.h"
#include "ir/plan_raw.h"

#define PILCROW "¶"
enum { PILCROW_SIZE = sizeof PILCROW - 1 };

/* A few hundred short names make up most of a plan. Finding them here, by two masked words, takes
 * neither a branch on the length nor a trip to memory. */
enum { RECENT_BITS = 12, TEMPORARY_BITS = 7, OPERATIONS_OF_A_LARGE_PLAN = 512 };

struct recent_name {
    uint64_t words[2];
    symbol name;
};

static inline symbol intern(struct plan_builder *builder, struct span text) {
    static const unsigned char masks[2 * SPAN_PADDING] = {0xff, 0xff, 0xff, 0xff, 0xff, 0xff,
                                                          0xff, 0xff, 0xff, 0xff, 0xff, 0xff,
                                                          0xff, 0xff, 0xff, 0xff};
    if (!builder->recent || text.length > SPAN_PADDING)
        return builder_intern(builder, text);
    uint64_t words[2], mask[2];
    memcpy(words, text.text, sizeof words);
    memcpy(mask, masks + SPAN_PADDING - text.length, sizeof mask);
    words[0] &= mask[0];
    words[1] &= mask[1];
    /* Temporaries live for a few lines, and must not crowd the script's names out. */
    unsigned bits = text.text[0] == '_' ? TEMPORARY_BITS : RECENT_BITS;
    struct recent_name *recent =
        &builder->recent[(words[0] + 31 * words[1]) * 0x9e3779b97f4a7c15U >> (64 - bits)];
    if ((recent->words[0] ^ words[0]) | (recent->words[1] ^ words[1]))
        *recent = (struct recent_name){{words[0], words[1]}, builder_intern(builder, text)};
    return recent->name;
}

void build_operation(struct plan_builder *builder, struct opcode_word opcode) {
    struct plan *plan = builder->plan;
    plan->operands.count = builder->op.first_operand; /* an unreadable line may have left some */
    builder->problem = NULL;
    builder->ending = 0;
    builder->has_typed = builder->has_string = false;
    if (!builder->recent && plan->ops.count >= OPERATIONS_OF_A_LARGE_PLAN)
        builder->recent = NEW_ARRAY(builder->scratch, struct recent_name, 1U << RECENT_BITS);
    builder->op = (struct operation){
        .line = builder->line,
        .first_operand = plan->operands.count,
        .opcode = intern(builder, (struct span){opcode.text, opcode.length}),
        .exec = (uint8_t)opcode.exec,
    };
    struct name_facts *facts = builder_facts(builder, builder->op.opcode);
    if (!facts->info)
        facts->info = 1 + (opcode.exec == EXEC_NONE ? opcode_find_hop : opcode_find)(
                              plan_text(plan, builder->op.opcode));
    builder->op.info = facts->info - 1;
}

static uint8_t value_type_of(struct plan_builder *builder, struct span name) {
    struct plan *plan = builder->plan;
    symbol type = intern(builder, name);
    for (uint32_t at = 1; at < plan->value_types.count; at++)
        if (plan->value_types.items[at] == type)
            return (uint8_t)at;
    if (plan->value_types.count > UINT8_MAX) {
        builder->problem = "the plan has too many different value types";
        return 0;
    }
    VEC_PUSH(builder->arena, plan->value_types, type);
    return (uint8_t)(plan->value_types.count - 1);
}

static uint8_t data_type_of(struct span name) {
    static const uint8_t by_initial[UINT8_MAX + 1] = {
        ['S'] = DATA_SCALAR, ['M'] = DATA_MATRIX, ['F'] = DATA_FRAME,  ['L'] = DATA_LIST,
        ['T'] = DATA_TENSOR, ['O'] = DATA_OBJECT, ['U'] = DATA_UNKNOWN};
    return by_initial[(uint8_t)name.text[0]];
}

static bool is_marked(struct span text) {
    return !memcmp(text.text, PILCROW, PILCROW_SIZE) && text.length > 2 * PILCROW_SIZE &&
           !memcmp(text.text + text.length - PILCROW_SIZE, PILCROW, PILCROW_SIZE);
}

static inline void add_operand(struct plan_builder *builder, struct operand operand) {
    builder->has_typed |= operand.data_type != DATA_UNTYPED;
    builder->has_string |= operand.value_type == STRING_VALUE_TYPE;
    VEC_PUSH(builder->arena, builder->plan->operands, operand);
}

void build_operand(struct plan_builder *builder, struct span text, unsigned form, unsigned flags) {
    struct operand operand = {.source = NO_INDEX};
    if (flags & (OPERAND_SAYS_TRUE | OPERAND_SAYS_FALSE))
        text.length -= flags & OPERAND_SAYS_TRUE ? strlen(".true") : strlen(".false");
    if (!(flags & OPERAND_GLUED)) {
        flags |= text.text[0] == ' ' ? 0 : OPERAND_NEW_LINE;
        text = (struct span){text.text + 1, text.length - 1};
    }
    if (form & FORM_TYPED) {
        operand.value_type = value_type_of(builder, take_suffix(&text, '.'));
        operand.data_type = data_type_of(take_suffix(&text, '.'));
    }
    if (form & FORM_KEYED) {
        const char *equals = strchr(text.text, '=');
        operand.key = builder_intern(builder, span_between(text.text, equals));
        text = span_between(equals + 1, span_end(text));
    }
    if (is_marked(text)) {
        flags |= OPERAND_MARKED;
        text = (struct span){text.text + PILCROW_SIZE, text.length - 2 * PILCROW_SIZE};
    }
    operand.name = intern(builder, text);
    operand.flags = (uint8_t)flags;
    add_operand(builder, operand);
}

void build_glued(struct plan_builder *builder, struct span text, enum operand_role role,
                 unsigned flags) {
    build_operand(builder, text, 0, flags | OPERAND_GLUED);
    VEC_LAST(builder->plan->operands).role = (uint8_t)role;
}

void build_simple_operand(struct plan_builder *builder, struct simple_operand operand) {
    symbol name = intern(builder, (struct span){operand.name, operand.length});
    add_operand(builder, (struct operand){.name = name,
                                          .source = NO_INDEX,
                                          .data_type = operand.data_type,
                                          .value_type = operand.value_type,
                                          .flags = operand.flags});
}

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

struct operand builder_join(struct plan_builder *builder, const struct operand *first,
                            const struct operand *end, bool keep_key) {
    if (first + 1 == end && (keep_key || !first->key))
        return *first;
    struct operand joined = end[-1];
    unsigned suffix_flags = joined.data_type ? OPERAND_SAYS_TRUE | OPERAND_SAYS_FALSE : 0;
    for (const struct operand *part = first; part < end; part++) {
        struct operand spelled = *part;
        if (part > first)
            write_char(builder->words, part->flags & OPERAND_NEW_LINE ? '\n' : ' ');
        else if (keep_key)
            spelled.key = 0;
        if (part + 1 == end) {
            spelled.data_type = DATA_UNTYPED;
            spelled.flags &= ~suffix_flags;
        }
        write_raw_operand(builder->words, builder->plan, &spelled);
    }
    joined.name = symbols_add(&builder->plan->symbols, writer_text(builder->words));
    builder->words->length = 0;
    joined.key = keep_key ? first->key : 0;
    joined.flags = (joined.flags & suffix_flags) | (first->flags & OPERAND_NEW_LINE);
    return joined;
}

void builder_remove(struct plan_builder *builder, uint32_t first, uint32_t end) {
    struct operand *operands = builder_operands(builder);
    if (first < end)
        memmove(operands + first, operands + end,
                (builder_operand_count(builder) - end) * sizeof *operands);
    builder->plan->operands.count -= end - first;
}

void builder_collapse(struct plan_builder *builder, uint32_t first, uint32_t end) {
    struct operand *operands = builder_operands(builder);
    operands[first] = builder_join(builder, operands + first, operands + end, false);
    builder_remove(builder, first + 1, end);
}
