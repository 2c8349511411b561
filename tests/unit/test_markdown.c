#include "tests/support/support.h"

#include "render/render.h"
#include "view/graph.h"

struct page {
    struct writer *out;
    struct document *document;
};

static struct page page_create(struct arena *arena) {
    struct writer *out = writer_to_memory(arena);
    return (struct page){out, markdown_document(arena, out)};
}

static const char *page_text(struct page page) {
    document_finish(page.document);
    return writer_text(page.out);
}

TEST(text_is_never_markup) {
    static const char *const rows[][2] = {
        {"*a* `b` <c> [d](e) &amp;", "\\*a\\* \\`b\\` \\<c\\> \\[d\\](e) \\&amp;\n"},
        {"m_glm _x_", "m_glm \\_x\\_\n"},
        {"- item", "\\- item\n"},
        {"1. item", "1\\. item\n"},
        {"1.4 GB", "1.4 GB\n"},
        {"    code", "&nbsp;&nbsp;&nbsp;&nbsp;code\n"},
        {"at @72, #3 # x", "at `@72`, `#3` \\# x\n"},
        {"http://www.a $x$", "http\\://www\\.a \\$x\\$\n"},
        {"two\nlines", "two\\\\nlines\n"},
    };
    for (size_t row = 0; row < COUNT_OF(rows); row++) {
        struct page page = page_create(arena);
        document_text(page.document, TONE_PLAIN, "%s", rows[row][0]);
        assert_string_equal(page_text(page), rows[row][1]);
    }
}

TEST(elements_are_set_apart) {
    struct page page = page_create(arena);
    document_heading(page.document, 2, "Title");
    document_text(page.document, TONE_BAD, "one ");
    document_text(page.document, TONE_PLAIN, "two");
    document_code(page.document, "a\n```\nb");
    assert_string_equal(page_text(page),
                        "## Title\n\n**one**\\\ntwo\n\n````text\na\n```\nb\n````\n");
}

TEST(a_table_with_titles_is_a_grid) {
    static const struct column columns[] = {{"name", COLUMN_CODE}, {"size", COLUMN_NUMBER}};
    struct page page = page_create(arena);
    struct table *table = table_begin(page.document, columns, COUNT_OF(columns));
    table_row(table, 0, 0);
    table_text(table, TONE_PLAIN, "a*b");
    table_text(table, TONE_PLAIN, "4 KB");
    table_row(table, 1, 0);
    table_text(table, TONE_PLAIN, "a|b");
    table_finish(table);
    assert_string_equal(page_text(page), "| name | size |\n|---|--:|\n| `a*b` | 4 KB |\n"
                                         "| &emsp;<code>a&#124;b</code> |  |\n");
}

TEST(a_tree_keeps_its_alignment_in_a_code_block) {
    static const struct column columns[] = {{NULL, COLUMN_CODE}};
    struct page page = page_create(arena);
    struct table *table = table_begin(page.document, columns, COUNT_OF(columns));
    table_row(table, 0, 0);
    table_text(table, TONE_PLAIN, "main");
    table_branch(table, 1, 0);
    table_text(table, TONE_PLAIN, "a*b");
    table_finish(table);
    assert_string_equal(page_text(page), "```text\nmain\n└─ a*b\n```\n");
}

TEST(mermaid_labels_are_entities) {
    struct page page = page_create(arena);
    struct graph *graph = graph_create(arena, NULL);
    graph_add_node(graph, (struct graph_node){.title = "\"]```<b>%%{#1;", .exec = EXEC_SPARK});
    graph_add_node(graph, (struct graph_node){.title = "direction TB"});
    graph_add_edge(graph, (struct graph_edge){.to = 1, .label = "a|b"});
    document_graph(page.document, graph);
    const char *text = page_text(page);
    assert_contains(text,
                    "n0(\"<b>SPARK</b> · #34;#93;#96;#96;#96;#60;b#62;#37;%#123;#35;1#59;\")");
    assert_contains(text, "direction#32;TB");
    assert_contains(text, "n0 -->|\"a#124;b\"| n1");
}

TEST(mermaid_stays_within_its_limits) {
    struct page page = page_create(arena);
    struct graph *graph = graph_create(arena, NULL);
    for (uint32_t node = 0; node < 2000; node++) {
        graph_add_node(graph,
                       (struct graph_node){.title = "****************************************",
                                           .detail = "detail"});
        for (uint32_t back = 1; back <= node && back < 6; back++)
            graph_add_edge(graph, (struct graph_edge){.from = node - back, .to = node});
    }
    document_graph(page.document, graph);
    const char *text = page_text(page);
    size_t edges = 0;
    for (const char *at = text; (at = strstr(at, "-->")); at++)
        edges++;
    assert_in_range(strlen(text), 1000, 50000);
    assert_in_range(edges, 1, 500);
    assert_contains(text, "more nodes");
    assert_contains(text, "Minor edges not drawn");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_is_never_markup),
        cmocka_unit_test(elements_are_set_apart),
        cmocka_unit_test(a_table_with_titles_is_a_grid),
        cmocka_unit_test(a_tree_keeps_its_alignment_in_a_code_block),
        cmocka_unit_test(mermaid_labels_are_entities),
        cmocka_unit_test(mermaid_stays_within_its_limits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
