#include "dml/flow.h"

#include "base/symbols.h"
#include "base/text.h"

enum { MOST_ORIGINS = 8, MOST_DEPTH = 32 }; /* only a generated script has more */

struct finder {
    struct arena *arena;
    const struct dml_tokens *tokens;
    struct dml_flow flow;
    struct symbols variables;
    VEC(index_vec) setters; /* by variable: steps, in order */
    uint32_t *sure_in;      /* by arm: the last search in which it surely set the variable */
    uint32_t search;
};

static const struct dml_token *token_at(const struct finder *finder, uint32_t at) {
    return &finder->tokens->all.items[smaller(at, finder->tokens->all.count - 1)];
}

static const struct dml_statement *statement_at(const struct finder *finder, uint32_t step) {
    return finder->flow.steps.items[step].statement;
}

/* The first step that starts at that token or later. */
static uint32_t step_from(const struct finder *finder, uint32_t token) {
    uint32_t low = 0, high = finder->flow.steps.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (statement_at(finder, middle)->first_token < token)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* The token after a body, which is a block or one statement. `ends` has it for later statements. */
static uint32_t body_end(const struct finder *finder, const uint32_t *ends, uint32_t start) {
    uint32_t step = step_from(finder, start);
    uint32_t end = token_at(finder, start)->kind == '{' ? token_at(finder, start)->partner + 1
                   : step < finder->flow.steps.count    ? ends[step]
                                                        : start;
    while (token_at(finder, end)->kind == ';')
        end++;
    return end;
}

static bool is_word(const struct finder *finder, uint32_t token, const char *word) {
    return dml_token_is(finder->tokens, token_at(finder, token), word);
}

static void find_arms(struct finder *finder) {
    struct dml_flow *flow = &finder->flow;
    uint32_t count = flow->steps.count;
    uint32_t *ends = NEW_ARRAY(finder->arena, uint32_t, count + 1);
    uint32_t *middles = NEW_ARRAY(finder->arena, uint32_t, count + 1);
    for (uint32_t at = count; at-- > 0;) {
        const struct dml_statement *statement = statement_at(finder, at);
        ends[at] = middles[at] = statement->is_control
                                     ? body_end(finder, ends, statement->end_token)
                                     : statement->end_token;
        if (is_word(finder, statement->first_token, "if") && is_word(finder, middles[at], "else"))
            ends[at] = body_end(finder, ends, middles[at] + 1);
    }
    VEC_PUSH(finder->arena, flow->arms, (struct dml_arm){0, NO_INDEX, count, NO_INDEX});
    for (uint32_t at = 0, open = 0; at < count; at++) {
        while (flow->arms.items[open].end <= at) {
            const struct dml_arm *ended = &flow->arms.items[open];
            open = ended->sibling != NO_INDEX && !ended->is_else ? ended->sibling : ended->parent;
        }
        flow->steps.items[at].arm = open;
        const struct dml_statement *statement = statement_at(finder, at);
        struct dml_arm outer = flow->arms.items[open];
        if (!statement->is_control || outer.depth == MOST_DEPTH)
            continue;
        uint32_t first = flow->arms.count;
        struct dml_arm arm = {open,
                              at,
                              smaller(step_from(finder, middles[at]), outer.end),
                              ends[at] > middles[at] ? first + 1 : NO_INDEX,
                              outer.depth + 1,
                              .is_loop = !is_word(finder, statement->first_token, "if")};
        VEC_PUSH(finder->arena, flow->arms, arm);
        if (arm.sibling != NO_INDEX)
            VEC_PUSH(finder->arena, flow->arms,
                     (struct dml_arm){open, at, smaller(step_from(finder, ends[at]), outer.end),
                                      first, arm.depth, .is_else = true});
        open = first;
    }
}

bool dml_arm_holds(const struct dml_flow *flow, uint32_t arm, uint32_t step) {
    const struct dml_arm *own = &flow->arms.items[arm];
    return !arm || (step > own->head && step < own->end &&
                    !(own->is_else && step < flow->arms.items[own->sibling].end));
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

/* "X" for "Matrix[Double] X = matrix(0, 0, 0)". */
static const char *declared_name(struct arena *arena, const char *declaration) {
    struct dml_tokens tokens = dml_tokenize(arena, declaration);
    const struct dml_token *name = tokens.all.items;
    while (name[1].kind != DML_END && name[1].kind != DML_ASSIGN)
        name++;
    return dml_token_text(arena, &tokens, name);
}

bool dml_takes_data(const struct dml_flow *flow, const char *parameter) {
    VEC_EACH (name, flow->data_parameters)
        if (text_equal(*name, parameter))
            return true;
    return false;
}

static void add_ports(struct finder *finder, const struct dml_function *function) {
    VEC_EACH (parameter, function->parameters)
        if (memchr(*parameter, '[', strcspn(*parameter, "=")))
            VEC_PUSH(finder->arena, finder->flow.data_parameters,
                     declared_name(finder->arena, *parameter));
    VEC_EACH (result, function->results)
        add_feeds(finder, finder->flow.steps.count, declared_name(finder->arena, *result));
}

struct dml_flow dml_flow_of(struct arena *arena, const struct dml_file *file,
                            const struct dml_function *function) {
    struct finder finder = {arena, &file->tokens};
    finder.variables = symbols_create(arena);
    VEC_EACH (statement, file->statements) {
        if (statement->function !=
            (function ? (uint32_t)(function - file->functions.items) : NO_INDEX))
            continue;
        VEC_EACH (target, statement->targets) {
            index_vec *setters = setters_of(&finder, *target);
            VEC_PUSH(arena, *setters, finder.flow.steps.count);
        }
        VEC_PUSH(arena, finder.flow.steps, (struct dml_step){statement});
    }
    find_arms(&finder);
    finder.sure_in = NEW_ARRAY(arena, uint32_t, finder.flow.arms.count);
    for (uint32_t step = 0; step < finder.flow.steps.count; step++)
        VEC_EACH (use, statement_at(&finder, step)->uses)
            add_feeds(&finder, step, *use);
    if (function)
        add_ports(&finder, function);
    return finder.flow;
}
