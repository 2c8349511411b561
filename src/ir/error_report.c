#include "ir/error_report.h"

enum { LONGEST_CAUSE = 160, EXCEPTION_WIDTH = 25 };

const struct error_cause *error_last_cause(const struct error_report *error) {
    return error->causes.count ? &VEC_LAST(error->causes) : NULL;
}

const char *exception_short_name(const struct error_cause *cause) {
    const char *dot = strrchr(cause->exception, '.');
    return dot && dot[1] ? dot + 1 : cause->exception;
}

/* Without the dashed rules that frame parse errors. */
static const char *on_one_line(struct arena *arena, const char *message) {
    struct writer *out = writer_to_memory(arena);
    while (*(message += strspn(message, " \t\n"))) {
        size_t length = strcspn(message, "\n");
        if (strspn(message, "-") < length) {
            write_text(out, out->length ? " " : "");
            write_bytes(out, message, length);
            while (strchr(" \t", out->buffer[out->length - 1]))
                out->length--;
        }
        message += length;
    }
    return writer_text(out);
}

const char *error_cause_text(struct arena *arena, const struct error_report *error) {
    const struct error_cause *cause = error_last_cause(error);
    if (!cause)
        return "the report names no cause";
    const char *message = on_one_line(arena, cause->message);
    if (!*message || text_equal(message, "null"))
        return exception_short_name(cause);
    /* "Java heap space" or "7" means little without its exception. */
    if (text_starts_with(cause->exception, "java.") || text_ends_with(cause->exception, "Error") ||
        !strchr(message, ' '))
        message = arena_format(arena, "%s: %s", exception_short_name(cause), message);
    return text_shorten(arena, message, LONGEST_CAUSE);
}

bool error_is_from_compiler(const struct error_report *error) {
    VEC_EACH (cause, error->causes) {
        const char *name = exception_short_name(cause);
        if (text_equal(name, "ParseException") || text_equal(name, "LanguageException"))
            return !error->blocks.count;
        if (text_equal(name, "DMLRuntimeException"))
            break;
    }
    return false;
}

void write_raw_error_report(struct writer *out, const struct error_report *error) {
    if (error->title)
        write_format(out, "%s : \n", error->title);
    else if (error->thread)
        write_format(out, "Exception in thread \"%s\"%s", error->thread,
                     error->causes.count ? " " : "\n");
    VEC_EACH (cause, error->causes) {
        if (error->title)
            write_format(out, "%*s -- %s\n", EXCEPTION_WIDTH, cause->exception, cause->message);
        else
            write_format(out, "%s%s%s%s\n",
                         cause == error->causes.items ? "" : "Caused by: ", cause->exception,
                         *cause->message ? ": " : "", cause->message);
        VEC_EACH (frame, cause->trace)
            write_format(out, "%s\n", *frame);
    }
    write_char(out, '\n');
}
