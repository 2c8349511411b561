/* What all other folders build on. Each of their headers leads here, so no file names a part.
 * Only hash.h stays apart, since it compiles all of xxHash. */
#pragma once

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "base/diagnostics.h"
#include "base/files.h"
#include "base/json.h"
#include "base/map.h"
#include "base/scan.h"
#include "base/symbols.h"
#include "base/units.h"
