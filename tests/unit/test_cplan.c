#include "tests/support/support.h"

#include "ir/cplan.h"
#include "render/render.h"
#include "view/section_view.h"

#define RULE "----------------------------------------\n"
#define HEAD                                                                                       \
    RULE "CPLAN: SPOOF MULTIAGG [aggOps=[+, max]]\n--inputs: [a, b[0]]\n" RULE                     \
         "--(1) data(a, hopid=115)\n--(2) data(-1.5, hopid=7)\n"
#define TAIL "--(3) b(vmi) (1,2)\n--(4) ^2 (3)\n--(5) b(/) (4,3)\n"

static const char *raw_of(struct arena *arena, const struct cplan *cplan) {
    struct writer *out = writer_to_memory(arena);
    cplan_write_raw(out, cplan);
    return writer_text(out);
}

TEST(reads_a_plan_without_its_log_lines) {
    const struct dump *dump = dump_from_text(arena, HEAD TAIL RULE HEAD TAIL RULE);
    const struct cplan *cplan = dump->sections.items[1].cplan;
    assert_int_equal(dump->sections.count, 2);
    assert_int_equal(dump->diagnostics.warnings.count, 0);
    assert_string_equal(cplan_property(cplan, "aggOps"), "[+, max]");
    assert_string_equal(cplan->parameters.items[1], "b[0]");
    assert_string_equal(raw_of(arena, cplan), HEAD TAIL RULE);
    struct writer *out = writer_to_memory(arena);
    cplan_view.describe(text_document(arena, out, false), &dump->sections.items[1],
                        &(struct view_options){0});
    assert_contains(writer_text(out), "output = ^2(a - -1.5) / (a - -1.5)\n");
}

TEST(takes_the_class_and_the_line_from_the_log) {
    const struct dump *dump = dump_from_text(arena, sample_text(arena, "fused.3.4.hops.log"));
    const struct cplan *cplan = dump->sections.items[1].cplan;
    const struct section *again = dump_from_text(arena, raw_of(arena, cplan))->sections.items;
    assert_string_equal(cplan_view.headline(arena, again),
                        "Code-generation plan TMP7: 9 nodes, for hop 113 on line 7");
    assert_string_equal(raw_of(arena, again->cplan), raw_of(arena, cplan));
}

TEST(a_double_spaced_paste_keeps_the_class_and_the_line) {
    struct writer *spaced = writer_to_memory(arena);
    for (const char *text = sample_text(arena, "fused.3.4.hops.log"); *text; text++)
        write_repeated(spaced, *text, *text == '\n' ? 2 : 1);
    assert_string_equal(
        cplan_view.headline(arena, dump_from_text(arena, writer_text(spaced))->sections.items),
        "Code-generation plan TMP1: 3 nodes, for hop 112 on line 7");
}

static void assert_warns(struct arena *arena, const char *text, const char *warning, bool cut) {
    const struct dump *dump = dump_from_text(arena, text);
    assert_int_equal(dump->diagnostics.warnings.count, 1);
    assert_contains(dump->diagnostics.warnings.items[0].message, warning);
    assert_int_equal(dump->sections.items[0].truncated, cut);
    assert_string_equal(raw_of(arena, dump->sections.items[0].cplan), text);
}

TEST(warns_and_keeps_what_is_wrong) {
    assert_warns(arena, HEAD TAIL, "cut short", true);
    assert_warns(arena, HEAD "--(8) b(+) (1,\n" TAIL RULE, "cannot read", false);
    assert_warns(arena, HEAD "--(3) b(+) (1,3)\n" RULE, "input (3) is no earlier node", false);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_a_plan_without_its_log_lines),
        cmocka_unit_test(takes_the_class_and_the_line_from_the_log),
        cmocka_unit_test(a_double_spaced_paste_keeps_the_class_and_the_line),
        cmocka_unit_test(warns_and_keeps_what_is_wrong),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
