/* Finds the lines of a code-generation plan in a log, and hands them to its grammar. */
#include "grammar/cplan_parser.h"
#include "parse/sections.h"

#define ORIGIN "Codegen EXPLAIN (generated cplan "
#define TITLE "CPLAN: SPOOF "

enum {
    MOST_PREAMBLE = 4,   /* the origin, the class and a rule; some loggers add a line */
    MOST_STRAY_LINES = 8 /* in a row, inside a plan */
};

static bool is_rule(const char *text) {
    return text_starts_with(text, "--------") && !text[strspn(text, "- ")];
}

static bool is_body(const char *text) {
    return text_starts_with(text, "--(") || text_starts_with(text, "--inputs:") || is_rule(text);
}

/* "TMP7" at the end of a line, or NULL. */
static const char *class_name_in(const struct line *line) {
    const char *name = line->text + trimmed_length(line->text, line->length);
    while (name > line->text && name[-1] != ' ')
        name--;
    return text_starts_with(name, "TMP") && is_digit(name[3]) ? name : NULL;
}

static bool is_origin(const struct line *line) {
    size_t length = trimmed_length(line->text, line->length);
    return length && line->text[length - 1] == ':' && strstr(line->text, ORIGIN);
}

/* How many lines stand before the title, or NO_INDEX if no plan starts here. */
static uint32_t preamble_length(struct lines *lines) {
    const struct line *first = lines_peek(lines, 0);
    if (text_starts_with(first->text, TITLE))
        return 0;
    uint32_t most = is_rule(first->text)   ? 1
                    : class_name_in(first) ? 2
                    : is_origin(first)     ? MOST_PREAMBLE
                                           : 0;
    for (uint32_t ahead = 1; ahead <= most; ahead++) {
        const struct line *line = lines_peek(lines, ahead);
        if (line && text_starts_with(line->text, TITLE))
            return ahead;
    }
    return NO_INDEX;
}

bool cplan_starts(struct lines *lines) {
    return preamble_length(lines) != NO_INDEX;
}

static void add_record(struct entries *entries, const struct line *line, const char *text) {
    entries_begin(entries, line->number);
    write_text(entries->text, text);
    entries_end(entries);
}

static void take_preamble(struct lines *lines, struct entries *entries) {
    for (uint32_t left = preamble_length(lines); left; left--) {
        const struct line *line = lines_peek(lines, 0);
        const char *origin = strstr(line->text, ORIGIN), *class_name = class_name_in(line);
        if (origin || class_name)
            add_record(entries, line, origin ? origin : class_name);
        lines_advance(lines);
    }
    add_record(entries, lines_peek(lines, 0), lines_peek(lines, 0)->text);
    lines_advance(lines);
}

/* Whether more of this plan follows, here or after a few other lines. */
static bool body_goes_on(struct lines *lines) {
    for (uint32_t ahead = 0; ahead <= MOST_STRAY_LINES; ahead++) {
        const struct line *line = lines_peek(lines, ahead);
        if (!line || !trimmed_length(line->text, line->length) || is_fence(line) ||
            is_section_title(line) || is_origin(line) || text_starts_with(line->text, TITLE))
            return false;
        if (is_body(line->text)) {
            bool rule = is_rule(line->text);
            const struct line *next = lines_peek(lines, ahead + 1);
            return !rule || !next || !text_starts_with(next->text, TITLE);
        }
    }
    return false;
}

/* Returns whether it came to the closing rule. */
static bool take_body(struct lines *lines, struct entries *entries) {
    bool has_nodes = false, closed = false;
    for (uint32_t rules = 0; !closed && body_goes_on(lines); lines_advance(lines)) {
        const struct line *line = lines_peek(lines, 0);
        has_nodes |= text_starts_with(line->text, "--(");
        closed = is_rule(line->text) && (++rules == 2 || has_nodes);
        if (!is_log_line(line))
            add_record(entries, line, line->text);
    }
    return closed;
}

void parse_cplan(struct lines *lines, struct dump *dump, struct arena *scratch) {
    struct section section = {.kind = SECTION_CPLAN,
                              .line = lines_peek(lines, 0)->number,
                              .cplan = NEW(dump->arena, struct cplan)};
    struct cplan_builder builder = {.arena = dump->arena,
                                    .diagnostics = &dump->diagnostics,
                                    .cplan = section.cplan,
                                    .node_of.arena = scratch};
    struct entries entries;
    entries_init(&entries, scratch);
    take_preamble(lines, &entries);
    section.truncated = !take_body(lines, &entries);
    section.last_line = VEC_LAST(entries.all).line;
    cplan_parse_entries(&entries, &builder);
    if (section.truncated)
        warn_at(&dump->diagnostics, section.last_line,
                "the code-generation plan is cut short: its closing rule is missing");
    dump_add(dump, section);
}
