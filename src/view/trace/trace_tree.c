/* A trace's call tree as a table. It is indented only where it forks, since real stacks are too
 * deep for a step per call. */
#include "base/text.h"
#include "base/units.h"
#include "view/trace/trace_view.h"

#define MINOR_SHARE 0.02

enum { TREE_WIDTH = 70, WIDEST_NAME = 64, NARROWEST_NAME = 24, INDENT = 3, SHORTEST_ELISION = 3 };

struct tree_table {
    struct table *table;
    const struct trace_calls *calls;
    bool all;
    double least_ns;
    uint32_t *major_callees; /* of each node */
    uint32_t *level;         /* of each node that has been passed */
};

static bool is_major(const struct tree_table *tree, const struct tree_node *node) {
    return node->inclusive.ns > 0 && node->inclusive.ns >= tree->least_ns;
}

static bool is_only_callee(const struct tree_table *tree, const struct tree_node *node) {
    return node->parent != NO_INDEX && tree->major_callees[node->parent] == 1;
}

/* Whether the node merely hands its time on to the next one. */
static bool passes_through(const struct tree_table *tree, uint32_t index) {
    const struct tree_node *node = &tree->calls->tree.items[index];
    return !tree->all && is_only_callee(tree, node) && tree->major_callees[index] == 1 &&
           node->inclusive.ns - node[1].inclusive.ns < tree->least_ns / 2;
}

static void put_node(const struct tree_table *tree, uint32_t index) {
    const struct tree_node *node = &tree->calls->tree.items[index];
    const struct trace *trace = tree->calls->times->trace;
    const struct procedure *procedure = procedure_of(trace, node->frame);
    struct table *table = tree->table;
    bool continues = is_only_callee(tree, node);
    const char *before = continues ? "↳ " : "";
    const char *after =
        trace->frames.items[node->frame].inlined && !procedure->is_placeholder ? " (inlined)" : "";
    size_t indent = (size_t)tree->level[index] * INDENT;
    size_t width = indent + NARROWEST_NAME < TREE_WIDTH ? TREE_WIDTH - indent : NARROWEST_NAME;
    width = (width < WIDEST_NAME ? width : WIDEST_NAME) - text_width(before) - strlen(after);
    (continues || node->parent == NO_INDEX ? table_row : table_branch)(table, tree->level[index],
                                                                       0);
    table_cell(table, procedure->activity == ACTIVITY_WAITING ? TONE_NOTE : TONE_PLAIN, "%s%s%s",
               before, fit_name(table->arena, procedure->name, width), after);
    table_text(table, TONE_PLAIN, format_seconds(to_seconds(node->inclusive.ns)).text);
    table_text(table, TONE_PLAIN,
               format_percent(share_of_total(tree->calls, node->inclusive.ns)).text);
    if (node->self.ns >= tree->least_ns / 20 && node->self.ns > 0)
        table_text(table, TONE_STRONG,
                   format_percent(share_of_total(tree->calls, node->self.ns)).text);
}

/* Returns how many nodes the row stands for. */
static uint32_t put_row(struct tree_table *tree, uint32_t index) {
    const struct tree_node *node = &tree->calls->tree.items[index];
    uint32_t level =
        node->parent == NO_INDEX ? 0 : tree->level[node->parent] + !is_only_callee(tree, node);
    uint32_t passed = 0;
    tree->level[index] = level;
    while (passes_through(tree, index + passed))
        tree->level[index + passed++] = level;
    /* The first call is shown all the same: it is the one that the caller's source names. */
    put_node(tree, index);
    if (passed <= SHORTEST_ELISION)
        return 1;
    table_row(tree->table, level, 0);
    table_cell(tree->table, TONE_QUIET, "↳ … %s calls", format_count(passed - 1).text);
    return passed;
}

void describe_call_tree(struct document *document, const struct trace_calls *calls, bool all) {
    static const struct column columns[] = {{"procedure", COLUMN_CODE},
                                            {"inclusive", COLUMN_NUMBER},
                                            {"", COLUMN_NUMBER},
                                            {"self", COLUMN_NUMBER}};
    document_heading(document, 2,
                     all ? "Call tree" : "Call tree, down to 2%% (--all for the rest)");
    struct table *table = table_begin(document, columns, COUNT_OF(columns));
    struct tree_table tree = {.table = table,
                              .calls = calls,
                              .all = all,
                              .least_ns = all ? 0 : calls->total_ns * MINOR_SHARE,
                              .major_callees = NEW_ARRAY(table->arena, uint32_t, calls->tree.count),
                              .level = NEW_ARRAY(table->arena, uint32_t, calls->tree.count)};
    VEC_EACH (node, calls->tree)
        if (node->parent != NO_INDEX && is_major(&tree, node))
            tree.major_callees[node->parent]++;
    for (uint32_t at = 0; at < calls->tree.count;)
        at = is_major(&tree, &calls->tree.items[at]) ? at + put_row(&tree, at)
                                                     : calls->tree.items[at].end;
    table_finish(table);
}

stack_frames trace_stacks(struct arena *arena, const struct trace_times *times) {
    const struct trace_calls *calls = sum_calls(arena, times, false);
    stack_frames frames = {0};
    VEC_EACH (node, calls->tree)
        VEC_PUSH(arena, frames,
                 (struct stack_frame){.name = procedure_of(times->trace, node->frame)->name,
                                      .depth = node->depth,
                                      .self_ns = node->self.ns});
    return frames;
}
