#include "render/render.h"

void write_xml_text(struct writer *out, const char *text) {
    static const char *const entities[128] = {['&'] = "&amp;",  ['<'] = "&lt;",   ['>'] = "&gt;",
                                              ['"'] = "&quot;", ['\''] = "&#39;", ['\n'] = "\n"};
    while (*text) {
        uint32_t character;
        size_t size = utf8_decode(text, 4, &character);
        if (character < COUNT_OF(entities) && entities[character]) {
            write_text(out, entities[character]);
        } else if (is_control_character(character)) {
            char alone[5] = {0};
            memcpy(alone, text, size);
            write_printable(out, alone);
        } else {
            write_utf8(out, character);
        }
        text += size;
    }
}
