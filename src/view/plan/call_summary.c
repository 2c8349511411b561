#include "view/plan/plan_views.h"

#include "view/plan/describe.h"

enum { ROWS_ON_A_SCREEN = 24, OPERATORS_LISTED = 4, NAMES_LISTED = 4 };

struct visit {
    uint32_t function, next_edge;
};

struct tree {
    struct arena *arena;
    struct model *model;
    const struct plan *plan;
    const struct call_graph *calls;
    struct table *table;
    bool *leads_to_work, *listed;
    bool prunes, all;
    ranked_vec tallies; /* the first distributed operation of each operator, and their number */
};

/* Adds up the distributed work in [first, end) by operator. */
static void tally_range(struct tree *tree, uint32_t first, uint32_t end) {
    const struct operation *ops = tree->plan->ops.items;
    for (; first < end; first++) {
        if (!shown_on_spark(tree->model, first))
            continue;
        uint32_t at = 0;
        while (at < smaller(tree->tallies.count, UINT8_MAX) &&
               ops[tree->tallies.items[at].index].opcode != ops[first].opcode)
            at++;
        if (at == tree->tallies.count)
            VEC_PUSH(tree->arena, tree->tallies, (struct ranked){0, first});
        tree->tallies.items[at].weight++;
    }
}

/* The work of blocks [first, end) that is in none of their loops. */
static void tally_outside_loops(struct tree *tree, uint32_t first, uint32_t end) {
    while (first < end) {
        const struct block *block = &tree->plan->blocks.items[first];
        if (!block_is_loop(block))
            tally_range(tree, block->first_op, block->end_op);
        first = block_is_loop(block) ? block->end : first + 1;
    }
}

static void add_work_cells(struct tree *tree, uint32_t loop_depth, const char *note) {
    struct writer *words = writer_to_memory(tree->table->arena);
    uint32_t more = 0, first_op = NO_INDEX;
    VEC_SORT(tree->tallies, heaviest_first);
    VEC_EACH (tally, tree->tallies) {
        first_op = smaller(tally->index, first_op);
        if (VEC_INDEX(tree->tallies, tally) >= OPERATORS_LISTED) {
            more += (uint32_t)tally->weight;
            continue;
        }
        write_text(words, words->length ? ", " : "");
        if (tally->weight > 1)
            write_format(words, "%s ", format_count((int64_t)tally->weight).text);
        write_text(words, plan_text(tree->plan, tree->plan->ops.items[tally->index].opcode));
    }
    if (more)
        write_format(words, " and %u more", more);
    if (words->length)
        write_format(words, " %s", describe_reference(tree->table->arena, tree->model, first_op));
    table_text(tree->table, TONE_PLAIN, loop_depth ? format_count(loop_depth).text : "");
    table_text(tree->table, words->length ? TONE_DISTRIBUTED : TONE_QUIET,
               words->length ? writer_text(words) : note);
    tree->tallies.count = 0;
}

static bool has_room(const struct tree *tree) {
    return tree->all || tree->table->rows.count < ROWS_ON_A_SCREEN;
}

static void list_loops(struct tree *tree, uint32_t function, uint32_t depth) {
    const struct function *owner = &tree->plan->functions.items[function];
    for (uint32_t at = owner->first_block; at < owner->end_block && has_room(tree); at++) {
        const struct block *loop = &tree->plan->blocks.items[at];
        if (!block_is_loop(loop))
            continue;
        tally_range(tree, loop->first_op, loop->end_op);
        tally_outside_loops(tree, at + 1, loop->end);
        if (!tree->tallies.count)
            continue;
        table_branch(tree->table, depth, loop->line);
        table_cell(tree->table, TONE_PLAIN, "%s, %s", block_keyword(loop->kind),
                   source_of_block(tree->model, at).first
                       ? describe_block_briefly(tree->table->arena, tree->model, at)
                       : describe_lines(loop).text);
        TABLE_TEXTS(tree->table, TONE_PLAIN, "", "");
        add_work_cells(tree, tree->calls->nodes[function].loop_depth + loop->loop_depth, "");
    }
}

static void list_function(struct tree *tree, uint32_t index, uint32_t depth) {
    const struct function *function = &tree->plan->functions.items[index];
    const struct call_node *node = &tree->calls->nodes[index];
    struct counts counts = function->counts;
    tree->listed[index] = true;
    table_branch(tree->table, depth, function->line);
    table_cell(tree->table, TONE_STRONG, "%s%s", describe_function(tree->plan, index),
               node->recursive ? " (recursive)" : "");
    table_text(tree->table, TONE_PLAIN, function->undefined ? "?" : format_count(counts.cp).text);
    table_text(tree->table, counts.distributed ? TONE_DISTRIBUTED : TONE_QUIET,
               function->undefined ? "?" : format_count(counts.distributed).text);
    tally_outside_loops(tree, function->first_block, function->end_block);
    add_work_cells(tree, node->loop_depth,
                   function->undefined  ? "not in the dump"
                   : function->external ? "external"
                                        : "");
    list_loops(tree, index, depth + 1);
}

static void list_tree(struct tree *tree) {
    VEC(struct visit) path = {0};
    uint32_t root = tree->plan->main;
    list_function(tree, root, 0);
    VEC_PUSH(tree->arena, path, (struct visit){root, tree->calls->nodes[root].first_edge});
    while (path.count && has_room(tree)) {
        struct visit *visit = &VEC_LAST(path);
        if (visit->next_edge == tree->calls->nodes[visit->function].end_edge) {
            path.count--;
            continue;
        }
        const struct call_edge *edge = &tree->calls->edges.items[visit->next_edge++];
        if (tree->prunes && (!tree->leads_to_work[edge->callee] || tree->listed[edge->callee]))
            continue;
        if (!tree->listed[edge->callee]) {
            list_function(tree, edge->callee, path.count);
            VEC_PUSH(tree->arena, path,
                     (struct visit){edge->callee, tree->calls->nodes[edge->callee].first_edge});
        } else if (edge->callee != edge->caller) {
            table_branch(tree->table, path.count, tree->plan->functions.items[edge->callee].line);
            table_cell(tree->table, TONE_QUIET, "%s (above)",
                       describe_function(tree->plan, edge->callee));
        }
    }
}

/* Cycles need a second pass, since a function may come before a callee that has work. */
static void find_work(struct tree *tree) {
    const struct plan *plan = tree->plan;
    for (uint32_t turn = 0; turn < 2 * plan->functions.count; turn++) {
        uint32_t at = tree->calls->callees_first[turn % plan->functions.count];
        const struct function *function = &plan->functions.items[at];
        const struct call_node *node = &tree->calls->nodes[at];
        tree->leads_to_work[at] |= !function->unoptimized && function->counts.printed_distributed;
        VEC_RANGE (edge, tree->calls->edges, node->first_edge, node->end_edge)
            tree->leads_to_work[at] |= tree->leads_to_work[edge->callee];
    }
}

static void note_the_rest(struct document *document, const struct tree *tree) {
    const struct plan *plan = tree->plan;
    struct writer *uncalled = writer_to_memory(tree->arena);
    uint32_t hidden = 0, hidden_work = 0, uncalled_count = 0;
    for (uint32_t at = 0; at < plan->functions.count; at++) {
        const struct function *function = &plan->functions.items[at];
        if (tree->listed[at] || function->unoptimized)
            continue;
        uint32_t work = function->counts.distributed;
        if (tree->calls->nodes[at].reachable) {
            hidden++;
            hidden_work += work;
        } else if (uncalled_count++ < NAMES_LISTED || tree->all) {
            write_format(uncalled, "%s%s", uncalled->length ? ", " : "",
                         describe_function(plan, at));
            if (work)
                write_format(uncalled, " (%s distributed)", format_count(work).text);
        }
    }
    if (hidden)
        document_text(document, TONE_QUIET, "%s, with %s distributed %s",
                      describe_more(document->arena, hidden, "function"),
                      hidden_work ? format_count(hidden_work).text : "no",
                      name_operations(plan, hidden_work));
    if (uncalled_count > NAMES_LISTED && !tree->all)
        write_format(uncalled, " and %s more", format_count(uncalled_count - NAMES_LISTED).text);
    if (uncalled_count)
        document_text(document, TONE_PLAIN, "Not called statically: %s", writer_text(uncalled));
}

void describe_calls(struct document *document, struct model *model, bool all) {
    struct table *table = TABLE_BEGIN(document, {"calls", COLUMN_CODE}, {"local", COLUMN_NUMBER},
                                      {"distributed", COLUMN_NUMBER}, {"loop depth", COLUMN_NUMBER},
                                      {"distributed work", COLUMN_CODE});
    struct arena *arena = arena_child(document->arena);
    struct tree tree = {arena,
                        model,
                        model->plan,
                        plan_calls(model),
                        table,
                        .leads_to_work = NEW_ARRAY(arena, bool, model->plan->functions.count),
                        .listed = NEW_ARRAY(arena, bool, model->plan->functions.count),
                        .all = all};
    uint32_t reachable_edges = 0;
    VEC_EACH (edge, tree.calls->edges)
        reachable_edges += tree.calls->nodes[edge->caller].reachable;
    find_work(&tree);
    tree.prunes =
        !all && reachable_edges > ROWS_ON_A_SCREEN * 2 / 3 && tree.leads_to_work[model->plan->main];
    list_tree(&tree);
    table_finish(tree.table);
    note_the_rest(document, &tree);
    arena_destroy(arena);
}
