/* The changes of a diff, for programs. */
#include "view/diff/diff_view.h"
#include "view/plan/describe.h"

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
    [ASPECT_WORK] = "work",         [ASPECT_FACTS] = "facts"};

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

static void put_version(struct json *json, const struct compared_plan *side,
                        const struct change_text *text) {
    const struct change *change = text->change;
    const char *key = side->is_new ? "new" : "old";
    if (side != text->side && change->kind != CHANGE_CHANGED) {
        json_put_null(json, key);
        return;
    }
    json_open_row(json, key);
    json_put_line(json, "line", side->is_new ? text->line : text->old_line);
    json_put_string(json, "text", side == text->side ? text->title : text->old_title);
    if (change->subject == SUBJECT_MEMORY) {
        json_put_amount(json, "bytes", peak_in(side)->bytes);
        json_put_bool(json, "at_least", peak_in(side)->at_least);
    } else if (change->subject == SUBJECT_OPERATION) {
        const struct operation *op = changed_op(side, change);
        json_put_string(json, "opcode", plan_text(side->plan, op->opcode));
        json_put_nonempty(json, "exec", exec_name(op->exec));
        json_put_count(json, "rows", op_shape(side->plan, op)->rows);
        json_put_count(json, "cols", op_shape(side->plan, op)->cols);
        json_put_amount(json, "bytes", bytes_of(side->model, index_in(side, change)));
    }
    json_close(json);
}

static void put_change(struct json *json, const struct plan_diff *diff,
                       const struct change_text *text) {
    const struct change *change = text->change;
    const struct plan *plan = text->side->plan;
    const struct block *block = text->block == NO_INDEX ? NULL : &plan->blocks.items[text->block];
    const struct block *loop = block;
    while (loop && !block_is_loop(loop))
        loop = loop->parent == NO_INDEX ? NULL : &plan->blocks.items[loop->parent];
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
    symbol function = text->function == NO_INDEX ? 0 : plan->functions.items[text->function].key;
    json_put_nonempty(json, "function", plan_text(plan, function));
    json_put_source(json, plan, text->source);
    put_script_lines(json, "script_lines", block);
    put_script_lines(json, "loop_lines", loop);
    json_put_count(json, "loop_depth", text->op ? (int64_t)change->loop_depth : UNKNOWN);
    put_version(json, &diff->old, text);
    put_version(json, &diff->new, text);
    json_put_string(json, "reason", reason_name(text->reason.kind));
    json_put_strings(json, "details", text->details);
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
    change_texts texts = describe_changes(arena, diff, diff->changes, 0, count);
    json_put_bool(json, "same", count == 0);
    json_put_string(json, "verdict", verdicts[diff->verdict]);
    json_put_bool(json, "hides_work", diff->hiding_call != NO_INDEX);
    put_plan(json, "old", diff->old.judged, count > 0);
    put_plan(json, "new", diff->new.judged, count > 0);
    JSON_OBJECTS (json, "changes", text, texts)
        put_change(json, diff, text);
}
