#include "tests/support/support.h"

#include <jansson.h>

#include "analysis/diff/pairing.h"
#include "view/explorer/explorer.h"

static struct explorer *explorer_of(struct arena *arena, const char *text, index_vec lines) {
    const struct dump *dump = dump_from_text(arena, text);
    return explorer_create(arena, (struct subject){.dump = dump, .section = dump->sections.items},
                           lines);
}

static void release_json(void *json) {
    json_decref(json);
}

static json_t *data_of(const struct explorer *explorer) {
    json_t *data = json_loads(explorer_json(explorer), JSON_REJECT_DUPLICATES, NULL);
    assert_non_null(data);
    arena_on_destroy(explorer->arena, release_json, data);
    return data;
}

static json_t *data_from(struct arena *arena, const char *text) {
    return data_of(explorer_of(arena, text, (index_vec){0}));
}

static json_t *item_at(json_t *data, json_int_t line) {
    size_t index;
    json_t *item;
    json_array_foreach(json_object_get(data, "items"), index, item) {
        if (json_integer_value(json_object_get(item, "line")) == line)
            return item;
    }
    return NULL;
}

static const char *text_in(json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    assert_non_null(text);
    return text;
}

/* The text of an origin of an operation's input. */
static const char *origin_of(json_t *data, json_t *op, size_t input, size_t origin) {
    json_t *from = json_object_get(json_array_get(json_object_get(op, "inputs"), input), "from");
    assert_true(origin < json_array_size(from));
    size_t index = (size_t)json_integer_value(json_array_get(from, origin));
    return text_in(json_array_get(json_object_get(data, "items"), index), "text");
}

TEST(a_hop_has_its_memory_its_heap_and_its_inputs) {
    json_t *data = data_from(arena, sample_text(arena, "ridge-regressed.large.3.4.hops.txt"));
    json_t *op = item_at(data, 42);
    assert_string_equal(text_in(op, "text"), "%75 = max(X, %74)");
    assert_string_equal(text_in(op, "exec"), "SPARK");
    assert_contains(text_in(op, "raw"), "(75) b(max) (70,74) [200000,500,1000,-1]");
    assert_int_equal(json_integer_value(json_object_get(op, "need")) >> 20, 1525);
    assert_in_range(json_integer_value(json_object_get(op, "localHeap")), 2180, 2182);
    assert_int_equal(json_integer_value(json_object_get(op, "loops")), 1);
    assert_contains(origin_of(data, op, 0, 0), "X = ");
    assert_contains(origin_of(data, op, 1, 0), "%74 = ");
    assert_null(item_at(data, 39)); /* TRead X */
    assert_true(json_is_false(json_object_get(data, "partial")));
}

TEST(the_placeholder_of_an_unknown_size_is_no_figure) {
    json_t *data =
        data_from(arena, "# EXPLAIN (HOPS):\n# Memory Budget local/remote = 700MB/?MB/?MB/?MB\n"
                         "PROGRAM\n--MAIN PROGRAM\n----GENERIC (lines 1-1) [recompile=true]\n"
                         "------(1) TRead X [-1,-1,1000,-1] [0,0,1000 -> 1000MB], SPARK\n"
                         "------(2) u(exp) (1) [-1,-1,1000,-1] [1000,0,1000 -> 2000MB], SPARK\n\n");
    json_t *op = item_at(data, 7);
    assert_true(json_is_null(json_object_get(op, "bytes")));
    assert_true(json_is_true(json_object_get(op, "atLeast")));
    assert_int_equal(json_integer_value(json_object_get(op, "need")), 0);
    assert_null(json_object_get(op, "estimate"));
    assert_null(json_object_get(op, "localHeap"));
}

/* Block b is on line 3 + 2b, and its one operation on the next. */
static const char *long_plan(struct arena *arena, uint32_t blocks, uint32_t distributed) {
    struct writer *out = writer_to_memory(arena);
    write_text(out, "PROGRAM\n--MAIN PROGRAM\n");
    for (uint32_t block = 0; block < blocks; block++)
        write_format(out,
                     "----GENERIC (lines %u-%u) [recompile=false]\n"
                     "------%s exp X.MATRIX.FP64 Y.MATRIX.FP64\n",
                     block + 1, block + 1, block == distributed ? "SPARK" : "CP");
    write_text(out, "\n");
    return writer_text(out);
}

TEST(a_huge_plan_keeps_what_matters_and_says_so) {
    index_vec lines = {0};
    VEC_PUSH(arena, lines, 4 + 2 * 25000);
    struct explorer *explorer = explorer_of(arena, long_plan(arena, 30000, 29000), lines);
    assert_in_range(explorer->items.count, MAX_EXPLORER_ITEMS - 2, MAX_EXPLORER_ITEMS + 2);
    json_t *data = data_of(explorer);
    assert_non_null(item_at(data, 4));
    assert_non_null(item_at(data, 4 + 2 * 25000));
    assert_non_null(item_at(data, 4 + 2 * 29000));
    assert_null(item_at(data, 4 + 2 * 20000));
    assert_true(json_is_true(json_object_get(item_at(data, 2), "partial")));
    assert_contains(json_string_value(json_array_get(json_object_get(data, "notes"), 0)),
                    "too large for a page");
}

TEST(the_call_graph_comes_first_and_every_function_follows) {
    struct explorer *explorer =
        explorer_of(arena, sample_text(arena, "pipeline.large.3.4.hops.txt"), (index_vec){0});
    explorer_draw(explorer);
    assert_int_equal(explorer->scopes.items[0].item, NO_INDEX);
    assert_int_equal(explorer->graphs.items[0]->nodes.count, 4);
    for (uint32_t at = 1; at <= 4; at++)
        assert_int_equal(explorer->items.items[explorer->scopes.items[at].item].kind,
                         ITEM_FUNCTION);
}

/* The letters that the bits of `number` choose, one a line. */
static string_vec lines_from(struct arena *arena, unsigned number) {
    string_vec lines = {0};
    for (; number > 1; number /= 2)
        VEC_PUSH(arena, lines, number % 2 ? "a" : "b");
    return lines;
}

static uint32_t most_in_common(string_vec old, string_vec new) {
    if (!old.count || !new.count)
        return 0;
    string_vec shorter_old = old, shorter_new = new;
    shorter_old.count--;
    shorter_new.count--;
    if (*VEC_LAST(old) == *VEC_LAST(new))
        return 1 + most_in_common(shorter_old, shorter_new);
    uint32_t one = most_in_common(shorter_old, new), other = most_in_common(old, shorter_new);
    return one > other ? one : other;
}

TEST(two_versions_pair_every_line_once_and_as_many_equal_ones_as_there_are) {
    for (unsigned number = 0; number < 64 * 64; number++) {
        string_vec old = lines_from(arena, number / 64), new = lines_from(arena, number % 64);
        line_pair_vec pairs = pair_lines(arena, old, new);
        uint32_t old_seen = 0, new_seen = 0, equal = 0;
        VEC_EACH (pair, pairs) {
            assert_true(!pair->old || pair->old == ++old_seen);
            assert_true(!pair->new || pair->new == ++new_seen);
            if (!pair->differs)
                assert_string_equal(old.items[pair->old - 1], new.items[pair->new - 1]);
            equal += !pair->differs;
        }
        assert_int_equal(old_seen, old.count);
        assert_int_equal(new_seen, new.count);
        assert_int_equal(equal, most_in_common(old, new));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hop_has_its_memory_its_heap_and_its_inputs),
        cmocka_unit_test(the_placeholder_of_an_unknown_size_is_no_figure),
        cmocka_unit_test(a_huge_plan_keeps_what_matters_and_says_so),
        cmocka_unit_test(two_versions_pair_every_line_once_and_as_many_equal_ones_as_there_are),
        cmocka_unit_test(the_call_graph_comes_first_and_every_function_follows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
