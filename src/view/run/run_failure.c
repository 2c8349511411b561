/* Why a run failed, and where in its plan. */
#include "base/text.h"
#include "model/model.h"
#include "view/plan/describe.h"
#include "view/plan/sizes.h"
#include "view/run/error_view.h"
#include "view/run/run_profile.h"

enum { WIDEST_STEP = 48, WIDEST_LINE = 88, LINES_QUOTED = 6 };

static const char *step_text(struct arena *arena, struct describer *describer,
                             const struct plan *plan, const struct input_step *step) {
    const char *variable = plan_text(plan, step->variable);
    if (step->op == NO_INDEX)
        return *variable ? variable : "?";
    const struct operation *op = &plan->ops.items[step->op];
    const struct operand *path = op_operand(plan, op, ROLE_PATH);
    if (op_class_of(op) == OP_DECLARE && path)
        return text_shorten(arena, plan_text(plan, path->name), WIDEST_STEP);
    return text_shorten(arena, describe_statement(describer, step->op), WIDEST_STEP);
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

static bool has_two_sides(const struct failure_site *site) {
    uint32_t inputs = 0, literals = 0;
    EACH_OPERAND (operand, site->model->plan, &site->model->plan->ops.items[site->op]) {
        inputs += operand->role == ROLE_INPUT;
        literals += operand->role == ROLE_LITERAL;
    }
    return inputs == 2 && !literals;
}

static void describe_inputs(struct document *document, const struct failure_site *site) {
    static const struct column columns[] = {
        {NULL, COLUMN_CODE}, {NULL, COLUMN_NUMBER}, {NULL, COLUMN_TEXT}, {NULL, COLUMN_TEXT}};
    struct model *model = site->model;
    const struct operation *failed = &model->plan->ops.items[site->op];
    struct table *table = table_begin(document, columns, COUNT_OF(columns));
    struct arena *arena = table->arena;
    struct describer *describer = describer_create(arena, model->plan);
    bool has_sides = has_two_sides(site);
    table_row(table, 0, failed->line);
    table_text(table, TONE_BAD,
               text_shorten(arena, describe_statement(describer, site->op), WIDEST_STEP));
    table_text(table, TONE_PLAIN, describe_shape(arena, model, failed));
    table_text(table, TONE_QUIET, describe_reference(arena, model, site->op));
    VEC_EACH (step, site->inputs) {
        const struct operation *op =
            step->op == NO_INDEX ? NULL : &model->plan->ops.items[step->op];
        const char *side = step->depth || !has_sides ? "" : step->input ? "right: " : "left: ";
        table_branch(table, step->depth + 1, op ? op->line : 0);
        table_cell(table, TONE_PLAIN, "%s%s", step->is_alternative ? "or " : side,
                   step_text(arena, describer, model->plan, step));
        table_text(table, TONE_PLAIN, op ? describe_shape(arena, model, op) : "");
        table_text(table, TONE_QUIET, op ? describe_reference(arena, model, step->op) : "");
        table_text(table, step->loses_size ? TONE_NOTE : TONE_QUIET,
                   step_remark(model->plan, step));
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
    const char *location = describe_error_location(scratch, error);
    document_heading(document, 2, error_is_from_compiler(error) ? "Failed to compile" : "Failed");
    if (text_ends_with(text, "…") && cause)
        text = exception_short_name(cause);
    document_text(document, TONE_BAD, "%s @%u", text, cause ? cause->line : run->error->line);
    describe_long_cause(document, error);
    if (error->thread && !text_equal(error->thread, "main"))
        document_text(document, TONE_PLAIN, "Thread: %s", error->thread);
    if (error->instruction.line)
        document_text(document, TONE_PLAIN, "Instruction: %s%s%s @%u",
                      text_shorten(scratch, describe_quoted_instruction(scratch, error), 200),
                      *location ? ", in " : "", location, error->instruction.line);
    else if (*location)
        document_text(document, TONE_PLAIN, "Place: %s", location);
    const struct failure_site *site = find_failure_site(scratch, run, all);
    if (site) {
        describe_match(document, site);
        describe_inputs(document, site);
    } else if (run->plan && error->instruction.line) {
        document_text(document, TONE_QUIET, "Nothing in the plan matches this instruction.");
    }
    arena_destroy(scratch);
}
