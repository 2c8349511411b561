/* An error's messages are free text, so they are redacted word by word. */
#include "base/text.h"
#include "ir/error_report.h"
#include "ir/redact/aliases.h"

#define FIELD_SEPARATOR "°"
#define TYPE_SEPARATOR "·"

static bool is_in_word(char character) {
    return is_letter_or_digit(character) || character == '_' || (unsigned char)character >= 0x80;
}

/* A listed exception, alone or in a listed package. */
static bool is_known_exception(const struct redactor *redactor, const char *name) {
    const char *dot = strrchr(name, '.'), *last = dot ? dot + 1 : name;
    for (const char *part = name; part < last; part = strchr(part, '.') + 1)
        if (!is_known_word(&redactor->words, WORDS_OF_FRAMES, part, strcspn(part, ".")))
            return false;
    return is_known_word(&redactor->words, WORDS_OF_EXCEPTIONS, last, strlen(last));
}

static const char *redact_token(struct redactor *redactor, const char *token) {
    if (is_known_word(&redactor->words, WORDS_OF_MESSAGES, token, strlen(token)) ||
        is_known_exception(redactor, token))
        return token;
    return strstr(token, "::") ? redact_function_key(redactor, token)
                               : redact_word(redactor, token);
}

/* A token is a word, with the dots, slashes and colons inside it: a path or a host is one. */
static size_t token_length(const char *text) {
    size_t length = 0;
    for (size_t at = 0; is_in_word(text[at]) || (text[at] && strchr("./\\:@-~%+", text[at])); at++)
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
            size_t marks = strspn(text, "./\\:@-~%+");
            write_bytes(out, text, marks ? marks : 1);
            text += marks ? marks : 1;
        }
    }
}

static const char *redact_operand(struct redactor *redactor, const char *text, bool is_string) {
    const char *equals = is_string ? NULL : strchr(text, '=');
    if (!equals || equals == text || !is_in_word(text[0]))
        return is_string ? redact_string(redactor, text) : redact_word(redactor, text);
    const char *key =
        redact_word(redactor, arena_copy(redactor->arena, text, (size_t)(equals - text)));
    return arena_format(redactor->arena, "%s=%s", key, redact_word(redactor, equals + 1));
}

/* value·TYPE·VALUETYPE·isLiteral */
static void write_field(struct redactor *redactor, struct writer *out, char *field) {
    bool is_string = text_ends_with(field, "STRING" TYPE_SEPARATOR "true");
    for (char *part = field, *next; part; part = next) {
        if ((next = strstr(part, TYPE_SEPARATOR))) {
            *next = '\0';
            next += strlen(TYPE_SEPARATOR);
        }
        write_text(out, redact_operand(redactor, part, is_string && part == field));
        write_text(out, next ? TYPE_SEPARATOR : "");
    }
}

/* Prose, and after its first separator the fields of a quoted instruction. */
const char *redact_message(struct redactor *redactor, const char *message) {
    struct writer *out = writer_to_memory(redactor->arena);
    char *copy = arena_copy_text(redactor->arena, message);
    for (char *field = copy, *next; field; field = next) {
        if ((next = strstr(field, FIELD_SEPARATOR))) {
            *next = '\0';
            next += strlen(FIELD_SEPARATOR);
        }
        if (field == copy)
            write_prose(redactor, out, field);
        else
            write_field(redactor, out, field);
        write_text(out, next ? FIELD_SEPARATOR : "");
    }
    return writer_text(out);
}

/* One of SystemDS's listed frames, without the jar that a logger names after it; else NULL. */
static const char *known_frame(struct redactor *redactor, const char *line) {
    const char *at = line + strspn(line, " \t"), *end = strchr(at, ')');
    if (!end || !text_starts_with(at, "at org.apache.sys"))
        return NULL;
    const char *frame =
        arena_copy(redactor->arena, at + strlen("at "), (size_t)(end + 1 - at) - strlen("at "));
    return frame[known_words_length(&redactor->words, WORDS_OF_FRAMES, frame)]
               ? NULL
               : arena_format(redactor->arena, "\tat %s", frame);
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
