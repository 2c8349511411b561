/* Why a change adds or saves work, and how much, in words. */
#pragma once

#include "analysis/diff/diff.h"
#include "base/json.h"
#include "judge/check/outcome.h"
#include "model/model.h"

/* For a change with a `growth`: "runs 3,900 times, was 1", "its work 0.12 → 470 core-s (x 3,900)".
 */
string_vec describe_growth(struct arena *arena, const struct plan_diff *diff,
                           const struct change *change);

struct figures figures_of(struct model *model);

/* As keys of the open object. */
void json_put_figures(struct json *json, struct figures figures);

struct figure_words describe_figures(struct arena *arena, const struct plan_diff *diff);

/* "Work ..., peak memory ..., heap to run ..." */
const char *figures_line(struct arena *arena, struct figure_words words);

/* "the plan changed, and the work behind eval is not weighed"; NULL if no call hides any. */
const char *describe_hidden_work(struct arena *arena, const struct plan_diff *diff);
