#include "render/flame_svg.h"

#include <math.h>

#include "base/text.h"
#include "base/units.h"
#include "render/palette.h"
#include "render/xml.h"

enum { WIDTH = 1200, MARGIN = 16, TOP = 60, ROW = 22, PADDING = 4, SHORTEST_LABEL = 3 };
#define LETTER_WIDTH 6.4 /* generous for 12 pixels, so that no label leaves its box */
#define NARROWEST 0.5

struct box {
    double total_ns;
    double left, width;
    uint32_t parent;
};

/* A frame's callees lie under it, from its left edge. Returns the rows in use. */
static uint32_t lay_out(struct arena *arena, stack_frames frames, struct box *boxes,
                        double *whole) {
    uint32_t *latest = NEW_ARRAY(arena, uint32_t, (size_t)frames.count + 1), rows = 0;
    double *next_left = NEW_ARRAY(arena, double, (size_t)frames.count + 1);
    for (uint32_t at = 0; at < frames.count; at++) {
        uint32_t depth = frames.items[at].depth;
        boxes[at].parent = depth ? latest[depth - 1] : NO_INDEX;
        latest[depth] = at;
    }
    for (uint32_t at = frames.count; at-- > 0;) {
        boxes[at].total_ns += frames.items[at].self_ns;
        *(boxes[at].parent == NO_INDEX ? whole : &boxes[boxes[at].parent].total_ns) +=
            boxes[at].total_ns;
    }
    next_left[0] = MARGIN;
    for (uint32_t at = 0; at<frames.count && * whole> 0; at++) {
        uint32_t depth = frames.items[at].depth;
        boxes[at].width = (WIDTH - 2 * MARGIN) * boxes[at].total_ns / *whole;
        boxes[at].left = next_left[depth + 1] = next_left[depth];
        next_left[depth] += boxes[at].width;
        if (boxes[at].width >= NARROWEST && depth >= rows)
            rows = depth + 1;
    }
    return rows;
}

static void write_box(struct arena *arena, struct writer *out, const struct stack_frame *frame,
                      const struct box *box, double whole, double hottest) {
    uint32_t top = TOP + frame->depth * ROW;
    const char *name = text_printable(arena, frame->name);
    const char *amount = arena_format(arena, "%s, %s", format_seconds(box->total_ns / 1e9).text,
                                      format_percent(box->total_ns / whole).text);
    write_text(out, "<g><title>");
    write_xml_text(out, name);
    write_format(out,
                 "\n%s; %s its own</title><rect x=\"%s\" y=\"%u\" width=\"%s\" height=\"%d\" "
                 "rx=\"2\" fill=\"%s\" stroke=\"" COLOUR_LINE "\" stroke-width=\"0.5\"/>",
                 amount, format_seconds(frame->self_ns / 1e9).text,
                 format_decimal(box->left, 1).text, top, format_decimal(box->width, 1).text,
                 ROW - 2, heat_colour(frame->self_ns / hottest).text);
    double room = floor((box->width - 2 * PADDING) / LETTER_WIDTH);
    if (room >= SHORTEST_LABEL) {
        const char *label = arena_format(arena, "%s (%s)", name, amount);
        write_format(out, "<text x=\"%s\" y=\"%u\">", format_decimal(box->left + PADDING, 1).text,
                     top + ROW - 8);
        write_xml_text(out, (double)text_width(label) <= room
                                ? label
                                : text_shorten(arena, name, (size_t)room));
        write_text(out, "</text>");
    }
    write_text(out, "</g>\n");
}

void write_flame_svg(struct arena *arena, struct writer *out, const char *title,
                     stack_frames frames) {
    struct arena *scratch = arena_child(arena);
    struct box *boxes = NEW_ARRAY(scratch, struct box, frames.count);
    double whole = 0, hottest = 1;
    uint32_t height = TOP + lay_out(scratch, frames, boxes, &whole) * ROW + MARGIN;
    VEC_EACH (frame, frames)
        hottest = fmax(hottest, frame->self_ns);
    write_format(out,
                 "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%u\" "
                 "viewBox=\"0 0 %d %u\" role=\"img\" font-family=\"" FONT_FAMILY
                 "\" font-size=\"12\" fill=\"" COLOUR_INK "\">\n<title>",
                 WIDTH, height, WIDTH, height);
    write_xml_text(out, title);
    write_format(out,
                 "</title>\n<rect width=\"100%%\" height=\"100%%\" fill=\"" COLOUR_PAPER "\"/>\n"
                 "<text x=\"%d\" y=\"26\" font-size=\"15\" font-weight=\"bold\">",
                 MARGIN);
    write_xml_text(out, title);
    write_format(out,
                 "</text>\n<text x=\"%d\" y=\"46\" fill=\"" COLOUR_MUTED
                 "\">Width is the time of a "
                 "box and all under it; colour is its own time.</text>\n",
                 MARGIN);
    for (uint32_t at = 0; at < frames.count; at++)
        if (boxes[at].width >= NARROWEST)
            write_box(scratch, out, &frames.items[at], &boxes[at], whole, hottest);
    write_text(out, "</svg>\n");
    arena_destroy(scratch);
}
