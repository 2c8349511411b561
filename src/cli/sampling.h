/* --sample: a run on some of the rows, and what it forecasts for all of them. */
#pragma once

#include "cli/record_output.h"

/* Compiles the script for its real data into `*whole`, and samples that data. NULL without
 * --sample. */
const struct sample *cli_sample(struct invocation *invocation, const struct compilation *script,
                                struct dump **whole);

/* Answers with the forecast, after a run on the sample that finished. */
void write_forecast(struct invocation *invocation, const struct compilation *script,
                    struct dump *whole, const struct run_profile *profile,
                    const struct view_options *options);
