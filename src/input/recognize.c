#include "input/recognize.h"

#include "base/text.h"

bool is_log_line(const struct line *line) {
    return is_digit(line->text[0]) &&
           (strstr(line->text, " INFO ") || strstr(line->text, " WARN "));
}

bool is_elision(const struct line *line) {
    return text_equal(line->text, "...");
}

bool is_fence(const struct line *line) {
    return text_starts_with(line->text, "```");
}

bool is_section_title(const struct line *line) {
    return strstr(line->text, "EXPLAIN ") || text_ends_with(line->text, " Statistics:");
}
