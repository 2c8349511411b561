#include "tests/support/support.h"

#include <string.h>

#include "input/recognize.h"

enum { OTHER = 0, LOG = 1, ELISION = 2, FENCE = 4, TITLE = 8 };

static struct row {
    const char *text;
    int kind;
} rows[] = {
    {"26/03/04 10:11:12 INFO BlockManager: started", LOG},
    {"2026-03-04 10:11:12,345 WARN [main] org.apache.hadoop.Foo: slow", LOG},
    {"10:11:12.345 [pool-1-thread-2] DEBUG o.a.s.Bar - done", LOG},
    {"worker-1  | 26/03/04 10:11:12 ERROR Executor: lost", LOG},
    {"[main] INFO org.apache.Foo - started", LOG},
    {"[WARNING] Tests are skipped", LOG},
    {"INFO  org.apache.Foo - started", LOG},
    {"WARN TaskSetManager: Stage 3 contains a task of very large size", LOG},
    {"WARNING: Using incubator modules: jdk.incubator.vector", LOG},
    {"SLF4J: Class path contains multiple SLF4J bindings.", LOG},
    {"[0.012s][info][gc] Using G1", LOG},
    {"12.345: [GC (Allocation Failure) 33280K->4K(125952K), 0.01 secs]", LOG},
    {"Caused by: java.io.IOException: closed", LOG},
    {"\tat a.b.C.run(C.java:12)", LOG},
    {"\t... 3 more", LOG},
    {"  at most (two)", OTHER},
    {"------CP print 10:11:12 INFO x.SCALAR.STRING.true", OTHER},
    {"      DMLRuntimeException -- ERROR: Runtime error in program block", OTHER},
    {"INFO about the model", OTHER},
    {"...", ELISION},
    {"------ [...]", ELISION},
    {"  … ", ELISION},
    {"... (300 more lines)", ELISION},
    {"<snip>", ELISION},
    {"...done.SCALAR.STRING.true _Var1.SCALAR.STRING", OTHER},
    {"------(12) TRead skipped (3)", OTHER},
    {"--------.defaultNS::fit", OTHER},
    {"--------../lib/a.dml::fit", OTHER},
    {"----------------", OTHER},
    {"```text", FENCE},
    {"{noformat}", FENCE},
    {"# EXPLAIN (RUNTIME):", TITLE},
    {"16/05/31 14:57:02 INFO api.DMLScript: EXPLAIN (HOPS):", TITLE},
    {"ANTLR Tool version 4.5.3 does not match 4.7SystemDS Statistics:", TITLE},
    {"EXPLAIN RECOMPILE ", TITLE},
    {"CPLAN: SPOOF CELLWISE", TITLE},
    {"An Error Occured : ", TITLE},
    {" EXPLAIN OPT TREE (type=HOPS, size=18)", OTHER},
    {"------CP print SystemDS Statistics:.SCALAR.STRING.true", OTHER},
    {"", OTHER},
};

static void check_row(void **state) {
    const struct row *row = *state;
    struct line line = {row->text, (uint32_t)strlen(row->text), 1};
    assert_int_equal(is_log_line(&line) * LOG + is_elision(&line) * ELISION +
                         is_fence(&line) * FENCE + is_section_title(&line) * TITLE,
                     row->kind);
}

int main(void) {
    struct CMUnitTest tests[COUNT_OF(rows)];
    for (size_t at = 0; at < COUNT_OF(rows); at++)
        tests[at] = (struct CMUnitTest){rows[at].text, check_row, .initial_state = &rows[at]};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
