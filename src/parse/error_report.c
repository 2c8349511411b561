/* Reads the report of a failed run: a chain of causes, each with a message of any length. */
#include "parse/error_reader.h"
#include "parse/sections.h"

/* Nothing marks a message's end but an empty line, which a paste may lack. */
enum { LONGEST_MESSAGE = 500, CAUSE_LOOKAHEAD = 8 };

/* A wrapper such as the Python API prints the same failure again within so many lines. */
enum { REPETITION_REACH = 64 };

/* A message of many lines may stand between an exception and its first frame. */
enum { FRAME_LOOKAHEAD = 64 };

static bool is_class_character(char character) {
    return is_letter_or_digit(character) || character == '.' || character == '$' ||
           character == '_';
}

/* "a.b.SomeException" before a colon or the line's end. */
static const char *find_throwable(const char *text) {
    for (const char *at = text; (at = strchr(at, 'E')); at++) {
        if (at[1] != 'x' && at[1] != 'r')
            continue;
        const char *start = at, *end = past_any(at, WORD_LIST("Exception", "Error"));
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
    const char *rest =
        name ? past_any(name, WORD_LIST("org.apache.sysds.", "org.apache.sysml.")) : NULL;
    return rest && !text_starts_with(rest, "test.");
}

/* The exception's class in the line `ahead`, if a Java stack trace starts there; else NULL. */
static const char *trace_head(struct lines *lines, uint32_t ahead) {
    const struct line *line = lines_peek(lines, ahead);
    const char *head = line ? find_throwable(line->text) : NULL;
    if (!head || strstr(line->text, "Suppressed: "))
        return NULL;
    bool is_alone = names_systemds(head) && head - line->text <= (ptrdiff_t)strlen("Caused by: ");
    for (uint32_t next = ahead + 1; !is_alone && next <= ahead + FRAME_LOOKAHEAD; next++) {
        line = lines_peek(lines, next);
        if (line && holds_frame(line->text))
            return head;
        if (!line || log_level(line->text) || is_section_title(line) ||
            (find_throwable(line->text) && !strstr(line->text, "Caused by: ")))
            break;
    }
    return is_alone ? head : NULL;
}

static bool trace_passes_through_systemds(const struct error_report *trace) {
    VEC_EACH (cause, trace->causes) {
        if (names_systemds(cause->exception) || names_systemds(cause->message))
            return true;
        VEC_EACH (frame, cause->trace)
            if (names_systemds(*frame))
                return true;
    }
    return false;
}

/* Whether it is one of the exceptions that end a script, and not one that SystemDS may catch. */
static bool trace_left_the_script(const struct error_report *trace) {
    VEC_EACH (cause, trace->causes)
        if (text_is_among(exception_short_name(cause),
                          "DMLException DMLScriptException MLContextException"))
            return true;
    return trace->blocks.count || error_is_from_compiler(trace);
}

/* Its end, if the text starts with SystemDS's title; else NULL. */
static const char *past_title(const char *text) {
    const char *end = past_any(text, WORD_LIST("An Error Occurred", "An Error Occured"));
    return end && strchr(":", *skip_indent(end)) ? end : NULL;
}

static bool has_title(const struct line *line) {
    const char *text = skip_indent(line->text);
    return *text == 'A' ? past_title(text) != NULL
                        : text_starts_with(text, "Exception in thread \"");
}

/* A trace starts at the logger's line that announces it, if it has one. */
static bool announces_trace(struct lines *lines) {
    return trace_head(lines, 1) && log_level(lines_peek(lines, 0)->text) &&
           !log_level(lines_peek(lines, 1)->text) && !has_title(lines_peek(lines, 1));
}

bool error_report_starts(struct lines *lines) {
    return has_title(lines_peek(lines, 0)) || trace_head(lines, 0) || announces_trace(lines);
}

static uint32_t script_line(struct span digits) {
    int64_t line;
    bool is_read = parse_integer(digits.text, digits.length, &line);
    return is_read && line > 0 && line < UINT32_MAX ? (uint32_t)line : 0;
}

/* A wrapping exception repeats the message of its cause. */
void error_add_block(struct error_reader *reader, struct span kind, struct span first,
                     struct span last) {
    struct error_block block = {kind.length ? span_copy(reader->arena, kind) : "generic",
                                script_line(first), script_line(last)};
    const struct error_block *outer =
        reader->report->blocks.count ? &VEC_LAST(reader->report->blocks) : NULL;
    if (!outer || !text_equal(outer->kind, block.kind) || outer->first_line != block.first_line ||
        outer->last_line != block.last_line)
        VEC_PUSH(reader->arena, reader->report->blocks, block);
}

void error_add_field(struct error_reader *reader, struct span text, struct span type,
                     bool is_literal) {
    struct quoted_instruction *instruction = &reader->parts.instruction;
    struct quoted_operand operand = {span_copy(reader->arena, text), NULL, is_literal};
    if (type.length) { /* "MATRIX" out of "·MATRIX·FP64" */
        const char *start = strpbrk(type.text, CAPITAL_LETTERS);
        operand.data_type = arena_copy(reader->arena, start, strspn(start, CAPITAL_LETTERS));
    }
    if (instruction->opcode)
        VEC_PUSH(reader->arena, instruction->operands, operand);
    else
        instruction->opcode = operand.text;
}

/* Inner causes know the place better, so each overrides the ones before. */
static void finish_cause(struct error_reader *reader) {
    if (!reader->report->causes.count)
        return;
    struct error_cause *cause = &VEC_LAST(reader->report->causes);
    cause->message = respell_separators(reader->arena, writer_take(reader->message, reader->arena));
    if (error_line_parse(reader, GOAL_MESSAGE, cause->message) &&
        reader->parts.instruction.opcode) {
        reader->report->instruction = reader->parts.instruction;
        reader->report->instruction.line = cause->line;
    }
}

static void begin_cause(struct error_reader *reader, uint32_t line) {
    struct error_parts parts = reader->parts;
    finish_cause(reader);
    VEC_PUSH(reader->arena, reader->report->causes,
             (struct error_cause){line, span_copy(reader->arena, parts.exception)});
    if (parts.message.length)
        write_bytes(reader->message, parts.message.text, parts.message.length);
    reader->message_lines = 1;
}

/* A message may itself hold "word -- text". */
static bool is_next_cause(struct error_reader *reader, const char *text) {
    const struct error_parts *parts = &reader->parts;
    if (!error_line_parse(reader, GOAL_REPORT_LINE, text))
        return false;
    if (!reader->report->title)
        return parts->kind == ERROR_LINE_CAUSED_BY;
    const char *name = span_copy(reader->scratch, parts->exception);
    bool is_right_aligned = parts->exception.length && span_end(parts->exception) == text + 25;
    return parts->kind == ERROR_LINE_CAUSE &&
           (!reader->report->causes.count || text_ends_with(name, "Exception") ||
            text_ends_with(name, "Error") || (is_right_aligned && *text == ' '));
}

static bool is_frame(struct error_reader *reader, const char *text) {
    const struct error_parts *parts = &reader->parts;
    return error_line_parse(reader, GOAL_REPORT_LINE, text) &&
           (parts->kind == ERROR_LINE_FRAME || parts->kind == ERROR_LINE_CAUSED_BY);
}

static bool ends_report(const struct line *line) {
    return !line || is_fence(line) || is_section_title(line) || has_title(line);
}

/* Whether the chain goes on after lines that are no part of it. In SystemDS's own report, frames
 * prove nothing: Spark quotes its executor's there, but a trace may also follow the report. */
static bool goes_on(struct error_reader *reader) {
    uint32_t others = 0;
    for (uint32_t ahead = 0; others <= CAUSE_LOOKAHEAD && ahead < LONGEST_MESSAGE; ahead++) {
        const struct line *line = lines_peek(reader->lines, ahead);
        if (ends_report(line))
            return false;
        const char *text = past_prefix(reader->margin, line->text);
        if (is_next_cause(reader, text))
            return true;
        bool frame = is_frame(reader, text);
        if (!reader->report->title && (frame || trace_head(reader->lines, ahead)))
            return frame;
        others += !frame;
    }
    return false;
}

/* Reads the current line, or returns false if the report ended before it. */
static bool read_line(struct error_reader *reader) {
    struct error_report *report = reader->report;
    const struct line *line = lines_peek(reader->lines, 0);
    const char *text = past_prefix(reader->margin, line->text);
    if (is_next_cause(reader, text)) {
        begin_cause(reader, line->number);
        return true;
    }
    bool is_trace = is_frame(reader, text), is_empty = !*skip_indent(text);
    bool is_log = !is_trace && is_log_line(line);
    if (!report->causes.count || is_log)
        return (is_log || is_empty) && goes_on(reader);
    struct error_cause *cause = &VEC_LAST(report->causes);
    bool joins_trace = is_trace || cause->trace.count;
    if (!is_trace && (is_empty || joins_trace) && !goes_on(reader))
        return false;
    if (!is_trace &&
        (reader->message_lines++ == LONGEST_MESSAGE || statistics_starts(reader->lines)))
        return false;
    if (joins_trace)
        VEC_PUSH(reader->arena, cause->trace, arena_copy_text(reader->arena, text));
    else
        write_format(reader->message, "\n%s", text);
    return true;
}

/* Py4J writes ": " before the first line alone, and a paste may start at any cause. */
static struct span margin_before(struct arena *arena, const char *text, const char *head) {
    char *margin = arena_copy(arena, text, (size_t)(head - text));
    size_t length = strlen(margin);
    if (text_ends_with(margin, "Caused by: "))
        length -= strlen("Caused by: ");
    else if (text_equal(margin, ": ") || text_ends_with(margin, " : "))
        length -= strlen(": ");
    return (struct span){margin, length};
}

static void read_first_line(struct error_reader *reader) {
    const struct line *line = lines_peek(reader->lines, 0);
    const char *text = skip_indent(line->text);
    if (past_title(text)) {
        reader->report->title = span_copy(reader->arena, span_between(text, past_title(text)));
        /* A paste may have joined the first cause to the title. */
        const char *colon = strchr(text, ':');
        if (colon && is_next_cause(reader, colon + 1))
            begin_cause(reader, line->number);
        return;
    }
    if (has_title(line)) {
        const char *thread = strchr(text, '"') + 1;
        reader->report->thread = arena_copy(reader->arena, thread, strcspn(thread, "\""));
    } else {
        text = trace_head(reader->lines, 0);
        const char *thread = strstr(line->text, "Exception in thread \"");
        reader->margin =
            margin_before(reader->scratch, line->text, thread && thread < text ? thread : text);
    }
    if (error_line_parse(reader, GOAL_REPORT_LINE, text) && reader->parts.exception.length)
        begin_cause(reader, line->number);
}

static bool repeats_last_section(const struct dump *dump, const struct section *section) {
    const struct section *last = dump->sections.count ? &VEC_LAST(dump->sections) : NULL;
    return last && last->kind == SECTION_ERROR && !last->error->may_be_survived &&
           last->error->causes.count && section->line - last->last_line <= REPETITION_REACH &&
           text_equal(error_last_cause(last->error)->message,
                      error_last_cause(section->error)->message);
}

/* `level` is the initial of the logger's line that announced it, or 0. */
static bool may_be_failure(const struct dump *dump, const struct section *section, char level) {
    struct error_report *report = section->error;
    /* A JVM that is out of memory may print no frames. */
    if (report->title ||
        (report->thread && (!report->causes.count || !report->causes.items->trace.count)))
        return true;
    if (!trace_passes_through_systemds(report) || repeats_last_section(dump, section))
        return false;
    bool has_left = report->thread || trace_left_the_script(report);
    report->may_be_survived = (level || !has_left) && !error_is_from_compiler(report);
    return has_left || !level || strchr("EFS", level);
}

void parse_error_report(struct lines *lines, struct dump *dump, struct arena *scratch) {
    struct error_report *report = NEW(dump->arena, struct error_report);
    struct error_reader reader = {lines, dump->arena, scratch, report, .margin.text = ""};
    reader.message = writer_to_memory(scratch);
    reader.scanned.copy = writer_to_memory(scratch);
    const struct line *line = lines_peek(lines, 0);
    const char *level = has_title(line) ? NULL : log_level(line->text);
    char initial = *(level ? level : "");
    if (level && announces_trace(lines))
        line = lines_next(lines);
    struct section section = {.kind = SECTION_ERROR, .line = line->number, .error = report};
    read_first_line(&reader);
    do {
        section.last_line = line->number;
        line = lines_next(lines);
    } while (!ends_report(line) && read_line(&reader));
    finish_cause(&reader);
    if (!may_be_failure(dump, &section, initial))
        return;
    section.truncated = !report->causes.count;
    if (section.truncated)
        warn_at(&dump->diagnostics, section.line, "the error report names no cause");
    dump_add(dump, section);
}
