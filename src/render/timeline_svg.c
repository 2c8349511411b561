#include "render/timeline_svg.h"

#include <math.h>

#include "base/text.h"
#include "base/units.h"
#include "render/palette.h"
#include "render/xml.h"

enum { MARGIN = 20, LINE = 17, GAP = 8, CHARACTER_WIDTH = 7, LABEL_HEIGHT = 12, SWATCH = 12 };
enum { LANES_HEIGHT = 640, THINNEST_LANE = 3, THICKEST_LANE = 28, CURVE_HEIGHT = 70 };
enum { LEGEND_COLUMNS = 2, LEGEND_ROWS = (SERIES_COUNT + LEGEND_COLUMNS - 1) / LEGEND_COLUMNS };

#define BUSY_LABEL "busy ranks"
#define MUTED "fill=\"" COLOUR_MUTED "\""
#define AT_RIGHT MUTED " text-anchor=\"end\""

struct canvas {
    struct writer *out;
    const struct timeline *timeline;
    unsigned left; /* of the plots */
    unsigned lane_height, lanes_top, curve_top, axis, legend_top, width, height;
};

static const char *fill_of(unsigned series) {
    return series == SERIES_IDLE      ? COLOUR_PAPER
           : series == SERIES_WAITING ? COLOUR_GRID
           : series == SERIES_OTHER   ? COLOUR_MUTED
                                      : series_colour(series);
}

static struct canvas lay_out(struct writer *out, const struct timeline *timeline) {
    struct canvas canvas = {.out = out, .timeline = timeline};
    size_t widest = strlen(BUSY_LABEL);
    VEC_EACH (lane, timeline->lanes)
        widest = text_width(lane->name) > widest ? text_width(lane->name) : widest;
    unsigned height = LANES_HEIGHT / (timeline->lanes.count ? timeline->lanes.count : 1);
    canvas.left = MARGIN + (unsigned)widest * CHARACTER_WIDTH + GAP;
    canvas.lane_height = height < THINNEST_LANE   ? THINNEST_LANE
                         : height > THICKEST_LANE ? THICKEST_LANE
                                                  : height;
    canvas.lanes_top = MARGIN + (timeline->notes.count + 2) * LINE;
    canvas.curve_top = canvas.lanes_top + timeline->lanes.count * canvas.lane_height + 2 * GAP;
    canvas.axis = canvas.curve_top + CURVE_HEIGHT;
    canvas.legend_top = canvas.axis + 2 * LINE + GAP;
    canvas.width = canvas.left + timeline->steps + 2 * MARGIN;
    canvas.height = canvas.legend_top + (LEGEND_ROWS + 1) * LINE + MARGIN;
    return canvas;
}

static void write_label(const struct canvas *canvas, unsigned x, unsigned y, const char *attributes,
                        const char *text) {
    write_format(canvas->out, "<text x=\"%u\" y=\"%u\" %s>", x, y, attributes);
    write_xml_text(canvas->out, text);
    write_text(canvas->out, "</text>\n");
}

static void write_frame(const struct canvas *canvas, unsigned top, unsigned height) {
    write_format(canvas->out,
                 "<rect x=\"%u\" y=\"%u\" width=\"%u\" height=\"%u\" fill=\"none\" "
                 "stroke=\"" COLOUR_LINE "\"/>\n",
                 canvas->left, top, canvas->timeline->steps, height);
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
    write_text(out, "\"><title>");
    write_xml_text(out, lane->name);
    write_text(out, ": ");
    write_xml_text(out, canvas->timeline->series[kind.series].name);
    write_text(out, "</title></path>\n");
}

static void write_lanes(const struct canvas *canvas) {
    const struct timeline *timeline = canvas->timeline;
    unsigned labelled = (LABEL_HEIGHT + canvas->lane_height - 1) / canvas->lane_height;
    for (uint32_t at = 0; at < timeline->lanes.count; at++) {
        const struct timeline_lane *lane = &timeline->lanes.items[at];
        unsigned top = canvas->lanes_top + at * canvas->lane_height;
        if (at % labelled == 0)
            write_label(canvas, canvas->left - GAP, top + canvas->lane_height / 2 + 4,
                        AT_RIGHT " font-size=\"11\"", lane->name);
        for (unsigned series = 0; series < SERIES_IDLE; series++) {
            write_runs(canvas, lane, top, (struct timeline_mark){series, false});
            write_runs(canvas, lane, top, (struct timeline_mark){series, true});
        }
    }
    write_frame(canvas, canvas->lanes_top, timeline->lanes.count * canvas->lane_height);
}

static void write_busy_curve(const struct canvas *canvas) {
    const struct timeline *timeline = canvas->timeline;
    write_format(canvas->out, "<path fill=\"" COLOUR_LINE "\" d=\"M%u %u", canvas->left,
                 canvas->axis);
    for (uint32_t step = 0; step < timeline->steps && timeline->rank_count; step++)
        write_format(canvas->out, "V%ldh1",
                     canvas->axis -
                         lround(timeline->busy_ranks[step] / timeline->rank_count * CURVE_HEIGHT));
    write_format(canvas->out, "V%uz\"/>\n", canvas->axis);
    write_frame(canvas, canvas->curve_top, CURVE_HEIGHT);
    write_label(canvas, canvas->left - GAP, canvas->curve_top + GAP, AT_RIGHT,
                format_count(timeline->rank_count).text);
    write_label(canvas, canvas->left - GAP, canvas->curve_top + CURVE_HEIGHT / 2 + 4, AT_RIGHT,
                BUSY_LABEL);
    write_label(canvas, canvas->left - GAP, canvas->axis, AT_RIGHT, "0");
}

static void write_axis(const struct canvas *canvas) {
    VEC_EACH (tick, canvas->timeline->ticks) {
        unsigned x = canvas->left + (unsigned)lround(tick->place * canvas->timeline->steps);
        write_format(canvas->out, "<path stroke=\"" COLOUR_MUTED "\" d=\"M%u %uv5\"/>\n", x,
                     canvas->axis);
        write_label(canvas, x, canvas->axis + LINE + 2, MUTED " text-anchor=\"middle\"",
                    tick->label);
    }
}

static void write_legend(const struct canvas *canvas) {
    unsigned place = 0;
    for (unsigned index = 0; index < SERIES_COUNT; index++) {
        const struct timeline_series *series = &canvas->timeline->series[index];
        if (!series->name)
            continue;
        unsigned x = canvas->left + place / LEGEND_ROWS * canvas->timeline->steps / LEGEND_COLUMNS;
        unsigned y = canvas->legend_top + place % LEGEND_ROWS * LINE;
        place++;
        write_format(canvas->out,
                     "<rect x=\"%u\" y=\"%u\" width=\"%d\" height=\"%d\" fill=\"%s\" "
                     "stroke=\"" COLOUR_LINE "\"/>\n",
                     x, y, SWATCH, SWATCH, fill_of(index));
        x += SWATCH + 6 * CHARACTER_WIDTH;
        write_label(canvas, x, y + SWATCH - 1, AT_RIGHT, format_percent(series->share).text);
        write_label(canvas, x + GAP, y + SWATCH - 1, "", series->name);
    }
    write_label(canvas, canvas->left, canvas->legend_top + (LEGEND_ROWS + 1) * LINE, MUTED,
                "A paler colour marks a step that is mostly idle.");
}

void write_timeline_svg(struct writer *out, const struct timeline *timeline) {
    struct canvas canvas = lay_out(out, timeline);
    write_format(out,
                 "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%u\" height=\"%u\" "
                 "viewBox=\"0 0 %u %u\" font-family=\"" FONT_FAMILY "\" font-size=\"12\" "
                 "fill=\"" COLOUR_INK "\" shape-rendering=\"crispEdges\">\n"
                 "<rect width=\"100%%\" height=\"100%%\" fill=\"" COLOUR_PAPER "\"/>\n",
                 canvas.width, canvas.height, canvas.width, canvas.height);
    write_label(&canvas, MARGIN, MARGIN + LINE - 4, "font-size=\"16\" font-weight=\"bold\"",
                timeline->title);
    for (uint32_t at = 0; at < timeline->notes.count; at++)
        write_label(&canvas, MARGIN, MARGIN + (at + 2) * LINE, MUTED, timeline->notes.items[at]);
    write_lanes(&canvas);
    write_busy_curve(&canvas);
    write_axis(&canvas);
    write_legend(&canvas);
    write_text(out, "</svg>\n");
}
