#!/usr/bin/env bash
# Lineage traces and code-generation plans.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

plain=dumps/descent.plain.3.4.lineage
network=dumps/network.small.3.4.lineage

# chain TRIPS: a loop that adds its counter.
chain() {
    awk -v trips="$1" 'BEGIN {
        print "(0) (L) X·MATRIX·FP64·false"
        for (i = 1; i <= trips; i++)
            printf "(%d) (L) %d·SCALAR·INT64·true\n(%d) (I) + (%d) (%d)\n",
                2 * i - 1, i, 2 * i, 2 * i - 2, 2 * i - 1
    }'
}

# section_fits KIND: the first such section of "out" fits its schema.
section_fits() {
    python3 -c 'import json, sys
sections = json.load(open("out", encoding="utf-8"))["sections"]
json.dump(next(s for s in sections if s["kind"] == sys.argv[1]), sys.stdout)' "$1" >section
    follows_schema section "$1-section"
}

test_text_folds_loops() {
    exits 0 "$network"
    golden lineage-network.txt
}

test_listings_compute_what_was_traced() {
    python3 "$SOURCE_DIR/tests/cli/lineage_replay.py" "$EXPLAIN" 200
}

test_patches_are_put_in_place() {
    exits 0 dumps/descent.dedup.3.4.lineage
    has out 'repeat 5:'
    has out 's = s - 0.001 * mmchain(a, s, b)'
    exits 0 dumps/descent.dedup.3.4.lineage --all
    has out 'patch_w_SB5_0'
    has out '%19 = dedup_w_SB5_0(%17, b, c)'
}

test_missing_patches_warn() {
    exits 0 dumps/descent.dedup.2.0.lineage
    has err ':4: warning: patch_X_SB5_0 is missing'
    has out 'u = dedup_y_SB5_0(previous(s), u, v)'
    lacks out 'reuse'
    exits 2 dumps/descent.dedup.2.0.lineage --strict
}

test_invariant_work_is_pointed_out() {
    exits 0 dumps/descent.plain.2.0.lineage
    has out '4 of 5 recomputed'
    has out '16 of 25 operations recompute'
}

test_a_long_chain_is_a_few_lines() {
    chain 100000 >long
    exits 0 long
    has out 'repeat 100000:'
    has out 'i = {1, 2, 3, 4, …, 100000}'
    has out 's = s + i'
    has out '-lineage dedup'
}

test_loops_nest_though_their_trips_vary() {
    awk 'BEGIN {
        print "(0) (L) X·MATRIX·FP64·false"
        for (outer = 0; outer < 3; outer++) {
            for (inner = 0; inner < 8 + outer; inner++) { id++; print "(" id ") (I) exp (" id - 1 ")" }
            id++; print "(" id ") (I) sqrt (" id - 1 ")"
        }
    }' >nested
    exits 0 nested
    has out 'repeat 3:'
    has out '  repeat 8 to 10:'
}

test_raw_is_the_input() {
    for trace in dumps/*.lineage; do
        exits 0 "$trace" --raw
        cmp out "$trace"
    done
    iconv -f UTF-8 -t ISO-8859-1 "$network" >latin1
    exits 0 latin1 --raw
    cmp out latin1
}

test_traces_in_a_log() {
    exits 0 summary dumps/traced.small.3.4.runtime.log --json --strict
    json_is out '[s["items"] for s in d["files"][0]["sections"] if "items" in s] == [25, 22, 3]'
    exits 0 dumps/traced.small.3.4.runtime.log --section 3
    has out '"two words (1) (2)", "a\n\nb")'
}

test_json_fits_the_schemas() {
    exits 0 dumps/descent.dedup.3.4.lineage --json
    section_fits lineage
    json_is out 'd["sections"][0]["patches"][0]["trace"][-1]["inputs"] == [11, 15, 14]'
    exits 0 dumps/fused.3.4.hops.log --json
    section_fits cplan
    json_is out 'd["sections"][1]["class"] == "TMP7" and len(d["sections"][1]["nodes"]) == 9'
}

test_text_follows_a_focus() {
    exits 0 "$plain" --focus a --depth 1
    has out 'mmchain(a,'
    lacks out '0.001'
    exits 2 "$plain" --focus mmchian
    has err 'did you mean mmchain'
    exits 2 dumps/ridge-regressed.large.3.4.runtime.txt --focus X
    has err 'except for a lineage trace'
}

test_headline_tells_of_a_cut() {
    head -c -3 "$plain" >cut.lineage
    exits 0 cut.lineage
    has out 'Lineage trace (truncated):'
}

test_pictures_fold_and_focus() {
    exits 0 "$network" --dot
    has out 'repeat 8'
    exits 0 "$network" --dot --max-nodes 6
    has out 'more statements'
    exits 0 "$network" --dot --focus 45 --depth 1
    has out '%46 = conv2d_bias_add'
    lacks out 'relu_maxpooling'
    exits 0 "$plain" --dot --focus s
    has out 'focus'
    exits 2 "$plain" --dot --focus mmchian
    has err 'did you mean mmchain'
}

test_diff_names_each_edit() {
    exits 0 diff "$plain" dumps/descent.dedup.3.4.lineage
    has out 'Same lineage'
    sed 's/0\.001/0.002/; s/^(18) (I) mmchain (0) (16)/(17) (I) abs (16)\n(18) (I) mmchain (0) (17)/' \
        "$plain" >edited
    exits 1 diff "$plain" edited
    golden lineage-diff.txt
    exits 1 diff "$plain" edited --json
    follows_schema out lineage-diff
    json_is out '[(c["kind"], c["times"]) for c in d["changes"]] == [("input", 5), ("added", 1)]'
    exits 1 diff edited "$plain" --dot
    has out 'removed 1 operation'
    has out 'was 0.002'
    printf '(1) (L) 1·SCALAR·INT64·true\n' >one
    printf '(1) (L) 2·SCALAR·INT64·true\n' >two
    exits 1 diff one two --dot
    has out 'changed result'
    has out 'was 1'
}

test_diff_refuses_a_cut_trace() {
    head -n 4 "$plain" >cut.lineage
    exits 2 diff "$plain" cut.lineage
    has err 'truncated'
}

test_code_generation_plan() {
    exits 0 dumps/fused.3.4.hops.log --section 2
    golden cplan.txt
    exits 0 dumps/fused.3.4.hops.log --section 2 --dot --focus exp --depth 1
    has out 'exp'
    lacks out 'dot product'
}

run_tests
