#include "ir/trace.h"

/* The profiler's own names. */
static const char *const *const placeholders[ACTIVITY_COUNT] = {
    [ACTIVITY_IDLE] = WORD_LIST(NO_ACTIVITY, "<no thread>"),
    [ACTIVITY_WAITING] = WORD_LIST("<omp idle>", "<omp barrier wait>", "<omp mutex wait>",
                                   "<omp task wait>", "<gpu sync>"),
    [ACTIVITY_BUSY] =
        WORD_LIST("<gpu alloc>", "<gpu copy>", "<gpu copyin>", "<gpu copyout>", "<gpu delete>",
                  "<gpu kernel>", "<gpu memset>", "<inline>", "<omp overhead>",
                  "<partial call paths>", "<program root>", "<thread root>", UNKNOWN_PROCEDURE,
                  "application thread", "main thread", "unknown entry"),
};

struct trace *trace_create(struct arena *arena, const char *name) {
    return NEW_WITH(arena, struct trace, .arena = arena, .name = name, .first_ns = NO_TIME,
                    .last_ns = NO_TIME, .texts = symbols_create(arena),
                    .procedure_of_name.arena = arena, .frame_of_call.arena = arena);
}

/* A placeholder's file and module are the profiler's, and say nothing of the program. */
static struct procedure new_procedure(const char *name, const char *file, const char *module) {
    for (enum activity activity = 0; activity < ACTIVITY_COUNT; activity++)
        if (word_index(name, placeholders[activity]) != NO_INDEX)
            return (struct procedure){name, .activity = activity, .is_placeholder = true};
    return (struct procedure){name, file, module};
}

uint32_t trace_add_procedure(struct trace *trace, symbol name, symbol file, symbol module) {
    const char *file_text = file ? symbol_text(&trace->texts, file) : NULL;
    const char *module_text = module ? symbol_text(&trace->texts, module) : NULL;
    if (!name)
        name = symbols_add(&trace->texts, UNKNOWN_PROCEDURE);
    uint32_t index = map_number(&trace->procedure_of_name, name);
    if (index == trace->procedures.count)
        VEC_PUSH(trace->arena, trace->procedures,
                 new_procedure(symbol_text(&trace->texts, name), file_text, module_text));
    struct procedure *procedure = &trace->procedures.items[index];
    if (procedure->file != file_text)
        procedure->file = NULL;
    if (procedure->module != module_text)
        procedure->module = NULL;
    return index;
}

uint32_t trace_add_frame(struct trace *trace, uint32_t parent, uint32_t procedure, bool inlined) {
    uint32_t index = map_number(&trace->frame_of_call, map_pair(parent, procedure));
    if (index == trace->frames.count)
        VEC_PUSH(trace->arena, trace->frames, (struct frame){parent, procedure, inlined});
    trace->frames.items[index].inlined &= inlined;
    return index;
}

uint32_t trace_add_root(struct trace *trace, symbol name) {
    return trace_add_frame(trace, NO_INDEX, trace_add_procedure(trace, name, 0, 0), false);
}
