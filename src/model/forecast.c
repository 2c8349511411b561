#include "model/cache.h"

/* Seconds, without a run that measured them. */
#define NOMINAL_WARMING 0.5
#define NOMINAL_SPARK_START 3.0
#define EXECUTORS_START 3.0 /* after the driver's own, as on Spark's local-cluster */

/* How many times too long or too short a forecast may be, by what it rests on. */
#define NOMINAL_DOUBT 3.0
#define MACHINE_DOUBT 2.0 /* the rates of a whole run */
#define LINE_DOUBT 1.4    /* the pace of the line itself */
#define RUN_DOUBT 1.15    /* two runs of the same job */
#define TRIPS_DOUBT 2.0
#define ASSUMED_DOUBT 10.0

struct tally {
    struct model *model;
    const struct program_work *work;
    struct seconds all;
    /* Parts of all the seconds: */
    double assumed, bounded; /* the second may be far less, but no more */
    double trusted;          /* by their own lines' measurements */
};

static double price(void *context, const struct task *task, const struct work *once) {
    struct tally *tally = context;
    const struct like *like = task->model->like;
    struct seconds seconds = task_seconds(task, once);
    struct location line = like ? written_at(task->model->plan, task->op) : (struct location){0};
    double trust = like ? set_pace(like->pace, earlier_line(&like->lines, line), &seconds) : 0;
    double sum = seconds_in_all(&seconds);
    for (size_t part = 0; part < TIME_PART_COUNT; part++)
        tally->all.of[part] += seconds.of[part];
    tally->trusted += trust * sum;
    if (task->runs.guessed_loops || task->has_assumed_size)
        tally->assumed += sum;
    else if (task->runs.assumed || task->has_vague_size)
        tally->bounded += sum;
    return sum;
}

static struct tally tally_of(struct arena *arena, struct model *model) {
    const struct pace *pace = model->like ? model->like->pace : NULL;
    struct tally tally = {model};
    tally.work = price_program(arena, model, price, &tally);
    tally.all.of[TIME_WARMING] = pace ? pace->warming : NOMINAL_WARMING;
    double start = pace ? pace->spark_start : 0;
    if (tally.all.of[TIME_SPARK] > 0)
        start = (start > 0 ? start : NOMINAL_SPARK_START) +
                (plan_cluster(model)->is_in_process ? 0 : EXECUTORS_START);
    tally.all.of[TIME_SPARK_START] = start;
    return tally;
}

/* Independent doubts, each as the logarithm of a factor, add up as the sides of a triangle do. */
struct doubt {
    double below, above;
};

static void add_doubt(struct doubt *doubt, double seconds, double low, double high) {
    doubt->below = hypot(doubt->below, log(fmax(1, seconds / low)));
    doubt->above = hypot(doubt->above, log(fmax(1, high / seconds)));
}

static double seconds_with_trips(struct arena *arena, const struct model *model, double factor) {
    struct arena *scratch = arena_child(arena);
    struct tally tally = tally_of(scratch, with_trips_times(scratch, model, factor));
    arena_destroy(scratch);
    return seconds_in_all(&tally.all);
}

/* Only what goes beyond the measured run is in doubt, and more so where it is on a cluster. */
static void doubt_measured(struct arena *arena, const struct tally *tally, struct doubt *doubt) {
    struct model *model = tally->model;
    double seconds = seconds_in_all(&tally->all);
    double measured = plan_times(model->like->measured, true)->seconds;
    double further = fmin(1, fabs(seconds - measured) / seconds);
    double on_lines = tally->trusted / seconds;
    double on_spark = fmin(1 - on_lines, tally->all.of[TIME_SPARK] / seconds);
    double factor = pow(pow(LINE_DOUBT, on_lines) * pow(NOMINAL_DOUBT, on_spark) *
                            pow(MACHINE_DOUBT, 1 - on_lines - on_spark),
                        further);
    add_doubt(doubt, 1, 1 / factor, factor);
    add_doubt(doubt, 1, 1 / RUN_DOUBT, RUN_DOUBT);
    add_doubt(doubt, seconds, seconds_with_trips(arena, model, pow(TRIPS_DOUBT, -further)),
              seconds_with_trips(arena, model, pow(TRIPS_DOUBT, further)));
}

static void set_range(struct arena *arena, const struct tally *tally, struct forecast *forecast) {
    struct doubt doubt = {0};
    double seconds = forecast->seconds, open = tally->assumed + tally->bounded;
    add_doubt(&doubt, seconds, seconds - open + open / ASSUMED_DOUBT,
              seconds + tally->assumed * (ASSUMED_DOUBT - 1));
    if (tally->model->like)
        doubt_measured(arena, tally, &doubt);
    else
        add_doubt(&doubt, 1, 1 / NOMINAL_DOUBT, NOMINAL_DOUBT);
    forecast->low_seconds = seconds / exp(doubt.below);
    forecast->high_seconds = seconds * exp(doubt.above);
}

static bool rests_on_guess(const struct memory_peak *peak) {
    return peak->certainty == CERTAINTY_ASSUMED || peak->certainty == CERTAINTY_UNKNOWN;
}

/* What the model gets wrong of the measured run, it likely does of this one: unless only one of
 * them leaves its data to Spark, or rests on an assumption. */
static double peak_of(struct model *model) {
    const struct memory_peak *peak = &plan_memory(model)->peak;
    if (peak->certainty == CERTAINTY_UNKNOWN)
        return UNKNOWN;
    struct model *measured = model->like ? model->like->measured : NULL;
    if (!measured || !plan_spark_use(model).count != !plan_spark_use(measured).count ||
        rests_on_guess(&plan_memory(measured)->peak) != rests_on_guess(peak))
        return peak->bytes;
    double predicted = plan_memory(measured)->peak.bytes;
    double real = (double)plan_record(measured->plan)->peak.bytes;
    return predicted > 0 && real > 0 ? peak->bytes * real / predicted : peak->bytes;
}

const struct forecast *plan_forecast(struct model *model) {
    if (is_script_of_hops(model->plan))
        model = model_as_compiled(model);
    struct cache *cache = cache_of(model);
    if (cache->forecast)
        return cache->forecast;
    struct tally tally = tally_of(cache->arena, model);
    struct forecast *forecast =
        NEW_WITH(cache->arena, struct forecast, .seconds = fmax(seconds_in_all(&tally.all), 1e-3),
                 .peak_bytes = peak_of(model), .is_nominal = !model->like,
                 .rates = model->like ? model->like->pace->rates : nominal_rates);
    memcpy(forecast->parts, tally.all.of, sizeof forecast->parts);
    set_range(cache->arena, &tally, forecast);
    if (plan_is_compiled(model->plan))
        forecast->line_seconds = work_by_line(cache->arena, model, tally.work);
    return cache->forecast = forecast;
}

const char *time_part_name(enum time_part part) {
    static const char *const names[TIME_PART_COUNT] = {
        "arithmetic",  "memory_read", "memory_written", "steps",       "files",
        "recompiling", "evicting",    "spark",          "spark_start", "warming_up"};
    return names[part];
}
