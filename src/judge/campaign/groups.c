#include "judge/campaign/groups.h"

string_vec label_keys(const struct campaign *campaign) {
    string_vec keys = {0};
    struct map seen = {campaign->arena};
    VEC_EACH (trial, campaign->trials)
        VEC_EACH (label, trial->labels)
            if (map_number(&seen, (uintptr_t)label->key) == keys.count)
                VEC_PUSH(campaign->arena, keys, label->key);
    return keys;
}

/* "100000", "1e5", "100,000", "100k" or "4GB" */
static bool parse_setting(struct arena *arena, const char *text, double *number) {
    static const char prefixes[] = "kmgt";
    char *digits = arena_copy_text(arena, text);
    for (char *comma = digits;
         (comma = strchr(comma, ',')) && strspn(comma + 1, "0123456789") == 3;)
        memmove(comma, comma + 1, strlen(comma));
    const char *rest = parse_decimal(digits, number);
    const char *prefix = rest && *rest && !rest[1] ? strchr(prefixes, *rest | 0x20) : NULL;
    if (prefix)
        *number *= pow(1000, (double)(prefix - prefixes + 1));
    return rest && (!*rest || prefix || text_equal(rest, "%") || parse_size(digits, number)) &&
           isfinite(*number);
}

static struct axis axis_of(const struct campaign *campaign, const char *key) {
    struct arena *arena = campaign->arena;
    struct axis axis = {key, .of_trial = NEW_ARRAY(arena, uint32_t, campaign->trials.count)};
    string_vec texts = {0};
    struct map seen = {arena};
    for (uint32_t at = 0; at < campaign->trials.count; at++) {
        const struct label *label = find_label(campaign->trials.items[at].labels, key);
        const char *text = label ? label->value : "";
        axis.is_printed |= label && label->line;
        axis.of_trial[at] = map_number(&seen, *text ? (uintptr_t)text : 0);
        if (axis.of_trial[at] == texts.count)
            VEC_PUSH(arena, texts, text);
    }
    double *numbers = NEW_ARRAY(arena, double, texts.count);
    for (uint32_t at = 0; numbers && at < texts.count; at++)
        numbers = parse_setting(arena, texts.items[at], &numbers[at]) ? numbers : NULL;
    ranked_vec order = {0};
    for (uint32_t at = 0; at < texts.count; at++)
        VEC_PUSH(arena, order,
                 (struct ranked){numbers ? -numbers[at] : names_reference(texts.items[at]), at});
    VEC_SORT(order, heaviest_first);
    uint32_t *position = NEW_ARRAY(arena, uint32_t, texts.count);
    for (uint32_t at = 0; at < order.count; at++) {
        position[order.items[at].index] = at;
        VEC_PUSH(arena, axis.values, texts.items[order.items[at].index]);
        if (numbers)
            numbers[at] = -order.items[at].weight;
    }
    for (uint32_t at = 0; at < campaign->trials.count; at++)
        axis.of_trial[at] = position[axis.of_trial[at]];
    axis.numbers = numbers;
    axis.is_parallel = numbers && counts_parallelism(key);
    return axis;
}

/* Numbers the distinct pairs of a trial's class and its index, as they appear. Returns how many. */
static uint32_t split_classes(struct arena *arena, uint32_t *classes, const uint32_t *indices,
                              uint32_t count) {
    struct map pairs = {.arena = arena};
    for (uint32_t at = 0; at < count; at++)
        classes[at] = map_number(&pairs, map_pair(classes[at], indices[at]));
    return pairs.count;
}

string_vec default_keys(const struct campaign *campaign) {
    enum { SIZES, THREADS, WORDS, PLACES, KINDS, MOST_KEYS = 64, MOST_NEEDLESS = 3 };
    struct arena *arena = campaign->arena;
    uint32_t count = campaign->trials.count;
    uint32_t *classes = NEW_ARRAY(arena, uint32_t, count), class_count = 1, varying = 0;
    string_vec all = label_keys(campaign), kinds[KINDS] = {0}, keys = {0};
    all.count = smaller(all.count, MOST_KEYS);
    bool lines_vary = false;
    /* The folder and the file come last. They count only where they tell more runs apart, and so
     * do other labels once a table is wide enough. */
    for (uint32_t turn = 0; turn < all.count; turn++) {
        const char *key = all.items[(turn + PATH_POSITIONS) % all.count];
        bool is_path = turn + PATH_POSITIONS >= all.count;
        struct axis axis = axis_of(campaign, key);
        /* Names say nothing more where each log holds one run, under a label of its own. */
        bool is_incidental = text_equal(key, FILE_LABEL) && lines_vary && campaign->files == count;
        if ((counts_repeats(key) && axis.numbers) || is_incidental)
            continue;
        uint32_t before = class_count;
        class_count = split_classes(arena, classes, axis.of_trial, count);
        bool varies = axis.values.count > 1;
        if (class_count == before && (is_path || (varies && varying >= MOST_NEEDLESS)))
            continue;
        varying += varies;
        lines_vary |= varies && axis.is_printed;
        unsigned kind = axis.numbers ? axis.is_parallel ? THREADS : SIZES
                        : text_equal(key, FOLDER_LABEL) || text_equal(key, HEADING_LABEL) ? PLACES
                                                                                          : WORDS;
        VEC_PUSH(arena, kinds[kind], key);
    }
    for (unsigned kind = 0; kind < KINDS; kind++)
        VEC_EACH (key, kinds[kind])
            VEC_PUSH(arena, keys, *key);
    return keys;
}

struct listed_hitter {
    struct timed_name row;
    sample seconds, calls;
};

static void share_hitters(struct arena *scratch, const struct campaign *campaign,
                          struct group *group) {
    VEC(struct listed_hitter) listed = {0};
    struct map by_name = {.arena = scratch};
    uint32_t tables = 0;
    VEC_EACH (index, group->trials) {
        tables += campaign->trials.items[*index].hitters.count > 0;
        VEC_EACH (hitter, campaign->trials.items[*index].hitters) {
            uint32_t at = map_number(&by_name, hitter->name);
            if (at == listed.count)
                VEC_PUSH(scratch, listed, (struct listed_hitter){*hitter});
            VEC_PUSH(scratch, listed.items[at].seconds, hitter->seconds);
            VEC_PUSH(scratch, listed.items[at].calls, hitter->calls);
        }
    }
    VEC_EACH (index, group->trials) {
        const struct timed_name *top = slowest_instruction(campaign->trials.items[*index].hitters);
        group->is_mixed |= top && listed.items[map_get(&by_name, top->name)].seconds.count < tables;
    }
    VEC_EACH (hitter, listed) {
        hitter->row.seconds = sort_for_median(&hitter->seconds);
        hitter->row.calls = sort_for_median(&hitter->calls);
        if (2 * hitter->seconds.count >= tables)
            VEC_PUSH(campaign->arena, group->hitters, hitter->row);
    }
    VEC_SORT(group->hitters, slowest_name_first);
}

static void measure_group(struct arena *scratch, const struct campaign *campaign,
                          struct group *group) {
    sample figures[FIGURE_COUNT] = {0};
    VEC_EACH (index, group->trials) {
        const struct trial *trial = &campaign->trials.items[*index];
        group->failed += trial->failure != NULL;
        if (trial->seconds >= 0)
            VEC_PUSH(campaign->arena, group->times, trial->seconds);
        VEC_EACH (value, trial->counters) {
            enum figure figure = campaign->counters.items[value->counter].figure;
            if (figure < FIGURE_COUNT)
                VEC_PUSH(scratch, figures[figure], value->amount);
        }
    }
    group->median = sort_for_median(&group->times);
    for (unsigned figure = 0; figure < FIGURE_COUNT; figure++)
        group->figures[figure] = sort_for_median(&figures[figure]);
    share_hitters(scratch, campaign, group);
}

/* A group's values end with NO_INDEX. */
static int by_values(const void *left, const void *right) {
    const uint32_t *a = (*(const struct group *const *)left)->values;
    const uint32_t *b = (*(const struct group *const *)right)->values;
    for (; *a == *b && *a != NO_INDEX; a++)
        b++;
    return ORDER(*a, *b);
}

struct grouping *group_trials(const struct campaign *campaign, string_vec keys) {
    struct arena *arena = campaign->arena, *scratch = arena_child(arena);
    uint32_t count = campaign->trials.count, *classes = NEW_ARRAY(arena, uint32_t, count);
    struct grouping *grouping =
        NEW_WITH(arena, struct grouping, arena, campaign, .group_of = classes);
    VEC_EACH (key, keys) {
        struct axis axis = axis_of(campaign, *key);
        VEC_PUSH(arena, grouping->axes, axis);
        if (axis.values.count < 2)
            continue;
        struct axis *place = &grouping->axes.items[grouping->varying++];
        memmove(place + 1, place, (grouping->axes.count - grouping->varying) * sizeof *place);
        *place = axis;
        split_classes(arena, classes, axis.of_trial, count);
    }
    for (uint32_t trial = 0; trial < count; trial++) {
        if (classes[trial] == grouping->groups.count) {
            struct group group = {arena_indices(arena, keys.count + 1)};
            for (uint32_t axis = 0; axis < keys.count; axis++)
                group.values[axis] = grouping->axes.items[axis].of_trial[trial];
            VEC_PUSH(arena, grouping->groups, group);
        }
        VEC_PUSH(arena, grouping->groups.items[classes[trial]].trials, trial);
    }
    VEC_EACH (group, grouping->groups) {
        measure_group(scratch, campaign, group);
        arena_reset(scratch);
        VEC_PUSH(arena, grouping->sorted, group);
    }
    VEC_SORT(grouping->sorted, by_values);
    arena_destroy(scratch);
    return grouping;
}

series_vec series_along(const struct grouping *grouping, uint32_t axis) {
    struct arena *arena = grouping->arena;
    uint32_t count = grouping->sorted.count;
    uint32_t *classes = NEW_ARRAY(arena, uint32_t, count);
    uint32_t *indices = NEW_ARRAY(arena, uint32_t, count);
    for (uint32_t other = 0; other < grouping->varying; other++) {
        for (uint32_t at = 0; at < count; at++)
            indices[at] = other == axis ? 0 : grouping->sorted.items[at]->values[other];
        split_classes(arena, classes, indices, count);
    }
    series_vec series = {0};
    for (uint32_t at = 0; at < count; at++) {
        if (classes[at] >= series.count)
            VEC_PUSH(arena, series, (group_vec){0});
        VEC_PUSH(arena, series.items[classes[at]], grouping->sorted.items[at]);
    }
    return series;
}

aligned_hitters align_hitters(struct arena *arena, const struct group **groups, uint32_t count) {
    aligned_hitters aligned = {0};
    struct aligned_hitter unlisted = {.longest.seconds = -INFINITY};
    struct map by_name = {arena};
    for (uint32_t at = 0; at < count; at++)
        unlisted.seconds[at] = unlisted.calls[at] = UNKNOWN_AMOUNT;
    for (uint32_t at = 0; at < count; at++) {
        VEC_EACH (hitter, groups[at]->hitters) {
            uint32_t index = map_number(&by_name, hitter->name);
            if (index == aligned.count)
                VEC_PUSH(arena, aligned, unlisted);
            struct aligned_hitter *row = &aligned.items[index];
            row->seconds[at] = hitter->seconds;
            row->calls[at] = hitter->calls;
            row->longest = hitter->seconds > row->longest.seconds ? *hitter : row->longest;
        }
    }
    return aligned;
}

struct grouping *group_singly(const struct campaign *campaign) {
    struct arena *arena = campaign->arena;
    struct campaign *copy = arena_duplicate(arena, campaign, sizeof *campaign);
    size_t size = campaign->trials.count * sizeof *campaign->trials.items;
    copy->trials.items = arena_duplicate(arena, campaign->trials.items, size);
    VEC_EACH (trial, copy->trials) {
        trial->labels = (label_vec){0};
        VEC_PUSH(arena, trial->labels, (struct label){FILE_LABEL, trial_name(campaign, trial)});
    }
    return group_trials(copy, (string_vec){(const char *[]){FILE_LABEL}, 1, 1});
}
