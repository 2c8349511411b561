#include "render/folded.h"

#include <math.h>

#include "base/text.h"
#include "base/units.h"

void write_folded_stacks(struct arena *arena, struct writer *out, stack_frames frames) {
    struct arena *scratch = arena_child(arena);
    struct writer *stack = writer_to_memory(scratch);
    size_t *length_at_depth = NEW_ARRAY(scratch, size_t, (size_t)frames.count + 1);
    VEC_EACH (frame, frames) {
        stack->length = length_at_depth[frame->depth];
        write_text(stack, frame->depth ? ";" : "");
        size_t start = stack->length;
        write_printable(stack, frame->name);
        /* The format has no way to escape its separator. */
        for (size_t at = start; at < stack->length; at++)
            if (stack->buffer[at] == ';')
                stack->buffer[at] = ',';
        length_at_depth[frame->depth + 1] = stack->length;
        if (frame->self_ns > 0) {
            write_bytes(out, stack->buffer, stack->length);
            write_format(out, " %s\n", format_decimal(fmax(1, frame->self_ns / 1000), 0).text);
        }
    }
    arena_destroy(scratch);
}
