#include "dml/flow.h"

enum { MOST_ORIGINS = 8, MOST_DEPTH = 32 }; /* only a generated script has more */

struct finder {
    struct arena *arena;
    struct dml_flow flow;
    struct symbols variables;
    VEC(index_vec) setters; /* by variable: steps, in order */
    uint32_t *sure_in;      /* by arm: the last search in which it surely set the variable */
    uint32_t search;
};

static void find_arms(struct arena *arena, struct dml_flow *flow) {
    uint32_t count = flow->steps.count;
    VEC_PUSH(arena, flow->arms, (struct dml_arm){0, NO_INDEX, 0, count, NO_INDEX, NO_INDEX});
    for (uint32_t at = 0, open = 0; at < count; at++) {
        const struct dml_statement *statement = flow->steps.items[at].statement;
        while (flow->arms.items[open].end_token <= statement->first_token) {
            struct dml_arm *ended = &flow->arms.items[open];
            bool has_else = ended->sibling != NO_INDEX && !ended->is_else;
            ended->end = at;
            if (has_else)
                flow->arms.items[ended->sibling].first = at;
            open = has_else ? ended->sibling : ended->parent;
        }
        flow->steps.items[at].arm = open;
        struct dml_arm outer = flow->arms.items[open];
        if (!statement->is_control || outer.depth == MOST_DEPTH)
            continue;
        uint32_t own = flow->arms.count;
        bool has_else = statement->body_end > statement->then_end;
        VEC_PUSH(
            arena, flow->arms,
            (struct dml_arm){open, at, at + 1, count, smaller(statement->then_end, outer.end_token),
                             has_else ? own + 1 : NO_INDEX, outer.depth + 1, statement->is_loop});
        if (has_else)
            VEC_PUSH(arena, flow->arms,
                     (struct dml_arm){open, at, count, count,
                                      smaller(statement->body_end, outer.end_token), own,
                                      outer.depth + 1, .is_else = true});
        open = own;
    }
}

static index_vec *setters_of(struct finder *finder, const char *variable) {
    symbol name = symbols_add(&finder->variables, variable);
    while (finder->setters.count <= name)
        VEC_PUSH(finder->arena, finder->setters, (index_vec){0});
    return &finder->setters.items[name];
}

/* Whether a later step has surely replaced what this one set, or the reader lies on another side of
 * a branch. */
static bool is_hidden(const struct finder *finder, uint32_t step, uint32_t reader) {
    const struct dml_flow *flow = &finder->flow;
    for (uint32_t arm = flow->steps.items[step].arm;; arm = flow->arms.items[arm].parent) {
        uint32_t sibling = flow->arms.items[arm].sibling;
        if (finder->sure_in[arm] == finder->search ||
            (sibling != NO_INDEX && dml_arm_holds(flow, sibling, reader)))
            return true;
        if (!arm)
            return false;
    }
}

/* Returns the outermost arm that surely sets the variable, now that this step does. A loop is taken
 * to run at least once. */
static uint32_t mark_sure(struct finder *finder, uint32_t step, uint32_t reader) {
    uint32_t index = finder->flow.steps.items[step].arm;
    for (;;) {
        const struct dml_arm *arm = &finder->flow.arms.items[index];
        finder->sure_in[index] = finder->search;
        bool is_whole = arm->is_loop || (arm->sibling != NO_INDEX &&
                                         finder->sure_in[arm->sibling] == finder->search);
        if (!is_whole || dml_arm_holds(&finder->flow, index, reader))
            return index;
        index = arm->parent;
    }
}

/* Adds the steps from `first` to before `reader` whose value may arrive there. Returns whether one
 * of them always does. */
static bool search_back(struct finder *finder, struct dml_feed feed, uint32_t first,
                        uint32_t reader) {
    const index_vec *setters = setters_of(finder, feed.variable);
    uint32_t end =
        first_item_from(setters->items, setters->count, sizeof *setters->items, 0, reader);
    finder->search++;
    for (uint32_t at = end, found = 0; at-- > 0 && setters->items[at] >= first;) {
        feed.from = setters->items[at];
        uint32_t position = feed.is_carried ? NO_INDEX : reader;
        if (is_hidden(finder, feed.from, position))
            continue;
        VEC_PUSH(finder->arena, finder->flow.feeds, feed);
        if (dml_arm_holds(&finder->flow, mark_sure(finder, feed.from, position), position) ||
            ++found == MOST_ORIGINS)
            return true;
    }
    return false;
}

static void add_feeds(struct finder *finder, uint32_t step, const char *variable) {
    struct dml_flow *flow = &finder->flow;
    struct dml_feed feed = {NO_INDEX, step, variable};
    if (!search_back(finder, feed, 0, step))
        VEC_PUSH(finder->arena, flow->feeds, feed);
    uint32_t earliest = VEC_LAST(flow->feeds).from;
    feed.is_carried = true;
    /* Only a loop that the value may have come from outside of can carry another. */
    for (uint32_t arm = step < flow->steps.count ? flow->steps.items[step].arm : 0; arm;
         arm = flow->arms.items[arm].parent) {
        uint32_t before = flow->feeds.count;
        if (flow->arms.items[arm].is_loop &&
            (earliest == NO_INDEX || !dml_arm_holds(flow, arm, earliest)))
            search_back(finder, feed, step, flow->arms.items[arm].end);
        if (flow->feeds.count > before)
            return;
    }
}

bool dml_takes_data(const struct dml_function *function, const char *name) {
    if (function)
        VEC_EACH (parameter, function->defaults)
            if (parameter->takes_data && text_equal(parameter->name, name))
                return true;
    return false;
}

struct dml_flow dml_flow_of(struct arena *arena, const struct dml_file *file,
                            const struct dml_function *function) {
    struct finder finder = {arena, .variables = symbols_create(arena)};
    VEC_EACH (statement, file->statements) {
        if (statement->function != (function ? VEC_INDEX(file->functions, function) : NO_INDEX))
            continue;
        VEC_EACH (target, statement->targets) {
            index_vec *setters = setters_of(&finder, *target);
            VEC_PUSH(arena, *setters, finder.flow.steps.count);
        }
        VEC_PUSH(arena, finder.flow.steps, (struct dml_step){statement});
    }
    find_arms(arena, &finder.flow);
    finder.sure_in = NEW_ARRAY(arena, uint32_t, finder.flow.arms.count);
    for (uint32_t step = 0; step < finder.flow.steps.count; step++)
        VEC_EACH (use, finder.flow.steps.items[step].statement->uses)
            add_feeds(&finder, step, *use);
    if (function)
        VEC_EACH (result, function->result_names)
            add_feeds(&finder, finder.flow.steps.count, *result);
    return finder.flow;
}
