#!/usr/bin/env bash
# A run loses none of the user's files, and leaves none of the user's data behind.
# shellcheck disable=SC2016 # $out is DML's
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

# eventually COMMAND...
eventually() {
    for _ in $(seq 900); do
        "$@" && return
        sleep 0.1
    done
    fail "never: $*"
}

is_empty() {
    [[ -z $(ls -A "$1") ]]
}

has_files() {
    [[ -n $(find "$@" -type f 2>/dev/null) ]]
}

test_a_file_that_the_script_names_is_refused_before_the_run() {
    printf '%s\n' 'X = read(ifdef($in, "in.txt"))' 'write(X, $out + ".json")' 'write(X, "parts")' >w.dml
    mkdir parts
    ln -s result.json link.json
    for output in "-o result.json" "--save ./result.json" "-o link.json" "--save result.json.mtd"; do
        # shellcheck disable=SC2086
        exits 2 analyze w.dml --arg out=result $output
        has err "which the script writes on line 2"
    done
    exits 2 analyze w.dml -o parts/report.txt
    has err "which the script writes on line 3"
    echo "1 1 7" >in.txt
    exits 2 analyze w.dml --save in.txt
    has err "which the script reads on line 1"
    [[ $(<in.txt) == "1 1 7" && ! -e result.json ]]
}

test_a_computed_path_is_kept_and_redact_hides_what_is_printed() {
    cat >Payroll.DML <<'DML'
salaries = rand(rows=3, cols=1, min=7, max=7)
for (i in 1:2) { write(salaries, "part" + i + ".txt", format="csv") }
print("customer ACME owes " + sum(salaries))
if (sum(salaries) > 0) { stop("cannot reach db.acme.example") }
DML
    exits 2 analyze Payroll.DML --exec singlenode --redact -o part1.txt --save part2.txt
    [[ $(cat part1.txt part2.txt | sort -u) == 7.0 ]]
    has err "so it is kept"
    has part1.explain-1.txt "failed"
    has part2.explain-1.txt "# MEASURED (version 1)"
    [[ $(cat out err part?.explain-1.txt | grep -ciE 'acme|payroll|salaries') == 0 ]]
}

test_a_failure_without_a_message_says_so() {
    sed -E 's/^(stop .*) "[^"]*"$/\1 ""/' "$SOURCE_DIR/tests/browser/samples/fails.record" >mute.record
    exits 0 summary mute.record
    has out "its record names no cause"
}

test_an_interrupted_run_leaves_no_evicted_matrix() {
    mkdir tmp disk
    echo '<root><sysds.localtmpdir>disk</sysds.localtmpdir></root>' >config.xml
    cat >evicts.dml <<'DML'
A = rand(rows=2000, cols=1000)
B = A + 1; C = A + 2; D = A + 3; E = A + 4
while (sum(B) + sum(C) + sum(D) + sum(E) > 0) { B = B + 1; C = C + 1; D = D + 1; E = E + 1 }
DML
    TMPDIR=$PWD/tmp "$EXPLAIN" analyze evicts.dml --exec singlenode --heap 300m --config config.xml \
        --timeout 100 >out 2>err &
    eventually has_files disk
    modes=$(stat -c %a tmp/* disk/* scratch_space/* | sort -u)
    kill -INT $!
    wait $! || true
    [[ $modes == 700 ]]
    has out "interrupted"
    is_empty tmp
    is_empty disk
    [[ ! -e scratch_space ]]
}

# Writes as SystemDS would, into the private folder and into one elsewhere. Then runs its argument.
fake_java() {
    mkdir -p jdk/bin tmp
    cat >jdk/bin/java <<SH
#!/bin/sh
for word; do case \$word in -Dexplain.folder=*) folder=\${word#*=} ;; esac; done
[ -n "\$folder" ] || exec $(command -v java) "\$@"
mkdir -p "\$folder/cache" scratch_space/_p1
ln -s "\$PWD/scratch_space/_p1" "\$folder/also-scratch"
ln -s "\$PWD" "\$folder/cache/also-not-followed"
echo secret | tee "\$folder/cache/matrix" >scratch_space/_p1/matrix
$1
SH
    chmod +x jdk/bin/java
    export JAVA_HOME=$PWD/jdk TMPDIR=$PWD/tmp
    echo 'print(1)' >a.dml
}

test_nothing_stays_however_the_command_ends() {
    fake_java 'exec sleep 60'
    for signal in TERM HUP KILL; do
        "$EXPLAIN" analyze a.dml 2>err &
        eventually test -s scratch_space/_p1/matrix
        kill -$signal $!
        wait $! || true
        eventually test ! -e scratch_space
        is_empty tmp
    done
    exits 2 analyze a.dml --timeout 0.5
    is_empty tmp
    fake_java 'kill -KILL $$'
    exits 2 analyze a.dml
    has err "Java ended with status 137"
    is_empty tmp
    [[ ! -e scratch_space && -f a.dml ]]
}

test_redact_hides_a_mistake_under_any_name_of_the_script() {
    for name in ACME.DML acme.txt; do
        printf '# explain: --heap acme\n' >$name
        exits 2 analyze $name --redact
        has err "run without --redact"
    done
}

run_tests
