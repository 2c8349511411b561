#include "ir/error_report.h"
#include "tests/support/support.h"

#define JAVA_TRACE                                                                                 \
    "Exception in thread \"main\" org.apache.sysds.api.DMLException: wrapped\n"                    \
    "\tat org.apache.sysds.api.DMLScript.main(DMLScript.java:204)\n"                               \
    "Caused by: java.lang.OutOfMemoryError: Java heap space\n"                                     \
    "\tat java.base/java.util.Arrays.copyOf(Arrays.java:3537)\n"                                   \
    "\t... 12 more\n"

static const struct section *section_of(struct arena *arena, const char *text) {
    const struct section *section =
        dump_first(dump_from_text(arena, text), SECTION_BIT(SECTION_ERROR));
    assert_non_null(section);
    return section;
}

static const struct error_report *report_of(struct arena *arena, const char *text) {
    return section_of(arena, text)->error;
}

TEST(the_instruction_and_its_blocks_are_found) {
    const struct error_report *error =
        report_of(arena, sample_text(arena, "crash.small.3.4.runtime.log"));
    assert_int_equal(error->causes.count, 4);
    assert_string_equal(error_cause_text(arena, error),
                        "Dimensions do not match for matrix multiplication (971!=2000).");
    assert_int_equal(error->blocks.count, 2);
    assert_string_equal(error->blocks.items[0].kind, "for");
    assert_int_equal(error->blocks.items[1].first_line, 4);
    assert_int_equal(error->blocks.items[1].last_line, 6);
    assert_int_equal(error->instruction.line, 88);
    assert_string_equal(error->instruction.opcode, "ba+*");
    assert_int_equal(error->instruction.operands.count, 4);
    assert_string_equal(error->instruction.operands.items[1].text, "y");
    assert_string_equal(error->instruction.operands.items[1].data_type, "MATRIX");
}

TEST(separators_may_have_become_question_marks) {
    const struct error_report *error =
        report_of(arena, "An Error Occurred : \n  DMLRuntimeException -- error executing function "
                         ".defaultNS::fit\n  DMLRuntimeException -- Error evaluating instruction: "
                         "CP?*?X?MATRIX?FP64?2.5?SCALAR?FP64?true?_mVar3?MATRIX?FP64\n");
    assert_string_equal(error->function, ".defaultNS::fit");
    assert_int_equal(error->instruction.operands.count, 3);
    assert_string_equal(error->instruction.operands.items[1].text, "2.5");
    assert_true(error->instruction.operands.items[1].is_literal);
}

TEST(a_message_may_span_lines_and_imitate_a_cause) {
    const struct error_report *error = report_of(
        arena,
        "An Error Occurred : \n DMLScriptException -- bad input:  \nsum -- too large\n\nbye\n");
    assert_int_equal(error->causes.count, 1);
    assert_string_equal(error_cause_text(arena, error), "bad input: sum -- too large");
}

TEST(a_double_spaced_paste_keeps_its_whole_message) {
    const struct error_report *error = report_of(
        arena, "An Error Occurred : \n\n ParseException -- \n\nline 2\n\nline 4\n\n\n\nbye\n");
    assert_string_equal(error_cause_text(arena, error), "line 2 line 4");
}

TEST(a_trace_inside_a_message_does_not_end_the_chain) {
    struct writer *text = writer_to_memory(arena);
    write_text(text, "An Error Occurred : \n  SparkException -- Job aborted: lost task\n");
    for (int frame = 0; frame < 40; frame++)
        write_text(text, "\tat org.apache.spark.Task.run(Task.scala:1)\n");
    write_text(text, "\nDriver stacktrace:\n  IOException -- disk is full\n");
    assert_string_equal(error_cause_text(arena, report_of(arena, writer_text(text))),
                        "disk is full");
}

TEST(a_java_trace_is_a_chain_of_causes) {
    const struct section *section = section_of(arena, JAVA_TRACE "next job\n");
    assert_int_equal(section->last_line, 5);
    assert_string_equal(section->error->thread, "main");
    assert_string_equal(error_cause_text(arena, section->error),
                        "OutOfMemoryError: Java heap space");
    struct writer *out = writer_to_memory(arena);
    write_raw_error_report(out, section->error);
    assert_string_equal(writer_text(out), JAVA_TRACE "\n");
}

TEST(a_parse_error_comes_from_the_compiler) {
    const struct error_report *error =
        report_of(arena, sample_text(arena, "syntax.small.2.0.runtime.log"));
    assert_true(error_is_from_compiler(error));
    assert_contains(error_last_cause(error)->message, "#3 dml/syntax.dml [line 4:0]");
}

TEST(a_title_alone_is_truncated) {
    const struct section *section = section_of(arena, "An Error Occurred : \n");
    assert_true(section->truncated);
    assert_null(error_last_cause(section->error));
}

#define PLAN "# EXPLAIN (RUNTIME):\nPROGRAM\n--MAIN PROGRAM\n----GENERIC (lines 1-1)\n"
#define STATISTICS "SystemDS Statistics:\nTotal execution time:\t0.4 sec.\n"
#define WARNING "26/01/02 03:04:05 WARN io.Reader: trying again\n"
#define LOGGED_ERROR "26/01/02 03:04:05 ERROR yarn.ApplicationMaster: User class threw exception: "
#define OURS "\tat org.apache.sysds.runtime.io.Reader.read(Reader.java:7)\n"
#define THEIRS "\tat com.example.Job.main(Job.java:3)\n"
#define CAUGHT "java.io.IOException: slow disk\n" OURS
#define THROWN(margin)                                                                             \
    margin "org.apache.sysds.api.mlcontext.MLContextException: Exception when executing\n" margin  \
        THEIRS margin "Caused by: org.apache.sysds.runtime.DMLScriptException: bad\n" margin       \
           "input\n" margin OURS

TEST(a_trace_without_a_title_is_the_failure_unless_the_run_outlives_it) {
    static const struct {
        const char *log, *causes;
    } logs[] = {
        {THROWN(""), "bad input;"},
        {PLAN THROWN(""), "bad input;"},
        {PLAN "\n" STATISTICS THROWN(""), "bad input;"},
        {PLAN "\n" THROWN("") STATISTICS, "bad input;"},
        {PLAN "\n" STATISTICS "\n" WARNING THROWN(""), "bad input;"},
        {PLAN "\n" STATISTICS "\n" LOGGED_ERROR THROWN(""), "bad input;"},
        {STATISTICS "\n" THROWN("E       "), "bad input;"},
        {THROWN("2026-01-02T03:04:05Z stderr F "), "bad input;"},
        {"py4j.protocol.Py4JJavaError: An error occurred while calling o1.execute.\n: " THROWN(
             "") "RuntimeError:\n\n: " THROWN(""),
         "bad input;"},
        {STATISTICS "\n" THROWN("") STATISTICS "\n" THROWN(""), "bad input;bad input;"},
        {"Caused by: org.apache.sysml.runtime.DMLRuntimeException: no file\n", "no file;"},
        {STATISTICS "\n" CAUGHT, "IOException: slow disk;"},
        {"An Error Occurred : \n IOException -- slow disk\n\n" CAUGHT, "slow disk;"},
        {"An Error Occurred : \n SparkException -- lost task\n" OURS "\nDriver:\n", "lost task;"},
        {"Exception in thread \"main\" java.lang.OutOfMemoryError: Java heap space\n",
         "OutOfMemoryError: Java heap space;"},
        {PLAN "\n" CAUGHT STATISTICS, ""},
        {PLAN "\n" WARNING THROWN("") STATISTICS, ""},
        {PLAN "\n" STATISTICS "\n" WARNING CAUGHT, ""},
        {STATISTICS "\nException in thread \"main\" java.lang.IllegalStateException: no\n" THEIRS,
         ""},
        {STATISTICS
         "\njava.lang.AssertionError: 1 != 2\n\tat org.apache.sysds.test.A.b(A.java:1)\n",
         ""},
    };
    for (size_t at = 0; at < COUNT_OF(logs); at++) {
        struct writer *causes = writer_to_memory(arena);
        const struct dump *dump = dump_from_text(arena, logs[at].log);
        VEC_EACH (section, dump->sections)
            if (section->kind == SECTION_ERROR)
                write_format(causes, "%s;", error_cause_text(arena, section->error));
        assert_string_equal(arena_format(arena, "%zu %s", at, writer_text(causes)),
                            arena_format(arena, "%zu %s", at, logs[at].causes));
        assert_int_equal(dump->diagnostics.warnings.count, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_trace_without_a_title_is_the_failure_unless_the_run_outlives_it),
        cmocka_unit_test(the_instruction_and_its_blocks_are_found),
        cmocka_unit_test(separators_may_have_become_question_marks),
        cmocka_unit_test(a_message_may_span_lines_and_imitate_a_cause),
        cmocka_unit_test(a_double_spaced_paste_keeps_its_whole_message),
        cmocka_unit_test(a_trace_inside_a_message_does_not_end_the_chain),
        cmocka_unit_test(a_java_trace_is_a_chain_of_causes),
        cmocka_unit_test(a_parse_error_comes_from_the_compiler),
        cmocka_unit_test(a_title_alone_is_truncated),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
