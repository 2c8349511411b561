#include "analysis/run/run.h"

enum { NEAR_DEPTH = 8, NEAR_STEPS = 24, WHOLE_DEPTH = 40, WHOLE_STEPS = 1000 };

/* What speaks for a candidate. Lying in the quoted block outweighs all the rest. */
enum { SAME_OPCODE = 1, SAME_OPERAND = 2, SAME_FUNCTION = 1 << 10, SAME_BLOCK = 1 << 11 };
enum { MOST_COMPARED = 64, SHORTEST_TELLING_LITERAL = 3 };

struct candidate {
    int score; /* 0 for none */
    bool is_exact;
};

static bool is_in_quoted_block(const struct error_report *error, const struct block *block) {
    const struct error_block *quoted = error->blocks.count ? &VEC_LAST(error->blocks) : NULL;
    return quoted && quoted->first_line == block->first_line &&
           (quoted->last_line == block->last_line || block->kind == BLOCK_PREDICATE);
}

/* A hop names its input through the TRead that it refers to. */
static const char *operand_name(const struct plan *plan, const struct operand *operand) {
    if (!operand_is_hop(operand))
        return plan_text(plan, operand->name);
    const struct operation *source = input_producer(plan, operand);
    const struct operand *variable =
        source && op_class_of(source) == OP_LOAD ? op_operand(plan, source, ROLE_INPUT) : NULL;
    return variable ? plan_text(plan, variable->name) : "";
}

static bool quotes_name(const struct quoted_instruction *quoted, const char *name) {
    for (uint32_t at = 0; at < quoted->operands.count && at < MOST_COMPARED; at++) {
        const char *text = quoted->operands.items[at].text, *value = strchr(text, '=');
        if (text_equal(text, name) || (value && text_equal(value + 1, name)))
            return true;
    }
    return false;
}

static struct candidate match_instruction(const struct error_report *error, const struct plan *plan,
                                          const struct operation *op) {
    const struct quoted_instruction *quoted = &error->instruction;
    bool same_opcode = text_equal(plan_text(plan, op->opcode), quoted->opcode);
    struct candidate candidate = {1 + (same_opcode ? SAME_OPCODE : 0),
                                  same_opcode && text_equal(exec_name(op->exec), quoted->exec)};
    uint32_t position = 0;
    EACH_OPERAND (operand, plan, op) {
        bool is_variable = operand->role == ROLE_INPUT || operand->role == ROLE_OUTPUT;
        if (position++ == MOST_COMPARED)
            break;
        if (!is_variable && operand->role != ROLE_LITERAL && operand->role != ROLE_CALLEE)
            continue;
        const char *name = operand_name(plan, operand);
        bool is_quoted = *name && quotes_name(quoted, name);
        bool is_in_place = position <= quoted->operands.count &&
                           text_equal(quoted->operands.items[position - 1].text, name);
        candidate.score += (is_quoted ? SAME_OPERAND : 0) + is_in_place;
        candidate.is_exact &= is_quoted || !is_variable;
    }
    return candidate;
}

/* stop() quotes no instruction, but its message starts with a literal of its block. */
static struct candidate match_stop(const struct error_report *error, const struct plan *plan,
                                   const struct operation *op) {
    const char *message = error_last_cause(error)->message;
    uint32_t end = VEC_INDEX(plan->ops, op) + 1, first = op_block(plan, op)->first_op;
    VEC_RANGE (earlier, plan->ops, end - smaller(end - first, MOST_COMPARED), end)
        EACH_OPERAND (operand, plan, earlier)
            if (operand->role == ROLE_LITERAL &&
                symbol_length(&plan->symbols, operand->name) >= SHORTEST_TELLING_LITERAL &&
                text_starts_with(message, plan_text(plan, operand->name)))
                return (struct candidate){1 + SAME_OPERAND, true};
    return (struct candidate){1};
}

static struct candidate match(const struct error_report *error, const struct plan *plan,
                              const struct operation *op) {
    const struct block *block = op_block(plan, op);
    const struct function *function = &plan->functions.items[block->function];
    if (function->unoptimized)
        return (struct candidate){0};
    struct candidate candidate =
        error->instruction.line ? match_instruction(error, plan, op) : match_stop(error, plan, op);
    if (error->function && text_equal(error->function, plan_text(plan, function->key)))
        candidate.score += SAME_FUNCTION;
    if (is_in_quoted_block(error, block))
        candidate.score += SAME_BLOCK;
    else if (error->blocks.count)
        candidate.is_exact = false;
    return candidate;
}

/* Returns the best score. Of equal candidates it takes the first. */
static int search_plan(const struct error_report *error, const char *opcode,
                       struct failure_site *site) {
    const struct plan *plan = site->model->plan;
    int best = 0;
    VEC_EACH (op, plan->ops) {
        if (!text_equal(op_local_opcode(plan, op), opcode))
            continue;
        struct candidate candidate = match(error, plan, op);
        site->rivals += candidate.score == best;
        if (candidate.score > best) {
            best = candidate.score;
            site->op = VEC_INDEX(plan->ops, op);
            site->is_exact = candidate.is_exact;
            site->rivals = 0;
        }
    }
    site->is_exact &= !site->rivals;
    return best;
}

static bool locate(const struct run *run, const char *opcode, struct failure_site *site) {
    const struct error_report *error = run_error(run);
    struct failure_site planned = {.model = run_model(run)};
    int score = planned.model ? search_plan(error, opcode, &planned) : 0;
    for (uint32_t at = run->recompiled.count; !planned.is_exact && at-- > 0;) {
        *site = (struct failure_site){.model = run->recompiled.items[at]->model};
        if (search_plan(error, opcode, site) && site->is_exact)
            return true;
    }
    *site = planned;
    /* An opcode alone, outside the block that the report names, would only mislead. */
    return score > (error->blocks.count ? 1 + SAME_OPCODE : 0);
}

/* Which operation an OutOfMemoryError ended. Java's trace names only a class of instructions. */

static bool ran_out_of_memory(const struct run *run) {
    if (!run->error)
        return false;
    VEC_EACH (cause, run_error(run)->causes)
        if (strstr(cause->exception, "OutOfMemoryError") ||
            strstr(cause->message, "OutOfMemoryError"))
            return true;
    return false;
}

/* From its name to the frame's end. A worker thread's trace has none; that of its caller does. */
static const char *instruction_class(const struct error_report *error) {
    for (uint32_t at = error->causes.count; at-- > 0;) {
        VEC_EACH (frame, error->causes.items[at].trace) {
            const char *name = strstr(*frame, "Instruction.processInstruction(");
            while (name && name > *frame && name[-1] != '.')
                name--;
            if (name)
                return text_starts_with(name, "FunctionCall") ? NULL : name;
        }
    }
    return NULL;
}

/* A product that is planned for unknown sizes may become one with itself. */
static bool may_run_in(const struct plan *plan, const struct execution *execution,
                       const char *java_class) {
    const struct opcode *opcode = op_info(&plan->ops.items[execution->op]);
    bool is_square = opcode_has(opcode, OPCODE_PLAIN_PRODUCT) &&
                     execution->result->rows.likely == execution->result->cols.likely;
    return opcode_runs_in(opcode, java_class) ||
           (is_square && opcode_runs_in(opcode_with(OPCODE_SELF_PRODUCT), java_class));
}

static uint32_t find_among(struct model *model, const char *java_class) {
    const struct plan *plan = model->plan;
    double heap_mb = plan_budget(plan) > 0 ? heap_mb_for(plan_budget(plan)) : INFINITY, most = 0;
    uint32_t found = NO_INDEX;
    VEC_EACH (op, *executed_operations(model)) {
        const struct execution *execution = largest_execution(model, *op);
        if (execution->is_fused || (java_class && !may_run_in(plan, execution, java_class)))
            continue;
        double held = execution->pinned;
        if (heap_mb_to_run(held, 0, plan_buffer_percent(plan)) > heap_mb)
            return *op;
        /* What has no known size may have any. */
        held = is_bounded(execution->need) ? held : fmax(held, plan_budget(plan) / 2);
        if (held > most) {
            most = held;
            found = *op;
        }
    }
    return found;
}

uint32_t find_out_of_memory(const struct run *run) {
    const struct run_record *record = run_record(run);
    if (record && text_starts_with(record->stop.message, "OutOfMemoryError"))
        return stopped_operation(run_model(run));
    if (!run->plan || !ran_out_of_memory(run))
        return NO_INDEX;
    const char *java_class = instruction_class(run_error(run));
    uint32_t op = java_class ? find_among(run_model(run), java_class) : NO_INDEX;
    return op != NO_INDEX ? op : find_among(run_model(run), NULL);
}

uint32_t stopped_operation(struct model *model) {
    const struct run_stop *stop = &plan_record(model->plan)->stop;
    const struct line_facts *line = line_at(model, stop->location);
    if (!line)
        return NO_INDEX;
    VEC_EACH (op, line->ops)
        if (!never_runs(model, *op) &&
            text_equal(op_local_opcode(model->plan, op_in(model->plan, *op)),
                       local_opcode(stop->opcode)))
            return *op;
    return lead_of_line(model, line);
}

/* Where the inputs came from. */

struct tracer {
    struct arena *arena;
    struct failure_site *site;
    struct dataflow *flow;
    struct map visited;
    bool is_whole;
};

/* Whether it has no input, or only reads a file. */
static bool is_source(const struct plan *plan, const struct operation *op) {
    const struct operand *input = op_operand(plan, op, ROLE_INPUT);
    return !input || (op_class_of(op) == OP_REBLOCK && input_producer(plan, input) &&
                      op_class_of(input_producer(plan, input)) == OP_DECLARE);
}

static bool trace_inputs(struct tracer *tracer, uint32_t op, uint32_t depth);

/* Recurses no deeper than WHOLE_DEPTH. Returns whether the value's size is known. */
static bool trace_step(struct tracer *tracer, struct input_step step) {
    struct failure_site *site = tracer->site;
    uint32_t index = site->inputs.count;
    VEC_PUSH(tracer->arena, site->inputs, step);
    if (step.op == NO_INDEX)
        return false;
    const struct plan *plan = site->model->plan;
    const struct operation *op = &plan->ops.items[step.op];
    const struct shape *shape = op_shape(plan, op);
    bool is_unknown = !op_yields_scalar(plan, op) && (shape->rows < 0 || shape->cols < 0);
    if (is_source(plan, op))
        return !is_unknown;
    if (map_get(&tracer->visited, step.op) != NO_INDEX) {
        site->inputs.items[index].is_repeated = true;
    } else if (step.depth + 1 >= (tracer->is_whole ? WHOLE_DEPTH : NEAR_DEPTH) ||
               index >= (tracer->is_whole ? WHOLE_STEPS : NEAR_STEPS)) {
        site->inputs.items[index].is_cut = true;
    } else {
        map_put(&tracer->visited, step.op, index);
        bool inputs_are_known = trace_inputs(tracer, step.op, step.depth + 1);
        site->inputs.items[index].loses_size =
            is_unknown && inputs_are_known && op_class_of(op) != OP_CALL;
    }
    return !is_unknown;
}

static bool trace_inputs(struct tracer *tracer, uint32_t op, uint32_t depth) {
    const struct plan *plan = tracer->site->model->plan;
    bool are_known = true;
    uint32_t input = 0;
    EACH_OPERAND (operand, plan, &plan->ops.items[op]) {
        if (operand->role != ROLE_INPUT || input == MOST_COMPARED)
            continue;
        /* The next question overwrites the answer. */
        origin_vec origins = dataflow_origins(tracer->flow, operand);
        struct input_step steps[MAX_ORIGINS];
        uint32_t count = smaller(origins.count, MAX_ORIGINS);
        for (uint32_t at = 0; at < count; at++)
            steps[at] = (struct input_step){depth, origins.items[at].op, origins.items[at].variable,
                                            input, .is_alternative = at > 0};
        for (uint32_t at = 0; at < count; at++)
            are_known &= trace_step(tracer, steps[at]) || operand->data_type == DATA_SCALAR;
        input++;
    }
    return are_known;
}

static const char *failed_opcode(const struct error_report *error) {
    const struct error_cause *cause = error_last_cause(error);
    if (error->instruction.line)
        return local_opcode(error->instruction.opcode);
    return cause && text_equal(exception_short_name(cause), "DMLScriptException")
               ? opcode_with(OPCODE_STOPS)->name
               : NULL;
}

struct failure_site *find_failure_site(struct arena *arena, const struct run *run, bool whole) {
    const char *opcode = run->error ? failed_opcode(run_error(run)) : NULL;
    struct failure_site *site = NEW(arena, struct failure_site);
    if (!opcode || !locate(run, opcode, site))
        *site = (struct failure_site){.model = run_model(run), .op = find_out_of_memory(run)};
    if (site->op == NO_INDEX)
        return NULL;
    site->lacks_memory = ran_out_of_memory(run);
    struct arena *scratch = arena_child(arena);
    uint32_t function = function_of_op(site->model->plan, site->op);
    struct tracer tracer = {arena, site, dataflow_of(scratch, site->model->plan, function),
                            .visited.arena = scratch, .is_whole = whole};
    map_put(&tracer.visited, site->op, 0);
    trace_inputs(&tracer, site->op, 0);
    arena_destroy(scratch);
    return site;
}
