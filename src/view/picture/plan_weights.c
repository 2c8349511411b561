#include "view/picture/plan_weights.h"

#include <math.h>

#include "view/plan/sizes.h"

/* A cost is in doublings of the estimated work. */
enum {
    FOR_NEVER_CALLED = -12,
    /* These change the order of opening alone. */
    FOR_DISTRIBUTION = 6,
    FOR_HIGHLIGHT = 200,
    PER_MARK = 20,
    PER_HEAT = 100,
    FOR_FOCUS = 800,
};

#define LEAST_WORK 1e-9
#define NOTABLE_WORK 1.0 /* with that share of the program's */
#define NOTABLE_SHARE 0.1
#define LARGE_BYTES (64 * MEGABYTE)

const struct plan_highlight *highlight_first(const struct plan_weights *weights,
                                             enum plan_part part, uint32_t index) {
    uint32_t at =
        weights->overlay ? map_get(&weights->first_highlight, map_pair(part, index)) : NO_INDEX;
    return at == NO_INDEX ? NULL : &weights->overlay->highlights.items[at];
}

const struct plan_highlight *highlight_next(const struct plan_weights *weights,
                                            const struct plan_highlight *highlight) {
    uint32_t at = weights->next_highlight[highlight - weights->overlay->highlights.items];
    return at == NO_INDEX ? NULL : &weights->overlay->highlights.items[at];
}

static void index_highlights(struct arena *arena, struct plan_weights *weights) {
    const struct plan_overlay *overlay = weights->overlay;
    weights->first_highlight.arena = arena;
    weights->next_highlight = arena_indices(arena, overlay->highlights.count);
    for (uint32_t at = overlay->highlights.count; at-- > 0;) {
        struct plan_highlight highlight = overlay->highlights.items[at];
        if (highlight.mark == MARK_REMOVED && highlight.part == PART_OPERATION) {
            highlight.part = PART_BLOCK;
            highlight.index = weights->model->plan->ops.items[highlight.index].block;
        }
        uint64_t key = map_pair(highlight.part, highlight.index);
        weights->next_highlight[at] = map_get(&weights->first_highlight, key);
        map_put(&weights->first_highlight, key, at);
    }
}

static void add_highlights(const struct plan_weights *weights, struct load *load,
                           enum plan_part part, uint32_t index) {
    for (const struct plan_highlight *highlight = highlight_first(weights, part, index); highlight;
         highlight = highlight_next(weights, highlight)) {
        /* What lost a part has changed; it was not removed. */
        enum graph_mark mark = highlight->mark == MARK_REMOVED ? MARK_CHANGED : highlight->mark;
        float priority = (float)(FOR_HIGHLIGHT + PER_MARK * mark) + PER_HEAT * highlight->heat;
        load->priority = fmaxf(load->priority, priority + load->cost / 8);
        load->heat = fmaxf(load->heat, highlight->heat);
        load->mark = mark > load->mark ? (uint8_t)mark : load->mark;
        load->notable = true;
    }
}

double operation_bytes(const struct plan_weights *weights, uint32_t op) {
    const struct operation *operation = &weights->model->plan->ops.items[op];
    if (!op_needs_memory(weights->model->plan, operation)) {
        return op_has(operation, OPCODE_MOVES_DATA) ? bytes_of(weights->model, op) : 0;
    }
    struct need need = need_of(weights->model, op);
    return need.at_least && need.bytes <= 0 ? UNKNOWN : need.bytes;
}

static float cost_of(const struct plan_weights *weights, uint32_t op) {
    bool is_called = weights->calls->nodes[function_of_op(weights->model->plan, op)].reachable;
    double work = fmax(plan_work(weights->model)->of_op[op], LEAST_WORK);
    return (float)fmax(0, log2(work / LEAST_WORK) + (is_called ? 0 : FOR_NEVER_CALLED));
}

static bool does_much_work(struct model *model, uint32_t op) {
    const struct program_work *work = plan_work(model);
    return work->of_op[op] >= fmax(NOTABLE_WORK, NOTABLE_SHARE * work->in_sequence);
}

struct load load_of_operation(const struct plan_weights *weights, uint32_t op) {
    const struct operation *operation = &weights->model->plan->ops.items[op];
    enum visibility visibility = weights->selection ? weights->selection[op] : OP_IS_SHOWN;
    struct load load = {.top = op, .present = visibility != OP_IS_HIDDEN};
    if (!load.present)
        return load;
    if (!op_is_bookkeeping(operation)) {
        double bytes = operation_bytes(weights, op);
        load.operations = 1;
        load.listed = is_operation(weights->describer, weights->model->plan, op);
        enum exec_type exec = exec_of(weights->model, op);
        load.elsewhere = exec > EXEC_CP && exec != EXEC_CP_FILE;
        load.exec = load.elsewhere ? exec : EXEC_NONE;
        load.computing = load.elsewhere && is_work(weights->model->plan, op);
        load.large = bytes >= LARGE_BYTES;
        load.notable = load.elsewhere || load.large || op == weights->most_repeated ||
                       does_much_work(weights->model, op);
        load.cost = cost_of(weights, op);
        load.priority = load.cost + (float)(load.computing * FOR_DISTRIBUTION);
    }
    uint32_t callee = op_class_of(operation) == OP_CALL ? callee_of(weights->model, op) : NO_INDEX;
    uint32_t caller = callee == NO_INDEX
                          ? NO_INDEX
                          : weights->model->plan->blocks.items[operation->block].function;
    if (callee != NO_INDEX &&
        weights->calls->nodes[caller]
            .reachable) /* the way to costly work matters, but less than the work */
        load.priority = fmaxf(load.priority, weights->reach[callee] - 1);
    if (weights->overlay)
        add_highlights(weights, &load, PART_OPERATION, op);
    if (visibility == OP_IN_FOCUS) {
        load.priority += FOR_FOCUS;
        load.mark = load.mark > MARK_FOCUS ? load.mark : MARK_FOCUS;
        load.notable = true;
    }
    return load;
}

void load_add(struct load *sum, const struct load *part) {
    bool costlier = part->operations && (!sum->operations || part->cost > sum->cost);
    if (part->elsewhere && (costlier || !sum->elsewhere))
        sum->exec = part->exec;
    if (costlier) {
        sum->cost = part->cost;
        sum->top = part->top;
    }
    sum->priority = part->priority > sum->priority ? part->priority : sum->priority;
    sum->heat = part->heat > sum->heat ? part->heat : sum->heat;
    sum->mark = part->mark > sum->mark ? part->mark : sum->mark;
    sum->operations += part->operations;
    sum->listed += part->listed;
    sum->elsewhere += part->elsewhere;
    sum->computing += part->computing;
    sum->large |= part->large;
    sum->loops += part->loops;
    sum->present |= part->present;
    sum->notable |= part->notable;
}

struct load load_of_operations(const struct plan_weights *weights, uint32_t first, uint32_t end) {
    struct load sum = {.present = !weights->selection};
    bool is_plain = !weights->selection && !weights->overlay;
    for (uint32_t op = first; op < end; op++) {
        if (is_plain && op_is_bookkeeping(&weights->model->plan->ops.items[op]))
            continue;
        struct load load = load_of_operation(weights, op);
        load_add(&sum, &load);
    }
    return sum;
}

/* Children follow their parents, and an ELSE its IF, so backward each is complete before its use.
 */
static void weigh_function(struct plan_weights *weights, uint32_t index) {
    const struct plan *plan = weights->model->plan;
    const struct function *function = &plan->functions.items[index];
    struct load *whole = &weights->functions[index];
    *whole = (struct load){.present = !weights->selection};
    for (uint32_t at = function->first_block; at < function->end_block; at++)
        weights->blocks[at] = (struct load){0};
    for (uint32_t at = function->end_block; at-- > function->first_block;) {
        const struct block *block = &plan->blocks.items[at];
        struct load load = load_of_operations(weights, block->first_op, block->end_op);
        load_add(&load, &weights->blocks[at]);
        load.loops += load.present && block_is_loop(block);
        add_highlights(weights, &load, PART_BLOCK, at);
        uint32_t otherwise = block->kind == BLOCK_IF ? block_else(plan, at) : NO_INDEX;
        if (otherwise != NO_INDEX)
            load_add(&load, &weights->blocks[otherwise]);
        weights->blocks[at] = load;
        if (block->kind != BLOCK_ELSE)
            load_add(block->parent == NO_INDEX ? whole : &weights->blocks[block->parent], &load);
    }
    add_highlights(weights, whole, PART_FUNCTION, index);
    const struct call_node *node = &weights->calls->nodes[index];
    weights->reach[index] = whole->priority;
    for (uint32_t edge = node->first_edge; node->reachable && edge < node->end_edge; edge++)
        weights->reach[index] =
            fmaxf(weights->reach[index], weights->reach[weights->calls->edges.items[edge].callee]);
}

static void count_paths(struct plan_weights *weights) {
    const struct call_graph *calls = weights->calls;
    weights->paths[weights->model->plan->main] = 1;
    for (uint32_t at = weights->model->plan->functions.count; at-- > 0;) {
        const struct call_node *caller = &calls->nodes[calls->callees_first[at]];
        double paths = weights->paths[calls->callees_first[at]];
        for (uint32_t edge = caller->first_edge; edge < caller->end_edge; edge++) {
            const struct call_edge *call = &calls->edges.items[edge];
            double *known = &weights->paths[call->callee];
            *known = call->on_cycle ? fmax(*known, paths)
                                    : fmin(MANY_PATHS, *known + paths * fmax(call->sites, 1));
        }
    }
}

static uint32_t find_most_repeated(const struct plan_weights *weights) {
    struct model *model = weights->model;
    struct load whole = {0};
    for (uint32_t function = 0; function < model->plan->functions.count; function++)
        if (!model->plan->functions.items[function].unoptimized)
            load_add(&whole, &weights->functions[function]);
    if (whole.notable || !whole.operations)
        return NO_INDEX;
    uint32_t function = function_of_op(model->plan, whole.top);
    bool repeats = loops_around(model, whole.top) > 0 || weights->paths[function] > 1;
    return repeats ? whole.top : NO_INDEX;
}

struct plan_weights *plan_weights_within(struct arena *arena, struct model *model,
                                         const struct plan_overlay *overlay,
                                         const uint8_t *selection) {
    struct plan_weights *weights = NEW_WITH(
        arena, struct plan_weights, .arena = arena,
        .flows = NEW_ARRAY(arena, struct dataflow *, model->plan->functions.count), .model = model,
        .overlay = overlay, .selection = selection, .calls = plan_calls(model),
        .describer = describer_create(arena, model->plan),
        .blocks = NEW_ARRAY(arena, struct load, model->plan->blocks.count),
        .functions = NEW_ARRAY(arena, struct load, model->plan->functions.count),
        .paths = NEW_ARRAY(arena, double, model->plan->functions.count), .most_repeated = NO_INDEX,
        .reach = NEW_ARRAY(arena, float, model->plan->functions.count));
    if (overlay)
        index_highlights(arena, weights);
    count_paths(weights);
    for (uint32_t at = 0; at < model->plan->functions.count; at++)
        weigh_function(weights, weights->calls->callees_first[at]);
    weights->most_repeated = find_most_repeated(weights);
    if (weights->most_repeated != NO_INDEX) { /* what holds it has become notable */
        uint32_t function =
            model->plan->blocks.items[model->plan->ops.items[weights->most_repeated].block]
                .function;
        weigh_function(weights, function);
    }
    return weights;
}

struct plan_weights *plan_weights_of(struct arena *arena, struct model *model,
                                     const struct plan_overlay *overlay) {
    return plan_weights_within(arena, model, overlay, NULL);
}
