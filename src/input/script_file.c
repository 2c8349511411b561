#include "input/script_file.h"

#include "dml/tokens.h"

enum { MAX_SCRIPT_BYTES = 16 << 20 };

/* Lines end as they do for SystemDS: at \n, \r\n or \r. */
static const char *read_text(struct arena *arena, const char *path) {
    struct arena *scratch = arena_child(arena);
    FILE *file = text_equal(path, "-") ? stdin : open_to_read(scratch, path);
    struct writer *text = writer_to_memory(scratch);
    for (int byte, before = 0; (byte = getc(file)) != EOF; before = byte) {
        if (byte == 0 || text->length >= MAX_SCRIPT_BYTES)
            arena_fail(arena, FAILURE_INPUT, "%s: not a DML script: %s", path,
                       byte ? "it is larger than 16 MB" : "it is binary, or not in UTF-8");
        if (byte != '\n' || before != '\r')
            write_char(text, (char)(byte == '\r' ? '\n' : byte));
    }
    if (ferror(file))
        arena_fail(arena, FAILURE_INPUT, "%s: %s", path, strerror(errno));
    if (text->length && text->buffer[text->length - 1] != '\n')
        write_char(text, '\n');
    const char *content = writer_take(text, arena);
    arena_destroy(scratch);
    return content + (text_starts_with(content, "\xef\xbb\xbf") ? 3 : 0);
}

/* A web page's no-break spaces become plain ones. */
static void add_comment(struct arena *arena, struct script_source *source, uint32_t line,
                        const char *text, size_t length) {
    char *rest = arena_copy(arena, text, length);
    for (char *blank = rest; (blank = strstr(blank, "\xc2\xa0"));)
        blank[0] = blank[1] = ' ';
    while (rest)
        VEC_PUSH(arena, source->comments, (struct script_comment){line++, strsep(&rest, "\n")});
}

struct script_source read_script_source(struct arena *arena, const char *path) {
    struct script_source source = {read_text(arena, path)};
    struct arena *scratch = arena_child(arena);
    struct dml_tokens tokens = dml_tokenize(scratch, source.text);
    VEC_EACH (comment, tokens.raw_comments) {
        const char *at = source.text + comment->start;
        if (*at == '#')
            add_comment(arena, &source, comment->line, at, comment->length);
        else if (comment->length >= strlen("/**/"))
            add_comment(arena, &source, comment->line, at + 2, comment->length - strlen("/**/"));
    }
    arena_destroy(scratch);
    return source;
}
