#pragma once

#include "base/writer.h"
#include "view/map.h"

void write_map_svg(struct writer *out, const struct outcome_map *map);
