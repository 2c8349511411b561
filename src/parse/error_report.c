#include "parse/sections.h"

bool error_report_starts(struct lines *lines) {
    (void)lines;
    return false;
}

void parse_error_report(struct lines *lines, struct dump *dump) {
    (void)lines;
    refuse_at(&dump->diagnostics, 0, "not built yet");
}
