/* Aligns lists of sibling blocks: equal ends first, then blocks that are unique on both sides,
 * then what lies between them by similarity. */
#include "analysis/diff/steps.h"
#include "base/hash.h"

enum {
    SKETCH_SIZE = 32,
    WINDOW = 128, /* the most blocks aligned at once, which keeps the work linear */
    EQUAL_SCORE = 1200,
    SIMILAR_SCORE = 1000,
};

/* The least hash in each bucket, or 0. The share of buckets in which two sketches agree estimates
 * the share of operations that their blocks have in common. */
struct sketch {
    uint16_t least[SKETCH_SIZE];
};

struct siblings {
    const uint32_t *blocks;
    uint32_t count;
};

struct aligner {
    const struct matching *matching;
    uint16_t similarities[WINDOW][WINDOW];
    /* scores[i][j] is the best total for the old blocks from i and the new ones from j. */
    uint32_t scores[WINDOW + 1][WINDOW + 1];
};

static uint64_t block_hash(const struct matched_side *side, uint32_t block) {
    return value_block_at(side->graph, block)->hash;
}

static struct siblings slice(struct siblings all, uint32_t first, uint32_t end) {
    return (struct siblings){all.blocks + first, end - first};
}

static void pair(struct aligner *aligner, uint32_t old, uint32_t new) {
    aligner->matching->old.whole->block_partners[old] = new;
    aligner->matching->new.whole->block_partners[new] = old;
}

static void sketch_add(struct sketch *sketch, uint64_t feature) {
    uint16_t *least = &sketch->least[feature % SKETCH_SIZE], hash = (uint16_t)(feature >> 48 | 1);
    if (!*least || hash < *least)
        *least = hash;
}

static struct sketch sketch_of(const struct matched_side *side, uint32_t block) {
    const struct value_graph *graph = side->graph;
    struct sketch sketch = {0};
    uint32_t end = value_block_at(graph, block_at(side, block)->end - 1)->end_node;
    VEC_RANGE (node, graph->nodes, value_block_at(graph, block)->first_node, end) {
        sketch_add(&sketch, HASH(node->action, node->literals, node->words));
        sketch_add(&sketch, node->value);
        VEC_RANGE (input, graph->inputs, node->first_input, node->end_input)
            if (input->node == NO_INDEX)
                sketch_add(&sketch, input->name);
    }
    return sketch;
}

/* 0 where the two cannot be partners. */
static uint32_t similarity(const struct matching *matching, uint32_t old, uint32_t new,
                           const struct sketch *old_sketch, const struct sketch *new_sketch) {
    const struct block *before = block_at(&matching->old, old);
    const struct block *after = block_at(&matching->new, new);
    if (before->kind != after->kind && !(block_is_loop(before) && block_is_loop(after)))
        return 0;
    if (block_hash(&matching->old, old) == block_hash(&matching->new, new))
        return EQUAL_SCORE;
    uint32_t used = 0, shared = 0;
    for (unsigned at = 0; at < SKETCH_SIZE; at++) {
        used += old_sketch->least[at] || new_sketch->least[at];
        shared += old_sketch->least[at] && old_sketch->least[at] == new_sketch->least[at];
    }
    return (before->kind == after->kind) + (used ? SIMILAR_SCORE * shared / used : 0);
}

static void score_window(struct aligner *aligner, struct siblings old, struct siblings new) {
    const struct matching *matching = aligner->matching;
    uint32_t rows = smaller(old.count, WINDOW), columns = smaller(new.count, WINDOW);
    struct sketch sketches[WINDOW];
    for (uint32_t j = 0; j < columns; j++)
        sketches[j] = sketch_of(&matching->new, new.blocks[j]);
    memset(aligner->scores[rows], 0, sizeof aligner->scores[rows]);
    for (uint32_t i = rows; i-- > 0;) {
        struct sketch sketch = sketch_of(&matching->old, old.blocks[i]);
        uint32_t *row = aligner->scores[i], *below = aligner->scores[i + 1];
        row[columns] = 0;
        for (uint32_t j = columns; j-- > 0;) {
            uint32_t score =
                similarity(matching, old.blocks[i], new.blocks[j], &sketch, &sketches[j]);
            uint32_t unpaired = below[j] > row[j + 1] ? below[j] : row[j + 1];
            aligner->similarities[i][j] = (uint16_t)score;
            row[j] = below[j + 1] + score > unpaired ? below[j + 1] + score : unpaired;
        }
    }
}

/* Of a window that does not reach the end, only the first half is trusted. */
static void align_similar(struct aligner *aligner, struct siblings old, struct siblings new) {
    while (old.count && new.count) {
        uint32_t old_end = old.count > WINDOW ? WINDOW / 2 : old.count;
        uint32_t new_end = new.count > WINDOW ? WINDOW / 2 : new.count;
        uint32_t i = 0, j = 0;
        score_window(aligner, old, new);
        while (i < old_end && j < new_end) {
            uint32_t score = aligner->similarities[i][j];
            if (score && aligner->scores[i][j] == aligner->scores[i + 1][j + 1] + score)
                pair(aligner, old.blocks[i++], new.blocks[j++]);
            else if (aligner->scores[i][j] != aligner->scores[i][j + 1])
                i++;
            else if (aligner->scores[i][j] != aligner->scores[i + 1][j])
                j++;
            else /* either will do: keep the rests of equal length */
                ++*(old.count - i > new.count - j ? &i : &j);
        }
        old = slice(old, i, old.count);
        new = slice(new, j, new.count);
    }
}

static void trim_equal_ends(struct aligner *aligner, struct siblings *old, struct siblings *new) {
    const struct matching *matching = aligner->matching;
    for (; old->count && new->count; old->count--, new->count--) {
        if (block_hash(&matching->old, *old->blocks) != block_hash(&matching->new, *new->blocks))
            break;
        pair(aligner, *old->blocks++, *new->blocks++);
    }
    for (; old->count && new->count; old->count--, new->count--) {
        uint32_t before = old->blocks[old->count - 1], after = new->blocks[new->count - 1];
        if (block_hash(&matching->old, before) != block_hash(&matching->new, after))
            break;
        pair(aligner, before, after);
    }
}

static void align_gap(struct aligner *aligner, struct siblings old, struct siblings new) {
    trim_equal_ends(aligner, &old, &new);
    align_similar(aligner, old, new);
}

#define REPEATED (NO_INDEX - 1)

static struct map positions_of(struct arena *arena, const struct matched_side *side,
                               struct siblings list) {
    struct map positions = {.arena = arena};
    for (uint32_t at = 0; at < list.count; at++) {
        uint64_t hash = block_hash(side, list.blocks[at]);
        map_put(&positions, hash, map_get(&positions, hash) == NO_INDEX ? at : REPEATED);
    }
    return positions;
}

/* The longest chain of unique equal blocks in the same order on both sides splits the lists. */
static void align_long(struct aligner *aligner, struct siblings old, struct siblings new) {
    struct arena *arena = arena_child(aligner->matching->scratch);
    const struct matching *matching = aligner->matching;
    struct map in_old = positions_of(arena, &matching->old, old);
    struct map in_new = positions_of(arena, &matching->new, new);
    uint32_t *equal = arena_indices(arena, new.count), *previous = arena_indices(arena, new.count);
    uint32_t *chain_ends = arena_indices(arena, new.count), longest = 0;
    for (uint32_t at = 0; at < new.count; at++) {
        uint64_t hash = block_hash(&matching->new, new.blocks[at]);
        equal[at] = map_get(&in_old, hash);
        if (equal[at] >= REPEATED || map_get(&in_new, hash) == REPEATED)
            continue;
        uint32_t low = 0, high = longest;
        while (low < high) {
            uint32_t middle = low + (high - low) / 2;
            if (equal[chain_ends[middle]] < equal[at])
                low = middle + 1;
            else
                high = middle;
        }
        previous[at] = low ? chain_ends[low - 1] : NO_INDEX;
        chain_ends[low] = at;
        longest += low == longest;
    }
    for (uint32_t at = longest ? chain_ends[longest - 1] : NO_INDEX; at != NO_INDEX;
         at = previous[at]) {
        align_gap(aligner, slice(old, equal[at], old.count), slice(new, at, new.count));
        old.count = equal[at];
        new.count = at;
    }
    align_gap(aligner, old, new);
    arena_destroy(arena);
}

/* Those that do anything, among the blocks from `first` up to `end`. */
static struct siblings list_siblings(struct arena *arena, const struct matched_side *side,
                                     uint32_t first, uint32_t end) {
    index_vec list = {0};
    for (uint32_t at = first; at < end; at = block_at(side, at)->end)
        if (block_hash(side, at))
            VEC_PUSH(arena, list, at);
    return (struct siblings){list.items, list.count};
}

static void align(struct aligner *aligner, struct siblings old, struct siblings new) {
    trim_equal_ends(aligner, &old, &new);
    if (old.count && new.count && (old.count > WINDOW || new.count > WINDOW))
        align_long(aligner, old, new);
    else
        align_similar(aligner, old, new);
}

void match_blocks(const struct matching *matching) {
    struct arena *scratch = matching->scratch;
    struct aligner *aligner = arena_resize(scratch, NULL, sizeof *aligner); /* large: not zeroed */
    const struct matched_side *old = &matching->old, *new = &matching->new;
    const struct function *before = old->graph->function, *after = new->graph->function;
    aligner->matching = matching;
    align(aligner, list_siblings(scratch, old, before->first_block, before->end_block),
          list_siblings(scratch, new, after->first_block, after->end_block));
    /* In preorder, so a block has its partner before its children are aligned. */
    for (uint32_t at = after->first_block; at < after->end_block; at++) {
        uint32_t partner = new->whole->block_partners[at];
        if (partner != NO_INDEX)
            align(aligner, list_siblings(scratch, old, partner + 1, block_at(old, partner)->end),
                  list_siblings(scratch, new, at + 1, block_at(new, at)->end));
    }
}
