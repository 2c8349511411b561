/* The lines on which a call spends its work, or its measured time. */
#include "model/cache.h"

static bool calls_anything(struct model *model, const struct line_facts *line) {
    VEC_EACH (op, line->ops) {
        struct location written = written_at(model->plan, *op);
        if (callee_of(model, *op) != NO_INDEX || written.file != line->location.file ||
            written.first != line->location.first)
            return true;
    }
    return false;
}

static bool is_node_on(const struct line_times *times, uint32_t node, struct location line) {
    struct location own = times->lines.items[times->node_line[node]].location;
    return own.file == line.file && own.first == line.first;
}

/* By the index of a line, the share of the run that it took below `line`. */
static const double *time_spent_for(struct arena *arena, struct model *model,
                                    struct location line) {
    const struct line_times *folded = plan_times(model, false), *open = plan_times(model, true);
    double *shares = NEW_ARRAY(arena, double, script_lines(model)->count);
    bool *is_below = NEW_ARRAY(arena, bool, open->record->nodes.count);
    for (uint32_t at = 1; at < open->record->nodes.count && open->seconds > 0; at++) {
        const struct line_facts *own =
            line_at(model, open->lines.items[open->node_line[at]].location);
        const struct timed_node *node = &open->record->nodes.items[at];
        /* A block starts on a line, and holds those after it too. */
        is_below[at] = is_below[node->parent] ||
                       (node->kind != TIMED_BLOCK &&
                        (is_node_on(folded, at, line) || is_node_on(open, at, line)));
        if (is_below[at] && own)
            shares[own->index] += open->node_seconds[at] / open->seconds;
    }
    return shares;
}

static int costliest_first(const void *left, const void *right) {
    const struct called_line *a = left, *b = right;
    return a->share != b->share ? ORDER(b->share, a->share) : ORDER(a->line->index, b->line->index);
}

called_line_vec lines_called_by(struct arena *arena, struct model *model,
                                const struct line_facts *line) {
    called_line_vec called = {0};
    if (!calls_anything(model, line))
        return called;
    bool is_measured = plan_record(model->plan) != NULL;
    const double *costs = is_measured ? time_spent_for(arena, model, line->location)
                                      : work_done_for(arena, model, line->location);
    VEC_EACH (other, *script_lines(model)) {
        double cost = costs[other->index];
        if (other != line && cost > 0)
            VEC_PUSH(arena, called,
                     (struct called_line){other, is_measured ? cost : share_of_work(model, cost),
                                          !is_measured && calls_anything(model, other)});
    }
    VEC_SORT(called, costliest_first);
    return called;
}
