/* A forecast of time in words and as JSON. */
#pragma once

#include "base/json.h"
#include "base/units.h"
#include "model/model.h"
#include "view/document.h"

/* Two digits: "0.4 s", "25 s", "9 min", "1.5 h". */
struct quantity describe_duration(double seconds);

/* "about 9 min (3 to 25)" */
const char *describe_forecast(struct arena *arena, struct model *model);

/* The same in a line, with what it rests on. */
void describe_forecast_basis(struct document *document, struct model *model);

/* Writes the key "forecast". */
void json_put_forecast(struct json *json, struct model *model);
