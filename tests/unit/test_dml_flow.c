#include "tests/support/support.h"

#include "base/writer.h"
#include "dml/flow.h"

/* "1>3" for each value of `x` that goes from a line to a line; "1~3" into the next trip. */
static const char *feeds_of(struct arena *arena, const char *script) {
    struct dml_flow flow = dml_flow_of(arena, read_dml_file(arena, script), NULL);
    struct writer *out = writer_to_memory(arena);
    VEC_EACH (feed, flow.feeds)
        if (*feed->variable == 'x' && feed->from != NO_INDEX)
            write_format(out, "%s%u%c%u", out->length ? " " : "",
                         flow.steps.items[feed->from].statement->line, feed->is_carried ? '~' : '>',
                         flow.steps.items[feed->to].statement->line);
    return writer_text(out);
}

TEST(a_value_reaches_its_readers_through_branches_and_loops) {
    static const char *const rows[][2] = {
        {"x = 1\nx = 2\nprint(x)", "2>3"},
        {"x = 1\nif (c)\nx = 2\nprint(x)", "3>4 1>4"},
        {"x = 1\nif (c) {\nx = 2\n} else\nx = 3;\nprint(x)", "5>6 3>6"},
        {"x = 1\nif (c)\nx = 2\nelse\ny = x", "1>5"},
        {"x = 1\nif (a) x = 2 else if (b)\nx = 3\nprint(x)", "3>4 2>4 1>4"},
        {"x = 1\nwhile (c) {\ny = x\nx = y\n}\nprint(x)", "1>3 4~3 4>6"},
        {"for (i in 1:2) {\nx = i\ny = x\n}", "2>3"},
        {"x = 1\nx[1, 1] = 2\nprint(x)", "1>2 2>3"},
        {"f = function() { x = 1 }\nprint(x)", ""},
        {"if (c) }\nelse {\nx = 1\nprint(x)", "3>4"},
    };
    for (size_t at = 0; at < COUNT_OF(rows); at++)
        assert_string_equal(feeds_of(arena, rows[at][0]), rows[at][1]);
}

TEST(any_mixture_of_statements_gives_arms_that_nest) {
    static const char *const pieces[] = {"if (x) ", "else ",   "while (x) ", "{",
                                         "}",       "x = x\n", ";",          "("};
    uint64_t state = 1;
    for (unsigned round = 0; round < 2000; round++) {
        struct writer *script = writer_to_memory(arena);
        for (unsigned at = 0; at < 14; at++) {
            state = state * 6364136223846793005U + 1442695040888963407U;
            write_text(script, pieces[(state >> 33) % COUNT_OF(pieces)]);
        }
        struct dml_flow flow = dml_flow_of(arena, read_dml_file(arena, writer_text(script)), NULL);
        for (uint32_t step = 0; step < flow.steps.count; step++)
            for (uint32_t arm = flow.steps.items[step].arm; arm; arm = flow.arms.items[arm].parent)
                assert_true(dml_arm_holds(&flow, arm, step));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_value_reaches_its_readers_through_branches_and_loops),
        cmocka_unit_test(any_mixture_of_statements_gives_arms_that_nest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
