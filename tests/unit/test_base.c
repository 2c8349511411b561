#include "tests/support/support.h"

#include <math.h>

#include "base/json.h"
#include "base/map.h"
#include "base/symbols.h"
#include "base/text.h"
#include "base/units.h"

static void count_release(void *counter) {
    ++*(int *)counter;
}

TEST(arena_releases_children_with_their_parent) {
    int released = 0;
    struct arena *parent = arena_child(arena), *first = arena_child(parent);
    arena_on_destroy(first, count_release, &released);
    arena_on_destroy(arena_child(parent), count_release, &released);
    arena_destroy(first);
    assert_int_equal(released, 1);
    arena_reset(parent);
    assert_int_equal(released, 2);
    assert_string_equal(arena_format(parent, "%s %d", "still", 1), "still 1");
}

static void overflow(struct arena *arena) {
    arena_alloc(arena_child(arena), SIZE_MAX / 2, 4);
}

TEST(arena_fails_instead_of_overflowing) {
    assert_string_equal(failure_of(arena, overflow), "out of memory");
}

TEST(vector_keeps_its_items_while_it_grows) {
    index_vec squares = {0};
    for (uint32_t at = 0; at < 1000; at++)
        VEC_PUSH(arena, squares, squares.count * squares.count);
    uint32_t at = 0;
    VEC_EACH (square, squares) {
        assert_int_equal(*square, at * at);
        at++;
    }
    assert_int_equal(at, 1000);
}

TEST(resized_memory_keeps_its_bytes_and_shares_none) {
    enum { BLOCKS = 16, ROUNDS = 60, LARGEST = 3000 };
    char *blocks[BLOCKS] = {0};
    size_t sizes[BLOCKS] = {0};
    for (size_t turn = 0; turn < (size_t)BLOCKS * ROUNDS; turn++) {
        size_t at = turn % BLOCKS, size = (turn * 7919 % LARGEST) >> (turn % 7);
        blocks[at] = arena_resize(arena, blocks[at], size);
        for (size_t byte = 0; byte < size; byte++) {
            if (byte < sizes[at])
                assert_int_equal(blocks[at][byte], 'a' + at);
            blocks[at][byte] = (char)('a' + at);
        }
        assert_true(size || !blocks[at]);
        sizes[at] = size;
    }
}

TEST(a_large_vector_keeps_its_items) {
    enum { COUNT = 1500000 };
    index_vec numbers = {0};
    for (uint32_t at = 0; at < COUNT; at++)
        VEC_PUSH(arena, numbers, at);
    for (uint32_t at = 0; at < COUNT; at += 997)
        assert_int_equal(numbers.items[at], at);
}

TEST(symbols_are_equal_for_equal_text) {
    struct symbols symbols = symbols_create(arena);
    for (unsigned at = 1; at <= 500; at++)
        assert_int_equal(symbols_add(&symbols, arena_format(arena, "name%u", at)), at);
    assert_int_equal(symbols_add(&symbols, "name77"), 77);
    assert_int_equal(symbols_find(&symbols, "name501", 7), 0);
    assert_int_equal(symbols_add(&symbols, ""), 0);
    assert_string_equal(symbol_text(&symbols, 500), "name500");
}

TEST(map_replaces_and_forgets) {
    struct map map = {.arena = arena};
    for (uint32_t at = 0; at < 500; at++)
        map_put(&map, map_pair(at, 7), at);
    map_put(&map, map_pair(3, 7), 99);
    assert_int_equal(map.count, 500);
    assert_int_equal(map_get(&map, map_pair(3, 7)), 99);
    assert_int_equal(map_get(&map, map_pair(7, 3)), NO_INDEX);
    map_clear(&map);
    assert_int_equal(map_get(&map, map_pair(4, 7)), NO_INDEX);
}

static void close_file(void *file) {
    fclose(file);
}

static void write_to_full_disk(struct arena *arena) {
    static char room[4];
    FILE *full = fmemopen(room, sizeof room, "w");
    arena_on_destroy(arena, close_file, full);
    struct writer *out = writer_to_stream(arena, full, "disk");
    write_text(out, "more than fits");
    writer_flush(out);
}

TEST(writer_reports_a_failed_write) {
    assert_contains(failure_of(arena, write_to_full_disk), "disk: cannot write");
}

TEST(writer_formats_any_length) {
    struct writer *out = writer_to_memory(arena);
    write_integer(out, INT64_MIN);
    write_format(out, "%5000s", "end");
    assert_int_equal(out->length, 5020);
    assert_true(text_starts_with(writer_text(out), "-9223372036854775808 "));
}

TEST(text_cannot_steer_a_terminal) {
    assert_string_equal(text_printable(arena, "a\033[2J\nb\xc2\x9b"), "a\\x1b[2J\\nb\\x9b");
    assert_string_equal(text_printable(arena, "\xe2\x80\xae"), "\\u202e");
    assert_string_equal(text_printable(arena, "cut \xe6\x95"), "cut ��");
    assert_string_equal(text_printable(arena, "\xc0\xaf\xed\xa0\x80"), "�����");
    assert_string_equal(text_printable(arena, "naïve 数据"), "naïve 数据");
}

TEST(text_is_measured_in_columns) {
    assert_int_equal(text_width("naïve 数据"), 10);
    assert_string_equal(text_shorten(arena, "数据数据", 6), "数据…");
    assert_string_equal(text_shorten(arena, "fits", 4), "fits");
}

TEST(quantities_read_well) {
    assert_string_equal(format_count(1234567).text, "1,234,567");
    assert_string_equal(format_count(-1).text, "?");
    assert_string_equal(format_bytes(8e8).text, "763 MB");
    assert_string_equal(format_bytes(2e6).text, "1.9 MB");
    assert_string_equal(format_bytes(1023).text, "1.0 KB");
    assert_string_equal(format_bytes(NAN).text, "?");
    assert_string_equal(format_seconds(6.444).text, "6.44 s");
    assert_string_equal(format_seconds(0.012).text, "12 ms");
    assert_string_equal(format_percent(0.004).text, "0.4%");
    assert_string_equal(format_decimal(-0.001, 2).text, "0.00");
}

TEST(sizes_are_spelled_as_for_xmx) {
    const char *const good[] = {"8g", "8G", "8GB", "8192m", "8 GiB", "8589934592"};
    const char *const bad[] = {"", "g", "-1g", "8x", "8gg", "8 ", "0x10", "1e400", "9999999p"};
    double bytes;
    for (size_t at = 0; at < COUNT_OF(good); at++)
        assert_true(parse_size(good[at], &bytes) && bytes == 8 * GIGABYTE);
    for (size_t at = 0; at < COUNT_OF(bad); at++)
        assert_false(parse_size(bad[at], &bytes));
}

TEST(integers_never_overflow) {
    int64_t value;
    assert_true(parse_integer("9223372036854775807", 19, &value) && value == INT64_MAX);
    assert_false(parse_integer("9223372036854775808", 19, &value));
    assert_false(parse_integer("-", 1, &value));
}

TEST(json_owns_commas_and_escaping) {
    struct json json = {.out = writer_to_memory(arena)};
    json_open_document(&json);
    json_open_row(&json, "a");
    json_put_string(&json, "text", "</script>\"\\\n\xff");
    json_put_number(&json, "half", 0.5);
    json_put_number(&json, "endless", INFINITY);
    json_put_count(&json, "unknown", -1);
    json_close(&json);
    json_open_array(&json, "none");
    json_close(&json);
    json_close(&json);
    assert_string_equal(
        writer_text(json.out),
        "{\n  \"schema\": 1,\n  \"a\": {\"text\": \"\\u003c/script>\\\"\\\\\\n�\", "
        "\"half\": 0.5, \"endless\": null, \"unknown\": null},\n  \"none\": []\n}\n");
}

TEST(near_names_are_suggested) {
    const char *const names[] = {"standardize", "loss", "m_loss2", "center"};
    assert_string_equal(suggest_names(arena, "lsos", names, 4), "; did you mean loss?");
    assert_string_equal(suggest_names(arena, "standard", names, 4), "; did you mean standardize?");
    assert_string_equal(suggest_names(arena, "zzz", names, 4), "");
}

TEST(warnings_past_the_limit_are_counted) {
    struct diagnostics diagnostics = {.arena = arena, .file = "test"};
    for (uint32_t line = 1; line <= MAX_WARNINGS + 5; line++)
        warn_at(&diagnostics, line, "odd");
    assert_int_equal(diagnostics.warnings.count, MAX_WARNINGS);
    assert_int_equal(diagnostics.omitted, 5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arena_releases_children_with_their_parent),
        cmocka_unit_test(arena_fails_instead_of_overflowing),
        cmocka_unit_test(vector_keeps_its_items_while_it_grows),
        cmocka_unit_test(resized_memory_keeps_its_bytes_and_shares_none),
        cmocka_unit_test(a_large_vector_keeps_its_items),
        cmocka_unit_test(symbols_are_equal_for_equal_text),
        cmocka_unit_test(map_replaces_and_forgets),
        cmocka_unit_test(writer_reports_a_failed_write),
        cmocka_unit_test(writer_formats_any_length),
        cmocka_unit_test(text_cannot_steer_a_terminal),
        cmocka_unit_test(text_is_measured_in_columns),
        cmocka_unit_test(quantities_read_well),
        cmocka_unit_test(sizes_are_spelled_as_for_xmx),
        cmocka_unit_test(integers_never_overflow),
        cmocka_unit_test(json_owns_commas_and_escaping),
        cmocka_unit_test(near_names_are_suggested),
        cmocka_unit_test(warnings_past_the_limit_are_counted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
