#!/usr/bin/env bash
# Many runs: profile groups them, check gates on their times, and diff compares them.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

campaign=("$SOURCE_DIR/examples/campaign" --label 'n{rows}_{mode}_r{}.log')

# statistics SECONDS [CALLS]: all but a second of it is tsmm's.
statistics() {
    printf '%s\n' "SystemDS Statistics:" "Total execution time: $1.000 sec." \
        "Number of executed Spark inst: ${2-1}." "Heavy hitter instructions:" \
        " #  Instruction  Time(s)  Count" " 1  tsmm  $(($1 - 1)).000  ${2-1}" " 2  rand  0.500  1" ""
}

crash() {
    statistics 1
    printf '%s\n' "An Error Occurred : " " DMLScriptException -- ${1-no data}" ""
}

# repeats PREFIX SECONDS...: writes PREFIXr1.log and so on.
repeats() {
    local prefix=$1 seconds number=0
    shift
    mkdir -p "$(dirname "${prefix}r")"
    for seconds; do
        number=$((number + 1))
        statistics "$seconds" >"${prefix}r$number.log"
    done
}

test_two_labels_make_a_table() {
    exits 0 profile "${campaign[@]}"
    sed -i "s|$SOURCE_DIR/||" out
    golden profile-campaign.txt
    exits 0 profile "${campaign[@]}" --json
    follows_schema out profile-runs
    json_is out '[g["runs"] for g in d["groups"]] == [4] * 6 and len(d["runs"]) == 24'
    exits 0 profile "${campaign[@]}" --json --by mode
    json_is out '[g["labels"] for g in d["groups"]] == [{"mode": "singlenode"}, {"mode": "spark"}]'
}

test_a_failed_run_is_counted_and_never_averaged() {
    repeats logs/ 10 12 20
    crash >logs/r4.log
    : >logs/r5.log
    echo "to do" >logs/notes.txt
    exits 0 profile logs --json
    json_is out '[(g["runs"], g["failed"], g["median_seconds"]) for g in d["groups"]] == [(5, 2, 12)]'
    has err "counted as a failed run: logs/r5.log"
    has err "left out: logs/notes.txt"
    exits 2 profile logs --strict
}

test_a_heading_holds_until_the_next() {
    local seconds
    {
        echo "NEW:"
        for seconds in 5 6 7 8; do echo "Results:" && statistics "$seconds"; done
        echo "OLD:"
        for seconds in 11 12 14 15; do echo "Results:" && statistics "$seconds" 3; done
    } >both.log
    exits 0 profile both.log
    has out "NEW is 2.00× faster than OLD: beyond the spread (p = 0.029, 4 and 4 runs)"
    has out "tsmm: 12.0 s → 5.50 s, in 3 → 1 calls"
    has out "Spark instructions executed: 3 → 1"
}

test_noise_and_too_few_repeats_are_told_apart() {
    repeats old/ 10 12 14 16
    repeats new/ 9 11 13 15
    exits 0 profile new old
    has out "new is 1.08× faster than old: within the spread"
    rm new/r4.log
    exits 0 profile old new
    has out "too few repeats to tell (4 and 3)"
}

test_exponent_and_efficiency() {
    repeats sizes/n=1k/ 2
    repeats sizes/n=2000/ 8
    repeats sizes/n=1e4/ 200
    exits 0 profile sizes --json
    json_is out 'abs(d["curves"][0]["exponent"] - 2) < 1e-9'
    json_is out '[p["efficiency"] for p in d["curves"][0]["points"]] == [None] * 3'
    { echo "threads=2 trial=1" && statistics 40 && echo "threads=8 trial=2" && statistics 20; } >t.log
    exits 0 profile t.log
    has out "2 runs in 2 groups, by threads"
    has out "2.0× 50%"
    exits 0 profile t.log --svg
    has out "perfect scaling"
}

test_names_tell_runs_apart_where_nothing_else_does() {
    repeats logs/kmeans_ 10 12
    repeats logs/lm_ 2 4
    exits 0 profile logs --json
    json_is out '[(g["labels"], g["runs"]) for g in d["groups"]] == [
        ({"file": "kmeans"}, 2), ({"file": "lm"}, 2)]'
}

test_a_shared_finding_is_told_once() {
    mkdir logs
    for name in 1 2 3 4; do
        sed "s/_p[0-9]*_/_p${name}_/" dumps/pipeline.small.3.4.runtime.log >"logs/r$name.log"
    done
    # A plan that comes again is not parsed again, but one that differs is.
    { cat dumps/ridge.large.3.4.runtime.txt && statistics 5; } >logs/r5.log
    exits 0 profile logs --json --all
    mv out whole.json
    exits 0 profile logs --json
    json_is out 'd.items() <= json.load(open("whole.json")).items()'
    exits 0 profile logs
    [[ $(grep -c loop-invariant-product out) == 1 ]]
    has out "loop-invariant-product, in 4 of 5 runs"
}

test_csv_has_a_row_for_each_run_and_no_formula() {
    mkdir logs
    statistics 10 >'logs/=SUM(A1)_-5.log'
    crash '=cmd|"x",1;=2' >'logs/@b_7.log'
    exits 0 profile logs --label '{=name}_{shift}.log' -o runs.csv
    python3 - <<'P'
import csv
first, second = rows = list(csv.DictReader(open("runs.csv", encoding="utf-8"), strict=True))
assert first["'=name"] == "'=SUM(A1)" and first["shift"] == "-5", first
assert first["execution_seconds"] == "10" and first["executed_spark_inst"] == "1", first
assert second["failed"] == "true" and second["execution_seconds"] == "", second
assert second["'=name"] == "'@b" and ";=" not in second["failure"], second
P
    exits 0 profile logs --csv --all
    has out "seconds:tsmm,calls:tsmm"
}

test_a_format_we_do_not_write_is_refused() {
    exits 2 profile "${campaign[@]}" -o runs.xlsx
    has err ".csv"
    exits 2 profile "${campaign[@]}" --view bars -o plot.dot
    has err "only as SVG, PNG or PDF"
    exits 2 summary dumps/ridge.large.3.4.runtime.txt -o runs.csv
    [[ ! -e runs.xlsx && ! -e plot.dot && ! -e runs.csv ]]
}

test_a_plot_is_also_png_or_pdf() {
    exits 0 profile "${campaign[@]}" -o plot.png
    [[ $(head -c 4 plot.png | tail -c 3) == PNG ]] || fail "not a PNG"
    exits 0 profile "${campaign[@]}" -o plot.pdf
    [[ $(head -c 4 plot.pdf) == %PDF ]] || fail "not a PDF"
}

test_numbers_in_names_become_labels() {
    exits 0 profile "$SOURCE_DIR/examples/campaign"
    has out "24 runs in 6 groups, by n and file"
    has out "n 400000: spark is 2.79× slower than singlenode"
    repeats sizes/rows_10k/4threads_ 5
    repeats sizes/rows_10k/8threads_ 3
    repeats sizes/rows_20k/4threads_ 9
    repeats sizes/rows_20k/16threads_ 4
    repeats sizes/rows_40k/4threads_ 17
    exits 0 profile sizes
    has out "by rows and threads"
    exits 0 profile "$SOURCE_DIR/examples/campaign" --by file
    has out "6 groups, by file"
}

test_numbers_that_may_be_no_sizes_stay_in_the_names() {
    repeats dated/2026-01-05_a_ 5
    repeats dated/2026-01-06_b_ 6
    repeats dated/2026-01-07_a_ 7
    exits 0 profile dated
    has out "The names are compared as rivals"
    repeats versions/v1_ 5
    repeats versions/v2_ 6
    repeats versions/v3_ 7
    exits 0 profile versions
    has out "3 runs side by side"
}

test_a_wrapped_log_line_is_no_new_label() {
    for seed in 11 12; do
        echo "26/01/02 03:04:05 INFO api.DMLScript: the parameter server starts with  Seed: $seed"
        statistics 5
    done >whole.log
    fold -w 72 whole.log >wrapped.log
    grep -qx 'Seed: 11' wrapped.log
    exits 0 diff whole.log wrapped.log
}

test_plots() {
    exits 0 profile "${campaign[@]}" --svg
    cmp out "$SOURCE_DIR/docs/gallery/scaling.svg"
    has out "execution time (s)"
    [[ $(grep -c 'class="spread"' out) == 6 ]]
    exits 0 profile "${campaign[@]}" --svg --view bars
    cmp out "$SOURCE_DIR/docs/gallery/bars.svg"
    exits 0 profile "${campaign[@]}" --html
    has out "rows (log scale)"
    has out "Where the time went"
    repeats wide/n=1_ 2
    repeats wide/n=100_ 200
    exits 0 profile wide --svg
    has out "execution time (s, log scale)"
    repeats 'logs/<b>&_' 3
    repeats logs/c_ 4
    exits 0 profile logs -o bars.svg
    python3 -c 'import xml.dom.minidom; xml.dom.minidom.parse("bars.svg")'
    exits 2 profile logs --svg --view curve
}

test_labels_are_redacted() {
    repeats logs/client=acme_n=5_ 3
    repeats logs/client=globex_n=5_ 4
    local format
    for format in --csv --json --svg --html; do
        exits 0 profile logs --redact "$format" --by client
        lacks out acme
        lacks out client=
        has out value2
    done
}

test_wrong_labels_are_explained() {
    exits 2 profile "${campaign[@]}" --by size
    has err "rows, mode"
    exits 2 profile "${campaign[0]}" --label 'x{rows}.log'
    has err "does not match"
    exits 2 profile "${campaign[0]}" --label 'n{rows'
    has err "brace"
    mkdir empty
    exits 2 profile empty
    has err "no log"
}

test_the_gate_uses_medians() {
    repeats old/ 10 10 11
    repeats new/ 10 12 50
    exits 0 check new --baseline old --max-slowdown 20%
    has out "too few repeats"
    exits 1 check new --baseline old --max-slowdown 15% --junit report.xml --sarif report.sarif
    has report.sarif "the runs are slower than those of the baseline"
    has out "10.0 s → 12.0 s, 20% slower (15% allowed)"
    has report.xml 'type="slowdown"'
    exits 1 check new/r3.log --baseline old/r1.log --max-slowdown 20% --json
    follows_schema out check
}

test_the_gate_cannot_judge_a_slowdown_within_the_spread() {
    repeats old/ 10 14 18 22
    repeats new/ 11 19 21 23
    exits 2 check new --baseline old --max-slowdown 10%
    has err "within the spread"
    exits 0 check new --baseline old --max-slowdown 30%
    repeats new/ 9 80 81 82
    exits 2 check new --baseline old --max-slowdown 30%
    repeats new/ 23 24 25 26
    exits 1 check new --baseline old --max-slowdown 10%
}

test_the_gate_pairs_by_labels() {
    repeats old/n=1_ 2 2 && repeats old/n=2_ 50 50 && repeats old/n=3_ 60 60
    cp -r old new
    exits 0 check new --baseline old --max-slowdown 20%
    has out "3 comparisons passed"
    repeats new/n=1_ 4 4
    exits 1 check new --baseline old --max-slowdown 20%
    has out "n 1: 2.00 s → 4.00 s"
    rm new/n=1_*
    exits 1 check new --baseline old --max-slowdown 20% --sarif report.sarif
    has out "no-run"
    has report.sarif "a run of the baseline has no new one"
    exits 0 check new/n=2_r1.log --baseline old --max-slowdown 20%
    exits 1 check old --baseline new --max-slowdown 20%
    has out "no-baseline"
}

test_the_gate_never_passes_what_it_could_not_time() {
    repeats old/ 10 10
    repeats new/ 10
    crash >new/r2.log
    exits 1 check new --baseline old --max-slowdown 20%
    has out "run-failed"
    exits 0 check new --baseline old --max-slowdown 20% --ignore run-failed
    exits 2 check new/r2.log --baseline old --max-slowdown 20% --ignore run-failed
    exits 2 check old --baseline new/r2.log --max-slowdown 20%
    has err "no time to compare"
    exits 1 check dumps/ridge.large.3.4.runtime.txt --baseline old/r1.log --max-slowdown 20%
    exits 2 check new --max-slowdown 20%
    exits 2 check new --baseline old --max-slowdown 20% --exact
    exits 2 check new --baseline old --max-slowdown 0.2
}

test_the_gate_accounts_for_every_file() {
    repeats old/ 10 10 10
    repeats new/ 10 10 10
    exits 0 check new --baseline old --max-slowdown 20%
    : >new/r4.txt
    exits 2 check new --baseline old --max-slowdown 20%
    has err "new/r4.txt: it holds no run"
    exits 2 check new --baseline old --max-slowdown 20% --label 'r{}.log'
    printf 'SystemDS Statistics:\nTotal elapsed time: 9' >new/r4.txt
    exits 2 check new --baseline old --max-slowdown 20% -o report.json
    follows_schema report.json check
    json_is report.json '[c["outcome"] for c in d["files"][0]["checks"]
        ] == ["passed"] * 3 + ["not-judged"] * 2'
}

test_diff_of_many_groups_allows_for_chance() {
    local size
    for size in {1..20}; do
        repeats "old/n=${size}_" 100 102 104 106
        repeats "new/n=${size}_" 101 103 105 107
    done
    repeats new/n=7_ 107 108 110 112
    exits 1 diff old/n=7_r1.log new/n=7_r4.log
    exits 0 diff old new --all
    has out "within chance among 20 comparisons"
    repeats new/n=7_ 200 204 208 212
    exits 1 diff old new --json
    json_is out '[c["message"][:4] for c in d["changes"]] == ["n 7:"]'
}

test_records_are_runs() {
    mkdir old new
    for name in {old,new}/a_r{1,2}; do cp "$SOURCE_DIR/examples/analyze/select.record" "$name.record"; done
    exits 0 profile old/a_r1.record --json
    local seconds
    seconds=$(python3 -c 'import json; print(json.load(open("out"))["seconds"]["execution"])')
    exits 0 profile old --json
    follows_schema out profile-runs
    json_is out "[(g['runs'], g['failed']) for g in d['groups']] == [(2, 0)]"
    json_is out "abs(d['groups'][0]['median_seconds'] - $seconds) < 0.001"
    exits 0 diff old new
    has out "No difference in time"
    exits 0 check new --baseline old --max-slowdown 5%
    sed -i '/^# MEASURED/,$s/\bfinished\b/failed/' new/a_r2.record
    exits 1 check new --baseline old --max-slowdown 5%
    has out "1 of 2 failed"
    exits 2 check new/a_r2.record --baseline old/a_r2.record
    has err "the run failed"
    exits 0 check new/a_r2.record --baseline old/a_r2.record --ignore run-failed
}

test_diff_of_runs() {
    statistics 10 >a.log
    statistics 20 3 >b.log
    exits 0 diff a.log a.log
    exits 1 diff a.log b.log
    has out "slower  10.0 s → 20.0 s, 2.00× slower"
    exits 1 diff a.log - --json <b.log
    follows_schema out measured-diff
    json_is out '[c["kind"] for c in d["changes"]] == ["slower", "calls"]'
    exits 1 diff a.log b.log --svg
    has out "Where the time went"
    repeats old/ 10 12 14 16
    repeats new/ 9 11 13 15
    exits 0 diff old new
    has out "within the spread"
}

test_times_follow_the_diff_of_plans() {
    sed '/^Total execution time/s/[0-9.]* sec/50.000 sec/' dumps/pipeline.small.3.4.runtime.log >b.log
    exits 0 diff dumps/pipeline.small.3.4.runtime.log b.log
    has out "× slower than old"
    exits 0 diff dumps/pipeline.small.3.4.runtime.log b.log --json
    follows_schema out diff
    json_is out 'd["same"] and d["times"]["groups"][1]["median_seconds"] == 50'
}

test_diff_of_databases() {
    local old=$SOURCE_DIR/examples/trace
    exits 0 diff "$old" "$old/experiment.xml"
    python3 "$SOURCE_DIR/tests/support/profiles.py" v4 new
    exits 1 diff "$old" new --json
    follows_schema out measured-diff
    json_is out '{("added", "secret_inlined"), ("removed", "scale")} <= {
        (c["kind"], c["name"]) for c in d["changes"]}'
    json_is out 'all(c["name"] != "recurse" for c in d["changes"])'
    exits 1 diff "$old" new --dot
    has out "added"
    exits 1 diff "$old" new --html --redact
    lacks out secret
    exits 2 diff new "$SOURCE_DIR/examples/calls.dc"
    has err "not of a kind"
}

test_diff_of_call_graphs() {
    cp "$SOURCE_DIR/examples/calls.dc" old.dc
    awk '{ $NF *= 3; print }' old.dc >longer.dc
    exits 0 diff old.dc longer.dc
    awk 'NR == 1 { $NF *= 10 } { print }' old.dc >new.dc
    exits 1 diff old.dc new.dc
    golden diff-calls.txt
    exits 1 diff old.dc new.dc --dot
    has out "▲ worse"
    has out "▼ better"
}

run_tests
