#include "analysis/memory/driver_memory.h"

#include <math.h>

#include "analysis/memory/memory_walk.h"

static struct memory_walk *start_walk(struct arena *arena, struct driver_memory *memory,
                                      const struct call_graph *calls, enum memory_detail detail) {
    const struct plan *plan = memory->plan;
    struct arena *scratch = arena_child(arena);
    struct memory_walk *walk = NEW(scratch, struct memory_walk);
    *walk = (struct memory_walk){
        .arena = scratch,
        .result_arena = arena,
        .plan = plan,
        .calls = calls,
        .memory = memory,
        .records.flags = NEW_ARRAY(arena, uint8_t, plan->ops.count),
        .functions = NEW_ARRAY(scratch, struct function_memory, plan->functions.count),
        .parameter_index.arena = scratch,
        .result_index.arena = scratch,
        .transfer_index.arena = scratch,
        .parfor_index.arena = scratch,
        .repeated = NEW_ARRAY(scratch, uint32_t, plan->blocks.count),
    };
    values_init(&walk->live, scratch, plan);
    if (detail == MEMORY_FULL)
        walk->records.live = NEW_ARRAY(scratch, double, plan->ops.count);
    if (!plan->is_hops) {
        walk->records.needs = NEW_ARRAY(arena, double, plan->ops.count);
        walk->declaration = arena_indices(scratch, plan->symbols.entries.count);
        walk->scalar_in = NEW_ARRAY(scratch, uint32_t, plan->symbols.entries.count);
        return walk;
    }
    walk->steps = (struct hop_steps){.arena = scratch, .plan = plan};
    walk->lifetimes = lifetimes_create(scratch, &walk->steps);
    return walk;
}

struct visit {
    uint32_t function, next_edge;
};

/* Callees first, found from the main program in the order of the calls. So neither the call at
 * which a recursion is cut nor a function's first call depends on the order of printing. */
static void order_callees_first(struct memory_walk *walk) {
    const struct call_graph *calls = walk->calls;
    uint32_t count = walk->plan->functions.count;
    bool *seen = NEW_ARRAY(walk->arena, bool, count);
    VEC(struct visit) stack = {0};
    walk->first_call = arena_indices(walk->arena, count);
    for (uint32_t i = 0; i <= count; i++) {
        uint32_t root = i ? calls->callees_first[count - i] : walk->plan->main;
        if (!seen[root])
            VEC_PUSH(walk->arena, stack, (struct visit){root, calls->nodes[root].first_edge});
        seen[root] = true;
        while (stack.count) {
            struct visit *top = &VEC_LAST(stack);
            if (top->next_edge == calls->nodes[top->function].end_edge) {
                VEC_PUSH(walk->arena, walk->order, top->function);
                stack.count--;
                continue;
            }
            const struct call_edge *edge = &calls->edges.items[top->next_edge++];
            if (seen[edge->callee] || edge->first_site == NO_INDEX)
                continue;
            seen[edge->callee] = true;
            walk->first_call[edge->callee] = edge->first_site;
            VEC_PUSH(walk->arena, stack,
                     (struct visit){edge->callee, calls->nodes[edge->callee].first_edge});
        }
    }
}

/* The needs of instructions. */

static struct need parameter_size(const struct parameter *parameter) {
    return parameter->passed ? parameter->size : (struct need){.at_least = parameter->is_matrix};
}

/* Sizes flow from callers to callees, against the order of the walk. */
static void add_parameters_to_needs(struct memory_walk *walk) {
    struct parameter *parameters = walk->parameters.items;
    for (uint32_t i = walk->plan->functions.count; i-- > 0;) {
        const struct function_memory *caller = &walk->functions[walk->order.items[i]];
        for (uint32_t a = caller->first_argument; a < caller->end_argument; a++) {
            const struct argument *argument = &walk->arguments.items[a];
            struct need size = argument->source == NO_INDEX
                                   ? argument->size
                                   : parameter_size(&parameters[argument->source]);
            struct parameter *target = &parameters[argument->target];
            target->size.bytes = fmax(target->size.bytes, size.bytes);
            target->size.at_least |= size.at_least;
            target->passed = true;
        }
    }
    VEC_EACH (use, walk->parameter_uses) {
        struct need size = parameter_size(&parameters[use->parameter]);
        walk->records.needs[use->op] += size.bytes;
        if (size.at_least)
            walk->records.flags[use->op] |= RECORD_AT_LEAST;
    }
}

struct need driver_need(const struct driver_memory *memory, uint32_t op) {
    const struct op_records *records = memory->records;
    if (!records->needs || !(records->flags[op] & RECORD_SEEN))
        return op_need(memory->plan, &memory->plan->ops.items[op]);
    return (struct need){records->needs[op], (records->flags[op] & RECORD_AT_LEAST) != 0};
}

static void find_largest_instruction(struct memory_walk *walk) {
    for (uint32_t op = 0; op < walk->plan->ops.count; op++)
        if (walk->records.needs[op] > walk->largest_need)
            consider_largest(walk, op, walk->records.needs[op]);
}

/* The peak. */

/* Returns the function whose peak it is. That is the main program, unless a callee that the dump
 * does not tie to its call holds more on its own. */
static uint32_t find_peak(const struct memory_walk *walk) {
    const struct plan *plan = walk->plan;
    struct memory_peak *peak = &walk->memory->peak;
    uint32_t root = plan->main;
    for (uint32_t i = 0; i < plan->functions.count; i++) {
        if (i != plan->main && !walk->calls->nodes[i].reachable && !plan->is_fragment)
            continue;
        peak->unknown_sizes += walk->functions[i].unknown_sizes;
        peak->unknown_calls += walk->functions[i].unknown_calls;
        if (walk->functions[i].peak > walk->functions[root].peak)
            root = i;
    }
    peak->bytes = walk->functions[root].peak;
    peak->partial = plan->is_fragment || plan->is_truncated || plan->is_recompiled ||
                    plan->unread.count || !plan->functions.items[plan->main].end_block;
    peak->at_least = peak->unknown_sizes || peak->unknown_calls || peak->partial;
    peak->op = walk->functions[root].peak_op;
    while (peak->op != NO_INDEX) {
        uint32_t callee = counted_callee(walk, peak->op);
        if (callee == NO_INDEX || walk->functions[callee].peak_op == NO_INDEX)
            break;
        VEC_PUSH(walk->result_arena, walk->memory->peak_calls, peak->op);
        peak->op = walk->functions[callee].peak_op;
    }
    return root;
}

static int larger_first(const void *left, const void *right) {
    const struct live_value *a = left, *b = right;
    if (a->bytes != b->bytes)
        return ORDER(b->bytes, a->bytes);
    if (a->origin != b->origin)
        return ORDER(a->origin, b->origin);
    if (a->holder != b->holder)
        return ORDER(a->holder, b->holder);
    return ORDER(a->names.count ? a->names.items[0] : 0, b->names.count ? b->names.items[0] : 0);
}

static void list_values_at_peak(struct memory_walk *walk) {
    struct driver_memory *memory = walk->memory;
    if (memory->peak.op == NO_INDEX)
        return;
    VEC_EACH (call, memory->peak_calls) {
        list_live_values(walk, function_of_op(walk->plan, *call));
    }
    list_live_values(walk, function_of_op(walk->plan, memory->peak.op));
    VEC_SORT(memory->live, larger_first);
}

/* The course. */

struct open_function {
    uint32_t next_op, end_op;
    double callers; /* what they hold meanwhile */
};

typedef VEC(struct course_point) point_vec;

/* Opens each function once: where it leads to the peak, else at its first call. */
static point_vec list_points(const struct memory_walk *walk, uint32_t root) {
    const struct function *functions = walk->plan->functions.items;
    uint32_t *opened_at = arena_indices(walk->arena, walk->plan->functions.count);
    VEC_EACH (call, walk->memory->peak_calls) {
        opened_at[counted_callee(walk, *call)] = *call;
    }
    point_vec points = {0};
    VEC(struct open_function) stack = {0};
    VEC_PUSH(walk->arena, stack,
             (struct open_function){functions[root].first_op, functions[root].end_op, 0});
    while (stack.count) {
        struct open_function *top = &VEC_LAST(stack);
        if (top->next_op >= top->end_op) {
            stack.count--;
            continue;
        }
        uint32_t op = top->next_op++;
        if (walk->records.live[op] == 0)
            continue;
        double bytes = top->callers + (walk->records.live[op] - 1);
        uint32_t callee = counted_callee(walk, op);
        if (callee != NO_INDEX && opened_at[callee] == NO_INDEX)
            opened_at[callee] = op;
        bool opens = callee != NO_INDEX && opened_at[callee] == op;
        double inside = callee == NO_INDEX || opens ? 0 : walk->functions[callee].peak;
        VEC_PUSH(walk->arena, points, (struct course_point){bytes + inside, op});
        if (opens)
            VEC_PUSH(walk->arena, stack,
                     (struct open_function){functions[callee].first_op, functions[callee].end_op,
                                            bytes});
    }
    return points;
}

static void trace_course(const struct memory_walk *walk, uint32_t root) {
    point_vec points = list_points(walk, root);
    uint64_t count = points.count < MAX_COURSE_POINTS ? points.count : MAX_COURSE_POINTS;
    for (uint64_t stretch = 0; stretch < count; stretch++) {
        uint64_t first = stretch * points.count / count, end = (stretch + 1) * points.count / count;
        struct course_point highest = points.items[first];
        for (uint64_t i = first + 1; i < end; i++)
            if (points.items[i].bytes > highest.bytes)
                highest = points.items[i];
        VEC_PUSH(walk->result_arena, walk->memory->course, highest);
    }
}

/* Parfor loops and transfers. */

static int by_block(const void *a, const void *b) {
    return ORDER(((const struct parfor_memory *)a)->block,
                 ((const struct parfor_memory *)b)->block);
}

/* The workers of a loop in a function also share the heap with all its callers. */
static void add_callers_to_parfors(const struct memory_walk *walk) {
    const struct plan *plan = walk->plan;
    if (!walk->memory->parfors.count)
        return;
    double *callers = NEW_ARRAY(walk->arena, double, plan->functions.count);
    for (uint32_t i = plan->functions.count; i-- > 0;) {
        uint32_t caller = walk->order.items[i];
        const struct function *function = &plan->functions.items[caller];
        for (uint32_t op = function->first_op; op < function->end_op; op++) {
            uint32_t callee = walk->records.live[op] == 0 ? NO_INDEX : counted_callee(walk, op);
            if (callee != NO_INDEX)
                callers[callee] =
                    fmax(callers[callee], callers[caller] + (walk->records.live[op] - 1));
        }
    }
    VEC_EACH (parfor, walk->memory->parfors) {
        parfor->shared += callers[plan->blocks.items[parfor->block].function];
    }
    VEC_SORT(walk->memory->parfors, by_block);
}

static int by_reader(const void *left, const void *right) {
    const struct transfer *a = left, *b = right;
    if (a->op != b->op)
        return ORDER(a->op, b->op);
    return a->origin != b->origin ? ORDER(a->origin, b->origin) : ORDER(a->name, b->name);
}

struct driver_memory *driver_memory_of(struct arena *arena, const struct plan *plan,
                                       const struct call_graph *calls, enum memory_detail detail) {
    struct driver_memory *memory = NEW(arena, struct driver_memory);
    memory->plan = plan;
    memory->largest = NO_INDEX;
    struct memory_walk *walk = start_walk(arena, memory, calls, detail);
    struct op_records *records = NEW(arena, struct op_records);
    *records = (struct op_records){.flags = walk->records.flags, .needs = walk->records.needs};
    memory->records = records;
    order_callees_first(walk);
    for (uint32_t i = 0; i < plan->functions.count; i++) {
        uint32_t index = walk->order.items[i];
        const struct function *function = &plan->functions.items[index];
        walk->functions[index].peak_op = NO_INDEX;
        if (!function->unoptimized && !function->undefined && !function->external)
            walk_function(walk, index);
    }
    if (!plan->is_hops) {
        add_parameters_to_needs(walk);
        find_largest_instruction(walk);
    }
    uint32_t root = find_peak(walk);
    if (detail == MEMORY_FULL) {
        trace_course(walk, root);
        add_callers_to_parfors(walk);
        VEC_SORT(memory->transfers, by_reader);
        list_values_at_peak(walk);
    }
    arena_destroy(walk->arena);
    return memory;
}
