/* The public functions. This program's allocator is wrapped, so that it can be made to fail. */
#include "tests/support/support.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "base/writer.h"
#include "explain/plan.h"
#include "ir/plan.h"

static long allocations_left = -1; /* none fails while it is negative */

static bool may_allocate(void) {
    return allocations_left < 0 || allocations_left-- > 0;
}

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker's --wrap chooses these names. */
void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *memory, size_t size);

void *__wrap_malloc(size_t size) {
    return may_allocate() ? __real_malloc(size) : NULL;
}

void *__wrap_calloc(size_t count, size_t size) {
    return may_allocate() ? __real_calloc(count, size) : NULL;
}

void *__wrap_realloc(void *memory, size_t size) {
    return may_allocate() ? __real_realloc(memory, size) : NULL;
}
/* NOLINTEND(bugprone-reserved-identifier) */

static void release_dump(void *dump) {
    explain_free(dump);
}

static explain_dump *read_text(struct arena *arena, const char *text) {
    explain_dump *dump;
    assert_int_equal(explain_read_buffer("test", text, strlen(text), &dump, NULL), EXPLAIN_OK);
    arena_on_destroy(arena, release_dump, dump);
    return dump;
}

TEST(sections_and_counts_are_listed) {
    const explain_dump *dump = read_text(arena, sample_text(arena, "crash.small.3.4.runtime.log"));
    assert_int_equal(explain_section_count(dump), 3);
    assert_string_equal(explain_section_kind(dump, 2), "error");
    assert_int_equal(explain_section_line(dump, 2), 85);
    assert_null(explain_section_kind(dump, 3));
    assert_int_equal(explain_count(dump, 0, EXPLAIN_DISTRIBUTED), 5);
    assert_int_equal(explain_count(dump, 1, EXPLAIN_LOCAL), -1);
    assert_int_equal(explain_warning_count(dump), 0);
}

TEST(warnings_have_their_line) {
    const explain_dump *dump = read_text(arena, "notes\n--------CP rmvar X\n");
    size_t line;
    assert_contains(explain_warning(dump, 0, &line), "fragment");
    assert_int_equal(line, 2);
    assert_true(explain_section_truncated(dump, 0));
    assert_null(explain_warning(dump, 1, NULL));
}

TEST(failures_come_with_a_status_and_a_message) {
    explain_dump *none;
    explain_error error;
    explain_hash hash;
    assert_int_equal(explain_read_file("/no/such/plan", &none, &error), EXPLAIN_BAD_INPUT);
    assert_contains(error.message, "/no/such/plan: cannot read");
    assert_int_equal(explain_read_buffer("empty", NULL, 0, &none, &error), EXPLAIN_BAD_INPUT);
    assert_null(none);
    const explain_dump *dump = read_text(arena, sample_text(arena, "crash.small.3.4.runtime.log"));
    assert_int_equal(explain_fingerprint(dump, 1, &hash, &error), EXPLAIN_BAD_ARGUMENT);
    assert_contains(error.message, "is not a plan");
    FILE *full = fopen("/dev/full", "w");
    assert_int_equal(explain_render(dump, 0, EXPLAIN_TEXT, full, NULL), EXPLAIN_WRITE_FAILED);
    fclose(full);
}

struct search {
    explain_node found;
    char text[64];
    size_t visits_after;
};

static bool stop_at_looped_spark(const explain_node *node, void *context) {
    struct search *search = context;
    search->visits_after += search->found.line != 0;
    if (!node->loop_depth || strcmp(node->exec, "SPARK") != 0)
        return true;
    search->found = *node;
    snprintf(search->text, sizeof search->text, "%s", node->text);
    return false;
}

TEST(a_walk_stops_when_asked) {
    const explain_dump *dump =
        read_text(arena, sample_text(arena, "ridge-regressed.large.3.4.runtime.txt"));
    struct search search = {0};
    assert_int_equal(explain_walk(dump, 0, stop_at_looped_spark, &search, NULL), EXPLAIN_OK);
    assert_string_equal(search.text, "%22 = max(X, %21)");
    assert_true(search.found.line == 72 && search.found.depth == 3 && search.found.rows == 200000);
    assert_int_equal(search.visits_after, 0);
}

struct job {
    const char *text;
    explain_format last_format;
    explain_status status;
    char *output;
    size_t length;
};

/* Reads the text and writes its first section in each format. */
static void *read_and_render(void *argument) {
    struct job *job = argument;
    explain_dump *dump;
    explain_hash hash;
    FILE *stream = open_memstream(&job->output, &job->length);
    job->status = explain_read_buffer("test", job->text, strlen(job->text), &dump, NULL);
    if (job->status == EXPLAIN_OK)
        job->status = explain_fingerprint(dump, 0, &hash, NULL);
    for (int format = 0; format <= (int)job->last_format && job->status == EXPLAIN_OK; format++)
        job->status = explain_render(dump, 0, (explain_format)format, stream, NULL);
    fclose(stream);
    explain_free(dump);
    return NULL;
}

TEST(every_format_is_rendered) {
    struct job job = {sample_text(arena, "ridge.large.3.4.hops.txt"), .last_format = EXPLAIN_HTML};
    read_and_render(&job);
    arena_on_destroy(arena, free, job.output);
    assert_int_equal(job.status, EXPLAIN_OK);
    const char *const marks[] = {"Hop plan", "\"schema\": 1", "```mermaid", "# EXPLAIN (HOPS)",
                                 "digraph",  "<svg",          "</html>"};
    for (size_t at = 0; at < COUNT_OF(marks); at++)
        assert_contains(job.output, marks[at]);
}

TEST(any_allocation_may_fail) {
    const char *text = sample_text(arena, "crash.small.3.4.runtime.log");
    long failures = 0;
    for (explain_status status = EXPLAIN_NO_MEMORY; status == EXPLAIN_NO_MEMORY; failures++) {
        struct job job = {text, .last_format = EXPLAIN_RAW};
        allocations_left = failures;
        read_and_render(&job);
        bool none_failed = allocations_left >= 0;
        allocations_left = -1;
        free(job.output);
        status = job.status;
        assert_int_equal(status, none_failed ? EXPLAIN_OK : EXPLAIN_NO_MEMORY);
    }
    assert_true(failures > 50);
}

TEST(threads_get_the_same_answer) {
    struct job jobs[4];
    pthread_t threads[COUNT_OF(jobs)];
    for (size_t at = 0; at < COUNT_OF(jobs); at++) {
        jobs[at] = (struct job){sample_text(arena, "pipeline.small.3.4.runtime.log"),
                                .last_format = EXPLAIN_RAW};
        assert_int_equal(pthread_create(&threads[at], NULL, read_and_render, &jobs[at]), 0);
    }
    for (size_t at = 0; at < COUNT_OF(jobs); at++) {
        pthread_join(threads[at], NULL);
        arena_on_destroy(arena, free, jobs[at].output);
        assert_int_equal(jobs[at].status, EXPLAIN_OK);
        assert_string_equal(jobs[at].output, jobs[0].output);
    }
}

TEST(null_arguments_are_a_status) {
    explain_dump *dump = read_text(arena, "--------CP rmvar X\n"), *other = dump;
    explain_error error;
    explain_hash hash;
    assert_int_equal(explain_render(dump, 0, EXPLAIN_TEXT, NULL, &error), EXPLAIN_BAD_ARGUMENT);
    assert_contains(error.message, "`stream` is NULL");
    const explain_status statuses[] = {
        explain_read_file(NULL, &other, NULL),
        explain_read_file("plan.txt", NULL, NULL),
        explain_read_buffer("test", NULL, 3, &other, NULL),
        explain_read_buffer("test", "abc", 3, NULL, NULL),
        explain_fingerprint(NULL, 0, &hash, NULL),
        explain_fingerprint(dump, 0, NULL, NULL),
        explain_walk(NULL, 0, stop_at_looped_spark, NULL, NULL),
        explain_walk(dump, 0, NULL, NULL, NULL),
        explain_render(NULL, 0, EXPLAIN_TEXT, stdout, NULL),
    };
    for (size_t at = 0; at < COUNT_OF(statuses); at++)
        assert_int_equal(statuses[at], EXPLAIN_BAD_ARGUMENT);
    assert_null(other);
    assert_int_equal(explain_section_count(NULL) + explain_warning_count(NULL), 0);
    assert_int_equal(explain_section_line(NULL, 0), 0);
    assert_int_equal(explain_count(NULL, 0, EXPLAIN_LOCAL), -1);
    assert_false(explain_section_truncated(NULL, 0));
    assert_null(explain_section_kind(NULL, 0));
    assert_null(explain_warning(NULL, 0, NULL));
}

static const char *deepest_plan(struct arena *arena, const char *block, const char *operation) {
    struct writer *out = writer_to_memory(arena);
    write_text(out, "# Memory Budget local/remote = 717MB/?MB/?MB/?MB\nPROGRAM\n--MAIN PROGRAM\n");
    for (size_t depth = 0; depth <= MAX_NESTING; depth++) {
        write_repeated(out, '-', 2 * depth + 4);
        write_format(out, "%s (lines %zu-9999)\n", depth < MAX_NESTING ? block : "GENERIC",
                     depth + 1);
    }
    write_repeated(out, '-', 2 * (size_t)MAX_NESTING + 6);
    write_format(out, "%s\n\n", operation);
    return writer_text(out);
}

TEST(the_deepest_plan_fits_a_small_stack) {
#ifdef __SANITIZE_ADDRESS__
    const size_t stack = (size_t)4 << 20; /* it pads every frame */
#else
    const size_t stack = (size_t)512 << 10;
#endif
    const char *plans[] = {
        deepest_plan(arena, "IF", "SPARK r' X.MATRIX.FP64 Y.MATRIX.FP64"),
        deepest_plan(arena, "PARFOR",
                     "(1) dg(rand) [90000,9000,1000,-1] [0,0,6180 -> 6180MB], SPARK")};
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    assert_int_equal(pthread_attr_setstacksize(&attributes, stack), 0);
    for (size_t at = 0; at < COUNT_OF(plans); at++) {
        struct job job = {plans[at], .last_format = EXPLAIN_HTML};
        pthread_t thread;
        assert_int_equal(pthread_create(&thread, &attributes, read_and_render, &job), 0);
        pthread_join(thread, NULL);
        free(job.output);
        assert_int_equal(job.status, EXPLAIN_OK);
    }
    pthread_attr_destroy(&attributes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sections_and_counts_are_listed),
        cmocka_unit_test(warnings_have_their_line),
        cmocka_unit_test(failures_come_with_a_status_and_a_message),
        cmocka_unit_test(a_walk_stops_when_asked),
        cmocka_unit_test(every_format_is_rendered),
        cmocka_unit_test(any_allocation_may_fail),
        cmocka_unit_test(null_arguments_are_a_status),
        cmocka_unit_test(the_deepest_plan_fits_a_small_stack),
        cmocka_unit_test(threads_get_the_same_answer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
