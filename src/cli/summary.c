#include "cli/command.h"

static enum status run(struct invocation *invocation) {
    usage_error(invocation, "not built yet");
}

const struct command summary_command = {.name = "summary",
                                        .operands = "FILE...",
                                        .summary = "",
                                        .examples = "",
                                        .formats = ~0U,
                                        .run = run};
