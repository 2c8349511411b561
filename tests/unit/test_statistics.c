#include "base/text.h"
#include "ir/statistics.h"
#include "tests/support/support.h"

#define TABLE "Heavy hitter instructions:\n #  Instruction  Time(s)  Count\n"

static const struct statistics *first_of(const struct dump *dump) {
    const struct section *section = dump_first(dump, SECTION_BIT(SECTION_STATISTICS));
    assert_non_null(section);
    return section->statistics;
}

static const struct statistics *read_clean(struct arena *arena, const char *text) {
    const struct dump *dump = dump_from_text(arena, text);
    assert_int_equal(dump->diagnostics.warnings.count, 0);
    return first_of(dump);
}

static const struct heavy_hitter *rows_of(const struct statistics *statistics, uint32_t count) {
    const struct hitter_table *table = statistics_table(statistics, TABLE_INSTRUCTIONS);
    assert_non_null(table);
    assert_int_equal(table->rows.count, count);
    return table->rows.items;
}

/* "Mem=63 number, ..." with thousandths as integers, to compare exactly. */
static const char *values_of(struct arena *arena, const char *line) {
    const struct statistics *statistics =
        read_clean(arena, arena_format(arena, "Total execution time: 1.000 sec.\n%s\n", line));
    assert_int_equal(statistics->counters.count, 2);
    const struct statistic *counter = &statistics->counters.items[1];
    struct writer *out = writer_to_memory(arena);
    write_format(out, "%s:", counter->title);
    for (uint32_t at = 0; at < counter->value_count; at++) {
        const struct counter_value *value = &statistics->values.items[counter->first_value + at];
        bool is_time = value->unit == UNIT_SECONDS;
        write_format(out, " %s=%.0f%s", value->name ? value->name : "",
                     value->amount * (is_time ? 1000 : 1),
                     is_time                      ? "ms"
                     : value->unit == UNIT_NUMBER ? ""
                                                  : unit_name(value->unit));
    }
    return writer_text(out);
}

TEST(values_pair_with_names_and_units) {
    static const char *const rows[][2] = {
        {"Total JVM GC time:\t18.700 sec.   <-- 3 times more", "Total JVM GC time: =18700ms"},
        {"Total JVM GC count:\t6. That is fine", "Total JVM GC count: =6"},
        {"  evict writes:\t2 (time 0.100 sec, 0.500 GB)",
         "evict writes: calls=2 time=100ms size=500000000bytes"},
        {"Cache hits (Mem, WB, FS, HDFS):\t21/0/0/2.", "Cache hits: Mem=21 WB=0 FS=0 HDFS=2"},
        {"Cache times (ACQr/m, RLS, EXP):\t0.296/0.006/0.028/0.191 sec.",
         "Cache times: ACQr=296ms ACQm=6ms RLS=28ms EXP=191ms"},
        {"Spark trans counts (par,bc,col):1/2/3.", "Spark trans counts: par=1 bc=2 col=3"},
        {"Spark ctx create time (lazy):\t0,133 sec.", "Spark ctx create time (lazy): =133ms"},
        {"Native mkl times (dense mult/conv):\t0.256/0.000.",
         "Native mkl times: dense mult=256ms conv=0ms"},
        {"GPU mem alloc time  (alloc(success/fail) / set0):\t0.500(0.400/0.100) / 0.020 sec.",
         "GPU mem alloc time: alloc=500ms alloc success=400ms alloc fail=100ms set0=20ms"},
        {"GPU mem tx count (alloc/evict):\t3/2/1.", "GPU mem tx count (alloc/evict): =3 =2 =1"},
        {"Max size of live objects:\t1.500 KB (3 total objects)",
         "Max size of live objects: size=1536bytes objects=3"},
        {"Fed Put Bytes (Mat/Frame):\t49848/0 Bytes.",
         "Fed Put Bytes: Mat=49848bytes Frame=0bytes"},
        {"Total JIT compile time:\t\t1.5E1 sec.", "Total JIT compile time: =15000ms"},
        {"Warp drive (in/out):\t4/5.", "Warp drive: in=4 out=5"},
    };
    for (size_t at = 0; at < COUNT_OF(rows); at++)
        assert_string_equal(values_of(arena, rows[at][0]), rows[at][1]);
}

TEST(times_are_read_in_any_locale) {
    static const char *const spellings[] = {"2,527.022",      "2.527,022", "2\u00a0527,022",
                                            "2\u202f527,022", "2 527,022", "2’527.022",
                                            "2527.022",       "٢٬٥٢٧٫٠٢٢", "२,५२७.०२२"};
    for (size_t at = 0; at < COUNT_OF(spellings); at++) {
        const char *text = arena_format(arena, TABLE " 1  tsmm  %s      7\n", spellings[at]);
        const struct heavy_hitter *row = rows_of(read_clean(arena, text), 1);
        assert_string_equal(row->name, "tsmm");
        assert_true(row->amount == 2527.022);
        assert_int_equal(row->count, 7);
    }
}

TEST(unknown_digits_are_named_as_the_cause) {
    const struct dump *dump =
        dump_from_text(arena, "SystemDS Statistics:\nTotal execution time:\t\t１.５ sec.\n");
    assert_int_equal(dump->diagnostics.warnings.count, 1);
    assert_contains(dump->diagnostics.warnings.items[0].message, "unknown digits");
    assert_true(statistics_figure(first_of(dump), FIGURE_EXECUTION) < 0);
}

TEST(the_old_list_form_is_read) {
    const struct heavy_hitter *rows =
        rows_of(read_clean(arena, "Heavy hitter instructions (name, time, count):\n"
                                  "-- 1) \tuamin \t3.150 sec \t1\n-- 2) \t- \t0.021 sec \t12\n"),
                2);
    assert_string_equal(rows[1].name, "-");
    assert_true(rows[0].amount == 3.15);
    assert_int_equal(rows[1].count, 12);
}

TEST(wrapped_names_and_timers_are_rejoined) {
    const struct statistics *statistics =
        read_clean(arena, sample_text(arena, "objects.small.1.2.stats.log"));
    const struct heavy_hitter *rows = rows_of(statistics, 10);
    assert_string_equal(rows[1].name, "tsmm [dml/objects.dml 3:30-3:30]");
    assert_int_equal(rows[1].bare_length, strlen("tsmm"));
    assert_string_equal(rows[1].script, "dml/objects.dml");
    assert_int_equal(rows[5].first_line, 4);
    assert_int_equal(rows[5].last_line, 4);
    assert_int_equal(rows[6].bare_length, strlen("rand"));
    assert_int_equal(rows[6].first_line, 0);
    assert_int_equal(rows[7].timer_count, 3);
    assert_string_equal(statistics->timers.items[rows[7].first_timer + 2].name, "rlsi");
    assert_true(statistics_table(statistics, TABLE_OBJECTS)->rows.items[5].amount == 844);
}

TEST(a_space_at_the_cut_survives) {
    const struct heavy_hitter *rows = rows_of(read_clean(arena, "Heavy hitter instructions:\n"
                                                                " 1  leftIndex     0.200      1\n"
                                                                "    [7:1-7:9]\n"
                                                                " 2  rightIndex    0.100      1\n"
                                                                "     [8:1-8:9]\n"),
                                              2);
    assert_string_equal(rows[0].name, "leftIndex [7:1-7:9]");
    assert_string_equal(rows[1].name, "rightIndex [8:1-8:9]");
}

TEST(output_after_the_table_is_not_part_of_it) {
    const struct dump *dump =
        dump_from_text(arena, TABLE " 1  tsmm           0.200      1\n    done\nloss: 0.5\n");
    assert_int_equal(dump->sections.items[0].last_line, 3);
    assert_string_equal(rows_of(first_of(dump), 1)->name, "tsmm");
    assert_int_equal(first_of(dump)->counters.count, 0);
}

TEST(a_run_starts_where_a_label_or_the_table_repeats) {
    const struct dump *dump = dump_from_text(
        arena, "Total execution time: 1.000 sec.\nTotal execution time: 2.000 sec.\n" TABLE
               " 1  tsmm  0.200  1\n" TABLE " 1  solve  0.100  1\n");
    assert_int_equal(dump->sections.count, 3);
    assert_true(statistics_figure(dump->sections.items[1].statistics, FIGURE_EXECUTION) == 2);
    assert_string_equal(rows_of(dump->sections.items[2].statistics, 1)->name, "solve");
}

TEST(a_foreign_line_inside_is_kept_with_a_warning) {
    const struct dump *dump = dump_from_text(
        arena, TABLE " 1  tsmm  0.200  1\nhello there\n26/03/04 10:11:12 INFO BlockManager: up\n"
                     " 2  solve  0.100  1\n");
    rows_of(first_of(dump), 2);
    assert_int_equal(dump->diagnostics.warnings.count, 1);
    assert_int_equal(dump->diagnostics.warnings.items[0].line, 4);
    assert_string_equal(first_of(dump)->unread.items[0].text, "hello there");
}

TEST(a_cut_is_reported) {
    const struct dump *dump =
        dump_from_text(arena, "SystemDS Statistics:\nTotal elapsed time:\t\t7.180 sec.\n");
    assert_true(dump->sections.items[0].truncated);
    dump = dump_from_text(arena, TABLE " 1  tsmm  0.200  1\n 2  solve  0.1");
    rows_of(first_of(dump), 1);
    assert_int_equal(dump->diagnostics.warnings.count, 1);
}

TEST(an_empty_table_is_complete) {
    const struct dump *dump = dump_from_text(arena, "Heavy hitter instructions:\n-\n");
    assert_false(dump->sections.items[0].truncated);
    rows_of(first_of(dump), 0);
}

TEST(out_of_core_statistics_follow_the_table) {
    const struct statistics *statistics = read_clean(
        arena, TABLE " 1  ooc_tsmm  0.200  1\n\nOOC heavy hitters:\n #  Instruction  Time(s)\n"
                     " 1  tsmm           0.150\n\n  get calls:\t\t12 (3.50/sec)\n"
                     "  loadFromDisk:\t\t2 (time 0.100 sec, 0.500 GB)\n");
    assert_int_equal(statistics_table(statistics, TABLE_OUT_OF_CORE)->rows.count, 1);
    assert_int_equal(statistics->counters.count, 2);
    assert_int_equal(statistics->values.items[2].unit, UNIT_NUMBER);
    assert_true(VEC_LAST(statistics->values).amount == 5e8);
}

TEST(raw_is_what_was_printed) {
    static const char *const names[] = {
        "pipeline.small.3.4.runtime.log", "objects.small.1.2.stats.log",
        "network.small.3.4.runtime.log", "spaces.small.3.4.runtime.log"};
    for (size_t at = 0; at < COUNT_OF(names); at++) {
        const char *text = sample_text(arena, names[at]);
        struct writer *out = writer_to_memory(arena);
        write_raw_statistics(out, read_clean(arena, text));
        assert_string_equal(writer_text(out), strstr(text, " Statistics:") - strlen("SystemDS"));
    }
}

TEST(the_estimate_of_reuse_follows_the_tables) {
    const struct statistics *statistics = read_clean(
        arena, "Total execution time:\t1.119 sec.\n" TABLE " 1  inverse 0.635  10  <-- slow\n\n"
               "Compute Time (Elapsed/Saved): \t1.119/0.987 sec.\n"
               "Space Used (C/R/L): \t\t0.035/0.000/51.200 MB.\n"
               "Cache Full Timestamp: \t\t0% instructions.\n"
               "# Instrunction\t  Time(s)  Count \n1   inverse        0.987    9\n");
    assert_int_equal(rows_of(statistics, 1)->count, 10);
    assert_int_equal(statistics->counters.count, 4);
    assert_float_equal(statistics_figure(statistics, FIGURE_REUSE_WOULD_SAVE), 0.987, 1e-6);
    assert_int_equal(statistics_table(statistics, TABLE_REUSABLE)->rows.items[0].count, 9);
}

TEST(zero_seconds_are_a_time_unless_no_timer_ran) {
    assert_true(statistics_were_timed(read_clean(arena, "Total execution time:\t0.000 sec.\n")));
    assert_false(statistics_were_timed(
        read_clean(arena, "Total elapsed time:\t0.000 sec.\nTotal execution time:\t0.000 sec.\n")));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_estimate_of_reuse_follows_the_tables),
        cmocka_unit_test(zero_seconds_are_a_time_unless_no_timer_ran),
        cmocka_unit_test(values_pair_with_names_and_units),
        cmocka_unit_test(times_are_read_in_any_locale),
        cmocka_unit_test(unknown_digits_are_named_as_the_cause),
        cmocka_unit_test(the_old_list_form_is_read),
        cmocka_unit_test(wrapped_names_and_timers_are_rejoined),
        cmocka_unit_test(a_space_at_the_cut_survives),
        cmocka_unit_test(output_after_the_table_is_not_part_of_it),
        cmocka_unit_test(a_run_starts_where_a_label_or_the_table_repeats),
        cmocka_unit_test(a_foreign_line_inside_is_kept_with_a_warning),
        cmocka_unit_test(a_cut_is_reported),
        cmocka_unit_test(an_empty_table_is_complete),
        cmocka_unit_test(out_of_core_statistics_follow_the_table),
        cmocka_unit_test(raw_is_what_was_printed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
