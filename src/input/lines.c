#include "input/lines.h"

#include "base/writer.h"

struct lines {
    VEC(struct line) all;
    uint32_t current;
};

struct lines *lines_open(struct arena *arena, const struct input *input,
                         struct diagnostics *diagnostics) {
    (void)diagnostics;
    struct lines *lines = NEW(arena, struct lines);
    struct writer *whole = writer_to_memory(arena);
    char chunk[1 << 16];
    if (!input->stream)
        write_bytes(whole, input->bytes, input->length);
    for (size_t got; input->stream && (got = fread(chunk, 1, sizeof chunk, input->stream));)
        write_bytes(whole, chunk, got);
    writer_text(whole);
    for (char *text = whole->buffer; *text;) {
        size_t length = strcspn(text, "\n");
        VEC_PUSH(arena, lines->all, (struct line){text, (uint32_t)length, lines->all.count + 1});
        text += length;
        if (*text)
            *text++ = '\0';
    }
    return lines;
}

const struct line *lines_peek(struct lines *lines, uint32_t ahead) {
    uint32_t at = lines->current + ahead;
    return at < lines->all.count ? &lines->all.items[at] : NULL;
}

void lines_advance(struct lines *lines) {
    lines->current++;
}

bool lines_were_latin1(const struct lines *lines) {
    (void)lines;
    return false;
}
