#include "view/plan/plan_views.h"

#include "view/plan/describe.h"

#define LEAST_PART 0.02

struct time_unit {
    const char *name;
    double seconds, from;
};

static const struct time_unit *unit_for(double seconds) {
    static const struct time_unit units[] = {{"years", 365.25 * 86400, 730 * 86400},
                                             {"days", 86400, 48 * 3600},
                                             {"h", 3600, 100 * 60},
                                             {"min", 60, 100},
                                             {"s", 1, 0}};
    const struct time_unit *unit = units;
    while (seconds < unit->from && unit->from > 0)
        unit++;
    return unit;
}

static struct quantity amount_in(const struct time_unit *unit, double seconds) {
    double amount = fmax(seconds / unit->seconds, 0.1);
    double step = pow(10, fmax(-1, floor(log10(amount)) - 1));
    return describe_times(round(amount / step) * step);
}

struct quantity describe_duration(double seconds) {
    const struct time_unit *unit = unit_for(seconds);
    struct quantity words;
    snprintf(words.text, sizeof words.text, "%.32s %s", amount_in(unit, seconds).text, unit->name);
    return words;
}

const char *describe_forecast(struct arena *arena, struct model *model) {
    const struct forecast *forecast = plan_forecast(model);
    const struct time_unit *unit = unit_for(forecast->seconds);
    double low = forecast->low_seconds, high = forecast->high_seconds;
    bool is_alike = unit_for(low) == unit && unit_for(high) == unit;
    return arena_format(arena, "about %s (%s to %s)", describe_duration(forecast->seconds).text,
                        (is_alike ? amount_in(unit, low) : describe_duration(low)).text,
                        (is_alike ? amount_in(unit, high) : describe_duration(high)).text);
}

static void describe_parts(struct document *document, const struct forecast *forecast) {
    static const char *const words[TIME_PART_COUNT] = {
        [TIME_STEPS] = "computing",         [TIME_FILES] = "on files",
        [TIME_RECOMPILING] = "recompiling", [TIME_EVICTING] = "evicting",
        [TIME_SPARK] = "on Spark",          [TIME_SPARK_START] = "starting Spark",
        [TIME_WARMING] = "warming up"};
    struct writer *text = writer_to_memory(document->arena);
    double seconds = 0;
    for (size_t part = 0; part < TIME_PART_COUNT; part++) {
        seconds += forecast->parts[part];
        if (words[part] && seconds >= LEAST_PART * forecast->seconds)
            write_format(text, "%s%s %s", text->length ? ", " : "", describe_duration(seconds).text,
                         words[part]);
        seconds = words[part] ? 0 : seconds;
    }
    document_text(document, TONE_QUIET, "That is %s.", writer_text(text));
}

void describe_forecast_basis(struct document *document, struct model *model) {
    const char *words = describe_forecast(document->arena, model);
    if (!model->like) {
        document_text(document, TONE_PLAIN,
                      "Forecast: %s at nominal rates, which no run has measured", words);
        return;
    }
    const struct forecast *forecast = plan_forecast(model);
    const struct line_times *times = plan_times(model->like->measured, true);
    document_text(document, TONE_PLAIN, "Forecast: %s and a peak of %s, from a run that %s", words,
                  format_bytes(forecast->peak_bytes).text,
                  describe_run_end(document->arena, times));
    describe_parts(document, forecast);
    uint32_t changed = model->like->lines.code - model->like->lines.matched_code;
    if (changed)
        document_text(document, TONE_NOTE, "That run tells nothing of %u new or changed line%s.",
                      changed, plural(changed));
}

static void put_rates(struct json *json, const struct rates *rates) {
    json_open_row(json, "rates");
    json_put_cost(json, "flops", rates->flops);
    json_put_cost(json, "memory_read", rates->read);
    json_put_cost(json, "memory_written", rates->written);
    json_put_cost(json, "steps", rates->local_steps);
    json_put_cost(json, "files", rates->filed);
    json_put_cost(json, "recompiled", rates->recompiled);
    json_put_cost(json, "evicted", rates->evicted);
    json_close(json);
}

void json_put_forecast(struct json *json, struct model *model) {
    const struct forecast *forecast = plan_forecast(model);
    json_open_object(json, "forecast");
    json_put_cost(json, "seconds", forecast->seconds);
    json_put_cost(json, "low_seconds", forecast->low_seconds);
    json_put_cost(json, "high_seconds", forecast->high_seconds);
    json_put_amount(json, "peak_bytes", round(forecast->peak_bytes));
    json_put_bool(json, "nominal", forecast->is_nominal);
    json_open_row(json, "parts");
    for (enum time_part part = 0; part < TIME_PART_COUNT; part++)
        json_put_cost(json, time_part_name(part), forecast->parts[part]);
    json_close(json);
    put_rates(json, &forecast->rates);
    json_close(json);
}
