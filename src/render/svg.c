#include "render/svg.h"

void svg_begin(struct writer *out, int width, int height, int left, const char *title,
               string_vec notes) {
    write_format(out,
                 "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
                 "viewBox=\"0 0 %d %d\" role=\"img\" font-family=\"" FONT_FAMILY
                 "\" font-size=\"12\" fill=\"" COLOUR_MUTED "\">\n<title>",
                 width, height, width, height);
    write_xml_text(out, title ? title : "");
    write_text(out, "</title>\n<rect width=\"100%\" height=\"100%\" fill=\"" COLOUR_PAPER "\"/>\n");
    svg_text(out, left, 28, "font-size=\"15\" font-weight=\"bold\" " INK, title);
    for (uint32_t at = 0; at < notes.count; at++)
        svg_text(out, left, 47 + SVG_LINE * at, "", notes.items[at]);
}

void svg_text(struct writer *out, double x, double y, const char *attributes, const char *text) {
    write_format(out, "<text x=\"%s\" y=\"%s\"%s%s>", format_decimal(x, x != floor(x)).text,
                 format_decimal(y, y != floor(y)).text, *attributes ? " " : "", attributes);
    write_xml_text(out, text ? text : "");
    write_text(out, "</text>\n");
}

void svg_line(struct writer *out, double x1, double y1, double x2, double y2, const char *colour,
              const char *attributes) {
    write_format(out, "<path d=\"M%s %sL%s %s\" stroke=\"%s\" %s/>\n", PIXELS(x1), PIXELS(y1),
                 PIXELS(x2), PIXELS(y2), colour, attributes);
}

void svg_box(struct writer *out, struct box box, const char *fill, const char *attributes,
             const char *tip) {
    write_format(out, "<rect x=\"%s\" y=\"%s\" width=\"%s\" height=\"%s\" fill=\"%s\"%s%s",
                 PIXELS(box.x), PIXELS(box.y), PIXELS(box.width), PIXELS(box.height), fill,
                 *attributes ? " " : "", attributes);
    svg_end(out, "rect", tip);
}

void svg_end(struct writer *out, const char *tag, const char *tip) {
    write_text(out, tip ? "><title>" : ">");
    write_xml_text(out, tip ? tip : "");
    write_format(out, "%s</%s>\n", tip ? "</title>" : "", tag);
}

double svg_place(const struct scale *scale, double value) {
    double share = scale->is_log ? log(value / scale->least) / log(scale->most / scale->least)
                                 : (value - scale->least) / (scale->most - scale->least);
    return scale->from + (scale->to - scale->from) * fmin(fmax(share, 0), 1);
}

double round_step(double span, int most) {
    double least = span / most, power = pow(10, floor(log10(least)));
    return power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
}
