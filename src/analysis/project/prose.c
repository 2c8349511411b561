#include "analysis/project/project.h"

enum { LONGEST_SUMMARY = 160, DEEPEST_ITEM = 6, LONGEST_TABLE = 100 };

struct splitter {
    struct arena *arena;
    const char **lines;
    uint32_t count;
    paragraph_vec paragraphs;
    uint32_t table_start; /* of the last paragraph if a table may go on, or NO_INDEX */
};

static const char *text_at(const struct splitter *splitter, uint32_t at) {
    return skip_indent(splitter->lines[at]);
}

const char *column_gap(const char *line) {
    for (const char *gap = line + indent_of(line); (gap = strstr(gap, "  ")); gap += indent_of(gap))
        if (!strchr(".?!", gap[-1]) || gap[2] == ' ') /* some put two after a sentence */
            return gap;
    return NULL;
}

const char *joined_lines(struct arena *arena, string_vec lines) {
    struct writer *text = writer_to_memory(arena);
    VEC_EACH (line, lines)
        write_format(text, "%s%s", text->length ? " " : "", *line + indent_of(*line));
    return writer_text(text);
}

static const char *joined(const struct splitter *splitter, uint32_t start, uint32_t end) {
    return joined_lines(splitter->arena, (string_vec){splitter->lines + start, end - start});
}

static void add_paragraph(struct splitter *splitter, struct paragraph paragraph) {
    splitter->table_start = NO_INDEX;
    if (*paragraph.text)
        VEC_PUSH(splitter->arena, splitter->paragraphs, paragraph);
}

static void add_laid_out(struct splitter *splitter, uint32_t start, uint32_t end) {
    while (start < end && !*text_at(splitter, start))
        start++;
    while (start < end && !*text_at(splitter, end - 1))
        end--;
    size_t least = SIZE_MAX;
    for (uint32_t at = start; at < end; at++)
        if (*text_at(splitter, at) && indent_of(splitter->lines[at]) < least)
            least = indent_of(splitter->lines[at]);
    struct writer *text = writer_to_memory(splitter->arena);
    for (uint32_t at = start; at < end; at++)
        write_format(text, "%s%s", at > start ? "\n" : "",
                     *text_at(splitter, at) ? splitter->lines[at] + least : "");
    add_paragraph(splitter, (struct paragraph){writer_text(text), PARAGRAPH_LAID_OUT});
}

/* The parts of one table stay together, with their rules. */
static void add_table(struct splitter *splitter, uint32_t start, uint32_t end) {
    if (splitter->table_start < start && start - splitter->table_start < LONGEST_TABLE) {
        start = splitter->table_start;
        splitter->paragraphs.count--;
    }
    add_laid_out(splitter, start, end);
    splitter->table_start = start;
}

/* Of "- " or "12. " at the start of an item; else 0. A row of several columns is none. */
static size_t marker_length(const char *text) {
    size_t digits = strspn(text, "0123456789");
    if (!text[digits] || digits > 2 || !strchr(digits ? ".)" : "-*+", text[digits]) ||
        text[digits + 1] != ' ')
        return 0;
    const char *gap = column_gap(text + digits + 1);
    return gap && column_gap(gap) ? 0 : digits + 2;
}

static bool is_command(const char *text) {
    return strstr(text, " -nvargs ") || strstr(text, " -args ") || text_starts_with(text, ">>> ");
}

/* Two spaces in a sentence are a slip, unless a line beside it has columns to match. */
static bool has_columns(const char **lines, uint32_t count, uint32_t at) {
    const char *line = lines[at], *gap = column_gap(line);
    if (!gap || strstr(gap, "   ") || (column_gap(gap) && !text_ends_with(line, ".")))
        return gap != NULL;
    bool follows_name = strchr(line + indent_of(line), ' ') == gap;
    for (uint32_t next = at - (at > 0); next <= at + 1 && next < count; next++) {
        const char *other = next == at ? NULL : column_gap(lines[next]);
        if (other && (follows_name || other + indent_of(other) - lines[next] == gap + 2 - line))
            return true;
    }
    return false;
}

static bool is_plain(const struct splitter *splitter, uint32_t at, uint32_t first) {
    return !has_columns(splitter->lines, splitter->count, at) &&
           !is_command(text_at(splitter, at)) &&
           indent_of(splitter->lines[at]) == indent_of(splitter->lines[first]);
}

static bool ends_in(const char *text, const char *marks) {
    return *text && strchr(marks, text[strlen(text) - 1]);
}

/* A line that its author ended early, without a stop, above a new sentence. */
static bool is_title(const char *line, const char *next) {
    return is_letter_or_digit(line[strlen(line) - 1]) && *next >= 'A' && *next <= 'Z' &&
           next[1] >= 'a' && strlen(line) + strcspn(next, " ") < strlen(next);
}

/* Lines without an item. An opening sentence often stands right on a table or a formula. */
static void add_lines(struct splitter *splitter, uint32_t start, uint32_t end) {
    if (end > start + 1 && !splitter->paragraphs.count && is_plain(splitter, start, start) &&
        is_title(splitter->lines[start], splitter->lines[start + 1]))
        add_paragraph(splitter, (struct paragraph){text_at(splitter, start++)});
    uint32_t plain = start;
    while (plain < end && is_plain(splitter, plain, start))
        plain++;
    while (plain < end && plain > start && !ends_in(splitter->lines[plain - 1], ".:"))
        plain--;
    if (plain > start)
        add_paragraph(splitter, (struct paragraph){joined(splitter, start, plain)});
    if (plain < end)
        add_table(splitter, plain, end);
}

/* Returns the line after the list. */
static uint32_t add_items(struct splitter *splitter, uint32_t start, uint32_t end) {
    size_t indents[DEEPEST_ITEM + 1] = {indent_of(splitter->lines[start])};
    uint32_t depth = 0;
    for (size_t marker; start < end && (marker = marker_length(text_at(splitter, start)));) {
        size_t indent = indent_of(splitter->lines[start]);
        while (depth && indent < indents[depth])
            depth--;
        if (depth < DEEPEST_ITEM && indent > indents[depth] + 1)
            indents[++depth] = indent;
        uint32_t next = start + 1;
        while (next < end && !marker_length(text_at(splitter, next)) &&
               !is_command(splitter->lines[next]) &&
               (indent_of(splitter->lines[next]) > indent ||
                !(ends_in(splitter->lines[next - 1], ".") || ends_in(splitter->lines[next], ":"))))
            next++;
        const char *text = joined(splitter, start, next);
        add_paragraph(splitter,
                      (struct paragraph){
                          text + marker + indent_of(text + marker), PARAGRAPH_ITEM, depth,
                          is_digit(*text) ? arena_copy(splitter->arena, text, marker - 1) : NULL});
        start = next;
    }
    return start;
}

static void add_block(struct splitter *splitter, uint32_t start, uint32_t end) {
    while (start < end) {
        uint32_t item = start;
        bool is_table = false;
        for (; item < end && (is_table || !marker_length(text_at(splitter, item))); item++)
            is_table |= has_columns(splitter->lines, splitter->count, item);
        add_lines(splitter, start, item);
        start = item < end ? add_items(splitter, item, end) : end;
    }
}

static bool is_fence(const char *text) {
    return text_starts_with(text, "```") && !strchr(text + strspn(text, "`"), '`');
}

/* Markdown's or reStructuredText's. */
static bool opens_code(const char *text) {
    return is_fence(text) || text_starts_with(text, ".. code");
}

/* Returns the line after it. */
static uint32_t add_code(struct splitter *splitter, uint32_t opening) {
    bool is_fenced = is_fence(text_at(splitter, opening));
    uint32_t end = opening + 1;
    while (end < splitter->count &&
           (is_fenced ? !is_fence(text_at(splitter, end))
                      : !*text_at(splitter, end) ||
                            indent_of(splitter->lines[end]) > indent_of(splitter->lines[opening])))
        end++;
    add_laid_out(splitter, opening + 1, end);
    return end + is_fenced;
}

paragraph_vec paragraphs_of(struct arena *arena, string_vec comment) {
    struct splitter splitter = {arena, comment.items, comment.count, .table_start = NO_INDEX};
    for (uint32_t start = 0, end; start < comment.count; start = end) {
        for (end = start; end < comment.count && !is_divider(comment.items[end]) &&
                          !opens_code(text_at(&splitter, end));)
            end++;
        if (end > start)
            add_block(&splitter, start, end);
        else
            end = is_divider(comment.items[start]) ? start + 1 : add_code(&splitter, start);
    }
    return splitter.paragraphs;
}

static const char *first_sentence(struct arena *arena, const char *text) {
    const char *end = text + strcspn(text, "\n");
    for (const char *stop = text; (stop = strstr(stop, ". ")) && stop < end; stop++) {
        bool is_abbreviation = stop - text < 3 || stop[-2] == '.' || stop[-2] == ' ';
        if (!is_abbreviation && (stop[2] == ' ' || (stop[2] >= 'A' && stop[2] <= 'Z')))
            end = stop + 1;
    }
    return arena_copy(arena, text, (size_t)(end - text));
}

/* Whether a title of one word announces something else than what the script is about. */
static bool heads_an_aside(struct arena *arena, const char *title) {
    char *word = arena_copy(arena, title, strcspn(title, ":."));
    for (char *at = word; *at; at++)
        *at = (char)(*at | 0x20);
    return text_is_among(word, "arguments author authors example examples input inputs note notes "
                               "output outputs parameters references returns usage");
}

const char *summary_of(struct arena *arena, paragraph_vec paragraphs) {
    VEC_EACH (paragraph, paragraphs) {
        const char *text = first_sentence(arena, paragraph->text);
        bool is_word = is_one_word((string_vec){&text, 1});
        if (text_starts_with(text, "TODO") || text_starts_with(text, "FIXME") ||
            (is_word && !heads_an_aside(arena, text)))
            continue;
        /* A heading, a row or a drawing opens a comment that has no summary. */
        bool is_heading = is_word || (ends_in(text, ":") && is_label((string_vec){&text, 1}));
        string_vec lines = text_split_lines(arena, paragraph->text);
        bool is_row = paragraph->kind == PARAGRAPH_LAID_OUT && column_gap(text) &&
                      has_columns(lines.items, lines.count, 0);
        return paragraph->kind == PARAGRAPH_ITEM || is_heading || is_row || is_command(text) ||
                       *text == ' '
                   ? ""
                   : text_shorten(arena, text, LONGEST_SUMMARY);
    }
    return "";
}
