/* Pairs values in passes, from the surest evidence to the weakest. Each pass gives every node that
 * is still single a key, and pairs equal keys; or it follows the inputs of existing pairs. */
#include "analysis/diff/key_stacks.h"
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

/* The same for the local and the distributed forms of an operator: ba+* and mapmm, - and map-. */
static uint64_t family_hash(const struct value_graph *graph, uint32_t index) {
    const struct value_node *node = &graph->nodes.items[index];
    const struct operation *op = node_op(graph, index);
    enum op_class op_class = op_class_of(op);
    if (op_is_bookkeeping(op))
        return HASH(node->action, node->words);
    if (op_class == OP_PRODUCT || op_class == OP_APPEND)
        return HASH(op_class);
    if (op_class == OP_UNKNOWN)
        return node->action;
    return hash_text(op_info(op)->display ? op_info(op)->display : local_opcode(op_info(op)->name));
}

/* `key` with the sources of the inputs that count as that evidence. */
static uint64_t with_inputs(const struct matched_side *side, const struct value_node *node,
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
        if (source != NO_INDEX && side->whole->is_new) {
            source = side->node_partners[source];
            if (source == NO_INDEX)
                return NO_KEY;
        }
        key += HASH(is_swapped ? 0 : input->slot, input->name, source);
    }
    return key;
}

static uint64_t own_key(const struct matched_side *side, uint32_t index, enum evidence evidence) {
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
        if (side->whole->is_new == (evidence == STATEMENT_INTO_NEW_BLOCK) &&
            side->whole->block_partners[op->block] != NO_INDEX)
            return NO_KEY;
        return loads ? NO_KEY : HASH(statement_hash(side->graph, index), node->size);
    default:
        return with_inputs(side, node, evidence, statement_hash(side->graph, index));
    }
}

static uint64_t key_of(const struct matched_side *side, uint32_t node, enum evidence evidence) {
    uint64_t key = own_key(side, node, evidence);
    if (key == NO_KEY || evidence >= VALUE_ANYWHERE)
        return key;
    uint32_t block = node_op(side->graph, node)->block;
    uint32_t partner = side->whole->block_partners[block];
    return partner == NO_INDEX ? NO_KEY : HASH(side->whole->is_new ? partner : block, key);
}

static void pair(struct matching *matching, uint32_t old, uint32_t new) {
    matching->old.node_partners[old] = new;
    matching->new.node_partners[new] = old;
}

/* Drops those that have found a partner. */
static bool has_singles(struct matched_side *side) {
    uint32_t kept = 0;
    VEC_EACH (node, side->singles)
        if (side->node_partners[*node] == NO_INDEX)
            side->singles.items[kept++] = *node;
    side->singles.count = kept;
    return kept > 0;
}

enum repeats { IN_ORDER, ONLY_UNIQUE };

/* New nodes get their keys in order, so that one pairing can lead to the next. */
static void pair_by(struct matching *matching, enum evidence evidence, enum repeats repeats) {
    struct matched_side *old = &matching->old, *new = &matching->new;
    if (!has_singles(old) || !has_singles(new))
        return;
    struct arena *arena = arena_child(matching->scratch);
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
            pair(matching, old->singles.items[at], *node);
    }
    arena_destroy(arena);
}

static bool has_single_source(const struct matched_side *side, const struct value_input *input) {
    return input && input->node != NO_INDEX && side->node_partners[input->node] == NO_INDEX;
}

/* Two single nodes that feed a pair in the same slot, and have equal hashes, are a pair too. */
static void pair_inputs_by(struct matching *matching,
                           uint64_t (*hash_of)(const struct value_graph *, uint32_t)) {
    struct matched_side *old = &matching->old, *new = &matching->new;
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
                pair(matching, before->node, after->node);
        }
    }
}

/* Most blocks are untouched, and need no hash table. */
static void pair_in_place(struct matching *matching) {
    const struct value_graph *old = matching->old.graph, *new = matching->new.graph;
    for (uint32_t block = new->function->first_block; block < new->function->end_block; block++) {
        uint32_t partner = matching->new.whole->block_partners[block];
        if (partner == NO_INDEX)
            continue;
        const struct value_block *before = value_block_at(old, partner);
        const struct value_block *after = value_block_at(new, block);
        for (uint32_t i = before->first_node, j = after->first_node;
             i < before->end_node && j < after->end_node; i++, j++)
            if (old->nodes.items[i].value == new->nodes.items[j].value &&
                old->nodes.items[i].uses == new->nodes.items[j].uses)
                pair(matching, i, j);
    }
}

static void start_single(struct arena *arena, struct matched_side *side) {
    side->node_partners = arena_indices(arena, side->graph->nodes.count);
    for (uint32_t at = 0; at < side->graph->nodes.count; at++)
        VEC_PUSH(arena, side->singles, at);
}

void match_nodes(struct matching *matching) {
    start_single(matching->scratch, &matching->old);
    start_single(matching->scratch, &matching->new);
    pair_in_place(matching);
    pair_by(matching, VALUE_AND_USES, IN_ORDER);
    pair_by(matching, VALUE, ONLY_UNIQUE);
    pair_by(matching, ASSIGNED_NAME, ONLY_UNIQUE);
    for (unsigned round = 0; round < ROUNDS; round++) {
        pair_by(matching, STATEMENT_AND_INPUTS, ONLY_UNIQUE);
        pair_inputs_by(matching, statement_hash);
        pair_by(matching, STATEMENT_AND_INPUTS, IN_ORDER);
        pair_inputs_by(matching, family_hash);
        if (round == 0) {
            pair_by(matching, VALUE_ANYWHERE, IN_ORDER);
            pair_by(matching, STATEMENT_INTO_NEW_BLOCK, IN_ORDER);
            pair_by(matching, STATEMENT_FROM_OLD_BLOCK, IN_ORDER);
        }
        pair_by(matching, FAMILY_AND_INPUTS, IN_ORDER);
        pair_by(matching, INPUTS, IN_ORDER);
        pair_by(matching, STATEMENT_AND_SWAPPED_INPUTS, IN_ORDER);
        if (round > 0) {
            pair_by(matching, STATEMENT_AND_FIRST_INPUT, ONLY_UNIQUE);
            pair_by(matching, STATEMENT_AND_LAST_INPUT, ONLY_UNIQUE);
            pair_by(matching, FAMILY_AND_SIZE, ONLY_UNIQUE);
        }
    }
}
