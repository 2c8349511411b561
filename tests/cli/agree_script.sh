#!/usr/bin/env bash
# A script with built-ins, sourced functions and a function called twice, compiled by SystemDS.
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"

test_every_line_agrees_in_all_outputs_and_with_a_compilation_at_the_sliders_heap() {
    cp -r "$SOURCE_DIR/tests/scripts/calls/." .
    local heap
    for heap in 2048 3072; do
        exits 0 compile calls.dml --arg rows=2000000 --heap "${heap}m" -o "$heap.plan"
    done
    python3 "$SOURCE_DIR/tests/cli/agree_script.py" "$EXPLAIN" 2048.plan 3072.plan 3072

    exits 0 2048.plan
    has out "warning near-budget-miss"
    grep -qE '^ +7 +[0-9]+% +100 x 100 .*SPARK +big =' out
    grep -qE '^ +8 +10 x 10 +~?952 B +small =' out
    grep -qE '^ +9 +[0-9]+% +100 x 1 +952 B +SPARK +B = lm' out
}

test_a_finding_that_the_slider_adds_begins_where_a_compilation_has_it() {
    printf '%s\n' 'X = rand(rows=1000000, cols=100, seed=1)' 'w = matrix(1, 100, 1)' \
        'for (i in 1:20) {' '  p = X %*% w' '  w = w / max(p)' '}' 'print(sum(w))' >loop.dml
    exits 0 loop.dml --heap 4g --html
    local heap
    heap=$(grep -oP 'loop\.dml:4.*?"goneFrom": \K\d+(?=, "latent": true)' out)
    exits 0 loop.dml --heap "$((heap - 10))m"
    grep -qE 'Spark.* 1 loop deep.*loop\.dml:4' out
    exits 0 loop.dml --heap "$((heap + 10))m"
    lacks out "spark-in-loop"
}

run_tests
