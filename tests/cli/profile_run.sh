#!/usr/bin/env bash
# explain profile on logs, and the statistics and error sections of show.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

pipeline=dumps/pipeline.small.3.4.runtime.log
crash=dumps/crash.small.3.4.runtime.log
reuse=(dumps/reuse.{plain,full,multilevel}.3.4.stats.log)

# validate_section LOG KIND
validate_section() {
    exits 0 show --json "$1"
    python3 -c 'import json, sys
sections = json.load(open("out", encoding="utf-8"))["sections"]
json.dump(next(s for s in sections if s["kind"] == sys.argv[1]), open("section", "w"))' "$2"
    follows_schema section "$2-section"
}

# The findings have their own tests.
golden_without_findings() {
    sed -i '/^Findings$/,$d' out
    golden "$1"
}

test_time_and_heavy_hitters() {
    exits 0 profile "$pipeline"
    golden_without_findings profile-pipeline.txt
}

test_failure() {
    exits 0 profile "$crash"
    golden_without_findings profile-crash.txt
}

test_runs_side_by_side() {
    exits 0 profile "${reuse[@]}"
    golden_without_findings profile-reuse.txt
}

test_many_runs_become_rows() {
    cat "${reuse[@]}" "${reuse[@]}" >six.log
    exits 0 profile six.log
    has out "6 runs"
    has out "slowest instruction"
    exits 0 profile six.log --section 2
    lacks out "6 runs"
    has out "119 s by SystemDS's own estimate"
}

test_a_failed_run_is_not_compared() {
    exits 0 profile "$pipeline" "$crash"
    has out "failed"
    lacks out "faster"
}

test_recompilation() {
    exits 0 profile dumps/threads.small.3.4.recompile_runtime.log
    has out "2 became local: uark+, tsmm"
    has out "1 size became known: 1,003 x 1"
}

test_script_lines_where_the_table_prints_them() {
    exits 0 profile dumps/objects.small.1.2.stats.log
    has out "solve  dml/objects.dml:3"
}

test_names_the_missing_flag() {
    exits 0 profile "${reuse[0]}"
    has out "-explain runtime"
    exits 0 profile dumps/ridge.large.3.4.runtime.txt
    has out "-stats"
    exits 2 profile "${reuse[0]}" --dot
    has err "-explain runtime"
}

test_federated_workers_belong_to_the_run() {
    printf '%s\n' "SystemDS Statistics:" "Total execution time: 2.000 sec." "" \
        "Federated Worker Addresses:" "  site:8001" "SystemDS Federated Statistics:" \
        "Total JIT compile time: 1.500 sec." "Transferred bytes (Host/Datetime/ByteAmount):" \
        "site-12/2026-01-02T03:04:05/4096." "Heavy hitter instructions:" \
        " #  Instruction  Time(s)  Count" " 1  tsmm           0.750      2" \
        "Server I/O bytes (read/written): 2048/0" >federated.log
    exits 0 profile --strict federated.log
    lacks out "side by side"
    has out "Statistics of all federated workers"
    has out "read 2.0 KB"
    has out "0.75 s"
}

test_ignore() {
    exits 0 profile "$pipeline" --json --ignore time-above-wall
    json_is out '"time-above-wall" not in {f["id"] for f in d["findings"]} and d["findings"]'
    exits 2 profile "$pipeline" --ignore time-above-wal
    has err "time-above-wall"
}

test_heated_call_graph() {
    exits 0 profile "$pipeline" --dot
    has out "0.24 s in 8 calls, 2 threads"
}

test_options_must_fit_the_input() {
    exits 2 profile "$pipeline" --ranks 0
    has err "--ranks"
    exits 2 profile "$pipeline" --folded
    exits 2 profile "$pipeline" --max-nodes 5
    exits 2 profile "$pipeline" "$crash" --dot
    ln -s "$SOURCE_DIR/examples/trace" database
    exits 2 profile database --ignore run-failed
    has err "--ignore"
    exits 2 profile database "$pipeline"
    has err "together"
}

test_a_bad_second_file_writes_nothing() {
    echo "no dump" >notes.txt
    exits 2 profile "$pipeline" notes.txt
    has err notes.txt
}

test_messages_stay_text() {
    printf 'An Error Occurred : \n DMLScriptException -- <script>a\ab</script> c\n' >hostile.log
    exits 0 profile hostile.log
    has out '\x07'
    exits 0 profile hostile.log --html
    lacks out "<script>a"
}

test_json_follows_the_schemas() {
    exits 0 profile --json "$crash" "$pipeline" dumps/{threads,objects,syntax}.*.log
    follows_schema out profile-run
    json_is out 'd["failure"]["match"]["opcode"] == "mapmm" and len(d["more_runs"]) == 4'
    validate_section dumps/objects.small.1.2.stats.log statistics
    validate_section dumps/network.small.3.4.runtime.log statistics
    validate_section "$crash" error
}

test_show_puts_counters_in_words() {
    exits 0 show "${reuse[1]}"
    has out "saved 119 s, probing 4 ms"
    exits 0 show "$crash" --section 3
    has out "Instruction: CP ba+* _mVar21 y _mVar22 2"
}

test_zero_seconds_are_a_time() {
    printf 'SystemDS Statistics:\nTotal execution time:\t\t%s sec.\n\n' 0.000 0.013 >log
    exits 0 profile log
    has out '0 ms'
    lacks out '?'
}

run_tests
