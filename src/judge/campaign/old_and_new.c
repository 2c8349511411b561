#include "judge/campaign/groups.h"

/* Without enough repeats, a smaller difference in time is taken for chance. */
#define LEAST_CHANGE 1.1

/* No line or path can yield this key. */
#define SIDE_LABEL "old or {new}"

static bool only_tells_sides(const struct campaign *campaign, uint32_t first_new, const char *key) {
    struct map old_values = {.arena = campaign->arena}, new_values = old_values;
    for (uint32_t at = 0; at < campaign->trials.count; at++) {
        /* Values are interned. */
        uintptr_t value = (uintptr_t)label_value(campaign->trials.items[at].labels, key);
        map_put(at < first_new ? &old_values : &new_values, value, 0);
        if (at >= first_new && map_get(&old_values, value) != NO_INDEX)
            return false;
    }
    return text_equal(key, FILE_LABEL) || (old_values.count == 1 && new_values.count == 1);
}

/* It pairs nothing, and may be just the rest of a wrapped line. */
static bool is_printed_on_one_side(const struct campaign *campaign, uint32_t first_new,
                                   const char *key) {
    bool has[2] = {false, false};
    for (uint32_t at = 0; at < campaign->trials.count; at++) {
        VEC_EACH (label, campaign->trials.items[at].labels) {
            if (text_equal(label->key, key) && !label->line)
                return false;
            has[at >= first_new] |= text_equal(label->key, key);
        }
    }
    return has[0] != has[1];
}

string_vec keys_for_pairing(const struct campaign *campaign, uint32_t first_new, string_vec keys) {
    string_vec kept = {0};
    VEC_EACH (key, keys)
        if (!only_tells_sides(campaign, first_new, *key) &&
            !is_printed_on_one_side(campaign, first_new, *key))
            VEC_PUSH(campaign->arena, kept, *key);
    return kept;
}

struct old_and_new pair_old_and_new(struct campaign *campaign, uint32_t first_new,
                                    string_vec keys) {
    static const char *const sides[] = {"old", "new"};
    struct arena *arena = campaign->arena;
    for (uint32_t at = 0; at < campaign->trials.count; at++)
        VEC_PUSH(arena, campaign->trials.items[at].labels,
                 (struct label){SIDE_LABEL, sides[at >= first_new]});
    VEC_PUSH(arena, keys, SIDE_LABEL);
    struct grouping *grouping = group_trials(campaign, keys);
    grouping->axes.items[grouping->varying - 1].key = "side";
    struct old_and_new result = {grouping};
    series_vec all = series_along(grouping, grouping->varying - 1);
    VEC_EACH (series, all) {
        const struct group *old = NULL, *new = NULL;
        VEC_EACH (group, *series)
            *((*group)->trials.items[0] < first_new ? &old : &new) = *group;
        VEC_PUSH(arena, result.pairs, contrast_groups(grouping, old, new));
    }
    correct_for_many(arena, result.pairs);
    return result;
}

enum ruling rule_on_time(const struct contrast *contrast, double limit) {
    /* 12 s against 10 s is not above 20%, however the division rounds. */
    if (1 / contrast->speedup <= 1 + limit + 1e-9)
        return RULING_PASSED;
    return contrast->verdict == CONTRAST_NOISE ? RULING_NOT_JUDGED : RULING_FAILED;
}

bool is_change_in_time(const struct contrast *contrast) {
    return contrast->verdict == CONTRAST_CLEAR ||
           (contrast->verdict == CONTRAST_TOO_FEW && contrast_factor(contrast) > LEAST_CHANGE);
}
