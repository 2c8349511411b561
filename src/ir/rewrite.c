#include "ir/rewrite.h"

/* `places` has each function's new index. The shifts may wrap around. */
static void append_function(struct plan *to, const struct plan *from, struct function function,
                            const uint32_t *places) {
    uint32_t block_shift = to->blocks.count - function.first_block;
    uint32_t op_shift = to->ops.count - function.first_op;
    VEC_RANGE (original, from->ops, function.first_op, function.end_op) {
        VEC_PUSH(to->arena, to->ops, *original);
        VEC_LAST(to->ops).block += block_shift;
        VEC_LAST(to->ops).first_operand = to->operands.count;
        EACH_OPERAND (operand, from, original) {
            uint32_t source = operand->source;
            VEC_PUSH(to->arena, to->operands, *operand);
            if (source != NO_INDEX)
                VEC_LAST(to->operands).source =
                    operand->role == ROLE_CALLEE ? places[source] : source + op_shift;
        }
    }
    VEC_RANGE (original, from->blocks, function.first_block, function.end_block) {
        struct block block = *original;
        block.function = places[block.function];
        block.parent += block.parent == NO_INDEX ? 0 : block_shift;
        block.end += block_shift;
        block.first_op += op_shift;
        block.end_op += op_shift;
        block.first_exit += op_shift;
        block.end_exit += op_shift;
        VEC_PUSH(to->arena, to->blocks, block);
    }
    function.first_block += block_shift;
    function.end_block += block_shift;
    function.first_op += op_shift;
    function.end_op += op_shift;
    VEC_PUSH(to->arena, to->functions, function);
}

#define COPY(field)                                                                                \
    VEC_EACH (item, plan->field)                                                                   \
    VEC_PUSH(arena, copy->field, *item)

struct plan *copy_plan(struct arena *arena, const struct plan *plan, const index_vec *functions) {
    uint32_t count = functions ? functions->count : plan->functions.count;
    uint32_t *places = arena_indices(arena, plan->functions.count);
    for (uint32_t at = 0; at < count; at++)
        places[functions ? functions->items[at] : at] = at;
    struct plan *copy = NEW_WITH(
        arena, struct plan, arena, .symbols = symbols_create(arena), .header = plan->header,
        .is_hops = plan->is_hops, .is_recompiled = plan->is_recompiled,
        .is_fragment = plan->is_fragment, .is_truncated = plan->is_truncated,
        .closed = plan->closed, .main = places[plan->main]);
    VEC_EACH (entry, plan->symbols.entries)
        symbols_intern(&copy->symbols, entry->text, entry->length);
    VEC_RESERVE(arena, copy->ops, plan->ops.count);
    VEC_RESERVE(arena, copy->operands, plan->operands.count + 1);
    for (uint32_t at = 0; at < count; at++)
        append_function(copy, plan, plan->functions.items[functions ? functions->items[at] : at],
                        places);
    COPY(shapes);
    COPY(hops);
    COPY(estimates);
    COPY(call_tree);
    COPY(unread);
    COPY(value_types);
    VEC_EACH (entry, copy->call_tree)
        entry->function = places[entry->function];
    return copy;
}

struct plan_packer {
    struct map by_block;
    VEC(const struct plan *) latest; /* per block of the script */
};

/* `items` themselves are copied, unless `earlier` has the same bytes. */
static void *share(struct arena *arena, const void *items, size_t size, void *earlier,
                   size_t earlier_size) {
    if (size && size == earlier_size && !memcmp(items, earlier, size))
        return earlier;
    return items ? arena_duplicate(arena, items, size) : NULL;
}

#define SHARE(field)                                                                               \
    (packed->field.capacity = plan->field.count,                                                   \
     packed->field.items =                                                                         \
         share(arena, plan->field.items, plan->field.count * sizeof *plan->field.items,            \
               earlier->field.items, earlier->field.count * sizeof *plan->field.items))

/* Symbols count up in the order of the text, so only those of temporaries differ. */
static void pack_symbols(struct arena *arena, struct plan *packed, const struct plan *plan,
                         const struct plan *earlier) {
    const struct symbols *known = &earlier->symbols;
    VEC_EACH (entry, plan->symbols.entries) {
        symbol at = VEC_INDEX(plan->symbols.entries, entry);
        bool is_known = at < known->entries.count && symbol_length(known, at) == entry->length &&
                        !memcmp(symbol_text(known, at), entry->text, entry->length);
        entry->text =
            is_known ? symbol_text(known, at) : arena_copy(arena, entry->text, entry->length);
    }
    packed->symbols = (struct symbols){arena, .entries.count = plan->symbols.entries.count};
    SHARE(symbols.entries);
}

static const struct plan **latest_like(struct plan_packer *packer, const struct plan *plan) {
    static const struct plan none;
    const struct block *block = plan->blocks.count ? plan->blocks.items : &(struct block){0};
    uint64_t key = map_pair(block->first_line << 12 ^ block->last_line, plan->operands.count);
    uint32_t at = map_number(&packer->by_block, key);
    if (at == packer->latest.count)
        VEC_PUSH(packer->by_block.arena, packer->latest, &none);
    return &packer->latest.items[at];
}

struct plan *pack_plan(struct dump *dump, struct plan *plan) {
    struct arena *arena = dump->arena;
    if (!dump->packer)
        dump->packer = NEW_WITH(arena, struct plan_packer, .by_block.arena = arena);
    const struct plan **latest = latest_like(dump->packer, plan), *earlier = *latest;
    struct plan *packed = arena_duplicate(arena, plan, sizeof *plan);
    packed->arena = arena;
    pack_symbols(arena, packed, plan, earlier);
    SHARE(functions);
    SHARE(blocks);
    SHARE(ops);
    SHARE(operands);
    SHARE(shapes);
    SHARE(hops);
    SHARE(estimates);
    SHARE(call_tree);
    SHARE(unread);
    SHARE(value_types);
    *latest = packed;
    return packed;
}

#define OWN(field)                                                                                 \
    (plan->field.items = share(plan->arena, plan->field.items,                                     \
                               plan->field.count * sizeof *plan->field.items, NULL, 0))

struct plan *pack_renamed(const struct plan *like, const struct symbol_entry *names,
                          uint32_t line) {
    struct plan *plan = arena_duplicate(like->arena, like, sizeof *like);
    uint32_t shift = line - like->header.title_line;
    plan->header.title_line = line;
    OWN(symbols.entries);
    VEC_EACH (entry, plan->symbols.entries) {
        if (entry->text != names->text)
            *entry = (struct symbol_entry){arena_copy(plan->arena, names->text, names->length),
                                           names->length};
        names++;
    }
    OWN(functions);
    OWN(blocks);
    OWN(ops);
    VEC_EACH (function, plan->functions)
        function->line += function->line ? shift : 0;
    VEC_EACH (block, plan->blocks)
        block->line += shift;
    VEC_EACH (op, plan->ops)
        op->line += shift;
    return plan;
}
