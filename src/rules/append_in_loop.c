#include "rules/rule.h"

enum { MANY_APPENDS = 100 };

static bool appends_take_time(const struct finding_context *context) {
    double seconds = 0;
    VEC_EACH (hitter, context->hitters->all)
        if (hitter->kind == HITTER_INSTRUCTION &&
            opcode_table[opcode_find(hitter->opcode)].op_class == OP_APPEND)
            seconds += hitter->seconds;
    return !context->hitters->all.count ||
           seconds >= NOTICEABLE * context->hitters->instruction_seconds;
}

/* The variable that comes back to it from its own earlier run, or 0. */
static symbol grown_variable(struct dataflow *flow, const struct plan *plan, uint32_t op) {
    EACH_OPERAND (operand, plan, op_in(plan, op)) {
        if (operand->role != ROLE_INPUT ||
            (operand->data_type != DATA_MATRIX && operand->data_type != DATA_FRAME))
            continue;
        origin_vec origins = dataflow_origins(flow, operand);
        VEC_EACH (origin, origins)
            if (origin->op == op)
                return operand->name;
    }
    return 0;
}

static bool appends_often(struct model *model, uint32_t op, struct repetition runs) {
    return runs.is_sure ? runs.count >= MANY_APPENDS
                        : is_users(model, op) && (runs.is_guessed || runs.count >= MANY_APPENDS);
}

/* For "R = rbind(R, part)", where the loop has no other use for R. */
static const char *mended_form(struct finding_context *context, uint32_t op, const char *name) {
    const struct plan *plan = context->plan;
    const struct dml_file *text = users_text(context->model, op);
    const struct dml_statement *own =
        text ? dml_assignment_at(text, written_at(plan, op).first, name) : NULL;
    const struct dml_statement *loop = own ? dml_loop_around(text, own) : NULL;
    if (!loop)
        return NULL;
    uint32_t at = own->first_token;
    const char *binds = op_script_name(plan, op_in(plan, op));
    const struct dml_token *tokens = text->tokens.all.items;
    if (dml_count_word(text, loop->first_token, loop->body_end, name) != 2 ||
        !dml_count_word(text, at + 2, at + 3, binds) ||
        tokens[at + 3].partner + 1 != own->end_token ||
        !dml_count_word(text, at + 4, at + 5, name) || tokens[at + 5].kind != ',')
        return NULL;
    return arena_format(context->arena,
                        "parts = list() above line %u; parts = append(parts, %s) here; "
                        "%s = %s(%s, %s(parts)) after the loop",
                        loop->line, dml_passage(context->arena, text, at + 6, own->end_token - 1),
                        name, binds, name, binds);
}

static void find(struct finding_context *context) {
    struct model *model = context->model;
    if (!appends_take_time(context))
        return;
    struct arena *scratch = arena_child(context->arena);
    struct dataflow *flow = NULL;
    uint32_t function = NO_INDEX;
    for (uint32_t op = 0; op < model->plan->ops.count; op++) {
        const struct operation *append = op_in(model->plan, op);
        if (op_class_of(append) != OP_APPEND || !op_block(model->plan, append)->loop_depth ||
            !append->shape || is_in_unoptimized(model->plan, op))
            continue;
        struct repetition runs = repetition_of(context, op);
        if (!appends_often(model, op, runs) || repeats_by_assumed_size(model, op, MANY_APPENDS))
            continue;
        if (function != function_of_op(model->plan, op)) {
            arena_reset(scratch);
            function = function_of_op(model->plan, op);
            flow = dataflow_of(scratch, model->plan, function);
        }
        symbol grown = grown_variable(flow, model->plan, op);
        if (!grown)
            continue;
        const char *name = name_before_inlining(plan_text(model->plan, grown));
        struct finding finding = {.weight = runs.count,
                                  .mended = mended_form(context, op, name),
                                  .saving = share_of_op(context, op)};
        report_finding(context, op, finding, "copies all of %s %s",
                       name_is_generated(name) ? "it" : name, how_often(context->arena, runs));
    }
    arena_destroy(scratch);
}

const struct finding_rule append_in_loop_rule = {
    "append-in-loop", "a loop copies a growing matrix in every iteration",
    "Bind the parts once, from a list; or make the matrix at its full size, and fill it.", find,
    RULE_ABOUT_CODE};
