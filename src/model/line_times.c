#include "model/cache.h"

#include <math.h>
#include <stdlib.h>

#include "base/text.h"
#include "base/units.h"

/* An estimate is far off when it is this many times too large or too small, and it matters. */
#define FAR_OFF 4.0
#define WORTH_NOTING MEGABYTE

/* What only the summing needs of a line. */
struct line_sums {
    uint32_t covered_until; /* the end of the latest node whose total it has */
    uint32_t block;         /* the latest whose runs it has */
    double block_runs, statement_runs, control_runs;
    bool has_read, has_assigned;
    uint32_t result_block;        /* where `pending` ran */
    struct compared_size pending; /* its last operation so far, if none says that it assigns */
};

struct summing {
    struct arena *arena;
    const struct run_record *record;
    struct line_times *times;
    struct location *locations; /* per node: the line on which it counts */
    struct line_sums *sums;
    bool opens_builtins;
};

double extent_bytes(const struct measured_size *extent) {
    if (!extent)
        return UNKNOWN;
    if (extent->bytes >= 0 || extent->is_frame)
        return (double)extent->bytes;
    return matrix_bytes((double)extent->rows, (double)extent->cols, (double)extent->nonzeros);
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
    return node->exec == EXEC_SPARK && only_moves_data(node) && node->largest &&
                   node->largest->bytes >= 0
               ? EXEC_CP
               : node->exec;
}

/* Scales all below a wait for workers to the time of that wait, inner loops first. */
static void share_wall_time(struct summing *summing) {
    const struct run_record *record = summing->record;
    uint32_t count = record->nodes.count;
    double *own = summing->times->node_seconds, *totals = summing->times->node_totals;
    double *scale = NEW_ARRAY(summing->arena, double, count);
    for (uint32_t at = count; at-- > 0;) {
        const struct timed_node *node = &record->nodes.items[at];
        bool shares = node->kind == TIMED_WORKERS && totals[at] > 0;
        scale[at] = shares ? node->seconds / totals[at] : 1;
        own[at] = shares ? 0 : node->seconds;
        totals[at] = shares ? node->seconds : totals[at] + node->seconds;
        if (at)
            totals[node->parent] += totals[at];
    }
    for (uint32_t at = 1; at < count; at++) {
        double outer = scale[record->nodes.items[at].parent];
        own[at] *= outer;
        totals[at] *= outer;
        scale[at] *= outer;
    }
}

/* The statement of an operation, or the call that it was inlined at, that the answer shows. */
static struct location shown_statement(const struct summing *summing, uint32_t statement) {
    const struct script_info *script = summing->record->script;
    const struct statement *at = &script->statements.items[statement];
    while (!summing->opens_builtins && at->caller != NO_INDEX &&
           is_in_builtin(script, at->location))
        at = &script->statements.items[at->caller];
    return at->location;
}

/* A block may start with inlined code, whose lines it then has. */
static struct location first_statement(const struct run_record *record, uint32_t block) {
    const struct statement *statements = record->script->statements.items;
    struct location first = {0};
    for (uint32_t at = block + 1; at < record->nodes.items[block].end;
         at = record->nodes.items[at].end) {
        uint32_t own = record->nodes.items[at].statement;
        while (own != NO_INDEX && statements[own].caller != NO_INDEX)
            own = statements[own].caller;
        if (own != NO_INDEX && (!first.first || statements[own].location.first < first.first))
            first = statements[own].location;
    }
    return first.first ? first : record->nodes.items[block].location;
}

static struct location own_location(const struct summing *summing, uint32_t at) {
    const struct timed_node *node = &summing->record->nodes.items[at];
    return timed_is_wait(node->kind)     ? (struct location){0}
           : node->statement != NO_INDEX ? shown_statement(summing, node->statement)
           : node->kind == TIMED_BLOCK   ? first_statement(summing->record, at)
                                         : node->location;
}

static bool is_shown(const struct summing *summing, struct location location) {
    return location.first &&
           (summing->opens_builtins || !is_in_builtin(summing->record->script, location));
}

/* An operation that recompilation made has no line; it is part of what reads its result. */
static struct location place_of_reader(const struct summing *summing, uint32_t op) {
    enum { FARTHEST = 64 };
    const struct timed_node *nodes = summing->record->nodes.items;
    uint32_t tried = 0;
    for (uint32_t at = nodes[op].end; at < nodes[nodes[op].parent].end && tried++ < FARTHEST;
         at = nodes[at].end)
        if (nodes[at].kind == TIMED_OP && is_shown(summing, own_location(summing, at)))
            return own_location(summing, at);
    return (struct location){0};
}

/* A node without a line of its own counts on that of the node around it. */
static void place_nodes(struct summing *summing) {
    const struct run_record *record = summing->record;
    bool *is_folded = summing->times->is_folded;
    for (uint32_t at = 1; at < record->nodes.count; at++) {
        const struct timed_node *node = &record->nodes.items[at];
        struct location location = own_location(summing, at);
        is_folded[at] = location.first ? !is_shown(summing, location) : is_folded[node->parent];
        if (!is_shown(summing, location))
            location = node->kind == TIMED_OP && !is_folded[node->parent]
                           ? place_of_reader(summing, at)
                           : (struct location){0};
        summing->locations[at] =
            location.first ? (struct location){location.file, location.first, location.first}
                           : summing->locations[node->parent];
    }
}

static int by_place(const void *left, const void *right) {
    const struct line_time *a = left, *b = right;
    return a->location.file != b->location.file ? ORDER(a->location.file, b->location.file)
                                                : ORDER(a->location.first, b->location.first);
}

const struct line_time *line_time_at(const struct line_times *times, uint32_t file, uint32_t line) {
    struct line_time key = {.location = {file, line, line}};
    return bsearch(&key, times->lines.items, times->lines.count, sizeof key, by_place);
}

static void add_line(struct summing *summing, struct arena *arena, struct map *seen,
                     struct location location) {
    if (map_get(seen, map_pair(location.file, location.first)) != NO_INDEX)
        return;
    map_put(seen, map_pair(location.file, location.first), 0);
    VEC_PUSH(arena, summing->times->lines,
             (struct line_time){.location = {location.file, location.first, location.first},
                                .control = TIMED_OP});
}

static void list_lines(struct summing *summing, struct arena *arena) {
    struct line_times *times = summing->times;
    struct map seen = {.arena = summing->arena};
    const struct statement *statements = summing->record->script->statements.items;
    for (uint32_t at = 0; at < summing->record->nodes.count; at++) {
        const struct timed_node *node = &summing->record->nodes.items[at];
        add_line(summing, arena, &seen, summing->locations[at]);
        for (uint32_t own = node->statement; own != NO_INDEX; own = statements[own].caller)
            if (is_shown(summing, statements[own].location))
                add_line(summing, arena, &seen, statements[own].location);
    }
    VEC_SORT(times->lines, by_place);
    for (uint32_t at = 0; at < summing->record->nodes.count; at++) {
        struct location location = summing->locations[at];
        times->node_line[at] =
            (uint32_t)(line_time_at(times, location.file, location.first) - times->lines.items);
    }
}

static void add_cause(struct arena *arena, struct waited *waited, struct location cause) {
    enum { MOST_CAUSES = 8 };
    VEC_EACH (known, waited->causes)
        if (known->file == cause.file && known->first == cause.first)
            return;
    if (cause.first && waited->causes.count < MOST_CAUSES)
        VEC_PUSH(arena, waited->causes, (struct location){cause.file, cause.first, cause.first});
}

static void add_wait(struct arena *arena, struct waited *waits, const struct timed_node *node,
                     double seconds) {
    struct waited *waited = &waits[node->kind - TIMED_READ];
    waited->seconds += seconds;
    waited->count += (double)node->runs;
    waited->jobs += (double)node->jobs;
    waited->bytes += (double)node->bytes;
    add_cause(arena, waited, node->location);
    VEC_EACH (cause, node->causes)
        add_cause(arena, waited, *cause);
}

/* The parts of a split block follow each other with the same lines, and count once. */
static void count_statement(const struct summing *summing, struct line_sums *sum, uint32_t block) {
    const struct timed_node *node = &summing->record->nodes.items[block];
    const struct timed_node *earlier = &summing->record->nodes.items[sum->block];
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
    return ratio > 0 &&
                   fmax(extent_bytes(size->largest), extent_bytes(size->planned)) >= WORTH_NOTING
               ? fmax(ratio, 1 / ratio)
               : 0;
}

static uint32_t line_of(const struct summing *summing, uint32_t statement) {
    struct location location = summing->record->script->statements.items[statement].location;
    const struct line_time *line = is_shown(summing, location)
                                       ? line_time_at(summing->times, location.file, location.first)
                                       : NULL;
    return line ? (uint32_t)(line - summing->times->lines.items) : NO_INDEX;
}

/* Of several calls, the largest result stands. */
static void settle_result(struct line_time *line, struct line_sums *sum) {
    if (!sum->has_assigned &&
        (!line->result.opcode || is_larger(sum->pending.largest, line->result.largest)))
        line->result = sum->pending;
    sum->pending = (struct compared_size){0};
}

static struct compared_size size_at(const struct timed_node *node) {
    return (struct compared_size){node->largest, node->smallest, node->planned, node->name};
}

/* Several instructions may stand for one hop, and then the last makes its result. */
static bool makes_result(const struct run_record *record, uint32_t at) {
    const struct timed_node *node = &record->nodes.items[at],
                            *next = &record->nodes.items[node->end];
    return node->assigns.count &&
           !(node->end < record->nodes.items[node->parent].end && next->kind == TIMED_OP &&
             next->largest && next->assigns.count && *next->assigns.items == *node->assigns.items);
}

/* Where no operation says that it assigns, the last of the statement makes its result. */
static void add_result(struct summing *summing, uint32_t at, bool is_own) {
    const struct timed_node *node = &summing->record->nodes.items[at];
    struct line_time *lines = summing->times->lines.items,
                     *line = &lines[summing->times->node_line[at]];
    struct line_sums *sum = &summing->sums[line - lines];
    struct compared_size size = size_at(node);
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
    for (uint32_t nth = 0; nth < node->assigns.count && makes_result(summing->record, at); nth++) {
        uint32_t own = line_of(summing, node->assigns.items[nth]);
        if (own == NO_INDEX)
            continue;
        if (!summing->sums[own].has_assigned || is_larger(size.largest, lines[own].result.largest))
            lines[own].result = size;
        summing->sums[own].has_assigned = true;
    }
}

static void add_total(struct summing *summing, uint32_t line, uint32_t at) {
    const struct timed_node *node = &summing->record->nodes.items[at];
    struct line_times *times = summing->times;
    bool encloses = node->kind != TIMED_MAIN && node->kind != TIMED_BLOCK;
    if (at < summing->sums[line].covered_until)
        return;
    times->lines.items[line].total_seconds +=
        encloses ? times->node_totals[at] : times->node_seconds[at];
    summing->sums[line].covered_until = encloses ? node->end : 0;
}

static void add_operation(struct summing *summing, uint32_t at) {
    const struct timed_node *nodes = summing->record->nodes.items, *node = &nodes[at];
    const struct statement *statements = summing->record->script->statements.items;
    const struct line_times *times = summing->times;
    struct line_time *line = &times->lines.items[times->node_line[at]];
    bool is_own = !times->is_folded[node->parent] && nodes[node->parent].kind == TIMED_BLOCK &&
                  (node->location.first || node->statement != NO_INDEX);
    if (is_own)
        count_statement(summing, &summing->sums[times->node_line[at]], node->parent);
    /* An inlined call ran as often as its code, and took its time. */
    for (uint32_t own = node->statement; own != NO_INDEX; own = statements[own].caller) {
        uint32_t caller = line_of(summing, own);
        if (caller == NO_INDEX || caller == times->node_line[at])
            continue;
        add_total(summing, caller, at);
        count_statement(summing, &summing->sums[caller], node->parent);
    }
    if (node->kind == TIMED_OP || node->largest)
        add_result(summing, at, is_own);
    if (node->kind != TIMED_OP || only_moves_data(node))
        return;
    line->ran_on |= 1U << node->exec;
    line->planned_on |= node->planned_exec ? 1U << node->planned_exec : 0;
}

static void add_control(struct summing *summing, uint32_t at) {
    const struct timed_node *node = &summing->record->nodes.items[at];
    struct line_time *line = &summing->times->lines.items[summing->times->node_line[at]];
    if (line->control != TIMED_OP && line->control != node->kind)
        return;
    line->control = node->kind;
    line->trips += (double)node->trips;
    line->workers = node->workers > line->workers ? node->workers : line->workers;
    line->is_remote |= node->is_remote;
    summing->sums[summing->times->node_line[at]].control_runs += (double)node->runs;
}

static void add_workers(struct summing *summing, uint32_t at) {
    const struct timed_node *node = &summing->record->nodes.items[at];
    struct line_time *line = &summing->times->lines.items[summing->times->node_line[at]];
    line->trips += (double)node->trips;
    line->busy_workers = node->workers > line->busy_workers ? node->workers : line->busy_workers;
}

/* What a file really held shows on the line that names it, beside what its metadata said. */
static void add_file_size(struct summing *summing, const struct timed_node *read) {
    struct line_times *times = summing->times;
    const struct line_time *found = line_time_at(times, read->location.file, read->location.first);
    if (!found || !read->location.first || !read->largest)
        return;
    struct line_time *line = &times->lines.items[found - times->lines.items];
    struct line_sums *sum = &summing->sums[found - times->lines.items];
    bool is_read = line->result.opcode &&
                   opcode_has(&opcode_table[opcode_find(line->result.opcode)], OPCODE_MOVES_DATA);
    if (is_read && (!sum->has_read || is_larger(read->largest, line->result.largest)))
        line->result.largest = read->largest;
    sum->has_read = true;
}

static void add_node(struct summing *summing, struct arena *arena, uint32_t at) {
    const struct timed_node *node = &summing->record->nodes.items[at];
    struct line_times *times = summing->times;
    struct line_time *line = &times->lines.items[times->node_line[at]];
    line->seconds += times->node_seconds[at];
    line->thread_seconds += node->kind == TIMED_WORKERS ? 0 : node->seconds;
    line->reused += (double)node->reused;
    bool encloses = node->kind != TIMED_MAIN && node->kind != TIMED_BLOCK;
    add_total(summing, times->node_line[at], at);
    if (timed_is_wait(node->kind)) {
        add_wait(arena, line->waits, node, times->node_seconds[at]);
        add_wait(arena, times->waits, node, times->node_seconds[at]);
    } else if (node->kind == TIMED_OP || node->kind == TIMED_ASSIGN) {
        add_operation(summing, at);
    } else if (node->kind == TIMED_WORKERS && !times->is_folded[at]) {
        add_workers(summing, at);
    } else if (encloses && !times->is_folded[at] && node->location.first) {
        add_control(summing, at);
    }
}

static struct line_times *line_times_of(struct arena *arena, struct model *model,
                                        bool opens_builtins) {
    const struct run_record *record = plan_record(model->plan);
    uint32_t count = record->nodes.count;
    struct line_times *times = NEW_WITH(arena, struct line_times, .model = model, .record = record,
                                        .node_seconds = NEW_ARRAY(arena, double, count),
                                        .node_totals = NEW_ARRAY(arena, double, count),
                                        .node_line = NEW_ARRAY(arena, uint32_t, count),
                                        .is_folded = NEW_ARRAY(arena, bool, count));
    struct summing summing = {arena_child(arena), record, times, .opens_builtins = opens_builtins};
    summing.locations = NEW_ARRAY(summing.arena, struct location, count);
    share_wall_time(&summing);
    place_nodes(&summing);
    list_lines(&summing, arena);
    summing.sums = NEW_ARRAY(summing.arena, struct line_sums, times->lines.count);
    for (uint32_t at = 0; at < count; at++)
        add_node(&summing, arena, at);
    for (uint32_t at = 0; at < times->lines.count; at++)
        settle_result(&times->lines.items[at], &summing.sums[at]);
    VEC_EACH (node, record->nodes)
        if (node->kind == TIMED_READ)
            add_file_size(&summing, node);
    for (uint32_t at = 0; at < times->lines.count; at++)
        times->lines.items[at].runs =
            fmax(times->lines.items[at].control == TIMED_LINE ? 0 : summing.sums[at].statement_runs,
                 summing.sums[at].control_runs);
    times->seconds = times->node_totals[0];
    arena_destroy(summing.arena);
    return times;
}

const struct line_times *plan_times(struct model *model, bool opens_builtins) {
    struct cache *cache = cache_of(model);
    if (plan_record(model->plan) && !cache->times[opens_builtins])
        cache->times[opens_builtins] = line_times_of(cache->arena, model, opens_builtins);
    return cache->times[opens_builtins];
}

double measured_runs(struct model *model, uint32_t op) {
    struct location location = written_at(model->plan, op);
    if (!plan_record(model->plan) || !location.first)
        return UNKNOWN;
    const struct line_time *line =
        line_time_at(plan_times(model, true), location.file, location.first);
    return line ? fmax(line->runs, line->trips) : 0;
}

struct ranked {
    double seconds;
    uint32_t line;
};

static int slowest_first(const void *left, const void *right) {
    const struct ranked *a = left, *b = right;
    return a->seconds != b->seconds ? ORDER(b->seconds, a->seconds) : ORDER(a->line, b->line);
}

index_vec slowest_lines(struct arena *arena, const struct line_times *times) {
    VEC(struct ranked) ranks = {0};
    index_vec order = {0};
    for (uint32_t at = 0; at < times->lines.count; at++)
        VEC_PUSH(arena, ranks, (struct ranked){times->lines.items[at].seconds, at});
    VEC_SORT(ranks, slowest_first);
    VEC_EACH (rank, ranks)
        VEC_PUSH(arena, order, rank->line);
    return order;
}
