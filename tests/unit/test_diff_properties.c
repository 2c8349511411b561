/* Over seeded random plans: noise is never a change, and one edit is exactly its own changes. */
#include "analysis/diff/diff.h"
#include "ir/plan_raw.h"
#include "tests/support/random_plan.h"
#include "tests/support/support.h"

#ifndef SEEDS
#define SEEDS 100
#endif

static struct plan_diff *diff_of(struct arena *arena, const struct plan *old,
                                 const struct plan *new, struct tolerances tolerances) {
    return diff_plans(arena, model_create(arena, old), model_create(arena, new), tolerances);
}

static struct plan *compile(struct arena *arena, const struct program *program, uint64_t noise) {
    return plan_from_text(arena, print_program(arena, program, noise, true));
}

static const char *baseline_text(struct arena *arena, const char *text) {
    struct writer *out = writer_to_memory(arena);
    write_raw_plan(out, baseline_of(arena, plan_from_text(arena, text)));
    return writer_text(out);
}

TEST(noise_is_no_change) {
    for (uint64_t seed = 0; seed < SEEDS; seed++, arena_reset(arena)) {
        const struct program *program = random_program(arena, seed, seed % 2);
        assert_string_not_equal(print_program(arena, program, 1, true),
                                print_program(arena, program, 2, true));
        const struct plan *old = compile(arena, program, seed),
                          *new = compile(arena, program, ~seed);
        assert_int_equal(diff_of(arena, old, new, default_tolerances())->changes.count, 0);
        assert_string_equal(plan_fingerprint(arena, old), plan_fingerprint(arena, new));
    }
}

TEST(a_baseline_is_its_plan_without_the_noise) {
    for (uint64_t seed = 0; seed < SEEDS; seed++, arena_reset(arena)) {
        const struct program *program = random_program(arena, seed, seed % 2);
        const char *baseline = baseline_text(arena, print_program(arena, program, seed, false));
        assert_string_equal(baseline,
                            baseline_text(arena, print_program(arena, program, ~seed, false)));
        assert_string_equal(baseline, baseline_text(arena, baseline));
        assert_string_equal(plan_fingerprint(arena, plan_from_text(arena, baseline)),
                            plan_fingerprint(arena, compile(arena, program, seed)));
    }
}

/* A random step of the program that is being edited. */
struct site {
    bool is_hops;
    struct program_function *function;
    struct program_block *block;
    struct program_step *step;
};

/* The one change that an edit should give. */
struct expectation {
    bool applies;
    enum change_kind kind;
    enum change_subject subject;
    unsigned aspects;
    enum regression regression;
};

static struct expectation changed(bool applies, enum aspect aspect) {
    return (struct expectation){applies, CHANGE_CHANGED, .aspects = ASPECT_BIT(aspect)};
}

static struct expectation move_to_spark(struct site site) {
    struct expectation expected = changed(!site.step->spark, ASPECT_EXEC);
    site.step->spark = true;
    expected.regression = REGRESSION_MOVED;
    return expected;
}

static struct expectation replace_opcode(struct site site) {
    site.step->opcode = "*";
    return changed(true, ASPECT_OPCODE);
}

static struct expectation replace_literal(struct site site) {
    bool applies = site.step->literal && !site.is_hops;
    site.step->literal += 10;
    return changed(applies, ASPECT_LITERALS);
}

static struct expectation resize(struct site site) {
    site.step->rows += 7;
    return changed(true, ASPECT_SIZE);
}

/* With a variable on one side, since two steps may be equal values. */
static struct expectation swap_operands(struct site site) {
    unsigned *inputs = site.step->inputs, first = inputs[0];
    inputs[0] = inputs[1];
    inputs[1] = first;
    return changed(!site.step->literal && inputs[0] != first && first >= FROM_VARIABLE,
                   ASPECT_INPUTS);
}

static struct program_step *append_step(struct site site, unsigned input) {
    struct program_step *step = &site.block->steps[site.block->step_count++];
    *step = (struct program_step){"^", {input}, .literal = 3, .rows = 1000};
    return step;
}

static struct expectation insert_statement(struct site site) {
    append_step(site, (unsigned)(site.step - site.block->steps))->assigns = 99;
    return (struct expectation){true, .kind = CHANGE_ADDED};
}

static struct expectation insert_spark_operand(struct site site) {
    append_step(site, site.step->inputs[0])->spark = true;
    site.step->inputs[0] = site.block->step_count - 1;
    return (struct expectation){true, CHANGE_ADDED,
                                .regression =
                                    site.block->in_loop ? REGRESSION_IN_LOOP : REGRESSION_MORE};
}

static struct expectation insert_loop(struct site site) {
    struct program_block *block = site.block,
                         *end = site.function->blocks + site.function->block_count;
    bool applies = !block->reads_cut;
    memmove(block + 2, block, (size_t)(end - block) * sizeof *block);
    site.function->block_count += 2;
    block[0] = (struct program_block){"WHILE", .depth = block[2].depth};
    block[1] = (struct program_block){"GENERIC", .depth = block[2].depth + 1};
    site.block = &block[1];
    append_step(site, FROM_VARIABLE)->assigns = 99;
    return (struct expectation){applies, CHANGE_ADDED, .subject = SUBJECT_BLOCK};
}

static struct site random_site(struct program *program, uint64_t state) {
    struct site site = {program->is_hops,
                        .function = &program->functions[random_below(&state, MODEL_FUNCTIONS)]};
    do
        site.block = &site.function->blocks[random_below(&state, site.function->block_count)];
    while (!site.block->step_count);
    site.step = &site.block->steps[random_below(&state, site.block->step_count)];
    return site;
}

/* The peak of memory may follow any edit and the order of operations. So may the work of others,
 * since these plans read variables that nothing sets. */
static const struct change *only_change(const struct plan_diff *diff) {
    const struct change *only = NULL;
    VEC_EACH (change, diff->changes) {
        if (change->subject == SUBJECT_MEMORY || change_has(change, ASPECT_WORK))
            continue;
        if (only)
            return NULL;
        only = change;
    }
    return only;
}

static bool is_as_expected(const struct change *change, struct expectation expected) {
    return change && change->kind == expected.kind && change->subject == expected.subject &&
           change->aspects == expected.aspects && change->regression == expected.regression;
}

/* Random work may grow at will: the edits that count here are those of the cluster. */
static struct tolerances lenient(void) {
    struct tolerances tolerances = default_tolerances();
    tolerances.of[REGRESSION_WORK] = tolerances.of[REGRESSION_LOCAL_IN_LOOP] = INFINITY;
    return tolerances;
}

static void check_edit(struct arena *arena, struct expectation (*edit)(struct site site)) {
    unsigned applied = 0;
    for (uint64_t seed = 0; seed < SEEDS; seed++, arena_reset(arena)) {
        struct program *program = random_program(arena, seed, seed % 2);
        const struct plan *old = compile(arena, program, seed);
        struct expectation expected = edit(random_site(program, ~seed));
        if (!expected.applies)
            continue;
        applied++;
        const struct plan *new = compile(arena, program, ~seed);
        assert_string_not_equal(plan_fingerprint(arena, old), plan_fingerprint(arena, new));
        if (!is_as_expected(only_change(diff_of(arena, old, new, lenient())), expected))
            fail_msg("seed %u does not give exactly its edit", (unsigned)seed);
        expected.kind = expected.kind == CHANGE_ADDED ? CHANGE_REMOVED : expected.kind;
        expected.regression = REGRESSION_NONE;
        if (!is_as_expected(only_change(diff_of(arena, new, old, lenient())), expected))
            fail_msg("seed %u does not give exactly its edit when it is undone", (unsigned)seed);
    }
    assert_true(applied > SEEDS / 20);
}

#define EDIT_TEST(edit)                                                                            \
    TEST(edit##_is_one_change) {                                                                   \
        check_edit(arena, edit);                                                                   \
    }

EDIT_TEST(move_to_spark)
EDIT_TEST(replace_opcode)
EDIT_TEST(replace_literal)
EDIT_TEST(resize)
EDIT_TEST(swap_operands)
EDIT_TEST(insert_statement)
EDIT_TEST(insert_spark_operand)
EDIT_TEST(insert_loop)

TEST(unrelated_plans_differ) {
    for (uint64_t seed = 0; seed < SEEDS; seed++, arena_reset(arena)) {
        const struct plan *old = compile(arena, random_program(arena, seed, seed % 2), seed);
        const struct plan *new = compile(arena, random_program(arena, ~seed, seed % 2), seed);
        const struct plan_diff *diff = diff_of(arena, old, new, default_tolerances());
        assert_true(diff->changes.count > 1);
        for (uint32_t op = 0; op < new->ops.count; op++)
            if (diff->new.op_partners[op] != NO_INDEX)
                assert_int_equal(diff->old.op_partners[diff->new.op_partners[op]], op);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(noise_is_no_change),
        cmocka_unit_test(a_baseline_is_its_plan_without_the_noise),
        cmocka_unit_test(move_to_spark_is_one_change),
        cmocka_unit_test(replace_opcode_is_one_change),
        cmocka_unit_test(replace_literal_is_one_change),
        cmocka_unit_test(resize_is_one_change),
        cmocka_unit_test(swap_operands_is_one_change),
        cmocka_unit_test(insert_statement_is_one_change),
        cmocka_unit_test(insert_spark_operand_is_one_change),
        cmocka_unit_test(insert_loop_is_one_change),
        cmocka_unit_test(unrelated_plans_differ),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
