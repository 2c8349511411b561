/* From any encoding to UTF-8. ICU tells which it is, and converts it. */
#include <dlfcn.h>
#include <unicode/ucnv.h>
#include <unicode/ucsdet.h>

#include "input/unwrap.h"

enum { SAMPLE_SIZE = 4096, PIVOT_SIZE = 1024 };

struct converter {
    UConverter *from, *to;
    __typeof__(ucnv_convertEx) *convert;
    __typeof__(ucnv_close) *close;
    struct writer *out;
};

static const struct {
    const char *magic, *what;
} foreign_formats[] = {
    {"\x1f\x8b", "compressed twice; unpack it once with gzip -d or zstd -d"},
    {"\x28\xb5\x2f\xfd", "compressed twice; unpack it once with gzip -d or zstd -d"},
    {"\xfd\x37zXZ", "compressed with xz; pipe it through xz -dc"},
    {"BZh9", "compressed with bzip2; pipe it through bzip2 -dc"},
    {"\x04\x22\x4d\x18", "compressed with lz4; pipe it through lz4 -dc"},
    {"PK\x03\x04", "a zip archive; pipe the log in it through unzip -p"},
    {"7z\xbc\xaf", "a 7z archive; unpack the log in it first"},
    {"\x89PNG", "a picture, not text; copy the text itself"},
    {"\xff\xd8\xff", "a picture, not text; copy the text itself"},
    {"%PDF-", "a PDF document; copy the text out of it"},
    {"{\\rtf", "an RTF document; save it as plain text"},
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

/* ICU is loaded only when it is needed: linking it would double the time of every small job. */
static void *icu_function(const struct diagnostics *diagnostics, const char *name) {
    void *library = dlopen("libicui18n.so." U_ICU_VERSION_SHORT, RTLD_LAZY);
    void *function = library ? dlsym(library, name) : NULL;
    if (!function)
        refuse_at(diagnostics, 0, "this is not UTF-8, and ICU %s cannot be loaded",
                  U_ICU_VERSION_SHORT);
    return function;
}

/* The headers add ICU's version to each name. */
#define QUOTED(name) #name
#define ICU(function)                                                                              \
    ((__typeof__(function) *)icu_function(splitter->diagnostics, QUOTED(function)))

static void close_converter(void *resource) {
    const struct converter *converter = resource;
    converter->close(converter->from);
    converter->close(converter->to);
}

static struct converter *open_converter(const struct splitter *splitter, const char *sample,
                                        size_t length) {
    struct arena *arena = splitter->chunk->arena;
    struct converter *converter =
        NEW_WITH(arena, struct converter, .convert = ICU(ucnv_convertEx), .close = ICU(ucnv_close),
                 .out = writer_to_memory(arena));
    arena_on_destroy(arena, close_converter, converter);
    UErrorCode status = U_ZERO_ERROR;
    UCharsetDetector *detector = ICU(ucsdet_open)(&status);
    ICU(ucsdet_setText)(detector, sample, length < CHUNK_SIZE ? (int)length : CHUNK_SIZE, &status);
    const char *name = ICU(ucsdet_getName)(ICU(ucsdet_detect)(detector, &status), &status);
    converter->from = ICU(ucnv_open)(name, &status);
    converter->to = ICU(ucnv_open)("UTF-8", &status);
    ICU(ucsdet_close)(detector);
    if (U_FAILURE(status))
        refuse_at(splitter->diagnostics, 0, "cannot tell the encoding; save the text as UTF-8");
    return converter;
}

/* Unless the text is whole, a character that its end cuts in two waits for the next call. */
static struct writer *convert(struct converter *converter, const char *text, size_t length,
                              bool whole) {
    struct writer *out = converter->out;
    out->length = 0;
    writer_make_room(out, 4 * length + PIVOT_SIZE); /* so that one call takes all */
    UChar pivot[PIVOT_SIZE], *read = pivot, *written = pivot;
    char *to = out->buffer;
    converter->convert(converter->to, converter->from, &to, to + out->capacity - 1, &text,
                       text + length, pivot, &read, &written, pivot + PIVOT_SIZE, false,
                       (UBool)whole, &(UErrorCode){U_ZERO_ERROR});
    out->length = (size_t)(to - out->buffer);
    return out;
}

static void judge_first_bytes(struct splitter *splitter, const char *bytes, size_t length) {
    for (size_t at = 0; at < COUNT_OF(foreign_formats); at++)
        if (text_starts_with(bytes, foreign_formats[at].magic))
            refuse_at(splitter->diagnostics, 0, "this is %s", foreign_formats[at].what);
    /* Four NULs are a rotated log's hole. */
    splitter->is_wide = length >= 4 && memcmp(bytes, "\0\0\0\0", 4) != 0 &&
                        (memchr(bytes, '\0', 4) || (unsigned char)bytes[0] >= 0xfe);
    if (splitter->is_wide)
        splitter->converter = open_converter(splitter, bytes, length);
}

bool read_chunk(struct splitter *splitter) {
    struct writer *chunk = splitter->chunk;
    writer_make_room(chunk, CHUNK_SIZE);
    char *bytes = chunk->buffer + chunk->length;
    size_t length = source_read(splitter->source, bytes);
    bytes[length] = '\0';
    if (!splitter->has_begun)
        judge_first_bytes(splitter, bytes, length);
    if (splitter->is_wide) {
        const struct writer *converted = convert(splitter->converter, bytes, length, false);
        write_bytes(chunk, converted->buffer, converted->length);
    } else {
        chunk->length += length;
    }
    if (!splitter->has_begun && is_binary(chunk->buffer, chunk->length))
        refuse_at(splitter->diagnostics, 0, "this is binary data, not text");
    splitter->has_begun = true;
    return length > 0;
}

/* The first such line settles the encoding, by all that is at hand from its start. */
void convert_line(struct splitter *splitter, struct piece *piece) {
    const char *last = splitter->chunk->buffer + splitter->chunk->length - 1;
    if (!splitter->converter)
        splitter->converter = open_converter(splitter, piece->text, (size_t)(last - piece->text));
    const struct writer *converted = convert(splitter->converter, piece->text, piece->length, true);
    piece->text = converted->buffer;
    piece_end_at(piece, converted->buffer + converted->length);
    splitter->converted = true;
}
