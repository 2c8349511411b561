/* The explorer's items in words and figures. web/data.js describes the keys. */
#include <math.h>

#include "base/map.h"
#include "base/text.h"
#include "ir/dump.h"
#include "ir/plan_raw.h"
#include "model/model.h"
#include "view/explorer/explorer.h"
#include "view/findings_view.h"
#include "view/memory/memory_brief.h"
#include "view/plan/assumptions_view.h"
#include "view/plan/describe_source.h"
#include "view/plan/forecast_view.h"
#include "view/plan/sizes.h"
#include "view/plan/work_words.h"

#define SHARE_SHOWN 0.0001 /* of the work */

enum {
    TEXT_COLUMNS = 300,
    RAW_COLUMNS = 4000,
    MAX_INPUTS = 64,
    MAX_FINDINGS = 2000,
    MAX_NOTES = 6, /* on one item */
};

struct listing {
    struct json *json;
    const struct explorer *explorer;
    struct model *model;
    struct arena *scratch;       /* of one item */
    struct describer *own_words; /* of a compiled script, else NULL */
    struct arena *function_arena;
    struct dataflow *flow; /* of the current function */
    struct writer *raw;
    struct map operator_of_opcode; /* to an index in `operators` */
    index_vec operators;           /* the first operation with each opcode */
};

/* Nothing for empty text. */
static void put_short_text(struct listing *listing, const char *key, const char *text) {
    if (text && *text)
        json_put_string(listing->json, key, text_on_one_line(listing->scratch, text, TEXT_COLUMNS));
}

/* Takes what was written to listing->raw. Its newlines stay; other controls are spelled out. */
static void put_raw(struct listing *listing) {
    char *rest = writer_take(listing->raw, listing->scratch);
    for (char *line; (line = strsep(&rest, "\n"));) {
        write_printable(listing->raw, line);
        write_text(listing->raw, rest ? "\n" : "");
    }
    const char *raw = writer_take(listing->raw, listing->scratch);
    json_put_string(listing->json, "raw", text_shorten(listing->scratch, raw, RAW_COLUMNS));
}

/* Those of `tags` that are not NULL. */
static void put_tags(struct listing *listing, const char *const *tags, size_t count) {
    bool any = false;
    for (size_t at = 0; at < count; at++) {
        if (tags[at] && !any)
            json_open_list(listing->json, "tags");
        any |= tags[at] != NULL;
        put_short_text(listing, NULL, tags[at]);
    }
    if (any)
        json_close(listing->json);
}

static void put_function(struct listing *listing, uint32_t index) {
    const struct function *function = &listing->model->plan->functions.items[index];
    const struct call_node *node = &plan_calls(listing->model)->nodes[index];
    const char *tags[] = {
        node->recursive ? "recursive" : NULL,
        node->reachable ? NULL : "not called statically",
        function->recompile == STATED_TRUE ? "recompiled" : NULL,
        function->external ? "external" : NULL,
        function->undefined ? "not in the dump" : NULL,
    };
    arena_reset(listing->function_arena);
    listing->flow = dataflow_of(listing->function_arena, listing->model->plan, index);
    json_put_string(listing->json, "kind", "function");
    json_put_integer(listing->json, "line", function->undefined ? 0 : function->line);
    put_short_text(listing, "text", describe_function(listing->model->plan, index));
    put_tags(listing, tags, COUNT_OF(tags));
    if (node->loop_depth)
        json_put_integer(listing->json, "loops", node->loop_depth);
}

static void put_block(struct listing *listing, uint32_t index) {
    const struct block *block = &listing->model->plan->blocks.items[index];
    const char *in_place = plan_text(listing->model->plan, block->in_place);
    const char *tags[] = {
        block->recompile == STATED_TRUE ? "recompiled at run time" : NULL,
        *in_place ? arena_format(listing->scratch, "updates %s in place", in_place) : NULL,
    };
    json_put_string(listing->json, "kind",
                    block->kind == BLOCK_GENERIC ? "generic" : block_keyword(block->kind));
    json_put_integer(listing->json, "line", block->line);
    put_short_text(listing, "text", describe_control(listing->explorer->describer, index));
    struct location location = block->kind == BLOCK_GENERIC
                                   ? source_of_block(listing->model, index)
                                   : block_written_at(listing->model->plan, index);
    if (is_in_builtin(listing->model->plan->script, block_written_at(listing->model->plan, index)))
        location = block_written_at(listing->model->plan, index);
    if (block->kind != BLOCK_ELSE)
        put_short_text(listing, "lines",
                       location.first && plan_is_compiled(listing->model->plan)
                           ? describe_source(listing->scratch, listing->model->plan, location)
                           : describe_lines(block).text);
    put_tags(listing, tags, COUNT_OF(tags));
    if (!block->implicit) {
        write_raw_block_title(listing->raw, listing->model->plan, block);
        put_raw(listing);
    }
}

/* For an origin that is no item. */
static const char *describe_origin(struct listing *listing, struct origin origin) {
    if (origin.op == NO_INDEX)
        return listing->model->plan->is_fragment || listing->model->plan->is_recompiled
                   ? "set outside this dump"
                   : "a parameter or loop variable";
    const struct operation *op = &listing->model->plan->ops.items[origin.op];
    const struct operand *path = op_operand(listing->model->plan, op, ROLE_PATH);
    if (path && op_class_of(op) == OP_DECLARE)
        return arena_format(listing->scratch, "the file %s",
                            plan_text(listing->model->plan, path->name));
    return arena_format(listing->scratch, "set at dump line %u", op->line);
}

static void put_input(struct listing *listing, const struct operand *input) {
    origin_vec origins = dataflow_origins(listing->flow, input);
    const char *name = plan_text(listing->model->plan, input->name), *elsewhere = NULL;
    json_open_row(listing->json, NULL);
    json_open_list(listing->json, "from");
    VEC_EACH (origin, origins) {
        uint32_t item =
            origin->op == NO_INDEX ? NO_INDEX : listing->explorer->item_of_op[origin->op];
        if (item != NO_INDEX)
            json_put_index(listing->json, NULL, item);
        else
            elsewhere = describe_origin(listing, *origin);
        if (!*name)
            name = plan_text(listing->model->plan, origin->variable);
    }
    json_close(listing->json);
    put_short_text(listing, "name", name_is_generated(name) ? NULL : name);
    put_short_text(listing, "elsewhere", elsewhere);
    json_close(listing->json);
}

static void put_inputs(struct listing *listing, const struct operation *op) {
    uint32_t count = 0;
    EACH_OPERAND (operand, listing->model->plan, op) {
        if (operand->role != ROLE_INPUT || count++ >= MAX_INPUTS)
            continue;
        if (count == 1)
            json_open_list(listing->json, "inputs");
        put_input(listing, operand);
    }
    if (count)
        json_close(listing->json);
    if (count > MAX_INPUTS)
        json_put_integer(listing->json, "moreInputs", count - MAX_INPUTS);
}

static void put_result(struct listing *listing, uint32_t index) {
    struct model *model = listing->model;
    const struct operation *op = &model->plan->ops.items[index];
    if (!shows_result(model->plan, index))
        return;
    put_short_text(listing, "shape", describe_shape(listing->scratch, model, op));
    put_short_text(listing, "size", describe_size(model, index).text);
    json_put_amount(listing->json, "bytes", round(bytes_of(model, index)));
    if (op_shape(model->plan, op)->nonzeros >= 0)
        json_put_integer(listing->json, "nonzeros", op_shape(model->plan, op)->nonzeros);
}

static void put_estimate(struct json *json, const struct estimate *estimate) {
    const int64_t parts[] = {estimate->inputs, estimate->intermediate, estimate->output};
    json_open_list(json, "estimate");
    for (size_t at = 0; at < COUNT_OF(parts); at++)
        json_put_amount(json, NULL,
                        parts[at] == ESTIMATE_MAX ? UNKNOWN : (double)parts[at] * MEGABYTE);
    json_close(json);
}

static void put_memory(struct listing *listing, uint32_t index) {
    struct model *model = listing->model;
    const struct operation *op = &model->plan->ops.items[index];
    struct need need = need_of(model, index);
    if (is_work(model->plan, index) && (need.bytes > 0 || need.at_least)) {
        json_put_number(listing->json, "need", round(need.bytes));
        put_short_text(listing, "needs", describe_need(need).text);
        /* With an unknown size, the printed estimate holds the whole heap as a placeholder. */
        if (need.at_least)
            json_put_bool(listing->json, "atLeast", true);
        else if (op_hop(model->plan, op))
            put_estimate(listing->json, op_estimate(model->plan, op));
    }
    if (exec_is_distributed(exec_of(model, index)))
        put_short_text(listing, "reason",
                       describe_reason(listing->scratch, model, reason_of(model, index)));
    if (explorer_local_heap(model, index) > 0)
        json_put_number(listing->json, "localHeap", explorer_local_heap(model, index));
}

static void put_cost(struct listing *listing, uint32_t index) {
    const struct program_work *work = plan_work(listing->model);
    if (!(work->of_op[index] > SHARE_SHOWN * work->in_sequence))
        return;
    put_short_text(listing, "cost", describe_cost(work->of_op[index]).text);
    json_put_number(listing->json, "share",
                    round(1e4 * work->of_op[index] / work->in_sequence) / 1e4);
}

static uint32_t operator_of(struct listing *listing, uint32_t op) {
    symbol opcode = listing->model->plan->ops.items[op].opcode;
    if (map_get(&listing->operator_of_opcode, opcode) == NO_INDEX) {
        map_put(&listing->operator_of_opcode, opcode, listing->operators.count);
        VEC_PUSH(listing->explorer->arena, listing->operators, op);
    }
    return map_get(&listing->operator_of_opcode, opcode);
}

static void put_operation(struct listing *listing, uint32_t index, bool assigns) {
    struct model *model = listing->model;
    const struct explorer *explorer = listing->explorer;
    const struct operation *op = &model->plan->ops.items[index];
    const char *tags[] = {
        op->flags & OPERATION_REBLOCK ? "reblocked" : NULL,
        op->flags & OPERATION_CHECKPOINT ? "checkpointed" : NULL,
        op->flags & OPERATION_FOUT ? "result stays at the sites" : NULL,
    };
    uint32_t loops = loops_around(model, index), callee = callee_of(model, index);
    json_put_string(listing->json, "kind", assigns ? "assignment" : "op");
    json_put_integer(listing->json, "line", op->line);
    put_short_text(listing, "text", describe_statement(explorer->describer, index));
    if (listing->own_words)
        put_short_text(listing, "said", describe_expression(listing->own_words, index));
    json_put_index(listing->json, "operator", operator_of(listing, index));
    put_short_text(listing, "exec", exec_name(exec_of(model, index)));
    put_tags(listing, tags, COUNT_OF(tags));
    if (is_work(model->plan, index))
        json_put_bool(listing->json, "work", true);
    if (is_work(model->plan, index) &&
        expected_on_spark(model, index) != shown_on_spark(model, index))
        json_put_bool(listing->json, "movesWhenRun", true);
    if (loops)
        json_put_integer(listing->json, "loops", loops);
    if (op_threads(model->plan, op) > 0)
        json_put_integer(listing->json, "threads", op_threads(model->plan, op));
    if (callee != NO_INDEX && explorer->item_of_function[callee] != NO_INDEX)
        json_put_index(listing->json, "callee", explorer->item_of_function[callee]);
    put_result(listing, index);
    put_memory(listing, index);
    put_cost(listing, index);
    put_inputs(listing, op);
    write_raw_operation(listing->raw, model->plan, op);
    put_raw(listing);
}

static void put_tally(struct json *json, const struct tally *tally) {
    json_put_integer(json, "ops", tally->operations);
    if (tally->distributed)
        json_put_integer(json, "distributed", tally->distributed);
    if (tally->distributed_when_run != tally->distributed)
        json_put_integer(json, "distributedWhenRun", tally->distributed_when_run);
    if (!tally->steps.count)
        return;
    json_open_list(json, "steps");
    VEC_EACH (step, tally->steps) {
        json_open_list(json, NULL);
        json_put_number(json, NULL, step->heap_mb);
        json_put_integer(json, NULL, step->distributed);
        json_put_integer(json, NULL, step->moved);
        json_close(json);
    }
    json_close(json);
}

/* A function or a block also takes the mark of what it holds. */
static void put_highlights(struct listing *listing, const struct explorer_item *item) {
    const struct plan_weights *weights = listing->explorer->weights;
    enum plan_part part = item->kind == ITEM_FUNCTION ? PART_FUNCTION
                          : item->kind == ITEM_BLOCK  ? PART_BLOCK
                                                      : PART_OPERATION;
    const struct plan_highlight *highlight = highlight_first(weights, part, item->index);
    enum graph_mark held = part == PART_FUNCTION ? weights->functions[item->index].mark
                           : part == PART_BLOCK  ? weights->blocks[item->index].mark
                                                 : MARK_NONE;
    put_short_text(listing, "holdsMark", mark_name(held));
    if (!highlight)
        return;
    json_open_list(listing->json, "marks");
    for (unsigned at = 0; highlight && at < MAX_NOTES;
         at++, highlight = highlight_next(weights, highlight)) {
        json_open_row(listing->json, NULL);
        json_put_string(listing->json, "mark", mark_name(highlight->mark));
        put_short_text(listing, "note", highlight->note);
        json_close(listing->json);
    }
    json_close(listing->json);
}

static void put_location(struct json *json, const char *key, struct location location) {
    if (!location.first)
        return;
    json_open_list(json, key);
    json_put_integer(json, NULL, location.file);
    json_put_integer(json, NULL, location.first);
    json_put_integer(json, NULL, location.last);
    json_close(json);
}

static void put_locations(struct listing *listing, const struct explorer_item *item) {
    struct model *model = listing->model;
    struct location source = {0}, written = {0};
    if (item->kind == ITEM_FUNCTION) {
        const struct signature *signature = script_signature(model->plan, item->index);
        source = signature ? signature->location : source;
    } else if (item->kind == ITEM_BLOCK) {
        source = source_of_block(model, item->index);
        written = block_written_at(model->plan, item->index);
    } else {
        source = source_of(model, item->index);
        written = written_at(model->plan, item->index);
    }
    put_location(listing->json, "source", source);
    if (written.file != source.file && is_in_builtin(model->plan->script, written))
        put_location(listing->json, "written", written);
}

static void put_items(struct listing *listing) {
    json_open_list(listing->json, "items");
    VEC_EACH (item, listing->explorer->items) {
        json_open_row(listing->json, NULL);
        if (item->kind == ITEM_FUNCTION)
            put_function(listing, item->index);
        else if (item->kind == ITEM_BLOCK)
            put_block(listing, item->index);
        else
            put_operation(listing, item->index, item->kind == ITEM_ASSIGNMENT);
        if (item->kind == ITEM_FUNCTION || item->kind == ITEM_BLOCK)
            put_tally(listing->json, &item->tally);
        put_highlights(listing, item);
        if (listing->model->plan->script)
            put_locations(listing, item);
        if (item->parent != NO_INDEX)
            json_put_index(listing->json, "parent", item->parent);
        if (item->last_line)
            json_put_integer(listing->json, "last", item->last_line);
        if (item->partial)
            json_put_bool(listing->json, "partial", true);
        json_close(listing->json);
        arena_reset(listing->scratch);
    }
    json_close(listing->json);
}

static void put_operators(struct listing *listing) {
    json_open_list(listing->json, "operators");
    VEC_EACH (index, listing->operators) {
        const struct operation *op = &listing->model->plan->ops.items[*index];
        json_open_row(listing->json, NULL);
        put_short_text(listing, "name", plan_text(listing->model->plan, op->opcode));
        put_short_text(listing, "summary", op_info(op)->summary);
        json_close(listing->json);
    }
    json_close(listing->json);
}

/* The operation that a finding is about, else NO_INDEX. */
static uint32_t op_of_finding(const struct explorer *explorer, const struct finding *finding) {
    if (finding->model)
        return finding->model == explorer->model ? finding->op : NO_INDEX;
    if (finding->rule == &run_failed_rule &&
        (explorer->margins.times || finding->line == explorer->failure_line))
        return explorer->failed_op;
    return finding->candidate_model == explorer->model ? finding->candidate : NO_INDEX;
}

static void put_findings(struct listing *listing) {
    const struct explorer *explorer = listing->explorer;
    struct json *json = listing->json;
    struct map flagged = {.arena = explorer->arena};
    json_open_list(json, "findings");
    for (uint32_t at = 0; at < explorer->findings.count && at < MAX_FINDINGS; at++) {
        const struct finding *finding = &explorer->findings.items[at];
        uint32_t op = op_of_finding(explorer, finding);
        json_open_row(json, NULL);
        json_put_integer(json, "line", finding->line);
        json_put_string(json, "id", finding->rule->id);
        json_put_string(json, "title", finding->rule->title);
        json_put_bool(json, "warning", finding->rule->severity == SEVERITY_WARNING);
        put_short_text(listing, "message", finding_message(listing->scratch, finding));
        json_put_string(json, "advice", finding_advice(finding));
        put_short_text(listing, "mended", finding_mended(listing->scratch, finding));
        if (isfinite(finding_budget_limit(finding)))
            json_put_number(json, "goneFrom", heap_mb_for(finding_budget_limit(finding)));
        if (op != NO_INDEX && explorer->item_of_op[op] != NO_INDEX) {
            json_put_index(json, "item", explorer->item_of_op[op]);
            map_put(&flagged, op, at);
        }
        json_close(json);
        arena_reset(listing->scratch);
    }
    json_close(json);
    json_put_integer(json, "findingCount", explorer->findings.count);
    json_put_integer(json, "withFindings", flagged.count);
}

static void put_scopes(struct listing *listing) {
    json_open_list(listing->json, "scopes");
    VEC_EACH (scope, listing->explorer->scopes) {
        json_open_row(listing->json, NULL);
        put_short_text(listing, "title", scope->title);
        if (scope->is_of_script)
            json_put_bool(listing->json, "ofScript", true);
        if (scope->item != NO_INDEX)
            json_put_index(listing->json, "item", scope->item);
        if (scope->parent != NO_INDEX)
            json_put_index(listing->json, "parent", scope->parent);
        json_close(listing->json);
    }
    json_close(listing->json);
}

static void put_notes(struct listing *listing) {
    const struct plan *plan = listing->model->plan;
    uint32_t copies = 0;
    VEC_EACH (function, plan->functions)
        copies += function->unoptimized;
    json_open_list(listing->json, "notes");
    if (listing->explorer->partial)
        put_short_text(
            listing, NULL,
            "The plan is too large for a page. This one holds what the answer names, then "
            "findings and distributed work, then the program's start; its figures count "
            "only those.");
    if (listing->explorer->subject.section->truncated)
        put_short_text(listing, NULL, "The dump is truncated: the rest of the plan is missing.");
    if (plan->unread.count)
        put_short_text(listing, NULL,
                       arena_format(listing->scratch,
                                    "%s line%s could not be read, first at line %u.",
                                    format_count(plan->unread.count).text,
                                    plural(plan->unread.count), plan->unread.items[0].line));
    put_short_text(listing, NULL,
                   copies ? "Bookkeeping and unoptimized copies of functions are left out."
                          : "Bookkeeping is left out.");
    json_close(listing->json);
}

static const char *cluster_name(const struct plan *plan) {
    VEC_EACH (op, plan->ops)
        if (op_is_distributed(op))
            return exec_name(op->exec);
    return exec_name(EXEC_SPARK);
}

void explorer_json(struct json *json, const struct explorer *explorer) {
    struct model *model = explorer->model;
    const struct memory_peak *peak = &plan_memory(model)->peak;
    struct arena *arena = explorer->arena;
    struct listing listing = {
        .json = json,
        .explorer = explorer,
        .model = model,
        .own_words = plan_is_compiled(model->plan) ? describer_create(arena, model->plan) : NULL,
        .scratch = arena_child(arena),
        .function_arena = arena_child(arena),
        .raw = writer_to_memory(arena),
        .operator_of_opcode = {.arena = arena}};
    put_short_text(&listing, "name", explorer->subject.dump->name);
    json_put_integer(json, "line", explorer->subject.section->line);
    json_put_bool(json, "hops", model->plan->is_hops);
    json_put_bool(json, "partial", explorer->partial);
    json_put_string(json, "cluster", cluster_name(model->plan));
    json_put_amount(json, "budget", plan_budget(model->plan));
    json_put_number(json, "budgetShare", BUDGET_SHARE);
    json_put_amount(json, "peak", peak->op == NO_INDEX ? UNKNOWN : round(peak->bytes));
    put_short_text(&listing, "peakWords", describe_need(peak_need(peak)).text);
    if (plan_record(model->plan))
        json_put_amount(json, "measuredPeak",
                        plan_record(model->plan)->peak.bytes
                            ? (double)plan_record(model->plan)->peak.bytes
                            : UNKNOWN);
    if (plan_is_compiled(model->plan) && !plan_record(model->plan)) {
        json_open_row(json, "forecast");
        json_put_string(json, "time", describe_duration(plan_forecast(model)->seconds).text);
        put_short_text(&listing, "words", describe_forecast(arena, model));
        json_put_bool(json, "nominal", plan_forecast(model)->is_nominal);
        json_close(json);
    }
    json_put_assumptions(json, arena, model);
    put_tally(json, &explorer->tally);
    json_put_integer(json, "inLoops", explorer->tally.in_loops);
    json_put_integer(json, "ofUnknownSize", explorer->tally.of_unknown_size);
    if (explorer->failed_op != NO_INDEX && explorer->item_of_op[explorer->failed_op] != NO_INDEX)
        json_put_index(json, "failed", explorer->item_of_op[explorer->failed_op]);
    put_notes(&listing);
    put_scopes(&listing);
    put_items(&listing);
    put_operators(&listing);
    if (model->plan->script)
        explorer_script_json(json, explorer);
    put_findings(&listing);
}
