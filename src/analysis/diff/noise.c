/* Which parts of a plan's text mean nothing. */
#include "analysis/diff/canonical.h"
#include "base/hash.h"

enum { MOST_DIRECTORIES = 16 };

struct counter name_counter(const char *name) {
    size_t start = variable_of_file(name) ? strlen(FILE_VARIABLE_PREFIX) : 0;
    size_t inlined = strspn(name + start, DECIMAL_DIGITS);
    if (inlined && name[start + inlined] == '_' && !strchr(name, '/'))
        return (struct counter){start, inlined};
    const char *number = past_any(
        name + start, WORD_LIST("_mVar", "_fVar", "_Var", "_sbcvar", "_funvar", "parsertemp"));
    if (!number || number[strspn(number, DECIMAL_DIGITS)])
        return (struct counter){0};
    return (struct counter){(size_t)(number - name), strlen(number)};
}

struct counter class_counter(const char *word) {
    const char *found = strstr(word, "TMP");
    if (!found)
        return (struct counter){0};
    size_t start = (size_t)(found - word) + strlen("TMP");
    return (struct counter){start, strspn(word + start, DECIMAL_DIGITS)};
}

bool is_scratch_path(const char *word) {
    const char *process = strstr(word, "/_p");
    return process && is_digit(process[strlen("/_p")]);
}

bool option_is_volatile(const struct plan *plan, const struct operation *op,
                        const struct operand *option) {
    if (op_hop(plan, op) || option->key)
        return false;
    const char *text = plan_text(plan, option->name);
    if (op_class_of(op) == OP_NEURAL)
        return is_digit(*text) && strchr(text, '.');
    return op_info(op)->layout == LAYOUT_COMPRESSION;
}

static char *without(struct arena *arena, const char *text, struct counter counter) {
    return arena_format(arena, "%.*s%s", (int)counter.start, text,
                        text + counter.start + counter.length);
}

const char *canonical_opcode(struct arena *arena, const char *opcode) {
    char *lower = without(arena, opcode, class_counter(opcode));
    for (char *at = lower; *at; at++)
        if (*at >= 'A' && *at <= 'Z')
            *at = (char)(*at - 'A' + 'a');
    return current_opcode(arena, lower);
}

const char *canonical_word(struct arena *arena, const char *word) {
    if (is_scratch_path(word))
        return "null"; /* as later releases print rand's directory */
    struct counter counter = name_counter(word);
    if (!counter.length)
        counter = class_counter(word);
    if (counter.length)
        return without(arena, word, counter);
    size_t whole = strspn(word, "-" DECIMAL_DIGITS);
    if (whole && text_equal(word + whole, ".0"))
        return arena_copy(arena, word, whole);
    return text_equal(word, "textcell")      ? "text"
           : text_equal(word, "binaryblock") ? "binary"
                                             : word;
}

const char *canonical_value_type(const char *type) {
    return text_equal(type, "DOUBLE") ? "FP64" : text_equal(type, "INT") ? "INT64" : type;
}

uint64_t function_key_hash(const char *key) {
    return hash_text(key_is_plain(key) ? strchr(key, ':') : key);
}

/* The end of `key` that starts one directory before `tail`. */
static const char *longer_tail(const char *key, const char *tail) {
    tail -= tail > key;
    while (tail > key && tail[-1] != '/' && tail[-1] != '\\')
        tail--;
    return tail;
}

const char **canonical_function_keys(struct arena *arena, const struct plan *plan) {
    uint32_t count = plan->functions.count;
    const char **keys = NEW_ARRAY(arena, const char *, count);
    struct arena *scratch = arena_child(arena);
    for (uint32_t at = 0; at < count; at++) {
        const char *key = plan_text(plan, plan->functions.items[at].key);
        keys[at] = longer_tail(key, key + strlen(key));
    }
    bool clashes = true;
    for (unsigned round = 0; clashes && round < MOST_DIRECTORIES; round++) {
        struct map owners = {.arena = scratch}; /* a full key, or 0 once two share the tail */
        for (uint32_t at = 0; at < count; at++) {
            uint64_t tail = hash_text(keys[at]);
            symbol owner = map_get(&owners, tail), key = plan->functions.items[at].key;
            map_put(&owners, tail, owner == NO_INDEX || owner == key ? key : 0);
        }
        clashes = false;
        for (uint32_t at = 0; at < count; at++) {
            if (map_get(&owners, hash_text(keys[at])) != 0)
                continue;
            keys[at] = longer_tail(plan_text(plan, plan->functions.items[at].key), keys[at]);
            clashes = true;
        }
        arena_reset(scratch);
    }
    arena_destroy(scratch);
    return keys;
}
