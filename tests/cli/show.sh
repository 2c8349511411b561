#!/usr/bin/env bash
# show and summary, on plans.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

control=dumps/control.large.3.4.runtime.txt

test_runtime_plan_as_text() {
    exits 0 $control
    golden control.runtime.txt
}

test_hop_plan_as_text() {
    exits 0 dumps/ridge-regressed.large.3.4.hops.txt
    golden ridge-regressed.hops.txt
}

test_summary_as_text() {
    exits 0 summary $control dumps/pipeline.small.3.4.runtime.log
    golden summary.txt
}

test_all_adds_bookkeeping_and_unoptimized_copies() {
    exits 0 $control --all
    has out "CP rmvar _mVar16"
    has out "function twice, unoptimized copy"
}

test_function_lines_and_depth_narrow_the_text() {
    exits 0 $control --function odd
    has out "b = even(n=%13)"
    lacks out "main"
    exits 0 $control --lines 17
    has out "X[1:200000, i]"
    lacks out "eigen"
    exits 0 $control --function main --depth 1
    has out "… 10 blocks"
    lacks out "X[1:200000, i]"
    exits 2 $control --function od
    has err "did you mean odd?"
    exits 2 $control --lines 900-999
}

test_a_shared_callee_is_listed_once() {
    exits 0 summary --all dumps/diamonds.small.3.4.runtime.txt
    has out "(above)"
    (($(wc -l <out) < 80))
}

test_functions_that_only_eval_reaches_are_listed() {
    sed '/^--------.defaultNS::twice$/d; s/CP FCall .defaultNS twice true 1 1 M=R.MATRIX.FP64 R/CP eval twice.SCALAR.STRING.true R.MATRIX.FP64/' \
        $control >plan.txt
    exits 0 summary plan.txt
    has out "Not called statically: twice"
}

test_ignore_silences_a_finding() {
    exits 0 summary dumps/ridge-regressed.large.3.4.runtime.txt --ignore spark-in-loop
    has out collect-in-loop
    lacks out spark-in-loop
    exits 2 summary $control --ignore spark-in-lop
    has err "did you mean spark-in-loop?"
}

test_an_unreadable_line_is_shown_and_warned_about() {
    sed '120i ------XX what' $control >plan.txt
    exits 0 plan.txt
    has err "plan.txt:120: warning: cannot read"
    has out "not read @120"
    exits 2 plan.txt --strict
}

test_the_peak_of_a_truncated_plan_is_a_lower_bound() {
    head -n 40 dumps/ridge.large.3.4.runtime.txt >cut.txt
    exits 0 summary cut.txt
    has out "Peak on the driver: at least"
}

test_section_picks_one() {
    exits 0 dumps/crash.small.3.4.runtime.log --section 3
    has out 971
    lacks out "Runtime plan"
    exits 2 dumps/crash.small.3.4.runtime.log --section 4
    exits 2 dumps/crash.small.3.4.runtime.log --section 2 --dot
}

test_json_follows_its_schemas() {
    local sample
    for sample in $control dumps/{control.large.2.0.hops.txt,pipeline.huge.mr.1.2.runtime.txt} \
        dumps/{crash.small.3.4.runtime.log,fused.3.4.hops.log,descent.dedup.3.4.lineage} \
        dumps/threads.small.3.4.recompile_runtime.log; do
        exits 0 "$sample" --json
        follows_schema out show
        exits 0 summary "$sample" --json
        follows_schema out summary
    done
}

test_json_links_an_input_to_its_writer() {
    exits 0 dumps/ridge-regressed.large.3.4.runtime.txt --json
    json_is out '(lambda ops: [ops[o["operands"][0]["source"]]["line"]
        for o in ops if o["opcode"] == "mmchain"])(d["sections"][0]["operations"]) == [72]'
}

run_tests
