/* How groups of runs compare, and how their time grows. */
#include "view/campaign/campaign_view.h"

enum { CONTRASTS_SHOWN = 8, CURVES_SHOWN = 12, MOST_SETTINGS = 10, MOST_CURVE_AXES = 3 };

/* Without repeats, nobody needs the causes of a smaller difference. */
#define WORTH_EXPLAINING 1.05

static void add_contrast(struct table *table, const struct grouping *grouping,
                         const struct contrast *contrast) {
    struct arena *arena = table->arena;
    uint32_t axis = grouping->varying - 1;
    const char *series = group_name(grouping, contrast->other, axis);
    bool is_clear = contrast->verdict == CONTRAST_CLEAR;
    enum tone tone = contrast->speedup > 1 ? TONE_GOOD : TONE_BAD;
    table_line(table, 0, is_clear ? tone : TONE_STRONG, "%s%s%s is %s than %s: %s", series,
               *series ? ": " : "", setting_name(grouping, contrast->other, axis),
               speedup_text(arena, contrast), setting_name(grouping, contrast->base, axis),
               verdict_text(arena, contrast));
    if (!is_clear && contrast_factor(contrast) < WORTH_EXPLAINING)
        return;
    VEC_EACH (cause, contrast->causes)
        table_line(table, 1, cause->is_instruction ? TONE_PLAIN : TONE_QUIET, "%s",
                   cause_text(arena, cause));
}

static int largest_first(const void *left, const void *right) {
    const struct contrast *a = left, *b = right;
    return FIRST_ORDER(ORDER(contrast_factor(b), contrast_factor(a)), ORDER(a->other, b->other));
}

void describe_contrasts(struct document *document, const struct grouping *grouping, bool all) {
    contrast_vec contrasts = find_contrasts(grouping);
    if (!contrasts.count)
        return;
    uint32_t shown = all ? contrasts.count : smaller(contrasts.count, CONTRASTS_SHOWN);
    if (shown < contrasts.count)
        VEC_SORT(contrasts, largest_first);
    document_heading(document, 2, shown < contrasts.count ? "The largest differences" : "Speed-up");
    struct table *table = TABLE_BEGIN(document, {NULL, COLUMN_TEXT});
    bool lacks_repeats = false;
    VEC_RANGE (contrast, contrasts, 0, shown) {
        add_contrast(table, grouping, contrast);
        lacks_repeats |= contrast->verdict == CONTRAST_TOO_FEW;
    }
    table_more(table, 0, contrasts.count - shown, NULL);
    table_finish(table);
    if (lacks_repeats)
        document_text(document, TONE_QUIET,
                      "Telling a difference from chance takes %d runs of each.", ENOUGH_REPEATS);
}

static void add_efficiencies(struct table *table, const struct grouping *grouping,
                             const struct curve *curve, uint32_t first_value) {
    uint32_t next = first_value;
    VEC_EACH (point, curve->points) {
        uint32_t value = (*point)->values[curve->axis];
        if (value < first_value)
            continue;
        while (next++ < value)
            table_text(table, TONE_QUIET, "-");
        table_cell(table, TONE_PLAIN, "%s× %s",
                   format_decimal(curve->points.items[0]->median / (*point)->median, 1).text,
                   format_percent(curve_efficiency(grouping, curve, *point)).text);
    }
}

static void describe_axis(struct document *document, const struct grouping *grouping,
                          curve_vec curves, bool all) {
    uint32_t index = curves.items[0].axis;
    const struct axis *axis = &grouping->axes.items[index];
    struct column columns[4 + MOST_SETTINGS] = {{NULL, COLUMN_TEXT},
                                                {axis->key, COLUMN_TEXT},
                                                {"exponent", COLUMN_NUMBER},
                                                {"last step", COLUMN_NUMBER}};
    uint32_t count = 4, first = axis->values.count - smaller(axis->values.count - 1, MOST_SETTINGS);
    for (uint32_t value = first; axis->is_parallel && value < axis->values.count; value++)
        columns[count++] = (struct column){
            arena_format(grouping->arena, "at %s", axis->values.items[value]), COLUMN_NUMBER};
    document_heading(document, 2, "Scaling with %s", axis->key);
    struct table *table = table_begin(document, columns, count);
    uint32_t shown = all ? curves.count : smaller(curves.count, CURVES_SHOWN);
    VEC_RANGE (curve, curves, 0, shown) {
        table_line(table, 0, TONE_PLAIN, "%s", group_name(grouping, curve->points.items[0], index));
        table_cell(table, TONE_PLAIN, "%s to %s",
                   group_value(grouping, curve->points.items[0], index),
                   group_value(grouping, VEC_LAST(curve->points), index));
        table_text(table, TONE_STRONG, format_decimal(curve->exponent, 2).text);
        table_text(table, TONE_PLAIN, format_decimal(curve->last_exponent, 2).text);
        if (axis->is_parallel)
            add_efficiencies(table, grouping, curve, first);
    }
    table_finish(table);
    document_more(document, curves.count - shown, "curve");
    document_text(document, TONE_QUIET, "Time goes as %s to this power: %s.", axis->key,
                  axis->is_parallel ? "-1 is perfect. Each setting has its speed-up and efficiency"
                                    : "1 is linear, and fixed costs keep it lower");
}

void describe_curves(struct document *document, const struct grouping *grouping, bool all) {
    for (uint32_t axis = 0; axis < smaller(grouping->varying, MOST_CURVE_AXES); axis++) {
        curve_vec curves = find_curves(grouping, axis);
        if (curves.count)
            describe_axis(document, grouping, curves, all);
    }
}
