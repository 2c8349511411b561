/* A damaged copy of a dump reads as the dump does, or the damage is named. */
#include "tests/support/support.h"

#include "base/text.h"
#include "ir/error_report.h"
#include "ir/lineage.h"
#include "ir/plan_raw.h"
#include "ir/statistics.h"

#define HEADER "# EXPLAIN (RUNTIME):\nPROGRAM\n--MAIN PROGRAM\n"
#define BLOCK "----GENERIC (lines 1-3) [recompile=false]"
#define PLAN(line) HEADER BLOCK "\n" line "\n------CP rmvar X\n\n"
#define PRODUCT "------SPARK ba+* X.MATRIX.FP64 y.MATRIX.FP64 _mVar1.MATRIX.FP64 2"
#define DECLARE "------CP createvar X in/X false MATRIX binary 40 30 1000 -1 copy"
#define CALL "------CP fcall .defaultNS f true 1 1 X=X.MATRIX.FP64 w"
#define HOPS(lines) "# EXPLAIN (HOPS):\nPROGRAM\n--MAIN PROGRAM\n" BLOCK "\n" lines "\n\n"
#define HOP(estimate) "------(9) u(exp) (3) [900,30,1000,-1] [" estimate "MB], SPARK"
#define TABLE "Heavy hitter instructions:\n #  Instruction  Time(s)  Count\n"
#define LOG "25/03/01 10:00:00 WARN util.Loader: no native library"

static const char *raw_of(struct arena *arena, const struct dump *dump) {
    struct writer *out = writer_to_memory(arena);
    VEC_EACH (section, dump->sections) {
        if (section_is(section, PLAN_SECTIONS))
            write_raw_plan(out, section->plan);
        else if (section->kind == SECTION_LINEAGE)
            lineage_write_raw(out, section->lineage);
        else if (section->kind == SECTION_STATISTICS)
            write_raw_statistics(out, section->statistics);
        else if (section->kind == SECTION_ERROR)
            write_raw_error_report(out, section->error);
    }
    return writer_text(out);
}

/* Without `clean`, the text is no damage at all. */
static struct row {
    const char *name, *text, *clean, *warning;
} rows[] = {
    {"a log line at the end", PLAN(PRODUCT LOG "\n"), PLAN(PRODUCT), NULL},
    {"a log line in the middle", PLAN("------CP mvvar _mV" LOG "\n" LOG "\nar12 G"),
     PLAN("------CP mvvar _mVar12 G"), NULL},
    {"a log line after a hop", HOPS(HOP("1,0,1 -> 2") "WARNING: no vectors\n"),
     HOPS(HOP("1,0,1 -> 2")), NULL},
    {"a string that quotes a log line",
     PLAN("------CP print " LOG ".SCALAR.STRING.true _Var1.SCALAR.STRING"), NULL, NULL},
    {"a note with an arrow", PLAN(PRODUCT "   <-- slow"), PLAN(PRODUCT),
     "note after the instruction: <-- slow"},
    {"a note in plain words", PLAN(PRODUCT " Why on Spark?"), PLAN(PRODUCT), "note"},
    {"a note after a createvar", PLAN(DECLARE " is dense"), PLAN(DECLARE), "note"},
    {"a note after a call", PLAN(CALL " never returns"), PLAN(CALL), "note"},
    {"a note after a move", PLAN("------CP mvvar _mVar1 G look here"),
     PLAN("------CP mvvar _mVar1 G"), "note"},
    {"a note after a title", HEADER BLOCK " # hot\n" PRODUCT "\n\n",
     HEADER BLOCK "\n" PRODUCT "\n\n", NULL},
    {"a separator that looks like a note",
     PLAN("------CP createvar X in/X false MATRIX csv 40 30 -1 -1 copy false | true 0.0"), NULL,
     NULL},
    {"text glued to the result", PLAN("------CP r' X.MATRIX.FP64 _mVar1.MATRIX.FP64</b>"), NULL,
     "glued"},
    {"a bold line", PLAN("**" PRODUCT "**"), PLAN(PRODUCT), NULL},
    {"bold words",
     PLAN("------**SPARK** **ba+*** X.MATRIX.FP64 y.MATRIX.FP64 **_mVar1.MATRIX.FP64** 2"),
     PLAN(PRODUCT), NULL},
    {"stars in a string",
     PLAN("------CP print **a** ?b? &lt;\n**.SCALAR.STRING.true _Var1.SCALAR.STRING"), NULL, NULL},
    {"an escaped arrow", HOPS(HOP("1,0,1 -&gt; 2")), HOPS(HOP("1,0,1 -> 2")), NULL},
    {"an escaped opcode",
     PLAN("------CP &lt; a.SCALAR.INT64.false 2.SCALAR.INT64.true _Var1.SCALAR.BOOLEAN"),
     PLAN("------CP < a.SCALAR.INT64.false 2.SCALAR.INT64.true _Var1.SCALAR.BOOLEAN"), NULL},
    {"a table's borders",
     "+-----+\n| # EXPLAIN (RUNTIME):  |\n| PROGRAM   |\n| --MAIN PROGRAM |\n| " BLOCK
     " |\n| " PRODUCT " |\n| ------CP rmvar X    |\n|     |\n+-----+\n",
     PLAN(PRODUCT), NULL},
    {"CSV",
     "1,# EXPLAIN (HOPS):\n2,PROGRAM\n3,--MAIN PROGRAM\n4," BLOCK
     "\n5,\"" HOP("1,0,1 -> 2") "\"\n6,\n",
     HOPS(HOP("1,0,1 -> 2")), NULL},
    {"CSV with every column in quotes",
     "\"1\",\"--MAIN PROGRAM\",\"a\"\n\"2\",\"" BLOCK "\",\"a\"\n\"3\",\"" PRODUCT
     "\",\"b,\"\"c\"\"\"\n\"4\",\"\",\"a\"\n",
     "--MAIN PROGRAM\n" BLOCK "\n" PRODUCT "\n\n", NULL},
    {"a locale's digits", HOPS(HOP("١,٠,١٩ -> ٢٠")), HOPS(HOP("1,0,19 -> 20")), NULL},
    {"a locale's digits in the header",
     "# Memory Budget local/remote = २८६७MB/?MB/?MB\nPROGRAM\n--MAIN PROGRAM\n\n",
     "# Memory Budget local/remote = 2867MB/?MB/?MB\nPROGRAM\n--MAIN PROGRAM\n\n", NULL},
    {"garbled pilcrows", PLAN("------SPARK rand ?_Var1? Â¶nÂ¶ 1000 _mVar2.MATRIX.FP64"),
     PLAN("------SPARK rand ¶_Var1¶ ¶n¶ 1000 _mVar2.MATRIX.FP64"), NULL},
    {"a table of statistics", TABLE "**1  &gt;  0.200  1**\n 2  tsmm  0.100  1" LOG "\n\n",
     TABLE " 1  >  0.200  1\n 2  tsmm  0.100  1\n", NULL},
    {"a logged call graph", LOG "\n--MAIN PROGRAM\n----.defaultNS::f\n\n" PLAN(PRODUCT),
     PLAN(PRODUCT), NULL},
    {"a string that breaks the widest line",
     PLAN("------CP print the first of two lines, and the widest of all\nsecond.SCALAR.STRING.true "
          "_Var1.SCALAR.STRING"),
     NULL, NULL},
    {"other words after the widest line", PLAN(PRODUCT "\nhello there"), NULL, "cannot read"},
};

static void check_row(void **state) {
    const struct row *row = *state;
    struct arena *arena = arena_create();
    const struct dump *dump = dump_from_text(arena, row->text);
    assert_string_equal(raw_of(arena, dump),
                        row->clean ? raw_of(arena, dump_from_text(arena, row->clean)) : row->text);
    assert_int_equal(dump->diagnostics.warnings.count, row->warning != NULL);
    if (row->warning)
        assert_contains(dump->diagnostics.warnings.items[0].message, row->warning);
    arena_destroy(arena);
}

enum style { FOLD, FOLD_AT_BLANKS, MAIL, STYLE_COUNT };

static size_t first_part(const char *line, size_t width, enum style style) {
    const char *blank = style == FOLD ? NULL : memrchr(line, ' ', width + (style == MAIL));
    if (style == MAIL)
        return blank && blank > line ? (size_t)(blank - line) : 1 + strcspn(line + 1, " \n");
    return blank ? (size_t)(blank - line) + 1 : width;
}

static const char *wrapped(struct arena *arena, const char *text, size_t width, enum style style) {
    struct writer *out = writer_to_memory(arena);
    while (*text) {
        size_t length = strcspn(text, "\n");
        size_t part = length > width ? first_part(text, width, style) : length;
        write_bytes(out, text, part);
        write_char(out, '\n');
        text += part + (part == length || style == MAIL);
    }
    return writer_text(out);
}

TEST(wrapped_lines_are_rejoined) {
    static const char *const samples[] = {"ridge.large.3.4.runtime.txt", "ridge.large.3.4.hops.txt",
                                          "descent.dedup.3.4.lineage", "network.small.3.4.lineage"};
    for (size_t at = 0; at < COUNT_OF(samples); at++) {
        const char *text = sample_text(arena, samples[at]);
        const char *clean = raw_of(arena, dump_from_text(arena, text));
        for (size_t width = 56; width < 130; width++)
            for (enum style style = 0; style < STYLE_COUNT; style++) {
                struct arena *scratch = arena_child(arena);
                const struct dump *dump =
                    dump_from_text(scratch, wrapped(scratch, text, width, style));
                if (!text_equal(raw_of(scratch, dump), clean) &&
                    (style == FOLD && width < 100 ? true : !dump->guesses.count))
                    fail_msg("%s at %zu columns, style %d", samples[at], width, style);
                arena_destroy(scratch);
            }
    }
}

TEST(wrapped_statistics_and_errors_are_rejoined) {
    static const struct {
        const char *sample;
        size_t width;
    } logs[] = {{"reuse.plain.3.4.stats.log", 48},
                {"crash.small.3.4.runtime.log", 80},
                {"crash.small.3.4.runtime.log", 140}};
    for (size_t at = 0; at < COUNT_OF(logs); at++) {
        const char *text = sample_text(arena, logs[at].sample);
        assert_string_equal(
            raw_of(arena, dump_from_text(arena, wrapped(arena, text, logs[at].width, FOLD))),
            raw_of(arena, dump_from_text(arena, text)));
    }
}

TEST(a_plan_that_is_mostly_unreadable_is_refused) {
#define CELL(line) line "\tdriver\n"
    assert_contains(refusal_of(arena, HOPS(CELL(HOP("1,0,1 -\\u003e 2")) CELL(
                                          HOP("1,0,1 -\\u003e 2")) HOP("1,0,1 -\\u003e 2"))),
                    "test:5: 3 of the plan's 3 operations cannot be read: it stands in a table");
}

TEST(a_run_that_printed_nothing_is_called_unfinished) {
    assert_contains(refusal_of(arena, "$ systemds fit.dml -stats\nKilled\n"), "did not finish");
}

int main(void) {
    const struct CMUnitTest named[] = {
        cmocka_unit_test(a_run_that_printed_nothing_is_called_unfinished),
        cmocka_unit_test(wrapped_lines_are_rejoined),
        cmocka_unit_test(wrapped_statistics_and_errors_are_rejoined),
        cmocka_unit_test(a_plan_that_is_mostly_unreadable_is_refused),
    };
    struct CMUnitTest tests[COUNT_OF(named) + COUNT_OF(rows)];
    memcpy(tests, named, sizeof named);
    for (size_t at = 0; at < COUNT_OF(rows); at++)
        tests[COUNT_OF(named) + at] =
            (struct CMUnitTest){rows[at].name, check_row, .initial_state = &rows[at]};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
