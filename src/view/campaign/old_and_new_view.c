#include "view/campaign/old_and_new_view.h"

#include <math.h>

#include "base/text.h"
#include "base/units.h"
#include "view/campaign/campaign_view.h"

enum { CHANGES_SHOWN = 12 };

const char *pair_prefix(const struct old_and_new *runs, const struct group_pair *pair) {
    const struct grouping *grouping = runs->grouping;
    const char *name =
        group_name(grouping, pair->new ? pair->new : pair->old, grouping->varying - 1);
    return *name ? arena_format(grouping->arena, "%s: ", name) : "";
}

const char *times_text(struct arena *arena, const struct contrast *contrast) {
    return arena_format(arena, "%s → %s", amount_text(arena, contrast->base->median, UNIT_SECONDS),
                        amount_text(arena, contrast->other->median, UNIT_SECONDS));
}

static void add_calls(const struct old_and_new *runs, const struct group_pair *pair,
                      run_changes *changes) {
    struct arena *arena = runs->grouping->arena;
    struct map old_rows = {.arena = arena};
    for (uint32_t at = 0; at < pair->old->hitters.count; at++)
        map_put(&old_rows, pair->old->hitters.items[at].name, at);
    VEC_EACH (new, pair->new->hitters) {
        uint32_t at = map_get(&old_rows, new->name);
        double before = at == NO_INDEX ? UNKNOWN_AMOUNT : pair->old->hitters.items[at].calls;
        if (fmin(before, new->calls) >= 0 && before != new->calls)
            VEC_PUSH(arena, *changes,
                     (struct run_change){
                         "calls", arena_format(arena, "%s%s, %s → %s", pair_prefix(runs, pair),
                                               campaign_text(runs->grouping->campaign, new->name),
                                               amount_text(arena, before, UNIT_NUMBER),
                                               amount_text(arena, new->calls, UNIT_NUMBER))});
    }
}

enum { FAILURES, SLOWER, UNPAIRED, FASTER, CALLS, RANKS };

static void add_changes(const struct old_and_new *runs, const struct group_pair *pair,
                        run_changes *ranked) {
    struct arena *arena = runs->grouping->arena;
    const char *prefix = pair_prefix(runs, pair);
    const struct group *old = pair->old, *new = pair->new;
    if (!old || !new) {
        VEC_PUSH(arena, ranked[UNPAIRED],
                 (struct run_change){
                     old ? "removed" : "added",
                     arena_format(arena, "%sonly among the %s runs", prefix, old ? "old" : "new"),
                     TONE_NOTE});
        return;
    }
    double more_failures =
        (double)new->failed / new->trials.count - (double)old->failed / old->trials.count;
    if (more_failures != 0)
        VEC_PUSH(
            arena, ranked[FAILURES],
            (struct run_change){"failures",
                                arena_format(arena, "%s%u of %u → %u of %u", prefix, old->failed,
                                             old->trials.count, new->failed, new->trials.count),
                                more_failures > 0 ? TONE_BAD : TONE_GOOD});
    const struct contrast *contrast = &pair->contrast;
    bool is_slower = contrast->speedup < 1;
    if (is_change_in_time(contrast))
        VEC_PUSH(
            arena, ranked[is_slower ? SLOWER : FASTER],
            (struct run_change){is_slower ? "slower" : "faster",
                                arena_format(arena, "%s%s, %s", prefix, times_text(arena, contrast),
                                             speedup_text(arena, contrast->speedup)),
                                is_slower ? TONE_BAD : TONE_GOOD});
    add_calls(runs, pair, &ranked[CALLS]);
}

run_changes find_run_changes(const struct old_and_new *runs) {
    run_changes ranked[RANKS] = {0}, changes = {0};
    VEC_EACH (pair, runs->pairs)
        add_changes(runs, pair, ranked);
    for (unsigned rank = 0; rank < RANKS; rank++)
        VEC_EACH (change, ranked[rank])
            VEC_PUSH(runs->grouping->arena, changes, *change);
    return changes;
}

void describe_run_changes(struct document *document, run_changes changes, bool all) {
    static const struct column columns[] = {{NULL, COLUMN_TEXT}, {NULL, COLUMN_TEXT}};
    if (!changes.count) {
        document_text(document, TONE_GOOD, "No difference in time or calls stands out.");
        return;
    }
    document_text(document, TONE_STRONG, "%u change%s", changes.count, plural(changes.count));
    struct table *table = table_begin(document, columns, COUNT_OF(columns));
    uint32_t shown = all ? changes.count : smaller(changes.count, CHANGES_SHOWN);
    for (const struct run_change *change = changes.items; change < changes.items + shown;
         change++) {
        table_row(table, 0, 0);
        table_text(table, change->tone, change->kind);
        table_text(table, TONE_PLAIN, change->message);
    }
    if (shown < changes.count) {
        table_row(table, 0, 0);
        table_text(table, TONE_QUIET, describe_more(table->arena, changes.count - shown, NULL));
    }
    table_finish(table);
}

void run_changes_json(struct json *json, run_changes changes) {
    json_put_bool(json, "same", !changes.count);
    JSON_ROWS (json, "changes", change, changes) {
        json_put_string(json, "kind", change->kind);
        json_put_string(json, "message", change->message);
    }
}
