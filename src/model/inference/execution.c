/* Where one operation runs, and what that does to the driver's memory. */
#include "model/inference/simulation.h"

/* Its inputs. */

/* Lists the objects that hold the inputs' data, each once, and returns their size. */
static struct range touch_inputs(struct inference *run) {
    const struct store *store = &run->store;
    struct range bytes = {0};
    run->touched.count = 0;
    VEC_EACH (input, run->inputs)
        if (value_at(store, input->object)->kind != VALUE_SCALAR)
            VEC_PUSH(run->arena, run->touched, *input);
    uint32_t kept = 0;
    for (uint32_t at = 0; at < run->touched.count && at < MOST_STEPS - run->steps; at++) {
        struct named_object next = run->touched.items[at];
        const struct object *object = object_at(store, next.object);
        for (size_t link = 0; object->form == FORM_FUSED && link < 2; link++)
            if (object->links[link] != NO_INDEX && run->touched.count < 16 * MOST_COMPARED)
                VEC_PUSH(run->arena, run->touched, (struct named_object){0, object->links[link]});
        bool is_new = object->form != FORM_FUSED && object->value->kind != VALUE_SCALAR;
        next.object = store_resolve(store, next.object);
        for (uint32_t earlier = 0; earlier < kept && earlier < MOST_COMPARED; earlier++)
            is_new &= run->touched.items[earlier].object != next.object;
        if (!is_new)
            continue;
        run->touched.items[kept++] = next;
        bytes = range_add(bytes, object->value->bytes);
    }
    run->touched.count = kept;
    return bytes;
}

/* What is on the driver only in case its operation fits the budget is no larger than that. */
static double most_on_driver(const struct inference *run, const struct object *object,
                             enum residence resident) {
    double most =
        object->form == FORM_PLAIN && object->footprint.likely <= object->value->bytes.likely
            ? object->value->bytes.high
            : object->footprint.high;
    return resident != IN_HIGH || isinf(most) || run->budget < 0 ? most : fmin(most, run->budget);
}

void load_object(struct inference *run, uint32_t index, enum residence resident) {
    struct store *store = &run->store;
    index = store_resolve(store, index);
    const struct object *object = object_at(store, index);
    if (!(resident & ~object->resident) || object->value->kind == VALUE_SCALAR)
        return;
    struct range before = store_live_bytes(store);
    resident |= object->resident;
    store_set_residence(store, index, object->resident & ~IN_HIGH);
    object_at(store, index)->footprint.high = most_on_driver(run, object, resident);
    store_set_residence(store, index, resident);
    struct range after = store_live_bytes(store);
    if (!is_bounded(object->footprint))
        note_unknown_size(run, object->origin);
    for (struct workers *workers = run->workers; workers && index < workers->first_object;
         workers = workers->outer)
        workers->shared = range_add(
            workers->shared, (struct range){after.low - before.low, after.likely - before.likely,
                                            is_bounded(after) ? after.high - before.high : 0});
}

static void bring_to_driver(struct inference *run, struct named_object input,
                            enum residence resident) {
    const struct object *object = object_at(&run->store, input.object);
    if (object->on_cluster && (resident & ~object->resident & IN_LIKELY))
        note_transfer(run, input, TRANSFER_TO_DRIVER);
    load_object(run, input.object, resident);
}

/* Either side reads a file for itself. */
static void bring_to_cluster(struct inference *run, struct named_object input) {
    struct object *object = object_at(&run->store, input.object);
    if (object->on_cluster || !(object->resident & IN_LIKELY))
        return;
    object->on_cluster = true;
    note_transfer(run, input, TRANSFER_TO_CLUSTER);
}

/* Its place. */

/* Until a block meets a value from outside or an unknown shape, recompiling it changes nothing. So
 * an instruction there is on Spark because the compiler takes its matrices for dense. 0 otherwise.
 */
static double settled_need(const struct inference *run, const struct execution *execution) {
    const struct shape *shape = op_shape(run->plan, run->op);
    double need = 8 * value_cells(execution->result).likely;
    run->block->learns |=
        execution->result->kind != VALUE_SCALAR && (shape->rows < 0 || shape->cols < 0);
    VEC_EACH (input, run->touched) {
        const struct object *object = object_at(&run->store, input->object);
        const struct operation *origin = op_at(run, object->origin);
        run->block->learns |= origin->block != run->op->block || object->origin >= run->index;
        need += op_shape(run->plan, origin)->nonzeros < 0 ? 8 * value_cells(object->value).likely
                                                          : object->value->bytes.likely;
    }
    bool is_settled = !run->block->learns && !run->plan->is_hops && op_is_distributed(run->op) &&
                      execution->result->kind == VALUE_MATRIX;
    return is_settled && execution->planned_need < plan_budget(run->plan) &&
                   need >= plan_budget(run->plan)
               ? need
               : 0;
}

/* A recompiled block knows the non-zeros of its variables, and assumes the worst of the rest. */
static void plan_need(struct inference *run, struct execution *execution) {
    double need =
        execution->need.likely + (execution->result->bytes.high - execution->result->bytes.likely);
    double unseen = 0;
    need += working_bytes(run->runs_as ? run->runs_as : run->opcode, execution->result);
    VEC_EACH (input, run->touched) {
        const struct object *object = object_at(&run->store, input->object);
        const struct operation *origin = op_at(run, object->origin);
        if (origin->block == run->op->block && object->origin < run->index)
            need += object->value->bytes.high - object->value->bytes.likely;
        else if (op_shape(run->plan, origin)->nonzeros < 0)
            unseen += fmax(0, 8 * value_cells(object->value).likely - object->value->bytes.likely);
    }
    if (opcode_placement(run->opcode) != PLACED_LOCALLY)
        run->most_compiled = fmax(run->most_compiled, need + unseen);
    execution->arguments = run->arguments.items;
    execution->argument_count = run->arguments.count;
    execution->planned_need = !is_bounded(execution->need) ? INFINITY : need;
    double compiled = run->runs_as ? 0 : (double)compiled_need(run->plan, run->index);
    execution->is_never_sized = compiled < 0 && resizes_argument(run);
    bool learns_density = unseen > 0 && run->block->may_be_replanned;
    if (op_hop(run->plan, run->op) && op_is_distributed(run->op) &&
        hop_states_need(run->plan, run->op))
        execution->planned_need =
            (double)op_estimate(run->plan, run->op)->total * MEGABYTE + MEGABYTE / 2;
    else if (compiled > 0)
        execution->planned_need =
            learns_density ? fmin(compiled, execution->planned_need) : compiled;
    else
        execution->planned_need = fmax(execution->planned_need, settled_need(run, execution));
}

/* Work on Spark that is tiny, stays there and follows nothing shows the mode -exec spark. */
static void look_for_forced_mode(struct inference *run, const struct value *result) {
    double dense = value_cells(result).high;
    VEC_EACH (input, run->touched) {
        const struct object *object = object_at(&run->store, input->object);
        dense += object->on_cluster && !(object->resident & IN_LIKELY)
                     ? INFINITY
                     : value_cells(object->value).high;
    }
    run->is_forced |= 8 * dense < plan_budget(run->plan) / 100 && result->kind == VALUE_MATRIX;
}

static enum residence place_anew(struct inference *run, const struct execution *execution) {
    struct block_run *block = run->block;
    if (!block->placer.sized)
        block->placer = placer_of(block_arena(run), run->plan, block->first, block->end);
    size_by_execution(&block->placer.sized[run->index - block->first], execution);
    struct placement placement = placer_place(&block->placer, run->index);
    enum reason_kind reason = reason_with(&placement, run->budget);
    if (reason == REASON_NONE)
        return execution->need.high < run->budget ? IN_ALL : IN_LIKELY | IN_HIGH;
    bool may_fit = execution->need.low < run->budget && reason != REASON_NEVER_SIZED &&
                   (reason != REASON_FOLLOWS_INPUT || placement.followed->least_need < run->budget);
    return may_fit ? IN_HIGH : 0;
}

/* For which ends of the ranges it runs on the driver. */
static enum residence residence_of(struct inference *run, const struct execution *execution) {
    if (run->op->exec == EXEC_FED || run->op->exec == EXEC_OOC || run->op->exec == EXEC_CP_FILE)
        return 0;
    /* A hop that runs although it prints no execution type, such as a cast, goes by its size. */
    bool is_open = run->op->exec == EXEC_NONE && execution->result->kind != VALUE_SCALAR &&
                   run->budget > 0 && opcode_placement(run->opcode) != PLACED_LOCALLY;
    if (isinf(run->budget) || (!op_is_distributed(run->op) && !is_open))
        return IN_ALL;
    bool is_replanned = run->budget > 0 && !run->is_forced &&
                        (run->frame->is_recompiled || run->block->may_be_replanned);
    if (is_open || is_replanned)
        return place_anew(run, execution);
    look_for_forced_mode(run, execution->result);
    return 0;
}

/* Inputs that a checkpoint keeps on Spark. When SystemDS recompiles a block it sees that, and sends
 * an aggregate or a product to the data, although the driver has room for it. */

void note_checkpoint(struct inference *run, uint32_t index) {
    struct object *object = object_behind(&run->store, index);
    if (object->value->kind == VALUE_MATRIX && is_bounded(object->value->bytes) &&
        !(object->resident & IN_LIKELY) && run->budget < checkpointed_until(object->value)) {
        object->checkpoint = run->index + 1;
        run->ops[run->index].caches = true;
    }
}

/* A function or a loop that is recompiled as a whole sees only what is there at its start. */
static bool recompiler_sees(const struct inference *run, uint32_t object) {
    const struct calling_context *context = current_context(run);
    if (!run->frame->is_recompiled)
        return run->block->block->recompile == STATED_TRUE;
    return object < (run->plan->functions.items[context->function].recompile == STATED_TRUE
                         ? context->first_object
                         : run->first_looped_object);
}

/* Whether it follows a variable to Spark, by the variable's other readers in its block. */
static bool follows_variable(struct inference *run, const struct execution *own, symbol name,
                             const struct value *value) {
    uint32_t readers = 0, local = 0;
    run->steps += (run->block->end - run->block->first) / 8;
    for (uint32_t at = run->block->first; at < run->block->end; at++) {
        const struct operation *op = op_at(run, at);
        if (at == run->index || op_class_of(op) == OP_FREE || op_class_of(op) == OP_METADATA)
            continue;
        /* Without an estimate: only a result as large as the variable can exceed the budget. */
        bool is_distributed = op_is_distributed(op) &&
                              (compiled_need(run->plan, at) > 0 || op_class_of(op) == OP_CELLWISE ||
                               op_class_of(op) == OP_UNARY);
        EACH_OPERAND (operand, run->plan, op) {
            if (operand->role == ROLE_INPUT && operand->name == name &&
                operand->source == NO_INDEX) {
                readers++;
                local += !is_distributed;
            }
        }
    }
    return follows_cached_input(run->opcode, value, own->result, readers, local);
}

/* Whether an instruction that fits the driver goes to Spark all the same. Sets `followed`. */
static bool follows_checkpoint(struct inference *run, struct execution *execution) {
    if (!plan_is_compiled(run->plan) || run->runs_as ||
        (op_class_of(run->op) != OP_AGGREGATE && !op_has(run->op, OPCODE_PLAIN_PRODUCT)))
        return false;
    EACH_OPERAND (operand, run->plan, run->op) {
        uint32_t index = operand->role == ROLE_INPUT && operand->source == NO_INDEX
                             ? store_lookup(&run->store, operand->name)
                             : NO_INDEX;
        if (index == NO_INDEX)
            continue;
        const struct object *object = object_behind(&run->store, index);
        if (object->checkpoint && !(object->resident & IN_LIKELY) && recompiler_sees(run, index) &&
            follows_variable(run, execution, operand->name, object->value)) {
            execution->followed = object->checkpoint - 1;
            execution->follows_until = checkpointed_until(object->value);
            return true;
        }
    }
    return false;
}

/* Its run. */

/* All but the largest input of a map operation go to every executor, by way of the driver. */
static void broadcast_inputs(struct inference *run, struct execution *execution) {
    const struct named_object *largest = run->touched.items;
    VEC_EACH (input, run->touched)
        if (value_at(&run->store, input->object)->bytes.likely >
            value_at(&run->store, largest->object)->bytes.likely)
            largest = input;
    bool is_sure = execution->need.low >= run->budget && !run->plan->is_hops;
    VEC_EACH (input, run->touched) {
        struct object *object = object_at(&run->store, input->object);
        if (input == largest || !is_broadcast(run->plan, run->op, object->value))
            continue;
        bool was_on_driver = object->resident & IN_LIKELY;
        bring_to_driver(run, *input, is_sure ? IN_ALL : IN_LIKELY | IN_HIGH);
        object->on_cluster &= was_on_driver;
        execution->broadcast += object->value->bytes.likely;
    }
}

/* An aggregate or a product that fits one block is a Spark action. */
static bool is_action(const struct operation *op, const struct value *result) {
    bool merges = op_class_of(op) == OP_AGGREGATE || op_class_of(op) == OP_PRODUCT;
    return result->kind == VALUE_MATRIX &&
           (op_has(op, OPCODE_PRODUCT_CHAIN) ||
            (merges && result->rows.high <= BLOCK_SIZE && result->cols.high <= BLOCK_SIZE));
}

/* An update in place needs no second matrix. Its loop starts by swapping the first for a copy of
 * its own, if that takes less than half the budget. */
static bool updates_in_place(const struct inference *run) {
    if (!op_has(run->op, OPCODE_REPLACES_RANGE) || !run->inputs.count || !run->inputs.items[0].name)
        return false;
    uint32_t target = run->inputs.items[0].object;
    if (target < run->first_looped_object &&
        2 * value_at(&run->store, target)->bytes.likely >= run->budget)
        return false;
    const char *name = plan_text(run->plan, run->inputs.items[0].name);
    size_t length = strlen(name);
    unsigned levels = 0;
    for (uint32_t block = run->op->block; block != NO_INDEX && levels++ < MOST_COMPARED;
         block = block_at(run, block)->parent) {
        const char *names = plan_text(run->plan, block_at(run, block)->in_place);
        for (const char *found = strstr(names, name); found; found = strstr(found + 1, name))
            if ((found == names || found[-1] == ' ') && (!found[length] || found[length] == ','))
                return true;
    }
    return false;
}

static struct range within(struct range bytes, enum residence resident, double budget) {
    return (struct range){
        resident & IN_LOW ? bytes.low : 0, resident & IN_LIKELY ? bytes.likely : 0,
        !(resident & IN_HIGH) ? 0
        : resident != IN_ALL && is_bounded(bytes) && budget > 0
            ? fmin(bytes.high, fmax(budget, resident & IN_LIKELY ? bytes.likely : 0))
            : bytes.high};
}

static bool has_known_shapes(const struct inference *run, const struct value *result) {
    bool known =
        result->kind == VALUE_SCALAR || 2 * value_cells(result).low >= value_cells(result).likely;
    VEC_EACH (input, run->touched) {
        struct range cells = value_cells(value_at(&run->store, input->object));
        known &= 2 * cells.low >= cells.likely;
    }
    return known;
}

/* Its result may be its input. That is likely where a function guards its argument against missing
 * values, as SystemDS's built-in ones do: "if (contains(X, NaN)) X = replace(...)". */
static void may_pass_on(const struct inference *run, struct object *result) {
    uint32_t around = op_block(run->plan, run->op)->parent;
    result->footprint.low = 0;
    if (around == NO_INDEX || block_at(run, around)->kind != BLOCK_IF ||
        result->resident != IN_ALL || run->touched.count != 1 ||
        run->touched.items[0].object >= current_context(run)->first_object)
        return;
    VEC_EACH (argument, run->arguments) {
        if (argument->value->text && text_equal(argument->value->text, "NaN")) {
            result->footprint.likely = 0;
            result->links[0] = run->touched.items[0].object;
        }
    }
}

void execute(struct inference *run, const struct value *results, uint32_t *objects,
             uint32_t count) {
    struct store *store = &run->store;
    struct execution execution = {.need = touch_inputs(run)};
    bool has_data = run->touched.count > 0;
    double largest = 0;
    for (uint32_t at = 0; at < count; at++) {
        execution.need = range_add(execution.need, results[at].bytes);
        largest = fmax(largest, results[at].bytes.likely);
        has_data |= results[at].kind != VALUE_SCALAR;
    }
    if (op_has(run->op, OPCODE_CALLS_INDIRECTLY))
        note_unknown_call(run);
    if (!has_data || op_class_of(run->op) == OP_METADATA) {
        for (uint32_t at = 0; at < count; at++)
            objects[at] = store_hold(store, store_add(store, &results[at], run->index, IN_ALL));
        return;
    }
    execution.result = store_value(store, count ? results : &any_scalar);
    plan_need(run, &execution);
    enum residence local = residence_of(run, &execution);
    bool follows = (local & IN_LIKELY) && follows_checkpoint(run, &execution);
    local = follows ? IN_HIGH : local;
    execution.is_distributed =
        !(local & IN_LIKELY) && run->op->exec != EXEC_OOC && run->op->exec != EXEC_CP_FILE;
    if (execution.is_distributed && (op_is_distributed(run->op) || follows)) {
        broadcast_inputs(run, &execution);
        execution.collects = is_action(run->op, execution.result);
    }
    /* eval() only passes its arguments on. */
    VEC_EACH (input, run->touched) {
        bring_to_driver(run, *input, op_has(run->op, OPCODE_CALLS_BY_NAME) ? IN_HIGH : local);
        if (execution.is_distributed)
            bring_to_cluster(run, *input);
        else
            largest = fmax(largest, value_at(store, input->object)->bytes.likely);
    }
    struct demand demand = {.pinned = within(execution.need, local, run->budget),
                            .pinned_op = run->index};
    enum residence kept = execution.collects || (run->op->flags & OPERATION_LOUT) ? IN_ALL : local;
    bool in_place = execution.in_place = local && updates_in_place(run);
    for (uint32_t at = 0; at < count; at++) {
        objects[at] = store_add(store, &results[at], run->index, kept);
        struct object *object = object_at(store, objects[at]);
        if (results[at].kind != VALUE_SCALAR) {
            object->on_cluster = !(kept & IN_LIKELY) && execution.is_distributed;
            object->is_buffered = op_class_of(run->op) != OP_GENERATE;
            object->footprint.high = most_on_driver(run, object, kept);
            if (object->is_buffered &&
                results[at].bytes.likely <
                    buffer_bytes(plan_budget(run->plan), plan_buffer_percent(run->plan)))
                object->footprint.likely = pooled_bytes(object->value);
            if (op_has(run->op, OPCODE_MAY_PASS_ON))
                may_pass_on(run, object);
        }
        if (!in_place)
            store_hold(store, objects[at]);
        if (kept && !is_bounded(results[at].bytes))
            note_unknown_size(run, run->index);
    }
    if (local) {
        demand.largest = largest;
        if (run->touched.count)
            demand.pinned = range_add(
                demand.pinned,
                within(copied_bytes(run->opcode, value_at(store, run->touched.items[0].object)),
                       local, INFINITY));
        demand.sure_op = run->index;
        demand.surely_pinned =
            local == IN_ALL && has_known_shapes(run, execution.result) ? demand.pinned.likely : 0;
    }
    if (execution.is_distributed) {
        /* A broadcast is cut into blocks beside the matrix itself. */
        demand.largest =
            execution.broadcast + (execution.collects ? execution.result->bytes.likely : 0);
        demand.pinned =
            range_max(demand.pinned, (struct range){0, 2 * demand.largest, 2 * demand.largest});
    }
    if (execution.collects)
        note_transfer(run, (struct named_object){0, objects[0]}, TRANSFER_TO_DRIVER);
    demand.live = store_live_bytes(store);
    /* The write buffer counts a matrix that is updated in place once for each of its names. */
    demand.buffered = store_buffered_bytes(store) + (in_place && count ? results->bytes.likely : 0);
    note_demand(run, run->index, demand, store->events.count, NO_INDEX);
    execution.pinned = demand.pinned.likely;
    note_execution(run, execution);
    for (uint32_t at = 0; in_place && at < count; at++)
        store_hold(store, objects[at]);
}

uint32_t fuse(struct inference *run, const struct value *result) {
    /* Inside another operator, not even the compiler reckons with its result. */
    const struct value *built = run->runs_as ? &any_scalar : result;
    struct execution execution = {.result = store_value(&run->store, built),
                                  .need = range_add(touch_inputs(run), built->bytes),
                                  .is_fused = true};
    plan_need(run, &execution);
    execution.is_distributed =
        op_is_distributed(run->op) && !(residence_of(run, &execution) & IN_LIKELY);
    note_execution(run, execution);
    uint32_t object = store_link(&run->store, result, run->index, FORM_FUSED, NO_INDEX, NO_INDEX);
    VEC_EACH (input, run->touched)
        object = store_link(&run->store, result, run->index, FORM_FUSED, object, input->object);
    return store_hold(&run->store, object);
}
