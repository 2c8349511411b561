#include "model/cache.h"
#include "model/task_seconds.h"

#define NOMINAL_WARMING 0.5
#define NOMINAL_SPARK_START 3.0

/* How many times too long or too short: nominal rates, and what rests on assumed trips or sizes. */
#define NOMINAL_DOUBT 3.0
#define ASSUMED_DOUBT 10.0

struct tally {
    struct model *model;
    struct seconds all;
    double assumed; /* of all seconds */
    double bounded; /* and what may be far less, but no more */
};

static double price(void *context, const struct task *task, const struct work *once) {
    struct tally *tally = context;
    struct seconds seconds = task_seconds(tally->model, task, once, &nominal_rates);
    double sum = seconds_in_all(&seconds);
    add_seconds(&tally->all, &seconds);
    if (task->runs.guessed_loops || task->has_assumed_size)
        tally->assumed += sum;
    else if (task->runs.assumed || task->has_vague_size)
        tally->bounded += sum;
    return sum;
}

static struct forecast *forecast_of(struct arena *arena, struct model *model) {
    struct tally tally = {model};
    const struct program_work *work = price_program(arena, model, (struct pricing){price, &tally});
    tally.all.of[TIME_WARMING] = NOMINAL_WARMING;
    tally.all.of[TIME_SPARK_START] =
        tally.all.of[TIME_SPARK] > 0 ? NOMINAL_SPARK_START + cluster_start_seconds(model) : 0;
    struct forecast *forecast = NEW(arena, struct forecast);
    const struct memory_peak *peak = &plan_memory(model)->peak;
    double seconds = seconds_in_all(&tally.all), doubted = tally.assumed + tally.bounded;
    *forecast = (struct forecast){
        .seconds = seconds,
        .low_seconds = (seconds - doubted + doubted / ASSUMED_DOUBT) / NOMINAL_DOUBT,
        .high_seconds = (seconds + tally.assumed * (ASSUMED_DOUBT - 1)) * NOMINAL_DOUBT,
        .peak_bytes = peak->certainty == CERTAINTY_UNKNOWN ? UNKNOWN : peak->bytes,
        .rates = nominal_rates,
        .is_nominal = true};
    memcpy(forecast->parts, tally.all.of, sizeof forecast->parts);
    if (plan_is_compiled(model->plan)) {
        forecast->line_seconds = sum_by_line(arena, model, work, (struct location){0}, false);
        forecast->own_seconds = sum_by_line(arena, model, work, (struct location){0}, true);
    }
    return forecast;
}

const struct forecast *plan_forecast(struct model *model) {
    if (is_script_of_hops(model->plan))
        model = model_as_compiled(model);
    struct cache *cache = cache_of(model);
    if (!cache->forecast)
        cache->forecast = forecast_of(cache->arena, model);
    return cache->forecast;
}

const char *time_part_name(enum time_part part) {
    static const char *const names[TIME_PART_COUNT] = {
        "arithmetic",  "memory_read", "memory_written", "steps",       "files",
        "recompiling", "evicting",    "spark",          "spark_start", "warming_up"};
    return names[part];
}
