#include "input/encoding.h"

#include <dlfcn.h>
#include <unicode/ucnv.h>
#include <unicode/ucsdet.h>

#include "base/text.h"

enum { SAMPLE_SIZE = 4096, PIVOT_SIZE = 1024 };

struct decoder {
    struct arena *arena;
    struct source *source;
    struct diagnostics *diagnostics;
    char *bytes; /* a chunk of the source */
    size_t held;
    bool is_wide;
    /* Once some text was not UTF-8. */
    UConverter *from, *to;
    __typeof__(ucnv_convertEx) *convert;
    __typeof__(ucnv_close) *close;
    UChar pivot[PIVOT_SIZE], *pivot_read, *pivot_write;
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
        if (byte < ' ')
            odd += byte && byte != '\x1b' && (byte < '\a' || byte > '\r');
    }
    return odd > 4 && odd > sample / 25;
}

static void refuse_foreign_format(const struct decoder *decoder) {
    for (size_t at = 0; at < COUNT_OF(foreign_formats); at++)
        if (decoder->held >= foreign_formats[at].length &&
            memcmp(decoder->bytes, foreign_formats[at].magic, foreign_formats[at].length) == 0)
            refuse_at(decoder->diagnostics, 0, "this is %s", foreign_formats[at].what);
}

/* ICU is loaded only when it is needed: linking it would double the time of every small job. */
static void *icu_function(const struct decoder *decoder, const char *name) {
    void *library = dlopen("libicui18n.so." U_ICU_VERSION_SHORT, RTLD_LAZY);
    void *function = library ? dlsym(library, name) : NULL;
    if (!function)
        refuse_at(decoder->diagnostics, 0, "this is not UTF-8, and ICU %s cannot be loaded",
                  U_ICU_VERSION_SHORT);
    return function;
}

/* The headers add ICU's version to each name. */
#define QUOTED(name) #name
#define ICU(function) ((__typeof__(function) *)icu_function(decoder, QUOTED(function)))

static void close_converters(void *resource) {
    const struct decoder *decoder = resource;
    decoder->close(decoder->from);
    decoder->close(decoder->to);
}

static void open_converters(struct decoder *decoder, const char *sample, size_t length) {
    UErrorCode status = U_ZERO_ERROR;
    decoder->convert = ICU(ucnv_convertEx);
    decoder->close = ICU(ucnv_close);
    arena_on_destroy(decoder->arena, close_converters, decoder);
    UCharsetDetector *detector = ICU(ucsdet_open)(&status);
    ICU(ucsdet_setText)(detector, sample, length < CHUNK_SIZE ? (int)length : CHUNK_SIZE, &status);
    const char *name = ICU(ucsdet_getName)(ICU(ucsdet_detect)(detector, &status), &status);
    decoder->from = ICU(ucnv_open)(name, &status);
    decoder->to = ICU(ucnv_open)("UTF-8", &status);
    ICU(ucsdet_close)(detector);
    if (U_FAILURE(status))
        refuse_at(decoder->diagnostics, 0, "cannot tell the encoding; save the text as UTF-8");
    decoder->pivot_read = decoder->pivot_write = decoder->pivot;
}

/* Unless the text is whole, a character that its end cuts in two waits for the next call. */
static void convert(struct decoder *decoder, const char *text, size_t length, bool whole,
                    struct writer *out) {
    const char *end = text + length;
    for (UErrorCode status = U_BUFFER_OVERFLOW_ERROR; status == U_BUFFER_OVERFLOW_ERROR;) {
        status = U_ZERO_ERROR;
        writer_make_room(out, 2 * length + PIVOT_SIZE);
        char *to = out->buffer + out->length;
        decoder->convert(decoder->to, decoder->from, &to, out->buffer + out->capacity - 1, &text,
                         end, decoder->pivot, &decoder->pivot_read, &decoder->pivot_write,
                         decoder->pivot + PIVOT_SIZE, false, (UBool)whole, &status);
        out->length = (size_t)(to - out->buffer);
    }
}

struct decoder *decoder_open(struct arena *arena, struct source *source,
                             struct diagnostics *diagnostics) {
    struct decoder *decoder = NEW_WITH(arena, struct decoder, arena, source, diagnostics,
                                       arena_resize(arena, NULL, CHUNK_SIZE));
    decoder->held = source_read(source, decoder->bytes);
    refuse_foreign_format(decoder);
    /* UTF-16 and UTF-32 cannot be split into lines first. Four NULs are a rotated log's hole. */
    const char *bytes = decoder->bytes;
    decoder->is_wide = decoder->held >= 4 && memcmp(bytes, "\0\0\0\0", 4) != 0 &&
                       (memchr(bytes, '\0', 4) || (unsigned char)bytes[0] >= 0xfe);
    if (decoder->is_wide)
        open_converters(decoder, bytes, decoder->held);
    return decoder;
}

bool decoder_read(struct decoder *decoder, struct writer *out) {
    size_t before = out->length, length = decoder->held;
    bool is_first = length;
    decoder->held = 0;
    if (decoder->is_wide) {
        length = is_first ? length : source_read(decoder->source, decoder->bytes);
        convert(decoder, decoder->bytes, length, false, out);
    } else if (is_first) {
        write_bytes(out, decoder->bytes, length);
    } else {
        writer_make_room(out, CHUNK_SIZE);
        out->length += length = source_read(decoder->source, out->buffer + out->length);
    }
    if (is_first && is_binary(out->buffer + before, out->length - before))
        refuse_at(decoder->diagnostics, 0, "this is binary data, not text");
    return length > 0;
}

void decoder_convert_line(struct decoder *decoder, const char *text, size_t length, size_t at_hand,
                          struct writer *out) {
    if (!decoder->from)
        open_converters(decoder, text, at_hand);
    convert(decoder, text, length, true, out);
}
