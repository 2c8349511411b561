#include "ir/rewrite.h"

struct copier {
    struct arena *arena;
    const struct plan *from;
    struct plan *to;
    const struct rewrite *rewrite;
    uint32_t *new_functions; /* by old index */
    struct text_location location;
    /* What to add to an index of the function that is being copied; it may wrap around. */
    uint32_t block_shift, op_shift;
};

static symbol keep(struct copier *copier, symbol name) {
    return symbols_intern(&copier->to->symbols, plan_text(copier->from, name),
                          symbol_length(&copier->from->symbols, name));
}

static symbol replace(struct copier *copier, enum text_site site, symbol name) {
    if (!name)
        return 0;
    copier->location.site = site;
    const char *text = plan_text(copier->from, name);
    const char *replacement =
        copier->rewrite->text(copier->rewrite->context, &copier->location, text);
    return replacement == text ? keep(copier, name)
                               : symbols_add(&copier->to->symbols, replacement);
}

static void copy_operand(struct copier *copier, const struct operand *original) {
    struct operand operand = *original;
    copier->location.operand = original;
    if (!operand_is_hop(original)) {
        operand.key = keep(copier, operand.key);
        operand.name = replace(copier, SITE_OPERAND, operand.name);
    }
    if (operand.source != NO_INDEX)
        operand.source = operand.role == ROLE_CALLEE ? copier->new_functions[operand.source]
                                                     : operand.source + copier->op_shift;
    copier->location.operand = NULL;
    VEC_PUSH(copier->arena, copier->to->operands, operand);
}

static void copy_operation(struct copier *copier, const struct operation *original) {
    struct operation op = *original;
    copier->location.op = original;
    copier->location.block = &copier->from->blocks.items[op.block];
    op.block += copier->block_shift;
    op.first_operand = copier->to->operands.count;
    op.opcode = replace(copier, SITE_OPCODE, op.opcode);
    EACH_OPERAND (operand, copier->from, original)
        copy_operand(copier, operand);
    if (op.flags & OPERATION_IS_HOP) {
        struct hop hop = copier->from->hops.items[op.hop];
        hop.update = keep(copier, hop.update);
        hop.suffix = keep(copier, hop.suffix);
        hop.note = replace(copier, SITE_HOP_NOTE, hop.note);
        op.hop = copier->to->hops.count;
        VEC_PUSH(copier->arena, copier->to->hops, hop);
    }
    VEC_PUSH(copier->arena, copier->to->ops, op);
}

static void copy_block(struct copier *copier, const struct block *original) {
    struct block block = *original;
    copier->location =
        (struct text_location){.function = copier->location.function, .block = original};
    block.function = copier->new_functions[block.function];
    block.parent += block.parent == NO_INDEX ? 0 : copier->block_shift;
    block.end += copier->block_shift;
    block.first_op += copier->op_shift;
    block.end_op += copier->op_shift;
    block.first_exit += copier->op_shift;
    block.end_exit += copier->op_shift;
    block.in_place = replace(copier, SITE_IN_PLACE, block.in_place);
    VEC_PUSH(copier->arena, copier->to->blocks, block);
}

static void copy_function(struct copier *copier, const struct function *original) {
    struct function function = *original;
    copier->location = (struct text_location){.function = original};
    copier->block_shift = copier->to->blocks.count - original->first_block;
    copier->op_shift = copier->to->ops.count - original->first_op;
    bool is_main = original == &copier->from->functions.items[copier->from->main];
    function.key =
        is_main ? keep(copier, function.key) : replace(copier, SITE_FUNCTION_KEY, function.key);
    function.name = keep(copier, function.name);
    function.first_block += copier->block_shift;
    function.end_block += copier->block_shift;
    function.first_op += copier->op_shift;
    function.end_op += copier->op_shift;
    VEC_RANGE (op, copier->from->ops, original->first_op, original->end_op)
        copy_operation(copier, op);
    VEC_RANGE (block, copier->from->blocks, original->first_block, original->end_block)
        copy_block(copier, block);
    VEC_PUSH(copier->arena, copier->to->functions, function);
}

static void copy_tables(struct copier *copier) {
    const struct plan *from = copier->from;
    struct plan *to = copier->to;
    to->header.mode = keep(copier, from->header.mode);
    to->header.distributed_label = keep(copier, from->header.distributed_label);
    VEC_EACH (type, from->value_types)
        VEC_PUSH(copier->arena, to->value_types, keep(copier, *type));
    VEC_EACH (shape, from->shapes)
        VEC_PUSH(copier->arena, to->shapes, *shape);
    VEC_EACH (estimate, from->estimates)
        VEC_PUSH(copier->arena, to->estimates, *estimate);
    VEC_EACH (entry, from->call_tree) {
        VEC_PUSH(copier->arena, to->call_tree, *entry);
        VEC_LAST(to->call_tree).function = copier->new_functions[entry->function];
    }
    VEC_EACH (line, from->unread) {
        VEC_PUSH(copier->arena, to->unread, *line);
        VEC_LAST(to->unread).text = keep(copier, line->text);
    }
}

struct plan *rewrite_plan(struct arena *arena, const struct plan *plan,
                          const struct rewrite *rewrite) {
    struct plan *copy = NEW(arena, struct plan);
    struct copier copier = {arena, plan, copy, rewrite,
                            .new_functions = arena_indices(arena, plan->functions.count)};
    const uint32_t *order = rewrite->functions ? rewrite->functions->items : NULL;
    uint32_t count = order ? rewrite->functions->count : plan->functions.count;
    for (uint32_t at = 0; at < count; at++)
        copier.new_functions[order ? order[at] : at] = at;
    *copy = (struct plan){.arena = arena,
                          .header = plan->header,
                          .is_hops = plan->is_hops,
                          .is_recompiled = plan->is_recompiled,
                          .is_fragment = plan->is_fragment,
                          .closed = plan->closed,
                          .main = copier.new_functions[plan->main]};
    copy->symbols = symbols_create(arena);
    VEC_RESERVE(arena, copy->ops, plan->ops.count);
    VEC_RESERVE(arena, copy->operands, plan->operands.count + 1);
    for (uint32_t at = 0; at < count; at++)
        copy_function(&copier, &plan->functions.items[order ? order[at] : at]);
    copy_tables(&copier);
    return copy;
}
