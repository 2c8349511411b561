/* The libFuzzer target; scripts/fuzz builds and runs it. */
#include <stdio.h>
#include <stdlib.h>

#include "tests/fuzz/exercise.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    struct outcome outcome = {FAILURE_MEMORY, "out of memory"};
    const char *fault = exercise(bytes, length, &outcome);
    if (fault) {
        fprintf(stderr, "fault: %s\n", fault);
        abort();
    }
    return 0;
}
