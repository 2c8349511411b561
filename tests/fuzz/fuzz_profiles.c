/* The libFuzzer target for HPCToolkit databases and .dc files; scripts/fuzz builds and runs it. */
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "tests/fuzz/profile_input.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);

static char directory[4096];

static void remove_directory(void) {
    rmdir(directory);
}

static void make_directory(void) {
    const char *parent = getenv("TMPDIR");
    snprintf(directory, sizeof directory, "%s/fuzz-profiles-XXXXXX", parent ? parent : "/tmp");
    if (!mkdtemp(directory)) {
        perror(directory);
        abort();
    }
    atexit(remove_directory);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    if (!*directory)
        make_directory();
    struct outcome outcome = {FAILURE_MEMORY, "out of memory"};
    const char *fault = exercise_profile(directory, bytes, length, &outcome);
    if (fault) {
        fprintf(stderr, "fault: %s\n", fault);
        abort();
    }
    return 0;
}
