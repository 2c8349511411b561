/* explain memory with lists of sizes, arguments or machines. */
#pragma once

#include "cli/option_lists.h"

/* The options that take lists, in the order of enum sweep_kind. */
#define SWEPT_OPTIONS "scale arg executor-memory executor-cores cores num-executors heap"

enum status run_sweep(struct invocation *invocation, option_lists lists);
