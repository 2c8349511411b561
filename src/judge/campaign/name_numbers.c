#include "judge/campaign/name_numbers.h"

#include "base/text.h"
#include "base/units.h"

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

static const char *after_letters(const char *text) {
    while (is_ascii_letter(*text))
        text++;
    return text;
}

static word_vec numbered_words(struct arena *arena, const char *name) {
    word_vec words = {0};
    for (const char *previous = ""; *(name += strspn(name, SEPARATORS));) {
        double value;
        const char *digits = after_letters(name);
        const char *rest = is_digit(*digits) ? parse_decimal(digits, &value) : NULL;
        const char *end = rest ? after_letters(rest) : name + strcspn(name, SEPARATORS);
        const char *suffix = rest ? arena_copy(arena, rest, (size_t)(end - rest)) : "";
        bool is_unit = !*suffix || text_is_among(suffix, "k K m M g G t T kb KB mb MB gb GB");
        if (rest && strchr(SEPARATORS, *end) && (is_unit || digits == name))
            VEC_PUSH(arena, words,
                     (struct numbered_word){
                         name, end,
                         is_unit ? arena_copy(arena, name, (size_t)(digits - name)) : suffix,
                         arena_copy(arena, digits, (size_t)((is_unit ? end : rest) - digits)),
                         previous});
        end += strcspn(end, SEPARATORS);
        previous = arena_copy(arena, name, (size_t)(end - name));
        name = end;
    }
    return words;
}

/* NULL unless just one has these letters: several bare numbers are rather a date. */
static const struct numbered_word *word_with(word_vec words, const char *letters) {
    const struct numbered_word *found = NULL;
    uint32_t count = 0;
    VEC_EACH (word, words) {
        if (text_equal(word->letters, letters)) {
            found = word;
            count++;
        }
    }
    return count == 1 ? found : NULL;
}

static const char *name_without(struct arena *arena, const char *name,
                                const struct numbered_word *word) {
    const char *start = word->start - (word->start > name && !*word->end);
    return arena_format(arena, "%.*s%s", (int)(start - name), name,
                        word->end + (*word->end != '\0'));
}

static const char *kept(struct campaign *campaign, const char *text) {
    return campaign_text(campaign, symbols_add(&campaign->texts, text));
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
                 (struct label){name_without(scratch, name, word), kept(campaign, word->number)});
        map_put(&numbers, (uintptr_t)VEC_LAST(found).value, 0);
        rest_varies |= !text_equal(found.items[0].key, VEC_LAST(found).key);
    }
    /* A bare number that never recurs may be a job's, and one of a version is no amount. */
    if (!key || numbers.count < (rest_varies ? 2 : FEWEST_ALONE) ||
        (text_equal(key, "number") && numbers.count == found.count) ||
        text_is_among(key, "v V version release job slurm"))
        return;
    VEC_EACH (trial, campaign->trials)
        if (label_value(trial->labels, key))
            return;
    for (uint32_t at = 0; at < found.count; at++) {
        label_vec *labels = &campaign->trials.items[at].labels;
        labels->items[position].value = kept(campaign, found.items[at].key);
        VEC_PUSH(campaign->arena, *labels,
                 (struct label){kept(campaign, key), found.items[at].value});
    }
}

void label_numbers_in_names(struct campaign *campaign) {
    struct arena *scratch = arena_child(campaign->arena);
    for (uint32_t position = 0; campaign->trials.count && position < 2; position++) {
        word_vec words =
            numbered_words(scratch, campaign->trials.items[0].labels.items[position].value);
        VEC_EACH (word, words)
            label_number(campaign, scratch, position, word->letters);
    }
    arena_destroy(scratch);
}
