/* Chooses the items. All of a plan fits unless it is huge; then the lines that the answer names
 * come first, then findings and distributed work, then the program from its start. */
#include "view/explorer/explorer.h"

#include "analysis/run/run.h"
#include "view/memory/memory_view.h"
#include "view/record/record_view.h"

/* A wanted operation brings so many of its neighbours on each side. */
enum { CONTEXT_OPS = 40 };
#define HEATED_SHARE 0.02

/* The main program, what it calls level by level, then the functions that nothing calls. */
static index_vec functions_by_distance(const struct explorer *explorer) {
    struct model *model = explorer->model;
    const struct call_graph *calls = plan_calls(model);
    bool *listed = NEW_ARRAY(explorer->arena, bool, model->plan->functions.count);
    index_vec order = {0};
    VEC_PUSH(explorer->arena, order, model->plan->main);
    listed[model->plan->main] = true;
    for (uint32_t at = 0; at < order.count; at++) {
        const struct call_node *caller = &calls->nodes[order.items[at]];
        VEC_RANGE (edge, calls->edges, caller->first_edge, caller->end_edge) {
            if (!listed[edge->callee])
                VEC_PUSH(explorer->arena, order, edge->callee);
            listed[edge->callee] = true;
        }
    }
    for (uint32_t function = 0; function < model->plan->functions.count; function++)
        if (!listed[function] && !model->plan->functions.items[function].unoptimized)
            VEC_PUSH(explorer->arena, order, function);
    return order;
}

struct choice {
    const struct plan *plan;
    bool *functions, *blocks, *ops;
    int64_t room;
};

/* These never become items, so they take no room. */
static bool is_never_shown(const struct operation *op) {
    return op_class_of(op) == OP_DECLARE || op_class_of(op) == OP_FREE;
}

static void choose(struct choice *choice, bool *flag) {
    choice->room -= !*flag;
    *flag = true;
}

static void choose_block(struct choice *choice, uint32_t block) {
    const struct block *blocks = choice->plan->blocks.items;
    choose(choice, &choice->functions[blocks[block].function]);
    for (; block != NO_INDEX && !choice->blocks[block]; block = blocks[block].parent)
        choose(choice, &choice->blocks[block]);
}

static void choose_ops(struct choice *choice, uint32_t first, uint32_t end) {
    for (uint32_t op = first; op < end && choice->room > 0; op++)
        if (!is_never_shown(&choice->plan->ops.items[op]))
            choose(choice, &choice->ops[op]);
}

/* Only while more than `reserve` is left. */
static void choose_around(struct choice *choice, uint32_t op, int64_t reserve) {
    uint32_t index = choice->plan->ops.items[op].block;
    const struct block *block = &choice->plan->blocks.items[index];
    if (choice->room <= reserve || choice->plan->functions.items[block->function].unoptimized)
        return;
    choose_block(choice, index);
    if (op < block->end_op)
        choose_ops(choice, op - block->first_op > CONTEXT_OPS ? op - CONTEXT_OPS : block->first_op,
                   block->end_op - op > CONTEXT_OPS ? op + CONTEXT_OPS : block->end_op);
}

static void choose_function(struct choice *choice, uint32_t index) {
    const struct function *function = &choice->plan->functions.items[index];
    if (choice->room <= 0)
        return;
    choose(choice, &choice->functions[index]);
    for (uint32_t at = function->first_block; at < function->end_block && choice->room > 0; at++) {
        choose_block(choice, at);
        choose_ops(choice, choice->plan->blocks.items[at].first_op,
                   choice->plan->blocks.items[at].end_op);
    }
}

static struct choice choose_items(const struct explorer *explorer, index_vec lines,
                                  index_vec functions) {
    struct model *model = explorer->model;
    struct choice choice = {
        model->plan, NEW_ARRAY(explorer->arena, bool, model->plan->functions.count),
        NEW_ARRAY(explorer->arena, bool, model->plan->blocks.count),
        NEW_ARRAY(explorer->arena, bool, model->plan->ops.count), MAX_EXPLORER_ITEMS};
    choose(&choice, &choice.functions[model->plan->main]);
    if (explorer->failed_op != NO_INDEX)
        choose_around(&choice, explorer->failed_op, 0);
    if (plan_memory(model)->peak.op != NO_INDEX)
        choose_around(&choice, plan_memory(model)->peak.op, 0);
    VEC_EACH (line, lines) {
        uint32_t op = VEC_FIRST_FROM(model->plan->ops, line, *line);
        if (op < model->plan->ops.count)
            choose_around(&choice, op, MAX_EXPLORER_ITEMS * 6 / 10);
    }
    VEC_EACH (finding, explorer->findings)
        if (model_plan(finding->model) == model->plan)
            choose_around(&choice, finding->op, MAX_EXPLORER_ITEMS * 5 / 10);
    for (uint32_t op = 0; op < model->plan->ops.count; op++)
        if (exec_is_distributed(exec_of(model, op)))
            choose_around(&choice, op, MAX_EXPLORER_ITEMS * 4 / 10);
    VEC_EACH (function, functions)
        choose_function(&choice, *function);
    return choice;
}

static uint32_t add_item(struct explorer *explorer, struct explorer_item item) {
    VEC_PUSH(explorer->arena, explorer->items, item);
    return explorer->items.count - 1;
}

static void extend_item(struct explorer_item *item, uint32_t last_line, bool partial) {
    item->last_line = last_line > item->last_line ? last_line : item->last_line;
    item->partial |= partial;
}

static void add_operations(struct explorer *explorer, const struct choice *choice, uint32_t item) {
    const struct plan *plan = explorer->model->plan;
    const struct block *block = &plan->blocks.items[explorer->items.items[item].index];
    for (uint32_t op = block->first_op; op < block->end_op; op++) {
        extend_item(&explorer->items.items[item], plan->ops.items[op].line,
                    !choice->ops[op] && !op_is_bookkeeping(&plan->ops.items[op]));
        if (!choice->ops[op] || !op_is_shown(explorer->describer, op))
            continue;
        enum item_kind kind =
            op_is_bookkeeping(&plan->ops.items[op]) ? ITEM_ASSIGNMENT : ITEM_OPERATION;
        explorer->item_of_op[op] = add_item(explorer, (struct explorer_item){kind, op, item});
    }
    if (block->end_exit > block->first_exit)
        extend_item(&explorer->items.items[item], plan->ops.items[block->end_exit - 1].line, false);
}

/* The sibling blocks in [first, end), with all they hold. */
static void add_blocks(struct explorer *explorer, const struct choice *choice, uint32_t parent,
                       uint32_t first, uint32_t end) {
    for (uint32_t at = first; at < end; at = explorer->model->plan->blocks.items[at].end) {
        const struct block *block = &explorer->model->plan->blocks.items[at];
        if (!choice->blocks[at]) {
            explorer->items.items[parent].partial = true;
            continue;
        }
        uint32_t item = add_item(
            explorer, (struct explorer_item){ITEM_BLOCK, at, parent, .last_line = block->line});
        explorer->item_of_block[at] = item;
        add_operations(explorer, choice, item);
        add_blocks(explorer, choice, item, at + 1, block->end);
        extend_item(&explorer->items.items[parent], explorer->items.items[item].last_line,
                    explorer->items.items[item].partial);
    }
}

static void add_function(struct explorer *explorer, const struct choice *choice, uint32_t index) {
    const struct function *function = &explorer->model->plan->functions.items[index];
    if (!choice->functions[index]) {
        explorer->partial = true;
        return;
    }
    uint32_t item = add_item(explorer, (struct explorer_item){ITEM_FUNCTION, index, NO_INDEX,
                                                              .last_line = function->line});
    explorer->item_of_function[index] = item;
    add_blocks(explorer, choice, item, function->first_block, function->end_block);
    explorer->partial |= explorer->items.items[item].partial;
}

/* What a run says of the plan's operations: which one failed, and which took the time. */

static void highlight(struct explorer *explorer, struct plan_overlay *overlay, uint32_t op,
                      enum graph_mark mark, const char *note) {
    VEC_PUSH(explorer->arena, overlay->highlights,
             (struct plan_highlight){PART_OPERATION, op, .mark = mark, .note = note});
    if (mark == MARK_FAILED)
        explorer->failed_op = op;
}

static void highlight_error(struct explorer *explorer, struct plan_overlay *overlay,
                            const struct run *run) {
    const struct failure_site *site = find_failure_site(explorer->arena, run, false);
    if (!site || site->model->plan != explorer->model->plan)
        return;
    explorer->failure_line = run->error->line;
    highlight(explorer, overlay, site->op, MARK_FAILED,
              site->is_exact ? NULL : "the best match, a guess");
    VEC_EACH (step, site->inputs)
        if (step->op != NO_INDEX && (step->depth == 0 || step->loses_size))
            highlight(explorer, overlay, step->op, MARK_FOCUS,
                      step->depth ? "size unknown from here" : "an input of what failed");
}

/* Time is known by line, so it goes to the operation that stands for the line. */
static void highlight_record(struct explorer *explorer, struct plan_overlay *overlay) {
    struct model *model = explorer->model;
    const struct line_times *times = plan_times(model, true);
    uint32_t stopped = times->record->state == RUN_FAILED ? stopped_operation(model) : NO_INDEX;
    if (stopped != NO_INDEX)
        highlight(explorer, overlay, stopped, MARK_FAILED, times->record->stop.message);
    overlay->title = record_title(explorer->arena, times);
    overlay->heat_meaning = "measured time of its line";
    VEC_EACH (line, times->lines) {
        const struct line_facts *facts = line_at(model, line->location);
        double share = share_of_time(times, line->seconds);
        uint32_t lead = facts && share >= HEATED_SHARE ? lead_of_line(model, facts) : NO_INDEX;
        if (lead == NO_INDEX)
            continue;
        highlight(explorer, overlay, lead, MARK_NONE,
                  arena_format(explorer->arena, "its line took %s, %s",
                               format_seconds(line->seconds).text, format_percent(share).text));
        VEC_LAST(overlay->highlights).heat = (float)share;
    }
}

/* May be NULL. Sets `failed_op`. */
static const struct plan_overlay *overlay_of(struct explorer *explorer) {
    if (explorer->subject.overlay)
        return explorer->subject.overlay;
    struct plan_overlay *overlay = NEW(explorer->arena, struct plan_overlay);
    run_vec runs = find_runs(explorer->arena, explorer->subject.dump);
    VEC_EACH (run, runs)
        if (run_plan(run) == explorer->model->plan && run->error)
            highlight_error(explorer, overlay, run);
    if (plan_record(explorer->model->plan))
        highlight_record(explorer, overlay);
    return overlay->highlights.count || overlay->title ? overlay : NULL;
}

struct explorer *explorer_create(struct arena *arena, struct subject subject, index_vec lines) {
    struct model *model = subject.section->model;
    struct explorer *explorer =
        NEW_WITH(arena, struct explorer, .arena = arena, .subject = subject, .model = model,
                 .failed_op = NO_INDEX, .describer = literal_describer_create(arena, model->plan),
                 .findings = find_findings(arena, subject.dump, subject.ignored_findings),
                 .item_of_function = arena_indices(arena, model->plan->functions.count),
                 .item_of_block = arena_indices(arena, model->plan->blocks.count),
                 .item_of_op = arena_indices(arena, model->plan->ops.count));
    explorer->weights = plan_weights_of(arena, model, overlay_of(explorer), NULL);
    index_vec functions = functions_by_distance(explorer);
    struct choice choice = choose_items(explorer, lines, functions);
    VEC_EACH (function, functions)
        add_function(explorer, &choice, *function);
    explorer_count(explorer);
    return explorer;
}

static const struct exploration *explore(struct document *document) {
    struct arena *arena = document->arena;
    const struct chart *memory = memory_chart(arena, document->subject.section->model);
    struct explorer *explorer = explorer_create(arena, document->subject, document->lines);
    explorer_draw(explorer);
    return NEW_WITH(arena, struct exploration, explorer_json(explorer), memory, explorer->graphs);
}

struct document *make_explorable(struct document *document) {
    document->explore = explore;
    return document;
}
