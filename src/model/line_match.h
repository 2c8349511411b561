/* The lines that a script shares with an earlier form of itself. */
#pragma once

#include "ir/script_info.h"

struct line_match {
    struct map earlier; /* from a file and a line to its place in `lines` */
    VEC(struct location) lines;
    uint32_t code, earlier_code, matched_code; /* lines with code in the script's own file */
};

struct line_match match_lines(struct arena *arena, const struct script_info *script,
                              const struct script_info *earlier);

/* Unknown for a line that is new or was changed. */
struct location earlier_line(const struct line_match *match, struct location location);

static inline uint64_t line_key(struct location location) {
    return map_pair(location.file, location.first);
}
