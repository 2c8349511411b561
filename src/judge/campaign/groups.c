#include "judge/campaign/groups.h"

#include <math.h>
#include <strings.h>

#include "base/text.h"
#include "base/units.h"

static const char *label_of(const struct trial *trial, const char *key) {
    const char *value = label_value(trial->labels, key);
    return value ? value : "";
}

static bool separates_words(char character) {
    return character && strchr("./_- ", character);
}

static void shorten_label(struct campaign *campaign, uint32_t position) {
    const char *first = campaign->trials.items[0].labels.items[position].value;
    size_t length = strlen(first), head = length, tail = length, shortest = length;
    bool varies = false;
    VEC_EACH (trial, campaign->trials) {
        const char *value = trial->labels.items[position].value;
        size_t own = strlen(value), same = 0;
        varies |= value != first;
        shortest = own < shortest ? own : shortest;
        while (same < head && value[same] == first[same])
            same++;
        head = same;
        for (same = 0;
             same < tail && same < own && value[own - 1 - same] == first[length - 1 - same];)
            same++;
        tail = same;
    }
    while (head && (head >= shortest || !separates_words(first[head - 1])))
        head--;
    while (tail && (head + tail >= shortest || !separates_words(first[length - tail])))
        tail--;
    for (uint32_t at = 0; varies && at < campaign->trials.count; at++) {
        const char **value = &campaign->trials.items[at].labels.items[position].value;
        *value = campaign_text(campaign, symbols_intern(&campaign->texts, *value + head,
                                                        strlen(*value) - head - tail));
    }
}

void shorten_path_labels(struct campaign *campaign) {
    for (uint32_t position = 0; campaign->trials.count && position < 2; position++)
        shorten_label(campaign, position);
}

string_vec label_keys(const struct campaign *campaign) {
    string_vec keys = {0};
    struct map seen = {.arena = campaign->arena};
    VEC_EACH (trial, campaign->trials) {
        VEC_EACH (label, trial->labels) {
            if (map_get(&seen, (uintptr_t)label->key) != NO_INDEX) /* keys are interned */
                continue;
            map_put(&seen, (uintptr_t)label->key, 0);
            VEC_PUSH(campaign->arena, keys, label->key);
        }
    }
    return keys;
}

static bool has_word(const char *text, const char *const *words) {
    for (; *text; text += strspn(text, " _-./")) {
        size_t length = strcspn(text, " _-./");
        for (const char *const *word = words; *word; word++)
            if (strlen(*word) == length && !strncasecmp(text, *word, length))
                return true;
        text += length;
    }
    return false;
}

static bool counts_parallelism(const char *key) {
    static const char *const parts[] = {"thread", "worker", "core",    "executor", "node",
                                        "cpu",    "proc",   "machine", "parallel"};
    for (size_t at = 0; at < COUNT_OF(parts); at++) {
        const char *found = strcasestr(key, parts[at]);
        /* "score" counts no cores, and "executor_memory" no executors. */
        if (found && (found == key || !strchr("sS", found[-1])) && !strcasestr(key, "mem"))
            return true;
    }
    return has_word(key, (const char *const[]){"par", "sites", NULL});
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

struct ranked_value {
    const char *text;
    double rank;
    uint32_t first;
};

static int by_rank(const void *left, const void *right) {
    const struct ranked_value *a = left, *b = right;
    return a->rank != b->rank ? ORDER(a->rank, b->rank) : ORDER(a->first, b->first);
}

/* Writes each trial's index on the axis to `indices`. */
static struct axis axis_of(const struct campaign *campaign, const char *key, uint32_t *indices) {
    static const char *const references[] = {"base",   "baseline", "before",   "main",
                                             "master", "old",      "original", NULL};
    struct arena *arena = campaign->arena;
    VEC(struct ranked_value) values = {0};
    struct map seen = {.arena = arena};
    bool is_numeric = true;
    for (uint32_t at = 0; at < campaign->trials.count; at++) {
        struct ranked_value value = {label_of(&campaign->trials.items[at], key), 0, values.count};
        uint64_t identity = *value.text ? (uintptr_t)value.text : 0; /* values are interned */
        if (map_get(&seen, identity) == NO_INDEX) {
            map_put(&seen, identity, values.count);
            is_numeric = is_numeric && parse_setting(arena, value.text, &value.rank);
            VEC_PUSH(arena, values, value);
        }
        indices[at] = map_get(&seen, identity);
    }
    for (uint32_t at = 0; !is_numeric && at < values.count; at++)
        values.items[at].rank = !has_word(values.items[at].text, references);
    VEC_SORT(values, by_rank);
    struct axis axis = {key, .is_parallel = is_numeric && counts_parallelism(key)};
    axis.numbers = is_numeric ? NEW_ARRAY(arena, double, values.count) : NULL;
    uint32_t *position = NEW_ARRAY(arena, uint32_t, values.count);
    VEC_EACH (value, values) {
        position[value->first] = axis.values.count;
        if (axis.numbers)
            axis.numbers[axis.values.count] = value->rank;
        VEC_PUSH(arena, axis.values, value->text);
    }
    for (uint32_t at = 0; at < campaign->trials.count; at++)
        indices[at] = position[indices[at]];
    return axis;
}

/* Numbers the distinct pairs of a trial's class and its index, as they appear. Returns how many. */
static uint32_t split_classes(struct arena *arena, uint32_t *classes, const uint32_t *indices,
                              uint32_t count) {
    struct map pairs = {.arena = arena};
    for (uint32_t at = 0; at < count; at++) {
        uint64_t pair = map_pair(classes[at], indices[at]);
        if (map_get(&pairs, pair) == NO_INDEX)
            map_put(&pairs, pair, pairs.count);
        classes[at] = map_get(&pairs, pair);
    }
    return pairs.count;
}

/* Names say nothing more where each log holds one run, under a label of its own. */
static bool are_names_incidental(const struct campaign *campaign, bool lines_vary) {
    return lines_vary && campaign->files == campaign->trials.count;
}

static bool is_from_lines(const struct campaign *campaign, const char *key) {
    VEC_EACH (trial, campaign->trials)
        VEC_EACH (label, trial->labels)
            if (label->key == key)
                return label->line != 0;
    return false;
}

string_vec default_keys(const struct campaign *campaign) {
    enum { SIZES, THREADS, WORDS, PLACES, KINDS, MOST_KEYS = 64, MOST_NEEDLESS = 3 };
    struct arena *arena = campaign->arena;
    uint32_t count = campaign->trials.count, *indices = NEW_ARRAY(arena, uint32_t, count);
    uint32_t *classes = NEW_ARRAY(arena, uint32_t, count), class_count = 1, varying = 0;
    string_vec all = label_keys(campaign), kinds[KINDS] = {0}, keys = {0};
    all.count = smaller(all.count, MOST_KEYS);
    bool lines_vary = false;
    /* The folder and the file come last. They count only where they tell more runs apart, and so
     * do other labels once a table is wide enough. */
    for (uint32_t turn = 0; turn < all.count; turn++) {
        const char *key = all.items[(turn + 2) % all.count];
        bool is_file = text_equal(key, FILE_LABEL), is_path = turn + 2 >= all.count;
        struct axis axis = axis_of(campaign, key, indices);
        if ((counts_repeats(key) && axis.numbers) ||
            (is_file && are_names_incidental(campaign, lines_vary)))
            continue;
        uint32_t before = class_count;
        class_count = split_classes(arena, classes, indices, count);
        bool varies = axis.values.count > 1;
        if (class_count == before && (is_path || (varies && varying >= MOST_NEEDLESS)))
            continue;
        varying += varies;
        lines_vary |= varies && is_from_lines(campaign, key);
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

static int slowest_first(const void *left, const void *right) {
    const struct timed_name *a = left, *b = right;
    return a->seconds != b->seconds ? ORDER(b->seconds, a->seconds) : ORDER(a->name, b->name);
}

static void share_hitters(struct arena *scratch, const struct campaign *campaign,
                          struct group *group) {
    VEC(struct listed_hitter) listed = {0};
    struct map by_name = {.arena = scratch};
    uint32_t tables = 0;
    VEC_EACH (index, group->trials) {
        tables += campaign->trials.items[*index].hitters.count > 0;
        VEC_EACH (hitter, campaign->trials.items[*index].hitters) {
            uint32_t at = map_get(&by_name, hitter->name);
            if (at >= listed.count) {
                at = listed.count;
                map_put(&by_name, hitter->name, at);
                VEC_PUSH(scratch, listed, (struct listed_hitter){*hitter});
            }
            VEC_PUSH(scratch, listed.items[at].seconds, hitter->seconds);
            VEC_PUSH(scratch, listed.items[at].calls, hitter->calls);
        }
    }
    VEC_EACH (index, group->trials) {
        const struct timed_name *top = slowest_instruction(campaign->trials.items[*index].hitters);
        uint32_t at = top ? map_get(&by_name, top->name) : NO_INDEX;
        group->is_mixed |= at < listed.count && listed.items[at].seconds.count < tables;
    }
    VEC_EACH (hitter, listed) {
        hitter->row.seconds = sort_for_median(&hitter->seconds);
        hitter->row.calls = sort_for_median(&hitter->calls);
        if (2 * hitter->seconds.count >= tables)
            VEC_PUSH(campaign->arena, group->hitters, hitter->row);
    }
    VEC_SORT(group->hitters, slowest_first);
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

static void form_groups(struct grouping *grouping, uint32_t *const *indices) {
    struct arena *arena = grouping->arena;
    uint32_t count = grouping->campaign->trials.count;
    uint32_t *classes = NEW_ARRAY(arena, uint32_t, count);
    for (uint32_t axis = 0; axis < grouping->varying; axis++)
        split_classes(arena, classes, indices[axis], count);
    grouping->group_of = (index_vec){classes, count, count};
    for (uint32_t trial = 0; trial < count; trial++) {
        if (classes[trial] >= grouping->groups.count) {
            struct group group = {arena_indices(arena, grouping->axes.count + 1)};
            for (uint32_t axis = 0; axis < grouping->axes.count; axis++)
                group.values[axis] = indices[axis][trial];
            VEC_PUSH(arena, grouping->groups, group);
        }
        VEC_PUSH(arena, grouping->groups.items[classes[trial]].trials, trial);
    }
}

struct grouping *group_trials(const struct campaign *campaign, string_vec keys) {
    struct arena *arena = campaign->arena, *scratch = arena_child(arena);
    struct grouping *grouping = NEW_WITH(arena, struct grouping, arena, campaign);
    uint32_t **indices = NEW_ARRAY(arena, uint32_t *, keys.count + 1);
    for (int varies = 1; varies >= 0; varies--) {
        VEC_EACH (key, keys) {
            uint32_t *own = NEW_ARRAY(arena, uint32_t, campaign->trials.count);
            struct axis axis = axis_of(campaign, *key, own);
            if ((axis.values.count > 1) != varies)
                continue;
            indices[grouping->axes.count] = own;
            VEC_PUSH(arena, grouping->axes, axis);
            grouping->varying += (uint32_t)varies;
        }
    }
    form_groups(grouping, indices);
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

struct grouping *group_singly(const struct campaign *campaign) {
    struct arena *arena = campaign->arena;
    struct campaign *copy = NEW(arena, struct campaign);
    *copy = *campaign;
    copy->trials.items = NULL;
    copy->trials.count = copy->trials.capacity = 0;
    VEC_EACH (trial, campaign->trials) {
        struct trial single = *trial;
        single.labels = (label_vec){0};
        VEC_PUSH(arena, single.labels, (struct label){FILE_LABEL, trial_name(campaign, trial)});
        VEC_PUSH(arena, copy->trials, single);
    }
    return group_trials(copy, (string_vec){(const char *[]){FILE_LABEL}, 1, 1});
}
