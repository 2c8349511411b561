/* What the command line does otherwise for a Python program and for its record. */
#pragma once

#include "cli/command.h"
#include "session/python.h"

/* Refuses a program to all but analyze, and the options that mean nothing to the Python API. */
void check_python_use(const struct invocation *invocation);

/* Whether it is a program's record, and an option asks for other data or another machine. */
bool compiles_record_again(const struct invocation *invocation, const char *path);

/* `run` has the program's path and settings in place of a script's. */
struct dump *cli_run_python(struct invocation *invocation, const struct script_run *run);
