#include "render/svg.h"

#include <math.h>

#include "base/units.h"
#include "render/palette.h"
#include "render/xml.h"

void svg_begin(struct writer *out, int width, int height, int left, const char *title) {
    write_format(out,
                 "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
                 "viewBox=\"0 0 %d %d\" role=\"img\" font-family=\"" FONT_FAMILY
                 "\" font-size=\"12\" fill=\"" COLOUR_MUTED "\">\n<title>",
                 width, height, width, height);
    write_xml_text(out, title ? title : "");
    write_text(out, "</title>\n<rect width=\"100%\" height=\"100%\" fill=\"" COLOUR_PAPER "\"/>\n");
    svg_text(out, left, 28, "font-size=\"15\" font-weight=\"bold\" fill=\"" COLOUR_INK "\"", title);
}

void svg_text(struct writer *out, double x, double y, const char *attributes, const char *text) {
    write_format(out, "<text x=\"%s\" y=\"%s\"%s%s>", format_decimal(x, x != floor(x)).text,
                 format_decimal(y, y != floor(y)).text, *attributes ? " " : "", attributes);
    write_xml_text(out, text ? text : "");
    write_text(out, "</text>\n");
}

double round_step(double span, int most) {
    double least = span / most, power = pow(10, floor(log10(least)));
    return power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
}
