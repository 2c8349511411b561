/* The phrases that tables, plots and checks of many runs share. */
#include "view/campaign/campaign_view.h"
#include "view/run/run_profile.h"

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

struct quantity amount_text(double amount, enum unit unit) {
    if (unit != UNIT_SECONDS || amount < 10)
        return amount < 0 ? (struct quantity){"-"} : describe_amount(amount, unit);
    struct quantity time = format_decimal(amount, 1);
    memcpy(strchr(time.text, '\0'), " s", sizeof " s");
    return time;
}

const char *spread_text(struct arena *arena, const struct group *group) {
    if (group->times.count < 2)
        return "";
    return arena_format(arena, "%s to %s", time_text(group->times.items[0]).text,
                        time_text(VEC_LAST(group->times)).text);
}

const char *speedup_text(struct arena *arena, const struct contrast *contrast) {
    if (contrast_factor(contrast) < 1.005)
        return "no faster";
    return arena_format(arena, "%s× %s", format_decimal(contrast_factor(contrast), 2).text,
                        contrast->speedup > 1 ? "faster" : "slower");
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

const char *cause_text(struct arena *arena, const struct cause *cause) {
    const char *calls = "";
    if (fmin(cause->calls_before, cause->calls_after) >= 0 &&
        cause->calls_before != cause->calls_after)
        calls = arena_format(arena, ", in %s → %s calls",
                             amount_text(cause->calls_before, UNIT_NUMBER).text,
                             amount_text(cause->calls_after, UNIT_NUMBER).text);
    return arena_format(
        arena, "%s: %s → %s%s", text_on_one_line(arena, cause->name, WIDEST_VALUE),
        cause->before < 0 ? "not listed" : amount_text(cause->before, cause->unit).text,
        cause->after < 0 ? "not listed" : amount_text(cause->after, cause->unit).text, calls);
}
