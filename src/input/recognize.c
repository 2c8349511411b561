#include "input/recognize.h"

/* A logger names its level this early, even behind another tool's prefix. */
enum { LEVEL_REACH = 120 };

/* Past the level's name at `text`, or NULL. */
static const char *past_level(const char *text) {
    static const char *const levels[] = {"INFO",  "WARNING", "WARN",   "ERROR", "DEBUG",
                                         "TRACE", "FATAL",   "SEVERE", NULL};
    const char *after = past_any(text, levels);
    return after && strchr(" \t]:|\"", *after) ? after : NULL;
}

static bool is_clock(const char *text) {
    return is_digit(text[0]) && text[1] == ':' && is_digit(text[2]) && is_digit(text[3]) &&
           text[4] == ':' && is_digit(text[5]);
}

/* log4j's layouts put a level after a time or a thread, or first and before a class. */
const char *log_level(const char *text) {
    bool stamped = false;
    for (size_t at = 0; text[at] && at < LEVEL_REACH; at++) {
        stamped = stamped || is_clock(text + at) || (at && text[at] == ']');
        if (text[at] < 'D' || text[at] > 'W' || (at && !strchr(" \t[|\"", text[at - 1])))
            continue;
        const char *after = past_level(text + at);
        if (!after)
            continue;
        if (stamped || (at == 1 && *after == ']') || (at == 0 && *after == ':'))
            return text + at;
        after += strspn(after, " ");
        bool names_class = *after == '[' || is_digit(*after) || after[strcspn(after, " .:")] > ' ';
        return at == 0 && names_class ? text : NULL;
    }
    return NULL;
}

/* "[0.012s][info][gc] ...", or "12.345: [GC (Allocation Failure) ..." */
static bool is_jvm_log(const char *text) {
    const char *after = text + strspn(text, "0123456789.,:+-T ");
    if (past_any(after, WORD_LIST("[GC ", "[Full GC ")))
        return true;
    if (text[0] != '[' || !is_digit(text[1]))
        return false;
    after = text + 1 + strspn(text + 1, "0123456789.,:+-Tms");
    return after[0] == ']' && after[1] == '[';
}

/* The lines of an exception that a logger printed under its message. */
static bool is_stack_trace(const char *text, bool indented) {
    if (indented)
        return (text_starts_with(text, "at ") && text[3 + strcspn(text + 3, " (")] == '(') ||
               (text_starts_with(text, "... ") && is_digit(text[4]) &&
                text_ends_with(text, " more"));
    if (text_starts_with(text, "Caused by: "))
        text += strlen("Caused by: ");
    size_t length = strcspn(text, " :");
    return text[length] != ' ' && memchr(text, '.', length) &&
           ((length > 9 && text_starts_with(text + length - 9, "Exception")) ||
            (length > 5 && text_starts_with(text + length - 5, "Error")));
}

static const char *const *const log_starts = WORD_LIST(
    "SLF4J:", "SLF4J(", "log4j:", "Picked up JAVA_TOOL_OPTIONS", "Picked up _JAVA_OPTIONS",
    "NOTE: Picked up JDK_JAVA_OPTIONS", "OpenJDK 64-Bit Server VM warning",
    "Java HotSpot(TM) 64-Bit Server VM warning", "ANTLR Tool version", "ANTLR Runtime version",
    "Using Spark's default log4j profile", "Setting default log level", "To adjust logging level");

bool is_log_line(const struct line *line) {
    const char *text = skip_indent(line->text);
    /* A dump's own line may quote a log line in a literal, and a logger may print a title. */
    if (text[0] == '-' || text[0] == '(')
        return false;
    return (past_any(text, log_starts) || log_level(text) || is_jvm_log(text) ||
            is_stack_trace(text, text > line->text)) &&
           !is_section_title(line);
}

static size_t ellipsis_length(const char *text) {
    const char *after = past_any(text, WORD_LIST("…", "⋮", ". . ."));
    if (after)
        return (size_t)(after - text);
    size_t dots = strspn(text, ".");
    return dots >= 3 || (dots == 2 && !text[dots]) ? dots : 0;
}

static bool mentions_omission(const char *text) {
    static const char *const words[] = {"snip", "omitted", "truncated", "skipped", "more lines"};
    for (size_t at = 0; at < COUNT_OF(words); at++)
        if (strcasestr(text, words[at]))
            return true;
    return false;
}

bool is_elision(const struct line *line) {
    enum { LONGEST_REMARK = 80 };
    const char *text = line->text + strspn(line->text, " \t-");
    bool bracketed = *text && strchr("[(<", *text) && !is_digit(text[1]);
    bool remark = strlen(text) < LONGEST_REMARK && !strstr(text, "SCALAR");
    size_t dots = ellipsis_length(text + bracketed);
    if (!dots)
        return remark && (bracketed || *text == '[') && mentions_omission(text) &&
               strchr("])>", line->text[line->length - 1]);
    const char *rest = text + bracketed + dots;
    rest += strspn(rest, " \t.])>");
    return !*rest || (remark && (mentions_omission(rest) || *rest == '(' || strstr(rest, "...")));
}

bool is_fence(const struct line *line) {
    return past_any(skip_indent(line->text),
                    WORD_LIST("```", "~~~", "{code}", "{code:", "{noformat}", "{% highlight",
                              "{% endhighlight", "\\end{lstlisting}", "\\end{verbatim}", "</pre>",
                              "</code>", "]]></"));
}

bool is_section_title(const struct line *line) {
    /* The first anchor decides, so a title that an instruction quotes is none. */
    return find_anchor(line->text, line->length).kind == ANCHOR_TITLE;
}
