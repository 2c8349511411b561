#!/usr/bin/env bash
# check as a CI system uses it: on scripts, with the real SystemDS, and in the formats of reviews.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

ridge=dumps/ridge.large.3.4.runtime.txt
regressed=dumps/ridge-regressed.large.3.4.runtime.txt

is_sarif() {
    /usr/bin/python3 -W ignore -m jsonschema -i "$1" "$SOURCE_DIR/build-tools/sarif.schema.json"
}

# action STATUS [INPUT=VALUE...]: the steps of action.yml, with this folder as the repository.
action() {
    local wanted=$1 status=0 prebuilt=("explain=$EXPLAIN")
    shift
    [[ ! $BUILD_DIR -ef $SOURCE_DIR/build ]] || prebuilt=() # its own build has nothing to do
    mkdir -p runner
    : >runner/summary.md
    env -u MAKEFLAGS -u MAKELEVEL GITHUB_WORKSPACE="$PWD" RUNNER_TEMP="$PWD/runner" \
        GITHUB_OUTPUT="$PWD/runner/outputs" GITHUB_STEP_SUMMARY="$PWD/runner/summary.md" \
        /usr/bin/python3 "$SOURCE_DIR/tests/support/run_action.py" "$SOURCE_DIR" \
        "${prebuilt[@]}" "$@" >out 2>err || status=$?
    [[ $status == "$wanted" ]] || fail "the action ended with $status, not $wanted" "$(cat out err)"
}

test_a_project_through_the_action() {
    mkdir -p project/scripts
    cp "$SOURCE_DIR"/bench/edits/{cluster,newton,resample}.dml project/scripts
    cat >project/scripts/steps.dml <<'END'
descend = function(Matrix[Double] X, Matrix[Double] w) return (Matrix[Double] w) {
  top = max(X)
  for (i in 1:50) {
    w = w - X[i, ] / top
  }
}
END
    cat >project/scripts/train.dml <<'END'
# explain: --input X=200000x200
source("scripts/steps.dml") as steps
w = steps::descend(read($X), matrix(0, 1, 200))
print(sum(w))
END
    (cd project && exits 0 check scripts/ --baseline baselines/ --update)
    has project/out "only defines functions"
    cp -R project/baselines before

    sed -i 's/^k = 12/\n# Moved.\n&/' project/scripts/cluster.dml
    sed -i 's/^parfor/for/' project/scripts/resample.dml
    sed -i 's/\bcurve\b/weights/g' project/scripts/newton.dml
    sed -i '/top = /d; s|/ top|/ max(X)|' project/scripts/steps.dml
    mkdir -p java-11/bin
    printf '#!/bin/sh\necho %s >&2\n' "'openjdk version \"11.0.2\"'" >java-11/bin/java
    chmod +x java-11/bin/java
    echo 'JAVA_VERSION="11.0.2"' >java-11/release
    JAVA_HOME=$PWD/java-11 action 1 working-directory=project
    has out "::error file=project/scripts/steps.dml,line=3,title=local-in-loop::"
    has out "::error file=project/scripts/resample.dml,line=8,title=parfor-lost::"
    [[ $(grep -c '^::error' out) == 2 ]]
    has runner/summary.md "2 of 5 plans failed"
    # shellcheck disable=SC2016 # Markdown
    has runner/summary.md '`w = w - X[i, ] / max(X)`'
    lacks runner/summary.md cluster
    is_sarif "$(sed -n 's/^sarif=//p' runner/outputs)"

    # Other scripts were compiled before it this time, and its lines have moved.
    rm project/baselines/cluster.plan
    (cd project && exits 0 check scripts/{train,cluster}.dml --baseline baselines --update)
    cmp {before,project/baselines}/cluster.plan
}

test_the_action_misses_no_plan_that_moved() {
    mkdir -p scripts/deeper
    cp $ridge scripts/stays.txt
    cp $ridge scripts/moves.txt
    exits 0 check scripts/ --baseline baselines/ --update
    action 0
    rm scripts/moves.txt
    cp $regressed scripts/deeper/moves.txt
    action 1
    has out "::error file=scripts/deeper/moves.txt,title=no-baseline::"
    action 1 'scripts=scripts/*.txt'
    has out "::error file=baselines/moves.txt,title=no-plan::"
    action 0 scripts=scripts/stays.txt
}

test_an_older_copy_and_its_baselines_give_one_verdict() {
    mkdir -p old/{scripts,lib}
    # Only the signature tells which result is which.
    cat >old/lib/parts.dml <<'END'
split = function(Matrix[Double] X, Integer k) return (Matrix[Double] a, Matrix[Double] b) {
  while (FALSE) {}
  b = X[, 1:2]
  a = X[, 1:k]
}
END
    cat >old/scripts/wider.dml <<'END'
# explain: --input X=200000x400
source("lib/parts.dml") as parts
[P, Q] = parts::split(read($X), 10)
for (i in 1:50) { print(sum(exp(P * i))) }
print(sum(Q))
END
    cp old/{scripts/wider,scripts/same}.dml
    echo 'f = function(Matrix[Double] A) return (Double s) { s = sum(A) }' >old/lib/total.dml
    cat >old/scripts/sourcing.DML <<'END'
# explain: --input X=1000000x100
source("lib/total.dml") as total
print(total::f(read($X)))
END
    cp -R old/* .
    sed -i 's/, 10)/, 300)/' scripts/wider.dml
    sed -i '1a # Moved.' scripts/same.dml
    sed -i 's/sum(A)/sum(exp(A %*% t(A)))/' lib/total.dml
    (cd old && exits 0 check scripts --baseline ../kept/ --update)
    # None of these hides a script.
    echo systemds >scripts/requirements.txt
    for folder in scripts old/scripts kept; do cp $ridge $folder/saved.plan; done
    exits 1 check scripts --baseline old/scripts -o copy.json
    json_is copy.json '[(f["name"][8:], f["outcome"]) for f in d["files"]] == [("same.dml", "passed"),
        ("saved.plan", "passed"), ("sourcing.DML", "failed"), ("wider.dml", "failed")]'
    exits 1 check scripts --baseline kept -o kept.json
    diff <(grep -v '"baseline": ' copy.json) <(grep -v '"baseline": ' kept.json)
    rm old/lib/total.dml
    exits 2 check scripts/sourcing.DML --baseline old/scripts
    has err "this copy lacks lib/total.dml"
}

test_a_mistake_is_marked_at_its_line() {
    printf 'x = 1\nprint(y)\n' >broken.dml
    mkdir baselines
    action 2 'scripts=*.dml'
    has out "::error file=broken.dml,line=2,title=not-judged::"
    has runner/summary.md "could not be judged"
}

test_ten_annotations_reach_every_file() {
    mkdir plans
    for name in a b c d e f g h; do cp $regressed plans/$name.txt; done
    exits 1 check plans --baseline $ridge --github
    [[ $(grep -c '^::error' out) == 10 ]]
    [[ $(grep '^::error' out | head -n 8 | cut -d, -f1 | sort -u | wc -l) == 8 ]]
    [[ $(grep -c '^::error.*title=distributed-in-loop' out) == 8 ]]
    has out "Also: plans/h.txt:75: peak-memory: "
    exits 1 check plans/* plans/* --baseline $ridge --markdown
    (($(wc -l <out) <= 25))
    has out "16 of 16 plans failed"
}

test_sarif() {
    cp $regressed "a plan#1.txt"
    exits 1 check "a plan#1.txt" --baseline $ridge --sarif report.sarif
    is_sarif report.sarif
    json_is report.sarif 'd["runs"][0]["results"][0]["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "a%20plan%231.txt"},
        "region": {"startLine": 72, "startColumn": 1, "endLine": 72, "endColumn": 1}}'
    # What GitHub requires beyond the schema.
    # shellcheck disable=SC2016 # a key
    json_is report.sarif 'd["$schema"] and all(rule[key]["text"] for rule in d["runs"][0]["tool"]["driver"]["rules"]
        for key in ("shortDescription", "fullDescription", "help"))'
    { echo "one more line" && cat $regressed; } >moved.txt
    exits 1 check moved.txt --baseline $ridge --sarif moved.sarif
    [[ $(grep primaryLocationLineHash report.sarif) == "$(grep primaryLocationLineHash moved.sarif)" ]]
    has moved.sarif primaryLocationLineHash
    sed 's/"level": "error"/"level": "bad"/' report.sarif >broken.sarif
    if is_sarif broken.sarif 2>/dev/null; then fail "the schema accepts anything"; fi
    exits 0 check $ridge --baseline $ridge --sarif report.sarif
    is_sarif report.sarif
    json_is report.sarif 'd["runs"][0]["results"] == []'
    exits 2 check missing.txt --baseline $ridge --sarif report.sarif
    is_sarif report.sarif
    json_is report.sarif 'not d["runs"][0]["invocations"][0]["executionSuccessful"]'
    exits 2 check $ridge --baseline $ridge --sarif "a plan#1.txt"
}

test_lines_for_editors() {
    exits 1 check $regressed --baseline $ridge --editor
    grep -qE "^$regressed:72: warning: .*max.* \[distributed-in-loop\]$" out
    if grep -vE '^[^:]+:[0-9]+: warning: ' out; then fail "other lines"; fi
    exits 0 check $ridge --baseline $ridge --editor
    [[ ! -s out ]]
    exits 2 check $ridge --baseline $ridge --editor --github
}

run_tests
