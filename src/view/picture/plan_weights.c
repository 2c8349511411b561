#include "view/picture/plan_graph.h"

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

highlight_vec highlights_on(const struct plan_weights *weights, enum plan_part part,
                            uint32_t index) {
    uint32_t at =
        weights->overlay ? map_get(&weights->list_of_part, map_pair(part, index)) : NO_INDEX;
    return at == NO_INDEX ? (highlight_vec){0} : weights->lists.items[at];
}

static void index_highlight(struct plan_weights *weights, struct plan_highlight highlight) {
    uint32_t list = map_number(&weights->list_of_part, map_pair(highlight.part, highlight.index));
    if (list == weights->lists.count)
        VEC_PUSH(weights->arena, weights->lists, (highlight_vec){0});
    VEC_PUSH(weights->arena, weights->lists.items[list], highlight);
}

static void add_highlights(const struct plan_weights *weights, struct load *load,
                           enum plan_part part, uint32_t index) {
    highlight_vec highlights = highlights_on(weights, part, index);
    VEC_EACH (highlight, highlights) {
        /* What lost a part has changed; it was not removed. */
        enum graph_mark mark = highlight->mark == MARK_REMOVED ? MARK_CHANGED : highlight->mark;
        float priority = (float)(FOR_HIGHLIGHT + PER_MARK * mark) + PER_HEAT * highlight->heat;
        load->priority = fmaxf(load->priority, priority + load->cost / 8);
        load->heat = fmaxf(load->heat, highlight->heat);
        load->mark = mark > load->mark ? (uint8_t)mark : load->mark;
        load->notable = true;
    }
}

bool operation_is_drawn(const struct plan_weights *weights, uint32_t op, bool all) {
    enum visibility visibility = weights->selection ? weights->selection[op] : OP_IS_SHOWN;
    return visibility != OP_IS_HIDDEN &&
           (all || visibility == OP_IN_FOCUS ||
            !op_is_bookkeeping(&weights->model->plan->ops.items[op]) ||
            highlights_on(weights, PART_OPERATION, op).count);
}

double operation_bytes(const struct plan_weights *weights, uint32_t op) {
    const struct operation *operation = &weights->model->plan->ops.items[op];
    if (!op_needs_memory(weights->model->plan, operation))
        return op_has(operation, OPCODE_MOVES_DATA) ? bytes_of(weights->model, op) : 0;
    struct need need = need_of(weights->model, op);
    return need.at_least && need.bytes <= 0 ? UNKNOWN : need.bytes;
}

static bool is_called(const struct plan_weights *weights, uint32_t op) {
    return weights->calls->nodes[function_of_op(weights->model->plan, op)].reachable;
}

struct load load_of_operation(const struct plan_weights *weights, uint32_t op) {
    struct model *model = weights->model;
    const struct operation *operation = &model->plan->ops.items[op];
    enum visibility visibility = weights->selection ? weights->selection[op] : OP_IS_SHOWN;
    struct load load = {.top = op, .present = visibility != OP_IS_HIDDEN};
    if (!load.present)
        return load;
    if (!op_is_bookkeeping(operation)) {
        const struct program_work *work = plan_work(model);
        enum exec_type exec = exec_of(model, op);
        load.operations = 1;
        load.listed = is_operation(weights->describer, model->plan, op);
        load.elsewhere = exec > EXEC_CP && exec != EXEC_CP_FILE;
        load.exec = load.elsewhere ? exec : EXEC_NONE;
        load.computing = load.elsewhere && is_work(model->plan, op);
        load.large = operation_bytes(weights, op) >= LARGE_BYTES;
        load.notable = load.elsewhere || load.large || op == weights->most_repeated ||
                       work->of_op[op] >= fmax(NOTABLE_WORK, NOTABLE_SHARE * work->in_sequence);
        double doublings = log2(fmax(work->of_op[op], LEAST_WORK) / LEAST_WORK);
        load.cost = (float)fmax(0, doublings + (is_called(weights, op) ? 0 : FOR_NEVER_CALLED));
        load.priority = load.cost + (float)(load.computing * FOR_DISTRIBUTION);
    }
    uint32_t callee = op_class_of(operation) == OP_CALL ? callee_of(model, op) : NO_INDEX;
    /* The way to costly work matters, but less than the work. */
    if (callee != NO_INDEX && is_called(weights, op))
        load.priority = fmaxf(load.priority, weights->reach[callee] - 1);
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
        uint32_t otherwise = block_else(plan, at);
        if (otherwise != NO_INDEX)
            load_add(&load, &weights->blocks[otherwise]);
        weights->blocks[at] = load;
        if (block->kind != BLOCK_ELSE)
            load_add(block->parent == NO_INDEX ? whole : &weights->blocks[block->parent], &load);
    }
    add_highlights(weights, whole, PART_FUNCTION, index);
    const struct call_node *node = &weights->calls->nodes[index];
    weights->reach[index] = whole->priority;
    VEC_RANGE (call, weights->calls->edges, node->first_edge, node->end_edge)
        if (node->reachable)
            weights->reach[index] = fmaxf(weights->reach[index], weights->reach[call->callee]);
}

static void count_paths(struct plan_weights *weights) {
    const struct call_graph *calls = weights->calls;
    weights->paths[weights->model->plan->main] = 1;
    for (uint32_t at = weights->model->plan->functions.count; at-- > 0;) {
        const struct call_node *caller = &calls->nodes[calls->callees_first[at]];
        double paths = weights->paths[calls->callees_first[at]];
        VEC_RANGE (call, calls->edges, caller->first_edge, caller->end_edge) {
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

struct plan_weights *plan_weights_of(struct arena *arena, struct model *model,
                                     const struct plan_overlay *overlay, const uint8_t *selection) {
    const struct plan *plan = model->plan;
    uint32_t functions = plan->functions.count;
    struct plan_weights *weights = NEW_WITH(
        arena, struct plan_weights, .arena = arena, .model = model,
        .flows = NEW_ARRAY(arena, struct dataflow *, functions), .overlay = overlay,
        .selection = selection, .calls = plan_calls(model),
        .describer = describer_create(arena, plan),
        .blocks = NEW_ARRAY(arena, struct load, plan->blocks.count),
        .functions = NEW_ARRAY(arena, struct load, functions),
        .reach = NEW_ARRAY(arena, float, functions), .paths = NEW_ARRAY(arena, double, functions),
        .most_repeated = NO_INDEX, .list_of_part.arena = arena);
    if (overlay)
        VEC_EACH (highlight, overlay->highlights)
            index_highlight(weights, *highlight);
    count_paths(weights);
    for (uint32_t at = 0; at < functions; at++)
        weigh_function(weights, weights->calls->callees_first[at]);
    weights->most_repeated = find_most_repeated(weights);
    if (weights->most_repeated != NO_INDEX) /* what holds it has become notable */
        weigh_function(weights, function_of_op(plan, weights->most_repeated));
    return weights;
}
