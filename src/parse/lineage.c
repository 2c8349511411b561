/* Finds the lines of a lineage trace among other output, and hands them to its grammar. */
#include "grammar/lineage_parser.h"
#include "parse/sections.h"

enum {
    BATCH_BYTES = 1 << 16,
    MOST_STRAY_LINES = 8, /* in a row, inside a trace */
};

/* 'L', 'C', 'I' or 'D' if there is such a line and it starts as an item does, else 0. */
static int letter_at(struct lines *lines, uint32_t ahead) {
    const struct line *line = lines_peek(lines, ahead);
    return line ? item_letter(skip_indent(line->text)) : 0;
}

static bool is_patch_at(struct lines *lines, uint32_t ahead) {
    const struct line *line = lines_peek(lines, ahead);
    return line && text_starts_with(skip_indent(line->text), "patch_") &&
           letter_at(lines, ahead + 1);
}

bool lineage_starts(struct lines *lines) {
    return letter_at(lines, 0) != 0;
}

/* The dot before its last word may be garbled. */
static bool ends_literal(const struct line *line) {
    const char *end = line->text + trimmed_length(line->text, line->length), *word = end;
    while (word > line->text && is_ascii_letter(word[-1]))
        word--;
    return word > line->text && (word[-1] & 0x80 || word[-1] == '?') &&
           (text_starts_with(word, "true") || text_starts_with(word, "false"));
}

/* How many further lines the literal on the current line takes to reach its types. */
static uint32_t literal_continuation(struct lines *lines) {
    for (uint32_t ahead = 0; ahead < MAX_LOOKAHEAD; ahead++) {
        const struct line *line = lines_peek(lines, ahead);
        if (!line || (ahead && letter_at(lines, ahead)))
            break;
        if (ends_literal(line))
            return ahead;
    }
    return 0;
}

struct reader {
    struct lines *lines;
    struct entries entries;
    struct lineage_builder *builder;
    uint32_t last_line;
};

static void parse_batch(struct reader *reader) {
    if (reader->entries.all.count)
        lineage_parse_entries(&reader->entries, reader->builder);
    entries_clear(&reader->entries);
}

static void take_text(struct reader *reader, bool with_indent) {
    const struct line *line = lines_peek(reader->lines, 0);
    const char *text = with_indent ? line->text : skip_indent(line->text);
    write_bytes(reader->entries.text, text, line->length - (size_t)(text - line->text));
    reader->last_line = line->number;
    lines_advance(reader->lines);
}

static void restore_separators(struct entries *entries) {
    size_t start = VEC_LAST(entries->all).start;
    const char *text = writer_text(entries->text) + start;
    if (has_separators(text))
        return;
    struct arena *scratch = arena_child(entries->arena);
    text = respell_separators(scratch, text);
    entries->text->length = start;
    write_text(entries->text, text);
    arena_destroy(scratch);
}

/* Takes the current line: an item with this letter, a patch's name or a stray line. */
static void take_entry(struct reader *reader, int letter, bool is_stray) {
    uint32_t further = letter == 'L' ? literal_continuation(reader->lines) : 0;
    entries_begin(&reader->entries, lines_peek(reader->lines, 0)->number);
    take_text(reader, is_stray);
    for (; further; further--) {
        write_char(reader->entries.text, '\n');
        take_text(reader, true);
    }
    if (letter == 'L' || letter == 'C')
        restore_separators(&reader->entries);
    entries_end(&reader->entries);
    if (reader->entries.text->length >= BATCH_BYTES)
        parse_batch(reader);
}

/* How many lines that are no items stand before the trace goes on; NO_INDEX if it does not.
 * An empty line ends a trace unless what follows cannot begin another. */
static uint32_t gap_length(const struct reader *reader) {
    uint32_t blanks = 0, strays = 0;
    for (uint32_t ahead = 0; ahead + 2 < MAX_LOOKAHEAD; ahead++) {
        if (is_patch_at(reader->lines, ahead))
            return ahead;
        const struct line *line = lines_peek(reader->lines, ahead);
        if (!line)
            break;
        int letter = letter_at(reader->lines, ahead);
        if (letter)
            return !blanks || ((letter == 'I' || letter == 'D') && !strays) ? ahead : NO_INDEX;
        if (is_fence(line) || is_section_title(line))
            break;
        if (!*skip_indent(line->text))
            blanks++;
        else if (!is_log_line(line) && !is_elision(line))
            strays++;
        if (strays > (blanks ? 0 : MOST_STRAY_LINES))
            break;
    }
    return NO_INDEX;
}

static void take_stray_line(struct reader *reader) {
    const struct line *line = lines_peek(reader->lines, 0);
    if (is_elision(line)) {
        parse_batch(reader);
        lineage_add_elision(reader->builder, line->number);
    } else if (*skip_indent(line->text) && !is_log_line(line)) {
        take_entry(reader, 0, true);
        return;
    }
    lines_advance(reader->lines);
}

/* Passes what stands between two items. False at the end of the trace. */
static bool cross_gap(struct reader *reader) {
    uint32_t gap = gap_length(reader);
    if (gap == NO_INDEX) {
        /* An elision, or an item cut off within its id, still belongs to the trace. */
        const struct line *line = lines_peek(reader->lines, 0);
        if (line && (is_elision(line) || (line->text[0] == '(' && !lines_peek(reader->lines, 1))))
            take_stray_line(reader);
        return false;
    }
    for (; gap; gap--)
        take_stray_line(reader);
    if (is_patch_at(reader->lines, 0))
        take_entry(reader, 0, false);
    return true;
}

void parse_lineage(struct lines *lines, struct dump *dump, struct arena *scratch) {
    struct reader reader = {
        .lines = lines,
        .builder = lineage_builder_create(scratch, dump, lines_peek(lines, 0)->number)};
    entries_init(&reader.entries, scratch);
    while (lines_peek(lines, 0)) {
        int letter = letter_at(lines, 0);
        if (letter)
            take_entry(&reader, letter, false);
        else if (!cross_gap(&reader))
            break;
    }
    parse_batch(&reader);
    lineage_finish(reader.builder, reader.last_line);
}
