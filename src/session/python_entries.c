/* The entries that make the plans of a joined script a Python program's. */
#include "session/python_parts.h"

/* An entry whose fields are given as for printf(), but that %q is a string in quotes, %i an int64_t
 * and %w a word. */
static void put(struct writer *out, const char *form, ...) {
    va_list fields;
    va_start(fields, form);
    for (; *form; form++) {
        if (*form != '%')
            write_char(out, *form);
        else if (*++form == 'q')
            write_script_string(out, va_arg(fields, const char *));
        else if (*form == 'w')
            write_text(out, va_arg(fields, const char *));
        else if (*form == 'i')
            write_integer(out, va_arg(fields, int64_t));
        else
            write_integer(out, (int32_t)va_arg(fields, uint32_t)); /* NO_INDEX is -1 */
    }
    va_end(fields);
    write_char(out, '\n');
}

/* From the journal's number to the script's; NO_INDEX for a file that the joined script lacks. */
static uint32_t file_in(const struct journal *journal, uint32_t file) {
    const struct script_info *compiled = journal->compiled;
    if (file < journal->modules.count)
        return file ? compiled->files.count + file - 1 : 0;
    const char *path = symbol_text(&journal->names, file - journal->modules.count);
    for (uint32_t at = 1; at < compiled->files.count; at++)
        if (text_equal(compiled->files.items[at].path, path))
            return at;
    return NO_INDEX;
}

void write_python_entries(struct writer *out, const struct journal *journal,
                          const struct joined_script *joined) {
    VEC_EACH (module, journal->modules) {
        put(out, "module %q", module->path);
        VEC_EACH (line, module->lines)
            put(out, "text %q", *line);
        VEC_EACH (function, journal->functions)
            if (function->location.file == module - journal->modules.items)
                put(out, "def %q %u %u", function->name, function->location.first,
                    function->location.last);
    }
    VEC_EACH (frame, journal->frames) {
        struct location at = frame->location;
        bool is_python = at.file < journal->modules.count;
        put(out, "%w %u %u %u %u", is_python ? "frame" : "site",
            is_python ? at.file : file_in(journal, at.file), at.first, at.last, frame->caller);
    }
    VEC_EACH (frame, joined->frames)
        put(out, "made %u", *frame);
    VEC_EACH (input, journal->inputs)
        put(out, "given %q %q %w", input->path, input->metadata, input->is_sent ? "sent" : "file");
    write_text(out, "end\n\n");
}

static int64_t nanoseconds(double seconds) {
    return llround(fmin(seconds * 1e9, 1e18));
}

static struct location placed(const struct journal *journal, struct location location) {
    location.file = location.first ? file_in(journal, location.file) : NO_INDEX;
    return location;
}

static void put_size(struct writer *out, const char *role, const char *name,
                     const struct measured_size *size) {
    if (size)
        put(out, "size %w %q %w %i %i %i %i", role, name, size->is_frame ? "FRAME" : "MATRIX",
            size->rows, size->cols, size->nonzeros, size->bytes);
}

static void put_node(struct writer *out, const struct journal *journal,
                     const struct timed_node *node, uint32_t depth) {
    const struct frame *frames = journal->frames.items;
    struct location at = placed(journal, node->location);
    put(out, "node %u %w %u %u %u %q %i %i", depth, timed_kind_name(node->kind), at.file, at.first,
        at.last, node->name, node->runs, nanoseconds(node->seconds));
    uint32_t frame = node->statement, first_frame = journal->compiled->statements.count;
    while (frame != NO_INDEX && placed(journal, frames[frame].location).file == NO_INDEX)
        frame = frames[frame].caller;
    if (frame != NO_INDEX && node->kind != TIMED_BLOCK)
        put(out, "of %u", first_frame + frame);
    VEC_EACH (assigned, node->assigns)
        put(out, "assigns %u", first_frame + *assigned);
    if (node->kind == TIMED_OP)
        put(out, "exec %q %q", node->exec ? exec_name(node->exec) : "",
            node->planned_exec ? exec_name(node->planned_exec) : "");
    put_size(out, "largest", "", node->largest);
    put_size(out, "smallest", "", node->smallest);
    put_size(out, "planned", "", node->planned);
    const struct {
        const char *name;
        int64_t count;
    } counts[] = {{"trips", node->trips},
                  {"reused", node->reused},
                  {"bytes", node->bytes},
                  {"workers", node->workers},
                  {"warm", node->warm_nanos}};
    for (size_t nth = 0; nth < COUNT_OF(counts); nth++)
        if (counts[nth].count > 0)
            put(out, "count %w %i", counts[nth].name, counts[nth].count);
}

static void put_tree(struct writer *out, const struct summed_run *run) {
    index_vec pending = {0};
    VEC_PUSH(out->arena, pending, 0);
    while (pending.count) {
        const struct summed_node *node = &run->nodes.items[pending.items[--pending.count]];
        put_node(out, run->journal, &node->sums, node->depth);
        for (uint32_t at = node->last_child; at; at = run->nodes.items[at].previous)
            VEC_PUSH(out->arena, pending, at);
    }
}

static void put_stop(struct writer *out, const struct journal *journal,
                     const struct run_stop *stop) {
    struct location at = placed(journal, stop->location);
    put(out, "stop %u %u %u %q %w %q", at.file, at.first, at.last, stop->opcode,
        stop->is_by_systemds ? "systemds" : "script", stop->message);
    VEC_EACH (operand, stop->operands)
        put_size(out, "operand", operand->name, &operand->extent);
    VEC_EACH (context, stop->contexts) {
        at = placed(journal, context->location);
        put(out, "inside op %u %u 0 \"\" 0", at.file, at.first);
    }
}

void write_summed_run(struct writer *out, const struct summed_run *run) {
    const struct run_record *record = &run->record;
    put(out, RECORD_TITLE "%u):", RECORD_VERSION);
    put(out, "run %w %i NONE", run_state_name(record->state),
        nanoseconds(record->collecting_seconds));
    put(out, "python %i", nanoseconds(record->python_seconds));
    put_tree(out, run);
    struct location at = placed(run->journal, record->peak.location);
    put(out, "peak %i %u %u", record->peak.bytes, at.file, at.first);
    VEC_EACH (value, record->peak.values)
        put(out, "held %q %i", value->name, value->extent.bytes);
    if (record->stop.line)
        put_stop(out, run->journal, &record->stop);
    write_text(out, "end\n\n");
}
