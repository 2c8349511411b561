#include "tests/support/support.h"

#include "analysis/lineage/lineage_values.h"
#include "base/text.h"

/* s = s - rate * mmchain(X, s), with edits. Trips count from 1, so 0 means none. */
struct descent {
    uint32_t trips, first_id;
    const char *rate, *seed;
    uint32_t extra_every, extra_at[2], extra_length; /* abs, before these trips */
    uint32_t other_at;                               /* +* for -* */
};

static const char *descent_text(struct arena *arena, struct descent descent) {
    struct writer *out = writer_to_memory(arena);
    uint32_t x = descent.first_id, rate = x + 1, state = x + 2, id = state;
    write_format(out, "(%u) (C) CP°rand°9°9°1000°0°1°1.0°%s°uniform°1.0°%u°xxx·MATRIX·FP64\n", x,
                 descent.seed ? descent.seed : "1", descent.first_id);
    write_format(out, "(%u) (L) %s·SCALAR·FP64·true\n", rate, descent.rate ? descent.rate : "0.1");
    write_format(out, "(%u) (L) w·MATRIX·FP64·false\n", state);
    for (uint32_t trip = 1; trip <= descent.trips; trip++) {
        bool extra = trip == descent.extra_at[0] || trip == descent.extra_at[1] ||
                     (descent.extra_every && trip % descent.extra_every == 0);
        for (uint32_t at = 0; extra && at <= descent.extra_length; at++, state = id)
            write_format(out, "(%u) (I) abs (%u)\n", ++id, state);
        write_format(out, "(%u) (I) mmchain (%u) (%u)\n", id + 1, x, state);
        write_format(out, "(%u) (I) %s (%u) (%u) (%u)\n", id + 2,
                     trip == descent.other_at ? "+*" : "-*", state, rate, id + 1);
        state = id += 2;
    }
    return writer_text(out);
}

/* "added 1x1, input 1x5": each change's kind, operations and times. */
static const char *changes_between(struct arena *arena, const char *before, const char *after) {
    static const char *const kinds[] = {"added", "removed", "replaced", "input"};
    const struct lineage_diff *diff =
        lineage_diff(arena, dump_from_text(arena, before)->sections.items,
                     dump_from_text(arena, after)->sections.items);
    struct writer *out = writer_to_memory(arena);
    VEC_EACH (change, diff->changes)
        write_format(out, "%s%s %ux%u", out->length ? ", " : "", kinds[change->kind],
                     change->operations, change->times);
    return writer_text(out);
}

static const char *changes_to(struct arena *arena, uint32_t trips, struct descent after) {
    after.trips = after.trips ? after.trips : trips;
    return changes_between(arena, descent_text(arena, (struct descent){.trips = trips}),
                           descent_text(arena, after));
}

#define CHANGES(trips, ...) changes_to(arena, trips, (struct descent){__VA_ARGS__})

TEST(noise_is_no_change) {
    assert_string_equal(CHANGES(50, .first_id = 700), "");
    assert_string_equal(changes_between(arena, sample_text(arena, "descent.plain.3.4.lineage"),
                                        sample_text(arena, "descent.dedup.3.4.lineage")),
                        "");
}

TEST(one_edit_anywhere_is_one_change) {
    const char *plain = descent_text(arena, (struct descent){.trips = 12});
    for (uint32_t trip = 1; trip <= 12; trip++) {
        const char *longer = descent_text(arena, (struct descent){.trips = 12, .extra_at = {trip}});
        assert_string_equal(changes_between(arena, plain, longer), "added 1x1");
        assert_string_equal(changes_between(arena, longer, plain), "removed 1x1");
        assert_string_equal(CHANGES(12, .other_at = trip), "replaced 1x1");
    }
}

TEST(a_change_in_every_trip_is_one_change) {
    assert_string_equal(CHANGES(20000, .rate = "0.2"), "input 1x20000");
    assert_string_equal(CHANGES(20000, .seed = "2"), "input 1x20000");
    assert_string_equal(CHANGES(20000, .extra_every = 1), "added 1x20000");
    assert_string_equal(CHANGES(20000, .extra_every = 7), "added 1x2857");
    assert_string_equal(CHANGES(20000, .trips = 20010), "added 20x1");
}

TEST(edits_stay_apart) {
    assert_string_equal(CHANGES(900, .extra_at = {5, 800}, .extra_length = 299), "added 300x2");
    assert_string_equal(CHANGES(900, .rate = "0.2", .extra_at = {400}, .other_at = 600),
                        "input 1x899, added 1x1, replaced 1x1");
}

/* 0 + 1 + 2 + ..., with 99 added before the term `extra`. */
static const char *sum_text(struct arena *arena, uint32_t extra) {
    struct writer *out = writer_to_memory(arena);
    uint32_t id = 0;
    write_text(out, "(0) (L) 0·SCALAR·INT64·true\n");
    for (uint32_t term = 1; term <= 10; term++)
        for (int inserted = term == extra; inserted >= 0; inserted--, id += 2)
            write_format(out, "(%u) (L) %u·SCALAR·INT64·true\n(%u) (I) + (%u) (%u)\n", id + 1,
                         inserted ? 99 : term, id + 2, id, id + 1);
    return writer_text(out);
}

TEST(a_step_like_its_neighbours_is_found) {
    for (uint32_t extra = 1; extra <= 10; extra++)
        assert_string_equal(changes_between(arena, sum_text(arena, 0), sum_text(arena, extra)),
                            "added 1x1");
}

TEST(leaves_and_operand_order_count) {
#define LEAVES "(1) (L) 1·SCALAR·INT64·true\n(2) (L) 2·SCALAR·INT64·true\n"
    assert_string_equal(
        changes_between(arena, LEAVES "(3) (I) - (1) (2)\n", LEAVES "(3) (I) - (2) (1)\n"),
        "replaced 1x1");
    assert_string_equal(
        changes_between(arena, "(1) (L) 1·SCALAR·INT64·true\n", "(1) (L) 1·SCALAR·STRING·true\n"),
        "input 1x1");
}

static uint32_t next_random(uint64_t *state, uint32_t below) {
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(*state >> 33) % below;
}

/* Each item uses the one before it and any earlier one. `extra` gets a step put behind it. */
static const char *random_text(struct arena *arena, uint64_t seed, uint32_t extra) {
    enum { LENGTH = 40 };
    struct writer *out = writer_to_memory(arena);
    write_text(out, "(0) (L) X·MATRIX·FP64·false\n");
    for (uint32_t at = 1; at <= LENGTH; at++) {
        uint32_t inputs[] = {at - 1, next_random(&seed, at)}, swap = next_random(&seed, 2);
        write_format(out, "(%u) (I) %c (%u) (%u)\n", 2 * at, "+-*"[next_random(&seed, 3)],
                     2 * inputs[swap] + (inputs[swap] == extra),
                     2 * inputs[!swap] + (inputs[!swap] == extra));
        if (at == extra)
            write_format(out, "(%u) (I) abs (%u)\n", 2 * at + 1, 2 * at);
    }
    return writer_text(out);
}

TEST(a_step_in_any_graph_is_one_change) {
    for (uint32_t seed = 0; seed < 200; seed++)
        assert_string_equal(changes_between(arena, random_text(arena, seed, NO_INDEX),
                                            random_text(arena, seed, 1 + seed % 40)),
                            "added 1x1");
}

TEST(unrelated_graphs_differ) {
    for (uint32_t seed = 0; seed < 200; seed++)
        assert_string_not_equal(changes_between(arena, random_text(arena, seed, NO_INDEX),
                                                random_text(arena, seed + 1, NO_INDEX)),
                                "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(noise_is_no_change),
        cmocka_unit_test(one_edit_anywhere_is_one_change),
        cmocka_unit_test(a_change_in_every_trip_is_one_change),
        cmocka_unit_test(edits_stay_apart),
        cmocka_unit_test(a_step_like_its_neighbours_is_found),
        cmocka_unit_test(leaves_and_operand_order_count),
        cmocka_unit_test(a_step_in_any_graph_is_one_change),
        cmocka_unit_test(unrelated_graphs_differ),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
