/* --redact for our own messages, which people post along with the answer. */
#include "cli/file_guard.h"
#include "ir/redact/redact.h"

static bool ends_word(const char *text) {
    return !*text || strchr(" '\"),;:", *text) || (*text == '.' && (!text[1] || text[1] == ' '));
}

static void prefer_longer(const char *text, const char *name, const char **best) {
    if (name && *name && (!*best || strlen(name) > strlen(*best)) && !text_equal(name, "-") &&
        text_starts_with(text, name) &&
        (ends_word(text + strlen(name)) || text[strlen(name)] == '/'))
        *best = name;
}

/* The longest file name that the text starts with, or NULL. */
static const char *file_at(const struct invocation *invocation, string_vec files,
                           const char *text) {
    const char *best = NULL;
    VEC_EACH (file, invocation->files)
        prefer_longer(text, *file, &best);
    VEC_EACH (option, invocation->options)
        if (option->value &&
            (text_equal(option->spec->value, "FILE") || text_equal(option->spec->value, "DIR")))
            prefer_longer(text, option->value, &best);
    VEC_EACH (file, files)
        prefer_longer(text, *file, &best);
    return best;
}

/* Of a path, of a name in quotes or of a lineage patch at the start of `text`; else 0. */
static size_t private_length(const char *text) {
    const char *closing = *text == '\'' || *text == '"' ? strchr(text + 1, *text) : NULL;
    if (closing)
        return (size_t)(closing + 1 - text);
    size_t length = 0;
    while (!ends_word(text + length))
        length++;
    return memchr(text, '/', length) || text_starts_with(text, "patch_") ? length : 0;
}

/* What follows the place in "fit.dml:3: ...", or NULL. A command that takes only scripts takes
 * them under any name, and so do they source each other. */
static const char *after_script(const struct invocation *invocation, const char *text) {
    const char *location = strcasestr(text, ".dml:"), *colon = strchr(text, ':');
    if (location)
        return location + strlen(".dml");
    if (!invocation->command->takes_only_scripts || !colon || !invocation->files.count)
        return NULL;
    const char *script = *invocation->files.items;
    if (text_starts_with(text, script) && text[strlen(script)] == ':')
        return text + strlen(script);
    return is_digit(colon[1]) ? colon : NULL;
}

/* A script that was compiled goes by its new name, so its warnings are harmless. */
static bool is_from_compiler(const struct invocation *invocation, const char *text) {
    const char *const *ours =
        WORD_LIST("warning: ", "note: ", "cannot open: ", "SystemDS has no plan after ",
                  "SystemDS was stopped ", "Java ended with status ", "nothing was measured");
    const char *rest = after_script(invocation, text);
    return rest && !past_any(rest + strspn(rest, ":0123456789 "), ours);
}

const char *cli_redact_message(const struct invocation *invocation, const char *text) {
    static const char quotes_warning[] = "nothing could be read";
    if (!invocation->redactor)
        return text;
    if (is_from_compiler(invocation, text))
        return "a script cannot be compiled; the cause quotes it, so run without --redact to see "
               "it";
    struct writer *out = writer_to_memory(invocation->arena);
    string_vec files = guarded_paths(invocation);
    for (const char *start = text; *text;) {
        bool starts_word = text == start || strchr(" (", text[-1]);
        const char *file = starts_word ? file_at(invocation, files, text) : NULL;
        size_t length = file ? strlen(file) : starts_word ? private_length(text) : 0;
        if (file) {
            write_text(out, redact_input_name(invocation->redactor, file));
            if (text[length] == '/') /* a file in that folder, up to the message's own colon */
                length += strcspn(text + length, ":");
        } else if (length) {
            write_text(out, "…");
        } else if (text_starts_with(text, quotes_warning)) {
            write_text(out, quotes_warning);
            break;
        } else {
            write_char(out, *text++);
        }
        text += length;
    }
    return writer_text(out);
}
