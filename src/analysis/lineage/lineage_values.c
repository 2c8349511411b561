#include "analysis/lineage/lineage_values.h"

#include "base/hash.h"
#include "systemds/opcodes.h"

struct operator_facts {
    uint64_t hash;
    bool several_results;
};

struct hasher {
    struct arena *scratch;
    struct lineage_values *values;
    enum lineage_equality equality;
    struct writer *label;
    struct map facts_of; /* by kind and name */
    VEC(struct operator_facts) facts;
};

static struct operator_facts facts_by_name(const struct lineage *lineage,
                                           const struct lineage_item *item) {
    const char *name = lineage_text(lineage, item->name);
    return (struct operator_facts){HASH(hash_text(name), item->kind),
                                   opcode_table[opcode_find(name)].layout == LAYOUT_RESULTS};
}

/* A patch is known by what it computes, since its name holds a block's number. */
static struct operator_facts facts_of_patch(struct hasher *hasher,
                                            const struct lineage_patch *patch) {
    struct arena *scratch = arena_child(hasher->scratch);
    struct lineage unnested = *hasher->values->lineage;
    unnested.patch_of = NULL;
    const struct lineage_values *body = lineage_values(scratch, &unnested, &patch->dag, EQUAL_TEXT);
    struct operator_facts facts = {body->hash[patch->dag.result], body->ambiguous};
    arena_destroy(scratch);
    return facts;
}

static struct operator_facts operator_facts(struct hasher *hasher,
                                            const struct lineage_item *item) {
    uint32_t known = map_number(&hasher->facts_of, map_pair(item->kind, item->name));
    if (known < hasher->facts.count)
        return hasher->facts.items[known];
    const struct lineage_patch *patch = lineage_patch_of(hasher->values->lineage, item);
    struct operator_facts facts = patch && patch->dag.result != NO_INDEX
                                      ? facts_of_patch(hasher, patch)
                                      : facts_by_name(hasher->values->lineage, item);
    VEC_PUSH(hasher->scratch, hasher->facts, facts);
    return facts;
}

static uint64_t hash_item(struct hasher *hasher, uint32_t index) {
    struct lineage_values *values = hasher->values;
    const struct lineage_item *item = value_item(values, index);
    uint64_t hash;
    bool certain;
    if (lineage_is_leaf(item)) {
        struct writer *label = hasher->label;
        label->length = 0;
        certain = lineage_write_leaf(label, values->lineage, item);
        values->label[index] = symbols_intern(&values->labels, label->buffer, label->length);
        hash = XXH3_64bits(label->buffer, label->length);
    } else {
        struct operator_facts facts = operator_facts(hasher, item);
        certain = !facts.several_results;
        hash = facts.hash;
        values->kind[index] = (uint32_t)hash;
        for (uint32_t at = 0; at < item->count; at++)
            hash = HASH(hash, values->hash[lineage_input(values->dag, item, at)]);
    }
    values->ambiguous |= !certain;
    return certain || hasher->equality == EQUAL_TEXT ? hash : HASH(hash, index);
}

uint32_t *lineage_value_slot(const struct lineage_values *values, uint64_t hash) {
    size_t at = hash & values->mask;
    while (values->slots[at] != NO_INDEX && values->hash[values->slots[at]] != hash)
        at = (at + 1) & values->mask;
    return &values->slots[at];
}

struct lineage_values *lineage_values(struct arena *arena, const struct lineage *lineage,
                                      const struct lineage_dag *dag,
                                      enum lineage_equality equality) {
    uint32_t count = dag->items.count;
    struct lineage_values *values = NEW_WITH(
        arena, struct lineage_values, lineage, dag, .labels = symbols_create(arena),
        .label = NEW_ARRAY(arena, symbol, count), .kind = NEW_ARRAY(arena, uint32_t, count),
        .hash = NEW_ARRAY(arena, uint64_t, count), .first = NEW_ARRAY(arena, uint32_t, count));
    while (values->mask < 2 * (size_t)count)
        values->mask = 2 * values->mask + 1;
    values->slots = arena_indices(arena, values->mask + 1);
    struct arena *scratch = arena_child(arena);
    struct hasher hasher = {scratch, values, equality, writer_to_memory(scratch),
                            .facts_of.arena = scratch};
    for (uint32_t at = 0; at < count; at++)
        values->hash[at] = hash_item(&hasher, at);
    /* In a loop of their own, the cache misses overlap. */
    for (uint32_t at = 0; at < count; at++) {
        uint32_t *slot = lineage_value_slot(values, values->hash[at]);
        values->first[at] = *slot = smaller(*slot, at);
    }
    arena_destroy(scratch);
    return values;
}

static void step_to(uint32_t *distances, uint32_t from, uint32_t to) {
    if (distances[from] != NO_INDEX && distances[from] + 1 < distances[to])
        distances[to] = distances[from] + 1;
}

bool *lineage_near(struct arena *arena, const struct lineage_dag *dag, const bool *seeds,
                   uint32_t depth) {
    uint32_t count = dag->items.count;
    bool *near = NEW_ARRAY(arena, bool, count);
    struct arena *scratch = arena_child(arena);
    uint32_t *after = arena_indices(scratch, count), *before = arena_indices(scratch, count);
    for (uint32_t at = 0; at < count; at++) {
        const struct lineage_item *item = &dag->items.items[at];
        if (seeds[at])
            after[at] = before[at] = 0;
        for (uint32_t input = 0; input < lineage_input_count(item); input++)
            step_to(after, lineage_input(dag, item, input), at);
    }
    for (uint32_t at = count; at-- > 0;) {
        const struct lineage_item *item = &dag->items.items[at];
        for (uint32_t input = 0; input < lineage_input_count(item); input++)
            step_to(before, at, lineage_input(dag, item, input));
        uint32_t distance = smaller(after[at], before[at]);
        near[at] = distance != NO_INDEX && distance <= depth;
    }
    arena_destroy(scratch);
    return near;
}
