#include "tests/support/support.h"

#include <math.h>

#include "base/units.h"
#include "model/model.h"

/* The budget is large, so that all is local and only the rules can tell when a hop would move. */
#define HOPS                                                                                       \
    "# EXPLAIN (HOPS):\n# Memory Budget local/remote = 5734MB/?MB/?MB/?MB\nPROGRAM\n"              \
    "--MAIN PROGRAM\n----GENERIC (lines 1-1) [recompile=false]\n"
#define READ_X "------(1) TRead X [1000000,200,1000,-1] [0,0,1526 -> 1526MB], CP\n"
/* A vector whose product needs 1,534 MB. */
#define VECTOR                                                                                     \
    READ_X "------(2) TRead w [200,1,1000,-1] [0,0,0 -> 0MB], CP\n"                                \
           "------(3) ba(+*) (1,2) [1000000,1,1000,-1] [1526,0,8 -> 1534MB], CP\n"
#define OF_VECTOR(hop) "------" hop " [1000000,1,1000,-1] [8,0,8 -> 15MB], CP\n"
#define SUM_OF_VECTOR "------(9) ua(+RC) (3) [0,0,-1,-1] [8,0,0 -> 8MB], CP\n"

static const struct row {
    const char *name, *hops;
    double local_from_mb; /* of the last hop, rounded down */
} rows[] = {
    {"by its own size", VECTOR, 1534},
    {"a unary follows", VECTOR OF_VECTOR("(4) u(exp) (3)"), 1534},
    {"a chain follows", VECTOR OF_VECTOR("(4) u(exp) (3)") OF_VECTOR("(5) u(abs) (4)"), 1534},
    {"not a shared input", VECTOR OF_VECTOR("(4) u(exp) (3)") OF_VECTOR("(5) u(abs) (3)"), 15},
    {"not a cumulative sum", VECTOR OF_VECTOR("(4) u(ucumk+) (3)"), 15},
    {"cell-wise with a scalar follows", VECTOR OF_VECTOR("(4) b(*) (3)"), 1534},
    {"not with a long vector", VECTOR OF_VECTOR("(4) TRead y") OF_VECTOR("(5) b(*) (3,4)"), 15},
    {"not from a single block",
     READ_X "------(2) ua(+C) (1) [1,200,1000,-1] [1526,0,0 -> 1526MB], CP\n"
            "------(3) b(*) (2) [1,200,1000,-1] [0,0,0 -> 0MB], CP\n",
     0},
    {"an aggregate follows", VECTOR SUM_OF_VECTOR, 1534},
    {"of a shared input, while the other readers are distributed",
     VECTOR "------(4) b(*) (1,3) [1000000,200,1000,-1] [1534,0,1526 -> 3060MB], CP\n"
            "------(5) b(cbind) (3) [1000000,50,1000,-1] [8,0,381 -> 389MB], CP\n" SUM_OF_VECTOR,
     389},
    {"or if it needs no merging",
     READ_X "------(2) u(exp) (1) [1000000,200,1000,-1] [1526,0,1526 -> 3052MB], CP\n"
            "------(3) TWrite E (2) [1000000,200,1000,-1] [1526,0,0 -> 1526MB], CP\n"
            "------(4) ua(+R) (2) [1000000,1,1000,-1] [1526,0,8 -> 1534MB], CP\n",
     3052},
    {"a product follows a larger input",
     READ_X "------(2) u(exp) (1) [1000000,200,1000,-1] [1526,0,1526 -> 3052MB], CP\n"
            "------(3) TRead w [200,1,1000,-1] [0,0,0 -> 0MB], CP\n"
            "------(4) ba(+*) (2,3) [1000000,1,1000,-1] [1526,0,8 -> 1534MB], CP\n",
     3052},
    {"not a transposition that it absorbs",
     READ_X "------(2) r(r') (1) [200,1000000,1000,-1] [1526,0,1526 -> 3052MB]\n"
            "------(3) TRead y [1000000,1,1000,-1] [0,0,8 -> 8MB], CP\n"
            "------(4) ba(+*) (2,3) [200,1,1000,-1] [1534,0,0 -> 1534MB], CP\n",
     1534},
    {"solve is always local",
     READ_X "------(2) b(solve) (1,1) [200,200,1000,-1] [1526,0,0 -> 1526MB], CP\n", 0},
    {"no heap for an unknown size",
     "------(1) dg(rand) [-1,1,1000,-1] [0,0,8192 -> 8192MB], SPARK\n", INFINITY},
    {"no heap for too many rows",
     "------(1) dg(rand) [3000000000,5,1000,0] [0,0,0 -> 0MB], SPARK\n", INFINITY},
};

static struct model *plan_with(struct arena *arena, const char *hops) {
    return model_create(arena, plan_from_text(arena, arena_format(arena, HOPS "%s\n", hops)));
}

TEST(each_rule) {
    for (const struct row *row = rows; row < rows + COUNT_OF(rows); row++) {
        struct model *model = plan_with(arena, row->hops);
        double from = floor(local_from_of(model, model->plan->ops.count - 1) / MEGABYTE);
        if (from != row->local_from_mb)
            fail_msg("%s: %f", row->name, from);
        assert_int_equal(plan_heap_steps(model)->local_heap_mb == UNKNOWN, isinf(from) != 0);
    }
}

TEST(an_absorbed_transposition_is_no_step) {
    struct model *model = plan_with(
        arena, "------(1) TRead X [3000000,200,1000,-1] [0,0,4578 -> 4578MB], CP\n"
               "------(2) r(r') (1) [200,3000000,1000,-1] [4578,0,4578 -> 9155MB], SPARK\n"
               "------(3) ba(+*) (2,1) [200,200,1000,-1] [9155,0,0 -> 4578MB], CP\n");
    assert_int_equal(plan_heap_steps(model)->steps.count, 0);
    assert_int_equal(plan_heap_steps(model)->local_heap_mb, 6541);
}

TEST(nothing_moves_on_a_single_node) {
    struct model *model = plan_with(
        arena, "------(1) dg(rand) [2000000,200,1000,-1] [0,0,3052 -> 3052MB], CP\n"
               "------(2) u(exp) (1) [2000000,200,1000,-1] [3052,0,3052 -> 6104MB], CP\n");
    assert_true(plan_heap_steps(model)->single_node);
    assert_int_equal(exec_at(model, 0, MEGABYTE), EXEC_CP);
}

static struct model *compiled_at(struct arena *arena, const char *script, int heap_gb) {
    const char *name = arena_format(arena, "%s.medium.heap%dg.3.4.hops.txt", script, heap_gb);
    return model_create(arena, plan_from_text(arena, sample_text(arena, name)));
}

/* Returns the number of hops that move. */
static unsigned assert_predicts(struct model *start, const struct plan *goal, double budget) {
    unsigned moves = 0;
    for (uint32_t i = 0; i < start->plan->ops.count; i++) {
        const struct operation *before = &start->plan->ops.items[i];
        VEC_EACH (after, goal->ops) {
            if (op_hop(goal, after)->id != op_hop(start->plan, before)->id ||
                after->info != before->info || before->exec == EXEC_NONE ||
                after->exec == EXEC_NONE)
                continue;
            assert_int_equal(compiled_exec_at(start, i, budget), after->exec);
            moves += before->exec != after->exec;
        }
    }
    return moves;
}

TEST(predictions_match_systemds_at_other_heaps) {
    static const char *const scripts[] = {"pipeline", "ridge-regressed"};
    for (size_t script = 0; script < COUNT_OF(scripts); script++) {
        unsigned moves = 0;
        for (int start = 1; start <= 8; start *= 2)
            for (int goal = 1; goal <= 8; goal *= 2)
                moves += assert_predicts(compiled_at(arena, scripts[script], start),
                                         compiled_at(arena, scripts[script], goal)->plan,
                                         goal * GIGABYTE * BUDGET_SHARE);
        assert_true(moves > 50);
    }
}

static struct reason reason_on_line(struct model *model, uint32_t line) {
    const struct operation *op = model->plan->ops.items;
    while (op->line != line)
        op++;
    return reason_of(model, (uint32_t)(op - model->plan->ops.items));
}

TEST(reasons) {
    struct model *model = compiled_at(arena, "pipeline", 1);
    assert_int_equal(reason_on_line(model, 17).kind, REASON_NONE);
    assert_int_equal(reason_on_line(model, 45).kind, REASON_OVER_BUDGET);
    assert_int_equal(round(reason_on_line(model, 45).excess / MEGABYTE), 1526 - 717);
    assert_int_equal(reason_on_line(model, 46).kind, REASON_FOLLOWS_INPUT);
    assert_int_equal(model->plan->ops.items[reason_on_line(model, 46).input].line, 45);
    model = plan_with(arena, "------(1) dg(rand) [-1,1,1000,-1] [0,0,8192 -> 8192MB], SPARK\n"
                             "------(2) dg(rand) [3000000000,5,1000,0] [0,0,0 -> 0MB], SPARK\n"
                             "------(3) dg(rand) [5,5,1000,0] [0,0,0 -> 0MB], SPARK\n");
    assert_int_equal(reason_on_line(model, 6).kind, REASON_UNKNOWN_SIZE);
    assert_int_equal(reason_on_line(model, 7).kind, REASON_DIMENSIONS);
    assert_int_equal(reason_on_line(model, 8).kind, REASON_UNEXPLAINED);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_rule),
        cmocka_unit_test(an_absorbed_transposition_is_no_step),
        cmocka_unit_test(nothing_moves_on_a_single_node),
        cmocka_unit_test(predictions_match_systemds_at_other_heaps),
        cmocka_unit_test(reasons),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
