/* Why a run failed: the error report in words, and where in the plan it lies. */
#include "ir/error_report.h"
#include "view/plan/describe.h"
#include "view/run/run_profile.h"

enum { WIDEST_MESSAGE = 70, WIDEST_QUOTE = 200, PLACES_SHOWN = 4, FRAMES_SHOWN = 5 };
enum { WIDEST_STEP = 48, WIDEST_LINE = 88, LINES_QUOTED = 6 };

/* "CP ba+* _mVar21 y _mVar22 2" */
static const char *describe_quoted(struct arena *arena,
                                   const struct quoted_instruction *instruction) {
    struct writer *out = writer_to_memory(arena);
    write_format(out, "%s %s", instruction->exec, instruction->opcode);
    VEC_EACH (operand, instruction->operands)
        if (*operand->text)
            write_format(out, " %s", operand->text);
    return writer_text(out);
}

static void write_block(struct writer *out, const struct error_block *block) {
    struct block lines = {.first_line = block->first_line, .last_line = block->last_line};
    bool is_loop = text_ends_with(block->kind, "for") || text_equal(block->kind, "while");
    if (text_equal(block->kind, "generic"))
        write_text(out, block->last_line ? describe_lines(&lines).text : "a block");
    else if (!block->last_line)
        write_format(out, "%s%s", block->kind, is_loop ? " loop" : "");
    else if (!block->first_line)
        write_format(out, "%s ?-%u", block->kind, block->last_line);
    else
        write_format(out, "%s %u-%u", block->kind, block->first_line, block->last_line);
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

/* What the report itself says, beside its cause's first line. */
static void describe_report(struct document *document, const struct error_report *error, bool all) {
    struct arena *arena = document->arena;
    const struct error_cause *cause = error_last_cause(error);
    const char *location = describe_error_location(arena, error);
    if (cause && text_ends_with(error_cause_text(arena, error), "…"))
        document_code(document, cause->message + strspn(cause->message, "\n"));
    if (error->thread && !text_equal(error->thread, "main"))
        document_text(document, TONE_PLAIN, "Thread: %s", error->thread);
    if (error->instruction.line)
        document_text(document, TONE_PLAIN, "Instruction: %s%s%s @%u",
                      text_shorten(arena, describe_quoted(arena, &error->instruction),
                                   all ? SIZE_MAX : WIDEST_QUOTE),
                      *location ? ", in " : "", location, error->instruction.line);
    else if (*location)
        document_text(document, TONE_PLAIN, "Place: %s", location);
}

static void describe_causes(struct document *document, const struct error_report *error, bool all) {
    struct table *table = TABLE_BEGIN(document, {"causes, innermost first", COLUMN_CODE},
                                      {NULL, COLUMN_TEXT}, {NULL, COLUMN_TEXT});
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
        VEC_RANGE (frame, cause->trace, 0, smaller(shown, cause->trace.count))
            table_line(table, 1, TONE_QUIET, "%s", *frame + strspn(*frame, " \t"));
    }
    table_finish(table);
}

static void describe(struct document *document, const struct section *section,
                     const struct view_options *options) {
    const struct error_report *error = section->error;
    describe_report(document, error, options->all);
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

const struct section_view error_view = {headline, describe, summary_json, full_json, raw};

static const char *step_text(struct describer *describer, const struct plan *plan, uint32_t index) {
    const struct operation *op = &plan->ops.items[index];
    const struct operand *path = op_operand(plan, op, ROLE_PATH);
    return op_class_of(op) == OP_DECLARE && path ? plan_text(plan, path->name)
                                                 : describe_statement(describer, index);
}

static const char *step_remark(const struct plan *plan, const struct input_step *step) {
    if (step->op == NO_INDEX)
        return plan->is_recompiled ? "set before this block" : "a parameter or loop variable";
    if (step->loses_size)
        return "size unknown from here";
    if (step->is_repeated)
        return "as above";
    return step->is_cut ? "…" : "";
}

static bool has_two_sides(const struct plan *plan, const struct operation *op) {
    uint32_t inputs = 0;
    EACH_OPERAND (operand, plan, op)
        inputs += operand->role == ROLE_INPUT;
    return inputs == 2 && !op_operand(plan, op, ROLE_LITERAL);
}

static void describe_inputs(struct document *document, const struct failure_site *site) {
    struct model *model = site->model;
    const struct plan *plan = model->plan;
    const struct operation *failed = &plan->ops.items[site->op];
    struct table *table = TABLE_BEGIN(document, {NULL, COLUMN_CODE}, {NULL, COLUMN_NUMBER},
                                      {NULL, COLUMN_TEXT}, {NULL, COLUMN_TEXT});
    struct arena *arena = table->arena;
    struct describer *describer = describer_create(arena, plan);
    bool has_sides = has_two_sides(plan, failed);
    table_row(table, 0, failed->line);
    table_text(table, TONE_BAD,
               text_shorten(arena, describe_statement(describer, site->op), WIDEST_STEP));
    table_text(table, TONE_PLAIN, describe_shape(arena, model, failed));
    table_text(table, TONE_QUIET, describe_reference(arena, model, site->op));
    VEC_EACH (step, site->inputs) {
        const struct operation *op = step->op == NO_INDEX ? NULL : &plan->ops.items[step->op];
        const char *side = step->depth || !has_sides ? "" : step->input ? "right: " : "left: ";
        const char *variable = step->variable ? plan_text(plan, step->variable) : "?";
        table_branch(table, step->depth + 1, op ? op->line : 0);
        table_cell(table, TONE_PLAIN, "%s%s", step->is_alternative ? "or " : side,
                   op ? text_shorten(arena, step_text(describer, plan, step->op), WIDEST_STEP)
                      : variable);
        table_text(table, TONE_PLAIN, op ? describe_shape(arena, model, op) : "");
        table_text(table, TONE_QUIET, op ? describe_reference(arena, model, step->op) : "");
        table_text(table, step->loses_size ? TONE_NOTE : TONE_QUIET, step_remark(plan, step));
    }
    table_finish(table);
}

static void quote_lines(struct document *document, const struct plan *plan,
                        struct location location) {
    for (uint32_t line = location.first; line && line <= location.last; line++) {
        if (line - location.first == LINES_QUOTED) {
            document_text(document, TONE_QUIET, "  …");
            break;
        }
        struct location one = {location.file, line, line};
        document_text(document, TONE_QUIET, "  %u | %s", line,
                      describe_source_text(document->arena, plan, one, WIDEST_LINE));
    }
}

static void describe_match(struct document *document, const struct failure_site *site) {
    struct model *model = site->model;
    const struct operation *op = &model->plan->ops.items[site->op];
    struct location source = source_of(model, site->op);
    struct quantity lines = describe_lines(&model->plan->blocks.items[op->block]);
    const char *location = model->plan->is_recompiled && !source.first
                               ? lines.text
                               : describe_op_location(document->arena, model, site->op);
    const char *lead = !site->is_exact              ? "Best match in the plan (a guess)"
                       : model->plan->is_recompiled ? "In the recompiled block"
                                                    : "In the plan";
    document_text(document, TONE_PLAIN, "%s: %s %s, %s%s", lead, exec_name(op->exec),
                  plan_text(model->plan, op->opcode), location,
                  dump_line_mark(document->arena, model->plan, op->line));
    quote_lines(document, model->plan, source);
    if (site->lacks_memory)
        document_text(document, TONE_BAD, "It %s.",
                      describe_shortage(document->arena, model, site->op));
    else if (site->rivals)
        document_text(document, TONE_NOTE, "%u other operation%s as well.", site->rivals,
                      site->rivals == 1 ? " matches" : "s match");
    else if (!site->is_exact && model->plan->blocks.items[op->block].recompile == STATED_TRUE)
        document_text(document, TONE_QUIET,
                      "The block was recompiled before it ran, which renames its instructions.");
}

void describe_run_failure(struct document *document, const struct run *run, bool all) {
    const struct error_report *error = run_error(run);
    if (!error)
        return;
    struct arena *scratch = arena_child(document->arena);
    const struct error_cause *cause = error_last_cause(error);
    const char *text = error_cause_text(scratch, error);
    document_heading(document, 2, error_is_from_compiler(error) ? "Failed to compile" : "Failed");
    if (text_ends_with(text, "…") && cause)
        text = exception_short_name(cause);
    document_text(document, TONE_BAD, "%s @%u", text, cause ? cause->line : run->error->line);
    describe_report(document, error, all);
    const struct failure_site *site = find_failure_site(scratch, run, all);
    if (site) {
        describe_match(document, site);
        describe_inputs(document, site);
    } else if (run->plan && error->instruction.line) {
        document_text(document, TONE_QUIET, "Nothing in the plan matches this instruction.");
    }
    arena_destroy(scratch);
}
