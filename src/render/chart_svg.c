/* One quantity over the steps of a plan, in SVG. */
#include "render/svg.h"

enum { WIDTH = 860, HEIGHT = 360, LEFT = 76, RIGHT = WIDTH - 24, TOP = 76, BOTTOM = HEIGHT - 36 };

/* Ticks are 1, 2 or 5 times a power of ten, of the unit that labels them. */
static struct scale write_axes(struct writer *out, const struct chart *chart, double highest) {
    double unit =
        chart->in_bytes && highest >= KILOBYTE ? pow(KILOBYTE, floor(log2(highest) / 10)) : 1;
    double tick = unit * round_step(highest / unit, MOST_TICKS);
    struct scale scale = {0, tick * ceil(highest * 1.02 / tick), BOTTOM, TOP};
    for (int at = 0; at * tick <= scale.most * 1.001; at++) {
        double y = svg_place(&scale, at * tick);
        svg_line(out, LEFT, y, RIGHT, y, at ? COLOUR_GRID : COLOUR_MUTED, "");
        svg_text(out, LEFT - 8, y + 4, END, at ? chart_value(chart, at * tick).text : "0");
    }
    svg_text(out, LEFT, BOTTOM + 20, "", chart->first_label);
    svg_text(out, RIGHT, BOTTOM + 20, END, chart->last_label);
    return scale;
}

static const char *point_text(struct arena *arena, const struct chart *chart,
                              const struct chart_point *point) {
    return arena_format(arena, "%s%s%s%s", chart_value(chart, point->value).text,
                        point->label ? " at " : "", point->label ? point->label : "",
                        point->line ? arena_format(arena, " @%u", point->line) : "");
}

static void write_points(struct writer *out, const struct chart *chart) {
    const struct chart_point *peak = chart_peak(chart, 0, 1);
    /* A limit far above the data would flatten it. */
    bool shows_limit = chart->limit > 0 && chart->limit <= 4 * peak->value;
    double highest = fmax(peak->value, shows_limit ? chart->limit : 0);
    struct scale y = write_axes(out, chart, highest > 0 ? highest : 1);
    double step = (double)(RIGHT - LEFT) / chart->count, limit = svg_place(&y, chart->limit);

    write_format(out, "<path d=\"M%d %d", LEFT, BOTTOM);
    for (uint32_t at = 0; at < chart->count; at++)
        write_format(out, "V%sH%s", PIXELS(svg_place(&y, chart->points[at].value)),
                     PIXELS(LEFT + step * (at + 1)));
    write_format(out,
                 "V%d\" fill=\"" COLOUR_SKY "\" fill-opacity=\"0.4\" stroke=\"" COLOUR_BLUE
                 "\" stroke-width=\"1.5\" stroke-linejoin=\"round\"/>\n",
                 BOTTOM);
    if (shows_limit)
        svg_line(out, LEFT, limit, RIGHT, limit, COLOUR_VERMILION,
                 "stroke-width=\"1.5\" stroke-dasharray=\"6 4\"");
    if (chart->limit > 0 && chart->limit_label)
        svg_text(
            out, RIGHT - 4, limit - 6, END " fill=\"" COLOUR_VERMILION "\"",
            arena_format(out->arena, "%s%s", chart->limit_label, shows_limit ? "" : ", far above"));
    write_format(out,
                 "<circle cx=\"%s\" cy=\"%s\" r=\"4\" " INK "/>\n"
                 "<circle cx=\"%d\" cy=\"46\" r=\"4\" " INK "/>\n",
                 PIXELS(LEFT + step * ((double)(peak - chart->points) + 0.5)),
                 PIXELS(svg_place(&y, peak->value)), LEFT + 4);
    svg_text(out, LEFT + 14, 50, INK,
             arena_format(out->arena, "peak: %s", point_text(out->arena, chart, peak)));
    /* An invisible column for each point carries its tooltip. */
    for (uint32_t at = 0; at < chart->count; at++)
        svg_box(out, (struct box){LEFT + step * at, TOP, step, BOTTOM - TOP}, COLOUR_PAPER,
                "fill-opacity=\"0\"", point_text(out->arena, chart, &chart->points[at]));
}

void write_chart_svg(struct writer *out, const struct chart *chart) {
    svg_begin(out, WIDTH, HEIGHT, LEFT, chart->title, (string_vec){0});
    if (chart->count)
        write_points(out, chart);
    write_text(out, "</svg>\n");
}
