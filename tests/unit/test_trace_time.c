/* The analyses of a trace, on records held in memory. */
#include "analysis/trace/trace_time.h"
#include "render/render.h"
#include "tests/support/support.h"
#include "view/trace/timeline.h"
#include "view/trace/trace_view.h"

enum { MAX_RANKS = 12 };

struct fixture {
    struct trace *trace;
    VEC(struct record) records[MAX_RANKS];
    uint64_t records_read;
};

static void read_records(void *state, uint32_t rank, uint64_t first, size_t count,
                         struct record *records) {
    struct fixture *fixture = state;
    assert_in_range(count, 1, RECORD_BATCH);
    assert_true(first + count <= fixture->records[rank].count);
    memcpy(records, fixture->records[rank].items + first, count * sizeof *records);
    fixture->records_read += count;
}

static struct fixture *with_ranks(struct arena *arena, uint32_t count) {
    struct fixture *fixture = NEW(arena, struct fixture);
    fixture->trace = trace_create(arena, "test");
    fixture->trace->source = (struct record_source){read_records, fixture};
    for (uint32_t at = 0; at < count; at++)
        VEC_PUSH(arena, fixture->trace->ranks,
                 (struct rank){.name = arena_format(arena, "RANK %u THREAD %u", at, at % 2)});
    return fixture;
}

static uint32_t procedure(struct trace *trace, const char *name, size_t length) {
    return trace_add_procedure(trace, symbols_intern(&trace->texts, name, length), 0, 0);
}

static void add_record(struct fixture *fixture, uint32_t index, int64_t ns, uint32_t frame) {
    struct trace *trace = fixture->trace;
    struct rank *rank = &trace->ranks.items[index];
    VEC_PUSH(trace->arena, fixture->records[index], (struct record){ns, frame});
    rank->first_ns = rank->records++ ? rank->first_ns : ns;
    rank->last_ns = ns;
    trace->first_ns = trace->first_ns == NO_TIME || ns < trace->first_ns ? ns : trace->first_ns;
    trace->last_ns = ns > trace->last_ns ? ns : trace->last_ns;
}

/* `stack` is "main/solve". */
static void sample(struct fixture *fixture, uint32_t rank, int64_t ns, const char *stack) {
    uint32_t frame = NO_INDEX;
    do {
        size_t length = strcspn(stack, "/");
        frame =
            trace_add_frame(fixture->trace, frame, procedure(fixture->trace, stack, length), false);
        stack += length;
    } while (*stack++);
    add_record(fixture, rank, ns, frame);
}

static struct trace_selection *everything(struct arena *arena, const struct fixture *fixture) {
    struct trace_selection *selection = NEW(arena, struct trace_selection);
    *selection = select_trace(arena, fixture->trace);
    return selection;
}

static struct trace_calls *calls_of(struct arena *arena, const struct fixture *fixture,
                                    const struct trace_selection *selection) {
    return sum_calls(arena, measure_trace(arena, fixture->trace, selection, 4, 0), true);
}

static const char *folded(struct arena *arena, const struct fixture *fixture,
                          const struct trace_selection *selection) {
    struct writer *out = writer_to_memory(arena);
    const struct trace_times *times = measure_trace(arena, fixture->trace, selection, 4, 0);
    write_folded_stacks(arena, out, trace_stacks(arena, times));
    return writer_text(out);
}

static struct fixture *three_phases(struct arena *arena) {
    struct fixture *fixture = with_ranks(arena, 1);
    sample(fixture, 0, 0, "main/read/parse");
    sample(fixture, 0, 1000, "main/solve/dot");
    sample(fixture, 0, 5000, "main/solve");
    sample(fixture, 0, 7000, NO_ACTIVITY);
    sample(fixture, 0, 8000, "main");
    return fixture;
}

TEST(a_record_holds_until_the_next) {
    struct fixture *fixture = three_phases(arena);
    assert_string_equal(folded(arena, fixture, everything(arena, fixture)),
                        "main;solve 2\nmain;solve;dot 4\nmain;read;parse 1\n");
}

TEST(a_window_cuts_the_records_at_its_ends) {
    struct fixture *fixture = three_phases(arena);
    struct trace_selection *selection = everything(arena, fixture);
    selection->from_ns = 2000;
    selection->to_ns = 6000;
    assert_string_equal(folded(arena, fixture, selection), "main;solve 1\nmain;solve;dot 3\n");
    assert_int_equal(calls_of(arena, fixture, selection)->times->samples, 1);
}

TEST(depth_counts_from_the_focus) {
    struct fixture *fixture = three_phases(arena);
    struct trace_selection *selection = everything(arena, fixture);
    selection->depth = 1;
    assert_string_equal(folded(arena, fixture, selection), "main;solve 6\nmain;read 1\n");
    VEC_PUSH(arena, selection->focus, procedure(fixture->trace, "solve", 5));
    assert_string_equal(folded(arena, fixture, selection), "main;solve 2\nmain;solve;dot 4\n");
}

TEST(recursion_counts_once) {
    struct fixture *fixture = with_ranks(arena, 1);
    sample(fixture, 0, 0, "a/b/a/b");
    sample(fixture, 0, 10, "a/b");
    sample(fixture, 0, 15, "a");
    const struct trace_calls *calls = calls_of(arena, fixture, everything(arena, fixture));
    assert_int_equal(calls->procedures.count, 2);
    VEC_EACH (cost, calls->procedures)
        assert_int_equal(cost->inclusive.ns, 15);
    assert_int_equal(calls->calls.count, 2);
    assert_int_equal(calls->calls.items[0].inclusive.ns, 15);
    assert_int_equal(calls->calls.items[1].inclusive.ns, 10);
}

TEST(nameless_inlined_code_joins_no_paths) {
    struct fixture *fixture = with_ranks(arena, 1);
    sample(fixture, 0, 0, "a/<inline>/b");
    sample(fixture, 0, 10, "c/<inline>");
    sample(fixture, 0, 40, NO_ACTIVITY);
    const struct trace_calls *calls = calls_of(arena, fixture, everything(arena, fixture));
    assert_int_equal(calls->calls.count, 1);
    assert_string_equal(calls->procedures.items[0].procedure->name, "c");
    assert_int_equal(calls->procedures.items[0].self.ns, 30);
}

TEST(a_window_is_found_without_reading_what_precedes_it) {
    struct fixture *fixture = with_ranks(arena, 1);
    for (int64_t at = 0; at < 100000; at++)
        sample(fixture, 0, at / 2, "main");
    struct trace_selection *selection = everything(arena, fixture);
    assert_int_equal(calls_of(arena, fixture, selection)->total_ns, 49999);
    fixture->records_read = 0;
    selection->from_ns = 40000;
    selection->to_ns = 40010;
    assert_int_equal(calls_of(arena, fixture, selection)->times->samples, 20);
    assert_true(fixture->records_read < 2 * RECORD_BATCH);
}

TEST(what_a_wait_calls_is_waiting) {
    struct fixture *fixture = with_ranks(arena, 3);
    sample(fixture, 0, 0, "main");
    sample(fixture, 0, 100, "main");
    sample(fixture, 1, 25, "main");
    sample(fixture, 1, 50, "main/<gpu sync>/poll");
    sample(fixture, 1, 100, "main");
    const struct trace_times *times = calls_of(arena, fixture, everything(arena, fixture))->times;
    assert_int_equal(times->traced_ranks, 2);
    assert_float_equal(times->share[ACTIVITY_WAITING], 0.25, 1e-6);
    assert_float_equal(times->share[ACTIVITY_IDLE], 0.125, 1e-6);
    assert_float_equal(times->imbalance, 0.6, 1e-6);
    assert_memory_equal(times->busy_ranks, ((double[]){1, 2, 1, 1}), 4 * sizeof(double));
}

TEST(a_timeline_shows_evenly_spaced_ranks) {
    struct fixture *fixture = with_ranks(arena, MAX_RANKS);
    for (uint32_t rank = 0; rank < MAX_RANKS; rank++) {
        sample(fixture, rank, 0, "short");
        sample(fixture, rank, 4, "long");
        sample(fixture, rank, 12, NO_ACTIVITY);
        sample(fixture, rank, 30, "short");
    }
    const struct timeline *timeline = trace_timeline(
        arena, measure_trace(arena, fixture->trace, everything(arena, fixture), 3, 4));
    assert_int_equal(timeline->lanes.count, 4);
    assert_string_equal(timeline->lanes.items[3].name, "RANK 9 THREAD 1");
    const struct timeline_mark *marks = timeline->lanes.items[0].marks;
    assert_string_equal(timeline->series[marks[0].series].name, "long");
    assert_false(marks[0].mostly_idle);
    assert_true(marks[1].mostly_idle);
    assert_int_equal(marks[2].series, SERIES_IDLE);
}

TEST(a_stack_may_be_deep) {
    enum { DEPTH = 300000 };
    struct fixture *fixture = with_ranks(arena, 1);
    uint32_t frame = NO_INDEX, again = procedure(fixture->trace, "again", 5);
    for (int at = 0; at < DEPTH; at++)
        frame = trace_add_frame(fixture->trace, frame, again, false);
    add_record(fixture, 0, 0, frame);
    add_record(fixture, 0, 5, frame);
    const struct trace_calls *calls = calls_of(arena, fixture, everything(arena, fixture));
    assert_int_equal(VEC_LAST(calls->tree).depth, DEPTH - 1);
    assert_int_equal(calls->procedures.items[0].inclusive.ns, 5);
}

TEST(a_pattern_matches_whole_words) {
    const struct trace *trace = with_ranks(arena, MAX_RANKS)->trace;
    assert_int_equal(filter_ranks(arena, trace, "rank 1").count, 1);
    assert_int_equal(filter_ranks(arena, trace, "RANK 1*").count, 3);
    assert_int_equal(filter_ranks(arena, trace, "THREAD 1").count, 6);
    index_vec listed = filter_ranks(arena, trace, "10-,2,1-2");
    assert_int_equal(listed.count, 4);
    assert_memory_equal(listed.items, ((uint32_t[]){1, 2, 10, 11}), 4 * sizeof(uint32_t));
}

TEST(the_long_tail_becomes_one_node) {
    struct fixture *fixture = with_ranks(arena, 1);
    for (int at = 0; at < 200; at++)
        sample(fixture, 0, at, arena_format(arena, "main/minor%d", at));
    sample(fixture, 0, 200, "main/major");
    sample(fixture, 0, 1000, NO_ACTIVITY);
    const struct trace_times *times = calls_of(arena, fixture, everything(arena, fixture))->times;
    const struct graph *graph = trace_graph(arena, times, &(struct view_options){.max_nodes = 150});
    assert_string_equal(graph->nodes.items[1].title, "major");
    assert_string_equal(VEC_LAST(graph->nodes).title, "178 minor procedures");
    assert_string_equal(VEC_LAST(graph->nodes).detail, "18% in all");
    graph = trace_graph(arena, times, &(struct view_options){.has_max_nodes = true});
    assert_int_equal(graph->nodes.count, 202);
}

TEST(a_long_name_loses_its_parameters_first) {
    const char *name = "Grid::sweep(void (*)(int), double) [clone .1]";
    assert_string_equal(fit_name(arena, name, 60), name);
    assert_string_equal(fit_name(arena, name, 30), "Grid::sweep(…) [clone .1]");
    assert_string_equal(fit_name(arena, name, 16), "Grid::sweep… .1]");
    assert_string_equal(fit_name(arena, ")))))))))))))))", 8), ")))))…))");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_record_holds_until_the_next),
        cmocka_unit_test(a_window_cuts_the_records_at_its_ends),
        cmocka_unit_test(depth_counts_from_the_focus),
        cmocka_unit_test(recursion_counts_once),
        cmocka_unit_test(nameless_inlined_code_joins_no_paths),
        cmocka_unit_test(a_window_is_found_without_reading_what_precedes_it),
        cmocka_unit_test(what_a_wait_calls_is_waiting),
        cmocka_unit_test(a_timeline_shows_evenly_spaced_ranks),
        cmocka_unit_test(a_stack_may_be_deep),
        cmocka_unit_test(a_pattern_matches_whole_words),
        cmocka_unit_test(the_long_tail_becomes_one_node),
        cmocka_unit_test(a_long_name_loses_its_parameters_first),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
