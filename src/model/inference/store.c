#include "model/inference/store.h"

#include "base/hash.h"

/* Two billion terms below this still fit into 64 bits; memory ends long before. */
#define HUGE_BYTES 0x1p32

static void sum_add(struct byte_sum *sum, double bytes, int sign) {
    if (bytes < HUGE_BYTES) {
        sum->ordinary += sign * (int64_t)bytes;
    } else if (!isfinite(bytes)) {
        sum->unbounded_terms += (uint32_t)sign;
    } else {
        sum->huge_terms += (uint32_t)sign;
        sum->huge = sum->huge_terms ? fmax(HUGE_BYTES, sum->huge + sign * bytes) : 0;
    }
}

static double sum_bytes(const struct byte_sum *sum) {
    return sum->unbounded_terms ? INFINITY : (double)sum->ordinary + sum->huge;
}

struct range store_live_bytes(const struct store *store) {
    return (struct range){sum_bytes(&store->low), sum_bytes(&store->likely),
                          sum_bytes(&store->high)};
}

double store_buffered_bytes(const struct store *store) {
    return sum_bytes(&store->buffered);
}

static void account(struct store *store, uint32_t index, int sign) {
    const struct object *object = object_at(store, index);
    if (!object->references || object->footprint.high == 0)
        return;
    if (object->resident & IN_LOW)
        sum_add(&store->low, object->footprint.low, sign);
    if (object->resident & IN_HIGH)
        sum_add(&store->high, object->footprint.high, sign);
    if (!(object->resident & IN_LIKELY) || object->footprint.likely == 0)
        return;
    sum_add(&store->likely, object->footprint.likely, sign);
    if (object->is_buffered)
        sum_add(&store->buffered, object->footprint.likely, sign);
    VEC_PUSH(store->arena, store->events, (struct event){.object = index, .arrives = sign > 0});
}

void store_init(struct store *store, struct arena *arena, const struct plan *plan) {
    size_t symbols = 2 * (size_t)plan->symbols.entries.count;
    *store = (struct store){.arena = arena,
                            .bases = {arena, .set_index.arena = arena},
                            .value_index.arena = arena,
                            .joined.arena = arena,
                            .bindings = NEW_ARRAY(arena, struct binding, symbols),
                            .change_of = NEW_ARRAY(arena, uint32_t, symbols)};
    VEC_PUSH(arena, store->bases.sets, (index_vec){0});
}

static uint32_t index_of_value(struct store *store, const struct value *value) {
    uint32_t index = map_number(&store->value_index, XXH3_64bits(value, sizeof *value));
    if (index < store->values.count)
        return index;
    VEC_PUSH(store->arena, store->values, arena_duplicate(store->arena, value, sizeof *value));
    VEC_PUSH(store->arena, store->scalar_objects, NO_INDEX);
    return index;
}

const struct value *store_value(struct store *store, const struct value *value) {
    uint32_t index = index_of_value(store, value);
    return store->values.items[index];
}

uint32_t store_add(struct store *store, const struct value *value, uint32_t origin,
                   enum residence resident) {
    uint32_t index = index_of_value(store, value);
    if (store->scalar_objects.items[index] != NO_INDEX)
        return store->scalar_objects.items[index];
    if (value->kind == VALUE_SCALAR)
        store->scalar_objects.items[index] = store->objects.count;
    VEC_PUSH(store->arena, store->objects,
             (struct object){.value = store->values.items[index],
                             .footprint = value->bytes,
                             .origin = origin,
                             .links = {NO_INDEX, NO_INDEX},
                             .resident = (uint8_t)resident});
    return store->objects.count - 1;
}

uint32_t store_link(struct store *store, const struct value *value, uint32_t origin,
                    enum object_form form, uint32_t first, uint32_t second) {
    const struct value *kept = store_value(store, value);
    VEC_PUSH(store->arena, store->objects,
             (struct object){.value = kept,
                             .times = 1,
                             .origin = origin,
                             .links = {first, second},
                             .form = (uint8_t)form});
    return store->objects.count - 1;
}

uint32_t store_resolve(const struct store *store, uint32_t object) {
    while (object_at(store, object)->form == FORM_ALIAS)
        object = object_at(store, object)->links[0];
    return object;
}

uint32_t store_add_like(struct store *store, uint32_t original, const struct value *value) {
    const struct object like = *object_behind(store, original);
    uint32_t object = store_add(store, value, like.origin, like.resident);
    object_at(store, object)->on_cluster = like.on_cluster;
    object_at(store, object)->is_buffered = like.is_buffered;
    return object;
}

static void count_reference(struct store *store, uint32_t index, int sign) {
    if (index == NO_INDEX)
        return;
    for (uint32_t bottom = store->stack.count;; index = store->stack.items[--store->stack.count]) {
        struct object *object = object_at(store, index);
        bool crosses = object->references == (sign > 0 ? 0 : 1);
        if (crosses && sign < 0)
            account(store, index, -1);
        object->references += (uint32_t)sign;
        if (crosses && sign > 0)
            account(store, index, 1);
        for (size_t link = 0; crosses && link < COUNT_OF(object->links); link++)
            if (object->links[link] != NO_INDEX)
                VEC_PUSH(store->arena, store->stack, object->links[link]);
        if (store->stack.count == bottom)
            return;
    }
}

uint32_t store_hold(struct store *store, uint32_t object) {
    count_reference(store, object, 1);
    return object;
}

void store_release(struct store *store, uint32_t object) {
    count_reference(store, object, -1);
}

void store_set_residence(struct store *store, uint32_t object, enum residence resident) {
    if (resident & ~object_at(store, object)->resident & IN_LOW)
        VEC_PUSH(store->arena, store->certain_loads, object);
    account(store, object, -1);
    object_at(store, object)->resident = (uint8_t)resident;
    account(store, object, 1);
}

void store_set_value(struct store *store, uint32_t object, const struct value *value) {
    account(store, object, -1);
    object_at(store, object)->value = store_value(store, value);
    if (object_at(store, object)->form == FORM_PLAIN)
        object_at(store, object)->footprint = value->bytes;
    account(store, object, 1);
}

void store_discover(struct store *store, symbol variable, uint32_t object) {
    struct binding *binding = &store->bindings[variable];
    if (binding->frame != store->frame) {
        VEC_PUSH(store->arena, store->shadowed, (struct shadowed){variable, *binding});
        *binding = (struct binding){NO_INDEX, store->frame};
    }
    uint32_t before = binding->object;
    binding->object = object;
    store_hold(store, object);
    store_release(store, before);
    if ((object != NO_INDEX && value_at(store, object)->kind != VALUE_SCALAR) ||
        (before != NO_INDEX && value_at(store, before)->kind != VALUE_SCALAR))
        VEC_PUSH(store->arena, store->events,
                 (struct event){object, variable, store->frame, false});
}

void store_bind(struct store *store, symbol variable, uint32_t object) {
    uint32_t before = store_lookup(store, variable);
    if (before == object)
        return;
    VEC_PUSH(store->arena, store->changes, (struct change){variable, before, object});
    store_discover(store, variable, object);
}

void store_merge_changes(struct store *store, uint32_t first) {
    struct change *changes = store->changes.items;
    uint32_t merged = first, kept = first;
    for (uint32_t at = first; at < store->changes.count; at++) {
        uint32_t *earlier = &store->change_of[changes[at].variable];
        if (*earlier) {
            changes[*earlier - 1].after = changes[at].after;
        } else {
            changes[merged++] = changes[at];
            *earlier = merged;
        }
    }
    for (uint32_t at = first; at < merged; at++) {
        store->change_of[changes[at].variable] = 0;
        if (changes[at].before != changes[at].after)
            changes[kept++] = changes[at];
    }
    store->changes.count = kept;
}

struct scope store_open_scope(struct store *store) {
    struct scope scope = {store->frame, store->shadowed.count, store->changes.count};
    store->frame = ++store->frames;
    return scope;
}

void store_close_scope(struct store *store, struct scope scope) {
    while (store->shadowed.count > scope.first_shadowed) {
        struct shadowed last = store->shadowed.items[--store->shadowed.count];
        store_discover(store, last.variable, NO_INDEX);
        store->bindings[last.variable] = last.binding;
    }
    store->changes.count = scope.first_change;
    store->frame = scope.outer_frame;
}

struct fork fork_open(struct store *store) {
    return (struct fork){.first_change = store->changes.count,
                         .first_object = store->objects.count,
                         .first_load = store->certain_loads.count};
}

static void make_uncertain(struct store *store, uint32_t object) {
    store_set_residence(store, object, object_at(store, object)->resident & ~IN_LOW);
}

/* Takes back an arm's changes, from `first` on. What only it has read is not surely on the driver.
 */
static void leave_arm(struct store *store, const struct fork *fork, uint32_t first) {
    store_merge_changes(store, first);
    VEC_RANGE (change, store->changes, first, store->changes.count)
        store_discover(store, change->variable, change->before);
    VEC_RANGE (object, store->certain_loads, fork->first_load, store->certain_loads.count)
        if (*object < fork->first_object)
            make_uncertain(store, *object);
    store->certain_loads.count = fork->first_load;
}

void fork_switch(struct store *store, struct fork *fork) {
    leave_arm(store, fork, fork->first_change);
    fork->first_other_change = store->changes.count;
}

/* The longer one stands for both; what an arm added to it may not be there. */
static uint32_t join_lists(struct store *store, const struct fork *fork, uint32_t a, uint32_t b) {
    uint32_t longer = value_at(store, a)->rows.likely >= value_at(store, b)->rows.likely ? a : b;
    for (uint32_t list = longer; list != NO_INDEX && list >= fork->first_object;
         list = object_at(store, list)->links[0]) {
        uint32_t entry = object_at(store, list)->links[1];
        if (entry != NO_INDEX && entry >= fork->first_object)
            make_uncertain(store, entry);
    }
    struct value either = value_either(value_at(store, a), value_at(store, b));
    const struct object original = *object_at(store, longer);
    if (original.form != FORM_LIST)
        return longer;
    uint32_t list = store_link(store, &either, original.origin, FORM_LIST, original.links[0],
                               original.links[1]);
    object_at(store, list)->key = original.key;
    object_at(store, list)->times = original.times;
    return list;
}

/* Whether an object adds to the least that is live, if this variable alone names it. */
static double sure_footprint(const struct store *store, const struct fork *fork, uint32_t index,
                             uint32_t before) {
    const struct object *object = object_at(store, index);
    bool is_own = index >= fork->first_object || (index == before && object->references == 1);
    return is_own && (object->resident & IN_LOW) ? object->footprint.low : 0;
}

static void settle_crossed_shapes(struct store *store, struct fork *fork, const struct value *a,
                                  const struct value *b, struct value *either) {
    if (a->kind != VALUE_MATRIX || b->kind != VALUE_MATRIX || !has_exact_shape(a) ||
        !has_exact_shape(b) || (a->rows.low - b->rows.low) * (a->cols.low - b->cols.low) >= 0)
        return;
    fork->has_crossed_shapes = true;
    if (!fork->guess)
        return;
    const struct value *larger = value_cells(a).low >= value_cells(b).low ? a : b;
    either->rows = larger->rows;
    either->cols = larger->cols;
    for (enum facet side = OF_ROWS; side <= OF_COLS; side++)
        either->rests_on[side] = unite(&store->bases, either->rests_on[side], fork->guess);
}

static uint32_t join(struct store *store, struct fork *fork, struct change first, uint32_t other) {
    uint32_t one = first.after;
    if (one == other)
        return one;
    if (one == NO_INDEX || other == NO_INDEX) {
        uint32_t only = one == NO_INDEX ? other : one;
        if (only >= fork->first_object)
            make_uncertain(store, only);
        return only;
    }
    const struct value *left = value_at(store, one), *right = value_at(store, other);
    if (left->kind == VALUE_LIST && right->kind == VALUE_LIST)
        return join_lists(store, fork, one, other);
    /* It stands for the other already, or for a copy of it. */
    if (object_at(store, one)->form == FORM_PLAIN && object_at(store, one)->links[0] == other)
        return one;
    const struct object a = *object_behind(store, one), b = *object_behind(store, other);
    struct value either = left == right ? *left : value_either(left, right);
    for (size_t facet = 0; facet < FACET_COUNT; facet++)
        either.rests_on[facet] =
            unite(&store->bases, left->rests_on[facet], right->rests_on[facet]);
    settle_crossed_shapes(store, fork, left, right, &either);
    double least = fmin(sure_footprint(store, fork, one, first.before),
                        sure_footprint(store, fork, other, first.before));
    const struct object *larger = a.value->bytes.likely >= b.value->bytes.likely ? &a : &b;
    uint32_t index = store_add(store, &either, larger->origin, a.resident | b.resident);
    if (either.kind == VALUE_SCALAR)
        return index;
    struct object *joined = object_at(store, index);
    joined->footprint = range_either(a.footprint, b.footprint);
    joined->footprint.low = least;
    joined->on_cluster = a.on_cluster || b.on_cluster;
    joined->is_buffered = a.is_buffered || b.is_buffered;
    joined->form = a.form == FORM_ENDED && b.form == FORM_ENDED ? FORM_ENDED : FORM_PLAIN;
    return index;
}

void fork_close(struct store *store, struct fork *fork) {
    leave_arm(store, fork, fork->first_other_change);
    /* Each of the other arm's changes is replaced by one for both arms. */
    uint32_t middle = fork->first_other_change, end = store->changes.count;
    for (uint32_t at = middle; at < end; at++)
        store->change_of[store->changes.items[at].variable] = at + 1;
    map_clear(&store->joined);
    for (uint32_t at = fork->first_change; at < end; at++) {
        struct change *change = &store->changes.items[at];
        uint32_t twin = store->change_of[change->variable];
        if (at >= middle && !twin) {
            change->after = change->before;
            continue;
        }
        store->change_of[change->variable] = 0;
        uint32_t other =
            at < middle && twin ? store->changes.items[twin - 1].after : change->before;
        /* Variables that name one value in each arm go on doing so. */
        uint64_t pair = map_pair(change->after, other);
        bool is_shared = change->after != NO_INDEX && other != NO_INDEX &&
                         value_at(store, other)->kind != VALUE_SCALAR;
        uint32_t object = is_shared ? map_get(&store->joined, pair) : NO_INDEX;
        change->after = object != NO_INDEX ? object : join(store, fork, *change, other);
        if (is_shared)
            map_put(&store->joined, pair, change->after);
    }
    uint32_t kept = fork->first_change;
    VEC_RANGE (change, store->changes, fork->first_change, end) {
        if (change->before == change->after)
            continue;
        store->changes.items[kept++] = *change;
        store_discover(store, change->variable, change->after);
    }
    store->changes.count = kept;
}
