#include "ir/redact/aliases.h"

struct numbering begin_numbering(struct arena *arena, const char *prefix) {
    struct numbering numbering = {prefix, symbols_create(arena)};
    VEC_PUSH(arena, numbering.aliases, "");
    return numbering;
}

const char *numbered(struct numbering *numbering, const char *text) {
    if (!text)
        return NULL;
    struct arena *arena = numbering->originals.arena;
    symbol number = symbols_add(&numbering->originals, text);
    if (number == numbering->aliases.count)
        VEC_PUSH(arena, numbering->aliases, arena_format(arena, "%s%u", numbering->prefix, number));
    return numbering->aliases.items[number];
}

struct redactor *redactor_create(struct arena *arena) {
    static const char *const prefixes[ALIAS_KIND_COUNT] = {"v",    "f",  "ns",    "s",
                                                           "path", "op", "patch", "input"};
    struct redactor *redactor = NEW_WITH(arena, struct redactor, arena);
    for (enum word_list list = 0; list < WORD_LIST_COUNT; list++)
        redactor->words[list] = known_words(arena, list);
    for (unsigned kind = 0; kind < ALIAS_KIND_COUNT; kind++)
        redactor->aliases[kind] = begin_numbering(arena, prefixes[kind]);
    return redactor;
}

const char *alias_of(struct redactor *redactor, enum alias_kind kind, const char *text) {
    return numbered(&redactor->aliases[kind], text);
}

bool has_alias(const struct redactor *redactor, enum alias_kind kind, const char *text) {
    return symbols_find(&redactor->aliases[kind].originals, text, strlen(text)) != 0;
}

bool is_plain_number(const char *text) {
    const char *digits = text + (*text == '-');
    size_t whole = strspn(digits, "0123456789");
    double value;
    const char *rest = digits[whole] ? parse_decimal(text, &value) : "";
    return whole > 0 && rest && !*rest;
}

bool is_vocabulary(const struct redactor *redactor, const char *text) {
    return is_known_word(redactor, WORDS_OF_OPERANDS, text, strlen(text));
}

const char *redact_variable(struct redactor *redactor, const char *text) {
    if (name_is_generated(text) || text_equal(text, PREDICATE_VARIABLE))
        return text;
    if (variable_of_file(text))
        return arena_format(redactor->arena, FILE_VARIABLE_PREFIX "%s",
                            alias_of(redactor, ALIAS_VARIABLE, variable_of_file(text)));
    return alias_of(redactor, ALIAS_VARIABLE, text);
}

const char *redact_namespace(struct redactor *redactor, const char *text) {
    return text_equal(text, DEFAULT_NAMESPACE) || text_equal(text, BUILTIN_NAMESPACE)
               ? text
               : alias_of(redactor, ALIAS_NAMESPACE, text);
}

const char *redact_function_key(struct redactor *redactor, const char *text) {
    const char *name = text;
    for (const char *colons; (colons = strstr(name, "::"));)
        name = colons + 2;
    if (name == text)
        return alias_of(redactor, ALIAS_FUNCTION, text);
    const char *space =
        redact_namespace(redactor, arena_copy(redactor->arena, text, (size_t)(name - text) - 2));
    return arena_format(redactor->arena, "%s::%s", space, alias_of(redactor, ALIAS_FUNCTION, name));
}

const char *redact_string(struct redactor *redactor, const char *text) {
    /* A string that names a function is what eval() calls. */
    if (has_alias(redactor, ALIAS_FUNCTION, text))
        return alias_of(redactor, ALIAS_FUNCTION, text);
    const char *builtin = arena_format(redactor->arena, "%s%s", builtin_prefixes[0], text);
    return has_alias(redactor, ALIAS_FUNCTION, builtin)
               ? alias_of(redactor, ALIAS_FUNCTION, builtin)
               : alias_of(redactor, ALIAS_STRING, text);
}

const char *redact_operator(struct redactor *redactor, const char *text, bool is_known) {
    /* MapReduce's "ak+" and its kin are in no table. */
    bool is_sign = strpbrk(text, "+*") && !text[strspn(text, "aksq+*")];
    return is_known || is_sign ? text : alias_of(redactor, ALIAS_OPERATOR, text);
}

const char *redact_word(struct redactor *redactor, const char *text) {
    bool is_separator = strlen(text) == 1 && strchr(" \t\n,;|*[]", *text);
    if (is_separator || is_plain_number(text) || is_vocabulary(redactor, text) ||
        opcode_is_listed(text) || name_is_generated(text) ||
        (text_starts_with(text, "codegen.") && name_is_generated(text + strlen("codegen."))))
        return text;
    if (variable_of_file(text) || has_alias(redactor, ALIAS_VARIABLE, text))
        return redact_variable(redactor, text);
    return strchr(text, '/') ? alias_of(redactor, ALIAS_PATH, text) : redact_string(redactor, text);
}
