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

run_tests
