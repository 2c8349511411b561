#include "analysis/run/run.h"

/* Timers round, so a little above the wall time proves nothing. */
#define ABOVE_WALL 1.05

static const char *const exec_prefixes[EXEC_TYPE_COUNT] = {
    [EXEC_SPARK] = "sp_", [EXEC_GPU] = "gpu_", [EXEC_FED] = "fed_", [EXEC_OOC] = "ooc_"};

static const char *row_name(struct arena *arena, const struct timed_node *node) {
    const char *name = node->name, *prefix = exec_prefixes[node->exec];
    for (const char *next; node->kind == TIMED_FUNCTION && (next = strstr(name, "::"));)
        name = next + 2;
    return prefix ? arena_format(arena, "%s%s", prefix, name) : name;
}

/* A row for each node, in place of those of -stats: the probe runs without it, which is quicker. */
static struct hitter_table *table_of_record(struct arena *arena, const struct run_record *record) {
    struct hitter_table *table = NEW(arena, struct hitter_table);
    double *below = NEW_ARRAY(arena, double, record->nodes.count);
    for (uint32_t at = record->nodes.count; at-- > 1;) {
        const struct timed_node *node = &record->nodes.items[at];
        below[node->parent] += below[at] + (node->kind == TIMED_WORKERS ? 0 : node->seconds);
    }
    VEC_EACH (node, record->nodes) {
        const struct opcode *opcode = &opcode_table[opcode_find(node->name)];
        bool is_call = opcode->op_class == OP_CALL && !opcode_has(opcode, OPCODE_CALLS_INDIRECTLY);
        if (!*node->name || (node->kind != TIMED_FUNCTION && (node->kind != TIMED_OP || is_call)))
            continue;
        const char *name = row_name(arena, node);
        VEC_PUSH(
            arena, table->rows,
            (struct heavy_hitter){node->line, .name = name, .bare_length = (uint32_t)strlen(name),
                                  .amount = node->seconds + below[VEC_INDEX(record->nodes, node)],
                                  .count = node->runs});
    }
    return table;
}

/* What the plan calls one of its symbols. */
struct use {
    bool names_opcode, names_function;
    uint8_t namesakes; /* the functions that calls can mean by it, counted up to two */
    uint32_t function;
};

static struct use *symbol_uses(struct arena *arena, const struct plan *plan) {
    struct use *uses = NEW_ARRAY(arena, struct use, plan ? plan->symbols.entries.count : 1);
    for (uint32_t at = 0; plan && at < plan->functions.count; at++) {
        struct use *use = &uses[plan->functions.items[at].name];
        use->names_function |= at != plan->main;
        if (at != plan->main && !plan->functions.items[at].unoptimized) {
            use->namesakes = use->namesakes ? 2 : 1;
            use->function = at;
        }
    }
    for (uint32_t at = 0; plan && at < plan->ops.count; at++)
        uses[plan->ops.items[at].opcode].names_opcode = true;
    uses[0] = (struct use){0};
    return uses;
}

/* The length of `name` without "_t3", or "_t3_t9" in nested loops. */
static size_t without_thread_marks(const char *name, size_t length) {
    for (;;) {
        size_t digits = length;
        while (digits && is_digit(name[digits - 1]))
            digits--;
        if (digits == length || digits < 3 || name[digits - 1] != 't' || name[digits - 2] != '_')
            return length;
        length = digits - 2;
    }
}

static bool is_identifier(const char *name) {
    while (is_letter_or_digit(*name) || *name == '_')
        name++;
    return !*name;
}

/* By the prefix of an instruction's name. Old releases print "SP_". */
static enum exec_type exec_by_prefix(const char *name) {
    for (enum exec_type exec = 0; exec < EXEC_TYPE_COUNT; exec++)
        if (exec_prefixes[exec] && text_starts_with(name, exec_prefixes[exec]))
            return exec;
    return text_starts_with(name, "SP_") ? EXEC_SPARK : EXEC_CP;
}

static struct hitter classify(struct arena *arena, const struct plan *plan, const struct use *uses,
                              const struct heavy_hitter *row) {
    char *name = arena_copy(arena, row->name, row->bare_length);
    struct hitter hitter = {row, name, name, .exec = EXEC_CP, .seconds = row->amount, row->count};
    struct use use = uses[plan ? symbols_find(&plan->symbols, name, row->bare_length) : 0];
    size_t unmarked = without_thread_marks(name, row->bare_length);
    if (!use.names_function && unmarked < row->bare_length) {
        hitter.threads = 1;
        name[unmarked] = '\0';
        use = uses[plan ? symbols_find(&plan->symbols, name, unmarked) : 0];
    }
    bool is_unheard_of =
        !use.names_opcode && opcode_find(name) == UNKNOWN_OPCODE && is_identifier(name);
    bool is_runtime = text_equal(name, "rlit") || text_starts_with(name, "ParFor-");
    bool is_job = text_starts_with(name, opcode_of_class(OP_JOB)->name);
    if (use.names_function || hitter.threads ||
        (is_unheard_of && !is_runtime && !is_job && exec_by_prefix(name) == EXEC_CP))
        hitter.kind = HITTER_FUNCTION;
    else if (is_runtime)
        hitter.kind = HITTER_RUNTIME;
    else if (is_job)
        hitter.exec = EXEC_MR;
    else if ((hitter.exec = exec_by_prefix(name)) != EXEC_CP)
        hitter.opcode += strlen(exec_prefixes[hitter.exec]);
    hitter.function = use.namesakes == 1 ? use.function : NO_INDEX;
    hitter.is_inclusive =
        hitter.kind == HITTER_FUNCTION ||
        opcode_has(&opcode_table[opcode_find(hitter.opcode)], OPCODE_CALLS_INDIRECTLY);
    return hitter;
}

static int slowest_first(const void *left, const void *right) {
    const struct hitter *a = left, *b = right;
    return FIRST_ORDER(ORDER(b->seconds, a->seconds), ORDER(a->row, b->row));
}

static void merge(struct hitter *into, const struct hitter *copy) {
    into->seconds += copy->seconds;
    into->threads += copy->threads;
    if (into->count < 0 || copy->count < 0 ||
        __builtin_add_overflow(into->count, copy->count, &into->count))
        into->count = UNKNOWN;
}

struct hitters *find_hitters(struct arena *arena, const struct run *run) {
    struct hitters *hitters = NEW(arena, struct hitters);
    const struct hitter_table *table = statistics_table(run_statistics(run), TABLE_INSTRUCTIONS);
    bool is_measured = !table && run_record(run);
    if (is_measured)
        table = table_of_record(arena, run_record(run));
    if (!table)
        return hitters;
    struct arena *scratch = arena_child(arena);
    const struct use *uses = symbol_uses(scratch, run_plan(run));
    struct symbols names = symbols_create(scratch);
    struct map places = {scratch};
    VEC_EACH (row, table->rows) {
        struct hitter hitter = classify(arena, run_plan(run), uses, row);
        hitters->are_thread_times |= hitter.threads > 0;
        hitters->instruction_seconds += hitter.is_inclusive ? 0 : hitter.seconds;
        /* A log's rows of one instruction stay apart, as they are of different lines. */
        bool merges = is_measured || hitter.kind == HITTER_FUNCTION;
        uint32_t at = map_number(&places, map_pair(symbols_add(&names, hitter.name),
                                                   merges ? NO_INDEX : hitters->all.count));
        if (at < hitters->all.count)
            merge(&hitters->all.items[at], &hitter);
        else
            VEC_PUSH(arena, hitters->all, hitter);
    }
    arena_destroy(scratch);
    VEC_SORT(hitters->all, slowest_first);
    double wall = run_figure(run, FIGURE_EXECUTION);
    hitters->are_thread_times |= run_figure(run, FIGURE_PARFOR_LOOPS) > 0 ||
                                 run_figure(run, FIGURE_PARAMSERV_WORKERS) > 1 ||
                                 (wall > 0 && hitters->instruction_seconds > ABOVE_WALL * wall);
    return hitters;
}
