#include "analysis/memory/live_values.h"

/* Two billion terms below this still fit into 64 bits; memory ends long before. */
#define HUGE_BYTES 0x1p32

static void sum_add(struct byte_sum *sum, double bytes, int sign) {
    if (bytes < HUGE_BYTES) {
        sum->ordinary += sign * (int64_t)bytes;
        return;
    }
    sum->huge_terms += (uint32_t)sign;
    sum->huge = sum->huge_terms ? sum->huge + sign * bytes : 0;
    if (sum->huge_terms && sum->huge < HUGE_BYTES)
        sum->huge = HUGE_BYTES;
}

static void account(struct live_values *live, uint32_t index, int sign) {
    const struct value *value = &live->values.items[index];
    if (value->bytes <= 0 || value->parameter != NO_INDEX)
        return;
    if (value->places & PLACE_CLUSTER)
        sum_add(&live->cluster, value->bytes, sign);
    if (!(value->places & PLACE_DRIVER))
        return;
    sum_add(&live->driver, value->bytes, sign);
    VEC_EACH (tally, live->tallies) {
        if (index >= tally->first_value)
            sum_add(&tally->driver, value->bytes, sign);
    }
}

void values_init(struct live_values *live, struct arena *arena, const struct plan *plan) {
    uint32_t symbol_count = plan->symbols.entries.count;
    *live = (struct live_values){.arena = arena,
                                 .value_of = arena_indices(arena, symbol_count),
                                 .last_change = arena_indices(arena, symbol_count),
                                 .is_listed = NEW_ARRAY(arena, bool, symbol_count)};
}

void values_clear(struct live_values *live) {
    VEC_EACH (variable, live->variables) {
        live->value_of[*variable] = NO_INDEX;
        live->is_listed[*variable] = false;
    }
    live->variables.count = live->values.count = 0;
    live->driver = live->cluster = (struct byte_sum){0};
}

uint32_t values_add(struct live_values *live, double bytes, uint32_t origin, enum place place) {
    VEC_PUSH(
        live->arena, live->values,
        (struct value){
            .bytes = bytes, .origin = origin, .parameter = NO_INDEX, .places = (uint8_t)place});
    return live->values.count - 1;
}

void values_hold(struct live_values *live, uint32_t value) {
    if (value != NO_INDEX && live->values.items[value].references++ == 0)
        account(live, value, 1);
}

void values_release(struct live_values *live, uint32_t value) {
    if (value != NO_INDEX && --live->values.items[value].references == 0)
        account(live, value, -1);
}

static void set_variable(struct live_values *live, symbol variable, uint32_t value) {
    values_hold(live, value);
    values_release(live, live->value_of[variable]);
    live->value_of[variable] = value;
}

static void set_places(struct live_values *live, uint32_t index, uint32_t places) {
    struct value *value = &live->values.items[index];
    if (value->references)
        account(live, index, -1);
    value->places = (uint8_t)places;
    if (value->references)
        account(live, index, 1);
}

void values_bind(struct live_values *live, symbol variable, uint32_t value) {
    uint32_t before = live->value_of[variable];
    if (before == value)
        return;
    if (!live->is_listed[variable]) {
        live->is_listed[variable] = true;
        VEC_PUSH(live->arena, live->variables, variable);
    }
    if (live->open_branches)
        VEC_PUSH(live->arena, live->changes, (struct value_change){variable, before, value, false});
    set_variable(live, variable, value);
}

void values_copy_to(struct live_values *live, uint32_t value, enum place place) {
    uint32_t before = live->values.items[value].places, after = before | place;
    if (live->open_branches)
        VEC_PUSH(live->arena, live->changes, (struct value_change){value, before, after, true});
    set_places(live, value, after);
}

static void apply(struct live_values *live, const struct value_change *change, uint32_t state) {
    if (change->is_move)
        set_places(live, change->subject, state);
    else
        set_variable(live, change->subject, state);
}

static void undo(struct live_values *live, uint32_t first, uint32_t end) {
    for (uint32_t i = end; i-- > first;)
        apply(live, &live->changes.items[i], live->changes.items[i].before);
}

/* Leaves one change per variable, and none for those that an arm bound and freed again. */
static void forget_temporaries(struct live_values *live, uint32_t first) {
    struct value_change *changes = live->changes.items;
    /* Backwards, each variable's `before` is carried to its last change, which alone remains. */
    uint32_t kept = live->changes.count;
    for (uint32_t i = kept; i-- > first;) {
        struct value_change change = changes[i];
        if (change.is_move) {
            changes[--kept] = change;
        } else if (live->last_change[change.subject] == NO_INDEX) {
            changes[--kept] = change;
            live->last_change[change.subject] = kept;
        } else {
            changes[live->last_change[change.subject]].before = change.before;
        }
    }
    uint32_t end = first;
    for (uint32_t i = kept; i < live->changes.count; i++) {
        if (!changes[i].is_move)
            live->last_change[changes[i].subject] = NO_INDEX;
        if (changes[i].before != changes[i].after)
            changes[end++] = changes[i];
    }
    live->changes.count = end;
}

struct branch branch_open(struct live_values *live) {
    live->open_branches++;
    return (struct branch){.first_change = live->changes.count};
}

void branch_switch(struct live_values *live, struct branch *branch) {
    forget_temporaries(live, branch->first_change);
    branch->first_other_change = live->changes.count;
    branch->driver = sum_bytes(&live->driver);
    branch->cluster = sum_bytes(&live->cluster);
    undo(live, branch->first_change, branch->first_other_change);
}

static void compare_with_other_arm(struct live_values *live, symbol variable, uint32_t other) {
    if (live->value_of[variable] == NO_INDEX || other == NO_INDEX)
        return;
    struct value *kept = &live->values.items[live->value_of[variable]];
    const struct value *dropped = &live->values.items[other];
    kept->understated |= kept != dropped && (dropped->bytes < 0 || dropped->bytes > kept->bytes ||
                                             dropped->understated);
}

/* Among the changes [first, end), those of the dropped arm are [first_dropped, end_dropped). */
static void mark_understated(struct live_values *live, uint32_t first, uint32_t end,
                             uint32_t first_dropped, uint32_t end_dropped) {
    const struct value_change *changes = live->changes.items;
    for (uint32_t i = first_dropped; i < end_dropped; i++) {
        if (changes[i].is_move)
            continue;
        compare_with_other_arm(live, changes[i].subject, changes[i].after);
        live->last_change[changes[i].subject] = i;
    }
    for (uint32_t i = first; i < end; i++)
        if (!changes[i].is_move && live->last_change[changes[i].subject] == NO_INDEX)
            compare_with_other_arm(live, changes[i].subject, changes[i].before);
    for (uint32_t i = first_dropped; i < end_dropped; i++)
        if (!changes[i].is_move)
            live->last_change[changes[i].subject] = NO_INDEX;
}

void branch_close(struct live_values *live, const struct branch *branch) {
    uint32_t first = branch->first_change, middle = branch->first_other_change;
    forget_temporaries(live, middle);
    uint32_t end = live->changes.count;
    double driver = sum_bytes(&live->driver);
    bool first_arm_wins = branch->driver != driver ? branch->driver > driver
                                                   : branch->cluster >= sum_bytes(&live->cluster);
    struct value_change *changes = live->changes.items;
    if (first_arm_wins) {
        undo(live, middle, end);
        for (uint32_t i = first; i < middle; i++)
            apply(live, &changes[i], changes[i].after);
    }
    mark_understated(live, first, end, first_arm_wins ? middle : first,
                     first_arm_wins ? end : middle);
    uint32_t kept = first;
    for (uint32_t i = first; i < end; i++) {
        const struct value_change change = changes[i];
        if ((i < middle) != first_arm_wins) {
            if (change.is_move || change.before != NO_INDEX ||
                live->value_of[change.subject] != NO_INDEX)
                continue;
            apply(live, &change, change.after);
        }
        changes[kept++] = change;
    }
    live->changes.count = --live->open_branches ? kept : 0;
}
