#include "analysis/record/record_diff.h"

#define SHORTEST_CHANGE 0.02

static const char *text_of(const struct line_times *times, const struct line_time *line) {
    return skip_indent(
        script_text(times->record->script, line->location.file, line->location.first));
}

/* For each new line its old one, or NO_INDEX. The first of each is the line of no place. */
static uint32_t *pair_alike(struct arena *arena, const struct line_times *old,
                            const struct line_times *new, bool *is_taken) {
    struct line_match match = match_lines(arena, new->model, old->model);
    uint32_t *partners = arena_indices(arena, new->lines.count);
    for (uint32_t at = 1; at < new->lines.count; at++) {
        const struct line_time *line =
            line_time_at(old, earlier_line(&match, new->lines.items[at].location));
        if (line && line->location.first) {
            partners[at] = VEC_INDEX(old->lines, line);
            is_taken[partners[at]] = true;
        }
    }
    return partners;
}

/* As many lines stand between the same neighbours in both: they were edited, one for one. */
static void pair_edits(uint32_t *partners, uint32_t new_count, bool *is_taken, uint32_t old_count) {
    for (uint32_t at = 1, end; at < new_count; at = end + 1) {
        for (end = at; end < new_count && partners[end] == NO_INDEX;)
            end++;
        uint32_t first = at > 1 ? partners[at - 1] + 1 : 1, last = first;
        while (last < old_count && !is_taken[last])
            last++;
        for (; last - first == end - at && at < end; at++, first++) {
            partners[at] = first;
            is_taken[first] = true;
        }
    }
}

static bool same_shape(const struct measured_size *one, const struct measured_size *other) {
    return one && other ? one->rows == other->rows && one->cols == other->cols : one == other;
}

static struct timed_pair compare(const struct record_diff *diff, const struct line_time *old,
                                 const struct line_time *new) {
    double before = old ? old->seconds : 0, after = new ? new->seconds : 0;
    double least = fmax(SHORTEST_CHANGE, TIME_SHARE * fmax(diff->old->seconds, diff->new->seconds));
    struct timed_pair pair = {old, new, 0, before - after};
    if (fabs(pair.gain) >= least && fmax(before, after) >= TIME_FACTOR * fmin(before, after))
        pair.changes = pair.gain < 0 ? LINE_SLOWER : LINE_FASTER;
    if (!old || !new) {
        pair.changes |= old ? LINE_REMOVED : LINE_ADDED;
        return pair;
    }
    pair.changes |= text_equal(text_of(diff->old, old), text_of(diff->new, new)) ? 0 : LINE_EDITED;
    pair.changes |= old->runs != new->runs || old->trips != new->trips ? LINE_RUNS : 0;
    pair.changes |= same_shape(old->result.largest, new->result.largest) ? 0 : LINE_SHAPE;
    if ((old->ran_on ^ new->ran_on) & ~(1U << EXEC_CP) || old->is_remote != new->is_remote)
        pair.changes |= LINE_PLACE;
    return pair;
}

static int worst_first(const void *left, const void *right) {
    const struct timed_pair *a = left, *b = right;
    return FIRST_ORDER(ORDER(!a->changes, !b->changes), ORDER(a->gain, b->gain),
                       ORDER((uintptr_t)a->new, (uintptr_t)b->new),
                       ORDER((uintptr_t)a->old, (uintptr_t)b->old));
}

struct record_diff *record_diff_of(struct arena *arena, const struct line_times *old,
                                   const struct line_times *new) {
    struct record_diff *diff = NEW_WITH(arena, struct record_diff, old, new);
    struct arena *scratch = arena_child(arena);
    bool *is_taken = NEW_ARRAY(scratch, bool, old->lines.count);
    uint32_t *partners = pair_alike(scratch, old, new, is_taken);
    pair_edits(partners, new->lines.count, is_taken, old->lines.count);
    for (uint32_t at = 1; at < new->lines.count; at++)
        VEC_PUSH(arena, diff->pairs,
                 compare(diff, partners[at] == NO_INDEX ? NULL : &old->lines.items[partners[at]],
                         &new->lines.items[at]));
    for (uint32_t at = 1; at < old->lines.count; at++)
        if (!is_taken[at])
            VEC_PUSH(arena, diff->pairs, compare(diff, &old->lines.items[at], NULL));
    VEC_SORT(diff->pairs, worst_first);
    VEC_EACH (pair, diff->pairs)
        diff->changed += pair->changes != 0;
    arena_destroy(scratch);
    return diff;
}
