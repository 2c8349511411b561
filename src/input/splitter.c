#include "input/splitter.h"

#include "base/units.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

typedef signed char byte_lanes __attribute__((vector_size(16)));

void splitter_init(struct splitter *splitter, struct arena *arena, const struct input *input,
                   struct diagnostics *diagnostics) {
    *splitter = (struct splitter){
        .decoder = decoder_open(arena, source_open(arena, input, diagnostics), diagnostics),
        .diagnostics = diagnostics,
        .chunk = writer_to_memory(arena),
        .recoded = writer_to_memory(arena),
    };
}

/* One pass over a chunk spares each of its lines a search for what clean text never holds. */
static void survey(struct splitter *splitter, const char *bytes, size_t length) {
    byte_lanes controls = {0}, all = {0}, lanes;
    for (size_t at = 0; at < length; at += sizeof lanes) {
        if (length - at >= sizeof lanes) {
            memcpy(&lanes, bytes + at, sizeof lanes);
        } else {
            memset(&lanes, ' ', sizeof lanes);
            memcpy(&lanes, bytes + at, length - at);
        }
        controls |= ((lanes & -' ') == 0) & (lanes != '\n') & (lanes != '\t');
        all |= lanes;
    }
    for (size_t lane = 0; lane < sizeof lanes; lane++) {
        splitter->has_controls |= controls[lane] != 0;
        splitter->has_non_ascii |= all[lane] < 0;
    }
    if (splitter->has_controls && !splitter->saw_nul)
        splitter->saw_nul = memchr(bytes, '\0', length) != NULL;
}

static void check_length(const struct splitter *splitter, size_t length) {
    if (length > MAX_LINE_LENGTH)
        refuse_at(splitter->diagnostics, splitter->number + 1, "%slonger than the line limit of %s",
                  splitter->saw_nul ? "binary data, " : "", format_bytes(MAX_LINE_LENGTH).text);
}

/* A whole input without a line feed, but with lines that end in carriage returns. */
static void adopt_returns(struct splitter *splitter) {
    struct writer *chunk = splitter->chunk;
    for (size_t at = 0; at < chunk->length; at++)
        if (chunk->buffer[at] == '\r')
            chunk->buffer[at] = '\n';
}

/* Reads on until the line at `start` is whole. Returns its end, or NULL if there is no line. */
static char *complete_line(struct splitter *splitter) {
    struct writer *chunk = splitter->chunk;
    chunk->length -= splitter->start;
    memmove(chunk->buffer, chunk->buffer + splitter->start, chunk->length);
    splitter->start = 0;
    splitter->has_controls = splitter->has_non_ascii = false;
    survey(splitter, chunk->buffer, chunk->length);
    while (!splitter->ended) {
        size_t searched = chunk->length;
        check_length(splitter, searched);
        splitter->ended = !decoder_read(splitter->decoder, chunk);
        survey(splitter, chunk->buffer + searched, chunk->length - searched);
        if (splitter->ended && chunk->length) {
            if (!splitter->number)
                adopt_returns(splitter);
            if (chunk->buffer[chunk->length - 1] != '\n')
                write_char(chunk, '\n');
            searched = 0;
        }
        char *end = memchr(chunk->buffer + searched, '\n', chunk->length - searched);
        if (end) {
            check_length(splitter, (size_t)(end - chunk->buffer));
            return end;
        }
    }
    return NULL;
}

static void make_utf8(struct splitter *splitter, struct piece *piece) {
    size_t mark = strlen(BYTE_ORDER_MARK);
    if (piece->length >= mark && memcmp(piece->text, BYTE_ORDER_MARK, mark) == 0) {
        piece->text += mark; /* on any line, for files that were joined */
        piece->length -= (uint32_t)mark;
    }
    enum line_encoding encoding = line_encoding_of(piece->text, piece->length);
    splitter->saw_latin1 |= encoding == LINE_LATIN1;
    splitter->saw_utf8 |= encoding == LINE_UTF8 || encoding == LINE_DAMAGED_UTF8;
    if (encoding == LINE_ASCII || encoding == LINE_UTF8)
        return;
    struct writer *recoded = splitter->recoded;
    recoded->length = 0;
    write_recoded(recoded, piece->text, piece->length, encoding);
    piece->text = recoded->buffer;
    piece_end_at(piece, recoded->buffer + recoded->length);
}

bool splitter_next(struct splitter *splitter, struct piece *piece) {
    const struct writer *chunk = splitter->chunk;
    char *end = memchr(chunk->buffer + splitter->start, '\n', chunk->length - splitter->start);
    if (!end)
        end = complete_line(splitter);
    if (!end)
        return false;
    if (++splitter->number == MAX_LINES)
        refuse_at(splitter->diagnostics, 0, "more than the limit of %s lines",
                  format_count(MAX_LINES).text);
    *piece = (struct piece){.text = chunk->buffer + splitter->start,
                            .number = splitter->number,
                            .plain = !splitter->has_controls};
    piece_end_at(piece, end);
    splitter->start += piece->length + 1;
    if (splitter->has_non_ascii)
        make_utf8(splitter, piece);
    return true;
}
