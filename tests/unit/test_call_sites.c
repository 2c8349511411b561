/* The grammar of .dc files, and the inliner's verdicts. */
#include "base/writer.h"
#include "parse/read_dump.h"
#include "tests/fuzz/profile_input.h"
#include "tests/support/support.h"
#include "view/trace/trace_view.h"

#define METHOD(name) "< SystemAppCL, La/B;, " name ", ()V > 10"
#define EDGE(caller, index, callee, weight)                                                        \
    "CallSite " METHOD(caller) " " index " " METHOD(callee) " weight: " weight "\n"

static struct call_sites *read_text(struct arena *arena, const char *text) {
    return read_call_sites(arena, "test", &(struct input){.bytes = text, .length = strlen(text)});
}

TEST(names_read_as_in_java_source) {
    const struct call_sites *graph = read_text(
        arena,
        "CallSite < Outer{urls=[file:a b.jar, file:c.jar], parent=Up{x}}, Lx/y/Z$In;, <init>, "
        "([[Ljava/lang/String;BCDFIJSZ)V > 412 -1 < BootstrapCL, [I, clone, "
        "()[Ljava/lang/Object; > 0 weight: 1.0E7");
    assert_int_equal(graph->diagnostics.warnings.count, 0);
    const struct method *methods = graph->methods.items;
    assert_string_equal(methods[0].name, "x.y.Z$In.<init>(String[][], byte, char, double, float, "
                                         "int, long, short, boolean)");
    assert_string_equal(methods[0].short_name, "Z$In.<init>");
    assert_string_equal(methods[1].name, "int[].clone()");
    assert_string_equal(methods[1].signature, "[I clone ()[Ljava/lang/Object;");
    assert_int_equal(graph->edges.items[0].bytecode_index, -1);
    assert_int_equal(graph->total_weight, 10000000);
}

TEST(methods_differ_by_result_but_not_by_loader) {
    const struct call_sites *graph =
        read_text(arena, "CallSite < One, LA;, f, ()I > 1 2 < One, LA;, f, ()J > 1 weight: 1.0\n"
                         "CallSite < Two, LA;, f, ()I > 9 2 < One, LA;, f, ()I > 1 weight: 3.0\n");
    assert_int_equal(graph->methods.count, 2);
    assert_int_equal(graph->site_count, 1);
    assert_float_equal(share_of_site(&graph->edges.items[1]), 0.75, 1e-6);
}

TEST(each_bad_line_gets_its_own_warning) {
    static const char *const bad[][2] = {
        {"CallSite < Loader{urls=[, LA;, f, ()V > 1", "end of line"},
        {"CallSite < L, LA;, f, (I", "end of line"},
        {"CallSite < L, LA;, f, (V)V > 1", "at column 24, unexpected V"},
        {"garbage", "at column 1,"},
        {EDGE("a", "99999999999", "b", "1.0"), "bytecode index"},
        {EDGE("a", "1", "b", "-1.0"), "weight is out of range"},
        {EDGE("a", "1", "b", "1E999"), "weight is out of range"},
        {EDGE("a", "1", "b", "NaN"), "expecting integer or number"},
    };
    struct writer *text = writer_to_memory(arena);
    for (size_t at = 0; at < COUNT_OF(bad); at++)
        write_format(text, "%.*s\n", (int)strcspn(bad[at][0], "\n"), bad[at][0]);
    write_text(text, "\n" EDGE("a", "1", "b", "2.0"));
    const struct call_sites *graph = read_text(arena, writer_text(text));
    assert_int_equal(graph->unread_lines, COUNT_OF(bad));
    for (size_t at = 0; at < COUNT_OF(bad); at++) {
        assert_int_equal(graph->diagnostics.warnings.items[at].line, at + 1);
        assert_contains(graph->diagnostics.warnings.items[at].message, bad[at][1]);
    }
    assert_int_equal(graph->edges.count, 1);
    assert_int_equal(graph->edges.items[0].line, COUNT_OF(bad) + 2);
    assert_string_equal(graph->methods.items[0].name, "a.B.a()");
}

static void read_prose(struct arena *arena) {
    read_text(arena, "\nDear reader,\n");
}

static void read_deep_braces(struct arena *arena) {
    struct writer *text = writer_to_memory(arena);
    write_text(text, "CallSite < Loader");
    write_repeated(text, '{', 5000);
    read_text(arena, writer_text(text));
}

TEST(other_text_is_refused) {
    assert_contains(failure_of(arena, read_prose), "test:2: not a Jikes RVM call graph");
    assert_contains(failure_of(arena, read_deep_braces), "test:1: braces nest too deeply");
}

TEST(an_edge_is_hot_strictly_above_its_break_even_density) {
    const struct call_sites *graph = read_text(
        arena, EDGE("a", "1", "b", "680.0") EDGE("a", "2", "c", "20.0") EDGE("a", "3", "c", "0.0"));
    assert_float_equal(break_even_density(graph, &graph->edges.items[1]), 0.5, 1e-6);
    assert_int_equal(count_hot_edges(graph, density_of_samples(100, 50)), 1);
    assert_int_equal(count_hot_edges(graph, density_of_samples(100, 49)), 2);
    assert_int_equal(count_hot_edges(graph, density_of_samples(0, 0)), 0);
    assert_true(share_of_site(&graph->edges.items[2]) < 0);
}

TEST(a_focus_follows_callers_and_callees_but_not_siblings) {
    const struct call_sites *graph =
        read_text(arena, EDGE("top", "1", "focus", "1") EDGE("top", "2", "sibling", "2")
                             EDGE("focus", "1", "near", "3") EDGE("near", "1", "far", "4")
                                 EDGE("far", "1", "near", "5"));
    index_vec focus = {0};
    VEC_PUSH(arena, focus, 1);
    weighted_calls edges = edges_near(arena, graph, &focus, NO_INDEX);
    assert_int_equal(edges.count, 4);
    static const uint32_t lines[] = {5, 4, 3, 1};
    for (size_t at = 0; at < COUNT_OF(lines); at++)
        assert_int_equal(edges.items[at].line, lines[at]);
    assert_int_equal(edges_near(arena, graph, &focus, 1).count, 2);
}

TEST(every_view_copes_with_a_file_cut_anywhere) {
    char text[] = "\3?" EDGE("a", "1", "a", "0.0") EDGE("a", "1", "b\x1b", "1.5E300");
    for (size_t length = 0; length < sizeof text; length++) {
        struct outcome outcome;
        text[1] = (char)length;
        const char *fault = exercise_profile("test", text, length, &outcome);
        assert_string_equal(fault ? fault : "", "");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_read_as_in_java_source),
        cmocka_unit_test(methods_differ_by_result_but_not_by_loader),
        cmocka_unit_test(each_bad_line_gets_its_own_warning),
        cmocka_unit_test(other_text_is_refused),
        cmocka_unit_test(an_edge_is_hot_strictly_above_its_break_even_density),
        cmocka_unit_test(a_focus_follows_callers_and_callees_but_not_siblings),
        cmocka_unit_test(every_view_copes_with_a_file_cut_anywhere),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
