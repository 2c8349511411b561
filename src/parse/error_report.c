/* Reads the report of a failed run: a chain of causes, each with a message of any length. */
#include "ir/error_report.h"

#include "base/text.h"
#include "base/units.h"
#include "input/prefix.h"
#include "parse/error_line.h"
#include "parse/sections.h"
#include "parse/separators.h"
#include "parse/stack_trace.h"

/* Nothing marks a message's end but an empty line, which a paste may lack. */
enum { LONGEST_MESSAGE = 500, CAUSE_LOOKAHEAD = 8 };

/* A wrapper such as the Python API prints the same failure again within so many lines. */
enum { REPETITION_REACH = 64 };

struct reader {
    struct lines *lines;
    struct arena *arena;
    struct error_report *report;
    struct error_line *parsed;
    struct writer *message; /* of the last cause */
    uint32_t message_lines;
    struct prefix margin; /* before each line of a trace, if only the trace has it */
};

static const char *report_title(const char *text) {
    static const char *const titles[] = {"An Error Occurred", "An Error Occured"};
    for (size_t at = 0; *text == 'A' && at < COUNT_OF(titles); at++) {
        if (!text_starts_with(text, titles[at]))
            continue;
        const char *rest = skip_indent(text + strlen(titles[at]));
        if (!*rest || *rest == ':')
            return titles[at];
    }
    return NULL;
}

static bool has_title(const struct line *line) {
    const char *text = skip_indent(line->text);
    return report_title(text) || (*text == 'E' && text_starts_with(text, "Exception in thread \""));
}

/* A trace starts at the logger's line that announces it, if it has one. */
static bool announces_trace(struct lines *lines) {
    return trace_head(lines, 1) && log_level(lines_peek(lines, 0)->text) &&
           !log_level(lines_peek(lines, 1)->text) && !has_title(lines_peek(lines, 1));
}

bool error_report_starts(struct lines *lines) {
    return has_title(lines_peek(lines, 0)) || trace_head(lines, 0) || announces_trace(lines);
}

static uint32_t script_line(struct excerpt digits) {
    int64_t line;
    return parse_integer(digits.text, digits.length, &line) && line > 0 && line < UINT32_MAX
               ? (uint32_t)line
               : 0;
}

static bool same_block(const struct error_block *a, const struct error_block *b) {
    return text_equal(a->kind, b->kind) && a->first_line == b->first_line &&
           a->last_line == b->last_line;
}

/* A wrapping exception repeats the message of its cause. */
static void add_block(struct reader *reader, const struct printed_block *printed) {
    struct error_report *report = reader->report;
    struct error_block block = {printed->kind.length ? excerpt_copy(reader->arena, printed->kind)
                                                     : "generic",
                                script_line(printed->first_line), script_line(printed->last_line)};
    if (!report->blocks.count || !same_block(&VEC_LAST(report->blocks), &block))
        VEC_PUSH(reader->arena, report->blocks, block);
}

/* "MATRIX" out of "·MATRIX·FP64". */
static const char *data_type_of(struct arena *arena, struct excerpt type) {
    static const char capitals[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
    if (!type.length)
        return NULL;
    const char *start = type.text + strcspn(type.text, capitals);
    return arena_copy(arena, start, strspn(start, capitals));
}

static void set_instruction(struct reader *reader, uint32_t line) {
    const struct error_line *parsed = reader->parsed;
    struct arena *arena = reader->arena;
    struct quoted_instruction instruction = {.line = line,
                                             .exec = excerpt_copy(arena, parsed->parts.exec),
                                             .opcode =
                                                 excerpt_copy(arena, parsed->fields.items[0].text)};
    for (uint32_t at = 1; at < parsed->fields.count; at++) {
        const struct printed_operand *field = &parsed->fields.items[at];
        VEC_PUSH(arena, instruction.operands,
                 (struct quoted_operand){excerpt_copy(arena, field->text),
                                         data_type_of(arena, field->data_type), field->is_literal});
    }
    reader->report->instruction = instruction;
}

/* Inner causes know the place better, so each overrides the ones before. */
static void finish_cause(struct reader *reader) {
    if (!reader->report->causes.count)
        return;
    struct error_cause *cause = &VEC_LAST(reader->report->causes);
    const struct error_line *parsed = reader->parsed;
    cause->message = respell_separators(reader->arena, writer_take(reader->message, reader->arena));
    bool is_whole = error_line_parse(reader->parsed, GOAL_MESSAGE, cause->message);
    VEC_EACH (block, parsed->blocks)
        add_block(reader, block);
    if (parsed->parts.function.length)
        reader->report->function = excerpt_copy(reader->arena, parsed->parts.function);
    if (is_whole && parsed->fields.count)
        set_instruction(reader, cause->line);
}

static void begin_cause(struct reader *reader, uint32_t line) {
    struct error_parts parts = reader->parsed->parts;
    finish_cause(reader);
    VEC_PUSH(reader->arena, reader->report->causes,
             (struct error_cause){.line = line,
                                  .exception = excerpt_copy(reader->arena, parts.exception)});
    if (parts.message.length)
        write_bytes(reader->message, parts.message.text, parts.message.length);
    reader->message_lines = 1;
}

/* A message may itself hold "word -- text". */
static bool is_next_cause(struct reader *reader, const char *text) {
    const struct error_parts *parts = &reader->parsed->parts;
    if (!error_line_parse(reader->parsed, GOAL_REPORT_LINE, text))
        return false;
    if (!reader->report->title)
        return parts->kind == ERROR_LINE_CAUSED_BY;
    const char *name = excerpt_copy(reader->parsed->arena, parts->exception);
    bool is_right_aligned = parts->exception.length && excerpt_end(parts->exception) == text + 25;
    return parts->kind == ERROR_LINE_CAUSE &&
           (!reader->report->causes.count || text_ends_with(name, "Exception") ||
            text_ends_with(name, "Error") || (is_right_aligned && *text == ' '));
}

static bool is_frame(struct reader *reader, const char *text) {
    const struct error_parts *parts = &reader->parsed->parts;
    return error_line_parse(reader->parsed, GOAL_REPORT_LINE, text) &&
           (parts->kind == ERROR_LINE_FRAME || parts->kind == ERROR_LINE_CAUSED_BY);
}

static bool ends_report(const struct line *line) {
    return !line || is_fence(line) || is_section_title(line) || has_title(line);
}

static const char *text_of(const struct reader *reader, const struct line *line) {
    uint32_t margin = prefix_match(reader->margin, line->text, SAME_WORDS);
    return line->text + (margin == NO_INDEX ? 0 : margin);
}

/* Whether the chain goes on after lines that are no part of it. In SystemDS's own report, frames
 * prove nothing: Spark quotes its executor's there, but a trace may also follow the report. */
static bool goes_on(struct reader *reader) {
    uint32_t others = 0;
    for (uint32_t ahead = 0; others <= CAUSE_LOOKAHEAD && ahead < LONGEST_MESSAGE; ahead++) {
        const struct line *line = lines_peek(reader->lines, ahead);
        if (ends_report(line))
            return false;
        if (is_next_cause(reader, text_of(reader, line)))
            return true;
        bool frame = is_frame(reader, text_of(reader, line));
        if (!reader->report->title && (frame || trace_head(reader->lines, ahead)))
            return frame;
        others += !frame;
    }
    return false;
}

/* Reads the current line, or returns false if the report ended before it. */
static bool read_line(struct reader *reader) {
    struct error_report *report = reader->report;
    const struct line *line = lines_peek(reader->lines, 0);
    const char *text = text_of(reader, line);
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
    if (joins_trace) {
        VEC_PUSH(reader->arena, cause->trace, arena_copy_text(reader->arena, text));
    } else {
        write_char(reader->message, '\n');
        write_text(reader->message, text);
    }
    return true;
}

/* Py4J writes ": " before the first line alone, and a paste may start at any cause. */
static struct prefix margin_before(struct arena *arena, const char *text, const char *head) {
    char *margin = arena_copy(arena, text, (size_t)(head - text));
    size_t length = strlen(margin);
    if (text_ends_with(margin, "Caused by: "))
        length -= strlen("Caused by: ");
    else if (text_equal(margin, ": ") || text_ends_with(margin, " : "))
        length -= strlen(": ");
    return (struct prefix){margin, (uint32_t)length};
}

static void read_first_line(struct reader *reader) {
    const struct line *line = lines_peek(reader->lines, 0);
    const char *text = skip_indent(line->text);
    reader->report->title = report_title(text);
    if (reader->report->title) {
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
        reader->margin = margin_before(reader->parsed->arena, line->text,
                                       thread && thread < text ? thread : text);
    }
    if (error_line_parse(reader->parsed, GOAL_REPORT_LINE, text) &&
        reader->parsed->parts.exception.length)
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

void parse_error_report(struct lines *lines, struct dump *dump) {
    struct arena *scratch = arena_child(dump->arena);
    struct reader reader = {.lines = lines,
                            .arena = dump->arena,
                            .report = NEW(dump->arena, struct error_report),
                            .parsed = error_line_create(scratch),
                            .message = writer_to_memory(scratch),
                            .margin = {"", 0}};
    const struct line *line = lines_peek(lines, 0);
    const char *level = has_title(line) ? NULL : log_level(line->text);
    char initial = *(level ? level : "");
    if (level && announces_trace(lines))
        line = lines_next(lines);
    struct section section = {.kind = SECTION_ERROR, .line = line->number, .error = reader.report};
    read_first_line(&reader);
    do {
        section.last_line = line->number;
        line = lines_next(lines);
    } while (!ends_report(line) && read_line(&reader));
    finish_cause(&reader);
    arena_destroy(scratch);
    if (!may_be_failure(dump, &section, initial))
        return;
    section.truncated = !reader.report->causes.count;
    if (section.truncated)
        warn_at(&dump->diagnostics, section.line, "the error report names no cause");
    dump_add(dump, section);
}
