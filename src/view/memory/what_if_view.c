/* What another heap would change. */
#include <math.h>

#include "base/text.h"
#include "view/memory/memory_tables.h"

enum { OPS_PER_RUNG = 4, SMALLEST_HEAP_MB = 64 };

static void tell_stuck(const struct memory_view *view) {
    const struct ladder *ladder = plan_heap_steps(view->plan);
    uint32_t unknown = 0, first_unknown = NO_INDEX, first_other = NO_INDEX;
    VEC_EACH (index, ladder->stuck) {
        /* One that follows an input is stuck for that input's reason. */
        enum reason_kind kind = reason_of(view->plan, *index).kind;
        if (kind == REASON_DIMENSIONS || kind == REASON_UNEXPLAINED) {
            first_other = first_other == NO_INDEX ? *index : first_other;
        } else {
            first_unknown = unknown ? first_unknown : *index;
            unknown++;
        }
    }
    if (unknown) {
        document_text(view->document, TONE_NOTE,
                      "No heap can be promised for %s operation%s that depend%s on unknown sizes "
                      "(first %s).",
                      format_count(unknown).text, plural(unknown), unknown == 1 ? "s" : "",
                      describe_reference(view->arena, view->plan, first_unknown));
        document_text(view->document, TONE_PLAIN,
                      "SystemDS places these anew at run time, when it knows their sizes.");
    }
    if (first_other != NO_INDEX) {
        uint32_t count = ladder->stuck.count - unknown;
        document_text(view->document, TONE_NOTE, "No heap moves %s operation%s (first %s: %s).",
                      format_count(count).text, plural(count),
                      describe_reference(view->arena, view->plan, first_other),
                      describe_reason(view->arena, view->plan, reason_of(view->plan, first_other)));
    }
}

static void tell_smallest_heap(const struct memory_view *view) {
    const struct ladder *ladder = plan_heap_steps(view->plan);
    if (ladder->single_node) {
        document_text(view->document, TONE_NOTE, SINGLE_NODE_NOTE);
    } else if (ladder->stuck.count) {
        if (ladder->rungs.count)
            document_text(
                view->document, TONE_PLAIN, "All that a heap can move is local from a heap of %s.",
                describe_megabytes(view->arena, heap_mb_for(VEC_LAST(ladder->rungs).budget)));
        tell_stuck(view);
    } else if (ladder->rungs.count ||
               (view->report->other_budget >= 0 && ladder->local_heap_mb > SMALLEST_HEAP_MB)) {
        document_text(view->document, TONE_GOOD, "All is local from a heap of %s%s.",
                      describe_megabytes(view->arena, ladder->local_heap_mb),
                      suggest_heap(view->arena, ladder->local_heap_mb));
    } else if (ladder->local_heap_mb <= SMALLEST_HEAP_MB) {
        document_text(view->document, TONE_GOOD,
                      "All is local, and stays so at any practical heap.");
    } else {
        document_text(view->document, TONE_GOOD, "All is local, and stays so down to a heap of %s.",
                      describe_megabytes(view->arena, ladder->local_heap_mb));
    }
    document_text(view->document, TONE_QUIET,
                  "A hop plan does not show the predicates of if, while and for.");
    if (view->memory->peak.partial)
        document_text(view->document, TONE_NOTE,
                      "The dump is incomplete: the rest of the program may need more.");
}

static void add_rung(const struct memory_view *view, struct table *table, const struct rung *rung) {
    uint32_t count = rung->ops.count;
    uint32_t shown = !view->report->all && count > OPS_PER_RUNG + 1 ? OPS_PER_RUNG : count;
    for (uint32_t i = 0; i < shown; i++) {
        uint32_t op = rung->ops.items[i];
        table_row(table, 0, view->plan->ops.items[op].line);
        table_text(table, TONE_STRONG,
                   i ? "" : describe_megabytes(table->arena, heap_mb_for(rung->budget)));
        table_text(table, TONE_PLAIN,
                   i ? "" : describe_megabytes(table->arena, ceil(rung->budget / MEGABYTE)));
        cell_statement(view, table, op);
        cell_place(view, table, op);
    }
    if (shown < count) {
        table_row(table, 0, 0);
        table_text(table, TONE_PLAIN, "");
        table_text(table, TONE_PLAIN, "");
        table_text(table, TONE_QUIET, describe_more(table->arena, count - shown, NULL));
    }
}

void view_heap_steps(const struct memory_view *view) {
    static const struct column columns[] = {{"heap", COLUMN_NUMBER},
                                            {"budget", COLUMN_NUMBER},
                                            {"becomes local", COLUMN_CODE},
                                            {"where", COLUMN_TEXT}};
    const struct ladder *ladder = plan_heap_steps(view->plan);
    document_heading(view->document, 2, "Which heap keeps it local?");
    if (!ladder && plan_is_single_node(view->plan)) {
        document_text(view->document, TONE_NOTE, SINGLE_NODE_NOTE);
        return;
    }
    if (!ladder) {
        document_text(view->document, TONE_PLAIN, "%s",
                      view->plan->is_hops ? "A what-if needs the plan's \"Memory Budget\" line."
                                          : "A what-if needs a plan from -explain hops.");
        return;
    }
    tell_smallest_heap(view);
    struct table *table = table_begin(view->document, columns, COUNT_OF(columns));
    for (uint32_t i = 0; i < rows_shown(view, ladder->rungs.count); i++)
        add_rung(view, table, &ladder->rungs.items[i]);
    table_finish(table);
    note_rows_left(view, ladder->rungs.count);
}

static void view_moves(const struct memory_view *view, ranked_vec moves, bool to_local) {
    const struct column columns[] = {
        {to_local ? "becomes local" : "becomes distributed", COLUMN_CODE},
        {"needs", COLUMN_NUMBER},
        {"local from a heap of", COLUMN_NUMBER},
        {NULL, COLUMN_TEXT},
        {"where", COLUMN_TEXT}};
    sort_ranked(moves);
    struct table *table = table_begin(view->document, columns, COUNT_OF(columns));
    for (uint32_t i = 0; i < rows_shown(view, moves.count); i++) {
        uint32_t index = moves.items[i].index;
        const struct operation *op = &view->plan->ops.items[index];
        table_row(table, 0, op->line);
        cell_statement(view, table, index);
        table_text(table, TONE_PLAIN, describe_need(need_of(view->plan, index)).text);
        table_text(table, TONE_PLAIN,
                   describe_megabytes(table->arena, local_heap_mb_of(view->plan, index)));
        table_text(table, to_local ? TONE_GOOD : TONE_BAD,
                   loops_around(view->plan, index) ? "in a loop" : "");
        cell_place(view, table, index);
    }
    table_finish(table);
    note_rows_left(view, moves.count);
}

void view_what_if(const struct memory_view *view) {
    double budget = view->report->other_budget;
    struct what_if what_if = plan_what_if(view->arena, view->plan, budget);
    uint32_t distributed = what_if.distributed;
    ranked_vec moves = {0};
    VEC_EACH (op, what_if.moves)
        VEC_PUSH(view->arena, moves,
                 (struct ranked){plan_heap_steps(view->plan)->local_from[*op], *op});
    bool to_local = budget > view->budget;
    document_heading(view->document, 2, "With a heap of %s, the budget is %s",
                     describe_megabytes(view->arena, budget / BUDGET_SHARE / MEGABYTE),
                     describe_megabytes(view->arena, budget / MEGABYTE));
    const char *left =
        distributed ? arena_format(view->arena, "%s", format_count(distributed).text) : "none";
    if (!moves.count)
        document_text(view->document, TONE_STRONG, "Nothing moves. Distributed operations: %s.",
                      left);
    else
        document_text(view->document, to_local ? TONE_GOOD : TONE_BAD,
                      "%s operation%s become%s %s. Distributed operations then: %s.",
                      format_count(moves.count).text, plural(moves.count),
                      moves.count == 1 ? "s" : "", to_local ? "local" : "distributed", left);
    tell_smallest_heap(view);
    view_moves(view, moves, to_local);
}
