#include "analysis/trace/trace_time.h"

#include <fnmatch.h>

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

index_vec filter_ranks(struct arena *arena, const struct trace *trace, const char *filter) {
    bool *marked = NEW_ARRAY(arena, bool, trace->ranks.count);
    bool by_position = !filter[strspn(filter, "0123456789,-")];
    for (char *rest = arena_copy_text(arena, filter); by_position && rest;)
        mark_range(arena, trace, strsep(&rest, ","), marked);
    const char *words = arena_format(arena, "* %s *", filter);
    index_vec ranks = {0};
    for (uint32_t at = 0; at < trace->ranks.count; at++) {
        const char *name = arena_format(arena, " %s ", trace->ranks.items[at].name);
        if (by_position ? marked[at] : fnmatch(words, name, FNM_CASEFOLD) == 0)
            VEC_PUSH(arena, ranks, at);
    }
    if (!ranks.count)
        arena_fail(arena, FAILURE_USAGE, "--ranks '%s' matches no rank; they run from '%s' to '%s'",
                   filter, trace->ranks.items[0].name, VEC_LAST(trace->ranks).name);
    return ranks;
}

/* For each frame, the frame that its own time counts for; NO_INDEX if it is out of focus. */
static uint32_t *counted_frames(struct arena *arena, const struct trace *trace,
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

/* The state of the pass over one rank. */
struct sweep {
    struct trace_times *times;
    const uint32_t *counted;
    enum activity *activity; /* of each frame */
    struct record *batch;
    struct rank_time *time;
    uint32_t step;
    int64_t step_end;
    int64_t *step_ns;           /* for each procedure, and last for what is out of focus */
    uint32_t *seen, seen_count; /* where `step_ns` is not zero */
};

static int64_t step_start(const struct trace_times *times, uint32_t step) {
    int64_t length = window_ns(times);
    return times->start_ns + length / times->steps * step +
           length % times->steps * step / times->steps;
}

static void close_cell(struct sweep *sweep) {
    uint32_t longest = CELL_IDLE;
    int64_t longest_ns = 0, active_ns = 0;
    for (const uint32_t *slot = sweep->seen; slot < sweep->seen + sweep->seen_count; slot++) {
        int64_t *ns = &sweep->step_ns[*slot];
        if (*ns > longest_ns) {
            longest = *slot;
            longest_ns = *ns;
        }
        active_ns += *ns;
        *ns = 0;
    }
    sweep->seen_count = 0;
    int64_t length = sweep->step_end - step_start(sweep->times, sweep->step);
    sweep->time->cells[sweep->step] = (struct timeline_cell){
        longest == sweep->times->trace->procedures.count ? CELL_OUT_OF_FOCUS : longest,
        active_ns < length - active_ns};
}

static void next_step(struct sweep *sweep) {
    if (sweep->time->cells)
        close_cell(sweep);
    if (++sweep->step < sweep->times->steps)
        sweep->step_end = step_start(sweep->times, sweep->step + 1);
}

static void add_to_cell(struct sweep *sweep, uint32_t frame, int64_t ns) {
    const struct trace *trace = sweep->times->trace;
    uint32_t counted = sweep->counted[frame];
    uint32_t slot =
        counted == NO_INDEX ? trace->procedures.count : trace->frames.items[counted].procedure;
    if (!sweep->step_ns[slot])
        sweep->seen[sweep->seen_count++] = slot;
    sweep->step_ns[slot] += ns;
}

/* The rank was in `record`'s frame until `until`. */
static void add_interval(struct sweep *sweep, struct record record, int64_t until) {
    struct trace_times *times = sweep->times;
    int64_t from = record.ns > times->start_ns ? record.ns : times->start_ns;
    until = until < times->end_ns ? until : times->end_ns;
    enum activity activity = sweep->activity[record.frame];
    if (from >= until || activity == ACTIVITY_IDLE)
        return;
    if (sweep->counted[record.frame] != NO_INDEX)
        times->self[sweep->counted[record.frame]].ns += (double)(until - from);
    *(activity == ACTIVITY_BUSY ? &sweep->time->busy_ns : &sweep->time->waiting_ns) +=
        (double)(until - from);
    while (from < until) {
        while (from >= sweep->step_end)
            next_step(sweep);
        int64_t piece = (until < sweep->step_end ? until : sweep->step_end) - from;
        if (activity == ACTIVITY_BUSY)
            times->busy_ranks[sweep->step] += (double)piece;
        if (sweep->time->cells)
            add_to_cell(sweep, record.frame, piece);
        from += piece;
    }
}

static void add_sample(struct sweep *sweep, struct record record) {
    struct rank_time *rank = sweep->time;
    if (!rank->samples++)
        rank->first_ns = record.ns;
    rank->last_ns = record.ns;
    sweep->times->idle_samples += sweep->activity[record.frame] == ACTIVITY_IDLE;
    if (sweep->counted[record.frame] != NO_INDEX)
        sweep->times->self[sweep->counted[record.frame]].samples++;
}

/* The last record before the window, which still holds at its start; else the first. */
static uint64_t first_relevant_record(const struct sweep *sweep) {
    const struct trace *trace = sweep->times->trace;
    const struct rank *rank = sweep->time->rank;
    int64_t from = sweep->times->selection->from_ns;
    uint64_t low = 0, high = rank->first_ns < from ? rank->records : 0;
    while (low + 1 < high) {
        uint64_t middle = low + (high - low) / 2;
        trace->source.read(trace->source.state, sweep->time->position, middle, 1, sweep->batch);
        *(sweep->batch[0].ns < from ? &low : &high) = middle;
    }
    return low;
}

static void sweep_records(struct sweep *sweep) {
    const struct trace *trace = sweep->times->trace;
    const struct trace_selection *selection = sweep->times->selection;
    uint64_t total = sweep->time->rank->records;
    struct record previous = {.frame = NO_INDEX};
    for (uint64_t next = first_relevant_record(sweep); next < total; next += RECORD_BATCH) {
        size_t count = total - next < RECORD_BATCH ? (size_t)(total - next) : RECORD_BATCH;
        trace->source.read(trace->source.state, sweep->time->position, next, count, sweep->batch);
        for (const struct record *record = sweep->batch; record < sweep->batch + count; record++) {
            if (previous.frame != NO_INDEX)
                add_interval(sweep, previous, record->ns);
            if (record->ns >= selection->to_ns)
                return;
            if (record->ns >= selection->from_ns)
                add_sample(sweep, *record);
            previous = *record;
        }
    }
}

static void sweep_rank(struct sweep *sweep, struct rank_time *rank) {
    sweep->time = rank;
    sweep->step = 0;
    sweep->step_end = step_start(sweep->times, 1);
    sweep_records(sweep);
    while (rank->cells && sweep->step < sweep->times->steps)
        next_step(sweep);
}

static struct sweep begin_sweep(struct arena *scratch, struct trace_times *times) {
    const struct trace *trace = times->trace;
    struct sweep sweep = {.times = times,
                          .counted = counted_frames(scratch, trace, times->selection),
                          .activity = NEW_ARRAY(scratch, enum activity, trace->frames.count),
                          .batch = NEW_ARRAY(scratch, struct record, RECORD_BATCH),
                          .step_ns = NEW_ARRAY(scratch, int64_t, trace->procedures.count + 1),
                          .seen = NEW_ARRAY(scratch, uint32_t, trace->procedures.count + 1)};
    /* What is called from a wait, such as the driver under <gpu sync>, is waiting too. */
    for (uint32_t at = 0; at < trace->frames.count; at++) {
        uint32_t parent = trace->frames.items[at].parent;
        sweep.activity[at] = procedure_of(trace, at)->activity;
        if (sweep.activity[at] == ACTIVITY_BUSY && parent != NO_INDEX)
            sweep.activity[at] = sweep.activity[parent];
    }
    return sweep;
}

static void sum_ranks(struct trace_times *times) {
    double busy = 0, waiting = 0, most = 0;
    VEC_EACH (rank, times->ranks) {
        times->samples += rank->samples;
        if (rank->samples && (times->first_ns == NO_TIME || rank->first_ns < times->first_ns))
            times->first_ns = rank->first_ns;
        times->last_ns = rank->last_ns > times->last_ns ? rank->last_ns : times->last_ns;
        busy += rank->busy_ns;
        waiting += rank->waiting_ns;
        if (rank->busy_ns > most) {
            most = rank->busy_ns;
            times->busiest = rank->position;
        }
    }
    double all = (double)window_ns(times) * times->traced_ranks;
    times->share[ACTIVITY_BUSY] = all > 0 ? busy / all : -1;
    times->share[ACTIVITY_WAITING] = all > 0 ? waiting / all : -1;
    times->share[ACTIVITY_IDLE] = all > 0 ? fmax(0, all - busy - waiting) / all : -1;
    times->imbalance = busy > 0 ? fmax(0, most * times->traced_ranks / busy - 1) : -1;
    for (uint32_t step = 0; step < times->steps; step++)
        if (times->busy_ranks[step] > 0)
            times->busy_ranks[step] /=
                (double)(step_start(times, step + 1) - step_start(times, step));
}

static struct trace_times *begin_times(struct arena *arena, const struct trace *trace,
                                       const struct trace_selection *selection, uint32_t steps) {
    struct trace_times *times = NEW_WITH(
        arena, struct trace_times, .trace = trace, .selection = selection,
        .start_ns = selection->from_ns > trace->first_ns ? selection->from_ns : trace->first_ns,
        .end_ns = selection->to_ns < trace->last_ns ? selection->to_ns : trace->last_ns,
        .first_ns = NO_TIME, .last_ns = NO_TIME,
        .self = NEW_ARRAY(arena, struct cost, trace->frames.count), .busiest = NO_INDEX,
        .steps = steps, .busy_ranks = NEW_ARRAY(arena, double, steps));
    if (times->end_ns < times->start_ns)
        times->end_ns = times->start_ns;
    VEC_EACH (position, selection->ranks) {
        const struct rank *rank = &trace->ranks.items[*position];
        VEC_PUSH(arena, times->ranks,
                 (struct rank_time){rank, *position, .first_ns = NO_TIME, .last_ns = NO_TIME});
        times->traced_ranks += rank->records > 0;
    }
    return times;
}

struct trace_times *measure_trace(struct arena *arena, const struct trace *trace,
                                  const struct trace_selection *selection, uint32_t steps,
                                  uint32_t max_rows) {
    struct trace_times *times = begin_times(arena, trace, selection, steps);
    struct arena *scratch = arena_child(arena);
    struct sweep sweep = begin_sweep(scratch, times);
    uint64_t traced = 0;
    VEC_EACH (time, times->ranks) {
        if (!time->rank->records)
            continue;
        if (max_rows && traced++ * max_rows >= (uint64_t)times->rows * times->traced_ranks) {
            time->cells = NEW_ARRAY(arena, struct timeline_cell, steps);
            times->rows++;
        }
        sweep_rank(&sweep, time);
    }
    sum_ranks(times);
    arena_destroy(scratch);
    return times;
}

double trace_call_density(const struct trace *trace, const char **reason) {
    const struct loop_metric *loops = &trace->loops;
    *reason = !loops->has_loops ? "the database has no loop structure (hpcstruct recovers it)"
              : !loops->name    ? "the database has no metric of time"
              : !(loops->total > 0 && isfinite(loops->total)) ? "the metric of time has no values"
                                                              : NULL;
    return *reason ? -1 : fmax(0, 1 - loops->in_loops / loops->total);
}
