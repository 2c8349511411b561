#include "analysis/memory/memory_walk.h"

#include <math.h>

#include "base/text.h"

enum place place_of(enum exec_type exec) {
    switch (exec) {
    case EXEC_SPARK:
    case EXEC_MR:
    case EXEC_FED:
        return PLACE_CLUSTER;
    case EXEC_OOC:
    case EXEC_CP_FILE:
        return PLACE_FILE;
    default:
        return PLACE_DRIVER;
    }
}

bool op_touches_data(const struct operation *op) {
    enum op_class op_class = op_class_of(op);
    return op_class != OP_READ && op_class != OP_REBLOCK && op_class != OP_LIST &&
           !op_has(op, OPCODE_CALLS_BY_NAME);
}

static bool keeps_details(const struct memory_walk *walk) {
    return walk->records.live && !walk->revisiting;
}

static void doubt(struct memory_walk *walk, uint32_t op, uint32_t *count) {
    walk->doubts++;
    *count += !(walk->records.flags[op] & RECORD_DOUBTED);
    walk->records.flags[op] |= RECORD_DOUBTED;
}

void doubt_call(struct memory_walk *walk, uint32_t op) {
    doubt(walk, op, &walk->own.unknown_calls);
}

uint32_t make_value(struct memory_walk *walk, double bytes, uint32_t op, enum place place) {
    if (bytes < 0)
        doubt(walk, op, &walk->own.unknown_sizes);
    return values_add(&walk->live, bytes, op, place);
}

uint32_t make_parameter(struct memory_walk *walk, uint32_t key, uint32_t op, bool is_matrix) {
    uint32_t parameter = map_get(&walk->parameter_index, map_pair(walk->function, key));
    if (parameter == NO_INDEX) {
        parameter = walk->parameters.count;
        map_put(&walk->parameter_index, map_pair(walk->function, key), parameter);
        VEC_PUSH(walk->arena, walk->parameters,
                 (struct parameter){.local.op = NO_INDEX, .distributed.op = NO_INDEX});
    }
    walk->parameters.items[parameter].is_matrix |= is_matrix;
    uint32_t value = values_add(&walk->live, UNKNOWN, op, PLACE_FILE);
    walk_value(walk, value)->parameter = parameter;
    return value;
}

/* Transfers. */

static void note_transfer(struct memory_walk *walk, uint32_t index, enum place place,
                          struct reader reader, symbol variable) {
    const struct value *value = walk_value(walk, index);
    struct driver_memory *memory = walk->memory;
    uint64_t key = map_pair(reader.op, reader.name ? reader.name : ~value->origin);
    uint32_t found = map_get(&walk->transfer_index, key);
    if (found == NO_INDEX) {
        found = memory->transfers.count;
        map_put(&walk->transfer_index, key, found);
        VEC_PUSH(walk->result_arena, memory->transfers,
                 (struct transfer){.op = reader.op,
                                   .name = reader.name,
                                   .direction = place == PLACE_DRIVER ? TRANSFER_TO_DRIVER
                                                                      : TRANSFER_TO_CLUSTER});
    }
    /* Met again, in another iteration or call, the worst case counts; unknown is the worst. */
    struct transfer *transfer = &memory->transfers.items[found];
    if (transfer->bytes >= 0 && (value->bytes < 0 || value->bytes >= transfer->bytes)) {
        transfer->bytes = value->bytes;
        transfer->origin = value->origin;
    }
    if (walk->calls->nodes[walk->function].loop_depth || index >= walk->first_looped_value)
        transfer->repeats = true;
    else if (variable && walk->first_looped_value != NO_INDEX)
        VEC_PUSH(walk->arena, walk->looped_transfers,
                 (struct pending_transfer){found, index, variable});
}

/* A value from before the loop moves once, unless the loop has replaced it by now. */
static void mark_carried_transfers(struct memory_walk *walk, uint32_t first) {
    for (uint32_t i = first; i < walk->looped_transfers.count; i++) {
        const struct pending_transfer *pending = &walk->looped_transfers.items[i];
        struct transfer *transfer = &walk->memory->transfers.items[pending->transfer];
        uint32_t next = walk->live.value_of[pending->variable];
        enum place from = transfer->direction == TRANSFER_TO_DRIVER ? PLACE_CLUSTER : PLACE_DRIVER;
        if (next != NO_INDEX && next != pending->value && walk_value(walk, next)->places == from)
            transfer->repeats = true;
    }
}

void bring_value(struct memory_walk *walk, uint32_t index, enum place place, struct reader reader,
                 symbol variable) {
    const struct value *value = walk_value(walk, index);
    if (place == PLACE_FILE || (value->places & place))
        return;
    if (value->parameter != NO_INDEX) {
        struct parameter *parameter = &walk->parameters.items[value->parameter];
        struct reader *first = place == PLACE_DRIVER ? &parameter->local : &parameter->distributed;
        if (first->op == NO_INDEX)
            *first = reader;
        return;
    }
    /* Either side reads a file for itself. */
    if (value->places == PLACE_FILE && place == PLACE_CLUSTER)
        return;
    if (value->places != PLACE_FILE && keeps_details(walk))
        note_transfer(walk, index, place, reader, variable);
    values_copy_to(&walk->live, index, value->places == PLACE_FILE ? PLACE_DRIVER : place);
}

/* Calls. */

bool op_calls_indirectly(const struct operation *op) {
    return op_has(op, OPCODE_CALLS_INDIRECTLY);
}

uint32_t counted_callee(const struct memory_walk *walk, uint32_t op) {
    const struct operation *call = &walk->plan->ops.items[op];
    if (op_class_of(call) != OP_CALL || (walk->records.flags[op] & RECORD_DOUBTED))
        return NO_INDEX;
    return op_callee(walk->plan, call);
}

uint32_t enter_call(struct memory_walk *walk, uint32_t op) {
    uint32_t callee = counted_callee(walk, op);
    if (callee == NO_INDEX || !walk->functions[callee].walked) {
        doubt_call(walk, op);
        return NO_INDEX;
    }
    walk->doubts += walk->functions[callee].doubtful;
    walk->calls_made++;
    return callee;
}

void pass_argument(struct memory_walk *walk, uint32_t callee, uint32_t key, uint32_t value,
                   symbol variable) {
    uint32_t target = map_get(&walk->parameter_index, map_pair(callee, key));
    if (target == NO_INDEX || value == NO_INDEX)
        return;
    const struct parameter parameter = walk->parameters.items[target];
    if (parameter.local.op != NO_INDEX)
        bring_value(walk, value, PLACE_DRIVER, parameter.local, variable);
    if (parameter.distributed.op != NO_INDEX)
        bring_value(walk, value, PLACE_CLUSTER, parameter.distributed, variable);
    if (walk->plan->is_hops)
        return;
    struct argument argument = {.size.at_least = walk_value(walk, value)->understated,
                                .source = walk_value(walk, value)->parameter,
                                .target = target};
    need_add(&argument.size, walk_value(walk, value)->bytes);
    VEC_PUSH(walk->arena, walk->arguments, argument);
}

static void add_result(struct memory_walk *walk, symbol name, uint32_t *first_result_of) {
    uint32_t value = walk->live.value_of[name], index = walk->results.count;
    if (first_result_of[value] == NO_INDEX)
        first_result_of[value] = index;
    if (!walk->plan->is_hops)
        map_put(&walk->result_index, map_pair(walk->function, name), index);
    VEC_PUSH(walk->arena, walk->results,
             (struct result){.value = *walk_value(walk, value),
                             .name = name,
                             .same_as = first_result_of[value]});
}

/* The function's own values come first: a parameter that is left over is seldom a result. */
static void list_results(struct memory_walk *walk) {
    VEC_RESERVE(walk->arena, walk->stack, walk->live.values.count);
    uint32_t *first_result_of = walk->stack.items;
    for (uint32_t value = 0; value < walk->live.values.count; value++)
        first_result_of[value] = NO_INDEX;
    walk->own.first_result = walk->results.count;
    for (int borrowed = 0; borrowed < 2; borrowed++) {
        VEC_EACH (variable, walk->live.variables) {
            uint32_t value = walk->live.value_of[*variable];
            if (value != NO_INDEX && (walk_value(walk, value)->parameter != NO_INDEX) == borrowed)
                add_result(walk, *variable, first_result_of);
        }
    }
    walk->own.end_result = walk->results.count;
}

void consider_largest(struct memory_walk *walk, uint32_t op, double at_most) {
    struct driver_memory *memory = walk->memory;
    /* Of equal ones, the first in the dump wins. */
    if (at_most < walk->largest_need || (at_most == walk->largest_need && op >= memory->largest) ||
        !op_needs_memory(walk->plan, &walk->plan->ops.items[op]))
        return;
    double bytes = driver_need(memory, op).bytes;
    if (bytes > walk->largest_need ||
        (bytes > 0 && bytes == walk->largest_need && op < memory->largest)) {
        walk->largest_need = bytes;
        memory->largest = op;
    }
}

/* The peak. */

static void list_values_now(struct memory_walk *walk, uint32_t op, double scratch) {
    struct driver_memory *memory = walk->memory;
    struct arena *arena = walk->result_arena;
    uint32_t *entry_of = arena_indices(walk->arena, walk->live.values.count);
    for (uint32_t i = 0; i < walk->live.values.count; i++) {
        const struct value *value = walk_value(walk, i);
        if (!value->references || !(value->places & PLACE_DRIVER))
            continue;
        entry_of[i] = memory->live.count;
        VEC_PUSH(arena, memory->live,
                 (struct live_value){
                     .bytes = value->bytes, .origin = value->origin, .holder = walk->function});
    }
    VEC_EACH (variable, walk->live.variables) {
        uint32_t value = walk->live.value_of[*variable];
        if (value != NO_INDEX && entry_of[value] != NO_INDEX)
            VEC_PUSH(arena, memory->live.items[entry_of[value]].names, *variable);
    }
    if (scratch > 0)
        VEC_PUSH(arena, memory->live,
                 (struct live_value){
                     .bytes = scratch, .origin = op, .holder = walk->function, .is_scratch = true});
    walk->listed = true;
}

static void sample_parfors(struct memory_walk *walk, double held, double passing) {
    for (uint32_t i = 0; i < walk->open_parfors.count; i++) {
        struct parfor_memory *parfor = &walk->memory->parfors.items[walk->open_parfors.items[i]];
        double young = sum_bytes(&walk->live.tallies.items[i].driver);
        parfor->shared = fmax(parfor->shared, held - young);
        parfor->per_worker = fmax(parfor->per_worker, young + passing);
    }
}

void sample_memory(struct memory_walk *walk, uint32_t op, double scratch) {
    uint32_t callee = counted_callee(walk, op);
    double held = sum_bytes(&walk->live.driver);
    double passing = scratch + (callee == NO_INDEX ? 0 : walk->functions[callee].peak);
    double total = held + passing;
    if (total > walk->own.peak) {
        walk->own.peak = total;
        walk->own.peak_op = op;
    }
    if (walk->revisiting) {
        const struct function_memory *known = &walk->functions[walk->function];
        if (!walk->listed && op == known->peak_op && total >= known->peak)
            list_values_now(walk, op, scratch);
    } else if (walk->records.live) {
        walk->records.live[op] = fmax(walk->records.live[op], held + scratch + 1);
        sample_parfors(walk, held, passing);
    }
}

/* Control flow. */

static void walk_blocks(struct memory_walk *walk, uint32_t first, uint32_t end);

static void walk_own_operations(struct memory_walk *walk, uint32_t index) {
    const struct block *block = &walk->plan->blocks.items[index];
    if (walk->plan->is_hops)
        walk_hops(walk, index);
    else
        walk_instructions(walk, block->first_op, block->end_op);
}

static void walk_once(struct memory_walk *walk, uint32_t index) {
    walk_own_operations(walk, index);
    walk_blocks(walk, index + 1, walk->plan->blocks.items[index].end);
}

/* A second iteration shows what the first leaves behind. Each loop gets one in all, so that nested
 * loops do not multiply. */
static void walk_loop(struct memory_walk *walk, uint32_t index) {
    uint32_t outer = walk->first_looped_value, first_transfer = walk->looped_transfers.count;
    if (outer == NO_INDEX)
        walk->first_looped_value = walk->live.values.count;
    double driver = sum_bytes(&walk->live.driver), cluster = sum_bytes(&walk->live.cluster);
    walk_once(walk, index);
    mark_carried_transfers(walk, first_transfer);
    if (walk->repeated[index] != walk->walks &&
        (driver != sum_bytes(&walk->live.driver) || cluster != sum_bytes(&walk->live.cluster))) {
        walk->repeated[index] = walk->walks;
        walk_once(walk, index);
    }
    walk->first_looped_value = outer;
    if (outer == NO_INDEX)
        walk->looped_transfers.count = 0;
}

static void walk_parfor(struct memory_walk *walk, uint32_t block) {
    struct driver_memory *memory = walk->memory;
    uint32_t parfor = map_get(&walk->parfor_index, block), doubts = walk->doubts;
    if (parfor == NO_INDEX) {
        parfor = memory->parfors.count;
        map_put(&walk->parfor_index, block, parfor);
        VEC_PUSH(walk->result_arena, memory->parfors,
                 (struct parfor_memory){.block = block, .shared = sum_bytes(&walk->live.driver)});
    }
    VEC_PUSH(walk->arena, walk->open_parfors, parfor);
    VEC_PUSH(walk->arena, walk->live.tallies,
             (struct young_values){.first_value = walk->live.values.count});
    walk_loop(walk, block);
    walk->open_parfors.count--;
    walk->live.tallies.count--;
    memory->parfors.items[parfor].at_least |= walk->doubts != doubts;
}

/* Returns the ELSE, or the IF if it has none. */
static uint32_t walk_branches(struct memory_walk *walk, uint32_t index) {
    const struct block *block = &walk->plan->blocks.items[index];
    uint32_t other = block_else(walk->plan, index);
    walk_own_operations(walk, index);
    struct branch branch = branch_open(&walk->live);
    walk_blocks(walk, index + 1, block->end);
    branch_switch(&walk->live, &branch);
    if (other != NO_INDEX)
        walk_once(walk, other);
    branch_close(&walk->live, &branch);
    return other == NO_INDEX ? index : other;
}

static void walk_blocks(struct memory_walk *walk, uint32_t first, uint32_t end) {
    const struct block *blocks = walk->plan->blocks.items;
    for (uint32_t index = first, last; index < end; index = blocks[last].end) {
        last = index;
        if (blocks[index].kind == BLOCK_IF)
            last = walk_branches(walk, index);
        else if (blocks[index].kind == BLOCK_PARFOR && keeps_details(walk))
            walk_parfor(walk, index);
        else if (block_is_loop(&blocks[index]))
            walk_loop(walk, index);
        else
            walk_once(walk, index);
        if (walk->plan->is_hops)
            apply_lifetimes(walk, index);
        else
            walk_instructions(walk, blocks[last].first_exit, blocks[last].end_exit);
    }
}

static void walk_body(struct memory_walk *walk, uint32_t index) {
    const struct function *function = &walk->plan->functions.items[index];
    walk->function = index;
    walk->own = (struct function_memory){.peak_op = NO_INDEX};
    walk->doubts = 0;
    walk->first_looped_value = NO_INDEX;
    walk->walks++;
    values_clear(&walk->live);
    if (walk->plan->is_hops) {
        hop_steps_load(&walk->steps, index);
        lifetimes_analyse(walk->lifetimes, walk->first_call[index]);
        VEC_RESERVE(walk->arena, walk->states, walk->steps.steps.count);
    }
    walk_blocks(walk, function->first_block, function->end_block);
}

void walk_function(struct memory_walk *walk, uint32_t function) {
    uint32_t first_argument = walk->arguments.count;
    walk_body(walk, function);
    list_results(walk);
    walk->own.first_argument = first_argument;
    walk->own.end_argument = walk->arguments.count;
    walk->own.doubtful = walk->doubts > 0;
    walk->own.walked = true;
    walk->functions[function] = walk->own;
}

void list_live_values(struct memory_walk *walk, uint32_t function) {
    walk->revisiting = true;
    walk->listed = false;
    walk_body(walk, function);
}
