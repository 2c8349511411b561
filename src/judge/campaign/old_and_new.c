#include "judge/campaign/groups.h"

/* Without enough repeats, a smaller difference in time is taken for chance. */
#define LEAST_CHANGE 1.1

/* No line or path can yield this key. */
#define SIDE_LABEL "old or {new}"

static bool pairs_nothing(const struct campaign *campaign, uint32_t first_new, const char *key) {
    struct map values[2] = {{campaign->arena}, {campaign->arena}}; /* by side */
    bool has[2] = {false, false}, is_in_path = false, shares_value = false;
    for (uint32_t at = 0; at < campaign->trials.count; at++) {
        const struct label *label = find_label(campaign->trials.items[at].labels, key);
        uintptr_t value = label ? (uintptr_t)label->value : 0; /* interned */
        bool is_new = at >= first_new;
        map_put(&values[is_new], value, 0);
        has[is_new] |= label != NULL;
        is_in_path |= label && !label->line;
        shares_value |= is_new && map_get(&values[0], value) != NO_INDEX;
    }
    /* What only one side printed may be just the rest of a wrapped line. */
    return (!is_in_path && has[0] != has[1]) ||
           (!shares_value &&
            (text_equal(key, FILE_LABEL) || values[0].count + values[1].count == 2));
}

string_vec keys_for_pairing(const struct campaign *campaign, uint32_t first_new, string_vec keys) {
    string_vec kept = {0};
    VEC_EACH (key, keys)
        if (!pairs_nothing(campaign, first_new, *key))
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
