/* Pairs the blocks of two versions of a function, and then their values in passes, from the surest
 * evidence to the weakest. Each pass gives every node that is still single a key, and pairs equal
 * keys; or it follows the inputs of existing pairs. */
#include "analysis/diff/steps.h"
#include "base/hash.h"

enum {
    ROUNDS = 4, /* each carries the matching past one more replaced operation */
    MOST_KEYED_ARGUMENTS = 64,
};

#define NO_KEY 0

/* What a key is made of. Keys speak of blocks and nodes by their indices on the old side. */
enum evidence {
    VALUE_AND_USES,
    VALUE,
    ASSIGNED_NAME,
    STATEMENT_AND_INPUTS,
    STATEMENT_AND_SWAPPED_INPUTS,
    STATEMENT_AND_FIRST_INPUT,
    STATEMENT_AND_LAST_INPUT,
    FAMILY_AND_INPUTS,
    INPUTS, /* another operator in the same place */
    FAMILY_AND_SIZE,
    /* From here on, partners need not lie in paired blocks. */
    VALUE_ANYWHERE,
    /* A new statement can cut a block in two. What was a temporary is then a variable, so values
     * differ. One of the two parts is a block without a partner. */
    STATEMENT_INTO_NEW_BLOCK,
    STATEMENT_FROM_OLD_BLOCK,
};

const struct value_input *input_in_slot(const struct value_graph *graph, uint32_t node,
                                        uint64_t slot, uint32_t hint) {
    const struct value_node *reader = &graph->nodes.items[node];
    uint32_t first = reader->first_input, count = reader->end_input - first;
    if (hint < count && graph->inputs.items[first + hint].slot == slot)
        return &graph->inputs.items[first + hint];
    VEC_RANGE (input, graph->inputs, first, first + smaller(count, MOST_KEYED_ARGUMENTS))
        if (input->slot == slot)
            return input;
    return NULL;
}

static uint64_t statement_hash(const struct value_graph *graph, uint32_t index) {
    const struct value_node *node = &graph->nodes.items[index];
    return HASH(node->action, node->literals, node->words);
}

static uint64_t family_hash(const struct value_graph *graph, uint32_t index) {
    const struct value_node *node = &graph->nodes.items[index];
    const struct operation *op = node_op(graph, index);
    if (op_is_bookkeeping(op))
        return HASH(node->action, node->words);
    return op_class_of(op) == OP_UNKNOWN ? node->action : family_key(op_info(op));
}

static void sketch_add(struct aligned_item *item, unsigned bucket, uint16_t hash) {
    if (hash && (!item->sketch[bucket] || hash < item->sketch[bucket]))
        item->sketch[bucket] = hash;
}

static void add_feature(struct aligned_item *item, uint64_t feature) {
    sketch_add(item, feature % SKETCH_SIZE, (uint16_t)(feature >> 48 | 1));
}

/* One for each block of the function. A block has the features of those in it too. */
static struct aligned_item *items_of_blocks(struct arena *arena, const struct value_graph *graph) {
    struct aligned_item *items = NEW_ARRAY(arena, struct aligned_item, graph->blocks.count);
    uint32_t first = graph->function->first_block;
    for (uint32_t at = graph->blocks.count; at-- > 0;) {
        const struct block *block = &graph->plan->blocks.items[first + at];
        const struct value_block *values = &graph->blocks.items[at];
        items[at].hash = values->hash;
        items[at].kind = block->kind;
        items[at].family = 1 + (block_is_loop(block) ? BLOCK_FOR : block->kind);
        VEC_RANGE (node, graph->nodes, values->first_node, values->end_node) {
            add_feature(&items[at], statement_hash(graph, VEC_INDEX(graph->nodes, node)));
            add_feature(&items[at], node->value);
            VEC_RANGE (input, graph->inputs, node->first_input, node->end_input)
                if (input->node == NO_INDEX)
                    add_feature(&items[at], input->name);
        }
        for (unsigned bucket = 0; bucket < SKETCH_SIZE && block->parent != NO_INDEX; bucket++)
            sketch_add(&items[block->parent - first], bucket, items[at].sketch[bucket]);
    }
    return items;
}

/* Those that do anything, in that block or with NO_INDEX at the top of the function. */
static aligned_items children_of(struct arena *arena, const struct compared_plan *side,
                                 struct aligned_item *items, uint32_t parent) {
    const struct function *function = side->graph->function;
    uint32_t first = function->first_block;
    uint32_t end = parent == NO_INDEX ? function->end_block : block_at(side, parent)->end;
    aligned_items children = {0};
    for (uint32_t at = parent == NO_INDEX ? first : parent + 1; at < end;
         at = block_at(side, at)->end)
        if (items[at - first].hash)
            VEC_PUSH(arena, children, &items[at - first]);
    return children;
}

/* In preorder, so a block has its partner before its children are aligned. */
static void match_blocks(struct arena *arena, struct compared_plan *old,
                         struct compared_plan *new) {
    struct aligned_item *was = items_of_blocks(arena, old->graph);
    struct aligned_item *is = items_of_blocks(arena, new->graph);
    align(arena, children_of(arena, old, was, NO_INDEX), children_of(arena, new, is, NO_INDEX));
    for (uint32_t at = 0; at < new->graph->blocks.count; at++) {
        if (!is[at].partner)
            continue;
        uint32_t block = new->graph->function->first_block + at;
        uint32_t partner = old->graph->function->first_block + (uint32_t)(is[at].partner - was);
        old->block_partners[partner] = block;
        new->block_partners[block] = partner;
        align(arena, children_of(arena, old, was, partner), children_of(arena, new, is, block));
    }
}

/* `key` with the sources of the inputs that count as that evidence. */
static uint64_t with_inputs(const struct compared_plan *side, const struct value_node *node,
                            enum evidence evidence, uint64_t key) {
    uint32_t first = node->first_input, end = node->end_input;
    bool is_swapped = evidence == STATEMENT_AND_SWAPPED_INPUTS;
    bool only_first = evidence == STATEMENT_AND_FIRST_INPUT;
    bool only_last = evidence == STATEMENT_AND_LAST_INPUT;
    if ((is_swapped || only_first || only_last) && end - first < 2)
        return NO_KEY;
    VEC_RANGE (input, side->graph->inputs, only_last ? end - 1 : first,
               only_first ? first + 1 : end) {
        uint32_t source = input->node;
        if (source != NO_INDEX && side->is_new) {
            source = side->node_partners[source];
            if (source == NO_INDEX)
                return NO_KEY;
        }
        key += HASH(is_swapped ? 0 : input->slot, input->name, source);
    }
    return key;
}

static uint64_t own_key(const struct compared_plan *side, uint32_t index, enum evidence evidence) {
    const struct value_node *node = &side->graph->nodes.items[index];
    const struct operation *op = node_op(side->graph, index);
    bool loads = op_class_of(op) == OP_LOAD;
    switch (evidence) {
    case VALUE_AND_USES:
        return node->value + node->uses;
    case VALUE:
    case VALUE_ANYWHERE:
        return node->value;
    case ASSIGNED_NAME:
        if (op_class_of(op) != OP_CALL && (!op_is_bookkeeping(op) || loads))
            return NO_KEY;
        return HASH(node->action, node->words);
    case FAMILY_AND_INPUTS:
        return with_inputs(side, node, evidence, family_hash(side->graph, index));
    case INPUTS:
        if (op_is_bookkeeping(op) || node->first_input == node->end_input)
            return NO_KEY;
        return with_inputs(side, node, evidence, HASH(node->literals, node->size));
    case FAMILY_AND_SIZE:
        return loads ? NO_KEY : HASH(family_hash(side->graph, index), node->size);
    case STATEMENT_INTO_NEW_BLOCK:
    case STATEMENT_FROM_OLD_BLOCK:
        if (side->is_new == (evidence == STATEMENT_INTO_NEW_BLOCK) &&
            side->block_partners[op->block] != NO_INDEX)
            return NO_KEY;
        return loads ? NO_KEY : HASH(statement_hash(side->graph, index), node->size);
    default:
        return with_inputs(side, node, evidence, statement_hash(side->graph, index));
    }
}

static uint64_t key_of(const struct compared_plan *side, uint32_t node, enum evidence evidence) {
    uint64_t key = own_key(side, node, evidence);
    if (key == NO_KEY || evidence >= VALUE_ANYWHERE)
        return key;
    uint32_t block = node_op(side->graph, node)->block;
    uint32_t partner = side->block_partners[block];
    return partner == NO_INDEX ? NO_KEY : HASH(side->is_new ? partner : block, key);
}

static void pair(struct plan_diff *diff, uint32_t old, uint32_t new) {
    diff->old.node_partners[old] = new;
    diff->new.node_partners[new] = old;
}

/* Drops those that have found a partner. */
static bool has_singles(struct compared_plan *side) {
    uint32_t kept = 0;
    VEC_EACH (node, side->singles)
        if (side->node_partners[*node] == NO_INDEX)
            side->singles.items[kept++] = *node;
    side->singles.count = kept;
    return kept > 0;
}

enum repeats { IN_ORDER, ONLY_UNIQUE };

/* New nodes get their keys in order, so that one pairing can lead to the next. */
static void pair_by(struct plan_diff *diff, enum evidence evidence, enum repeats repeats) {
    struct compared_plan *old = &diff->old, *new = &diff->new;
    if (!has_singles(old) || !has_singles(new))
        return;
    struct arena *arena = arena_child(diff->arena);
    struct key_stacks waiting =
        key_stacks_create(arena, old->singles.count, repeats == ONLY_UNIQUE);
    for (uint32_t at = old->singles.count; at-- > 0;) {
        uint64_t key = key_of(old, old->singles.items[at], evidence);
        if (key != NO_KEY)
            key_stacks_push(&waiting, key, at);
    }
    struct map seen = {arena};
    for (uint32_t at = 0; repeats == ONLY_UNIQUE && at < new->singles.count; at++) {
        uint64_t key = key_of(new, new->singles.items[at], evidence);
        if (map_get(&seen, key) != NO_INDEX)
            key_stacks_pop(&waiting, key);
        map_put(&seen, key, at);
    }
    VEC_EACH (node, new->singles) {
        uint32_t at = key_stacks_pop(&waiting, key_of(new, *node, evidence));
        if (at != NO_INDEX)
            pair(diff, old->singles.items[at], *node);
    }
    arena_destroy(arena);
}

static bool has_single_source(const struct compared_plan *side, const struct value_input *input) {
    return input && input->node != NO_INDEX && side->node_partners[input->node] == NO_INDEX;
}

/* Two single nodes that feed a pair in the same slot, and have equal hashes, are a pair too. */
static void pair_inputs_by(struct plan_diff *diff,
                           uint64_t (*hash_of)(const struct value_graph *, uint32_t)) {
    struct compared_plan *old = &diff->old, *new = &diff->new;
    if (!has_singles(old) || !has_singles(new))
        return;
    for (uint32_t reader = new->graph->nodes.count; reader-- > 0;) {
        const struct value_node *node = &new->graph->nodes.items[reader];
        uint32_t partner = new->node_partners[reader];
        for (uint32_t at = node->first_input; partner != NO_INDEX && at < node->end_input; at++) {
            const struct value_input *after = &new->graph->inputs.items[at];
            if (!has_single_source(new, after))
                continue;
            const struct value_input *before =
                input_in_slot(old->graph, partner, after->slot, at - node->first_input);
            if (has_single_source(old, before) &&
                op_class_of(node_op(new->graph, after->node)) != OP_LOAD &&
                hash_of(old->graph, before->node) == hash_of(new->graph, after->node))
                pair(diff, before->node, after->node);
        }
    }
}

/* Most blocks are untouched, and need no hash table. */
static void pair_in_place(struct plan_diff *diff) {
    const struct value_graph *old = diff->old.graph, *new = diff->new.graph;
    for (uint32_t block = new->function->first_block; block < new->function->end_block; block++) {
        uint32_t partner = diff->new.block_partners[block];
        if (partner == NO_INDEX)
            continue;
        const struct value_block *before = value_block_at(old, partner);
        const struct value_block *after = value_block_at(new, block);
        for (uint32_t i = before->first_node, j = after->first_node;
             i < before->end_node && j < after->end_node; i++, j++)
            if (old->nodes.items[i].value == new->nodes.items[j].value &&
                old->nodes.items[i].uses == new->nodes.items[j].uses)
                pair(diff, i, j);
    }
}

static void start_single(struct arena *arena, struct compared_plan *side) {
    side->node_partners = arena_indices(arena, side->graph->nodes.count);
    side->singles = (index_vec){0};
    for (uint32_t at = 0; at < side->graph->nodes.count; at++)
        VEC_PUSH(arena, side->singles, at);
}

void match_graphs(struct arena *scratch, struct plan_diff *diff) {
    match_blocks(scratch, &diff->old, &diff->new);
    start_single(scratch, &diff->old);
    start_single(scratch, &diff->new);
    pair_in_place(diff);
    pair_by(diff, VALUE_AND_USES, IN_ORDER);
    pair_by(diff, VALUE, ONLY_UNIQUE);
    pair_by(diff, ASSIGNED_NAME, ONLY_UNIQUE);
    for (unsigned round = 0; round < ROUNDS; round++) {
        pair_by(diff, STATEMENT_AND_INPUTS, ONLY_UNIQUE);
        pair_inputs_by(diff, statement_hash);
        pair_by(diff, STATEMENT_AND_INPUTS, IN_ORDER);
        pair_inputs_by(diff, family_hash);
        if (round == 0) {
            pair_by(diff, VALUE_ANYWHERE, IN_ORDER);
            pair_by(diff, STATEMENT_INTO_NEW_BLOCK, IN_ORDER);
            pair_by(diff, STATEMENT_FROM_OLD_BLOCK, IN_ORDER);
        }
        pair_by(diff, FAMILY_AND_INPUTS, IN_ORDER);
        pair_by(diff, INPUTS, IN_ORDER);
        pair_by(diff, STATEMENT_AND_SWAPPED_INPUTS, IN_ORDER);
        if (round > 0) {
            pair_by(diff, STATEMENT_AND_FIRST_INPUT, ONLY_UNIQUE);
            pair_by(diff, STATEMENT_AND_LAST_INPUT, ONLY_UNIQUE);
            pair_by(diff, FAMILY_AND_SIZE, ONLY_UNIQUE);
        }
    }
}
