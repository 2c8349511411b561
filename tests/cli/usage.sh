#!/usr/bin/env bash
# The command line that all commands share: options, formats, pipes and files.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

plan=dumps/ridge-regressed.large.3.4.runtime.txt

test_help_and_version() {
    exits 0 --help
    has out "Examples:"
    exits 0 summary -h
    has out "Usage: explain summary"
    exits 0 --version
    grep -qE '^explain [0-9.]+$' out
}

test_help_fits_100_columns() {
    for command in "" show summary diff check memory profile; do
        exits 0 $command --help
        (($(wc -L <out) < 100)) || fail "explain $command --help is too wide"
    done
}

test_options_stand_anywhere_and_input_may_be_piped() {
    exits 0 summary - --json <$plan
    mv out first
    exits 0 --json summary <$plan
    cmp first out
}

test_mistakes_are_named() {
    exits 2 $plan --jsno
    has err "did you mean --json?"
    exits 2 sumary $plan
    has err "did you mean summary?"
    exits 2 $plan --heap 8g
    has err "an option of memory"
    exits 2 $plan --json --dot
    exits 2 $plan --json -o plan.svg
    exits 2 summary $plan --raw
    exits 2 $plan --view ops
    exits 2 $plan --dot --view sideways
    exits 2 $plan --depth -1
    exits 2 $plan --depth
    exits 2 diff - -
}

test_colour_only_on_request() {
    exits 0 $plan
    lacks out $'\033'
    NO_COLOR=1 exits 0 $plan --color always
    has out $'\033[1;33mSPARK @72'
}

test_the_extension_picks_the_format() {
    exits 0 $plan -o plan.json
    json_is plan.json 'd["schema"] == 1'
    [[ ! -s out ]]
}

test_a_failure_leaves_the_output_file_alone() {
    mkdir folder
    echo old >folder/plan.txt
    exits 2 $plan --function none -o folder/plan.txt
    [[ $(cat folder/*) == old ]]
    exits 2 $plan -o missing/plan.txt
    has err "missing/plan.txt: cannot write"
}

test_output_goes_through_a_symbolic_link() {
    echo old >real.txt
    ln -s real.txt link.txt
    exits 0 $plan -o link.txt
    has real.txt "Runtime plan"
}

test_a_full_disk_is_an_error() {
    local status=0
    "$EXPLAIN" $plan >/dev/full 2>err || status=$?
    ((status == 2))
    has err "No space left"
}

test_a_closed_pipe_ends_quietly() {
    "$SOURCE_DIR/bench/grow" runtime 2 >large.txt
    (trap '' PIPE && "$EXPLAIN" large.txt 2>err | head -n 1 >out) || true
    has out "Runtime plan"
    [[ ! -s err ]]
}

test_output_is_the_same_in_any_locale() {
    LC_ALL=C exits 0 summary $plan
    mv out first
    LC_ALL=C.UTF-8 exits 0 summary $plan
    cmp first out
}

run_tests
