#!/usr/bin/env bash
# explain profile on HPCToolkit databases. tests/support/profiles.py describes the run they hold.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

# database KIND [VARIANT...]: writes it afresh as "db".
database() {
    rm -rf db
    python3 "$SOURCE_DIR/tests/support/profiles.py" "$1" db "${@:2}"
}

# overwrite FILE OFFSET BYTES: the bytes are in printf's notation.
overwrite() {
    printf '%b' "$3" | dd of="$1" bs=1 seek="$2" conv=notrunc status=none
}

refused() {
    exits 2 profile db
    has err "$1"
}

test_every_layout_tells_the_same_run() {
    local layout
    for layout in merged 'merged old' 'merged metric-ids' unmerged 'unmerged old' v4; do
        # shellcheck disable=SC2086
        database $layout
        exits 0 profile db --json
        follows_schema out profile-trace
        json_is out '(d["ranks"], d["hybrid"], d["samples"], d["idle_samples"]) == (4, True, 11, 3)'
        json_is out '(d["first_ns"], d["last_ns"]) == (1700000000123456000, 1700000001123456000)'
        json_is out '[r["samples"] for r in d["per_rank"]] == [5, 4, 2, 0]'
        json_is out '[t["seconds"] for t in d["top"]] == [1.6, 0, 0.3, 0.1, 0.2, 0.2, 0] + [0] * (d["format"] == "v4")'
        json_is out 'd["call_density"] == 0.25 and d["parallelism"]["idle_share"] == 0.2'
    done
}

test_ranks_have_names_and_locations() {
    database merged
    exits 0 profile db/experiment.mt --json
    json_is out '[(r["name"], r["min_loc"], r["max_loc"]) for r in d["per_rank"]] == [("0.0", 104, 152), ("0.1", 196, 232), ("1.0", 276, 288), ("1.1", 332, 320)]'
    database unmerged
    rm db/*-000001-00[01]-0*
    exits 0 profile db/*.hpctrace --json
    json_is out '[r["name"] for r in d["per_rank"]] == ["0", "1"] and not d["hybrid"]'
}

test_text() {
    database merged
    exits 0 profile db
    golden profile-trace.txt
}

test_timeline() {
    database merged
    exits 0 profile db --view timeline
    golden profile-timeline.txt
    exits 0 profile db --view timeline --svg
    has out 'd="M198 71h400v27h-400z" shape-rendering="crispEdges"><title>0.0: multiply(Matrix&lt;double&gt; const&amp;'
    exits 2 profile db --view timeline --dot
}

test_selection() {
    database v4
    exits 0 profile db --ranks 0,2 --json
    json_is out '(d["first_included"], d["last_included"], d["dense"], d["samples"]) == (0, 2, False, 7)'
    exits 0 profile db --ranks 'RANK 1'
    has out '2 of 4 ranks: first included 2, last included 3, dense'
    exits 0 profile db --ranks 0 --from 50ms --to 0.3 --folded
    has out 'main thread;main 50000'
    has out '[libsecret.so] 200000'
    exits 0 profile db --focus solve --depth 0 --folded
    [[ $(<out) == 'main thread;main;secret_solve 1800000' ]]
}

test_bad_requests() {
    database merged
    exits 2 profile db --ranks 2-4
    has err 'positions run from 0 to 3'
    exits 2 profile db --ranks 3-1
    exits 2 profile db --ranks 1,,2
    exits 2 profile db --ranks 'GPU*'
    has err 'matches no rank'
    exits 2 profile db --from 2s
    has err 'end of the trace'
    exits 2 profile db --from 0.5 --to 400ms
    exits 2 profile db --to soon
    exits 2 profile db --focus multipyl
    has err 'did you mean multiply'
    exits 2 profile db --density 0.5
}

test_unknowns_stay_unknown() {
    local kind format
    for kind in merged v4; do
        database $kind no-loops
        exits 0 profile db
        has out 'Cannot be known: the database has no loop structure'
    done
    database merged empty
    exits 0 profile db --json
    follows_schema out profile-trace
    json_is out 'd["first_ns"] is None and d["parallelism"]["imbalance"] is None'
    for format in --markdown --dot --folded --view=timeline; do
        exits 0 profile db $format
    done
}

test_graph_keeps_its_budget() {
    python3 "$SOURCE_DIR/tests/support/profiles.py" large db 1 400
    exits 0 profile db --dot --max-nodes 0
    [[ $(grep -o 'tooltip="step[0-9]*' out | wc -l) == 400 ]]
    exits 0 profile db --dot --max-nodes 10
    has out '392 more procedures'
}

test_names_stay_text() {
    local kind format
    for kind in merged v4; do
        database $kind hostile
        for format in --color=never --markdown --folded --view=timeline; do
            exits 0 profile db $format
            lacks out $'\x7f'
        done
        exits 0 profile db --html
        lacks out '<script>&'
        for format in calls timeline; do
            exits 0 profile db --svg --view $format
            python3 -c 'import xml.dom.minidom as m; m.parse("out")'
        done
        exits 0 profile db --folded
        [[ $(grep -c 'secret_solve[^;]*;[^;]* [0-9]*$' out) == 2 ]]
    done
}

test_redact_leaves_no_name() {
    local kind format
    for kind in merged unmerged v4; do
        database $kind
        mv db secret-$kind
        for format in --all --json --markdown --html --dot --svg --folded '--view=timeline --svg' \
            --view=timeline --focus=secret_solve; do
            # shellcheck disable=SC2086
            exits 0 profile secret-$kind --redact $format
            has out function3
            lacks out secret
            lacks out Matrix
            lacks err secret
        done
    done
    exits 0 profile secret-v4 --redact --focus function2 --json
    json_is out 'd["top"][0]["name"] == "function3" and d["top"][0]["seconds"] == 1.6'
}

test_a_cut_file_is_named_with_an_offset() {
    local kind file size length
    for kind in merged v4; do
        database $kind
        for file in db/*; do
            cp "$file" whole
            size=$(wc -c <whole)
            for length in 0 7 20 $((size / 2)) $((size - 2)); do
                head -c "$length" whole >"$file"
                refused "$file:"
                has err ' offset '
            done
            cp whole "$file"
        done
    done
    database unmerged
    truncate -s -1 db/*-000000-000-*
    refused 'hpctrace: offset 80: cut short'
}

test_corrupt_version_2() {
    local row offset bytes message
    for row in '3|\x09|offset 0: unknown type' '4|\x7f|offset 4: a file of' \
        '39|\x01|offset 32: a rank cannot start' '94|7|offset 90: unknown version' \
        '127|\x4d|offset 124: call path 77 is not in' '128|\x01|offset 128: the time' \
        '104|\xff|offset 104: the time' '152|\x01|offset 152: a rank'; do
        IFS='|' read -r offset bytes message <<<"$row"
        database merged
        overwrite db/experiment.mt "$offset" "$bytes"
        refused "experiment.mt: $message"
    done
}

test_corrupt_experiment() {
    local row
    for row in 's/version="2.2"/version="9.0"/|3: unknown version' \
        's/<!ELEMENT[^>]*>/<!ENTITY e SYSTEM "experiment.mt">/|2: it declares an entity' \
        's/it="12"/it="11"/|call path 11 is defined twice' 's/<PF n="2"/<PF n="70"/|procedure 70' \
        's/u="1000000000"/u="0"/|no whole number' 's/<C>/<D>/|mismatched tag'; do
        database merged
        sed -i "${row%|*}" db/experiment.xml
        refused "${row#*|}"
        has err 'db/experiment.xml:'
    done
}

test_corrupt_version_4() {
    database v4 cycle
    refused 'the tree has a cycle'
    database v4 pre-release
    refused 'pre-release layout'
    local file
    for file in meta.db:72 profile.db:24 trace.db:24; do
        database v4
        overwrite "db/${file%:*}" $((${file#*:} + 7)) '\xff'
        refused "${file%:*}: offset ${file#*:}: a section at"
        overwrite "db/${file%:*}" 14 '\x05'
        refused "${file%:*}: offset 14: unknown version 5"
    done
}

test_missing_parts() {
    mkdir db
    refused 'not an HPCToolkit database'
    database v4
    rm db/profile.db
    refused 'profile.db: cannot read'
    rm db/trace.db
    refused 'hpcrun -t'
    database unmerged
    touch db/odd.hpctrace
    refused 'odd.hpctrace: the name lacks'
    rm db/experiment.xml
    refused 'hpcprof'
}

run_tests
