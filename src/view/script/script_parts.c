#include "view/script/script_parts.h"

#include <math.h>

#define NOTICEABLE_SHARE 0.005
/* What sets a statement apart, in plain statements. */
enum { FOR_ALL_WORK = 300, FOR_SPARK = 12, FOR_A_FILE = 18, FOR_A_CALL = 12, FOR_A_GAP = 2 };

/* A picture of more than a few parts is read better with its trifling ones merged. */
enum { FEW_PARTS = 12, TRIFLING = 18 };

const struct line_facts *line_of_step(const struct script_routine *routine, uint32_t step) {
    uint32_t line = routine->flow.steps.items[step].statement->line;
    return line_at(routine->model, (struct location){routine->file, line, line});
}

/* A loop's head does not get its body's time, which is drawn beside it. */
static double share_of_step(const struct script_routine *routine, uint32_t step) {
    const struct line_facts *line = line_of_step(routine, step);
    const struct line_times *times =
        plan_times(routine->model, is_in_builtin(routine->model->plan->script, line->location));
    if (step && line == line_of_step(routine, step - 1))
        return 0;
    if (!times)
        return share_of_work(routine->model, line->work);
    const struct line_time *time = line_time_at(times, routine->file, line->location.first);
    return !time || !(times->seconds > 0)
               ? 0
               : (time->control == TIMED_OP ? time->total_seconds : time->seconds) / times->seconds;
}

static bool is_on_spark(const struct script_routine *routine, const struct line_facts *line) {
    return line_spark_at(routine->model, line, plan_budget(routine->model->plan)).use.count;
}

static struct script_part part_of_step(const struct script_routine *routine, uint32_t step) {
    const struct line_facts *line = line_of_step(routine, step);
    struct script_part part = {step,
                               step,
                               step,
                               routine->flow.steps.items[step].arm,
                               1,
                               share_of_step(routine, step),
                               .is_on_spark = is_on_spark(routine, line)};
    part.importance = part.lead_importance =
        1 + FOR_ALL_WORK * part.share + FOR_SPARK * part.is_on_spark +
        FOR_A_FILE * (routine->access_of[step] != NULL) +
        FOR_A_CALL * (callee_of_line(routine->model, line).first != 0);
    return part;
}

static bool is_write(const struct script_routine *routine, uint32_t step) {
    return routine->access_of[step] && routine->access_of[step]->writes;
}

/* By arm: whether anything in it is left after compilation, and may run. */
static bool *live_arms(struct arena *arena, const struct script_routine *routine) {
    const struct dml_flow *flow = &routine->flow;
    bool *is_live = NEW_ARRAY(arena, bool, flow->arms.count);
    for (uint32_t step = 0; step < flow->steps.count; step++) {
        const struct line_facts *line = line_of_step(routine, step);
        bool runs = !line->ops.count && line->assigned.count;
        VEC_EACH (op, line->ops)
            runs |= !never_runs(routine->model, *op);
        is_live[flow->steps.items[step].arm] |= runs;
    }
    for (uint32_t arm = flow->arms.count; arm-- > 1;)
        is_live[flow->arms.items[arm].parent] |= is_live[arm];
    is_live[0] = true;
    return is_live;
}

static bool makes_data(const struct line_facts *line, const struct dml_statement *statement) {
    return line->result && statement->targets.count;
}

/* Settings, counters and messages are left out; a number that is computed from data is not. */
static void choose_steps(struct arena *arena, struct script_routine *routine,
                         const struct view_options *options) {
    const struct dml_flow *flow = &routine->flow;
    const bool *is_live = live_arms(arena, routine);
    bool writes = routine->function != NULL;
    for (uint32_t step = 0; step < flow->steps.count; step++)
        writes |= is_write(routine, step);
    const struct dml_feed *feed = flow->feeds.items, *end = feed + flow->feeds.count;
    for (uint32_t step = 0; step < flow->steps.count; step++) {
        const struct dml_statement *statement = flow->steps.items[step].statement;
        bool gets_data = false;
        for (; feed < end && feed->to == step; feed++)
            gets_data |= feed->from == NO_INDEX ? dml_takes_data(flow, feed->variable)
                                                : routine->part_of[feed->from] != NO_INDEX;
        struct script_part part = part_of_step(routine, step);
        bool passes_on =
            statement->targets.count || (!writes && !statement->is_control && !part.arm);
        bool is_shown = part.share >= NOTICEABLE_SHARE || part.is_on_spark ||
                        routine->access_of[step] ||
                        makes_data(line_of_step(routine, step), statement) ||
                        (gets_data && passes_on) || (options->all && !statement->is_control);
        bool is_selected = !options->first_line || (statement->last_line >= options->first_line &&
                                                    statement->line <= options->last_line);
        if (is_shown && is_selected && is_live[part.arm]) {
            routine->part_of[step] = routine->parts.count;
            VEC_PUSH(arena, routine->parts, part);
        }
    }
}

struct script_routine routine_at(struct arena *arena, struct model *model, struct location within,
                                 const struct view_options *options) {
    const struct dml_file *dml = dml_of(model, within.file);
    struct script_routine routine = {model, within.file, dml_function_at(dml, within.first)};
    routine.flow = dml_flow_of(arena, dml, routine.function);
    uint32_t count = routine.flow.steps.count, step = 0;
    routine.part_of = arena_indices(arena, count + 1);
    routine.access_of = NEW_ARRAY(arena, const struct dml_access *, count + 1);
    VEC_EACH (access, dml->accesses) {
        const struct dml_statement *statement = &dml->statements.items[access->statement];
        while (step < count && routine.flow.steps.items[step].statement < statement)
            step++;
        if (step < count && routine.flow.steps.items[step].statement == statement &&
            access->is_whole_statement)
            routine.access_of[step] = access;
    }
    choose_steps(arena, &routine, options);
    return routine;
}

/* Merging. */

static uint32_t common_arm(const struct dml_flow *flow, uint32_t one, uint32_t other) {
    while (one != other) {
        uint32_t *deeper =
            flow->arms.items[one].depth > flow->arms.items[other].depth ? &one : &other;
        *deeper = flow->arms.items[*deeper].parent;
    }
    return one;
}

/* The head of the loop or branch, directly in `outer`, that holds the arm; or NO_INDEX. */
static uint32_t head_within(const struct dml_flow *flow, uint32_t arm, uint32_t outer) {
    for (; arm; arm = flow->arms.items[arm].parent)
        if (flow->arms.items[arm].parent == outer)
            return flow->arms.items[arm].head;
    return NO_INDEX;
}

static bool stays_with(const struct dml_flow *flow, const struct script_part *part,
                       const struct script_part *neighbour, uint32_t outer) {
    uint32_t head = head_within(flow, part->arm, outer);
    return neighbour && head != NO_INDEX && head == head_within(flow, neighbour->arm, outer);
}

/* INFINITY where the two would take only a piece out of a loop or a branch. */
static double merge_cost(const struct script_routine *routine, const struct script_part *before,
                         const struct script_part *pair[2], const struct script_part *after) {
    const struct dml_flow *flow = &routine->flow;
    const struct dml_statement *second = flow->steps.items[pair[1]->first].statement;
    uint32_t outer = common_arm(flow, pair[0]->arm, pair[1]->arm);
    if (stays_with(flow, pair[0], before, outer) || stays_with(flow, pair[1], after, outer))
        return INFINITY;
    if (is_write(routine, pair[0]->last) && is_write(routine, pair[1]->first))
        return FOR_A_GAP + FOR_ALL_WORK * (pair[0]->share + pair[1]->share);
    return pair[0]->importance + pair[1]->importance +
           FOR_A_GAP *
               (second->follows_gap + (second->remark != NULL) + (pair[0]->arm != pair[1]->arm));
}

static void absorb(const struct dml_flow *flow, struct script_part *part,
                   const struct script_part *next) {
    if (next->lead_importance >= part->lead_importance) {
        part->lead = next->lead;
        part->lead_importance = next->lead_importance;
    }
    part->last = next->last;
    part->arm = common_arm(flow, part->arm, next->arm);
    part->statements += next->statements;
    part->share += next->share;
    part->importance += next->importance;
    part->is_on_spark |= next->is_on_spark;
}

/* Merges the pairs that cost at most `limit`, and returns the least cost among the others. */
static double merge_round(struct script_routine *routine, double limit, uint32_t most) {
    struct script_part *parts = routine->parts.items;
    uint32_t kept = 0, count = routine->parts.count;
    double least = INFINITY;
    for (uint32_t at = 0; at < count; at++) {
        struct script_part part = parts[at];
        double cost = at + 1 == count
                          ? INFINITY
                          : merge_cost(routine, kept ? &parts[kept - 1] : NULL,
                                       (const struct script_part *[]){&part, &parts[at + 1]},
                                       at + 2 < count ? &parts[at + 2] : NULL);
        if (cost <= limit && kept + count - at > most)
            absorb(&routine->flow, &part, &parts[++at]);
        else
            least = fmin(least, cost);
        parts[kept++] = part;
    }
    routine->parts.count = kept;
    return least;
}

static void merge_below(struct script_routine *routine, double limit, uint32_t most) {
    const double tolerance = 1.2; /* so that a long script takes few rounds */
    while (routine->parts.count > most) {
        double least = merge_round(routine, 0, most);
        if (least >= limit)
            break;
        merge_round(routine, least * tolerance, most);
    }
}

void merge_parts(struct script_routine *routine, uint32_t most, bool is_sparing) {
    if (is_sparing)
        merge_below(routine, TRIFLING, FEW_PARTS);
    merge_below(routine, INFINITY, most);
    for (uint32_t at = 0; at < routine->parts.count; at++)
        for (uint32_t step = routine->parts.items[at].first; step <= routine->parts.items[at].last;
             step++)
            if (routine->part_of[step] != NO_INDEX)
                routine->part_of[step] = at;
}
