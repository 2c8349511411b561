#include "analysis/script/sources.h"

#include "base/text.h"

/* A built-in that many lines call is charged to the first few. */
enum { MOST_ENTRIES = 64 };

/* A function of the text, or with no definition the main program. */
struct scope {
    uint32_t file;
    const struct definition *definition;
};

static struct scope scope_at(const struct sources *sources, struct place place) {
    return (struct scope){place.file, definition_at(&sources->outlines[place.file], place.first)};
}

static struct scope scope_of_function(const struct plan *plan, const struct sources *sources,
                                      uint32_t function) {
    const struct signature *signature = script_signature(plan, function);
    if (!signature || !signature->place.first)
        return (struct scope){0};
    return (struct scope){
        signature->place.file,
        definition_at(&sources->outlines[signature->place.file], signature->place.last)};
}

static bool same_scope(struct scope a, struct scope b) {
    return a.file == b.file && a.definition == b.definition;
}

/* The last line of the scope up to `last` that calls the function; 0 if none does. */
static uint32_t last_call(const struct sources *sources, struct scope scope, uint32_t last,
                          const struct definition *callee) {
    const struct file_outline *outline = &sources->outlines[scope.file];
    uint32_t first = scope.definition ? scope.definition->first : 1;
    for (uint32_t line = smaller(last, outline->code.count); callee && line >= first; line--)
        if (definition_at(outline, line) == scope.definition &&
            line_calls(outline, line, callee->name))
            return line;
    return 0;
}

/* The call lies at or before whatever reads the inlined hop's result. */
static struct place call_before(const struct sources *sources, struct scope own,
                                struct scope inlined, struct scope reader, struct place bound) {
    bool is_nested = !same_scope(reader, own) &&
                     (same_scope(reader, inlined) ||
                      last_call(sources, reader, reader.definition ? reader.definition->last : 0,
                                inlined.definition));
    uint32_t line = is_nested ? 0 : last_call(sources, own, bound.last, inlined.definition);
    return line ? (struct place){own.file, line, line} : bound;
}

static struct place end_of_block(const struct plan *plan, const struct sources *sources,
                                 uint32_t index, struct scope own) {
    const struct script_link *link = script_link_at(plan, plan->blocks.items[index].line);
    struct place last = {own.file, 0, link ? link->place.last : 0};
    last.first = last.last;
    if (link && link->place.file == own.file && same_scope(scope_at(sources, last), own))
        return last;
    uint32_t line = own.definition ? own.definition->last : sources->outlines[own.file].code.count;
    return (struct place){own.file, line, line};
}

static void find_inlined(struct arena *arena, struct sources *sources, const struct plan *plan) {
    const struct script_info *script = plan->script;
    sources->inlined_at = NEW_ARRAY(arena, struct place, script->hops.count);
    uint32_t *first_reader = arena_indices(arena, script->hops.count);
    for (uint32_t at = script->hops.count; at-- > 0;) {
        const struct script_hop *hop = &script->hops.items[at];
        uint32_t reader = first_reader[at];
        for (uint32_t input = 0; input < hop->input_count; input++)
            if (script->inputs.items[hop->first_input + input].hop != NO_INDEX)
                first_reader[script->inputs.items[hop->first_input + input].hop] =
                    hop->place.first ? at : reader;
        const struct plan *runtime = script->runtime_plan;
        struct scope own =
            scope_of_function(runtime, sources, runtime->blocks.items[hop->block].function);
        struct scope inlined = scope_at(sources, hop->place);
        if (!hop->place.first || !inlined.definition || same_scope(inlined, own))
            continue;
        struct place read_at = reader == NO_INDEX ? end_of_block(runtime, sources, hop->block, own)
                                                  : script->hops.items[reader].place;
        struct place bound = reader != NO_INDEX && sources->inlined_at[reader].first
                                 ? sources->inlined_at[reader]
                                 : read_at;
        sources->inlined_at[at] =
            call_before(sources, own, inlined, scope_at(sources, read_at), bound);
    }
}

struct place block_written_at(const struct plan *plan, uint32_t block) {
    if (!plan->script)
        return (struct place){0};
    /* An ELSE has the lines of its IF, which is the sibling before it. */
    for (uint32_t end = block; plan->blocks.items[end].kind == BLOCK_ELSE && block > 0;)
        if (plan->blocks.items[--block].end == end && plan->blocks.items[block].kind == BLOCK_IF &&
            plan->blocks.items[block].depth == plan->blocks.items[end].depth)
            break;
    const struct script_link *link = script_link_at(plan, plan->blocks.items[block].line);
    return link ? link->place : (struct place){0};
}

struct place written_at(const struct plan *plan, uint32_t op) {
    if (!plan->script)
        return (struct place){0};
    const struct operation *operation = &plan->ops.items[op];
    const struct script_link *link = script_link_at(plan, operation->line);
    if (link && link->place.first)
        return link->place;
    struct place place = block_written_at(plan, operation->block);
    /* What the compiler adds before a loop has the loop's lines. */
    const struct block *block = op_block(plan, operation);
    if (!place.first && plan_is_compiled(plan) && op_class_of(operation) == OP_CACHE &&
        block->end < plan->functions.items[block->function].end_block)
        place = block_written_at(plan, block->end);
    if (block->kind != BLOCK_GENERIC ||
        (plan_is_compiled(plan) && op_class_of(operation) == OP_CACHE))
        place.last = place.first;
    return place;
}

struct place place_in_function(const struct plan *plan, const struct sources *sources,
                               uint32_t op) {
    const struct script_hop *hop = script_hop_of(plan, op);
    struct place call =
        hop ? sources->inlined_at[hop - plan->script->hops.items] : (struct place){0};
    return call.first ? call : written_at(plan, op);
}

static bool add_entry(struct arena *arena, struct call_places *entries, struct place place) {
    VEC_EACH (known, entries->places)
        if (known->file == place.file && known->first == place.first)
            return false;
    if (!place.first || entries->places.count == MOST_ENTRIES)
        return false;
    VEC_PUSH(arena, entries->places, place);
    return true;
}

/* Built-ins call each other, so their entries are passed on until nothing changes. */
static void find_entries(struct arena *arena, struct sources *sources, const struct plan *plan) {
    sources->entries = NEW_ARRAY(arena, struct call_places, plan->functions.count);
    index_vec calls = {0};
    for (uint32_t op = 0; op < plan->ops.count; op++)
        if (op_callee(plan, &plan->ops.items[op]) != NO_INDEX &&
            !plan->functions.items[function_of_op(plan, op)].unoptimized)
            VEC_PUSH(arena, calls, op);
    for (bool changed = true; changed;) {
        changed = false;
        VEC_EACH (op, calls) {
            uint32_t callee = op_callee(plan, &plan->ops.items[*op]);
            uint32_t caller = function_of_op(plan, *op);
            struct place place = written_at(plan, *op);
            if (is_builtin_place(plan->script, place))
                place = place_in_function(plan, sources, *op);
            if (!is_builtin_place(plan->script, place))
                changed |= add_entry(arena, &sources->entries[callee], place);
            else if (caller != callee)
                VEC_EACH (entry, sources->entries[caller].places)
                    changed |= add_entry(arena, &sources->entries[callee], *entry);
        }
    }
}

const char *name_before_inlining(const char *name) {
    while (is_digit(*name) && strchr(name, '_'))
        name = strchr(name, '_') + 1;
    return name;
}

static bool is_store(const struct script_info *script, const struct script_hop *hop) {
    return hop->op == NO_INDEX || op_class_of(&script->hop_plan->ops.items[hop->op]) == OP_STORE;
}

/* A hop's name is that of its variable, or made up; the text tells which. */
static void find_variables(struct arena *arena, struct sources *sources,
                           const struct script_info *script) {
    struct arena *scratch = arena_child(arena);
    sources->variables = NEW_ARRAY(arena, const char *, script->hops.count);
    for (uint32_t at = 0; at < script->hops.count; at++) {
        const struct script_hop *hop = &script->hops.items[at];
        const char *name = name_before_inlining(hop->name);
        if (name_is_generated(name))
            continue;
        string_vec targets =
            line_targets(scratch, &sources->outlines[hop->place.file], hop->place.first);
        VEC_EACH (target, targets)
            if (text_equal(*target, name))
                sources->variables[at] = name;
        arena_reset(scratch);
        /* In "R[i, ] = a + b", the sum bears R's name too. */
        for (uint32_t nth = 0; sources->variables[at] && nth < hop->input_count; nth++) {
            uint32_t input = script->inputs.items[hop->first_input + nth].hop;
            if (input != NO_INDEX && !is_store(script, hop) &&
                script->hops.items[input].place.first == hop->place.first &&
                text_equal(script->hops.items[input].name, hop->name))
                sources->variables[input] = NULL;
        }
    }
    arena_destroy(scratch);
}

struct sources *sources_of(struct arena *arena, const struct plan *plan) {
    const struct script_info *script = plan->script;
    struct file_outline *outlines = NEW_ARRAY(arena, struct file_outline, script->files.count);
    for (uint32_t at = 0; at < script->files.count; at++)
        outlines[at] = outline_of(arena, &script->files.items[at]);
    struct sources *sources = NEW(arena, struct sources);
    sources->outlines = outlines;
    find_variables(arena, sources, script);
    find_inlined(arena, sources, plan);
    find_entries(arena, sources, plan);
    return sources;
}

static struct place fold(const struct plan *plan, const struct sources *sources, uint32_t function,
                         struct place place) {
    const struct call_places *entries = &sources->entries[function];
    return is_builtin_place(plan->script, place) && entries->places.count ? *entries->places.items
                                                                          : place;
}

struct place folded_op(const struct plan *plan, const struct sources *sources, uint32_t op) {
    struct place place = written_at(plan, op);
    if (is_builtin_place(plan->script, place))
        place = place_in_function(plan, sources, op);
    return fold(plan, sources, function_of_op(plan, op), place);
}

struct place folded_block(const struct plan *plan, const struct sources *sources, uint32_t index) {
    const struct block *block = &plan->blocks.items[index];
    struct place place = block_written_at(plan, index);
    if (block->kind != BLOCK_GENERIC)
        return fold(plan, sources, block->function, place);
    /* A block that starts or ends with inlined code has line numbers of two files. */
    struct place span = {0};
    for (uint32_t op = block->first_op; op < block->end_op; op++) {
        const struct script_hop *hop = script_hop_of(plan, op);
        struct place own = place_in_function(plan, sources, op);
        if (!hop || !hop->place.first || op_class_of(&plan->ops.items[op]) == OP_LOAD)
            continue;
        span = (struct place){own.file, span.first ? smaller(span.first, own.first) : own.first,
                              own.last > span.last ? own.last : span.last};
    }
    struct scope own = scope_of_function(plan, sources, block->function);
    struct place end = {place.file, place.last, place.last};
    bool holds = place.first && same_scope(scope_at(sources, place), own) &&
                 same_scope(scope_at(sources, end), own) &&
                 (!span.first || (place.first <= span.first && span.last <= place.last));
    return fold(plan, sources, block->function, holds || !span.first ? place : span);
}

static const char *called_in_file(const struct sources *sources, struct place call, uint32_t file) {
    VEC_EACH (definition, sources->outlines[file].definitions)
        if (line_calls(&sources->outlines[call.file], call.first, definition->name))
            return definition->name;
    return NULL;
}

const char *builtin_called(const struct script_info *script, const struct sources *sources,
                           struct place call, struct place written) {
    const char *name = called_in_file(sources, call, written.file);
    for (uint32_t file = 0; !name && file < script->files.count; file++)
        if (script->files.items[file].kind == FILE_BUILTIN)
            name = called_in_file(sources, call, file);
    const struct definition *own = scope_at(sources, written).definition;
    return name ? name : own ? own->name : "a built-in function";
}
