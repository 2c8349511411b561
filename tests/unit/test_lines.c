/* The stream of lines: compression, wide encodings, look-ahead, limits and refusals. */
#include "tests/support/support.h"

#include <zlib.h>
#include <zstd.h>

#include "base/text.h"
#include "input/lines.h"

struct reading {
    struct diagnostics diagnostics;
    struct input input;
    struct writer *text;
    bool latin1;
    struct outcome outcome;
};

static void read_all(void *argument) {
    struct reading *reading = argument;
    struct lines *lines =
        lines_open(reading->diagnostics.arena, &reading->input, &reading->diagnostics);
    for (const struct line *line; (line = lines_peek(lines, 0)); lines_advance(lines)) {
        write_text(reading->text, line->text);
        write_char(reading->text, '\n');
    }
    reading->latin1 = lines_were_latin1(lines);
}

static struct reading *attempt(struct arena *arena, struct input input) {
    struct reading *reading = NEW(arena, struct reading);
    reading->diagnostics = (struct diagnostics){.arena = arena, .file = "test"};
    reading->input = input;
    reading->text = writer_to_memory(arena);
    arena_run(arena, read_all, reading, &reading->outcome);
    return reading;
}

static struct input input_of(const struct writer *bytes) {
    return (struct input){.bytes = bytes->buffer, .length = bytes->length};
}

#define LITERAL(text) ((struct input){.bytes = (text), .length = sizeof(text) - 1})

static void assert_reads_as(struct arena *arena, struct input input, const char *text) {
    struct reading *reading = attempt(arena, input);
    assert_string_equal(reading->outcome.message, "");
    assert_int_equal(reading->diagnostics.warnings.count, 0);
    assert_true(text_equal(writer_text(reading->text), text));
}

static void write_gzip(struct writer *out, const char *text) {
    z_stream stream = {.next_in = (Bytef *)text, .avail_in = (uInt)strlen(text)};
    assert_int_equal(deflateInit2(&stream, 1, Z_DEFLATED, 31, 8, Z_DEFAULT_STRATEGY), Z_OK);
    stream.avail_out = (uInt)deflateBound(&stream, stream.avail_in);
    writer_make_room(out, stream.avail_out);
    stream.next_out = (Bytef *)out->buffer + out->length;
    assert_int_equal(deflate(&stream, Z_FINISH), Z_STREAM_END);
    out->length += stream.total_out;
    deflateEnd(&stream);
}

static void write_zstd(struct writer *out, const char *text) {
    size_t length = strlen(text), room = ZSTD_compressBound(length);
    writer_make_room(out, room);
    out->length += ZSTD_compress(out->buffer + out->length, room, text, length, 1);
}

static void (*const compressors[])(struct writer *, const char *) = {write_gzip, write_zstd};

/* Long enough to span chunks, also when compressed. */
static const char *numbered_steps(struct arena *arena, uint32_t count) {
    struct writer *text = writer_to_memory(arena);
    for (uint32_t at = 1; at <= count; at++)
        write_format(text, "--CP step %u %x\n", at, at * 2654435761U);
    return writer_text(text);
}

static const char *repeated_line(struct arena *arena, size_t length, size_t count) {
    struct writer *text = writer_to_memory(arena);
    for (size_t at = 0; at < count; at++) {
        write_repeated(text, 'x', length);
        write_char(text, '\n');
    }
    return writer_text(text);
}

TEST(joined_streams_are_one_input) {
    const char *text = numbered_steps(arena, 40000);
    for (size_t at = 0; at < COUNT_OF(compressors); at++) {
        struct writer *packed = writer_to_memory(arena);
        compressors[at](packed, text);
        compressors[at](packed, "");
        compressors[at](packed, "end\n");
        assert_reads_as(arena, input_of(packed), arena_format(arena, "%send\n", text));
    }
}

TEST(padding_after_a_gzip_stream_is_skipped) {
    struct writer *packed = writer_to_memory(arena);
    for (int count = 0; count < 2; count++) {
        write_gzip(packed, "text\n");
        write_repeated(packed, '\0', 200000);
    }
    assert_reads_as(arena, input_of(packed), "text\ntext\n");
    struct input input = input_of(packed);
    input.max_bytes = 100000;
    assert_contains(attempt(arena, input)->outcome.message, "the input limit");
}

TEST(a_cut_stream_gives_what_it_has_and_a_warning) {
    const char *text = numbered_steps(arena, 40000);
    for (size_t at = 0; at < COUNT_OF(compressors); at++) {
        struct writer *packed = writer_to_memory(arena);
        compressors[at](packed, text);
        packed->length /= 2;
        struct reading *reading = attempt(arena, input_of(packed));
        assert_int_equal(reading->diagnostics.warnings.count, 1);
        assert_contains(reading->diagnostics.warnings.items[0].message, "cut short");
        assert_in_range(reading->text->length, strlen(text) / 4, strlen(text));
        assert_memory_equal(reading->text->buffer, text, reading->text->length - 1);
    }
}

TEST(damage_is_refused) {
    struct writer *packed = writer_to_memory(arena);
    write_gzip(packed, "some text\n");
    packed->buffer[packed->length - 6] ^= 1;
    assert_contains(attempt(arena, input_of(packed))->outcome.message,
                    "test: cannot decompress the gzip data: incorrect data check");
}

TEST(a_bomb_is_refused_long_before_it_is_read) {
    const char *megabyte = repeated_line(arena, 1023, 1024);
    for (size_t at = 0; at < COUNT_OF(compressors); at++) {
        struct writer *member = writer_to_memory(arena), *packed = writer_to_memory(arena);
        compressors[at](member, megabyte);
        for (int copy = 0; copy < 40; copy++)
            write_bytes(packed, member->buffer, member->length);
        struct input input = input_of(packed);
        input.max_bytes = 39 << 20;
        struct reading *reading = attempt(arena, input);
        assert_contains(reading->outcome.message, "more than the input limit of 39 MB");
        assert_in_range(reading->text->length, 0, 9 << 20);
        input.max_bytes = 40 << 20;
        assert_int_equal(attempt(arena, input)->text->length, 40 << 20);
    }
}

TEST(the_line_limit_is_exact) {
    assert_int_equal(MAX_LINE_LENGTH, 64 << 20);
    char *text = (char *)repeated_line(arena, MAX_LINE_LENGTH + 1, 1);
    struct input input = {.bytes = text + 1, .length = MAX_LINE_LENGTH + 1};
    assert_int_equal(attempt(arena, input)->text->length, input.length);
    input = (struct input){.bytes = text, .length = MAX_LINE_LENGTH + 2};
    assert_string_equal(attempt(arena, input)->outcome.message,
                        "test:1: longer than the line limit of 64 MB");
}

TEST(wide_encodings) {
    assert_reads_as(arena, LITERAL("\xff\xfex\0\xb0\0\r\0\n\0"), "x°\n");
    assert_reads_as(arena, LITERAL("\xfe\xff\0x\xd8\x3d\xde\x00"), "x😀\n");
    assert_reads_as(arena, LITERAL("\xff\xfe\0\0x\0\0\0"), "x\n");
    assert_reads_as(arena, LITERAL("n\0o\0 \0m\0k\0 \0\xb7\0!\0"), "no mk ·!\n");
    assert_reads_as(arena, LITERAL("\xff\xfe\x00\xd8x\0y"), "\ufffdx\n");
}

TEST(a_character_may_span_chunks) {
    struct writer *wide = writer_to_memory(arena), *text = writer_to_memory(arena);
    write_bytes(wide, "\xfe\xff", 2);
    for (int count = 0; count < 50000; count++) {
        write_bytes(wide, "\xd8\x3d\xde\x00", 4);
        write_text(text, "😀");
    }
    write_char(text, '\n');
    assert_reads_as(arena, input_of(wide), writer_text(text));
}

#define LATIN1_ITEM "(1) (L) 2\xb7SCALAR\xb7STRING\xb7true\n"

TEST(narrow_encodings) {
    assert_reads_as(arena, LITERAL("größe\n" LATIN1_ITEM "größe\n" LATIN1_ITEM),
                    "größe\n(1) (L) 2·SCALAR·STRING·true\ngröße\n(1) (L) 2·SCALAR·STRING·true\n");
#define GBK_LINE "\xb6\xc1\xc8\xa1\xb5\xc4\xca\xfd\xbe\xdd\xb2\xbb\xca\xc7\xd2\xbb\xb8\xf6\n"
    assert_reads_as(arena, LITERAL(GBK_LINE GBK_LINE), "读取的数据不是一个\n读取的数据不是一个\n");
    assert_reads_as(arena, LITERAL("a\xe2\x82\n\xacz\xc2\r\n\xb7\n"), "a\n€z\n·\n");
}

TEST(only_an_input_without_utf8_was_latin1) {
    assert_true(attempt(arena, LITERAL("plain\n" LATIN1_ITEM))->latin1);
    assert_false(attempt(arena, LITERAL("1·x\n" LATIN1_ITEM))->latin1);
    assert_false(attempt(arena, LITERAL("plain\n"))->latin1);
}

TEST(the_hole_of_a_rotated_log_is_skipped) {
    struct writer *bytes = writer_to_memory(arena);
    write_repeated(bytes, '\0', 100000);
    write_text(bytes, "PROGRAM\n");
    assert_reads_as(arena, input_of(bytes), "PROGRAM\n");
}

TEST(lines_stay_valid_while_looking_ahead) {
    const char *text = numbered_steps(arena, 5000);
    struct diagnostics diagnostics = {.arena = arena, .file = "test"};
    struct input input = {.bytes = text, .length = strlen(text)};
    struct lines *lines = lines_open(arena, &input, &diagnostics);
    for (uint32_t number = 1; number <= 5000; number++) {
        const struct line *line = lines_peek(lines, 0), *far = lines_peek(lines, MAX_LOOKAHEAD - 1);
        uint32_t far_number = number + MAX_LOOKAHEAD - 1;
        assert_int_equal(far ? far->number : 0, far_number <= 5000 ? far_number : 0);
        assert_true(text_starts_with(line->text, arena_format(arena, "--CP step %u ", number)));
        lines_advance(lines);
    }
    assert_null(lines_peek(lines, 0));
}

TEST(interleaved_dumps_are_warned_about) {
    struct reading *reading = attempt(arena, LITERAL("a | # EXPLAIN (HOPS):\na | PROGRAM\n"
                                                     "b | # EXPLAIN (HOPS):\nb | PROGRAM\n"
                                                     "a | --MAIN PROGRAM\nb | --MAIN PROGRAM\n"));
    assert_int_equal(reading->diagnostics.warnings.count, 1);
    assert_int_equal(reading->diagnostics.warnings.items[0].line, 5);
}

static void note_progress(void *context, uint64_t done, uint64_t total) {
    uint64_t *last = context;
    assert_in_range(done, *last, total);
    *last = done;
}

TEST(progress_rises_to_the_size) {
    struct writer *packed = writer_to_memory(arena);
    write_gzip(packed, numbered_steps(arena, 40000));
    uint64_t last = 0;
    struct input input = input_of(packed);
    input.progress = note_progress;
    input.context = &last;
    attempt(arena, input);
    assert_int_equal(last, packed->length);
}

TEST(refusals_name_the_cause) {
    assert_string_equal(refusal_of(arena, ""), "test: the input is empty");
    assert_contains(refusal_of(arena, " \n\n"), "empty but for blank lines");
    assert_contains(refusal_of(arena, "\1\2\3\4\5\6 a"), "binary data");
    assert_contains(refusal_of(arena, "PK\3\4"), "a zip archive");
    assert_contains(refusal_of(arena, "two\nlines\n"), "statistics in 2 lines of text");
    assert_contains(refusal_of(arena, "\nsee --CP rmvar x here\n"), "test:2: this looks like");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(joined_streams_are_one_input),
        cmocka_unit_test(padding_after_a_gzip_stream_is_skipped),
        cmocka_unit_test(a_cut_stream_gives_what_it_has_and_a_warning),
        cmocka_unit_test(damage_is_refused),
        cmocka_unit_test(a_bomb_is_refused_long_before_it_is_read),
        cmocka_unit_test(the_line_limit_is_exact),
        cmocka_unit_test(wide_encodings),
        cmocka_unit_test(a_character_may_span_chunks),
        cmocka_unit_test(narrow_encodings),
        cmocka_unit_test(only_an_input_without_utf8_was_latin1),
        cmocka_unit_test(the_hole_of_a_rotated_log_is_skipped),
        cmocka_unit_test(lines_stay_valid_while_looking_ahead),
        cmocka_unit_test(interleaved_dumps_are_warned_about),
        cmocka_unit_test(progress_rises_to_the_size),
        cmocka_unit_test(refusals_name_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
