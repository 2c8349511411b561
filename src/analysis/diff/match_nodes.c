/* Pairs values in passes, from the surest evidence to the weakest. Each pass gives every node that
 * is still single a key, and pairs equal keys; or it follows the inputs of existing pairs. */
#include "analysis/diff/matching.h"
#include "base/hash.h"
#include "base/map.h"
#include "base/text.h"

enum {
    ROUNDS = 4, /* each carries the matching past one more replaced operation */
    MOST_KEYED_ARGUMENTS = 64,
};

#define NO_KEY 0

struct matcher {
    struct arena *arena;
    struct matching *matching;
    index_vec old_singles, new_singles;
    uint32_t *next_with_key; /* per old node */
};

/* A node of either side. Keys speak of blocks and nodes by their indices on the old side. */
struct candidate {
    const struct matched_side *side;
    bool is_new;
    const struct value_node *node;
    const struct operation *op;
};

typedef uint64_t node_key(const struct candidate *candidate);

const struct value_input *input_in_slot(const struct value_graph *graph, uint32_t node,
                                        uint64_t slot, uint32_t hint) {
    const struct value_node *reader = &graph->nodes.items[node];
    uint32_t count = reader->end_input - reader->first_input;
    if (hint < count && graph->inputs.items[reader->first_input + hint].slot == slot)
        return &graph->inputs.items[reader->first_input + hint];
    for (uint32_t at = 0; at < count && at < MOST_KEYED_ARGUMENTS; at++)
        if (graph->inputs.items[reader->first_input + at].slot == slot)
            return &graph->inputs.items[reader->first_input + at];
    return NULL;
}

static struct candidate candidate_at(const struct matching *matching, bool is_new, uint32_t node) {
    const struct matched_side *side = is_new ? &matching->new : &matching->old;
    return (struct candidate){side, is_new, &side->graph->nodes.items[node],
                              node_op(side->graph, node)};
}

static bool block_is_paired(const struct candidate *candidate) {
    return candidate->side->block_partners[candidate->op->block] != NO_INDEX;
}

static uint64_t in_block(const struct candidate *candidate, uint64_t key) {
    uint32_t block = candidate->op->block;
    if (key == NO_KEY || !block_is_paired(candidate))
        return NO_KEY;
    return HASH(candidate->is_new ? candidate->side->block_partners[block] : block, key);
}

enum input_use { IN_SLOTS, IN_ANY_ORDER, ONLY_FIRST, ONLY_LAST };

static uint64_t with_inputs(const struct candidate *candidate, uint64_t key, enum input_use use) {
    const struct matched_side *side = candidate->side;
    uint32_t first = candidate->node->first_input, end = candidate->node->end_input;
    if (use != IN_SLOTS && end - first < 2)
        return NO_KEY;
    for (uint32_t at = use == ONLY_LAST ? end - 1 : first;
         at < (use == ONLY_FIRST ? first + 1 : end); at++) {
        const struct value_input *input = &side->graph->inputs.items[at];
        uint32_t source = input->node;
        if (source != NO_INDEX && candidate->is_new) {
            source = side->node_partners[source];
            if (source == NO_INDEX)
                return NO_KEY;
        }
        key += HASH(use == IN_ANY_ORDER ? 0 : input->slot, input->name, source);
    }
    return key;
}

static uint64_t statement_of(const struct candidate *candidate) {
    return HASH(candidate->node->action, candidate->node->literals, candidate->node->words);
}

/* The same for the local and the distributed forms of an operator: ba+* and mapmm, - and map-. */
static uint64_t family_of(const struct candidate *candidate) {
    const struct operation *op = candidate->op;
    enum op_class op_class = op_class_of(op);
    if (op_is_bookkeeping(op))
        return HASH(candidate->node->action, candidate->node->words);
    if (op_class == OP_PRODUCT || op_class == OP_APPEND)
        return HASH(op_class);
    if (op_class == OP_UNKNOWN)
        return candidate->node->action;
    if (op_info(op)->display)
        return hash_text(op_info(op)->display);
    return hash_text(local_opcode(op_info(op)->name));
}

static uint64_t by_value_and_uses(const struct candidate *candidate) {
    return in_block(candidate, candidate->node->value + candidate->node->uses);
}

static uint64_t by_value(const struct candidate *candidate) {
    return in_block(candidate, candidate->node->value);
}

static uint64_t by_assigned_name(const struct candidate *candidate) {
    enum op_class op_class = op_class_of(candidate->op);
    bool names = op_class == OP_CALL || (op_is_bookkeeping(candidate->op) && op_class != OP_LOAD);
    return names ? in_block(candidate, HASH(candidate->node->action, candidate->node->words))
                 : NO_KEY;
}

static uint64_t by_statement_and_inputs(const struct candidate *candidate) {
    return in_block(candidate, with_inputs(candidate, statement_of(candidate), IN_SLOTS));
}

static uint64_t by_swapped_inputs(const struct candidate *candidate) {
    return in_block(candidate, with_inputs(candidate, statement_of(candidate), IN_ANY_ORDER));
}

static uint64_t by_first_input(const struct candidate *candidate) {
    return in_block(candidate, with_inputs(candidate, statement_of(candidate), ONLY_FIRST));
}

static uint64_t by_last_input(const struct candidate *candidate) {
    return in_block(candidate, with_inputs(candidate, statement_of(candidate), ONLY_LAST));
}

static uint64_t by_family_and_inputs(const struct candidate *candidate) {
    return in_block(candidate, with_inputs(candidate, family_of(candidate), IN_SLOTS));
}

/* Another operator in the same place. */
static uint64_t by_inputs(const struct candidate *candidate) {
    const struct value_node *node = candidate->node;
    if (op_is_bookkeeping(candidate->op) || node->first_input == node->end_input)
        return NO_KEY;
    return in_block(candidate, with_inputs(candidate, HASH(node->literals, node->size), IN_SLOTS));
}

static uint64_t by_family(const struct candidate *candidate) {
    return op_class_of(candidate->op) == OP_LOAD
               ? NO_KEY
               : in_block(candidate, HASH(family_of(candidate), candidate->node->size));
}

static uint64_t by_value_anywhere(const struct candidate *candidate) {
    return candidate->node->value;
}

/* A new statement can cut a block in two. What was a temporary is then a variable, so values
 * differ. One of the two parts is a block without a partner. */
static uint64_t by_statement_anywhere(const struct candidate *candidate) {
    return op_class_of(candidate->op) == OP_LOAD
               ? NO_KEY
               : HASH(statement_of(candidate), candidate->node->size);
}

static uint64_t by_statement_into_new_block(const struct candidate *candidate) {
    return candidate->is_new && block_is_paired(candidate) ? NO_KEY
                                                           : by_statement_anywhere(candidate);
}

static uint64_t by_statement_from_old_block(const struct candidate *candidate) {
    return !candidate->is_new && block_is_paired(candidate) ? NO_KEY
                                                            : by_statement_anywhere(candidate);
}

static void pair(struct matching *matching, uint32_t old, uint32_t new) {
    matching->old.node_partners[old] = new;
    matching->new.node_partners[new] = old;
}

static void drop_paired(index_vec *singles, const uint32_t *partners) {
    uint32_t kept = 0;
    VEC_EACH (node, *singles)
        if (partners[*node] == NO_INDEX)
            singles->items[kept++] = *node;
    singles->count = kept;
}

static bool both_have_singles(struct matcher *matcher) {
    drop_paired(&matcher->old_singles, matcher->matching->old.node_partners);
    drop_paired(&matcher->new_singles, matcher->matching->new.node_partners);
    return matcher->old_singles.count && matcher->new_singles.count;
}

static uint64_t key_at(const struct matcher *matcher, node_key *key_of, bool is_new,
                       uint32_t node) {
    struct candidate candidate = candidate_at(matcher->matching, is_new, node);
    return key_of(&candidate);
}

enum repeats { IN_ORDER, ONLY_UNIQUE };

/* New nodes get their keys in order, so that one pairing can lead to the next. */
static void pair_by(struct matcher *matcher, node_key *key_of, enum repeats repeats) {
    if (!both_have_singles(matcher))
        return;
    const uint32_t used_up = NO_INDEX - 1;
    struct arena *arena = arena_child(matcher->arena);
    struct map first_old = {.arena = arena}, last_new = {.arena = arena};
    for (uint32_t at = matcher->old_singles.count; at-- > 0;) {
        uint32_t old = matcher->old_singles.items[at];
        uint64_t key = key_at(matcher, key_of, false, old);
        if (key == NO_KEY)
            continue;
        uint32_t next = map_get(&first_old, key);
        matcher->next_with_key[old] = next == NO_INDEX ? used_up : next;
        map_put(&first_old, key, next != NO_INDEX && repeats == ONLY_UNIQUE ? used_up : old);
    }
    for (uint32_t at = 0; repeats == ONLY_UNIQUE && at < matcher->new_singles.count; at++) {
        uint64_t key = key_at(matcher, key_of, true, matcher->new_singles.items[at]);
        if (map_get(&last_new, key) != NO_INDEX)
            map_put(&first_old, key, used_up);
        map_put(&last_new, key, at);
    }
    VEC_EACH (new, matcher->new_singles) {
        uint64_t key = key_at(matcher, key_of, true, *new);
        uint32_t old = key == NO_KEY ? NO_INDEX : map_get(&first_old, key);
        if (old >= used_up)
            continue;
        pair(matcher->matching, old, *new);
        map_put(&first_old, key, matcher->next_with_key[old]);
    }
    arena_destroy(arena);
}

/* Two single nodes that feed a pair in the same slot, and have equal keys, are a pair too. */
static void pair_inputs_by(struct matcher *matcher, node_key *key_of) {
    if (!both_have_singles(matcher))
        return;
    const struct matched_side *old = &matcher->matching->old, *new = &matcher->matching->new;
    for (uint32_t reader = new->graph->nodes.count; reader-- > 0;) {
        const struct value_node *node = &new->graph->nodes.items[reader];
        uint32_t partner = new->node_partners[reader];
        for (uint32_t at = node->first_input; partner != NO_INDEX && at < node->end_input; at++) {
            const struct value_input *after = &new->graph->inputs.items[at];
            if (after->node == NO_INDEX || new->node_partners[after->node] != NO_INDEX)
                continue;
            const struct value_input *before =
                input_in_slot(old->graph, partner, after->slot, at - node->first_input);
            if (!before || before->node == NO_INDEX || old->node_partners[before->node] != NO_INDEX)
                continue;
            if (op_class_of(node_op(new->graph, after->node)) != OP_LOAD &&
                key_at(matcher, key_of, false, before->node) ==
                    key_at(matcher, key_of, true, after->node))
                pair(matcher->matching, before->node, after->node);
        }
    }
}

/* Most blocks are untouched, and need no hash table. */
static void pair_in_place(struct matching *matching) {
    const struct value_graph *old = matching->old.graph, *new = matching->new.graph;
    for (uint32_t block = new->function->first_block; block < new->function->end_block; block++) {
        if (matching->new.block_partners[block] == NO_INDEX)
            continue;
        const struct value_block *before = value_block_at(old, matching->new.block_partners[block]);
        const struct value_block *after = value_block_at(new, block);
        for (uint32_t i = before->first_node, j = after->first_node;
             i < before->end_node && j < after->end_node; i++, j++)
            if (old->nodes.items[i].value == new->nodes.items[j].value &&
                old->nodes.items[i].uses == new->nodes.items[j].uses)
                pair(matching, i, j);
    }
}

static index_vec singles_of(struct arena *arena, const struct matched_side *side) {
    index_vec singles = {0};
    for (uint32_t at = 0; at < side->graph->nodes.count; at++)
        if (side->node_partners[at] == NO_INDEX)
            VEC_PUSH(arena, singles, at);
    return singles;
}

void match_nodes(struct arena *scratch, struct matching *matching) {
    matching->old.node_partners = arena_indices(scratch, matching->old.graph->nodes.count);
    matching->new.node_partners = arena_indices(scratch, matching->new.graph->nodes.count);
    pair_in_place(matching);
    struct matcher matcher = {scratch, matching, singles_of(scratch, &matching->old),
                              singles_of(scratch, &matching->new),
                              arena_indices(scratch, matching->old.graph->nodes.count)};
    pair_by(&matcher, by_value_and_uses, IN_ORDER);
    pair_by(&matcher, by_value, ONLY_UNIQUE);
    pair_by(&matcher, by_assigned_name, ONLY_UNIQUE);
    for (unsigned round = 0; round < ROUNDS; round++) {
        pair_by(&matcher, by_statement_and_inputs, ONLY_UNIQUE);
        pair_inputs_by(&matcher, statement_of);
        pair_by(&matcher, by_statement_and_inputs, IN_ORDER);
        pair_inputs_by(&matcher, family_of);
        if (round == 0) {
            pair_by(&matcher, by_value_anywhere, IN_ORDER);
            pair_by(&matcher, by_statement_into_new_block, IN_ORDER);
            pair_by(&matcher, by_statement_from_old_block, IN_ORDER);
        }
        pair_by(&matcher, by_family_and_inputs, IN_ORDER);
        pair_by(&matcher, by_inputs, IN_ORDER);
        pair_by(&matcher, by_swapped_inputs, IN_ORDER);
        if (round > 0) {
            pair_by(&matcher, by_first_input, ONLY_UNIQUE);
            pair_by(&matcher, by_last_input, ONLY_UNIQUE);
            pair_by(&matcher, by_family, ONLY_UNIQUE);
        }
    }
}
