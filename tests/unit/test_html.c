#include "tests/support/support.h"

#include <jansson.h>

#include "base/text.h"
#include "render/render.h"
#include "view/graph.h"

#define HOSTILE "</script><img src=x>&\"\033[2J"

struct page {
    struct writer *out;
    struct document *document;
};

static struct page page_begin(struct arena *arena, const char *title) {
    struct writer *out = writer_to_memory(arena);
    return (struct page){out, html_document(arena, out, title)};
}

static const char *page_finish(struct page page) {
    document_finish(page.document);
    return writer_text(page.out);
}

static size_t count_of(const char *text, const char *part) {
    size_t count = 0;
    for (; (text = strstr(text, part)); text++)
        count++;
    return count;
}

static void release_json(void *json) {
    json_decref(json);
}

/* What the page's first figure is drawn from. */
static json_t *figure_data(struct arena *arena, const char *html) {
    const char *opening = "<script type=\"application/json\">", *start = strstr(html, opening);
    assert_non_null(start);
    json_t *data = json_loads(start + strlen(opening), JSON_DISABLE_EOF_CHECK, NULL);
    assert_non_null(data);
    arena_on_destroy(arena, release_json, data);
    return data;
}

TEST(text_stays_text_in_every_element) {
    static const struct column columns[] = {{HOSTILE, COLUMN_CODE}};
    struct page page = page_begin(arena, HOSTILE);
    document_heading(page.document, 1, "%s", HOSTILE);
    document_text(page.document, TONE_BAD, "%s", HOSTILE);
    document_code(page.document, HOSTILE);
    struct table *table = table_begin(page.document, columns, 1);
    table_row(table, 0, 0);
    table_text(table, TONE_PLAIN, HOSTILE);
    table_finish(table);
    struct chart_point point = {1, 0, HOSTILE};
    document_chart(page.document,
                   &(struct chart){HOSTILE, HOSTILE, HOSTILE, &point, 1, true, 1, HOSTILE});
    struct graph *graph = graph_create(arena, HOSTILE);
    graph_add_node(graph, (struct graph_node){.title = HOSTILE, .tooltip = HOSTILE});
    graph_add_edge(graph, (struct graph_edge){.label = HOSTILE});
    document_graph(page.document, graph);

    const char *html = page_finish(page);
    assert_int_equal(count_of(html, "<img"), 0);
    assert_int_equal(count_of(html, "\033"), 0);
    assert_int_equal(count_of(html, "</script>"), 3); /* two figures and the code */
    assert_int_equal(count_of(html, "&lt;/script&gt;&lt;img src=x&gt;&amp;"), 8);
}

TEST(nothing_is_written_before_the_end) {
    struct page page = page_begin(arena, "t");
    document_heading(page.document, 1, "Title");
    assert_int_equal(page.out->length, 0);
    assert_true(text_ends_with(page_finish(page), "</html>\n"));
}

TEST(rows_carry_their_line_and_depth) {
    static const struct column columns[] = {
        {NULL, COLUMN_TEXT}, {NULL, COLUMN_NUMBER}, {NULL, COLUMN_BAR}};
    struct page page = page_begin(arena, "t");
    struct table *table = table_begin(page.document, columns, COUNT_OF(columns));
    table_branch(table, 2, 72);
    table_text(table, TONE_PLAIN, "fit");
    table_text(table, TONE_BAD, "7");
    table_bar(table, TONE_PLAIN, 0.25);
    table_row(table, 0, 0);
    table_text(table, TONE_PLAIN, "runs on");
    table_finish(table);
    const char *html = page_finish(page);
    assert_contains(html, "<tr data-line=\"72\" style=\"--depth:2\">");
    assert_contains(html, "<td class=\"number bad\">7</td>");
    assert_contains(html, "--share:0.250");
    assert_contains(html, "colspan=\"3\">runs on<");
    assert_int_equal(count_of(html, "<thead>"), 0);
}

TEST(a_huge_answer_is_cut_and_says_so) {
    static const struct column columns[] = {{NULL, COLUMN_TEXT}};
    struct page page = page_begin(arena, "t");
    for (int tables = 0; tables < 50; tables++) {
        struct table *table = table_begin(page.document, columns, 1);
        for (uint32_t row = 0; row < 5000; row++) {
            table_row(table, 0, row);
            table_text(table, TONE_PLAIN, "some row of the answer");
        }
        table_finish(table);
    }
    const char *html = page_finish(page);
    assert_contains(html, "The first 3,000 of 5,000 rows.");
    assert_contains(html, "too long for a page");
    assert_in_range(strlen(html), 1, 5 << 20);
}

TEST(a_long_chart_keeps_its_peak) {
    enum { COUNT = 50000 };
    struct chart_point *points = NEW_ARRAY(arena, struct chart_point, COUNT);
    points[31337] = (struct chart_point){9, 72, "peak"};
    struct page page = page_begin(arena, "t");
    document_chart(page.document, &(struct chart){.points = points, .count = COUNT, .limit = -1});
    const char *html = page_finish(page);
    json_t *data = figure_data(arena, html);
    assert_int_equal(json_array_size(json_object_get(data, "points")), 1000);
    assert_true(json_is_null(json_object_get(data, "limit")));
    assert_contains(html, "[9, 72, \"peak\"]");
}

TEST(a_huge_graph_is_folded) {
    struct graph *graph = graph_create(arena, "chain");
    for (uint32_t node = 0; node < 5000; node++) {
        graph_add_node(graph, (struct graph_node){.title = "step"});
        if (node)
            graph_add_edge(graph, (struct graph_edge){.from = node - 1, .to = node});
    }
    struct page page = page_begin(arena, "t");
    document_graph(page.document, graph);
    json_t *nodes = json_object_get(figure_data(arena, page_finish(page)), "nodes");
    assert_in_range(json_array_size(nodes), 2, 1000);
    assert_int_equal(graph->nodes.count, 5000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_stays_text_in_every_element),
        cmocka_unit_test(nothing_is_written_before_the_end),
        cmocka_unit_test(rows_carry_their_line_and_depth),
        cmocka_unit_test(a_huge_answer_is_cut_and_says_so),
        cmocka_unit_test(a_long_chart_keeps_its_peak),
        cmocka_unit_test(a_huge_graph_is_folded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
