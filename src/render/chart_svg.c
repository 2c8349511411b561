#include "render/chart_svg.h"

#include <math.h>

#include "base/text.h"
#include "base/units.h"
#include "render/palette.h"
#include "render/svg.h"
#include "render/xml.h"

enum {
    WIDTH = 860,
    HEIGHT = 360,
    LEFT = 76,
    RIGHT = WIDTH - 24,
    TOP = 76,
    BOTTOM = HEIGHT - 36,
    MOST_TICKS = 6,
};

struct plot {
    struct writer *out;
    const struct chart *chart;
    double top, tick; /* in the chart's unit */
    uint32_t peak;
};

static struct quantity value_text(const struct chart *chart, double value) {
    return chart->in_bytes ? format_bytes(value) : format_decimal(value, value != floor(value));
}

static struct quantity x_of(const struct plot *plot, double position) {
    return format_decimal(LEFT + (RIGHT - LEFT) * position / plot->chart->count, 1);
}

static double height_of(const struct plot *plot, double value) {
    return (BOTTOM - TOP) * fmin(fmax(value, 0) / plot->top, 1);
}

/* `shift` moves it down, in pixels. */
static struct quantity y_of(const struct plot *plot, double value, double shift) {
    return format_decimal(BOTTOM - height_of(plot, value) + shift, 1);
}

/* A limit far above the data would flatten it. */
static bool shows_limit(const struct plot *plot) {
    return plot->chart->limit > 0 &&
           plot->chart->limit <= 4 * plot->chart->points[plot->peak].value;
}

/* Ticks are 1, 2 or 5 times a power of ten, of the unit that labels them. */
static void choose_scale(struct plot *plot) {
    double highest =
        fmax(plot->chart->points[plot->peak].value, shows_limit(plot) ? plot->chart->limit : 0);
    highest = highest > 0 ? highest : 1;
    double unit =
        plot->chart->in_bytes && highest >= KILOBYTE ? pow(KILOBYTE, floor(log2(highest) / 10)) : 1;
    plot->tick = unit * round_step(highest / unit, MOST_TICKS);
    plot->top = plot->tick * ceil(highest * 1.02 / plot->tick);
}

static void write_rule(const struct plot *plot, double value, const char *attributes) {
    write_format(plot->out, "<path d=\"M%d %sH%d\" %s/>\n", LEFT, y_of(plot, value, 0).text, RIGHT,
                 attributes);
}

static void write_axes(const struct plot *plot) {
    for (int i = 0; i * plot->tick <= plot->top * 1.001; i++) {
        double value = i * plot->tick;
        write_rule(plot, value, i ? "stroke=\"" COLOUR_GRID "\"" : "stroke=\"" COLOUR_MUTED "\"");
        svg_text(plot->out, LEFT - 8, BOTTOM - height_of(plot, value) + 4, "text-anchor=\"end\"",
                 i ? value_text(plot->chart, value).text : "0");
    }
    svg_text(plot->out, LEFT, BOTTOM - height_of(plot, 0) + 20, "text-anchor=\"start\"",
             plot->chart->first_label);
    svg_text(plot->out, RIGHT, BOTTOM - height_of(plot, 0) + 20, "text-anchor=\"end\"",
             plot->chart->last_label);
}

static void write_steps(const struct plot *plot) {
    write_format(plot->out, "<path d=\"M%d %d", LEFT, BOTTOM);
    for (uint32_t i = 0; i < plot->chart->count; i++)
        write_format(plot->out, "V%sH%s", y_of(plot, plot->chart->points[i].value, 0).text,
                     x_of(plot, i + 1).text);
    write_format(plot->out,
                 "V%d\" fill=\"" COLOUR_SKY "\" fill-opacity=\"0.4\" stroke=\"" COLOUR_BLUE
                 "\" stroke-width=\"1.5\" stroke-linejoin=\"round\"/>\n",
                 BOTTOM);
}

static void write_point_text(const struct plot *plot, uint32_t index) {
    const struct chart_point *point = &plot->chart->points[index];
    write_text(plot->out, value_text(plot->chart, point->value).text);
    if (point->label) {
        write_text(plot->out, " at ");
        write_xml_text(plot->out, point->label);
    }
    if (point->line)
        write_format(plot->out, " @%u", point->line);
}

/* An invisible column per point carries its tooltip. */
static void write_tooltips(const struct plot *plot) {
    for (uint32_t i = 0; i < plot->chart->count; i++) {
        write_format(plot->out, "<path d=\"M%s %dV%dH%sV%dZ\" fill-opacity=\"0\"",
                     x_of(plot, i).text, BOTTOM, TOP, x_of(plot, i + 1).text, BOTTOM);
        if (plot->chart->points[i].line)
            write_format(plot->out, " data-line=\"%u\"", plot->chart->points[i].line);
        write_text(plot->out, "><title>");
        write_point_text(plot, i);
        write_text(plot->out, "</title></path>\n");
    }
}

static void write_limit(const struct plot *plot) {
    const struct chart *chart = plot->chart;
    if (chart->limit <= 0)
        return;
    if (shows_limit(plot))
        write_rule(plot, chart->limit,
                   "stroke=\"" COLOUR_VERMILION "\" stroke-width=\"1.5\" stroke-dasharray=\"6 4\"");
    write_format(plot->out,
                 "<text x=\"%d\" y=\"%s\" text-anchor=\"end\" fill=\"" COLOUR_VERMILION "\">",
                 RIGHT - 4, y_of(plot, chart->limit, -6).text);
    write_xml_text(plot->out, chart->limit_label ? chart->limit_label : "");
    write_format(plot->out, "%s</text>\n", shows_limit(plot) ? "" : ", far above");
}

static void write_peak(const struct plot *plot) {
    write_format(plot->out,
                 "<circle cx=\"%s\" cy=\"%s\" r=\"4\" fill=\"" COLOUR_INK "\"/>\n"
                 "<circle cx=\"%d\" cy=\"46\" r=\"4\" fill=\"" COLOUR_INK "\"/>\n"
                 "<text x=\"%d\" y=\"50\" fill=\"" COLOUR_INK "\">peak: ",
                 x_of(plot, plot->peak + 0.5).text,
                 y_of(plot, plot->chart->points[plot->peak].value, 0).text, LEFT + 4, LEFT + 14);
    write_point_text(plot, plot->peak);
    write_text(plot->out, "</text>\n");
}

void write_chart_svg(struct writer *out, const struct chart *chart) {
    svg_begin(out, WIDTH, HEIGHT, LEFT, chart->title);
    if (chart->count) {
        struct plot plot = {.out = out, .chart = chart};
        for (uint32_t i = 1; i < chart->count; i++)
            if (chart->points[i].value > chart->points[plot.peak].value)
                plot.peak = i;
        choose_scale(&plot);
        write_axes(&plot);
        write_steps(&plot);
        write_limit(&plot);
        write_peak(&plot);
        write_tooltips(&plot);
    }
    write_text(out, "</svg>\n");
}
