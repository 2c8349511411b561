#include <sys/stat.h>
#include <zlib.h>
#include <zstd.h>

#include "input/unwrap.h"

/* Parsing all that a decompression bomb holds would take minutes and gigabytes. So an input is
 * first decompressed only to be counted, for as long as it expands suspiciously. */
enum { SUSPICIOUS_RATIO = 50, HEAD_START = 8 << 20, MOST_MEASURED = 48 << 20 };

struct decoder {
    ZSTD_DStream *zstd; /* NULL for gzip */
    z_stream gzip;
    size_t used;   /* of the source's packed bytes */
    bool complete; /* those end where a stream does */
};

struct source {
    struct input input;
    struct diagnostics *diagnostics;
    struct writer *packed; /* bytes as they came, until they are delivered */
    uint64_t size;         /* 0 if unknown */
    uint64_t fetched, delivered;
    const char *compression; /* its name, or NULL */
    struct decoder *decoder;
};

static size_t fetch(struct source *source, void *buffer) {
    const struct input *input = &source->input;
    size_t got = 0;
    if (input->stream) {
        got = fread(buffer, 1, CHUNK_SIZE, input->stream);
        if (got < CHUNK_SIZE && ferror(input->stream))
            refuse_at(source->diagnostics, 0, "cannot read: %s", strerror(errno));
    } else if (source->fetched < input->length) {
        size_t left = input->length - (size_t)source->fetched;
        got = left < CHUNK_SIZE ? left : CHUNK_SIZE;
        memcpy(buffer, (const char *)input->bytes + source->fetched, got);
    }
    source->fetched += got;
    return got;
}

/* False at the end of the input. */
static bool fetch_packed(struct source *source) {
    writer_make_room(source->packed, CHUNK_SIZE);
    size_t got = fetch(source, source->packed->buffer + source->packed->length);
    source->packed->length += got;
    return got > 0;
}

static void check_size(const struct source *source, uint64_t size) {
    if (size > source->input.max_bytes)
        refuse_at(source->diagnostics, 0, "%s the input limit of %s; --max-input SIZE raises it",
                  source->compression ? "decompresses to more than" : "larger than",
                  format_bytes((double)source->input.max_bytes).text);
}

static void report_progress(const struct source *source) {
    size_t waiting = source->packed->length - (source->decoder ? source->decoder->used : 0);
    if (source->input.progress)
        source->input.progress(source->input.context, source->fetched - waiting, source->size);
}

static void close_decoder(void *resource) {
    struct decoder *decoder = resource;
    ZSTD_freeDStream(decoder->zstd);
    inflateEnd(&decoder->gzip);
}

static struct decoder *open_decoder(struct arena *arena, const struct source *source) {
    struct decoder *decoder = NEW(arena, struct decoder);
    arena_on_destroy(arena, close_decoder, decoder);
    if (text_equal(source->compression, "zstd")
            ? !(decoder->zstd = ZSTD_createDStream())
            : inflateInit2(&decoder->gzip, 16 + MAX_WBITS) != Z_OK)
        arena_fail(arena, FAILURE_MEMORY, "out of memory");
    return decoder;
}

/* Each step returns NULL, or the library's word for the damage that it met. */
static const char *step_zstd(struct decoder *decoder, const struct writer *packed,
                             ZSTD_outBuffer *out) {
    ZSTD_inBuffer in = {packed->buffer, packed->length, decoder->used};
    size_t status = ZSTD_decompressStream(decoder->zstd, out, &in);
    decoder->used = in.pos;
    decoder->complete = status == 0;
    return ZSTD_isError(status) ? ZSTD_getErrorName(status) : NULL;
}

static const char *step_gzip(struct decoder *decoder, const struct writer *packed,
                             ZSTD_outBuffer *out) {
    z_stream *gzip = &decoder->gzip;
    if (decoder->complete) {
        while (!packed->buffer[decoder->used]) /* padding, which gzip(1) accepts too */
            if (++decoder->used == packed->length)
                return NULL;
        inflateReset(gzip);
    }
    gzip->next_in = (Bytef *)packed->buffer + decoder->used;
    gzip->avail_in = (uInt)(packed->length - decoder->used);
    gzip->next_out = (Bytef *)out->dst + out->pos;
    gzip->avail_out = (uInt)(out->size - out->pos);
    int status = inflate(gzip, Z_NO_FLUSH);
    decoder->used = packed->length - gzip->avail_in;
    out->pos = out->size - gzip->avail_out;
    decoder->complete = status == Z_STREAM_END;
    if (status == Z_MEM_ERROR)
        arena_fail(packed->arena, FAILURE_MEMORY, "out of memory");
    if (status == Z_OK || status == Z_STREAM_END || status == Z_BUF_ERROR)
        return NULL;
    return gzip->msg ? gzip->msg : zError(status);
}

/* Fills `buffer`, across joined streams. The bytes that measuring takes stay for the reading. */
static size_t decode(struct source *source, struct decoder *decoder, char *buffer) {
    struct writer *packed = source->packed;
    ZSTD_outBuffer out = {buffer, CHUNK_SIZE, 0};
    for (;;) {
        const char *damage = NULL;
        if (decoder->used < packed->length || !decoder->complete)
            damage = (decoder->zstd ? step_zstd : step_gzip)(decoder, packed, &out);
        if (damage)
            refuse_at(source->diagnostics, 0, "cannot decompress the %s data: %s",
                      source->compression, damage);
        if (out.pos == out.size)
            return out.pos;
        if (decoder->used < packed->length)
            continue;
        if (decoder == source->decoder)
            packed->length = decoder->used = 0;
        if (packed->length >= MOST_MEASURED || !fetch_packed(source))
            return out.pos;
        /* Empty streams or padding without end deliver nothing that could pass the limit. */
        check_size(source, source->fetched);
    }
}

static void measure(struct source *source) {
    struct arena *scratch = arena_child(source->packed->arena);
    struct decoder *counter = open_decoder(scratch, source);
    char *discarded = arena_resize(scratch, NULL, CHUNK_SIZE);
    inflateValidate(&counter->gzip, false);
    for (uint64_t size = 0, got = CHUNK_SIZE;
         got == CHUNK_SIZE && (HEAD_START + size) / SUSPICIOUS_RATIO >= counter->used;) {
        got = decode(source, counter, discarded);
        size += got;
        check_size(source, size);
        report_progress(source);
    }
    arena_destroy(scratch);
}

static size_t read_compressed(struct source *source, char *buffer) {
    size_t length = decode(source, source->decoder, buffer);
    if (length == CHUNK_SIZE || source->decoder->complete)
        return length;
    if (!source->delivered && !length)
        refuse_at(source->diagnostics, 0, "the %s data is cut short", source->compression);
    warn_at(source->diagnostics, 0, "the %s data is cut short; the rest is missing",
            source->compression);
    source->decoder->complete = true;
    return length;
}

static size_t read_plain(struct source *source, char *buffer) {
    size_t length = source->packed->length; /* the first chunk, which was read to tell the format */
    memcpy(buffer, source->packed->buffer, length);
    source->packed->length = 0;
    return length ? length : fetch(source, buffer);
}

size_t source_read(struct source *source, char *buffer) {
    size_t length = source->decoder ? read_compressed(source, buffer) : read_plain(source, buffer);
    source->delivered += length;
    check_size(source, source->delivered);
    report_progress(source);
    return length;
}

static uint64_t size_of(const struct input *input) {
    if (!input->stream)
        return input->length;
    struct stat status;
    if (fstat(fileno(input->stream), &status) != 0 || !S_ISREG(status.st_mode))
        return 0;
    off_t start = ftello(input->stream);
    return start >= 0 && start < status.st_size ? (uint64_t)(status.st_size - start) : 0;
}

const char *compression_of(const char *bytes) {
    if (text_starts_with(bytes, "\x1f\x8b"))
        return "gzip";
    /* pzstd begins with a skippable frame. */
    bool is_skippable = (*bytes & 0xf0) == 0x50 && text_starts_with(bytes + 1, "\x2a\x4d\x18");
    return is_skippable || text_starts_with(bytes, "\x28\xb5\x2f\xfd") ? "zstd" : NULL;
}

struct source *source_open(struct arena *arena, const struct input *input,
                           struct diagnostics *diagnostics) {
    struct source *source = NEW_WITH(arena, struct source, *input, diagnostics,
                                     writer_to_memory(arena), size_of(input));
    if (!input->max_bytes)
        source->input.max_bytes = DEFAULT_MAX_INPUT;
    fetch_packed(source);
    source->compression = compression_of(writer_text(source->packed));
    if (source->compression) {
        source->decoder = open_decoder(arena, source);
        measure(source);
    } else {
        check_size(source, source->size);
    }
    return source;
}
