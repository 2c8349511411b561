/* Threads share one dump. `scripts/test --threads` runs this under ThreadSanitizer. */
#include "tests/support/support.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "explain/plan.h"

struct job {
    const explain_dump *dump;
    char *output;
    size_t size;
    bool failed;
};

static void *render(void *data) {
    static const explain_format formats[] = {EXPLAIN_TEXT, EXPLAIN_JSON, EXPLAIN_RAW};
    static pthread_mutex_t graphviz =
        PTHREAD_MUTEX_INITIALIZER; /* it serves one thread at a time */
    struct job *job = data;
    FILE *stream = open_memstream(&job->output, &job->size);
    for (size_t at = 0; at < COUNT_OF(formats); at++)
        job->failed |= explain_render(job->dump, 0, formats[at], stream, NULL) != EXPLAIN_OK;
    pthread_mutex_lock(&graphviz);
    job->failed |= explain_render(job->dump, 0, EXPLAIN_HTML, stream, NULL) != EXPLAIN_OK;
    pthread_mutex_unlock(&graphviz);
    job->failed |= fclose(stream) != 0;
    return NULL;
}

static void assert_shared(const char *text) {
    explain_dump *dump;
    assert_int_equal(explain_read_buffer("test", text, strlen(text), &dump, NULL), EXPLAIN_OK);
    struct job jobs[4];
    pthread_t threads[COUNT_OF(jobs)];
    for (size_t at = 0; at < COUNT_OF(jobs); at++) {
        jobs[at] = (struct job){.dump = dump};
        assert_int_equal(pthread_create(&threads[at], NULL, render, &jobs[at]), 0);
    }
    for (size_t at = 0; at < COUNT_OF(jobs); at++)
        pthread_join(threads[at], NULL);
    for (size_t at = 0; at < COUNT_OF(jobs); at++) {
        assert_false(jobs[at].failed);
        assert_string_equal(jobs[at].output, jobs[0].output);
    }
    for (size_t at = 0; at < COUNT_OF(jobs); at++)
        free(jobs[at].output);
    explain_free(dump);
}

TEST(a_dump_a_compiled_script_and_a_record_can_be_shared) {
    assert_shared(sample_text(arena, "pipeline.small.3.4.runtime.log"));
    assert_shared(sample_text(arena, "pipeline.compiled.3.4.plan"));
    assert_shared(sample_text(arena, "calls.3.4.record"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_dump_a_compiled_script_and_a_record_can_be_shared),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
