#include "view/findings_view.h"

#include "view/plan/describe.h"

enum { HITS_SHOWN = 3, WIDEST_EXPRESSION = 40, WIDEST_LINE = 88 };

/* Naming a block's values takes a pass over it, so a describer is kept from hit to hit. */
struct wording {
    struct arena *arena;
    const struct plan *plan;
    struct describer *describer;
};

static const char *expression_of(struct wording *wording, const struct finding *finding,
                                 uint32_t op) {
    const struct plan *plan = finding->model->plan;
    if (wording->plan != plan)
        *wording = (struct wording){wording->arena, plan, describer_create(wording->arena, plan)};
    return describe_expression(wording->describer, op);
}

/* `binds`: it stands beside an operator, and so may need parentheses. */
static void write_term(struct writer *out, struct wording *wording, const struct finding *finding,
                       const struct operand *term, bool binds) {
    const struct plan *plan = finding->model->plan;
    const char *name = plan_text(plan, term->name);
    name = term->role == ROLE_INPUT && variable_of_file(name) ? variable_of_file(name) : name;
    uint32_t origin = operand_origin(plan, term);
    if (origin != NO_INDEX && !variable_in_script(name) && script_variable(plan, origin))
        name = script_variable(plan, origin);
    if (origin == NO_INDEX || variable_in_script(name)) {
        write_text(out, term->role == ROLE_INPUT ? name_before_inlining(name) : name);
        return;
    }
    binds &= opcode_is_infix(op_info(&plan->ops.items[origin]));
    write_format(out, binds ? "(%s)" : "%s", expression_of(wording, finding, origin));
}

static const char *with_terms(struct wording *wording, const struct finding *finding,
                              const char *words) {
    if (!words || !finding->model || !strpbrk(words, FIRST_TERM SECOND_TERM OWN_TERM))
        return words;
    struct writer *out = writer_to_memory(wording->arena);
    for (const char *at = words; *at; at++) {
        unsigned which = (unsigned)(*at - *FIRST_TERM);
        if (*at == *OWN_TERM)
            write_text(out, expression_of(wording, finding, finding->op));
        else if (which < MOST_TERMS && finding->terms[which])
            write_term(out, wording, finding, finding->terms[which],
                       words == finding->mended && at[1] != ',' && at[1] != ')');
        else
            write_char(out, *at);
    }
    return writer_text(out);
}

/* A built-in function may be called from several lines, of which the finding knows its own. */
static const char *location_of(struct arena *arena, const struct finding *finding) {
    struct location usual = source_of(finding->model, finding->op);
    if (!finding->inside ||
        (usual.file == finding->source.file && usual.first == finding->source.first))
        return describe_op_location(arena, finding->model, finding->op);
    return arena_format(arena, "%s, inside %s",
                        describe_source(arena, finding->model->plan, finding->source),
                        finding->inside);
}

static const char *message_of(struct wording *wording, const struct finding *finding) {
    struct arena *arena = wording->arena;
    const char *words = with_terms(wording, finding, finding->words);
    if (finding->rule->say_more)
        words = arena_format(arena, "%s%s", words, finding->rule->say_more(arena, finding));
    if (finding->saving > 0)
        words = arena_format(arena, "%s; mending it saves about %s of the run", words,
                             format_percent(finding->saving).text);
    if (finding->candidate_count)
        return arena_format(
            arena, "%s; %s%s: %s", words, finding->candidate_count == 1 ? "see" : "likeliest",
            dump_line_mark(arena, model_plan(finding->candidate_model),
                           finding->candidate_model->plan->ops.items[finding->candidate].line),
            describe_op_location(arena, finding->candidate_model, finding->candidate));
    if (!finding->model)
        return words;
    const char *expression = expression_of(wording, finding, finding->op);
    return arena_format(arena, "%s %s (%s)", text_shorten(arena, expression, WIDEST_EXPRESSION),
                        words, location_of(arena, finding));
}

const char *finding_message(struct arena *arena, const struct finding *finding) {
    return message_of(&(struct wording){.arena = arena}, finding);
}

const char *finding_mended(struct arena *arena, const struct finding *finding) {
    return with_terms(&(struct wording){.arena = arena}, finding, finding->mended);
}

static struct model *model_behind(const struct finding *finding) {
    return finding->model ? finding->model : finding->candidate_model;
}

static struct location source_behind(const struct finding *finding) {
    return finding->candidate_model ? source_of(finding->candidate_model, finding->candidate)
                                    : finding->source;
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
    table_line(table, 0, rule_warns(rule) ? TONE_BAD : TONE_NOTE, "%s %s: %s", severity_name(rule),
               rule->id, rule->title);
    for (const struct finding *hit = hits; hit < hits + shown; hit++) {
        table_row(table, 1, hit->line);
        const char *others = hit->others && !all
                                 ? arena_format(table->arena, ", and %u more%s", hit->others,
                                                rule->flags & RULE_TOLD_ONCE ? "" : " there")
                                 : "";
        bool is_of_script = hit->is_measured || (hit->model && plan_is_compiled(hit->model->plan));
        const char *mark = is_of_script ? "" : arena_format(table->arena, "@%u ", hit->line);
        table_cell(table, TONE_PLAIN, "%s%s%s", mark, message_of(wording, hit), others);
        quote_line(table, hit);
        if (hit->mended) {
            table_row(table, 2, hit->line);
            table_cell(table, TONE_GOOD, "try %s", with_terms(wording, hit, hit->mended));
        }
    }
    table_more(table, 1, count - shown, NULL);
    for (const struct finding *hit = hits; hit < hits + shown; hit++) {
        const struct finding *first = hits;
        while (!text_equal(finding_advice(first), finding_advice(hit)))
            first++;
        if (first == hit)
            table_line(table, 1, TONE_GOOD, "→ %s", finding_advice(hit));
    }
}

void describe_findings(struct document *document, finding_vec findings, bool all) {
    if (!findings.count)
        return;
    document_heading(document, 2, "Findings");
    struct table *table = TABLE_BEGIN(document, {NULL, COLUMN_TEXT});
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
    JSON_ROWS (json, "findings", finding, findings) {
        json_put_string(json, "id", finding->rule->id);
        json_put_string(json, "severity", severity_name(finding->rule));
        json_put_integer(json, "line", finding->line);
        json_put_source(json, model_plan(model_behind(finding)), source_behind(finding));
        json_put_line(json, "column", finding->model ? column_of(finding->model, finding->op) : 0);
        json_put_string(json, "message", message_of(&wording, finding));
        json_put_string(json, "advice", finding_advice(finding));
        json_put_string(json, "mended", with_terms(&wording, finding, finding->mended));
        json_put_number(json, "saving", finding->saving > 0 ? finding->saving : NAN);
    }
}
