#include "input/unwrap.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

typedef signed char byte_lanes __attribute__((vector_size(16)));

static byte_lanes unusual_lanes(const char *bytes) {
    byte_lanes lanes;
    memcpy(&lanes, bytes, sizeof lanes);
    return (lanes < ' ') ^ (lanes == '\n');
}

/* The first byte from `at` that is neither printable ASCII nor a line feed. One search over many
 * lines spares each of them a look for what clean text never holds. */
static size_t find_unusual(const struct writer *chunk, size_t at) {
    enum { STRIDE = 2 * sizeof(byte_lanes) };
    const char *bytes = chunk->buffer;
    for (; at + STRIDE <= chunk->length; at += STRIDE) {
        byte_lanes found = unusual_lanes(bytes + at) | unusual_lanes(bytes + at + STRIDE / 2);
        uint64_t halves[2];
        memcpy(halves, &found, sizeof halves);
        if (halves[0] | halves[1])
            break;
    }
    while (at < chunk->length && ((signed char)bytes[at] >= ' ' || bytes[at] == '\n'))
        at++;
    return at;
}

static void check_length(const struct splitter *splitter, size_t length) {
    if (length > MAX_LINE_LENGTH)
        refuse_at(splitter->diagnostics, splitter->number + 1, "%slonger than the line limit of %s",
                  splitter->saw_nul ? "binary data, " : "", format_bytes(MAX_LINE_LENGTH).text);
}

/* A whole input without a line feed, but with lines that end in carriage returns. */
static void adopt_returns(struct writer *chunk) {
    for (size_t at = 0; at < chunk->length; at++)
        if (chunk->buffer[at] == '\r')
            chunk->buffer[at] = '\n';
}

/* Reads on until the line at `start` is whole. Returns its end, or NULL if there is no line. */
__attribute__((noinline)) static char *complete_line(struct splitter *splitter) {
    struct writer *chunk = splitter->chunk;
    chunk->length -= splitter->start;
    memmove(chunk->buffer, chunk->buffer + splitter->start, chunk->length);
    splitter->start = splitter->unusual = 0;
    while (!splitter->ended) {
        size_t searched = chunk->length;
        check_length(splitter, searched);
        splitter->ended = !read_chunk(splitter);
        if (!splitter->number && memchr(chunk->buffer + searched, '\0', chunk->length - searched))
            splitter->saw_nul = true;
        if (splitter->ended && chunk->length) {
            if (!splitter->number)
                adopt_returns(chunk);
            if (chunk->buffer[chunk->length - 1] != '\n')
                write_char(chunk, '\n');
            searched = 0;
        }
        char *end = memchr(chunk->buffer + searched, '\n', chunk->length - searched);
        if (end) {
            check_length(splitter, (size_t)(end - chunk->buffer));
            splitter->unusual = find_unusual(chunk, 0);
            return end;
        }
    }
    return NULL;
}

static bool has_byte_from(const struct piece *piece, unsigned least) {
    for (uint32_t at = 0; at < piece->length; at++)
        if ((unsigned char)piece->text[at] >= least)
            return true;
    return false;
}

/* fold(1) counts bytes, and may end a line inside a character. That goes to the next line whole. */
static bool pass_on_cut_character(struct splitter *splitter, struct piece *piece, size_t valid) {
    char joined[8] = "", *next = splitter->chunk->buffer + splitter->start;
    size_t cut = piece->length - valid, left = splitter->chunk->length - splitter->start;
    if (cut > 3)
        return false;
    memcpy(joined, piece->text + valid, cut);
    memcpy(joined + cut, next, left < 3 ? left : 3);
    uint32_t character;
    if (utf8_decode(joined, sizeof joined, &character) <= cut)
        return false;
    memcpy(next - cut, joined, cut);
    splitter->unusual = splitter->start -= cut;
    piece_end_at(piece, piece->text + valid);
    return true;
}

static void make_utf8(struct splitter *splitter, struct piece *piece) {
    if (text_starts_with(piece->text, BYTE_ORDER_MARK)) { /* on any line, for joined files */
        piece->text += strlen(BYTE_ORDER_MARK);
        piece->length -= strlen(BYTE_ORDER_MARK);
    }
    size_t valid = utf8_valid_length(piece->text, piece->length);
    bool is_utf8 = valid == piece->length || pass_on_cut_character(splitter, piece, valid);
    if (!is_utf8)
        convert_line(splitter, piece);
    splitter->beyond_latin1 =
        splitter->beyond_latin1 || has_byte_from(piece, is_utf8 ? 0x80 : 0xc4);
}

__attribute__((noinline)) static void take_unusual(struct splitter *splitter, struct piece *piece) {
    splitter->unusual = find_unusual(splitter->chunk, splitter->start);
    if (piece->length && piece->text[piece->length - 1] == '\r')
        piece_end_at(piece, piece->text + piece->length - 1);
    make_utf8(splitter, piece);
    piece->has_hard_spaces = strstr(piece->text, HARD_SPACE) != NULL;
    piece->plain = strcspn(piece->text, "\r\x1b") == piece->length;
}

bool splitter_next(struct splitter *splitter, struct piece *piece) {
    const struct writer *chunk = splitter->chunk;
    char *end = memchr(chunk->buffer + splitter->start, '\n', chunk->length - splitter->start);
    if (!end && !(end = complete_line(splitter)))
        return false;
    if (++splitter->number == MAX_LINES)
        refuse_at(splitter->diagnostics, 0, "more than the limit of %s lines",
                  format_count(MAX_LINES).text);
    *piece = (struct piece){.text = chunk->buffer + splitter->start, .number = splitter->number};
    piece_end_at(piece, end);
    splitter->start += piece->length + 1;
    piece->plain = splitter->unusual >= splitter->start;
    if (!piece->plain)
        take_unusual(splitter, piece);
    return true;
}
