#include "tests/support/support.h"

#include <expat.h>
#include <stdlib.h>

#include "render/dot.h"
#include "render/render.h"

static const char *rendered(struct arena *arena, const struct graph *graph, enum format format) {
    struct writer *out = writer_to_memory(arena);
    render_graph(arena, out, graph, format);
    return writer_text(out);
}

struct svg_content {
    struct writer *text, *tooltips;
};

static void on_text(void *state, const char *text, int length) {
    write_bytes(((struct svg_content *)state)->text, text, (size_t)length);
}

static void on_element(void *state, const char *name, const char **attributes) {
    assert_string_not_equal(name, "script");
    for (; *attributes; attributes += 2)
        if (strcmp(*attributes, "xlink:title") == 0)
            write_format(((struct svg_content *)state)->tooltips, "[%s]", attributes[1]);
}

static struct svg_content content_of(struct arena *arena, const char *svg) {
    struct svg_content content = {writer_to_memory(arena), writer_to_memory(arena)};
    XML_Parser parser = XML_ParserCreate(NULL);
    XML_SetUserData(parser, &content);
    XML_SetCharacterDataHandler(parser, on_text);
    XML_SetStartElementHandler(parser, on_element);
    enum XML_Status status = XML_Parse(parser, svg, (int)strlen(svg), 1);
    XML_ParserFree(parser);
    assert_int_equal(status, XML_STATUS_OK);
    return content;
}

static size_t occurrences(const char *text, const char *part) {
    size_t count = 0;
    for (; (text = strstr(text, part)); text += strlen(part))
        count++;
    return count;
}

static struct graph *with_text_everywhere(struct arena *arena, const char *text) {
    struct graph *graph = graph_create(arena, text);
    graph_note(graph, "%s", text);
    uint32_t cluster = graph_add_cluster(graph, (struct graph_cluster){.title = text});
    graph_add_node(graph, (struct graph_node){.name = text, .title = text, .cluster = cluster});
    graph_add_node(graph, (struct graph_node){.name = text, .detail = text, .tooltip = text});
    graph_add_edge(graph, (struct graph_edge){.from = 0, .to = 1, .label = text});
    return graph;
}

TEST(text_stays_text_in_every_place) {
    static const char *const rows[][2] = {
        {"<script>alert(1)</script>", NULL},
        {"&lt;&bogus;&#1;", NULL},
        {"dir\\", NULL},
        {"\\N\\G\\l\\n", NULL},
        {"\"{a|b}\"]]>", NULL},
        {"%1", NULL},
        {"数据", NULL},
        {"a\x1b[0m", "a\\x1b[0m"},
        {"a\xffz", "a\xef\xbf\xbdz"},
    };
    for (size_t row = 0; row < COUNT_OF(rows); row++) {
        const char *shown = rows[row][rows[row][1] != NULL];
        struct graph *graph = with_text_everywhere(arena, rows[row][0]);
        struct svg_content content = content_of(arena, rendered(arena, graph, FORMAT_SVG));
        assert_in_range(occurrences(writer_text(content.text), shown), 6, 8);
        assert_int_equal(
            occurrences(writer_text(content.tooltips), arena_format(arena, "[%s]", shown)), 4);
    }
}

TEST(empty_and_endless_text_is_drawn) {
    char *endless = arena_alloc(arena, 100001, 1);
    memset(endless, '&', 100000);
    const char *dot = rendered(arena, with_text_everywhere(arena, endless), FORMAT_DOT);
    for (const char *at = dot; *at; at += *at != 0) {
        size_t run = strcspn(at, "\\\n");
        assert_in_range(run, 0, 16000);
        at += run;
    }
    content_of(arena, rendered(arena, with_text_everywhere(arena, ""), FORMAT_SVG));
}

static struct graph *clustered(struct arena *arena, uint32_t count) {
    struct graph *graph = graph_create(arena, NULL);
    for (uint32_t node = 0; node < count; node++) {
        struct graph_cluster cluster = {.title = arena_format(arena, "block %u", node)};
        graph_add_node(graph, (struct graph_node){.cluster = graph_add_cluster(graph, cluster)});
    }
    return graph;
}

TEST(output_does_not_depend_on_the_heap) {
    struct graph *graph = clustered(arena, 30);
    const char *first = rendered(arena, graph, FORMAT_DOT);
    for (size_t round = 1; round < 6; round++) {
        void *holes[64];
        for (size_t at = 0; at < COUNT_OF(holes); at++)
            holes[at] = malloc(8 + at * round % 90);
        for (size_t at = 0; at < COUNT_OF(holes); at++)
            free(holes[at * 37 % COUNT_OF(holes)]);
        assert_string_equal(rendered(arena, graph, FORMAT_DOT), first);
    }
}

TEST(too_many_clusters_move_into_the_labels) {
    const char *dot = rendered(arena, clustered(arena, 500), FORMAT_DOT);
    assert_null(strstr(dot, "subgraph"));
    assert_contains(dot, "block 499");
}

TEST(the_legend_lists_only_what_is_used) {
    struct graph *graph = graph_create(arena, NULL);
    graph_add_node(graph, (struct graph_node){.exec = EXEC_GPU});
    const char *dot = rendered(arena, graph, FORMAT_DOT);
    assert_contains(dot, "on the GPU");
    assert_null(strstr(dot, "SPARK"));
}

TEST(geometry_puts_nodes_inside_their_clusters) {
    struct graph *graph = clustered(arena, 2);
    graph_add_edge(graph, (struct graph_edge){.from = 0, .to = 1});
    const struct layout_point sizes[] = {{100, 30}, {60, 20}};
    struct layout_engine *engine = layout_engine_create(arena);
    for (int round = 0; round < 2; round++) {
        struct graph_layout layout = layout_graph(engine, arena, graph, sizes);
        struct layout_box node = layout.nodes[1], cluster = layout.clusters[2];
        assert_true(node.y > layout.nodes[0].y + 30);
        assert_true(node.x > cluster.x && node.x + node.width < cluster.x + cluster.width);
        assert_true(node.y > cluster.y && node.y + node.height < layout.height);
        assert_int_equal(layout.edges[0].count % 3, 1);
    }
}

TEST(xml_text_is_escaped) {
    struct writer *out = writer_to_memory(arena);
    write_xml_text(out, "<a b='c'>&\"\n\x01\xff");
    assert_string_equal(writer_text(out), "&lt;a b=&#39;c&#39;&gt;&amp;&quot;\n\\x01\xef\xbf\xbd");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_stays_text_in_every_place),
        cmocka_unit_test(empty_and_endless_text_is_drawn),
        cmocka_unit_test(output_does_not_depend_on_the_heap),
        cmocka_unit_test(too_many_clusters_move_into_the_labels),
        cmocka_unit_test(the_legend_lists_only_what_is_used),
        cmocka_unit_test(geometry_puts_nodes_inside_their_clusters),
        cmocka_unit_test(xml_text_is_escaped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
