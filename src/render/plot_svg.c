/* Curves and stacked bars in SVG. */
#include "render/svg.h"
#include "view/plot.h"

#define DASHED "stroke-dasharray=\"5 4\""
#define COLUMN_WIDTH 6.8 /* of text, in pixels: a generous mean */
#define LOG_FROM 8.0     /* the ratio of largest to smallest from which a scale is logarithmic */

enum { WIDTH = 860, MARGIN = 24, WIDEST_TITLE = 96, WIDEST_NOTE = 124 };
enum { CURVES_LEFT = 76, CURVES_RIGHT = WIDTH - 210, CURVES_HEIGHT = 320, WIDEST_NAME = 25 };
enum { BAR_HEIGHT = 18, BAR_STEP = 24, SET_GAP = 10, WIDEST_LABEL = 40, WIDEST_PART = 20 };

static struct scale time_scale(double least, double most, bool may_be_log, double from, double to) {
    if (may_be_log && least > 0 && most / least >= LOG_FROM)
        return (struct scale){least / 1.25, most * 1.25, from, to, true};
    double step = round_step(most, MOST_TICKS);
    return (struct scale){0, step * ceil(most * 1.02 / step), from, to, false};
}

typedef VEC(double) tick_vec;

static tick_vec ticks_of(struct arena *arena, const struct scale *scale) {
    tick_vec ticks = {0};
    if (!scale->is_log) {
        double step = round_step(scale->most, MOST_TICKS + 1);
        for (int at = 0; at * step <= scale->most * 1.001; at++)
            VEC_PUSH(arena, ticks, at * step);
        return ticks;
    }
    static const double factors[] = {1, 2, 5};
    int first = (int)floor(log10(scale->least)), last = (int)ceil(log10(scale->most));
    for (int power = first; power <= last; power += 1 + (last - first) / 12) {
        for (size_t at = 0; at < (last - first > 4 ? 1 : COUNT_OF(factors)); at++) {
            double value = factors[at] * pow(10, power);
            if (value >= scale->least && value <= scale->most)
                VEC_PUSH(arena, ticks, value);
        }
    }
    return ticks;
}

static struct quantity tick_text(double value) {
    unsigned places = 0;
    while (places < 6 && fabs(remainder(value * pow(10, places), 1)) > 1e-6)
        places++;
    return format_decimal(value, places);
}

static const char *axis_title(struct writer *out, const char *title, const char *unit,
                              const struct scale *scale) {
    const char *log = !scale->is_log ? "" : *unit ? ", log scale" : "log scale";
    title = text_on_one_line(out->arena, title, WIDEST_LABEL);
    return *unit || *log ? arena_format(out->arena, "%s (%s%s)", title, unit, log) : title;
}

static int top_of(const struct plot *plot) {
    return 46 + SVG_LINE * (int)plot->notes.count;
}

static void begin(struct writer *out, const struct plot *plot, int height) {
    string_vec notes = {0};
    VEC_EACH (note, plot->notes)
        VEC_PUSH(out->arena, notes, text_on_one_line(out->arena, *note, WIDEST_NOTE));
    svg_begin(out, WIDTH, height, MARGIN, text_on_one_line(out->arena, plot->title, WIDEST_TITLE),
              notes);
}

/* A shape for each curve, so that print in grey tells them apart. */
static void write_marker(struct writer *out, uint32_t curve, double x, double y, const char *tip) {
    static const char *const shapes[] = {"m-4 0a4 4 0 1 0 8 0a4 4 0 1 0 -8 0", "m-3.5 -3.5h7v7h-7z",
                                         "m0 -5l4.5 8h-9z", "m0 -5l5 5l-5 5l-5 -5z"};
    write_format(out, "<path d=\"M%s %s%s\" stroke=\"%s\" stroke-width=\"1.5\" fill=\"%s\"",
                 PIXELS(x), PIXELS(y), shapes[curve % COUNT_OF(shapes)], series_colour(curve),
                 curve < COUNT_OF(shapes) ? series_colour(curve) : COLOUR_PAPER);
    svg_end(out, "path", tip);
}

/* Where its first point would have fallen to, in perfect parallelism. */
static double ideal_at(const struct plot_curve *curve, const struct plot_point *point) {
    return curve->points.items->seconds.middle * curve->points.items->x / point->x;
}

static void write_path(struct writer *out, const struct plot_curve *curve, bool is_ideal,
                       const char *colour, const struct scale *x, const struct scale *y) {
    VEC_EACH (point, curve->points)
        write_format(
            out, "%s%s %s", point > curve->points.items ? "L" : "<path d=\"M",
            PIXELS(svg_place(x, point->x)),
            PIXELS(svg_place(y, is_ideal ? ideal_at(curve, point) : point->seconds.middle)));
    write_format(out, "\" fill=\"none\" stroke=\"%s\" %s/>\n", colour,
                 is_ideal ? DASHED : "stroke-width=\"2\"");
}

static void write_curve(struct writer *out, const struct plot_curve *curve, uint32_t index,
                        const struct scale *x, const struct scale *y) {
    const char *colour = series_colour(index);
    if (curve->has_ideal)
        write_path(out, curve, true, colour, x, y);
    write_path(out, curve, false, colour, x, y);
    VEC_EACH (point, curve->points) {
        struct plot_range range = point->seconds;
        double across = svg_place(x, point->x);
        if (range.low < range.high)
            write_format(out,
                         "<path class=\"spread\" d=\"M%s %sh10m-5 0V%sm-5 0h10\" fill=\"none\" "
                         "stroke=\"%s\" stroke-width=\"1.2\"/>\n",
                         PIXELS(across - 5), PIXELS(svg_place(y, range.low)),
                         PIXELS(svg_place(y, range.high)), colour);
        write_marker(out, index, across, svg_place(y, range.middle),
                     arena_format(out->arena, "%s%s%s: %s", curve->name, *curve->name ? ", " : "",
                                  point->label, format_seconds(range.middle).text));
    }
}

static void write_legend(struct writer *out, const struct plot *plot, double y) {
    enum { LEFT = CURVES_RIGHT + 16, TEXT = LEFT + 30 };
    bool has_ideal = false;
    for (uint32_t at = 0; at < plot->curves.count; at++) {
        const struct plot_curve *curve = &plot->curves.items[at];
        has_ideal |= curve->has_ideal;
        svg_line(out, LEFT, y - 4, TEXT - 6, y - 4, series_colour(at), "stroke-width=\"2\"");
        write_marker(out, at, LEFT + 12, y - 4, curve->name);
        if (*curve->name) {
            svg_text(out, TEXT, y, INK, text_on_one_line(out->arena, curve->name, WIDEST_NAME));
            y += 15;
        }
        svg_text(out, TEXT, y, "", curve->note);
        y += 22;
    }
    if (has_ideal) {
        svg_line(out, LEFT, y - 4, TEXT - 6, y - 4, COLOUR_MUTED, DASHED);
        svg_text(out, TEXT, y, "", "perfect scaling");
    }
}

static int leftmost_first(const void *left, const void *right) {
    const struct plot_point *a = left, *b = right;
    return a->x != b->x ? ORDER(a->x, b->x) : strcmp(a->label, b->label);
}

/* The ticks are the settings that were measured, as far as their labels have room. */
static void write_settings(struct writer *out, const struct plot *plot, const struct scale *x,
                           const struct scale *y) {
    VEC(struct plot_point) points = {0};
    VEC_EACH (curve, plot->curves)
        VEC_EACH (point, curve->points)
            VEC_PUSH(out->arena, points, *point);
    VEC_SORT(points, leftmost_first);
    double taken = 0;
    VEC_EACH (point, points) {
        const char *label = text_on_one_line(out->arena, point->label, WIDEST_PART);
        double across = svg_place(x, point->x), half = (double)text_width(label) * COLUMN_WIDTH / 2;
        if (across - half < taken)
            continue;
        taken = across + half + 8;
        svg_line(out, across, y->to, across, y->from + 4, COLOUR_GRID, "");
        svg_text(out, across, y->from + 19, MIDDLE, label);
    }
}

static void write_curves(struct writer *out, const struct plot *plot) {
    int top = top_of(plot), bottom = top + CURVES_HEIGHT;
    struct scale x = {INFINITY, -INFINITY, CURVES_LEFT + 28, CURVES_RIGHT - 28};
    double least = INFINITY, most = 0;
    VEC_EACH (curve, plot->curves) {
        least = curve->has_ideal ? fmin(least, ideal_at(curve, &VEC_LAST(curve->points))) : least;
        VEC_EACH (point, curve->points) {
            x.least = fmin(x.least, point->x);
            x.most = fmax(x.most, point->x);
            least = fmin(least, point->seconds.low);
            most = fmax(most, point->seconds.high);
        }
    }
    /* Settings that go up in equal steps, as 1 to 10 do, suit a plain scale. */
    const struct plot_point *first = plot->curves.items[0].points.items;
    bool is_even = plot->curves.items[0].points.count > 2 &&
                   fabs(first[2].x - 2 * first[1].x + first[0].x) < 1e-6 * first[1].x;
    x.is_log = x.least > 0 && x.most / x.least >= LOG_FROM && !is_even;
    struct scale y = time_scale(least, most, x.is_log || most / least > 100, bottom, top);
    begin(out, plot, bottom + 56);
    write_settings(out, plot, &x, &y);
    tick_vec ticks = ticks_of(out->arena, &y);
    VEC_EACH (tick, ticks) {
        svg_line(out, CURVES_LEFT, svg_place(&y, *tick), CURVES_RIGHT, svg_place(&y, *tick),
                 COLOUR_GRID, "");
        svg_text(out, CURVES_LEFT - 8, svg_place(&y, *tick) + 4, END, tick_text(*tick).text);
    }
    write_format(out, "<path d=\"M%d %dV%dH%d\" fill=\"none\" stroke=\"" COLOUR_MUTED "\"/>\n",
                 CURVES_LEFT, top, bottom, CURVES_RIGHT);
    svg_text(out, (CURVES_LEFT + CURVES_RIGHT) / 2.0, bottom + 42, MIDDLE " " INK,
             axis_title(out, plot->x_title, "", &x));
    svg_text(out, -(top + bottom) / 2.0, MARGIN + 4, "transform=\"rotate(-90)\" " MIDDLE " " INK,
             axis_title(out, plot->time_title, "s", &y));
    for (uint32_t at = 0; at < plot->curves.count; at++)
        write_curve(out, &plot->curves.items[at], at, &x, &y);
    write_legend(out, plot, top + 12);
}

static const char *part_name(const struct plot *plot, uint32_t part) {
    return part < plot->parts.count ? plot->parts.items[part] : "all else";
}

static const char *part_colour(const struct plot *plot, uint32_t part) {
    return series_colour(part < plot->parts.count ? part : SERIES_COLOUR_COUNT);
}

static void write_bar(struct writer *out, const struct plot *plot, const struct plot_bar *bar,
                      const struct scale *x, double y) {
    struct plot_range range = bar->seconds;
    double done = 0;
    for (uint32_t part = 0; range.middle > 0 && part <= plot->parts.count; part++) {
        double seconds = part < plot->parts.count ? bar->parts[part] : range.middle - done;
        double from = svg_place(x, done);
        if (seconds > 1e-9)
            svg_box(out, (struct box){from, y, svg_place(x, done + seconds) - from, BAR_HEIGHT},
                    part_colour(plot, part), "",
                    arena_format(out->arena, "%s: %s", part_name(plot, part),
                                 format_seconds(seconds).text));
        done += seconds;
    }
    if (range.low < range.high)
        write_format(out,
                     "<path class=\"spread\" d=\"M%s %sv8m0 -4H%sm0 -4v8\" fill=\"none\" "
                     "stroke=\"" COLOUR_INK "\" stroke-width=\"1.2\"/>\n",
                     PIXELS(svg_place(x, range.low)), PIXELS(y + BAR_HEIGHT / 2.0 - 4),
                     PIXELS(svg_place(x, range.high)));
    svg_text(out, x->from - 8, y + 13, END " " INK,
             text_on_one_line(out->arena, bar->label, WIDEST_LABEL));
    svg_text(out, svg_place(x, range.high) + 7, y + 13, INK, bar->note);
}

/* Returns the height that the names of the parts take. Without `out` it only measures. */
static int write_parts(struct writer *out, struct arena *arena, const struct plot *plot, int top) {
    double x = MARGIN;
    int y = top;
    for (uint32_t part = 0; plot->parts.count && part <= plot->parts.count; part++) {
        const char *name = text_on_one_line(arena, part_name(plot, part), WIDEST_PART);
        double width = 36 + (double)text_width(name) * (COLUMN_WIDTH + 1);
        if (x + width > WIDTH) {
            x = MARGIN;
            y += SVG_LINE;
        }
        if (out) {
            svg_box(out, (struct box){x, y, 12, 12}, part_colour(plot, part), "",
                    part_name(plot, part));
            svg_text(out, x + 17, y + 10, INK, name);
        }
        x += width;
    }
    return plot->parts.count ? y - top + 26 : 0;
}

static void write_bars(struct writer *out, const struct plot *plot) {
    int top = top_of(plot) + write_parts(NULL, out->arena, plot, 0), bottom = top + 4;
    double most = 1e-3, label_columns = 0, note_columns = 0;
    VEC_EACH (bar, plot->bars) {
        bottom += BAR_STEP + SET_GAP * bar->starts_set;
        most = fmax(most, bar->seconds.high);
        label_columns = fmax(label_columns, (double)text_width(bar->label));
        note_columns = fmax(note_columns, (double)text_width(bar->note));
    }
    /* Parts add up only on a plain scale. */
    struct scale x =
        time_scale(0, most, false, MARGIN + 8 + fmin(label_columns, WIDEST_LABEL) * COLUMN_WIDTH,
                   WIDTH - 12 - note_columns * COLUMN_WIDTH);
    begin(out, plot, bottom + 54);
    write_parts(out, out->arena, plot, top_of(plot));
    tick_vec ticks = ticks_of(out->arena, &x);
    VEC_EACH (tick, ticks) {
        svg_line(out, svg_place(&x, *tick), top, svg_place(&x, *tick), bottom,
                 *tick > 0 ? COLOUR_GRID : COLOUR_MUTED, "");
        svg_text(out, svg_place(&x, *tick), bottom + 17, MIDDLE, tick_text(*tick).text);
    }
    svg_text(out, (x.from + x.to) / 2, bottom + 40, MIDDLE " " INK,
             axis_title(out, plot->time_title, "s", &x));
    double y = top + 5;
    VEC_EACH (bar, plot->bars) {
        y += SET_GAP * bar->starts_set;
        write_bar(out, plot, bar, &x, y);
        y += BAR_STEP;
    }
}

void write_plot_svg(struct writer *out, const struct plot *plot) {
    if (plot->curves.count)
        write_curves(out, plot);
    else
        write_bars(out, plot);
    write_text(out, "</svg>\n");
}
