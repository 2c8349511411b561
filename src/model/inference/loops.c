/* Loops. A short one is run to its end. Of a long one the first iterations show how its variables
 * grow; then one pass stands for the middle, and the last is run again as it will be. */
#include "model/inference/simulation.h"

enum { FIRST_ITERATIONS = 3, MOST_SKIPS = 2, MOST_TURNS = 3, MOST_TRENDS = 256 };

typedef VEC(struct change) change_vec;

struct loop {
    uint32_t block, id;
    struct arena *arena;
    double done;       /* iterations */
    double trips;      /* of a for loop, or NAN */
    double sure_trips; /* it runs at least so often */
    struct value counter;
    double step;
    /* When a counter will meet a constant, in the condition and in the body; else NAN. */
    double condition_ends, body_ends;
    double next_turn;            /* when a comparison in the body will come out otherwise; or NAN */
    double steady_from;          /* the iterations before show what the last turn changed */
    double span_first, span_end; /* the iterations that the pass in hand stands for */
    uint32_t turns;
    basis basis;
    double stated; /* trips, or NAN */
    bool in_condition, is_assumed;
    uint32_t first_step, first_change, allowance, skips;
    change_vec earlier, latest; /* what the last two iterations changed */
    bool may_end, is_open_ended;
    struct choice choice; /* from where it may end */
    struct workers workers;
};

/* How far apart its two sides were when a loop last made it. */
struct comparison {
    double gap, slope, iteration;
    uint32_t loop;
};

bool note_comparison(struct inference *run, uint32_t op, double gap) {
    struct loop *loop = run->frame->loop;
    if (!loop)
        return false;
    if (!run->ops[op].comparison)
        run->ops[op].comparison = NEW(run->arena, struct comparison);
    struct comparison *last = run->ops[op].comparison;
    double slope =
        last->loop == loop->id ? (gap - last->gap) / (loop->done - last->iteration) : NAN;
    double left = ceil(-gap / slope);
    bool is_steady = slope == last->slope;
    if (is_steady && isfinite(left) && left >= -1) {
        double *ends = loop->in_condition ? &loop->condition_ends : &loop->body_ends;
        *ends = (loop->in_condition ? fmin : fmax)(*ends, loop->done + left);
    }
    if (!loop->in_condition && isfinite(left) && left >= 0 && (is_steady || isnan(last->slope)))
        loop->next_turn = fmin(loop->next_turn, loop->done + left);
    *last = (struct comparison){gap, slope, loop->done, loop->id};
    double at_first = gap + slope * (loop->span_first - loop->done),
           at_last = gap + slope * (loop->span_end - 1 - loop->done);
    return is_steady && loop->span_end > 0 && at_first * at_last > 0;
}

/* The for loop's own variable. */

static bool frees(const struct plan *plan, const struct block *loop, symbol name) {
    for (uint32_t op = loop->first_exit; op < loop->end_exit; op++)
        EACH_OPERAND (operand, plan, &plan->ops.items[op])
            if (operand->name == name)
                return true;
    return false;
}

/* How likely a scalar that is read there without a value is the loop's own; 0 for not at all. */
static int claim_of_loop(const struct plan *plan, const struct block *loop,
                         const struct operation *reader, symbol name) {
    bool is_nested = false;
    const struct block *own = op_block(plan, reader);
    for (const struct block *block = own; block > loop;
         block = &plan->blocks.items[block->parent]) {
        if (block == own || !block_counts(block))
            continue;
        if (frees(plan, block, name))
            return 0;
        is_nested = true;
    }
    return 1 + 2 * !is_nested + frees(plan, loop, name);
}

/* A dump does not name it: it is a scalar that the body reads with no value, and no inner loop's.
 */
static symbol find_loop_variable(struct inference *run, uint32_t index) {
    const struct plan *plan = run->plan;
    const struct block *loop = &plan->blocks.items[index];
    const struct script_link *link = script_link_at(plan, loop->line);
    if (link && link->variable)
        return symbols_find(&plan->symbols, link->variable, strlen(link->variable));
    struct arena *scratch = arena_child(run->arena);
    struct map written = {.arena = scratch}, unset = {.arena = scratch};
    symbol found = 0;
    int best = 0;
    for (uint32_t op = loop->end_op; op < loop->first_exit && best < 4 && run->steps <= MOST_STEPS;
         op++) {
        run->steps += op % 4 == 0;
        const struct operation *reader = op_at(run, op);
        EACH_OPERAND (operand, plan, reader) {
            if (operand->role == ROLE_OUTPUT)
                map_put(&written, operand->name, op);
            if (operand->role != ROLE_INPUT || op_class_of(reader) == OP_FREE ||
                operand->data_type > DATA_SCALAR ||
                store_lookup(&run->store, operand->name) != NO_INDEX ||
                map_get(&written, operand->name) != NO_INDEX)
                continue;
            map_put(&unset, operand->name, op);
            int claim = claim_of_loop(plan, loop, reader, operand->name);
            found = claim > best ? operand->name : found;
            best = claim > best ? claim : best;
        }
    }
    arena_destroy(scratch);
    uint32_t inner_loops = 0;
    VEC_RANGE (block, plan->blocks, index + 1, loop->end)
        inner_loops += block_counts(block);
    return best > 2 || unset.count > inner_loops ? found : 0;
}

static void count_trips(struct inference *run, struct loop *loop) {
    struct block_notes *notes = &run->blocks[loop->block];
    run_own_operations(run, loop->block);
    loop->sure_trips = 1;
    if (run->predicates.count < 2)
        return;
    const struct value *from = run->predicates.items[0], *to = run->predicates.items[1];
    struct range step = run->predicates.count > 2            ? run->predicates.items[2]->number
                        : to->number.high < from->number.low ? exactly(-1)
                                                             : exactly(1);
    if (!notes->has_loop_variable)
        notes->loop_variable = find_loop_variable(run, loop->block);
    notes->has_loop_variable = true;
    if (!is_known_number(from) || to->kind != VALUE_SCALAR || !is_exact(step) || step.low == 0)
        return;
    loop->counter = (struct value){.number = from->number, .flags = from->flags & VALUE_VARIES};
    loop->counter.rests_on[OF_NUMBER] = from->rests_on[OF_NUMBER];
    loop->step = step.low;
    loop->basis = unite(run->bases, from->rests_on[OF_NUMBER], to->rests_on[OF_NUMBER]);
    use_inputs(run, loop->basis);
    double nearest = step.low > 0 ? to->number.low : to->number.high;
    double trips = floor((to->number.likely - from->number.low) / step.low + 1e-9) + 1;
    if (isfinite(trips) && trips < 1e15) {
        loop->trips = fmax(0, trips);
        loop->sure_trips =
            fmax(fmin(1, trips), floor((nearest - from->number.low) / step.low + 1e-9) + 1);
    }
}

/* As far as the script tells. */
static enum answer must_go_on(struct inference *run, struct loop *loop) {
    if (block_at(run, loop->block)->kind != BLOCK_WHILE)
        return loop->done >= loop->trips       ? ANSWER_NO
               : loop->done < loop->sure_trips ? ANSWER_YES
                                               : ANSWER_MAYBE;
    loop->condition_ends = NAN;
    loop->in_condition = true;
    enum answer answer = run_condition(run, loop->block);
    loop->in_condition = false;
    basis own = answer == ANSWER_MAYBE ? 0 : run->predicates.items[0]->rests_on[OF_NUMBER];
    loop->basis = unite(run->bases, loop->basis, own);
    /* A guess that no counter nears would hold for ever. */
    bool is_endless =
        is_guess(own) && isnan(loop->condition_ends) && loop->done >= FIRST_ITERATIONS;
    return answer == ANSWER_YES && is_endless ? ANSWER_MAYBE : answer;
}

static enum answer goes_on(struct inference *run, struct loop *loop) {
    enum answer answer = must_go_on(run, loop);
    if (answer == ANSWER_NO || loop->done >= loop->trips || loop->done >= loop->stated)
        return ANSWER_NO;
    return isnan(loop->stated) ? answer : ANSWER_YES;
}

/* Its name tells it from other unknowns, and from the operations that number theirs. */
static struct value named_unknown(symbol variable) {
    return tracked_scalar(any_scalar, ~variable);
}

/* One pass through the body, as iteration `number`, that stands for `weight` of them. */
static void iterate(struct inference *run, struct loop *loop, double number, double weight) {
    struct store *store = &run->store;
    struct value counter = loop->counter;
    if (isnan(number) || loop->step == 0)
        counter = named_unknown(run->blocks[loop->block].loop_variable);
    else
        counter.number = exactly(counter.number.low + number * loop->step);
    counter.flags |= weight > 1 ? VALUE_VARIES : 0;
    counter.rhythm.stride = weight > 1 ? fabs(loop->step) : 0;
    if (run->blocks[loop->block].loop_variable)
        store_bind(store, run->blocks[loop->block].loop_variable, store_scalar(store, counter));
    struct runs runs = run->frame->runs;
    struct runs own = {weight, weight / loop->workers.most, weight,
                       .assumed = loop->may_end || is_guess(loop->basis), .basis = loop->basis};
    run->frame->runs = runs_times(run, runs, own);
    uint32_t first = store->changes.count;
    loop->body_ends = loop->next_turn = NAN;
    run_blocks(run, loop->block + 1, block_at(run, loop->block)->end);
    run->frame->runs = runs;
    store_merge_changes(store, first);
    change_vec spare = loop->earlier;
    loop->earlier = loop->latest;
    loop->latest = spare;
    loop->latest.count = 0;
    VEC_RANGE (change, store->changes, first, store->changes.count)
        if (change->before != NO_INDEX && change->after != NO_INDEX &&
            value_at(store, change->before) != value_at(store, change->after))
            VEC_PUSH(loop->arena, loop->latest, *change);
    run->steps += 1 + (store->changes.count - loop->first_change) / 4;
    store_merge_changes(store, loop->first_change);
}

/* Growth. */

static struct range widen_extent(struct range before, struct range after) {
    return (struct range){after.low < before.low ? fmin(1, after.low) : after.low, after.likely,
                          after.high > before.high ? INFINITY : after.high};
}

/* What a variable may hold after any number of changes like this one. Where that number is assumed
 * and sizes are too, it stays as large as it has become. */
static void widen(struct inference *run, const struct loop *loop, struct change change) {
    bool stays = run->assumes && loop->basis;
    struct store *store = &run->store;
    const struct value *before = value_at(store, change.before);
    struct value value = *value_at(store, change.after);
    if (value.kind == VALUE_LIST) {
        run->has_open_sizes |= loop->basis && value.rows.high > before->rows.high;
        if (value.rows.high > before->rows.high && !stays)
            store_bind(store, change.variable, extend_list(run, change.after, INFINITY));
        return;
    }
    if (value.kind == VALUE_SCALAR) {
        value = named_unknown(change.variable);
    } else {
        struct range density = range_either(value_density(before), value_density(&value));
        if (value.nonzeros.high > before->nonzeros.high)
            density.likely = density.high = 1;
        value.rows = widen_extent(stays ? value.rows : before->rows, value.rows);
        value.cols = widen_extent(stays ? value.cols : before->cols, value.cols);
        run->has_open_sizes |= loop->basis && !is_bounded(value_cells(&value));
        value.classes = NULL;
        value.nonzeros = range_times(value_cells(&value), density);
        value.flags &= VALUE_TEXT | VALUE_DISCRETE | VALUE_UNPACKED;
        value.pattern = 0;
        value_finish(&value);
    }
    store_bind(store, change.variable, store_add_like(store, change.after, &value));
}

static double gain(double before, double after) {
    return before == after ? 0 : after - before;
}

static bool gains_alike(struct range first, struct range second, struct range third) {
    return gain(first.low, second.low) == gain(second.low, third.low) &&
           gain(first.high, second.high) == gain(second.high, third.high) &&
           isfinite(gain(second.low, third.low)) && isfinite(gain(second.high, third.high));
}

/* NULL unless it is among the first of them. */
static const struct change *change_of(const change_vec *changes, symbol variable) {
    VEC_RANGE (change, *changes, 0, smaller(changes->count, MOST_TRENDS))
        if (change->variable == variable)
            return change;
    return NULL;
}

/* Whether the last two iterations added the same to it. */
static bool is_steady(const struct inference *run, const struct loop *loop, struct change change) {
    const struct value *second = value_at(&run->store, change.before);
    const struct value *third = value_at(&run->store, change.after);
    const struct change *earlier = change_of(&loop->earlier, change.variable);
    const struct value *first = earlier ? value_at(&run->store, earlier->before) : second;
    return first->kind == third->kind && second->kind == third->kind &&
           gains_alike(first->rows, second->rows, third->rows) &&
           gains_alike(first->cols, second->cols, third->cols) &&
           (third->kind != VALUE_SCALAR || is_exact(third->number));
}

static struct range extrapolate(struct range before, struct range after, double count) {
    return (struct range){after.low + gain(before.low, after.low) * count,
                          after.likely + gain(before.likely, after.likely) * count,
                          after.high + gain(before.high, after.high) * count};
}

/* Repeats a steady change. */
static void advance(struct inference *run, struct change change, double count, bool varies) {
    struct store *store = &run->store;
    const struct value *before = value_at(store, change.before);
    struct value value = *value_at(store, change.after);
    if (value.kind == VALUE_LIST) {
        double added = count * gain(before->rows.likely, value.rows.likely);
        store_bind(store, change.variable,
                   added > 0 ? extend_list(run, change.after, added) : change.after);
        return;
    }
    value.pattern = has_known_cells(run, &value) ? 0 : value.pattern;
    value.rows = extrapolate(before->rows, value.rows, count);
    value.cols = extrapolate(before->cols, value.cols, count);
    if (value.kind != VALUE_SCALAR) {
        value.nonzeros = extrapolate(before->nonzeros, value.nonzeros, count);
    } else if (varies) {
        value.flags |= VALUE_VARIES;
        value.rhythm.stride = fabs(value_at(store, change.after)->number.low - before->number.low);
    }
    value_finish(&value);
    store_bind(store, change.variable, store_add_like(store, change.after, &value));
}

static void skip(struct inference *run, struct loop *loop, double count) {
    change_vec steady = {0};
    double half = floor((count - 1) / 2);
    VEC_EACH (change, loop->latest) {
        if (!run->is_cautious && steady.count < MOST_TRENDS && is_steady(run, loop, *change)) {
            VEC_PUSH(loop->arena, steady, *change);
            advance(run, *change, half, true);
        } else {
            widen(run, loop, *change);
        }
    }
    loop->span_first = loop->done;
    loop->span_end = loop->done + count;
    loop->done += half;
    iterate(run, loop, loop->done, count);
    loop->span_end = 0;
    VEC_EACH (change, loop->latest)
        if (!change_of(&steady, change->variable))
            widen(run, loop, *change);
    VEC_EACH (change, steady)
        advance(run, *change, count, false);
    loop->done += count - half;
}

/* To the last iteration, or to where a branch turns, whose effect a few iterations then show. */
static void skip_ahead(struct inference *run, struct loop *loop, double left) {
    double to_turn = loop->next_turn - loop->done;
    if (to_turn < left - 2 && loop->turns < MOST_TURNS) {
        loop->turns++;
        loop->steady_from = loop->next_turn + FIRST_ITERATIONS;
        if (to_turn > 1)
            skip(run, loop, to_turn);
        return;
    }
    skip(run, loop, fmin(left, 1e15) - 1);
    loop->body_ends = loop->done + 1;
    loop->skips++;
}

/* One pass for all that is left. */
static void run_rest(struct inference *run, struct loop *loop, double count) {
    bool is_first = loop->done == 0;
    VEC_EACH (change, loop->latest)
        widen(run, loop, *change);
    iterate(run, loop, NAN, count);
    VEC_EACH (change, loop->latest)
        if (is_first || value_at(&run->store, change->after)->kind == VALUE_SCALAR)
            widen(run, loop, *change);
    loop->done += count;
}

static bool is_time_to_skip(const struct inference *run, const struct loop *loop) {
    double spent = run->steps - loop->first_step;
    if (loop->done < loop->steady_from)
        return false;
    if (loop->done < FIRST_ITERATIONS)
        return loop->done == FIRST_ITERATIONS - 1 && spent > 4.0 * loop->allowance;
    double trips = fmin(loop->trips, loop->stated);
    return isnan(trips) ? loop->may_end || spent > loop->allowance
                        : spent * trips / loop->done > loop->allowance;
}

/* Parfor loops. */

static double free_cores(const struct inference *run) {
    const struct resources *cores = &run->plan->header.cores;
    double count = cores->line && cores->local > 0 ? (double)cores->local : 1;
    for (const struct workers *outer = run->workers; outer; outer = outer->outer)
        count /= outer->most;
    return fmax(1, floor(count));
}

/* SystemDS's optimizer takes a worker for each core, as far as their largest operations fit. */
static void fit_workers(const struct inference *run, struct workers *workers) {
    double budget = plan_budget(run->plan);
    workers->count = workers->most;
    if (budget > 0 && workers->largest_need > 0 && isfinite(run->budget))
        workers->count = fmax(1, fmin(workers->most, floor(budget / workers->largest_need)));
}

static void note_parfor(struct inference *run, const struct loop *loop) {
    struct block_notes *notes = &run->blocks[loop->block];
    if (!notes->parfor) {
        VEC_PUSH(run->arena, run->parfors, (struct parfor_memory){.block = loop->block});
        notes->parfor = run->parfors.count;
    }
    struct parfor_memory *parfor = &run->parfors.items[notes->parfor - 1];
    parfor->shared = fmax(parfor->shared, loop->workers.shared.likely);
    parfor->per_worker = range_max(parfor->per_worker, loop->workers.per_worker);
}

/* From here on the data decides, unless the bounds rest on other assumptions. */
static void leave_to_data(struct inference *run, struct loop *loop) {
    loop->is_assumed = isnan(loop->trips) || !loop->basis;
    if (loop->is_assumed)
        loop->basis =
            unite(run->bases, loop->basis, assume(run, ASSUMED_TRIPS_OF_LOOP, loop->block, 0, 0));
}

static void guess_trips(struct inference *run, struct loop *loop) {
    loop->is_assumed = loop->is_open_ended = run->frame->runs.assumed = true;
    run->frame->runs.guessed_loops++;
    loop->basis = unite(run->bases, loop->basis,
                        assume(run, ASSUMED_TRIPS_OF_LOOP, loop->block, 0, INFINITY));
}

static bool grows(const struct inference *run, struct change change) {
    const struct value *before = value_at(&run->store, change.before),
                       *after = value_at(&run->store, change.after);
    return after->kind != VALUE_SCALAR &&
           (after->rows.high > before->rows.high || after->cols.high > before->cols.high);
}

static bool has_growth(const struct inference *run, const struct loop *loop) {
    VEC_EACH (change, loop->latest)
        if (grows(run, *change))
            return true;
    return false;
}

static void run_iterations(struct inference *run, struct loop *loop) {
    for (enum answer answer;
         (answer = goes_on(run, loop)) != ANSWER_NO && run->steps <= MOST_STEPS;) {
        if (answer == ANSWER_MAYBE && !loop->may_end) {
            loop->may_end = true;
            loop->choice = choice_open(run);
            loop->first_change = loop->choice.fork.first_change;
            leave_to_data(run, loop);
        }
        if (run->workers == &loop->workers && (loop->done > 0 || is_hurried(run)))
            fit_workers(run, &loop->workers);
        double ends = fmin(fmin(loop->trips, loop->stated), loop->condition_ends);
        double left = (isnan(ends) && loop->step == 0 ? loop->body_ends : ends) - loop->done;
        /* Where an iteration changes no size, the next ones tell nothing new. */
        bool is_idle = isnan(left) && loop->done > 0 && loop->may_end && !loop->latest.count;
        bool skips = is_time_to_skip(run, loop);
        if (is_hurried(run) || is_idle ||
            (skips && (isnan(left) || (left > 2 && loop->skips == MOST_SKIPS)))) {
            if (isnan(left))
                guess_trips(run, loop);
            if (isnan(left) && run->assumes && !is_hurried(run) && has_growth(run, loop)) {
                loop->trips = fmax(ASSUMED_TRIPS, loop->done + 1);
                continue;
            }
            run_rest(run, loop, fmax(1, isnan(left) ? ASSUMED_TRIPS - loop->done : left));
            return;
        }
        if (skips && left > 2) {
            skip_ahead(run, loop, left);
        } else {
            iterate(run, loop, loop->done, 1);
            loop->done++;
        }
    }
}

/* What the loop has counted or grown rests on its trips. */
static void pass_on_basis(struct inference *run, const struct loop *loop, uint32_t first_change) {
    struct store *store = &run->store;
    store_merge_changes(store, first_change);
    for (uint32_t at = first_change, end = store->changes.count; at < end; at++) {
        struct change change = store->changes.items[at];
        if (change.before == NO_INDEX || change.after == NO_INDEX)
            continue;
        const struct value *before = value_at(store, change.before);
        struct value value = *value_at(store, change.after);
        if (value.kind == VALUE_LIST || (value.kind == VALUE_SCALAR && !is_bounded(value.number)))
            continue;
        if (value.rows.high != before->rows.high)
            value.rests_on[OF_ROWS] = unite(run->bases, value.rests_on[OF_ROWS], loop->basis);
        if (value.cols.high != before->cols.high)
            value.rests_on[OF_COLS] = unite(run->bases, value.rests_on[OF_COLS], loop->basis);
        if (value.kind == VALUE_SCALAR)
            store_bind(store, change.variable, store_scalar(store, value));
        else if (grows(run, change))
            object_at(store, change.after)->value = store_value(store, &value);
    }
}

static enum certainty certainty_of_trips(const struct plan *plan, const struct loop *loop) {
    const struct block *block = &plan->blocks.items[loop->block];
    if (loop->is_open_ended)
        return CERTAINTY_UNKNOWN;
    if (is_guess(loop->basis) || loop->may_end)
        return is_guess(loop->basis) ? CERTAINTY_ASSUMED : CERTAINTY_WORST_CASE;
    VEC_RANGE (op, plan->ops, block->first_op, block->end_op)
        if (op_operand(plan, op, ROLE_INPUT))
            return CERTAINTY_INFERRED;
    return block->kind == BLOCK_WHILE ? CERTAINTY_INFERRED : CERTAINTY_KNOWN;
}

/* Off the stack, since facts may be asked for from deep in another walk. */
static struct loop *begin_loop(struct inference *run, uint32_t index) {
    uint32_t spare = is_hurried(run) ? 0 : CAREFUL_STEPS - run->steps;
    struct arena *arena = arena_child(run->arena);
    return NEW_WITH(arena, struct loop, .block = index, .id = ++run->loops_begun, .arena = arena,
                    .trips = NAN, .condition_ends = NAN, .body_ends = NAN, .next_turn = NAN,
                    .stated = NAN, .first_step = run->steps,
                    .first_change = run->store.changes.count,
                    .allowance = spare / 32 >> smaller(2 * run->loops_open, 31),
                    .workers = {.count = 1, .most = 1});
}

void run_loop(struct inference *run, uint32_t index) {
    const struct block *block = block_at(run, index);
    struct frame *frame = run->frame;
    struct loop *outer = frame->loop;
    bool was_recompiled = frame->is_recompiled;
    struct runs runs = frame->runs;
    uint32_t first_looped = run->first_looped_object;
    struct loop *loop = begin_loop(run, index);
    if (block->kind != BLOCK_WHILE)
        count_trips(run, loop);
    if (!(loop->sure_trips >= loop->trips) && !run->is_cautious)
        loop->stated = stated_value(run, ASSUMED_TRIPS_OF_LOOP, index);
    loop->basis = isnan(loop->stated) ? loop->basis : 0;
    uint32_t first_change = run->store.changes.count;
    if (block->kind == BLOCK_PARFOR) {
        loop->workers = (struct workers){
            .outer = run->workers,
            .frame = frame,
            .count = 1,
            .most = fmax(1, fmin(free_cores(run), fmin(loop->trips, loop->stated))),
            .first_object = run->store.objects.count,
            .shared = store_live_bytes(&run->store),
            .shared_buffered = store_buffered_bytes(&run->store)};
        run->workers = &loop->workers;
    }
    run->first_looped_object = smaller(first_looped, run->store.objects.count);
    frame->loop = loop;
    frame->is_recompiled |= block->recompile == STATED_TRUE || block->kind == BLOCK_PARFOR;
    run->loops_open++;
    run_iterations(run, loop);
    run->loops_open--;
    /* The next loop may have the same variable. */
    if (run->blocks[index].loop_variable)
        store_bind(&run->store, run->blocks[index].loop_variable, NO_INDEX);
    if (loop->may_end) {
        choice_switch(run, &loop->choice);
        choice_close(run, &loop->choice);
    }
    if (loop->is_assumed)
        assume(run, ASSUMED_TRIPS_OF_LOOP, index, loop->done,
               loop->is_open_ended ? INFINITY : loop->done);
    if (loop->basis && plan_is_compiled(run->plan))
        pass_on_basis(run, loop, first_change);
    frame->loop = outer;
    frame->is_recompiled = was_recompiled;
    frame->runs = runs;
    run->first_looped_object = first_looped;
    if (block->kind == BLOCK_PARFOR) {
        note_parfor(run, loop);
        run->workers = loop->workers.outer;
    }
    note_trips(run, (struct loop_trips){.block = index,
                                        .trips = loop->done,
                                        .workers = loop->workers.count,
                                        .certainty = certainty_of_trips(run->plan, loop)});
    arena_destroy(loop->arena);
}
