#include "view/plan/plan_views.h"

#include "view/plan/describe.h"

enum { LINES_SHOWN = 4, WIDEST_CODE = 44 };

#define SHARE_SHOWN 0.03
#define SHARE_LISTED 0.001

/* A line of a compiled script, or else a block. */
struct work_site {
    double cost;
    uint32_t top; /* its costliest operation */
    struct location source;
    bool is_on_spark;
};

typedef VEC(struct work_site) site_list;

static int costliest_first(const void *left, const void *right) {
    const struct work_site *a = left, *b = right;
    return a->cost != b->cost ? ORDER(b->cost, a->cost) : ORDER(a->top, b->top);
}

static site_list sites_of_lines(struct arena *arena, struct model *model) {
    site_list sites = {0};
    VEC_EACH (line, *script_lines(model))
        if (line->own_work > 0)
            VEC_PUSH(
                arena, sites,
                (struct work_site){line->own_work, lead_of_line(model, line), line->location,
                                   line_spark_at(model, line, plan_budget(model->plan)).use.count});
    return sites;
}

static site_list sites_of_blocks(struct arena *arena, struct model *model) {
    const float *costs = plan_work(model)->of_op;
    site_list sites = {0};
    VEC_EACH (block, model->plan->blocks) {
        struct work_site site = {0, block->first_op};
        for (uint32_t op = block->first_op; op < block->end_op; op++) {
            site.cost += costs[op];
            site.top = costs[op] > costs[site.top] ? op : site.top;
        }
        if (site.cost > 0)
            VEC_PUSH(arena, sites,
                     (struct work_site){site.cost, site.top, source_of(model, site.top),
                                        shown_on_spark(model, site.top)});
    }
    return sites;
}

/* Those with at least that share. */
static site_list sites_of(struct arena *arena, struct model *model, double share) {
    const struct program_work *work = plan_work(model);
    site_list sites = plan_is_compiled(model->plan) ? sites_of_lines(arena, model)
                                                    : sites_of_blocks(arena, model);
    VEC_SORT(sites, costliest_first);
    while (sites.count && VEC_LAST(sites).cost < share * work->in_sequence)
        sites.count--;
    return sites;
}

void describe_work_total(struct document *document, struct model *model) {
    const struct program_work *work = plan_work(model);
    if (plan_is_compiled(model->plan))
        describe_forecast_basis(document, model);
    const char *parts = describe_work(document->arena, &work->total);
    document_text(document, TONE_PLAIN, "Estimated work: %s%s%s%s", describe_cost(work->cost).text,
                  *parts ? " (" : "", parts, *parts ? ")" : "");
    if (work->in_sequence < 0.9 * work->cost)
        document_text(document, TONE_QUIET, "Shared by parfor workers, that is %s in sequence.",
                      describe_cost(work->in_sequence).text);
    /* A script ends with its assumptions, one by one, unless some part is not followed. */
    if (plan_is_compiled(model->plan) && plan_memory(model)->peak.certainty != CERTAINTY_UNKNOWN)
        return;
    if (work->on_assumed_trips > SHARE_SHOWN * work->in_sequence)
        document_text(
            document, TONE_QUIET, "%s of it is in loops of unknown length, each taken as %d trips.",
            format_percent(work->on_assumed_trips / work->in_sequence).text, ASSUMED_TRIPS);
    if (work->on_vague_sizes > SHARE_SHOWN * work->in_sequence)
        document_text(document, TONE_QUIET,
                      "%s of it is on unknown sizes, taken at their bound or as 1,000 a side.",
                      format_percent(work->on_vague_sizes / work->in_sequence).text);
}

void describe_work_by_line(struct document *document, struct model *model, bool all) {
    const struct plan *plan = model->plan;
    describe_work_total(document, model);
    struct table *table =
        TABLE_BEGIN(document, {NULL, COLUMN_NUMBER}, {NULL, COLUMN_BAR}, {0}, {NULL, COLUMN_CODE});
    site_list sites = sites_of(table->arena, model, all ? SHARE_LISTED : SHARE_SHOWN);
    struct describer *describer = describer_create(table->arena, plan);
    VEC_RANGE (site, sites, 0, all ? sites.count : smaller(sites.count, LINES_SHOWN)) {
        struct arena *arena = table->arena;
        bool is_line = plan_is_compiled(plan);
        double share = share_of_work(model, site->cost);
        const char *code =
            is_line ? describe_source_text(arena, plan, site->source, WIDEST_CODE) : "";
        if (!*code)
            code = text_on_one_line(arena, describe_expression(describer, site->top), WIDEST_CODE);
        table_row(table, 0, plan->ops.items[site->top].line);
        table_text(table, TONE_PLAIN, format_percent(share).text);
        table_bar(table, site->is_on_spark ? TONE_DISTRIBUTED : TONE_PLAIN, share);
        TABLE_TEXTS(table, TONE_PLAIN,
                    is_line ? describe_source(arena, plan, site->source)
                            : describe_op_site_briefly(arena, model, site->top),
                    code);
    }
    table_finish(table);
}

void json_put_plan_work(struct json *json, struct arena *arena, struct model *model) {
    const struct plan *plan = model->plan;
    const struct program_work *work = plan_work(model);
    site_list sites = sites_of(arena, model, SHARE_LISTED);
    json_open_object(json, "work");
    json_put_cost(json, "core_seconds", work->cost);
    json_put_cost(json, "in_sequence", work->in_sequence);
    json_put_work(json, &work->total);
    JSON_ROWS (json, "lines", site, sites) {
        const struct block *block = op_block(plan, &plan->ops.items[site->top]);
        json_put_cost(json, "in_sequence", site->cost);
        json_put_line(json, "line", plan->ops.items[site->top].line);
        json_put_string(json, "function",
                        plan_text(plan, plan->functions.items[block->function].key));
        json_put_line(json, "first_line", block->first_line);
        json_put_line(json, "last_line", block->last_line);
        json_put_source(json, plan, site->source);
    }
    json_close(json);
}
