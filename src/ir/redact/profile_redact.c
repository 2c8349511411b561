#include "ir/redact/profile_redact.h"

#include "base/text.h"
#include "ir/redact/numbering.h"

static bool is_standard_kind(const char *word) {
    static const char *const kinds[] = {"NODE",      "RANK",       "THREAD",   "CORE",
                                        "GPUDEVICE", "GPUCONTEXT", "GPUSTREAM"};
    for (size_t at = 0; at < COUNT_OF(kinds); at++)
        if (text_equal(word, kinds[at]))
            return true;
    return false;
}

static const char *redact_rank(struct numbering *kinds, struct writer *out, const char *name) {
    for (;; name++) {
        size_t length = strcspn(name, " ");
        const char *word = arena_copy(out->arena, name, length);
        bool stays = strspn(word, "0123456789") == length || is_standard_kind(word);
        write_text(out, stays ? word : numbered(kinds, word));
        name += length;
        if (!*name)
            return writer_take(out, out->arena);
        write_char(out, ' ');
    }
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
        *method = (struct method){
            .name = name, .short_name = name, .class_name = class_name, .parameters = ""};
    }
    graph->name = "profile.dc";
}
