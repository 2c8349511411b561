#include "analysis/record/line_times.h"

#include <math.h>
#include <stdlib.h>

#include "analysis/facts.h"
#include "analysis/size.h"
#include "base/text.h"
#include "base/units.h"

/* An estimate is far off when it is this many times too large or too small, and it matters. */
#define FAR_OFF 4.0
#define WORTH_NOTING MEGABYTE

/* What only the summing needs of a line. */
struct tally {
    uint32_t covered_until; /* the end of the latest node whose total it has */
    uint32_t block;         /* the latest whose runs it has */
    double block_runs, statement_runs, control_runs;
    bool has_read;
};

struct summing {
    struct arena *arena;
    const struct run_record *record;
    struct line_times *times;
    struct place *places; /* per node: the line on which it counts */
    struct tally *tallies;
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

/* An inlined function leaves no call, so this looks for its name in the lines of its block. */
static struct place line_that_calls(const struct run_record *record, struct place block,
                                    struct place inlined) {
    const struct file_outline *outlines = plan_sources(record->script->runtime_plan)->outlines;
    const struct definition *function = definition_at(&outlines[inlined.file], inlined.first);
    for (uint32_t line = block.first; function && line <= block.last; line++)
        if (line_calls(&outlines[block.file], line, function->name))
            return (struct place){block.file, line, line};
    return (struct place){0};
}

/* A node without a line of its own counts on that of the node around it. */
static void place_nodes(struct summing *summing, bool opens_builtins) {
    const struct run_record *record = summing->record;
    bool *is_folded = summing->times->is_folded;
    struct map callers = {.arena = summing->arena};
    for (uint32_t at = 1; at < record->nodes.count; at++) {
        const struct timed_node *node = &record->nodes.items[at];
        const struct timed_node *parent = &record->nodes.items[node->parent];
        struct place place = timed_is_wait(node->kind) ? (struct place){0} : node->place;
        is_folded[at] = place.first ? !opens_builtins && is_builtin_place(record->script, place)
                                    : is_folded[node->parent];
        if (is_folded[at] && place.first && !is_folded[node->parent] &&
            parent->kind == TIMED_BLOCK && parent->place.first) {
            uint64_t key = map_pair(node->parent, place.file);
            uint32_t sibling = map_get(&callers, key);
            place = sibling != NO_INDEX ? summing->places[sibling]
                                        : line_that_calls(record, parent->place, place);
            map_put(&callers, key, at);
        } else if (is_folded[at]) {
            place = (struct place){0};
        }
        summing->places[at] = place.first ? (struct place){place.file, place.first, place.first}
                                          : summing->places[node->parent];
    }
}

static int by_place(const void *left, const void *right) {
    const struct line_time *a = left, *b = right;
    return a->place.file != b->place.file ? ORDER(a->place.file, b->place.file)
                                          : ORDER(a->place.first, b->place.first);
}

const struct line_time *line_time_at(const struct line_times *times, uint32_t file, uint32_t line) {
    struct line_time key = {.place = {file, line, line}};
    return bsearch(&key, times->lines.items, times->lines.count, sizeof key, by_place);
}

static void add_line(struct summing *summing, struct arena *arena, struct map *seen,
                     struct place place) {
    if (map_get(seen, map_pair(place.file, place.first)) != NO_INDEX)
        return;
    map_put(seen, map_pair(place.file, place.first), 0);
    VEC_PUSH(
        arena, summing->times->lines,
        (struct line_time){.place = {place.file, place.first, place.first}, .control = TIMED_OP});
}

static void list_lines(struct summing *summing, struct arena *arena) {
    struct line_times *times = summing->times;
    struct map seen = {.arena = summing->arena};
    for (uint32_t at = 0; at < summing->record->nodes.count; at++)
        add_line(summing, arena, &seen, summing->places[at]);
    VEC_SORT(times->lines, by_place);
    for (uint32_t at = 0; at < summing->record->nodes.count; at++) {
        struct place place = summing->places[at];
        times->node_line[at] =
            (uint32_t)(line_time_at(times, place.file, place.first) - times->lines.items);
    }
}

static void add_cause(struct arena *arena, struct waited *waited, struct place cause) {
    enum { MOST_CAUSES = 8 };
    VEC_EACH (known, waited->causes)
        if (known->file == cause.file && known->first == cause.first)
            return;
    if (cause.first && waited->causes.count < MOST_CAUSES)
        VEC_PUSH(arena, waited->causes, (struct place){cause.file, cause.first, cause.first});
}

static void add_wait(struct arena *arena, struct waited *waits, const struct timed_node *node,
                     double seconds) {
    struct waited *waited = &waits[node->kind - TIMED_READ];
    waited->seconds += seconds;
    waited->count += (double)node->runs;
    waited->jobs += (double)node->jobs;
    waited->bytes += (double)node->bytes;
    add_cause(arena, waited, node->place);
    VEC_EACH (cause, node->causes)
        add_cause(arena, waited, *cause);
}

/* The parts of a split block follow each other with the same lines, and count once. */
static void count_statement(const struct summing *summing, struct tally *tally, uint32_t block) {
    const struct timed_node *node = &summing->record->nodes.items[block];
    const struct timed_node *earlier = &summing->record->nodes.items[tally->block];
    bool same = tally->block && earlier->parent == node->parent &&
                earlier->place.first == node->place.first;
    double before = same ? tally->block_runs : 0;
    tally->block_runs = fmax(before, (double)node->runs);
    tally->statement_runs += tally->block_runs - before;
    tally->block = block;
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

/* The last operation of a statement makes its result; of several contexts the largest stands. */
static void add_result(struct line_time *line, const struct timed_node *node, bool is_own) {
    struct compared_size size = {node->largest, node->smallest, node->planned, node->name};
    if (is_larger(size.largest, line->widest.largest))
        line->widest = size;
    if (distance(&size) >= FAR_OFF && distance(&size) > distance(&line->miss))
        line->miss = size;
    if (!is_own)
        return;
    bool again = line->result.opcode && text_equal(line->result.opcode, size.opcode);
    if (!again || is_larger(size.largest, line->result.largest))
        line->result = size;
}

static void add_operation(struct summing *summing, uint32_t at) {
    const struct timed_node *nodes = summing->record->nodes.items, *node = &nodes[at];
    const struct line_times *times = summing->times;
    struct line_time *line = &times->lines.items[times->node_line[at]];
    struct tally *tally = &summing->tallies[times->node_line[at]];
    bool is_own = !times->is_folded[node->parent] && nodes[node->parent].kind == TIMED_BLOCK;
    if (is_own && node->place.first)
        count_statement(summing, tally, node->parent);
    if (node->kind == TIMED_OP || node->largest)
        add_result(line, node, is_own && node->place.first);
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
    summing->tallies[summing->times->node_line[at]].control_runs += (double)node->runs;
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
    const struct line_time *found = line_time_at(times, read->place.file, read->place.first);
    if (!found || !read->place.first || !read->largest)
        return;
    struct line_time *line = &times->lines.items[found - times->lines.items];
    struct tally *tally = &summing->tallies[found - times->lines.items];
    bool is_read = line->result.opcode &&
                   opcode_has(&opcode_table[opcode_find(line->result.opcode)], OPCODE_MOVES_DATA);
    if (is_read && (!tally->has_read || is_larger(read->largest, line->result.largest)))
        line->result.largest = read->largest;
    tally->has_read = true;
}

static void add_node(struct summing *summing, struct arena *arena, uint32_t at) {
    const struct timed_node *node = &summing->record->nodes.items[at];
    struct line_times *times = summing->times;
    struct line_time *line = &times->lines.items[times->node_line[at]];
    struct tally *tally = &summing->tallies[times->node_line[at]];
    line->seconds += times->node_seconds[at];
    line->thread_seconds += node->kind == TIMED_WORKERS ? 0 : node->seconds;
    line->reused += (double)node->reused;
    bool encloses = node->kind != TIMED_MAIN && node->kind != TIMED_BLOCK;
    if (at >= tally->covered_until) {
        line->total_seconds += encloses ? times->node_totals[at] : times->node_seconds[at];
        tally->covered_until = encloses ? node->end : 0;
    }
    if (timed_is_wait(node->kind)) {
        add_wait(arena, line->waits, node, times->node_seconds[at]);
        add_wait(arena, times->waits, node, times->node_seconds[at]);
    } else if (node->kind == TIMED_OP || node->kind == TIMED_ASSIGN) {
        add_operation(summing, at);
    } else if (node->kind == TIMED_WORKERS && !times->is_folded[at]) {
        add_workers(summing, at);
    } else if (encloses && !times->is_folded[at] && node->place.first) {
        add_control(summing, at);
    }
}

struct line_times *line_times_of(struct arena *arena, const struct run_record *record,
                                 bool opens_builtins) {
    uint32_t count = record->nodes.count;
    struct line_times *times = NEW(arena, struct line_times);
    *times = (struct line_times){.record = record,
                                 .node_seconds = NEW_ARRAY(arena, double, count),
                                 .node_totals = NEW_ARRAY(arena, double, count),
                                 .node_line = NEW_ARRAY(arena, uint32_t, count),
                                 .is_folded = NEW_ARRAY(arena, bool, count)};
    struct summing summing = {arena_child(arena), record, times};
    summing.places = NEW_ARRAY(summing.arena, struct place, count);
    share_wall_time(&summing);
    place_nodes(&summing, opens_builtins);
    list_lines(&summing, arena);
    summing.tallies = NEW_ARRAY(summing.arena, struct tally, times->lines.count);
    for (uint32_t at = 0; at < count; at++)
        add_node(&summing, arena, at);
    VEC_EACH (node, record->nodes)
        if (node->kind == TIMED_READ)
            add_file_size(&summing, node);
    for (uint32_t at = 0; at < times->lines.count; at++)
        times->lines.items[at].runs =
            fmax(summing.tallies[at].statement_runs, summing.tallies[at].control_runs);
    times->seconds = times->node_totals[0];
    arena_destroy(summing.arena);
    return times;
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
