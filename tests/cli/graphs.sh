#!/usr/bin/env bash
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

ridge=dumps/ridge-regressed.large.3.4.runtime.txt

test_dot_accepts_every_view() {
    local dump view
    for dump in dumps/{control.large,strings.small}.3.4.{hops,runtime}.txt; do
        for view in calls blocks ops; do
            exits 0 "$dump" --dot --view "$view"
            dot -Tsvg out >picture.svg 2>complaints
            [[ ! -s complaints ]] || fail "$dump $view: $(head -n 3 complaints)"
        done
    done
}

test_the_extension_picks_the_format() {
    exits 0 "$ridge" -o plan.svg
    has plan.svg 'max(X, 0.01 * i)'
    exits 0 "$ridge" -o plan.png
    [[ $(head -c 4 plan.png | tail -c 3) == PNG ]] || fail "not a PNG"
    exits 0 "$ridge" -o plan.pdf
    [[ $(head -c 4 plan.pdf) == %PDF ]] || fail "not a PDF"
    lacks plan.pdf CreationDate
}

test_svg_is_the_same_on_every_run() {
    exits 0 dumps/pipeline.large.3.4.runtime.txt --svg
    mv out first
    LC_ALL=C exits 0 --svg dumps/pipeline.large.3.4.runtime.txt
    cmp first out
}

test_text_stays_text() {
    exits 0 dumps/strings.small.3.4.runtime.txt --svg --view ops
    has out '&lt;script&gt;alert(1)&lt;/script&gt;'
    lacks out '<script'
    exits 0 dumps/strings.small.3.4.runtime.txt --markdown --view ops
    has out '#60;script#62;'
}

test_a_long_call_loses_its_results_and_keeps_its_name() {
    exits 0 dumps/pipeline.no-statements.3.4.plan --markdown --view ops --max-nodes 0
    has out '[["center(X)<br>'
}

test_markdown_holds_a_diagram() {
    exits 0 dumps/pipeline.large.3.4.runtime.txt --markdown --view calls
    sed -n '/^...mermaid$/,/^...$/p' out >diagram
    mv diagram out
    golden pipeline.calls.mermaid.md
}

test_names_that_match_nothing_are_errors() {
    exits 2 "$ridge" --dot --focus mmchian
    has err 'did you mean mmchain'
    exits 2 "$ridge" --dot --lines 90-99
    has err 'no block touches lines 90-99'
    exits 2 "$ridge" -o plan.svg --function nothing
    [[ ! -e plan.svg ]] || fail "a failure left a file"
}

test_a_huge_layout_is_announced_and_cut_short() {
    awk 'BEGIN {
        print "PROGRAM\n--MAIN PROGRAM\n----GENERIC (lines 1-1) [recompile=false]"
        for (at = 0; at < 2000; at++) print "------CP fcall .defaultNS f" at " true 0 0"
    }' >wide.txt
    exits 0 wide.txt --view calls --dot
    has out 'nslimit=1.265'
    [[ ! -s err ]] || fail "--dot needs no layout" "$(cat err)"
    exits 0 wide.txt --view calls --svg
    has err 'laying out 2,001 nodes and 2,000 edges may take minutes'
}

test_source_lines_stand_beside_their_blocks() {
    local examples=$SOURCE_DIR/examples
    exits 0 "$examples/pipeline.txt" --source "$examples/pipeline.dml"
    has out '32: losses[k, 1] = l'
    lacks out 'colSds(Y)'
    exits 0 "$examples/pipeline.txt" --source "$examples/lib/scaling.dml"
    has out '9: sd = colSds(Y)'
    exits 0 "$ridge" --source "$examples/ridge.dml"
    lacks out '12: '
    exits 2 "$ridge" --source missing.dml
    has err 'missing.dml: cannot open: No such file'
}

test_a_layout_gets_a_bounded_number_of_edges() {
    "$SOURCE_DIR/bench/grow" calls 0.055 >dense.txt
    exits 0 dense.txt --view calls --dot
    (($(grep -c -- ' -> ' out) == 30 * 29 + 1))
    exits 0 dense.txt --view calls --svg
    (($(grep -c 'class="edge' out) == 200))
    has out "Only 200 of 871 edges are drawn"
    exits 0 dense.txt --html
    has out "Only 200 of 871 edges are drawn"
}

run_tests
