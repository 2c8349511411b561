/* The heavy hitters of a run, each with the blocks it may come from. */
#include <math.h>

#include "base/map.h"
#include "base/text.h"
#include "view/plan/describe.h"
#include "view/run/run_profile.h"

enum { ROWS_SHOWN = 10, PLACED_ROWS = 5, SITES_SHOWN = 3, WIDEST_NAME = 40, WIDEST_CODE = 30 };
#define SMALLEST_PLACED 0.02

struct lister {
    const struct run_profile *profile;
    struct table *table;
    struct describer *describer; /* of the run's plan */
    struct map invariant;        /* its operations that a finding calls loop-invariant */
};

static const char *name_of(struct arena *arena, const struct hitter *hitter) {
    const struct heavy_hitter *row = hitter->row;
    const char *name = text_shorten(arena, hitter->name, WIDEST_NAME);
    if (!row->first_line || hitter->threads)
        return name;
    return arena_format(arena, "%s  %s%s%u", name, row->script ? row->script : "line",
                        row->script ? ":" : " ", row->first_line);
}

static enum tone tone_of(const struct hitter *hitter) {
    return hitter->exec == EXEC_SPARK || hitter->exec == EXEC_MR ? TONE_DISTRIBUTED : TONE_PLAIN;
}

static bool is_bookkeeping(const struct hitter *hitter) {
    return hitter->kind == HITTER_INSTRUCTION &&
           op_is_bookkeeping(&(struct operation){.info = opcode_find(hitter->opcode)});
}

static const char *why_unplaced(const struct run_profile *profile, const struct hitter *hitter) {
    if (hitter->kind == HITTER_RUNTIME)
        return text_equal(hitter->name, "rlit") ? "the recompiler, putting in constants"
                                                : "a parfor job on Spark";
    if (!profile->run->plan)
        return "";
    if (hitter->kind != HITTER_FUNCTION)
        return "in no block of the plan";
    return timed_function(profile->blocks, hitter) == NO_INDEX ? "not in the plan"
                                                               : "no call in the plan names it";
}

static void add_figures(struct table *table, const struct hitter *hitter, double total) {
    table_row(table, 0, hitter->row->line);
    table_text(table, tone_of(hitter), name_of(table->arena, hitter));
    table_text(table, TONE_PLAIN, describe_time(table->arena, hitter->seconds));
    table_text(table, TONE_PLAIN, total > 0 ? format_percent(hitter->seconds / total).text : "");
    table_text(table, TONE_PLAIN, format_count(hitter->count).text);
    table_bar(table, tone_of(hitter) == TONE_PLAIN ? TONE_NOTE : tone_of(hitter),
              total > 0 ? hitter->seconds / total : 0);
}

static const char *brief_sites(struct arena *arena, const struct run_profile *profile,
                               const struct hitter *hitter, site_vec sites) {
    if (is_bookkeeping(hitter) && profile->run->plan)
        return "bookkeeping";
    if (!sites.count)
        return why_unplaced(profile, hitter);
    if (sites.count > 1)
        return arena_format(arena, "%s blocks", format_count(sites.count).text);
    return describe_reference(arena, sites.items[0].model, sites.items[0].op);
}

static void add_instructions(struct document *document, const struct run_profile *profile) {
    const struct column columns[] = {
        {"instruction", COLUMN_CODE}, {"time", COLUMN_NUMBER},
        {"share", COLUMN_NUMBER},     {"calls", COLUMN_NUMBER},
        {NULL, COLUMN_BAR},           {profile->run->plan ? "in the plan" : NULL, COLUMN_TEXT}};
    const struct hitters *hitters = profile->hitters;
    struct table *table = table_begin(document, columns, COUNT_OF(columns));
    uint32_t hidden = 0;
    double hidden_seconds = 0;
    VEC_EACH (hitter, hitters->all) {
        if (hitter->is_inclusive)
            continue;
        if (table->rows.count == ROWS_SHOWN && !profile->all) {
            hidden++;
            hidden_seconds += hitter->seconds;
            continue;
        }
        add_figures(table, hitter, hitters->instruction_seconds);
        const char *where =
            brief_sites(table->arena, profile, hitter, timed_sites(profile->blocks, hitter));
        if (*where)
            table_text(table, TONE_QUIET, where);
    }
    if (hidden) {
        table_row(table, 0, 0);
        table_text(table, TONE_QUIET, describe_more(table->arena, hidden, NULL));
        table_text(table, TONE_QUIET, describe_time(table->arena, hidden_seconds));
    }
    if (table->rows.count)
        document_heading(
            document, 2, "Instructions%s",
            hitters->are_thread_times ? " (thread times: their sum may pass the wall time)" : "");
    table_finish(table);
    if (run_figure(profile->run, FIGURE_SPARK_EXECUTED) > 0 && hitters->instruction_seconds > 0)
        document_text(document, TONE_QUIET,
                      "Spark is lazy: the instruction that needs a result pays for those before.");
}

static struct map invariant_operations(struct arena *arena, const struct run_profile *profile) {
    struct map operations = {.arena = arena};
    VEC_EACH (finding, profile->findings)
        if (text_equal(finding->rule->id, "loop-invariant-product"))
            map_put(&operations, finding->op, 0);
    return operations;
}

static const char *times_of(struct arena *arena, const struct site *site) {
    if (site->repeats.times >= 0 && !site->repeats.is_bound)
        return arena_copy_text(arena, format_count((int64_t)fmin(site->repeats.times, 1e18)).text);
    if (site->runs >= 0)
        return arena_format(arena, "~%s", format_count(llround(fmin(site->runs, 1e18))).text);
    return "?";
}

/* The largest input that the block itself computes. */
static const struct operation *sized_input(const struct plan *plan, const struct operation *op) {
    const struct operation *largest = NULL;
    double most = 0;
    EACH_OPERAND (operand, plan, op) {
        uint32_t origin = operand->role == ROLE_INPUT ? operand_origin(plan, operand) : NO_INDEX;
        if (origin == NO_INDEX)
            continue;
        const struct shape *shape = op_shape(plan, &plan->ops.items[origin]);
        if (shape->rows > 0 && (double)shape->rows * (double)shape->cols > most) {
            most = (double)shape->rows * (double)shape->cols;
            largest = &plan->ops.items[origin];
        }
    }
    return largest;
}

static const char *remark_on(const struct lister *lister, const struct site *site) {
    struct arena *arena = lister->table->arena;
    const struct operation *op = &site->model->plan->ops.items[site->op];
    const struct operation *input = sized_input(site->model->plan, op);
    if (site->cheap_in)
        return arena_format(arena, "cheap: ≤ %s", describe_time(arena, site->cheap_in->seconds));
    if (site->is_replanned && op_class_of(op) == OP_FUSED)
        return "if generated anew";
    if (site->is_fused)
        return "if recompilation fused it";
    if (site->is_replanned)
        return arena_format(arena, "planned as %s", exec_name(op->exec));
    if (site->op_count > 1)
        return arena_format(arena, "and %u more", site->op_count - 1);
    return input ? arena_format(arena, "on %s", describe_shape(arena, site->model, input)) : "";
}

static void add_site(struct lister *lister, const struct site *site) {
    struct table *table = lister->table;
    uint32_t line = site->model->plan->ops.items[site->op].line;
    struct describer *describer = site->model->plan == run_plan(lister->profile->run)
                                      ? lister->describer
                                      : describer_create(table->arena, site->model->plan);
    table_row(table, 1, line);
    table_text(table, TONE_PLAIN, describe_op_location(table->arena, site->model, site->op));
    table_text(table, TONE_PLAIN,
               site->seconds < 0       ? ""
               : site->seconds < 0.001 ? describe_time(table->arena, 0)
                                       : describe_time(table->arena, site->seconds));
    table_text(table, TONE_PLAIN, times_of(table->arena, site));
    table_cell(table, TONE_QUIET, "@%u", line);
    table_text(table, TONE_PLAIN,
               text_shorten(table->arena, describe_expression(describer, site->op), WIDEST_CODE));
    if (!site->model->plan->is_recompiled && map_get(&lister->invariant, site->op) != NO_INDEX)
        table_text(table, TONE_BAD, "loop-invariant");
    else
        table_text(table, TONE_QUIET, remark_on(lister, site));
}

/* For an instruction that is in no block. */
static const char *guess_origin(struct arena *arena, const struct run_profile *profile,
                                double seconds) {
    VEC_EACH (hitter, profile->hitters->all)
        if (hitter->kind == HITTER_FUNCTION && hitter->seconds >= seconds / 2 &&
            timed_function(profile->blocks, hitter) == NO_INDEX)
            return arena_format(
                arena, "in no block of the plan; perhaps in %s, which ran but is not printed",
                name_of(arena, hitter));
    return "in no block of the plan; perhaps recompilation or the runtime brought it in";
}

static void add_sites(struct lister *lister, const struct hitter *hitter, site_vec sites) {
    struct table *table = lister->table;
    uint32_t shown =
        lister->profile->all || sites.count <= SITES_SHOWN + 1 ? sites.count : SITES_SHOWN;
    table_row(table, 0, hitter->row->line);
    table_text(table, TONE_STRONG, name_of(table->arena, hitter));
    for (uint32_t at = 0; at < shown; at++)
        add_site(lister, &sites.items[at]);
    if (!sites.count) {
        table_row(table, 1, 0);
        table_text(table, TONE_NOTE, guess_origin(table->arena, lister->profile, hitter->seconds));
    }
    if (shown < sites.count) {
        table_row(table, 1, 0);
        table_text(table, TONE_QUIET, describe_more(table->arena, sites.count - shown, "block"));
    }
}

static bool deserves_sites(const struct run_profile *profile, const struct hitter *hitter) {

    return hitter->kind == HITTER_INSTRUCTION && !hitter->is_inclusive && !is_bookkeeping(hitter) &&
           (profile->all ||
            hitter->seconds > SMALLEST_PLACED * profile->hitters->instruction_seconds);
}

static void add_candidates(struct document *document, const struct run_profile *profile) {
    static const struct column columns[] = {{NULL, COLUMN_TEXT},        {"time", COLUMN_NUMBER},
                                            {"runs", COLUMN_NUMBER},    {NULL, COLUMN_TEXT},
                                            {"operation", COLUMN_CODE}, {NULL, COLUMN_TEXT}};
    struct table *table = table_begin(document, columns, COUNT_OF(columns));
    struct lister lister = {.profile = profile,
                            .table = table,
                            .invariant = invariant_operations(table->arena, profile)};
    if (profile->run->plan)
        lister.describer = describer_create(table->arena, run_plan(profile->run));
    uint32_t placed = 0;
    VEC_EACH (hitter, profile->hitters->all) {
        if (!deserves_sites(profile, hitter) || (placed == PLACED_ROWS && !profile->all))
            continue;
        site_vec sites = timed_sites(profile->blocks, hitter);
        if (sites.count || profile->run->plan) {
            add_sites(&lister, hitter, sites);
            placed++;
        }
    }
    if (placed)
        document_heading(document, 2, "Where they come from (estimated)");
    table_finish(table);
}

static const char *callers_of(struct arena *arena, const struct run_profile *profile,
                              const struct hitter *hitter) {
    site_vec sites = timed_sites(profile->blocks, hitter);
    if (!sites.count)
        return why_unplaced(profile, hitter);
    const struct site *site = &sites.items[0];
    const char *more = sites.count > 1 ? arena_format(arena, " and %u more", sites.count - 1) : "";
    return arena_format(arena, "%s @%u%s", describe_op_location(arena, site->model, site->op),
                        site->model->plan->ops.items[site->op].line, more);
}

static void add_functions(struct document *document, const struct run_profile *profile) {
    bool has_threads = false;
    VEC_EACH (hitter, profile->hitters->all)
        has_threads |= hitter->threads > 0;
    const struct column columns[] = {{"function", COLUMN_CODE},
                                     {"time", COLUMN_NUMBER},
                                     {"calls", COLUMN_NUMBER},
                                     {has_threads ? "threads" : NULL, COLUMN_NUMBER},
                                     {profile->run->plan ? "called from" : NULL, COLUMN_TEXT}};
    struct table *table = table_begin(document, columns, COUNT_OF(columns));
    uint32_t hidden = 0;
    VEC_EACH (hitter, profile->hitters->all) {
        bool is_full = table->rows.count == ROWS_SHOWN && !profile->all;
        hidden += hitter->is_inclusive && is_full;
        if (!hitter->is_inclusive || is_full)
            continue;
        table_row(table, 0, hitter->row->line);
        table_text(table, TONE_PLAIN, name_of(table->arena, hitter));
        table_text(table, TONE_PLAIN, describe_time(table->arena, hitter->seconds));
        table_text(table, TONE_PLAIN, format_count(hitter->count).text);
        table_text(table, TONE_PLAIN, hitter->threads ? format_count(hitter->threads).text : "");
        table_text(table, TONE_QUIET, callers_of(table->arena, profile, hitter));
    }
    table_more(table, 0, hidden, NULL);
    if (table->rows.count)
        document_heading(document, 2, "Functions (each with all that it calls)");
    table_finish(table);
}

void describe_run_hitters(struct document *document, const struct run_profile *profile) {
    if (!profile->hitters->all.count)
        return;
    add_instructions(document, profile);
    add_candidates(document, profile);
    add_functions(document, profile);
}
