/* What will happen when a plan runs: each operation's and each line's result, place, reason, runs,
 * work and measurements, at any heap. All else asks here and derives nothing, so that no two
 * outputs can disagree. docs/architecture.md explains the model.
 *
 * This is the only header of the model that other folders include. */
#pragma once

#include "model/line_times.h"
#include "model/lines.h"
#include "model/memory.h"
#include "model/work.h"
