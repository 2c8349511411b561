/* --redact for measured profiles: every name from the input gives way to a numbered one. */
#include "ir/call_sites.h"
#include "ir/redact/redact.h"
#include "ir/trace.h"

static const char *redact_rank(struct numbering *kinds, struct writer *out, const char *name) {
    for (char *rest = arena_copy_text(out->arena, name), *word; (word = strsep(&rest, " "));) {
        bool stays = !word[strspn(word, "0123456789")] ||
                     text_is_among(word, "NODE RANK THREAD CORE GPUDEVICE GPUCONTEXT GPUSTREAM");
        write_format(out, "%s%s", stays ? word : numbered(kinds, word), rest ? " " : "");
    }
    return writer_take(out, out->arena);
}

void redact_trace(struct trace *trace) {
    struct numbering functions = begin_numbering(trace->arena, "function");
    struct numbering files = begin_numbering(trace->arena, "file");
    struct numbering modules = begin_numbering(trace->arena, "module");
    struct numbering kinds = begin_numbering(trace->arena, "kind");
    VEC_EACH (procedure, trace->procedures) {
        if (!procedure->is_placeholder)
            procedure->name = numbered(&functions, procedure->name);
        procedure->file = numbered(&files, procedure->file);
        procedure->module = numbered(&modules, procedure->module);
    }
    /* Only version 4 takes words from the database for its ranks' names. */
    struct writer *out = writer_to_memory(trace->arena);
    if (trace->format == TRACE_VERSION_4)
        VEC_EACH (rank, trace->ranks)
            rank->name = redact_rank(&kinds, out, rank->name);
    trace->name = "database";
    trace->loops.name = trace->loops.name ? "metric1" : NULL;
}

void redact_call_sites(struct arena *arena, struct call_sites *graph) {
    struct numbering classes = begin_numbering(arena, "class");
    uint32_t number = 0;
    VEC_EACH (method, graph->methods) {
        const char *class_name = numbered(&classes, method->class_name);
        const char *name = arena_format(arena, "%s.method%u", class_name, ++number);
        *method = (struct method){name, name, .class_name = class_name, .parameters = ""};
    }
    graph->name = "profile.dc";
}
