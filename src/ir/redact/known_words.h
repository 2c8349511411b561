/* The words that SystemDS, Java and we print. Nothing else in free text survives --redact. */
#pragma once

#include "base/symbols.h"

enum word_list {
    WORDS_OF_COUNTERS,       /* labels and units of statistics, in lower case */
    WORDS_OF_MESSAGES,       /* of errors, in lower case */
    WORDS_OF_EXCEPTIONS,     /* classes, without their package */
    WORDS_OF_FRAMES,         /* packages, classes and methods */
    WORDS_OF_GENERATED_CODE, /* in lower case */
    WORDS_OF_WARNINGS,       /* our own, in lower case */
    WORD_LIST_COUNT
};

struct known_words {
    struct symbols lists[WORD_LIST_COUNT];
};

void known_words_init(struct known_words *known, struct arena *arena);

bool is_known_word(const struct known_words *known, enum word_list list, const char *word,
                   size_t length);

/* How far `text` holds only words of the list, numbers and ASCII punctuation. */
size_t known_words_length(const struct known_words *known, enum word_list list, const char *text);
