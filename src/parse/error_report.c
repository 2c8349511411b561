/* Reads the report of a failed run: a chain of causes, each with a message of any length. */
#include "ir/error_report.h"

#include "base/text.h"
#include "base/units.h"
#include "input/recognize.h"
#include "parse/error_line.h"
#include "parse/sections.h"

/* Nothing marks a message's end but an empty line, which a paste may lack. */
enum { LONGEST_MESSAGE = 500, CAUSE_LOOKAHEAD = 8 };

struct reader {
    struct lines *lines;
    struct arena *arena;
    struct error_report *report;
    struct error_line *parsed;
    struct writer *message; /* of the last cause */
    uint32_t message_lines;
    bool is_double_spaced; /* by a paste: SystemDS prints no empty line after its title */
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

bool error_report_starts(struct lines *lines) {
    const char *text = skip_indent(lines_peek(lines, 0)->text);
    return report_title(text) || (*text == 'E' && text_starts_with(text, "Exception in thread \""));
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
    cause->message = writer_take(reader->message, reader->arena);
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
    const char *text = line ? skip_indent(line->text) : NULL;
    return !line || is_fence(line) || is_section_title(line) || report_title(text) ||
           text_starts_with(text, "Exception in thread \"");
}

/* Whether the chain goes on after an empty line or a log line. */
static bool goes_on(struct reader *reader) {
    for (uint32_t ahead = 1; ahead <= CAUSE_LOOKAHEAD; ahead++) {
        const struct line *line = lines_peek(reader->lines, ahead);
        if (ends_report(line))
            return false;
        if (is_next_cause(reader, line->text) || is_frame(reader, line->text))
            return true;
    }
    return false;
}

static bool is_lone_empty_line(struct lines *lines, uint32_t ahead) {
    const struct line *line = lines_peek(lines, ahead), *next = lines_peek(lines, ahead + 1);
    return next && !*skip_indent(line->text) && *skip_indent(next->text) && !ends_report(next);
}

/* Reads the current line, or returns false if the report ended before it. */
static bool read_line(struct reader *reader) {
    struct error_report *report = reader->report;
    if (reader->is_double_spaced && is_lone_empty_line(reader->lines, 0))
        return true;
    const struct line *line = lines_peek(reader->lines, 0);
    if (is_next_cause(reader, line->text)) {
        begin_cause(reader, line->number);
        return true;
    }
    bool is_trace = is_frame(reader, line->text);
    bool is_log = !is_trace && is_log_line(line), is_empty = !*skip_indent(line->text);
    if (!report->causes.count || is_log)
        return (is_log || is_empty) && goes_on(reader);
    struct error_cause *cause = &VEC_LAST(report->causes);
    /* In SystemDS's own report, a trace is part of a message: Spark quotes its executor's. */
    bool joins_trace = !report->title && (is_trace || cause->trace.count);
    if (!is_trace && (is_empty || joins_trace) && !goes_on(reader))
        return false;
    if (!is_trace &&
        (reader->message_lines++ == LONGEST_MESSAGE || statistics_starts(reader->lines)))
        return false;
    line = lines_peek(reader->lines, 0);
    if (joins_trace) {
        VEC_PUSH(reader->arena, cause->trace, arena_copy(reader->arena, line->text, line->length));
    } else {
        write_char(reader->message, '\n');
        write_text(reader->message, line->text);
    }
    return true;
}

static void read_first_line(struct reader *reader, const struct line *line) {
    const struct error_parts *parts = &reader->parsed->parts;
    const char *text = skip_indent(line->text);
    reader->report->title = report_title(text);
    if (reader->report->title) {
        /* A paste may have joined the first cause to the title. */
        const char *colon = strchr(text, ':');
        if (colon && is_next_cause(reader, colon + 1))
            begin_cause(reader, line->number);
        return;
    }
    const char *thread = strchr(text, '"') + 1;
    reader->report->thread = arena_copy(reader->arena, thread, strcspn(thread, "\""));
    if (error_line_parse(reader->parsed, GOAL_REPORT_LINE, text) && parts->exception.length)
        begin_cause(reader, line->number);
}

void parse_error_report(struct lines *lines, struct dump *dump) {
    struct arena *scratch = arena_child(dump->arena);
    struct reader reader = {.lines = lines,
                            .arena = dump->arena,
                            .report = NEW(dump->arena, struct error_report),
                            .parsed = error_line_create(scratch),
                            .message = writer_to_memory(scratch)};
    const struct line *line = lines_peek(lines, 0);
    struct section section = {.kind = SECTION_ERROR, .line = line->number, .error = reader.report};
    read_first_line(&reader, line);
    reader.is_double_spaced = reader.report->title && is_lone_empty_line(lines, 1);
    uint32_t number = section.line;
    do {
        section.last_line = number;
        lines_advance(lines);
        line = lines_peek(lines, 0);
        number = line ? line->number : 0;
    } while (!ends_report(line) && read_line(&reader));
    finish_cause(&reader);
    arena_destroy(scratch);
    section.truncated = !reader.report->causes.count;
    if (section.truncated)
        warn_at(&dump->diagnostics, section.line, "the error report names no cause");
    dump_add(dump, section);
}
