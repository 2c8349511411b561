#!/bin/bash
# Text, JSON and the page give the same counts, sizes and findings.
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"

test_every_sample_agrees_with_itself() {
    python3 "$SOURCE_DIR/tests/cli/agree.py" "$EXPLAIN" dumps/*.txt dumps/*.log
}

test_a_finding_prices_a_sparse_result_as_memory_does() {
    sed '71s/1000 -1/1000 5000/' "$SOURCE_DIR/examples/ridge-regressed.txt" >sparse.txt
    exits 0 memory sparse.txt
    has out "2.2 MB"
    exits 0 summary sparse.txt
    lacks out "collects"
}

run_tests
