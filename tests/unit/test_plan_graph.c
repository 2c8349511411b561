#include "tests/support/support.h"

#include "base/text.h"
#include "view/picture/plan_graph.h"

#define RIDGE "ridge-regressed.large.3.4.runtime.txt"
#define PIPELINE "pipeline.large.3.4.runtime.txt"
#define CONTROL "control.large.3.4.runtime.txt"

static const struct section *sample(struct arena *arena, const char *name) {
    return dump_first(dump_from_text(arena, sample_text(arena, name)), PLAN_SECTIONS);
}

static struct graph *picture(struct arena *arena, const char *name, struct view_options options) {
    return plan_graph(arena, sample(arena, name), &options);
}

static const struct graph_node *find(const struct graph *graph, const char *title) {
    VEC_EACH (node, graph->nodes)
        if (strstr(node->title, title))
            return node;
    return NULL;
}

static struct graph_node node_titled(const struct graph *graph, const char *title) {
    const struct graph_node *node = find(graph, title);
    assert_non_null(node);
    return node ? *node : (struct graph_node){0};
}

static struct graph_edge edge_between(const struct graph *graph, const char *from, const char *to) {
    VEC_EACH (edge, graph->edges)
        if (&graph->nodes.items[edge->from] == find(graph, from) &&
            &graph->nodes.items[edge->to] == find(graph, to))
            return *edge;
    fail_msg("no edge from %s to %s", from, to);
    return (struct graph_edge){0};
}

TEST(the_default_points_at_spark_in_the_loop) {
    struct graph *graph = picture(arena, RIDGE, (struct view_options){0});
    struct graph_node max = node_titled(graph, "max(X");
    assert_string_equal(max.badge, "look here first");
    assert_int_equal(max.exec, EXEC_SPARK);
    assert_int_equal(max.link.line, 72);
    assert_contains(max.detail, "200,000 x 500 · up to 763 MB");
    assert_contains(max.tooltip, "SPARK max X.MATRIX.FP64 _Var21.SCALAR.FP64.false");
    uint32_t around = graph->clusters.items[max.cluster].parent;
    assert_int_equal(graph->clusters.items[around].kind, CLUSTER_LOOP);
}

TEST(data_flows_between_blocks_and_round_loops) {
    struct graph *graph = picture(arena, RIDGE, (struct view_options){.view = VIEW_OPS});
    assert_int_equal(edge_between(graph, "A = ", "A %*% p").kind, EDGE_DATA);
    assert_int_equal(edge_between(graph, "p = 0 - r", "mmchain").kind, EDGE_REPEAT);
    struct graph_edge collect = edge_between(graph, "max(X", "mmchain");
    assert_int_equal(collect.kind, EDGE_TRANSFER);
    assert_string_equal(collect.label, "763 MB to driver");
}

TEST(each_result_of_a_job_has_its_own_size) {
    struct graph *graph = picture(arena, "pipeline.huge.mr.1.2.runtime.txt",
                                  (struct view_options){.view = VIEW_OPS, .function = "descend"});
    assert_string_equal(edge_between(graph, "%8, %9 = ", "%9 - y").label, "381 MB to driver");
}

TEST(every_view_meets_every_budget) {
    static const char *const names[] = {RIDGE, PIPELINE, CONTROL, "control.large.3.4.hops.txt"};
    for (size_t name = 0; name < COUNT_OF(names); name++) {
        const struct section *section = sample(arena, names[name]);
        for (uint32_t at = 0; at < 8 * 40; at++) {
            struct view_options options = {
                .view = at % 4, .all = at % 8 >= 4, .has_max_nodes = true, .max_nodes = 1 + at / 8};
            struct graph *graph = plan_graph(arena, section, &options);
            bool has_spark = false;
            VEC_EACH (node, graph->nodes)
                has_spark |= node->exec == EXEC_SPARK;
            assert_in_range(graph->nodes.count, 1, options.max_nodes);
            assert_true(has_spark || section->plan->is_hops);
        }
    }
}

TEST(distributed_work_is_folded_last) {
    struct graph *graph =
        picture(arena, RIDGE, (struct view_options){.has_max_nodes = true, .max_nodes = 5});
    assert_int_equal(node_titled(graph, "max(X").kind, NODE_STEP);
    assert_contains(node_titled(graph, "lines 1-21 · 2 blocks").detail, "4 loading on Spark");
}

TEST(the_call_graph_tells_loops_and_recursion) {
    struct graph *graph = picture(arena, CONTROL, (struct view_options){.view = VIEW_CALLS});
    assert_string_equal(node_titled(graph, "even").name, ".defaultNS::even");
    assert_contains(node_titled(graph, "even").detail, "recursive");
    assert_int_equal(edge_between(graph, "main", "even").kind, EDGE_LOOP_CALL);
    assert_int_equal(edge_between(graph, "main", "factorial").kind, EDGE_CALL);
    assert_int_equal(edge_between(graph, "odd", "even").kind, EDGE_RECURSIVE);
}

TEST(shared_callees_count_their_call_paths) {
    struct graph *graph =
        picture(arena, "diamonds.small.3.4.runtime.txt", (struct view_options){.view = VIEW_CALLS});
    assert_int_equal(graph->nodes.count, 23);
    assert_contains(node_titled(graph, "a10").detail, "1,024 call paths");
}

TEST(blocks_follow_the_control_flow) {
    struct graph *graph = picture(arena, CONTROL, (struct view_options){.view = VIEW_BLOCKS});
    assert_int_equal(node_titled(graph, "if j > 1").kind, NODE_DECISION);
    assert_int_equal(edge_between(graph, "if j > 1", "line 25").kind, EDGE_CONTROL);
    assert_int_equal(edge_between(graph, "if j > 1", "line 27").kind, EDGE_CONTROL);
    assert_int_equal(edge_between(graph, "line 29", "line 21").kind, EDGE_REPEAT);
}

TEST(a_function_is_drawn_with_its_callees_closed) {
    struct graph *graph =
        picture(arena, PIPELINE, (struct view_options){.function = "standardize"});
    assert_non_null(find(graph, "Y = Y / sd"));
    assert_int_equal(node_titled(graph, "::center").kind, NODE_FUNCTION);
    assert_null(find(graph, "colMeans"));
    assert_null(find(graph, "loss"));
}

TEST(lines_keep_the_blocks_that_touch_them) {
    struct graph *graph =
        picture(arena, RIDGE, (struct view_options){.first_line = 22, .last_line = 30});
    assert_int_equal(graph->nodes.count, 1);
    assert_non_null(find(graph, "write(w"));
}

TEST(a_focus_is_a_variable_an_opcode_an_id_or_a_line) {
    static const char *const names[] = {"max", "22", "%22", "_mVar22", "@72"};
    for (size_t name = 0; name < COUNT_OF(names); name++) {
        struct graph *graph =
            picture(arena, RIDGE,
                    (struct view_options){.focus = names[name], .has_depth = true, .depth = 1});
        assert_int_equal(graph->nodes.count, 4);
        assert_int_equal(node_titled(graph, "max(X").mark, MARK_FOCUS);
        assert_int_equal(node_titled(graph, "mmchain").mark, MARK_NONE);
    }
    struct graph *graph = picture(arena, RIDGE, (struct view_options){.focus = "A"});
    assert_int_equal(node_titled(graph, "A = ").mark, MARK_FOCUS);
    assert_non_null(find(graph, "write(w"));
    assert_null(find(graph, "large-y"));
}

static void focus_on_a_typo(struct arena *arena) {
    picture(arena, RIDGE, (struct view_options){.focus = "nrom"});
}

TEST(an_unknown_focus_suggests_near_names) {
    assert_contains(failure_of(arena, focus_on_a_typo), "did you mean norm");
}

TEST(highlights_are_folded_last_and_removed_parts_appear) {
    const struct section *section = sample(arena, RIDGE);
    struct plan_overlay overlay = {0};
    VEC_EACH (op, section->plan->ops) {
        uint32_t index = (uint32_t)(op - section->plan->ops.items);
        if (!text_equal(plan_text(section->plan, op->opcode), "rdiag"))
            continue;
        VEC_PUSH(arena, overlay.highlights,
                 (struct plan_highlight){PART_OPERATION, index, MARK_WORSE, 0, "was faster"});
        VEC_PUSH(arena, overlay.highlights,
                 (struct plan_highlight){PART_BLOCK, op->block, MARK_REMOVED, 0, "gone()"});
    }
    struct view_options options = {.has_max_nodes = true, .max_nodes = 5};
    struct graph *graph = plan_graph_with(arena, section, &options, &overlay);
    assert_int_equal(node_titled(graph, "diag(").mark, MARK_WORSE);
    assert_contains(node_titled(graph, "diag(").detail, "was faster");
    assert_int_equal(node_titled(graph, "gone()").mark, MARK_REMOVED);
}

TEST(any_function_or_block_can_be_drawn_alone) {
    struct model *model = sample(arena, CONTROL)->model;
    const struct plan *plan = model->plan;
    struct plan_weights *weights = plan_weights_of(arena, model, NULL, NULL);
    for (enum graph_view view = VIEW_DEFAULT; view <= VIEW_OPS; view++) {
        struct view_options options = {.view = view};
        for (uint32_t function = 0; function < plan->functions.count; function++) {
            struct graph *graph = plan_function_graph(arena, weights, function, &options);
            assert_int_not_equal(graph->nodes.count, 0);
            VEC_EACH (node, graph->nodes)
                assert_string_equal(node->link.function,
                                    plan_text(plan, plan->functions.items[function].key));
        }
        for (uint32_t block = 0; block < plan->blocks.count; block++)
            assert_int_not_equal(
                plan_stretch_graph(
                    arena, weights,
                    (struct plan_stretch){block, plan->blocks.items[block].end, false}, &options)
                    ->nodes.count,
                0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_default_points_at_spark_in_the_loop),
        cmocka_unit_test(data_flows_between_blocks_and_round_loops),
        cmocka_unit_test(each_result_of_a_job_has_its_own_size),
        cmocka_unit_test(every_view_meets_every_budget),
        cmocka_unit_test(distributed_work_is_folded_last),
        cmocka_unit_test(the_call_graph_tells_loops_and_recursion),
        cmocka_unit_test(shared_callees_count_their_call_paths),
        cmocka_unit_test(blocks_follow_the_control_flow),
        cmocka_unit_test(a_function_is_drawn_with_its_callees_closed),
        cmocka_unit_test(lines_keep_the_blocks_that_touch_them),
        cmocka_unit_test(a_focus_is_a_variable_an_opcode_an_id_or_a_line),
        cmocka_unit_test(an_unknown_focus_suggests_near_names),
        cmocka_unit_test(highlights_are_folded_last_and_removed_parts_appear),
        cmocka_unit_test(any_function_or_block_can_be_drawn_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
