#include "model/like.h"

#include "base/text.h"
#include "model/cache.h"
#include "model/pace.h"

/* Settling one unknown may lead to others. */
enum { MOST_ROUNDS = 4 };

/* Of the measured time, what the matching lines must account for. */
#define LEAST_TIME_MATCHED 0.1

typedef VEC(struct settlement) settlement_vec;

/* Reading the record. Each gives NAN where it does not tell. */

static double measured_trips(struct model *measured, struct location location) {
    const struct line_time *line =
        line_time_at(plan_times(measured, true), location.file, location.first);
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
    for (uint32_t at = 0; at < record->nodes.count; at++) {
        const struct timed_node *nodes = record->nodes.items;
        if (nodes[at].kind != TIMED_IF ||
            line_key(nodes[at].location) != line_key(branch->location))
            continue;
        double runs = 0;
        for (uint32_t child = at + 1; child < nodes[at].end; child = nodes[child].end)
            if (nodes[child].kind < TIMED_WORKERS && line_key(nodes[child].location) == start)
                runs = fmax(runs, (double)nodes[child].runs);
        tests += (double)nodes[at].runs;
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
    const struct operation *operation = &plan->ops.items[op];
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

static double measured_density(const struct plan *plan, uint32_t op) {
    const struct measured_size *size = measured_result(plan, op);
    return size && size->nonzeros >= 0 && size->rows > 0 && size->cols > 0
               ? (double)size->nonzeros / (double)size->rows / (double)size->cols
               : NAN;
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
        return measured_density(plan, unknown->op);
    default:
        return NAN;
    }
}

static void take_lessons(struct arena *arena, struct like *like) {
    for (int round = 0; round < MOST_ROUNDS; round++) {
        settlement_vec found = {0};
        VEC_EACH (unknown, *plan_assumptions(like->measured)) {
            double value = unknown->is_settled ? NAN : measured_value(like->measured, unknown);
            if (!(value >= 0))
                continue;
            VEC_PUSH(arena, found, (struct settlement){unknown->key, value});
            VEC_PUSH(arena, like->lessons,
                     (struct lesson){unknown->kind, unknown->location, value, unknown->most});
        }
        if (!found.count)
            break;
        model_settle(like->measured, found.items, found.count);
    }
}

/* Applying it. */

/* A filter keeps its share of the rows, and a loop that ran to its bound does so again. */
static double carried_over(const struct lesson *lesson, const struct assumption *unknown,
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

static const struct lesson *lesson_on(const struct like *like, const struct assumption *unknown) {
    struct location earlier = earlier_line(&like->lines, unknown->location);
    VEC_EACH (lesson, like->lessons)
        if (earlier.first && lesson->kind == unknown->kind &&
            line_key(lesson->location) == line_key(earlier))
            return lesson;
    return NULL;
}

static void apply_lessons(struct model *model, double trips_factor) {
    for (int round = 0; round < MOST_ROUNDS; round++) {
        settlement_vec found = {0};
        VEC_EACH (unknown, *plan_assumptions(model)) {
            const struct lesson *lesson =
                unknown->is_settled ? NULL : lesson_on(model->like, unknown);
            if (lesson)
                VEC_PUSH(
                    model->arena, found,
                    (struct settlement){unknown->key, carried_over(lesson, unknown, trips_factor)});
        }
        model_settle(model, found.items, found.count);
        if (!found.count)
            break;
    }
}

/* Short scripts of any kind share their lines that read and write, so those prove little. */
static bool is_same_script(struct arena *arena, const struct like *like,
                           const struct script_info *script) {
    const struct line_match *lines = &like->lines;
    const struct script_info *earlier = like->measured->plan->script;
    if (2 * lines->matched_code <= smaller(lines->code, lines->earlier_code))
        return false;
    if (lines->matched_code + 1 >= lines->earlier_code && lines->matched_code > 2)
        return true;
    struct line_match back = match_lines(arena, earlier, script);
    const struct line_times *times = plan_times(like->measured, true);
    double matched = 0;
    VEC_EACH (line, times->lines)
        matched +=
            !line->location.first || earlier_line(&back, line->location).first ? line->seconds : 0;
    return matched >= LEAST_TIME_MATCHED * times->seconds;
}

bool model_learn(struct model *model, const struct plan *recorded) {
    struct arena *arena = model->arena;
    struct like *like = NEW_WITH(arena, struct like, model_create(arena, recorded),
                                 match_lines(arena, model->plan->script, recorded->script));
    if (!is_same_script(arena, like, model->plan->script))
        return false;
    take_lessons(arena, like);
    like->pace = pace_of(arena, like->measured);
    model->like = like;
    apply_lessons(model, 1);
    return true;
}

struct model *with_trips_times(struct arena *arena, const struct model *model, double factor) {
    struct model *other = model_create(arena, model->plan);
    other->like = model->like;
    apply_lessons(other, factor);
    return other;
}
