#include "view/trace/trace_view.h"

enum { ROWS_SHOWN = 12, NAME_WIDTH = 52, TITLE_WIDTH = 36 };

static const char *noun_of(const struct profile_diff *diff) {
    return diff->is_trace ? "procedure" : "method";
}

static struct quantity amount_of(const struct profile_diff *diff, double amount) {
    if (diff->is_trace)
        return format_seconds(amount);
    struct quantity share = format_decimal(100 * amount, 1);
    memcpy(strchr(share.text, '\0'), "%", 2);
    return share;
}

static const char *change_text(const struct profile_diff *diff, const double amounts[SIDES]) {
    double change = change_of(amounts);
    return arena_format(diff->arena, "%s%s",
                        change > 0   ? "+"
                        : change < 0 ? "-"
                                     : "",
                        amount_of(diff, fabs(change)).text);
}

static const char *both_text(const struct profile_diff *diff, const double amounts[SIDES]) {
    return arena_format(diff->arena, "%s → %s", amount_of(diff, amounts[OLD_SIDE]).text,
                        amount_of(diff, amounts[NEW_SIDE]).text);
}

static const char *totals_text(const struct profile_diff *diff) {
    if (diff->is_trace)
        return arena_format(diff->arena, "Time summed over ranks: %s (%s)",
                            both_text(diff, diff->totals), change_text(diff, diff->totals));
    return arena_format(diff->arena, "Shares of the sampled calls, whose total weight is %s → %s",
                        format_decimal(diff->totals[OLD_SIDE], 0).text,
                        format_decimal(diff->totals[NEW_SIDE], 0).text);
}

/* "added" and "removed" are as far as the samples show. */
static enum graph_mark mark_of(const struct profile_diff *diff, const double own[SIDES],
                               const double inclusive[SIDES]) {
    if (!is_change(diff, own))
        return MARK_NONE;
    return inclusive[OLD_SIDE] == 0   ? MARK_ADDED
           : inclusive[NEW_SIDE] == 0 ? MARK_REMOVED
           : change_of(own) > 0       ? MARK_WORSE
                                      : MARK_BETTER;
}

static const char *change_name(const struct profile_diff *diff, const struct compared_call *change,
                               bool all) {
    const struct compared_procedure *procedures = diff->procedures.items,
                                    *callee = &procedures[change->callee];
    if (change->caller == NO_INDEX)
        return all ? callee->name : fit_name(diff->arena, callee->name, NAME_WIDTH);
    return arena_format(
        diff->arena, "%s → %s",
        fit_name(diff->arena, procedures[change->caller].short_name, NAME_WIDTH / 2),
        fit_name(diff->arena, callee->short_name, NAME_WIDTH / 2));
}

static void describe_changes(struct document *document, const struct profile_diff *diff,
                             compared_calls changes, const char *heading, const char *noun,
                             bool all) {
    if (!changes.count)
        return;
    document_heading(document, 2, "%s", heading);
    struct table *table =
        TABLE_BEGIN(document, {noun, COLUMN_CODE}, {"old", COLUMN_NUMBER}, {"new", COLUMN_NUMBER},
                    {"change", COLUMN_NUMBER}, {NULL, COLUMN_BAR});
    uint32_t shown = all ? changes.count : smaller(changes.count, ROWS_SHOWN);
    VEC_RANGE (change, changes, 0, shown) {
        const double *amount = change->amount;
        enum tone tone = change_of(amount) > 0 ? TONE_BAD : TONE_GOOD;
        table_line(table, 0, TONE_PLAIN, "%s", change_name(diff, change, all));
        for (unsigned side = 0; side < SIDES; side++)
            table_text(table, TONE_PLAIN,
                       amount[side] > 0 ? amount_of(diff, amount[side]).text : "-");
        table_text(table, tone, change_text(diff, amount));
        table_bar(table, tone, fabs(change_of(amount) / change_of(changes.items->amount)));
    }
    table_finish(table);
    document_more(document, changes.count - shown, NULL);
}

void describe_profile_diff(struct document *document, const struct profile_diff *diff, bool all) {
    if (profile_diff_is_same(diff))
        document_text(document, TONE_GOOD, "No %s or call changed noticeably.", noun_of(diff));
    else
        document_text(document, TONE_STRONG, "%u of %s changed", diff->changed_procedures.count,
                      format_counted(diff->procedures.count, noun_of(diff)).text);
    document_text(document, TONE_PLAIN, "%s", totals_text(diff));
    describe_changes(document, diff, diff->changed_procedures,
                     diff->is_trace ? "Self time" : "Calls to each method", noun_of(diff), all);
    describe_changes(document, diff, diff->changed_calls,
                     diff->is_trace ? "Time in each call" : "Calls by caller", "call", all);
}

static void put_amounts(struct json *json, const char *key, const double amounts[SIDES]) {
    json_open_row(json, key);
    json_put_number(json, "old", amounts[OLD_SIDE]);
    json_put_number(json, "new", amounts[NEW_SIDE]);
    json_close(json);
}

static void put_changes(struct json *json, const struct profile_diff *diff,
                        compared_calls changes) {
    static const char *const kinds[] = {[MARK_ADDED] = "added",
                                        [MARK_REMOVED] = "removed",
                                        [MARK_WORSE] = "more",
                                        [MARK_BETTER] = "less"};
    const struct compared_procedure *procedures = diff->procedures.items;
    VEC_EACH (change, changes) {
        bool is_call = change->caller != NO_INDEX;
        const double *inclusive = is_call ? change->amount : procedures[change->callee].inclusive;
        json_open_row(json, NULL);
        json_put_string(json, "kind", kinds[mark_of(diff, change->amount, inclusive)]);
        json_put_string(json, "name", procedures[change->callee].name);
        json_put_string(json, "caller", is_call ? procedures[change->caller].name : NULL);
        put_amounts(json, "amount", change->amount);
        json_close(json);
    }
}

void profile_diff_json(struct json *json, const struct profile_diff *diff) {
    json_put_string(json, "kind", diff->is_trace ? "trace" : "jikes");
    json_put_bool(json, "same", profile_diff_is_same(diff));
    put_amounts(json, "total", diff->totals);
    json_open_array(json, "changes");
    put_changes(json, diff, diff->changed_procedures);
    put_changes(json, diff, diff->changed_calls);
    json_close(json);
}

static struct graph_node procedure_node(const struct profile_diff *diff,
                                        const struct compared_procedure *procedure, double whole) {
    struct arena *arena = diff->arena;
    const double *own = procedure->own, *inclusive = procedure->inclusive;
    bool changed = is_change(diff, own);
    double largest = changed ? fabs(change_of(diff->changed_procedures.items->amount)) : 0;
    const char *detail = NULL;
    if (fmax(own[OLD_SIDE], own[NEW_SIDE]) > diff->least)
        detail = arena_format(arena, "%s%s", diff->is_trace ? "self " : "", both_text(diff, own));
    else if (diff->is_trace)
        detail = arena_format(arena, "inclusive %s", both_text(diff, inclusive));
    /* What changed stays first, then the paths to it, then what is merely large. */
    double importance = (3 * fabs(change_of(own)) + fabs(change_of(inclusive)) +
                         0.2 * fmax(inclusive[OLD_SIDE], inclusive[NEW_SIDE])) /
                        whole;
    return (struct graph_node){.title = fit_name(arena, procedure->short_name, TITLE_WIDTH),
                               .detail = detail,
                               .tooltip = procedure->name,
                               .mark = mark_of(diff, own, inclusive),
                               .scale = changed ? (float)(0.6 * fabs(change_of(own)) / largest) : 0,
                               .quiet = !changed,
                               .importance = fmin(importance, 1 + importance / 10),
                               .amount = own[NEW_SIDE] / whole};
}

struct graph *profile_diff_graph(const struct profile_diff *diff,
                                 const struct view_options *options) {
    struct arena *arena = diff->arena;
    struct graph *graph = graph_create(
        arena, arena_format(arena, "%s → %s", diff->names[OLD_SIDE], diff->names[NEW_SIDE]));
    double whole =
        diff->is_trace ? fmax(fmax(diff->totals[OLD_SIDE], diff->totals[NEW_SIDE]), 1e-9) : 1;
    graph->weight_meaning = diff->is_trace ? "time in the call" : "sampled calls";
    graph->left_to_right = !diff->is_trace;
    graph_note(graph, "%s", totals_text(diff));
    graph_note(graph, "Worse is %s, better is less",
               diff->is_trace ? "more self time" : "a larger share of the calls");
    VEC_EACH (procedure, diff->procedures)
        graph_add_node(graph, procedure_node(diff, procedure, whole));
    VEC_EACH (call, diff->calls) {
        struct graph_node *caller = &graph->nodes.items[call->caller];
        caller->importance = fmax(caller->importance, fabs(change_of(call->amount)) / whole);
        graph_add_edge(graph,
                       (struct graph_edge){
                           call->caller, call->callee, .tooltip = both_text(diff, call->amount),
                           .mark = mark_of(diff, call->amount, call->amount),
                           .weight = fmax(call->amount[OLD_SIDE], call->amount[NEW_SIDE])});
    }
    return fold_profile_graph(graph, options, noun_of(diff));
}
