/* Counting data files. What SystemDS 3.4 makes of each form was tried with its own readers. */
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/text.h"
#include "session/data.h"
#include "tests/support/support.h"

#define CSV .format = "csv"
#define FRAME .format = "csv", .is_frame = true
#define LIBSVM .format = "libsvm", .separator = " "
#define MARKET "%%MatrixMarket matrix coordinate real "

static const char *file_with(struct arena *arena, const char *folder, const char *name,
                             const char *bytes, size_t length) {
    const char *path = arena_format(arena, "%s/%s", folder, name);
    FILE *file = fopen(path, "wbe");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, length, file), length);
    assert_int_equal(fclose(file), 0);
    return path;
}

static struct file_layout completed(struct file_layout layout, const char *path) {
    layout.file = path;
    layout.separator = layout.separator ? layout.separator : ",";
    layout.missing_words = layout.missing_words ? layout.missing_words : "";
    layout.schema = layout.schema ? layout.schema : "";
    layout.index_separator = ":";
    return layout;
}

struct job {
    struct arena *arena;
    struct file_layout layout;
    uint64_t most_bytes;
    const char *answer;
};

/* "ROWSxCOLS nnz=N classes=A/B", and any warning. */
static void count(void *argument) {
    struct job *job = argument;
    const struct data_counts *counts = count_data(job->arena, &job->layout, job->most_bytes);
    struct writer *out = writer_to_memory(job->arena);
    if (counts) {
        write_format(out, "%.0fx%.0f nnz=%.0f classes", counts->rows, counts->cols,
                     counts->nonzeros);
        for (uint32_t at = 0; at < counts->columns.count; at++)
            write_format(out, "%c%d", at ? '/' : '=',
                         (int)classes_in(counts, &job->layout, at, counts->rows));
        write_format(out, " %s", counts->warning ? counts->warning : "clean");
    }
    job->answer = counts ? writer_text(out) : "nothing";
}

static const char *answer_to(struct arena *arena, struct file_layout layout, const char *path,
                             uint64_t most_bytes) {
    struct job job = {arena, completed(layout, path), most_bytes};
    struct outcome outcome;
    return arena_run(arena, count, &job, &outcome) ? job.answer
                                                   : arena_copy_text(arena, outcome.message);
}

#define BYTES(text) text, sizeof(text) - 1

TEST(files_give_their_counts_or_a_cause) {
    static const char plain[] = "3x2 nnz=5 classes=3/0 clean";
    static const struct {
        const char *bytes;
        size_t length;
        struct file_layout layout;
        const char *answer;
    } rows[] = {
        {BYTES("1,0.5\n3,0\n2,7\n"), {CSV}, plain},
        {BYTES("\xef\xbb\xbf"
               "1,0.5\r\n3,0\r\n2,7"),
         {CSV},
         plain},
        {BYTES("1,0.5\r3,\r2,7\r"), {CSV}, plain},
        {BYTES("a;b\n1.0e+00; .5\n3.0;-0\n2;NaN\n"), {CSV, ";", .has_header = true}, plain},
        {BYTES("1::NA\n3::0\n2::?\n"), {CSV, "::", .missing_words = "NA\n?"}, plain},
        {BYTES("1,\n"), {CSV, .fills_in = true}, "1x2 nnz=2"},
        {BYTES("1,0.5\n3,0\n2,7\n\n\n"), {CSV}, "3x2 nnz=5"},
        {BYTES("1\n2\n\n"), {CSV}, "d:3: warning: SystemDS fails on a blank line"},
        {BYTES("1,2\n,\n"), {CSV}, "d:2: warning: this row is empty"},
        {BYTES("a,\n1,\n"), {CSV, .has_header = true}, "d:1: warning: the last column"},
        {BYTES("0\n2\n"), {CSV}, "2x1 nnz=1 classes=2 clean"},
        {BYTES("1;0,5\n"), {CSV}, "d:1: its cells are separated by \";\", not \",\""},
        {BYTES("a\tb\n"), {FRAME}, "give read() sep=\"\\t\""},
        {BYTES("1;0,5\n"), {CSV, ";"}, "'0,5' in column 2 is not a number; numbers need a decimal"},
        {BYTES("a,b\n1,2\n"), {CSV}, "d:1: 'a' in column 1 is not a number; if this line is a"},
        {BYTES("\"1\",\"2\"\n"), {CSV}, "no number in quotes"},
        {BYTES("1,2\n3,NA\n"), {CSV}, "d:2: 'NA' in column 2"},
        {BYTES("1,2\n3\n"), {CSV}, "d:2: this row has 1 cell, but the first line has 2"},
        {BYTES("a,b\n"), {CSV, .has_header = true}, "a header, but no row"},
        {BYTES("\xff\xfe"
               "1\0,\0"),
         {CSV},
         "d:1: this is UTF-16"},
        {BYTES("PK\x03\x04\0"), {CSV}, "save the sheet as CSV"},
        {BYTES("\x1f\x8b\x08\0"), {CSV}, "compressed"},
        {BYTES("\"a,\"\"b\",x\nc,x\nc\n"), {FRAME}, "3x2 nnz=0 classes=2/1 clean"},
        {BYTES("a,\"b\nc\"\n"), {FRAME}, "d:1: a quote is not closed"},
        {BYTES("a,b\nc,d,e\n"), {FRAME}, "d:2: this row has 3 cells"},
        {BYTES("1 1:2 7:4\n2 2:0\n"), {LIBSVM}, "2x7 nnz=4 classes=2 clean"},
        {BYTES("1 1:2\n"), {.format = "libsvm"}, "give read() sep=\" \""},
        {BYTES("1 0:2\n"), {LIBSVM}, "d:1: '0' does not start"},
        {BYTES(MARKET "symmetric\n% c\n9 9 5\n"), {.format = ""}, "9x9 nnz=10"},
        {BYTES(MARKET "general\r\n2 1 2\r\n1 1 4\r\n2 1 1\r\n"), {.format = "mm"}, "classes=4"},
        {BYTES(MARKET "general\n9 9\n"), {.format = "mm"}, "d:2: the rows, columns and entries"},
        {BYTES("%%MatrixMarket matrix array real general\n"),
         {.format = ""},
         "d:1: SystemDS needs"},
        {BYTES("1,2\n"), {.format = ""}, "nothing"},
        {BYTES("1,2\n"), {.format = "binary"}, "nothing"},
        {BYTES(""), {CSV}, "nothing"},
    };
    const char *folder = private_folder(arena, NULL);
    for (size_t at = 0; at < COUNT_OF(rows); at++) {
        const char *path = file_with(arena, folder, "d", rows[at].bytes, rows[at].length);
        assert_contains(answer_to(arena, rows[at].layout, path, 1 << 20), rows[at].answer);
    }
}

TEST(a_folder_is_its_parts_and_a_pipe_is_never_opened) {
    const char *folder = private_folder(arena, NULL);
    const char *pipe = arena_format(arena, "%s/pipe", folder);
    assert_int_equal(mkfifo(pipe, 0600), 0);
    file_with(arena, folder, "part-1", BYTES("3\n4\n"));
    file_with(arena, folder, "part-0", BYTES("label\n1\n2"));
    file_with(arena, folder, "_SUCCESS", BYTES("yes"));
    struct file_layout layout = {CSV, .has_header = true};
    assert_string_equal(answer_to(arena, layout, folder, 1 << 20), "4x1 nnz=4 classes=4 clean");
    assert_string_equal(answer_to(arena, layout, pipe, 1 << 20), "nothing");
}

TEST(a_part_of_a_sorted_file_stands_for_all_of_it) {
    enum { ROWS = 100000 };
    struct writer *text = writer_to_memory(arena);
    for (int row = 0; row < ROWS; row++)
        write_format(text, "%d,%d\r\n", 1 + row * 8 / ROWS, row);
    struct file_layout layout =
        completed((struct file_layout){FRAME},
                  file_with(arena, private_folder(arena, NULL), "d", text->buffer, text->length));
    const struct data_counts *counts = count_data(arena, &layout, text->length / 10);
    assert_false(counts->has_rows);
    assert_in_range(counts->share * 100, 9, 11);
    assert_in_range(counts->rows, ROWS * 0.99, ROWS * 1.01);
    assert_int_equal(classes_in(counts, &layout, 0, ROWS), 8);
    assert_int_equal(classes_in(counts, &layout, 1, ROWS), ROWS);
}

TEST(a_frame_takes_memory_by_its_types_and_lengths) {
    const char *path = file_with(arena, private_folder(arena, NULL), "d",
                                 BYTES("1.5,xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx!\n"
                                       "2.5,yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy!\n"));
    struct file_layout layout = completed((struct file_layout){FRAME}, path);
    const struct data_counts *counts = count_data(arena, &layout, 1 << 20);
    assert_string_equal(column_types(arena, counts), "nt");
    assert_int_equal(characters_per_cell(counts, &layout), (3 + 41) / 2);
    layout.schema = "FP64, STRING";
    assert_int_equal(characters_per_cell(counts, &layout), ((8 + 60 + 2 * 41) / 2 - 60 + 1) / 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(files_give_their_counts_or_a_cause),
        cmocka_unit_test(a_folder_is_its_parts_and_a_pipe_is_never_opened),
        cmocka_unit_test(a_part_of_a_sorted_file_stands_for_all_of_it),
        cmocka_unit_test(a_frame_takes_memory_by_its_types_and_lengths),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
