#!/usr/bin/env bash
# explain profile on Jikes RVM call graphs.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

call_graph() {
    python3 "$SOURCE_DIR/tests/support/profiles.py" dc "${1:-run.dc}"
}

test_text() {
    call_graph
    exits 0 profile run.dc --density 0.2
    golden profile-jikes.txt
    exits 0 profile run.dc
    has out 'does not store the call density'
}

test_json() {
    call_graph
    local option
    for option in --all --density=0.2 --samples=0,0 --redact; do
        exits 0 profile run.dc --json $option
        follows_schema out profile-jikes
        json_is out '(d["edges"], d["methods"], d["call_sites"], d["total_weight"]) == (5, 5, 4, 700)'
    done
    json_is out '"hot_edges" not in d'
    exits 0 profile run.dc --json --samples 1000,750
    json_is out 'd["call_density"] == 0.25 and d["hot_edges"] == 3'
    json_is out '[(c["site_share"], c["break_even_density"]) for c in d["calls"][:2]] == [(0.8, 0.025), (0.2, 0.1)]'
}

test_any_name_and_pipes() {
    call_graph advice
    gzip -c advice >advice.dc.gz
    sed 's/$/\r/' advice >windows.dc
    local file
    for file in advice advice.dc.gz windows.dc -; do
        exits 0 profile $file --strict < <(cat advice)
        has out 'total sampled weight 700'
    done
}

test_a_cut_line_is_a_warning() {
    call_graph
    truncate -s -30 run.dc
    exits 0 profile run.dc
    has err 'run.dc:5: warning: cannot read this edge'
    has out '1 line could not be read'
    exits 2 profile run.dc --strict
}

test_focus() {
    call_graph
    exits 0 profile run.dc --focus secretCopy --depth 1 --json
    json_is out '[c["caller"] for c in d["calls"]] == ["java.lang.String.<init>(byte[], int)"]'
    exits 0 profile run.dc --focus secretCopy --dot
    has out 'Machine.run'
    lacks out 'Pop.apply'
}

test_bad_requests() {
    call_graph
    local row
    for row in '--density=1.5|from 0 to 1' '--density=x|needs a number' '--samples=5|1000,400' \
        '--samples=5,6|1000,400' '--folded|cannot be written as folded stacks' '--view=timeline|no times' \
        '--ranks=0|needs a trace' '--depth=1|needs one' \
        '--focus=nothing|matches no method' '--density=1 --samples=2,1|cannot be combined' \
        'run.dc|profiled alone'; do
        # shellcheck disable=SC2086
        exits 2 profile run.dc ${row%|*}
        has err "${row#*|}"
    done
}

test_redact_leaves_no_name() {
    call_graph secret.dc
    local format
    for format in --all --json --markdown --html --dot --svg --focus=secretCopy; do
        exits 0 profile secret.dc --redact --density 1 $format
        has out class1.method1
        lacks out secret
        lacks out Machine
    done
}

run_tests
