#include "view/findings_view.h"

#include <math.h>

#include "base/text.h"
#include "model/model.h"
#include "view/plan/describe.h"
#include "view/plan/sizes.h"

enum { HITS_SHOWN = 3, WIDEST_EXPRESSION = 40, WIDEST_LINE = 88 };

/* Naming a block's values takes a pass over it, so a describer is kept from hit to hit. */
struct wording {
    struct arena *arena;
    const struct plan *plan;
    struct describer *describer;
};

static const char *message_of(struct wording *wording, const struct finding *finding) {
    struct arena *arena = wording->arena;
    const char *words = finding->rule->say ? finding->rule->say(arena, finding) : finding->subject;
    if (finding->candidate_count)
        return arena_format(
            arena, "%s; %s%s: %s", words, finding->candidate_count == 1 ? "see" : "likeliest",
            dump_line_mark(arena, model_plan(finding->candidate_model),
                           finding->candidate_model->plan->ops.items[finding->candidate].line),
            describe_op_location(arena, finding->candidate_model, finding->candidate));
    if (!finding->model)
        return words;
    if (wording->plan != finding->model->plan)
        *wording = (struct wording){arena, finding->model->plan,
                                    describer_create(arena, finding->model->plan)};
    const char *expression = describe_expression(wording->describer, finding->op);
    return arena_format(arena, "%s %s (%s)", text_shorten(arena, expression, WIDEST_EXPRESSION),
                        words, describe_op_location(arena, finding->model, finding->op));
}

const char *finding_message(struct arena *arena, const struct finding *finding) {
    return message_of(&(struct wording){.arena = arena}, finding);
}

static struct model *model_behind(const struct finding *finding) {
    return finding->model ? finding->model : finding->candidate_model;
}

static struct location source_behind(const struct finding *finding) {
    struct model *model = model_behind(finding);
    return model ? source_of(model, finding->model ? finding->op : finding->candidate)
                 : (struct location){0};
}

static void quote_line(struct table *table, const struct finding *finding) {
    struct location source = source_behind(finding);
    const char *text =
        describe_source_text(table->arena, model_plan(model_behind(finding)), source, WIDEST_LINE);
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
        if (hit->is_measured || (hit->model && plan_is_compiled(hit->model->plan)))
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
        json_open_row(json, NULL);
        json_put_string(json, "id", finding->rule->id);
        json_put_string(json, "severity", severity_name(finding->rule->severity));
        json_put_integer(json, "line", finding->line);
        json_put_source(json, model_plan(model_behind(finding)), source_behind(finding));
        json_put_line(json, "column",
                      model_plan(finding->model) ? column_of(finding->model, finding->op) : 0);
        json_put_string(json, "message", message_of(&wording, finding));
        json_put_string(json, "advice", finding_advice(finding));
        json_close(json);
    }
    json_close(json);
}
