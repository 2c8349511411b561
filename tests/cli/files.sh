#!/usr/bin/env bash
# No output replaces an input, a script, a baseline or another output.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

plan=dumps/ridge-regressed.large.3.4.runtime.txt

# refuses ARGUMENT...: a usage error, and a.txt is still the plan.
refuses() {
    exits 2 "$@"
    has err "would overwrite"
    cmp $plan a.txt
}

# shellcheck disable=SC2094  # the mistake that is tried
test_an_input_is_kept_under_any_spelling() {
    cp $plan a.txt
    mkdir folder
    ln -s a.txt soft.txt
    ln a.txt hard.txt
    ln -s .. folder/up
    for output in a.txt ./a.txt "$PWD//a.txt" folder/../a.txt folder/up/a.txt soft.txt hard.txt; do
        refuses a.txt --raw -o "$output"
        refuses "$output" --raw -o a.txt
    done
    refuses --raw -o a.txt <a.txt
    refuses /dev/stdin --raw -o a.txt <a.txt
    refuses diff $plan a.txt -o a.txt
    refuses check $plan --baseline a.txt -o a.txt
    refuses check $plan --baseline a.txt --junit a.txt
}

test_a_report_replaces_no_plan_that_a_pattern_put_in_its_place() {
    cp $plan a.txt
    cp $plan b.txt
    refuses summary -o ./*.txt
    refuses check --max-distributed 99 --junit ./*.txt
    exits 0 b.txt --raw -o a.txt
}

test_a_report_replaces_an_earlier_report() {
    for dump in $plan dumps/*.log; do
        "$EXPLAIN" "$dump" --all -o report.txt 2>err
        exits 0 summary "$dump" -o report.txt
    done
}

test_scripts_are_kept() {
    cp $plan a.txt
    echo 'print(1)' | tee script.dml >script
    refuses a.txt --raw -o script.dml
    refuses a.txt --source script -o script
    exits 2 check a.txt --baseline script.dml --update
    cmp script script.dml
}

test_scripts_in_any_letter_case_and_their_data_are_kept() {
    cp $plan a.txt
    echo 'print(1)' | tee A.DML b.Dml X.MTD job.py plain data.json data.json.mtd >SystemDS-config.xml
    ln -s plain link.DML
    for output in A.DML b.Dml X.MTD job.py link.DML data.json SystemDS-config.xml; do
        refuses check a.txt --max-distributed 99 --sarif $output
        [[ $(<$output) == 'print(1)' ]]
    done
    exits 2 a.txt --raw -o NEW.DML
    has err "named like a script"
}

test_outputs_do_not_replace_each_other() {
    cp $plan a.txt
    ln -s report dangling
    refuses check a.txt --max-distributed 99 --junit report -o ./report
    refuses check a.txt --max-distributed 99 --junit report -o dangling
    refuses check a.txt --baseline new/ --update -o new/../new/a.txt
    refuses check a.txt --max-distributed 99 --junit out
    [[ ! -e report && ! -e new ]]
}

test_files_of_a_folder_are_kept() {
    mkdir plans old
    cp $plan a.txt
    cp $plan plans/a.txt
    echo 'no plan' >old/gone.txt
    refuses diff old plans -o old/gone.txt
    refuses check plans --baseline plans --update
    has old/gone.txt "no plan"
}

test_streams_are_appended_to() {
    ln -s /dev/stdout link
    for stream in /dev/stdout /dev/fd/1 link /dev/fd/7; do
        echo before >job.log
        "$EXPLAIN" summary $plan -o $stream >>job.log 7>&1
        [[ $(head -n 1 job.log) == before ]]
        has job.log "Runtime plan"
    done
    exits 0 check $plan --max-distributed 99 --junit /dev/stderr -o /dev/null
    has err "<testsuite"
}

test_a_link_to_a_missing_file_stays_a_link() {
    ln -s real.txt link.txt
    exits 0 $plan -o link.txt
    has real.txt "Runtime plan"
    ln -s loop loop
    exits 2 $plan -o loop
    [[ -L loop ]]
}

test_nested_folders_do_not_list_each_other() {
    mkdir -p plans outer/plans
    cp $plan plans/a.txt
    cp $plan outer/plans/a.txt
    for _ in 1 2; do
        exits 0 check plans --baseline plans/baselines --update
        exits 0 check outer/plans --baseline outer --update
    done
    [[ $(find plans -type f | sort | xargs) == "plans/a.txt plans/baselines/a.txt" ]]
    exits 0 check plans --baseline ./plans/baselines/
    exits 0 check outer/plans --baseline outer
    exits 0 diff plans/baselines plans
}

run_tests
