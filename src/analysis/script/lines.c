#include "analysis/script/lines.h"

#include "base/dml.h"

/* How well a hop stands for its line; a later one wins a tie. */
enum claim { CLAIM_NONE, CLAIM_SCALAR, CLAIM_STEP, CLAIM_NAMED_SCALAR, CLAIM_NAMED };

struct choice {
    enum claim claim;
    const struct script_hop *hop;
};

struct gathering {
    struct arena *arena, *scratch;
    const struct plan *plan;
    const struct script_info *script;
    const struct sources *sources;
    struct script_lines *lines;
    struct choice **choices; /* as the lines */
};

struct line_facts *line_at(const struct script_info *script, const struct script_lines *lines,
                           struct place place) {
    return place.first && place.file < script->files.count &&
                   place.first <= script->files.items[place.file].lines.count
               ? &lines->of_file[place.file][place.first - 1]
               : NULL;
}

static struct line_facts *facts_at(const struct gathering *gathering, struct place place) {
    return line_at(gathering->script, gathering->lines, place);
}

static void add_op(struct gathering *gathering, uint32_t op) {
    const struct plan *plan = gathering->plan;
    struct place written = written_at(plan, op);
    struct place called = place_in_function(plan, gathering->sources, op);
    struct line_facts *line = facts_at(gathering, written), *call = facts_at(gathering, called);
    if (line)
        VEC_PUSH(gathering->arena, line->ops, op);
    if (!is_builtin_place(gathering->script, written)) {
        if (call && call != line)
            call->calls_distributed |= op_is_distributed(&plan->ops.items[op]);
    } else if (call && !is_builtin_place(gathering->script, called)) {
        VEC_PUSH(gathering->arena, call->folded, op);
    } else {
        VEC_EACH (entry, gathering->sources->entries[function_of_op(plan, op)].places)
            if ((call = facts_at(gathering, *entry)))
                VEC_PUSH(gathering->arena, call->folded, op);
    }
}

static void mark_calls(struct gathering *gathering, const struct call_graph *calls) {
    const struct plan *plan = gathering->plan;
    bool *distributes = NEW_ARRAY(gathering->scratch, bool, plan->functions.count);
    for (uint32_t at = 0; at < plan->functions.count; at++) {
        uint32_t function = calls->callees_first[at];
        const struct counts *counts = &plan->functions.items[function].counts;
        distributes[function] = counts->distributed > counts->checkpoints;
        for (uint32_t edge = calls->nodes[function].first_edge;
             edge < calls->nodes[function].end_edge; edge++)
            distributes[function] |= distributes[calls->edges.items[edge].callee];
    }
    for (uint32_t op = 0; op < plan->ops.count; op++) {
        uint32_t callee = op_callee(plan, &plan->ops.items[op]);
        const struct signature *signature =
            callee == NO_INDEX ? NULL : script_signature(plan, callee);
        struct line_facts *line = signature ? facts_at(gathering, written_at(plan, op)) : NULL;
        if (line && (is_builtin_place(gathering->script, line->place) ||
                     !is_builtin_place(gathering->script, signature->place)))
            line->calls_distributed |= distributes[callee];
    }
}

static void offer(struct gathering *gathering, struct place place, const struct script_hop *hop,
                  bool is_named) {
    if (!facts_at(gathering, place))
        return;
    enum claim claim = hop->data_type == DATA_SCALAR
                           ? (is_named ? CLAIM_NAMED_SCALAR : CLAIM_SCALAR)
                           : (is_named ? CLAIM_NAMED : CLAIM_STEP);
    struct choice *choice = &gathering->choices[place.file][place.first - 1];
    /* A function that is compiled for several sizes shows the largest. */
    bool is_smaller_copy = choice->hop && choice->claim == claim &&
                           choice->hop->block != hop->block &&
                           choice->hop->shape.rows > hop->shape.rows;
    if (claim >= choice->claim && !is_smaller_copy)
        *choice = (struct choice){claim, hop};
}

static const struct operation *printed_hop(const struct script_info *script,
                                           const struct script_hop *hop) {
    return hop->op == NO_INDEX ? NULL : &script->hop_plan->ops.items[hop->op];
}

/* A call does not say what it returns, but the hop that next reads the variable does. */
static void offer_results(struct gathering *gathering, const struct script_hop *call) {
    const struct script_info *script = gathering->script;
    const struct block *blocks = gathering->plan->blocks.items;
    if (!facts_at(gathering, call->place))
        return;
    string_vec targets = line_targets(
        gathering->scratch, &gathering->sources->outlines[call->place.file], call->place.first);
    for (const struct script_hop *hop = call + 1;
         targets.count && hop < script->hops.items + script->hops.count &&
         blocks[hop->block].function == blocks[call->block].function;
         hop++) {
        const struct operation *op = printed_hop(script, hop);
        if (!op || hop->block == call->block || !text_equal(hop->name, *targets.items))
            continue;
        if (op_class_of(op) == OP_LOAD)
            offer(gathering, call->place, hop, true);
        return;
    }
}

static void offer_hop(struct gathering *gathering, uint32_t index) {
    const struct script_info *script = gathering->script;
    const struct script_hop *hop = &script->hops.items[index];
    const struct operation *op = printed_hop(script, hop);
    if (!op || op_class_of(op) == OP_LOAD || op_class_of(op) == OP_PRINT ||
        !facts_at(gathering, hop->place))
        return;
    if (op_info(op)->layout == LAYOUT_CALL || op_class_of(op) == OP_CALL) {
        offer_results(gathering, hop);
        return;
    }
    bool is_named = gathering->sources->variables[index] != NULL;
    /* A store says no more than the hop that it stores, unless that is on another line. */
    const struct script_hop *stored =
        op_class_of(op) == OP_STORE && hop->input_count &&
                script->inputs.items[hop->first_input].hop != NO_INDEX
            ? &script->hops.items[script->inputs.items[hop->first_input].hop]
            : NULL;
    if (op_class_of(op) == OP_STORE && !is_named)
        return;
    const struct file_outline *outline = &gathering->sources->outlines[hop->place.file];
    if (is_named || hop->writes ||
        line_targets(gathering->scratch, outline, hop->place.first).count)
        offer(gathering, hop->place, stored ? stored : hop, is_named);
    if (gathering->sources->inlined_at[index].first)
        offer(gathering, gathering->sources->inlined_at[index], hop, false);
}

static void settle_result(const struct script_info *script, struct line_facts *line,
                          const struct script_hop *hop) {
    const struct plan *runtime = script->runtime_plan;
    const struct operation *op =
        hop->instruction == NO_INDEX ? NULL : &runtime->ops.items[hop->instruction];
    bool has_instruction =
        op && !op_is_bookkeeping(op) && op_class_of(op) != OP_WRITE && op_class_of(op) != OP_CACHE;
    if (has_instruction || hop->op != NO_INDEX) {
        line->result_plan = has_instruction ? runtime : script->hop_plan;
        line->result = has_instruction ? hop->instruction : hop->op;
    }
}

struct script_lines *script_lines_in(struct arena *arena, const struct plan *plan,
                                     const struct sources *sources,
                                     const struct call_graph *calls) {
    const struct script_info *script = plan->script;
    struct script_lines *lines = NEW(arena, struct script_lines);
    struct gathering gathering = {arena, arena_child(arena), plan, script, sources, lines};
    lines->of_file = NEW_ARRAY(arena, struct line_facts *, script->files.count);
    gathering.choices = NEW_ARRAY(gathering.scratch, struct choice *, script->files.count);
    for (uint32_t file = 0; file < script->files.count; file++) {
        uint32_t count = script->files.items[file].lines.count;
        lines->of_file[file] = NEW_ARRAY(arena, struct line_facts, count);
        gathering.choices[file] = NEW_ARRAY(gathering.scratch, struct choice, count);
        for (uint32_t line = 1; line <= count; line++)
            lines->of_file[file][line - 1].place = (struct place){file, line, line};
    }
    for (uint32_t op = 0; op < plan->ops.count; op++)
        if (!op_is_bookkeeping(&plan->ops.items[op]) &&
            !plan->functions.items[function_of_op(plan, op)].unoptimized)
            add_op(&gathering, op);
    mark_calls(&gathering, calls);
    for (uint32_t hop = 0; hop < script->hops.count; hop++)
        offer_hop(&gathering, hop);
    for (uint32_t file = 0; file < script->files.count; file++)
        for (uint32_t at = 0; at < script->files.items[file].lines.count; at++)
            if (gathering.choices[file][at].hop)
                settle_result(script, &lines->of_file[file][at], gathering.choices[file][at].hop);
    arena_destroy(gathering.scratch);
    return lines;
}
