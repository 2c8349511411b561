/* Many runs as JSON; docs/schemas/profile-runs.schema.json describes it. */
#include "view/campaign/campaign_view.h"

static void put_group(struct json *json, const struct grouping *grouping,
                      const struct group *group) {
    json_open_row(json, "labels");
    for (uint32_t axis = 0; axis < grouping->axes.count; axis++)
        if (*group_value(grouping, group, axis))
            json_put_string(json, grouping->axes.items[axis].key,
                            group_value(grouping, group, axis));
    json_close(json);
    json_put_integer(json, "runs", group->trials.count);
    json_put_integer(json, "failed", group->failed);
    json_put_amount(json, "median_seconds", group->median);
    json_put_amount(json, "median_cpu_seconds", group->figures[FIGURE_CPU]);
    json_put_amount(json, "min_seconds", group->times.count ? group->times.items[0] : -1);
    json_put_amount(json, "max_seconds", group->times.count ? VEC_LAST(group->times) : -1);
}

static void put_contrast(struct json *json, const struct grouping *grouping,
                         const struct contrast *contrast) {
    json_put_integer(json, "group", VEC_INDEX(grouping->groups, contrast->other));
    json_put_integer(json, "against", VEC_INDEX(grouping->groups, contrast->base));
    json_put_amount(json, "speedup", contrast->speedup);
    json_put_amount(json, "p", contrast->p);
    json_put_amount(json, "corrected_p", contrast->corrected_p);
    if (contrast->p < 0)
        json_put_null(json, "significant");
    else
        json_put_bool(json, "significant", contrast->verdict == CONTRAST_CLEAR);
    JSON_ROWS (json, "causes", cause, contrast->causes) {
        json_put_string(json, "name", cause->name);
        json_put_string(json, "kind", cause->is_instruction ? "instruction" : "counter");
        json_put_string(json, "unit", unit_name(cause->unit));
        json_put_amount(json, "before", cause->before);
        json_put_amount(json, "after", cause->after);
    }
}

static void put_curve(struct json *json, const struct grouping *grouping,
                      const struct curve *curve) {
    const struct axis *axis = &grouping->axes.items[curve->axis];
    json_open_object(json, NULL);
    json_put_string(json, "label", axis->key);
    json_put_number(json, "exponent", curve->exponent);
    json_put_number(json, "last_exponent", curve->last_exponent);
    JSON_ROWS (json, "points", point, curve->points) {
        json_put_integer(json, "group", VEC_INDEX(grouping->groups, *point));
        json_put_number(json, "value", axis->numbers[(*point)->values[curve->axis]]);
        json_put_amount(json, "efficiency",
                        axis->is_parallel ? curve_efficiency(grouping, curve, *point) : -1);
    }
    json_close(json);
}

void campaign_json(struct json *json, const struct grouping *grouping) {
    JSON_ROWS (json, "groups", group, grouping->groups)
        put_group(json, grouping, group);
    contrast_vec contrasts = find_contrasts(grouping);
    JSON_OBJECTS (json, "comparisons", contrast, contrasts)
        put_contrast(json, grouping, contrast);
    json_open_array(json, "curves");
    for (uint32_t axis = 0; axis < grouping->varying; axis++) {
        curve_vec curves = find_curves(grouping, axis);
        VEC_EACH (curve, curves)
            put_curve(json, grouping, curve);
    }
    json_close(json);
}

void trials_json(struct json *json, const struct grouping *grouping) {
    const struct campaign *campaign = grouping->campaign;
    JSON_ROWS (json, "runs", trial, campaign->trials) {
        json_put_string(json, "name", trial->log);
        json_put_line(json, "line", trial->line);
        json_put_integer(json, "group", grouping->group_of[VEC_INDEX(campaign->trials, trial)]);
        json_put_amount(json, "seconds", trial->seconds);
        json_put_string(json, "failure", trial->failure);
    }
    JSON_ROWS (json, "shared_findings", shared, campaign->findings) {
        json_put_string(json, "id", shared->rule->id);
        json_put_string(json, "severity", severity_name(shared->rule));
        json_put_integer(json, "runs", runs_with(campaign, shared->rule));
        json_put_integer(json, "first_run", shared->first_trial);
        json_put_integer(json, "line", shared->line);
        json_put_string(json, "message", shared->message);
    }
}
