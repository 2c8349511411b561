#include "model/cache.h"

/* An estimate is far off when it is this many times too large or too small, and it matters. */
#define FAR_OFF 4.0
#define WORTH_NOTING MEGABYTE

/* What only the summing needs of a line. */
struct line_sums {
    uint32_t covered_until; /* the end of the latest node whose total it has */
    uint32_t block;         /* the latest whose runs it has */
    double block_runs, statement_runs;
    bool has_read, has_assigned;
    uint32_t result_block;        /* where `pending` ran */
    struct compared_size pending; /* its last operation so far, if none says that it assigns */
};

struct summing {
    struct arena *arena; /* of the result */
    const struct script_info *script;
    const struct timed_node *nodes;
    uint32_t count;
    struct line_times *times;
    bool opens_builtins;
    struct line_sums *sums; /* parallel to its lines */
};

double extent_bytes(const struct measured_size *extent) {
    if (!extent)
        return UNKNOWN;
    if (extent->bytes >= 0 || extent->is_frame)
        return (double)extent->bytes;
    return matrix_bytes((double)extent->rows, (double)extent->cols, (double)extent->nonzeros);
}

double measured_density(const struct measured_size *extent) {
    return extent && extent->nonzeros >= 0 && extent->rows > 0 && extent->cols > 0
               ? (double)extent->nonzeros / (double)extent->rows / (double)extent->cols
               : UNKNOWN;
}

double estimate_ratio(const struct compared_size *size) {
    double actual = extent_bytes(size->largest), planned = extent_bytes(size->planned);
    return actual > 0 && planned > 0 ? planned / actual : 0;
}

static bool only_moves_data(const struct timed_node *node) {
    enum op_class op_class = opcode_table[opcode_find(node->name)].op_class;
    return op_class == OP_REBLOCK || op_class == OP_CACHE;
}

enum exec_type real_exec(const struct timed_node *node) {
    bool is_in_memory = node->largest && node->largest->bytes >= 0;
    return node->exec == EXEC_SPARK && is_in_memory && only_moves_data(node) ? EXEC_CP : node->exec;
}

/* Scales all below a wait for workers to the time of that wait, inner loops first. */
static void share_wall_time(struct arena *scratch, const struct summing *summing) {
    double *own = summing->times->node_seconds, *totals = summing->times->node_totals;
    double *scale = NEW_ARRAY(scratch, double, summing->count);
    for (uint32_t at = summing->count; at-- > 0;) {
        const struct timed_node *node = &summing->nodes[at];
        bool shares = node->kind == TIMED_WORKERS && totals[at] > 0;
        scale[at] = shares ? node->seconds / totals[at] : 1;
        own[at] = shares ? 0 : node->seconds;
        totals[at] = shares ? node->seconds : totals[at] + node->seconds;
        if (at)
            totals[node->parent] += totals[at];
    }
    for (uint32_t at = 1; at < summing->count; at++) {
        double outer = scale[summing->nodes[at].parent];
        own[at] *= outer;
        totals[at] *= outer;
        scale[at] *= outer;
    }
}

/* The statement of an operation, or the call that it was inlined at, that the answer shows. */
static struct location shown_statement(const struct summing *summing, uint32_t statement) {
    const struct statement *at = &summing->script->statements.items[statement];
    while (!summing->opens_builtins && at->caller != NO_INDEX &&
           is_in_builtin(summing->script, at->location))
        at = &summing->script->statements.items[at->caller];
    return at->location;
}

/* A block may start with inlined code, whose lines it then has. */
static struct location first_statement(const struct summing *summing, uint32_t block) {
    const struct timed_node *nodes = summing->nodes;
    struct location first = {0};
    for (uint32_t at = block + 1; at < nodes[block].end; at = nodes[at].end) {
        struct location own = outermost_location(summing->script, nodes[at].statement);
        if (nodes[at].statement != NO_INDEX && (!first.first || own.first < first.first))
            first = own;
    }
    return first.first ? first : nodes[block].location;
}

static struct location own_location(const struct summing *summing, uint32_t at) {
    const struct timed_node *node = &summing->nodes[at];
    return timed_is_wait(node->kind)     ? (struct location){0}
           : node->statement != NO_INDEX ? shown_statement(summing, node->statement)
           : node->kind == TIMED_BLOCK   ? first_statement(summing, at)
                                         : node->location;
}

static bool is_shown(const struct summing *summing, struct location location) {
    return location.first && (summing->opens_builtins || !is_in_builtin(summing->script, location));
}

/* An operation that recompilation made has no line; it is part of what reads its result. */
static struct location place_of_reader(const struct summing *summing, uint32_t op) {
    enum { FARTHEST = 64 };
    const struct timed_node *nodes = summing->nodes;
    uint32_t tried = 0, end = nodes[nodes[op].parent].end;
    for (uint32_t at = nodes[op].end; at < end && tried++ < FARTHEST; at = nodes[at].end)
        if (nodes[at].kind == TIMED_OP && is_shown(summing, own_location(summing, at)))
            return own_location(summing, at);
    return (struct location){0};
}

/* Where each counts. A node without a line of its own counts on that of the node around it. */
static struct location *place_nodes(struct arena *scratch, const struct summing *summing) {
    struct location *locations = NEW_ARRAY(scratch, struct location, summing->count);
    bool *is_folded = summing->times->is_folded;
    for (uint32_t at = 1; at < summing->count; at++) {
        const struct timed_node *node = &summing->nodes[at];
        struct location location = own_location(summing, at);
        is_folded[at] = location.first ? !is_shown(summing, location) : is_folded[node->parent];
        if (!is_shown(summing, location) && node->kind == TIMED_OP && !is_folded[node->parent])
            location = place_of_reader(summing, at);
        locations[at] = is_shown(summing, location) ? location : locations[node->parent];
    }
    return locations;
}

static int by_place(const void *left, const void *right) {
    const struct line_time *a = left, *b = right;
    return ORDER(line_key(a->location), line_key(b->location));
}

struct line_time *line_time_at(const struct line_times *times, struct location location) {
    struct line_time key = {location};
    return bsearch(&key, times->lines.items, times->lines.count, sizeof key, by_place);
}

static void add_line(struct summing *summing, struct map *seen, struct location location) {
    if (map_number(seen, line_key(location)) == summing->times->lines.count)
        VEC_PUSH(summing->arena, summing->times->lines,
                 (struct line_time){first_line_of(location), .control = TIMED_OP});
}

static void list_lines(struct arena *scratch, struct summing *summing) {
    struct line_times *times = summing->times;
    struct map seen = {scratch};
    const struct location *locations = place_nodes(scratch, summing);
    const struct statement *statements = summing->script->statements.items;
    for (uint32_t at = 0; at < summing->count; at++) {
        add_line(summing, &seen, locations[at]);
        for (uint32_t own = summing->nodes[at].statement; own != NO_INDEX;
             own = statements[own].caller)
            if (is_shown(summing, statements[own].location))
                add_line(summing, &seen, statements[own].location);
    }
    VEC_SORT(times->lines, by_place);
    for (uint32_t at = 0; at < summing->count; at++)
        times->node_line[at] = VEC_INDEX(times->lines, line_time_at(times, locations[at]));
}

static struct line_sums *sums_of(const struct summing *summing, const struct line_time *line) {
    return &summing->sums[VEC_INDEX(summing->times->lines, line)];
}

static void add_cause(struct arena *arena, struct waited *waited, struct location cause) {
    enum { MOST_CAUSES = 8 };
    VEC_EACH (known, waited->causes)
        if (line_key(*known) == line_key(cause))
            return;
    if (cause.first && waited->causes.count < MOST_CAUSES)
        VEC_PUSH(arena, waited->causes, first_line_of(cause));
}

static void add_wait(const struct summing *summing, struct waited *waits, uint32_t at) {
    const struct timed_node *node = &summing->nodes[at];
    struct waited *waited = &waits[node->kind - TIMED_READ];
    waited->seconds += summing->times->node_seconds[at];
    waited->count += (double)node->runs;
    waited->jobs += (double)node->jobs;
    waited->bytes += (double)node->bytes;
    add_cause(summing->arena, waited, node->location);
    VEC_EACH (cause, node->causes)
        add_cause(summing->arena, waited, *cause);
}

/* The parts of a split block follow each other with the same lines, and count once. */
static void count_statement(const struct summing *summing, struct line_sums *sum, uint32_t block) {
    const struct timed_node *node = &summing->nodes[block], *earlier = &summing->nodes[sum->block];
    bool same = sum->block && earlier->parent == node->parent &&
                earlier->location.first == node->location.first;
    double before = same ? sum->block_runs : 0;
    sum->block_runs = fmax(before, (double)node->runs);
    sum->statement_runs += sum->block_runs - before;
    sum->block = block;
}

static bool is_larger(const struct measured_size *one, const struct measured_size *other) {
    return one && (!other || extent_bytes(one) > extent_bytes(other));
}

static double distance(const struct compared_size *size) {
    double ratio = estimate_ratio(size);
    double bytes = fmax(extent_bytes(size->largest), extent_bytes(size->planned));
    return ratio > 0 && bytes >= WORTH_NOTING ? fmax(ratio, 1 / ratio) : 0;
}

static struct line_time *line_of(const struct summing *summing, uint32_t statement) {
    struct location location = summing->script->statements.items[statement].location;
    return is_shown(summing, location) ? line_time_at(summing->times, location) : NULL;
}

/* Of several calls, the largest result stands. */
static void settle_result(struct line_time *line, struct line_sums *sum) {
    if (!sum->has_assigned &&
        (!line->result.opcode || is_larger(sum->pending.largest, line->result.largest)))
        line->result = sum->pending;
    sum->pending = (struct compared_size){0};
}

/* Several instructions may stand for one hop, and then the last makes its result. */
static bool is_continued(const struct timed_node *nodes, const struct timed_node *node) {
    const struct timed_node *next = &nodes[node->end];
    return node->end < nodes[node->parent].end && next->kind == TIMED_OP && next->largest &&
           next->assigns.count && *next->assigns.items == *node->assigns.items;
}

/* Where no operation says that it assigns, the last of the statement makes its result. */
static void add_result(struct summing *summing, struct line_time *line,
                       const struct timed_node *node, bool is_own) {
    struct line_sums *sum = sums_of(summing, line);
    struct compared_size size = {node->largest, node->smallest, node->planned, node->name};
    if (is_larger(size.largest, line->widest.largest))
        line->widest = size;
    if (distance(&size) >= FAR_OFF && distance(&size) > distance(&line->miss))
        line->miss = size;
    if (is_own && sum->result_block != node->parent)
        settle_result(line, sum);
    if (is_own) {
        sum->result_block = node->parent;
        sum->pending = size;
    }
    VEC_EACH (statement, node->assigns) {
        struct line_time *own = line_of(summing, *statement);
        if (!own || is_continued(summing->nodes, node))
            continue;
        if (!sums_of(summing, own)->has_assigned || is_larger(size.largest, own->result.largest))
            own->result = size;
        sums_of(summing, own)->has_assigned = true;
    }
}

static bool encloses(const struct timed_node *node) {
    return node->kind != TIMED_MAIN && node->kind != TIMED_BLOCK;
}

static void add_total(struct summing *summing, struct line_time *line, uint32_t at) {
    const struct timed_node *node = &summing->nodes[at];
    const struct line_times *times = summing->times;
    if (at < sums_of(summing, line)->covered_until)
        return;
    line->total_seconds += encloses(node) ? times->node_totals[at] : times->node_seconds[at];
    sums_of(summing, line)->covered_until = encloses(node) ? node->end : 0;
}

static void add_operation(struct summing *summing, struct line_time *line, uint32_t at) {
    const struct timed_node *nodes = summing->nodes, *node = &nodes[at];
    const struct statement *statements = summing->script->statements.items;
    bool is_own = !summing->times->is_folded[node->parent] &&
                  nodes[node->parent].kind == TIMED_BLOCK &&
                  (node->location.first || node->statement != NO_INDEX);
    if (is_own)
        count_statement(summing, sums_of(summing, line), node->parent);
    /* An inlined call ran as often as its code, and took its time. */
    for (uint32_t own = node->statement; own != NO_INDEX; own = statements[own].caller) {
        struct line_time *caller = line_of(summing, own);
        if (!caller || caller == line)
            continue;
        add_total(summing, caller, at);
        count_statement(summing, sums_of(summing, caller), node->parent);
    }
    if (node->kind == TIMED_OP || node->largest)
        add_result(summing, line, node, is_own);
    if (node->kind != TIMED_OP || only_moves_data(node))
        return;
    line->ran_on |= 1U << node->exec;
    line->planned_on |= node->planned_exec ? 1U << node->planned_exec : 0;
}

/* Until all is summed, a line's `runs` are those of its control alone. */
static void add_control(struct line_time *line, const struct timed_node *node) {
    if (line->control != TIMED_OP && line->control != node->kind)
        return;
    line->control = node->kind;
    line->runs += (double)node->runs;
    line->trips += (double)node->trips;
    line->workers = node->workers > line->workers ? node->workers : line->workers;
    line->is_remote |= node->is_remote;
}

/* What a file really held shows on the line that names it, beside what its metadata said. */
static void add_file_size(struct summing *summing, const struct timed_node *read) {
    struct line_time *line = line_time_at(summing->times, read->location);
    if (!line || !read->location.first || !read->largest)
        return;
    struct line_sums *sum = sums_of(summing, line);
    bool is_read = line->result.opcode &&
                   opcode_has(&opcode_table[opcode_find(line->result.opcode)], OPCODE_MOVES_DATA);
    if (is_read && (!sum->has_read || is_larger(read->largest, line->result.largest)))
        line->result.largest = read->largest;
    sum->has_read = true;
}

static void add_node(struct summing *summing, uint32_t at) {
    const struct timed_node *node = &summing->nodes[at];
    struct line_times *times = summing->times;
    struct line_time *line = line_of_node(times, at);
    line->seconds += times->node_seconds[at];
    line->thread_seconds += node->kind == TIMED_WORKERS ? 0 : node->seconds;
    line->reused += (double)node->reused;
    add_total(summing, line, at);
    if (timed_is_wait(node->kind)) {
        add_wait(summing, line->waits, at);
        add_wait(summing, times->waits, at);
    } else if (node->kind == TIMED_OP || node->kind == TIMED_ASSIGN) {
        add_operation(summing, line, at);
    } else if (node->kind == TIMED_WORKERS && !times->is_folded[at]) {
        line->trips += (double)node->trips;
        line->busy_workers =
            node->workers > line->busy_workers ? node->workers : line->busy_workers;
    } else if (encloses(node) && !times->is_folded[at] && node->location.first) {
        add_control(line, node);
    }
}

const struct line_times *plan_times(struct model *model, bool opens_builtins) {
    const struct run_record *record = plan_record(model->plan);
    struct cache *cache = cache_of(model);
    if (!record || cache->times[opens_builtins])
        return cache->times[opens_builtins];
    struct arena *arena = cache->arena, *scratch = arena_child(arena);
    uint32_t count = record->nodes.count;
    struct line_times *times = NEW_WITH(arena, struct line_times, .model = model, .record = record,
                                        .node_seconds = NEW_ARRAY(arena, double, count),
                                        .node_totals = NEW_ARRAY(arena, double, count),
                                        .node_line = NEW_ARRAY(arena, uint32_t, count),
                                        .is_folded = NEW_ARRAY(arena, bool, count));
    struct summing summing = {arena, record->script, record->nodes.items,
                              count, times,          opens_builtins};
    share_wall_time(scratch, &summing);
    list_lines(scratch, &summing);
    summing.sums = NEW_ARRAY(scratch, struct line_sums, times->lines.count);
    for (uint32_t at = 0; at < count; at++)
        add_node(&summing, at);
    VEC_EACH (line, times->lines) {
        settle_result(line, sums_of(&summing, line));
        if (line->control != TIMED_LINE)
            line->runs = fmax(line->runs, sums_of(&summing, line)->statement_runs);
    }
    VEC_EACH (node, record->nodes)
        if (node->kind == TIMED_READ)
            add_file_size(&summing, node);
    times->seconds = times->node_totals[0];
    arena_destroy(scratch);
    return cache->times[opens_builtins] = times;
}

double measured_runs(struct model *model, uint32_t op) {
    struct location location = written_at(model->plan, op);
    if (!plan_record(model->plan) || !location.first)
        return UNKNOWN;
    const struct line_time *line = line_time_at(plan_times(model, true), location);
    return line ? fmax(line->runs, line->trips) : 0;
}

ranked_vec slowest_lines(struct arena *arena, const struct line_times *times) {
    ranked_vec ranks = {0};
    VEC_EACH (line, times->lines)
        VEC_PUSH(arena, ranks, (struct ranked){line->seconds, ranks.count});
    VEC_SORT(ranks, heaviest_first);
    return ranks;
}
