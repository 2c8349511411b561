#include "analysis/lineage/lineage_program.h"

#include "analysis/lineage/lineage_patches.h"
#include "analysis/lineage/lineage_repeats.h"

/* Loops nest less than 32 deep, as each at least doubles the operations: recursion is safe. */
struct replay {
    struct arena *arena;
    struct lineage_program *program;
    const struct lineage_repeats *repeats;
    index_vec order;
    uint32_t place;   /* in `order` */
    uint32_t *run_of; /* per item: which run of its step it is */
};

static void add_step(struct replay *replay, symbol shape, uint32_t parent, uint32_t depth) {
    struct lineage_program *program = replay->program;
    uint32_t index = program->steps.count, body = shape_body_length(replay->repeats, shape);
    struct lineage_step step = {.item = body ? NO_INDEX : 0, .parent = parent, .depth = depth};
    if (body) {
        step.shape = shape;
        step.fewest_trips = UINT32_MAX;
    } else {
        step.initial = NO_INDEX;
    }
    VEC_PUSH(replay->arena, program->steps, step);
    for (uint32_t at = 0; at < body; at++)
        add_step(replay, shape_in_body(replay->repeats, shape, at), index, depth + 1);
    program->steps.items[index].end = program->steps.count;
}

static bool loop_holds(const struct lineage_step *steps, uint32_t loop, uint32_t step) {
    return loop < step && step < steps[loop].end;
}

/* The innermost loop around both, or NO_INDEX. */
static uint32_t common_loop(const struct lineage_step *steps, uint32_t a, uint32_t b) {
    uint32_t loop = steps[a].parent;
    while (loop != NO_INDEX && !loop_holds(steps, loop, b))
        loop = steps[loop].parent;
    return loop;
}

static struct lineage_source *find_source(struct replay *replay, struct lineage_slot *slot,
                                          uint32_t step, uint32_t item) {
    struct lineage_program *program = replay->program;
    uint32_t *link = &slot->source;
    for (; *link != NO_INDEX; link = &program->sources.items[*link].next) {
        struct lineage_source *source = &program->sources.items[*link];
        if (source->step == step && (step != NO_INDEX || source->item == item))
            return source;
    }
    if (slot->source_count == MOST_SOURCES) {
        slot->has_more = true;
        return NULL;
    }
    slot->source_count++;
    *link = program->sources.count;
    VEC_PUSH(replay->arena, program->sources,
             (struct lineage_source){step, item, .next = NO_INDEX, .always_first = UINT32_MAX});
    return &VEC_LAST(program->sources);
}

/* `first_trips` has the bit 1 << depth of each loop that is in its first trip. */
static void record_read(struct replay *replay, uint32_t reader, struct lineage_slot *slot,
                        uint32_t item, uint32_t first_trips) {
    const struct lineage_program *program = replay->program;
    const struct lineage_step *steps = program->steps.items;
    uint32_t step = program->step_of[item];
    if (step == NO_INDEX && lineage_is_leaf(&program->values->dag->items.items[item]))
        item = program->values->first[item];
    slot->history = lineage_mix(slot->history, (uint64_t)item + 1);
    slot->last_item = item;
    slot->reads_step |= step != NO_INDEX;
    struct lineage_source *source = find_source(replay, slot, step, item);
    if (!source)
        return;
    source->always_first &= first_trips;
    if (step == NO_INDEX)
        return;
    uint32_t age = steps[step].runs - 1 - replay->run_of[item];
    source->ages |= age == 0 ? AGE_LATEST : age == 1 ? AGE_PREVIOUS : AGE_EARLIER;
    uint8_t first = 0;
    for (uint32_t loop = common_loop(steps, reader, step);
         loop != NO_INDEX && first_trips >> steps[loop].depth & 1; loop = steps[loop].parent)
        first++;
    if (first > source->most_first)
        source->most_first = first;
}

static void run_operation(struct replay *replay, uint32_t index, uint32_t first_trips) {
    struct lineage_program *program = replay->program;
    const struct lineage_dag *dag = program->values->dag;
    struct lineage_step *step = &program->steps.items[index];
    uint32_t current = replay->order.items[replay->place++];
    const struct lineage_item *item = &dag->items.items[current];
    if (!step->runs) {
        step->item = current;
        step->first_slot = program->slots.count;
        for (uint32_t at = 0; at < item->count; at++)
            VEC_PUSH(replay->arena, program->slots, (struct lineage_slot){.source = NO_INDEX});
    }
    for (uint32_t at = 0; at < item->count; at++)
        record_read(replay, index, &program->slots.items[step->first_slot + at],
                    lineage_input(dag, item, at), first_trips);
    bool recomputed = program->values->first[current] != current;
    step->recomputed += recomputed;
    program->recomputed += recomputed;
    program->repeated += step->runs > 0;
    program->step_of[current] = index;
    replay->run_of[current] = step->runs++;
}

static void run_steps(struct replay *replay, uint32_t from, uint32_t end, uint32_t first_trips) {
    struct lineage_step *steps = replay->program->steps.items;
    for (uint32_t at = from; at < end; at = steps[at].end) {
        struct lineage_step *loop = &steps[at];
        if (!step_is_loop(loop)) {
            run_operation(replay, at, first_trips);
            continue;
        }
        uint32_t trips = map_get(&replay->repeats->trips, map_pair(replay->place, loop->shape));
        loop->runs++;
        loop->fewest_trips = trips < loop->fewest_trips ? trips : loop->fewest_trips;
        loop->most_trips = trips > loop->most_trips ? trips : loop->most_trips;
        for (uint32_t trip = 0; trip < trips; trip++)
            run_steps(replay, at + 1, loop->end, first_trips | (uint32_t)!trip << loop->depth);
    }
}

/* The loop at whose every start, and only then, `reader` takes `initial` in place of `carried`. */
static uint32_t carrying_loop(const struct lineage_step *steps, uint32_t reader,
                              const struct lineage_source *initial,
                              const struct lineage_source *carried) {
    bool follows = carried->step >= reader;
    if (carried->ages != (follows ? AGE_LATEST : AGE_PREVIOUS) ||
        (!follows && steps[carried->step].parent != steps[reader].parent))
        return NO_INDEX;
    uint32_t loop = common_loop(steps, reader, carried->step);
    for (uint32_t out = 0; loop != NO_INDEX; out++, loop = steps[loop].parent) {
        if (!(initial->always_first >> steps[loop].depth & 1))
            break;
        if (out == carried->most_first)
            return loop_holds(steps, loop, initial->step) ? NO_INDEX : loop;
    }
    return NO_INDEX;
}

static void find_initial(struct lineage_program *program, uint32_t reader,
                         struct lineage_slot *slot) {
    const struct lineage_source *sources = program->sources.items;
    const struct lineage_source *initial = &sources[slot->source];
    if (slot->source_count != 2 || sources[initial->next].step == NO_INDEX)
        return;
    uint32_t loop = carrying_loop(program->steps.items, reader, initial, &sources[initial->next]);
    struct lineage_step *carried = &program->steps.items[sources[initial->next].step];
    if (loop == NO_INDEX)
        return;
    if (carried->initial == NO_INDEX) {
        carried->initial = slot->source;
        carried->initial_loop = loop;
    }
    slot->carried = carried->initial_loop == loop &&
                    sources[carried->initial].item == initial->item &&
                    sources[carried->initial].ages == initial->ages;
}

static index_vec keep_only(index_vec order, const bool *kept) {
    uint32_t count = 0;
    for (uint32_t at = 0; at < order.count; at++)
        if (!kept || kept[order.items[at]])
            order.items[count++] = order.items[at];
    order.count = count;
    return order;
}

/* Loops show best in the order of execution, but a parfor's threads mix up the ids. */
static void choose_order(struct arena *scratch, struct replay *replay, const bool *kept,
                         bool find_loops) {
    const struct lineage_dag *dag = replay->program->values->dag;
    bool sorted;
    replay->order = keep_only(lineage_execution_order(scratch, dag, &sorted), kept);
    replay->repeats = lineage_repeats(scratch, dag, replay->order, find_loops);
    if (!sorted || !find_loops || replay->repeats->top.count < replay->order.count / 4)
        return;
    index_vec printed = {0};
    for (uint32_t at = 0; at < dag->items.count; at++)
        if (!lineage_is_leaf(&dag->items.items[at]) && (!kept || kept[at]))
            VEC_PUSH(scratch, printed, at);
    const struct lineage_repeats *other = lineage_repeats(scratch, dag, printed, true);
    if (other->top.count < replay->repeats->top.count / 2) {
        replay->order = printed;
        replay->repeats = other;
    }
}

struct lineage_program *lineage_program(struct arena *arena, const struct lineage_values *values,
                                        const bool *kept, bool find_loops) {
    const struct lineage_dag *dag = values->dag;
    struct lineage_program *program = NEW(arena, struct lineage_program);
    struct arena *scratch = arena_child(arena);
    struct replay replay = {.arena = arena,
                            .program = program,
                            .run_of = NEW_ARRAY(scratch, uint32_t, dag->items.count)};
    program->values = values;
    program->step_of = arena_indices(arena, dag->items.count);
    choose_order(scratch, &replay, kept, find_loops);
    program->operations = replay.order.count;
    VEC_EACH (shape, replay.repeats->top)
        add_step(&replay, *shape, NO_INDEX, 0);
    run_steps(&replay, 0, program->steps.count, 0);
    for (uint32_t at = 0; at < program->steps.count; at++) {
        const struct lineage_step *step = &program->steps.items[at];
        for (uint32_t input = 0; !step_is_loop(step) && input < dag->items.items[step->item].count;
             input++)
            find_initial(program, at, &program->slots.items[step->first_slot + input]);
    }
    arena_destroy(scratch);
    return program;
}
