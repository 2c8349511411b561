#include "input/encoding.h"

#include <errno.h>
#include <iconv.h>

#include "base/text.h"

enum { LONGEST_CHARACTER = 4, SAMPLE_SIZE = 4096 };

struct decoder {
    struct source *source;
    iconv_t converter;
    size_t unit; /* bytes; 1 needs no converter */
    size_t held;
    char *bytes;
};

#define MAGIC(bytes) bytes, sizeof(bytes) - 1

static const struct {
    const char *magic;
    size_t length;
    const char *what;
} foreign_formats[] = {
    {MAGIC("\x1f\x8b"), "compressed twice; unpack it once with gzip -d or zstd -d"},
    {MAGIC("\x28\xb5\x2f\xfd"), "compressed twice; unpack it once with gzip -d or zstd -d"},
    {MAGIC("\xfd\x37zXZ"), "compressed with xz; pipe it through xz -dc"},
    {MAGIC("BZh9"), "compressed with bzip2; pipe it through bzip2 -dc"},
    {MAGIC("\x04\x22\x4d\x18"), "compressed with lz4; pipe it through lz4 -dc"},
    {MAGIC("PK\x03\x04"), "a zip archive; pipe the log in it through unzip -p"},
    {MAGIC("7z\xbc\xaf"), "a 7z archive; unpack the log in it first"},
    {MAGIC("\x89PNG"), "a picture, not text; copy the text itself"},
    {MAGIC("\xff\xd8\xff"), "a picture, not text; copy the text itself"},
    {MAGIC("%PDF-"), "a PDF document; copy the text out of it"},
    {MAGIC("{\\rtf"), "an RTF document; save it as plain text"},
};

/* NULs alone prove nothing: a rotated log may begin with a hole. */
static bool is_binary(const char *bytes, size_t length) {
    size_t sample = length < SAMPLE_SIZE ? length : SAMPLE_SIZE, odd = 0;
    for (size_t at = 0; at < sample; at++) {
        unsigned char byte = (unsigned char)bytes[at];
        odd += byte && byte < ' ' && byte != '\x1b' && (byte < '\a' || byte > '\r');
    }
    return odd > 4 && odd > sample / 25;
}

static void refuse_unless_text(const struct decoder *decoder, struct diagnostics *diagnostics) {
    for (size_t at = 0; at < COUNT_OF(foreign_formats); at++)
        if (decoder->held >= foreign_formats[at].length &&
            memcmp(decoder->bytes, foreign_formats[at].magic, foreign_formats[at].length) == 0)
            refuse_at(diagnostics, 0, "this is %s", foreign_formats[at].what);
    if (is_binary(decoder->bytes, decoder->held))
        refuse_at(diagnostics, 0, "this is binary data, not text");
}

struct wide_encoding {
    const char *mark; /* of byte order, one unit long */
    size_t unit, low_byte;
    const char *name;
};

static const struct wide_encoding wide_encodings[] = {
    {"\xff\xfe\0\0", 4, 0, "UTF-32LE"},
    {"\0\0\xfe\xff", 4, 3, "UTF-32BE"},
    {"\xff\xfe", 2, 0, "UTF-16LE"},
    {"\xfe\xff", 2, 1, "UTF-16BE"},
};

/* Without a mark, the first characters must be ISO-8859-1, each padded with NULs. */
static bool is_written_in(const struct wide_encoding *encoding, const char *bytes, size_t length) {
    if (length >= encoding->unit && memcmp(bytes, encoding->mark, encoding->unit) == 0)
        return true;
    size_t sample = 8 * encoding->unit;
    for (size_t at = 0; at < sample; at++)
        if (at >= length || (bytes[at] != 0) != (at % encoding->unit == encoding->low_byte))
            return false;
    return true;
}

static void close_converter(void *resource) {
    const struct decoder *decoder = resource;
    if (decoder->unit > 1)
        iconv_close(decoder->converter);
}

struct decoder *decoder_open(struct arena *arena, struct source *source,
                             struct diagnostics *diagnostics) {
    struct decoder *decoder = NEW(arena, struct decoder);
    decoder->source = source;
    decoder->bytes = arena_resize(arena, NULL, CHUNK_SIZE + LONGEST_CHARACTER);
    decoder->unit = 1;
    decoder->held = source_read(source, decoder->bytes);
    for (size_t at = 0; at < COUNT_OF(wide_encodings); at++) {
        const struct wide_encoding *encoding = &wide_encodings[at];
        if (!is_written_in(encoding, decoder->bytes, decoder->held))
            continue;
        arena_on_destroy(arena, close_converter, decoder);
        decoder->converter = iconv_open("UTF-8", encoding->name);
        if ((intptr_t)decoder->converter == -1)
            refuse_at(diagnostics, 0, "cannot convert from %s: %s", encoding->name,
                      strerror(errno));
        decoder->unit = encoding->unit;
        return decoder;
    }
    refuse_unless_text(decoder, diagnostics);
    return decoder;
}

/* Keeps a character that the chunk's end cut in two. */
static void convert_held(struct decoder *decoder, struct writer *out) {
    char *from = decoder->bytes;
    while (decoder->held) {
        writer_make_room(out, 2 * decoder->held + LONGEST_CHARACTER);
        char *to = out->buffer + out->length;
        size_t room = out->capacity - out->length - 1;
        size_t status = iconv(decoder->converter, &from, &decoder->held, &to, &room);
        out->length = (size_t)(to - out->buffer);
        if (status != (size_t)-1 || errno == EINVAL || decoder->held < decoder->unit)
            break;
        write_utf8(out, REPLACEMENT_CHARACTER);
        from += decoder->unit;
        decoder->held -= decoder->unit;
    }
    memmove(decoder->bytes, from, decoder->held);
}

bool decoder_read(struct decoder *decoder, struct writer *out) {
    if (decoder->unit > 1) {
        if (decoder->held < LONGEST_CHARACTER) {
            size_t got = source_read(decoder->source, decoder->bytes + decoder->held);
            if (!got)
                return false;
            decoder->held += got;
        }
        convert_held(decoder, out);
        return true;
    }
    size_t before = out->length;
    if (decoder->held) {
        write_bytes(out, decoder->bytes, decoder->held);
        decoder->held = 0;
    } else {
        writer_make_room(out, CHUNK_SIZE);
        out->length += source_read(decoder->source, out->buffer + out->length);
    }
    return out->length > before;
}

enum line_encoding line_encoding_of(const char *text, size_t length) {
    size_t valid = 0, invalid = 0;
    for (size_t at = 0; at < length;) {
        uint64_t word = 0x80;
        if (length - at >= sizeof word)
            memcpy(&word, text + at, sizeof word);
        if (!(word & 0x8080808080808080U)) {
            at += sizeof word;
            continue;
        }
        while (at < length && (unsigned char)text[at] < 0x80)
            at++;
        if (at == length)
            break;
        uint32_t character;
        size_t size = utf8_decode(text + at, length - at, &character);
        valid += size > 1;
        invalid += size == 1;
        at += size;
    }
    if (!invalid)
        return valid ? LINE_UTF8 : LINE_ASCII;
    /* "Ä·" in ISO-8859-1 happens to be valid UTF-8, so the majority decides. */
    return invalid >= valid ? LINE_LATIN1 : LINE_DAMAGED_UTF8;
}

void write_recoded(struct writer *out, const char *text, size_t length,
                   enum line_encoding encoding) {
    for (size_t at = 0; at < length;) {
        uint32_t character = (unsigned char)text[at];
        at += encoding == LINE_LATIN1 ? 1 : utf8_decode(text + at, length - at, &character);
        if (character < 0x80)
            write_char(out, (char)character);
        else
            write_utf8(out, character);
    }
}
