/* The text that follows the plans of a joined script, and makes them a Python program's. */
#pragma once

#include "session/python_joined_script.h"
#include "session/python_summed_run.h"

/* The last entries of the script section, with its end. `compiled` is the joined script. */
void write_python_entries(struct writer *out, const struct journal *journal,
                          const struct joined_script *joined, const struct script_info *compiled);

/* The section of measurements. */
void write_summed_run(struct writer *out, const struct summed_run *run,
                      const struct script_info *compiled);
