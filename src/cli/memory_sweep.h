/* explain memory with a list of heaps or scales. */
#pragma once

#include "cli/command.h"

bool asks_for_sweep(const struct invocation *invocation);
enum status run_sweep(struct invocation *invocation);
