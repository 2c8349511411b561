#include "parse/stack_trace.h"

#include "base/text.h"

/* A message of many lines may stand between an exception and its first frame. */
enum { LONGEST_MESSAGE = 64 };

static bool is_class_character(char character) {
    return is_letter_or_digit(character) || character == '.' || character == '$' ||
           character == '_';
}

/* "a.b.SomeException" before a colon or the line's end. */
static const char *find_throwable(const char *text) {
    for (const char *at = text; (at = strchr(at, 'E')); at++) {
        if (at[1] != 'x' && at[1] != 'r')
            continue;
        const char *start = at, *end = text_starts_with(at, "Exception") ? at + strlen("Exception")
                                       : text_starts_with(at, "Error")   ? at + strlen("Error")
                                                                         : NULL;
        if (!end || (*end != ':' && end[strspn(end, " ")]))
            continue;
        while (start > text && is_class_character(start[-1]))
            start--;
        if (*start >= 'a' && *start <= 'z' && memchr(start, '.', (size_t)(at - start)))
            return start;
    }
    return NULL;
}

/* Behind any prefix. */
static bool holds_frame(const char *text) {
    for (const char *at = text; (at = strstr(at, "at ")); at++) {
        size_t length = strcspn(at + 3, " (");
        if ((at == text || !is_letter_or_digit(at[-1])) && at[3 + length] == '(' &&
            memchr(at + 3, '.', length))
            return true;
    }
    return false;
}

/* Its tests are no part of it. */
static bool names_systemds(const char *text) {
    const char *name = strstr(text, "org.apache.sys");
    name = name ? name + strlen("org.apache.sys") : "";
    return (text_starts_with(name, "ds.") || text_starts_with(name, "ml.")) &&
           !text_starts_with(name + 3, "test.");
}

const char *trace_head(struct lines *lines, uint32_t ahead) {
    const struct line *line = lines_peek(lines, ahead);
    const char *head = line ? find_throwable(line->text) : NULL;
    if (!head || strstr(line->text, "Suppressed: "))
        return NULL;
    bool is_alone = names_systemds(head) && head - line->text <= (ptrdiff_t)strlen("Caused by: ");
    for (uint32_t next = ahead + 1; !is_alone && next <= ahead + LONGEST_MESSAGE; next++) {
        line = lines_peek(lines, next);
        if (line && holds_frame(line->text))
            return head;
        if (!line || log_level(line->text) || is_section_title(line) ||
            (find_throwable(line->text) && !strstr(line->text, "Caused by: ")))
            break;
    }
    return is_alone ? head : NULL;
}

bool trace_passes_through_systemds(const struct error_report *trace) {
    VEC_EACH (cause, trace->causes) {
        if (names_systemds(cause->exception) || names_systemds(cause->message))
            return true;
        VEC_EACH (frame, cause->trace)
            if (names_systemds(*frame))
                return true;
    }
    return false;
}

bool trace_left_the_script(const struct error_report *trace) {
    static const char *const names[] = {"DMLException", "DMLScriptException", "MLContextException"};
    VEC_EACH (cause, trace->causes)
        for (size_t at = 0; at < COUNT_OF(names); at++)
            if (text_equal(exception_short_name(cause), names[at]))
                return true;
    return trace->blocks.count || error_is_from_compiler(trace);
}
