#include "input/decompress.h"

#include <zlib.h>
#include <zstd.h>

enum { GZIP_WINDOW_BITS = 16 + MAX_WBITS };

struct decompressor {
    struct arena *arena;
    ZSTD_DStream *zstd; /* NULL for gzip */
    z_stream gzip;
    bool complete;
};

enum compression compression_of(const unsigned char *bytes, size_t length) {
    if (length >= 2 && memcmp(bytes, "\x1f\x8b", 2) == 0)
        return COMPRESSION_GZIP;
    if (length < 4)
        return COMPRESSION_NONE;
    /* pzstd begins with a skippable frame. */
    bool skippable = (bytes[0] & 0xf0) == 0x50 && memcmp(bytes + 1, "\x2a\x4d\x18", 3) == 0;
    return skippable || memcmp(bytes, "\x28\xb5\x2f\xfd", 4) == 0 ? COMPRESSION_ZSTD
                                                                  : COMPRESSION_NONE;
}

static void release(void *resource) {
    struct decompressor *decompressor = resource;
    if (decompressor->zstd)
        ZSTD_freeDStream(decompressor->zstd);
    else
        inflateEnd(&decompressor->gzip);
}

struct decompressor *decompressor_create(struct arena *arena, enum compression compression,
                                         bool checks_sums) {
    struct decompressor *decompressor = NEW_WITH(arena, struct decompressor, arena);
    arena_on_destroy(arena, release, decompressor);
    if (compression == COMPRESSION_ZSTD)
        decompressor->zstd = ZSTD_createDStream();
    else if (inflateInit2(&decompressor->gzip, GZIP_WINDOW_BITS) == Z_OK)
        inflateValidate(&decompressor->gzip, checks_sums);
    if (!decompressor->zstd && !decompressor->gzip.state)
        arena_fail(arena, FAILURE_MEMORY, "out of memory");
    return decompressor;
}

static void consume(struct window *window, size_t count) {
    window->next += count;
    window->left -= count;
}

static const char *step_gzip(struct decompressor *decompressor, struct window *in,
                             struct window *out) {
    z_stream *gzip = &decompressor->gzip;
    if (decompressor->complete) {
        while (in->left && !*in->next) /* padding after a stream, which gzip(1) accepts too */
            consume(in, 1);
        if (!in->left)
            return NULL;
        inflateReset(gzip);
    }
    gzip->next_in = in->next;
    gzip->avail_in = (uInt)in->left;
    gzip->next_out = out->next;
    gzip->avail_out = (uInt)out->left;
    int status = inflate(gzip, Z_NO_FLUSH);
    consume(in, in->left - gzip->avail_in);
    consume(out, out->left - gzip->avail_out);
    decompressor->complete = status == Z_STREAM_END;
    if (status == Z_MEM_ERROR)
        arena_fail(decompressor->arena, FAILURE_MEMORY, "out of memory");
    if (status == Z_OK || status == Z_STREAM_END || status == Z_BUF_ERROR)
        return NULL;
    return gzip->msg ? gzip->msg : zError(status);
}

static const char *step_zstd(struct decompressor *decompressor, struct window *in,
                             struct window *out) {
    ZSTD_inBuffer from = {in->next, in->left, 0};
    ZSTD_outBuffer to = {out->next, out->left, 0};
    size_t status = ZSTD_decompressStream(decompressor->zstd, &to, &from);
    if (ZSTD_isError(status))
        return ZSTD_getErrorName(status);
    consume(in, from.pos);
    consume(out, to.pos);
    decompressor->complete = status == 0;
    return NULL;
}

const char *decompress(struct decompressor *decompressor, struct window *in, struct window *out) {
    while (out->left && (in->left || !decompressor->complete)) {
        size_t before = in->left + out->left;
        const char *damage = decompressor->zstd ? step_zstd(decompressor, in, out)
                                                : step_gzip(decompressor, in, out);
        if (damage || in->left + out->left == before)
            return damage;
    }
    return NULL;
}

bool decompressor_is_complete(const struct decompressor *decompressor) {
    return decompressor->complete;
}
