#include "systemds/names.h"

const char *const builtin_prefixes[] = {"m_", "s_", NULL};

bool name_is_generated(const char *name) {
    static const char *const prefixes[] = {"_mVar",   "_Var",       "_fVar",           "_sbcvar",
                                           "_funvar", "parsertemp", "pREADparsertemp", "TMP"};
    if (name[0] != '_' && name[0] != 'p' && name[0] != 'T')
        return false;
    for (size_t at = 0; at < COUNT_OF(prefixes); at++) {
        if (name[1] != prefixes[at][1] || !text_starts_with(name, prefixes[at]))
            continue;
        const char *number = name + strlen(prefixes[at]);
        return *number && !number[strspn(number, "0123456789")];
    }
    return false;
}

const char *variable_of_file(const char *name) {
    return text_starts_with(name, FILE_VARIABLE_PREFIX) ? name + strlen(FILE_VARIABLE_PREFIX)
                                                        : NULL;
}

const char *name_before_inlining(const char *name) {
    while (is_digit(*name) && strchr(name, '_'))
        name = strchr(name, '_') + 1;
    return name;
}

const char *variable_in_script(const char *name) {
    name = name_before_inlining(variable_of_file(name) ? variable_of_file(name) : name);
    return !*name || name_is_generated(name) ? NULL : name;
}

bool key_is_builtin(const char *key) {
    return text_starts_with(key, BUILTIN_NAMESPACE "::");
}

bool key_is_plain(const char *key) {
    return key_is_builtin(key) || text_starts_with(key, DEFAULT_NAMESPACE "::");
}

const char *builtin_name(const char *name) {
    for (const char *const *prefix = builtin_prefixes; *prefix; prefix++)
        if (text_starts_with(name, *prefix))
            return name + strlen(*prefix);
    return name;
}

const char *name_of_key(const char *key) {
    const char *name = key;
    for (const char *colons; (colons = strstr(name, "::"));)
        name = colons + 2;
    return key_is_builtin(key) ? builtin_name(name) : name;
}
