#!/usr/bin/env bash
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

ridge=dumps/ridge.large.3.4.runtime.txt
regressed=dumps/ridge-regressed.large.3.4.runtime.txt

# fails_with ID...: the JSON in "out" has failures of exactly these kinds.
fails_with() {
    follows_schema out check
    json_is out "{r['id'] for f in d['files'] for r in f['failures']} == set('$*'.split())"
}

test_a_regression_fails() {
    exits 1 check $regressed --baseline $ridge
    golden check.ridge.txt
    exits 1 check $regressed --baseline $ridge --json
    fails_with distributed-in-loop local-in-loop peak-memory spark-in-loop collect-in-loop
}

test_improvements_pass_unless_exact() {
    exits 0 check $ridge --baseline $regressed
    has out "3 improvements"
    exits 1 check $ridge --baseline $regressed --exact --json
    fails_with plan-changed
    exits 0 check dumps/ridge.large.cores12.3.4.runtime.txt --baseline $ridge --exact
}

test_budgets() {
    exits 1 check --baseline dumps/pipeline.medium.heap{8,1}g.3.4.hops.txt --json
    fails_with moved-to-distributed
    has out "the memory budget went from"
    exits 0 check --baseline dumps/pipeline.medium.heap{1,8}g.3.4.hops.txt
}

test_tolerance() {
    sed 's/200000/230000/; s/100000000/115000000/' $ridge >grown.txt
    exits 1 check grown.txt --baseline $ridge --json
    fails_with peak-memory
    exits 0 check grown.txt --baseline $ridge --tolerance 20%
    exits 0 check grown.txt --baseline $ridge --tolerance 20
    exits 2 check grown.txt --baseline $ridge --tolerance 0.2
    has err "write 0.2% or 20%"
}

test_each_failure_has_a_tolerance() {
    sed 's/ 20.SCALAR/ 200.SCALAR/' $regressed >longer.txt
    exits 1 check longer.txt --baseline $regressed --json
    fails_with more-trips
    has out "200 trips, was 20"
    exits 1 check longer.txt --baseline $regressed --tolerance 900%,more-work=900%
    exits 0 check longer.txt --baseline $regressed --tolerance more-trips=900%
    exits 0 check longer.txt --baseline $regressed --ignore more-trips
    exits 2 check longer.txt --baseline $regressed --tolerance more-trip=900%
    has err "did you mean more-trips"
}

test_limits() {
    exits 0 check $ridge --max-distributed 3 --max-memory 1g --forbid cpmm,sp_tsmm
    exits 1 check $ridge --max-distributed 2 --max-memory 500m --forbid tsmm --json
    fails_with max-distributed max-memory forbid
    exits 1 check $regressed --forbid sp_max
    has out "forbid @72"
    exits 1 check ${ridge/runtime/hops} --forbid 'ba+*'
    exits 2 check $ridge --forbid cpm
    has err "did you mean cm or cpmm"
    exits 0 check $ridge --forbid quantumfold
    has err "--forbid quantumfold names no operator"
}

# ends_as ID=OUTCOME...: the checks of the first file in report.json.
ends_as() {
    follows_schema report.json check
    json_is report.json "[c['id'] + '=' + c['outcome'] for c in d['files'][0]['checks']] == '$*'.split()"
}

test_each_limit_ends_in_a_ruling_in_every_format() {
    local frames=dumps/frames.small.3.4.runtime.txt format
    local limits=(--max-distributed 99 --max-memory 100g --forbid transformencode)
    local said="max-distributed: passed; max-memory: not judged; forbid: failed"
    exits 2 check $frames "${limits[@]}" -o report.json --junit report.xml --sarif report.sarif
    ends_as max-distributed=passed max-memory=not-judged forbid=failed
    has err "$said"
    has err "with no upper bound"
    has report.xml '<property name="max-memory" value="not-judged"/>'
    json_is report.sarif '[c["outcome"] for c in d["runs"][0]["properties"]["files"][0]["checks"]
        ] == ["passed", "not-judged", "failed"]'
    for format in md html; do
        exits 2 check $frames "${limits[@]}" -o report.$format
        has report.$format "$said"
    done
    exits 0 check $frames --max-memory 100g --ignore unknown
    has out "only the known part"
    exits 2 check missing.txt "${limits[@]}" -o report.json
    ends_as max-distributed=not-judged max-memory=not-judged forbid=not-judged
    exits 2 check $ridge --baseline missing.txt --max-distributed 3 -o report.json
    ends_as baseline=not-judged max-distributed=passed
}

test_a_plan_that_may_be_cut_is_under_no_limit() {
    head -n 20 ${regressed/runtime/hops} >cut.txt
    exits 2 check cut.txt --max-distributed 99
    has err "may be cut"
}

# calling OPERATION [ROWS]: a plan that makes a matrix and hands it to that call.
calling() {
    printf '%s\n' PROGRAM --FUNCTIONS '----FUNCTION .defaultNS::f [recompile=false]' \
        '------GENERIC (lines 1-1) [recompile=false]' '--------CP cpvar A B' \
        '----FUNCTION .defaultNS::f (unoptimized) [recompile=false]' \
        '------GENERIC (lines 1-1) [recompile=false]' '--------CP cpvar A B' '--MAIN PROGRAM' \
        '----GENERIC (lines 2-3) [recompile=false]' \
        "------CP createvar pREADX x false MATRIX binary ${2-5} 1 1000 -1 copy" \
        "------CP $1" '------CP mvvar _mVar1 Y' ''
}

test_an_edit_behind_a_call_that_is_not_followed_never_passes() {
    local call='eval name.SCALAR.STRING.false pREADX.MATRIX.FP64.false _mVar1.MATRIX.FP64'
    calling "$call" >old.txt
    calling "$call" 400 >new.txt
    exits 0 check old.txt --baseline old.txt
    exits 2 check new.txt --baseline old.txt
    has err "new.txt:12: the plan changed, and the work behind eval is not weighed"
    exits 0 check new.txt --baseline old.txt --ignore unknown
    exits 1 diff old.txt new.txt
    has out "behind eval"
    sed '8s/cpvar A B/exp A.MATRIX.FP64 B.MATRIX.FP64 1/' old.txt >copy.txt
    exits 2 check copy.txt --baseline old.txt
    exits 2 check old.txt --max-distributed 0
    calling "${call/name.SCALAR.STRING.false/f.SCALAR.STRING.true}" >own.txt
    exits 0 check own.txt --max-distributed 0
    calling "${call/name.SCALAR.STRING.false/lm.SCALAR.STRING.true}" >builtin.txt
    exits 2 check builtin.txt --forbid tsmm
}

test_a_baseline_keeps_what_it_needs_of_its_script() {
    local compiled=dumps/pipeline.compiled.3.4.plan
    exits 0 check $compiled --baseline kept.plan --update
    has kept.plan "# BASELINE (version 1):"
    exits 0 show kept.plan --raw --strict
    cmp out kept.plan
    exits 0 check $compiled --baseline kept.plan --redact
    exits 0 show kept.plan --raw --redact
    has out "estimates "
    lacks out "$(sed -n 's/^function ".*::\(.*\)".*/\1/p' kept.plan | head -n 1)"
    sed '0,/^estimates .*/s//& 7/' kept.plan >damaged.plan
    exits 2 check $compiled --baseline damaged.plan
    has err "do not fit the plan"
    head -n -3 kept.plan >cut.plan
    exits 2 check $compiled --baseline cut.plan
    has err "the baseline is truncated"
    # As earlier releases wrote it.
    sed '/^# BASELINE/,$d' kept.plan >earlier.plan
    exits 0 check $compiled --baseline earlier.plan --exact
    exits 0 check $compiled --baseline earlier.plan --update
    cmp earlier.plan kept.plan
}

test_findings() {
    exits 0 check $ridge --fail-on warning
    exits 1 check $regressed --fail-on warning --ignore collect-in-loop --json
    fails_with spark-in-loop
    exits 1 check $regressed --fail-on collect-in-loop --json
    fails_with collect-in-loop
    exits 0 check $regressed --baseline $ridge --ignore peak-memory,distributed-in-loop,local-in-loop
    exits 2 check $ridge --fail-on spark-in-lop
    has err spark-in-loop
}

test_old_warnings_pass() {
    exits 0 check $regressed --baseline $regressed
    sed 's/ 0.01.SCALAR/ 0.02.SCALAR/' $regressed >edited.txt
    exits 0 check edited.txt --baseline $regressed
    has out "1 harmless change"
}

test_baselines_have_no_noise() {
    exits 0 check $ridge --baseline one.txt --update
    exits 0 check dumps/ridge.large.cores12.3.4.runtime.txt --baseline other.txt --update
    cmp one.txt other.txt
    lacks one.txt scratch_space
    exits 0 show one.txt --strict
    exits 1 check $regressed --baseline one.txt
}

test_every_plan_equals_its_baseline() {
    local dump
    for dump in dumps/{control,pipeline,ridge,frames,strings}*.txt dumps/{fused,spaces}*.runtime.log; do
        exits 0 check "$dump" --baseline baseline.txt --update
        exits 0 check "$dump" --baseline baseline.txt --exact
    done
}

test_an_equal_baseline_is_left_alone() {
    exits 0 check $ridge --baseline baseline.txt --update
    cp baseline.txt before.txt
    sed '/cpvar _mVar5 A/{h;d}; /cpvar _mVar6 w/G' $ridge >reordered.txt
    exits 0 check reordered.txt --baseline baseline.txt --update --json
    json_is out 'not d["files"][0]["updated"]'
    exits 1 check $regressed --baseline baseline.txt --update --max-distributed 3
    exits 2 check baseline.txt --baseline ./baseline.txt --update
    cmp before.txt baseline.txt
}

test_directories() {
    mkdir -p plans/nested
    cp $ridge plans/a.txt
    cp $ridge plans/nested/b.txt
    echo "Not a plan" >plans/README.md
    exits 0 check plans --baseline baselines --update
    has out "2 plans passed, 2 baselines written"
    exits 0 check plans --baseline baselines
    exits 0 check plans/a.txt --baseline baselines
    mv plans/a.txt plans/c.txt
    exits 1 check plans --baseline baselines --json
    fails_with no-baseline no-plan
    : >plans/empty.txt
    exits 2 check plans --baseline baselines --update
    [[ ! -e baselines/c.txt ]]
    has err "passed  plans/c.txt, not written to baselines/c.txt"
    has err "no baseline was written"
    exits 0 check plans/nested/b.txt --baseline baselines/nested
    cp $ridge baselines/nested/moved.txt
    exits 1 check plans/nested/b.txt --baseline baselines/nested --complete --json
    fails_with no-plan
}

test_a_linked_folder_is_checked_once() {
    mkdir plans elsewhere
    cp $ridge plans/a.txt
    cp $regressed elsewhere/b.txt
    ln -s ../elsewhere plans/linked
    ln -s ../plans elsewhere/back
    ln -s .. plans/up
    exits 1 check plans --max-distributed 3 --json
    json_is out '[f["name"] for f in d["files"]] == ["plans/a.txt", "plans/linked/b.txt"]'
}

test_junit_and_github_escape_their_text() {
    local name=$'a,b:<"%&\n::error::x.txt'
    cp $regressed "$name"
    exits 1 check "$name" $ridge --baseline $ridge --junit report.xml --github -o report.md
    has out '::error file=a%2Cb%3A<"%25&\n%3A%3Aerror%3A%3Ax.txt,line=72,title=distributed-in-loop::'
    has out 'max(X, %2521)'
    [[ $(grep -vc '^::\(error\|notice\) file=' out) == 1 ]]
    has report.md distributed-in-loop
    python3 -c 'import xml.etree.ElementTree as tree
suite = tree.parse("report.xml").find("testsuite")
assert (suite.get("tests"), suite.get("failures")) == ("2", "1")
assert suite[0].get("name").startswith("a,b:<\"%&") and "max(X, %21)" in suite[0].find("failure").text
assert suite[1].find("failure") is None'
    exits 2 check $ridge --max-distributed 9 --github --json
    exits 2 check $ridge --max-distributed 9 --junit missing/report.xml
}

test_what_cannot_be_judged_never_passes() {
    exits 2 check $ridge
    has err "nothing to check"
    exits 2 check $ridge --fail-on spark-in-loop --ignore spark-in-loop
    exits 2 check $ridge --baseline ${ridge/runtime/hops}
    exits 2 check $ridge --baseline missing.txt
    exits 2 check dumps/crash.small.3.4.runtime.log --max-distributed 99
    has err "the run failed"
    head -n 40 $ridge >cut.txt
    exits 2 check cut.txt --max-distributed 99
    printf '# EXPLAIN (RUNTIME):\nPROGRAM ( size CP/SP = 0/0 )\n--MAIN PROGRAM\n\n' >empty.txt
    exits 2 check empty.txt --max-distributed 99
    has err "the plan is empty"
    sed '42s/\[200000/[x/' ${regressed/runtime/hops} >mangled.txt
    exits 2 check mangled.txt --max-distributed 0
    has err "mangled.txt:42: this line of the plan cannot be read"
    mkdir nothing
    exits 2 check nothing --max-distributed 99
}

test_every_plan_of_a_log_is_judged() {
    cat $ridge $ridge >old.log
    cat $ridge $regressed >new.log
    exits 0 check old.log --max-distributed 3
    has out "old.log (2 plans)"
    for limit in --max-distributed=3 --max-memory=1g --forbid=sp_max --fail-on=warning; do
        exits 1 check new.log $limit --json
        json_is out "min(f['line'] for f in d['files'][0]['failures']) > $(wc -l <$ridge)"
        exits 0 check new.log $limit --section 1
    done
    exits 0 check old.log --baseline baseline.txt --update
    exits 0 check old.log --baseline baseline.txt --exact
    for baseline in old.log baseline.txt; do
        exits 1 check new.log --baseline $baseline --json
        fails_with distributed-in-loop local-in-loop peak-memory spark-in-loop collect-in-loop
    done
    exits 0 check new.log --baseline $regressed --section 2 --exact
}

test_a_plan_without_a_partner_fails() {
    cat $ridge $ridge >two.log
    exits 1 check two.log --baseline $ridge --json
    fails_with no-baseline
    exits 1 check $ridge --baseline two.log --json
    fails_with no-plan
    cat ${ridge/runtime/hops} $ridge >both.log
    cat $ridge ${ridge/runtime/hops} >swapped.log
    exits 0 check both.log --baseline swapped.log --exact
}

test_limits_hold_for_recompiled_blocks() {
    local instruction='--SPARK cpmm X.MATRIX.FP64 Y.MATRIX.FP64 _mVar9.MATRIX.FP64 true MULTI_BLOCK'
    printf '%s\n' 'EXPLAIN RECOMPILE ' 'GENERIC (lines 4-4):' "$instruction" '' | cat $ridge - >run.log
    exits 1 check run.log --forbid cpmm
    has out "line 4"
    for log in dumps/*recompile_*.log; do
        exits 0 check "$log" --max-distributed 999 --max-memory 9t
    done
}

test_forbid_tells_appends_apart() {
    printf '%s\n' PROGRAM '--MAIN PROGRAM' '----GENERIC (lines 1-2) [recompile=false]' \
        '------CP append '{A,B}'.MATRIX.FP64 C.MATRIX.FP64 -1.SCALAR.INT64.true D.MATRIX.FP64 true' \
        '------CP append A.MATRIX.FP64 C.MATRIX.FP64 -1.SCALAR.INT64.true E.MATRIX.FP64 false' '' >a.txt
    exits 1 check a.txt --forbid rbind --json
    json_is out '[f["line"] for f in d["files"][0]["failures"]] == [6]'
}

test_a_failed_run_passes_only_on_request() {
    local crash=dumps/crash.small.3.4.runtime.log
    exits 0 check $crash --max-distributed 99 --ignore run-failed
    has out "only its plan was judged"
    exits 1 check $crash --max-memory 1 --ignore run-failed
    exits 2 check $crash --max-distributed 99 --ignore warning
    cat $ridge $crash >later.log
    exits 2 check later.log --max-distributed 99
    exits 0 check later.log --max-distributed 99 --section 1
}

test_one_bad_file_hides_no_other() {
    head -n 40 $ridge >cut.txt
    exits 0 check $ridge --max-distributed 3 --junit report.xml -o report.json
    exits 2 check cut.txt missing.txt $regressed $ridge --max-distributed 3 --junit report.xml \
        -o report.json
    has err "FAILED  $regressed"
    has err "passed  $ridge"
    has err "2 of 4 plans could not be judged, 1 failed"
    has report.xml 'tests="4" failures="1" errors="2"'
    has report.xml '<error type="not-judged" message="cut.txt:40: the plan is truncated'
    follows_schema report.json check
    json_is report.json 'not d["passed"] and [len(f["errors"]) for f in d["files"]] == [1, 1, 0, 0]'
    cat cut.txt <(echo) $regressed >two.log
    exits 2 check two.log --max-distributed 3
    has err max-distributed
}

test_ci_hears_of_any_trouble() {
    local status
    mkdir nothing
    for trouble in missing.txt nothing "$ridge --tolerance=x" "$ridge --baseline=missing.txt"; do
        exits 0 check $ridge --max-distributed 3 --junit report.xml
        # shellcheck disable=SC2086
        "$EXPLAIN" check $trouble --max-distributed 3 --junit report.xml --github >out 2>err &&
            status=0 || status=$?
        ((status == 2))
        has report.xml 'errors="1"'
        has out "::error file="
    done
}

test_redaction_hides_file_names() {
    exits 1 check $regressed --baseline $ridge --redact --junit report.xml
    lacks out ridge
    lacks report.xml ridge
    exits 1 diff $ridge $regressed --redact --markdown
    lacks out ridge
    exits 2 check $ridge --baseline baseline.txt --update --redact
}

run_tests
