/* Loops written again for whole matrices, and those that have no such form. */
#include "tests/support/support.h"

#include "dml/file.h"

#define ROWS "for (i in 1:nrow(X)) "

static const struct row {
    const char *name, *loop, *want;
} rows[] = {
    {"an aggregate of each row", ROWS "d[i, 1] = max(abs(X[i, ]))", "d[, 1] = rowMaxs(abs(X))"},
    {"columns", "for (i in 1:ncol(X)) Y[, i] = X[, i] - mean(X[, i])", "Y = X - colMeans(X)"},
    {"a sum of cells", "for (j in 1:n) { for (i in 2:m) s += as.scalar(X[j, i]) }",
     "s = s + sum(X[1:n, 2:m])"},
    {"a sum of rows", ROWS "v = v + X[i, ] * 2", "v = v + colSums(X * 2)"},
    {"a variable of one trip", ROWS "{ r = X[i, ] %*% w; Y[i, ] = r * i }",
     "r = X %*% w; Y = r * seq(1, nrow(X))"},
    {"the row before", ROWS "X[i, ] = X[i - 1, ] + 1", NULL},
    {"a value of the trip before", ROWS "w = w * 0.9 + X[i, ]", NULL},
    {"a sum that is read", ROWS "{ s = s + sum(X[i, ]); Y[i, 1] = s }", NULL},
    {"a row as a column", ROWS "Y[, i] = X[i, ]", NULL},
    {"a row on the right of a product", ROWS "Y[i, ] = w %*% X[i, ]", NULL},
    {"a function of the whole row", ROWS "Y[i, ] = cumsum(X[i, ])", NULL},
    {"a branch", ROWS "if (as.scalar(X[i, 1]) > 0) Y[i, 1] = 1", NULL},
    {"an open bracket", ROWS "{ Y[i, = X[i, ] + (", NULL},
};

static void check_row(void **state) {
    const struct row *row = *state;
    struct arena *arena = arena_create();
    string_vec scalars = {0};
    VEC_PUSH(arena, scalars, "s");
    const char *form = dml_whole_form(arena, read_dml_file(arena, row->loop), 1, "i", scalars);
    assert_string_equal(form ? form : "none", row->want ? row->want : "none");
    arena_destroy(arena);
}

int main(void) {
    struct CMUnitTest tests[COUNT_OF(rows)];
    for (size_t at = 0; at < COUNT_OF(rows); at++)
        tests[at] = (struct CMUnitTest){
            .name = rows[at].name, .test_func = check_row, .initial_state = (void *)&rows[at]};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
