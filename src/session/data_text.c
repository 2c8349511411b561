/* The lines of a data file. */
#include <sys/stat.h>

#include "input/lines.h"
#include "session/data.h"

/* Many stretches, since data is often sorted: by its label, or by time. */
enum { STRETCHES = 128, LONGEST_LINE = 32 << 20 };

struct data_text {
    struct arena *arena, *of_stream;
    string_vec parts;
    uint64_t *starts; /* of each part among all bytes, and their end */
    uint64_t most_bytes;
    uint32_t stretches, next_stretch;
    uint64_t position, stretch_end;
    uint64_t in_lines, passed; /* bytes; the second counts parts of lines too */
    uint32_t part;
    FILE *stream;
    struct writer *buffer;
    struct data_line line;
};

static uint64_t regular_size(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) ? (uint64_t)status.st_size : 0;
}

string_vec data_parts(struct arena *arena, const char *path) {
    string_vec parts = {0};
    if (regular_size(path))
        VEC_PUSH(arena, parts, path);
    string_vec names = is_directory(path) ? list_directory(arena, path) : (string_vec){0};
    VEC_EACH (name, names)
        if (!strchr("._", **name) && regular_size(path_join(arena, path, *name)))
            VEC_PUSH(arena, parts, path_join(arena, path, *name));
    return parts;
}

struct data_text *data_text_open(struct arena *arena, const char *path, uint64_t most_bytes) {
    string_vec parts = data_parts(arena, path);
    struct data_text *text = NEW_WITH(arena, struct data_text, arena, arena_child(arena), parts,
                                      NEW_ARRAY(arena, uint64_t, parts.count + 1), most_bytes,
                                      .buffer = writer_to_memory(arena));
    for (uint32_t at = 0; at < parts.count; at++)
        text->starts[at + 1] = text->starts[at] + regular_size(parts.items[at]);
    text->stretches = text->starts[parts.count] > most_bytes ? STRETCHES : 1;
    return text;
}

static uint64_t all_bytes(const struct data_text *text) {
    return text->starts[text->parts.count];
}

const char *data_line_place(struct arena *arena, const struct data_line *line) {
    return line->number ? arena_format(arena, "%s:%" PRIu64, line->file, line->number)
                        : arena_format(arena, "%s: at byte %" PRIu64, line->file, line->offset);
}

void refuse_line(const struct data_line *line, const char *format, ...) {
    const char *cause = FORMATTED(line->arena, format);
    arena_fail(line->arena, FAILURE_INPUT, "%s: %s", data_line_place(line->arena, line), cause);
}

/* SystemDS takes the bytes for UTF-8, so nothing is converted here either. */
static void refuse_other_bytes(const struct data_text *text, bool has_nul) {
    const char *start = writer_text(text->buffer);
    if (text->line.number == 1) {
        if (compression_of(start))
            refuse_line(&text->line, "a compressed file is not counted");
        if (text_starts_with(start, "PK\x03\x04"))
            refuse_line(&text->line, "this is a workbook or a zip archive; save the sheet as CSV");
    }
    if (has_nul)
        refuse_line(&text->line,
                    "this is UTF-16 or binary, which SystemDS cannot read; save it as UTF-8");
}

/* Lines end as they do for SystemDS: at \n, \r\n or \r. */
static void read_line(struct data_text *text) {
    uint64_t start = text->position, end = text->starts[text->part + 1];
    text->line.offset = start - text->starts[text->part];
    text->buffer->length = 0;
    int byte;
    while ((byte = getc_unlocked(text->stream)) > 0 && byte != '\n' && byte != '\r') {
        write_char(text->buffer, (char)byte);
        if (text->buffer->length > LONGEST_LINE)
            refuse_line(&text->line, "a line of more than 32 MB is not counted");
    }
    if (ferror(text->stream))
        refuse_line(&text->line, "%s", strerror(errno));
    refuse_other_bytes(text, !byte);
    text->position += text->buffer->length + 1;
    if (byte == '\r' && (byte = getc_unlocked(text->stream)) == '\n')
        text->position++;
    else if (byte != '\n')
        ungetc(byte, text->stream);
    /* The file may also grow or shrink meanwhile. */
    if (byte == EOF || text->position > end)
        text->position = end;
    text->passed += text->position - start;
}

/* To the first line that starts at `position` or later. */
static void seek_line(struct data_text *text, uint64_t position) {
    while (text->starts[text->part + 1] <= position)
        text->part++;
    uint64_t offset = position - text->starts[text->part];
    text->line = (struct data_line){text->arena, .file = text->parts.items[text->part]};
    arena_reset(text->of_stream);
    text->stream = open_to_read(text->of_stream, text->line.file);
    if (offset && fseeko(text->stream, (off_t)offset - 1, SEEK_SET) != 0)
        refuse_line(&text->line, "%s", strerror(errno));
    text->position = position - (offset > 0);
    if (offset)
        read_line(text);
}

/* The first starts with the file, and the last ends with it. */
static bool start_stretch(struct data_text *text) {
    if (text->next_stretch == text->stretches || text->passed > 2 * text->most_bytes)
        return false;
    uint64_t length = text->stretches == 1 ? all_bytes(text) : text->most_bytes / STRETCHES + 1;
    uint64_t start =
        (uint64_t)((double)(all_bytes(text) - length) * text->next_stretch++ / (STRETCHES - 1));
    text->stretch_end = start + length;
    if (start > text->position)
        seek_line(text, start);
    return true;
}

const struct data_line *data_text_next(struct data_text *text) {
    while (text->position >= text->stretch_end)
        if (!start_stretch(text))
            return NULL;
    if (text->position >= all_bytes(text))
        return NULL;
    if (!text->stream || text->position == text->starts[text->part + 1])
        seek_line(text, text->position);
    uint64_t start = text->position;
    text->line.is_first = !start;
    text->line.number += text->line.number || start == text->starts[text->part];
    read_line(text);
    text->in_lines += text->position - start;
    text->line.text = text->buffer->buffer;
    if (text->line.number == 1 && text_starts_with(text->line.text, "\xef\xbb\xbf"))
        text->line.text += 3;
    return &text->line;
}

double data_text_share(const struct data_text *text) {
    return text->in_lines < all_bytes(text) ? (double)text->in_lines / (double)all_bytes(text) : 1;
}
