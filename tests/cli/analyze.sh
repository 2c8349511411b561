#!/usr/bin/env bash
# explain analyze on a real SystemDS, and what profile and diff make of its records.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

scripts=$SOURCE_DIR/tests/scripts examples=$SOURCE_DIR/examples/analyze

# line_is NUMBER EXPRESSION: true of that line of the script, `l`, in the JSON in "out".
line_is() {
    json_is out "[$2 for l in d['lines'] if l['source']['line'] == $1] == [True]"
}

# Row r has r in each of its 50 cells.
make_data() {
    awk 'BEGIN { for (r = 1; r <= 4000; r++) for (c = 1; c <= 50; c++) printf r (c < 50 ? "," : "\n") }' >X.csv
    echo '{"data_type": "matrix", "rows": 4000, "cols": 50, "format": "csv"}' >X.csv.mtd
}

# systemds CLASS-PATH-PREFIX ARGUMENT...: started by hand, with the probe's one option.
# It becomes the JVM, so call it in a subshell.
systemds() {
    local first=$1
    shift
    exec java --add-modules=jdk.incubator.vector "-javaagent:$BUILD_DIR/explain-probe.jar=own.record" \
        -cp "$first:$SYSTEMDS_ROOT/SystemDS.jar:$SYSTEMDS_ROOT/lib/*" \
        org.apache.sysds.api.DMLScript -exec singlenode "$@"
}

test_a_local_run_with_parfor_and_reuse() {
    make_data
    cp "$scripts/measured.dml" .
    exits 0 analyze measured.dml --arg X=X.csv --arg few=few.csv --exec singlenode --cores 2 \
        --lineage reuse_full --json --save run.record
    follows_schema out profile-run
    has err "result "
    [[ $(wc -l <few.csv) == 2 && ! -e scratch_space ]]
    line_is 1 "l['runs'] == 18"
    line_is 4 "l['runs'] == 12"
    line_is 9 "(l['result']['rows'], l['result']['nonzeros']) == (2, 100)"
    line_is 9 "l['miss']['estimate']['bytes'] > 1e6"
    line_is 11 "(l['trips'], l['workers']) == (6, 2)"
    line_is 12 "l['runs'] == 6 and l['reused'] == 5"
    line_is 17 "l['trips'] == 30000 and l['total_seconds'] > l['seconds']"
    line_is 19 "l['runs'] == 10000"
    line_is 22 "l['runs'] == 1 and l['seconds'] > 0"
    json_is out "[w['causes'] for w in d['waits'] if w['kind'] == 'read'] ==\
        [[{'file': 'measured.dml', 'line': 8}]]"
    json_is out "1.6e6 < d['peak']['measured_bytes'] < 4e6"
    json_is out "d['peak']['predicted_certainty'] == 'worst-case'"
    json_is out "abs(sum(l['seconds'] for l in d['lines']) + d['seconds_on_no_line']\
        - d['seconds']['execution']) < 1e-6"
    mv out analyzed.json
    grep '^result ' err >measured

    exits 0 profile run.record --json
    diff <(grep -v '"name": "\(run.record\|measured.dml\)"' analyzed.json) \
        <(grep -v '"name": "run.record"' out)
    exits 0 run.record --raw
    cmp out run.record

    # On a release that the probe does not know, the job runs unmeasured, to the same result.
    mkdir -p other/META-INF/maven/org.apache.systemds/systemds
    echo version=9.0.0 >other/META-INF/maven/org.apache.systemds/systemds/pom.properties
    (systemds other -f measured.dml -nvargs X=X.csv few=few.csv) >out 2>err
    has err "it knows SystemDS 3.3 and 3.4, and this is 9.0.0"
    grep '^result ' out | cmp - measured
    [[ ! -e own.record ]]
}

test_a_lazy_spark_result_points_to_its_line() {
    exits 0 analyze "$scripts/lazy.dml" --exec spark --heap 1g --json
    line_is 3 "l['exec'] == ['SPARK'] and not [w for w in l['waits'] if w['kind'] == 'spark']"
    line_is 5 "any(w['kind'] == 'spark' and w['count'] >= 2 and\
        3 in [c['line'] for c in w['causes']] for w in l['waits'])"
}

test_a_failure_gives_line_iteration_and_shapes() {
    cp "$scripts/mismatch.dml" .
    exits 1 analyze mismatch.dml --exec singlenode --save run.record
    has out "mismatch.dml:3: B = A + rand(rows=nrow(A), cols=width)"
    has out "operand of +: A, 7 x 4"
    has out "7 x 5"
    has out "called from mismatch.dml:9"
    has out "in the parfor loop at mismatch.dml:8, with j = 3"
    has out "in iteration 2 of the for loop at mismatch.dml:7, with epoch = 2"
    exits 0 profile run.record --json
    follows_schema out profile-run
    json_is out "d['failure']['source'] == {'file': 'mismatch.dml', 'line': 3}"
    exits 0 run.record --raw --redact
    for name in secret widen epoch mismatch; do lacks out "$name"; done
    mv out shared.record
    exits 0 profile shared.record
    has out "in iteration 2 of the for loop"
}

test_a_killed_run_leaves_its_record() {
    printf 'i = 0\nwhile (i >= 0) {\n  i = i + 1\n}\nprint(i)\n' >forever.dml
    systemds . -f forever.dml &
    java=$!
    trap 'kill -KILL "$java" 2>/dev/null || true' EXIT
    until grep -qs '^inside while' own.record; do
        kill -0 "$java"
        sleep 0.2
    done
    kill -STOP "$java"
    cp own.record killed.record
    kill -TERM "$java"
    kill -CONT "$java"
    wait "$java" || true
    trap - EXIT
    exits 0 profile killed.record
    has out "The run was killed, or still runs, after"
    exits 0 profile own.record --json
    follows_schema out profile-run
    json_is out "d['state'] == 'interrupted' and d['stopped']['inside'][0]['iteration'] > 1"
    json_is out "'run-unfinished' in [f['id'] for f in d['findings']]"
}

test_a_run_out_of_memory_names_its_line() {
    printf 'X = rand(rows=20, cols=20)\nH = rand(rows=10000, cols=10000)\nprint(max(H) + max(X))\n' >big.dml
    exits 1 analyze big.dml --exec singlenode --heap 200m --json
    json_is out "'OutOfMemoryError' in d['failure']['cause']"
    json_is out "[f['source']['line'] for f in d['findings'] if f['id'] == 'over-heap'] == [2]"
}

test_what_cannot_run_is_refused() {
    printf 'x = 1\ny = nothing(x)\nprint(y)\n' >bad.dml
    exits 2 analyze bad.dml --exec singlenode
    has err "explain: bad.dml:2: "
    exits 2 analyze bad.dml --input X=10x10
    has err "real data"
    exits 2 analyze bad.dml --save bad.dml
    exits 2 analyze bad.dml -o no/such/folder/report.txt
    lacks err "nothing"
    exits 2 analyze bad.dml --view flame
    exits 2 analyze "$examples/select.record"
}

test_every_format_of_a_record() {
    cp "$examples/select.record" .
    exits 0 profile select.record
    golden profile-record.txt
    exits 0 profile select.record --markdown
    has out "K = rbind(K, row / sum(row))"
    exits 0 profile select.record --folded
    has out "main;select.dml:4 for (i in 1:nrow(X)) {;select.dml:6 K = rbind(K, row / sum(row)) "
    exits 0 profile select.record --dot
    has out "select.dml:6"
    exits 0 profile select.record --view flame --svg
    python3 -c 'import sys, xml.dom.minidom as x; x.parse(sys.argv[1])' out
    has out "select.dml:6 K = rbind"
    exits 0 profile select.record --html
    has out "Time by function, loop and line"
    exits 2 profile dumps/pipeline.small.3.4.runtime.log --view flame --svg
}

test_two_records_compare_line_by_line() {
    exits 1 diff "$examples/select.record" "$examples/select-mended.record" --json
    follows_schema out record
    json_is out "[(c['old']['source']['line'], c['changes'][:2]) for c in d['changes']][-1] ==\
        (6, ['faster', 'edited'])"
    exits 0 diff "$examples/select.record" "$examples/select.record"
    has out "No line changed"
}

test_a_line_that_did_not_run_leaves_its_namesake_paired() {
    sed -E 's/^line "(K = matrix|  row = X).*/line "same = 1"/' "$examples/select.record" >both.record
    sed -E 's/^(node [0-9]+ [a-z]+) 0 3 3 /\1 0 2 2 /' both.record >later.record
    exits 1 diff both.record later.record
    has out "gone  select.dml:3"
    lacks out "select.dml:5"
}

test_a_damaged_record_is_refused() {
    local record=$examples/select.record
    head -n -5 "$record" >cut.record
    exits 2 profile cut.record
    has err "the run's record is truncated"
    sed 's/^node 2 /node 9 /' "$record" >deep.record
    exits 2 profile deep.record
    has err "does not fit into the tree"
    sed 's/MEASURED (version 1)/MEASURED (version 2)/' "$record" >new.record
    exits 2 profile new.record
    has err "a newer explain measured this script"
    exits 0 profile "$record" --folded
    mv out clean
    sed 's/$/\r/' "$record" | gzip >pasted.record.gz
    exits 0 profile pasted.record.gz --folded
    cmp out clean
}

run_tests
