#include "tests/support/support.h"

#include "base/writer.h"
#include "model/model.h"
#include "session/parts.h"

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
    struct model *model = model_create(arena, plan);
    struct dump *dump = dump_create(arena, "plan");
    dump_add(dump, (struct section){SECTION_RUNTIME, .plan = plan});
    match_script(dump, &file, 1);
    struct writer *out = writer_to_memory(arena);
    for (uint32_t block = 0; block < model->plan->blocks.count; block++) {
        struct location location = source_of_block(model, block);
        if (location.first)
            write_format(out, "%u-%u ", location.first, location.last);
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

TEST(a_line_tells_its_code_from_its_comments_and_strings) {
    const struct dml_file *dml = read_dml_file(
        arena, "f = function() {\n  x = lib::g(\"h()\") # k()\n}\n/* y\n = 1 */\nz = 2\n");
    assert_true(dml_line_calls(dml, 2, "g"));
    assert_false(dml_line_calls(dml, 2, "h") || dml_line_calls(dml, 2, "k") ||
                 dml_line_calls(dml, 1, "g"));
    assert_true(dml_line_has(dml, 2, "x") && !dml_line_has(dml, 4, "y"));
    assert_true(dml_line_has_code(dml, 6) && !dml_line_has_code(dml, 5) &&
                !dml_line_has_code(dml, 9));
    assert_string_equal(dml_function_at(dml, 3)->name, "f");
    assert_null(dml_function_at(dml, 4));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lines_that_agree_are_shown),
        cmocka_unit_test(an_edited_script_is_not_shown),
        cmocka_unit_test(comments_and_strings_are_no_evidence),
        cmocka_unit_test(a_function_must_be_defined_in_the_script),
        cmocka_unit_test(a_line_tells_its_code_from_its_comments_and_strings),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
