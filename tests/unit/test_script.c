#include "tests/support/support.h"

#include "analysis/facts.h"
#include "analysis/script/matching.h"
#include "base/writer.h"

static struct script_file file_of(struct arena *arena, const char *text) {
    struct script_file file = {"script.dml"};
    for (const char *at = text; *at; at = strchr(at, '\n') + 1)
        VEC_PUSH(arena, file.lines, arena_copy(arena, at, strcspn(at, "\n")));
    return file;
}

/* For each block its lines, or "-". */
static const char *shown(struct arena *arena, const char *source, const char *plan_text) {
    struct script_file file = file_of(arena, source);
    struct plan *plan = plan_from_text(arena, plan_text);
    struct dump *dump = dump_create(arena, "plan");
    dump_add(dump, (struct section){SECTION_RUNTIME, .plan = plan});
    match_script(dump, &file, 1);
    struct writer *out = writer_to_memory(arena);
    for (uint32_t block = 0; block < plan->blocks.count; block++) {
        struct place place = source_of_block(plan, block);
        if (place.first)
            write_format(out, "%u-%u ", place.first, place.last);
        else
            write_text(out, "- ");
    }
    return writer_text(out);
}

#define HEAD "# EXPLAIN (RUNTIME):\nPROGRAM\n"
#define SETS(indent, name)                                                                         \
    indent "CP exp X.MATRIX.FP64 _mVar1.MATRIX.FP64\n" indent "CP mvvar _mVar1 " name "\n"
#define LOOP                                                                                       \
    HEAD "--MAIN PROGRAM\n----GENERIC (lines 1-1)\n" SETS(                                         \
        "------", "A") "----WHILE (lines 2-4)\n------GENERIC (lines 3-3)\n" SETS("--------",       \
                                                                                 "B") "\n"

TEST(lines_that_agree_are_shown) {
    assert_string_equal(shown(arena, "A = exp(X)\nwhile (go) {\n  B = exp(X)\n}\n", LOOP),
                        "1-1 2-4 3-3 ");
}

TEST(an_edited_script_is_not_shown) {
    assert_string_equal(shown(arena, "A = exp(X)\n\nwhile (go) { B = exp(X)\n}\n", LOOP), "- - - ");
    assert_string_equal(shown(arena, "A = exp(X)\n", LOOP), "- - - ");
}

TEST(comments_and_strings_are_no_evidence) {
    assert_string_equal(shown(arena, "C = exp(X) # A\nwhile (go) {\n  C = f(X, \"B\")\n}\n", LOOP),
                        "- 2-4 - ");
}

#define FUNCTION(key)                                                                              \
    HEAD "--FUNCTIONS\n----FUNCTION " key " [recompile=false]\n------GENERIC (lines 2-2)\n" SETS(  \
        "--------", "A") "--MAIN PROGRAM\n\n"

TEST(a_function_must_be_defined_in_the_script) {
    const char *script =
        "f = function(matrix[double] X) return (matrix[double] A) {\n  A = exp(X)\n}\n";
    assert_string_equal(shown(arena, script, FUNCTION(".defaultNS::f")), "2-2 ");
    assert_string_equal(shown(arena, script, FUNCTION(".builtinNS::m_lm")), "- ");
    assert_string_equal(shown(arena, script, FUNCTION("lib/other.dml::f")), "- ");
}

TEST(assigned_variables_are_found) {
    struct script_file file =
        file_of(arena, "[A, b] = f(X=1); C[i, j == 2] <- \"d = 1\"; if (e == 1) g += 2 # h = 3\n");
    struct file_outline outline = outline_of(arena, &file);
    string_vec names = line_targets(arena, &outline, 1);
    const char *wanted[] = {"A", "b", "C", "g"};
    assert_int_equal(names.count, COUNT_OF(wanted));
    for (uint32_t at = 0; at < names.count; at++)
        assert_string_equal(names.items[at], wanted[at]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lines_that_agree_are_shown),
        cmocka_unit_test(an_edited_script_is_not_shown),
        cmocka_unit_test(comments_and_strings_are_no_evidence),
        cmocka_unit_test(a_function_must_be_defined_in_the_script),
        cmocka_unit_test(assigned_variables_are_found),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
