#include "view/plan/describe.h"

static struct quantity joined(const char *before, struct quantity number, const char *after) {
    struct quantity words = {""};
    snprintf(words.text, sizeof words.text, "%.8s%.24s%.12s", before, number.text, after);
    return words;
}

static struct quantity two_digits(double number) {
    if (number >= 1e12) {
        double exponent = floor(log10(number));
        return joined(format_decimal(number / pow(10, exponent), 1).text, (struct quantity){"e"},
                      format_decimal(exponent, 0).text);
    }
    if (number < 9.95)
        return format_decimal(number, number < 0.995 ? 2 : 1);
    double unit = pow(10, fmax(0, floor(log10(number)) - 1));
    return format_count((int64_t)(round(number / unit) * unit));
}

struct quantity describe_cost(double cost) {
    enum { MINUTE = 60, HOUR = 60 * MINUTE };
    if (cost < 0.01)
        return (struct quantity){"< 0.01 core-s"};
    if (cost < 10 * MINUTE)
        return joined("", two_digits(cost), " core-s");
    return cost < 10 * HOUR ? joined("", two_digits(cost / MINUTE), " core-min")
                            : joined("", two_digits(cost / HOUR), " core-h");
}

struct quantity describe_flops(double flops) {
    static const char *const units[] = {" FLOP", " kFLOP", " MFLOP", " GFLOP", " TFLOP", " PFLOP"};
    size_t unit = 0;
    for (; flops >= 995 && unit + 1 < COUNT_OF(units); unit++)
        flops /= 1000;
    return joined("", unit ? two_digits(flops) : format_decimal(flops, 0), units[unit]);
}

struct quantity describe_times(double count) {
    bool is_whole = count < 1e12 && (count >= 10 || fabs(count - round(count)) < 0.01);
    return is_whole ? format_count(llround(count)) : two_digits(count);
}

struct quantity describe_factor(double before, double after) {
    if (before <= 0)
        return (struct quantity){""};
    if (after >= 1.995 * before)
        return joined("x ", two_digits(after / before), "");
    return joined(after < before ? "-" : "+", format_percent(fabs(after / before - 1)), "");
}

const char *describe_work(struct arena *arena, const struct work *work) {
    const struct {
        double bytes;
        const char *verb;
    } parts[] = {{work->read + work->written, "touched"},
                 {work->shuffled, "shuffled"},
                 {work->broadcast, "broadcast"},
                 {work->collected, "collected"}};
    struct writer *out = writer_to_memory(arena);
    write_text(out, work->flops >= 1 ? describe_flops(work->flops).text : "");
    for (size_t at = 0; at < COUNT_OF(parts); at++)
        if (parts[at].bytes >= (at ? MEGABYTE : 1))
            write_format(out, "%s%s %s", out->length ? ", " : "",
                         format_bytes(parts[at].bytes).text, parts[at].verb);
    return writer_text(out);
}

void json_put_cost(struct json *json, const char *key, double cost) {
    double unit = cost > 0 ? pow(10, floor(log10(cost)) - 3) : 1;
    json_put_number(json, key, round(cost / unit) * unit);
}

void json_put_work(struct json *json, const struct work *work) {
    json_put_number(json, "flops", round(work->flops));
    json_put_number(json, "touched_bytes", round(work->read + work->written));
    json_put_number(json, "shuffled_bytes", round(work->shuffled));
    json_put_number(json, "broadcast_bytes", round(work->broadcast));
    json_put_number(json, "collected_bytes", round(work->collected));
}

const char *describe_run_end(struct arena *arena, const struct line_times *times) {
    static const char *const ends[RUN_STATE_COUNT] = {
        [RUN_FINISHED] = "finished in",
        [RUN_FAILED] = "failed after",
        [RUN_INTERRUPTED] = "was interrupted after",
        [RUN_RUNNING] = "was killed, or still runs, after",
        [RUN_ABANDONED] = "was measured only for its first"};
    double sample = times->record->sample;
    return arena_format(arena, "%s %s%s", ends[times->record->state],
                        format_seconds(times->seconds).text,
                        sample > 0 ? arena_format(arena, " on a sample of %s of the rows",
                                                  format_percent(sample).text)
                                   : "");
}
