#include "analysis/lineage/lineage_repeats.h"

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
enum { OPERATION_KEY_SIZE = 2 * sizeof(uint32_t) + 1 };

struct finder {
    struct lineage_repeats *repeats;
    const struct lineage_dag *dag;
    index_vec order;
    uint32_t *place; /* in `order`, per item; NO_INDEX for others */
    uint32_t *start; /* in `order`, per shape of `top`, and one past the last */
    int64_t work_left;
};

/* `trips` times `period` shapes of `top`, from `first`. */
struct run {
    uint32_t first, period, trips;
};

uint32_t shape_body_length(const struct lineage_repeats *repeats, symbol shape) {
    uint32_t size = symbol_length(&repeats->shapes, shape);
    return size == OPERATION_KEY_SIZE ? 0 : size / (uint32_t)sizeof(symbol);
}

symbol shape_in_body(const struct lineage_repeats *repeats, symbol loop, uint32_t position) {
    symbol shape;
    memcpy(&shape, symbol_text(&repeats->shapes, loop) + position * sizeof shape, sizeof shape);
    return shape;
}

static symbol operation_shape(struct lineage_repeats *repeats, const struct lineage_item *item) {
    const uint32_t words[] = {item->name, item->count};
    char key[OPERATION_KEY_SIZE];
    memcpy(key, words, sizeof words);
    key[sizeof words] = (char)item->kind;
    return symbols_intern(&repeats->shapes, key, sizeof key);
}

/* Whether the operation at `place` takes its inputs as the one a trip earlier did. */
static bool inputs_repeat(const struct finder *finder, uint32_t begin, uint32_t period,
                          uint32_t place) {
    const struct lineage_dag *dag = finder->dag;
    const struct lineage_item *item = &dag->items.items[finder->order.items[place]];
    const struct lineage_item *twin = &dag->items.items[finder->order.items[place - period]];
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
        finder->work_left -= finder->dag->items.items[finder->order.items[place]].count;
        if (!inputs_repeat(finder, begin, run.period, place))
            return false;
    }
    return true;
}

/* Moves the shapes from `from` up to `end` down to `to`, and returns where they end there. */
static uint32_t move_down(struct finder *finder, uint32_t to, uint32_t from, uint32_t end) {
    symbol *shapes = finder->repeats->top.items;
    memmove(&shapes[to], &shapes[from], (end - from) * sizeof *shapes);
    memmove(&finder->start[to], &finder->start[from], (end - from + 1) * sizeof *finder->start);
    finder->work_left -= (end - from) / 8;
    return to + end - from;
}

/* A body that comes twice matches itself at `period` places in a row, so a look at every
 * period-th place finds it. All periods together then cost n log n. */
static bool fold_period(struct finder *finder, uint32_t period) {
    struct lineage_repeats *repeats = finder->repeats;
    symbol *shapes = repeats->top.items;
    uint32_t end = repeats->top.count - period, read = 0, written = 0;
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
            symbols_intern(&repeats->shapes, (const char *)&shapes[low], period * sizeof *shapes);
        map_put(&repeats->trips, map_pair(finder->start[low], loop), run.trips);
        written = move_down(finder, written, read, low);
        shapes[written++] = loop;
        read = low + run.trips * period;
        at = read - 1;
    }
    if (read)
        repeats->top.count = move_down(finder, written, read, repeats->top.count);
    return read != 0;
}

/* Inner loops first. Each fold shortens the bodies around it, so the search starts over. */
static void fold_all(struct finder *finder) {
    uint32_t period = 1;
    while (period <= finder->repeats->top.count / 2 && period <= LONGEST_BODY &&
           finder->work_left > 0)
        period = fold_period(finder, period) ? 1 : period + 1;
}

struct lineage_repeats *lineage_repeats(struct arena *arena, const struct lineage_dag *dag,
                                        index_vec order, bool find_loops) {
    struct lineage_repeats *repeats = NEW(arena, struct lineage_repeats);
    repeats->shapes = symbols_create(arena);
    repeats->trips.arena = arena;
    VEC_EACH (index, order)
        VEC_PUSH(arena, repeats->top, operation_shape(repeats, &dag->items.items[*index]));
    if (!find_loops)
        return repeats;
    struct arena *scratch = arena_child(arena);
    struct finder finder = {.repeats = repeats,
                            .dag = dag,
                            .order = order,
                            .place = arena_indices(scratch, dag->items.count),
                            .start = NEW_ARRAY(scratch, uint32_t, (size_t)order.count + 1),
                            .work_left =
                                (int64_t)order.count * WORK_PER_OPERATION + WORK_ALLOWANCE};
    for (uint32_t at = 0; at < order.count; at++)
        finder.place[order.items[at]] = finder.start[at] = at;
    finder.start[order.count] = order.count;
    fold_all(&finder);
    arena_destroy(scratch);
    return repeats;
}
