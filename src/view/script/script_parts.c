#include "view/script/script_parts.h"

#define NOTICEABLE_SHARE 0.005
/* What sets a statement apart, in plain statements. */
enum { FOR_ALL_WORK = 300, FOR_SPARK = 12, FOR_A_FILE = 18, FOR_A_CALL = 12, FOR_A_GAP = 2 };

/* A picture of more than a few parts is read better with its trifling ones merged. */
enum { FEW_PARTS = 12, TRIFLING = 18 };

static struct script_part part_of_step(const struct script_routine *routine, uint32_t step) {
    struct model *model = routine->model;
    const struct line_facts *line = line_of_step(routine, step);
    struct script_part part = {step, step, step, routine->flow.steps.items[step].arm, 1};
    if (!step || line != line_of_step(routine, step - 1))
        part.share = share_of_line(model, line);
    part.is_on_spark = line_spark_at(model, line, plan_budget(model->plan)).use.count;
    part.importance = part.lead_importance = 1 + FOR_ALL_WORK * part.share +
                                             FOR_SPARK * part.is_on_spark +
                                             FOR_A_FILE * is_access(statement_at(routine, step)) +
                                             FOR_A_CALL * (callee_of_line(model, line).first != 0);
    return part;
}

static bool only_copies(const struct dml_flow *flow, const struct dml_arm *arm) {
    enum { TOKENS_OF_A_COPY = 4 }; /* a = b; */
    VEC_RANGE (step, flow->steps, arm->first, arm->end)
        if (step->statement->end_token - step->statement->first_token > TOKENS_OF_A_COPY ||
            step->statement->is_control || !step->statement->targets.count)
            return false;
    return true;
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
    /* One side of a branch runs. If neither left an operation, it is the one that only copies. */
    for (uint32_t at = 1; at < flow->arms.count; at++) {
        const struct dml_arm *arm = &flow->arms.items[at];
        if (is_live[arm->parent] && arm->sibling != NO_INDEX && !is_live[arm->sibling])
            is_live[at] |= only_copies(flow, arm);
    }
    return is_live;
}

/* Settings, counters and messages are left out; a number that is computed from data is not. */
static void choose_steps(struct arena *arena, struct script_routine *routine,
                         const struct view_options *options) {
    const struct dml_flow *flow = &routine->flow;
    const bool *is_live = live_arms(arena, routine);
    bool writes = routine->function != NULL;
    for (uint32_t step = 0; step < flow->steps.count; step++)
        writes |= statement_at(routine, step)->only_writes;
    const struct dml_feed *feed = flow->feeds.items, *end = feed + flow->feeds.count;
    for (uint32_t step = 0; step < flow->steps.count; step++) {
        const struct dml_statement *statement = flow->steps.items[step].statement;
        bool gets_data = false;
        for (; feed < end && feed->to == step; feed++)
            gets_data |= feed->from == NO_INDEX ? dml_takes_data(routine->function, feed->variable)
                                                : routine->part_of[feed->from] != NO_INDEX;
        struct script_part part = part_of_step(routine, step);
        bool passes_on =
            statement->targets.count || (!writes && !statement->is_control && !part.arm);
        bool makes_data = line_of_step(routine, step)->result && statement->targets.count;
        bool is_shown = part.share >= NOTICEABLE_SHARE || part.is_on_spark ||
                        is_access(statement) || makes_data || (gets_data && passes_on) ||
                        (options->all && !statement->is_control);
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
    routine.part_of = arena_indices(arena, routine.flow.steps.count + 1);
    choose_steps(arena, &routine, options);
    return routine;
}

/* Merging. */

static uint32_t common_arm(const struct dml_flow *flow, uint32_t one, uint32_t other) {
    while (one != other) {
        uint32_t *inner = one > other ? &one : &other;
        *inner = flow->arms.items[*inner].parent;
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

/* Of a part and the next. INFINITY where the two would take only a piece out of a loop or a branch.
 */
static double merge_cost(const struct script_routine *routine, const struct script_part *before,
                         const struct script_part *part) {
    const struct dml_flow *flow = &routine->flow;
    const struct script_part *next = part + 1, *last = &VEC_LAST(routine->parts);
    if (part == last)
        return INFINITY;
    const struct dml_statement *second = statement_at(routine, next->first);
    uint32_t outer = common_arm(flow, part->arm, next->arm);
    if (stays_with(flow, part, before, outer) ||
        (next < last && stays_with(flow, next, next + 1, outer)))
        return INFINITY;
    if (statement_at(routine, part->last)->only_writes && second->only_writes)
        return FOR_A_GAP + FOR_ALL_WORK * (part->share + next->share);
    return part->importance + next->importance +
           FOR_A_GAP * (second->follows_gap + (second->remark != NULL) + (part->arm != next->arm));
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
        double cost = merge_cost(routine, kept ? &parts[kept - 1] : NULL, &parts[at]);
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
    VEC_EACH (part, routine->parts)
        for (uint32_t step = part->first; step <= part->last; step++)
            if (routine->part_of[step] != NO_INDEX)
                routine->part_of[step] = VEC_INDEX(routine->parts, part);
}
