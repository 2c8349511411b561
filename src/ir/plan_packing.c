#include "ir/plan_builder.h"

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
    uint32_t at = map_get(&packer->by_block, key);
    if (at == NO_INDEX) {
        at = packer->latest.count;
        map_put(&packer->by_block, key, at);
        VEC_PUSH(packer->by_block.arena, packer->latest, &none);
    }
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

void unpack_plan(struct plan *plan) {
    struct symbols packed = plan->symbols;
    if (packed.slots)
        return;
    plan->symbols = symbols_create(plan->arena);
    VEC_EACH (entry, packed.entries)
        symbols_intern(&plan->symbols, entry->text, entry->length);
    OWN(functions);
    OWN(blocks);
    OWN(ops);
    OWN(operands);
    OWN(hops);
    OWN(value_types);
}
