/* The heavy hitters of a plain log, the blocks they may come from, and those blocks' times. */
#include "view/run/run_profile.h"
#include "view/script/line_words.h"

enum { BLOCKS_SHOWN = 6, ROWS_SHOWN = 10, PLACED_ROWS = 5, SITES_SHOWN = 3 };
enum { WIDEST_NAME = 40, WIDEST_CODE = 30 };
#define SMALLEST_SHOWN 0.01
#define SMALLEST_PLACED 0.02

static void write_part(struct writer *out, double seconds, double whole, const char *what) {
    if (seconds >= SMALLEST_SHOWN * whole && seconds > 0)
        write_format(out, "%s%s %s", out->length ? ", " : "", format_seconds(seconds).text, what);
}

static void describe_rest(struct document *document, const struct run_profile *profile) {
    const struct block_times *times = profile->blocks;
    double execution = run_figure(profile->run, FIGURE_EXECUTION);
    double listed = times->seconds + times->unplaced_seconds, whole = fmax(execution, listed);
    double recompiling = fmax(0, run_figure(profile->run, FIGURE_BLOCK_RECOMPILATION)) +
                         fmax(0, run_figure(profile->run, FIGURE_FUNCTION_RECOMPILATION));
    struct writer *out = writer_to_memory(document->arena);
    write_part(out, times->unplaced_seconds, whole, "of instructions that are in no block");
    write_part(out, recompiling, whole, "recompiling");
    if (!profile->hitters->are_thread_times)
        write_part(out, execution - listed - recompiling, whole, "in no row of the statistics");
    if (out->length)
        document_text(document, TONE_QUIET, "Left unexplained: %s.", writer_text(out));
    document_text(document, TONE_QUIET,
                  "The log has no time per block; explain analyze measures each line.");
}

static void describe_blocks(struct document *document, const struct run_profile *profile) {
    const struct block_times *times = profile->blocks;
    struct model *model = run_model(profile->run);
    document_heading(document, 2, "Blocks (an estimate%s)",
                     profile->hitters->are_thread_times ? ", in thread times" : "");
    struct table *table = TABLE_BEGIN(document, {"block", COLUMN_TEXT}, {"time", COLUMN_NUMBER},
                                      {"share", COLUMN_NUMBER}, {"runs", COLUMN_NUMBER},
                                      {NULL, COLUMN_BAR}, {"mostly", COLUMN_CODE});
    VEC_EACH (block, times->blocks) {
        double share = block->seconds / times->seconds;
        if (!profile->all && (table->rows.count == BLOCKS_SHOWN || share < SMALLEST_SHOWN))
            break;
        table_row(table, 0, model->plan->blocks.items[block->block].line);
        TABLE_TEXTS(table, TONE_PLAIN, describe_location(table->arena, model, block->block),
                    format_seconds(block->seconds).text, format_percent(share).text,
                    format_runs(block->runs).text);
        table_bar(table, TONE_NOTE, share);
        table_text(table, TONE_QUIET, block->heaviest->name);
    }
    table_more(table, 0, times->blocks.count - table->rows.count, NULL);
    table_finish(table);
    describe_rest(document, profile);
}

static const char *name_of(struct arena *arena, const struct hitter *hitter) {
    const struct heavy_hitter *row = hitter->row;
    const char *name = text_shorten(arena, hitter->name, WIDEST_NAME);
    if (!row->first_line || hitter->threads)
        return name;
    return arena_format(arena, "%s  %s%s%u", name, row->script ? row->script : "line",
                        row->script ? ":" : " ", row->first_line);
}

static bool is_bookkeeping(const struct hitter *hitter) {
    return hitter->kind == HITTER_INSTRUCTION &&
           opcode_has(&opcode_table[opcode_find(hitter->opcode)], OPCODE_BOOKKEEPING);
}

static const char *why_unplaced(const struct run *run, const struct hitter *hitter) {
    if (hitter->kind == HITTER_RUNTIME)
        return text_equal(hitter->name, "rlit") ? "the recompiler, putting in constants"
                                                : "a parfor job on Spark";
    if (!run->plan)
        return "";
    if (hitter->kind != HITTER_FUNCTION)
        return "in no block of the plan";
    return hitter->function == NO_INDEX ? "not in the plan" : "no call in the plan names it";
}

static const char *brief_sites(struct arena *arena, const struct run *run,
                               const struct counted_row *row) {
    if (is_bookkeeping(row->hitter) && run->plan)
        return "bookkeeping";
    if (!row->sites.count)
        return why_unplaced(run, row->hitter);
    if (row->sites.count > 1)
        return arena_format(arena, "%s blocks", format_count(row->sites.count).text);
    return describe_reference(arena, row->sites.items->model, row->sites.items->op);
}

static void add_instruction(struct table *table, const struct run_profile *profile,
                            const struct counted_row *row) {
    const struct hitter *hitter = row->hitter;
    double total = profile->hitters->instruction_seconds;
    double share = total > 0 ? hitter->seconds / total : 0;
    bool is_distributed = exec_is_distributed(hitter->exec);
    table_row(table, 0, hitter->row->line);
    table_text(table, is_distributed ? TONE_DISTRIBUTED : TONE_PLAIN,
               name_of(table->arena, hitter));
    TABLE_TEXTS(table, TONE_PLAIN, describe_time(hitter->seconds).text,
                total > 0 ? format_percent(share).text : "", format_count(hitter->count).text);
    table_bar(table, is_distributed ? TONE_DISTRIBUTED : TONE_NOTE, share);
    const char *where = brief_sites(table->arena, profile->run, row);
    if (*where)
        table_text(table, TONE_QUIET, where);
}

static void describe_instructions(struct document *document, const struct run_profile *profile) {
    const struct hitters *hitters = profile->hitters;
    struct table *table =
        TABLE_BEGIN(document, {"instruction", COLUMN_CODE}, {"time", COLUMN_NUMBER},
                    {"share", COLUMN_NUMBER}, {"calls", COLUMN_NUMBER}, {NULL, COLUMN_BAR},
                    {profile->run->plan ? "in the plan" : NULL, COLUMN_TEXT});
    uint32_t count = 0;
    double hidden_seconds = 0;
    VEC_EACH (row, profile->blocks->rows) {
        if (row->hitter->is_inclusive)
            continue;
        if (count++ < ROWS_SHOWN || profile->all)
            add_instruction(table, profile, row);
        else
            hidden_seconds += row->hitter->seconds;
    }
    if (count > table->rows.count) {
        table_more(table, 0, count - table->rows.count, NULL);
        table_text(table, TONE_QUIET, describe_time(hidden_seconds).text);
    }
    if (count)
        document_heading(
            document, 2, "Instructions%s",
            hitters->are_thread_times ? " (thread times: their sum may pass the wall time)" : "");
    table_finish(table);
    if (run_figure(profile->run, FIGURE_SPARK_EXECUTED) > 0 && hitters->instruction_seconds > 0)
        document_text(document, TONE_QUIET,
                      "Spark is lazy: the instruction that needs a result pays for those before.");
}

/* The largest input that the block itself computes. */
static const struct operation *sized_input(const struct plan *plan, const struct operation *op) {
    const struct operation *largest = NULL;
    double most = 0;
    EACH_OPERAND (operand, plan, op) {
        uint32_t origin = operand->role == ROLE_INPUT ? operand_origin(plan, operand) : NO_INDEX;
        const struct shape *shape =
            origin == NO_INDEX ? NULL : op_shape(plan, &plan->ops.items[origin]);
        if (shape && shape->rows > 0 && (double)shape->rows * (double)shape->cols > most) {
            most = (double)shape->rows * (double)shape->cols;
            largest = &plan->ops.items[origin];
        }
    }
    return largest;
}

static const char *remark_on(struct arena *arena, const struct site *site) {
    if (site->cheap_in)
        return arena_format(arena, "cheap: ≤ %s", describe_time(site->cheap_in->seconds).text);
    if (site->is_replanned && op_class_of(site_op(site)) == OP_FUSED)
        return "if generated anew";
    if (site->is_fused)
        return "if recompilation fused it";
    if (site->is_replanned)
        return arena_format(arena, "planned as %s", exec_name(site_op(site)->exec));
    if (site->op_count > 1)
        return arena_format(arena, "and %u more", site->op_count - 1);
    const struct operation *input = sized_input(site->model->plan, site_op(site));
    return input ? arena_format(arena, "on %s", describe_shape(arena, site->model, input)) : "";
}

static void add_site(struct table *table, struct describer *describer, const struct map *invariant,
                     const struct site *site) {
    struct arena *arena = table->arena;
    bool is_reprint = site->model->plan->is_recompiled;
    describer = is_reprint ? describer_create(arena, site->model->plan) : describer;
    table_row(table, 1, site_op(site)->line);
    TABLE_TEXTS(table, TONE_PLAIN, describe_op_location(arena, site->model, site->op),
                site->seconds < 0 ? ""
                                  : describe_time(site->seconds < 0.001 ? 0 : site->seconds).text);
    bool is_sure = site->most_runs >= 0 && !site->may_run_less;
    table_cell(table, TONE_PLAIN, "%s%s", is_sure || site->runs < 0 ? "" : "~",
               format_runs(is_sure ? site->most_runs : site->runs).text);
    table_cell(table, TONE_QUIET, "@%u", site_op(site)->line);
    table_text(table, TONE_PLAIN,
               text_shorten(arena, describe_expression(describer, site->op), WIDEST_CODE));
    if (!is_reprint && map_get(invariant, site->op) != NO_INDEX)
        table_text(table, TONE_BAD, "loop-invariant");
    else
        table_text(table, TONE_QUIET, remark_on(arena, site));
}

/* For an instruction that is in no block. */
static const char *guess_origin(struct arena *arena, const struct hitters *hitters,
                                double seconds) {
    VEC_EACH (hitter, hitters->all)
        if (hitter->kind == HITTER_FUNCTION && hitter->seconds >= seconds / 2 &&
            hitter->function == NO_INDEX)
            return arena_format(arena, "in %s, which ran but is not printed",
                                name_of(arena, hitter));
    return "recompilation or the runtime brought it in";
}

static bool deserves_sites(const struct run_profile *profile, const struct counted_row *row) {
    const struct hitter *hitter = row->hitter;
    return hitter->kind == HITTER_INSTRUCTION && !hitter->is_inclusive && !is_bookkeeping(hitter) &&
           (row->sites.count || profile->run->plan) &&
           (profile->all ||
            hitter->seconds > SMALLEST_PLACED * profile->hitters->instruction_seconds);
}

static void describe_sites(struct document *document, const struct run_profile *profile) {
    struct table *table =
        TABLE_BEGIN(document, {NULL, COLUMN_TEXT}, {"time", COLUMN_NUMBER}, {"runs", COLUMN_NUMBER},
                    {NULL, COLUMN_TEXT}, {"operation", COLUMN_CODE}, {NULL, COLUMN_TEXT});
    const struct plan *plan = run_plan(profile->run);
    struct describer *describer = plan ? describer_create(table->arena, plan) : NULL;
    struct map invariant = {table->arena};
    VEC_EACH (finding, profile->findings)
        if (text_equal(finding->rule->id, "loop-invariant-product"))
            map_put(&invariant, finding->op, 0);
    uint32_t placed = 0;
    VEC_EACH (row, profile->blocks->rows) {
        if (!deserves_sites(profile, row) || (placed++ >= PLACED_ROWS && !profile->all))
            continue;
        uint32_t count = row->sites.count;
        uint32_t shown = profile->all || count <= SITES_SHOWN + 1 ? count : SITES_SHOWN;
        table_row(table, 0, row->hitter->row->line);
        table_text(table, TONE_STRONG, name_of(table->arena, row->hitter));
        VEC_RANGE (site, row->sites, 0, shown)
            add_site(table, describer, &invariant, site);
        if (!count)
            table_line(table, 1, TONE_NOTE, "in no block of the plan; perhaps %s",
                       guess_origin(table->arena, profile->hitters, row->hitter->seconds));
        table_more(table, 1, count - shown, "block");
    }
    if (placed)
        document_heading(document, 2, "Where they come from (estimated)");
    table_finish(table);
}

static const char *callers_of(struct arena *arena, site_vec sites) {
    const struct site *site = sites.items;
    const char *more = sites.count > 1 ? arena_format(arena, " and %u more", sites.count - 1) : "";
    return arena_format(arena, "%s @%u%s", describe_op_location(arena, site->model, site->op),
                        site_op(site)->line, more);
}

static void describe_functions(struct document *document, const struct run_profile *profile) {
    bool has_threads = false;
    VEC_EACH (hitter, profile->hitters->all)
        has_threads |= hitter->threads > 0;
    struct table *table =
        TABLE_BEGIN(document, {"function", COLUMN_CODE}, {"time", COLUMN_NUMBER},
                    {"calls", COLUMN_NUMBER}, {has_threads ? "threads" : NULL, COLUMN_NUMBER},
                    {profile->run->plan ? "called from" : NULL, COLUMN_TEXT});
    uint32_t count = 0;
    VEC_EACH (row, profile->blocks->rows) {
        const struct hitter *hitter = row->hitter;
        if (!hitter->is_inclusive || (count++ >= ROWS_SHOWN && !profile->all))
            continue;
        table_row(table, 0, hitter->row->line);
        TABLE_TEXTS(table, TONE_PLAIN, name_of(table->arena, hitter),
                    describe_time(hitter->seconds).text, format_count(hitter->count).text,
                    hitter->threads ? format_count(hitter->threads).text : "");
        table_text(table, TONE_QUIET,
                   row->sites.count ? callers_of(table->arena, row->sites)
                                    : why_unplaced(profile->run, hitter));
    }
    table_more(table, 0, count - table->rows.count, NULL);
    if (count)
        document_heading(document, 2, "Functions (each with all that it calls)");
    table_finish(table);
}

void describe_run_hitters(struct document *document, const struct run_profile *profile) {
    if (!profile->hitters->all.count)
        return;
    if (profile->blocks->blocks.count)
        describe_blocks(document, profile);
    describe_instructions(document, profile);
    describe_sites(document, profile);
    describe_functions(document, profile);
}
