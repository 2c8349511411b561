/* What the names of all logs tell together. Sizes and counts in them set runs apart without making
 * them rivals, and what they all share says nothing. */
#include "judge/campaign/groups.h"

#define SEPARATORS "_-., ;+/"

/* Two names that differ in nothing else are best seen side by side. */
enum { FEWEST_ALONE = 3 };

/* A word of a name that is a number, with letters on one side at most. */
struct numbered_word {
    const char *start, *end;
    const char *letters, *number;
    const char *previous; /* the word before it, or "" */
};

typedef VEC(struct numbered_word) word_vec;

static word_vec numbered_words(struct arena *arena, const char *name) {
    word_vec words = {0};
    for (const char *previous = ""; *(name += strspn(name, SEPARATORS));) {
        double value;
        const char *digits = name + strspn(name, LETTERS);
        const char *rest = is_digit(*digits) ? parse_decimal(digits, &value) : NULL;
        const char *end = rest ? rest + strspn(rest, LETTERS) : name + strcspn(name, SEPARATORS);
        const char *suffix = rest ? arena_copy(arena, rest, (size_t)(end - rest)) : "";
        bool is_unit = !*suffix || text_is_among(suffix, "k K m M g G t T kb KB mb MB gb GB");
        if (rest && strchr(SEPARATORS, *end) && (is_unit || digits == name)) {
            const char *letters =
                is_unit ? arena_copy(arena, name, (size_t)(digits - name)) : suffix;
            const char *number =
                arena_copy(arena, digits, (size_t)((is_unit ? end : rest) - digits));
            VEC_PUSH(arena, words, (struct numbered_word){name, end, letters, number, previous});
        }
        end += strcspn(end, SEPARATORS);
        previous = arena_copy(arena, name, (size_t)(end - name));
        name = end;
    }
    return words;
}

/* NULL unless just one has these letters: several bare numbers are rather a date. */
static const struct numbered_word *word_with(word_vec words, const char *letters) {
    const struct numbered_word *found = NULL;
    VEC_EACH (word, words) {
        if (found && text_equal(word->letters, letters))
            return NULL;
        found = text_equal(word->letters, letters) ? word : found;
    }
    return found;
}

static const char *name_without(struct arena *arena, const char *name,
                                const struct numbered_word *word) {
    const char *start = word->start - (word->start > name && !*word->end);
    return arena_format(arena, "%.*s%s", (int)(start - name), name,
                        word->end + (*word->end != '\0'));
}

/* `position` is that of the folder or the file among each trial's labels. */
static void label_number(struct campaign *campaign, struct arena *scratch, uint32_t position,
                         const char *letters) {
    VEC(struct label) found = {0}; /* for each trial: the rest of its name, and the number */
    struct map numbers = {.arena = scratch};
    const char *key = NULL;
    bool rest_varies = false;
    VEC_EACH (trial, campaign->trials) {
        const char *name = trial->labels.items[position].value;
        const struct numbered_word *word = word_with(numbered_words(scratch, name), letters);
        if (!word)
            return;
        const char *own = *letters ? letters : word->previous;
        key = *own && (!key || text_equal(key, own)) ? own : "number";
        VEC_PUSH(scratch, found,
                 (struct label){name_without(scratch, name, word),
                                campaign_keep(campaign, word->number)});
        map_put(&numbers, (uintptr_t)VEC_LAST(found).value, 0);
        rest_varies |= !text_equal(found.items[0].key, VEC_LAST(found).key);
    }
    /* A bare number that never recurs may be a job's, and one of a version is no amount. */
    if (!key || numbers.count < (rest_varies ? 2 : FEWEST_ALONE) ||
        (text_equal(key, "number") && numbers.count == found.count) ||
        text_is_among(key, "v V version release job slurm"))
        return;
    VEC_EACH (trial, campaign->trials)
        if (find_label(trial->labels, key))
            return;
    for (uint32_t at = 0; at < found.count; at++) {
        label_vec *labels = &campaign->trials.items[at].labels;
        labels->items[position].value = campaign_keep(campaign, found.items[at].key);
        VEC_PUSH(campaign->arena, *labels,
                 (struct label){campaign_keep(campaign, key), found.items[at].value});
    }
}

void label_numbers_in_names(struct campaign *campaign) {
    struct arena *scratch = arena_child(campaign->arena);
    for (uint32_t position = 0; campaign->trials.count && position < PATH_POSITIONS; position++) {
        word_vec words =
            numbered_words(scratch, campaign->trials.items[0].labels.items[position].value);
        VEC_EACH (word, words)
            label_number(campaign, scratch, position, word->letters);
    }
    arena_destroy(scratch);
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
    while (head && (head >= shortest || !strchr("./_- ", first[head - 1])))
        head--;
    while (tail && (head + tail >= shortest || !strchr("./_- ", first[length - tail])))
        tail--;
    for (uint32_t at = 0; varies && at < campaign->trials.count; at++) {
        const char **value = &campaign->trials.items[at].labels.items[position].value;
        *value = campaign_text(campaign, symbols_intern(&campaign->texts, *value + head,
                                                        strlen(*value) - head - tail));
    }
}

void shorten_path_labels(struct campaign *campaign) {
    for (uint32_t position = 0; campaign->trials.count && position < PATH_POSITIONS; position++)
        shorten_label(campaign, position);
}
