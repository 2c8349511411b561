/* The explorer's items in words and figures. web/data.js describes the keys. */
#include "ir/plan_raw.h"
#include "view/explorer/explorer.h"
#include "view/findings_view.h"
#include "view/memory/memory_view.h"
#include "view/plan/plan_views.h"

#define SHARE_SHOWN 0.0001 /* of the work */

enum { TEXT_COLUMNS = 300, RAW_COLUMNS = 4000, MAX_INPUTS = 64, MAX_FINDINGS = 2000 };
enum { MAX_NOTES = 6 }; /* on one item */

struct listing {
    struct json *json;
    const struct explorer *explorer;
    struct model *model;
    const struct plan *plan;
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
    json_add_text(listing->json, key, text_on_one_line(listing->scratch, text, TEXT_COLUMNS));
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
    string_vec present = {0};
    for (size_t at = 0; at < count; at++)
        if (tags[at])
            VEC_PUSH(listing->scratch, present,
                     text_on_one_line(listing->scratch, tags[at], TEXT_COLUMNS));
    if (present.count)
        json_put_strings(listing->json, "tags", present);
}

static void put_function(struct listing *listing, uint32_t index) {
    const struct function *function = &listing->plan->functions.items[index];
    const struct call_node *node = &plan_calls(listing->model)->nodes[index];
    const char *tags[] = {
        node->recursive ? "recursive" : NULL,
        node->reachable ? NULL : "not called statically",
        function->recompile == STATED_TRUE ? "recompiled" : NULL,
        function->external ? "external" : NULL,
        function->undefined ? "not in the dump" : NULL,
    };
    arena_reset(listing->function_arena);
    listing->flow = dataflow_of(listing->function_arena, listing->plan, index);
    json_put_string(listing->json, "kind", "function");
    json_put_integer(listing->json, "line", function->undefined ? 0 : function->line);
    put_short_text(listing, "text", describe_function(listing->plan, index));
    put_tags(listing, tags, COUNT_OF(tags));
    json_add_number(listing->json, "loops", node->loop_depth);
}

static void put_block(struct listing *listing, uint32_t index) {
    const struct block *block = &listing->plan->blocks.items[index];
    const char *in_place = plan_text(listing->plan, block->in_place);
    const char *tags[] = {
        block->recompile == STATED_TRUE ? "recompiled at run time" : NULL,
        *in_place ? arena_format(listing->scratch, "updates %s in place", in_place) : NULL,
    };
    json_put_string(listing->json, "kind",
                    block->kind == BLOCK_GENERIC ? "generic" : block_keyword(block->kind));
    json_put_integer(listing->json, "line", block->line);
    put_short_text(listing, "text", describe_control(listing->explorer->describer, index));
    struct location location = block_written_at(listing->plan, index);
    if (block->kind == BLOCK_GENERIC && !is_in_builtin(listing->plan->script, location))
        location = source_of_block(listing->model, index);
    if (block->kind != BLOCK_ELSE)
        put_short_text(listing, "lines",
                       location.first && plan_is_compiled(listing->plan)
                           ? describe_source(listing->scratch, listing->plan, location)
                           : describe_lines(block).text);
    put_tags(listing, tags, COUNT_OF(tags));
    if (!block->implicit) {
        write_raw_block_title(listing->raw, listing->plan, block);
        put_raw(listing);
    }
}

/* For an origin that is no item. */
static const char *describe_origin(struct listing *listing, struct origin origin) {
    if (origin.op == NO_INDEX)
        return listing->plan->is_fragment || listing->plan->is_recompiled
                   ? "set outside this dump"
                   : "a parameter or loop variable";
    const struct operation *op = &listing->plan->ops.items[origin.op];
    const struct operand *path = op_operand(listing->plan, op, ROLE_PATH);
    if (path && op_class_of(op) == OP_DECLARE)
        return arena_format(listing->scratch, "the file %s", plan_text(listing->plan, path->name));
    return arena_format(listing->scratch, "set at dump line %u", op->line);
}

static void put_input(struct listing *listing, const struct operand *input) {
    origin_vec origins = dataflow_origins(listing->flow, input);
    const char *name = plan_text(listing->plan, input->name), *elsewhere = NULL;
    json_open_row(listing->json, NULL);
    json_open_list(listing->json, "from");
    VEC_EACH (origin, origins) {
        uint32_t item = item_of(listing->explorer, origin->op);
        json_add_index(listing->json, NULL, item);
        if (item == NO_INDEX)
            elsewhere = describe_origin(listing, *origin);
        if (!*name)
            name = plan_text(listing->plan, origin->variable);
    }
    json_close(listing->json);
    put_short_text(listing, "name", name_is_generated(name) ? NULL : name);
    put_short_text(listing, "elsewhere", elsewhere);
    json_close(listing->json);
}

static void put_inputs(struct listing *listing, const struct operation *op) {
    uint32_t count = 0;
    EACH_OPERAND (operand, listing->plan, op) {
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

static double estimate_bytes(int64_t megabytes) {
    return megabytes == ESTIMATE_MAX || megabytes < 0 ? NAN : (double)megabytes * MEGABYTE;
}

static void put_memory(struct listing *listing, uint32_t index) {
    struct model *model = listing->model;
    const struct operation *op = &model->plan->ops.items[index];
    struct need need = need_of(model, index);
    if (is_work(model->plan, index) && (need.bytes > 0 || need.at_least)) {
        json_put_number(listing->json, "need", round(need.bytes));
        put_short_text(listing, "needs", describe_need(need).text);
        json_add_flag(listing->json, "atLeast", need.at_least);
        /* With an unknown size, the printed estimate holds the whole heap as a placeholder. */
        const struct estimate *estimate = op_estimate(model->plan, op);
        if (!need.at_least && op_hop(model->plan, op))
            JSON_NUMBERS(listing->json, "estimate", estimate_bytes(estimate->inputs),
                         estimate_bytes(estimate->intermediate), estimate_bytes(estimate->output));
    }
    if (exec_is_distributed(exec_of(model, index)))
        put_short_text(listing, "reason",
                       describe_reason(listing->scratch, model, reason_of(model, index)));
    json_add_number(listing->json, "localHeap", fmax(explorer_local_heap(model, index), 0));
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
    uint32_t at = map_number(&listing->operator_of_opcode, listing->plan->ops.items[op].opcode);
    if (at == listing->operators.count)
        VEC_PUSH(listing->explorer->arena, listing->operators, op);
    return at;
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
    uint32_t callee = callee_of(model, index);
    bool works = is_work(model->plan, index);
    json_put_string(listing->json, "kind", assigns ? "assignment" : "op");
    json_put_integer(listing->json, "line", op->line);
    put_short_text(listing, "text", describe_statement(explorer->describer, index));
    if (listing->own_words)
        put_short_text(listing, "said", describe_expression(listing->own_words, index));
    json_put_index(listing->json, "operator", operator_of(listing, index));
    put_short_text(listing, "exec", exec_name(exec_of(model, index)));
    put_tags(listing, tags, COUNT_OF(tags));
    json_add_flag(listing->json, "work", works);
    json_add_flag(listing->json, "movesWhenRun",
                  works && expected_on_spark(model, index) != shown_on_spark(model, index));
    json_add_number(listing->json, "loops", loops_around(model, index));
    json_add_number(listing->json, "threads", fmax((double)op_threads(model->plan, op), 0));
    if (callee != NO_INDEX)
        json_add_index(listing->json, "callee", explorer->item_of_function[callee]);
    put_result(listing, index);
    put_memory(listing, index);
    put_cost(listing, index);
    put_inputs(listing, op);
    write_raw_operation(listing->raw, model->plan, op);
    put_raw(listing);
}

static void put_tally(struct json *json, const struct tally *tally) {
    json_put_integer(json, "ops", tally->operations);
    json_add_number(json, "distributed", tally->distributed);
    if (tally->distributed_when_run != tally->distributed)
        json_put_integer(json, "distributedWhenRun", tally->distributed_when_run);
    if (!tally->steps.count)
        return;
    json_open_list(json, "steps");
    VEC_EACH (step, tally->steps)
        JSON_NUMBERS(json, NULL, step->heap_mb, step->distributed, step->moved);
    json_close(json);
}

/* A function or a block also takes the mark of what it holds. */
static void put_highlights(struct listing *listing, const struct explorer_item *item) {
    const struct plan_weights *weights = listing->explorer->weights;
    enum plan_part part = item->kind == ITEM_FUNCTION ? PART_FUNCTION
                          : item->kind == ITEM_BLOCK  ? PART_BLOCK
                                                      : PART_OPERATION;
    highlight_vec highlights = highlights_on(weights, part, item->index);
    enum graph_mark held = part == PART_FUNCTION ? weights->functions[item->index].mark
                           : part == PART_BLOCK  ? weights->blocks[item->index].mark
                                                 : MARK_NONE;
    put_short_text(listing, "holdsMark", mark_name(held));
    if (!highlights.count)
        return;
    json_open_list(listing->json, "marks");
    VEC_RANGE (highlight, highlights, 0, smaller(highlights.count, MAX_NOTES)) {
        json_open_row(listing->json, NULL);
        json_put_string(listing->json, "mark", mark_name(highlight->mark));
        put_short_text(listing, "note", highlight->note);
        json_close(listing->json);
    }
    json_close(listing->json);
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
    if (source.first)
        JSON_NUMBERS(listing->json, "source", source.file, source.first, source.last);
    if (written.first && written.file != source.file && is_in_builtin(model->plan->script, written))
        JSON_NUMBERS(listing->json, "written", written.file, written.first, written.last);
}

static void put_items(struct listing *listing) {
    JSON_ROWS (listing->json, "items", item, listing->explorer->items) {
        if (item->kind == ITEM_FUNCTION)
            put_function(listing, item->index);
        else if (item->kind == ITEM_BLOCK)
            put_block(listing, item->index);
        else
            put_operation(listing, item->index, item->kind == ITEM_ASSIGNMENT);
        if (item->kind == ITEM_FUNCTION || item->kind == ITEM_BLOCK)
            put_tally(listing->json, &item->tally);
        put_highlights(listing, item);
        if (listing->plan->script)
            put_locations(listing, item);
        json_add_index(listing->json, "parent", item->parent);
        json_add_number(listing->json, "last", item->last_line);
        json_add_flag(listing->json, "partial", item->partial);
        arena_reset(listing->scratch);
    }
    JSON_ROWS (listing->json, "operators", index, listing->operators) {
        const struct operation *op = &listing->plan->ops.items[*index];
        put_short_text(listing, "name", plan_text(listing->plan, op->opcode));
        put_short_text(listing, "summary", op_info(op)->summary);
    }
}

/* The operation that a finding is about, else NO_INDEX. */
static uint32_t op_of_finding(const struct explorer *explorer, const struct finding *finding) {
    if (finding->model)
        return finding->model == explorer->model ? finding->op : NO_INDEX;
    if (finding->rule == &run_failed_rule &&
        (plan_record(explorer->model->plan) || finding->line == explorer->failure_line))
        return explorer->failed_op;
    return finding->candidate_model == explorer->model ? finding->candidate : NO_INDEX;
}

static void put_findings(struct listing *listing) {
    const struct explorer *explorer = listing->explorer;
    struct json *json = listing->json;
    struct map flagged = {.arena = explorer->arena};
    finding_vec findings = {0};
    VEC_RANGE (finding, explorer->findings, 0, smaller(explorer->findings.count, MAX_FINDINGS))
        VEC_PUSH(explorer->arena, findings, *finding);
    uint32_t compiled = findings.count;
    finding_vec later = findings_with_less_heap(explorer->arena, explorer->subject.dump,
                                                explorer->subject.ignored_findings);
    VEC_EACH (finding, later)
        if (finding->model == explorer->model && findings.count < MAX_FINDINGS &&
            finding->gone_from <= plan_budget(listing->plan))
            VEC_PUSH(explorer->arena, findings, *finding);
    JSON_ROWS (json, "findings", finding, findings) {
        uint32_t item = item_of(explorer, op_of_finding(explorer, finding));
        json_put_integer(json, "line", finding->line);
        json_put_string(json, "id", finding->rule->id);
        json_put_string(json, "title", finding->rule->title);
        json_put_bool(json, "warning", rule_warns(finding->rule));
        put_short_text(listing, "message", finding_message(listing->scratch, finding));
        json_put_string(json, "advice", finding_advice(finding));
        put_short_text(listing, "mended", finding_mended(listing->scratch, finding));
        if (finding->gone_from > 0)
            json_put_number(json, "goneFrom", heap_mb_for(finding->gone_from));
        json_add_flag(json, "latent", VEC_INDEX(findings, finding) >= compiled);
        json_add_index(json, "item", item);
        if (item != NO_INDEX)
            map_put(&flagged, item, 0);
        arena_reset(listing->scratch);
    }
    json_put_integer(json, "findingCount", explorer->findings.count + findings.count - compiled);
    json_put_integer(json, "withFindings", flagged.count);
}

static void put_notes(struct listing *listing) {
    const struct plan *plan = listing->plan;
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
                       arena_format(listing->scratch, "%s could not be read, first at line %u.",
                                    format_counted(plan->unread.count, "line").text,
                                    plan->unread.items[0].line));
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

const char *explorer_json(const struct explorer *explorer) {
    struct model *model = explorer->model;
    const struct memory_peak *peak = &plan_memory(model)->peak;
    const struct run_record *record = plan_record(model->plan);
    struct arena *arena = explorer->arena;
    struct json *json = &(struct json){writer_to_memory(arena)};
    struct listing listing = {
        json,
        explorer,
        model,
        model->plan,
        .scratch = arena_child(arena),
        .own_words = plan_is_compiled(model->plan) ? describer_create(arena, model->plan) : NULL,
        .function_arena = arena_child(arena),
        .raw = writer_to_memory(arena),
        .operator_of_opcode = {arena}};
    json_open_row(json, NULL);
    put_short_text(&listing, "name", explorer->subject.dump->name);
    json_put_integer(json, "line", explorer->subject.section->line);
    json_put_bool(json, "hops", model->plan->is_hops);
    json_put_bool(json, "partial", explorer->partial);
    json_put_string(json, "cluster", cluster_name(model->plan));
    json_put_amount(json, "budget", plan_budget(model->plan));
    json_put_number(json, "budgetShare", BUDGET_SHARE);
    json_put_amount(json, "peak", peak->op == NO_INDEX ? UNKNOWN : round(peak->bytes));
    put_short_text(&listing, "peakWords", describe_need(peak_need(peak)).text);
    if (record)
        json_put_count(json, "measuredPeak", record->peak.bytes ? record->peak.bytes : UNKNOWN);
    if (plan_is_compiled(model->plan) && !record) {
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
    json_add_index(json, "failed", item_of(explorer, explorer->failed_op));
    put_notes(&listing);
    JSON_ROWS (json, "scopes", scope, explorer->scopes) {
        put_short_text(&listing, "title", scope->title);
        json_add_flag(json, "ofScript", scope->is_of_script);
        json_add_index(json, "item", scope->item);
        json_add_index(json, "parent", scope->parent);
    }
    put_items(&listing);
    if (model->plan->script)
        explorer_script_json(json, explorer);
    put_findings(&listing);
    json_close(json);
    return writer_text(json->out);
}
