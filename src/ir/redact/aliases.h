/* The numbered names that stand in for text from the input, for the files that redact each IR. */
#pragma once

#include "ir/redact/redact.h"
#include "ir/script_info.h"

/* The words that SystemDS, Java and we print. Nothing else in free text survives --redact. */
enum word_list {
    WORDS_OF_OPERANDS,       /* its vocabulary */
    WORDS_OF_COUNTERS,       /* labels and units of statistics, in lower case */
    WORDS_OF_MESSAGES,       /* of errors, in lower case */
    WORDS_OF_EXCEPTIONS,     /* classes, without their package */
    WORDS_OF_FRAMES,         /* packages, classes and methods */
    WORDS_OF_GENERATED_CODE, /* in lower case */
    WORDS_OF_WARNINGS,       /* our own, in lower case */
    WORD_LIST_COUNT
};

enum alias_kind {
    ALIAS_VARIABLE,
    ALIAS_FUNCTION,
    ALIAS_NAMESPACE,
    ALIAS_STRING,
    ALIAS_PATH,
    ALIAS_OPERATOR,
    ALIAS_PATCH,
    ALIAS_INPUT,
    ALIAS_KIND_COUNT
};

struct redactor {
    struct arena *arena;
    struct symbols words[WORD_LIST_COUNT];
    struct numbering aliases[ALIAS_KIND_COUNT];
};

/* "v3", "f1", ...: the same for the same text. The empty text stays. */
const char *alias_of(struct redactor *redactor, enum alias_kind kind, const char *text);
bool has_alias(const struct redactor *redactor, enum alias_kind kind, const char *text);

struct symbols known_words(struct arena *arena, enum word_list list);
bool is_known_word(const struct redactor *redactor, enum word_list list, const char *word,
                   size_t length);

/* How far `text` holds only words of the list, numbers and ASCII punctuation. */
size_t known_words_length(const struct redactor *redactor, enum word_list list, const char *text);

static inline bool is_in_word(char character) {
    return is_letter_or_digit(character) || character == '_' || (character & 0x80);
}

bool is_plain_number(const char *text);
bool is_vocabulary(const struct redactor *redactor, const char *text);

/* Each returns `text` itself where that gives nothing away. */
const char *redact_variable(struct redactor *redactor, const char *text);
const char *redact_namespace(struct redactor *redactor, const char *text);
const char *redact_function_key(struct redactor *redactor, const char *text);
const char *redact_string(struct redactor *redactor, const char *text);
const char *redact_operator(struct redactor *redactor, const char *text, bool is_known);
const char *redact_word(struct redactor *redactor, const char *text);       /* of unknown meaning */
const char *redact_message(struct redactor *redactor, const char *message); /* of SystemDS's own */

/* Python's source text, with as many lines. */
char *redact_python(struct redactor *redactor, const char *text);

void redact_plan(struct redactor *redactor, struct arena *arena, struct plan *plan);
/* After its runtime plan. */
void redact_kept_script(struct redactor *redactor, struct plan *plan,
                        const struct diagnostics *diagnostics);
void redact_script(struct redactor *redactor, struct script_info *script,
                   const struct diagnostics *diagnostics);
void redact_lineage(struct redactor *redactor, struct arena *arena, struct lineage *lineage);
void redact_cplan(struct redactor *redactor, struct cplan *cplan);
void redact_statistics(struct redactor *redactor, struct statistics *statistics);
void redact_error(struct redactor *redactor, struct error_report *error);
