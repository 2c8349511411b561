#include "cli/command.h"

static enum status run(struct invocation *invocation) {
    usage_error(invocation, "not built yet");
}

const struct command check_command = {.name = "check",
                                      .operands = "FILE...",
                                      .summary = "",
                                      .examples = "",
                                      .formats = ~0U,
                                      .run = run};
