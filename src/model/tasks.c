#include "model/cache.h"

const bool *fetched_results(struct arena *arena, const struct plan *plan) {
    bool *is_fetched = NEW_ARRAY(arena, bool, plan->ops.count);
    VEC_EACH (block, plan->blocks) {
        if (!plan->functions.items[block->function].counts.printed_distributed)
            continue;
        bool follows_cluster = false;
        VEC_RANGE (op, plan->ops, block->first_op, block->end_op) {
            follows_cluster |= op_is_distributed(op);
            if (!follows_cluster || op->exec != EXEC_CP || opcode_work(op_info(op)) == WORK_NONE)
                continue;
            EACH_OPERAND (operand, plan, op) {
                uint32_t origin = operand_origin(plan, operand);
                if (origin != NO_INDEX && op_is_distributed(op_in(plan, origin)))
                    is_fetched[origin] = true;
            }
        }
    }
    return is_fetched;
}

bool op_opens_file(const struct plan *plan, const struct operation *op) {
    if (op_class_of(op) != OP_DECLARE)
        return op_class_of(op) == OP_READ;
    const struct operand *temporary = op_operand(plan, op, ROLE_OPTION);
    return temporary && text_equal(plan_text(plan, temporary->name), "false");
}

/* Hop plans name no format, but flag what has to be converted. */
static bool names_text_format(const struct plan *plan, const struct operation *op) {
    EACH_OPERAND (operand, plan, op)
        if ((operand->role == ROLE_OPTION || operand->role == ROLE_LITERAL) &&
            text_is_among(plan_text(plan, operand->name), "csv text textcell mm libsvm jsonl"))
            return true;
    return op->flags & OPERATION_REBLOCK;
}

/* A parfor fills its results in place without saying so. And a baseline does not list the names
 * that inlining made up, so those get the benefit of the doubt. */
static bool is_in_place_unsaid(const struct plan *plan, const struct operation *op) {
    const struct operand *target = op_operand(plan, op, ROLE_INPUT);
    const struct operation *load = target && plan->is_hops ? input_producer(plan, target) : NULL;
    target = load ? op_operand(plan, load, ROLE_INPUT) : target;
    const struct block *block = op_block(plan, op);
    if (block->loop_depth && target && is_digit(*plan_text(plan, target->name)))
        return true;
    while (block->kind != BLOCK_PARFOR && block->loop_depth && block->parent != NO_INDEX)
        block = &plan->blocks.items[block->parent];
    return block->kind == BLOCK_PARFOR;
}

static double dimension_of(struct range range) {
    return is_bounded(range) ? range.likely : fmax(range.likely, ASSUMED_EXTENT);
}

static struct extent extent_of(struct task *task, const struct value *value) {
    if (value->kind == VALUE_SCALAR)
        return (struct extent){0};
    if (value->kind == VALUE_LIST)
        return (struct extent){.bytes = value->bytes.likely};
    task->has_assumed_size |=
        !is_bounded(value->rows) || !is_bounded(value->cols) || has_assumed_shape(value);
    task->has_vague_size |=
        !is_exact(value->rows) || !is_exact(value->cols) || has_assumed_shape(value);
    struct extent extent = {dimension_of(value->rows), dimension_of(value->cols)};
    extent.nonzeros = is_bounded(value->rows) && is_bounded(value->cols)
                          ? value->nonzeros.likely
                          : extent.rows * extent.cols;
    extent.bytes = matrix_bytes(extent.rows, extent.cols, extent.nonzeros);
    return extent;
}

static struct extent printed_extent(struct task *task, const struct shape *shape) {
    task->has_assumed_size |= shape->rows < 0 || shape->cols < 0;
    task->has_vague_size |= task->has_assumed_size;
    struct extent extent = {shape->rows < 0 ? ASSUMED_EXTENT : (double)shape->rows,
                            shape->cols < 0 ? ASSUMED_EXTENT : (double)shape->cols};
    extent.nonzeros = shape->nonzeros < 0 ? extent.rows * extent.cols : (double)shape->nonzeros;
    extent.bytes = matrix_bytes(extent.rows, extent.cols, extent.nonzeros);
    return extent;
}

static void add_input(struct workload *load, struct extent extent) {
    if (load->input_count < MOST_EXTENTS)
        load->inputs[load->input_count++] = extent;
    else
        load->inputs[MOST_EXTENTS - 1].bytes += extent.bytes;
}

static void take_inferred_sizes(struct model *model, struct task *task) {
    const struct execution *execution = task->execution;
    for (uint32_t at = 0; at < execution->argument_count; at++) {
        const struct argument *argument = &execution->arguments[at];
        if (!argument->is_option && argument->value->kind != VALUE_SCALAR)
            add_input(&task->load, extent_of(task, argument->value));
    }
    task->load.result = extent_of(task, execution->result);
    double local_from = execution->is_distributed ? local_from_in(model, execution) : 0;
    task->load.is_distributed =
        execution->is_distributed && (local_from < 0 || local_from > plan_budget(model->plan));
    const struct value *result = execution->result;
    task->load.is_constant = (result->flags & VALUE_DISCRETE) && result->least == result->most &&
                             result->nonzeros.low >= value_cells(result).low;
    task->load.is_fused = execution->is_fused;
    task->load.is_in_place |= execution->in_place;
    task->load.is_collected |= execution->collects;
    task->runs = execution->runs;
}

static void take_printed_sizes(const struct plan *plan, struct task *task) {
    const struct operation *op = op_in(plan, task->op);
    EACH_OPERAND (operand, plan, op) {
        const struct operation *producer = input_producer(plan, operand);
        if (producer ? !op_yields_scalar(plan, producer)
                     : operand->role == ROLE_INPUT && operand->data_type == DATA_MATRIX)
            add_input(&task->load,
                      printed_extent(task, &plan->shapes.items[producer ? producer->shape : 0]));
    }
    if (!op_yields_scalar(plan, op))
        task->load.result = printed_extent(task, op_shape(plan, op));
    task->load.is_distributed = op_is_distributed(op);
    task->load.is_fused = op->exec == EXEC_NONE;
}

/* Without sizes the compiler picks the form that always works, such as cpmm, and a better one when
 * it recompiles. A function that is called with several sizes is compiled without any. */
static bool has_provisional_form(const struct plan *plan, const struct task *task) {
    const struct operation *op = op_in(plan, task->op);
    if (!op_is_distributed(op) || !task->execution || op_block(plan, op)->recompile != STATED_TRUE)
        return false;
    const struct execution *first = executions_of(task->model, task->op);
    return has_unknown_size(plan, op) ||
           (first->next && first->next->calling_context != first->calling_context);
}

/* A function that is recompiled at each call then knows its sizes, and so do its blocks. */
static double share_recompiled(const struct task *task) {
    const struct plan *plan = task->model->plan;
    const struct block *block = op_block(plan, op_in(plan, task->op));
    if (plan->functions.items[block->function].recompile != STATED_TRUE || !task->execution)
        return block->recompile == STATED_TRUE;
    double calls = context_of(task->model, task->execution->calling_context)->runs.in_sequence;
    return calls < task->runs.in_sequence ? calls / task->runs.in_sequence : 1;
}

static void fill_task(struct task *task, const struct opcode *opcode) {
    struct model *model = task->model;
    const struct operation *op = op_in(model->plan, task->op);
    opcode = task->execution && task->execution->runs_as ? task->execution->runs_as : opcode;
    enum work_rule rule = opcode_work(opcode);
    task->has_vague_size = task->has_assumed_size = false;
    task->load = (struct workload){
        .opcode = opcode,
        .is_logical = model->plan->is_hops,
        .is_mapped = op_is_distributed(op) && opcode_is_mapped(plan_text(model->plan, op->opcode)),
        .is_symmetric = op_has(op, OPCODE_SELF_PRODUCT) ||
                        (rule == WORK_OF_PRODUCT && hop_is_self_product(model->plan, op)),
        .is_in_place = rule == WORK_OF_UPDATE && is_in_place_unsaid(model->plan, op),
        .is_collected = task->is_fetched,
        .is_text = rule == WORK_OF_FILE && names_text_format(model->plan, op)};
    if (task->execution)
        take_inferred_sizes(model, task);
    else
        take_printed_sizes(model->plan, task);
    if (has_provisional_form(model->plan, task)) {
        task->load.is_logical = true;
        task->load.opcode = opcode->local ? &opcode_table[opcode_find(opcode->local)] : opcode;
    }
    if (op_opens_file(model->plan, op))
        task->load.is_distributed = task->load.is_fused = false;
    /* eval() may run what nothing calls by name. */
    task->has_unknown_callers = task->runs.most <= 0;
    if (task->has_unknown_callers)
        task->runs = runs_of(model, task->op);
    task->load.recompiled = share_recompiled(task);
}

static bool only_passes_entries(struct model *model, uint32_t op) {
    const struct op_notes *notes = &inference_of(model)->ops[op];
    return notes->passes_entries && !notes->executions;
}

static const struct execution *that_runs(const struct execution *execution) {
    while (execution && execution->runs.most <= 0)
        execution = execution->next;
    return execution;
}

/* SystemDS adds a reblock after some operators on Spark, and drops it when they turn local. */
static bool reblocks_local_result(struct model *model, const struct operation *op) {
    const struct operand *input =
        op_class_of(op) == OP_REBLOCK ? op_operand(model->plan, op, ROLE_INPUT) : NULL;
    const struct operation *maker = input ? input_producer(model->plan, input) : NULL;
    const struct execution *run =
        maker && op_is_distributed(maker) ? largest_execution(model, input->source) : NULL;
    return run && !run->is_distributed;
}

bool next_task(struct task *task) {
    struct model *model = task->model;
    const struct operation *op = op_in(model->plan, task->op);
    bool declares_file = op_class_of(op) == OP_DECLARE && op_opens_file(model->plan, op);
    const struct opcode *opcode = declares_file ? file_reader() : op_info(op);
    if (!task->load.opcode) { /* this is the first */
        if (opcode_work(opcode) == WORK_NONE || reblocks_local_result(model, op) ||
            only_passes_entries(model, task->op) ||
            is_idle_copy(model, function_of_op(model->plan, task->op)) ||
            inference_rules_out(inference_of(model), op->block))
            return false;
        const struct execution *first = that_runs(executions_of(model, task->op));
        task->execution = first ? first : largest_execution(model, task->op);
        task->runs = block_runs(model, op->block);
    } else if (task->execution && that_runs(task->execution->next)) {
        task->execution = that_runs(task->execution->next);
    } else {
        return false;
    }
    fill_task(task, opcode);
    return true;
}
