#!/usr/bin/env bash
# Inputs as people bring them, and the messages for those that cannot be read.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

plan=dumps/ridge.large.3.4.runtime.txt

reads_as_the_plan() {
    exits 0 --raw "$plan"
    mv out clean
    exits 0 --strict --raw "$1"
    diff -u clean out
}

test_a_compressed_ci_log_from_windows() {
    sed 's/^/2026-03-04T10:11:12.3456789Z /; s/$/\r/' "$plan" | iconv -f UTF-8 -t UTF-16 |
        gzip >log.gz
    reads_as_the_plan log.gz
}

test_a_notebook_keeps_its_line_numbers() {
    python3 -c 'import json, sys
output = {"name": "stdout", "output_type": "stream", "text": sys.stdin.readlines()}
print(json.dumps({"cells": [{"outputs": [output], "source": ["run()"]}]}, indent=1))' \
        <"$plan" >run.ipynb
    reads_as_the_plan run.ipynb
    exits 0 summary --json run.ipynb
    json_is out "d['files'][0]['sections'][0]['line'] == $(grep -n EXPLAIN run.ipynb | cut -d: -f1)"
}

test_a_web_page_of_hops() {
    plan=dumps/ridge.large.3.4.hops.txt
    {
        printf '<html><body><pre>'
        sed 's/&/\&amp;/g; s/</\&lt;/g; s/>/\&gt;/g' "$plan"
        printf '</pre></body></html>\n'
    } >log.html
    has log.html '-&gt;'
    reads_as_the_plan log.html
}

test_wrapping_is_no_change_and_hides_none() {
    fold -w 80 "$plan" >folded
    exits 0 diff --strict "$plan" folded
    fold -w 80 dumps/ridge-regressed.large.3.4.runtime.txt >regressed
    exits 1 diff --strict folded regressed
}

test_a_break_that_may_be_a_strings_own_is_named() {
    printf '%s\n' PROGRAM '--MAIN PROGRAM' '----GENERIC (lines 1-1) [recompile=false]' \
        "------CP print $(seq -s ' ' 30).SCALAR.STRING.true _Var1.SCALAR.STRING" '' >whole
    fold -w 80 whole >folded
    exits 2 diff whole folded
    has err 'folded:4: this line seems wrapped'
}

test_each_refusal_names_the_file_and_the_cause() {
    mkdir folder
    : >empty
    head -c 100 /dev/zero >zeros
    echo 'Meeting notes' >notes
    printf '\3757zXZ\0' >log.xz
    gzip <"$plan" >whole.gz
    head -c 12 whole.gz >cut.gz
    local file cause
    while read -r file cause; do
        exits 2 "$file"
        has err "explain: $file: $cause"
    done <<'END'
missing cannot open: No such file
folder this is a directory
empty the input is empty
zeros this is binary data
notes no SystemDS plan, lineage trace or statistics in 1 line of text
log.xz this is compressed with xz; pipe it through xz -dc
cut.gz the gzip data is cut short
END
}

test_the_input_limit() {
    gzip <"$plan" >plan.gz
    exits 2 --max-input 2k "$plan"
    has err 'larger than the input limit of 2'
    exits 2 --max-input 2k plan.gz
    has err 'decompresses to more than the input limit'
    exits 0 --max-input "$(wc -c <"$plan")" plan.gz
    exits 2 --max-input 0 "$plan"
    has err 'must be above 0'
}

test_an_endless_pipe_is_refused() {
    exits 2 --max-input 1m - < <(yes 'some other output')
    has err '<stdin>: larger than the input limit'
}

test_a_slow_read_shows_progress_only_on_a_terminal() {
    { sleep 1.3 && cat "$plan"; } | exits 0 summary
    lacks err reading
    python3 -c 'import contextlib, os, subprocess, sys, time
terminal, errors = os.openpty()
child = subprocess.Popen([sys.argv[1], "summary"], stdin=subprocess.PIPE,
                         stdout=subprocess.DEVNULL, stderr=errors)
child.stdin.write(b"noise\n" * 100000)  # more than a pipe holds, so the clock is running after it
time.sleep(1.1)
child.communicate(open(sys.argv[2], "rb").read())
os.close(errors)
shown = b""
with contextlib.suppress(OSError):  # the end of a terminal is an error on Linux
    while piece := os.read(terminal, 4096):
        shown += piece
print(repr(shown))' "$EXPLAIN" "$plan" >shown
    has shown '\rexplain: reading <stdin>: '
    has shown "   \\r'"
}

run_tests
