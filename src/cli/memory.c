#include "cli/command.h"

static enum status run(struct invocation *invocation) {
    usage_error(invocation, "not built yet");
}

const struct command memory_command = {.name = "memory",
                                       .operands = "FILE...",
                                       .summary = "",
                                       .examples = "",
                                       .formats = ~0U,
                                       .run = run};
