#!/usr/bin/env bash
# --redact: nothing that was planted survives, and the plan stays what it was.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

# plant SAMPLE: puts "hush" into names, strings, paths and the host, and adds an unreadable line.
plant() {
    sed -E 's/\b(X|losses|sd|loss|center|standardize|scaling|small|large|diverged)\b/\1hush/g
        s/pREADX/pREADXhush/g; s/\bloss_t/losshush_t/; s/127\.0\.0\.1/198.51.100.77/g
        s/bad input/bad hush/; s/_w_SB/_whush_SB/
        /^--MAIN PROGRAM/a ----a hush line' "dumps/$1" >"hush-$1"
    has "hush-$1" hush
}

# keeps_quiet ARGUMENT...: with --redact, whatever the status short of trouble.
keeps_quiet() {
    "$EXPLAIN" "$@" --redact >out 2>err || [[ $? == 1 ]] || fail "explain $*" "$(<err)"
    [[ -s out ]] || fail "explain $*: no output"
    ! grep -aiE 'hush|198\.51' out err || fail "explain $* --redact gave something away"
}

test_no_secret_survives_show_or_summary() {
    local sample format
    for sample in pipeline.small.3.4.runtime.log pipeline.large.3.4.hops.txt \
        pipeline.huge.mr.1.2.runtime.txt crash.small.3.4.runtime.log stopped.small.3.4.runtime.log \
        threads.small.3.4.recompile_runtime.log fused.3.4.hops.log descent.dedup.3.4.lineage; do
        plant $sample
        for format in --all --raw --json --markdown --html --dot --svg; do
            keeps_quiet "hush-$sample" $format
        done
        for format in --all --json --markdown --html; do
            keeps_quiet summary "hush-$sample" $format
        done
    done
}

test_no_secret_survives_memory_or_profile() {
    local sample format
    for sample in pipeline.small.3.4.runtime.log crash.small.3.4.runtime.log; do
        plant $sample
        for format in --color=never --json --markdown --html --svg; do
            keeps_quiet memory "hush-$sample" $format
            keeps_quiet profile "hush-$sample" $format
        done
    done
}

test_no_secret_survives_diff_or_check() {
    local format old=ridge.large.3.4.runtime.txt new=ridge-regressed.large.3.4.runtime.txt
    plant $old
    plant $new
    sed -i '/a hush line/d' hush-*
    for format in --color=never --json --markdown --html --dot --svg; do
        keeps_quiet diff "hush-$old" "hush-$new" $format
    done
    for format in --color=never --json --github --junit=report.xml; do
        keeps_quiet check "hush-$new" --baseline "hush-$old" $format
    done
    lacks report.xml hush
}

test_strings_with_spaces_and_newlines_go_whole() {
    exits 0 dumps/strings.small.3.4.runtime.txt --raw --redact
    lacks out "fourth line"
    lacks out "script>"
    exits 0 dumps/spaces.small.3.4.runtime.log --raw --redact
    lacks out "my "
    lacks out "words"
    lacks out "centre"
}

test_a_log_without_a_plan_hides_its_functions() {
    sed 's/ fit / hush/; /^Total execution time/a db.hush.example: 5432' \
        dumps/reuse.plain.3.4.stats.log >run.log
    keeps_quiet run.log --raw
    has out tsmm
    has out "Total execution time"
}

test_hosts_and_paths_in_an_error_go() {
    printf '%s\n' 'An Error Occurred : ' \
        '   IOException -- Unable to read hdfs://hush.example:9000/x from 198.51.100.77:80, "my hush"' \
        >run.log
    keeps_quiet run.log --raw
    has out "Unable to read"
}

test_only_listed_words_of_a_failure_stay() {
    cat >run.log <<'END'
SystemDS Statistics:
Total execution time:		0.676 sec. on hush
Cache hits (hush):	7.
LinCache hush hits:	7.

Exception in thread "hush" org.apache.sysds.api.DMLException: cannot read java.hush.example:80 for scala.hush
	at org.apache.sysds.api.DMLScript.main(DMLScript.java:1) ~[hush-1.0.jar:1.0]
	at org.apache.sysds.hush.Job.main(Job.java:1)
	at java.hush.Job.main(Job.java:1)
Caused by: org.apache.hush.HushException: HushError from org.apache.hush.IOException
Caused by: java.io.IOException: file is empty
END
    keeps_quiet run.log --json
    keeps_quiet profile run.log
    keeps_quiet run.log --raw
    has out "0.676 sec."
    has out "at org.apache.sysds.api.DMLScript.main(DMLScript.java:1)"
    has out "java.io.IOException: file is empty"
}

test_every_counter_of_systemds_stays() {
    local log counters='[len(s["counters"]) for s in d["sections"] if s["kind"] == "statistics"]'
    for log in dumps/*.log; do
        "$EXPLAIN" "$log" --json >plain.json 2>err
        exits 0 "$log" --json --redact
        json_is out "$counters == (lambda d: $counters)(json.load(open('plain.json')))"
    done
}

test_messages_of_trouble_are_redacted() {
    local plan=dumps/ridge.large.3.4.runtime.txt
    mkdir "hush dir"
    head -n 40 $plan >"hush dir/cut hush.txt"
    echo "print(hush)" >hush.txt
    exits 2 "hush dir/no hush.txt" --redact
    has err "input1: cannot open"
    cp err all
    exits 2 hush.txt --redact
    cat err >>all
    exits 2 $plan --function hush --redact
    cat err >>all
    exits 2 $plan -o "hush/x.txt" --redact
    cat err >>all
    exits 2 diff $plan "hush dir/cut hush.txt" --redact
    has err "the plan is truncated"
    cat err >>all
    exits 2 check "hush dir" --max-distributed 9 --junit report.xml --redact
    cat err report.xml >>all
    lacks all hush
}

test_the_redacted_dump_has_the_same_structure() {
    local sample facts='[(s["kind"], s.get("counts"), s.get("items"), len(s.get("calls", [])),
        (s.get("peak") or {}).get("bytes")) for s in d["files"][0]["sections"]]'
    for sample in pipeline.small.3.4.runtime.log control.large.3.4.hops.txt \
        pipeline.huge.mr.1.2.runtime.txt crash.small.3.4.runtime.log descent.dedup.3.4.lineage; do
        "$EXPLAIN" "dumps/$sample" --raw --redact >redacted
        "$EXPLAIN" summary --json "dumps/$sample" >plain.json
        exits 0 summary --json --strict redacted
        json_is out "$facts == (lambda d: $facts)(json.load(open('plain.json')))"
    done
}

test_two_inputs_get_the_same_names() {
    exits 0 diff --redact dumps/ridge.large.3.4.hops.txt dumps/ridge.large.3.4.hops.txt
    exits 1 diff --redact dumps/ridge.large.3.4.hops.txt dumps/ridge-regressed.large.3.4.hops.txt
    has out "max(v1,"
}

test_the_script_cannot_be_added() {
    exits 2 dumps/ridge.large.3.4.hops.txt --redact --source "$SOURCE_DIR/examples/ridge.dml"
    has err "--source"
}

run_tests
