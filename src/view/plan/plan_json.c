#include "view/plan/plan_views.h"

#include "view/plan/describe.h"

static void put_symbol(struct json *json, const char *key, const struct plan *plan, symbol name) {
    json_put_nonempty(json, key, plan_text(plan, name));
}

static void put_tristate(struct json *json, const char *key, uint8_t state) {
    if (state == UNSTATED)
        json_put_null(json, key);
    else
        json_put_bool(json, key, state == STATED_TRUE);
}

static void put_resources(struct json *json, const char *key, const struct resources *resources) {
    json_open_row(json, key);
    json_put_count(json, "local", resources->local);
    json_open_list(json, "remote");
    for (unsigned at = 0; at < resources->remote_count; at++)
        json_put_count(json, NULL, resources->remote[at]);
    json_close(json);
    json_close(json);
}

static void put_header(struct json *json, const struct plan *plan) {
    struct counts counts = count_plan(plan);
    put_resources(json, "budget_mb", &plan->header.budget_mb);
    put_resources(json, "cores", &plan->header.cores);
    json_put_bool(json, "single_node", plan_is_single_node(plan));
    json_open_row(json, "counts");
    json_put_integer(json, "cp", counts.cp);
    json_put_integer(json, "distributed", counts.distributed);
    json_put_integer(json, "reblocks", counts.reblocks);
    json_put_integer(json, "checkpoints", counts.checkpoints);
    json_put_integer(json, "gpu", counts.gpu);
    json_put_integer(json, "federated", counts.federated);
    json_put_integer(json, "out_of_core", counts.out_of_core);
    json_close(json);
    json_open_row(json, "printed");
    json_put_integer(json, "operations", counts.printed);
    json_put_integer(json, "distributed", counts.printed_distributed);
    json_close(json);
}

static const char *key_of(const struct plan *plan, uint32_t function) {
    return plan_text(plan, plan->functions.items[function].key);
}

static void put_calls(struct json *json, struct model *model) {
    const struct plan *plan = model->plan;
    const struct call_graph *calls = plan_calls(model);
    json_open_object(json, "calls");
    for (uint32_t turn = plan->functions.count; turn-- > 0;) {
        uint32_t function = calls->callees_first[turn];
        const struct call_node *node = &calls->nodes[function];
        if (!node->reachable)
            continue;
        json_open_list(json, key_of(plan, function));
        for (uint32_t edge = node->first_edge; edge < node->end_edge; edge++)
            json_put_string(json, NULL, key_of(plan, calls->edges.items[edge].callee));
        json_close(json);
    }
    json_close(json);
    json_open_list(json, "recursive");
    for (uint32_t at = 0; at < plan->functions.count; at++)
        if (calls->nodes[at].reachable && calls->nodes[at].recursive)
            json_put_string(json, NULL, key_of(plan, at));
    json_close(json);
    json_open_list(json, "not_called");
    for (uint32_t at = 0; at < plan->functions.count; at++)
        if (!calls->nodes[at].reachable && !plan->functions.items[at].unoptimized)
            json_put_string(json, NULL, key_of(plan, at));
    json_close(json);
}

void plan_summary_json(struct json *json, struct model *model) {
    struct spark_work work = count_spark_work(model, false);
    put_header(json, model->plan);
    if (!model->plan->is_recompiled)
        json_put_integer(json, "expected_on_spark", plan_spark_use(model).count);
    json_put_integer(json, "distributed_work", work.count);
    json_open_row(json, "reasons");
    for (size_t kind = REASON_NONE + 1; kind < COUNT_OF(work.by_reason); kind++)
        if (work.by_reason[kind])
            json_put_integer(json, reason_name(kind), work.by_reason[kind]);
    json_close(json);
    put_calls(json, model);
}

static void put_block(struct json *json, struct model *model, const struct block *block) {
    const struct plan *plan = model->plan;
    json_put_string(json, "kind", block_kind_name(block->kind));
    json_put_line(json, "line", block->line);
    if (plan->script)
        json_put_source(json, plan, source_of_block(model, (uint32_t)(block - plan->blocks.items)));
    json_put_index(json, "function", block->function);
    json_put_index(json, "parent", block->parent);
    json_put_line(json, "first_line", block->first_line);
    json_put_line(json, "last_line", block->last_line);
    put_tristate(json, "recompile", block->recompile);
    put_symbol(json, "in_place", plan, block->in_place);
}

static void put_operand(struct json *json, const struct plan *plan, const struct operand *operand) {
    static const char *const roles[] = {
        [ROLE_OPTION] = "option",   [ROLE_INPUT] = "input",         [ROLE_LITERAL] = "literal",
        [ROLE_OUTPUT] = "output",   [ROLE_THREADS] = "threads",     [ROLE_PATH] = "path",
        [ROLE_LABEL] = "label",     [ROLE_NAMESPACE] = "namespace", [ROLE_CALLEE] = "callee",
        [ROLE_FIELD] = "job_field", [ROLE_STEP] = "job_step"};
    json_open_row(json, NULL);
    json_put_string(json, "role", roles[operand->role]);
    if (operand_is_hop(operand)) {
        json_put_integer(json, "id", operand->hop_id);
    } else {
        json_put_string(json, "text", plan_text(plan, operand->name));
        if (operand->key)
            put_symbol(json, "key", plan, operand->key);
    }
    if (operand->data_type) {
        json_put_string(json, "data_type", data_type_name(operand->data_type));
        put_symbol(json, "value_type", plan, plan->value_types.items[operand->value_type]);
    }
    if (operand->role == ROLE_INPUT || operand->role == ROLE_CALLEE)
        json_put_index(json, operand->role == ROLE_INPUT ? "source" : "function", operand->source);
    json_close(json);
}

static void put_megabytes(struct json *json, const char *key, int64_t megabytes) {
    json_put_count(json, key, megabytes == ESTIMATE_MAX ? UNKNOWN : megabytes);
}

static void put_hop(struct json *json, const struct plan *plan, const struct operation *op) {
    const struct estimate *estimate = op_estimate(plan, op);
    json_put_integer(json, "id", op_hop(plan, op)->id);
    json_open_row(json, "estimate_mb");
    put_megabytes(json, "inputs", estimate->inputs);
    put_megabytes(json, "intermediate", estimate->intermediate);
    put_megabytes(json, "output", estimate->output);
    put_megabytes(json, "total", estimate->total);
    json_close(json);
    json_put_bool(json, "reblock", op->flags & OPERATION_REBLOCK);
    json_put_bool(json, "checkpoint", op->flags & OPERATION_CHECKPOINT);
    json_put_string(json, "federated_output",
                    op->flags & OPERATION_FOUT   ? "FOUT"
                    : op->flags & OPERATION_LOUT ? "LOUT"
                                                 : NULL);
    put_symbol(json, "update", plan, op_hop(plan, op)->update);
    put_symbol(json, "note", plan, op_hop(plan, op)->note);
}

static void put_shape(struct json *json, struct model *model, uint32_t op) {
    const struct shape *shape = op_shape(model->plan, &model->plan->ops.items[op]);
    const struct value *value = value_of(model, op);
    bool is_sized = !is_worst_case(model, op) || (value && is_exact(value_cells(value)));
    json_open_row(json, "shape");
    json_put_count(json, "rows", shape->rows);
    json_put_count(json, "cols", shape->cols);
    json_put_count(json, "nonzeros", shape->nonzeros);
    json_put_count(json, "block_size", shape->block_sizes[0]);
    json_put_amount(json, "bytes", is_sized ? bytes_of(model, op) : UNKNOWN);
    json_put_string(json, "certainty", certainty_name(certainty_of_size(model, op)));
    if (is_worst_case(model, op))
        json_put_amount(json, "at_most_bytes", bytes_of(model, op));
    json_close(json);
}

static void put_operation(struct json *json, struct model *model, const struct operation *op) {
    const struct plan *plan = model->plan;
    json_put_line(json, "line", op->line);
    if (plan->script)
        json_put_source(json, plan, source_of(model, VEC_INDEX(plan->ops, op)));
    json_put_index(json, "block", op->block);
    json_put_nonempty(json, "exec", exec_name(op->exec));
    put_symbol(json, "opcode", plan, op->opcode);
    json_put_string(json, "class", op_class_name(op_class_of(op)));
    json_put_bool(json, "exit", op->flags & OPERATION_EXIT);
    if (op_yields_scalar(plan, op))
        json_put_null(json, "shape");
    else
        put_shape(json, model, VEC_INDEX(plan->ops, op));
    if (op_hop(plan, op))
        put_hop(json, plan, op);
    json_open_list(json, "operands");
    EACH_OPERAND (operand, plan, op)
        put_operand(json, plan, operand);
    json_close(json);
}

void plan_full_json(struct json *json, struct model *model) {
    const struct plan *plan = model->plan;
    put_symbol(json, "mode", plan, plan->header.mode);
    put_header(json, plan);
    put_calls(json, model);
    json_put_index(json, "main", plan->main);
    JSON_ROWS (json, "functions", function, plan->functions) {
        put_symbol(json, "key", plan, function->key);
        json_put_line(json, "line", function->line);
        json_put_bool(json, "defined", !function->undefined);
        json_put_bool(json, "external", function->external);
        json_put_bool(json, "unoptimized", function->unoptimized);
        put_tristate(json, "recompile", function->recompile);
    }
    JSON_ROWS (json, "blocks", block, plan->blocks)
        put_block(json, model, block);
    JSON_ROWS (json, "operations", op, plan->ops)
        put_operation(json, model, op);
    JSON_ROWS (json, "unread", unread, plan->unread) {
        json_put_line(json, "line", unread->line);
        json_put_string(json, "text", unread->text);
    }
}
