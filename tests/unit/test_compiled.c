#include "tests/support/support.h"

#include "model/model.h"

#define SAMPLE "pipeline.compiled.3.4.plan"

static struct model *sample(struct arena *arena) {
    return dump_from_text(arena, sample_text(arena, SAMPLE))->sections.items[0].model;
}

static const struct line_facts *line(struct model *model, uint32_t file, uint32_t number) {
    return line_at(model, (struct location){file, number, number});
}

TEST(every_instruction_that_computes_has_a_hop_and_a_line) {
    struct model *model = sample(arena);
    for (uint32_t op = 0; op < model->plan->ops.count; op++) {
        if (op_is_bookkeeping(&model->plan->ops.items[op]))
            continue;
        assert_non_null(script_hop_of(model->plan, op));
        assert_int_not_equal(source_of(model, op).first, 0);
    }
}

TEST(an_inlined_function_keeps_its_lines) {
    struct model *model = sample(arena);
    assert_int_equal(source_of(model, *line(model, 0, 4)->ops.items).first, 4);
    assert_true(line(model, 0, 4)->work > 0);
}

TEST(a_call_has_the_shape_of_what_it_returns) {
    assert_int_equal(line(sample(arena), 1, 8)->result->cols.likely, 200);
}

TEST(signatures_and_files_are_known) {
    struct model *model = sample(arena);
    const struct signature *loss =
        script_signature(model->plan, find_function(arena, model->plan, "loss"));
    assert_int_equal(loss->location.first, 19);
    assert_string_equal(loss->parameters.items[2].name, "w");
    assert_int_equal(loss->results.items[0].data_type, DATA_SCALAR);
    uint32_t loop = 0;
    while (model->plan->blocks.items[loop].kind != BLOCK_PARFOR)
        loop++;
    assert_int_equal(source_of_block(model, loop).first, 29);
    assert_string_equal(VEC_LAST(model->plan->script->hops).path, "w");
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

static void assert_within(int64_t measured, struct range inferred, uint32_t number) {
    if (measured != UNKNOWN &&
        ((double)measured < inferred.low || (double)measured > inferred.high))
        fail_msg("line %u: %lld is not in %g to %g", number, (long long)measured, inferred.low,
                 inferred.high);
}

TEST(every_measured_shape_lies_in_its_inferred_range) {
    static const char *const records[] = {
        "calls.3.4.record", "../../examples/analyze/select.record",
        "../../examples/analyze/select-mended.record", "../browser/samples/hot.record"};
    unsigned compared = 0;
    for (size_t at = 0; at < COUNT_OF(records); at++) {
        struct model *model =
            dump_from_text(arena, sample_text(arena, records[at]))->sections.items[0].model;
        VEC_EACH (time, plan_times(model, false)->lines) {
            const struct line_facts *facts = line_at(model, time->location);
            if (!facts || !facts->result || !time->result.largest)
                continue;
            assert_within(time->result.largest->rows, facts->result->rows, time->location.first);
            assert_within(time->result.largest->cols, facts->result->cols, time->location.first);
            compared++;
        }
    }
    assert_true(compared > 20);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_instruction_that_computes_has_a_hop_and_a_line),
        cmocka_unit_test(an_inlined_function_keeps_its_lines),
        cmocka_unit_test(a_call_has_the_shape_of_what_it_returns),
        cmocka_unit_test(signatures_and_files_are_known),
        cmocka_unit_test(damage_is_refused),
        cmocka_unit_test(every_measured_shape_lies_in_its_inferred_range),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
