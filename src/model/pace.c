/* A short run is mostly warm-up, so its times cannot simply be scaled. What counts is the pace of
 * an operation's later runs, and of a single run only what exceeds the usual warm-up. */
#include "model/cache.h"

/* Seconds that a first run may lose. Products use Java's vector API, which is very slow until the
 * JVM has compiled it. */
#define FIRST_RUN 0.25
#define FIRST_PRODUCT 1.0
/* So many warm seconds are half believed. */
#define TELLING_ONCE 0.2
#define TELLING_REPEATED 0.02
/* While loops are younger than this many seconds, even their later runs take up to twice as long.
 */
#define YOUNG 2.0
/* The JVM compiles code once it has done enough work. A line's pace is half believed after so many
 * nominal seconds, or else after so many measured ones. */
#define ENOUGH_WORK 0.005
#define ENOUGH_TIME 2.0
/* The recompiler is so much code that it takes about this many runs to get fast. */
#define RECOMPILATIONS 1000.0
/* The nominal rates weigh as much as this many measured seconds. */
#define NOMINAL_WEIGHT 0.3
/* A step may take this many times its nominal time without saying anything of the data's pace. */
#define STEP_DOUBT 10.0

enum { FITTING_ROUNDS = 8 };

/* What a line computes, what it reads from or writes to files, or a whole run's waits of a kind. */
struct timing {
    struct seconds nominal;
    double seconds;           /* as measured */
    double once, repeated;    /* warm, by whether its operations ran more than once */
    double doubtful;          /* of single runs, what may be warm-up or not */
    double of_data, of_steps; /* factors, beside those of the whole run */
};

/* Whether each line has a pace of its own for it. */
static bool is_by_line(enum time_part part) {
    return part <= TIME_FILES;
}

/* All of a line's computing is timed as one. */
static uint64_t key_of(struct location line, enum time_part part) {
    uint32_t kind = part <= TIME_STEPS ? 0 : part;
    return is_by_line(part) ? map_pair(line.file * TIME_PART_COUNT + kind, line.first)
                            : map_pair(kind, 0);
}

static struct timing *timing_of(struct pace *pace, struct location line, enum time_part part) {
    uint32_t at = map_number(&pace->index, key_of(line, part));
    if (at == pace->timings.count)
        VEC_PUSH(pace->index.arena, pace->timings, (struct timing){.of_data = 1, .of_steps = 1});
    return &pace->timings.items[at];
}

static double add_task(void *pace, const struct task *task, const struct work *once) {
    struct seconds seconds = task_seconds(task, once);
    struct location line = written_at(task->model->plan, task->op);
    for (enum time_part part = 0; part < TIME_PART_COUNT; part++)
        if (seconds.of[part] > 0)
            timing_of(pace, line, part)->nominal.of[part] += seconds.of[part];
    return 0;
}

/* TIME_WARMING for what has no rate. */
static enum time_part part_of(const struct timed_node *node) {
    switch (node->kind) {
    case TIMED_OP:
        return real_exec(node) == EXEC_SPARK                                         ? TIME_SPARK
               : opcode_work(&opcode_table[opcode_find(node->name)]) == WORK_OF_FILE ? TIME_FILES
                                                                                     : TIME_FLOPS;
    case TIMED_READ:
    case TIMED_SEND:
    case TIMED_FETCH:
        return TIME_FILES;
    case TIMED_RECOMPILE:
        return TIME_RECOMPILING;
    case TIMED_EVICT:
    case TIMED_RESTORE:
        return TIME_EVICTING;
    case TIMED_SPARK:
        return TIME_SPARK;
    case TIMED_SPARK_START:
        return TIME_SPARK_START;
    default:
        return TIME_WARMING;
    }
}

static void add_node(struct pace *pace, const struct line_times *times, uint32_t at) {
    const struct timed_node *node = &times->record->nodes.items[at];
    enum time_part part = part_of(node);
    double seconds = times->node_seconds[at];
    pace->spark_start += part == TIME_SPARK_START ? seconds : 0;
    if (part >= TIME_SPARK_START || node->seconds <= 0)
        return;
    struct location line =
        node->kind == TIMED_READ ? node->location : line_of_node(times, at)->location;
    struct timing *timing = timing_of(pace, line, part);
    timing->seconds += seconds;
    if (node->warm_nanos) {
        double gain =
            part == TIME_RECOMPILING ? 1 + 1 / (1 + (double)node->runs / RECOMPILATIONS) : 1;
        timing->repeated +=
            seconds * fmin(1, (double)node->warm_nanos / 1e9 / node->seconds) / gain;
        pace->in_loops += seconds;
        return;
    }
    bool is_product = opcode_work(&opcode_table[opcode_find(node->name)]) == WORK_OF_PRODUCT;
    double doubtful = fmin(seconds, is_product ? FIRST_PRODUCT : FIRST_RUN);
    timing->doubtful += doubtful;
    timing->once += seconds - doubtful;
}

/* Of the warm times that the measurements allow, the nearest to what was expected. */
static double warm_seconds(const struct timing *timing, double expected) {
    double least = timing->once + timing->repeated;
    return fmin(fmax(expected, least), least + timing->doubtful);
}

/* From 0 to 1, and a half at `half`. */
static double rising(double amount, double half) {
    return amount / (amount + half);
}

static double trust_in(const struct timing *timing) {
    double warm = timing->once + timing->repeated, work = seconds_in_all(&timing->nominal);
    if (warm <= 0 || work <= 0)
        return 0;
    double telling = (timing->once * rising(timing->once, TELLING_ONCE) +
                      timing->repeated * rising(timing->repeated, TELLING_REPEATED)) /
                     warm;
    return telling *
           fmax(rising(work, ENOUGH_WORK), rising(warm * warm, ENOUGH_TIME * ENOUGH_TIME));
}

static double fitted(const struct pace *pace, const struct timing *timing) {
    double sum = 0;
    for (size_t part = 0; part < TIME_PART_COUNT; part++)
        sum += pace->slowness[part] * timing->nominal.of[part];
    return sum;
}

/* Each round shares every measured time among the parts, as the last round would expect it. A line
 * whose operator is far from its rule speaks only for itself. */
static void fit_rates(struct pace *pace) {
    enum { FARTHEST = 3 };
    for (size_t part = 0; part < TIME_PART_COUNT; part++)
        pace->slowness[part] = 1;
    for (int round = 0; round < FITTING_ROUNDS; round++) {
        struct seconds measured = {0}, nominal = {0};
        VEC_EACH (timing, pace->timings) {
            double trust = trust_in(timing);
            double expected = fitted(pace, timing);
            double ratio = trust > 0 ? warm_seconds(timing, expected) / expected : 0;
            for (size_t part = 0; part < TIME_PART_COUNT; part++) {
                double weight = trust * timing->nominal.of[part];
                measured.of[part] += weight * pace->slowness[part] * fmin(ratio, FARTHEST);
                nominal.of[part] += weight;
            }
        }
        for (size_t part = 0; part < TIME_PART_COUNT; part++)
            pace->slowness[part] =
                (measured.of[part] + NOMINAL_WEIGHT) / (nominal.of[part] + NOMINAL_WEIGHT);
    }
}

/* Gives the seconds that it then explains, which are never more than were measured. */
static double fit_line(const struct pace *pace, struct timing *timing) {
    double expected = fitted(pace, timing);
    if (expected <= 0 || timing->seconds <= 0)
        return 0;
    double warm = warm_seconds(timing, expected);
    double believed = fmin(expected * pow(warm / expected, trust_in(timing)), timing->seconds);
    double steps = pace->slowness[TIME_STEPS] * timing->nominal.of[TIME_STEPS];
    timing->of_data = timing->of_steps = believed / expected;
    if (believed > expected) {
        double excess = (believed - expected) / (expected - steps + STEP_DOUBT * steps);
        timing->of_data = 1 + excess;
        timing->of_steps = 1 + STEP_DOUBT * excess;
    }
    return believed;
}

const struct pace *pace_of(struct arena *arena, struct model *measured) {
    struct pace *pace = NEW_WITH(arena, struct pace, nominal_rates, .index.arena = arena);
    price_program(arena, measured, add_task, pace);
    const struct line_times *times = plan_times(measured, true);
    for (uint32_t at = 0; at < times->record->nodes.count; at++)
        add_node(pace, times, at);
    VEC_EACH (timing, pace->timings)
        timing->repeated /= 1 + 1 / (1 + pow(pace->in_loops / YOUNG, 2));
    fit_rates(pace);
    pace->warming = times->seconds - pace->spark_start;
    VEC_EACH (timing, pace->timings)
        pace->warming -= timing->seconds > 0 ? fit_line(pace, timing) : fitted(pace, timing);
    pace->warming = fmax(0, pace->warming);
    pace->rates.flops /= pace->slowness[TIME_FLOPS];
    pace->rates.read /= pace->slowness[TIME_READ];
    pace->rates.written /= pace->slowness[TIME_WRITTEN];
    pace->rates.local_steps /= pace->slowness[TIME_STEPS];
    pace->rates.filed /= pace->slowness[TIME_FILES];
    pace->rates.recompiled /= pace->slowness[TIME_RECOMPILING];
    pace->rates.evicted /= pace->slowness[TIME_EVICTING];
    return pace;
}

double set_pace(const struct pace *pace, struct location line, struct seconds *seconds) {
    double trusted = 0;
    for (enum time_part part = 0; part < TIME_PART_COUNT; part++) {
        uint32_t at = map_get(&pace->index, key_of(line, part));
        seconds->of[part] *= pace->slowness[part];
        if (at == NO_INDEX || (is_by_line(part) && !line.first))
            continue;
        const struct timing *timing = &pace->timings.items[at];
        seconds->of[part] *= part == TIME_STEPS ? timing->of_steps : timing->of_data;
        trusted += trust_in(timing) * seconds->of[part];
    }
    return trusted > 0 ? trusted / seconds_in_all(seconds) : 0;
}
