#include "view/findings_view.h"

#include <math.h>

#include "analysis/facts.h"
#include "base/text.h"
#include "view/plan/describe.h"
#include "view/plan/sizes.h"

enum { HITS_SHOWN = 3, WIDEST_EXPRESSION = 40, WIDEST_LINE = 88 };

/* Naming a block's values takes a pass over it, so a describer is kept from hit to hit. */
struct wording {
    struct arena *arena;
    const struct plan *plan;
    struct describer *describer;
};

static const char *how_often(struct arena *arena, double count) {
    return count < 0 ? "each time"
                     : arena_format(arena, "about %s times",
                                    format_count((int64_t)fmin(count, 1e18)).text);
}

static const char *about_operation(struct wording *wording, const struct finding *finding) {
    struct arena *arena = wording->arena;
    if (wording->plan != finding->plan)
        *wording = (struct wording){arena, finding->plan, describer_create(arena, finding->plan)};
    const char *expression = text_shorten(
        arena, describe_expression(wording->describer, finding->op), WIDEST_EXPRESSION);
    switch (finding->rule - finding_rules) {
    case RULE_OVER_HEAP:
        return arena_format(arena, "%s %s", expression,
                            describe_shortage(arena, finding->plan, finding->op));
    case RULE_COLLECT_IN_LOOP:
        return arena_format(arena, "%s %s %s", expression, finding->subject,
                            format_bytes(finding->amount).text);
    case RULE_SPARK_IN_LOOP:
        return arena_format(arena, "%s %s, %s loop%s deep", expression, finding->subject,
                            format_decimal(finding->amount, 0).text,
                            plural((uint64_t)finding->amount));
    case RULE_NEAR_BUDGET_MISS:
        return arena_format(
            arena, "%s is %s over; needs a heap above %s MB", expression,
            format_percent(finding->amount / finding->whole - 1).text,
            format_decimal(local_heap_mb_of(finding->plan, finding->op) - 1, 0).text);
    case RULE_UNKNOWN_SIZE_SPARK:
        return arena_format(
            arena, "%s on Spark%s", expression,
            reason_of(finding->plan, finding->op).becomes_local ? ", local once recompiled" : "");
    case RULE_APPEND_IN_LOOP:
        return arena_format(arena, "%s copies all of %s %s", expression,
                            name_is_generated(finding->subject) ? "it" : finding->subject,
                            how_often(arena, finding->amount));
    case RULE_CELL_LOOP:
        return arena_format(arena, "%s touches one cell, %s", expression,
                            how_often(arena, finding->amount));
    default:
        return arena_format(arena, "%s never changes in %s", expression,
                            finding->amount ? "the loop that calls it" : "its loop");
    }
}

static const char *about_dominant(struct arena *arena, const struct finding *finding) {
    const char *share = arena_format(arena, "%s took %s, %s of the run", finding->subject,
                                     format_seconds(finding->amount).text,
                                     format_percent(finding->amount / finding->whole).text);
    if (!finding->candidate_count)
        return share;
    return arena_format(arena, "%s; %s%s: %s", share,
                        finding->candidate_count == 1 ? "see" : "likeliest",
                        dump_line_mark(arena, finding->candidate_plan,
                                       finding->candidate_plan->ops.items[finding->candidate].line),
                        describe_op_place(arena, finding->candidate_plan, finding->candidate));
}

static const char *about_run(struct arena *arena, const struct finding *finding) {
    struct quantity count = format_decimal(finding->amount, 0);
    switch (finding->rule - finding_rules) {
    case RULE_SMALL_DATA_ON_SPARK:
        return arena_format(arena, "%s Spark instructions ran, on matrices of at most %s",
                            count.text, format_bytes(finding->whole).text);
    case RULE_DOMINANT_INSTRUCTION:
        return about_dominant(arena, finding);
    case RULE_DOMINANT_RECOMPILATION:
        return arena_format(arena, "recompiling took %s, %s of the run",
                            format_seconds(finding->amount).text,
                            format_percent(finding->amount / finding->whole).text);
    case RULE_REUSE_WITHOUT_HITS:
        return finding->amount < 0
                   ? "reuse was on, and no result was used again"
                   : arena_format(arena, "%s results were cached, and none was used again",
                                  format_count((int64_t)fmin(finding->amount, 1e18)).text);
    case RULE_TIME_ABOVE_WALL:
        return arena_format(arena, "%s took %s in an execution of %s", finding->subject,
                            format_seconds(finding->amount).text,
                            format_seconds(finding->whole).text);
    case RULE_SPARK_NOT_EXECUTED:
        return arena_format(arena, "the plan has %s Spark computation%s, and none ran", count.text,
                            plural((uint64_t)finding->amount));
    default:
        return finding->subject;
    }
}

static const char *message_of(struct wording *wording, const struct finding *finding) {
    if (!finding->plan)
        return about_run(wording->arena, finding);
    return arena_format(wording->arena, "%s (%s)", about_operation(wording, finding),
                        describe_op_place(wording->arena, finding->plan, finding->op));
}

const char *finding_message(struct arena *arena, const struct finding *finding) {
    return message_of(&(struct wording){.arena = arena}, finding);
}

static const struct plan *plan_behind(const struct finding *finding) {
    return finding->plan              ? finding->plan
           : finding->candidate_count ? finding->candidate_plan
                                      : NULL;
}

static struct place source_behind(const struct finding *finding) {
    const struct plan *plan = plan_behind(finding);
    return plan ? source_of(plan, finding->plan ? finding->op : finding->candidate)
                : (struct place){0};
}

static void quote_line(struct table *table, const struct finding *finding) {
    struct place source = source_behind(finding);
    const char *text =
        describe_source_text(table->arena, plan_behind(finding), source, WIDEST_LINE);
    if (!*text)
        return;
    table_row(table, 2, finding->line);
    table_cell(table, TONE_QUIET, "%u | %s", source.first, text);
}

static void describe_rule(struct table *table, struct wording *wording, const struct finding *hits,
                          uint32_t count, bool all) {
    const struct finding_rule *rule = hits->rule;
    while (!all && hits[count - 1].is_spoken_for && count > 1)
        count--;
    uint32_t shown = all || count <= HITS_SHOWN + 1 ? count : HITS_SHOWN;
    table_row(table, 0, 0);
    table_cell(table, rule->severity == SEVERITY_WARNING ? TONE_BAD : TONE_NOTE, "%s %s: %s",
               severity_name(rule->severity), rule->id, rule->title);
    for (const struct finding *hit = hits; hit < hits + shown; hit++) {
        table_row(table, 1, hit->line);
        const char *others = hit->others && !all
                                 ? arena_format(table->arena, ", and %u more there", hit->others)
                                 : "";
        if (hit->is_measured || (hit->plan && plan_is_compiled(hit->plan)))
            table_cell(table, TONE_PLAIN, "%s%s", message_of(wording, hit), others);
        else
            table_cell(table, TONE_PLAIN, "@%u %s%s", hit->line, message_of(wording, hit), others);
        quote_line(table, hit);
    }
    if (shown < count) {
        table_row(table, 1, 0);
        table_text(table, TONE_QUIET, describe_more(table->arena, count - shown, NULL));
    }
    for (const struct finding *hit = hits; hit < hits + shown; hit++) {
        const struct finding *first = hits;
        while (first->advice != hit->advice)
            first++;
        if (first == hit) {
            table_row(table, 1, 0);
            table_cell(table, TONE_GOOD, "→ %s", finding_advice(hit));
        }
    }
}

void describe_findings(struct document *document, finding_vec findings, bool all) {
    static const struct column columns[] = {{NULL, COLUMN_TEXT}};
    if (!findings.count)
        return;
    document_heading(document, 2, "Findings");
    struct table *table = table_begin(document, columns, COUNT_OF(columns));
    struct wording wording = {.arena = table->arena};
    for (uint32_t first = 0, end = 0; first < findings.count; first = end) {
        while (end < findings.count && findings.items[end].rule == findings.items[first].rule)
            end++;
        describe_rule(table, &wording, findings.items + first, end - first, all);
    }
    table_finish(table);
}

void findings_json(struct json *json, struct arena *arena, finding_vec findings) {
    struct wording wording = {.arena = arena};
    json_open_array(json, "findings");
    VEC_EACH (finding, findings) {
        json_open_record(json, NULL);
        json_put_string(json, "id", finding->rule->id);
        json_put_string(json, "severity", severity_name(finding->rule->severity));
        json_put_integer(json, "line", finding->line);
        json_put_source(json, plan_behind(finding), source_behind(finding));
        json_put_string(json, "message", message_of(&wording, finding));
        json_put_string(json, "advice", finding_advice(finding));
        json_close(json);
    }
    json_close(json);
}
