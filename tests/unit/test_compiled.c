#include "tests/support/support.h"

#include "analysis/facts.h"

#define SAMPLE "pipeline.compiled.3.4.plan"

static const struct plan *sample(struct arena *arena) {
    return dump_from_text(arena, sample_text(arena, SAMPLE))->sections.items[0].plan;
}

static const struct line_facts *line(const struct plan *plan, uint32_t file, uint32_t number) {
    return line_at(plan->script, plan_lines(plan), (struct place){file, number, number});
}

TEST(every_instruction_that_computes_has_a_hop_and_a_line) {
    const struct plan *plan = sample(arena);
    for (uint32_t op = 0; op < plan->ops.count; op++) {
        if (op_is_bookkeeping(&plan->ops.items[op]))
            continue;
        assert_non_null(script_hop_of(plan, op));
        assert_int_not_equal(source_of(plan, op).first, 0);
    }
}

TEST(an_inlined_function_keeps_its_lines_and_knows_its_call) {
    const struct plan *plan = sample(arena);
    const struct line_facts *product = line(plan, 0, 4);
    assert_int_equal(place_in_function(plan, plan_sources(plan), *product->ops.items).first, 30);
    assert_int_equal(place_in_function(plan, plan_sources(plan), VEC_LAST(product->ops)).first, 35);
    assert_true(line(plan, 0, 30)->calls_distributed);
    assert_false(line(plan, 0, 34)->calls_distributed);
}

TEST(a_call_has_the_shape_of_what_it_returns) {
    const struct line_facts *call = line(sample(arena), 1, 8);
    assert_int_equal(op_shape(call->result_plan, &call->result_plan->ops.items[call->result])->cols,
                     200);
}

TEST(signatures_and_files_are_known) {
    const struct plan *plan = sample(arena);
    const struct signature *loss = script_signature(plan, find_function(arena, plan, "loss"));
    assert_int_equal(loss->place.first, 19);
    assert_string_equal(loss->parameters.items[2].name, "w");
    assert_int_equal(loss->results.items[0].data_type, DATA_SCALAR);
    uint32_t loop = 0;
    while (plan->blocks.items[loop].kind != BLOCK_PARFOR)
        loop++;
    assert_int_equal(source_of_block(plan, loop).first, 29);
    assert_string_equal(VEC_LAST(plan->script->hops).path, "w");
}

TEST(damage_is_refused) {
    static const char *const rows[][3] = {
        {"(version 1)", "(version 2)", "a newer explain"},
        {"\nend\n", "\n", "truncated"},
        {"\ninstruction \"tsmm\"", "\ninstruction \"solve\"", "does not fit"},
        {"\nmachine HYBRID", "\nmachine 3", "wrong fields"},
        {"\nline \"", "\nline \"%zz", "damaged"},
    };
    const char *text = sample_text(arena, SAMPLE);
    for (size_t at = 0; at < COUNT_OF(rows); at++) {
        const char *found = strstr(text, rows[at][0]);
        assert_contains(refusal_of(arena, arena_format(arena, "%.*s%s%s", (int)(found - text), text,
                                                       rows[at][1], found + strlen(rows[at][0]))),
                        rows[at][2]);
    }
    assert_contains(refusal_of(arena, strstr(text, "# SCRIPT")), "are missing");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_instruction_that_computes_has_a_hop_and_a_line),
        cmocka_unit_test(an_inlined_function_keeps_its_lines_and_knows_its_call),
        cmocka_unit_test(a_call_has_the_shape_of_what_it_returns),
        cmocka_unit_test(signatures_and_files_are_known),
        cmocka_unit_test(damage_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
