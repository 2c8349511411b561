/* Documents as GitHub's Markdown. Trees, charts and tables without titles depend on alignment, so
 * they are the text renderer's, inside a code block. */
#include "render/render.h"
#include "view/graph.h"

enum { DEEPEST_HEADING = 6, DEEPEST_INDENT = 20, BAR_WIDTH = 10 };

enum element { NOTHING, PARAGRAPH, BLOCK };

struct markdown {
    struct arena *scratch; /* emptied before each element */
    struct writer *out;
    enum element last;
    bool is_portable;
};

/* A paragraph's line stays open, since the next one may continue it. */
static void begin(struct markdown *markdown, enum element element) {
    arena_reset(markdown->scratch);
    if (markdown->last == PARAGRAPH)
        write_text(markdown->out, element != PARAGRAPH    ? "\n\n"
                                  : markdown->is_portable ? "<br>\n"
                                                          : "\\\n");
    else if (markdown->last == BLOCK)
        write_char(markdown->out, '\n');
    markdown->last = element;
}

static bool needs_backslash(const char *text, const char *at) {
    bool after_number = at > text && strspn(text, "0123456789") == (size_t)(at - text);
    switch (*at) {
    case '_': /* inside a word it is no emphasis */
        return at == text || !is_letter_or_digit(at[-1]) || !is_letter_or_digit(at[1]);
    case '-':
    case '+':
    case '=':
        return at == text;
    case ')':
        return after_number;
    case '.':
        return (after_number && !is_digit(at[1])) ||
               (at - text >= 3 && strncasecmp(at - 3, "www", 3) == 0);
    case ':': /* of a link or an emoji */
        return at[1] == '/' || at[1 + strcspn(at + 1, ": ")] == ':';
    default:
        return strchr("\\`*[]<>&|#~$", *at) != NULL;
    }
}

/* GitHub would notify the user of "@72" and link the issue "#12", backslash or not. */
static size_t reference_length(const char *text) {
    size_t length = 1;
    while ((*text == '@' && is_letter_or_digit(text[length])) ||
           (*text == '#' && is_digit(text[length])))
        length++;
    return length > 1 ? length : 0;
}

/* `text` is printable. */
static void write_escaped(const struct markdown *markdown, const char *text) {
    struct writer *out = markdown->out;
    const char *at = text;
    for (; *at == ' '; at++)
        write_text(out, markdown->is_portable ? " " : "&nbsp;");
    while (*at) {
        size_t length = 0;
        while (reference_length(at + length))
            length += reference_length(at + length);
        if (length) {
            write_format(out, "`%.*s`", (int)length, at);
            at += length;
            continue;
        }
        bool is_special = needs_backslash(text, at);
        /* Python-Markdown shows a backslash before these, and site generators expand {{ and {%. */
        if (markdown->is_portable && (is_special || *at == '{') && strchr("<>&|~$=:{", *at))
            write_format(out, "&#%d;", *at);
        else
            write_format(out, "%s%c", is_special ? "\\" : "", *at);
        at++;
    }
}

static void write_code_span(struct writer *out, const char *text) {
    if (!strpbrk(text, "`|")) {
        write_format(out, "`%s`", text);
        return;
    }
    write_text(out, "<code>");
    for (; *text; text++)
        if ((unsigned char)*text >= 0x80 || is_letter_or_digit(*text) || *text == ' ')
            write_char(out, *text);
        else
            write_format(out, "&#%d;", *text);
    write_text(out, "</code>");
}

static void write_toned(struct markdown *markdown, enum tone tone, const char *raw, bool as_code) {
    const char *text = text_printable(markdown->scratch, raw);
    size_t length = without_padding(text, strlen(text));
    if (!length)
        return;
    text = arena_copy(markdown->scratch, text, length);
    bool bold = tone == TONE_STRONG || tone == TONE_BAD || tone == TONE_DISTRIBUTED;
    for (; bold && *text == ' '; text++)
        write_text(markdown->out, "&nbsp;");
    write_text(markdown->out, bold ? "**" : "");
    if (as_code)
        write_code_span(markdown->out, text);
    else
        write_escaped(markdown, text);
    write_text(markdown->out, bold ? "**" : "");
}

static void heading(void *state, unsigned level, const char *text) {
    struct markdown *markdown = state;
    begin(markdown, BLOCK);
    write_repeated(markdown->out, '#', level < DEEPEST_HEADING ? level : DEEPEST_HEADING);
    write_char(markdown->out, ' ');
    write_toned(markdown, TONE_PLAIN, text, false);
    write_char(markdown->out, '\n');
}

static void paragraph(void *state, enum tone tone, const char *text) {
    struct markdown *markdown = state;
    if (text[strspn(text, " ")]) {
        begin(markdown, PARAGRAPH);
        write_toned(markdown, tone, text, false);
    } else if (markdown->last == PARAGRAPH) {
        write_char(markdown->out, '\n');
        markdown->last = BLOCK;
    }
}

static void write_phrases(struct markdown *markdown, phrase_vec phrases) {
    VEC_EACH (phrase, phrases) {
        const char *text = text_printable(markdown->scratch, phrase->text);
        write_text(markdown->out, phrase->link ? "[" : "");
        if (phrase->is_code && text[strspn(text, " ")])
            write_code_span(markdown->out, text);
        else
            write_escaped(markdown, text);
        if (phrase->link)
            write_format(markdown->out, "](%s)", phrase->link);
    }
}

static void prose(void *state, phrase_vec phrases) {
    struct markdown *markdown = state;
    begin(markdown, BLOCK);
    write_phrases(markdown, phrases);
    write_char(markdown->out, '\n');
}

/* Python-Markdown nests only by four spaces. */
static void list(void *state, const struct list_item *items, size_t count) {
    struct markdown *markdown = state;
    uint32_t number = 0;
    begin(markdown, BLOCK);
    for (const struct list_item *item = items; item < items + count; item++) {
        write_repeated(markdown->out, ' ', 4 * (size_t)item->depth);
        if (item->is_numbered)
            write_format(markdown->out, "%u. ", ++number);
        else
            write_text(markdown->out, "- ");
        write_phrases(markdown, item->phrases);
        write_char(markdown->out, '\n');
    }
}

static void anchor(void *state, const char *name) {
    struct markdown *markdown = state;
    begin(markdown, BLOCK);
    write_format(markdown->out, "<a id=\"%s\"></a>\n", name);
}

/* The fence is longer than any run of backticks inside it. */
static void write_fenced(struct markdown *markdown, struct writer *lines) {
    const char *text = writer_text(lines);
    size_t fence = 3;
    for (const char *at = text; (at = strchr(at, '`'));) {
        size_t run = strspn(at, "`");
        fence = run >= fence ? run + 1 : fence;
        at += run;
    }
    write_repeated(markdown->out, '`', fence);
    write_format(markdown->out, "text\n%s", text);
    write_repeated(markdown->out, '`', fence);
    write_char(markdown->out, '\n');
}

static void code(void *state, const char *text) {
    struct markdown *markdown = state;
    begin(markdown, BLOCK);
    struct writer *lines = writer_to_memory(markdown->scratch);
    string_vec raw = text_split_lines(markdown->scratch, text);
    VEC_EACH (line, raw) {
        write_printable(lines, *line);
        write_char(lines, '\n');
    }
    write_fenced(markdown, lines);
}

static void chart(void *state, const struct chart *chart) {
    struct markdown *markdown = state;
    begin(markdown, BLOCK);
    struct writer *lines = writer_to_memory(markdown->scratch);
    document_chart(text_document(markdown->scratch, lines, false), chart);
    write_fenced(markdown, lines);
}

static void write_cell(struct markdown *markdown, enum column_style style,
                       const struct cell *cell) {
    if (cell->phrases)
        write_phrases(markdown, *cell->phrases);
    else if (style != COLUMN_BAR || *cell->text)
        write_toned(markdown, cell->tone, cell->text, style == COLUMN_CODE);
    else
        for (int filled = (int)ceilf(cell->bar * BAR_WIDTH); filled > 0; filled--)
            write_text(markdown->out, "█");
}

static void write_grid(struct markdown *markdown, const struct table *table) {
    struct writer *out = markdown->out;
    for (uint32_t column = 0; column < table->column_count; column++) {
        const char *title = table->columns[column].title;
        write_text(out, column ? " | " : "| ");
        write_toned(markdown, TONE_PLAIN, title ? title : "", false);
    }
    write_text(out, " |\n|");
    for (uint32_t column = 0; column < table->column_count; column++)
        write_text(out, table->columns[column].style == COLUMN_NUMBER ? "--:|" : "---|");
    write_char(out, '\n');
    VEC_EACH (row, table->rows) {
        write_text(out, "| ");
        for (uint32_t level = 0; level < row->depth && level < DEEPEST_INDENT; level++)
            write_text(out, "&emsp;");
        for (uint32_t column = 0; column < table->column_count; column++) {
            if (column < row->cell_count)
                write_cell(markdown, table->columns[column].style,
                           &table->cells.items[row->first_cell + column]);
            write_text(out, column + 1 < table->column_count ? " | " : " |\n");
        }
    }
}

static void table(void *state, const struct table *table) {
    struct markdown *markdown = state;
    begin(markdown, BLOCK);
    if (table->has_titles && !table->is_listing && !table->is_tree) {
        write_grid(markdown, table);
        return;
    }
    struct writer *lines = writer_to_memory(markdown->scratch);
    struct document *text = text_document(markdown->scratch, lines, false);
    text->format->table(text->state, table);
    write_fenced(markdown, lines);
}

static void graph(void *state, const struct graph *graph) {
    struct markdown *markdown = state;
    if (!graph->nodes.count)
        return;
    begin(markdown, BLOCK);
    write_text(markdown->out, "```mermaid\n");
    uint32_t omitted = write_mermaid(markdown->scratch, markdown->out, graph);
    write_text(markdown->out, "```\n");
    VEC_EACH (note, graph->notes)
        paragraph(markdown, TONE_PLAIN, *note);
    if (omitted)
        paragraph(markdown, TONE_PLAIN,
                  arena_format(markdown->out->arena, "Minor edges not drawn: %u", omitted));
    paragraph(markdown, TONE_PLAIN, "");
}

static void finish(void *state, const struct exploration *exploration) {
    (void)exploration;
    paragraph(state, TONE_PLAIN, "");
}

struct document *markdown_document(struct arena *arena, struct writer *out) {
    static const struct document_format format = {heading, paragraph, code,   table, chart,
                                                  prose,   list,      anchor, graph, finish};
    return NEW_WITH(arena, struct document, arena, &format,
                    NEW_WITH(arena, struct markdown, arena_child(arena), out));
}

struct document *portable_markdown_document(struct arena *arena, struct writer *out) {
    struct document *document = markdown_document(arena, out);
    ((struct markdown *)document->state)->is_portable = true;
    return document;
}
