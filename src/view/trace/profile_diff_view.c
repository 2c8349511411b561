#include "view/trace/profile_diff_view.h"

#include <math.h>

#include "base/text.h"
#include "base/units.h"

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
static const char *kind_of(const double own[SIDES], const double inclusive[SIDES]) {
    return inclusive[OLD_SIDE] == 0   ? "added"
           : inclusive[NEW_SIDE] == 0 ? "removed"
           : change_of(own) > 0       ? "more"
                                      : "less";
}

static void add_row(struct table *table, const struct profile_diff *diff, const char *name,
                    const double amounts[SIDES], double largest) {
    enum tone tone = !is_change(diff, amounts) ? TONE_QUIET
                     : change_of(amounts) > 0  ? TONE_BAD
                                               : TONE_GOOD;
    table_row(table, 0, 0);
    table_text(table, TONE_PLAIN, name);
    for (unsigned side = 0; side < SIDES; side++)
        table_text(table, TONE_PLAIN,
                   amounts[side] > 0 ? amount_of(diff, amounts[side]).text : "-");
    table_text(table, tone, change_text(diff, amounts));
    table_bar(table, tone, fabs(change_of(amounts)) / largest);
}

static struct table *begin_changes(struct document *document, const char *title) {
    struct column *columns = NEW_ARRAY(document->arena, struct column, 5);
    memcpy(columns,
           (struct column[]){{title, COLUMN_CODE},
                             {"old", COLUMN_NUMBER},
                             {"new", COLUMN_NUMBER},
                             {"change", COLUMN_NUMBER},
                             {NULL, COLUMN_BAR}},
           5 * sizeof *columns);
    return table_begin(document, columns, 5);
}

static void finish_changes(struct table *table, uint32_t count) {
    struct document *document = table->document;
    uint32_t shown = table->rows.count;
    table_finish(table);
    if (shown < count)
        document_text(document, TONE_QUIET, "%s",
                      describe_more(document->arena, count - shown, NULL));
}

static void describe_procedures(struct document *document, const struct profile_diff *diff,
                                bool all) {
    if (!diff->changed)
        return;
    document_heading(document, 2, diff->is_trace ? "Self time" : "Calls to each method");
    struct table *table = begin_changes(document, noun_of(diff));
    double largest = fabs(change_of(diff->procedures.items[diff->by_change.items[0]].own));
    for (uint32_t at = 0; at < diff->changed && (all || at < ROWS_SHOWN); at++) {
        const struct compared_procedure *procedure =
            &diff->procedures.items[diff->by_change.items[at]];
        add_row(table, diff,
                all ? procedure->name : fit_name(table->arena, procedure->name, NAME_WIDTH),
                procedure->own, largest);
    }
    finish_changes(table, diff->changed);
}

static int largest_first(const void *left, const void *right) {
    const struct compared_call *a = left, *b = right;
    int order = ORDER(fabs(change_of(b->amount)), fabs(change_of(a->amount)));
    return order ? order : ORDER(map_pair(a->caller, a->callee), map_pair(b->caller, b->callee));
}

typedef VEC(struct compared_call) call_vec;

static call_vec changed_calls(const struct profile_diff *diff) {
    call_vec calls = {0};
    VEC_EACH (call, diff->calls)
        if (is_change(diff, call->amount))
            VEC_PUSH(diff->arena, calls, *call);
    VEC_SORT(calls, largest_first);
    return calls;
}

static void describe_calls(struct document *document, const struct profile_diff *diff, bool all) {
    call_vec calls = changed_calls(diff);
    if (!calls.count)
        return;
    document_heading(document, 2, diff->is_trace ? "Time in each call" : "Calls by caller");
    struct table *table = begin_changes(document, "call");
    for (uint32_t at = 0; at < calls.count && (all || at < ROWS_SHOWN); at++) {
        const struct compared_call *call = &calls.items[at];
        const char *caller = diff->procedures.items[call->caller].short_name;
        const char *callee = diff->procedures.items[call->callee].short_name;
        add_row(table, diff,
                arena_format(table->arena, "%s → %s",
                             fit_name(table->arena, caller, NAME_WIDTH / 2),
                             fit_name(table->arena, callee, NAME_WIDTH / 2)),
                call->amount, fabs(change_of(calls.items[0].amount)));
    }
    finish_changes(table, calls.count);
}

void describe_profile_diff(struct document *document, const struct profile_diff *diff, bool all) {
    if (profile_diff_is_same(diff))
        document_text(document, TONE_GOOD, "No %s or call changed noticeably.", noun_of(diff));
    else
        document_text(document, TONE_STRONG, "%u of %s %s%s changed", diff->changed,
                      format_count(diff->procedures.count).text, noun_of(diff),
                      plural(diff->procedures.count));
    document_text(document, TONE_PLAIN, "%s", totals_text(diff));
    describe_procedures(document, diff, all);
    describe_calls(document, diff, all);
}

static void put_amounts(struct json *json, const char *key, const double amounts[SIDES]) {
    json_open_row(json, key);
    json_put_number(json, "old", amounts[OLD_SIDE]);
    json_put_number(json, "new", amounts[NEW_SIDE]);
    json_close(json);
}

void profile_diff_json(struct json *json, const struct profile_diff *diff) {
    json_put_string(json, "kind", diff->is_trace ? "trace" : "jikes");
    json_put_bool(json, "same", profile_diff_is_same(diff));
    put_amounts(json, "total", diff->totals);
    json_open_array(json, "changes");
    for (uint32_t at = 0; at < diff->changed; at++) {
        const struct compared_procedure *procedure =
            &diff->procedures.items[diff->by_change.items[at]];
        json_open_row(json, NULL);
        json_put_string(json, "kind", kind_of(procedure->own, procedure->inclusive));
        json_put_string(json, "name", procedure->name);
        json_put_null(json, "caller");
        put_amounts(json, "amount", procedure->own);
        json_close(json);
    }
    call_vec calls = changed_calls(diff);
    VEC_EACH (call, calls) {
        json_open_row(json, NULL);
        json_put_string(json, "kind", kind_of(call->amount, call->amount));
        json_put_string(json, "name", diff->procedures.items[call->callee].name);
        json_put_string(json, "caller", diff->procedures.items[call->caller].name);
        put_amounts(json, "amount", call->amount);
        json_close(json);
    }
    json_close(json);
}

static enum graph_mark mark_of(const struct profile_diff *diff, const double own[SIDES],
                               const double inclusive[SIDES]) {
    if (!is_change(diff, own))
        return MARK_NONE;
    return inclusive[OLD_SIDE] == 0   ? MARK_ADDED
           : inclusive[NEW_SIDE] == 0 ? MARK_REMOVED
           : change_of(own) > 0       ? MARK_WORSE
                                      : MARK_BETTER;
}

static struct graph_node procedure_node(const struct profile_diff *diff,
                                        const struct compared_procedure *procedure, double whole) {
    struct arena *arena = diff->arena;
    const double *own = procedure->own, *inclusive = procedure->inclusive;
    double largest = fabs(change_of(diff->procedures.items[diff->by_change.items[0]].own));
    bool changed = is_change(diff, own), has_own = fmax(own[OLD_SIDE], own[NEW_SIDE]) > diff->least;
    const char *detail = NULL;
    if (has_own)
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
                               .kind = NODE_FUNCTION,
                               .mark = mark_of(diff, own, inclusive),
                               .scale = changed ? (float)(0.6 * fabs(change_of(own)) / largest) : 0,
                               .quiet = !changed,
                               .importance = fmin(importance, 1 + importance / 10),
                               .amount = own[NEW_SIDE] / whole};
}

struct graph *profile_diff_graph(const struct profile_diff *diff,
                                 const struct profile_options *options) {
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
                           .kind = call->caller == call->callee ? EDGE_RECURSIVE : EDGE_CALL,
                           .mark = mark_of(diff, call->amount, call->amount),
                           .weight = fmax(call->amount[OLD_SIDE], call->amount[NEW_SIDE])});
    }
    return fold_profile_graph(graph, options, noun_of(diff));
}
