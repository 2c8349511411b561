/* Text inside SVG and HTML. */
#pragma once

#include "base/base.h"

/* Safe between tags and inside a quoted attribute. Newlines stay; other control characters are
 * spelled out and invalid UTF-8 is replaced, as by write_printable(). */
void write_xml_text(struct writer *out, const char *text);
