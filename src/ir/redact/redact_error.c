/* An error's messages are free text, so they are redacted word by word. */
#include "ir/error_report.h"
#include "ir/redact/aliases.h"

#define FIELD_SEPARATOR "°"
#define TYPE_SEPARATOR "·"
#define MARKS_IN_TOKEN "./\\:@-~%+"

/* strsep() for a separator of several bytes. */
static char *cut_at(char **rest, const char *separator) {
    char *start = *rest, *end = strstr(start, separator);
    *rest = end ? end + strlen(separator) : NULL;
    if (end)
        *end = '\0';
    return start;
}

/* A listed exception, alone or in a listed package. */
static bool is_known_exception(const struct redactor *redactor, const char *name) {
    const char *dot = strrchr(name, '.'), *last = dot ? dot + 1 : name;
    for (const char *part = name; part < last; part = strchr(part, '.') + 1)
        if (!is_known_word(redactor, WORDS_OF_FRAMES, part, strcspn(part, ".")))
            return false;
    return is_known_word(redactor, WORDS_OF_EXCEPTIONS, last, strlen(last));
}

static const char *redact_token(struct redactor *redactor, const char *token) {
    if (is_known_word(redactor, WORDS_OF_MESSAGES, token, strlen(token)) ||
        is_known_exception(redactor, token))
        return token;
    return strstr(token, "::") ? redact_function_key(redactor, token)
                               : redact_word(redactor, token);
}

/* A token is a word, with the dots, slashes and colons inside it: a path or a host is one. */
static size_t token_length(const char *text) {
    size_t length = 0;
    for (size_t at = 0; is_in_word(text[at]) || (text[at] && strchr(MARKS_IN_TOKEN, text[at]));
         at++)
        if (is_in_word(text[at]))
            length = at + 1;
    return length;
}

static void write_prose(struct redactor *redactor, struct writer *out, const char *text) {
    while (*text) {
        size_t length = token_length(text);
        const char *closing = *text == '"' || *text == '\'' ? strchr(text + 1, *text) : NULL;
        if (closing) {
            const char *quoted = arena_copy(out->arena, text + 1, (size_t)(closing - text) - 1);
            write_format(out, "%c%s%c", *text, redact_word(redactor, quoted), *text);
            text = closing + 1;
        } else if (length) {
            write_text(out, redact_token(redactor, arena_copy(out->arena, text, length)));
            text += length;
        } else {
            size_t marks = strspn(text, MARKS_IN_TOKEN);
            write_bytes(out, text, marks ? marks : 1);
            text += marks ? marks : 1;
        }
    }
}

static const char *redact_operand(struct redactor *redactor, const char *text, bool is_string) {
    const char *equals = strchr(text, '=');
    if (is_string || !equals || !is_in_word(text[0]))
        return (is_string ? redact_string : redact_word)(redactor, text);
    const char *key =
        redact_word(redactor, arena_copy(redactor->arena, text, (size_t)(equals - text)));
    return arena_format(redactor->arena, "%s=%s", key, redact_word(redactor, equals + 1));
}

/* value·TYPE·VALUETYPE·isLiteral */
static void write_field(struct redactor *redactor, struct writer *out, char *field) {
    bool is_string = text_ends_with(field, "STRING" TYPE_SEPARATOR "true");
    write_text(out, redact_operand(redactor, cut_at(&field, TYPE_SEPARATOR), is_string));
    while (field)
        write_format(out, TYPE_SEPARATOR "%s",
                     redact_operand(redactor, cut_at(&field, TYPE_SEPARATOR), false));
}

/* Prose, and after its first separator the fields of a quoted instruction. */
const char *redact_message(struct redactor *redactor, const char *message) {
    struct writer *out = writer_to_memory(redactor->arena);
    char *rest = arena_copy_text(redactor->arena, message);
    write_prose(redactor, out, cut_at(&rest, FIELD_SEPARATOR));
    while (rest) {
        write_text(out, FIELD_SEPARATOR);
        write_field(redactor, out, cut_at(&rest, FIELD_SEPARATOR));
    }
    return writer_text(out);
}

/* One of SystemDS's listed frames, without the jar that a logger names after it; else NULL. */
static const char *known_frame(struct redactor *redactor, const char *line) {
    const char *at = line + strspn(line, " \t"), *end = strchr(at, ')');
    if (!end || !text_starts_with(at, "at org.apache.sys"))
        return NULL;
    at += strlen("at ");
    const char *frame = arena_copy(redactor->arena, at, (size_t)(end + 1 - at));
    bool is_known = !frame[known_words_length(redactor, WORDS_OF_FRAMES, frame)];
    return is_known ? arena_format(redactor->arena, "\tat %s", frame) : NULL;
}

static void redact_cause(struct redactor *redactor, struct error_cause *cause, bool quotes_script) {
    quotes_script |= strstr(cause->exception, "DMLScriptException") != NULL;
    cause->message = (quotes_script ? redact_string : redact_message)(redactor, cause->message);
    if (!is_known_exception(redactor, cause->exception))
        cause->exception = "Exception";
    uint32_t kept = 0;
    VEC_EACH (line, cause->trace) {
        const char *frame = known_frame(redactor, *line);
        if (frame)
            cause->trace.items[kept++] = frame;
    }
    cause->trace.count = kept;
}

void redact_error(struct redactor *redactor, struct error_report *error) {
    bool quotes_script = error_is_from_compiler(error);
    VEC_EACH (cause, error->causes)
        redact_cause(redactor, cause, quotes_script);
    if (error->thread)
        error->thread = redact_word(redactor, error->thread);
    else if (!error->title && error->causes.count && !error->causes.items->trace.count)
        error->thread = "main"; /* without frames or a title, it would not read as a trace */
    if (error->function)
        error->function = redact_function_key(redactor, error->function);
    if (!error->instruction.line)
        return;
    error->instruction.exec = redact_word(redactor, error->instruction.exec);
    error->instruction.opcode = redact_word(redactor, error->instruction.opcode);
    VEC_EACH (operand, error->instruction.operands)
        operand->text = redact_operand(redactor, operand->text,
                                       operand->is_literal && !is_plain_number(operand->text) &&
                                           !is_vocabulary(redactor, operand->text));
}
