/* What a measured run of a script teaches a plan of it for other data: what the data decided, and
 * how fast each line was. */
#include "base/hash.h"
#include "model/cache.h"

/* Settling one unknown may lead to others. */
enum { MOST_ROUNDS = 4 };

/* Of the measured time, what the matching lines must account for. */
#define LEAST_TIME_MATCHED 0.1

/* Matching the lines. */

/* Without blanks, so that indenting a line keeps it. 0 for one of only braces. */
static uint64_t hash_of_line(const char *text) {
    uint64_t hash = 0;
    for (; *text; text++)
        if (!strchr(" \t{};", *text))
            hash = HASH(hash, (unsigned char)*text);
    return hash;
}

/* A script may be renamed or moved, and a sourced file moved. */
static uint64_t hash_of_file(const struct script_file *file) {
    return file->kind == FILE_SCRIPT ? 0 : hash_text(path_name(file->path));
}

struct keyed_line {
    uint64_t key;
    struct location location;
};

typedef VEC(struct keyed_line) keyed_lines;

/* Lines of the same text are told apart by their order. */
static keyed_lines lines_with_code(struct arena *arena, struct model *model) {
    keyed_lines lines = {0};
    struct map repeats = {arena};
    VEC_EACH (file, model->plan->script->files) {
        uint32_t at = VEC_INDEX(model->plan->script->files, file);
        for (uint32_t line = 1; line <= file->lines.count; line++) {
            uint64_t text = hash_of_line(file->lines.items[line - 1]);
            if (!text || !dml_line_has_code(dml_of(model, at), line))
                continue;
            uint64_t key = HASH(hash_of_file(file), text);
            uint32_t nth = map_get(&repeats, key) + 1;
            map_put(&repeats, key, nth);
            VEC_PUSH(arena, lines, (struct keyed_line){HASH(key, nth), {at, line, line}});
        }
    }
    return lines;
}

struct line_match match_lines(struct arena *arena, struct model *model, struct model *earlier) {
    struct line_match match = {.earlier.arena = arena};
    keyed_lines before = lines_with_code(arena, earlier), now = lines_with_code(arena, model);
    struct map by_key = {arena};
    VEC_EACH (line, before) {
        map_put(&by_key, line->key, match.lines.count);
        VEC_PUSH(arena, match.lines, line->location);
        match.earlier_code += line->location.file == 0;
    }
    VEC_EACH (line, now) {
        uint32_t at = map_get(&by_key, line->key);
        if (at != NO_INDEX)
            map_put(&match.earlier, line_key(line->location), at);
        match.code += line->location.file == 0;
        match.matched_code += line->location.file == 0 && at != NO_INDEX;
    }
    return match;
}

struct location earlier_line(const struct line_match *match, struct location location) {
    uint32_t at = map_get(&match->earlier, line_key(location));
    return at == NO_INDEX ? (struct location){0} : match->lines.items[at];
}

/* Reading the record. Each gives NAN or UNKNOWN where it does not tell. */

static double measured_trips(struct model *measured, struct location location) {
    const struct line_time *line = line_time_at(plan_times(measured, true), location);
    double entries = 0;
    VEC_EACH (node, plan_record(measured->plan)->nodes)
        if (timed_is_loop(node->kind) && line_key(node->location) == line_key(location))
            entries += (double)node->runs;
    return line && entries > 0 ? line->trips / entries : NAN;
}

static double measured_odds(const struct plan *plan, const struct assumption *branch) {
    const struct block *arm = &plan->blocks.items[branch->block + 1];
    const struct run_record *record = plan_record(plan);
    if (branch->block + 1 >= plan->blocks.count || arm->parent != branch->block)
        return NAN;
    uint64_t start = line_key(block_written_at(plan, branch->block + 1));
    double tests = 0, taken = 0;
    const struct timed_node *nodes = record->nodes.items;
    VEC_EACH (test, record->nodes) {
        if (test->kind != TIMED_IF || line_key(test->location) != line_key(branch->location))
            continue;
        double runs = 0;
        for (const struct timed_node *child = test + 1; child < nodes + test->end;
             child = nodes + child->end)
            if (child->kind < TIMED_WORKERS && line_key(child->location) == start)
                runs = fmax(runs, (double)child->runs);
        tests += (double)test->runs;
        taken += runs;
    }
    return tests > 0 ? fmin(1, taken / tests) : NAN;
}

static bool has_more_cells(const struct measured_size *size, const struct measured_size *other) {
    return !other ||
           (double)size->rows * (double)size->cols > (double)other->rows * (double)other->cols;
}

/* Its largest result; for a file, what was read. Where recompilation has replaced the operator, the
 * largest on its line stands in. */
static const struct measured_size *measured_result(const struct plan *plan, uint32_t op) {
    const struct operation *operation = op_in(plan, op);
    const char *opcode = local_opcode(plan_text(plan, operation->opcode));
    enum timed_kind kind = op_class_of(operation) == OP_DECLARE ? TIMED_READ : TIMED_OP;
    uint64_t line = line_key(written_at(plan, op));
    const struct measured_size *own = NULL, *any = NULL;
    VEC_EACH (node, plan_record(plan)->nodes) {
        if (node->kind != kind || line_key(node->location) != line || !node->largest)
            continue;
        if (text_equal(local_opcode(node->name), opcode) && has_more_cells(node->largest, own))
            own = node->largest;
        any = has_more_cells(node->largest, any) ? node->largest : any;
    }
    return own ? own : any;
}

static double measured_extent(const struct plan *plan, uint32_t op, bool of_cols) {
    const struct measured_size *size = op == NO_INDEX ? NULL : measured_result(plan, op);
    return size ? (double)(of_cols ? size->cols : size->rows) : NAN;
}

static double measured_value(struct model *measured, const struct assumption *unknown) {
    const struct plan *plan = measured->plan;
    switch (unknown->kind) {
    case ASSUMED_TRIPS_OF_LOOP:
        return measured_trips(measured, unknown->location);
    case ASSUMED_TAKEN:
        return measured_odds(plan, unknown);
    case ASSUMED_CLASSES:
        return measured_extent(plan, unknown->shown_by, unknown->shown_in_cols);
    case ASSUMED_ROWS:
    case ASSUMED_COLS:
        return measured_extent(plan, unknown->op, unknown->kind == ASSUMED_COLS);
    case ASSUMED_DENSITY:
        return measured_density(measured_result(plan, unknown->op));
    default:
        return NAN;
    }
}

/* Applying it. */

/* A filter keeps its share of the rows, and a loop that ran to its bound does so again. */
static double carried_over(const struct assumption *lesson, const struct assumption *unknown,
                           double trips_factor) {
    bool has_bounds = isfinite(lesson->most) && isfinite(unknown->most) && lesson->most > 0;
    if (unknown->kind == ASSUMED_TRIPS_OF_LOOP) {
        double trips = has_bounds && lesson->value >= lesson->most ? unknown->most : lesson->value;
        return fmin(unknown->most, trips * trips_factor);
    }
    bool is_filter = (unknown->kind == ASSUMED_ROWS || unknown->kind == ASSUMED_COLS) &&
                     has_bounds && unknown->value == unknown->most;
    return fmin(unknown->most,
                is_filter ? lesson->value / lesson->most * unknown->most : lesson->value);
}

static double learnt_value(const struct like *like, const struct assumption *unknown,
                           double trips_factor) {
    struct location earlier = earlier_line(&like->lines, unknown->location);
    VEC_EACH (lesson, like->lessons)
        if (earlier.first && lesson->kind == unknown->kind &&
            line_key(lesson->location) == line_key(earlier))
            return carried_over(lesson, unknown, trips_factor);
    return NAN;
}

/* Settles a model's unknowns by the lessons, or else by its own record. Returns them, each with
 * its new value. */
static assumption_vec settle_unknowns(struct model *model, double trips_factor) {
    assumption_vec settled = {0};
    for (int round = 0; round < MOST_ROUNDS; round++) {
        VEC(struct settlement) found = {0};
        VEC_EACH (unknown, *plan_assumptions(model)) {
            if (unknown->is_settled)
                continue;
            double value = model->like ? learnt_value(model->like, unknown, trips_factor)
                                       : measured_value(model, unknown);
            if (!(value >= 0))
                continue;
            VEC_PUSH(model->arena, found, (struct settlement){unknown->key, value});
            VEC_PUSH(model->arena, settled, *unknown);
            VEC_LAST(settled).value = value;
        }
        if (!found.count)
            break;
        model_settle(model, found.items, found.count);
    }
    return settled;
}

/* Short scripts of any kind share their lines that read and write, so those prove little. */
static bool is_same_script(const struct like *like, struct model *model) {
    const struct line_match *lines = &like->lines;
    if (2 * lines->matched_code <= smaller(lines->code, lines->earlier_code))
        return false;
    if (lines->matched_code + 1 >= lines->earlier_code && lines->matched_code > 2)
        return true;
    struct line_match back = match_lines(model->arena, like->measured, model);
    const struct line_times *times = plan_times(like->measured, true);
    double matched = 0;
    VEC_EACH (line, times->lines)
        if (!line->location.first || earlier_line(&back, line->location).first)
            matched += line->seconds;
    return matched >= LEAST_TIME_MATCHED * times->seconds;
}

bool model_learn(struct model *model, const struct plan *recorded) {
    struct arena *arena = model->arena;
    struct model *measured = model_create(arena, recorded);
    struct like *like = NEW_WITH(arena, struct like, measured, match_lines(arena, model, measured));
    if (!is_same_script(like, model))
        return false;
    like->lessons = settle_unknowns(measured, 1);
    like->pace = pace_of(arena, measured);
    model->like = like;
    model_forget(model);
    settle_unknowns(model, 1);
    return true;
}

struct model *with_trips_times(struct arena *arena, const struct model *model, double factor) {
    struct model *other = NEW_WITH(arena, struct model, model->plan, arena, .like = model->like);
    settle_unknowns(other, factor);
    return other;
}
