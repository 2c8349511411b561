#include "parse/sections.h"

bool lineage_starts(struct lines *lines) {
    (void)lines;
    return false;
}

void parse_lineage(struct lines *lines, struct dump *dump) {
    (void)lines;
    refuse_at(&dump->diagnostics, 0, "not built yet");
}
