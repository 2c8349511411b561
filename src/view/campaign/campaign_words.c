/* The phrases that tables, plots and checks of many runs share. */
#include <math.h>

#include "base/text.h"
#include "view/campaign/campaign_view.h"
#include "view/run/statistics_view.h"

enum { WIDEST_VALUE = 48 };

const char *setting_name(const struct grouping *grouping, const struct group *group,
                         uint32_t axis) {
    const char *key = grouping->axes.items[axis].key;
    const char *value =
        text_on_one_line(grouping->arena, group_value(grouping, group, axis), WIDEST_VALUE);
    if (!*value)
        return arena_format(grouping->arena, "no %s", key);
    bool is_telling = !grouping->campaign->is_planned && !grouping->axes.items[axis].numbers &&
                      !is_digit(*value) && !text_equal(value, "true") &&
                      !text_equal(value, "false");
    return is_telling || text_equal(key, FILE_LABEL) || text_equal(key, FOLDER_LABEL)
               ? value
               : arena_format(grouping->arena, "%s %s", key, value);
}

const char *group_name(const struct grouping *grouping, const struct group *group,
                       uint32_t except) {
    const char *name = "";
    for (uint32_t axis = 0; axis < grouping->varying; axis++)
        if (axis != except)
            name = arena_format(grouping->arena, "%s%s%s", name, *name ? ", " : "",
                                setting_name(grouping, group, axis));
    return name;
}

const char *amount_text(struct arena *arena, double amount, enum unit unit) {
    if (amount < 0)
        return "-";
    if (unit == UNIT_SECONDS && amount >= 10)
        return arena_format(arena, "%s s", format_decimal(amount, 1).text);
    return arena_copy_text(arena, describe_amount(amount, unit).text);
}

const char *spread_text(struct arena *arena, const struct group *group) {
    if (group->times.count < 2)
        return "";
    return arena_format(arena, "%s to %s", amount_text(arena, group->times.items[0], UNIT_SECONDS),
                        amount_text(arena, VEC_LAST(group->times), UNIT_SECONDS));
}

const char *speedup_text(struct arena *arena, double speedup) {
    double factor = fmax(speedup, 1 / speedup);
    if (factor < 1.005)
        return "no faster";
    return arena_format(arena, "%s× %s", format_decimal(factor, 2).text,
                        speedup > 1 ? "faster" : "slower");
}

const char *verdict_text(struct arena *arena, const struct contrast *contrast) {
    uint32_t before = contrast->base->times.count, after = contrast->other->times.count;
    if (contrast->verdict == CONTRAST_NOISE && contrast->p <= SIGNIFICANCE)
        return arena_format(arena, "within chance among %u comparisons (p = %s, %u and %u runs)",
                            contrast->tests, format_decimal(contrast->corrected_p, 3).text, before,
                            after);
    if (contrast->p < 0)
        return arena_format(arena, "too few repeats to tell (%u and %u)", before, after);
    return arena_format(arena, "%s the spread (p %s %s, %u and %u runs)",
                        contrast->verdict == CONTRAST_CLEAR ? "beyond" : "within",
                        contrast->p < 0.001 ? "<" : "=",
                        format_decimal(fmax(contrast->p, 0.001), 3).text, before, after);
}

static const char *listed_text(struct arena *arena, double amount, enum unit unit) {
    return amount < 0 ? "not listed" : amount_text(arena, amount, unit);
}

const char *cause_text(struct arena *arena, const struct cause *cause) {
    bool calls_differ = fmin(cause->calls_before, cause->calls_after) >= 0 &&
                        cause->calls_before != cause->calls_after;
    return arena_format(arena, "%s: %s → %s%s", text_on_one_line(arena, cause->name, WIDEST_VALUE),
                        listed_text(arena, cause->before, cause->unit),
                        listed_text(arena, cause->after, cause->unit),
                        calls_differ
                            ? arena_format(arena, ", in %s → %s calls",
                                           amount_text(arena, cause->calls_before, UNIT_NUMBER),
                                           amount_text(arena, cause->calls_after, UNIT_NUMBER))
                            : "");
}
