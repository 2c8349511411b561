#include "analysis/lineage/lineage_values.h"

#include "base/hash.h"

enum {
    LEAST_SAVED = 4,       /* shapes that a loop must save the reader */
    LEAST_BODY_OF_TWO = 6, /* a shorter body that comes just twice is mostly chance */
    SURELY_A_LOOP = 8,     /* with fewer trips, the data flow must repeat too */
    LONGEST_BODY = 1 << 16,
    /* Comparisons allowed; past them a sequence is merely folded less. */
    WORK_PER_OPERATION = 100,
    WORK_ALLOWANCE = 1 << 24,
};

/* A shape's bytes are an operation's key, or the shapes of a body. The sizes never agree. */
enum { OPERATION_KEY_SIZE = 3 * sizeof(uint32_t) + 1 };

/* The loops in a sequence of operations: runs in which the same opcodes come again. A shape is an
 * opcode with its number of inputs, or a loop over a body of shapes. Loops with one body have one
 * shape however often they turn, so that an outer loop is found around them. */
struct finder {
    const struct lineage_dag *dag;
    lineage_items order; /* of operations, each after its inputs */
    struct symbols shapes;
    index_vec top;    /* the whole sequence, in shapes */
    struct map trips; /* by map_pair(the place in `order` where a loop starts, its shape) */
    /* Only during the search: */
    uint32_t *place; /* in `order`, per item; NO_INDEX for others */
    uint32_t *start; /* in `order`, per shape of `top`, and one past the last */
    int64_t work_left;
};

/* `trips` times `period` shapes of `top`, from `first`. */
struct run {
    uint32_t first, period, trips;
};

/* Whether the operation at `place` takes its inputs as the one a trip earlier did. */
static bool inputs_repeat(const struct finder *finder, uint32_t begin, uint32_t period,
                          uint32_t place) {
    const struct lineage_dag *dag = finder->dag;
    const struct lineage_item *item = finder->order.items[place];
    const struct lineage_item *twin = finder->order.items[place - period];
    for (uint32_t at = 0; at < item->count; at++) {
        uint32_t now = finder->place[lineage_input(dag, item, at)];
        uint32_t then = finder->place[lineage_input(dag, twin, at)];
        bool now_inside = now != NO_INDEX && now >= begin;
        bool then_inside = then != NO_INDEX && then >= begin;
        if (then_inside ? now != then + period : !now_inside && now != then)
            return false;
    }
    return true;
}

static bool is_loop(struct finder *finder, struct run run) {
    if (run.trips < 2)
        return false;
    uint32_t length = run.period * run.trips, begin = finder->start[run.first];
    bool holds_loop = finder->start[run.first + length] - begin > length;
    if (holds_loop || run.trips >= SURELY_A_LOOP)
        return true;
    if (length - run.period < (run.trips == 2 ? LEAST_BODY_OF_TWO : LEAST_SAVED))
        return false;
    for (uint32_t place = begin + run.period; place < begin + length; place++) {
        finder->work_left -= finder->order.items[place]->count;
        if (!inputs_repeat(finder, begin, run.period, place))
            return false;
    }
    return true;
}

/* Moves the shapes from `from` up to `end` down to `to`, and returns where they end there. */
static uint32_t move_down(struct finder *finder, uint32_t to, uint32_t from, uint32_t end) {
    symbol *shapes = finder->top.items;
    memmove(&shapes[to], &shapes[from], (end - from) * sizeof *shapes);
    memmove(&finder->start[to], &finder->start[from], (end - from + 1) * sizeof *finder->start);
    finder->work_left -= (end - from) / 8;
    return to + end - from;
}

/* A body that comes twice matches itself at `period` places in a row, so a look at every
 * period-th place finds it. All periods together then cost n log n. */
static bool fold_period(struct finder *finder, uint32_t period) {
    symbol *shapes = finder->top.items;
    uint32_t end = finder->top.count - period, read = 0, written = 0;
    for (uint64_t at = period - 1; at < end; at += period) {
        uint32_t low = (uint32_t)at, high = low;
        while (high < end && shapes[high] == shapes[high + period])
            high++;
        while (high > at && low > read && shapes[low - 1] == shapes[low - 1 + period])
            low--;
        finder->work_left -= high - low + 1;
        struct run run = {low, period, high - low < period ? 1 : (high - low) / period + 1};
        at = high;
        if (!is_loop(finder, run))
            continue;
        symbol loop =
            symbols_intern(&finder->shapes, (const char *)&shapes[low], period * sizeof *shapes);
        map_put(&finder->trips, map_pair(finder->start[low], loop), run.trips);
        written = move_down(finder, written, read, low);
        shapes[written++] = loop;
        read = low + run.trips * period;
        at = read - 1;
    }
    if (read)
        finder->top.count = move_down(finder, written, read, finder->top.count);
    return read != 0;
}

static struct finder find_loops(struct arena *arena, const struct lineage_dag *dag,
                                lineage_items order, bool folds) {
    struct finder finder = {dag, order, symbols_create(arena), .trips.arena = arena};
    struct arena *scratch = arena_child(arena);
    finder.place = arena_indices(scratch, dag->items.count);
    finder.start = NEW_ARRAY(scratch, uint32_t, (size_t)order.count + 1);
    finder.work_left = (int64_t)order.count * WORK_PER_OPERATION + WORK_ALLOWANCE;
    for (uint32_t at = 0; at < order.count; at++) {
        const struct lineage_item *item = order.items[at];
        const uint32_t key[] = {item->name, item->count, item->kind, 0};
        VEC_PUSH(arena, finder.top,
                 symbols_intern(&finder.shapes, (const char *)key, OPERATION_KEY_SIZE));
        finder.place[VEC_INDEX(dag->items, item)] = finder.start[at] = at;
    }
    finder.start[order.count] = order.count;
    /* Inner loops first. Each fold shortens the bodies around it, so the search starts over. */
    uint32_t period = 1;
    while (folds && period <= smaller(finder.top.count / 2, LONGEST_BODY) && finder.work_left > 0)
        period = fold_period(&finder, period) ? 1 : period + 1;
    arena_destroy(scratch);
    return finder;
}

/* Loops show best in the order of execution, but a parfor's threads mix up the ids. */
static struct finder find_most_loops(struct arena *arena, const struct lineage_dag *dag,
                                     const bool *kept, bool folds) {
    lineage_items order = lineage_operations(arena, dag, kept);
    bool moved = lineage_sort_as_run(dag, order);
    struct finder as_run = find_loops(arena, dag, order, folds);
    if (!moved || !folds || as_run.top.count < order.count / 4)
        return as_run;
    struct finder as_printed = find_loops(arena, dag, lineage_operations(arena, dag, kept), true);
    return as_printed.top.count < as_run.top.count / 2 ? as_printed : as_run;
}

/* Loops nest less than 32 deep, as each at least doubles the operations: recursion is safe. */
struct replay {
    struct arena *arena;
    struct lineage_program *program;
    struct finder loops;
    uint32_t place;   /* in their `order` */
    uint32_t *run_of; /* per item: which run of its step it is */
};

static void add_step(struct replay *replay, symbol shape, uint32_t parent, uint32_t depth) {
    struct lineage_program *program = replay->program;
    uint32_t index = program->steps.count, size = symbol_length(&replay->loops.shapes, shape);
    bool is_operation = size == OPERATION_KEY_SIZE;
    struct lineage_step step = {is_operation ? 0 : NO_INDEX, parent, .depth = depth, .shape = shape,
                                .fewest_trips = UINT32_MAX};
    VEC_PUSH(replay->arena, program->steps, step);
    for (size_t at = 0; !is_operation && at < size; at += sizeof shape) {
        symbol inner;
        memcpy(&inner, symbol_text(&replay->loops.shapes, shape) + at, sizeof inner);
        add_step(replay, inner, index, depth + 1);
    }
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
    struct lineage_source **link = &slot->source;
    for (unsigned count = 0; count < MOST_SOURCES; count++, link = &(*link)->next) {
        if (!*link)
            *link = NEW_WITH(replay->arena, struct lineage_source, step, item,
                             .always_first = UINT32_MAX);
        if ((*link)->step == step && (step != NO_INDEX || (*link)->item == item))
            return *link;
    }
    slot->has_more = true;
    return NULL;
}

/* `first_trips` has the bit 1 << depth of each loop that is in its first trip. */
static void record_read(struct replay *replay, uint32_t reader, struct lineage_slot *slot,
                        uint32_t item, uint32_t first_trips) {
    const struct lineage_program *program = replay->program;
    const struct lineage_step *steps = program->steps.items;
    uint32_t step = program->step_of[item];
    if (step == NO_INDEX && lineage_is_leaf(value_item(program->values, item)))
        item = program->values->first[item];
    slot->history = HASH(slot->history, item);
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
    const struct lineage_item *item = replay->loops.order.items[replay->place++];
    uint32_t current = VEC_INDEX(dag->items, item);
    if (!step->runs) {
        step->item = current;
        step->slots.items = NEW_ARRAY(replay->arena, struct lineage_slot, item->count);
        step->slots.count = item->count;
    }
    for (uint32_t at = 0; at < item->count; at++)
        record_read(replay, index, &step->slots.items[at], lineage_input(dag, item, at),
                    first_trips);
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
        uint32_t trips = map_get(&replay->loops.trips, map_pair(replay->place, loop->shape));
        loop->runs++;
        loop->fewest_trips = smaller(trips, loop->fewest_trips);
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

static void find_initial(struct lineage_step *steps, uint32_t reader, struct lineage_slot *slot) {
    const struct lineage_source *initial = slot->source, *later = initial->next;
    if (!later || later->next || later->step == NO_INDEX)
        return;
    uint32_t loop = carrying_loop(steps, reader, initial, later);
    struct lineage_step *carried = &steps[later->step];
    if (loop == NO_INDEX)
        return;
    if (!carried->initial) {
        carried->initial = initial;
        carried->initial_loop = loop;
    }
    slot->carried = carried->initial_loop == loop && carried->initial->item == initial->item &&
                    carried->initial->ages == initial->ages;
}

struct lineage_program *lineage_program(struct arena *arena, const struct lineage_values *values,
                                        const bool *kept, bool folds_loops) {
    const struct lineage_dag *dag = values->dag;
    struct arena *scratch = arena_child(arena);
    struct finder loops = find_most_loops(scratch, dag, kept, folds_loops);
    struct lineage_program *program = NEW_WITH(arena, struct lineage_program, values,
                                               .step_of = arena_indices(arena, dag->items.count),
                                               .operations = loops.order.count);
    struct replay replay = {arena, program, loops,
                            .run_of = NEW_ARRAY(scratch, uint32_t, dag->items.count)};
    VEC_EACH (shape, replay.loops.top)
        add_step(&replay, *shape, NO_INDEX, 0);
    run_steps(&replay, 0, program->steps.count, 0);
    VEC_EACH (step, program->steps)
        VEC_EACH (slot, step->slots)
            find_initial(program->steps.items, VEC_INDEX(program->steps, step), slot);
    arena_destroy(scratch);
    return program;
}
