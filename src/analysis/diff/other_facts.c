/* What two scripts with the same plan state differently about their data. */
#include "analysis/diff/key_stacks.h"
#include "analysis/diff/steps.h"
#include "base/hash.h"

struct keyed_fact {
    uint64_t key; /* equal for the same site in either plan, whatever the order of operations */
    enum assumption_kind kind;
    uint32_t site;
    const struct stated_fact *fact;
    bool is_paired;
};

typedef VEC(struct keyed_fact) keyed_facts;

static void add_facts_about(struct arena *arena, keyed_facts *facts, const struct plan *plan,
                            bool is_block, uint32_t site, uint64_t key) {
    for (enum assumption_kind kind = 0; kind < ASSUMPTION_KIND_COUNT; kind++)
        if (is_about_block(kind) == is_block && fact_about(plan, kind, site))
            VEC_PUSH(
                arena, *facts,
                (struct keyed_fact){HASH(key, kind), kind, site, fact_about(plan, kind, site)});
}

static keyed_facts facts_of(struct arena *arena, const struct compared_plan *side) {
    const struct plan *plan = side->judged->plan;
    keyed_facts facts = {0};
    if (!plan->script || !plan->script->facts.count)
        return facts;
    for (uint32_t function = 0; function < plan->functions.count; function++) {
        if (!function_is_compared(&plan->functions.items[function]))
            continue;
        const struct value_graph *graph = value_graph_of(side->canonical, function);
        uint64_t key = function_key_hash(side->canonical->keys[function]);
        VEC_EACH (block, graph->blocks) {
            key = block->hash ? HASH(key, block->hash) : key;
            uint32_t index = graph->function->first_block + VEC_INDEX(graph->blocks, block);
            add_facts_about(arena, &facts, plan, true, index, key);
            VEC_RANGE (node, graph->nodes, block->first_node, block->end_node)
                add_facts_about(arena, &facts, plan, false, node->op,
                                HASH(key, node->value, node->uses));
        }
    }
    return facts;
}

static bool are_equal(const struct stated_fact *a, const struct stated_fact *b) {
    return a->count == b->count && !memcmp(a->values, b->values, a->count * sizeof *a->values);
}

void list_other_facts(struct plan_diff *diff) {
    struct arena *arena = diff->arena;
    keyed_facts old = facts_of(arena, &diff->old), new = facts_of(arena, &diff->new);
    struct key_stacks waiting = key_stacks_create(arena, old.count, false);
    for (uint32_t at = old.count; at-- > 0;)
        key_stacks_push(&waiting, old.items[at].key, at);
    VEC_EACH (is, new) {
        uint32_t at = key_stacks_pop(&waiting, is->key);
        const struct stated_fact *was = at == NO_INDEX ? NULL : old.items[at].fact;
        if (was)
            old.items[at].is_paired = true;
        if (!was || !are_equal(was, is->fact))
            VEC_PUSH(arena, diff->other_facts,
                     (struct other_fact){is->kind, is->site, was, is->fact});
    }
    VEC_EACH (was, old)
        if (!was->is_paired)
            VEC_PUSH(arena, diff->other_facts,
                     (struct other_fact){was->kind, was->site, was->fact});
}
