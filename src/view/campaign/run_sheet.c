/* A campaign as one flat table, with a row for each run. */
#include "view/campaign/campaign_view.h"

static const char *const totals[] = {[FIGURE_ELAPSED] = "elapsed_seconds",
                                     [FIGURE_COMPILATION] = "compilation_seconds",
                                     [FIGURE_EXECUTION] = "execution_seconds"};

struct sheet {
    const struct campaign *campaign;
    string_vec keys;
    index_vec hitters;   /* the names that have columns */
    struct arena *arena; /* of the row at hand */
    string_vec cells;
};

static void put(struct sheet *sheet, const char *text) {
    VEC_PUSH(sheet->arena, sheet->cells, text ? text : "");
}

/* An unknown amount leaves its cell empty. */
static void put_amount(struct sheet *sheet, double amount) {
    bool is_whole = amount == floor(amount) || amount > 1e12;
    char *number = arena_copy_text(sheet->arena, format_decimal(amount, is_whole ? 0 : 6).text);
    for (char *end = strchr(number, '\0'); !is_whole && end[-1] == '0' && end[-2] != '.';)
        *--end = '\0';
    put(sheet, amount >= 0 && isfinite(amount) ? number : "");
}

/* "cache_hits_mem", "jvm_gc_time_seconds": a name that needs no quotes in any language. */
static const char *counter_title(struct arena *arena, const struct counter *counter) {
    const char *words = arena_format(arena, "%s %s %s", counter->title, counter->part,
                                     counter->unit == UNIT_NUMBER ? "" : unit_name(counter->unit));
    words += text_starts_with(words, "Total ") ? strlen("Total ") : 0;
    words += text_starts_with(words, "Number of ") ? strlen("Number of ") : 0;
    struct writer *title = writer_to_memory(arena);
    for (const char *at = words; *at; at++) {
        if (!is_letter_or_digit(*at))
            continue;
        if (title->length && !is_letter_or_digit(at[-1]))
            write_char(title, '_');
        write_char(title, (char)(*at | 0x20));
    }
    return writer_text(title);
}

static void put_titles(struct sheet *sheet) {
    put(sheet, "log");
    put(sheet, "line");
    VEC_EACH (key, sheet->keys)
        put(sheet, *key);
    put(sheet, "failed");
    put(sheet, "failure");
    for (size_t at = 0; at < COUNT_OF(totals); at++)
        put(sheet, totals[at]);
    put(sheet, "slowest_instruction");
    put(sheet, "slowest_instruction_seconds");
    VEC_EACH (counter, sheet->campaign->counters)
        if (counter->figure >= COUNT_OF(totals))
            put(sheet, counter_title(sheet->arena, counter));
    VEC_EACH (name, sheet->hitters) {
        put(sheet, arena_format(sheet->arena, "seconds:%s", campaign_text(sheet->campaign, *name)));
        put(sheet, arena_format(sheet->arena, "calls:%s", campaign_text(sheet->campaign, *name)));
    }
    struct symbols taken = symbols_create(sheet->arena);
    VEC_EACH (title, sheet->cells) {
        while (symbols_find(&taken, *title, strlen(*title)))
            *title = arena_format(sheet->arena, "%s_", *title);
        symbols_add(&taken, *title);
    }
}

static void put_trial(struct sheet *sheet, const struct trial *trial) {
    const struct campaign *campaign = sheet->campaign;
    const double **amounts = NEW_ARRAY(sheet->arena, const double *, campaign->counters.count);
    const double *figures[FIGURE_COUNT + 1] = {0};
    VEC_EACH (value, trial->counters)
        amounts[value->counter] = figures[campaign->counters.items[value->counter].figure] =
            &value->amount;
    put(sheet, trial->log);
    put_amount(sheet, trial->line ? trial->line : UNKNOWN_AMOUNT);
    VEC_EACH (key, sheet->keys) {
        const struct label *label = find_label(trial->labels, *key);
        put(sheet, label ? label->value : NULL);
    }
    put(sheet, trial->failure ? "true" : "false");
    put(sheet, trial->failure);
    for (unsigned figure = 0; figure < COUNT_OF(totals); figure++)
        put_amount(sheet, figures[figure] ? *figures[figure] : UNKNOWN_AMOUNT);
    const struct timed_name *slowest = slowest_instruction(trial->hitters);
    put(sheet, slowest ? campaign_text(campaign, slowest->name) : "");
    put_amount(sheet, slowest ? slowest->seconds : UNKNOWN_AMOUNT);
    for (uint32_t at = 0; at < campaign->counters.count; at++)
        if (campaign->counters.items[at].figure >= COUNT_OF(totals))
            put_amount(sheet, amounts[at] ? *amounts[at] : UNKNOWN_AMOUNT);
    VEC_EACH (name, sheet->hitters) {
        const struct timed_name *hitter = find_timed_name(trial->hitters, *name);
        put_amount(sheet, hitter ? hitter->seconds : UNKNOWN_AMOUNT);
        put_amount(sheet, hitter ? hitter->calls : UNKNOWN_AMOUNT);
    }
}

/* Every label, but the folder and the file only where they count: the log's name has them. */
static string_vec sheet_keys(const struct grouping *grouping) {
    string_vec all = label_keys(grouping->campaign), keys = {0};
    VEC_EACH (key, all) {
        bool is_wanted = VEC_INDEX(all, key) >= PATH_POSITIONS;
        VEC_EACH (axis, grouping->axes)
            is_wanted |= text_equal(axis->key, *key);
        if (is_wanted)
            VEC_PUSH(grouping->arena, keys, *key);
    }
    return keys;
}

void write_run_sheet(struct writer *out, void (*write_row)(struct writer *out, string_vec cells),
                     const struct grouping *grouping, bool all) {
    const struct campaign *campaign = grouping->campaign;
    struct sheet sheet = {campaign, sheet_keys(grouping), .arena = arena_child(campaign->arena)};
    struct map listed = {campaign->arena};
    VEC_EACH (trial, campaign->trials)
        VEC_EACH (hitter, trial->hitters)
            if (all && map_number(&listed, hitter->name) == sheet.hitters.count)
                VEC_PUSH(campaign->arena, sheet.hitters, hitter->name);
    put_titles(&sheet);
    write_row(out, sheet.cells);
    VEC_EACH (trial, campaign->trials) {
        arena_reset(sheet.arena);
        sheet.cells = (string_vec){0};
        put_trial(&sheet, trial);
        write_row(out, sheet.cells);
    }
}
