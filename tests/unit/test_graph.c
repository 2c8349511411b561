#include "tests/support/support.h"

#include "view/graph.h"

static struct graph *numbered_nodes(struct arena *arena, uint32_t count) {
    struct graph *graph = graph_create(arena, "test");
    for (uint32_t node = 0; node < count; node++)
        graph_add_node(graph, (struct graph_node){.title = arena_format(arena, "m%u", node),
                                                  .importance = count - node,
                                                  .amount = 1});
    return graph;
}

static void add_edge(struct graph *graph, uint32_t from, uint32_t to, double weight) {
    graph_add_edge(graph, (struct graph_edge){.from = from, .to = to, .weight = weight});
}

static struct graph *binary_tree(struct arena *arena, uint32_t count) {
    struct graph *graph = numbered_nodes(arena, count);
    for (uint32_t node = 1; node < count; node++)
        add_edge(graph, (node - 1) / 2, node, 1);
    return graph;
}

TEST(a_graph_within_budget_is_left_alone) {
    struct graph *graph = binary_tree(arena, 10);
    assert_ptr_equal(graph_fold(graph, (struct fold_rule){.max_nodes = 10}), graph);
    assert_ptr_equal(graph_fold(graph, (struct fold_rule){.max_nodes = 0}), graph);
}

TEST(folding_meets_every_budget_and_loses_nothing) {
    struct graph *graph = binary_tree(arena, 200);
    graph_add_node(graph, (struct graph_node){.title = "stray", .amount = 1});
    for (uint32_t budget = 1; budget < 200; budget += 3) {
        struct graph *folded = graph_fold(graph, (struct fold_rule){.max_nodes = budget});
        double amount = 0;
        VEC_EACH (node, folded->nodes)
            amount += node->amount;
        assert_in_range(folded->nodes.count, (budget + 1) / 2, budget);
        assert_int_equal((int)amount, 201);
        VEC_EACH (edge, folded->edges)
            assert_true(edge->from < folded->nodes.count && edge->to < folded->nodes.count);
    }
}

TEST(a_fold_says_what_it_holds) {
    struct graph *graph = numbered_nodes(arena, 5);
    for (uint32_t node = 1; node < 5; node++)
        add_edge(graph, 0, node, node);
    graph->nodes.items[4].mark = MARK_WORSE;
    graph->nodes.items[3].exec = EXEC_SPARK;
    struct graph *folded = graph_fold(graph, (struct fold_rule){.max_nodes = 3, .noun = "method"});
    assert_int_equal(folded->nodes.count, 3);
    const struct graph_node *fold = &folded->nodes.items[2];
    assert_string_equal(folded->nodes.items[1].title, "m1");
    assert_string_equal(fold->title, "3 more methods");
    assert_string_equal(fold->tooltip, "m2\nm3\nm4");
    assert_int_equal(fold->mark, MARK_WORSE);
    assert_int_equal(fold->exec, EXEC_SPARK);
    assert_int_equal(folded->edges.count, 2);
    assert_int_equal((int)folded->edges.items[1].weight, 2 + 3 + 4);
}

TEST(a_long_chain_folds_without_recursion) {
    struct graph *graph = graph_create(arena, NULL);
    for (uint32_t node = 0; node < 200000; node++) {
        graph_add_node(graph, (struct graph_node){.importance = node});
        if (node)
            add_edge(graph, node - 1, node, 0);
    }
    struct graph *folded = graph_fold(graph, (struct fold_rule){.max_nodes = 10});
    assert_int_equal(folded->nodes.count, 10);
    assert_string_equal(folded->nodes.items[0].title, "199,991 more nodes");
}

TEST(focus_follows_edges_one_way_at_a_time) {
    struct graph *graph = binary_tree(arena, 15);
    uint32_t seed = 1;
    struct graph *near = graph_focus(graph, &seed, 1, 1);
    assert_int_equal(near->nodes.count, 4); /* its parent and two children, not its sibling */
    assert_int_equal(near->edges.count, 3);
    assert_int_equal(near->nodes.items[1].mark, MARK_FOCUS);
    assert_int_equal(graph_focus(graph, &seed, 1, NO_INDEX)->nodes.count, 8);
    assert_int_equal(graph_focus(graph, &seed, 1, 0)->nodes.count, 1);
}

TEST(limiting_edges_keeps_nodes_attached) {
    struct graph *graph = numbered_nodes(arena, 4);
    add_edge(graph, 0, 1, 100);
    add_edge(graph, 0, 2, 90);
    add_edge(graph, 1, 2, 80);
    add_edge(graph, 2, 3, 1);
    graph_limit_edges(graph, 3);
    assert_int_equal(graph->omitted_edges, 1);
    assert_int_equal(graph->edges.count, 3);
    assert_int_equal(graph->edges.items[2].to, 3);
}

TEST(sizes_do_not_add_up_when_edges_merge) {
    struct graph *graph = numbered_nodes(arena, 2);
    graph->weights_are_bytes = true;
    add_edge(graph, 0, 1, 5);
    add_edge(graph, 0, 1, 7);
    graph_merge_edges(graph);
    assert_int_equal(graph->edges.count, 1);
    assert_int_equal((int)graph->edges.items[0].weight, 7);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_graph_within_budget_is_left_alone),
        cmocka_unit_test(folding_meets_every_budget_and_loses_nothing),
        cmocka_unit_test(a_fold_says_what_it_holds),
        cmocka_unit_test(a_long_chain_folds_without_recursion),
        cmocka_unit_test(focus_follows_edges_one_way_at_a_time),
        cmocka_unit_test(limiting_edges_keeps_nodes_attached),
        cmocka_unit_test(sizes_do_not_add_up_when_edges_merge),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
