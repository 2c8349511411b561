/* Reading lineage traces, and printing them again. */
#include "tests/support/support.h"

#include "analysis/lineage/lineage_values.h"
#include "ir/lineage.h"

#define ONE "(1) (L) 1·SCALAR·INT64·true\n"
#define TWO "(2) (L) 2·SCALAR·INT64·true\n"
#define SUM "(3) (I) + (1) (2)\n"

static const char *raw_of(struct arena *arena, const struct section *section) {
    struct writer *out = writer_to_memory(arena);
    lineage_write_raw(out, section->lineage);
    return writer_text(out);
}

static const struct reading {
    const char *name, *text;
    uint32_t sections, items; /* of the first section */
    const char *raw;          /* NULL: as the text */
    const char *warning;
    bool truncated;
} readings[] = {
    {"plain", ONE TWO SUM, 1, 3, NULL, NULL, false},
    {"dashes and debugger bits", "--" ONE "--(3) (I) exp (1) [2]\n", 1, 2, NULL, NULL, false},
    {"ids past 32 bits", ONE "(99999999999) (I) exp (1)\n", 1, 2, NULL, NULL, false},
    {"literal over lines", "(1) (L) a\n\n(2) b·SCALAR·STRING·true\n", 1, 1, NULL, NULL, false},
    {"literal like types", "(1) (L) a·B·C·true°·SCALAR·STRING·true\n", 1, 1, NULL, NULL, false},
    {"literal without types", "(1) (L) 4711\n" TWO SUM, 1, 3, NULL, NULL, false},
    {"inputs printed later", ONE "(4) (I) exp (3)\n" TWO SUM "(5) (I) abs (4)\n", 1, 5, NULL, NULL,
     false},
    {"log line inside", ONE "26/03/04 10:11:12 INFO Block: up\n" TWO SUM, 1, 3, ONE TWO SUM, NULL,
     false},
    {"padded", "(1) (C) IN#0  \n(2) (L) 2·SCALAR·INT64·true  \n" SUM, 1, 3,
     "(1) (C) IN#0\n" TWO SUM, NULL, false},
    {"double spaced", ONE "\n" TWO "\n" SUM, 1, 3, ONE TWO SUM, NULL, false},
    {"an empty line ends it", ONE "\n" TWO "(4) (I) exp (2)\n", 2, 1, ONE, NULL, false},
    {"a repeated id begins another", ONE TWO SUM "next:\n" ONE TWO SUM, 2, 3, ONE TWO SUM, NULL,
     false},
    {"stray line", ONE "hello\n" TWO SUM, 1, 3, NULL, "cannot read this line", false},
    {"broken item", ONE TWO "(9) (I) * (1) (7) x\n" SUM, 1, 3, NULL, "cannot read", false},
    {"dangling input", ONE SUM, 1, 2, NULL, "input (2) is not in", true},
    {"cut after a line", ONE TWO, 1, 2, NULL, "cut short", true},
    {"cut inside a line", ONE "(3) (I) + (1) (\n", 1, 1, NULL, "cannot read", true},
    {"elision", ONE "...\n(3) (I) exp (1)\n", 1, 2, ONE "(3) (I) exp (1)\n", "left out", true},
    {"separators as question marks", "(1) (C) CP?rand?5?SCALAR?INT64?true??x?MATRIX?FP64\n", 1, 1,
     "(1) (C) CP°rand°5·SCALAR·INT64·true°°x·MATRIX·FP64\n", NULL, false},
    {"separators decoded twice", "(1) (C) CPÂ°randÂ°5\n(2) (L) é?Â·SCALARÂ·STRINGÂ·true\n" SUM, 1,
     3, "(1) (C) CP°rand°5\n(2) (L) é?·SCALAR·STRING·true\n" SUM, NULL, false},
    {"separators in a console's code page", "(1) (L) a\nb┬╖SCALAR┬╖STRING┬╖true\n", 1, 1,
     "(1) (L) a\nb·SCALAR·STRING·true\n", NULL, false},
    {"a literal that looks garbled", "(1) (L) Â°?A?·SCALAR·STRING·true\n", 1, 1, NULL, NULL, false},
    {"lost separators", "(1) (C) CPrand5\n", 1, 1, NULL, "encoding", false},
    {"missing patch", ONE "(2) (D) dedup_w (1)\n", 1, 2, NULL, "patch_w is missing", false},
    {"too few inputs", ONE "(2) (D) dedup_w (1)\n\npatch_w\n(1) (C) IN#1\n", 1, 3, NULL,
     "needs 2 inputs", false},
};

TEST(reads_each_form) {
    for (const struct reading *row = readings; row < readings + COUNT_OF(readings); row++) {
        print_message("# %s\n", row->name);
        const struct dump *dump = dump_from_text(arena, row->text);
        const struct section *first = &dump->sections.items[0];
        assert_int_equal(dump->sections.count, row->sections);
        assert_int_equal(first->lineage->printed, row->items);
        assert_int_equal(first->truncated, row->truncated);
        assert_string_equal(raw_of(arena, first), row->raw ? row->raw : row->text);
        assert_int_equal(dump->diagnostics.warnings.count, row->warning != NULL);
        if (row->warning)
            assert_contains(dump->diagnostics.warnings.items[0].message, row->warning);
    }
}

TEST(refuses_cycles) {
    assert_contains(refusal_of(arena, ONE "(2) (I) + (1) (3)\n(3) (I) exp (2)\n"),
                    "test:2: the lineage trace has a cycle");
    assert_contains(refusal_of(arena, ONE "(2) (I) + (1) (2)\n"), "item (2)");
    assert_contains(refusal_of(arena, ONE "(2) (D) dedup_w (1)\n\n"
                                          "patch_w\n(1) (C) IN#0\n(2) (D) dedup_w (1)\n"),
                    "test:4: the lineage trace has a cycle: patch_w");
}

TEST(sorts_a_deep_chain_that_is_printed_backwards) {
    enum { LENGTH = 300000 };
    struct writer *text = writer_to_memory(arena);
    write_text(text, ONE);
    for (int id = LENGTH; id > 1; id--)
        write_format(text, "(%d) (I) exp (%d)\n", id, id - 1);
    const struct lineage_dag *dag =
        &dump_from_text(arena, writer_text(text))->sections.items[0].lineage->trace;
    assert_int_equal(dag->items.count, LENGTH);
    for (uint32_t at = 1; at < LENGTH; at++)
        assert_int_equal(lineage_input(dag, &dag->items.items[at], 0), at - 1);
}

static const struct lineage_values *values_of(struct arena *arena, const char *text,
                                              enum lineage_equality equality) {
    const struct lineage *lineage = dump_from_text(arena, text)->sections.items[0].lineage;
    return lineage_values(arena, lineage, lineage_expand(arena, lineage), equality);
}

TEST(labels_leaves) {
#define RAND(fields) "(1) (C) CP°rand°2000·SCALAR·INT64·true°" fields "°2°xxx·MATRIX·FP64\n"
    static const char *const rows[][2] = {
        {RAND("5°1000°0.0°1.0°1.0°7°uniform°1.0"), "rand(2,000 x 5, seed=7)"},
        {RAND("5°1000°-1°1°0.1°-1°normal°1.0"),
         "rand(2,000 x 5, min=-1, max=1, sparsity=0.1, pdf=normal)"},
        {RAND("_Var3·SCALAR·INT64·false°1000°0°0°1.0°-1°uniform°1.0"), "zeros(2,000 x ?)"},
        {RAND("5°1000°4.2°4.2°1.0°-1°uniform°1.0"), "matrix(4.2, 2,000 x 5)"},
        {"(1) (C) SPARK°rand°9°5°1000°0°1°1.0°7°scratch°uniform°1.0°xxx·MATRIX·FP64\n",
         "rand(9 x 5, seed=7) on SPARK"},
        {"(1) (C) CP°createvar°pREADxxx°a b°false°MATRIX°csv°-1°3°-1°-1°copy°true°;°true°0.0°\n",
         "read(\"a b\", csv, ? x 3, header=true, sep=;)"},
        {"(1) (C) CP°novel°1°2°xxx·MATRIX·FP64\n", "novel(1, 2)"},
        {"(1) (L) say \"1\"·SCALAR·STRING·true\n", "\"say \\\"1\\\"\""},
        {"(1) (L) X·MATRIX·FP64·false\n", "X"},
    };
    for (size_t at = 0; at < COUNT_OF(rows); at++)
        assert_string_equal(lineage_label(values_of(arena, rows[at][0], EQUAL_TEXT), 0),
                            rows[at][1]);
}

TEST(results_of_one_operation_are_not_one_value) {
    const char *text = ONE "(2) (I) eigen (1)\n(3) (I) eigen (1)\n(4) (I) exp (1)\n"
                           "(5) (I) exp (1)\n(6) (I) list (2) (3) (4) (5)\n";
    const struct lineage_values *values = values_of(arena, text, EQUAL_VALUE);
    assert_int_equal(values->first[2], 2);
    assert_int_equal(values->first[4], 3);
    assert_int_equal(values_of(arena, text, EQUAL_TEXT)->first[2], 1);
}

TEST(patches_of_one_iteration_share_their_items) {
    const struct lineage_values *values =
        values_of(arena,
                  ONE "(20) (D) dedup_u (1)\n(21) (D) dedup_v (1)\n(22) (I) + (20) (21)\n\n"
                      "patch_u\n(5) (C) IN#0\n(6) (I) exp (5)\n(7) (I) sin (6)\n\n"
                      "patch_v\n(5) (C) IN#0\n(6) (I) exp (5)\n(8) (I) cos (6)\n",
                  EQUAL_VALUE);
    static const int64_t ids[] = {1, 6, 20, 21, 22};
    assert_int_equal(values->dag->items.count, COUNT_OF(ids));
    for (size_t at = 0; at < COUNT_OF(ids); at++)
        assert_int_equal(values->dag->items.items[at].id, ids[at]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_each_form),
        cmocka_unit_test(refuses_cycles),
        cmocka_unit_test(sorts_a_deep_chain_that_is_printed_backwards),
        cmocka_unit_test(labels_leaves),
        cmocka_unit_test(results_of_one_operation_are_not_one_value),
        cmocka_unit_test(patches_of_one_iteration_share_their_items),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
