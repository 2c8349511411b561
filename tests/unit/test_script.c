#include "tests/support/support.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/writer.h"
#include "view/plan/script.h"

static struct script *script_of(struct arena *arena, const char *text) {
    const char *directory = getenv("TMPDIR");
    char *path = arena_format(arena, "%s/script-XXXXXX", directory ? directory : "/tmp");
    int file = mkstemp(path);
    assert_int_equal(write(file, text, strlen(text)), strlen(text));
    close(file);
    struct script *script = script_read(arena, path);
    unlink(path);
    return script;
}

/* For each block its lines, or "-". */
static const char *shown(struct arena *arena, const char *script_text, const char *plan_text) {
    struct script *script = script_of(arena, script_text);
    struct plan *plan = plan_from_text(arena, plan_text);
    struct writer *out = writer_to_memory(arena);
    for (uint32_t block = 0, first, last; block < plan->blocks.count; block++)
        if (script_lines_of(script, plan, block, &first, &last))
            write_format(out, "%u-%u ", first, last);
        else
            write_text(out, "- ");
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
                        "1-1 2-2 3-3 ");
}

TEST(an_edited_script_is_not_shown) {
    assert_string_equal(shown(arena, "A = exp(X)\n\nwhile (go) { B = exp(X)\n}\n", LOOP), "- - - ");
    assert_string_equal(shown(arena, "A = exp(X)\n", LOOP), "- - - ");
}

TEST(comments_and_strings_are_no_evidence) {
    assert_string_equal(shown(arena, "C = exp(X) # A\nwhile (go) {\n  C = f(X, \"B\")\n}\n", LOOP),
                        "- 2-2 - ");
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

TEST(windows_line_ends_and_marks_are_dropped) {
    struct script *script = script_of(arena, "\xef\xbb\xbfx = 1\r\n\ty = 2");
    assert_string_equal(script_line(script, 1), "x = 1");
    assert_string_equal(script_line(script, 2), "    y = 2");
    assert_string_equal(script_line(script, 3), "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lines_that_agree_are_shown),
        cmocka_unit_test(an_edited_script_is_not_shown),
        cmocka_unit_test(comments_and_strings_are_no_evidence),
        cmocka_unit_test(a_function_must_be_defined_in_the_script),
        cmocka_unit_test(windows_line_ends_and_marks_are_dropped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
