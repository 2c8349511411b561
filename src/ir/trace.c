#include "ir/trace.h"

#include "base/text.h"

static const struct {
    const char *name;
    enum activity activity;
} placeholders[] = {
    {NO_ACTIVITY, ACTIVITY_IDLE},
    {"<no thread>", ACTIVITY_IDLE},
    {"<omp idle>", ACTIVITY_WAITING},
    {"<omp barrier wait>", ACTIVITY_WAITING},
    {"<omp mutex wait>", ACTIVITY_WAITING},
    {"<omp task wait>", ACTIVITY_WAITING},
    {"<gpu sync>", ACTIVITY_WAITING},
    {"<gpu alloc>", ACTIVITY_BUSY},
    {"<gpu copy>", ACTIVITY_BUSY},
    {"<gpu copyin>", ACTIVITY_BUSY},
    {"<gpu copyout>", ACTIVITY_BUSY},
    {"<gpu delete>", ACTIVITY_BUSY},
    {"<gpu kernel>", ACTIVITY_BUSY},
    {"<gpu memset>", ACTIVITY_BUSY},
    {"<inline>", ACTIVITY_BUSY},
    {"<omp overhead>", ACTIVITY_BUSY},
    {"<partial call paths>", ACTIVITY_BUSY},
    {"<program root>", ACTIVITY_BUSY},
    {"<thread root>", ACTIVITY_BUSY},
    {UNKNOWN_PROCEDURE, ACTIVITY_BUSY},
    {"application thread", ACTIVITY_BUSY},
    {"main thread", ACTIVITY_BUSY},
    {"unknown entry", ACTIVITY_BUSY},
};

struct trace *trace_create(struct arena *arena, const char *name) {
    struct trace *trace = NEW(arena, struct trace);
    trace->arena = trace->procedure_of_name.arena = trace->frame_of_call.arena = arena;
    trace->name = name;
    trace->first_ns = trace->last_ns = NO_TIME;
    trace->texts = symbols_create(arena);
    return trace;
}

static struct procedure new_procedure(const char *name, const char *file, const char *module) {
    struct procedure procedure = {.name = name, .file = file, .module = module};
    for (size_t at = 0; at < COUNT_OF(placeholders); at++) {
        if (text_equal(name, placeholders[at].name)) {
            /* Their file and module are the profiler's, and say nothing of the program. */
            return (struct procedure){
                .name = name, .activity = placeholders[at].activity, .is_placeholder = true};
        }
    }
    return procedure;
}

uint32_t trace_add_procedure(struct trace *trace, symbol name, symbol file, symbol module) {
    const char *file_text = file ? symbol_text(&trace->texts, file) : NULL;
    const char *module_text = module ? symbol_text(&trace->texts, module) : NULL;
    if (!name)
        name = symbols_add(&trace->texts, UNKNOWN_PROCEDURE);
    uint32_t index = map_get(&trace->procedure_of_name, name);
    if (index == NO_INDEX) {
        index = trace->procedures.count;
        VEC_PUSH(trace->arena, trace->procedures,
                 new_procedure(symbol_text(&trace->texts, name), file_text, module_text));
        map_put(&trace->procedure_of_name, name, index);
    }
    struct procedure *procedure = &trace->procedures.items[index];
    if (procedure->file != file_text)
        procedure->file = NULL;
    if (procedure->module != module_text)
        procedure->module = NULL;
    return index;
}

uint32_t trace_add_frame(struct trace *trace, uint32_t parent, uint32_t procedure, bool inlined) {
    uint32_t index = map_get(&trace->frame_of_call, map_pair(parent, procedure));
    if (index == NO_INDEX) {
        index = trace->frames.count;
        VEC_PUSH(trace->arena, trace->frames, (struct frame){parent, procedure, inlined});
        map_put(&trace->frame_of_call, map_pair(parent, procedure), index);
    }
    trace->frames.items[index].inlined &= inlined;
    return index;
}

uint32_t trace_add_placeholder(struct trace *trace, uint32_t parent, const char *name) {
    uint32_t procedure = trace_add_procedure(trace, symbols_add(&trace->texts, name), 0, 0);
    return trace_add_frame(trace, parent, procedure, false);
}
