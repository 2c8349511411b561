/* Weighs the pairs of work, and blames what grew on an operation or a loop. */
#include "analysis/diff/steps.h"

/* Costs, in seconds of the nominal core. */
#define NEGLIGIBLE_COST 0.05
#define ALWAYS_NOTICEABLE_COST 10.0
#define NOTICEABLE_BESIDE_GUESSES 1.0
#define HEAVY_COST 5.0
#define IDLE_COST 1e-4      /* of an operation that only starts */
#define LARGE_RUN_COST 0.04 /* one pass over 200 MB */

#define NOTICEABLE_SHARE 0.01    /* of the program */
#define SHARE_OF_A_NEWCOMER 0.05 /* the same, for work that the other plan lacks */
#define SHARE_OF_THE_WORST 0.1
#define LITTLE_KNOWN 0.1        /* of the program */
#define TOLERANCES_FOR_A_PART 3 /* one operation may grow by more than the whole program */
#define DENSER 2.0
#define USUAL_WORKERS 8.0

struct scales {
    const struct plan_diff *diff;
    const struct compared_plan *to;
    VEC(struct growth) growths;
    struct map growth_of;
    struct map densifiers;    /* from a number of cells to the operation that fills as many */
    struct amounts base, net; /* the cost before, and what was added to it */
    double distributed_runs;  /* added */
};

static const struct change *change_of(const struct scales *scales, uint32_t op) {
    return change_at(scales->diff, scales->to, SUBJECT_OPERATION, op);
}

static bool is_distributed(const struct pile *pile) {
    return pile->task.load.is_distributed && !pile->task.load.is_fused;
}

static bool computes_on_cluster(const struct pile *pile) {
    return is_distributed(pile) && !opcode_has(pile->task.load.opcode, OPCODE_MOVES_DATA);
}

struct comparison {
    const struct pile *was, *is;
    struct amounts runs_before, runs;
    double once_before, once;
    bool was_distributed, is_distributed; /* false where either place is unknown */
};

/* Whether one side guesses what the other knows. An edit may well bring a guessed extent in. */
static bool know_differently(const struct scales *scales, const struct pile *was,
                             const struct pile *is) {
    const struct change *change = change_of(scales, is->task.op);
    bool is_same_operation =
        !change || (change->kind == CHANGE_CHANGED && !change_has(change, ASPECT_OPCODE));
    return was->task.has_vague_size != is->task.has_vague_size ||
           (is_same_operation && was->guessed_extents != is->guessed_extents);
}

/* What only one side knows is no change: a guess is never held against a fact. */
static struct comparison compare(const struct scales *scales, struct work_pair pair) {
    static const struct pile none;
    const struct pile *was = pile_in(scales->to->other, pair), *is = pile_in(scales->to, pair);
    const struct pile *before = was ? was : &none, *after = is ? is : &none;
    struct comparison both = {
        was, is, before->runs, after->runs, before->cost_once, after->cost_once};
    bool is_placed = !before->has_unknown_place && !after->has_unknown_place;
    both.was_distributed = is_placed && is_distributed(before);
    both.is_distributed = is_placed && is_distributed(after);
    if (!was || !is)
        return both;
    bool is_as_deep = was->nest.loops == is->nest.loops;
    if (is_as_deep && was->task.runs.guessed_loops != is->task.runs.guessed_loops)
        both.runs = both.runs_before;
    /* A loop that may now stop early, or no longer, has not changed its length by that. */
    if (is_as_deep && was->task.runs.assumed != is->task.runs.assumed && was->runs.most > 0) {
        both.runs.modest = both.runs.most * was->runs.modest / was->runs.most;
        both.runs.sure = both.runs.most * was->runs.sure / was->runs.most;
    }
    if (was->task.has_unknown_callers != is->task.has_unknown_callers)
        both.runs = both.runs_before;
    if (know_differently(scales, was, is)) {
        struct work steps = {.distributed_steps = both.is_distributed - both.was_distributed};
        both.once = fmax(0, both.once_before + work_cost(&steps));
    }
    return both;
}

/* The most that it runs at one entry; UNKNOWN if that is assumed. */
static double most_trips(struct model *model, uint32_t block) {
    double most = UNKNOWN;
    for (const struct loop_trips *loop = trips_of(model, block); loop; loop = loop->next)
        if (loop->certainty != CERTAINTY_UNKNOWN)
            most = fmax(most, loop->trips);
    return most;
}

/* Walks out through the loops of both sides, and blames the one that changed most in that way. */
static bool blame_loop(const struct scales *scales, const struct comparison *both,
                       enum regression regression, struct growth *growth) {
    const struct nesting *old = &scales->to->other->nesting, *new = &scales->to->nesting;
    double worst = 1;
    for (uint32_t was = both->was->nest.loop, is = both->is->nest.loop;
         was != NO_INDEX && is != NO_INDEX;
         was = nest_around(old, was).loop, is = nest_around(new, is).loop) {
        double before = most_trips(old->model, was), after = most_trips(new->model, is);
        double factor = before > 0 ? after / before : 0;
        if (regression == REGRESSION_PARFOR) {
            int64_t cores = new->model->plan->header.cores.local; /* a baseline says 1 */
            bool is_lost = old->model->plan->blocks.items[was].kind == BLOCK_PARFOR &&
                           new->model->plan->blocks.items[is].kind != BLOCK_PARFOR;
            double workers = cores > 1 ? (double)cores : USUAL_WORKERS;
            factor = is_lost ? fmin(workers, after < 0 ? ASSUMED_TRIPS : after) : 0;
        }
        if (factor <= worst)
            continue;
        worst = factor;
        *growth = (struct growth){regression,     SUBJECT_BLOCK,    is, was, .trips_before = before,
                                  .trips = after, .workers = factor};
    }
    return worst > 1;
}

/* In a function that was there before, it is a new call that makes an operation run more often. */
static uint32_t cause_of_runs(const struct scales *scales, uint32_t op) {
    const struct compared_plan *side = scales->to;
    for (uint32_t at = op; at != NO_INDEX;
         at = side->nesting.calls[function_of_op(side->plan, at)]) {
        const struct change *change = change_of(scales, at);
        if ((change && (change->kind != CHANGE_CHANGED || change_has(change, ASPECT_PLACE))) ||
            side->function_partners[function_of_op(side->plan, at)] == NO_INDEX)
            return at;
    }
    return op;
}

static uint64_t cells_of(struct extent extent) {
    return (uint64_t)fmin(extent.rows * extent.cols, 1e19);
}

static bool is_denser(struct extent was, struct extent is) {
    return was.nonzeros > 0 && extent_density(is) >= DENSER * extent_density(was) &&
           is.bytes > was.bytes;
}

static void find_densifiers(struct scales *scales, const struct work_pairs *pairs) {
    VEC_EACH (pair, pairs->pairs) {
        const struct pile *pile = pile_in(scales->to, *pair);
        if (!pile || !change_of(scales, pile->task.op))
            continue;
        struct extent input = largest_input(&pile->task.load), result = pile->task.load.result;
        if (cells_of(input) == cells_of(result) && is_denser(input, result) &&
            map_get(&scales->densifiers, cells_of(result)) == NO_INDEX)
            map_put(&scales->densifiers, cells_of(result), pile->task.op);
    }
}

/* Blames another operation, if that is not NO_INDEX. */
static void pass_blame(struct growth *growth, uint32_t cause) {
    if (cause == NO_INDEX || cause == growth->blamed)
        return;
    growth->blamed = cause;
    growth->partner = NO_INDEX;
}

static bool lost_sparsity(const struct scales *scales, const struct comparison *both,
                          struct growth *growth) {
    const struct workload *is = &both->is->task.load;
    if (!both->was)
        return map_get(&scales->densifiers, cells_of(is->result)) == growth->blamed;
    const struct workload *was = &both->was->task.load;
    for (uint32_t at = 0; at <= MOST_EXTENTS; at++) {
        struct extent dense = at < MOST_EXTENTS ? is->inputs[at] : is->result;
        if (!is_denser(at < MOST_EXTENTS ? was->inputs[at] : was->result, dense))
            continue;
        pass_blame(growth, map_get(&scales->densifiers, cells_of(dense)));
        return true;
    }
    return false;
}

static struct growth blame_runs(const struct scales *scales, const struct comparison *both,
                                struct growth growth) {
    uint32_t loops = both->is->nest.loops, loops_before = both->was ? both->was->nest.loops : 0;
    if (both->was && loops == loops_before && blame_loop(scales, both, REGRESSION_TRIPS, &growth))
        return growth;
    if (both->is_distributed && (loops || computes_on_cluster(both->is)))
        growth.regression = loops ? REGRESSION_IN_LOOP : REGRESSION_MORE;
    else
        growth.regression = loops > loops_before ? REGRESSION_LOCAL_IN_LOOP : REGRESSION_WORK;
    pass_blame(&growth, cause_of_runs(scales, growth.blamed));
    return growth;
}

static struct growth blame(const struct scales *scales, const struct comparison *both) {
    struct growth growth = {REGRESSION_WORK, SUBJECT_OPERATION, both->is->task.op,
                            both->was ? both->was->task.op : NO_INDEX};
    growth.repeats =
        both->was && both->runs.most * both->once_before > both->runs_before.most * both->once;
    if (!growth.repeats && lost_sparsity(scales, both, &growth))
        growth.regression = REGRESSION_SPARSITY;
    else if (both->was && !both->was_distributed && both->is_distributed &&
             computes_on_cluster(both->is) && !both->was->task.load.is_fused)
        growth.regression = REGRESSION_MOVED;
    else if (!both->was || growth.repeats)
        return blame_runs(scales, both, growth);
    else if (both->is_distributed && both->was->once.shuffled <= 0 && both->is->once.shuffled > 0)
        growth.regression = REGRESSION_SHUFFLE;
    return growth;
}

static void add_growth(struct scales *scales, struct growth growth, struct work_pair pair,
                       double before, double after) {
    uint64_t key = map_pair(growth.regression, growth.blamed);
    if (map_number(&scales->growth_of, key) == scales->growths.count) {
        VEC_PUSH(scales->diff->arena, scales->growths, growth);
        VEC_LAST(scales->growths).sure_added = 0;
    }
    struct growth *sum = &scales->growths.items[map_get(&scales->growth_of, key)];
    sum->before += before;
    sum->after += after;
    sum->sure_added += growth.sure_added;
    if (after - before > sum->pair_added) {
        sum->pair_added = after - before;
        sum->pair = pair;
        sum->repeats = growth.repeats;
    }
}

/* The balance in which assumptions hide nothing: only known work is added, or is there before, and
 * a loop's cap multiplies no saving. Returns what is added. */
static double weigh_surely(struct scales *scales, const struct comparison *both) {
    double change = both->once * both->runs.modest - both->once_before * both->runs_before.modest;
    double added = both->runs.sure ? fmax(0, change) * both->runs.sure / both->runs.modest : 0;
    scales->base.sure += both->once_before * both->runs_before.sure;
    scales->net.sure += change < 0 ? change : added;
    return added;
}

static void weigh_pair(struct scales *scales, struct work_pair pair) {
    struct comparison both = compare(scales, pair);
    double before = both.once_before * both.runs_before.most, after = both.once * both.runs.most;
    scales->base.most += before;
    scales->base.if_long += both.once_before * both.runs_before.if_long;
    scales->net.most += after - before;
    scales->net.expected +=
        both.once * both.runs.expected - both.once_before * both.runs_before.expected;
    scales->net.if_long +=
        both.once * both.runs.if_long - both.once_before * both.runs_before.if_long;
    scales->distributed_runs +=
        both.is_distributed * both.runs.if_long - both.was_distributed * both.runs_before.if_long;
    double sure_added = weigh_surely(scales, &both);
    if (after > before * (1 + 1e-6)) {
        struct growth growth = blame(scales, &both);
        growth.sure_added = fmin(sure_added, after - before);
        add_growth(scales, growth, pair, before, after);
    }
    struct growth serial;
    if (both.was && both.is && after > 0 && both.was->nest.parfors > both.is->nest.parfors &&
        blame_loop(scales, &both, REGRESSION_PARFOR, &serial))
        add_growth(scales, serial, pair, after / serial.workers, after);
}

static bool counts_distributed_runs(enum regression regression) {
    return regression == REGRESSION_MOVED || regression == REGRESSION_IN_LOOP ||
           regression == REGRESSION_MORE;
}

/* Beside work that is nearly all assumed, a heavy operation counts as a newcomer in a loop does. */
static bool surely_counts(const struct scales *scales, const struct growth *growth,
                          double tolerance) {
    bool is_mostly_assumed = scales->base.sure < LITTLE_KNOWN * scales->base.most;
    if (is_mostly_assumed && growth->sure_added >= HEAVY_COST)
        tolerance *= SHARE_OF_A_NEWCOMER / regression_rules[REGRESSION_WORK].tolerance;
    return scales->net.sure > tolerance * scales->base.sure &&
           growth->sure_added >= NOTICEABLE_BESIDE_GUESSES &&
           growth->sure_added >= SHARE_OF_THE_WORST * scales->net.sure;
}

static double noticeable_cost(const struct scales *scales, double share) {
    return fmax(NEGLIGIBLE_COST, fmin(ALWAYS_NOTICEABLE_COST, share * scales->base.most));
}

/* Work that is saved elsewhere pays for work that is added. A branch that only comes, goes or is
 * doubled moves one of the two counts of runs, and never both. */
static bool is_past_tolerance(const struct scales *scales, const struct work_balance *balance,
                              const struct growth *growth, double worst) {
    double added = work_added(growth), tolerance = scales->diff->tolerances.of[growth->regression];
    if (growth->regression == REGRESSION_PARFOR)
        return !balance->fell && added > tolerance * (scales->base.most - added);
    bool is_by_branches = scales->net.most > 0 && scales->net.expected <= 0.01 * scales->net.most;
    if (!is_by_branches && surely_counts(scales, growth, tolerance))
        return true;
    if (scales->net.if_long <= 1e-6 * added || scales->net.expected <= 0.01 * scales->net.most)
        return false;
    const struct pile *is = pile_in(scales->to, growth->pair);
    bool is_unpaid = scales->net.if_long >= added / 2;
    if (counts_distributed_runs(growth->regression))
        return balance->share > tolerance && (is_unpaid || balance->share > NOTICEABLE_SHARE);
    if (added < NEGLIGIBLE_COST && (added < worst || scales->net.most < NEGLIGIBLE_COST))
        return false;
    if (balance->share > tolerance && added >= SHARE_OF_THE_WORST * worst)
        return true;
    bool is_new = growth->before <= IDLE_COST;
    bool is_much = !is_new
                       ? added > TOLERANCES_FOR_A_PART * tolerance * growth->before
                       : growth->regression != REGRESSION_WORK && is->cost_once >= LARGE_RUN_COST &&
                             tolerance <= regression_rules[growth->regression].tolerance;
    return is_much && is_unpaid &&
           added >= noticeable_cost(scales, is_new ? SHARE_OF_A_NEWCOMER : NOTICEABLE_SHARE) &&
           added >= SHARE_OF_THE_WORST * worst;
}

struct work_balance balance_work(const struct plan_diff *diff, const struct work_pairs *pairs,
                                 const struct compared_plan *to) {
    struct scales scales = {diff, to, .growth_of.arena = diff->arena,
                            .densifiers.arena = diff->arena, .base = pairs->shared};
    find_densifiers(&scales, pairs);
    VEC_EACH (pair, pairs->pairs)
        weigh_pair(&scales, *pair);
    double share = scales.net.most / fmax(scales.base.most, 1e-9);
    double share_if_long = scales.net.if_long / fmax(scales.base.if_long, 1e-9);
    struct work_balance balance = {.share = scales.net.if_long > 0 ? fmax(share, share_if_long)
                                                                   : fmin(share, share_if_long)};
    balance.fell = balance.share < -NOTICEABLE_SHARE && scales.net.sure <= 0;
    balance.is_level = fabs(balance.share) <= NOTICEABLE_SHARE;
    double worst = 0;
    VEC_EACH (growth, scales.growths) {
        if (counts_distributed_runs(growth->regression) && scales.distributed_runs < 0.5)
            growth->regression = REGRESSION_WORK;
        if (growth->regression != REGRESSION_PARFOR)
            worst = fmax(worst, work_added(growth));
    }
    VEC_EACH (growth, scales.growths)
        if (is_past_tolerance(&scales, &balance, growth, worst))
            VEC_PUSH(diff->arena, balance.growths, *growth);
    return balance;
}
