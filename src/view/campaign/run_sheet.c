#include "view/campaign/run_sheet.h"

#include <math.h>

#include "base/text.h"
#include "base/units.h"

static const char *const totals[] = {[FIGURE_ELAPSED] = "elapsed_seconds",
                                     [FIGURE_COMPILATION] = "compilation_seconds",
                                     [FIGURE_EXECUTION] = "execution_seconds"};

struct filling {
    struct sheet sheet;
    const struct campaign *campaign;
    struct symbols titles;
    index_vec hitters; /* the names that have columns */
    bool in_row;
};

static void put(struct filling *filling, const char *text, bool is_number) {
    if (filling->in_row)
        filling->sheet.separate(filling->sheet.state, false);
    filling->in_row = true;
    filling->sheet.cell(filling->sheet.state, text, is_number);
}

static void end_row(struct filling *filling) {
    filling->sheet.separate(filling->sheet.state, true);
    filling->in_row = false;
}

/* An unknown amount leaves its cell empty. */
static void put_amount(struct filling *filling, double amount) {
    bool is_whole = amount == floor(amount) || amount > 1e12;
    struct quantity number = format_decimal(amount, is_whole ? 0 : 6);
    for (char *end = strchr(number.text, '\0'); !is_whole && end[-1] == '0' && end[-2] != '.';)
        *--end = '\0';
    put(filling, amount >= 0 && isfinite(amount) ? number.text : "", true);
}

static void put_title(struct filling *filling, const char *title) {
    while (symbols_find(&filling->titles, title, strlen(title)))
        title = arena_format(filling->campaign->arena, "%s_", title);
    symbols_add(&filling->titles, title);
    put(filling, title, false);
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

static void put_titles(struct filling *filling, string_vec keys) {
    const struct campaign *campaign = filling->campaign;
    put_title(filling, "log");
    put_title(filling, "line");
    VEC_EACH (key, keys)
        put_title(filling, *key);
    put_title(filling, "failed");
    put_title(filling, "failure");
    for (size_t at = 0; at < COUNT_OF(totals); at++)
        put_title(filling, totals[at]);
    put_title(filling, "slowest_instruction");
    put_title(filling, "slowest_instruction_seconds");
    VEC_EACH (counter, campaign->counters)
        if (counter->figure >= COUNT_OF(totals))
            put_title(filling, counter_title(campaign->arena, counter));
    VEC_EACH (name, filling->hitters) {
        const char *text = campaign_text(campaign, *name);
        put_title(filling, arena_format(campaign->arena, "seconds:%s", text));
        put_title(filling, arena_format(campaign->arena, "calls:%s", text));
    }
    end_row(filling);
}

static void put_trial(struct filling *filling, const struct trial *trial, string_vec keys,
                      double *amounts) {
    const struct campaign *campaign = filling->campaign;
    put(filling, trial->log, false);
    put_amount(filling, trial->line ? trial->line : UNKNOWN_AMOUNT);
    VEC_EACH (key, keys) {
        const char *value = label_value(trial->labels, *key);
        put(filling, value ? value : "", false);
    }
    put(filling, trial->failure ? "true" : "false", false);
    put(filling, trial->failure ? trial->failure : "", false);
    for (unsigned figure = 0; figure < COUNT_OF(totals); figure++)
        put_amount(filling, trial_figure(campaign, trial, figure));
    const struct timed_name *slowest = slowest_instruction(trial->hitters);
    put(filling, slowest ? campaign_text(campaign, slowest->name) : "", false);
    put_amount(filling, slowest ? slowest->seconds : UNKNOWN_AMOUNT);
    for (uint32_t at = 0; at < campaign->counters.count; at++)
        amounts[at] = UNKNOWN_AMOUNT;
    VEC_EACH (value, trial->counters)
        amounts[value->counter] = value->amount;
    for (uint32_t at = 0; at < campaign->counters.count; at++)
        if (campaign->counters.items[at].figure >= COUNT_OF(totals))
            put_amount(filling, amounts[at]);
    VEC_EACH (name, filling->hitters) {
        const struct timed_name *hitter = find_timed_name(trial->hitters, *name);
        put_amount(filling, hitter ? hitter->seconds : UNKNOWN_AMOUNT);
        put_amount(filling, hitter ? hitter->calls : UNKNOWN_AMOUNT);
    }
    end_row(filling);
}

static index_vec hitter_names(const struct campaign *campaign) {
    index_vec names = {0};
    bool *is_listed = NEW_ARRAY(campaign->arena, bool, campaign->texts.entries.count);
    VEC_EACH (trial, campaign->trials) {
        VEC_EACH (hitter, trial->hitters) {
            if (!is_listed[hitter->name])
                VEC_PUSH(campaign->arena, names, hitter->name);
            is_listed[hitter->name] = true;
        }
    }
    return names;
}

void fill_run_sheet(struct sheet sheet, const struct campaign *campaign, string_vec keys,
                    bool all) {
    struct filling filling = {sheet, campaign};
    filling.titles = symbols_create(campaign->arena);
    if (all)
        filling.hitters = hitter_names(campaign);
    put_titles(&filling, keys);
    double *amounts = NEW_ARRAY(campaign->arena, double, campaign->counters.count + 1);
    VEC_EACH (trial, campaign->trials)
        put_trial(&filling, trial, keys, amounts);
}
