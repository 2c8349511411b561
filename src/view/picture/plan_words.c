#include "view/picture/plan_words.h"

#include "base/text.h"
#include "view/memory/memory_brief.h"

enum { PATHS_WORTH_TELLING = 16 };

const char *say_count(struct arena *arena, uint32_t count, const char *noun) {
    return arena_format(arena, "%s %s%s", format_count(count).text, noun, plural(count));
}

const char *say_location(enum exec_type exec) {
    static const char *const places[EXEC_TYPE_COUNT] = {[EXEC_SPARK] = "on Spark",
                                                        [EXEC_MR] = "on MapReduce",
                                                        [EXEC_GPU] = "on the GPU",
                                                        [EXEC_FED] = "federated",
                                                        [EXEC_OOC] = "out of core"};
    return places[exec] ? places[exec] : "local";
}

const char *say_load(struct arena *arena, const struct load *load) {
    const char *count = say_count(arena, load->listed, "operation");
    if (!load->elsewhere)
        return count;
    if (!load->computing)
        return arena_format(arena, "%s, %s loading %s", count, format_count(load->elsewhere).text,
                            say_location(load->exec));
    return arena_format(arena, "%s, %s %s", count, format_count(load->computing).text,
                        load->exec == EXEC_SPARK || load->exec == EXEC_MR
                            ? "distributed"
                            : say_location(load->exec));
}

const char *say_statement(const struct labeller *labeller, uint32_t op) {
    const struct plan *plan = labeller->weights->model->plan;
    const char *text = op_is_bookkeeping(&plan->ops.items[op]) && labeller->all
                           ? ""
                           : describe_in_full(labeller->weights->describer, op, STATEMENT_COLUMNS);
    if (!*text) {
        struct writer *out = writer_to_memory(labeller->arena);
        write_text(out, plan_text(plan, plan->ops.items[op].opcode));
        EACH_OPERAND (operand, plan, &plan->ops.items[op])
            if (operand->role >= ROLE_INPUT && operand->role <= ROLE_OUTPUT && operand->name)
                write_format(out, " %s", plan_text(plan, operand->name));
        text = writer_text(out);
    }
    return arena_format(labeller->arena, "%s", text_printable(labeller->arena, text));
}

const char *say_gist(const struct labeller *labeller, uint32_t op) {
    const char *statement = say_statement(labeller, op);
    if (text_width(statement) <= STATEMENT_COLUMNS ||
        op_class_of(&labeller->weights->model->plan->ops.items[op]) != OP_CALL)
        return statement;
    const char *results =
        text_printable(labeller->arena, describe_result(labeller->weights->describer, op));
    return *results ? statement + strlen(results) + strlen(" = ") : statement;
}

const char *say_control(const struct labeller *labeller, uint32_t block) {
    const char *control = describe_control(labeller->weights->describer, block);
    return arena_format(labeller->arena, "%s",
                        text_shorten(labeller->arena, text_printable(labeller->arena, control),
                                     STATEMENT_COLUMNS + 4));
}

const char *say_need(const struct labeller *labeller, uint32_t op) {
    const struct plan_weights *weights = labeller->weights;
    const struct operation *operation = &weights->model->plan->ops.items[op];
    if (!op_needs_memory(weights->model->plan, operation))
        return "";
    struct need need = need_of(weights->model, op);
    if (need.bytes < MEGABYTE)
        return need.at_least && shown_on_spark(weights->model, op) ? "needs unknown memory" : "";
    bool over_budget = reason_of(weights->model, op).kind == REASON_OVER_BUDGET;
    return arena_format(labeller->arena, "needs %s%s", describe_need(need).text,
                        over_budget ? ", over budget" : "");
}

const char *say_paths(const struct labeller *labeller, uint32_t function) {
    double paths = labeller->weights->paths[function];
    return arena_format(labeller->arena, "%s%s call paths", paths >= MANY_PATHS ? "over " : "",
                        format_count((int64_t)paths).text);
}

const char *say_traits(const struct labeller *labeller, uint32_t index) {
    const struct function *function = &labeller->weights->model->plan->functions.items[index];
    const struct call_node *node = &labeller->weights->calls->nodes[index];
    struct writer *out = writer_to_memory(labeller->arena);
    if (function->unoptimized || function->undefined || function->external)
        write_text(out, function->unoptimized ? ", unoptimized copy"
                        : function->external  ? ", external"
                                              : ", not in the dump");
    if (!node->reachable && !function->unoptimized)
        write_text(out, ", not called statically");
    if (node->recursive)
        write_text(out, ", recursive");
    if (node->reachable && node->loop_depth == 1)
        write_text(out, ", called in a loop");
    else if (node->reachable && node->loop_depth)
        write_format(out, ", called %u loops deep", node->loop_depth);
    if (labeller->weights->paths[index] >= PATHS_WORTH_TELLING)
        write_format(out, ", %s", say_paths(labeller, index));
    return out->length ? writer_text(out) + 2 : "";
}
