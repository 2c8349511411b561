#!/usr/bin/env bash
# Every "$ explain ..." in a console block of the documentation prints what the page shows.
# So does every "$ cp ...", which prints nothing. A line of "..." stands for output that is left out.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

explain() {
    "$EXPLAIN" "$@"
}

# Whether the lines of "shown" are among those of "real", in order.
is_excerpt() {
    awk 'NR == FNR { if ($0 !~ /^ *\.\.\.$/) wanted[++count] = $0; next }
        found < count && $0 == wanted[found + 1] { found++ }
        END { exit found < count }' shown real
}

# Prints what should follow the command: the excerpt if it holds, else the real output.
settle() {
    (eval "$1") >real 2>&1 </dev/null || true
    if grep -qE '^ *\.\.\.$' shown && is_excerpt; then cat shown; else cat real; fi
}

# Prints the page with the output that its examples really have.
refresh() {
    local line command=""
    while IFS= read -r line; do
        if [[ -n $command && ($line == '```' || $line == '$ '*) ]]; then
            settle "$command"
            command=""
        fi
        if [[ -n $command ]]; then
            printf '%s\n' "$line" >>shown
        else
            printf '%s\n' "$line"
        fi
        if [[ $line == '$ explain '* || $line == '$ cp '* ]]; then
            command=${line#'$ '}
            : >shown
        fi
    done <"$1"
}

test_examples_are_real_output() {
    local page stale=0
    ln -s "$SOURCE_DIR/examples" examples
    for page in "$SOURCE_DIR"/README.md "$SOURCE_DIR"/docs/*.md; do
        refresh "$page" >fresh.md
        [[ -z ${UPDATE_GOLDEN-} ]] || cp fresh.md "$page"
        diff -u "$page" fresh.md || stale=1
    done
    ((stale == 0))
}

test_the_saved_example_is_what_its_script_gives() {
    ln -s "$SOURCE_DIR/examples" examples
    explain examples/train.dml --input X=200000000x100 --heap 16g >compiled
    SYSTEMDS_ROOT=/nowhere explain examples/train.plan | diff compiled -
}

test_every_example_is_listed() {
    local file
    for file in "$SOURCE_DIR"/examples/*; do
        [[ $file == */README.md ]] || has "$SOURCE_DIR/examples/README.md" "\`${file##*/}"
    done
}

test_links_lead_somewhere() {
    local page target
    for page in "$SOURCE_DIR"/README.md "$SOURCE_DIR"/docs/*.md; do
        while read -r target; do
            [[ -e $(dirname "$page")/$target ]] || fail "$page links to $target"
        done < <(grep -oP '\]\(\K(?!https?:)[^)#]+' "$page")
    done
}

run_tests
