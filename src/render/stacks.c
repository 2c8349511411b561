/* Time by call path: as a flame graph in SVG, and as text for other flame-graph tools. */
#include "render/svg.h"

enum { WIDTH = 1200, MARGIN = 16, TOP = 60, ROW = 22, PADDING = 4, SHORTEST_LABEL = 3 };
#define LETTER_WIDTH 6.4 /* generous for 12 pixels, so that no label leaves its box */
#define NARROWEST 0.5

double *stack_totals(struct arena *arena, stack_frames frames, double *whole) {
    double *totals = NEW_ARRAY(arena, double, frames.count);
    double *at_depth = NEW_ARRAY(arena, double, (size_t)frames.count + 1);
    for (uint32_t at = frames.count; at-- > 0;) {
        uint32_t depth = frames.items[at].depth;
        totals[at] = frames.items[at].self_ns + at_depth[depth + 1];
        at_depth[depth + 1] = 0;
        at_depth[depth] += totals[at];
    }
    *whole = at_depth[0];
    return totals;
}

static void write_frame(struct writer *out, const struct stack_frame *frame, struct box box,
                        const char *amount, double heat) {
    const char *name = text_printable(out->arena, frame->name);
    const char *label = arena_format(out->arena, "%s (%s)", name, amount);
    double room = floor((box.width - 2 * PADDING) / LETTER_WIDTH);
    svg_box(out, box, heat_colour(heat).text, "rx=\"2\" " OUTLINED " stroke-width=\"0.5\"",
            arena_format(out->arena, "%s\n%s; %s its own", name, amount,
                         format_seconds(frame->self_ns / 1e9).text));
    if (room >= SHORTEST_LABEL)
        svg_text(out, box.x + PADDING, box.y + ROW - 8, INK " pointer-events=\"none\"",
                 (double)text_width(label) <= room ? label
                                                   : text_shorten(out->arena, name, (size_t)room));
}

/* A frame's callees lie under it, from its left edge. */
void write_flame_svg(struct arena *arena, struct writer *out, const char *title,
                     stack_frames frames) {
    const char *note = "Width is the time of a box and all under it; colour is its own time.";
    struct writer *boxes = writer_to_memory(arena);
    double whole, hottest = 1, *totals = stack_totals(arena, frames, &whole);
    double *next_left = NEW_ARRAY(arena, double, (size_t)frames.count + 1), bottom = TOP;
    VEC_EACH (frame, frames)
        hottest = fmax(hottest, frame->self_ns);
    VEC_EACH (frame, frames) {
        double total = totals[VEC_INDEX(frames, frame)], left = next_left[frame->depth];
        struct box box = {MARGIN + left, TOP + frame->depth * ROW,
                          whole > 0 ? (WIDTH - 2 * MARGIN) * total / whole : 0, ROW - 2};
        next_left[frame->depth + 1] = left;
        next_left[frame->depth] += box.width;
        if (box.width < NARROWEST)
            continue;
        bottom = fmax(bottom, box.y + ROW);
        write_frame(boxes, frame, box,
                    arena_format(arena, "%s, %s", format_seconds(total / 1e9).text,
                                 format_percent(total / whole).text),
                    frame->self_ns / hottest);
    }
    svg_begin(out, WIDTH, (int)bottom + MARGIN, MARGIN, title, (string_vec){&note, 1});
    write_format(out, "%s</svg>\n", writer_text(boxes));
}

void write_folded_stacks(struct arena *arena, struct writer *out, stack_frames frames) {
    struct writer *stack = writer_to_memory(arena);
    size_t *length_at_depth = NEW_ARRAY(arena, size_t, (size_t)frames.count + 1);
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
}
