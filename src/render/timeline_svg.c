/* A timeline as a picture, in which a step is one pixel wide. */
#include "render/svg.h"
#include "view/trace/timeline.h"

enum { MARGIN = 20, GAP = 8, CHARACTER_WIDTH = 7, LABEL_HEIGHT = 12, SWATCH = 12 };
enum { LANES_HEIGHT = 640, THINNEST_LANE = 3, THICKEST_LANE = 28, CURVE_HEIGHT = 70 };
enum { LEGEND_COLUMNS = 2, LEGEND_ROWS = (SERIES_COUNT + LEGEND_COLUMNS - 1) / LEGEND_COLUMNS };

#define BUSY_LABEL "busy ranks"

struct canvas {
    struct writer *out;
    const struct timeline *timeline;
    unsigned left; /* of the plots */
    unsigned lane_height;
};

static const char *fill_of(unsigned series) {
    return series == SERIES_IDLE      ? COLOUR_PAPER
           : series == SERIES_WAITING ? COLOUR_GRID
           : series == SERIES_OTHER   ? COLOUR_MUTED
                                      : series_colour(series);
}

static void write_frame(const struct canvas *canvas, unsigned top, unsigned height) {
    svg_box(canvas->out, (struct box){canvas->left, top, canvas->timeline->steps, height}, "none",
            OUTLINED, NULL);
}

/* All runs of one kind in a lane make one path, which keeps the file small. */
static void write_runs(const struct canvas *canvas, const struct timeline_lane *lane, unsigned top,
                       struct timeline_mark kind) {
    struct writer *out = canvas->out;
    unsigned thickness = canvas->lane_height - (canvas->lane_height > 5);
    bool opened = false;
    for (uint32_t start = 0, end; start < canvas->timeline->steps; start = end + 1) {
        for (end = start; end < canvas->timeline->steps && lane->marks[end].series == kind.series &&
                          lane->marks[end].mostly_idle == kind.mostly_idle;)
            end++;
        if (end == start)
            continue;
        if (!opened)
            write_format(out, "<path fill=\"%s\"%s d=\"", fill_of(kind.series),
                         kind.mostly_idle ? " opacity=\".45\"" : "");
        opened = true;
        write_format(out, "M%u %uh%uv%uh-%uz", canvas->left + start, top, end - start, thickness,
                     end - start);
    }
    if (!opened)
        return;
    write_text(out, "\" shape-rendering=\"crispEdges\"");
    svg_end(
        out, "path",
        arena_format(out->arena, "%s: %s", lane->name, canvas->timeline->series[kind.series].name));
}

static void write_lanes(const struct canvas *canvas, unsigned lanes_top) {
    const struct timeline *timeline = canvas->timeline;
    unsigned labelled = (LABEL_HEIGHT + canvas->lane_height - 1) / canvas->lane_height;
    for (uint32_t at = 0; at < timeline->lanes.count; at++) {
        const struct timeline_lane *lane = &timeline->lanes.items[at];
        unsigned top = lanes_top + at * canvas->lane_height;
        if (at % labelled == 0)
            svg_text(canvas->out, canvas->left - GAP, top + canvas->lane_height / 2.0 + 4,
                     END " font-size=\"11\"", lane->name);
        for (unsigned series = 0; series < SERIES_IDLE; series++) {
            write_runs(canvas, lane, top, (struct timeline_mark){series, false});
            write_runs(canvas, lane, top, (struct timeline_mark){series, true});
        }
    }
    write_frame(canvas, lanes_top, timeline->lanes.count * canvas->lane_height);
}

static void write_busy_curve(const struct canvas *canvas, unsigned axis) {
    const struct timeline *timeline = canvas->timeline;
    struct writer *out = canvas->out;
    unsigned top = axis - CURVE_HEIGHT, labels = canvas->left - GAP;
    write_format(out, "<path fill=\"" COLOUR_LINE "\" d=\"M%u %u", canvas->left, axis);
    for (uint32_t step = 0; step < timeline->steps && timeline->rank_count; step++)
        write_format(out, "V%ldh1",
                     axis -
                         lround(timeline->busy_ranks[step] / timeline->rank_count * CURVE_HEIGHT));
    write_format(out, "V%uz\"/>\n", axis);
    write_frame(canvas, top, CURVE_HEIGHT);
    svg_text(out, labels, top + GAP, END, format_count(timeline->rank_count).text);
    svg_text(out, labels, top + CURVE_HEIGHT / 2.0 + 4, END, BUSY_LABEL);
    svg_text(out, labels, axis, END, "0");
    VEC_EACH (tick, timeline->ticks) {
        double x = canvas->left + round(tick->place * timeline->steps);
        svg_line(out, x, axis, x, axis + 5, COLOUR_MUTED, "");
        svg_text(out, x, axis + SVG_LINE + 2, MIDDLE, tick->label);
    }
}

static void write_legend(const struct canvas *canvas, unsigned top) {
    unsigned place = 0;
    for (unsigned index = 0; index < SERIES_COUNT; index++) {
        const struct timeline_series *series = &canvas->timeline->series[index];
        if (!series->name)
            continue;
        unsigned x = canvas->left + place / LEGEND_ROWS * canvas->timeline->steps / LEGEND_COLUMNS;
        unsigned y = top + place++ % LEGEND_ROWS * SVG_LINE;
        svg_box(canvas->out, (struct box){x, y, SWATCH, SWATCH}, fill_of(index), OUTLINED, NULL);
        x += SWATCH + 6 * CHARACTER_WIDTH;
        svg_text(canvas->out, x, y + SWATCH - 1, END, format_percent(series->share).text);
        svg_text(canvas->out, x + GAP, y + SWATCH - 1, INK, series->name);
    }
    svg_text(canvas->out, canvas->left, top + (LEGEND_ROWS + 1) * SVG_LINE, "",
             "A paler colour marks a step that is mostly idle.");
}

void write_timeline_svg(struct writer *out, const struct timeline *timeline) {
    size_t widest = strlen(BUSY_LABEL);
    VEC_EACH (lane, timeline->lanes)
        widest = text_width(lane->name) > widest ? text_width(lane->name) : widest;
    double height = floor(LANES_HEIGHT / fmax(timeline->lanes.count, 1));
    struct canvas canvas = {out, timeline, MARGIN + (unsigned)widest * CHARACTER_WIDTH + GAP,
                            (unsigned)fmin(fmax(height, THINNEST_LANE), THICKEST_LANE)};
    unsigned lanes_top = MARGIN + (timeline->notes.count + 2) * SVG_LINE;
    unsigned axis = lanes_top + timeline->lanes.count * canvas.lane_height + 2 * GAP + CURVE_HEIGHT;
    unsigned legend_top = axis + 2 * SVG_LINE + GAP;
    svg_begin(out, (int)(canvas.left + timeline->steps) + 2 * MARGIN,
              (int)legend_top + (LEGEND_ROWS + 1) * SVG_LINE + MARGIN, MARGIN, timeline->title,
              timeline->notes);
    write_lanes(&canvas, lanes_top);
    write_busy_curve(&canvas, axis);
    write_legend(&canvas, legend_top);
    write_text(out, "</svg>\n");
}
