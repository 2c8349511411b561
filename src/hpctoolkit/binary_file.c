#include "hpctoolkit/binary_file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

enum { SMALLEST_READ = 4096 };

static void close_file(void *file) {
    close(((const struct binary_file *)file)->descriptor);
}

struct binary_file *binary_open(struct arena *arena, const char *path, bool big_endian) {
    struct binary_file *file =
        NEW_WITH(arena, struct binary_file, .arena = arena, .path = path, .big_endian = big_endian);
    /* Without O_NONBLOCK, opening a named pipe would wait for a writer. */
    file->descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file->descriptor < 0)
        arena_fail(arena, FAILURE_INPUT, "%s: cannot read: %s", path, strerror(errno));
    arena_on_destroy(arena, close_file, file);
    struct stat status;
    if (fstat(file->descriptor, &status) != 0 || !S_ISREG(status.st_mode))
        arena_fail(arena, FAILURE_INPUT, "%s: cannot read: not a regular file", path);
    file->size = (uint64_t)status.st_size;
    return file;
}

void binary_refuse(const struct binary_file *file, uint64_t offset, const char *format, ...) {
    const char *cause = FORMATTED(file->arena, format);
    arena_fail(file->arena, FAILURE_INPUT, "%s: offset %" PRIu64 ": %s", file->path, offset, cause);
}

static void fill_window(struct binary_file *file, uint64_t offset, uint64_t length) {
    uint64_t left = file->size - offset;
    if (length < SMALLEST_READ)
        length = left < SMALLEST_READ ? left : SMALLEST_READ;
    if (length >= SIZE_MAX)
        arena_fail(file->arena, FAILURE_MEMORY, "out of memory");
    file->window_length = 0;
    file->window = arena_resize(file->arena, file->window, length + 1);
    for (size_t done = 0; done < length;) {
        ssize_t got =
            pread(file->descriptor, file->window + done, length - done, (off_t)(offset + done));
        if (got > 0)
            done += (size_t)got;
        else if (got == 0 || errno != EINTR)
            binary_refuse(file, offset + done, "cannot read: %s",
                          got ? strerror(errno) : "the file has become shorter");
    }
    file->window_start = offset;
    file->window_length = length;
}

const unsigned char *binary_bytes(struct binary_file *file, uint64_t offset, uint64_t length) {
    if (offset > file->size || length > file->size - offset)
        binary_refuse(file, offset, "cut short: the file ends after %" PRIu64 " bytes", file->size);
    if (!file->window || offset < file->window_start ||
        offset + length > file->window_start + file->window_length)
        fill_window(file, offset, length);
    return file->window + (offset - file->window_start);
}

bool binary_matches(struct binary_file *file, uint64_t offset, const char *text) {
    return memcmp(binary_bytes(file, offset, strlen(text)), text, strlen(text)) == 0;
}

uint64_t binary_number(struct binary_file *file, uint64_t offset, unsigned size) {
    return decode_number(binary_bytes(file, offset, size), size, file->big_endian);
}

uint64_t binary_pointer(struct binary_file *file, uint64_t offset, uint64_t count, uint64_t size,
                        const char *what) {
    uint64_t target = binary_number(file, offset, 8), length;
    if (count == 0)
        return 0;
    if (target == 0)
        binary_refuse(file, offset, "the pointer to %s is null", what);
    if (__builtin_mul_overflow(count, size, &length) || target > file->size ||
        length > file->size - target)
        binary_refuse(file, offset,
                      "%s at offset %" PRIu64 " would end past the file's %" PRIu64 " bytes", what,
                      target, file->size);
    return target;
}
