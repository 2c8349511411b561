#include "analysis/trace/trace_selection.h"

#include <fnmatch.h>

#include "base/text.h"
#include "base/units.h"

struct trace_selection select_trace(struct arena *arena, const struct trace *trace) {
    struct trace_selection selection = {.to_ns = INT64_MAX, .depth = NO_INDEX};
    for (uint32_t at = 0; at < trace->ranks.count; at++)
        VEC_PUSH(arena, selection.ranks, at);
    return selection;
}

/* Marks "N", "N-M" or, up to the last rank, "N-". */
static void mark_range(struct arena *arena, const struct trace *trace, const char *range,
                       bool *marked) {
    size_t length = strcspn(range, "-");
    const char *second = range[length] ? range + length + 1 : range;
    int64_t first, last = trace->ranks.count - 1;
    if (!parse_integer(range, length, &first) ||
        (*second && (!parse_integer(second, strlen(second), &last) || last < first)))
        arena_fail(arena, FAILURE_USAGE, "--ranks needs positions such as 0-3,8, not '%s'", range);
    if (first > last || last >= trace->ranks.count)
        arena_fail(arena, FAILURE_USAGE,
                   "--ranks %s: positions run from 0 to %u; to select by name, use a pattern such "
                   "as '%s*'",
                   range, trace->ranks.count - 1, VEC_LAST(trace->ranks).name);
    memset(marked + first, true, (size_t)(last - first + 1));
}

static void mark_positions(struct arena *arena, const struct trace *trace, const char *list,
                           bool *marked) {
    do {
        size_t length = strcspn(list, ",");
        mark_range(arena, trace, arena_copy(arena, list, length), marked);
        list += length;
    } while (*list++);
}

static void mark_names(struct arena *arena, const struct trace *trace, const char *pattern,
                       bool *marked) {
    static const char *const around[][2] = {{"", ""}, {"", " *"}, {"* ", ""}, {"* ", " *"}};
    for (size_t form = 0; form < COUNT_OF(around); form++) {
        const char *whole =
            arena_format(arena, "%s%s%s", around[form][0], pattern, around[form][1]);
        for (uint32_t at = 0; at < trace->ranks.count; at++)
            marked[at] |= fnmatch(whole, trace->ranks.items[at].name, FNM_CASEFOLD) == 0;
    }
}

index_vec filter_ranks(struct arena *arena, const struct trace *trace, const char *filter) {
    bool *marked = NEW_ARRAY(arena, bool, trace->ranks.count);
    if (filter[strspn(filter, "0123456789,-")] == '\0')
        mark_positions(arena, trace, filter, marked);
    else
        mark_names(arena, trace, filter, marked);
    index_vec ranks = {0};
    for (uint32_t at = 0; at < trace->ranks.count; at++)
        if (marked[at])
            VEC_PUSH(arena, ranks, at);
    if (!ranks.count)
        arena_fail(arena, FAILURE_USAGE, "--ranks '%s' matches no rank; they run from '%s' to '%s'",
                   filter, trace->ranks.items[0].name, VEC_LAST(trace->ranks).name);
    return ranks;
}

uint32_t *counted_frames(struct arena *arena, const struct trace *trace,
                         const struct trace_selection *selection) {
    bool *is_focus = NEW_ARRAY(arena, bool, trace->procedures.count);
    VEC_EACH (procedure, selection->focus)
        is_focus[*procedure] = true;
    uint32_t *counted = arena_indices(arena, trace->frames.count);
    uint32_t *depth = NEW_ARRAY(arena, uint32_t, trace->frames.count);
    for (uint32_t at = 0; at < trace->frames.count; at++) {
        const struct frame *frame = &trace->frames.items[at];
        if (frame->parent != NO_INDEX && counted[frame->parent] != NO_INDEX) {
            depth[at] = depth[frame->parent] + 1;
            counted[at] = depth[at] > selection->depth ? counted[frame->parent] : at;
        } else if (!selection->focus.count || is_focus[frame->procedure]) {
            counted[at] = at;
        }
    }
    return counted;
}
