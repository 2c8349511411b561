#include "ir/counts.h"
#include "view/diff/change_text.h"
#include "view/diff/diff_view.h"
#include "view/diff/growth_text.h"
#include "view/plan/describe_source.h"

static const char *const kinds[] = {
    [CHANGE_ADDED] = "added", [CHANGE_REMOVED] = "removed", [CHANGE_CHANGED] = "changed"};

static const char *const subjects[] = {[SUBJECT_OPERATION] = "operation", [SUBJECT_BLOCK] = "block",
                                       [SUBJECT_FUNCTION] = "function",   [SUBJECT_CALL] = "call",
                                       [SUBJECT_MEMORY] = "peak-memory",  [SUBJECT_NAMES] = "names",
                                       [SUBJECT_INPUTS] = "inputs"};

static const char *const verdicts[VERDICT_COUNT] = {
    [VERDICT_WORSE] = "worse", [VERDICT_NEUTRAL] = "neutral", [VERDICT_BETTER] = "better"};

static const char *const aspects[ASPECT_COUNT] = {
    [ASPECT_EXEC] = "exec",         [ASPECT_OPCODE] = "opcode",       [ASPECT_INPUTS] = "inputs",
    [ASPECT_LITERALS] = "literals", [ASPECT_OPTIONS] = "options",     [ASPECT_SIZE] = "size",
    [ASPECT_PLACE] = "place",       [ASPECT_RECOMPILE] = "recompile", [ASPECT_NAME] = "name",
    [ASPECT_WORK] = "work"};

static const char *const origins[] = {
    [ORIGIN_EDIT] = "edit", [ORIGIN_EFFECT] = "effect", [ORIGIN_RESIZED] = "resized"};

static void put_script_lines(struct json *json, const char *key, const struct block *block) {
    if (!block) {
        json_put_null(json, key);
        return;
    }
    json_open_list(json, key);
    json_put_line(json, NULL, block->first_line);
    json_put_line(json, NULL, block->last_line);
    json_close(json);
}

static void put_version(struct json *json, const struct plan_diff *diff,
                        const struct change_text *text, bool is_new) {
    const struct change *change = text->change;
    const struct compared_plan *side = is_new ? &diff->new : &diff->old;
    const char *key = is_new ? "new" : "old";
    if (change->kind == (is_new ? CHANGE_REMOVED : CHANGE_ADDED)) {
        json_put_null(json, key);
        return;
    }
    json_open_row(json, key);
    json_put_line(json, "line", is_new ? text->line : text->old_line);
    json_put_string(json, "text", side == side_of(diff, change) ? text->title : text->old_title);
    if (change->subject == SUBJECT_MEMORY) {
        json_put_amount(json, "bytes", side->memory->peak.bytes);
        json_put_bool(json, "at_least", side->memory->peak.at_least);
    } else if (change->subject == SUBJECT_OPERATION) {
        struct model *model = side->model;
        const struct operation *op = &model->plan->ops.items[is_new ? change->new : change->old];
        json_put_string(json, "opcode", plan_text(model->plan, op->opcode));
        json_put_string(json, "exec", op->exec ? exec_name(op->exec) : NULL);
        json_put_count(json, "rows", op_shape(model->plan, op)->rows);
        json_put_count(json, "cols", op_shape(model->plan, op)->cols);
        json_put_amount(json, "bytes", bytes_of(model, (uint32_t)(op - model->plan->ops.items)));
    }
    json_close(json);
}

static void put_change(struct json *json, const struct plan_diff *diff,
                       const struct change_text *text) {
    const struct change *change = text->change;
    const struct plan *plan = model_plan(side_of(diff, change)->model);
    const struct block *block = text->block == NO_INDEX ? NULL : &plan->blocks.items[text->block];
    const struct block *loop = block;
    while (loop && !block_is_loop(loop))
        loop = loop->parent == NO_INDEX ? NULL : &plan->blocks.items[loop->parent];
    json_open_object(json, NULL);
    json_put_string(json, "kind", kinds[change->kind]);
    json_put_string(json, "subject", subjects[change->subject]);
    json_put_string(json, "verdict", verdicts[change->verdict]);
    json_put_string(json, "id",
                    change->regression ? regression_rules[change->regression].id : NULL);
    json_put_string(json, "origin", origins[change->origin]);
    json_open_list(json, "aspects");
    for (unsigned aspect = 0; aspect < ASPECT_COUNT; aspect++)
        if (change_has(change, aspect))
            json_put_string(json, NULL, aspects[aspect]);
    json_close(json);
    json_put_string(json, "function",
                    text->function == NO_INDEX
                        ? NULL
                        : plan_text(plan, plan->functions.items[text->function].key));
    json_put_source(json, plan, text->source);
    put_script_lines(json, "script_lines", block);
    put_script_lines(json, "loop_lines", loop);
    json_put_count(json, "loop_depth", text->op ? (int64_t)change->loop_depth : UNKNOWN);
    put_version(json, diff, text, false);
    put_version(json, diff, text, true);
    json_put_string(json, "reason", reason_name(text->reason.kind));
    json_open_list(json, "details");
    VEC_EACH (detail, text->details)
        json_put_string(json, NULL, *detail);
    json_close(json);
    json_close(json);
}

static void put_plan(struct json *json, const char *key, struct model *model, bool differs) {
    struct counts counts = count_plan(model->plan);
    json_open_row(json, key);
    json_put_integer(json, "cp", counts.cp);
    json_put_integer(json, "distributed", counts.distributed);
    json_put_count(json, "budget_mb", model->plan->header.budget_mb.local);
    if (differs)
        json_put_figures(json, figures_of(model));
    json_close(json);
}

void plan_diff_json(struct json *json, struct arena *arena, const struct plan_diff *diff) {
    uint32_t count = diff->changes.count;
    const struct change_text *texts = describe_all_changes(arena, diff);
    json_put_bool(json, "same", count == 0);
    json_put_string(json, "verdict", verdicts[diff->verdict]);
    json_put_bool(json, "hides_work", diff->hiding_call != NO_INDEX);
    put_plan(json, "old", diff->old.judged, count > 0);
    put_plan(json, "new", diff->new.judged, count > 0);
    json_open_array(json, "changes");
    for (uint32_t at = 0; at < count; at++)
        put_change(json, diff, &texts[at]);
    json_close(json);
}
