#!/usr/bin/env bash
# Python programs, as far as no JVM is needed: their records, and what is refused.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

record=$SOURCE_DIR/examples/python/fit.record

test_only_analyze_runs_a_program() {
    echo 'open("ran", "w")' >job.py
    local command
    for command in show summary memory profile compile check doc "diff job.py"; do
        # shellcheck disable=SC2086 # diff takes two
        exits 2 $command job.py
        has err "explain analyze job.py"
    done
    [[ ! -e ran ]]
}

test_options_that_do_not_fit_are_refused_before_the_run() {
    echo 'open("ran", "w")' >job.py
    exits 2 analyze job.py --scale 10
    has err "explain memory FILE.record --scale"
    exits 2 analyze job.py --exec spark
    exits 2 analyze job.py --heap 1g,2g
    exits 2 analyze job.py 1000
    has err "job.py -- 1000"
    exits 2 analyze job.py --save job.py
    exits 2 analyze job.py --python ./none
    exits 2 memory "$record" --exec hybrid
    has err "single node"
    [[ ! -e ran ]]
    has job.py ran
}

test_a_record_shows_the_programs_own_lines() {
    exits 0 profile "$record"
    has out "error = X @ w - y"
    has out "to Java, in 5 transfers"
    lacks out "def unused"
    exits 0 profile "$record" --json
    follows_schema out profile-run
    exits 0 memory "$record"
    has out "JAVA_TOOL_OPTIONS=-Xmx"
    lacks out "evict nothing"
    local command
    for command in show summary memory profile "show --dot" "profile --dot" "profile --folded"; do
        # shellcheck disable=SC2086 # some have an option
        exits 0 $command "$record"
        ! grep -E '\b(V|TMP)[0-9]+\b|-exec hybrid' out || fail "$command shows generated code"
    done
    exits 0 profile "$record" --html
    has out "def gradient(X: Matrix"
    exits 0 diff "$record" "$record"
    exits 0 check "$record" --max-distributed 0
}

test_a_record_is_written_again_as_it_is() {
    exits 0 show --raw "$record"
    cmp out "$record"
}

test_redaction_covers_python() {
    local text="    key = f'{secret}' + r'''secret" format
    sed "s/^text \"def unused.*/text \"$text\"/; s/^text \"    return X \* 2\"/text \"secret''' # secret\"/" \
        "$record" >a.record
    has a.record secret
    for format in "show --raw" profile "profile --html" "profile --json" "show --dot" memory; do
        # shellcheck disable=SC2086 # some have an option
        exits 0 $format --redact a.record
        ! grep -oE 'secret|first weight|# of each|(fit|model)\.py|default_rng|gradient\(X' out err ||
            fail "$format leaks"
    done
    exits 0 show --raw --redact a.record -o hidden.txt
    exits 0 profile hidden.txt
    has out ".compute()"
}

test_a_damaged_record_is_refused() {
    local damage
    for damage in 's/^frame 1 /frame 7 /' 's/^made [0-9]*/made 999/' 's/^def .*/def 1/'; do
        sed "$damage" "$record" >a.record
        exits 2 profile a.record
        has err "damaged"
    done
}

test_on_another_release_the_program_runs_on() {
    mkdir systemds
    echo 'answer = 42' >systemds/__init__.py
    printf '%s\n' 'import sys, systemds' \
        'print(systemds.answer, sys.argv[1:], input(), __name__)' >job.py
    echo typed | exits 2 analyze job.py --python /usr/bin/python3 -- --json 'a b'
    has err "this release of SystemDS's API has no SystemDSContext.__init__"
    has err "42 ['--json', 'a b'] typed __main__"
}

test_importing_the_package_changes_nothing() {
    PYTHONPATH=$SOURCE_DIR/python python3 -Bc 'import os, sys
before = list(sys.meta_path), dict(os.environ)
import explain_plan
assert before == (sys.meta_path, dict(os.environ)) and "systemds" not in sys.modules'
}

run_tests
