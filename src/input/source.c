#include <sys/stat.h>

#include "input/decompress.h"
#include "input/unwrap.h"

/* Parsing all that a decompression bomb holds would take minutes and gigabytes. So when the first
 * PROBE_AFTER bytes came from suspiciously few, up to PROBE_BYTES of the input are decompressed
 * only to be counted. */
enum { PROBE_AFTER = 8 << 20, SUSPICIOUS_RATIO = 50, PROBE_BYTES = 48 << 20 };

struct source {
    struct arena *arena;
    struct input input;
    struct diagnostics *diagnostics;
    uint64_t size; /* 0 if unknown */
    uint64_t fetched, delivered;
    enum compression compression;
    struct decompressor *decompressor;
    /* Bytes as they came; `unread` is their tail. Until the probe is settled they start at 0. */
    unsigned char *packed;
    size_t packed_length;
    struct window unread;
    bool probe_settled, ended;
};

static size_t fetch(struct source *source, void *buffer, size_t wanted) {
    const struct input *input = &source->input;
    size_t got = 0;
    if (input->stream) {
        got = fread(buffer, 1, wanted, input->stream);
        if (got < wanted && ferror(input->stream))
            refuse_at(source->diagnostics, 0, "cannot read: %s", strerror(errno));
    } else if (source->fetched < input->length) {
        size_t left = input->length - (size_t)source->fetched;
        got = left < wanted ? left : wanted;
        memcpy(buffer, (const char *)input->bytes + source->fetched, got);
    }
    source->fetched += got;
    return got;
}

/* Adds to the unread bytes. False at the end of the input. */
static bool fetch_packed(struct source *source, size_t wanted) {
    size_t left = source->unread.left;
    if (source->probe_settled && !left)
        source->packed_length = 0;
    source->packed = arena_resize(source->arena, source->packed, source->packed_length + wanted);
    unsigned char *end = source->packed + source->packed_length;
    size_t got = fetch(source, end, wanted);
    source->packed_length += got;
    source->unread = (struct window){end - left, left + got};
    return got > 0;
}

static void check_size(const struct source *source, uint64_t size) {
    if (size > source->input.max_bytes)
        refuse_at(source->diagnostics, 0, "%s the input limit of %s; --max-input SIZE raises it",
                  source->decompressor ? "decompresses to more than" : "larger than",
                  format_bytes((double)source->input.max_bytes).text);
}

static void report_progress(const struct source *source) {
    if (source->input.progress)
        source->input.progress(source->input.context, source->fetched - source->unread.left,
                               source->size);
}

static void probe(struct source *source) {
    struct arena *scratch = arena_child(source->arena);
    struct decompressor *counter = decompressor_create(scratch, source->compression, false);
    unsigned char *discarded = NEW_ARRAY(scratch, unsigned char, CHUNK_SIZE);
    uint64_t size = 0;
    for (size_t used = 0; used < PROBE_BYTES;) {
        struct window in = {source->packed + used, source->packed_length - used};
        struct window out = {discarded, CHUNK_SIZE};
        if (decompress(counter, &in, &out))
            break;
        used = source->packed_length - in.left;
        size += CHUNK_SIZE - out.left;
        check_size(source, size);
        report_progress(source);
        if (out.left && !fetch_packed(source, CHUNK_SIZE))
            break;
    }
    arena_destroy(scratch);
}

static void settle_probe(struct source *source) {
    bool is_suspicious =
        source->packed_length - source->unread.left <= PROBE_AFTER / SUSPICIOUS_RATIO;
    if (is_suspicious && source->delivered >= PROBE_AFTER)
        probe(source);
    source->probe_settled = !is_suspicious || source->delivered >= PROBE_AFTER;
}

static size_t read_compressed(struct source *source, char *buffer) {
    const char *name = source->compression == COMPRESSION_GZIP ? "gzip" : "zstd";
    struct window out = {(unsigned char *)buffer, CHUNK_SIZE};
    while (out.left && !source->ended) {
        if (!source->probe_settled)
            settle_probe(source);
        const char *damage = decompress(source->decompressor, &source->unread, &out);
        if (damage)
            refuse_at(source->diagnostics, 0, "cannot decompress the %s data: %s", name, damage);
        /* Empty streams or padding without end deliver nothing that could pass the limit. */
        check_size(source,
                   source->fetched - source->unread.left > CHUNK_SIZE ? source->fetched : 0);
        if (!out.left || fetch_packed(source, CHUNK_SIZE))
            continue;
        source->ended = true;
        if (decompressor_is_complete(source->decompressor))
            break;
        if (!source->delivered && out.left == CHUNK_SIZE)
            refuse_at(source->diagnostics, 0, "the %s data is cut short", name);
        warn_at(source->diagnostics, 0, "the %s data is cut short; the rest is missing", name);
    }
    return CHUNK_SIZE - out.left;
}

static size_t read_plain(struct source *source, char *buffer) {
    size_t length = source->unread.left; /* the first chunk, which was read to tell the format */
    if (!length)
        return fetch(source, buffer, CHUNK_SIZE);
    memcpy(buffer, source->unread.next, length);
    source->unread.left = 0;
    return length;
}

size_t source_read(struct source *source, char *buffer) {
    size_t length =
        source->decompressor ? read_compressed(source, buffer) : read_plain(source, buffer);
    source->delivered += length;
    check_size(source, source->delivered);
    report_progress(source);
    return length;
}

static uint64_t size_of(const struct input *input) {
    if (!input->stream)
        return input->length;
    struct stat status;
    int descriptor = fileno(input->stream);
    if (descriptor < 0 || fstat(descriptor, &status) != 0 || !S_ISREG(status.st_mode))
        return 0;
    off_t start = ftello(input->stream);
    return start >= 0 && start < status.st_size ? (uint64_t)(status.st_size - start) : 0;
}

struct source *source_open(struct arena *arena, const struct input *input,
                           struct diagnostics *diagnostics) {
    struct source *source =
        NEW_WITH(arena, struct source, arena, *input, diagnostics, .size = size_of(input));
    if (!input->max_bytes)
        source->input.max_bytes = DEFAULT_MAX_INPUT;
    fetch_packed(source, CHUNK_SIZE);
    source->compression = compression_of(source->packed, source->packed_length);
    if (source->compression == COMPRESSION_NONE)
        check_size(source, source->size);
    else
        source->decompressor = decompressor_create(arena, source->compression, true);
    return source;
}
