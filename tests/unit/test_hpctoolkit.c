/* Damaged databases. tests/fuzz/profiles holds seeds from tests/support/profiles.py, and is the
 * place for the fuzzer's findings. */
#include <glob.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/text.h"
#include "hpctoolkit/binary_file.h"
#include "tests/fuzz/profile_input.h"
#include "tests/support/support.h"

static void remove_directory(void *path) {
    rmdir(path);
}

static void free_paths(void *paths) {
    globfree(paths);
}

static glob_t *find_inputs(struct arena *arena, const char *pattern) {
    const char *source = getenv("SOURCE_DIR");
    glob_t *paths = NEW(arena, glob_t);
    assert_int_equal(
        glob(arena_format(arena, "%s/tests/fuzz/profiles/%s", source ? source : ".", pattern), 0,
             NULL, paths),
        0);
    arena_on_destroy(arena, free_paths, paths);
    return paths;
}

static struct binary_file *open_input(struct arena *arena) {
    return binary_open(arena, find_inputs(arena, "v4-plain")->gl_pathv[0], false);
}

/* Returns whether the input was read rather than refused. */
static bool survives(const char *directory, const char *path, const void *bytes, size_t length,
                     size_t damaged) {
    struct outcome outcome = {0};
    const char *fault = exercise_profile(directory, bytes, length, &outcome);
    if (fault)
        fail_msg("%s, damaged at %zu: %s", path, damaged, fault);
    return outcome.failure == FAILURE_NONE;
}

TEST(any_damaged_byte_is_refused_or_harmless) {
    char *directory = arena_format(arena, "%s/databases-XXXXXX", P_tmpdir);
    assert_non_null(mkdtemp(directory));
    arena_on_destroy(arena, remove_directory, directory);
    const glob_t *paths = find_inputs(arena, "*");
    for (char **path = paths->gl_pathv; *path; path++) {
        struct binary_file *file = binary_open(arena, *path, false);
        size_t length = file->size, refused = 0;
        char *bytes = arena_copy(arena, (const char *)binary_bytes(file, 0, length), length);
        bool is_read = survives(directory, *path, bytes, length, length);
        if (!text_ends_with(*path, "-plain"))
            continue;
        assert_true(is_read);
        for (size_t at = 2; at < length; at++) {
            char intact = bytes[at];
            bytes[1] = (char)(at / 8);
            bytes[at] = (char)(intact ^ 1 << at % 7);
            refused += !survives(directory, *path, bytes, length, at);
            bytes[at] = intact;
        }
        assert_true(refused > length / 4);
    }
}

static void read_past_the_end(struct arena *arena) {
    binary_number(open_input(arena), UINT64_MAX - 3, 8);
}

static void follow_overflowing_array(struct arena *arena) {
    /* The pointer to meta.db's contexts, after the two bytes that start a fuzzer's input. */
    binary_pointer(open_input(arena), 2 + 72, UINT64_C(1) << 61, 8, "the items");
}

TEST(arithmetic_on_offsets_does_not_wrap) {
    assert_contains(failure_of(arena, read_past_the_end), "offset 18446744073709551612: cut short");
    assert_contains(failure_of(arena, follow_overflowing_array), "offset 74: the items at offset");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_damaged_byte_is_refused_or_harmless),
        cmocka_unit_test(arithmetic_on_offsets_does_not_wrap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
