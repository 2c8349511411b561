#include "view/plan/work_view.h"

#include "analysis/facts.h"
#include "base/map.h"
#include "base/text.h"
#include "view/plan/describe.h"
#include "view/plan/describe_source.h"
#include "view/plan/work_words.h"

enum { LINES_SHOWN = 4, WIDEST_CODE = 44 };

#define SHARE_SHOWN 0.03
#define SHARE_LISTED 0.001

/* A line of a compiled script, or else a block. */
struct site {
    double cost;
    uint32_t top; /* its costliest operation */
};

typedef VEC(struct site) site_list;

static int costliest_first(const void *left, const void *right) {
    const struct site *a = left, *b = right;
    return a->cost != b->cost ? ORDER(b->cost, a->cost) : ORDER(a->top, b->top);
}

/* Those with at least that share. */
static site_list sites_of(struct arena *arena, const struct plan *plan, double share) {
    const struct program_work *work = plan_work(plan);
    struct map site_of_line = {.arena = arena};
    site_list sites = {0};
    for (uint32_t op = 0; op < plan->ops.count; op++) {
        if (work->of_op[op] <= 0)
            continue;
        struct place line = plan_is_compiled(plan) ? source_of(plan, op) : (struct place){0};
        uint32_t at = sites.count;
        if (line.first && map_get(&site_of_line, map_pair(line.file, line.first)) == NO_INDEX)
            map_put(&site_of_line, map_pair(line.file, line.first), at);
        else if (line.first)
            at = map_get(&site_of_line, map_pair(line.file, line.first));
        else if (at && plan->ops.items[VEC_LAST(sites).top].block == plan->ops.items[op].block)
            at--;
        if (at == sites.count)
            VEC_PUSH(arena, sites, (struct site){0, op});
        sites.items[at].cost += work->of_op[op];
        if (work->of_op[op] > work->of_op[sites.items[at].top])
            sites.items[at].top = op;
    }
    uint32_t kept = 0;
    VEC_EACH (site, sites)
        if (site->cost >= share * work->in_sequence)
            sites.items[kept++] = *site;
    sites.count = kept;
    VEC_SORT(sites, costliest_first);
    return sites;
}

struct line_shares line_shares_of(struct arena *arena, const struct plan *plan) {
    site_list sites = sites_of(arena, plan, SHARE_LISTED);
    struct line_shares lines = {{.arena = arena}, NEW_ARRAY(arena, double, sites.count)};
    for (uint32_t at = 0; at < sites.count; at++) {
        struct place line = source_of(plan, sites.items[at].top);
        lines.shares[at] = fmin(1, sites.items[at].cost / plan_work(plan)->in_sequence);
        map_put(&lines.index, map_pair(line.file, line.first), at);
    }
    return lines;
}

double share_at(const struct line_shares *lines, struct place line) {
    uint32_t at = map_get(&lines->index, map_pair(line.file, line.first));
    return at == NO_INDEX ? 0 : lines->shares[at];
}

void describe_work_total(struct document *document, const struct plan *plan) {
    const struct program_work *work = plan_work(plan);
    const char *parts = describe_work(document->arena, &work->total);
    document_text(document, TONE_PLAIN, "Estimated work: %s%s%s%s", describe_cost(work->cost).text,
                  *parts ? " (" : "", parts, *parts ? ")" : "");
    if (work->in_sequence < 0.9 * work->cost)
        document_text(document, TONE_QUIET, "Shared by parfor workers, that is %s in sequence.",
                      describe_cost(work->in_sequence).text);
    if (work->on_assumed_trips > SHARE_SHOWN * work->in_sequence)
        document_text(
            document, TONE_QUIET, "%s of it is in loops of unknown length, each taken as %d trips.",
            format_percent(work->on_assumed_trips / work->in_sequence).text, ASSUMED_TRIPS);
    if (work->on_vague_sizes > SHARE_SHOWN * work->in_sequence)
        document_text(document, TONE_QUIET,
                      "%s of it is on unknown sizes, taken at their bound or as 1,000 a side.",
                      format_percent(work->on_vague_sizes / work->in_sequence).text);
}

void describe_work_by_line(struct document *document, const struct plan *plan, bool all) {
    static const struct column columns[] = {
        {NULL, COLUMN_NUMBER}, {NULL, COLUMN_BAR}, {NULL, COLUMN_TEXT}, {NULL, COLUMN_CODE}};
    describe_work_total(document, plan);
    struct table *table = table_begin(document, columns, COUNT_OF(columns));
    site_list sites = sites_of(table->arena, plan, all ? SHARE_LISTED : SHARE_SHOWN);
    struct describer *describer = describer_create(table->arena, plan);
    for (uint32_t at = 0; at < sites.count && (all || at < LINES_SHOWN); at++) {
        uint32_t op = sites.items[at].top;
        double share = fmin(1, sites.items[at].cost / plan_work(plan)->in_sequence);
        const char *code =
            plan_is_compiled(plan)
                ? describe_source_text(table->arena, plan, source_of(plan, op), WIDEST_CODE)
                : "";
        table_row(table, 0, plan->ops.items[op].line);
        table_text(table, TONE_PLAIN, format_percent(share).text);
        table_bar(table, is_distributed_work(plan, op) ? TONE_DISTRIBUTED : TONE_PLAIN, share);
        table_text(table, TONE_PLAIN, describe_op_site_briefly(table->arena, plan, op));
        table_text(table, TONE_PLAIN,
                   *code ? code
                         : text_on_one_line(table->arena, describe_expression(describer, op),
                                            WIDEST_CODE));
    }
    table_finish(table);
}

void json_put_plan_work(struct json *json, struct arena *arena, const struct plan *plan) {
    const struct program_work *work = plan_work(plan);
    site_list sites = sites_of(arena, plan, SHARE_LISTED);
    json_open_object(json, "work");
    json_put_cost(json, "core_seconds", work->cost);
    json_put_cost(json, "in_sequence", work->in_sequence);
    json_put_work(json, &work->total);
    json_open_array(json, "lines");
    VEC_EACH (site, sites) {
        const struct block *block = op_block(plan, &plan->ops.items[site->top]);
        json_open_record(json, NULL);
        json_put_cost(json, "in_sequence", site->cost);
        json_put_line(json, "line", plan->ops.items[site->top].line);
        json_put_string(json, "function",
                        plan_text(plan, plan->functions.items[block->function].key));
        json_put_line(json, "first_line", block->first_line);
        json_put_line(json, "last_line", block->last_line);
        json_put_source(json, plan, source_of(plan, site->top));
        json_close(json);
    }
    json_close(json);
    json_close(json);
}
