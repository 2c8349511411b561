#include "analysis/run/hitters.h"

#include "analysis/record/record_statistics.h"
#include "base/map.h"
#include "base/text.h"

/* Timers round, so a little above the wall time proves nothing. */
#define ABOVE_WALL 1.05

/* What the plan calls a symbol. */
enum { NAMES_FUNCTION = 1, NAMES_OPCODE = 2 };

struct classifier {
    struct arena *arena;
    const struct plan *plan;
    uint8_t *uses; /* per symbol of the plan */
};

static uint8_t *symbol_uses(struct arena *arena, const struct plan *plan) {
    uint8_t *uses = NEW_ARRAY(arena, uint8_t, plan->symbols.entries.count);
    VEC_EACH (function, plan->functions)
        if (function != &plan->functions.items[plan->main])
            uses[function->name] |= NAMES_FUNCTION;
    VEC_EACH (op, plan->ops)
        uses[op->opcode] |= NAMES_OPCODE;
    uses[0] = 0;
    return uses;
}

static unsigned uses_of(const struct classifier *classifier, const char *name) {
    const struct plan *plan = classifier->plan;
    return plan ? classifier->uses[symbols_find(&plan->symbols, name, strlen(name))] : 0;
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
    static const char allowed[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
    return !name[strspn(name, allowed)];
}

static bool take_exec_prefix(struct hitter *hitter) {
    static const struct {
        const char *text;
        enum exec_type exec;
    } prefixes[] = {{"sp_", EXEC_SPARK},
                    {"SP_", EXEC_SPARK},
                    {"gpu_", EXEC_GPU},
                    {"fed_", EXEC_FED},
                    {"ooc_", EXEC_OOC}};
    for (size_t at = 0; at < COUNT_OF(prefixes); at++) {
        if (text_starts_with(hitter->name, prefixes[at].text)) {
            hitter->exec = prefixes[at].exec;
            hitter->opcode = hitter->name + strlen(prefixes[at].text);
            return true;
        }
    }
    return false;
}

static bool is_opcode(const struct classifier *classifier, const char *name) {
    return (uses_of(classifier, name) & NAMES_OPCODE) || opcode_find(name) != UNKNOWN_OPCODE ||
           !is_identifier(name);
}

static struct hitter classify(const struct classifier *classifier, const struct heavy_hitter *row) {
    struct hitter hitter = {
        .row = row, .exec = EXEC_CP, .seconds = row->amount, .count = row->count};
    const char *name = arena_copy(classifier->arena, row->name, row->bare_length);
    bool is_defined = uses_of(classifier, name) & NAMES_FUNCTION;
    size_t unmarked = without_thread_marks(name, row->bare_length);
    hitter.threads = !is_defined && unmarked < row->bare_length;
    hitter.name = hitter.threads ? arena_copy(classifier->arena, name, unmarked) : name;
    hitter.opcode = hitter.name;
    if (is_defined || hitter.threads)
        hitter.kind = HITTER_FUNCTION;
    else if (text_equal(name, "rlit") || text_starts_with(name, "ParFor-"))
        hitter.kind = HITTER_RUNTIME;
    else if (text_starts_with(name, opcode_of_class(OP_JOB)->name))
        hitter.exec = EXEC_MR;
    else if (!take_exec_prefix(&hitter))
        hitter.kind = is_opcode(classifier, name) ? HITTER_INSTRUCTION : HITTER_FUNCTION;
    hitter.is_inclusive =
        hitter.kind == HITTER_FUNCTION ||
        opcode_has(&opcode_table[opcode_find(hitter.opcode)], OPCODE_CALLS_INDIRECTLY);
    return hitter;
}

static int slowest_first(const void *left, const void *right) {
    const struct hitter *a = left, *b = right;
    return a->seconds != b->seconds ? ORDER(b->seconds, a->seconds) : ORDER(a->row, b->row);
}

static void merge(struct hitter *into, const struct hitter *copy) {
    into->seconds += copy->seconds;
    into->threads += copy->threads;
    if (into->count < 0 || copy->count < 0 ||
        __builtin_add_overflow(into->count, copy->count, &into->count))
        into->count = UNKNOWN;
}

static bool ran_in_threads(const struct run *run, const struct hitters *hitters) {
    double wall = run_figure(run, FIGURE_EXECUTION);
    VEC_EACH (hitter, hitters->all)
        if (hitter->threads)
            return true;
    return run_figure(run, FIGURE_PARFOR_LOOPS) > 0 ||
           run_figure(run, FIGURE_PARAMSERV_WORKERS) > 1 ||
           (wall > 0 && hitters->instruction_seconds > ABOVE_WALL * wall);
}

struct hitters *find_hitters(struct arena *arena, const struct run *run) {
    struct hitters *hitters = NEW(arena, struct hitters);
    const struct hitter_table *table = statistics_table(run_statistics(run), TABLE_INSTRUCTIONS);
    if (!table && run_record(run))
        table = record_hitters(arena, run_record(run));
    if (!table)
        return hitters;
    struct arena *scratch = arena_child(arena);
    struct classifier classifier = {.arena = arena, .plan = run_plan(run)};
    if (classifier.plan)
        classifier.uses = symbol_uses(scratch, classifier.plan);
    struct symbols names = symbols_create(scratch);
    struct map functions = {.arena = scratch};
    VEC_EACH (row, table->rows) {
        struct hitter hitter = classify(&classifier, row);
        if (hitter.kind == HITTER_FUNCTION) {
            symbol name = symbols_add(&names, hitter.name);
            uint32_t earlier = map_get(&functions, name);
            if (earlier < hitters->all.count) {
                merge(&hitters->all.items[earlier], &hitter);
                continue;
            }
            map_put(&functions, name, hitters->all.count);
        }
        hitters->instruction_seconds += hitter.is_inclusive ? 0 : hitter.seconds;
        VEC_PUSH(arena, hitters->all, hitter);
    }
    arena_destroy(scratch);
    VEC_SORT(hitters->all, slowest_first);
    hitters->are_thread_times = ran_in_threads(run, hitters);
    return hitters;
}
