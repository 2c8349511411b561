#!/usr/bin/env bash
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

ridge=dumps/ridge.large.3.4.runtime.txt
regressed=dumps/ridge-regressed.large.3.4.runtime.txt

test_the_regression_comes_first() {
    exits 1 diff $ridge $regressed
    golden diff.ridge.runtime.txt
    exits 1 diff ${ridge/runtime/hops} ${regressed/runtime/hops}
    golden diff.ridge.hops.txt
}

test_other_compilations_are_the_same_plan() {
    exits 0 diff $ridge dumps/ridge.large.cores12.3.4.runtime.txt
    has out "Same plan"
    exits 0 diff ${ridge/runtime/hops} dumps/ridge-renumbered.large.3.4.hops.txt --json
    json_is out 'd["same"] and d["changes"] == []'
}

test_releases_differ_only_where_their_compilers_do() {
    exits 1 diff dumps/ridge.large.1.2.runtime.txt $ridge --json
    json_is out '[(c["kind"], (c["new"] or c["old"])["opcode"]) for c in d["changes"]] == [
        ("removed", "tsmm"), ("removed", "castdts"), ("added", "chkpoint")]'
    exits 1 diff dumps/pipeline.large.{2.0,3.4}.hops.txt --json
    json_is out 'd["verdict"] == "neutral"'
    lacks out fcall
}

test_json() {
    exits 1 diff $ridge $regressed --json
    follows_schema out diff
    json_is out 'd["changes"][0]["new"]["opcode"] == "max" and d["changes"][0]["new"]["line"] == 72'
    json_is out '[d["changes"][0][key] for key in ("script_lines", "loop_lines", "reason")] == [
        [12, 20], [11, 21], "over-budget"]'
    exits 1 diff dumps/control.large.3.4.hops.txt dumps/pipeline.large.2.0.hops.txt --json
    follows_schema out diff
    json_is out '{c["subject"] for c in d["changes"]} >= {"operation", "block", "function", "call"}'
}

test_renames_and_growth_take_a_line_each() {
    sed -E 's/\bnorm\b/size/g; s/\br\b([^'\'']|$)/rest\1/g' $ridge >renamed.txt
    exits 1 diff $ridge renamed.txt --json
    follows_schema out diff
    json_is out '[c["details"] for c in d["changes"]] == [["norm → size, r → rest"]]'
    sed 's/200000/206000/g; s/100000000/103000000/' $ridge >grown.txt
    exits 1 diff $ridge grown.txt
    has out "1 change, none for the worse"
    has out "inputs resized: X +3%; y +3%"
    lacks out reblock
    exits 1 diff $ridge grown.txt --all
    has out reblock
}

test_a_long_diff_is_cut_to_the_worst() {
    exits 1 diff dumps/control.large.3.4.runtime.txt dumps/pipeline.large.3.4.runtime.txt
    has out "(--all)"
    exits 1 diff dumps/control.large.3.4.runtime.txt dumps/pipeline.large.3.4.runtime.txt --all
    lacks out "(--all)"
}

test_a_smaller_budget_is_pointed_out() {
    exits 1 diff dumps/pipeline.medium.heap{8,1}g.3.4.hops.txt
    has out "the memory budget went from 5,734 MB to 717 MB"
    has out "try -Xmx5g"
}

test_other_formats() {
    exits 1 diff $ridge $regressed --markdown
    has out "max(X, %21)"
    exits 1 diff $ridge $regressed --html
    has out "<svg"
    exits 1 diff $regressed $ridge --dot
    has out "max(X, %21)"
    dot -Tsvg out >picture.svg
    exits 0 diff $ridge $ridge --svg
    has out "Same plan"
}

test_lineage_traces() {
    printf '%s\n' '(1) (L) 2·SCALAR·INT64·true' '(2) (I) sqrt (1)' >old.txt
    sed 's/(1)/(7)/; s/(2)/(9)/' old.txt >renumbered.txt
    sed s/sqrt/exp/ old.txt >new.txt
    exits 0 diff old.txt renumbered.txt
    exits 1 diff old.txt new.txt
    has out exp
    exits 2 diff old.txt $ridge
    has err "only two of a kind"
}

test_directories() {
    mkdir old new
    cp $ridge old/same.txt
    cp $ridge new/same.txt
    exits 0 diff old new
    cp $ridge old/ridge.txt
    cp $regressed new/ridge.txt
    cp $ridge new/fresh.txt
    exits 1 diff old new
    has out "2 of 3 files differ"
    has out "Only in the new directory"
    exits 1 diff old new --json
    follows_schema out diff
    json_is out '[(f["name"], f["same"], f.get("only_in")) for f in d["files"]] == [
        ("fresh.txt", False, "new"), ("ridge.txt", False, None), ("same.txt", True, None)]'
    exits 2 diff old $ridge
    exits 2 diff old new --svg
}

test_two_sections_of_one_log() {
    cat $ridge $regressed $ridge >run.log
    exits 1 diff run.log --section 1,2
    has out "The plan got worse"
    exits 1 diff run.log run.log --section 2 --section 3
    has out "The plan got better"
    exits 0 diff --section 1,3 <run.log
    exits 2 diff run.log
    has err "--section 1,3"
    exits 2 diff run.log --section 1,4
    exits 2 diff run.log --section 1,2,3
}

test_what_cannot_be_judged() {
    exits 2 diff $ridge ${ridge/runtime/hops}
    has err "this is a hop plan and $ridge is a runtime plan"
    head -n 40 $ridge >cut.txt
    exits 2 diff cut.txt cut.txt
    has err truncated
    exits 2 diff $ridge dumps/crash.small.3.4.runtime.log
    has err "the run failed"
}

test_a_hop_plan_is_cut_only_if_its_end_is_missing() {
    local hops=${regressed/runtime/hops} lines
    for lines in 20 40 67; do
        head -n $lines "$hops" >cut.txt
        exits 2 diff "$hops" cut.txt
        has err "cut.txt:$lines: the plan is truncated"
        exits 2 diff cut.txt "$hops"
    done
    sed '$d' ${ridge/runtime/hops} >trimmed.txt
    exits 1 diff "$hops" trimmed.txt
}

test_trailing_spaces_are_no_change() {
    local plan=dumps/frames.small.3.4.runtime.txt
    sed 's/$/  /' $plan >padded.txt
    sed 's/ *$//' $plan >trimmed.txt
    exits 0 diff $plan padded.txt
    exits 0 diff $plan trimmed.txt
}

run_tests
