#include "view/run/error_view.h"

#include "base/text.h"
#include "ir/run_raw.h"
#include "view/plan/describe.h"

enum { WIDEST_MESSAGE = 70, PLACES_SHOWN = 4, FRAMES_SHOWN = 5 };

const char *describe_quoted_instruction(struct arena *arena, const struct error_report *error) {
    const struct quoted_instruction *instruction = &error->instruction;
    if (!instruction->line)
        return "";
    struct writer *out = writer_to_memory(arena);
    write_format(out, "%s %s", instruction->exec, instruction->opcode);
    VEC_EACH (operand, instruction->operands)
        if (*operand->text)
            write_format(out, " %s", operand->text);
    return writer_text(out);
}

static void write_block(struct writer *out, const struct error_block *block) {
    if (text_equal(block->kind, "generic")) {
        struct block lines = {.first_line = block->first_line, .last_line = block->last_line};
        write_text(out, block->last_line ? describe_lines(&lines).text : "a block");
        return;
    }
    write_text(out, block->kind);
    if (!block->last_line)
        write_text(out, text_ends_with(block->kind, "for") || text_equal(block->kind, "while")
                            ? " loop"
                            : "");
    else if (!block->first_line)
        write_format(out, " ?-%u", block->last_line);
    else
        write_format(out, " %u-%u", block->first_line, block->last_line);
}

const char *describe_error_location(struct arena *arena, const struct error_report *error) {
    struct writer *out = writer_to_memory(arena);
    for (uint32_t shown = 0; shown < error->blocks.count && shown < PLACES_SHOWN; shown++) {
        write_text(out, shown ? ", in " : "");
        write_block(out, &error->blocks.items[error->blocks.count - 1 - shown]);
    }
    if (error->blocks.count > PLACES_SHOWN)
        write_text(out, ", …");
    if (error->function)
        write_format(out, "%s%s", out->length ? ", of " : "", error->function);
    return writer_text(out);
}

void describe_long_cause(struct document *document, const struct error_report *error) {
    const struct error_cause *cause = error_last_cause(error);
    if (cause && text_ends_with(error_cause_text(document->arena, error), "…"))
        document_code(document, cause->message + strspn(cause->message, "\n"));
}

static void describe_causes(struct document *document, const struct error_report *error, bool all) {
    static const struct column columns[] = {
        {"causes, innermost first", COLUMN_CODE}, {NULL, COLUMN_TEXT}, {NULL, COLUMN_TEXT}};
    struct table *table = table_begin(document, columns, COUNT_OF(columns));
    for (uint32_t at = error->causes.count; at-- > 0;) {
        const struct error_cause *cause = &error->causes.items[at];
        bool is_last = at + 1 == error->causes.count;
        /* What precedes the last "--" is the place, which is shown above. */
        const char *message = cause->message, *dashes = strstr(message, " -- Error ");
        message = dashes && !all ? dashes + strlen(" -- ") : message;
        table_row(table, 0, cause->line);
        table_text(table, is_last ? TONE_BAD : TONE_PLAIN, exception_short_name(cause));
        table_cell(table, TONE_QUIET, "@%u", cause->line);
        table_text(table, TONE_PLAIN,
                   all ? message : text_shorten(table->arena, message, WIDEST_MESSAGE));
        uint32_t shown = all ? cause->trace.count : is_last ? FRAMES_SHOWN : 0;
        for (uint32_t frame = 0; frame < cause->trace.count && frame < shown; frame++) {
            const char *text = cause->trace.items[frame];
            table_row(table, 1, 0);
            table_text(table, TONE_QUIET, text + strspn(text, " \t"));
        }
    }
    table_finish(table);
}

static void describe(struct document *document, const struct section *section,
                     const struct view_options *options) {
    const struct error_report *error = section->error;
    const char *location = describe_error_location(document->arena, error);
    if (error->thread)
        document_text(document, TONE_PLAIN, "Thread: %s", error->thread);
    if (*location)
        document_text(document, TONE_PLAIN, "Place: %s", location);
    if (error->instruction.line)
        document_text(document, TONE_PLAIN, "Instruction: %s",
                      describe_quoted_instruction(document->arena, error));
    describe_long_cause(document, error);
    if (error->causes.count > 1 || (error->causes.count && !error->title) || options->all)
        describe_causes(document, error, options->all);
}

static const char *headline(struct arena *arena, const struct section *section) {
    return arena_format(arena, "Error: %s", error_cause_text(arena, section->error));
}

static void summary_json(struct json *json, struct arena *arena, const struct section *section) {
    json_put_string(json, "cause", error_cause_text(arena, section->error));
}

static void instruction_json(struct json *json, const struct quoted_instruction *instruction) {
    if (!instruction->line) {
        json_put_null(json, "instruction");
        return;
    }
    json_open_object(json, "instruction");
    json_put_integer(json, "line", instruction->line);
    json_put_string(json, "exec", instruction->exec);
    json_put_string(json, "opcode", instruction->opcode);
    JSON_ROWS (json, "operands", operand, instruction->operands) {
        json_put_string(json, "text", operand->text);
        json_put_string(json, "data_type", operand->data_type);
        json_put_bool(json, "literal", operand->is_literal);
    }
    json_close(json);
}

static void full_json(struct json *json, struct arena *arena, const struct section *section) {
    const struct error_report *error = section->error;
    summary_json(json, arena, section);
    json_put_string(json, "thread", error->thread);
    json_put_string(json, "function", error->function);
    JSON_OBJECTS (json, "causes", cause, error->causes) {
        json_put_integer(json, "line", cause->line);
        json_put_string(json, "exception", cause->exception);
        json_put_string(json, "message", cause->message);
        json_open_array(json, "trace");
        VEC_EACH (frame, cause->trace)
            json_put_string(json, NULL, *frame + strspn(*frame, " \t"));
        json_close(json);
    }
    JSON_ROWS (json, "blocks", block, error->blocks) {
        json_put_string(json, "kind", block->kind);
        json_put_line(json, "first_line", block->first_line);
        json_put_line(json, "last_line", block->last_line);
    }
    instruction_json(json, &error->instruction);
}

static void raw(struct writer *out, const struct dump *dump, const struct section *section) {
    (void)dump;
    write_raw_error_report(out, section->error);
}

const struct section_view error_view = {.headline = headline,
                                        .describe = describe,
                                        .summary_json = summary_json,
                                        .full_json = full_json,
                                        .raw = raw};
