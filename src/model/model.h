/* What will happen when a plan runs: each operation's and each line's result, place, reason, runs,
 * work and measurements, at any heap. All else asks here and derives nothing, so that no two
 * outputs can disagree. docs/architecture.md explains the model.
 *
 * This is the only header of the model that other folders include. */
#pragma once

#include "model/assumptions.h"
#include "model/cluster.h"
#include "model/driver_memory.h"
#include "model/forecast.h"
#include "model/handle.h"
#include "model/heaps.h"
#include "model/like.h"
#include "model/line_times.h"
#include "model/lines.h"
#include "model/mismatch.h"
#include "model/nesting.h"
#include "model/operations.h"
#include "model/parallelism.h"
#include "model/placements.h"
#include "model/program_work.h"
#include "model/repeatable.h"
#include "model/sources.h"
#include "model/stated/dataflow.h"
#include "model/stated/reprints.h"
