/* What analyze adds to the comparison of its own runs: the fastest setting, and their results. */
#include "view/campaign/campaign_view.h"

enum { DIFFERENCES_SHOWN = 3, WIDEST_LINE = 48 };

void describe_fastest(struct document *document, const struct grouping *grouping) {
    struct arena *arena = grouping->arena;
    const struct group *base = grouping->groups.items;
    contrast_vec family = {0};
    VEC_EACH (group, grouping->groups)
        if (group != base && group->times.count && base->times.count && grouping->varying > 1)
            VEC_PUSH(arena, family, contrast_groups(grouping, base, group));
    if (!family.count)
        return;
    /* It is picked from them all, so they all count as tests. */
    correct_for_many(arena, family);
    const struct contrast *fastest = family.items;
    VEC_EACH (contrast, family)
        fastest = contrast->speedup > fastest->speedup ? contrast : fastest;
    document_heading(document, 2, "Fastest");
    if (fastest->speedup <= 1)
        document_text(document, TONE_PLAIN, "%s, the first", group_name(grouping, base, NO_INDEX));
    else
        document_text(document, fastest->verdict == CONTRAST_CLEAR ? TONE_GOOD : TONE_PLAIN,
                      "%s is %s than %s: %s", group_name(grouping, fastest->other, NO_INDEX),
                      speedup_text(arena, fastest), group_name(grouping, base, NO_INDEX),
                      verdict_text(arena, fastest));
}

static const char *name_of_run(const struct grouping *grouping, uint32_t run) {
    return group_name(grouping, &grouping->groups.items[grouping->group_of[run]], NO_INDEX);
}

static const char *quoted(struct arena *arena, const char *line) {
    return line ? arena_format(arena, "\"%s\"", text_on_one_line(arena, line, WIDEST_LINE))
                : "nothing";
}

static const char *describe_difference(struct arena *arena, const struct difference *difference) {
    const char *where = difference->file ? difference->file : "printed";
    if (difference->before || difference->after)
        return arena_format(arena, "%s: %s → %s", where, quoted(arena, difference->before),
                            quoted(arena, difference->after));
    if (isnan(difference->amount))
        return arena_format(arena, "%s: SystemDS could not compare it", where);
    if (isinf(difference->amount))
        return arena_format(arena, "%s: another shape or content, or missing", where);
    return arena_format(arena, "%s: by up to %s of its largest number", where,
                        difference->amount < 0.001 ? "0.1%"
                                                   : format_percent(difference->amount).text);
}

static bool is_unclear(const struct difference *difference) {
    return isnan(difference->amount);
}

static bool is_by_setting(const struct difference *difference) {
    return is_beyond_rounding(difference) && !difference->is_chance;
}

/* The kinds of difference that there are. */
struct tally {
    bool by_setting, unclear, by_chance, rounding;
};

static struct tally tally_of(const struct results *results) {
    struct tally tally = {0};
    VEC_EACH (difference, results->differences) {
        tally.by_setting |= is_by_setting(difference);
        tally.unclear |= is_unclear(difference);
        tally.by_chance |= difference->is_chance;
        tally.rounding |= difference->amount > 0;
    }
    return tally;
}

static const char *describe_pair(const struct grouping *grouping, const struct results *results,
                                 const struct difference *difference) {
    if (difference->other == results->repeat)
        return "Two runs with the same settings differ, as with times or unseeded random numbers:";
    return arena_format(grouping->arena, "%s %s %s:", name_of_run(grouping, difference->other),
                        is_unclear(difference) ? "was not wholly compared with"
                                               : "gives other results than",
                        name_of_run(grouping, difference->base));
}

static void list_differences(struct document *document, const struct grouping *grouping,
                             const struct results *results, bool all) {
    struct table *table = TABLE_BEGIN(document, {NULL, COLUMN_TEXT});
    uint32_t run = NO_INDEX, count = 0;
    VEC_EACH (difference, results->differences) {
        bool is_repeat = difference->other == results->repeat;
        if (is_repeat ? !difference->is_chance
                      : !is_by_setting(difference) && !is_unclear(difference))
            continue;
        if (difference->other != run) {
            run = difference->other;
            count = 0;
            table_line(table, 0, is_repeat ? TONE_NOTE : TONE_BAD, "%s",
                       describe_pair(grouping, results, difference));
        }
        if (++count <= DIFFERENCES_SHOWN || all)
            table_line(table, 1, TONE_PLAIN, "%s", describe_difference(table->arena, difference));
        else if (count == DIFFERENCES_SHOWN + 1)
            table_line(table, 1, TONE_PLAIN, "and more (--all)");
    }
    table_finish(table);
}

void describe_results(struct document *document, const struct grouping *grouping,
                      const struct results *results, bool all) {
    if (results->settings < 2 && results->repeat == NO_INDEX)
        return;
    document_heading(document, 2, "Results");
    list_differences(document, grouping, results, all);
    struct tally tally = tally_of(results);
    if (tally.by_setting) {
        if (results->repeat == NO_INDEX)
            document_text(document, TONE_QUIET, "--repeat 2 tells whether that is chance.");
    } else if (!results->files && !results->lines) {
        document_text(document, TONE_NOTE, "None to compare: it writes and prints nothing.");
    } else if (!tally.unclear && !tally.by_chance) {
        document_text(document, TONE_GOOD, "The same%s in %s: %u file%s and %u printed line%s.",
                      tally.rounding ? ", but for rounding," : "",
                      results->settings > 1 ? "each setting" : "the first two runs", results->files,
                      plural(results->files), results->lines, plural(results->lines));
    } else if (!tally.unclear && results->settings > 1) {
        document_text(document, TONE_PLAIN, "The settings differ in nothing else.");
    }
}

void results_json(struct json *json, const struct grouping *grouping,
                  const struct results *results) {
    struct tally tally = tally_of(results);
    bool is_same = (results->settings > 1 || results->repeat != NO_INDEX) &&
                   results->files + results->lines && !tally.unclear && !tally.by_chance;
    json_open_object(json, "results");
    if (is_same || tally.by_setting)
        json_put_bool(json, "same", !tally.by_setting);
    else
        json_put_null(json, "same");
    json_put_integer(json, "files", results->files);
    json_put_integer(json, "printed_lines", results->lines);
    json_open_array(json, "differences");
    VEC_EACH (difference, results->differences) {
        if (!is_beyond_rounding(difference) && !is_unclear(difference))
            continue;
        json_open_row(json, NULL);
        json_put_integer(json, "group", grouping->group_of[difference->other]);
        json_put_integer(json, "against", grouping->group_of[difference->base]);
        json_put_string(json, "file", difference->file);
        json_put_string(json, "before", difference->before);
        json_put_string(json, "after", difference->after);
        json_put_number(json, "relative", difference->amount);
        json_put_bool(json, "compared", !is_unclear(difference));
        json_put_bool(json, "by_chance", difference->is_chance);
        json_close(json);
    }
    json_close(json);
    json_close(json);
}
