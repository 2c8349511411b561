/* The hops of a block. It reads its variables at its start and writes them at its end; in between,
 * a result lives until its last reader has run. No hop names a parameter or a call's result, so a
 * variable that has no value claims the likeliest of those that no other has. */
#include "model/inference/simulation.h"

enum { MOST_UNCLAIMED = 64 };

static bool has_extent(struct range extent, int64_t stated) {
    return stated < 0 || (extent.low <= (double)stated && (double)stated <= extent.high);
}

static bool fits_shape(const struct value *value, const struct shape *stated) {
    return value->kind == VALUE_LIST ||
           (value->kind != VALUE_SCALAR && has_extent(value->rows, stated->rows) &&
            has_extent(value->cols, stated->cols));
}

static bool has_ended(const struct inference *run, uint32_t object) {
    return object_at(&run->store, object)->form == FORM_ENDED;
}

static void drop_unclaimed(struct inference *run, uint32_t at) {
    struct frame *frame = run->frame;
    store_release(&run->store, frame->unclaimed.items[at].object);
    memmove(frame->unclaimed.items + at, frame->unclaimed.items + at + 1,
            (--frame->unclaimed.count - at) * sizeof *frame->unclaimed.items);
}

/* Takes it for a variable. A call's result is then surely live. */
static uint32_t claim(struct inference *run, uint32_t at, symbol variable) {
    struct frame *frame = run->frame;
    struct store *store = &run->store;
    struct unclaimed taken = frame->unclaimed.items[at];
    uint32_t object = taken.object;
    if (has_ended(run, object)) {
        object = store_add_like(store, object, value_at(store, object));
        object_at(store, object)->resident =
            object_at(store, object)->on_cluster ? 0 : IN_LIKELY | IN_HIGH;
    }
    if (taken.is_sure)
        store_set_residence(store, object, object_at(store, object)->resident | IN_LOW);
    store_hold(store, object);
    drop_unclaimed(run, at);
    if (taken.call != NO_INDEX && frame->claims.count < MOST_UNCLAIMED)
        VEC_PUSH(run->arena, frame->claims, (struct unclaimed){variable, .call = taken.call});
    return object;
}

static int likeness_of(const struct inference *run, const struct unclaimed *unclaimed,
                       symbol variable, const struct shape *stated) {
    const struct value *value = value_at(&run->store, unclaimed->object);
    if (!fits_shape(value, stated))
        return -1;
    bool has_shape = has_exact_shape(value) && stated->rows >= 0 && stated->cols >= 0;
    return 4 * name_likeness(run->plan, variable, unclaimed->name) + 2 * has_shape +
           5 * !has_ended(run, unclaimed->object);
}

/* Held. */
static uint32_t find_value(struct inference *run, uint32_t index, symbol variable) {
    const struct operation *op = op_at(run, index);
    const struct shape *stated = op_shape(run->plan, op);
    struct frame *frame = run->frame;
    struct value any = any_matrix;
    uint32_t chosen = NO_INDEX;
    int best = 0;
    for (uint32_t at = 0; at < frame->unclaimed.count; at++) {
        int likeness = likeness_of(run, &frame->unclaimed.items[at], variable, stated);
        const struct value *value = value_at(&run->store, frame->unclaimed.items[at].object);
        if (likeness > best || (likeness == best && chosen == NO_INDEX)) {
            best = likeness;
            chosen = at;
            any = *value;
        } else if (likeness == best) {
            any = value_either(&any, value);
        }
    }
    frame->unread -= frame->unread > 0;
    if (chosen == NO_INDEX) {
        take_operation(run, index);
        any = infer_result(run, 0, stated, DATA_MATRIX);
        return store_hold(&run->store, store_add(&run->store, &any, index, IN_HIGH));
    }
    /* Whichever of them this is, the next variable may be it. */
    for (uint32_t at = 0; at < frame->unclaimed.count; at++) {
        struct unclaimed *rival = &frame->unclaimed.items[at];
        if (likeness_of(run, rival, variable, stated) == best && at != chosen)
            rival->may_be = store_value(&run->store, &any);
    }
    if (frame->unclaimed.items[chosen].may_be)
        any = value_either(&any, frame->unclaimed.items[chosen].may_be);
    uint32_t object = claim(run, chosen, variable);
    uint32_t blurred = store_hold(&run->store, blur_object(run, object, &any));
    store_release(&run->store, object);
    return blurred;
}

static uint32_t read_variable(struct inference *run, uint32_t index) {
    const struct operation *op = op_at(run, index);
    const struct shape *stated = op_shape(run->plan, op);
    struct store *store = &run->store;
    symbol variable = hop_variable(run->plan, op);
    uint32_t object = store_lookup(store, variable);
    if (hop_yields_scalar(run->plan, op)) {
        bool fits = object != NO_INDEX && value_at(store, object)->kind != VALUE_MATRIX;
        return fits ? object : store_add(store, &any_scalar, index, 0);
    }
    if (object == NO_INDEX || has_ended(run, object) ||
        !fits_shape(value_at(store, object), stated)) {
        object = find_value(run, index, variable);
        store_discover(store, variable, object);
        store_release(store, object);
    }
    const struct value *value = value_at(store, object);
    if (run->reprinted && run->reprinted[index] && fits_shape(value, run->reprinted[index]))
        stated = run->reprinted[index];
    if (value->kind == VALUE_MATRIX && !(has_exact_shape(value) && is_exact(value->nonzeros))) {
        struct value known = with_stated_shape(*value, stated);
        known.bytes = range_min(known.bytes, exactly(fmax(known.bytes.low, value->bytes.high)));
        if (known.bytes.low > value->bytes.low || known.bytes.high < value->bytes.high)
            store_set_value(store, object, &known);
    }
    return object;
}

/* Calls. */

/* It takes over the hold on the result. */
static void offer(struct inference *run, struct named_object result) {
    struct store *store = &run->store;
    if (value_at(store, result.object)->kind == VALUE_SCALAR) {
        store_release(store, result.object);
        return;
    }
    if (run->frame->unclaimed.count == MOST_UNCLAIMED)
        drop_unclaimed(run, 0);
    /* The caller may have no use for it. */
    const struct object *object = object_at(store, result.object);
    bool is_sure = object->references == 1 && (object->resident & IN_LOW);
    if (is_sure)
        store_set_residence(store, result.object, object->resident & ~IN_LOW);
    VEC_PUSH(run->arena, run->frame->unclaimed,
             (struct unclaimed){result.name, result.object, run->index, is_sure});
}

/* A call that runs again sets the variables that it set before. */
static void forget_results(struct inference *run) {
    struct frame *frame = run->frame;
    uint32_t kept = 0;
    VEC_EACH (earlier, frame->claims) {
        if (earlier->call != run->index) {
            frame->claims.items[kept++] = *earlier;
        } else {
            store_bind(&run->store, earlier->name, NO_INDEX);
            frame->unread++;
        }
    }
    frame->claims.count = kept;
    for (uint32_t at = frame->unclaimed.count; at-- > 0;)
        if (frame->unclaimed.items[at].call == run->index)
            drop_unclaimed(run, at);
}

/* As in W = update(W): by name, or else by shape if no other variable waits for a result. */
static void replace_argument(struct inference *run, symbol variable) {
    struct frame *frame = run->frame;
    uint32_t old = store_lookup(&run->store, variable), found = NO_INDEX;
    for (uint32_t at = 0; old != NO_INDEX && at < frame->unclaimed.count; at++) {
        const struct unclaimed *result = &frame->unclaimed.items[at];
        const struct value *value = value_at(&run->store, result->object),
                           *was = value_at(&run->store, old);
        bool is_alike =
            value->rows.likely == was->rows.likely && value->cols.likely == was->cols.likely;
        if (result->call == run->index &&
            (result->name == variable || (found == NO_INDEX && is_alike && !frame->unread)))
            found = at;
    }
    if (found == NO_INDEX)
        return;
    uint32_t claims = frame->claims.count, object = claim(run, found, variable);
    frame->claims.count = claims;
    store_bind(&run->store, variable, object);
    store_release(&run->store, object);
}

static void call_function(struct inference *run) {
    forget_results(run);
    struct returned returned = run_call(run, op_callee(run->plan, run->op));
    VEC_EACH (result, returned.results)
        offer(run, *result);
    EACH_OPERAND (operand, run->plan, run->op) {
        const struct operation *input = input_producer(run->plan, operand);
        if (input && op_class_of(input) == OP_LOAD && !hop_yields_scalar(run->plan, input))
            replace_argument(run, hop_variable(run->plan, input));
    }
}

static void call_builtin(struct inference *run) {
    uint32_t objects[MOST_OUTPUTS];
    uint32_t count = smaller(run->opcode->results, MOST_OUTPUTS);
    forget_results(run);
    if (!run_list_operation(run, objects, count)) {
        for (uint32_t at = 0; at < count; at++)
            run->results[at] = infer_result(run, at, NULL, DATA_UNTYPED);
        execute(run, run->results, objects, count);
    }
    for (uint32_t at = 0; at < count && objects[at] != NO_INDEX; at++)
        offer(run, (struct named_object){0, objects[at]});
}

/* Other hops. */

/* Beside the count of readers still to run. What a variable, a file or a callee gets must exist. */
enum { HAS_READERS = 1U << 29, MUST_EXIST = 1U << 30 };

static bool is_fused(const struct inference *run, const struct value *result) {
    uint32_t readers = run->block->readers[run->index - run->block->first];
    if (!readers || readers >= MUST_EXIST)
        return false;
    if (run->op->exec == EXEC_NONE)
        return op_class_of(run->op) != OP_CAST && op_class_of(run->op) != OP_CALL;
    return hop_is_absorbed(run->plan, run->op) || is_rewritten_away(run, result);
}

/* Held, or NO_INDEX. */
static uint32_t compute(struct inference *run) {
    uint32_t objects[2] = {NO_INDEX, NO_INDEX};
    if (op_has(run->op, OPCODE_NO_RESULT)) {
        execute(run, NULL, objects, 0);
        return NO_INDEX;
    }
    if (op_class_of(run->op) == OP_CACHE && run->inputs.count)
        return store_hold(&run->store, run->inputs.items[0].object);
    if (run_list_operation(run, objects, 1))
        return objects[0];
    bool is_scalar = hop_yields_scalar(run->plan, run->op);
    struct value result =
        infer_result(run, 0, op_shape(run->plan, run->op), is_scalar ? DATA_SCALAR : DATA_UNTYPED);
    if (op_class_of(run->op) == OP_READ) {
        uint32_t file = store_add(&run->store, &result, run->index, 0);
        store_bind(&run->store, run->plan->symbols.entries.count + hop_variable(run->plan, run->op),
                   file);
        if (!is_scalar)
            object_at(&run->store, file)->name = hop_variable(run->plan, run->op);
        return store_hold(&run->store, file);
    }
    if (!is_scalar && is_fused(run, &result))
        return fuse(run, &result);
    execute(run, &result, objects, 1);
    return objects[0];
}

static uint32_t offset_of(const struct block_run *block, const struct operand *operand) {
    return operand_is_hop(operand) && operand->source >= block->first &&
                   operand->source < block->end
               ? operand->source - block->first
               : NO_INDEX;
}

static void take_hop(struct inference *run, uint32_t index) {
    const struct block_run *block = run->block;
    take_operation(run, index);
    EACH_OPERAND (operand, run->plan, run->op) {
        uint32_t offset = offset_of(block, operand);
        if (operand->role == ROLE_LITERAL)
            add_operand(run, operand, 0, NO_INDEX);
        else if (offset != NO_INDEX && block->results[offset] != NO_INDEX)
            add_operand(run, operand, hop_variable(run->plan, op_at(run, operand->source)),
                        block->results[offset]);
        else if (operand_is_hop(operand))
            add_operand(run, operand, 0, store_scalar(&run->store, any_scalar));
    }
}

static void release_inputs(struct inference *run, struct block_run *block) {
    EACH_OPERAND (operand, run->plan, run->op) {
        uint32_t offset = offset_of(block, operand);
        if (offset != NO_INDEX && (--block->readers[offset] & (HAS_READERS - 1)) == 0)
            store_release(&run->store, block->results[offset]);
    }
}

static void count_readers(struct inference *run, struct block_run *block) {
    uint32_t count = block->end - block->first;
    block->results = arena_indices(block_arena(run), count);
    block->readers = NEW_ARRAY(block_arena(run), uint32_t, count);
    VEC_RANGE (op, run->plan->ops, block->first, block->end) {
        enum op_class op_class = op_class_of(op);
        EACH_OPERAND (operand, run->plan, op) {
            uint32_t offset = offset_of(block, operand);
            if (offset == NO_INDEX)
                continue;
            block->readers[offset] = (block->readers[offset] + 1) | HAS_READERS;
            if (op_class == OP_STORE || op_class == OP_WRITE || op_class == OP_CALL ||
                op_class == OP_LIST)
                block->readers[offset] |= MUST_EXIST;
        }
    }
}

static void run_hop(struct inference *run, struct block_run *block, uint32_t index) {
    uint32_t *result = &block->results[index - block->first];
    take_hop(run, index);
    if (run->opcode->layout == LAYOUT_CALL)
        call_function(run);
    else if (run->opcode->layout == LAYOUT_RESULTS)
        call_builtin(run);
    else if (run->opcode->op_class != OP_LOAD)
        *result = compute(run);
    note_value(run, index, 0, *result);
    release_inputs(run, block);
    if (!block->readers[index - block->first])
        store_release(&run->store, *result);
}

static void run_store(struct inference *run, uint32_t index) {
    take_hop(run, index);
    uint32_t object =
        run->inputs.count ? run->inputs.items[0].object : store_scalar(&run->store, any_scalar);
    note_value(run, index, 0, object);
    write_variable(run, hop_variable(run->plan, run->op), object);
    release_inputs(run, run->block);
}

static bool has_namesake(const struct inference *run, symbol variable) {
    VEC_EACH (unclaimed, run->frame->unclaimed)
        if (name_likeness(run->plan, variable, unclaimed->name))
            return true;
    return false;
}

void run_hops(struct inference *run) {
    struct block_run *block = run->block;
    block->end = smaller(block->end, block->first + MOST_STEPS);
    count_readers(run, block);
    /* Those that a name speaks for choose first. */
    for (int by_name = run->frame->unclaimed.count > 1; by_name >= 0; by_name--) {
        for (uint32_t index = block->first; index < block->end; index++) {
            uint32_t *result = &block->results[index - block->first];
            if (op_class_of(op_at(run, index)) == OP_LOAD && block->readers[index - block->first] &&
                *result == NO_INDEX &&
                (!by_name || has_namesake(run, hop_variable(run->plan, op_at(run, index)))))
                *result = store_hold(&run->store, read_variable(run, index));
        }
    }
    /* SystemDS runs calls, prints and writes last. */
    for (int is_root = 0; is_root < 2; is_root++)
        for (uint32_t index = block->first; index < block->end; index++)
            if (op_class_of(op_at(run, index)) != OP_STORE &&
                (block->readers[index - block->first] == 0) == is_root)
                run_hop(run, block, index);
    VEC_RANGE (op, run->plan->ops, block->first, block->end)
        if (op_class_of(op) == OP_STORE)
            run_store(run, VEC_INDEX(run->plan->ops, op));
}

void end_hop_variables(struct inference *run, uint32_t block) {
    struct store *store = &run->store;
    bool is_main = block_at(run, block)->function == run->plan->main;
    for (const struct lifetime_end *end = run->blocks[block].ends; end; end = end->next) {
        uint32_t object = store_lookup(store, end->variable), ended = NO_INDEX;
        bool may_be_result = !is_main && end->is_written;
        if (object == NO_INDEX || has_ended(run, object) ||
            (may_be_result && value_at(store, object)->kind == VALUE_LIST))
            continue;
        if (may_be_result && value_at(store, object)->kind != VALUE_SCALAR) {
            ended = store_add_like(store, object, value_at(store, object));
            object_at(store, ended)->form = FORM_ENDED;
            object_at(store, ended)->resident &= IN_HIGH;
        }
        store_bind(store, end->variable, ended);
    }
    while (!run->frame->unread && run->frame->unclaimed.count)
        drop_unclaimed(run, run->frame->unclaimed.count - 1);
}
